/* builder.c: makes instructions at an insertion point. */
#include "ir/builder.h"

static Module *builder_module(const Builder *builder) {
    return builder->block->function->module;
}

Builder builder_before(Inst *inst) {
    return (Builder){inst->block, inst, inst->site};
}

Builder builder_after(Inst *inst) {
    return (Builder){inst->block, inst->next, inst->site};
}

Builder builder_at_start(Block *block, const Site *site) {
    return (Builder){block, block->first, site};
}

Builder builder_at_end(Block *block, const Site *site) {
    return (Builder){block, NULL, site};
}

Ownership ir_result_ownership(const Inst *inst, const Type *type) {
    ResultKind kind = opcode_info(inst->opcode)->result;
    if (kind == RESULT_NONE || type_is_trivial(inst->block->function->module->types, type))
        return OWNERSHIP_NONE;
    if (kind == RESULT_FORWARDS)
        return inst->operand_count && ir_operand(inst, 0) ? ir_operand(inst, 0)->ownership : OWNERSHIP_OWNED;
    return kind == RESULT_OWNED ? OWNERSHIP_OWNED : OWNERSHIP_GUARANTEED;
}

Inst *build(Builder *builder, Opcode opcode, const Type *type, ValueList operands) {
    Inst *inst = ARENA_NEW(builder_module(builder)->arena, Inst);
    inst->opcode = opcode;
    inst->site = builder->site;
    ir_move(inst, builder->block, builder->before);
    ir_set_operands(inst, operands);
    if (type) {
        inst->result = ir_new_value(builder->block->function, type, ir_result_ownership(inst, type));
        inst->result->inst = inst;
    }
    return inst;
}

Value *build_value(Builder *builder, Opcode opcode, const Type *type, ValueList operands) {
    return build(builder, opcode, type, operands)->result;
}

Value *build_indexed(Builder *builder, Opcode opcode, const Type *type, ValueList operands, uint32_t index) {
    Inst *inst = build(builder, opcode, type, operands);
    inst->index = index;
    return inst->result;
}

const Type *ir_projection_type(const Function *function, Opcode opcode, const Value *base, uint32_t index) {
    TypeContext *types = function->module->types;
    const Type *whole = ir_pointee(base->type);
    if (opcode == OP_TAKE_FIELD && ir_defined_by(base, OP_DESTRUCTURE))
        whole = ir_pointee(ir_operand(base->inst, 0)->type);
    const Type *field = type_field(types, whole, index);
    field = field ? type_specialize(types, field, (TypeList){0}, function->signature) : type_void(types);
    bool gives_address = opcode == OP_FIELD_ADDR || opcode == OP_REF_FIELD_ADDR ||
                         opcode == OP_ENUM_PAYLOAD_ADDR || opcode == OP_INIT_ENUM_ADDR;
    return gives_address ? type_address(types, field) : field;
}

Value *build_projection(Builder *builder, Opcode opcode, Value *base, uint32_t index) {
    const Type *type = ir_projection_type(builder->block->function, opcode, base, index);
    return build_indexed(builder, opcode, type, VALUES(base), index);
}

Value *build_integer(Builder *builder, const Type *type, int64_t integer) {
    Inst *inst = build(builder, OP_INTEGER, type, NO_VALUES);
    inst->integer = integer;
    return inst->result;
}

Value *build_void(Builder *builder) {
    return build_value(builder, OP_AGGREGATE, type_void(builder_module(builder)->types), NO_VALUES);
}

Value *build_retype(Builder *builder, Value *value, const Type *type) {
    return value->type == type ? value : build_value(builder, OP_RETYPE, type, VALUES(value));
}

Value *build_alloc_stack(Builder *builder, const Type *pointee) {
    const Type *type = type_address(builder_module(builder)->types, pointee);
    return build_value(builder, OP_ALLOC_STACK, type, NO_VALUES);
}

Value *build_load(Builder *builder, Value *address, uint32_t flags) {
    Inst *load = build(builder, OP_LOAD, address->type->base, VALUES(address));
    load->flags = flags;
    return load->result;
}

Inst *build_store(Builder *builder, Value *value, Value *address, uint32_t flags) {
    Inst *store = build(builder, OP_STORE, NULL, VALUES(value, address));
    store->flags = flags;
    return store;
}

Value *build_apply(Builder *builder, Function *callee, TypeList substitutions, ValueList arguments) {
    Module *module = builder_module(builder);
    const Type *result =
        type_specialize(module->types, callee->result, substitutions, builder->block->function->signature);
    Inst *call = build(builder, OP_APPLY, result, arguments);
    call->callee = CALLEE_DIRECT;
    call->function = callee;
    FOR_EACH (type, substitutions)
        VECTOR_PUSH(module->arena, &call->substitutions, type);
    return call->result;
}

Inst *build_br(Builder *builder, Block *target, ValueList arguments) {
    Inst *branch = build(builder, OP_BR, NULL, arguments);
    ir_set_successors(branch, (BlockList){&target, 1, 0});
    return branch;
}

Inst *build_cond_br(Builder *builder, Value *condition, Block *if_true, Block *if_false) {
    Inst *branch = build(builder, OP_COND_BR, NULL, VALUES(condition));
    ir_set_successors(branch, (BlockList){(Block *[]){if_true, if_false}, 2, 0});
    return branch;
}

Inst *build_switch(Builder *builder, Opcode opcode, Value *subject, const int64_t *cases, uint32_t case_count,
                   BlockList targets) {
    Inst *branch = build(builder, opcode, NULL, VALUES(subject));
    if (case_count)
        branch->cases = arena_copy(builder_module(builder)->arena, cases, case_count * sizeof *cases);
    branch->case_count = case_count;
    ir_set_successors(branch, targets);
    return branch;
}
