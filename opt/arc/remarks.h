/* remarks.h: tells the user why each remaining retain is there. */
#pragma once

#include "opt/pass.h"

/* `obstacles` leads from a loaded value to an instruction that may change its memory while it is used. */
void remarks_explain_copies(Pass *pass, const Function *function, const Map *obstacles);
