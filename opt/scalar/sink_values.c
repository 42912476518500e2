/* sink_values.c: the pass `sink-values`. Builds a value where it is used.
 *
 * An aggregate that is built early owns its parts from then on. If a part is used meanwhile it must be
 * copied, and a buffer is then no longer unique. So such an aggregate is built afresh at each use, which is
 * free. A closure or an indirect case costs an allocation, so it moves only to a sole use that runs no more
 * often. */
#include "ir/analysis/flow.h"
#include "ir/analysis/queries.h"
#include "ir/cloner.h"
#include "opt/scalar/origin.h"

static bool shares_a_part(Pass *pass, const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const Value *part = ir_operand(inst, i);
        if (type_is_trivial(pass->types, part->type) || origin_is_constant(part))
            continue;
        if (part->first_use->next ||
            (part->inst && ir_wraps_operands(part->inst) && shares_a_part(pass, part->inst)))
            return true;
    }
    return false;
}

static bool rebuild_at_uses(Pass *pass, Inst *inst) {
    Use *first = inst->result->first_use;
    if (!first || (!first->next && first->user == inst->next))
        return false;
    while (inst->result->first_use) {
        Use *use = inst->result->first_use;
        Cloner cloner = {.scratch = pass->scratch, .target = inst->block->function};
        Builder builder = builder_before(use->user);
        ir_set_operand(use->user, ir_use_index(use), cloner_copy(&cloner, &builder, inst)->result);
    }
    ir_erase(inst);
    return true;
}

static bool move_to_only_use(const Flow *flow, Inst *inst) {
    const Use *use = inst->result->first_use;
    if (!use || use->next || use->user == inst->next)
        return false;
    const Loop *loop = flow->nodes[use->user->block->id].loop;
    if (loop && !flow_loop_contains(flow, loop, inst->block))
        return false;
    ir_move(inst, use->user->block, use->user);
    return true;
}

static bool sink(Pass *pass, const Flow *flow, Inst *inst) {
    if (ir_wraps_operands(inst))
        return shares_a_part(pass, inst) && rebuild_at_uses(pass, inst);
    bool allocates =
        inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_ENUM || inst->opcode == OP_INIT_EXISTENTIAL;
    return allocates && inst->operand_count && move_to_only_use(flow, inst);
}

bool sink_values(Pass *pass, Function *function) {
    const Flow *flow = flow_analyze(pass->scratch, function);
    InstList insts = {0};
    FOR_EACH (block, flow->order)
        FOR_INSTS (inst, block)
            VECTOR_PUSH(pass->scratch, &insts, inst);
    bool changed = false;
    while (insts.count)
        changed |= sink(pass, flow, VECTOR_POP(&insts));
    return changed;
}
