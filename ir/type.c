/* type.c: interns types, and rebuilds them under substitution. */
#include "base/fault.h"
#include "ir/type_tables.h"

#include <string.h>

TypeContext *type_context_new(Arena *arena, NameTable *names) {
    TypeContext *types = ARENA_NEW(arena, TypeContext);
    types->arena = arena;
    types->names = names;
    types->tables = ARENA_NEW(arena, struct TypeTables);
    return types;
}

const char *known_nominal_name(KnownNominal known) {
    static const char *const names[KNOWN_NOMINAL_COUNT] = {
        [KNOWN_INT] = "Int",
        [KNOWN_UINT64] = "UInt64",
        [KNOWN_DOUBLE] = "Double",
        [KNOWN_BOOL] = "Bool",
        [KNOWN_STRING] = "String",
        [KNOWN_CHARACTER] = "Character",
        [KNOWN_OPTIONAL] = "Optional",
        [KNOWN_ARRAY] = "Array",
        [KNOWN_DICTIONARY] = "Dictionary",
        [KNOWN_SET] = "Set",
        [KNOWN_NEVER] = "Never",
        [KNOWN_ERROR] = "Error",
        [KNOWN_ANY_OBJECT] = "AnyObject",
    };
    return names[known];
}

static void add_to_key(TypeContext *types, uintptr_t word) {
    VECTOR_PUSH(types->arena, &types->tables->key, word);
}

/* The kind says which list is in use, and only an existential has two, which differ in their length word. */
static size_t build_key(TypeContext *types, const Type *type) {
    types->tables->key.count = 0;
    add_to_key(types, type->kind | (uintptr_t)type->throws << 8 | (uintptr_t)type->protocols.count << 9 |
                          (uintptr_t)type->index << 32);
    add_to_key(types, (uintptr_t)type->base);
    add_to_key(types, (uintptr_t)type->nominal | (uintptr_t)type->opaque | (uintptr_t)type->name);
    FOR_EACH (argument, type->arguments)
        add_to_key(types, (uintptr_t)argument);
    FOR_EACH (protocol, type->protocols)
        add_to_key(types, (uintptr_t)protocol);
    FOR_EACH (element, type->elements) {
        add_to_key(types, (uintptr_t)element.label);
        add_to_key(types, (uintptr_t)element.type | (uintptr_t)element.flags << 56);
    }
    return types->tables->key.count * sizeof(uintptr_t);
}

static void absorb(Type *type, const Type *part) {
    type->contents |= part->contents;
    type->size = part->size > UINT32_MAX - type->size ? UINT32_MAX : type->size + part->size;
}

static Type *create(TypeContext *types, const Type *model) {
    Type *type = arena_copy(types->arena, model, sizeof(Type));
    type->id = types->type_count++;
    type->size = 1;
    type->arguments = (TypeList){0};
    type->elements = (TypeElementList){0};
    type->protocols = (NominalList){0};
    if (type->base)
        absorb(type, type->base);
    FOR_EACH (argument, model->arguments) {
        VECTOR_PUSH(types->arena, &type->arguments, argument);
        absorb(type, argument);
    }
    FOR_EACH (element, model->elements) {
        VECTOR_PUSH(types->arena, &type->elements, element);
        absorb(type, element.type);
    }
    FOR_EACH (protocol, model->protocols)
        VECTOR_PUSH(types->arena, &type->protocols, protocol);
    /* A copy of a full list moves on its first push, so nobody can write into an interned type. */
    type->arguments.capacity = type->arguments.count;
    type->elements.capacity = type->elements.count;
    type->protocols.capacity = type->protocols.count;
    return type;
}

static const Type *intern(TypeContext *types, const Type *model) {
    struct TypeTables *tables = types->tables;
    size_t size = build_key(types, model);
    const Type *type = bytes_map_get(&tables->interned, tables->key.items, size);
    if (!type) {
        type = create(types, model);
        bytes_map_put(types->arena, &tables->interned, arena_copy(types->arena, tables->key.items, size),
                      size, type);
    }
    return type;
}

const Type *type_error(TypeContext *types) {
    return intern(types, &(Type){.kind = TYPE_ERROR, .contents = CONTAINS_ERROR});
}

const Type *type_nominal(TypeContext *types, Nominal *nominal, TypeList arguments) {
    return intern(types, &(Type){.kind = TYPE_NOMINAL, .nominal = nominal, .arguments = arguments});
}

static Nominal *known_nominal(const TypeContext *types, KnownNominal known) {
    REQUIRE(types->known[known], "types: '%s' is not declared", known_nominal_name(known));
    return types->known[known];
}

