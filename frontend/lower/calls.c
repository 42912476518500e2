/* calls.c: chooses how a declaration is reached: in line, directly, or through dispatch. */
#include "frontend/lower/calls.h"

#include "base/fault.h"
#include "frontend/lower/code.h"
#include "frontend/lower/functions.h"

#include <string.h>

Reference lower_reference(Emitter *out, const Expr *expr) {
    Reference reference = {
        .decl = expr->decl, .substitutions = lower_types(out, expr->substitutions), .opened = expr->opened};
    const Expr *base = expr->base;
    if (base && base->type->kind == TYPE_METATYPE)
        reference.named_type = lower_type(out, base->type->base);
    reference.is_direct = base && (base->kind == EXPR_SUPER || base->kind == EXPR_METATYPE) &&
                          (!reference.named_type || type_is_class(reference.named_type));
    return reference;
}

static TypeList own_substitutions(Reference reference, uint32_t count) {
    return (TypeList){count ? reference.substitutions.items + reference.substitutions.count - count : NULL,
                      count, 0};
}

Reference reference_resolve(Emitter *out, Reference reference) {
    if (reference.opened || !decl_is_requirement(reference.decl))
        return reference;
    const Type *self = reference.substitutions.items[0];
    if (self->kind != TYPE_NOMINAL)
        return reference;
    TypeList own = own_substitutions(reference, reference.substitutions.count - 1);
    Member witness = lookup_witness(out->lowering->checker, reference.decl, self, own);
    REQUIRE(witness.decl, "lowering: %s has no witness for %s", type_text(out->types, self),
            reference.decl->name);
    decl_type(out->lowering->checker, witness.decl);
    reference.decl = witness.decl;
    reference.named_type = self;
    reference.is_direct = false;
    reference.substitutions = NO_TYPES;
    FOR_EACH (type, witness.substitutions)
        VECTOR_PUSH(out->lowering->arena, &reference.substitutions,
                    type_specialize(out->types, type, NO_TYPES, out->function->signature));
    return reference;
}

bool reference_is_dynamic(Emitter *out, Reference reference) {
    Checker *checker = out->lowering->checker;
    if (reference.opened || decl_is_requirement(reference.decl))
        return true;
    if (reference.is_direct || reference.entry == ENTRY_INITIALIZE)
        return false;
    const Nominal *owner = decl_owner(checker, reference.decl);
    return owner && owner->kind == NOMINAL_CLASS && decl_is_dispatched(checker, reference.decl);
}

static Inst *build_call(Emitter *out, Opcode opcode, const Inst *model, ValueList operands,
                        const Type *type) {
    Inst *call = build(&out->builder, opcode, type, operands);
    call->callee = model->callee;
    call->index = model->index;
    TypeList types = model->substitutions;
    if (types.count)
        call->substitutions = (TypeList){
            arena_copy(out->lowering->arena, types.items, types.count * sizeof *types.items), types.count, 0};
    if (model->callee == CALLEE_WITNESS || model->callee == CALLEE_CLASS)
        call->method = model->method;
    else
        call->function = model->function;
    return call;
}

static Value *emit_throwing_call(Emitter *out, const Inst *model, ValueList operands, const Type *result) {
    Block *edges[] = {ir_add_block(out->function), ir_add_block(out->function)};
    Value *value = ir_add_argument(edges[0], result);
    Value *error = ir_add_argument(edges[1], type_any_error(out->types));
    ir_set_successors(build_call(out, OP_TRY_APPLY, model, operands, NULL), (BlockList){edges, 2, 0});
    emitter_enter(out, edges[1]);
    emit_throw(out, error);
    emitter_enter(out, edges[0]);
    return value;
}

Value *emit_call(Emitter *out, const Inst *model, ValueList operands, const Type *result, bool throws) {
    if (result->kind == TYPE_ADDRESS) {
        Value *address = build_call(out, OP_BEGIN_APPLY, model, operands, result)->result;
        cleanup_push_instruction(out, OP_END_APPLY, address);
        return address;
    }
    Value *value = throws && out->on_throw ? emit_throwing_call(out, model, operands, result)
                                           : build_call(out, OP_APPLY, model, operands, result)->result;
    if (type_is_known(out->types, result, KNOWN_NEVER)) {
        cleanup_keep_variables(out);
        emit_unreachable(out);
    }
    return value;
}

