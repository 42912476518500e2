/* simplify.c: the pass `simplify`. Applies the folding rules, decides branches, drops block arguments that
 * have one value, and joins blocks that follow each other. */
#include "ir/analysis/flow.h"
#include "opt/arc/lifetimes.h"
#include "opt/calls/call.h"
#include "opt/scalar/fold.h"
#include "opt/scalar/origin.h"

uint32_t fold_successor(const Inst *terminator, int64_t subject) {
    if (terminator->opcode == OP_COND_BR)
        return subject ? 0 : 1;
    for (uint32_t i = 0; i < terminator->case_count; i++)
        if (terminator->cases[i] == subject)
            return i;
    return terminator->successor_count - 1;
}

void fold_branch(Inst *terminator, uint32_t successor) {
    Builder builder = builder_at_end(terminator->block, terminator->site);
    Block *target = terminator->successors[successor];
    ir_erase(terminator);
    build_br(&builder, target, NO_VALUES);
}

static bool simplify_test(Inst *test) {
    const Value *subject = ir_operand(test, 0);
    int64_t known = 0;
    if (!test->successor_count)
        return false;
    if (test->opcode == OP_COND_BR && ir_defined_by(subject, OP_NOT)) {
        Block *swapped[] = {test->successors[1], test->successors[0]};
        ir_set_operand(test, 0, ir_operand(subject->inst, 0));
        ir_set_successors(test, (BlockList){swapped, 2, 0});
        return true;
    }
    if (ir_defined_by(subject, OP_ENUM))
        known = subject->inst->index;
    else if (!fold_integer(subject, &known))
        return false;
    fold_branch(test, fold_successor(test, known));
    return true;
}

static bool holds_its_operands(const Inst *inst) {
    return inst && (inst->opcode == OP_AGGREGATE || inst->opcode == OP_ENUM || inst->opcode == OP_RETYPE ||
                    inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_INIT_EXISTENTIAL);
}

/* Keeping the parts alive, and not the whole, leaves the whole free to vanish. */
static void end_lifetime_of_parts(Pass *pass, Builder *builder, Value *value) {
    if (origin_is_constant(value) || !lifetimes_is_observable(pass, value->type))
        return;
    if (!holds_its_operands(value->inst)) {
        build(builder, OP_END_LIFETIME, NULL, VALUES(value));
        return;
    }
    for (uint32_t i = 0; i < value->inst->operand_count; i++)
        end_lifetime_of_parts(pass, builder, ir_operand(value->inst, i));
}

static bool simplify_end_lifetime(Pass *pass, Inst *inst) {
    Value *value = ir_operand(inst, 0);
    if (!holds_its_operands(value->inst) && !origin_is_constant(value) &&
        lifetimes_is_observable(pass, value->type))
        return false;
    Builder builder = builder_before(inst);
    end_lifetime_of_parts(pass, &builder, value);
    ir_erase(inst);
    return true;
}

static bool cannot_trap(const Inst *check) {
    int64_t first = 0;
    int64_t second = 0;
    if (!fold_integer(ir_operand(check, 0), &first))
        return false;
    if (check->opcode == OP_TRAP_IF)
        return !first;
    return fold_integer(ir_operand(check, 1), &second) && first >= 0 && first < second;
}

static bool simplify_statement(Pass *pass, Inst *inst) {
    bool is_needless = false;
    switch (inst->opcode) {
    case OP_END_LIFETIME: return simplify_end_lifetime(pass, inst);
    case OP_TRAP_IF:
    case OP_CHECK_INDEX: is_needless = cannot_trap(inst); break;
    case OP_DESTROY_ADDR: is_needless = type_is_trivial(pass->types, ir_operand(inst, 0)->type->base); break;
    default: return fold_is_test(inst) && simplify_test(inst);
    }
    if (is_needless)
        ir_erase(inst);
    return is_needless;
}

static bool simplify_inst(Pass *pass, Inst *inst) {
    if (!inst->result)
        return simplify_statement(pass, inst);
    bool is_arithmetic = inst->opcode >= OP_ADD && inst->opcode <= OP_SELECT;
    Value *replacement = is_arithmetic ? fold_arithmetic(inst) : fold_structure(pass, inst);
    if (!replacement)
        return false;
    ir_replace_uses(inst->result, replacement);
    ir_erase(inst);
    return true;
}

static Value *only_incoming(const Block *block, uint32_t index) {
    Value *only = NULL;
    FOR_EACH (predecessor, block->predecessors) {
        if (predecessor->last->opcode != OP_BR)
            return NULL;
        Value *incoming = ir_operand(predecessor->last, index);
        if (incoming == block->arguments.items[index] || incoming == only)
            continue;
        if (only)
            return NULL;
        only = incoming;
    }
    return only;
}

static bool simplify_arguments(Block *block) {
    bool changed = false;
    for (uint32_t i = block->arguments.count; i-- > 0;) {
        Value *only = only_incoming(block, i);
        if (only) {
            ir_replace_uses(block->arguments.items[i], only);
            ir_remove_argument(block, i);
            changed = true;
        }
    }
    return changed;
}

/* The first instruction to drop after a call that never returns. What keeps a deinit from running stays. */
static Inst *cut_after(Pass *pass, const Inst *inst) {
    if (inst->opcode != OP_APPLY || !type_is_known(pass->types, inst->result->type, KNOWN_NEVER))
        return NULL;
    Inst *next = inst->next;
    while (lifetimes_any_observable(pass) &&
           (next->opcode == OP_END_LIFETIME || next->opcode == OP_DESTROY_ADDR))
        next = next->next;
    return next->opcode == OP_UNREACHABLE ? NULL : next;
}

static bool simplify_block(Pass *pass, Block *block) {
    bool changed = simplify_arguments(block);
    FOR_INSTS (inst, block) {
        Inst *dead = cut_after(pass, inst);
        if (dead) {
            call_end_block_at(dead);
            return true;
        }
        changed |= simplify_inst(pass, inst);
    }
    return changed;
}

static bool absorb_successor(Block *block) {
    Inst *branch = block->last;
    Block *next = branch->opcode == OP_BR ? branch->successors[0] : block;
    if (next == block || next->predecessors.count != 1)
        return false;
    FOR_EACH (argument, next->arguments)
        ir_replace_uses(argument, ir_operand(branch, argument_index));
    ir_erase(branch);
    FOR_INSTS (inst, next)
        ir_move(inst, block, NULL);
    ir_erase_block(next);
    return true;
}

static bool sweep(Pass *pass, Function *function) {
    bool changed = false;
    BlockList order = flow_reverse_post_order(pass->scratch, function);
    FOR_EACH (block, order) {
        if (!block->function)
            continue;
        while (absorb_successor(block))
            changed = true;
        changed |= simplify_block(pass, block);
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}

bool simplify(Pass *pass, Function *function) {
    bool changed = false;
    while (sweep(pass, function))
        changed = true;
    return changed;
}
