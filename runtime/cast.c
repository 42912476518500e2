/* cast.c: checked casts, which look through existentials and optionals and into arrays and tuples. */
#include "runtime/cast.h"

#include "runtime/type_layout.h"
#include "runtime/value.h"

enum { CASE_NONE, CASE_SOME };

static bool satisfies(const ApusType *type, const ApusType *bound);

static bool conditions_hold(const ApusConformance *conformance, const ApusType *type) {
    for (uint32_t i = 0; i < conformance->conditions.count; i++) {
        ApusCondition condition = apus_tables.conditions[conformance->conditions.first + i];
        const ApusType *subject = apus_type_resolve(condition.subject, type->arguments);
        const ApusType *bound = apus_type_resolve(condition.bound, type->arguments);
        if (condition.is_same ? subject != bound : !satisfies(subject, bound))
            return false;
    }
    return true;
}

/* The protocol is named by its index or else by its role. */
static bool conforms(const ApusType *type, uint32_t protocol, ApusRole role) {
    for (; type && apus_type_nominal(type); type = apus_type_superclass(type)) {
        ApusRange range = apus_type_nominal(type)->conformances;
        for (const ApusConformance *row = &apus_tables.conformances[range.first]; range.count--; row++)
            if (role ? apus_tables.nominals[row->protocol].role == role : row->protocol == protocol)
                return conditions_hold(row, type);
    }
    return false;
}

bool apus_conforms_to_role(const ApusType *type, ApusRole role) {
    return conforms(type, APUS_NONE, role);
}

static bool satisfies_existential(const ApusType *type, const ApusType *existential) {
    for (uint32_t i = 0; i < existential->argument_count; i++) {
        ApusArgument part = existential->arguments[i];
        if (part.label ? apus_type_associated(type, part.label) != part.type : !satisfies(type, part.type))
            return false;
    }
    return true;
}

bool apus_is_subclass(const ApusType *type, const ApusType *bound) {
    while (type && type != bound)
        type = apus_type_superclass(type);
    return type != NULL;
}

/* Whether the type is the bound, a subclass of it, or conforms to it. */
static bool satisfies(const ApusType *type, const ApusType *bound) {
    if (bound->kind == APUS_KIND_EXISTENTIAL)
        return type == bound || satisfies_existential(type, bound);
    if (apus_type_has_role(bound, APUS_ROLE_ANY_OBJECT))
        return type->kind == APUS_KIND_CLASS;
    if (bound->kind == APUS_KIND_PROTOCOL)
        return conforms(type, bound->detail, APUS_ROLE_NONE);
    return apus_is_subclass(type, bound);
}

static bool cast(void *result, const ApusType *target, const void *source, const ApusType *type);

static bool cast_tuple(char *result, const ApusType *target, const char *source, const ApusType *type) {
    if (target->field_count != type->field_count)
        return false;
    apus_value_clear(result, target);
    for (uint32_t i = 0; i < type->field_count; i++) {
        ApusField from = type->fields[i];
        ApusField to = target->fields[i];
        bool labels_agree = !from.name || !to.name || from.name == to.name;
        if (!labels_agree || !cast(result + to.offset, to.type, source + from.offset, from.type)) {
            apus_value_clear(result + to.offset, to.type);
            apus_value_release(result, target);
            return false;
        }
    }
    return true;
}

static bool cast_array(ApusBuffer **result, const ApusType *target, const ApusBuffer *source,
                       const ApusType *type) {
    const ApusType *from = apus_type_argument(type, 0);
    const ApusType *to = apus_type_argument(target, 0);
    ApusBuffer *buffer = apus_buffer_allocate(apus_type_for_objects(target->fields[0].type), source->count);
    for (int64_t i = 0; i < source->count; i++, buffer->count++) {
        if (!cast(buffer->elements + i * to->layout.size, to, source->elements + i * from->layout.size,
                  from)) {
            apus_release(buffer);
            return false;
        }
    }
    *result = buffer;
    return true;
}

static bool function_converts(const ApusType *type, const ApusType *target) {
    if (type->argument_count != target->argument_count || type->detail > target->detail)
        return false;
    for (uint32_t i = 0; i < type->argument_count; i++)
        if (type->arguments[i].type != target->arguments[i].type)
            return false;
    return true;
}

static bool has_same_bits(const ApusType *target, const void *source, const ApusType *type) {
    if (type->kind != target->kind)
        return false;
    if (type->kind == APUS_KIND_FUNCTION)
        return function_converts(type, target);
    if (type->kind == APUS_KIND_METATYPE)
        return satisfies(*(const ApusType *const *)source, target->arguments[0].type);
    return satisfies(type, target);
}

static bool cast_to_optional(void *result, const ApusType *target, const void *source, const ApusType *type) {
    if (apus_type_has_role(type, APUS_ROLE_OPTIONAL)) {
        if (apus_enum_case(source, type) == CASE_NONE) {
            apus_enum_set_case(result, CASE_NONE, target);
            return true;
        }
        type = type->fields[CASE_SOME].type;
    }
    if (!cast(result, target->fields[CASE_SOME].type, source, type))
        return false;
    apus_enum_set_case(result, CASE_SOME, target);
    return true;
}

static bool cast_hashable(void *result, const ApusType *target, const void *source, const ApusType *type) {
    type = type->fields[0].type;
    apus_open_existentials(&source, &type);
    return cast(result, target, source, type->fields[0].type);
}

/* On failure `result` holds nothing. */
static bool cast(void *result, const ApusType *target, const void *source, const ApusType *type) {
    apus_open_existentials(&source, &type);
    if (type->kind == APUS_KIND_CLASS)
        type = apus_dynamic_type(source, type);
    if (has_same_bits(target, source, type)) {
        apus_value_copy(result, source, type);
        return true;
    }
    if (target->kind == APUS_KIND_EXISTENTIAL && satisfies(type, target)) {
        apus_value_copy(apus_existential_begin(result, type), source, type);
        return true;
    }
    if (apus_type_has_role(target, APUS_ROLE_OPTIONAL))
        return cast_to_optional(result, target, source, type);
    if (apus_type_has_role(type, APUS_ROLE_OPTIONAL))
        return apus_enum_case(source, type) == CASE_SOME &&
               cast(result, target, source, type->fields[CASE_SOME].type);
    if (apus_type_has_role(type, APUS_ROLE_ANY_HASHABLE))
        return cast_hashable(result, target, source, type);
    if (type->kind == APUS_KIND_TUPLE && target->kind == APUS_KIND_TUPLE)
        return cast_tuple(result, target, source, type);
    if (apus_type_has_role(type, APUS_ROLE_ARRAY) && apus_type_has_role(target, APUS_ROLE_ARRAY))
        return cast_array(result, target, *(ApusBuffer *const *)source, type);
    return false;
}

void apus_cast(void *result, const void *source, const ApusType *source_type, const ApusType *optional) {
    bool succeeds = cast(result, optional->fields[CASE_SOME].type, source, source_type);
    apus_enum_set_case(result, succeeds ? CASE_SOME : CASE_NONE, optional);
}
