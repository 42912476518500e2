/* opt.c: `apus opt` reads textual IR, runs the given passes and prints the result. */
#include "cli/commands.h"
#include "cli/listing.h"

static void run_passes(Compilation *compilation, void *state) {
    const Options *options = state;
    compilation->report = optimizer_run_passes(compilation->module, &compilation->optimizer,
                                               options->passes.items, options->passes.count);
}

ExitStatus command_opt(const Options *options) {
    Script script = script_load(options);
    script.is_ir = true;
    Compilation compilation;
    compilation_begin(&compilation, &script, options->settings);
    compilation_run_phase(&compilation, "optimize", run_passes, (void *)options);
    listing_print(options, &compilation, compilation.module->functions);
    listing_print_statistics(options, &compilation);
    compilation_end(&compilation);
    return EXIT_OK;
}
