/* type_text.c: spells a type for diagnostics. */
#include "ir/nominal.h"

#include <string.h>

/* A type that shares parts can be exponentially long as text. */
enum { LONGEST_TEXT = 4000 };

typedef struct Writer {
    TypeContext *types;
    VECTOR(char) text;
} Writer;

static void write_type(Writer *writer, const Type *type);

static void write_text(Writer *writer, const char *text) {
    for (; *text; text++)
        VECTOR_PUSH(writer->types->arena, &writer->text, *text);
}

static void write_between(Writer *writer, const char *before, const Type *type, const char *after) {
    write_text(writer, before);
    write_type(writer, type);
    write_text(writer, after);
}

static bool is_written_with_any(const TypeContext *types, const Type *type) {
    return type->kind == TYPE_EXISTENTIAL && type->protocols.count > 0 &&
           !type_is_known(types, type, KNOWN_ANY_OBJECT);
}

static void write_with_suffix(Writer *writer, const Type *type, const char *suffix) {
    bool is_loose =
        type->kind == TYPE_FUNCTION || type->kind == TYPE_OPAQUE || is_written_with_any(writer->types, type);
    write_between(writer, is_loose ? "(" : "", type, is_loose ? ")" : "");
    write_text(writer, suffix);
}

static void write_element(Writer *writer, TypeElement element) {
    if (element.label) {
        write_text(writer, element.label);
        write_text(writer, ": ");
    }
    if (element.flags & ELEMENT_AUTOCLOSURE)
        write_text(writer, "@autoclosure ");
    if (element.flags & ELEMENT_VARIADIC && element.type->arguments.count == 1)
        write_with_suffix(writer, element.type->arguments.items[0], "...");
    else
        write_type(writer, element.type);
}

static void write_elements(Writer *writer, TypeElementList elements) {
    write_text(writer, "(");
    FOR_EACH (element, elements) {
        write_text(writer, element_index ? ", " : "");
        write_element(writer, element);
    }
    write_text(writer, ")");
}

static void write_qualified(Writer *writer, const Nominal *nominal, TypeList arguments) {
    uint32_t outer_count = 0;
    if (nominal->parent) {
        const Signature *outer =
            arguments.count ? nominal_header(writer->types, nominal->parent)->signature : NULL;
        outer_count = outer && outer->parameters.count <= arguments.count ? outer->parameters.count : 0;
        write_qualified(writer, nominal->parent, (TypeList){arguments.items, outer_count, outer_count});
        write_text(writer, ".");
    }
    write_text(writer, nominal->name);
    for (uint32_t i = outer_count; i < arguments.count; i++)
        write_between(writer, i == outer_count ? "<" : ", ", arguments.items[i],
                      i + 1 == arguments.count ? ">" : "");
}

static void write_nominal(Writer *writer, const Type *type) {
    const Type *const *arguments = type->arguments.items;
    if (type_is_known(writer->types, type, KNOWN_OPTIONAL)) {
        write_with_suffix(writer, arguments[0], "?");
    } else if (type_is_known(writer->types, type, KNOWN_ARRAY)) {
        write_between(writer, "[", arguments[0], "]");
    } else if (type_is_known(writer->types, type, KNOWN_DICTIONARY)) {
        write_between(writer, "[", arguments[0], ": ");
        write_between(writer, "", arguments[1], "]");
    } else {
        write_qualified(writer, type->nominal, type->arguments);
    }
}

static void write_constraint(Writer *writer, const Type *existential) {
    if (existential->base)
        write_type(writer, existential->base);
    else if (existential->protocols.count == 0)
        write_text(writer, "Any");
    FOR_EACH (protocol, existential->protocols) {
        write_text(writer, protocol_index || existential->base ? " & " : "");
        write_text(writer, protocol->name);
    }
    FOR_EACH (binding, existential->elements)
        write_between(writer, binding_index ? ", " : "<", binding.type,
                      binding_index + 1 == existential->elements.count ? ">" : "");
}

static void write_type(Writer *writer, const Type *type) {
    if (writer->text.count > LONGEST_TEXT) {
        write_text(writer, "...");
        return;
    }
    switch (type->kind) {
    case TYPE_ERROR:
    case TYPE_VARIABLE: write_text(writer, "_"); break;
    case TYPE_NOMINAL: write_nominal(writer, type); break;
    case TYPE_TUPLE: write_elements(writer, type->elements); break;
    case TYPE_FUNCTION:
        write_elements(writer, type->elements);
        write_between(writer, type->throws ? " throws -> " : " -> ", type->base, "");
        break;
    case TYPE_ADDRESS: write_between(writer, "inout ", type->base, ""); break;
    case TYPE_METATYPE:
        if (type->base->kind == TYPE_EXISTENTIAL)
            write_between(writer, "", type->base, ".Type");
        else
            write_with_suffix(writer, type->base, ".Type");
        break;
    case TYPE_EXISTENTIAL:
        write_text(writer, is_written_with_any(writer->types, type) ? "any " : "");
        write_constraint(writer, type);
        break;
    case TYPE_PARAMETER: write_text(writer, type->name); break;
    case TYPE_MEMBER:
        write_with_suffix(writer, type->base, ".");
        write_text(writer, type->name);
        break;
    case TYPE_OPAQUE:
        write_text(writer, "some ");
        write_constraint(writer, type->opaque->constraint);
        break;
    }
}

const char *type_text(TypeContext *types, const Type *type) {
    Writer writer = {.types = types};
    write_type(&writer, type);
    return arena_string(types->arena, writer.text.items, writer.text.count);
}
