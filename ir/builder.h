/* builder.h: makes instructions at an insertion point. */
#pragma once

#include "ir/module.h"

typedef struct Builder {
    Block *block;
    Inst *before; /* NULL appends */
    const Site *site;
} Builder;

/* These take the site of the instruction. */
Builder builder_before(Inst *inst);
Builder builder_after(Inst *inst);
Builder builder_at_start(Block *block, const Site *site);
Builder builder_at_end(Block *block, const Site *site);

/* A list that lives until the end of the enclosing C block. */
#define VALUES(...)                                                                                          \
    ((ValueList){(Value *[]){__VA_ARGS__}, sizeof((Value *[]){__VA_ARGS__}) / sizeof(Value *), 0})
#define NO_VALUES ((ValueList){0})

/* The ownership that the opcode gives a result of this type. */
Ownership ir_result_ownership(const Inst *inst, const Type *type);
/* The type that `build_projection` works out. */
const Type *ir_projection_type(const Function *function, Opcode opcode, const Value *base, uint32_t index);

/* Any instruction. `type` is NULL if it has no result. The caller fills in flags and the immediate.
 * The result's ownership follows from the opcode. */
Inst *build(Builder *builder, Opcode opcode, const Type *type, ValueList operands);
Value *build_value(Builder *builder, Opcode opcode, const Type *type, ValueList operands);
/* For opcodes whose immediate is an index. */
Value *build_indexed(Builder *builder, Opcode opcode, const Type *type, ValueList operands, uint32_t index);
/* `extract`, `take_field`, `enum_payload`, `take_payload`, `field_addr`, `ref_field_addr`,
 * `enum_payload_addr` or `init_enum_addr`, with the type worked out. */
Value *build_projection(Builder *builder, Opcode opcode, Value *base, uint32_t index);
Value *build_integer(Builder *builder, const Type *type, int64_t integer);
Value *build_void(Builder *builder);
/* Gives `value` itself if it has the type already. */
Value *build_retype(Builder *builder, Value *value, const Type *type);
Value *build_alloc_stack(Builder *builder, const Type *pointee);
Value *build_load(Builder *builder, Value *address, uint32_t flags);
Inst *build_store(Builder *builder, Value *value, Value *address, uint32_t flags);
/* A direct `apply`. */
Value *build_apply(Builder *builder, Function *callee, TypeList substitutions, ValueList arguments);
Inst *build_br(Builder *builder, Block *target, ValueList arguments);
Inst *build_cond_br(Builder *builder, Value *condition, Block *if_true, Block *if_false);
/* `switch_value` or `switch_enum`. Copies `cases`. */
Inst *build_switch(Builder *builder, Opcode opcode, Value *subject, const int64_t *cases, uint32_t case_count,
                   BlockList targets);
