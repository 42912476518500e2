/* cache.h: the storing side of the code cache; jit.h has the rest. */
#pragma once

#include "jit/jit.h"

/* Returns the entry's path, or NULL if the cache cannot or should not be written. */
const char *cache_store(Arena *arena, JitKey key, Text code);
