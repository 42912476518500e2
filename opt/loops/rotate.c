/* rotate.c: the pass `rotate-loops`. Tests once before a kernel, and then at the end of each turn.
 *
 *     while test { body }   =>   if test { repeat { body } while test }
 *
 * What the body always does can then be done before it, and only if it runs at all.
 * Needs: counted form. Keeps: counted form. */
#include "ir/analysis/queries.h"
#include "ir/cloner.h"
#include "opt/loops/kernel.h"
#include "opt/scalar/origin.h"
#include "opt/scalar/ssa.h"

enum { LARGEST_TEST = 12 };

typedef struct Rotation {
    Block *header;
    Inst *entry;
} Rotation;

/* An address that passes between blocks could no longer be traced. */
static bool may_repeat(const Inst *inst) {
    if (ir_effects(inst) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_TRAPS | EFFECT_READS | EFFECT_TERMINATES))
        return false;
    return !inst->result || inst->result->type->kind != TYPE_ADDRESS || origin_is_constant(inst->result) ||
           !ir_is_used_outside(inst->result, inst->block);
}

/* The successor by which the test stays in the loop, if the other one leaves it. */
static const Block *staying_successor(const Kernel *kernel, const Inst *test) {
    if (test->opcode != OP_COND_BR)
        return NULL;
    bool first_stays = kernel_contains(kernel, test->successors[0]);
    return first_stays == kernel_contains(kernel, test->successors[1]) ? NULL
                                                                       : test->successors[!first_stays];
}

static bool starts_with_test(const Kernel *kernel) {
    const Block *header = kernel->loop->header;
    const Block *body = staying_successor(kernel, header->last);
    if (!body || kernel_only_steps(kernel, body))
        return false;
    uint32_t size = 0;
    FOR_INSTS (inst, header)
        if (++size > LARGEST_TEST || !may_repeat(inst))
            return false;
    return true;
}

/* Only `br` may lead to a block with several predecessors. */
static Block *block_leading_to(Block *target, const Site *site) {
    Block *block = ir_add_block(target->function);
    Builder builder = builder_at_end(block, site);
    build_br(&builder, target, NO_VALUES);
    return block;
}

static void merge_with_copy(Pass *pass, Value *value, Value *copy, const Block *guard) {
    const Block *header = ir_value_block(value);
    SsaVariable variable = {.arena = pass->scratch, .type = value->type};
    ssa_define(&variable, header, value);
    ssa_define(&variable, guard, copy);
    FOR_USES (use, value)
        if (use->user->block != header)
            ssa_request(&variable, use->user, ir_use_index(use));
    ssa_finish(&variable);
}

static void dissolve_arguments(Block *block) {
    while (block->predecessors.count == 1 && block->arguments.count) {
        uint32_t last = block->arguments.count - 1;
        ir_replace_uses(block->arguments.items[last], ir_operand(block->predecessors.items[0]->last, last));
        ir_remove_argument(block, last);
    }
}

static void rotate(Pass *pass, Rotation rotation) {
    Block *header = rotation.header;
    Block *guard = rotation.entry->block;
    Inst *test = header->last;
    Cloner cloner = {.scratch = pass->scratch, .target = header->function};
    ValueList defined = {0};
    FOR_EACH (argument, header->arguments) {
        cloner_map(&cloner, argument, ir_operand(rotation.entry, argument_index));
        VECTOR_PUSH(pass->scratch, &defined, argument);
    }
    Builder builder = builder_before(rotation.entry);
    for (Inst *inst = header->first, *next; inst != test; inst = next) {
        next = inst->next;
        if (inst->result && origin_is_constant(inst->result))
            ir_move(inst, guard, rotation.entry);
        else if (cloner_copy(&cloner, &builder, inst)->result)
            VECTOR_PUSH(pass->scratch, &defined, inst->result);
    }
    ir_erase(rotation.entry);
    Block *targets[2];
    for (uint32_t i = 0; i < 2; i++) {
        targets[i] = block_leading_to(test->successors[i], test->site);
        ir_set_successor(test, i, block_leading_to(test->successors[i], test->site));
    }
    builder = builder_at_end(guard, test->site);
    build_cond_br(&builder, cloner_value(&cloner, ir_operand(test, 0)), targets[0], targets[1]);
    FOR_EACH (value, defined)
        merge_with_copy(pass, value, cloner_value(&cloner, value), guard);
    dissolve_arguments(header);
}

/* A closed range steps after its test, lest the step overflow. GCC would take that for a test at the start.
 */
static bool step_before_test(const Kernel *kernel, Block *latch) {
    if (latch->predecessors.count != 1 || !kernel_only_steps(kernel, latch) || latch->first == latch->last)
        return false;
    Inst *test = latch->predecessors.items[0]->last;
    if (!staying_successor(kernel, test))
        return false;
    while (latch->first != latch->last) {
        if (latch->first->opcode == OP_UNCHECKED_ADD)
            latch->first->opcode = OP_WRAPPING_ADD;
        ir_move(latch->first, test->block, test);
    }
    return true;
}

bool rotate_loops(Pass *pass, Function *function) {
    KernelList kernels = kernels_of(pass, function);
    VECTOR(Rotation) rotations = {0};
    FOR_EACH (kernel, kernels)
        if (starts_with_test(&kernel))
            VECTOR_PUSH(pass->scratch, &rotations, (Rotation){kernel.loop->header, kernel.entry});
    uint32_t stepped = 0;
    FOR_EACH (kernel, kernels)
        FOR_EACH (latch, kernel.loop->header->predecessors)
            stepped += kernel_contains(&kernel, latch) && step_before_test(&kernel, latch);
    FOR_EACH (rotation, rotations)
        rotate(pass, rotation);
    pass_count(pass, "loops rotated", rotations.count + stepped);
    return rotations.count + stepped > 0;
}
