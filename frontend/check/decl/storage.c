/* storage.c: the stored properties and cases of a type, as the fields that the IR sees. */
#include "frontend/check/decl/internal.h"

DeclList nominal_stored_members(Checker *checker, Nominal *nominal) {
    DeclState *state = decl_state(checker, nominal->declaration);
    if (state->has_stored_members)
        return state->stored_members;
    uint32_t index = 0;
    for (Nominal *class = nominal;
         class->kind == NOMINAL_CLASS && nominal_header(checker->types, class)->superclass;) {
        class = class->superclass->nominal;
        index += nominal_stored_members(checker, class).count;
    }
    DeclList stored = {0};
    DeclList members = container_members(checker, nominal->declaration);
    FOR_EACH (member, members) {
        bool is_stored =
            member->kind == DECL_VARIABLE && storage_is_stored(member) && !decl_is_static(member);
        if (nominal->kind == NOMINAL_ENUM ? member->kind == DECL_CASE : is_stored) {
            member->index = index++;
            VECTOR_PUSH(checker->arena, &stored, member);
        }
    }
    state->has_stored_members = true;
    state->stored_members = stored;
    return stored;
}

static const Type *wrap_in(Checker *checker, const char *wrapper, const Type *type) {
    return type_nominal(checker->types, library_nominal(checker, wrapper), (TypeList){&type, 1, 1});
}

const Type *storage_type(Checker *checker, Decl *variable) {
    const Type *type = decl_type(checker, variable);
    const Type *wrapped = type_wrapped(checker->types, type);
    if (variable->modifiers & MODIFIER_WEAK && wrapped)
        return wrap_in(checker, "_Weak", wrapped);
    if (variable->modifiers & MODIFIER_UNOWNED)
        return wrapped ? wrap_in(checker, "_OptionalUnowned", wrapped) : wrap_in(checker, "_Unowned", type);
    return variable->modifiers & MODIFIER_LAZY ? type_optional(checker->types, type) : type;
}

static const Type *payload_type(Checker *checker, Decl *decl) {
    const Type *type = decl_type(checker, decl);
    if (decl->parameters.count == 0 || type->kind != TYPE_FUNCTION)
        return NULL;
    if (decl->parameters.count == 1 && !decl->parameters.items[0]->label)
        return type->elements.items[0].type;
    TypeElementList elements = {0};
    FOR_EACH (parameter, decl->parameters)
        VECTOR_PUSH(checker->arena, &elements, (TypeElement){parameter->label, parameter->type, 0});
    return type_tuple(checker->types, elements);
}

/* As default printing shows it. */
static Name field_name(Checker *checker, const Decl *property) {
    if (!(property->modifiers & MODIFIER_LAZY))
        return property->name;
    return checker_name(checker, arena_format(checker->arena, "$__lazy_storage_$_%s", property->name));
}

static Field field_of(Checker *checker, Decl *member) {
    if (member->kind == DECL_VARIABLE)
        return (Field){field_name(checker, member), storage_type(checker, member),
                       member->modifiers & MODIFIER_LET, false};
    const Type *payload = payload_type(checker, member);
    bool is_indirect = (member->modifiers | member->parent->modifiers) & MODIFIER_INDIRECT;
    return (Field){member->name, payload, false, payload && is_indirect};
}

void resolve_storage(void *state, Nominal *nominal) {
    Checker *checker = state;
    if (nominal->kind == NOMINAL_PROTOCOL)
        return;
    FieldList fields = {0};
    const Type *superclass = nominal_header(checker->types, nominal)->superclass;
    FieldList inherited = superclass ? nominal_fields(checker->types, superclass->nominal) : (FieldList){0};
    FOR_EACH (field, inherited) {
        field.type = type_substitute(checker->types, field.type, superclass->arguments);
        VECTOR_PUSH(checker->arena, &fields, field);
    }
    DeclList members = nominal_stored_members(checker, nominal);
    FOR_EACH (member, members)
        VECTOR_PUSH(checker->arena, &fields, field_of(checker, member));
    nominal->fields = fields;
}

typedef struct Containment {
    Checker *checker;
    const Type *target;
    Map visited;
    bool is_infinite; /* the search met a cycle, though perhaps not through the target */
} Containment;

/* A generic type that holds a larger instance of itself never repeats, so size has to end the search. */
static bool holds_inline(Containment *search, const Type *type) {
    enum { LARGEST_GROWTH = 200, LARGEST_TYPE = 20000 };
    Checker *checker = search->checker;
    if (type_is_class(type) || map_get(&checker->declarations->finite_types, type))
        return false;
    if (type->nominal == search->target->nominal && type->size > search->target->size + LARGEST_GROWTH)
        return true;
    if (!map_add(checker->arena, &search->visited, type) || type->size > LARGEST_TYPE) {
        search->is_infinite = true;
        return false;
    }
    for (uint32_t i = 0; i < type_field_count(checker->types, type); i++) {
        const Type *field = type_field(checker->types, type, i);
        if (!field || (type->nominal && type->nominal->fields.items[i].is_indirect))
            continue;
        if (field == search->target || holds_inline(search, field))
            return true;
    }
    if (!search->is_infinite)
        map_add(checker->arena, &checker->declarations->finite_types, type);
    return false;
}

void check_value_recursion(Checker *checker, Nominal *nominal) {
    Containment search = {.checker = checker, .target = nominal_declared_type(checker, nominal)};
    if (!holds_inline(&search, search.target))
        return;
    Diagnostic *error = diag_error(checker->log, nominal->span,
                                   "'%s' contains itself, so its size would be infinite", nominal->name);
    if (nominal->kind == NOMINAL_ENUM)
        diag_fix(error, ((const Decl *)nominal->declaration)->keyword_span, "indirect enum");
}
