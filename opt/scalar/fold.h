/* fold.h: the rules of `simplify`. Each gives a value to use in place of the instruction's result, or NULL.
 * The instruction is then erased, so a rule applies only where it would not trap. */
#pragma once

#include "opt/pass.h"

Value *fold_arithmetic(Inst *inst);
Value *fold_structure(Pass *pass, Inst *inst);
Value *fold_cast(Pass *pass, Inst *cast);

/* Whether the value is an `integer`, and which. */
bool fold_integer(const Value *value, int64_t *integer);
/* Whether the comparison `opcode` holds of two integers of the type. */
bool fold_comparison(Opcode opcode, const Type *type, int64_t left, int64_t right);
/* Which successor a `cond_br`, `switch_value` or `switch_enum` takes for this truth, value or case. */
uint32_t fold_successor(const Inst *terminator, int64_t subject);
/* Replaces a terminator by a branch to that successor. */
void fold_branch(Inst *terminator, uint32_t successor);

/* A constant of the type of the instruction's result. */
static inline Value *fold_to_integer(Inst *inst, int64_t integer) {
    Builder builder = builder_before(inst);
    return build_integer(&builder, inst->result->type, integer);
}

static inline bool fold_is_comparison(Opcode opcode) {
    return opcode >= OP_EQUAL && opcode <= OP_GREATER_EQUAL;
}

static inline bool fold_is_test(const Inst *terminator) {
    return terminator->opcode == OP_COND_BR || terminator->opcode == OP_SWITCH_VALUE ||
           terminator->opcode == OP_SWITCH_ENUM;
}

typedef enum Outcome { OUTCOME_UNKNOWN, OUTCOME_FAILS, OUTCOME_RETYPES, OUTCOME_ERASES } Outcome;

/* A nominal type whose values are never cast as something that they hold. */
bool fold_is_opaque_to_casts(const Pass *pass, const Type *type);
/* Of casting a value whose dynamic type is `exact`, or unknown if that is NULL. */
Outcome fold_cast_outcome(Pass *pass, const Type *source, const Type *exact, const Type *target);
/* The result of the cast, if casting `value` has this outcome. NULL if that is unknown. */
Value *fold_cast_as(Pass *pass, Inst *cast, Value *value, Outcome outcome);
