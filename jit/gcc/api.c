/* api.c: opens libgccjit and finds its entry points. */
#include "jit/gcc/api.h"

#include "base/fault.h"

#include <dlfcn.h>

static void *find_entry(void *library, const char *name) {
    void *entry = dlsym(library, name);
    if (!entry)
        fault_of_environment("libgccjit lacks %s; install version 12 or later", name);
    return entry;
}

void gcc_api_load(GccApi *api) {
    void *library = dlopen(APUS_GCC_LIBRARY, RTLD_LAZY);
    if (!library)
        fault_of_environment("%s; install libgccjit", dlerror());
#define ENTRY(name) api->name = (__typeof__(api->name))find_entry(library, "gcc_jit_" #name);
#include "jit/gcc/api.def"
#undef ENTRY
}
