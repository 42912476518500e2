/* functions.c: binds a declared function's parameters and lowers its body. */
#include "frontend/lower/functions.h"

#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/flow_checks.h"

static void bind_parameter(Emitter *out, Decl *decl, Value *value) {
    if (decl->parameter_flags & PARAMETER_CONSUMING) {
        variable_declare(out, decl, value);
        return;
    }
    variable_bind(out, decl, value->type->kind == TYPE_ADDRESS ? HOLDS_ADDRESS : HOLDS_VALUE, value);
    if (value->ownership == OWNERSHIP_OWNED)
        value_keep_alive(out, value);
}

/* Returns the parameters before them. */
static ValueList bind_captures(Emitter *out, const Decl *decl) {
    ValueList parameters = out->function->parameters;
    DeclList captures = captures_of(out->lowering, decl);
    parameters.count -= captures.count;
    FOR_EACH (variable, captures)
        variable_bind(out, variable, capture_holding(out->lowering, variable),
                      parameters.items[parameters.count + variable_index]);
    return parameters;
}

Decl *nearest_deinitializer(Lowering *lowering, Nominal *class) {
    const Decl *declaration = nominal_header(lowering->types, class)->declaration;
    if (class->has_deinit) {
        DeclList members = nominal_all_members(lowering->checker, class);
        FOR_EACH (member, members)
            if (member->kind == DECL_DEINITIALIZER && member->parent == declaration)
                return member;
    }
    return class->superclass ? nearest_deinitializer(lowering, class->superclass->nominal) : NULL;
}

static void emit_deinitializer(Emitter *out, const Decl *decl, Value *self) {
    Target *leave = out->on_return;
    out->on_return = target_new(out, NULL);
    lower_body(out, decl->body);
    target_join(out, out->on_return, NULL);
    const Type *superclass = type_superclass(out->types, self->type);
    Decl *inherited = superclass ? nearest_deinitializer(out->lowering, superclass->nominal) : NULL;
    if (inherited) {
        const Type *ancestor =
            type_ancestor(out->types, superclass, decl_owner(out->lowering->checker, inherited));
        Reference reference = {.decl = inherited, .substitutions = ancestor->arguments, .is_direct = true};
        call_reference(out, reference, self, NO_VALUES);
    }
    target_jump(out, leave, build_void(&out->builder));
}

static void emit_plain_body(Emitter *out, const Decl *code) {
    lower_body(out, code->body);
    const Type *result = out->on_return->type;
    if (!result || type_is_void(result)) {
        target_jump(out, out->on_return, result ? build_void(&out->builder) : NULL);
        return;
    }
    FOR_EACH (parameter, code->parameters)
        if (type_is_known(out->types, lower_type(out, parameter->type), KNOWN_NEVER))
            emit_unreachable(out);
    Span end = code->body->span;
    end.start = end.end ? end.end - 1 : 0;
    flow_forbid(out, end.end ? end : code->span,
                arena_format(out->arena, "missing return in a %s that returns '%s'",
                             code->kind == DECL_CLOSURE ? "closure" : "function",
                             type_text(out->types, result)));
}

/* False if the body has mistakes, which only a library body can have by now. */
static bool prepare_body(Emitter *out, const Decl *decl, Decl *code) {
    Lowering *lowering = out->lowering;
    if (captures_is_local_code(lowering, decl))
        return true;
    uint32_t error_count = lowering->module->log->error_count;
    check_function_body(lowering->checker, code);
    if (lowering->module->log->error_count != error_count)
        return false;
    captures_analyze_function(lowering, code);
    return true;
}

static void emit_allocating_initializer(Emitter *out, Reference reference) {
    ValueList parameters = out->function->parameters;
    Value *metatype = parameters.items[0];
    Value *object = emit(out, OP_ALLOC_REF, metatype->type->base, VALUES(metatype));
    ValueList arguments = {parameters.items + 1, parameters.count - 1, 0};
    target_jump(out, out->on_return, emit_construction(out, reference, object, arguments));
}

void emit_declared_function(Emitter *out, const Origin *origin) {
    Reference reference = origin->reference;
    Decl *decl = reference.decl;
    if (reference.entry == ENTRY_CALL && initializer_is_designated(out->lowering, decl)) {
        emit_allocating_initializer(out, reference);
        return;
    }
    ValueList parameters = bind_captures(out, decl);
    bool has_self = reference_shape(out->lowering, out->function->signature, reference).self;
    Value *self = has_self ? parameters.items[0] : NULL;
    Decl *code = out->code = entry_code(decl, reference.entry);
    if (!code) {
        emit_implied_accessor(out, reference, self);
        return;
    }
    if (!prepare_body(out, decl, code))
        return;
    if (self && (decl->kind != DECL_INITIALIZER || reference.entry == ENTRY_INITIALIZE))
        bind_parameter(out, code->self, self);
    FOR_EACH (parameter, code->parameters)
        bind_parameter(out, parameter, parameters.items[has_self + parameter_index]);
    if (decl->kind == DECL_INITIALIZER)
        emit_initializer(out, decl);
    else if (decl->kind == DECL_DEINITIALIZER)
        emit_deinitializer(out, decl, self);
    else
        emit_plain_body(out, code);
}

void emit_global_initializer(Emitter *out, const Origin *origin) {
    Decl *variable = origin->reference.decl;
    Expr *value = variable->binding->value;
    captures_analyze_value(out->lowering, value, NULL);
    TypeList parameters = signature_identity(decl_signature(out->lowering->checker, variable));
    TypeList substitutions = {0};
    /* A static variable of a generic type is in an extension that makes every parameter concrete. */
    FOR_EACH (parameter, parameters)
        VECTOR_PUSH(
            out->lowering->arena, &substitutions,
            signature_reduce(out->types, decl_signature(out->lowering->checker, variable), parameter));
    Value *stored = variable_wrap(out, variable, lower_foreign_value(out, value, substitutions));
    target_jump(out, out->on_return, convert_value(out, stored, out->function->result));
}

static void declare_storage_code(Lowering *lowering, Decl *storage) {
    for (Entry entry = ENTRY_GET; entry < ENTRY_COUNT; entry++)
        if (entry_code(storage, entry) && entry_code(storage, entry)->body)
            symbol_function(lowering, storage, entry);
    if (storage->modifiers & MODIFIER_LAZY)
        symbol_function(lowering, storage, ENTRY_GET);
    else if (storage->kind == DECL_VARIABLE && storage_is_stored(storage) &&
             variable_is_global(lowering, storage))
        symbol_global(lowering, storage);
}

void declare_user_code(Lowering *lowering, Decl *decl) {
    if ((decl->modifiers & MODIFIER_IMPLICIT) || !source_is_users(lowering->module->sources, decl->span))
        return;
    if (decl->kind == DECL_VARIABLE || decl->kind == DECL_SUBSCRIPT)
        declare_storage_code(lowering, decl);
    else if (decl->body)
        symbol_function(lowering, decl,
                        initializer_is_designated(lowering, decl) ? ENTRY_INITIALIZE : ENTRY_CALL);
    FOR_EACH (member, decl->members)
        declare_user_code(lowering, member);
}
