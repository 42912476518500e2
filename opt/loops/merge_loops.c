/* merge_loops.c: the pass `merge-loops`. A loop that starts by entering another becomes one with it:
 *
 *     outer(%sum, %i): br inner(%i)
 *     inner(%j): ... br inner(%k) ... br outer(%more, %k)   =>   inner(%j, %sum): ... br inner(%k, %more)
 *
 * That is what a filtering iterator leaves in the loop that calls it. As one loop, the filter is a plain
 * branch. Only small loops are merged, since what is invariant in the inner one no longer shows. */
#include "ir/analysis/flow.h"
#include "opt/calls/cost.h"
#include "opt/pass.h"

enum { LARGEST_LOOP = 80 };

static bool can_merge(const Flow *flow, const Loop *outer) {
    const Inst *entry = outer->header->first;
    const Loop *inner = entry->opcode == OP_BR ? flow->nodes[entry->successors[0]->id].loop : outer;
    if (inner == outer || !inner)
        return false;
    /* An inner loop that starts afresh is one of a true nest. */
    for (uint32_t i = 0; i < entry->operand_count; i++)
        if (ir_value_block(ir_operand(entry, i)) != outer->header)
            return false;
    uint32_t cost = 0;
    FOR_EACH (block, outer->blocks)
        FOR_INSTS (inst, block)
            cost += cost_of_inst(inst);
    return cost <= LARGEST_LOOP;
}

static bool is_used_inside(const Value *argument, const Inst *entry) {
    FOR_USES (use, argument)
        if (use->user != entry)
            return true;
    return false;
}

static void merge(Pass *pass, Block *outer) {
    Inst *entry = outer->first;
    Block *inner = entry->successors[0];
    ValueList initial = ir_operands(pass->scratch, entry);
    FOR_EACH (argument, outer->arguments) {
        if (!is_used_inside(argument, entry))
            continue;
        Value *carried = ir_add_argument(inner, argument->type);
        ir_replace_uses(argument, carried);
        FOR_EACH (predecessor, inner->predecessors)
            ir_append_operand(predecessor->last, carried);
        VECTOR_PUSH(pass->scratch, &initial, argument);
    }
    while (outer->predecessors.count) {
        Inst *branch = outer->predecessors.items[0]->last;
        ValueList arguments = {0};
        FOR_EACH (value, initial) {
            Value *passed = value;
            FOR_EACH (argument, outer->arguments)
                passed = argument == value ? ir_operand(branch, argument_index) : passed;
            VECTOR_PUSH(pass->scratch, &arguments, passed);
        }
        ir_set_operands(branch, arguments);
        ir_set_successor(branch, 0, inner);
    }
    ir_erase_block(outer);
}

bool merge_loops(Pass *pass, Function *function) {
    const Flow *flow = flow_analyze(pass->scratch, function);
    BlockList headers = {0};
    FOR_EACH (loop, flow->loops)
        if (can_merge(flow, loop))
            VECTOR_PUSH(pass->scratch, &headers, loop->header);
    FOR_EACH (header, headers)
        merge(pass, header);
    return headers.count > 0;
}
