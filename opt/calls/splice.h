/* splice.h: the mechanics of inlining. */
#pragma once

#include "opt/pass.h"

/* Whether `splice_call` can do this direct call of a function with a body. */
bool splice_is_possible(const Inst *call);
/* Replaces the call by the callee's body. May leave blocks unreachable. */
void splice_call(Pass *pass, Inst *call);
