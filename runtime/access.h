/* access.h: exclusive access to class fields, globals and captured variables, checked at run time.
 * Generated code handles an empty bucket of `apus_state.accesses` itself, and calls these for the rest. */
#pragma once

void apus_access_check(void *address);
void apus_access_begin(void *address);
/* NULL stands for an access to something without size, which was never begun. */
void apus_access_end(void *address);
