/* promote.c: the pass `memory-to-register`. A stack slot whose fields are used apart becomes one slot for
 * each field, and a slot that is only loaded, stored and destroyed becomes SSA values. Where the slot would
 * have released an observable value, an `end_lifetime` keeps the moment. */
#include "opt/arc/lifetimes.h"
#include "opt/scalar/ssa.h"

typedef enum SlotUse { SLOT_WHOLE, SLOT_BY_FIELD, SLOT_ESCAPES } SlotUse;

static SlotUse classify(const Value *slot) {
    SlotUse widest = SLOT_WHOLE;
    FOR_USES (use, slot) {
        Opcode opcode = use->user->opcode;
        if (opcode == OP_FIELD_ADDR)
            widest = SLOT_BY_FIELD;
        else if (opcode != OP_LOAD && opcode != OP_LOAD_BORROW && opcode != OP_STORE &&
                 opcode != OP_DESTROY_ADDR)
            return SLOT_ESCAPES;
    }
    return widest;
}

static void rewrite_by_field(Pass *pass, Inst *user, ValueList fields) {
    Builder builder = builder_before(user);
    if (user->opcode == OP_FIELD_ADDR) {
        ir_replace_uses(user->result, fields.items[user->index]);
    } else if (user->opcode == OP_STORE) {
        FOR_EACH (field, fields)
            build_store(&builder, build_projection(&builder, OP_EXTRACT, ir_operand(user, 0), field_index),
                        field, user->flags);
    } else if (user->opcode == OP_DESTROY_ADDR) {
        FOR_EACH (field, fields)
            build(&builder, OP_DESTROY_ADDR, NULL, VALUES(field));
    } else {
        ValueList parts = {0};
        FOR_EACH (field, fields)
            VECTOR_PUSH(pass->scratch, &parts, build_load(&builder, field, user->flags));
        ir_replace_uses(user->result, build_value(&builder, OP_AGGREGATE, user->result->type, parts));
    }
    ir_erase(user);
}

static void split_slot(Pass *pass, Inst *slot, InstList *slots) {
    const Type *type = slot->result->type->base;
    const Signature *signature = slot->block->function->signature;
    Builder builder = builder_before(slot);
    ValueList fields = {0};
    for (uint32_t i = 0; i < type_field_count(pass->types, type); i++) {
        const Type *field =
            type_specialize(pass->types, type_field(pass->types, type, i), (TypeList){0}, signature);
        VECTOR_PUSH(pass->scratch, &fields, build_alloc_stack(&builder, field));
        VECTOR_PUSH(pass->scratch, slots, VECTOR_LAST(&fields)->inst);
    }
    while (slot->result->first_use)
        rewrite_by_field(pass, slot->result->first_use->user, fields);
    ir_erase(slot);
}

typedef struct Promotion {
    Inst *slot;
    SsaVariable variable;
    bool is_observable;
    const Block *block; /* where `current` holds */
    Value *current;
} Promotion;

/* The slot's value just before `inst`. If it comes from another block, a `retype` stands for it. */
static Value *value_before(Promotion *promotion, Inst *inst) {
    if (promotion->block != inst->block) {
        Builder builder = builder_before(inst);
        promotion->block = inst->block;
        promotion->current =
            build_value(&builder, OP_RETYPE, promotion->variable.type, VALUES(promotion->slot->result));
        ssa_request(&promotion->variable, promotion->current->inst, 0);
    }
    return promotion->current;
}

static void promote_access(Promotion *promotion, Inst *inst) {
    if (inst->result) {
        ir_replace_uses(inst->result, value_before(promotion, inst));
    } else if (promotion->is_observable && !(inst->flags & INST_INIT)) {
        Builder builder = builder_before(inst);
        build(&builder, OP_END_LIFETIME, NULL, VALUES(value_before(promotion, inst)));
    }
    if (inst->opcode == OP_STORE) {
        /* Later loads may be replaced in their turn, so the definition is pinned by an instruction. */
        Builder builder = builder_before(inst);
        Value *stored = ir_operand(inst, 0);
        promotion->block = inst->block;
        promotion->current =
            stored->inst && (stored->inst->opcode == OP_LOAD || stored->inst->opcode == OP_LOAD_BORROW)
                ? build_value(&builder, OP_RETYPE, stored->type, VALUES(stored))
                : stored;
        ssa_define(&promotion->variable, inst->block, promotion->current);
    }
    ir_erase(inst);
}

static void promote_slots(Pass *pass, Function *function, InstList slots) {
    Promotion *promotions = ARENA_ARRAY(pass->scratch, Promotion, slots.count);
    Map by_slot = {0};
    FOR_EACH (slot, slots) {
        const Type *type = slot->result->type->base;
        promotions[slot_index] = (Promotion){.slot = slot,
                                             .variable = {.arena = pass->scratch, .type = type},
                                             .is_observable = lifetimes_is_observable(pass, type)};
        map_put(pass->scratch, &by_slot, slot->result, &promotions[slot_index]);
    }
    FOR_FUNCTION_INSTS (inst, function) {
        Value *last = inst->operand_count ? ir_operand(inst, inst->operand_count - 1) : NULL;
        Promotion *promotion = last && ir_defined_by(last, OP_ALLOC_STACK) ? map_get(&by_slot, last) : NULL;
        if (promotion)
            promote_access(promotion, inst);
    }
    FOR_EACH (slot, slots) {
        ssa_finish(&promotions[slot_index].variable);
        ir_erase(slot);
    }
}

bool promote_memory(Pass *pass, Function *function) {
    InstList slots = ir_collect(pass->scratch, function, OP_ALLOC_STACK);
    InstList promotable = {0};
    bool changed = false;
    FOR_EACH (slot, slots) {
        SlotUse use = classify(slot->result);
        if (use == SLOT_BY_FIELD)
            split_slot(pass, slot, &slots);
        else if (use == SLOT_WHOLE)
            VECTOR_PUSH(pass->scratch, &promotable, slot);
        changed |= use != SLOT_ESCAPES;
    }
    if (promotable.count)
        promote_slots(pass, function, promotable);
    return changed;
}
