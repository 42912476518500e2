/* narrow_loads.c: the pass `narrow-loads`. Loads only the fields that are used, so that the rest are not
 * retained.
 *
 *     %s = load %a; %x = extract %s, 1   =>   %f = field_addr %a, 1; %x = load %f
 *
 * Safe because the new loads stand where the old one did, and a value whose release shows has a use that is
 * no `extract`. Needs: value form. Keeps: the block graph. */
#include "opt/pass.h"

static bool can_narrow(Pass *pass, const Inst *load) {
    if (load->flags & INST_TAKE || !load->result->first_use ||
        type_is_trivial(pass->types, load->result->type))
        return false;
    FOR_USES (use, load->result)
        if (use->user->opcode != OP_EXTRACT)
            return false;
    return true;
}

static void narrow(Pass *pass, Inst *load, InstList *loads) {
    Value **fields = ARENA_ARRAY(pass->scratch, Value *, type_field_count(pass->types, load->result->type));
    Builder builder = builder_before(load);
    FOR_USES (use, load->result) {
        Inst *extract = use->user;
        if (!fields[extract->index]) {
            Value *address = build_projection(&builder, OP_FIELD_ADDR, ir_operand(load, 0), extract->index);
            fields[extract->index] = build_load(&builder, address, 0);
            VECTOR_PUSH(pass->scratch, loads, fields[extract->index]->inst);
        }
        ir_replace_uses(extract->result, fields[extract->index]);
        ir_erase(extract);
    }
    ir_erase(load);
}

bool narrow_loads(Pass *pass, Function *function) {
    InstList loads = ir_collect(pass->scratch, function, OP_LOAD);
    bool changed = false;
    FOR_EACH (load, loads) {
        if (can_narrow(pass, load)) {
            narrow(pass, load, &loads);
            changed = true;
        }
    }
    return changed;
}
