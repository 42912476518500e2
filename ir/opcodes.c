/* opcodes.c: what the opcode table says about an instruction and its operands. */
#include "ir/module.h"

#include <string.h>

static const OpcodeInfo opcode_table[OPCODE_COUNT] = {
#define OPCODE(name, spelling, operands, result, immediate, effects)                                         \
    {spelling, operands, RESULT_##result, IMMEDIATE_##immediate, effects},
#include "ir/opcodes.def"
#undef OPCODE
};

const OpcodeInfo *opcode_info(Opcode opcode) {
    return &opcode_table[opcode];
}

Opcode opcode_named(const char *spelling) {
    Opcode opcode = 0;
    while (opcode < OPCODE_COUNT && strcmp(opcode_table[opcode].spelling, spelling) != 0)
        opcode++;
    return opcode;
}

bool ir_is_call(const Inst *inst) {
    return opcode_table[inst->opcode].immediate == IMMEDIATE_CALLEE;
}

static char operand_letter(Opcode opcode, uint32_t index) {
    const char *letters = opcode_table[opcode].operands;
    uint32_t position = 0;
    while (position < index && letters[position] && letters[position + 1] != '*')
        position++;
    return letters[position];
}

static bool has_owned_item(ValueList values, uint32_t index) {
    return index < values.count && values.items[index]->ownership == OWNERSHIP_OWNED;
}

bool ir_use_consumes(const Use *use) {
    const Inst *inst = use->user;
    uint32_t index = ir_use_index(use);
    if (inst->opcode == OP_BR)
        return has_owned_item(inst->successors[0]->arguments, index);
    if (ir_is_call(inst))
        return inst->callee == CALLEE_DIRECT && has_owned_item(inst->function->parameters, index);
    if (inst->result && inst->result->ownership == OWNERSHIP_GUARANTEED)
        return false;
    if (opcode_table[inst->opcode].result == RESULT_FORWARDS)
        return use->value->ownership == OWNERSHIP_OWNED && use->value->type->kind != TYPE_ADDRESS;
    return operand_letter(inst->opcode, index) == 'c';
}

static bool is_float(const Type *type) {
    Builtin builtin = type_builtin(type);
    return builtin == BUILTIN_FLOAT || builtin == BUILTIN_DOUBLE;
}

static uint32_t write_effects(const Inst *inst, uint32_t effects) {
    const Function *function = inst->block->function;
    const Type *stored = ir_operand(inst, 1)->type->base;
    bool keeps_old_value = (inst->flags & INST_INIT) ||
                           (function->form == FORM_COUNTED && inst->opcode == OP_STORE) ||
                           type_is_trivial(function->module->types, stored);
    return keeps_old_value ? effects & ~(uint32_t)EFFECT_RELEASES : effects;
}

static bool has_trivial_operand(const Inst *inst) {
    const Type *type = ir_operand(inst, 0)->type;
    return type_is_trivial(inst->block->function->module->types,
                           inst->opcode == OP_DESTROY_ADDR ? type->base : type);
}

uint32_t ir_effects(const Inst *inst) {
    uint32_t effects = opcode_table[inst->opcode].effects;
    switch (inst->opcode) {
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_DIVIDE:
    case OP_NEGATE: return is_float(inst->result->type) ? EFFECT_NONE : effects;
    case OP_LOAD: {
        bool moves = (inst->flags & INST_TAKE) &&
                     !type_is_trivial(inst->block->function->module->types, inst->result->type);
        return moves ? effects | EFFECT_WRITES : effects;
    }
    case OP_STORE:
    case OP_COPY_ADDR: return write_effects(inst, effects);
    case OP_DESTROY_ADDR:
    case OP_DESTROY_VALUE:
    case OP_RELEASE_VALUE:
    case OP_END_LIFETIME: return has_trivial_operand(inst) ? EFFECT_NONE : effects;
    case OP_EXISTENTIAL_IS:
    case OP_ENUM_TAG:
    case OP_DYNAMIC_TYPE:
    case OP_SWITCH_ENUM:
        return ir_operand(inst, 0)->type->kind == TYPE_ADDRESS ? effects | EFFECT_READS : effects;
    case OP_EXISTENTIAL_VALUE:
        if (ir_operand(inst, 0)->type->kind != TYPE_ADDRESS)
            return effects;
        return effects | EFFECT_READS | (inst->flags & INST_READ_ONLY ? 0 : EFFECT_WRITES);
    case OP_APPLY: {
        bool is_pure = inst->callee == CALLEE_DIRECT && (inst->function->flags & FUNCTION_PURE) &&
                       !(inst->flags & INST_INDIRECT_RESULT);
        return is_pure ? EFFECT_READS | EFFECT_GUARDED | EFFECT_IDENTITY : effects;
    }
    default: return inst->flags & INST_INDIRECT_RESULT ? effects | EFFECT_READS | EFFECT_WRITES : effects;
    }
}
