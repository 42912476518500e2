/* places.c: works out which place an expression or a declaration stands for. */
#include "frontend/lower/places.h"

#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"

#include <string.h>

static Place *place_new(Emitter *out, PlaceKind kind, const Type *type, Place *base) {
    Place *place = ARENA_NEW(out->arena, Place);
    *place = (Place){.kind = kind, .type = type, .base = base, .site = out->builder.site};
    return place;
}

Place *place_of(Emitter *out, Value *value) {
    PlaceKind kind = value->type->kind == TYPE_ADDRESS ? PLACE_ADDRESS : PLACE_VALUE;
    Place *place = place_new(out, kind, ir_pointee(value->type), NULL);
    place->value = value;
    return place;
}

static Place *place_of_field(Emitter *out, Place *base, uint32_t index) {
    const Type *type =
        signature_reduce(out->types, out->function->signature, type_field(out->types, base->type, index));
    Place *place = place_new(out, PLACE_FIELD, type, base);
    place->index = index;
    return place;
}

static Place *place_of_shared(Emitter *out, Value *address, const Decl *variable) {
    Place *place = place_of(out, address);
    place->is_shared = !(variable->modifiers & MODIFIER_LET) && !emitter_is_library(out);
    return place;
}

Value *emit_global_address(Emitter *out, Global *global) {
    if (global->initializer)
        build(&out->builder, OP_GLOBAL_INIT, NULL, NO_VALUES)->global = global;
    Inst *inst = build(&out->builder, OP_GLOBAL_ADDR, type_address(out->types, global->type), NO_VALUES);
    inst->global = global;
    return inst->result;
}

/* The part of `whole` that the pattern binds to the variable, or NULL. */
static Place *place_in_pattern(Emitter *out, Place *whole, Pattern *pattern, const Decl *variable) {
    pattern = pattern_bare(pattern);
    if (pattern->kind != PATTERN_TUPLE)
        return pattern->variable == variable ? whole : NULL;
    FOR_EACH (element, pattern->elements) {
        Place *part = place_in_pattern(out, place_of_field(out, whole, element_index), element, variable);
        if (part)
            return part;
    }
    return NULL;
}

Expr *global_constant(Emitter *out, Decl *variable) {
    Decl *binding = variable->binding;
    if (!binding || !(variable->modifiers & MODIFIER_LET) ||
        pattern_bare(binding->pattern)->kind != PATTERN_VARIABLE)
        return NULL;
    if (!map_get(&out->lowering->script_symbols, variable))
        check_binding(out->lowering->checker, binding);
    return binding->value && literal_is_constant(out, binding->value) ? binding->value : NULL;
}

static Place *place_of_global(Emitter *out, Decl *variable) {
    Expr *constant = global_constant(out, variable);
    if (constant)
        return place_of(out, lower_literal(out, constant));
    Global *global = symbol_global(out->lowering, variable);
    Place *place = place_of_shared(out, emit_global_address(out, global), variable);
    const Variable *unassigned = map_get(&out->variables, variable);
    if (unassigned)
        place->tracked = unassigned->tracked;
    return global->initializer ? place_in_pattern(out, place, variable->binding->pattern, variable) : place;
}

static Place *place_of_local(Emitter *out, Decl *decl) {
    const Variable *variable = variable_find(out, decl);
    Place *place;
    if (variable->holding == HOLDS_BOX) {
        const Type *address = type_address(out->types, variable->value->type->arguments.items[0]);
        place = place_of_shared(out, emit(out, OP_PROJECT_BOX, address, VALUES(variable->value)), decl);
    } else {
        place = place_of(out, variable->value);
    }
    place->tracked = variable->tracked;
    return place;
}

static bool is_own_self(const Emitter *out, const Place *place) {
    return place && out->code && out->code->self && place->variable == out->code->self;
}

/* The bits of a stored property of the `self` that is being initialized. */
static Tracked tracked_field(const Emitter *out, const Decl *field, const Place *base) {
    const Tracked *tracked =
        out->construction && is_own_self(out, base) ? map_get(&out->construction->by_field, field) : NULL;
    return tracked ? *tracked : (Tracked){0};
}

