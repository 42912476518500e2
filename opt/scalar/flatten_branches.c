/* flatten_branches.c: the pass `flatten-branches`. Works out a truth without branching, if it is wanted as a
 * number. The library asks so for what a processor cannot predict, such as the comparisons of a sort.
 *
 *     a.x != b.x ? a.x < b.x : a.y < b.y   =>   (a.x != b.x & a.x < b.x) | (a.x == b.x & a.y < b.y)
 *
 * Safe because only instructions that are valid anywhere run where they did not before.
 * Needs: value form, the flow. */
#include "ir/analysis/flow.h"
#include "ir/cloner.h"
#include "opt/calls/cost.h"
#include "opt/scalar/fold.h"

enum { MOST_COST = 40, DEEPEST_INVARIANT = 4 };

/* The paths from a test to the block that takes the truth. */
typedef struct Region {
    const Flow *flow;
    Block *join;
    uint32_t cost;
    Cloner cloner;
    Builder builder;
} Region;

/* An instruction that depends on nothing but this value, as `order == .less` does. */
static bool only_tests(const Inst *inst, const Value *value) {
    if (fold_is_comparison(inst->opcode))
        return ir_operand(inst, 0) == value && ir_defined_by(ir_operand(inst, 1), OP_INTEGER);
    return inst->opcode == OP_ENUM_TAG || inst->opcode == OP_NOT;
}

static bool is_truth_as_number(const Value *value) {
    FOR_USES (use, value)
        if (use->user->opcode == OP_CONVERT && type_builtin(value->type) == BUILTIN_BOOL)
            return true;
    return false;
}

static bool leads_to_number(const Value *value) {
    const Use *use = value->first_use;
    return is_truth_as_number(value) || (use && !use->next && use->user->block == ir_value_block(value) &&
                                         only_tests(use->user, value) && leads_to_number(use->user->result));
}

/* Moves the one use of the block's argument to its predecessors, where it often folds. */
static void test_before_joining(Pass *pass, Block *join) {
    Value *argument = join->arguments.items[0];
    Inst *test = argument->first_use->user;
    FOR_EACH (predecessor, join->predecessors) {
        Cloner cloner = {.scratch = pass->scratch, .target = join->function};
        Builder builder = builder_before(predecessor->last);
        cloner_map(&cloner, argument, ir_operand(predecessor->last, 0));
        if (test->operand_count > 1)
            cloner_copy(&cloner, &builder, ir_operand(test, 1)->inst);
        Inst *copy = cloner_copy(&cloner, &builder, test);
        Value *folded = copy->opcode == OP_ENUM_TAG ? fold_structure(pass, copy) : fold_arithmetic(copy);
        ir_append_operand(predecessor->last, folded ? folded : copy->result);
        if (folded)
            ir_erase(copy);
    }
    ir_replace_uses(test->result, ir_add_argument(join, test->result->type));
    ir_erase(test);
    ir_remove_argument(join, 0);
}

static bool is_valid_anywhere(const Inst *inst) {
    int64_t divisor = 0;
    if (inst->opcode == OP_DIVIDE || inst->opcode == OP_REMAINDER)
        return fold_integer(ir_operand(inst, 1), &divisor) && divisor > 0;
    if (inst->opcode == OP_CONVERT)
        return type_builtin(ir_operand(inst, 0)->type) <= BUILTIN_UINT64;
    return ir_effects(inst) == EFFECT_NONE && !ir_is_call(inst) &&
           (!inst->result || inst->result->ownership != OWNERSHIP_OWNED);
}

/* A test that goes the same way in every round of a loop is better left as a branch. */
static bool is_invariant(const Flow *flow, const Loop *loop, const Value *value, uint32_t depth) {
    if (!flow_loop_contains(flow, loop, ir_value_block(value)))
        return true;
    if (!value->inst || (ir_effects(value->inst) & ~EFFECT_GUARDED) || depth == DEEPEST_INVARIANT)
        return false;
    for (uint32_t i = 0; i < value->inst->operand_count; i++)
        if (!is_invariant(flow, loop, ir_operand(value->inst, i), depth + 1))
            return false;
    return true;
}

