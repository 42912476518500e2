/* describe.c: prints any value, by its own description if it has one and else by its structure. */
#include "runtime/describe.h"

#include "runtime/cast.h"
#include "runtime/counts.h"
#include "runtime/environment.h"
#include "runtime/support/number_format.h"
#include "runtime/value.h"

typedef void Getter(ApusEnvironment *environment, ApusString *result, const void *self);

static bool append_own_description(const void *value, ApusString *target, bool is_debug,
                                   const ApusType *type) {
    if (!apus_conforms_to_role(type, is_debug ? APUS_ROLE_DEBUG_DESCRIBED : APUS_ROLE_DESCRIBED))
        return false;
    ApusTarget getter =
        apus_find_method(is_debug ? APUS_METHOD_DEBUG_DESCRIPTION : APUS_METHOD_DESCRIPTION, type, NULL, 0);
    if (!getter.entry)
        return false;
    ApusString description;
    apus_count_call(type);
    ((Getter *)getter.entry)(getter.environment, &description, value);
    apus_string_append(target, description);
    apus_string_release(description);
    return true;
}

static void append_integer(const void *value, ApusString *target, const ApusType *type) {
    uint64_t bits = 0;
    memcpy(&bits, value, type->layout.size);
    uint32_t unused_bits = 8 * (sizeof bits - type->layout.size);
    if (type->kind == APUS_KIND_SIGNED)
        apus_string_append_int(target, (int64_t)(bits << unused_bits) >> unused_bits);
    else
        apus_string_append_uint(target, bits);
}

/* False for any other type. These are spared the dispatch. */
static bool append_primitive(const void *value, ApusString *target, bool is_debug, const ApusType *type) {
    if (type->kind == APUS_KIND_BOOL)
        apus_string_append_text(target, *(const bool *)value ? "true" : "false");
    else if (type->kind == APUS_KIND_SIGNED || type->kind == APUS_KIND_UNSIGNED)
        append_integer(value, target, type);
    else if (type->kind == APUS_KIND_REAL && type->layout.size == sizeof(float))
        apus_string_append_float(target, *(const float *)value);
    else if (type->kind == APUS_KIND_REAL)
        apus_string_append_double(target, *(const double *)value);
    else if (apus_type_has_role(type, APUS_ROLE_STRING))
        (is_debug ? apus_string_append_quoted : apus_string_append)(target, *(const ApusString *)value);
    else
        return false;
    return true;
}

static void append_fields(const char *value, ApusString *target, const ApusType *type) {
    apus_string_append_text(target, "(");
    for (uint32_t i = 0; i < type->field_count; i++) {
        ApusField field = type->fields[i];
        apus_string_append_text(target, i ? ", " : "");
        if (field.name) {
            apus_string_append_text(target, apus_name(field.name));
            apus_string_append_text(target, ": ");
        }
        apus_describe(value + field.offset, target, true, field.type);
    }
    apus_string_append_text(target, ")");
}

static void append_case(const void *value, ApusString *target, bool is_debug, const ApusType *type) {
    ApusField field = type->fields[apus_enum_case(value, type)];
    if (is_debug) {
        apus_append_type_name(target, true, type);
        apus_string_append_text(target, ".");
    }
    apus_string_append_text(target, apus_name(field.name));
    const ApusType *payload = field.type;
    if (!payload)
        return;
    if (payload->kind == APUS_KIND_CELL) {
        const ApusObject *cell = *(ApusObject *const *)value;
        payload = apus_type_of(cell)->content;
        value = cell + 1;
    }
    bool needs_parentheses = payload->kind != APUS_KIND_TUPLE;
    apus_string_append_text(target, needs_parentheses ? "(" : "");
    apus_describe(value, target, true, payload);
    apus_string_append_text(target, needs_parentheses ? ")" : "");
}

void apus_describe(const void *value, ApusString *target, bool is_debug, const ApusType *type) {
    apus_open_existentials(&value, &type);
    if (type->kind == APUS_KIND_CLASS)
        type = apus_dynamic_type(value, type);
    if (append_primitive(value, target, is_debug, type) ||
        append_own_description(value, target, is_debug, type) ||
        append_own_description(value, target, !is_debug, type))
        return;
    switch (type->kind) {
    case APUS_KIND_STRUCT:
        apus_append_type_name(target, is_debug, type);
        append_fields(value, target, type);
        break;
    case APUS_KIND_TUPLE: append_fields(value, target, type); break;
    case APUS_KIND_ENUM: append_case(value, target, is_debug, type); break;
    case APUS_KIND_FUNCTION: apus_string_append_text(target, "(Function)"); break;
    case APUS_KIND_METATYPE: apus_append_type_name(target, is_debug, *(const ApusType *const *)value); break;
    default: apus_append_type_name(target, true, type);
    }
}
