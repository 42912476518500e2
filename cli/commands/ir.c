/* ir.c: `apus ir` prints a script's IR at one stage, or after each change by one pass. */
#include "cli/commands.h"
#include "cli/listing.h"
#include "ir/print.h"

static void print_change(void *state, const PassInfo *pass, const Function *function) {
    const Options *options = state;
    if (!(optimizer_passes_named(pass->name) & options->after) || !listing_includes(options, function))
        return;
    printf("// after %s\n", pass->name);
    ir_print_function(stdout, function);
    putchar('\n');
    /* What a pass made matters most when a later one fails. */
    fflush(stdout);
}

ExitStatus command_ir(const Options *options) {
    Script script = script_load(options);
    Compilation compilation;
    compilation_begin(&compilation, &script, options->settings);
    compilation.optimizer.stop_after = options->after ? STAGE_LOWERED : options->stage;
    if (options->after) {
        compilation.optimizer.observe = print_change;
        compilation.optimizer.observer_state = (void *)options;
    }
    compilation_optimize(&compilation);
    if (!options->after)
        listing_print(options, &compilation, compilation.module->reachable);
    listing_print_statistics(options, &compilation);
    compilation_end(&compilation);
    return EXIT_OK;
}
