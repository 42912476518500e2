/* local_storage.c: turns a box, a field or a global into a stack slot. */
#include "opt/memory/local_storage.h"

#include "ir/analysis/queries.h"

static bool accesses_any(const Inst *inst, const void *addresses) {
    return ir_starts_access(inst) && map_get(addresses, ir_operand(inst, 0));
}

bool local_storage_is_exclusive(Pass *pass, InstList addresses) {
    Map set = {0};
    FOR_EACH (address, addresses)
        map_add(pass->scratch, &set, address->result);
    FOR_EACH (address, addresses)
        FOR_USES (use, address->result)
            if (use->user->opcode == OP_BEGIN_ACCESS &&
                ir_search_access(pass->scratch, use->user, accesses_any, &set))
                return false;
    return true;
}

static void erase_access_markers(const Value *address) {
    FOR_USES (use, address) {
        Inst *marker = use->user;
        if (!ir_starts_access(marker))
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
