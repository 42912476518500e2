/* statistics.c: medians, and when two sets of times count as different. */
#include "cli/measure/statistics.h"

#include <criterion/criterion.h>

#define SAMPLES(...) ((Samples){(double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double), 0})

Test(statistics, an_outlier_moves_neither_median_nor_spread) {
    Summary summary = statistics_summarize(SAMPLES(11, 900, 9, 10, 12));
    cr_expect_eq(summary.median, 11);
    cr_expect_eq(summary.spread, 1);
    cr_expect_eq(statistics_summarize(SAMPLES(4, 1, 2, 3)).median, 2.5);
}

Test(statistics, separate_samples_give_an_interval_above_one) {
    Ratio ratio = statistics_ratio(SAMPLES(18, 19, 20, 21, 22), SAMPLES(10, 10, 10, 10, 10));
    cr_assert(ratio.has_interval);
    cr_expect_float_eq(ratio.estimate, 2, 1e-9);
    cr_expect_float_eq(ratio.low, 1.8, 1e-9);
    cr_expect_float_eq(ratio.high, 2.2, 1e-9);
}

Test(statistics, overlapping_samples_give_an_interval_around_one) {
    Ratio ratio = statistics_ratio(SAMPLES(10, 12, 14, 16, 18), SAMPLES(9, 11, 13, 15, 17));
    cr_expect(ratio.has_interval && ratio.low < 1 && ratio.high > 1);
}

Test(statistics, three_runs_prove_nothing) {
    cr_expect_not(statistics_ratio(SAMPLES(20, 21, 22), SAMPLES(1, 2, 3)).has_interval);
}
