/* heat.h: which code of a whole program may run often. What is not hot runs a few thousand times at most, or
 * a few times for each line that is printed, so compiling it well would take longer than running it badly. */
#pragma once

#include "ir/analysis/flow.h"
#include "ir/module.h"

typedef struct Heat Heat;

/* Of `module->reachable`. A block that is added later is as hot as its function. */
Heat *heat_analyze(Arena *arena, const Module *module);
bool heat_is_hot(const Heat *heat, const Block *block);
bool heat_has_hot_block(const Heat *heat, const Function *function);
