/* retain_release.c: turns ownership into explicit counting.
 *
 *     %c = copy_value %x     =>   retain_value %x
 *     %v = load %a           =>   %v = load %a; retain_value %v
 *     store %v, %a           =>   %old = load %a; store %v, %a; release_value %old
 *
 * Safe because a copy of a value that is not address-only has the same bits as its source.
 * Needs: address form. Makes: counted form. Keeps: the block graph. */
#include "opt/pass.h"

/* Constants hold no counted reference, whatever their type. */
static bool is_counted(Pass *pass, const Value *value) {
    return value->ownership != OWNERSHIP_NONE && !type_is_trivial(pass->types, value->type);
}

static void adjust_count(Pass *pass, Builder builder, Opcode opcode, Value *value) {
    if (is_counted(pass, value))
        build(&builder, opcode, NULL, VALUES(value));
}

static void replace_with_operand(Inst *inst) {
    if (inst->result)
        ir_replace_uses(inst->result, ir_operand(inst, 0));
    ir_erase(inst);
}

static void lower_store(Pass *pass, Inst *store) {
    Value *address = ir_operand(store, 1);
    if (!(store->flags & INST_INIT) && !type_is_trivial(pass->types, address->type->base)) {
        Builder builder = builder_before(store);
        adjust_count(pass, builder_after(store), OP_RELEASE_VALUE, build_load(&builder, address, 0));
    }
    store->flags = 0;
}

static bool takes_direct_payload(const Inst *inst) {
    return !ir_pointee(ir_operand(inst, 0)->type)->nominal->fields.items[inst->index].is_indirect;
}

static void lower_inst(Pass *pass, Inst *inst) {
    switch (inst->opcode) {
    case OP_COPY_VALUE:
        adjust_count(pass, builder_before(inst), OP_RETAIN_VALUE, ir_operand(inst, 0));
        replace_with_operand(inst);
        break;
    case OP_DESTROY_VALUE:
        adjust_count(pass, builder_before(inst), OP_RELEASE_VALUE, ir_operand(inst, 0));
        ir_erase(inst);
        break;
    case OP_LOAD:
        if (!(inst->flags & INST_TAKE))
            adjust_count(pass, builder_after(inst), OP_RETAIN_VALUE, inst->result);
        inst->flags = 0;
        break;
    case OP_LOAD_BORROW: inst->opcode = OP_LOAD; break;
    case OP_STORE: lower_store(pass, inst); break;
    case OP_DESTRUCTURE: replace_with_operand(inst); break;
    case OP_TAKE_FIELD: inst->opcode = OP_EXTRACT; break;
    case OP_TAKE_PAYLOAD:
        if (takes_direct_payload(inst))
            inst->opcode = OP_ENUM_PAYLOAD;
        break;
    default: break;
    }
}

bool lower_ownership(Pass *pass, Function *function) {
    FOR_FUNCTION_INSTS (inst, function)
        lower_inst(pass, inst);
    function->form = FORM_COUNTED;
    return true;
}