static Place *place_of_property(Emitter *out, Decl *field, Place *base) {
    Nominal *owner = decl_owner(out->lowering->checker, field);
    nominal_fields(out->types, owner);
    Tracked tracked = tracked_field(out, field, base);
    if (tracked.count)
        base = place_of(out, base->value);
    Place *place;
    if (owner->kind == NOMINAL_CLASS) {
        Value *object = place_read(out, base);
        place = place_of_shared(out, emit_projection(out, OP_REF_FIELD_ADDR, object, field->index), field);
    } else {
        place = place_of_field(out, base, field->index);
    }
    place->tracked = tracked;
    return place;
}

Place *place_of_memory(Emitter *out, Decl *variable, Place *base) {
    Place *place;
    if (variable_is_global(out->lowering, variable))
        place = place_of_global(out, variable);
    else
        place = base ? place_of_property(out, variable, base) : place_of_local(out, variable);
    place->variable = variable;
    return place;
}

static Place *place_of_stored(Emitter *out, Decl *variable, Place *base) {
    Place *memory = place_of_memory(out, variable, base);
    if (!(variable->modifiers & (MODIFIER_WEAK | MODIFIER_UNOWNED)))
        return memory;
    const Type *referent = memory->type->arguments.items[0];
    bool is_optional = type_wrapped(out->types, variable->type);
    Place *place =
        place_new(out, PLACE_WRAPPED, is_optional ? type_optional(out->types, referent) : referent, memory);
    place->variable = variable;
    return place;
}

Place *place_under_observers(Emitter *out, Reference reference, Place *base) {
    Decl *overridden = reference.decl->overridden;
    if (!overridden)
        return place_of_stored(out, reference.decl, base);
    const Type *self = reference_self_type(out->lowering, out->function->signature, reference);
    const Type *ancestor = type_ancestor(out->types, self, decl_owner(out->lowering->checker, overridden));
    Reference inherited = {.decl = overridden, .substitutions = ancestor->arguments, .is_direct = true};
    return place_of_storage(out, inherited, base, NO_VALUES);
}

/* A variable's own observers, and its type's initializers and deinitializer, go straight to its memory. */
static bool bypasses_observers(Emitter *out, Decl *storage, const Place *base) {
    const Decl *code = out->code;
    if (!code)
        return false;
    /* A static variable has no base where it is named through its type. */
    bool is_own = decl_is_static(storage) ? base != NULL : !base || is_own_self(out, base);
    if (code->kind == DECL_ACCESSOR)
        return is_own && code->parent == storage && storage_has_observers(storage);
    Checker *checker = out->lowering->checker;
    return (code->kind == DECL_INITIALIZER || code->kind == DECL_DEINITIALIZER) && !out->is_in_defer &&
           is_own_self(out, base) && storage_is_stored(storage) && !storage->overridden &&
           decl_owner(checker, storage) == decl_owner(checker, code);
}

static bool is_element_address(const Decl *storage) {
    const Attribute *intrinsic = decl_attribute(storage, "_intrinsic");
    return intrinsic && strcmp(intrinsic->argument, "buffer_element_addr") == 0;
}

Place *place_of_storage(Emitter *out, Reference reference, Place *base, ValueList indices) {
    reference.entry = ENTRY_GET;
    reference = reference_resolve(out, reference);
    Decl *decl = reference.decl;
    if (decl->kind == DECL_PARAMETER)
        return place_of_memory(out, decl, NULL);
    if (decl->kind == DECL_CASE) {
        reference.entry = ENTRY_CALL;
        return place_of(out, call_reference(out, reference, NULL, NO_VALUES));
    }
    if (is_element_address(decl)) {
        Place *element = place_new(out, PLACE_ELEMENT, base->type->arguments.items[0], base);
        element->value = indices.items[0];
        return element;
    }
    bool is_lazy = decl->modifiers & MODIFIER_LAZY;
    if (!is_lazy && bypasses_observers(out, decl, base))
        return place_under_observers(out, reference, base);
    if (decl->kind == DECL_VARIABLE && !is_lazy && !reference_is_dynamic(out, reference) &&
        storage_is_stored(decl) && !storage_has_observers(decl))
        return place_of_stored(out, decl, base);

    Shape shape = reference_shape(out->lowering, out->function->signature, reference);
    if (shape.self && shape.self->kind != TYPE_ADDRESS && base && type_is_class(base->type) &&
        base->kind != PLACE_VALUE)
        base = place_of(out, place_read(out, base));
    Place *place =
        place_new(out, PLACE_ACCESSORS, shape.result, shape.self || reference.opened ? base : NULL);
    place->reference = reference;
    place->indices = indices;
    return place;
}

