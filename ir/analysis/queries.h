/* queries.h: small questions about instructions and values that several passes ask. */
#pragma once

#include "ir/ir.h"

/* Whether some operand of `inst` takes ownership of `value`. */
bool ir_consumes(const Inst *inst, const Value *value);
bool ir_is_used_outside(const Value *value, const Block *block);
/* Whether the result is just its operands put together, so that building it allocates nothing. */
bool ir_wraps_operands(const Inst *inst);
bool ir_starts_access(const Inst *inst);

typedef enum Verdict { VERDICT_GO_ON, VERDICT_END_OF_PATH, VERDICT_FOUND } Verdict;

/* Whether a path from one of `starts`, which are judged too, finds something. The list is used up. */
bool ir_search_forward(Arena *arena, InstList starts, Verdict (*judge)(const Inst *inst, const void *state),
                       const void *state);
/* Whether `is_wanted` holds of an instruction that can run between a `begin_access` and its end. */
bool ir_search_access(Arena *arena, const Inst *begin, bool (*is_wanted)(const Inst *inst, const void *state),
                      const void *state);
