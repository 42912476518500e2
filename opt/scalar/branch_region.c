/* branch_region.c: runs every path of a region, and picks the values of the one that would have been taken.
 *
 * Checked arithmetic gets zero as its right operand on the other paths, and so cannot trap there. */
#include "opt/scalar/branch_region.h"

#include "ir/cloner.h"
#include "opt/calls/cost.h"
#include "opt/scalar/fold.h"

enum { DEEPEST_INVARIANT = 4, SLOW_COST = 8, MOST_BLOCKS = 48 };

static bool is_integer(const Type *type) {
    return type_builtin(type) >= BUILTIN_BOOL && type_builtin(type) <= BUILTIN_UINT64;
}

/* An integer, or an optional one such as the best so far. */
static bool can_pick(const Pass *pass, const Type *type) {
    return is_integer(type_is_known(pass->types, type, KNOWN_OPTIONAL) ? type_wrapped(pass->types, type)
                                                                       : type);
}

static bool is_checked(const Inst *inst) {
    return inst->opcode >= OP_ADD && inst->opcode <= OP_MULTIPLY && is_integer(inst->result->type);
}

static bool divides_by_constant(const Inst *inst, int64_t *divisor) {
    return (inst->opcode == OP_DIVIDE || inst->opcode == OP_REMAINDER) &&
           fold_integer(ir_operand(inst, 1), divisor);
}

static bool can_run_anywhere(const Pass *pass, const Inst *inst) {
    int64_t divisor = 0;
    if (divides_by_constant(inst, &divisor))
        return divisor > 0;
    if (inst->opcode == OP_CONVERT)
        return is_integer(ir_operand(inst, 0)->type);
    if (inst->opcode == OP_ENUM_PAYLOAD)
        return can_pick(pass, ir_operand(inst, 0)->type);
    return is_checked(inst) || (ir_effects(inst) == EFFECT_NONE && !ir_is_call(inst) &&
                                (!inst->result || inst->result->ownership != OWNERSHIP_OWNED));
}

