/* remarks.h: what the optimizer said about a script. */
#pragma once

#include "cli/compilation.h"
#include "cli/measure/json.h"

/* Optimizes with remarks on. They end up in the report in source order, each once. */
void remarks_collect(Compilation *compilation);
json_t *remarks_to_json(const Compilation *compilation);
