/* remarks.h: says what became of each of the user's closures, for `apus explain`. */
#pragma once

#include "opt/pass.h"

/* Before a direct call is inlined. */
void remark_closure_inlined(Pass *pass, const Inst *call);
/* `user` is the call or closure that was cloned for it, or that was not, for `reason`. */
void remark_closure_specialized(Pass *pass, const Function *body, const Inst *user, const char *reason);
/* Once optimization is over, makes the remarks. */
void remark_remaining_closures(Pass *pass);
