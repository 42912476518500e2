/* parse_type.c: types, generic parameters, inheritance lists and where clauses. */
#include "frontend/syntax/grammar.h"

static TypeSyntax *new_type(Parser *parser, TypeSyntaxKind kind, Span first, TypeSyntax *base) {
    TypeSyntax *type = ARENA_NEW(parser->arena, TypeSyntax);
    *type = (TypeSyntax){.kind = kind, .span = parser_span_from(parser, first), .base = base};
    return type;
}

bool parser_at_prefix_word(const Parser *parser, const char *word) {
    if (!parser_at_text(parser, word))
        return false;
    Token next = parser_peek(parser);
    return next.kind == TOKEN_NAME && !next.starts_line;
}

/* Like `parser_at_prefix_word`, but the type that follows may start with anything. */
static bool accept_specifier(Parser *parser, const char *word) {
    if (!parser_at_text(parser, word))
        return false;
    Token next = parser_peek(parser);
    bool starts_type = next.kind == TOKEN_NAME || next.kind == TOKEN_AT ||
                       next.kind == TOKEN_OPEN_PARENTHESIS || next.kind == TOKEN_OPEN_BRACKET ||
                       token_spells(&next, "~");
    return starts_type && !next.starts_line && parser_accept(parser, TOKEN_NAME);
}

static void expect_closing_angle(Parser *parser) {
    if (!parser_accept_character(parser, '>'))
        parser_fail_expecting(parser, "',' or '>'");
}

static bool accept_comma_in_angles(Parser *parser) {
    return parser_accept(parser, TOKEN_COMMA) && *parser_token(parser)->start != '>';
}

TypeSyntaxList parse_type_arguments(Parser *parser) {
    TypeSyntaxList arguments = {0};
    parser_advance(parser);
    do {
        VECTOR_PUSH(parser->arena, &arguments, parse_type(parser));
    } while (accept_comma_in_angles(parser));
    expect_closing_angle(parser);
    return arguments;
}

static TypeSyntax *parse_named_type(Parser *parser, TypeSyntax *base) {
    Span first = base ? base->span : parser_span(parser);
    Name name = parser_expect_name(parser, "a type");
    TypeSyntaxList arguments = {0};
    if (parser_at_text(parser, "<") && !parser_token(parser)->starts_line)
        arguments = parse_type_arguments(parser);
    TypeSyntax *type = new_type(parser, SYNTAX_NAMED, first, base);
    type->name = name;
    type->arguments = arguments;
    return type;
}

static TypeSyntax *parse_collection_type(Parser *parser) {
    Span first = parser_advance(parser);
    TypeSyntax *element = parse_type(parser);
    TypeSyntax *value = parser_accept(parser, TOKEN_COLON) ? parse_type(parser) : NULL;
    parser_expect(parser, TOKEN_CLOSE_BRACKET, "']'");
    if (!value)
        return new_type(parser, SYNTAX_ARRAY, first, element);
    TypeSyntax *type = new_type(parser, SYNTAX_DICTIONARY, first, NULL);
    VECTOR_PUSH(parser->arena, &type->arguments, element);
    VECTOR_PUSH(parser->arena, &type->arguments, value);
    return type;
}

static ElementSyntax parse_element(Parser *parser) {
    ElementSyntax element = {0};
    Name inner_name = NULL;
    if (parser_at_text(parser, "_") && parser_peek(parser).kind == TOKEN_NAME) {
        parser_advance(parser);
        parser_accept_label(parser, &inner_name);
    } else {
        parser_accept_label(parser, &element.label);
    }
    element.type = parse_parameter_type(parser, &element.flags);
    return element;
}

bool parser_at_effect(const Parser *parser) {
    return parser_at_text(parser, "throws") || parser_at_text(parser, "rethrows") ||
           (parser_at_text(parser, "async") && !parser_token(parser)->starts_line);
}

