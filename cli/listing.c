/* listing.c: prints the part of the IR that was asked for. */
#include "cli/listing.h"

#include "cli/terminal.h"
#include "ir/print.h"

#include <inttypes.h>
#include <string.h>

/* Whether `full` is `name`, perhaps with a type before it, and labels or generic arguments after it. */
static bool has_name(const char *full, const char *name) {
    size_t length = strlen(name);
    for (const char *part = full; part; part = strchr(part, '.') ? strchr(part, '.') + 1 : NULL)
        if (strncmp(part, name, length) == 0 && strchr("(<.", part[length]))
            return true;
    return false;
}

bool listing_includes(const Options *options, const Function *function) {
    const char *name = options->function;
    return !name || strcmp(function->name, name) == 0 ||
           has_name(function->source_name ? function->source_name : function->name, name);
}

void listing_print(const Options *options, Compilation *compilation, FunctionList functions) {
    if (!options->function) {
        ir_print_module(stdout, compilation->module, functions);
        return;
    }
    uint32_t printed = 0;
    FOR_EACH (function, functions) {
        if (!function->entry || !listing_includes(options, function))
            continue;
        if (printed++ > 0)
            putchar('\n');
        ir_print_function(stdout, function);
    }
    if (printed == 0)
        fail_usage("no function named '%s' is left at this stage; --stage=raw shows those that were inlined",
                   options->function);
}

void listing_print_statistics(const Options *options, const Compilation *compilation) {
    if (options->shows_statistics)
        FOR_EACH (statistic, compilation->report.statistics)
            printf("// %s: %s = %" PRIu64 "\n", statistic.pass, statistic.name, statistic.count);
}
