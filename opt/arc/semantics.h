/* semantics.h: the library functions, marked with `@_semantics`, whose effect on counts is known. */
#pragma once

#include "ir/ir.h"

#include <string.h>

static inline bool semantics_marks(const Function *function, const char *name) {
    return function->semantics && strcmp(function->semantics, name) == 0;
}

static inline bool semantics_is(const Inst *inst, const char *name) {
    return inst->opcode == OP_APPLY && inst->callee == CALLEE_DIRECT && semantics_marks(inst->function, name);
}

/* Takes over the target and gives it back with a range of the source's elements added. Keeps no source. */
enum { APPEND_TARGET, APPEND_SOURCE, APPEND_START, APPEND_END };

static inline bool semantics_is_append(const Inst *inst) {
    return semantics_is(inst, "buffer.append");
}
