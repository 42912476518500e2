/* benchmark.c: builds the variants, runs them in turn, and compares their times. */
#include "cli/measure/benchmark.h"

#include "base/fault.h"
#include "cli/clock.h"
#include "cli/compilation.h"
#include "cli/measure/runner.h"
#include "cli/measure/statistics.h"
#include "cli/terminal.h"

#include <stdlib.h>

typedef struct Variant {
    const char *name;
    Settings settings;
    Runnable runnable;
    double compile_seconds;
    Samples seconds;
    json_t *counts; /* NULL for swiftc's build */
} Variant;

typedef struct Benchmark {
    Arena *arena;
    const Script *script;
    Runner runner;
    VECTOR(Variant *) variants;
    bool has_run;
    uint64_t output_hash; /* of the first run */
} Benchmark;

static void show_progress(const Benchmark *benchmark, const char *activity, const char *name) {
    terminal_show_progress(arena_format(benchmark->arena, "%s: %s", activity, name));
}

/* ---- Variants ---- */

static void add_variant(Benchmark *benchmark, Variant variant) {
    VECTOR_PUSH(benchmark->arena, &benchmark->variants,
                arena_copy(benchmark->arena, &variant, sizeof variant));
}

static void add_variant_without(Benchmark *benchmark, Settings settings, const char *passes) {
    settings.disabled |= options_optional_passes(benchmark->arena, passes);
    add_variant(benchmark, (Variant){.name = arena_format(benchmark->arena, "without=%s", passes),
                                     .settings = settings});
}

static void add_ablations(Benchmark *benchmark, Settings settings) {
    WordList groups = options_pass_groups(benchmark->arena);
    FOR_EACH (group, groups)
        add_variant_without(benchmark, settings, group);
    for (uint32_t i = 0; i < optimizer_pass_count(); i++)
        if (!optimizer_pass(i)->is_required)
            add_variant_without(benchmark, settings, optimizer_pass(i)->name);
}

static void choose_variants(Benchmark *benchmark, const Options *options) {
    Settings settings = options->settings;
    settings.collects_garbage = false;
    settings.skips_cache = true;
    add_variant(benchmark, (Variant){.name = "default", .settings = settings});
    FOR_EACH (passes, options->without)
        add_variant_without(benchmark, settings, passes);
    if (options->ablates)
        add_ablations(benchmark, settings);
    if (options->settings.collects_garbage) {
        add_variant(benchmark, (Variant){.name = "memory=gc", .settings = settings});
        VECTOR_LAST(&benchmark->variants)->settings.collects_garbage = true;
    }
    if (benchmark->variants.count == 1 && !options->compares_swiftc)
        add_variant_without(benchmark, settings, "closures");
}

static void compile_variant(const Benchmark *benchmark, Variant *variant) {
    show_progress(benchmark, "compiling", variant->name);
    double start = clock_seconds();
    variant->runnable.image = compile_script(benchmark->arena, benchmark->script, variant->settings);
    variant->compile_seconds = clock_seconds() - start;
}

static void add_swiftc_variant(Benchmark *benchmark) {
    Variant variant = {.name = "swiftc -O"};
    show_progress(benchmark, "compiling", variant.name);
    double start = clock_seconds();
    if (runner_build_with_swiftc(benchmark->arena, benchmark->script, &variant.runnable)) {
        variant.compile_seconds = clock_seconds() - start;
        add_variant(benchmark, variant);
    } else {
        terminal_show_progress(NULL);
        fputs("apus: swiftc is not installed, so that variant is left out\n", stderr);
    }
}

/* ---- Runs ---- */

static Outcome run_checked(Benchmark *benchmark, const Variant *variant, Runnable runnable) {
    Outcome outcome = runner_run(&benchmark->runner, runnable);
    if (outcome.status != EXIT_OK) {
        fprintf(stderr, "apus: the variant '%s' ended with status %d, so nothing was measured\n",
                variant->name, outcome.status);
        exit(outcome.status);
    }
    if (benchmark->has_run && outcome.output_hash != benchmark->output_hash) {
        terminal_show_progress(NULL);
        fprintf(stderr,
                "apus: the output of the variant '%s' differs from that of the first run, so the times "
                "cannot be compared.\n"
                "A script that prints times or random numbers should send them to standard error.\n",
                variant->name);
        exit(EXIT_REJECTED);
    }
    benchmark->has_run = true;
    benchmark->output_hash = outcome.output_hash;
    return outcome;
}

