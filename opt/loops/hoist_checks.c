/* hoist_checks.c: the pass `hoist-checks`. In a kernel that counts up or down to a fixed bound, an index that
 * only rises or falls with the counter is checked for the first and the last turn, before the kernel starts.
 *
 *     for i in 1..<n { a[i - 1] }   =>   check a[0] and a[n - 2]; for i in 1..<n { unchecked a[i &- 1] }
 *
 * A loop without checks is one that GCC can vectorize. Needs: counted form. Keeps: the block graph. */
#include "ir/cloner.h"
#include "opt/loops/kernel.h"

/* Each check that leaves the loop becomes two, which a longer loop would hardly repay. */
enum { LARGEST_LOOP = 100, NOT_A_STEP = INT32_MAX, MOST_STEPS_FOLLOWED = 4 };

typedef struct Counter {
    const Kernel *kernel;
    Inst *test;
    Value *value; /* an argument of the header */
    Value *bound;
    int64_t step; /* 1 or -1 */
    bool reaches_bound;
    Cloner ends[2]; /* what the values are in the first turn and in the last */
} Counter;

static const Inst *small_integer(const Value *value) {
    const Inst *inst = ir_defined_by(value, OP_INTEGER);
    return inst && inst->integer >= -1 && inst->integer <= 1 ? inst : NULL;
}

/* By how much the value exceeds the counter, without having wrapped around unless it `may_wrap`. */
static int64_t distance(const Value *counter, const Value *value, bool may_wrap) {
    if (value == counter)
        return 0;
    const Inst *inst = value->inst;
    if (!inst || (inst->opcode != OP_ADD && inst->opcode != OP_UNCHECKED_ADD && inst->opcode != OP_SUBTRACT &&
                  !(may_wrap && inst->opcode == OP_WRAPPING_ADD)))
        return NOT_A_STEP;
    const Inst *amount = small_integer(ir_operand(inst, 1));
    if (!amount || ir_operand(inst, 0) != counter)
        return NOT_A_STEP;
    return inst->opcode == OP_SUBTRACT ? -amount->integer : amount->integer;
}

/* The test by which the kernel is left, if there is no other and it ends the turn. */
static Inst *only_exit(const Kernel *kernel) {
    Inst *exit = NULL;
    FOR_EACH (block, kernel->loop->blocks) {
        if (kernel->flow->nodes[block->id].loop != kernel->loop)
            return NULL;
        for (uint32_t i = 0; i < block->last->successor_count; i++) {
            if (kernel_contains(kernel, block->last->successors[i]))
                continue;
            if (exit || block->last->opcode != OP_COND_BR ||
                !kernel_only_steps(kernel, block->last->successors[!i]))
                return NULL;
            exit = block->last;
        }
    }
    return kernel->loop->header->predecessors.count == 2 ? exit : NULL;
}

static bool find_counter(Counter *counter) {
    const Kernel *kernel = counter->kernel;
    const Inst *comparison = ir_operand(counter->test, 0)->inst;
    if (!comparison || comparison->opcode < OP_LESS || comparison->opcode > OP_GREATER_EQUAL)
        return false;
    bool is_negated = !kernel_contains(kernel, counter->test->successors[0]);
    bool is_swapped = !kernel_defines(kernel, ir_operand(comparison, 0));
    bool is_less = comparison->opcode == OP_LESS || comparison->opcode == OP_LESS_EQUAL;
    bool is_strict = (comparison->opcode == OP_LESS || comparison->opcode == OP_GREATER) != is_negated;
    counter->step = is_less ^ is_negated ^ is_swapped ? 1 : -1;
    counter->bound = ir_operand(comparison, !is_swapped);
    if (kernel_defines(kernel, counter->bound) || type_builtin(counter->bound->type) != BUILTIN_INT64)
        return false;
    const Inst *repeat = counter->test->successors[is_negated]->last;
    FOR_EACH (argument, kernel->loop->header->arguments) {
        int64_t lead = distance(argument, ir_operand(comparison, is_swapped), false);
        if (distance(argument, ir_operand(repeat, argument_index), lead == 0) == counter->step &&
            (lead == counter->step || (lead == 0 && is_strict))) {
            counter->value = argument;
            counter->reaches_bound = lead == 0 || !is_strict;
            cloner_map(&counter->ends[0], argument, ir_operand(kernel->entry, argument_index));
            return true;
        }
    }
    return false;
}

