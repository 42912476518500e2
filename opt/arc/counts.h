/* counts.h: facts about reference counts in counted form. */
#pragma once

#include "opt/pass.h"

/* One name for all the values that are known to hold just the same references. `reloads` may be NULL. */
Value *counts_identity(Pass *pass, const Map *reloads, Value *value);
/* Whether the instruction is this retain or release, of a value with that identity. */
bool counts_adjusts(Pass *pass, const Map *reloads, const Inst *inst, Opcode opcode, const Value *identity);
/* Whether it may lower or test a count that a value of this type holds. Retains move freely past all else. */
bool counts_may_matter(Pass *pass, const Inst *inst, const Type *type);

bool counts_case_is_uncounted(TypeContext *types, const Type *type, uint32_t index);

/* From each load that gives what an earlier instruction read or stored, to that value. In scratch memory. */
Map counts_find_reloads(Pass *pass, Function *function);
