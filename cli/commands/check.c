/* check.c: `apus check` reports a script's mistakes. */
#include "cli/commands.h"
#include "cli/compilation.h"

static void lower_library(Compilation *compilation, void *state) {
    (void)state;
    frontend_lower_library(compilation->module, compilation->checker);
}

ExitStatus command_check(const Options *options) {
    Options completed = *options;
    if (options->checks_library && !options->code && options->operand_count == 0)
        completed.code = "import Foundation; typealias " FRONTEND_WHOLE_LIBRARY " = Void";
    Script script = script_load(&completed);
    Compilation compilation;
    compilation_begin(&compilation, &script, options->settings);
    if (options->checks_library && !script.is_ir)
        compilation_run_phase(&compilation, "lower library", lower_library, NULL);
    compilation_end(&compilation);
    return EXIT_OK;
}
