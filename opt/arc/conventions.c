/* conventions.c: lists the direct calls of every function. */
#include "opt/arc/conventions.h"

Callers *conventions_find_callers(Pass *pass) {
    Module *module = pass->module;
    Callers *callers = ARENA_ARRAY(pass->scratch, Callers, module->functions.count);
    FOR_EACH (entry, module->dispatch)
        callers[entry.implementation.function->id].is_fixed = true;
    FOR_EACH (function, module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            if (ir_is_call(inst) && inst->callee == CALLEE_DIRECT)
                VECTOR_PUSH(pass->scratch, &callers[inst->function->id].calls, inst);
            else if (ir_is_call(inst) ? inst->callee == CALLEE_OPEN
                                      : opcode_info(inst->opcode)->immediate == IMMEDIATE_FUNCTION)
                callers[inst->function->id].is_fixed = true;
        }
    }
    FOR_EACH (function, module->functions)
        callers[function->id].is_fixed |=
            !callers[function->id].calls.count || function->flags & FUNCTION_COROUTINE;
    return callers;
}