uint32_t parse_effects(Parser *parser, TypeSyntax **error) {
    if (!parser_at_effect(parser))
        return 0;
    Span span = parser_span(parser);
    if (parser_at_text(parser, "async"))
        parser_refuse(parser, span, "concurrency ('async')");
    uint32_t modifiers = MODIFIER_THROWS | (parser_at_text(parser, "rethrows") ? MODIFIER_RETHROWS : 0);
    parser_advance(parser);
    if (!parser_continues_with(parser, TOKEN_OPEN_PARENTHESIS))
        return modifiers;
    parser_advance(parser);
    TypeSyntax *type = parse_type(parser);
    parser_expect(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    if (type->name && strcmp(type->name, "Never") == 0)
        return 0;
    if (error)
        *error = type;
    else
        parser_refuse(parser, span, "an error type on a closure or function type");
    return modifiers;
}

static void parse_function_result(Parser *parser, TypeSyntax *type) {
    FOR_EACH (element, type->elements)
        if (element.label)
            parser_fail(parser, element.type->span,
                        "a function type has no argument labels; put '_' before the name");
    type->kind = SYNTAX_FUNCTION;
    type->throws = parse_effects(parser, NULL) != 0;
    parser_expect(parser, TOKEN_ARROW, "'->'");
    type->base = parse_type(parser);
    type->span = parser_span_from(parser, type->span);
}

static TypeSyntax *parse_parenthesized_type(Parser *parser) {
    TypeSyntax *type = new_type(parser, SYNTAX_TUPLE, parser_advance(parser), NULL);
    while (parser_next_item(parser, type->elements.count, TOKEN_CLOSE_PARENTHESIS))
        VECTOR_PUSH(parser->arena, &type->elements, parse_element(parser));
    type->span = parser_span_from(parser, type->span);
    if (parser_at(parser, TOKEN_ARROW) || parser_at_effect(parser)) {
        parse_function_result(parser, type);
        return type;
    }
    FOR_EACH (element, type->elements)
        if (element.flags & (PARAMETER_INOUT | PARAMETER_VARIADIC))
            parser_fail(parser, element.type->span, "only a parameter can be 'inout' or variadic");
    if (type->elements.count != 1)
        return type;
    if (type->elements.items[0].label)
        parser_fail(parser, type->span, "a tuple with one element cannot have a label");
    return type->elements.items[0].type;
}

static TypeSyntax *parse_primary_type(Parser *parser) {
    Span first = parser_span(parser);
    if (parser_at(parser, TOKEN_OPEN_BRACKET))
        return parse_collection_type(parser);
    if (parser_at(parser, TOKEN_OPEN_PARENTHESIS))
        return parse_parenthesized_type(parser);
    if (parser_accept_text(parser, "_"))
        return new_type(parser, SYNTAX_PLACEHOLDER, first, NULL);
    if (parser_at_text(parser, "~"))
        parser_refuse(parser, first, "a noncopyable type");
    if (parser_at_text(parser, "repeat") || parser_at_prefix_word(parser, "each"))
        parser_refuse(parser, first, "a parameter pack");
    return parse_named_type(parser, NULL);
}

TypeSyntax *parse_key_path_root(Parser *parser) {
    TypeSyntax *type = parse_primary_type(parser);
    while (parser_accept_suffix(parser, '?'))
        type = new_type(parser, SYNTAX_OPTIONAL, type->span, type);
    return type;
}

static TypeSyntax *parse_postfix_type(Parser *parser) {
    TypeSyntax *type = parse_primary_type(parser);
    for (;;) {
        if (parser_accept_suffix(parser, '?')) {
            type = new_type(parser, SYNTAX_OPTIONAL, type->span, type);
        } else if (parser_accept_suffix(parser, '!')) {
            type = new_type(parser, SYNTAX_UNWRAPPED, type->span, type);
        } else if (parser_continues_with(parser, TOKEN_DOT) && parser_peek(parser).kind == TOKEN_NAME) {
            parser_advance(parser);
            bool is_metatype = parser_accept_text(parser, "Type") || parser_accept_text(parser, "Protocol");
            type = is_metatype ? new_type(parser, SYNTAX_METATYPE, type->span, type)
                               : parse_named_type(parser, type);
        } else {
            return type;
        }
    }
}

static TypeSyntax *parse_composition(Parser *parser) {
    TypeSyntax *first = parse_postfix_type(parser);
    if (!parser_at_text(parser, "&") || parser_token(parser)->fixity != FIXITY_INFIX)
        return first;
    TypeSyntax *type = new_type(parser, SYNTAX_COMPOSITION, first->span, NULL);
    VECTOR_PUSH(parser->arena, &type->arguments, first);
    while (parser_accept_text(parser, "&"))
        VECTOR_PUSH(parser->arena, &type->arguments, parse_postfix_type(parser));
    type->span = parser_span_from(parser, first->span);
    return type;
}

/* `any P?` means `(any P)?`. */
static TypeSyntax *parse_constrained_type(Parser *parser, TypeSyntaxKind kind, Span first) {
    TypeSyntax *type = parse_composition(parser);
    TypeSyntax **constraint = &type;
    while ((*constraint)->kind == SYNTAX_OPTIONAL || (*constraint)->kind == SYNTAX_UNWRAPPED)
        constraint = &(*constraint)->base;
    *constraint = new_type(parser, kind, first, *constraint);
    return type;
}

static TypeSyntax *parse_bare_type(Parser *parser) {
    Span first = parser_span(parser);
    parser_descend(parser);
    TypeSyntax *type = NULL;
    if (accept_specifier(parser, "any"))
        type = parse_constrained_type(parser, SYNTAX_ANY, first);
    else if (accept_specifier(parser, "some"))
        type = parse_constrained_type(parser, SYNTAX_SOME, first);
    else
        type = parse_composition(parser);
    if (parser_at(parser, TOKEN_ARROW))
        parser_fail(parser, type->span, "the parameters of a function type must be in parentheses");
    parser_ascend(parser);
    return type;
}

TypeSyntax *parse_type(Parser *parser) {
    Span first = parser_span(parser);
    if (parse_type_attributes(parser) || parser_at_text(parser, "inout"))
        parser_fail(parser, first,
                    "'inout', '@escaping' and '@autoclosure' apply only to the type of a parameter");
    return parse_bare_type(parser);
}

TypeSyntax *parse_parameter_type(Parser *parser, uint32_t *flags) {
    if (parser_accept_text(parser, "inout"))
        *flags |= PARAMETER_INOUT;
    else if (accept_specifier(parser, "__owned") || accept_specifier(parser, "consuming"))
        *flags |= PARAMETER_CONSUMING;
    else if (parser_at_prefix_word(parser, "isolated") || parser_at_prefix_word(parser, "sending"))
        parser_refuse(parser, parser_span(parser), "concurrency");
    else if (!accept_specifier(parser, "borrowing"))
        accept_specifier(parser, "__shared");
    *flags |= parse_type_attributes(parser);
    TypeSyntax *type = parse_bare_type(parser);
    if (parser_accept_text(parser, "..."))
        *flags |= PARAMETER_VARIADIC;
    return type;
}

void parse_generic_parameters(Parser *parser, Decl *owner) {
    if (!parser_accept_character(parser, '<'))
        return;
    do {
        if (parser_at_prefix_word(parser, "each"))
            parser_refuse(parser, parser_span(parser), "a parameter pack");
        if (parser_at_text(parser, "let"))
            parser_refuse(parser, parser_span(parser), "an integer generic parameter");
        Decl *parameter = parser_new_decl(parser, DECL_GENERIC_PARAMETER, parser_span(parser));
        parameter->name = parser_expect_name(parser, "the name of a generic parameter");
        if (parser_accept(parser, TOKEN_COLON))
            VECTOR_PUSH(parser->arena, &parameter->inherited, parse_type(parser));
        VECTOR_PUSH(parser->arena, &owner->generic_parameters, parameter);
    } while (accept_comma_in_angles(parser));
    if (parser_at_text(parser, "where"))
        parser_fail(parser, parser_span(parser),
                    "a 'where' clause belongs just before the declaration's body");
    expect_closing_angle(parser);
}

static TypeSyntax *parse_inherited_type(Parser *parser, const Decl *decl) {
    if (decl->kind != DECL_PROTOCOL || !parser_at_text(parser, "class"))
        return parse_type(parser);
    TypeSyntax *type = new_type(parser, SYNTAX_NAMED, parser_advance(parser), NULL);
    type->name = name_of(parser->names, "AnyObject");
    return type;
}

void parse_inheritance(Parser *parser, Decl *decl) {
    if (!parser_accept(parser, TOKEN_COLON))
        return;
    do {
        VECTOR_PUSH(parser->arena, &decl->inherited, parse_inherited_type(parser, decl));
    } while (parser_accept(parser, TOKEN_COMMA));
}

void parse_where_clause(Parser *parser, Decl *decl) {
    if (!parser_accept_text(parser, "where"))
        return;
    do {
        RequirementSyntax requirement = {.subject = parse_type(parser)};
        requirement.is_same_type = parser_accept_text(parser, "==");
        if (!requirement.is_same_type)
            parser_expect(parser, TOKEN_COLON, "':' or '=='");
        requirement.constraint = parse_type(parser);
        VECTOR_PUSH(parser->arena, &decl->requirements, requirement);
    } while (parser_accept(parser, TOKEN_COMMA));
}
