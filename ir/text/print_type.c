/* print_type.c: writes names, types and generic signatures so that they read back as the same. */
#include "ir/text/printer.h"

#include <ctype.h>
#include <string.h>

void printer_write(Printer *printer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(printer->stream, format, arguments);
    va_end(arguments);
}

void printer_text(Printer *printer, Text text) {
    printer_write(printer, "\"");
    for (size_t i = 0; i < text.length; i++) {
        unsigned char byte = (unsigned char)text.bytes[i];
        if (byte < ' ' || byte == 0x7f || byte == '"' || byte == '\\')
            printer_write(printer, "\\%02x", byte);
        else
            printer_write(printer, "%c", byte);
    }
    printer_write(printer, "\"");
}

static bool is_plain(Name name, bool allows_dots) {
    for (const char *byte = name; *byte; byte++)
        if (!spelling_is_word_byte(*byte) && !(allows_dots && *byte == '.'))
            return false;
    return *name != '\0';
}

void printer_name(Printer *printer, Name name) {
    if (is_plain(name, false) && !isdigit((unsigned char)*name) &&
        spelling_find(spelled_reserved_words, name) < 0)
        printer_write(printer, "%s", name);
    else
        printer_text(printer, (Text){name, strlen(name)});
}

void printer_symbol(Printer *printer, Name name) {
    printer_write(printer, "@");
    if (is_plain(name, true))
        printer_write(printer, "%s", name);
    else
        printer_text(printer, (Text){name, strlen(name)});
}

void printer_attribute(Printer *printer, uint32_t *count, const char *word) {
    printer_write(printer, "%s%s", (*count)++ ? ", " : " [", word);
}

void printer_flags(Printer *printer, uint32_t *count, const char *const *words, uint32_t flags) {
    for (uint32_t bit = 0; words[bit]; bit++)
        if (flags >> bit & 1)
            printer_attribute(printer, count, words[bit]);
}

void printer_end_attributes(Printer *printer, uint32_t count) {
    if (count)
        printer_write(printer, "]");
}

static const char *qualified_name(Arena *arena, const Nominal *nominal) {
    if (!nominal->parent)
        return nominal->name;
    return arena_format(arena, "%s\\%s", qualified_name(arena, nominal->parent), nominal->name);
}

/* The parser knows the library's special types by their names, so no other may take one. */
static bool is_name_taken(const Printer *printer, const Nominal *nominal, const char *name) {
    for (KnownNominal known = 0; known < KNOWN_NOMINAL_COUNT; known++)
        if (strcmp(known_nominal_name(known), name) == 0)
            return printer->module->types->known[known] != nominal;
    return bytes_map_get(&printer->taken_names, name, strlen(name)) != NULL;
}

static const char *unique_name(Printer *printer, Nominal *nominal) {
    const char *name = map_get(&printer->nominal_names, nominal);
    if (name)
        return name;
    const char *stem = name = qualified_name(&printer->arena, nominal);
    for (uint32_t number = 2; is_name_taken(printer, nominal, name); number++)
        name = arena_format(&printer->arena, "%s#%u", stem, number);
    bytes_map_put(&printer->arena, &printer->taken_names, name, strlen(name), nominal);
    map_put(&printer->arena, &printer->nominal_names, nominal, name);
    VECTOR_PUSH(&printer->arena, &printer->nominals, nominal);
    return name;
}

static bool is_parameter_name(const Signature *scope, uint32_t count, const char *name) {
    for (uint32_t i = 0; scope && i < count && i < scope->parameters.count; i++)
        if (strcmp(scope->parameters.items[i]->name, name) == 0)
            return true;
    return false;
}

/* A leading dot reaches past a generic parameter of the same name. */
void printer_nominal_name(Printer *printer, Nominal *nominal) {
    const char *name = unique_name(printer, nominal);
    if (is_parameter_name(printer->scope, UINT32_MAX, name))
        printer_write(printer, ".");
    printer_name(printer, name);
}

