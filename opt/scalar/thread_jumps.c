/* thread_jumps.c: the pass `thread-jumps`. Copies a small block into a predecessor whose arguments decide the
 * block's test, or tell which closure it calls. This is what turns an iterator's `next()` and the test of
 * its result into a plain loop. Loop headers are left alone, so loops keep one entry. */
#include "ir/analysis/flow.h"
#include "ir/analysis/queries.h"
#include "ir/cloner.h"
#include "opt/calls/cost.h"
#include "opt/scalar/fold.h"
#include "opt/scalar/origin.h"
#include "opt/scalar/ssa.h"

enum { MOST_COST_FOR_TEST = 6, MOST_COST_FOR_CLOSURE = 24, MOST_EDGES_FORWARDED = 32, UNDECIDED = -1 };

typedef struct Edge {
    Block *from;
    Block *to;
} Edge;

static Value *value_on_edge(Edge edge, Value *value) {
    FOR_EACH (argument, edge.to->arguments)
        if (argument == value)
            return ir_operand(edge.from->last, argument_index);
    return value;
}

/* The integer, truth or enum case that the value has when the block is entered by this edge. */
static bool known_on_edge(Edge edge, Value *value, int64_t *known) {
    const Inst *inst = value->inst;
    int64_t other = 0;
    if (inst && inst->block == edge.to && inst->opcode == OP_ENUM_TAG)
        return known_on_edge(edge, ir_operand(inst, 0), known);
    if (inst && inst->block == edge.to && fold_is_comparison(inst->opcode)) {
        if (!known_on_edge(edge, ir_operand(inst, 0), known) ||
            !known_on_edge(edge, ir_operand(inst, 1), &other))
            return false;
        *known = fold_comparison(inst->opcode, ir_operand(inst, 0)->type, *known, other);
        return true;
    }
    value = value_on_edge(edge, value);
    if (!ir_defined_by(value, OP_ENUM))
        return fold_integer(value, known);
    *known = value->inst->index;
    return true;
}

static int32_t successor_on_edge(Edge edge) {
    const Inst *test = edge.to->last;
    int64_t known = 0;
    if (!fold_is_test(test) || !test->successor_count || !known_on_edge(edge, ir_operand(test, 0), &known))
        return UNDECIDED;
    return (int32_t)fold_successor(test, known);
}

static bool is_called_in_block(const Value *value, const Block *block) {
    FOR_USES (use, value)
        if (use->user->block == block && use->user->opcode == OP_APPLY &&
            use->user->callee == CALLEE_CLOSURE && ir_use_index(use) == 0)
            return true;
    return false;
}

static bool brings_callee(Edge edge) {
    FOR_EACH (argument, edge.to->arguments)
        if (origin_closure(ir_operand(edge.from->last, argument_index)) &&
            is_called_in_block(argument, edge.to))
            return true;
    return false;
}

/* Addresses and access tokens cannot become block arguments. */
static uint32_t cost_to_copy(const Block *block) {
    uint32_t cost = 0;
    FOR_INSTS (inst, block) {
        bool is_pinned =
            inst->result && (inst->result->type->kind == TYPE_ADDRESS || inst->opcode == OP_BEGIN_ACCESS);
        if (inst->opcode == OP_YIELD || (is_pinned && ir_is_used_outside(inst->result, block)))
            return UINT32_MAX;
        cost += cost_of_inst(inst);
        if (cost > MOST_COST_FOR_CLOSURE)
            break;
    }
    return cost;
}

/* The successor of a test may have no other predecessor, so a new block takes that role. */
static Block *joinable_successor(Inst *test, uint32_t index) {
    Block *target = test->successors[index];
    Block *relay = ir_add_block(target->function);
    ir_set_successor(test, index, relay);
    Builder builder = builder_at_end(relay, test->site);
    build_br(&builder, target, NO_VALUES);
    return target;
}

