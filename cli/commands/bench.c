/* bench.c: `apus bench` times variants of a script side by side. */
#include "cli/commands.h"
#include "cli/measure/benchmark.h"
#include "cli/measure/table.h"
#include "cli/terminal.h"

static const char *const SHOWN_COUNTS[] = {"retains", "allocations", "indirect_calls", NULL};

static void add_time(Table *table, double seconds) {
    table_add(table, "%.1f ms", seconds * 1e3);
}

static void add_row(Table *table, const json_t *variant) {
    double median = json_real_at(variant, "median_seconds");
    table_add(table, "%s", json_text_at(variant, "name"));
    add_time(table, median);
    table_add(table, "%.1f%%", 100 * json_real_at(variant, "spread_seconds") / median);
    add_time(table, json_real_at(variant, "compile_seconds"));
    for (const char *const *name = SHOWN_COUNTS; *name; name++) {
        const json_t *count = json_object_get(json_object_get(variant, "counts"), *name);
        if (count)
            table_add_count(table, json_integer_value(count));
        else
            table_add(table, "-");
    }
    const json_t *speedup = json_object_get(variant, "default_speedup");
    table_add(table, "%s", speedup ? json_text_at(speedup, "verdict") : "");
}

static void print_variants(Arena *arena, const json_t *variants) {
    Table table = {.arena = arena, .alignments = "lrrrrrrl"};
    table_add(&table, "variant");
    table_add(&table, "median");
    table_add(&table, "spread");
    table_add(&table, "compile");
    for (const char *const *name = SHOWN_COUNTS; *name; name++)
        table_add(&table, "%s", *name);
    table_add(&table, "speed-up (95%% interval)");
    for (size_t i = 0; i < json_array_size(variants); i++)
        add_row(&table, json_array_get(variants, i));
    table_print(&table, stdout);
}

ExitStatus command_bench(const Options *options) {
    Script script = script_load(options);
    FILE *json_file = options->json_path ? output_open(options->json_path) : NULL;
    json_t *result = benchmark_run(options, &script);
    if (!output_is_standard(options->json_path))
        print_variants(options->arena, json_object_get(result, "variants"));
    if (json_file)
        json_save(result, json_file, options->json_path);
    json_decref(result);
    return EXIT_OK;
}
