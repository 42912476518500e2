/* statistics.h: summaries of timed runs. They assume no distribution, as times have outliers on one side. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef VECTOR(double) Samples;

typedef struct Summary {
    double median;
    double spread; /* the median distance from the median */
} Summary;

typedef struct Ratio {
    double estimate;
    bool has_interval; /* false if there are too few samples for 95% confidence */
    double low;
    double high;
} Ratio;

Summary statistics_summarize(Samples samples);
/* How many times larger `numerators` are than `denominators`. */
Ratio statistics_ratio(Samples numerators, Samples denominators);
