/* origin.c: looks through to a value's definition. */
#include "opt/scalar/origin.h"

#include <string.h>

Value *origin_of(Value *value) {
    while (ir_defined_by(value, OP_RETYPE))
        value = ir_operand(value->inst, 0);
    return value;
}

Inst *origin_closure(Value *value) {
    Inst *inst = origin_of(value)->inst;
    return inst && (inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK) ? inst : NULL;
}

static bool is_exact(const Type *type) {
    if (type->kind == TYPE_METATYPE)
        return is_exact(type->base);
    return type->kind != TYPE_EXISTENTIAL && (!type_is_class(type) || type->nominal->is_final);
}

const Type *origin_exact_type(Value *value) {
    const Value *origin = origin_of(value);
    bool is_made_here = (ir_defined_by(origin, OP_ALLOC_REF) && origin->inst->operand_count == 0) ||
                        (ir_defined_by(origin, OP_METATYPE) && origin->type->base->kind != TYPE_EXISTENTIAL);
    const Type *type = is_made_here ? origin->type : value->type;
    return type_is_concrete(type) && (is_made_here || is_exact(type)) ? type : NULL;
}

bool origin_is_constant(const Value *value) {
    const Inst *inst = value->inst;
    return inst && inst->operand_count == 0 && opcode_info(inst->opcode)->effects == EFFECT_NONE;
}

static bool same_types(TypeList left, TypeList right) {
    return left.count == right.count &&
           (!left.count || memcmp(left.items, right.items, left.count * sizeof(const Type *)) == 0);
}

bool origin_same_operation(const Inst *left, const Inst *right) {
    if (left->opcode != right->opcode || left->flags != right->flags || left->callee != right->callee ||
        left->index != right->index || left->operand_count != right->operand_count ||
        !same_types(left->substitutions, right->substitutions))
        return false;
    if (left->result && left->result->type != right->result->type)
        return false;
    if (opcode_info(left->opcode)->immediate != IMMEDIATE_TEXT)
        return left->integer == right->integer;
    return left->text.length == right->text.length &&
           (!left->text.length || memcmp(left->text.bytes, right->text.bytes, left->text.length) == 0);
}
