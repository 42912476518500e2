/* remarks.h: tells the user why each remaining retain is there. */
#pragma once

#include "opt/pass.h"

bool remarks_is_copy(const Inst *inst);
/* What a retain of this type is called. The library's storage goes by the name of what the user sees. */
const char *remarks_subject(Pass *pass, const Type *type);
/* `obstacles` leads from a loaded value to an instruction that may change its memory while it is used. */
void remarks_explain_copies(Pass *pass, const Function *function, const Map *obstacles);
/* In counted form: withdraws the reasons for retains that were cancelled since, and explains those that
 * moved. */
void remarks_revise_retains(Pass *pass);