static void count_variant(Benchmark *benchmark, Variant *variant) {
    show_progress(benchmark, "counting", variant->name);
    Settings settings = variant->settings;
    settings.counts = true;
    settings.times_phases = false;
    Runnable counting = {.image = compile_script(benchmark->arena, benchmark->script, settings)};
    variant->counts = run_checked(benchmark, variant, counting).counts;
}

/* Taking the variants in turn spreads any drift of the machine over all of them. Round 0 only warms up. */
static void time_variants(Benchmark *benchmark, uint32_t runs) {
    for (uint32_t round = 0; round <= runs; round++) {
        FOR_EACH (variant, benchmark->variants) {
            show_progress(benchmark,
                          round ? arena_format(benchmark->arena, "run %u of %u", round, runs) : "warming up",
                          variant->name);
            Outcome outcome = run_checked(benchmark, variant, variant->runnable);
            if (round > 0)
                VECTOR_PUSH(benchmark->arena, &variant->seconds, outcome.seconds);
        }
    }
}

/* ---- Results ---- */

static const char *verdict(Arena *arena, Ratio ratio) {
    if (!ratio.has_interval)
        return "too few runs to tell";
    if (ratio.low > 1)
        return arena_format(arena, "default is %.2fx faster (%.2f to %.2f)", ratio.estimate, ratio.low,
                            ratio.high);
    if (ratio.high < 1)
        return arena_format(arena, "default is %.2fx slower (%.2f to %.2f)", 1 / ratio.estimate,
                            1 / ratio.high, 1 / ratio.low);
    return "no measurable difference";
}

static json_t *describe_speedup(Arena *arena, Ratio ratio) {
    return json_pack("{sf so* so* ss}", "estimate", ratio.estimate, "low",
                     ratio.has_interval ? json_real(ratio.low) : NULL, "high",
                     ratio.has_interval ? json_real(ratio.high) : NULL, "verdict", verdict(arena, ratio));
}

static json_t *describe_variant(const Benchmark *benchmark, const Variant *variant) {
    Summary summary = statistics_summarize(variant->seconds);
    json_t *seconds = json_array();
    FOR_EACH (sample, variant->seconds)
        json_array_append_new(seconds, json_real(sample));
    json_t *counts =
        variant->counts ? json_incref(json_object_get(variant->counts, "totals")) : json_object();
    json_t *result = json_pack("{ss sf sf sf so so}", "name", variant->name, "median_seconds", summary.median,
                               "spread_seconds", summary.spread, "compile_seconds", variant->compile_seconds,
                               "seconds", seconds, "counts", counts);
    if (variant->counts)
        json_object_set(result, "lines", json_object_get(variant->counts, "lines"));
    const Variant *first = benchmark->variants.items[0];
    if (variant != first)
        json_object_set_new(
            result, "default_speedup",
            describe_speedup(benchmark->arena, statistics_ratio(variant->seconds, first->seconds)));
    return result;
}

json_t *benchmark_run(const Options *options, const Script *script) {
    Benchmark benchmark = {.arena = options->arena, .script = script, .runner = {.script = script}};
    choose_variants(&benchmark, options);
    /* Counting comes first, so that no compile that is timed has to load libgccjit. */
    FOR_EACH (variant, benchmark.variants)
        count_variant(&benchmark, variant);
    FOR_EACH (variant, benchmark.variants)
        compile_variant(&benchmark, variant);
    if (options->compares_swiftc)
        add_swiftc_variant(&benchmark);
    time_variants(&benchmark, options->runs);
    terminal_show_progress(NULL);
    runner_free(&benchmark.runner);

    json_t *variants = json_array();
    FOR_EACH (variant, benchmark.variants) {
        json_array_append_new(variants, describe_variant(&benchmark, variant));
        json_decref(variant->counts);
    }
    return json_pack("{so}", "variants", variants);
}
