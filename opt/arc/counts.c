/* counts.c: which values share their counts, and which instructions depend on a count. */
#include "opt/arc/counts.h"

#include "opt/arc/aliasing.h"
#include "opt/arc/uniqueness.h"

enum { MOST_MERGES = 2, MOST_EDGES = 4 };

static bool is_only_counted_field(TypeContext *types, const Type *type, uint32_t index) {
    for (uint32_t i = 0; i < type_field_count(types, type); i++)
        if (i != index && !type_is_trivial(types, type_field(types, type, i)))
            return false;
    return true;
}

/* The value that this one wraps, or is all the counted part of. NULL if there is none. */
static Value *source_of(TypeContext *types, const Inst *inst) {
    Value *operand = inst->operand_count ? ir_operand(inst, 0) : NULL;
    if (!operand || operand->type->kind == TYPE_ADDRESS)
        return NULL;
    switch (inst->opcode) {
    case OP_RETYPE: return operand;
    case OP_ENUM: return inst->result->type->nominal->fields.items[inst->index].is_indirect ? NULL : operand;
    case OP_ENUM_PAYLOAD:
        return operand->type->nominal->fields.items[inst->index].is_indirect ? NULL : operand;
    case OP_EXTRACT:
        if (ir_defined_by(operand, OP_AGGREGATE))
            return ir_operand(operand->inst, inst->index);
        return is_only_counted_field(types, operand->type, inst->index) ? operand : NULL;
    case OP_AGGREGATE:
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (!type_is_trivial(types, ir_operand(inst, i)->type))
                return is_only_counted_field(types, inst->result->type, i) ? ir_operand(inst, i) : NULL;
        return NULL;
    default: return NULL;
    }
}

static Value *identity_within(Pass *pass, const Map *reloads, Value *value, uint32_t merges);

static Value *common_incoming(Pass *pass, const Map *reloads, const Value *argument, uint32_t merges) {
    Value *common = NULL;
    uint32_t position = ir_argument_position(argument);
    FOR_EACH (predecessor, argument->block->predecessors) {
        if (predecessor->last->opcode != OP_BR)
            return NULL;
        Value *incoming = identity_within(pass, reloads, ir_operand(predecessor->last, position), merges - 1);
        if (common && common != incoming)
            return NULL;
        common = incoming;
    }
    return common;
}

static Value *identity_within(Pass *pass, const Map *reloads, Value *value, uint32_t merges) {
    while (value->inst) {
        Value *source = reloads ? map_get(reloads, value) : NULL;
        source = source ? source : source_of(pass->types, value->inst);
        if (!source)
            return value;
        value = source;
    }
    bool is_small = value->block->predecessors.count <= MOST_EDGES;
    Value *common = merges && is_small ? common_incoming(pass, reloads, value, merges) : NULL;
    return common ? common : value;
}

Value *counts_identity(Pass *pass, const Map *reloads, Value *value) {
    return identity_within(pass, reloads, value, MOST_MERGES);
}

bool counts_adjusts(Pass *pass, const Map *reloads, const Inst *inst, Opcode opcode, const Value *identity) {
    return inst->opcode == opcode && counts_identity(pass, reloads, ir_operand(inst, 0)) == identity;
}

/* A callee that is handed no count, and takes none out of memory, gives back only those that it added. */
static bool call_may_matter(Pass *pass, const Inst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Type *type = ir_operand(call, i)->type;
        if ((type->kind == TYPE_ADDRESS || ir_use_consumes(&call->operands[i])) &&
            !type_is_trivial(pass->types, ir_pointee(type)))
            return true;
    }
    return summary_behaviour(pass, call) & BEHAVIOUR_TAKES_COUNTS;
}

bool counts_may_matter(Pass *pass, const Inst *inst, const Type *type) {
    if (inst->opcode == OP_APPLY || inst->opcode == OP_TRY_APPLY)
        return call_may_matter(pass, inst);
    if (uniqueness_is_tested(inst))
        return aliasing_may_contain(pass->types, type, inst->result->type);
    switch (inst->opcode) {
    case OP_IS_UNIQUE:
    case OP_EXISTENTIAL_VALUE:
    case OP_TAKE_PAYLOAD:
    case OP_OPEN_CELL:
    case OP_FREE_CELL: return true;
    default: return ir_effects(inst) & (EFFECT_RELEASES | EFFECT_CALLS);
    }
}

bool counts_case_is_uncounted(TypeContext *types, const Type *type, uint32_t index) {
    const Type *payload = type_field(types, type, index);
    return !payload || (!type->nominal->fields.items[index].is_indirect && type_is_trivial(types, payload));
}
