/* reachability.h: which functions, methods and types the program can reach. */
#pragma once

#include "opt/pass.h"

/* Refills the module's `reachable` and `dispatch`, optimizing each function as it is first found. */
void reachability_update(Pass *pass);
