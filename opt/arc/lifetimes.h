/* lifetimes.h: which releases a program can observe, and the way back from ownership form. */
#pragma once

#include "opt/pass.h"

/* Whether any release at all may run a deinit or show through a weak reference. */
bool lifetimes_any_observable(Pass *pass);
bool lifetimes_any_deinit(Pass *pass);
/* Whether releasing a value of this type may. */
bool lifetimes_is_observable(Pass *pass, const Type *type);
/* From ownership form to value form: copies vanish, and each observable destroy becomes an `end_lifetime`,
 * so that passes see every point where a deinit may run. */
void lifetimes_make_implicit(Pass *pass, Function *function);
