/* jit.h: from a module to native code, through the code cache, and into execution.
 * A failure of the environment or of GCC is reported with `fault`. */
#pragma once

#include "ir/module.h"
#include "runtime/run.h"

/* What changes the generated code. */
typedef struct JitOptions {
    bool optimizes; /* false for -O0 */
    bool counts;
    bool checks_leaks;
    bool collects_garbage;
} JitOptions;

/* Names a cache entry. */
typedef struct JitKey {
    char digits[33];
} JitKey;

/* A shared object, held open. */
typedef struct JitImage {
    int descriptor;
    const char *path; /* in the cache, or NULL */
} JitImage;

/* Covers its arguments, this build of Apus, libgccjit and the processor. `variant` stands for whatever else
 * changes the module, such as the set of disabled passes. */
JitKey jit_key(Text source, const char *path, uint64_t variant, JitOptions options);
/* False if there is no sound entry. Needs neither a module nor libgccjit. */
bool jit_cache_find(Arena *arena, JitKey key, JitImage *image);
/* Compiles a module in counted form. With a key, the result is also cached if that is possible. */
JitImage jit_compile(Module *module, JitOptions options, const JitKey *key);
/* Ends the process with the script's exit status; fork first to go on afterwards. */
_Noreturn void jit_run(JitImage image, const ApusRunOptions *options);

/* Whether this build has the collector that `collects_garbage` needs. */
bool jit_has_collector(void);

typedef struct JitCacheUsage {
    const char *folder; /* NULL if the environment names none */
    uint64_t entry_count;
    uint64_t byte_count;
    uint64_t byte_limit;
} JitCacheUsage;

JitCacheUsage jit_cache_usage(Arena *arena);
/* False, with errno set, if an entry could not be removed. */
bool jit_cache_clear(Arena *arena);

/* Writes a standalone executable. False, with errno set, if that fails. */
bool jit_write_executable(JitImage image, const char *path);
/* True if this process is such an executable; `main` asks first, and then runs the image. */
bool jit_find_own_image(JitImage *image);
