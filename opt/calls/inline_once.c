/* inline_once.c: the pass `inline-once`. Finds the functions that the whole program calls in one place.
 * Inlining those duplicates nothing, so the inliner allows them to be much larger. */
#include "opt/calls/call.h"
#include "opt/pipeline/pipeline.h"

void inline_only_calls(Pass *pass) {
    Module *module = pass->module;
    uint32_t *mentions = ARENA_ARRAY(pass->scratch, uint32_t, module->functions.count);
    Function **callers = ARENA_ARRAY(pass->scratch, Function *, module->functions.count);
    FOR_EACH (entry, module->dispatch)
        mentions[entry.implementation.function->id]++;
    FOR_EACH (function, module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            bool makes_closure = inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK;
            if (makes_closure || call_is_direct(inst))
                mentions[inst->function->id]++;
            if (call_is_direct(inst))
                callers[inst->function->id] = function;
        }
    }
    FOR_EACH (function, module->reachable) {
        Function *caller = callers[function->id];
        if (mentions[function->id] == 1 && caller &&
            !(function->flags & (FUNCTION_COLD | FUNCTION_INLINE_NEVER))) {
            pipeline_state(pass, function)->is_called_once = true;
            pipeline_reopen(pass, caller);
        }
    }
}