static Value *pass_argument(Emitter *out, Value *value, const Type *type) {
    if (value->type == type)
        return value;
    if (type->kind != TYPE_ADDRESS)
        return convert_value(
            out, value->type->kind == TYPE_ADDRESS ? build_load(&out->builder, value, 0) : value, type);
    if (value->type->kind != TYPE_ADDRESS)
        return emit_temporary(out, convert_value(out, value, type->base));
    return build_retype(&out->builder, value, type);
}

Value *call_value(Emitter *out, Value *function, ValueList arguments) {
    const Type *type = function->type;
    ValueList operands = {0};
    VECTOR_PUSH(out->arena, &operands, function);
    FOR_EACH (argument, arguments)
        VECTOR_PUSH(out->arena, &operands,
                    pass_argument(out, argument, type->elements.items[argument_index].type));
    return emit_call(out, &(Inst){.callee = CALLEE_CLOSURE}, operands, type->base, type->throws);
}

static Value *emit_case(Emitter *out, Decl *decl, const Type *type, ValueList arguments) {
    nominal_fields(out->types, type->nominal);
    const Type *payload = type_field(out->types, type, decl->index);
    if (!payload)
        return build_indexed(&out->builder, OP_ENUM, type, NO_VALUES, decl->index);
    payload = signature_reduce(out->types, out->function->signature, payload);
    bool is_whole = arguments.count == 1 && !decl->parameters.items[0]->label;
    Value *value = is_whole || (arguments.count == 1 && arguments.items[0]->type == payload)
                       ? convert_value(out, arguments.items[0], payload)
                       : emit(out, OP_AGGREGATE, payload, arguments);
    return build_indexed(&out->builder, OP_ENUM, type, VALUES(value), decl->index);
}

/* Whether the memberwise initializer's arguments are exactly the struct's fields. */
static bool is_plain_memberwise(Emitter *out, const Decl *decl, const Type *type, ValueList arguments) {
    if (!decl->is_memberwise || type_field_count(out->types, type) != arguments.count)
        return false;
    FOR_EACH (argument, arguments)
        if (argument->type != signature_reduce(out->types, out->function->signature,
                                               type_field(out->types, type, argument_index)))
            return false;
    return true;
}

static Value *call_dispatched(Emitter *out, Reference reference, ValueList operands, Shape shape) {
    Method *method = symbol_method(out->lowering, reference.decl, reference.entry);
    Inst model = {.callee = CALLEE_WITNESS, .method = method, .substitutions = reference.substitutions};
    if (method->owner->kind == NOMINAL_CLASS) {
        model.callee = CALLEE_CLASS;
        model.substitutions = NO_TYPES;
        VECTOR_PUSH(out->arena, &model.substitutions,
                    reference_self_type(out->lowering, out->function->signature, reference));
        TypeList own = own_substitutions(reference, method->own_parameter_count);
        FOR_EACH (type, own)
            VECTOR_PUSH(out->arena, &model.substitutions, type);
    }
    return emit_call(out, &model, operands, shape.result, shape.throws && !reference.cannot_throw);
}

static Value *call_directly(Emitter *out, Reference reference, ValueList operands, Shape shape) {
    Decl *decl = reference.decl;
    if (decl->kind == DECL_CASE)
        return emit_case(out, decl, shape.result, operands);
    if (is_plain_memberwise(out, decl, shape.result, operands))
        return emit(out, OP_AGGREGATE, shape.result, operands);
    Value *result = call_intrinsic(out, decl, operands, shape.result);
    if (result)
        return result;
    variables_append_captures(out, decl, &operands);
    Inst model = {.function = symbol_function(out->lowering, decl, reference.entry),
                  .substitutions = reference.substitutions};
    return emit_call(out, &model, operands, shape.result, shape.throws && !reference.cannot_throw);
}

