/* thunks.c: small functions that forward to a declaration: for witnesses, overrides, opened existentials and
 * functions used as values. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/functions.h"
#include "frontend/lower/places.h"

typedef enum SelfPosition { SELF_ABSENT, SELF_FIRST, SELF_LAST } SelfPosition;

typedef struct Forwarding {
    Origin origin;
    SelfPosition self;
    uint32_t capture_count; /* of a local function; they come last */
} Forwarding;

static ValueList slice(ValueList values, uint32_t skipped_first, uint32_t skipped_last) {
    return (ValueList){values.count ? values.items + skipped_first : NULL,
                       values.count - skipped_first - skipped_last, 0};
}

static Value *forward_access(Emitter *out, Reference reference, Value *self, ValueList arguments) {
    ValueList indices = slice(arguments, 0, reference.entry == ENTRY_SET);
    Place *place = place_of_storage(out, reference, self ? place_of(out, self) : NULL, indices);
    if (reference.entry == ENTRY_GET)
        return place_read(out, place);
    if (reference.entry == ENTRY_MODIFY)
        return place_modify(out, place, false);
    place_write(out, place, VECTOR_LAST(&arguments));
    return build_void(&out->builder);
}

static void bind_forwarded_captures(Emitter *out, const Forwarding *forwarding) {
    ValueList parameters = out->function->parameters;
    DeclList captures = captures_of(out->lowering, forwarding->origin.reference.decl);
    FOR_EACH (variable, captures)
        variable_bind(out, variable, capture_holding(out->lowering, variable),
                      parameters.items[parameters.count - captures.count + variable_index]);
}

static void emit_forwarding(Emitter *out, const Origin *origin) {
    const Forwarding *forwarding = (const Forwarding *)origin;
    ValueList parameters = slice(out->function->parameters, 0, forwarding->capture_count);
    if (forwarding->capture_count)
        bind_forwarded_captures(out, forwarding);
    Value *self = NULL;
    if (forwarding->self != SELF_ABSENT)
        self = forwarding->self == SELF_FIRST ? parameters.items[0] : VECTOR_LAST(&parameters);
    ValueList arguments = slice(parameters, forwarding->self == SELF_FIRST, forwarding->self == SELF_LAST);
    Reference reference = origin->reference;
    Value *result = entry_is_accessor(reference.entry) ? forward_access(out, reference, self, arguments)
                                                       : call_reference(out, reference, self, arguments);
    if (reference.entry == ENTRY_MODIFY)
        emit(out, OP_YIELD, NULL, VALUES(result));
    else
        result = convert_value(out, result, out->function->result);
    target_jump(out, out->on_return, result);
}

static void declare_shape(Function *thunk, Shape shape) {
    if (shape.self)
        symbol_add_parameter(thunk, shape.self, false);
    FOR_EACH (type, shape.parameters)
        symbol_add_parameter(thunk, type, false);
    thunk->result = shape.result;
    thunk->flags |=
        (shape.throws ? FUNCTION_THROWS : 0) | (shape.result->kind == TYPE_ADDRESS ? FUNCTION_COROUTINE : 0);
}

Function *thunk_new(Emitter *out, const char *purpose, bool is_generic, const void *origin, size_t size) {
    Lowering *lowering = out->lowering;
    const char *name = arena_format(lowering->arena, "%s in %s", purpose, out->function->source_name);
    Function *thunk = symbol_new_function(lowering, name, out->builder.site->span,
                                          is_generic ? out->function->signature : NULL,
                                          arena_copy(lowering->arena, origin, size));
    thunk->flags |= is_generic ? out->function->flags & FUNCTION_NATIVE : 0;
    return thunk;
}

Value *emit_closure(Emitter *out, Function *function, TypeList substitutions, const Type *type,
                    ValueList captures) {
    Inst *inst = build(&out->builder, captures.count ? OP_PARTIAL_APPLY : OP_THIN_TO_THICK, type, captures);
    inst->function = function;
    inst->substitutions = substitutions;
    return inst->result;
}

Value *thunk_close(Emitter *out, Function *thunk, const Type *type, ValueList captures) {
    Shape shape = {.result = type->base, .throws = type->throws};
    FOR_EACH (element, type->elements)
        VECTOR_PUSH(out->arena, &shape.parameters, element.type);
    FOR_EACH (capture, captures)
        VECTOR_PUSH(out->arena, &shape.parameters, capture->type);
    declare_shape(thunk, shape);
    return emit_closure(out, thunk, signature_identity(thunk->signature), type, captures);
}

