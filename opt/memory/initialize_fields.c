/* initialize_fields.c: the pass `initialize-fields`. An initializer assigns over the placeholders of a new
 * object. Where nothing can have written the field since the object was made, there is nothing to release:
 *
 *     %o = alloc_ref; store %v to (ref_field_addr %o, 1)   =>   store [init] */
#include "base/bitset.h"
#include "opt/pass.h"

static bool is_field_of(const Value *address, const Value *object) {
    return ir_defined_by(address, OP_REF_FIELD_ADDR) && ir_operand(address->inst, 0) == object;
}

static bool mentions(const Inst *inst, const Value *object) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i) == object || is_field_of(ir_operand(inst, i), object))
            return true;
    return false;
}

static bool initialize_object(Pass *pass, const Inst *allocation) {
    const Value *object = allocation->result;
    Bitset written = bitset_new(pass->scratch, type_field_count(pass->types, object->type));
    bool changed = false;
    for (Inst *inst = allocation->next; inst && object->first_use; inst = inst->next) {
        if (inst->opcode == OP_STORE && is_field_of(ir_operand(inst, 1), object) &&
            ir_operand(inst, 0) != object) {
            if (bitset_add(written, ir_operand(inst, 1)->inst->index) && !(inst->flags & INST_INIT)) {
                inst->flags |= INST_INIT;
                changed = true;
            }
        } else if (inst->opcode != OP_REF_FIELD_ADDR && mentions(inst, object)) {
            break;
        }
    }
    return changed;
}

bool initialize_fields(Pass *pass, Function *function) {
    bool changed = false;
    FOR_FUNCTION_INSTS (inst, function)
        if (inst->opcode == OP_ALLOC_REF)
            changed |= initialize_object(pass, inst);
    return changed;
}
