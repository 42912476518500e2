/* type_name.c: spells types as Swift prints them. */
#include "runtime/describe.h"

#include "runtime/type_layout.h"

typedef struct Speller {
    ApusString *target;
    bool is_qualified;
    bool uses_sugar; /* [T], [K: V] and T?, as people write them */
} Speller;

static void spell(Speller speller, const ApusType *type);

static void put(Speller speller, const char *text) {
    apus_string_append_text(speller.target, text);
}

static void spell_arguments(Speller speller, const ApusType *type, uint32_t start, uint32_t end) {
    for (uint32_t i = start; i < end; i++) {
        put(speller, i > start ? ", " : "");
        if (type->arguments[i].label) {
            put(speller, apus_name(type->arguments[i].label));
            put(speller, ": ");
        }
        spell(speller, type->arguments[i].type);
    }
}

static void spell_nominal(Speller speller, const ApusType *type) {
    const ApusNominal *nominal = apus_type_nominal(type);
    const ApusType *parent =
        nominal->parent == APUS_NONE ? NULL : apus_type_resolve(nominal->parent, type->arguments);
    if (speller.is_qualified) {
        if (parent && apus_type_nominal(parent)->module != nominal->module)
            put(speller, "(extension in main):");
        if (parent)
            spell(speller, parent);
        else
            put(speller, apus_name(nominal->module));
        put(speller, ".");
    }
    put(speller, apus_name(nominal->name));
    uint32_t first_own = parent ? parent->argument_count : 0;
    if (first_own < type->argument_count) {
        put(speller, "<");
        spell_arguments(speller, type, first_own, type->argument_count);
        put(speller, ">");
    }
}

static void spell_existential(Speller speller, const ApusType *type) {
    if (type->argument_count == 0)
        put(speller, "Any");
    for (uint32_t i = 0; i < type->argument_count && !type->arguments[i].label; i++) {
        put(speller, i ? " & " : "");
        spell(speller, type->arguments[i].type);
    }
}

static void spell_wrapped(Speller speller, const char *before, const ApusType *type, const char *after) {
    put(speller, before);
    spell(speller, type->arguments[0].type);
    put(speller, after);
}

static bool spell_with_sugar(Speller speller, const ApusType *type) {
    const ApusNominal *nominal = apus_type_nominal(type);
    const char *name = apus_name(nominal->name);
    if (!speller.uses_sugar || strcmp(apus_name(nominal->module), "Swift") != 0)
        return false;
    if (strcmp(name, "Array") == 0) {
        spell_wrapped(speller, "[", type, "]");
    } else if (strcmp(name, "Optional") == 0) {
        bool is_function = type->arguments[0].type->kind == APUS_KIND_FUNCTION;
        spell_wrapped(speller, is_function ? "(" : "", type, is_function ? ")?" : "?");
    } else if (strcmp(name, "Dictionary") == 0) {
        spell_wrapped(speller, "[", type, ": ");
        spell(speller, type->arguments[1].type);
        put(speller, "]");
    } else {
        return false;
    }
    return true;
}

static void spell_storage(Speller speller, const ApusType *type) {
    if (type->index == APUS_TYPE_BYTES) {
        put(speller, "storage of String");
    } else if (type->index == APUS_TYPE_WEAK_CELL) {
        put(speller, "weak reference");
    } else if (type->kind == APUS_KIND_BUFFER) {
        spell_wrapped(speller, "storage of [", type, "]");
    } else if (type->kind == APUS_KIND_BOX) {
        spell_wrapped(speller, type->detail ? "captured variable of " : "boxed ", type, "");
    } else {
        const ApusNominal *owner = apus_type_nominal(type->arguments[0].type);
        spell_wrapped(speller, "", type, ".");
        put(speller, apus_name(apus_tables.items[owner->fields.first + type->detail].name));
    }
}

static void spell(Speller speller, const ApusType *type) {
    switch (type->kind) {
    case APUS_KIND_BUFFER:
    case APUS_KIND_BOX:
    case APUS_KIND_CELL: spell_storage(speller, type); break;
    case APUS_KIND_CONTEXT: put(speller, apus_name(apus_type_nominal(type)->name)); break;
    case APUS_KIND_TUPLE:
        put(speller, "(");
        spell_arguments(speller, type, 0, type->argument_count);
        put(speller, ")");
        break;
    case APUS_KIND_FUNCTION:
        put(speller, "(");
        spell_arguments(speller, type, 0, type->argument_count - 1);
        put(speller, type->detail ? ") throws -> " : ") -> ");
        spell(speller, type->arguments[type->argument_count - 1].type);
        break;
    case APUS_KIND_ADDRESS: spell_wrapped(speller, "inout ", type, ""); break;
    case APUS_KIND_METATYPE:
        if (type->arguments[0].type->kind == APUS_KIND_FUNCTION)
            spell_wrapped(speller, "(", type, ").Type");
        else
            spell_wrapped(speller, "", type, ".Type");
        break;
    case APUS_KIND_EXISTENTIAL: spell_existential(speller, type); break;
    default:
        if (!spell_with_sugar(speller, type))
            spell_nominal(speller, type);
    }
}

void apus_append_type_name(ApusString *target, bool is_qualified, const ApusType *type) {
    spell((Speller){.target = target, .is_qualified = is_qualified}, type);
}

const char *apus_type_name(const ApusType *type) {
    ApusString name = APUS_STRING_EMPTY;
    spell((Speller){.target = &name, .uses_sugar = true}, type);
    const char *kept = arena_string(&apus_type_arena, apus_string_bytes(&name), apus_string_count(name));
    apus_string_release(name);
    return kept;
}
