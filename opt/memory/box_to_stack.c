/* box_to_stack.c: the pass `box-to-stack`. Once the closures that captured a variable are inlined, only its
 * own function sees its box, and a slot serves as well. So it is with an object that is never passed on.
 *
 * The slot lives as long as the frame, so the contents must be of a type whose release does not show. */
#include "opt/arc/lifetimes.h"
#include "opt/memory/local_storage.h"

/* The address instructions of each field; a box has one field. False if the reference has any other use. */
static bool find_addresses(Pass *pass, const Value *reference, InstList *by_field) {
    FOR_USES (use, reference) {
        Inst *user = use->user;
        if (user->opcode == OP_PROJECT_BOX || user->opcode == OP_REF_FIELD_ADDR)
            VECTOR_PUSH(pass->scratch, &by_field[user->index], user);
        else if (user->opcode != OP_END_LIFETIME && user->opcode != OP_ABANDON_REF)
            return false;
    }
    return true;
}

static void move_field(Pass *pass, Inst *allocation, InstList addresses) {
    if (!addresses.count)
        return;
    const Type *type = addresses.items[0]->result->type->base;
    Value *slot = local_storage_make_slot(pass, allocation->block->function, type, addresses);
    Builder builder = builder_before(allocation);
    bool is_box = allocation->opcode == OP_ALLOC_BOX;
    build_store(&builder,
                is_box ? ir_operand(allocation, 0) : build_value(&builder, OP_PLACEHOLDER, type, NO_VALUES),
                slot, 0);
}

static bool move_to_stack(Pass *pass, Inst *allocation) {
    const Type *type = allocation->result->type;
    uint32_t field_count = allocation->opcode == OP_ALLOC_BOX ? 1 : type_field_count(pass->types, type);
    InstList *by_field = ARENA_ARRAY(pass->scratch, InstList, field_count);
    if (!find_addresses(pass, allocation->result, by_field) || lifetimes_is_observable(pass, type))
        return false;
    for (uint32_t i = 0; i < field_count; i++)
        if (!local_storage_is_exclusive(pass, by_field[i]))
            return false;
    for (uint32_t i = 0; i < field_count; i++)
        move_field(pass, allocation, by_field[i]);
    while (allocation->result->first_use)
        ir_erase(allocation->result->first_use->user);
    ir_erase(allocation);
    pass_count(pass, "allocations removed", 1);
    return true;
}

bool move_boxes_to_stack(Pass *pass, Function *function) {
    InstList allocations = {0};
    FOR_FUNCTION_INSTS (inst, function)
        if (inst->opcode == OP_ALLOC_BOX || (inst->opcode == OP_ALLOC_REF && !inst->operand_count))
            VECTOR_PUSH(pass->scratch, &allocations, inst);
    bool changed = false;
    FOR_EACH (allocation, allocations)
        changed |= move_to_stack(pass, allocation);
    return changed;
}