Value *call_reference(Emitter *out, Reference reference, Value *self, ValueList arguments) {
    if (reference.opened)
        return call_opened(out, reference, self, arguments);
    reference = reference_resolve(out, reference);
    Shape shape = reference_shape(out->lowering, out->function->signature, reference);
    bool names_exact_class = !self && shape.self;
    reference.is_direct |= names_exact_class;
    if (names_exact_class) {
        const Type *class = reference.named_type ? reference.named_type : shape.self->base;
        if (reference.entry == ENTRY_CALL && initializer_is_designated(out->lowering, reference.decl) &&
            type_is_class(class))
            return emit_construction(out, reference, emit(out, OP_ALLOC_REF, class, NO_VALUES), arguments);
        reference.is_direct = type_is_class(class);
        self = emit_metatype(out, class);
    }
    ValueList operands = {0};
    if (shape.self)
        VECTOR_PUSH(out->arena, &operands, pass_argument(out, self, shape.self));
    FOR_EACH (argument, arguments)
        VECTOR_PUSH(out->arena, &operands,
                    pass_argument(out, argument, shape.parameters.items[argument_index]));
    return reference_is_dynamic(out, reference) ? call_dispatched(out, reference, operands, shape)
                                                : call_directly(out, reference, operands, shape);
}

Value *call_library(Emitter *out, const char *name, TypeList substitutions, ValueList arguments) {
    Reference reference = {.decl = library_decl(out->lowering->checker, name),
                           .substitutions = substitutions};
    decl_type(out->lowering->checker, reference.decl);
    return call_reference(out, reference, NULL, arguments);
}

Value *call_initializer(Emitter *out, Nominal *owner, const char *full_name, const Type *type,
                        Value *argument) {
    Reference reference = {
        .decl = library_member(out->lowering->checker, owner, full_name),
        .substitutions = owner->kind == NOMINAL_PROTOCOL ? TYPES(type) : type->arguments,
    };
    decl_type(out->lowering->checker, reference.decl);
    return convert_value(out, call_reference(out, reference, NULL, VALUES(argument)), type);
}

/* ---- Intrinsics ---- */

static bool takes_address(Opcode opcode) {
    return opcode == OP_IS_UNIQUE || opcode == OP_DESTROY_ADDR || opcode == OP_MOVE_ELEMENTS ||
           opcode == OP_LOAD || opcode == OP_LOAD_BORROW || opcode == OP_CHECK_ACCESS;
}

static Value *emit_instruction(Emitter *out, Opcode opcode, ValueList operands, const Type *result) {
    const OpcodeInfo *info = opcode_info(opcode);
    Inst *literal = NULL;
    if (info->immediate == IMMEDIATE_TEXT) {
        literal = ir_defined_by(VECTOR_POP(&operands), OP_STRING);
        REQUIRE(literal, "lowering: '%s' in %s needs a string literal", info->spelling, out->function->name);
    }
    Inst *inst = build(&out->builder, opcode, info->result == RESULT_ABSENT ? NULL : result, operands);
    if (literal) {
        inst->text = literal->text;
        ir_erase(literal);
    }
    if (info->effects & EFFECT_TERMINATES)
        emitter_enter_dead_block(out);
    if (inst->result)
        return inst->result;
    return type_is_void(result) ? build_void(&out->builder) : emit(out, OP_PLACEHOLDER, result, NO_VALUES);
}

static Value *emit_update(Emitter *out, Opcode opcode, ValueList operands) {
    Value *address = operands.items[0];
    bool is_trivial = type_is_trivial(out->types, address->type->base);
    operands.items[0] = build_load(&out->builder, address, is_trivial ? 0 : INST_TAKE);
    Value *updated = emit_instruction(out, opcode, operands, address->type->base);
    build_store(&out->builder, updated, address, is_trivial ? 0 : INST_INIT);
    return build_void(&out->builder);
}

Value *call_intrinsic(Emitter *out, const Decl *decl, ValueList operands, const Type *result) {
    const Attribute *intrinsic = decl_attribute(decl, "_intrinsic");
    if (!intrinsic)
        return NULL;
    if (strcmp(intrinsic->argument, "take") == 0)
        return build_load(&out->builder, operands.items[0], INST_TAKE);
    if (strcmp(intrinsic->argument, "initialize") == 0) {
        build_store(&out->builder, operands.items[0], operands.items[1], INST_INIT);
        return build_void(&out->builder);
    }
    Opcode opcode = opcode_named(intrinsic->argument);
    REQUIRE(opcode != OPCODE_COUNT, "lowering: there is no intrinsic '%s'", intrinsic->argument);
    Module *module = out->lowering->module;
    if (opcode == OP_IS_UNIQUE && !emitter_is_library(out) && !module->watches_counts.start)
        module->watches_counts = out->builder.site->span;
    if (operands.count && operands.items[0]->type->kind == TYPE_ADDRESS && !takes_address(opcode))
        return emit_update(out, opcode, operands);
    return emit_instruction(out, opcode, operands, result);
}