Value *thunk_mapping(Emitter *out, const char *purpose, const Type *from, const Type *to,
                     const Origin *origin) {
    const Type *type =
        type_function(out->types, (TypeElementList){&(TypeElement){.type = from}, 1, 0}, to, false);
    return thunk_close(out, thunk_new(out, purpose, !type_is_concrete(type), origin, sizeof *origin), type,
                       NO_VALUES);
}

/* ---- Functions as values ---- */

static bool mentions_parameters(Reference reference, const Type *type) {
    FOR_EACH (argument, reference.substitutions)
        if (!type_is_concrete(argument))
            return true;
    return !type_is_concrete(type) || (reference.named_type && !type_is_concrete(reference.named_type));
}

static bool has_function_type(Shape shape, const Type *type) {
    FOR_EACH (element, type->elements)
        if (element.type != shape.parameters.items[element_index])
            return false;
    return shape.result == type->base;
}

/* Whether the declaration's own function can be the body of a closure. */
static bool needs_no_thunk(Emitter *out, Reference reference, const Type *type) {
    const Decl *decl = reference.decl;
    if (decl->kind == DECL_CASE || reference_is_dynamic(out, reference) ||
        decl_attribute(decl, "_intrinsic") || decl_attribute(decl, "_runtime"))
        return false;
    Shape shape = reference_shape(out->lowering, out->function->signature, reference);
    return !shape.self && has_function_type(shape, type) && (type->throws || !shape.throws);
}

static Value *emit_function_value(Emitter *out, Reference reference, Value *self, const Type *type) {
    reference = reference_resolve(out, reference);
    ValueList captures = {0};
    variables_append_captures(out, reference.decl, &captures);
    if (needs_no_thunk(out, reference, type))
        return emit_closure(out, symbol_function(out->lowering, reference.decl, ENTRY_CALL),
                            reference.substitutions, type, captures);
    Forwarding forwarding = {{emit_forwarding, reference}, self ? SELF_LAST : SELF_ABSENT, captures.count};
    if (self)
        VECTOR_PUSH(out->arena, &captures, self);
    bool is_generic = mentions_parameters(reference, type) || (self && !type_is_concrete(self->type));
    Function *thunk = thunk_new(out, reference.decl->name, is_generic, &forwarding, sizeof forwarding);
    thunk->flags |= FUNCTION_TRANSPARENT;
    return thunk_close(out, thunk, type, captures);
}

static void emit_method_binder(Emitter *out, const Origin *origin) {
    Function *binder = out->function;
    target_jump(out, out->on_return,
                emit_function_value(out, origin->reference, binder->parameters.items[0], binder->result));
}

Value *lower_function_value(Emitter *out, const Expr *expr) {
    Reference reference = lower_reference(out, expr);
    const Type *type = lower_type(out, expr->type);
    Decl *decl = expr->decl;
    if (!expr->base && decl->kind == DECL_FUNCTION && !decl_is_static(decl) &&
        decl_owner(out->lowering->checker, decl)) {
        Origin origin = {emit_method_binder, reference};
        Function *binder =
            thunk_new(out, decl->name, mentions_parameters(reference, type), &origin, sizeof origin);
        return thunk_close(out, binder, type, NO_VALUES);
    }
    Place *receiver = lower_receiver(out, expr->base, reference, false);
    emitter_locate(out, expr_position(expr));
    if (decl->kind == DECL_CASE && type->kind != TYPE_FUNCTION)
        return call_reference(out, reference, NULL, NO_VALUES);
    return emit_function_value(out, reference, receiver ? place_read(out, receiver) : NULL, type);
}

/* ---- Opened existentials ---- */

static const Signature *signature_opening(Emitter *out, const Type *existential) {
    Arena *arena = out->lowering->arena;
    Signature *signature = ARENA_NEW(arena, Signature);
    const Signature *outer = out->function->signature;
    if (outer) {
        FOR_EACH (parameter, outer->parameters)
            VECTOR_PUSH(arena, &signature->parameters, parameter);
        FOR_EACH (requirement, outer->requirements)
            VECTOR_PUSH(arena, &signature->requirements, requirement);
    }
    const Type *opened =
        type_new_parameter(out->types, name_of(out->types->names, "Opened"), signature->parameters.count);
    VECTOR_PUSH(arena, &signature->parameters, opened);
    requirements_add_constraint(out->types, &signature->requirements, opened, existential);
    return signature;
}

