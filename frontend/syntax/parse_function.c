/* parse_function.c: the declarations that have parameters: functions, initializers, subscripts and enum
 * cases. */
#include "frontend/syntax/grammar.h"

#include <ctype.h>

static void parse_parameter_names(Parser *parser, Decl *parameter, bool name_is_label) {
    bool is_obsolete =
        parser_at_text(parser, "var") || parser_at_text(parser, "let") || parser_at_text(parser, "inout");
    if (is_obsolete && parser_peek(parser).kind != TOKEN_COLON)
        parser_fail(parser, parameter->span,
                    "a parameter is a constant; copy it to a variable, or write 'inout' before its type");
    if (parser_at(parser, TOKEN_OPEN_PARENTHESIS))
        parser_fail(parser, parameter->span,
                    "a parameter cannot be taken apart here; name it, and use 'let (a, b) = name'");
    if (!token_is_word(parser_token(parser)))
        parser_fail_expecting(parser, "the name of a parameter");
    parameter->name = parser_take_name(parser);
    bool has_two_names = token_is_word(parser_token(parser));
    if (has_two_names || name_is_label)
        parameter->label = parameter->name;
    if (has_two_names) {
        parameter->span = parser_span(parser);
        parameter->name = parser_take_name(parser);
    }
}

/* The payload of a case may be a bare type. */
static bool at_parameter_names(const Parser *parser) {
    TokenStream ahead = parser->stream;
    for (int words = 0; words < 2 && token_is_word(&ahead.token); words++)
        stream_advance(&ahead);
    return ahead.token.kind == TOKEN_COLON;
}

static Decl *parse_parameter(Parser *parser, const Decl *owner, bool name_is_label) {
    Decl *parameter = parser_new_decl(parser, DECL_PARAMETER, parser_span(parser));
    parse_attributes(parser, parameter);
    if (owner->kind != DECL_CASE || at_parameter_names(parser)) {
        parse_parameter_names(parser, parameter, name_is_label);
        if (owner->kind == DECL_CLOSURE && !parser_at(parser, TOKEN_COLON))
            return parameter;
        parser_expect(parser, TOKEN_COLON, "':' and the parameter's type");
    }
    parameter->type_syntax = parse_parameter_type(parser, &parameter->parameter_flags);
    if (owner->kind != DECL_CLOSURE && parser_accept(parser, TOKEN_EQUALS))
        parameter->value = parse_expression(parser);
    return parameter;
}

static void parse_parameter_list(Parser *parser, Decl *owner, bool names_are_labels) {
    parser_expect(parser, TOKEN_OPEN_PARENTHESIS, "'(' and a list of parameters");
    while (parser_next_item(parser, owner->parameters.count, TOKEN_CLOSE_PARENTHESIS))
        VECTOR_PUSH(parser->arena, &owner->parameters, parse_parameter(parser, owner, names_are_labels));
}

void parse_closure_parameters(Parser *parser, Decl *closure) {
    parse_parameter_list(parser, closure, false);
    FOR_EACH (parameter, closure->parameters)
        if (parameter->label)
            parser_fail(parser, parameter->span, "a closure's parameters have no argument labels");
}

void parse_function_body(Parser *parser, Decl *decl) {
    const Decl *member = decl->kind == DECL_ACCESSOR ? decl->parent : decl;
    bool is_requirement = member->parent->kind == DECL_PROTOCOL;
    bool has_body = parser_at(parser, TOKEN_OPEN_BRACE);
    if (is_requirement && has_body)
        parser_fail(parser, parser_span(parser),
                    "a protocol's requirement has no body; put it in an extension");
    else if ((has_body || (!is_requirement && parser_in_script(parser))) &&
             !parser_defer_braces(parser, decl))
        decl->body = parse_body(parser);
}

/* In `func ==<T>` the `<` opens the generic parameters. */
static Name parse_operator_name(Parser *parser) {
    Token token = *parser_token(parser);
    if (token.end - token.start > 1 && token.end[-1] == '<' &&
        (isalpha((unsigned char)*token.end) || *token.end == '_'))
        token.end--;
    parser_seek(parser, token.end);
    return name_intern(parser->names, token.start, (size_t)(token.end - token.start));
}

static void parse_signature_and_body(Parser *parser, Decl *decl, bool names_are_labels) {
    parse_generic_parameters(parser, decl);
    parse_parameter_list(parser, decl, names_are_labels);
    decl->modifiers |= parse_effects(parser, &decl->error_syntax);
    if (decl->kind == DECL_FUNCTION && parser_accept(parser, TOKEN_ARROW)) {
        decl->type_syntax = parse_type(parser);
        if (parser_at_effect(parser))
            parser_fail(parser, parser_span(parser), "this belongs before the '->'");
    }
    parse_where_clause(parser, decl);
    parse_function_body(parser, decl);
}

void parse_function(Parser *parser, Decl *decl) {
    Span first = parser_span(parser);
    bool is_operator = parser_at(parser, TOKEN_OPERATOR);
    decl->name =
        is_operator ? parse_operator_name(parser) : parser_expect_name(parser, "the name of the function");
    decl->span = parser_span_from(parser, first);
    parse_signature_and_body(parser, decl, !is_operator);
}

void parse_initializer(Parser *parser, Decl *decl) {
    decl->name = name_of(parser->names, "init");
    decl->is_unwrapped = parser_accept_suffix(parser, '!');
    if (decl->is_unwrapped || parser_accept_character(parser, '?'))
        decl->modifiers |= MODIFIER_FAILABLE;
    parse_signature_and_body(parser, decl, true);
}

void parse_deinitializer(Parser *parser, Decl *decl) {
    decl->name = name_of(parser->names, "deinit");
    parse_function_body(parser, decl);
}

void parse_subscript(Parser *parser, Decl *decl) {
    decl->name = name_of(parser->names, "subscript");
    parse_generic_parameters(parser, decl);
    parse_parameter_list(parser, decl, false);
    parser_expect(parser, TOKEN_ARROW, "'->' and the type of the element");
    decl->type_syntax = parse_type(parser);
    parse_where_clause(parser, decl);
    parse_accessors(parser, decl);
}

void parse_case(Parser *parser, Decl *decl) {
    decl->span = parser_span(parser);
    decl->name = parser_expect_name(parser, "the name of the case");
    if (parser_continues_with(parser, TOKEN_OPEN_PARENTHESIS))
        parse_parameter_list(parser, decl, true);
    if (parser_accept(parser, TOKEN_EQUALS))
        decl->value = parse_expression(parser);
}
