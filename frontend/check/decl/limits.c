/* limits.c: refuses types that are too large to compile. A few lines can double a type's size again and
 * again, and the later phases walk a type as a tree and split a value into its scalars. */
#include "frontend/check/decl/limits.h"

#include "frontend/check/decl/internal.h"

enum { MOST_TYPE_PARTS = 20000, MOST_STORED_VALUES = 20000, MOST_SUPERCLASSES = 200 };

const Type *limit_type(Checker *checker, const Type *type, Span span) {
    if (type->size <= MOST_TYPE_PARTS)
        return type;
    diag_error(checker->log, span, "the type here is too large: it has more than %d parts", MOST_TYPE_PARTS);
    return type_error(checker->types);
}

/* An enum holds one case at a time. */
static uintptr_t stored_values(Checker *checker, const Type *type) {
    Map *known = &checker->declarations->stored_value_counts;
    uintptr_t count = (uintptr_t)map_get(known, type);
    if (count || type_is_class(type))
        return count ? count : 1;
    bool is_enum = type->nominal && type->nominal->kind == NOMINAL_ENUM;
    for (uint32_t i = 0; i < type_field_count(checker->types, type) && count <= MOST_STORED_VALUES; i++) {
        const Type *field = type_field(checker->types, type, i);
        bool is_inline = field && !(is_enum && type->nominal->fields.items[i].is_indirect);
        uintptr_t part = is_inline ? stored_values(checker, field) : 1;
        count = !is_enum ? count + part : part > count ? part : count;
    }
    count = count ? count : 1;
    map_put(checker->arena, known, type, (void *)count);
    return count;
}

void limit_stored_values(Checker *checker, Nominal *nominal) {
    const Type *type = nominal_declared_type(checker, nominal);
    if (map_get(&checker->declarations->finite_types, type) &&
        stored_values(checker, type) > MOST_STORED_VALUES)
        diag_error(checker->log, nominal->span, "'%s' is too large: it holds more than %d values in line",
                   nominal->name, MOST_STORED_VALUES);
}

bool limit_allows_superclass(Checker *checker, const Type *superclass, Span span) {
    uint32_t count = 0;
    for (; superclass && count <= MOST_SUPERCLASSES; superclass = superclass->nominal->superclass)
        count++;
    if (count > MOST_SUPERCLASSES)
        diag_error(checker->log, span, "a class may have at most %d superclasses", MOST_SUPERCLASSES);
    return count <= MOST_SUPERCLASSES;
}
