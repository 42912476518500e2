/* build.c: `apus build` writes a script as a standalone executable. */
#include "cli/commands.h"
#include "cli/compilation.h"
#include "cli/terminal.h"

#include <errno.h>
#include <string.h>

ExitStatus command_build(const Options *options) {
    Script script = script_load(options);
    JitImage image = compile_script(options->arena, &script, options->settings);
    if (!jit_write_executable(image, options->output_path))
        fail_usage("cannot write '%s': %s", options->output_path, strerror(errno));
    return EXIT_OK;
}
