/* statistics.c: medians, and the Hodges-Lehmann estimate of a ratio with its Mann-Whitney interval. */
#include "cli/measure/statistics.h"

#include <math.h>
#include <stdlib.h>

static const double NORMAL_QUANTILE_FOR_95_PERCENT = 1.96;

static int compare_reals(const void *left, const void *right) {
    double first = *(const double *)left;
    double second = *(const double *)right;
    return (first > second) - (first < second);
}

static double sort_for_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_reals);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

Summary statistics_summarize(Samples samples) {
    Arena arena = {0};
    double *values = arena_copy(&arena, samples.items, samples.count * sizeof *values);
    Summary summary = {.median = sort_for_median(values, samples.count)};
    for (uint32_t i = 0; i < samples.count; i++)
        values[i] = fabs(values[i] - summary.median);
    summary.spread = sort_for_median(values, samples.count);
    arena_free(&arena);
    return summary;
}

Ratio statistics_ratio(Samples numerators, Samples denominators) {
    Arena arena = {0};
    Samples ratios = {0};
    FOR_EACH (numerator, numerators)
        FOR_EACH (denominator, denominators)
            VECTOR_PUSH(&arena, &ratios, numerator / denominator);
    Ratio ratio = {.estimate = sort_for_median(ratios.items, ratios.count)};
    double pairs = ratios.count;
    double deviation = sqrt(pairs * (numerators.count + denominators.count + 1) / 12);
    double rank = floor(pairs / 2 - NORMAL_QUANTILE_FOR_95_PERCENT * deviation + 0.5);
    if (rank >= 1) {
        ratio.has_interval = true;
        ratio.low = ratios.items[(uint32_t)rank - 1];
        ratio.high = ratios.items[ratios.count - (uint32_t)rank];
    }
    arena_free(&arena);
    return ratio;
}
