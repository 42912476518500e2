/* shape.h: how a value was built, down to the closures in it. A clone takes the leaves of that tree as
 * parameters and builds the value again, so that it knows which closures it calls. */
#pragma once

#include "opt/pipeline/pipeline.h"

typedef struct Shape {
    const Inst *model; /* NULL for a leaf */
    uint32_t leaf;
    uint32_t place; /* in the key */
    struct Shape **parts;
    Value *rebuilt;
} Shape;

/* The shapes of the operands of one instruction. Start with {.pass, .key}. */
typedef struct Shapes {
    Pass *pass;
    CloneKey key;
    bool keeps_constants; /* numbers become part of the shape */
    ValueList leaves;
    Map shared; /* a value that occurs twice has one shape */
    InstList closures;
    uint32_t node_count;
} Shapes;

/* Whether a closure is known to be in the value, directly or inside aggregates, on some path. */
bool shape_shows_closure(Value *value);
/* A box that `capture-promotion` made to be seen through. */
static inline bool shape_is_frozen_box(const Value *value) {
    return ir_defined_by(value, OP_ALLOC_BOX) && value->inst->flags & INST_READ_ONLY;
}

Shape *shape_add_leaf(Shapes *shapes, Value *value);
/* The tree that built the value, as far as that shows closures and is not too large. */
Shape *shape_add_tree(Shapes *shapes, Value *value);
Value *shape_rebuild(Arena *scratch, Shape *shape, ValueList leaves, Builder *builder);
/* Whether a value of the type can hold a closure, other than inside an object or existential. */
bool shape_may_hold_closure(Pass *pass, const Type *type);
