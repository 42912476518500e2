/* direct_call.h: calls of a closure's body in place of the closure. */
#pragma once

#include "opt/calls/call.h"

/* Rewrites a CALLEE_CLOSURE call, given the body with its captures as the arguments. */
void direct_call_body(Pass *pass, Inst *call, Target closure);
