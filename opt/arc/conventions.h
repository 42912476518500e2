/* conventions.h: finds the functions whose conventions are the optimizer's to choose. */
#pragma once

#include "opt/pass.h"

typedef struct Callers {
    InstList calls;
    bool is_fixed; /* something other than these calls can reach the function */
} Callers;

/* By function id, in scratch memory. */
Callers *conventions_find_callers(Pass *pass);
