/* explain.c: `apus explain` shows the optimizer's remarks as diagnostics. */
#include "cli/commands.h"
#include "cli/measure/remarks.h"
#include "cli/terminal.h"

static void print_remarks(const Compilation *compilation) {
    const Module *module = compilation->module;
    DiagnosticLog log = {.arena = module->arena, .sources = module->sources};
    FOR_EACH (remark, compilation->report.remarks) {
        Diagnostic *diagnostic = diag_remark(&log, remark.span, "%s", remark.message);
        Span cause_span = source_is_users(module->sources, remark.cause_span) ? remark.cause_span : (Span){0};
        if (remark.cause)
            diag_note(diagnostic, cause_span, "%s", remark.cause);
    }
    diag_print(&log, stdout, terminal_uses_colour(stdout));
    if (log.entries.count == 0)
        printf("%s: the optimizer has no remarks on closures or retains\n", compilation->script->path);
}

ExitStatus command_explain(const Options *options) {
    Script script = script_load(options);
    Compilation compilation;
    compilation_begin(&compilation, &script, options->settings);
    remarks_collect(&compilation);
    if (!output_is_standard(options->json_path))
        print_remarks(&compilation);
    if (options->json_path) {
        json_t *result = json_pack("{so}", "remarks", remarks_to_json(&compilation));
        json_save(result, output_open(options->json_path), options->json_path);
        json_decref(result);
    }
    compilation_end(&compilation);
    return EXIT_OK;
}
