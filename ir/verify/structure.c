/* structure.c: checks blocks, edges, use lists, the shape of each instruction, and dominance. */
#include "ir/text/spelling.h"
#include "ir/verify/verifier.h"

#include <string.h>

static bool belongs_to_form(Opcode opcode, Form form) {
    switch (opcode) {
    case OP_END_LIFETIME: return form == FORM_VALUE;
    case OP_LOAD_BORROW: return form != FORM_COUNTED;
    case OP_INIT_EXISTENTIAL: return form < FORM_ADDRESS;
    case OP_COPY_VALUE:
    case OP_DESTROY_VALUE:
    case OP_DESTRUCTURE:
    case OP_TAKE_FIELD: return form == FORM_OWNERSHIP || form == FORM_ADDRESS;
    case OP_TAKE_PAYLOAD: return form >= FORM_OWNERSHIP;
    case OP_COPY_ADDR:
    case OP_INIT_ENUM_ADDR:
    case OP_INJECT_ENUM_ADDR:
    case OP_INIT_EXISTENTIAL_ADDR: return form >= FORM_ADDRESS;
    case OP_OPEN_CELL:
    case OP_CELL_ADDR:
    case OP_FREE_CELL:
    case OP_RETAIN_VALUE:
    case OP_RELEASE_VALUE: return form == FORM_COUNTED;
    default: return true;
    }
}

static bool has_right_operand_count(const Inst *inst) {
    const char *letters = opcode_info(inst->opcode)->operands;
    uint32_t extra = (inst->flags & INST_INDIRECT_RESULT) != 0;
    if (inst->operand_count < extra)
        return false;
    uint32_t count = inst->operand_count - extra;
    if (inst->opcode == OP_ENUM || inst->opcode == OP_RETURN || inst->opcode == OP_ALLOC_REF)
        return count <= 1;
    if (ir_is_call(inst) && inst->callee != CALLEE_DIRECT && inst->callee != CALLEE_WITNESS)
        return count > (inst->callee == CALLEE_OPEN ? inst->index : 0);
    return strchr(letters, '*') || count == strlen(letters);
}

static bool has_right_successor_count(const Inst *inst) {
    switch (inst->opcode) {
    case OP_BR: return inst->successor_count == 1;
    case OP_COND_BR:
    case OP_TRY_APPLY: return inst->successor_count == 2;
    case OP_SWITCH_ENUM:
    case OP_SWITCH_VALUE:
        return inst->successor_count == inst->case_count || inst->successor_count == inst->case_count + 1;
    default: return inst->successor_count == 0;
    }
}

static bool can_have_indirect_result(const Inst *inst) {
    Opcode opcode = inst->opcode;
    return inst->block->function->form >= FORM_ADDRESS &&
           (opcode == OP_APPLY || opcode == OP_TRY_APPLY || opcode == OP_PLACEHOLDER || opcode == OP_ENUM ||
            opcode == OP_TAKE_PAYLOAD || opcode == OP_CHECKED_CAST);
}

static void check_operand(Verifier *verifier, const Use *use) {
    const Block *home = use->value ? ir_value_block(use->value) : NULL;
    if (!verifier_require(verifier, home && home->function == verifier->function, use->user,
                          "operand %u is not defined in this function", ir_use_index(use)))
        return;
    verifier_require(verifier, *use->previous == use, use->user, "operand %u is missing from its use list",
                     ir_use_index(use));
}

static void check_value(Verifier *verifier, const Value *value, const Inst *inst) {
    FOR_USES (use, value)
        verifier_require(verifier, use->user->block && use->user->block->function == verifier->function, inst,
                         "a value is used from outside its function");
}

static void check_inst(Verifier *verifier, const Inst *inst) {
    const OpcodeInfo *info = opcode_info(inst->opcode);
    Form form = verifier->function->form;
    bool is_indirect = (inst->flags & INST_INDIRECT_RESULT) != 0;
    verifier_require(verifier, belongs_to_form(inst->opcode, form), inst, "'%s' does not belong in %s form",
                     info->spelling, spelled_forms[form]);
    verifier_require(verifier, ((info->effects & EFFECT_TERMINATES) != 0) == (inst->next == NULL), inst,
                     "a block must end with its only terminator");
    verifier_require(verifier, has_right_operand_count(inst), inst, "wrong number of operands");
    verifier_require(verifier, has_right_successor_count(inst), inst, "wrong number of successors");
    verifier_require(verifier, !is_indirect || can_have_indirect_result(inst), inst,
                     "this cannot have an indirect result");
    verifier_require(verifier, (inst->result != NULL) == (info->result != RESULT_ABSENT && !is_indirect),
                     inst, inst->result ? "there can be no result" : "the result is missing");
    for (uint32_t i = 0; i < inst->operand_count; i++)
        check_operand(verifier, &inst->operands[i]);
    if (inst->result)
        check_value(verifier, inst->result, inst);
}

static void check_edges(Verifier *verifier, const Inst *terminator, uint32_t *edge_counts) {
    for (uint32_t i = 0; i < terminator->successor_count; i++) {
        const Block *target = terminator->successors[i];
        if (!verifier_require(verifier, target->function == verifier->function, terminator,
                              "a successor is not in this function"))
            return;
        edge_counts[target->id]++;
        verifier_require(verifier, target != verifier->function->entry, terminator,
                         "the entry block cannot be a successor");
        if (terminator->opcode == OP_BR) {
            verifier_require(verifier, terminator->operand_count == target->arguments.count, terminator,
                             "wrong number of block arguments");
            continue;
        }
        verifier_require(verifier, target->predecessors.count == 1, terminator,
                         "successor %u has another predecessor", i);
        verifier_require(verifier, target->arguments.count <= (terminator->opcode == OP_TRY_APPLY),
                         terminator, "successor %u has too many arguments", i);
    }
}

void verify_structure(Verifier *verifier) {
    const Function *function = verifier->function;
    uint32_t *edge_counts = ARENA_ARRAY(verifier->arena, uint32_t, function->block_count);
    FOR_BLOCKS (block, function) {
        if (!verifier_require(verifier, block->last, NULL, "a block is empty"))
            return;
        FOR_EACH (argument, block->arguments)
            check_value(verifier, argument, block->first);
        FOR_INSTS (inst, block)
            check_inst(verifier, inst);
        check_edges(verifier, block->last, edge_counts);
    }
    FOR_BLOCKS (block, function)
        verifier_require(verifier, edge_counts[block->id] == block->predecessors.count, block->first,
                         "the block's list of predecessors is wrong");
}

void verify_dominance(Verifier *verifier) {
    ir_number_insts(verifier->function);
    FOR_EACH (block, verifier->flow->order) {
        FOR_INSTS (inst, block) {
            for (uint32_t i = 0; i < inst->operand_count; i++) {
                const Value *value = ir_operand(inst, i);
                const Block *home = ir_value_block(value);
                bool is_defined = home == block ? !value->inst || value->inst->position < inst->position
                                                : flow_dominates(verifier->flow, home, block);
                verifier_require(verifier, is_defined, inst, "operand %u is not dominated by its definition",
                                 i);
            }
        }
    }
}
