/* call.h: rewrites calls of every form alike: `apply`, `try_apply` and `begin_apply`. */
#pragma once

#include "opt/pass.h"

/* A direct call to be. */
typedef struct Target {
    Function *function;
    TypeList substitutions;
    ValueList arguments;
} Target;

static inline bool call_is_direct(const Inst *inst) {
    return ir_is_call(inst) && inst->callee == CALLEE_DIRECT;
}

/* Every call in the function, last first, so that splitting a block at each is linear. */
InstList call_collect(Pass *pass, const Function *function);
/* What a call gives when it does not throw. */
Value *call_result(const Inst *call);
/* Makes the call a direct one. Arguments and result are retyped where their types differ. */
void call_redirect(Pass *pass, Inst *call, Target target);
/* Turns a `try_apply` that cannot throw into an `apply`, which it returns. */
Inst *call_drop_error_edge(Pass *pass, Inst *call);
/* Where control goes after an `apply` or `try_apply`, with the result or the error as the block's argument.
 */
typedef struct Continuation {
    Block *normal;
    Block *error; /* NULL for an `apply` */
} Continuation;
/* Erases an `apply` or `try_apply`, and leaves its block without a terminator. */
Continuation call_cut_out(Inst *call);
/* Puts `if condition { a copy of the call }` before an `apply` or `try_apply`, which then runs only
 * otherwise. Gives the copy. */
Inst *call_duplicate_under(Pass *pass, Inst *call, Value *condition);
/* Erases `first` and all after it, and ends the block with `unreachable`. */
void call_end_block_at(Inst *first);
