/* benchmark.h: times variants of one script side by side. */
#pragma once

#include "cli/measure/json.h"
#include "cli/script.h"

/* An object with "variants", the default first, as docs/measuring.md describes them.
 * Exits with a message if a run fails or the variants print different things. */
json_t *benchmark_run(const Options *options, const Script *script);
