/* branch_region.h: the paths from a test in a loop to a block where they all meet, run as one straight line.
 */
#pragma once

#include "ir/analysis/flow.h"
#include "opt/pass.h"

typedef struct Region {
    const Flow *flow;
    Inst *test;
    Block *join;
    int32_t budget; /* roughly, in instructions; the survey spends it */
    uint32_t block_count;
    InstList checked; /* the arithmetic in it that may overflow */
} Region;

/* Whether it can be flattened within the budget. */
bool region_survey(Pass *pass, Region *region);
/* The old paths are left behind, perhaps unreachable. */
void region_flatten(Pass *pass, const Region *region);