static int32_t cost_to_run(const Inst *inst) {
    int64_t divisor = 0;
    bool is_shift = divides_by_constant(inst, &divisor) && !(divisor & (divisor - 1));
    bool is_slow = (inst->opcode == OP_DIVIDE && !is_shift) || inst->opcode == OP_SQUARE_ROOT;
    return is_slow ? SLOW_COST : inst->opcode == OP_ENUM ? 0 : (int32_t)cost_of_inst(inst);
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

/* What cannot be picked must be the same on every path, and come from before the test. */
static bool can_arrive(const Pass *pass, const Region *region, const Inst *branch, const Inst **first) {
    *first = *first ? *first : branch;
    for (uint32_t i = 0; i < branch->operand_count; i++) {
        const Value *value = ir_operand(branch, i);
        if (!can_pick(pass, value->type) &&
            (value != ir_operand(*first, i) ||
             !flow_dominates(region->flow, ir_value_block(value), region->test->block)))
            return false;
    }
    return true;
}

/* A block on two paths counts twice, since it is copied twice. That also ends the walk of a cycle. */
static bool survey_after(Pass *pass, Region *region, const Inst *terminator, const Inst **first_arrival) {
    const Loop *loop = region->flow->nodes[region->test->block->id].loop;
    bool is_test = terminator->opcode == OP_COND_BR ||
                   (terminator->opcode == OP_SWITCH_ENUM && terminator->successor_count == 2 &&
                    can_pick(pass, ir_operand(terminator, 0)->type));
    if (is_test ? is_invariant(region->flow, loop, ir_operand(terminator, 0), 0)
                : terminator->opcode != OP_BR)
        return false;
    if (terminator->successors[0] == region->join)
        return terminator->opcode == OP_BR && can_arrive(pass, region, terminator, first_arrival);
    for (uint32_t i = 0; i < terminator->successor_count; i++) {
        const Block *block = terminator->successors[i];
        if (flow_dominates(region->flow, block, region->join))
            return false;
        for (Inst *inst = block->first; inst != block->last; inst = inst->next) {
            if (!can_run_anywhere(pass, inst))
                return false;
            region->budget -= cost_to_run(inst);
            if (is_checked(inst))
                VECTOR_PUSH(pass->scratch, &region->checked, inst);
        }
        region->budget -= block->last->opcode != OP_BR;
        if (region->budget < 0 || ++region->block_count > MOST_BLOCKS ||
            !survey_after(pass, region, block->last, first_arrival))
            return false;
    }
    return true;
}

bool region_survey(Pass *pass, Region *region) {
    const Inst *first_arrival = NULL;
    return region->test->opcode == OP_COND_BR && region->flow->nodes[region->test->block->id].loop &&
           survey_after(pass, region, region->test, &first_arrival);
}

typedef struct Flattener {
    TypeContext *types;
    const Region *region;
    Cloner cloner;
    Builder builder;
} Flattener;

/* One side of a test. All that is made for it has an id from `first_id` up. */
typedef struct Path {
    uint32_t first_id;
    ValueList results;
} Path;

static Value *combine(Builder *builder, Opcode opcode, Value *left, Value *right) {
    return build_value(builder, opcode, left->type, VALUES(left, right));
}

static Value *opposite(Builder *builder, Value *truth) {
    return build_value(builder, OP_NOT, truth->type, VALUES(truth));
}

static Value *zero_unless(Builder *builder, Value *condition, Value *value) {
    Value *bit = build_value(builder, OP_CONVERT, value->type, VALUES(condition));
    int64_t known = 0;
    if (fold_integer(value, &known) && known == 1)
        return bit;
    Value *mask = combine(builder, OP_WRAPPING_SUBTRACT, build_integer(builder, value->type, 0), bit);
    return combine(builder, OP_AND, value, mask);
}

static Value *choose_truth(Builder *builder, Value *condition, Value *if_true, Value *if_false) {
    int64_t known = 0;
    if (fold_integer(if_true, &known))
        return combine(builder, known ? OP_OR : OP_AND, known ? condition : opposite(builder, condition),
                       if_false);
    if (fold_integer(if_false, &known))
        return combine(builder, known ? OP_OR : OP_AND, known ? opposite(builder, condition) : condition,
                       if_true);
    Value *first = combine(builder, OP_AND, condition, if_true);
    return combine(builder, OP_OR, first, combine(builder, OP_AND, opposite(builder, condition), if_false));
}

/* Whether the path only adds to `base`, and so gives `base` itself when it is not taken. */
static bool only_adds_to(const Path *path, const Value *value, const Value *base) {
    while (value != base && value->id >= path->first_id &&
           (ir_defined_by(value, OP_ADD) || ir_defined_by(value, OP_SUBTRACT)))
        value = ir_operand(value->inst, 0);
    return value == base;
}

/* Only the region's first test is known to be hard to predict. GCC may do as it likes with the others. */
static Value *choose(Flattener *flattener, Value *condition, const Path paths[2], uint32_t index) {
    Builder *builder = &flattener->builder;
    Value *if_true = paths[0].results.items[index];
    Value *if_false = paths[1].results.items[index];
    if (only_adds_to(&paths[0], if_true, if_false))
        return if_true;
    if (only_adds_to(&paths[1], if_false, if_true))
        return if_false;
    if (type_builtin(if_true->type) == BUILTIN_BOOL)
        return choose_truth(builder, condition, if_true, if_false);
    Inst *select = build(builder, OP_SELECT, if_true->type, VALUES(condition, if_true, if_false));
    select->flags = condition == ir_operand(flattener->region->test, 0) ? INST_UNPREDICTABLE : 0;
    return select->result;
}

/* Whether the test takes its first successor. */
static Value *condition_of(Flattener *flattener, const Inst *test) {
    Builder *builder = &flattener->builder;
    Value *subject = cloner_value(&flattener->cloner, ir_operand(test, 0));
    if (test->opcode == OP_COND_BR)
        return subject;
    Value *tag = build_value(builder, OP_ENUM_TAG, type_known(flattener->types, KNOWN_INT), VALUES(subject));
    return build_value(builder, OP_EQUAL, type_known(flattener->types, KNOWN_BOOL),
                       VALUES(tag, build_integer(builder, tag->type, test->cases[0])));
}

static ValueList results_after(Flattener *flattener, const Inst *terminator, Value *is_reached);

static ValueList results_through(Flattener *flattener, const Block *block, Value *is_reached) {
    for (const Inst *inst = block->first; inst != block->last; inst = inst->next) {
        Inst *copy = cloner_copy(&flattener->cloner, &flattener->builder, inst);
        Builder before = builder_before(copy);
        if (is_checked(copy))
            ir_set_operand(copy, 1, zero_unless(&before, is_reached, ir_operand(copy, 1)));
    }
    return results_after(flattener, block->last, is_reached);
}

static ValueList results_of_test(Flattener *flattener, const Inst *test, Value *is_reached) {
    Builder *builder = &flattener->builder;
    Value *condition = condition_of(flattener, test);
    Path paths[2];
    for (uint32_t i = 0; i < 2; i++) {
        Value *holds = i ? opposite(builder, condition) : condition;
        Value *is_taken = is_reached ? combine(builder, OP_AND, is_reached, holds) : holds;
        paths[i].first_id = builder->block->function->value_count;
        paths[i].results = results_through(flattener, test->successors[i], is_taken);
    }
    for (uint32_t i = 0; i < paths[0].results.count; i++)
        paths[0].results.items[i] = choose(flattener, condition, paths, i);
    return paths[0].results;
}

static ValueList results_after(Flattener *flattener, const Inst *terminator, Value *is_reached) {
    if (terminator->opcode != OP_BR)
        return results_of_test(flattener, terminator, is_reached);
    ValueList passed = ir_operands(flattener->cloner.scratch, terminator);
    for (uint32_t i = 0; i < passed.count; i++)
        passed.items[i] = cloner_value(&flattener->cloner, passed.items[i]);
    const Block *next = terminator->successors[0];
    if (next == flattener->region->join)
        return passed;
    FOR_EACH (argument, next->arguments)
        cloner_map(&flattener->cloner, argument, passed.items[argument_index]);
    return results_through(flattener, next, is_reached);
}

void region_flatten(Pass *pass, const Region *region) {
    Flattener flattener = {pass->types,
                           region,
                           {.scratch = pass->scratch, .target = region->join->function},
                           builder_before(region->test)};
    ValueList results = results_of_test(&flattener, region->test, NULL);
    build_br(&flattener.builder, region->join, results);
    ir_erase(region->test);
}
