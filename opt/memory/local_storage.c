/* local_storage.c: turns a box, a field or a global into a stack slot. */
#include "opt/memory/local_storage.h"

static bool starts_access(const Inst *inst) {
    return inst->opcode == OP_CHECK_ACCESS || inst->opcode == OP_BEGIN_ACCESS;
}

/* Whether another access to one of the addresses can start before this one ends. */
static bool may_overlap(Pass *pass, const Inst *begin, const Map *addresses) {
    InstList pending = {0};
    Map seen = {0};
    VECTOR_PUSH(pass->scratch, &pending, begin->next);
    while (pending.count) {
        for (const Inst *inst = VECTOR_POP(&pending); inst; inst = inst->next) {
            if (inst->opcode == OP_END_ACCESS && ir_operand(inst, 0) == begin->result)
                break;
            if (starts_access(inst) && map_get(addresses, ir_operand(inst, 0)))
                return true;
            for (uint32_t i = 0; i < inst->successor_count; i++)
                if (map_add(pass->scratch, &seen, inst->successors[i]))
                    VECTOR_PUSH(pass->scratch, &pending, inst->successors[i]->first);
        }
    }
    return false;
}

bool local_storage_is_exclusive(Pass *pass, InstList addresses) {
    Map set = {0};
    FOR_EACH (address, addresses)
        map_add(pass->scratch, &set, address->result);
    FOR_EACH (address, addresses)
        FOR_USES (use, address->result)
            if (use->user->opcode == OP_BEGIN_ACCESS && may_overlap(pass, use->user, &set))
                return false;
    return true;
}

static void erase_access_markers(const Value *address) {
    FOR_USES (use, address) {
        Inst *marker = use->user;
        if (!starts_access(marker))
            continue;
        while (marker->result && marker->result->first_use)
            ir_erase(marker->result->first_use->user);
        ir_erase(marker);
    }
}

Value *local_storage_make_slot(Pass *pass, Function *function, const Type *type, InstList addresses) {
    Builder builder = builder_at_start(function->entry, function->entry->first->site);
    Value *slot = build_alloc_stack(&builder, type);
    build_store(&builder, build_value(&builder, OP_PLACEHOLDER, type, NO_VALUES), slot, INST_INIT);
    FOR_EACH (address, addresses) {
        erase_access_markers(address->result);
        ir_replace_uses(address->result, slot);
        ir_erase(address);
    }
    if (type_is_trivial(pass->types, type))
        return slot;
    FOR_BLOCKS (block, function) {
        if (block->last->opcode == OP_RETURN || block->last->opcode == OP_THROW) {
            builder = builder_before(block->last);
            build(&builder, OP_DESTROY_ADDR, NULL, VALUES(slot));
        }
    }
    return slot;
}
