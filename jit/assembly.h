/* assembly.h: mends the assembly code that GCC has written. */
#pragma once

#include "base/arena.h"

const char *assembly_read_mended(Arena *arena, const char *path);
