/* shape.h: how values of a type are held: their layout in memory, and the scalars they are split into.
 *
 * Generated code never holds an aggregate. A value is a list of pieces, so building one and taking it apart
 * cost nothing, and GCC has nothing to scalarize. */
#pragma once

#include "base/layout.h"
#include "ir/nominal.h"
#include "jit/gcc/gcc.h"

typedef struct Piece {
    uint32_t offset;
    Scalar scalar;
    bool is_punned; /* a word that holds different things in different cases */
} Piece;

/* A part of a value that may own objects. */
typedef struct Owner {
    uint32_t piece;   /* its first */
    const Type *type; /* a reference, or an enum with several payloads */
    bool is_enum;
    bool may_be_no_address; /* it may be small or negative, and not just null */
} Owner;

typedef struct Member {
    uint32_t offset;
    uint32_t piece; /* its first */
} Member;

typedef struct Shape {
    /* False if the layout depends on generic arguments. Nothing else is then known. */
    bool is_fixed;
    Layout layout;
    VECTOR(Piece) pieces;
    VECTOR(Owner) owners;   /* apart from existentials, which are only ever counted in memory */
    VECTOR(Member) members; /* of a struct or tuple */
    EnumLayout cases;
    uint32_t tag_piece;
} Shape;

typedef struct Shapes {
    Arena *arena;
    TypeContext *types;
    Map by_type;
} Shapes;

const Shape *shape_of(Shapes *shapes, const Type *type);
ScalarList shape_scalars(Shapes *shapes, const Type *type);
bool shape_case_is_indirect(Shapes *shapes, const Type *type, uint32_t index);
/* What the enum itself holds for a case: the payload, or the reference to its cell. NULL if nothing. */
const Shape *shape_of_case(Shapes *shapes, const Type *type, uint32_t index);