/* The first turn runs whatever the bound is. */
static void build_last_value(Counter *counter, Builder *builder) {
    Value *first = cloner_value(&counter->ends[0], counter->value);
    const Type *type = first->type;
    Value *last = counter->bound;
    if (!counter->reaches_bound)
        last = build_value(builder, OP_WRAPPING_SUBTRACT, type,
                           VALUES(last, build_integer(builder, type, counter->step)));
    Value *goes_on = build_value(builder, counter->step > 0 ? OP_LESS : OP_GREATER,
                                 ir_operand(counter->test, 0)->type, VALUES(first, counter->bound));
    cloner_map(&counter->ends[1], counter->value,
               build_value(builder, OP_SELECT, type, VALUES(goes_on, last, first)));
}

static bool runs_each_turn(const Counter *counter, const Inst *inst) {
    return flow_dominates(counter->kernel->flow, inst->block, counter->test->block);
}

static bool has_ends(const Counter *counter, Value *value) {
    return cloner_value(&counter->ends[0], value) != value;
}

/* Whether each turn computes the value, and all lie between that of the first and that of the last. */
static bool is_monotonic(const Counter *counter, Value *value, uint32_t depth) {
    const Inst *inst = value->inst;
    if (has_ends(counter, value))
        return true;
    if (!inst || depth == MOST_STEPS_FOLLOWED || !kernel_defines(counter->kernel, value) ||
        !runs_each_turn(counter, inst) ||
        (inst->opcode != OP_ADD && inst->opcode != OP_SUBTRACT && inst->opcode != OP_MULTIPLY &&
         inst->opcode != OP_UNCHECKED_ADD))
        return false;
    uint32_t varying = kernel_defines(counter->kernel, ir_operand(inst, 1));
    return !kernel_defines(counter->kernel, ir_operand(inst, !varying)) &&
           is_monotonic(counter, ir_operand(inst, varying), depth + 1);
}

static void copy_to_ends(Counter *counter, Builder *builder, Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Value *operand = ir_operand(inst, i);
        if (kernel_defines(counter->kernel, operand) && !has_ends(counter, operand))
            copy_to_ends(counter, builder, operand->inst);
    }
    for (uint32_t end = 0; end < 2; end++)
        cloner_copy(&counter->ends[end], builder, inst);
    if (inst->opcode == OP_CHECK_INDEX)
        ir_erase(inst);
    else if (inst->opcode == OP_ADD)
        inst->opcode = OP_UNCHECKED_ADD;
    else if (inst->opcode != OP_UNCHECKED_ADD)
        inst->opcode = inst->opcode == OP_SUBTRACT ? OP_WRAPPING_SUBTRACT : OP_WRAPPING_MULTIPLY;
}

static uint32_t hoist_checks_of(const Kernel *kernel) {
    Cloner cloner = {.scratch = kernel->pass->scratch, .target = kernel->entry->block->function};
    Counter counter = {.kernel = kernel, .test = only_exit(kernel), .ends = {cloner, cloner}};
    if (!counter.test || kernel_insts(kernel, OPCODE_COUNT).count > LARGEST_LOOP || !find_counter(&counter))
        return 0;
    Builder builder = builder_before(kernel->entry);
    InstList checks = kernel_insts(kernel, OP_CHECK_INDEX);
    uint32_t count = 0;
    FOR_EACH (check, checks) {
        if (!runs_each_turn(&counter, check) || kernel_defines(kernel, ir_operand(check, 1)) ||
            !is_monotonic(&counter, ir_operand(check, 0), 0))
            continue;
        if (count++ == 0)
            build_last_value(&counter, &builder);
        copy_to_ends(&counter, &builder, check);
    }
    return count;
}

bool hoist_index_checks(Pass *pass, Function *function) {
    KernelList kernels = kernels_of(pass, function);
    uint32_t count = 0;
    FOR_EACH (kernel, kernels)
        count += hoist_checks_of(&kernel);
    pass_count(pass, "checks hoisted", count);
    return count > 0;
}
