/* counts.h: what a run counted, as JSON. */
#pragma once

#include "cli/measure/json.h"
#include "cli/options.h"
#include "runtime/run.h"

extern const char *const COUNTER_NAMES[APUS_COUNTER_COUNT];

/* An object with an integer for each count. */
json_t *counts_totals(const ApusCounts *counts);
/* An array, costliest first, of objects that have each counter and a "line" or a "name". */
json_t *counts_rows(const ApusCounts *counts, Grouping grouping);
