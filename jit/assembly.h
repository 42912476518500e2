/* assembly.h: mends the assembly code that GCC has written. */
#pragma once

#include "base/arena.h"

void assembly_mend(Arena *arena, const char *path);
