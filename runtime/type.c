/* type.c: interns descriptors, and makes them from the program's terms. */
#include "runtime/type.h"

#include "base/map.h"
#include "runtime/process.h"
#include "runtime/type_layout.h"

ApusType apus_types[APUS_TYPE_LIMIT];
Arena apus_type_arena;

static uint32_t type_count;
static BytesMap types_by_key;
static const ApusType **types_by_term; /* for concrete terms */

typedef struct TypeKey {
    ApusKind kind;
    uint32_t detail;
} TypeKey;

static ApusType *add_type(ApusKind kind, uint32_t detail) {
    if (type_count == APUS_TYPE_LIMIT)
        apus_trap("The script has made more than %d types", APUS_TYPE_LIMIT);
    ApusType *type = &apus_types[type_count];
    *type = (ApusType){.index = type_count++, .kind = kind, .detail = detail};
    return type;
}

static const ApusType *intern(ApusKind kind, uint32_t detail, const ApusArgument *arguments, uint32_t count) {
    char key[sizeof(TypeKey) + count * sizeof *arguments];
    memcpy(key, &(TypeKey){kind, detail}, sizeof(TypeKey));
    memcpy(key + sizeof(TypeKey), arguments, count * sizeof *arguments);
    const ApusType *known = bytes_map_get(&types_by_key, key, sizeof key);
    if (known)
        return known;

    const char *kept = arena_copy(&apus_type_arena, key, sizeof key);
    ApusType *type = add_type(kind, detail);
    type->arguments = (const ApusArgument *)(kept + sizeof(TypeKey));
    type->argument_count = count;
    bytes_map_put(&apus_type_arena, &types_by_key, kept, sizeof key, type);
    return type;
}

const ApusNominal *apus_type_nominal(const ApusType *type) {
    return type->kind <= APUS_KIND_REFERENCE ? &apus_tables.nominals[type->detail] : NULL;
}

bool apus_type_has_role(const ApusType *type, ApusRole role) {
    const ApusNominal *nominal = apus_type_nominal(type);
    return nominal && nominal->role == role;
}

static const ApusType *evaluate(uint32_t index, const ApusArgument *arguments);

static const ApusType *evaluate_superclass(const ApusType *type) {
    if (type->kind != APUS_KIND_CLASS || apus_type_nominal(type)->superclass == APUS_NONE)
        return NULL;
    return evaluate(apus_type_nominal(type)->superclass, type->arguments);
}

static const ApusType *evaluate_associated(const ApusType *type, uint32_t name) {
    for (; type && apus_type_nominal(type); type = evaluate_superclass(type)) {
        ApusRange range = apus_type_nominal(type)->associated_types;
        for (const ApusItem *item = &apus_tables.items[range.first]; range.count--; item++)
            if (item->name == name)
                return evaluate(item->term, type->arguments);
    }
    return NULL;
}

static const ApusType *evaluate(uint32_t index, const ApusArgument *arguments) {
    if (types_by_term[index])
        return types_by_term[index];
    const ApusTerm *term = &apus_tables.terms[index];
    if (term->kind == APUS_KIND_PARAMETER)
        return arguments[term->detail].type;

    ApusArgument parts[term->arguments.count + 1];
    for (uint32_t i = 0; i < term->arguments.count; i++) {
        const ApusItem *item = &apus_tables.items[term->arguments.first + i];
        parts[i] = (ApusArgument){evaluate(item->term, arguments), item->name};
    }
    if (term->kind != APUS_KIND_MEMBER)
        return intern(term->kind, term->detail, parts, term->arguments.count);
    /* A condition may ask about a member that these arguments lack. Void then fails the condition. */
    const ApusType *member = evaluate_associated(parts[0].type, term->detail);
    return member ? member : intern(APUS_KIND_TUPLE, 0, parts, 0);
}

static const ApusType *for_values_if_any(const ApusType *type) {
    return type ? apus_type_for_values(type) : NULL;
}

const ApusType *apus_type_resolve(uint32_t term, const ApusArgument *arguments) {
    return apus_type_for_values(evaluate(term, arguments));
}

const ApusType *apus_type_wrap(ApusKind kind, uint32_t detail, const ApusType *argument) {
    return apus_type_for_values(intern(kind, detail, &(ApusArgument){argument, 0}, 1));
}

const ApusType *apus_type_argument(const ApusType *type, uint32_t index) {
    return apus_type_for_values(type->arguments[index].type);
}

const ApusType *apus_type_superclass(const ApusType *type) {
    return for_values_if_any(evaluate_superclass(type));
}

const ApusType *apus_type_associated(const ApusType *type, uint32_t name) {
    return for_values_if_any(evaluate_associated(type, name));
}

uint32_t apus_type_count(void) {
    return type_count;
}

int64_t apus_type_size(const ApusType *type) {
    return type->layout.size;
}

int64_t apus_type_alignment(const ApusType *type) {
    return type->layout.alignment;
}

/* The fixed types hold bytes that own nothing, and have no arguments. */
static void add_fixed_type(ApusKind kind, uint32_t object_size) {
    static const ApusType byte = {.has_layout = true, .layout = {.size = 1, .alignment = 1}};
    ApusType *type = add_type(kind, 0);
    apus_type_hold_elements(type, &byte);
    type->object_size = object_size;
    type->has_object_layout = true;
}

void apus_types_load(void) {
    add_fixed_type(APUS_KIND_BUFFER, sizeof(ApusBuffer));
    add_fixed_type(APUS_KIND_BOX, sizeof(ApusObject) + sizeof(ApusObject *));

    uint32_t count = apus_row_count(APUS_TABLE_STATIC_TYPES);
    types_by_term = ARENA_ARRAY(&apus_type_arena, const ApusType *, apus_row_count(APUS_TABLE_TERMS));
    for (uint32_t i = 0; i < count; i++) {
        ApusStaticType row = apus_tables.static_types[i];
        types_by_term[row.term] = evaluate(row.term, NULL);
        if (row.entry != APUS_NONE)
            apus_types[APUS_FIXED_TYPE_COUNT + i].singleton.entry = apus_tables.program->code[row.entry];
    }
    for (uint32_t i = 0; i < count; i++)
        apus_type_for_objects(apus_type_for_values(&apus_types[APUS_FIXED_TYPE_COUNT + i]));
}
