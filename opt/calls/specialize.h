/* specialize.h: clones of generic functions for concrete types. */
#pragma once

#include "opt/pass.h"

/* NULL if the types are not concrete, the budget is spent, or `generic-specialize` is off and the function
 * does not depend on it. */
Function *specialize_for_types(Pass *pass, Function *generic, TypeList types);
/* Points a direct call or a closure at such a clone. */
bool specialize_reference(Pass *pass, Inst *inst);
