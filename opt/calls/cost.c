/* cost.c: the size of a function, and the traits that make inlining it pay. */
#include "opt/calls/cost.h"

#include "ir/analysis/flow.h"
#include "opt/calls/call.h"
#include "opt/closures/shape.h"

uint32_t cost_of_inst(const Inst *inst) {
    switch (inst->opcode) {
    case OP_INTEGER:
    case OP_REAL:
    case OP_STRING:
    case OP_PLACEHOLDER:
    case OP_METATYPE:
    case OP_AGGREGATE:
    case OP_EXTRACT:
    case OP_ENUM_PAYLOAD:
    case OP_RETYPE:
    case OP_BITCAST:
    case OP_FIELD_ADDR:
    case OP_REF_FIELD_ADDR:
    case OP_PROJECT_BOX:
    case OP_GLOBAL_ADDR:
    case OP_ALLOC_STACK:
    case OP_CHECK_ACCESS:
    case OP_BEGIN_ACCESS:
    case OP_END_ACCESS:
    case OP_END_LIFETIME:
    case OP_THIN_TO_THICK:
    case OP_BUFFER_EMPTY:
    case OP_BR:
    case OP_RETURN:
    case OP_UNREACHABLE: return 0;
    case OP_ALLOC_REF:
    case OP_ALLOC_BOX:
    case OP_PARTIAL_APPLY:
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE: return 3;
    default: return ir_is_call(inst) ? 2 + inst->operand_count / 2 : 1;
    }
}

uint32_t cost_of_function(const Function *function) {
    uint32_t cost = 0;
    FOR_FUNCTION_INSTS (inst, function)
        cost += cost_of_inst(inst);
    return cost;
}

/* Of the functions in a cycle, only the first counts as recursive, so that the others can be inlined into it.
 */
static void note_recursion(FunctionState *caller, const FunctionState *callee) {
    const FunctionState *reentered = callee->progress == PROGRESS_UNDER_WAY ? callee : callee->reenters;
    if (callee->family == caller->family || reentered == caller)
        caller->is_recursive = true;
    else if (reentered && reentered->progress == PROGRESS_UNDER_WAY)
        caller->reenters = reentered;
}

void cost_measure(Pass *pass, const Function *function, FunctionState *state) {
    Arena arena = {0};
    const Flow *flow = flow_analyze(&arena, function);
    state->cost = 0;
    state->has_loop = flow->loops.count > 0;
    state->may_throw = state->is_recursive = state->returns_closure = false;
    FOR_EACH (block, flow->order) {
        FOR_INSTS (inst, block) {
            state->cost += flow->nodes[block->id].is_dead_end ? cost_of_inst(inst) / 2 : cost_of_inst(inst);
            state->may_throw |= inst->opcode == OP_THROW;
            if (call_is_direct(inst))
                note_recursion(state, pipeline_state(pass, inst->function));
            if (inst->opcode == OP_RETURN && inst->operand_count)
                state->returns_closure |= shape_shows_closure(ir_operand(inst, 0));
        }
    }
    arena_free(&arena);
}