/* What is named through a type must be there whichever type that turns out to be. */
static void check_type_has_member(Emitter *out, const Expr *base, const Decl *member) {
    DiagnosticLog *log = out->lowering->module->log;
    const Type *type = base->type->base;
    if (base->kind == EXPR_METATYPE && type->kind == TYPE_EXISTENTIAL && decl_is_requirement(member))
        diag_error(log, base->span, "'%s' must be used on a type that conforms to the protocol",
                   member->name);
    else if (base->kind != EXPR_METATYPE && type_is_class(type) && !type->nominal->is_final &&
             member->kind == DECL_INITIALIZER &&
             decl_owner(out->lowering->checker, member)->kind == NOMINAL_CLASS &&
             !(member->modifiers & MODIFIER_REQUIRED))
        diag_error(log, base->span, "this may be a subclass of '%s', so the initializer must be 'required'",
                   type->nominal->name);
}

Place *lower_receiver(Emitter *out, Expr *base, Reference reference, bool is_mutated) {
    if (base && base->type->kind == TYPE_METATYPE)
        check_type_has_member(out, base, reference.decl);
    if (!base || (base->kind == EXPR_METATYPE && !reference.opened))
        return NULL;
    if (base->kind == EXPR_INOUT)
        base = base->base;
    Checker *checker = out->lowering->checker;
    Decl *decl = reference.decl;
    bool is_storage = decl->kind == DECL_VARIABLE || decl->kind == DECL_SUBSCRIPT;
    bool needs_place =
        is_storage && !decl_is_static(decl)
            ? (is_mutated && storage_write_mutates(checker, decl)) || storage_read_mutates(checker, decl)
            : decl->kind == DECL_FUNCTION && decl_is_mutating(checker, decl);
    Place *place = lower_place(out, base, needs_place);
    /* A struct is read when its member is; anything else is read now. */
    bool is_reference = type_is_class(place->type) || place->type->kind == TYPE_METATYPE;
    if (needs_place || (is_storage && (!is_reference || is_own_self(out, place))))
        return place;
    return place_of(out, place_read(out, place));
}

/* Whether Swift counts it as a variable, which is read after the indices that follow it and not before. */
static bool is_variable(const Expr *expr) {
    if (expr->kind == EXPR_ELEMENT || expr->kind == EXPR_FORCE)
        return is_variable(expr->base);
    if (expr->kind != EXPR_VARIABLE && expr->kind != EXPR_PROPERTY && expr->kind != EXPR_INDEX)
        return false;
    return storage_is_settable(expr->decl) && (!expr->base || type_is_class(expr->base->type) ||
                                               decl_is_static(expr->decl) || is_variable(expr->base));
}

static bool is_read_before_indices(Emitter *out, const Expr *expr, const Place *base) {
    bool is_constant = base && base->variable && base->variable->modifiers & MODIFIER_LET && !base->base;
    return base && expr->kind == EXPR_INDEX && !is_constant && !emitter_is_library(out) &&
           !is_variable(expr) && !storage_read_mutates(out->lowering->checker, expr->decl);
}

