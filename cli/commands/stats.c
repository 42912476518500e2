/* stats.c: `apus stats` runs a script and shows what it counted. */
#include "cli/commands.h"
#include "cli/compilation.h"
#include "cli/measure/counts.h"
#include "cli/measure/table.h"
#include "cli/terminal.h"

#include <string.h>

enum { MOST_SOURCE_SHOWN = 100 };

typedef struct StatsRun {
    const Options *options;
    const Script *script;
    FILE *json_file;
} StatsRun;

static void print_totals(Arena *arena, json_t *totals) {
    Table table = {.arena = arena, .alignments = "lr"};
    const char *name = NULL;
    json_t *count = NULL;
    json_object_foreach (totals, name, count) {
        table_add(&table, "%s", name);
        table_add_count(&table, json_integer_value(count));
    }
    table_print(&table, stderr);
}

static const SourceFile *index_lines(Arena *arena, const Script *script) {
    SourceSet sources = {.arena = arena};
    const SourceFile *file =
        source_add(&sources, script->path, script->text.bytes, (uint32_t)script->text.length, false);
    return source_position(&sources, (Span){file->base, file->base}).file;
}

static void add_source_cell(Table *table, const SourceFile *file, uint32_t line) {
    const char *text = file->text + file->line_starts.items[line - 1];
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\r\n");
    size_t shown = length < MOST_SOURCE_SHOWN ? length : MOST_SOURCE_SHOWN;
    while (shown < length && (text[shown] & 0xC0) == 0x80)
        shown++;
    table_add(table, "%4u | %.*s%s", line, (int)shown, text, shown < length ? "..." : "");
}

/* Columns of zeros would push the source off the screen. */
static WordList counters_to_show(Arena *arena, const ApusCounts *counts) {
    WordList names = {0};
    for (int i = 0; i < APUS_COUNTER_COUNT; i++)
        if (counts->totals[i] > 0)
            VECTOR_PUSH(arena, &names, COUNTER_NAMES[i]);
    return names;
}

static void print_rows(const StatsRun *run, WordList counters, const json_t *rows) {
    static const char *const HEADINGS[] = {
        [GROUP_BY_LINE] = "line", [GROUP_BY_FUNCTION] = "function", [GROUP_BY_TYPE] = "type"};
    Arena *arena = run->options->arena;
    const SourceFile *file = index_lines(arena, run->script);
    char alignments[APUS_COUNTER_COUNT + 2] = {0};
    alignments[counters.count] = 'l';
    Table table = {.arena = arena, .alignments = memset(alignments, 'r', counters.count)};
    FOR_EACH (counter, counters)
        table_add(&table, "%s", counter);
    table_add(&table, "%s", HEADINGS[run->options->grouping]);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        FOR_EACH (counter, counters)
            table_add_count(&table, json_integer_at(row, counter));
        const char *name = json_text_at(row, "name");
        json_int_t line = json_integer_at(row, "line");
        if (line > 0 && line <= file->line_starts.count)
            add_source_cell(&table, file, (uint32_t)line);
        else
            table_add(&table, "%s", name && *name ? name : "(start and exit)");
    }
    fputc('\n', stderr);
    table_print(&table, stderr);
}

static void report_counts(void *state, const ApusCounts *counts) {
    const StatsRun *run = state;
    json_t *result = counts_totals(counts);
    print_totals(run->options->arena, result);
    if (run->options->grouping != GROUP_BY_NOTHING) {
        json_t *rows = counts_rows(counts, run->options->grouping);
        if (json_array_size(rows) > 0)
            print_rows(run, counters_to_show(run->options->arena, counts), rows);
        json_object_set_new(result, "rows", rows);
    }
    if (run->json_file)
        json_save(result, run->json_file, run->options->json_path);
    json_decref(result);
}

ExitStatus command_stats(const Options *options) {
    Script script = script_load(options);
    Settings settings = options->settings;
    settings.counts = true;
    JitImage image = compile_script(options->arena, &script, settings);
    StatsRun run = {options, &script, options->json_path ? output_open(options->json_path) : NULL};
    jit_run(image, &(ApusRunOptions){script.argument_count, script.arguments, report_counts, &run});
}