const Type *type_known(TypeContext *types, KnownNominal known) {
    Nominal *nominal = known_nominal(types, known);
    if (nominal->kind == NOMINAL_PROTOCOL)
        return type_existential(types, (NominalList){&nominal, 1, 1}, NULL, (TypeElementList){0});
    return type_nominal(types, nominal, (TypeList){0});
}

const Type *type_optional(TypeContext *types, const Type *wrapped) {
    return type_nominal(types, known_nominal(types, KNOWN_OPTIONAL), (TypeList){&wrapped, 1, 1});
}

const Type *type_array(TypeContext *types, const Type *element) {
    return type_nominal(types, known_nominal(types, KNOWN_ARRAY), (TypeList){&element, 1, 1});
}

const Type *type_void(TypeContext *types) {
    return type_tuple(types, (TypeElementList){0});
}

const Type *type_tuple(TypeContext *types, TypeElementList elements) {
    return intern(types, &(Type){.kind = TYPE_TUPLE, .elements = elements});
}

const Type *type_function(TypeContext *types, TypeElementList parameters, const Type *result, bool throws) {
    return intern(types,
                  &(Type){.kind = TYPE_FUNCTION, .elements = parameters, .base = result, .throws = throws});
}

const Type *type_address(TypeContext *types, const Type *pointee) {
    return intern(types, &(Type){.kind = TYPE_ADDRESS, .base = pointee});
}

const Type *type_metatype(TypeContext *types, const Type *instance) {
    return intern(types, &(Type){.kind = TYPE_METATYPE, .base = instance});
}

/* Whether another entry of the list makes entry `index` redundant. */
static bool is_implied(TypeContext *types, NominalList protocols, uint32_t index) {
    Nominal *protocol = protocols.items[index];
    FOR_EACH (other, protocols)
        if (other == protocol ? other_index < index : protocol_inherits(types, other, protocol))
            return true;
    return false;
}

static int protocol_rank(const Nominal *protocol) {
    return strcmp(protocol->name, "AnyObject") == 0 ? 2 : !protocol->is_library;
}

static bool is_listed_after(const Nominal *protocol, const Nominal *other) {
    int difference = protocol_rank(protocol) - protocol_rank(other);
    return (difference ? difference : strcmp(protocol->name, other->name)) > 0;
}

