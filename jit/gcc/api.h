/* api.h: libgccjit's entry points. The library is opened only to compile, which spares a cache hit 2 ms. */
#pragma once

#include <libgccjit.h>

typedef struct GccApi {
#define ENTRY(name) __typeof__(gcc_jit_##name) *name;
#include "jit/gcc/api.def"
#undef ENTRY
} GccApi;

void gcc_api_load(GccApi *api);
