/* run.c: `apus run` compiles a script and becomes it. */
#include "cli/commands.h"
#include "cli/compilation.h"

ExitStatus command_run(const Options *options) {
    Script script = script_load(options);
    JitImage image = compile_script(options->arena, &script, options->settings);
    jit_run(image, &(ApusRunOptions){.argument_count = script.argument_count, .arguments = script.arguments});
}
