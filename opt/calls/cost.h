/* cost.h: measures a finished function for the inliner. */
#pragma once

#include "opt/pipeline/pipeline.h"

void cost_measure(Pass *pass, const Function *function, FunctionState *state);
/* About how many machine instructions it takes. */
uint32_t cost_of_inst(const Inst *inst);
uint32_t cost_of_function(const Function *function);