static const Type *instance_of(const Type *type) {
    return type->kind == TYPE_ADDRESS || type->kind == TYPE_METATYPE ? type->base : type;
}

/* The thunk for this one opens the next. */
static uint32_t first_opened(Reference reference) {
    return (uint32_t)__builtin_ctzll(reference.opened);
}

/* Which operand holds the existential. `self` is the first, if there is one. */
static uint32_t opened_operand(Emitter *out, Reference reference, bool has_self) {
    const Nominal *owner = decl_owner(out->lowering->checker, reference.decl);
    if (has_self && first_opened(reference) == 0 && owner && owner->kind == NOMINAL_PROTOCOL)
        return 0;
    FOR_EACH (element, reference.decl->type->elements) {
        const Type *type = instance_of(element.type);
        if (type->kind == TYPE_PARAMETER && type->index == first_opened(reference))
            return has_self + element_index;
    }
    return 0;
}

static const Type *with_instance(TypeContext *types, const Type *type, const Type *instance) {
    if (type->kind == TYPE_ADDRESS)
        return type_address(types, instance);
    return type->kind == TYPE_METATYPE ? type_metatype(types, instance) : instance;
}

Value *call_opened(Emitter *out, Reference reference, Value *self, ValueList arguments) {
    Lowering *lowering = out->lowering;
    ValueList operands = {0};
    if (self)
        VECTOR_PUSH(out->arena, &operands, self);
    FOR_EACH (argument, arguments)
        VECTOR_PUSH(out->arena, &operands, argument);
    uint32_t index = opened_operand(out, reference, self);
    const Signature *signature = signature_opening(out, instance_of(operands.items[index]->type));
    const Type *opened = VECTOR_LAST(&signature->parameters);

    uint32_t capture_count = captures_of(lowering, reference.decl).count;
    variables_append_captures(out, reference.decl, &operands);
    Forwarding forwarding = {{emit_forwarding, reference}, self ? SELF_FIRST : SELF_ABSENT, capture_count};
    Reference *inner = &forwarding.origin.reference;
    inner->opened &= inner->opened - 1;
    inner->named_type = NULL;
    inner->substitutions = NO_TYPES;
    FOR_EACH (type, reference.substitutions)
        VECTOR_PUSH(lowering->arena, &inner->substitutions,
                    type_index == first_opened(reference) ? opened : type);

    Shape shape = reference_shape(lowering, out->function->signature, reference);
    shape.self = NULL;
    shape.parameters = NO_TYPES;
    shape.throws &= !reference.cannot_throw;
    FOR_EACH (operand, operands)
        VECTOR_PUSH(out->arena, &shape.parameters,
                    operand_index == index ? with_instance(out->types, operand->type, opened)
                                           : operand->type);
    const char *purpose = arena_format(out->arena, "call of %s", reference.decl->name);
    Function *thunk = thunk_new(out, purpose, true, &forwarding, sizeof forwarding);
    thunk->signature = signature;
    declare_shape(thunk, shape);
    Inst model = {.callee = CALLEE_OPEN,
                  .function = thunk,
                  .index = index,
                  .substitutions = signature_identity(out->function->signature)};
    return emit_call(out, &model, operands, shape.result, shape.throws);
}

/* ---- Dispatch ---- */

static Function *dispatch_thunk(Lowering *lowering, const Method *method, Nominal *nominal,
                                Reference reference, const Signature *signature, Shape shape) {
    Forwarding *forwarding = ARENA_NEW(lowering->arena, Forwarding);
    *forwarding = (Forwarding){{emit_forwarding, reference}, shape.self ? SELF_FIRST : SELF_ABSENT, 0};
    const char *name = arena_format(lowering->arena, "%s for %s", method->name, nominal->name);
    Function *thunk = symbol_new_function(lowering, name, nominal->span, signature, &forwarding->origin);
    thunk->flags |= FUNCTION_TRANSPARENT;
    declare_shape(thunk, shape);
    return thunk;
}

