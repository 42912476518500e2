/* fold_structure.c: takes a part from the instruction that put the whole together. */
#include "opt/arc/semantics.h"
#include "opt/scalar/fold.h"
#include "opt/scalar/origin.h"

static Value *as_result(Inst *inst, Value *value) {
    Builder builder = builder_before(inst);
    return build_retype(&builder, value, inst->result->type);
}

static Value *fold_extract(Inst *inst) {
    Value *whole = ir_operand(inst, 0);
    Builder builder = builder_before(inst);
    if (ir_defined_by(whole, OP_AGGREGATE))
        return ir_operand(whole->inst, inst->index);
    if (ir_defined_by(whole, OP_PLACEHOLDER))
        return build_value(&builder, OP_PLACEHOLDER, inst->result->type, NO_VALUES);
    if (ir_defined_by(whole, OP_RETYPE) && origin_of(whole)->type->kind == TYPE_TUPLE)
        return as_result(inst, build_projection(&builder, OP_EXTRACT, origin_of(whole), inst->index));
    return NULL;
}

/* An aggregate of all the parts of one value is that value. */
static Value *fold_aggregate(const Inst *inst) {
    Value *whole = NULL;
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const Inst *part = ir_defined_by(ir_operand(inst, i), OP_EXTRACT);
        if (!part || part->index != i || (whole && whole != ir_operand(part, 0)))
            return NULL;
        whole = ir_operand(part, 0);
    }
    return whole && whole->type == inst->result->type ? whole : NULL;
}

static Value *fold_retype(Inst *inst) {
    Value *operand = ir_operand(inst, 0);
    if (operand->type == inst->result->type)
        return operand;
    return ir_defined_by(operand, OP_RETYPE) ? as_result(inst, origin_of(operand)) : NULL;
}

static bool is_only_taken_apart(const Value *value) {
    FOR_USES (use, value)
        if (use->user->opcode != OP_EXTRACT)
            return false;
    return value->first_use != NULL;
}

/* Loading only the field that is wanted saves copying the others. */
static Value *narrow_load(Inst *extract) {
    Inst *load = ir_operand(extract, 0)->inst;
    bool is_read =
        load && (load->opcode == OP_LOAD_BORROW || (load->opcode == OP_LOAD && !(load->flags & INST_TAKE)));
    if (!is_read || !is_only_taken_apart(load->result))
        return NULL;
    Builder builder = builder_before(load);
    Value *address = build_projection(&builder, OP_FIELD_ADDR, ir_operand(load, 0), extract->index);
    return build_value(&builder, load->opcode, extract->result->type, VALUES(address));
}

static Value *fold_buffer_count(Inst *inst) {
    Inst *source = ir_operand(inst, 0)->inst;
    switch (source ? source->opcode : OPCODE_COUNT) {
    case OP_BUFFER_EMPTY:
    case OP_BUFFER_ALLOCATE: return fold_to_integer(inst, 0);
    case OP_BUFFER_SET_COUNT: return ir_operand(source, 1);
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE: {
        /* Asked any later, the old buffer would have to outlive the change, and so be copied. */
        Builder builder = builder_before(source);
        return build_value(&builder, OP_BUFFER_COUNT, inst->result->type, VALUES(ir_operand(source, 0)));
    }
    default: return NULL;
    }
}

static Value *fold_closure_query(Inst *inst) {
    const Inst *closure = origin_closure(ir_operand(inst, 0));
    if (!closure || closure->substitutions.count)
        return NULL;
    if (inst->opcode == OP_CLOSURE_IS)
        return fold_to_integer(inst, closure->function == inst->function);
    return closure->function == inst->function ? ir_operand(closure, inst->index) : NULL;
}

static Value *fold_existential_query(Inst *inst) {
    const Inst *made = ir_defined_by(origin_of(ir_operand(inst, 0)), OP_INIT_EXISTENTIAL);
    if (!made)
        return NULL;
    Value *held = ir_operand(made, 0);
    if (inst->opcode == OP_EXISTENTIAL_VALUE)
        return held->type == inst->result->type ? held : NULL;
    const Type *exact = origin_exact_type(held);
    return exact == held->type ? fold_to_integer(inst, exact == inst->substitutions.items[0]) : NULL;
}

static Value *fold_dynamic_type(Pass *pass, Inst *inst) {
    const Type *exact = origin_exact_type(ir_operand(inst, 0));
    if (!exact)
        return NULL;
    Builder builder = builder_before(inst);
    return as_result(inst, build_value(&builder, OP_METATYPE, type_metatype(pass->types, exact), NO_VALUES));
}

static Value *fold_enum_query(Inst *inst) {
    const Inst *made = ir_defined_by(ir_operand(inst, 0), OP_ENUM);
    if (!made)
        return NULL;
    if (inst->opcode == OP_ENUM_TAG)
        return fold_to_integer(inst, made->index);
    return made->index == inst->index ? ir_operand(made, 0) : NULL;
}

/* An object whose class is known needs no metatype to make it. */
static Value *fold_alloc_ref(Inst *inst) {
    const Type *exact = inst->operand_count ? origin_exact_type(ir_operand(inst, 0)) : NULL;
    if (!exact)
        return NULL;
    Builder builder = builder_before(inst);
    return as_result(inst, build_value(&builder, OP_ALLOC_REF, exact->base, NO_VALUES));
}

static Value *fold_type_query(Pass *pass, Inst *call) {
    if (!semantics_is(call, "type.is_plain_data") || !call->substitutions.count ||
        !type_is_concrete(call->substitutions.items[0]))
        return NULL;
    Builder builder = builder_before(call);
    return build_integer(&builder, call->result->type,
                         type_is_trivial(pass->types, call->substitutions.items[0]));
}

Value *fold_structure(Pass *pass, Inst *inst) {
    switch (inst->opcode) {
    case OP_EXTRACT: {
        Value *part = fold_extract(inst);
        return part ? part : narrow_load(inst);
    }
    case OP_AGGREGATE: return fold_aggregate(inst);
    case OP_RETYPE: return fold_retype(inst);
    case OP_ENUM_TAG:
    case OP_ENUM_PAYLOAD: return fold_enum_query(inst);
    case OP_BUFFER_COUNT: return fold_buffer_count(inst);
    case OP_CLOSURE_IS:
    case OP_CLOSURE_CAPTURE: return fold_closure_query(inst);
    case OP_EXISTENTIAL_IS:
    case OP_EXISTENTIAL_VALUE: return fold_existential_query(inst);
    case OP_DYNAMIC_TYPE: return fold_dynamic_type(pass, inst);
    case OP_ALLOC_REF: return fold_alloc_ref(inst);
    case OP_APPLY: return fold_type_query(pass, inst);
    case OP_CHECKED_CAST: return fold_cast(pass, inst);
    default: return NULL;
    }
}
