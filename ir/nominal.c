/* nominal.c: the conformances, associated types and fields of structs, enums and classes. */
#include "base/fault.h"
#include "ir/type_tables.h"

Nominal *nominal_new(TypeContext *types, NominalKind kind, Name name) {
    Nominal *nominal = ARENA_NEW(types->arena, Nominal);
    nominal->kind = kind;
    nominal->name = name;
    VECTOR_PUSH(types->arena, &types->nominals, nominal);
    return nominal;
}

Nominal *nominal_header(TypeContext *types, Nominal *nominal) {
    if (!nominal->has_header && types->resolver.header) {
        nominal->has_header = true;
        types->resolver.header(types->resolver.state, nominal);
    }
    return nominal;
}

FieldList nominal_fields(TypeContext *types, Nominal *nominal) {
    if (!nominal->has_storage && types->resolver.storage) {
        nominal->has_storage = true;
        types->resolver.storage(types->resolver.state, nominal);
    }
    return nominal->fields;
}

static bool is_inheritance(Requirement requirement) {
    return requirement.kind == REQUIREMENT_CONFORMS && requirement.subject->kind == TYPE_PARAMETER;
}

/* `visited` keeps a lattice of protocols from being walked once for each path through it. */
static bool reaches(TypeContext *types, Nominal *protocol, const Nominal *ancestor, Map *visited,
                    Arena *scratch) {
    if (protocol == ancestor)
        return true;
    nominal_header(types, protocol);
    FOR_EACH (requirement, protocol->requirements)
        if (is_inheritance(requirement) && map_add(scratch, visited, requirement.protocol) &&
            reaches(types, requirement.protocol, ancestor, visited, scratch))
            return true;
    return false;
}

bool protocol_inherits(TypeContext *types, Nominal *protocol, const Nominal *ancestor) {
    Arena scratch = {0};
    Map visited = {0};
    bool inherits = reaches(types, protocol, ancestor, &visited, &scratch);
    arena_free(&scratch);
    return inherits;
}

void protocol_list_add(TypeContext *types, NominalList *list, Nominal *protocol) {
    FOR_EACH (present, *list)
        if (present == protocol)
            return;
    VECTOR_PUSH(types->arena, list, protocol);
    nominal_header(types, protocol);
    FOR_EACH (requirement, protocol->requirements)
        if (is_inheritance(requirement))
            protocol_list_add(types, list, requirement.protocol);
}

bool protocol_has_associated_type(TypeContext *types, Nominal *protocol, Name name) {
    nominal_header(types, protocol);
    FOR_EACH (associated, protocol->associated_names)
        if (associated == name)
            return true;
    return false;
}

Conformance *nominal_conformance(TypeContext *types, Nominal *nominal, const Nominal *protocol) {
    nominal_header(types, nominal);
    FOR_EACH (conformance, nominal->conformances)
        if (conformance->protocol == protocol)
            return conformance;
    return nominal->superclass ? nominal_conformance(types, nominal->superclass->nominal, protocol) : NULL;
}

RequirementList conformance_conditions(TypeContext *types, Conformance *conformance) {
    if (!conformance->is_resolved && types->resolver.conformance) {
        conformance->is_resolved = true;
        types->resolver.conformance(types->resolver.state, conformance);
    }
    return conformance->conditions;
}

const Type *conformance_associated_type(TypeContext *types, Conformance *conformance, Name name) {
    FOR_EACH (associated, conformance->associated_types)
        if (associated.label == name)
            return associated.type;
    if (!types->resolver.associated_type)
        return type_error(types);
    const Type *type = types->resolver.associated_type(types->resolver.state, conformance, name);
    if (!type)
        return type_error(types);
    VECTOR_PUSH(types->arena, &conformance->associated_types, (TypeElement){.label = name, .type = type});
    return type;
}

static const Type *member_of_nominal(TypeContext *types, const Type *base, Name name) {
    for (; base; base = type_superclass(types, base)) {
        Nominal *nominal = nominal_header(types, base->nominal);
        FOR_EACH (conformance, nominal->conformances)
            if (protocol_has_associated_type(types, conformance->protocol, name))
                return type_substitute(types, conformance_associated_type(types, conformance, name),
                                       base->arguments);
    }
    return type_error(types);
}

const Type *type_opened(TypeContext *types, const Type *existential) {
    const Type *opened = map_get(&types->tables->opened, existential);
    if (!opened) {
        Opaque *opaque = ARENA_NEW(types->arena, Opaque);
        opaque->constraint = existential;
        opened = type_opaque(types, opaque, (TypeList){0});
        map_put(types->arena, &types->tables->opened, existential, opened);
    }
    return opened;
}

/* What the existential fixes the associated type to, or else an existential that holds any value of it. */
static const Type *member_of_existential(TypeContext *types, const Type *base, Name name) {
    const Type *opened = type_opened(types, base);
    const Type *member = type_member(types, opened, name);
    if (type_root(member) != opened)
        return member;
    return type_existential(types, signature_protocols(types, NULL, member),
                            signature_superclass(types, NULL, member), (TypeElementList){0});
}