static Place *lower_member_place(Emitter *out, Expr *expr, bool is_mutated) {
    Reference reference = lower_reference(out, expr);
    Place *base = lower_receiver(out, expr->base, reference, is_mutated);
    if (!is_mutated && is_read_before_indices(out, expr, base))
        base = place_of(out, place_read(out, base));
    ValueList indices = {0};
    FOR_EACH (argument, expr->arguments)
        VECTOR_PUSH(out->arena, &indices, lower_expr(out, argument.value));
    emitter_locate(out, expr_position(expr));
    return place_of_storage(out, reference, base, indices);
}

static Place *lower_variable_place(Emitter *out, Expr *expr) {
    Decl *decl = expr->decl;
    emitter_locate(out, expr->span);
    if (decl->kind == DECL_PARAMETER)
        return place_of_memory(out, decl, NULL);
    Reference reference = {.decl = decl};
    if (captures_is_local_code(out->lowering, decl))
        reference.substitutions =
            lower_types(out, signature_identity(decl_signature(out->lowering->checker, decl)));
    return place_of_storage(out, reference, NULL, NO_VALUES);
}

static Place *lower_key_path_place(Emitter *out, Expr *expr, bool is_mutated) {
    Nominal *by_reference = library_nominal(out->lowering->checker, "ReferenceWritableKeyPath");
    bool mutates_root =
        is_mutated && !type_ancestor(out->types, lower_type(out, expr->other->type), by_reference);
    Place *root = lower_place(out, expr->base, mutates_root);
    if (!mutates_root)
        root = place_of(out, place_read(out, root));
    Value *path = lower_expr(out, expr->other);
    emitter_locate(out, expr_position(expr));
    Place *place = place_new(out, PLACE_KEY_PATH, lower_type(out, expr->type), root);
    place->value = path;
    return place;
}

static Place *lower_unwrapped_place(Emitter *out, Expr *expr, bool is_mutated) {
    if (!is_mutated)
        return place_of(out, lower_expr(out, expr));
    Place *optional = lower_place(out, expr->base, true);
    emitter_locate(out, expr_position(expr));
    if (expr->kind == EXPR_FORCE)
        return place_new(out, PLACE_FORCED, type_wrapped(out->types, optional->type), optional);
    return place_of(out, emit_unwrap(out, place_modify(out, optional, false), out->on_nil));
}

/* A tuple may get its first value an element at a time. */
static Place *lower_element_place(Emitter *out, Expr *expr, bool is_mutated) {
    Place *tuple = lower_place(out, expr->base, is_mutated);
    Place *element = place_of_field(out, tuple, expr->index);
    if (tuple->tracked.count > 1) {
        element->tracked = (Tracked){tuple->tracked.first + expr->index, 1};
        tuple->tracked = (Tracked){0};
    }
    return element;
}

static Place *lower_tuple_place(Emitter *out, Expr *expr) {
    Place *place = place_new(out, PLACE_TUPLE, lower_type(out, expr->type), NULL);
    FOR_EACH (argument, expr->arguments)
        VECTOR_PUSH(out->arena, &place->elements, lower_place(out, argument.value, true));
    return place;
}

Place *lower_place(Emitter *out, Expr *expr, bool is_mutated) {
    switch (expr->kind) {
    case EXPR_VARIABLE: return lower_variable_place(out, expr);
    case EXPR_PROPERTY:
    case EXPR_INDEX: return lower_member_place(out, expr, is_mutated);
    case EXPR_ELEMENT: return lower_element_place(out, expr, is_mutated);
    case EXPR_KEY_PATH_INDEX: return lower_key_path_place(out, expr, is_mutated);
    case EXPR_KEY_PATH_ROOT: return place_of(out, out->key_path_root);
    case EXPR_FORCE:
    case EXPR_BIND_OPTIONAL: return lower_unwrapped_place(out, expr, is_mutated);
    case EXPR_INOUT: return lower_place(out, expr->base, true);
    case EXPR_DISCARD: return place_new(out, PLACE_DISCARD, NULL, NULL);
    case EXPR_TUPLE: return is_mutated ? lower_tuple_place(out, expr) : place_of(out, lower_expr(out, expr));
    default: return place_of(out, lower_expr(out, expr));
    }
}