const Type *type_existential(TypeContext *types, NominalList protocols, const Type *superclass,
                             TypeElementList bindings) {
    Nominal *sorted[protocols.count + 1];
    uint32_t count = 0;
    FOR_EACH (protocol, protocols) {
        if (is_implied(types, protocols, protocol_index))
            continue;
        uint32_t place = count++;
        for (; place > 0 && is_listed_after(sorted[place - 1], protocol); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = protocol;
    }
    return intern(types, &(Type){.kind = TYPE_EXISTENTIAL,
                                 .protocols = {sorted, count, count},
                                 .base = superclass,
                                 .elements = bindings});
}

const Type *type_any(TypeContext *types) {
    return intern(types, &(Type){.kind = TYPE_EXISTENTIAL});
}

const Type *type_any_error(TypeContext *types) {
    return type_known(types, KNOWN_ERROR);
}

const Type *type_new_parameter(TypeContext *types, Name name, uint32_t index) {
    return create(
        types, &(Type){.kind = TYPE_PARAMETER, .name = name, .index = index, .contents = CONTAINS_PARAMETER});
}

const Type *type_unresolved_member(TypeContext *types, const Type *base, Name name) {
    return intern(types,
                  &(Type){.kind = TYPE_MEMBER, .base = base, .name = name, .contents = CONTAINS_MEMBER});
}

const Type *type_opaque(TypeContext *types, Opaque *opaque, TypeList arguments) {
    return intern(
        types,
        &(Type){.kind = TYPE_OPAQUE, .opaque = opaque, .arguments = arguments, .contents = CONTAINS_OPAQUE});
}

const Type *type_variable(TypeContext *types, uint32_t index) {
    return intern(types, &(Type){.kind = TYPE_VARIABLE, .index = index, .contents = CONTAINS_VARIABLE});
}

bool type_is_library_named(const Type *type, const char *name) {
    return type->kind == TYPE_NOMINAL && type->nominal->is_library && strcmp(type->nominal->name, name) == 0;
}

bool type_is_known(const TypeContext *types, const Type *type, KnownNominal known) {
    if (type->kind == TYPE_EXISTENTIAL)
        return type->protocols.count == 1 && !type->base && type->protocols.items[0] == types->known[known];
    return type->kind == TYPE_NOMINAL && type->nominal == types->known[known];
}

bool type_is_collection(const TypeContext *types, const Type *type) {
    return type_is_known(types, type, KNOWN_ARRAY) || type_is_known(types, type, KNOWN_DICTIONARY) ||
           type_is_known(types, type, KNOWN_SET);
}

bool type_is_void(const Type *type) {
    return type->kind == TYPE_TUPLE && type->elements.count == 0;
}

bool type_is_class(const Type *type) {
    return type->kind == TYPE_NOMINAL && type->nominal->kind == NOMINAL_CLASS;
}

const Type *type_wrapped(const TypeContext *types, const Type *type) {
    return type_is_known(types, type, KNOWN_OPTIONAL) ? type->arguments.items[0] : NULL;
}

const Type *type_root(const Type *type) {
    while (type->kind == TYPE_MEMBER)
        type = type->base;
    return type;
}

const Type *type_rewrite(TypeContext *types, const Type *type,
                         const Type *(*replace)(void *state, const Type *part), void *state) {
    const Type *replacement = replace(state, type);
    if (replacement)
        return replacement;

    const Type *arguments[type->arguments.count + 1];
    TypeElement elements[type->elements.count + 1];
    Type model = *type;
    model.arguments.items = arguments;
    model.elements.items = elements;
    model.base = type->base ? type_rewrite(types, type->base, replace, state) : NULL;
    bool is_changed = model.base != type->base;
    FOR_EACH (argument, type->arguments) {
        arguments[argument_index] = type_rewrite(types, argument, replace, state);
        is_changed |= arguments[argument_index] != argument;
    }
    FOR_EACH (element, type->elements) {
        elements[element_index] = element;
        elements[element_index].type = type_rewrite(types, element.type, replace, state);
        is_changed |= elements[element_index].type != element.type;
    }
    if (!is_changed)
        return type;
    if (type->kind == TYPE_MEMBER)
        return type_member(types, model.base, type->name);
    model.contents = type->kind == TYPE_OPAQUE ? CONTAINS_OPAQUE : 0;
    return intern(types, &model);
}

static const Type *replace_parameter(void *state, const Type *part) {
    const TypeList *substitutions = state;
    if (type_is_concrete(part))
        return part;
    if (part->kind != TYPE_PARAMETER)
        return NULL;
    return part->index < substitutions->count ? substitutions->items[part->index] : part;
}

const Type *type_substitute(TypeContext *types, const Type *type, TypeList substitutions) {
    return substitutions.count ? type_rewrite(types, type, replace_parameter, &substitutions) : type;
}

static const Type *replace_opaque(void *state, const Type *part) {
    TypeContext *types = state;
    if (!(part->contents & CONTAINS_OPAQUE))
        return part;
    if (part->kind != TYPE_OPAQUE)
        return NULL;
    if (!part->opaque->underlying && types->resolver.underlying)
        types->resolver.underlying(types->resolver.state, part->opaque);
    if (!part->opaque->underlying)
        return type_error(types);
    return type_substitute(types, part->opaque->underlying, part->arguments);
}

/* An underlying type may name further opaque types; only one defined by itself goes on for ever. */
static const Type *reveal(TypeContext *types, const Type *type) {
    enum { DEEPEST_OPAQUE_NESTING = 256 };
    if (!(type->contents & CONTAINS_OPAQUE))
        return type;
    const Type *revealed = map_get(&types->tables->revealed, type);
    if (revealed)
        return revealed;
    revealed = type;
    for (uint32_t depth = 0; revealed->contents & CONTAINS_OPAQUE; depth++)
        revealed = depth < DEEPEST_OPAQUE_NESTING ? type_rewrite(types, revealed, replace_opaque, types)
                                                  : type_error(types);
    map_put(types->arena, &types->tables->revealed, type, revealed);
    return revealed;
}

const Type *type_specialize(TypeContext *types, const Type *type, TypeList substitutions,
                            const Signature *signature) {
    type = signature_reduce(types, signature, reveal(types, type_substitute(types, type, substitutions)));
    /* Reducing a member of a parameter that is fixed to a concrete type can find another opaque type. */
    return type->contents & CONTAINS_OPAQUE ? type_specialize(types, type, (TypeList){0}, signature) : type;
}

TypeList type_list_substitute(TypeContext *types, TypeList list, TypeList substitutions) {
    TypeList result = {0};
    FOR_EACH (type, list)
        VECTOR_PUSH(types->arena, &result, type_substitute(types, type, substitutions));
    return result;
}
