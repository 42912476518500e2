/* cache.c: `apus cache` shows or empties the code cache. */
#include "cli/commands.h"
#include "cli/terminal.h"
#include "jit/jit.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

static double megabytes(uint64_t bytes) {
    return (double)bytes / (1 << 20);
}

ExitStatus command_cache(const Options *options) {
    bool clears = options->operand_count > 0;
    if (clears && strcmp(options->operands[0], "clear") != 0)
        fail_usage("'cache' takes 'clear' or nothing, not '%s'", options->operands[0]);
    if (clears && !jit_cache_clear(options->arena)) {
        fprintf(stderr, "apus: cannot empty the cache: %s\n", strerror(errno));
        return EXIT_FAULT;
    }
    JitCacheUsage usage = jit_cache_usage(options->arena);
    if (usage.folder)
        printf("folder   %s\nentries  %" PRIu64 "\nsize     %.1f MiB of at most %.0f MiB\n", usage.folder,
               usage.entry_count, megabytes(usage.byte_count), megabytes(usage.byte_limit));
    else
        puts("There is no cache, because none of APUS_CACHE_DIR, XDG_CACHE_HOME and HOME is set.");
    return EXIT_OK;
}
