/* uniqueness.h: what the two passes that remove tests of uniqueness share. */
#pragma once

#include "ir/ir.h"

static inline bool uniqueness_is_tested(const Inst *inst) {
    return inst->opcode == OP_BUFFER_MAKE_UNIQUE || inst->opcode == OP_BUFFER_RESERVE;
}

/* Whether it consumes a buffer and gives it a new name, under which it is unique if it was before. */
static inline bool uniqueness_is_kept(const Inst *inst) {
    return uniqueness_is_tested(inst) || inst->opcode == OP_BUFFER_SET_COUNT;
}

/* Whether this use of a buffer may leave another reference to it. */
bool uniqueness_may_be_lost(const Use *use);
