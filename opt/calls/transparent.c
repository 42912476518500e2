/* transparent.c: the required pass `transparent`, which makes the library's primitives cost nothing at any
 * level. It calls the witness of a known type directly, specializes scalar arithmetic, which cannot run
 * generically, and inlines what is marked `@_transparent`. */
#include "opt/calls/call.h"
#include "opt/calls/devirtualize.h"
#include "opt/calls/specialize.h"
#include "opt/calls/splice.h"
#include "opt/pipeline/pipeline.h"

static bool resolve_witnesses(Pass *pass, const Function *function) {
    bool changed = false;
    InstList calls = call_collect(pass, function);
    FOR_EACH (call, calls)
        if (call->callee == CALLEE_WITNESS && call->substitutions.items[0]->kind == TYPE_NOMINAL)
            changed |= devirtualize_method(pass, call, call->substitutions.items[0]);
    return changed;
}

static bool must_specialize(const Inst *inst) {
    bool names_function = call_is_direct(inst) || opcode_info(inst->opcode)->immediate == IMMEDIATE_FUNCTION;
    return names_function && inst->substitutions.count &&
           inst->function->flags & (FUNCTION_NATIVE | FUNCTION_TRANSPARENT);
}

static bool inline_if_transparent(Pass *pass, Inst *call) {
    if (call->callee != CALLEE_DIRECT || !(call->function->flags & FUNCTION_TRANSPARENT))
        return false;
    if (!pipeline_optimize(pass, call->function) || pipeline_state(pass, call->function)->is_recursive ||
        !splice_is_possible(call))
        return false;
    splice_call(pass, call);
    return true;
}

bool expand_transparent(Pass *pass, Function *function) {
    bool changed = resolve_witnesses(pass, function);
    FOR_FUNCTION_INSTS (inst, function)
        if (must_specialize(inst))
            changed |= specialize_reference(pass, inst);
    InstList calls = call_collect(pass, function);
    FOR_EACH (call, calls)
        changed |= inline_if_transparent(pass, call);
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
