/* flow_sets.h: which closure bodies can reach each function value, over the whole program. */
#pragma once

#include "opt/pass.h"

typedef struct FlowSets FlowSets;

/* Lives in the pass's scratch memory. */
FlowSets *flow_sets_analyze(Pass *pass);
/* All the bodies that the value can have. Empty if some are not known. */
FunctionList flow_sets_bodies(FlowSets *sets, const Value *closure);