/* A block on two paths counts twice, since it is copied twice. That also ends the walk of a cycle. */
static bool can_flatten(Region *region, const Inst *terminator) {
    if (terminator->opcode == OP_COND_BR) {
        const Loop *loop = region->flow->nodes[region->join->id].loop;
        if (is_invariant(region->flow, loop, ir_operand(terminator, 0), 0))
            return false;
    } else if (terminator->opcode != OP_BR) {
        return false;
    }
    for (uint32_t i = 0; i < terminator->successor_count; i++) {
        const Block *block = terminator->successors[i];
        if (block == region->join)
            continue;
        for (const Inst *inst = block->first; inst != block->last; inst = inst->next) {
            if (!is_valid_anywhere(inst))
                return false;
            region->cost += cost_of_inst(inst);
        }
        if (++region->cost > MOST_COST || !can_flatten(region, block->last))
            return false;
    }
    return true;
}

static Value *combine(Builder *builder, Opcode opcode, Value *left, Value *right) {
    return build_value(builder, opcode, left->type, VALUES(left, right));
}

static Value *choose(Builder *builder, Value *condition, Value *if_true, Value *if_false) {
    Value *opposite = build_value(builder, OP_NOT, condition->type, VALUES(condition));
    int64_t known = 0;
    if (fold_integer(if_true, &known))
        return combine(builder, known ? OP_OR : OP_AND, known ? condition : opposite, if_false);
    if (fold_integer(if_false, &known))
        return combine(builder, known ? OP_OR : OP_AND, known ? opposite : condition, if_true);
    Value *first = combine(builder, OP_AND, condition, if_true);
    return combine(builder, OP_OR, first, combine(builder, OP_AND, opposite, if_false));
}

static Value *truth_after(Region *region, const Inst *terminator);

static Value *truth_through(Region *region, const Block *block) {
    for (const Inst *inst = block->first; inst != block->last; inst = inst->next)
        cloner_copy(&region->cloner, &region->builder, inst);
    return truth_after(region, block->last);
}

static Value *truth_after(Region *region, const Inst *terminator) {
    Block *next = terminator->successors[0];
    if (terminator->opcode == OP_COND_BR) {
        Value *condition = cloner_value(&region->cloner, ir_operand(terminator, 0));
        Value *if_true = truth_through(region, next);
        return choose(&region->builder, condition, if_true, truth_through(region, terminator->successors[1]));
    }
    if (next == region->join)
        return cloner_value(&region->cloner, ir_operand(terminator, 0));
    FOR_EACH (argument, next->arguments)
        cloner_map(&region->cloner, argument,
                   cloner_value(&region->cloner, ir_operand(terminator, argument_index)));
    return truth_through(region, next);
}

static bool flatten(Pass *pass, const Flow *flow, Inst *test, Block *join) {
    Region region = {.flow = flow, .join = join, .builder = builder_before(test)};
    if (test->opcode != OP_COND_BR || !can_flatten(&region, test))
        return false;
    region.cloner = (Cloner){.scratch = pass->scratch, .target = join->function};
    build_br(&region.builder, join, VALUES(truth_after(&region, test)));
    ir_erase(test);
    return true;
}

/* Takes the highest tests that will do, among those that `top` dominates on the way to the join. */
static bool flatten_below(Pass *pass, const Flow *flow, Block *top, Block *join) {
    if (flow->nodes[top->id].position >= flow->nodes[join->id].position)
        return false;
    if (flatten(pass, flow, top->last, join))
        return true;
    bool changed = false;
    FOR_EACH (block, flow->nodes[top->id].dominated)
        changed |= flatten_below(pass, flow, block, join);
    return changed;
}

bool flatten_branches(Pass *pass, Function *function) {
    const Flow *flow = NULL;
    bool changed = false;
    FOR_BLOCKS (block, function) {
        if (block->predecessors.count < 2 || block->arguments.count != 1 ||
            !leads_to_number(block->arguments.items[0]))
            continue;
        flow = flow ? flow : flow_analyze(pass->scratch, function);
        const FlowNode *node = &flow->nodes[block->id];
        if (!node->loop || node->loop->header == block)
            continue;
        for (; !is_truth_as_number(block->arguments.items[0]); changed = true)
            test_before_joining(pass, block);
        changed |= flatten_below(pass, flow, node->dominator, block);
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
