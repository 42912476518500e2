/* report.c: `apus report` puts every measurement, as JSON, into the page report.html. */
#include "cli/commands.h"
#include "cli/measure/benchmark.h"
#include "cli/measure/remarks.h"
#include "cli/terminal.h"
#include "ir/print.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_IR_BYTES = 24 << 20 };

/* Embedded by the build, and followed by a NUL. */
extern const char REPORT_PAGE[];
static const char DATA_MARKER[] = "{\"replaced\": \"by apus report\"}";

typedef struct History {
    json_t *functions; /* by name: "title", and "steps" that each have a "pass" and its "text" */
    size_t byte_count;
} History;

static json_t *steps_of(History *history, const Function *function) {
    json_t *entry = json_object_get(history->functions, function->name);
    if (!entry) {
        entry = json_pack("{so s[]}", "title",
                          json_from_text(function->source_name ? function->source_name : function->name),
                          "steps");
        json_object_set_new_nocheck(history->functions, function->name, entry);
    }
    return json_object_get(entry, "steps");
}

static json_t *text_of(const Function *function) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    ir_print_function(stream, function);
    output_close(stream, "the IR to memory");
    json_t *text = json_from_text(bytes);
    free(bytes);
    return text;
}

static void record_step(History *history, const char *pass, const Function *function) {
    if (history->byte_count > MOST_IR_BYTES || !source_is_users(function->module->sources, function->span))
        return;
    json_t *steps = steps_of(history, function);
    json_t *text = text_of(function);
    /* A pass may report a change that does not show. */
    if (!json_equal(text, json_object_get(json_array_get(steps, json_array_size(steps) - 1), "text"))) {
        json_array_append_new(steps, json_pack("{ss sO}", "pass", pass, "text", text));
        history->byte_count += json_string_length(text);
    }
    json_decref(text);
}

static void record_change(void *state, const PassInfo *pass, const Function *function) {
    record_step(state, pass->name, function);
}

static void add_optimizer_findings(json_t *data, const Script *script, Settings settings) {
    History history = {.functions = json_object()};
    Compilation compilation;
    settings.collects_garbage = false;
    compilation_begin(&compilation, script, settings);
    FOR_EACH (function, compilation.module->functions)
        if (function->entry)
            record_step(&history, "as written", function);
    compilation.optimizer.observe = record_change;
    compilation.optimizer.observer_state = &history;
    remarks_collect(&compilation);
    json_object_update_new(data, json_pack("{so so sb}", "remarks", remarks_to_json(&compilation),
                                           "functions", history.functions, "is_ir_cut_short",
                                           history.byte_count > MOST_IR_BYTES));
    compilation_end(&compilation);
}

/* With no '<' in it, the data can neither end its script element nor open a comment there. */
static int write_escaped(const char *bytes, size_t size, void *stream) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc(bytes[i], stream);
    }
    return 0;
}

static void write_page(const json_t *data, FILE *stream) {
    const char *marker = strstr(REPORT_PAGE, DATA_MARKER);
    fwrite(REPORT_PAGE, 1, (size_t)(marker - REPORT_PAGE), stream);
    json_dump_callback(data, write_escaped, stream, JSON_COMPACT);
    fputs(marker + strlen(DATA_MARKER), stream);
}

ExitStatus command_report(const Options *options) {
    Script script = script_load(options);
    FILE *page = output_open(options->output_path);
    json_t *data = benchmark_run(options, &script);
    json_object_set_new(data, "path", json_from_text(script.path));
    json_object_set_new(data, "source", json_from_text(script.text.bytes));
    add_optimizer_findings(data, &script, options->settings);
    write_page(data, page);
    output_close(page, options->output_path);
    json_decref(data);
    return EXIT_OK;
}