typedef struct Copy {
    Block *block;
    Cloner cloner;
} Copy;

typedef VECTOR(Copy *) CopyList;

static Copy *copy_into_predecessor(Pass *pass, Edge edge, int32_t successor) {
    Copy *copy = ARENA_NEW(pass->scratch, Copy);
    *copy = (Copy){edge.from, {.scratch = pass->scratch, .target = edge.to->function}};
    FOR_EACH (argument, edge.to->arguments)
        cloner_map(&copy->cloner, argument, ir_operand(edge.from->last, argument_index));
    Builder builder = builder_at_end(edge.from, edge.to->last->site);
    ir_erase(edge.from->last);
    FOR_INSTS (inst, edge.to) {
        if (inst->next || successor == UNDECIDED)
            cloner_copy(&copy->cloner, &builder, inst);
        else
            build_br(&builder, joinable_successor(inst, (uint32_t)successor), NO_VALUES);
    }
    return copy;
}

static void repair_uses(Pass *pass, Value *value, Block *block, CopyList copies) {
    SsaVariable variable = {.arena = pass->scratch, .type = value->type};
    FOR_USES (use, value)
        if (use->user->block != block)
            ssa_request(&variable, use->user, ir_use_index(use));
    if (!variable.requests.count)
        return;
    ssa_define(&variable, block, value);
    FOR_EACH (copy, copies)
        ssa_define(&variable, copy->block, cloner_value(&copy->cloner, value));
    ssa_finish(&variable);
}

/* A block that only passes its arguments on stands between a value and the test of it. Edges gather
 * along a chain of such blocks, so without a limit each would be moved once for every link. */
static bool only_forwards(const Flow *flow, const Block *block) {
    if (block->first->opcode != OP_BR || !block->arguments.count ||
        block->predecessors.count > MOST_EDGES_FORWARDED)
        return false;
    const Block *target = block->first->successors[0];
    const Loop *loop = flow->nodes[target->id].loop;
    FOR_EACH (argument, block->arguments)
        if (ir_is_used_outside(argument, block))
            return false;
    return !loop || loop->header != target;
}

static bool thread_block(Pass *pass, const Flow *flow, Block *block) {
    uint32_t cost = cost_to_copy(block);
    bool ends_plainly = block->last->opcode == OP_BR || block->last->opcode == OP_RETURN;
    if (cost > (ends_plainly ? MOST_COST_FOR_CLOSURE : MOST_COST_FOR_TEST))
        return false;
    bool forwards = only_forwards(flow, block);
    BlockList predecessors = block->predecessors;
    predecessors.items = arena_copy(pass->scratch, predecessors.items, predecessors.count * sizeof(Block *));
    CopyList copies = {0};
    FOR_EACH (predecessor, predecessors) {
        Edge edge = {predecessor, block};
        int32_t successor = successor_on_edge(edge);
        if (successor != UNDECIDED || forwards || (ends_plainly && brings_callee(edge)))
            VECTOR_PUSH(pass->scratch, &copies, copy_into_predecessor(pass, edge, successor));
    }
    if (!copies.count)
        return false;
    FOR_EACH (argument, block->arguments)
        repair_uses(pass, argument, block, copies);
    FOR_INSTS (inst, block)
        if (inst->result)
            repair_uses(pass, inst->result, block, copies);
    return true;
}

static bool is_join(const Block *block) {
    return block->predecessors.count > 1 && block->arguments.count;
}

bool thread_jumps(Pass *pass, Function *function) {
    const Flow *flow = NULL;
    FOR_BLOCKS (block, function)
        if (!flow && is_join(block))
            flow = flow_analyze(pass->scratch, function);
    if (!flow)
        return false;
    bool changed = false;
    FOR_EACH (block, flow->order) {
        const Loop *loop = flow->nodes[block->id].loop;
        if (is_join(block) && !(loop && loop->header == block))
            changed |= thread_block(pass, flow, block);
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