static void print_parameter(Printer *printer, const Type *type) {
    const Signature *scope = printer->scope;
    Name name = scope && type->index < scope->parameters.count ? scope->parameters.items[type->index]->name
                                                               : type->name;
    if (is_parameter_name(scope, type->index, name))
        name = arena_format(&printer->arena, "%s#%u", name, type->index);
    printer_name(printer, name);
}

void printer_type_arguments(Printer *printer, TypeList types) {
    FOR_EACH (type, types) {
        printer_write(printer, type_index ? ", " : "<");
        printer_type(printer, type);
    }
    if (types.count)
        printer_write(printer, ">");
}

static void print_elements(Printer *printer, TypeElementList elements) {
    printer_write(printer, "(");
    FOR_EACH (element, elements) {
        printer_write(printer, "%s", element_index ? ", " : "");
        if (element.label) {
            printer_name(printer, element.label);
            printer_write(printer, ": ");
        }
        printer_type(printer, element.type);
        uint32_t count = 0;
        printer_flags(printer, &count, spelled_element_flags, element.flags);
        printer_end_attributes(printer, count);
    }
    printer_write(printer, ")");
}

static void print_existential(Printer *printer, const Type *type) {
    if (!type->base && !type->protocols.count) {
        printer_write(printer, "Any");
        return;
    }
    printer_write(printer, "any ");
    if (type->base)
        printer_type(printer, type->base);
    FOR_EACH (protocol, type->protocols) {
        printer_write(printer, "%s", protocol_index || type->base ? " & " : "");
        printer_nominal_name(printer, protocol);
    }
    if (type->elements.count)
        print_elements(printer, type->elements);
}

static void print_metatype(Printer *printer, const Type *instance) {
    bool is_loose = instance->kind == TYPE_FUNCTION || instance->kind == TYPE_EXISTENTIAL;
    printer_write(printer, "%s", is_loose ? "{" : "");
    printer_type(printer, instance);
    printer_write(printer, "%s.Type", is_loose ? "}" : "");
}

void printer_type(Printer *printer, const Type *type) {
    switch (type->kind) {
    case TYPE_NOMINAL:
        printer_nominal_name(printer, type->nominal);
        printer_type_arguments(printer, type->arguments);
        break;
    case TYPE_TUPLE: print_elements(printer, type->elements); break;
    case TYPE_FUNCTION:
        print_elements(printer, type->elements);
        printer_write(printer, type->throws ? " throws -> " : " -> ");
        printer_type(printer, type->base);
        break;
    case TYPE_ADDRESS:
        printer_write(printer, "inout ");
        printer_type(printer, type->base);
        break;
    case TYPE_METATYPE: print_metatype(printer, type->base); break;
    case TYPE_EXISTENTIAL: print_existential(printer, type); break;
    case TYPE_PARAMETER: print_parameter(printer, type); break;
    case TYPE_MEMBER:
        printer_type(printer, type->base);
        printer_write(printer, ".");
        printer_name(printer, type->name);
        break;
    case TYPE_ERROR:
    case TYPE_OPAQUE:
    case TYPE_VARIABLE: printer_write(printer, "<%s>", type_text(printer->module->types, type)); break;
    }
}

void printer_requirements(Printer *printer, RequirementList requirements) {
    FOR_EACH (requirement, requirements) {
        printer_write(printer, requirement_index ? ", " : " where ");
        printer_type(printer, requirement.subject);
        printer_write(printer, requirement.kind == REQUIREMENT_SAME ? " = " : ": ");
        if (requirement.kind == REQUIREMENT_CONFORMS)
            printer_nominal_name(printer, requirement.protocol);
        else
            printer_type(printer, requirement.other);
    }
}

void printer_signature(Printer *printer, const Signature *signature) {
    printer->scope = signature;
    if (!signature || !signature->parameters.count)
        return;
    FOR_EACH (parameter, signature->parameters) {
        printer_write(printer, parameter_index ? ", " : "<");
        printer_type(printer, parameter);
    }
    printer_requirements(printer, signature->requirements);
    printer_write(printer, ">");
}
