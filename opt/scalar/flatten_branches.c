/* flatten_branches.c: the pass `flatten-branches`. Takes out of loops two kinds of branch that a processor
 * cannot predict and GCC does not remove. One works out a truth that is wanted as a number, as the library
 * wants the comparisons of a sort. The other guards a little checked arithmetic.
 *
 *     a.x != b.x ? a.x < b.x : a.y < b.y   =>   (a.x != b.x & a.x < b.x) | (a.x == b.x & a.y < b.y)
 *     if x > limit { sum += x }            =>   sum += x & (x > limit ? -1 : 0)
 *
 * Safe because what runs where it did not before has no effect and cannot trap there.
 * Needs: value form, the flow. */
#include "ir/cloner.h"
#include "opt/scalar/branch_region.h"
#include "opt/scalar/fold.h"

/* An update may be rare, and then its whole cost is lost in each turn. */
enum { TRUTH_BUDGET = 40, UPDATE_BUDGET = 6, COST_OF_COUNTING = 1, MOST_VALUES_FOLLOWED = 24 };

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

static bool takes_truth_as_number(const Block *block) {
    return block->predecessors.count > 1 && block->arguments.count == 1 &&
           leads_to_number(block->arguments.items[0]);
}

/* Follows the value's uses around the loop. Running out of patience counts as finding the test. */
static bool reaches_test(Pass *pass, const Region *region, Value *start) {
    const Loop *loop = region->flow->nodes[region->test->block->id].loop;
    ValueList found = {0};
    VECTOR_PUSH(pass->scratch, &found, start);
    for (uint32_t i = 0; i < found.count; i++) {
        FOR_USES (use, found.items[i]) {
            const Inst *user = use->user;
            if (user == region->test || found.count > MOST_VALUES_FOLLOWED)
                return true;
            Value *next = user->opcode == OP_BR ? user->successors[0]->arguments.items[ir_use_index(use)]
                                                : user->result;
            bool is_new = next && flow_loop_contains(region->flow, loop, ir_value_block(next));
            FOR_EACH (value, found)
                is_new &= value != next;
            if (is_new)
                VECTOR_PUSH(pass->scratch, &found, next);
        }
    }
    return false;
}

/* Unequal numbers are the rule, except among the few values of a remainder. */
static bool is_lopsided(const Value *condition) {
    if (!ir_defined_by(condition, OP_EQUAL) && !ir_defined_by(condition, OP_NOT_EQUAL))
        return false;
    const Value *left = ir_operand(condition->inst, 0);
    return !ir_defined_by(left, OP_REMAINDER) && !ir_defined_by(left, OP_AND);
}

/* If the update feeds the next turn's test, each turn would wait for the last, where a branch lets it guess.
 */
static bool is_worth_it(Pass *pass, const Region *region) {
    if (!region->checked.count ||
        (is_lopsided(ir_operand(region->test, 0)) && UPDATE_BUDGET - region->budget > COST_OF_COUNTING))
        return false;
    FOR_EACH (inst, region->checked)
        if (reaches_test(pass, region, inst->result))
            return false;
    return true;
}

/* Where all paths meet, the first path comes too. */
static bool flatten(Pass *pass, const Flow *flow, Inst *test) {
    Block *join = test->block;
    for (uint32_t steps = 0; steps < TRUTH_BUDGET && join->last->successor_count; steps++) {
        join = join->last->successors[0];
        if (join->predecessors.count < 2)
            continue;
        bool is_truth = takes_truth_as_number(join);
        Region region = {
            .flow = flow, .test = test, .join = join, .budget = is_truth ? TRUTH_BUDGET : UPDATE_BUDGET};
        if (region_survey(pass, &region) && (is_truth || is_worth_it(pass, &region))) {
            region_flatten(pass, &region);
            return true;
        }
    }
    return false;
}

bool flatten_branches(Pass *pass, Function *function) {
    const Flow *flow = flow_analyze(pass->scratch, function);
    bool changed = false;
    FOR_EACH (block, flow->order) {
        const Loop *loop = flow->nodes[block->id].loop;
        if (loop && loop->header != block && takes_truth_as_number(block))
            for (; !is_truth_as_number(block->arguments.items[0]); changed = true)
                test_before_joining(pass, block);
    }
    FOR_EACH (block, flow->order)
        if (flow->nodes[block->id].loop && block->last->opcode == OP_COND_BR)
            changed |= flatten(pass, flow, block->last);
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