/* `leading`, then the last parameters of the signature, which are the method's own. */
static TypeList with_own_parameters(Lowering *lowering, TypeList leading, const Signature *signature,
                                    const Method *method) {
    TypeList list = {0};
    FOR_EACH (type, leading)
        VECTOR_PUSH(lowering->arena, &list, signature_reduce(lowering->types, signature, type));
    TypeList parameters = signature_identity(signature);
    for (uint32_t i = parameters.count - method->own_parameter_count; i < parameters.count; i++)
        VECTOR_PUSH(lowering->arena, &list, parameters.items[i]);
    return list;
}

/* A subclass gets witnesses of its own, in which Self is that subclass. */
static Implementation witness_implementation(Lowering *lowering, const Method *method, Nominal *nominal) {
    Conformance *conformance = nominal_conformance(lowering->types, nominal, method->owner);
    if (!conformance)
        return (Implementation){0};
    if (conformance->nominal != nominal) {
        conformance = ARENA_NEW(lowering->arena, Conformance);
        *conformance = (Conformance){nominal, method->owner, nominal->declaration, .is_resolved = true};
    }
    Reference reference = *(const Reference *)method->origin;
    const Signature *signature = witness_signature(lowering->checker, reference.decl, conformance);
    const Type *self = nominal_header(lowering->types, nominal)->declared_type;
    reference.substitutions = with_own_parameters(lowering, TYPES(self), signature, method);
    Shape shape = reference_shape(lowering, signature, reference);
    return (Implementation){dispatch_thunk(lowering, method, nominal, reference, signature, shape), nominal,
                            false};
}

static bool shapes_match(Shape first, Shape second) {
    FOR_EACH (type, first.parameters)
        if (type != second.parameters.items[type_index])
            return false;
    bool are_objects = type_is_class(first.result) && type_is_class(second.result);
    return (first.result == second.result || are_objects) && first.throws == second.throws;
}

static Implementation override_implementation(Lowering *lowering, const Method *method, Nominal *nominal) {
    TypeContext *types = lowering->types;
    if (!type_ancestor(types, nominal_header(types, nominal)->declared_type, method->owner))
        return (Implementation){0};
    Reference original = *(const Reference *)method->origin;
    Decl *override = lookup_override(lowering->checker, original.decl, nominal);
    decl_type(lowering->checker, override);
    /* An override need not replace a setter that is private. */
    while ((original.entry == ENTRY_SET || original.entry == ENTRY_MODIFY) && !storage_is_settable(override))
        override = override->overridden;
    Nominal *owner = decl_owner(lowering->checker, override);
    if (owner != nominal)
        return module_implementation(lowering->module, (Method *)method, owner);
    const Signature *signature = decl_signature(lowering->checker, override);
    const Type *ancestor = type_ancestor(types, owner->declared_type, method->owner);
    original.substitutions = with_own_parameters(lowering, ancestor->arguments, signature, method);
    Reference direct = {override, original.entry, signature_identity(signature), .is_direct = true};
    Shape wanted = reference_shape(lowering, signature, original);
    Shape actual = reference_shape(lowering, signature, direct);
    if (entry_code(override, original.entry) && shapes_match(wanted, actual))
        return (Implementation){symbol_function(lowering, override, original.entry), owner, false};
    wanted.self = actual.self;
    return (Implementation){dispatch_thunk(lowering, method, nominal, direct, signature, wanted), owner,
                            false};
}

static Implementation deinitializer_implementation(Lowering *lowering, Nominal *class) {
    Decl *deinitializer = class->kind == NOMINAL_CLASS ? nearest_deinitializer(lowering, class) : NULL;
    if (!deinitializer)
        return (Implementation){0};
    return (Implementation){symbol_function(lowering, deinitializer, ENTRY_CALL),
                            decl_owner(lowering->checker, deinitializer), false};
}

Implementation thunk_implementation(Lowering *lowering, Method *method, Nominal *nominal) {
    Implementation *known = map_get_pair(&lowering->implementations, method, nominal);
    if (known)
        return *known;
    Implementation implementation;
    if (!method->owner)
        implementation = deinitializer_implementation(lowering, nominal);
    else if (method->owner->kind == NOMINAL_PROTOCOL)
        implementation = witness_implementation(lowering, method, nominal);
    else
        implementation = override_implementation(lowering, method, nominal);
    map_put_pair(lowering->arena, &lowering->implementations, method, nominal,
                 arena_copy(lowering->arena, &implementation, sizeof implementation));
    return implementation;
}
