/* parse_type.c: reads types, requirements and generic signatures. */
#include "ir/text/reader.h"

enum { DEEPEST_TYPE = 500 };

static const Nominal *peek_nominal(const Reader *reader) {
    return map_get(&reader->nominals,
                   reader_peek(reader, reader_token_is(reader_peek(reader, 0), "."))->text);
}

Nominal *reader_nominal(Reader *reader) {
    reader_accept(reader, ".");
    const IrToken *token = reader_peek(reader, 0);
    Nominal *nominal = map_get(&reader->nominals, reader_name(reader));
    if (!nominal)
        reader_fail(reader, token, "there is no type named '%s'", token->text);
    return nominal;
}

static const Type *peek_parameter(const Reader *reader) {
    const IrToken *token = reader_peek(reader, 0);
    if (reader->scope && (token->kind == IR_TOKEN_WORD || token->kind == IR_TOKEN_STRING))
        FOR_EACH (parameter, reader->scope->parameters)
            if (parameter->name == token->text)
                return parameter;
    return NULL;
}

static bool is_at_protocol(const Reader *reader) {
    const Nominal *nominal = peek_nominal(reader);
    return nominal && nominal->kind == NOMINAL_PROTOCOL && !peek_parameter(reader);
}

TypeList reader_type_arguments(Reader *reader) {
    TypeList arguments = {0};
    for (uint32_t count = 0; reader_list(reader, "<", ">", &count);)
        VECTOR_PUSH(reader->arena, &arguments, reader_type(reader));
    return arguments;
}

static const Type *read_nominal_type(Reader *reader) {
    const IrToken *token = reader_peek(reader, 0);
    Nominal *nominal = reader_nominal(reader);
    if (nominal->kind == NOMINAL_PROTOCOL)
        reader_fail(reader, token, "expected 'any' before a protocol");
    TypeList arguments = reader_type_arguments(reader);
    uint32_t count = nominal->signature ? nominal->signature->parameters.count : 0;
    if (arguments.count != count)
        reader_fail(reader, token, "'%s' takes %u generic arguments", nominal->name, count);
    return type_nominal(reader->types, nominal, arguments);
}

static TypeElementList read_elements(Reader *reader) {
    TypeElementList elements = {0};
    for (uint32_t count = 0; reader_list(reader, "(", ")", &count);) {
        TypeElement element = {0};
        if (reader_token_is(reader_peek(reader, 1), ":")) {
            element.label = reader_name(reader);
            reader_expect(reader, ":");
        }
        element.type = reader_type(reader);
        element.flags = reader_flags(reader, spelled_element_flags);
        VECTOR_PUSH(reader->arena, &elements, element);
    }
    return elements;
}

static const Type *read_existential(Reader *reader) {
    NominalList protocols = {0};
    const Type *superclass = NULL;
    do {
        if (is_at_protocol(reader))
            VECTOR_PUSH(reader->arena, &protocols, reader_nominal(reader));
        else
            superclass = read_nominal_type(reader);
    } while (reader_accept(reader, "&"));
    return type_existential(reader->types, protocols, superclass, read_elements(reader));
}

static const Type *read_primary(Reader *reader) {
    if (reader_accept(reader, "inout"))
        return type_address(reader->types, reader_type(reader));
    if (reader_accept(reader, "Any"))
        return type_any(reader->types);
    if (reader_accept(reader, "any"))
        return read_existential(reader);
    if (reader_accept(reader, "{")) {
        const Type *type = reader_type(reader);
        reader_expect(reader, "}");
        return type;
    }
    if (reader_token_is(reader_peek(reader, 0), "(")) {
        TypeElementList elements = read_elements(reader);
        bool throws = reader_accept(reader, "throws");
        if (!throws && !reader_token_is(reader_peek(reader, 0), "->"))
            return type_tuple(reader->types, elements);
        reader_expect(reader, "->");
        return type_function(reader->types, elements, reader_type(reader), throws);
    }
    const Type *parameter = peek_parameter(reader);
    reader->position += parameter != NULL;
    return parameter ? parameter : read_nominal_type(reader);
}

static void deepen(Reader *reader) {
    if (++reader->depth > DEEPEST_TYPE)
        reader_fail(reader, reader_peek(reader, 0), "this type is nested too deeply");
}

const Type *reader_type(Reader *reader) {
    uint32_t depth = reader->depth;
    deepen(reader);
    const Type *type = read_primary(reader);
    while (reader_accept(reader, ".")) {
        deepen(reader);
        if (reader_accept(reader, "Type"))
            type = type_metatype(reader->types, type);
        else if (type_root(type)->kind == TYPE_PARAMETER)
            type = type_member(reader->types, type, reader_name(reader));
        else
            reader_fail(reader, reader_peek(reader, 0), "only a generic parameter has member types");
    }
    reader->depth = depth;
    return type;
}

const Type *reader_owned_type(Reader *reader, Ownership *ownership) {
    const IrToken *token = reader_peek(reader, 0);
    if (token->kind != IR_TOKEN_SYMBOL)
        return reader_type(reader);
    reader->position++;
    int direct = spelling_find(spelled_ownerships, token->text);
    int indirect = spelling_find(spelled_indirect_ownerships, token->text);
    if (direct < 0 && indirect < 0)
        reader_fail(reader, token, "expected an ownership");
    *ownership = (Ownership)(direct < 0 ? indirect : direct);
    const Type *type = reader_type(reader);
    return direct < 0 ? type_address(reader->types, type) : type;
}

static Requirement read_requirement(Reader *reader) {
    const Type *subject = reader_type(reader);
    if (reader_accept(reader, "="))
        return (Requirement){REQUIREMENT_SAME, subject, NULL, reader_type(reader)};
    reader_expect(reader, ":");
    if (is_at_protocol(reader))
        return (Requirement){REQUIREMENT_CONFORMS, subject, reader_nominal(reader), NULL};
    return (Requirement){REQUIREMENT_SUPERCLASS, subject, NULL, reader_type(reader)};
}

RequirementList reader_requirements(Reader *reader) {
    RequirementList requirements = {0};
    while (reader_accept(reader, requirements.count ? "," : "where"))
        VECTOR_PUSH(reader->arena, &requirements, read_requirement(reader));
    return requirements;
}

const Signature *reader_signature(Reader *reader) {
    reader->scope = NULL;
    if (!reader_accept(reader, "<"))
        return NULL;
    Signature *signature = ARENA_NEW(reader->arena, Signature);
    do {
        VECTOR_PUSH(reader->arena, &signature->parameters,
                    type_new_parameter(reader->types, reader_name(reader), signature->parameters.count));
    } while (reader_accept(reader, ","));
    reader->scope = signature;
    signature->requirements = reader_requirements(reader);
    reader_expect(reader, ">");
    return signature;
}
