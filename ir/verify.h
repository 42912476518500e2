/* verify.h: checks a function against the rules of its form. */
#pragma once

#include "ir/module.h"

/* NULL if the function is sound; else what is wrong and where, allocated in `scratch`. */
const char *ir_verify(Arena *scratch, const Function *function);
