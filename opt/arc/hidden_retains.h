/* hidden_retains.h: tells the user of the retains that are no copy in their own code. */
#pragma once

#include "opt/pass.h"

/* Needs ownership form. */
void remark_hidden_retains(Pass *pass);