static const Type *resolve_member(TypeContext *types, const Type *base, Name name) {
    switch (type_root(base)->kind) {
    case TYPE_PARAMETER:
    case TYPE_VARIABLE: return type_unresolved_member(types, base, name);
    case TYPE_OPAQUE: return signature_opaque_member(types, base, name);
    case TYPE_NOMINAL: return member_of_nominal(types, base, name);
    case TYPE_EXISTENTIAL: return member_of_existential(types, base, name);
    default: return type_error(types);
    }
}

const Type *type_member(TypeContext *types, const Type *base, Name name) {
    const Type *member = map_get_pair(&types->tables->members, base, name);
    if (member)
        return member;
    member = resolve_member(types, base, name);
    /* An error may only mean that the associated type is still being inferred. */
    if (!(member->contents & CONTAINS_ERROR))
        map_put_pair(types->arena, &types->tables->members, base, name, member);
    return member;
}

uint32_t type_field_count(TypeContext *types, const Type *type) {
    if (type->kind == TYPE_TUPLE)
        return type->elements.count;
    return type->kind == TYPE_NOMINAL ? nominal_fields(types, type->nominal).count : 0;
}

const Type *type_field(TypeContext *types, const Type *type, uint32_t index) {
    REQUIRE(index < type_field_count(types, type), "types: '%s' has no field %u", type_text(types, type),
            index);
    if (type->kind == TYPE_TUPLE)
        return type->elements.items[index].type;
    FieldList fields = type->nominal->fields;
    if (!fields.items[index].type)
        return NULL;
    const Type **substituted = map_get(&types->tables->fields, type);
    if (!substituted) {
        substituted = ARENA_ARRAY(types->arena, const Type *, fields.count);
        map_put(types->arena, &types->tables->fields, type, substituted);
    }
    if (!substituted[index])
        substituted[index] = type_specialize(types, fields.items[index].type, type->arguments, NULL);
    return substituted[index];
}

uint32_t builtin_number_size(Builtin builtin) {
    static const uint32_t SIZES[BUILTIN_REFERENCE + 1] = {
        [BUILTIN_INT8] = 1,  [BUILTIN_INT16] = 2,  [BUILTIN_INT32] = 4,  [BUILTIN_INT64] = 8,
        [BUILTIN_UINT8] = 1, [BUILTIN_UINT16] = 2, [BUILTIN_UINT32] = 4, [BUILTIN_UINT64] = 8,
        [BUILTIN_FLOAT] = 4, [BUILTIN_DOUBLE] = 8};
    return SIZES[builtin];
}

Builtin type_builtin(const Type *type) {
    return type->kind == TYPE_NOMINAL ? type->nominal->builtin : BUILTIN_NONE;
}

const Type *type_superclass(TypeContext *types, const Type *type) {
    if (!type_is_class(type))
        return NULL;
    const Type *superclass = nominal_header(types, type->nominal)->superclass;
    return superclass ? type_substitute(types, superclass, type->arguments) : NULL;
}

bool type_has_deinit(TypeContext *types, const Type *type) {
    while (type && !type->nominal->has_deinit)
        type = type_superclass(types, type);
    return type != NULL;
}

const Type *type_ancestor(TypeContext *types, const Type *type, const Nominal *nominal) {
    while (type && type->nominal != nominal)
        type = type_superclass(types, type);
    return type;
}

typedef struct Traits {
    bool is_trivial;
    bool is_address_only;
} Traits;

static Traits traits_of(TypeContext *types, const Type *type);

static Traits traits_of_aggregate(TypeContext *types, const Type *type) {
    Traits *known = map_get(&types->tables->traits, type);
    if (known)
        return *known;
    Traits traits = {.is_trivial = true};
    for (uint32_t i = 0; i < type_field_count(types, type); i++) {
        const Type *field = type_field(types, type, i);
        if (!field)
            continue;
        bool is_boxed = type->kind == TYPE_NOMINAL && type->nominal->fields.items[i].is_indirect;
        Traits part = is_boxed ? (Traits){0} : traits_of(types, field);
        traits.is_trivial &= part.is_trivial;
        traits.is_address_only |= part.is_address_only;
    }
    map_put(types->arena, &types->tables->traits, type, arena_copy(types->arena, &traits, sizeof traits));
    return traits;
}

static Traits traits_of(TypeContext *types, const Type *type) {
    switch (type->kind) {
    case TYPE_NOMINAL:
        if (type->nominal->builtin)
            return (Traits){.is_trivial = type->nominal->builtin < BUILTIN_BUFFER};
        return type_is_class(type) ? (Traits){0} : traits_of_aggregate(types, type);
    case TYPE_TUPLE: return traits_of_aggregate(types, type);
    case TYPE_FUNCTION: return (Traits){0};
    case TYPE_ERROR:
    case TYPE_ADDRESS:
    case TYPE_METATYPE: return (Traits){.is_trivial = true};
    default: return (Traits){.is_address_only = true};
    }
}

bool type_is_trivial(TypeContext *types, const Type *type) {
    return traits_of(types, type).is_trivial;
}

bool type_is_address_only(TypeContext *types, const Type *type) {
    return traits_of(types, type).is_address_only;
}

bool type_is_class_bound(TypeContext *types, const Type *type) {
    if (type->kind != TYPE_EXISTENTIAL)
        return false;
    const Nominal *any_object = types->known[KNOWN_ANY_OBJECT];
    FOR_EACH (protocol, type->protocols)
        if (protocol == any_object || protocol_inherits(types, protocol, any_object))
            return true;
    return type->base != NULL;
}
