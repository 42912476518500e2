/* parse_closure.c: closure expressions, with their capture lists and parameters. */
#include "frontend/syntax/grammar.h"

#include <stdlib.h>

enum { MOST_ANONYMOUS_PARAMETERS = 256 };

static bool continues_condition(const Token *token) {
    switch (token->kind) {
    case TOKEN_OPEN_BRACE:
    case TOKEN_COMMA: return true;
    case TOKEN_OPEN_BRACKET:
    case TOKEN_OPEN_PARENTHESIS:
    case TOKEN_DOT:
    case TOKEN_OPERATOR: return !token->starts_line;
    default: return token_spells(token, "where") || token_spells(token, "as") || token_spells(token, "is");
    }
}

bool parser_at_trailing_closure(const Parser *parser) {
    if (!parser_at(parser, TOKEN_OPEN_BRACE) || parser_at_observers(parser))
        return false;
    if (!parser->in_condition)
        return true;
    /* In `if list.contains { $0 > 1 } {` only what follows the braces shows that they are not the body. */
    const char *end = parser_peek(parser).starts_line ? NULL : lexer_skip_braces(parser_token(parser)->start);
    if (!end)
        return false;
    Token next = lexer_scan(parser->stream.text, end);
    return continues_condition(&next);
}

static void add_parameter(Parser *parser, Decl *closure, Name name, Span span) {
    Decl *parameter = parser_new_decl(parser, DECL_PARAMETER, span);
    parameter->name = name;
    parameter->parent = closure;
    VECTOR_PUSH(parser->arena, &closure->parameters, parameter);
}

void parser_note_anonymous_parameter(Parser *parser, const Expr *use) {
    char *end = NULL;
    unsigned long index = strtoul(use->name + 1, &end, 10);
    if (*end || end == use->name + 1 || index >= MOST_ANONYMOUS_PARAMETERS) {
        parser_fail(parser, use->span, "'$' must be followed by the number of a closure's parameter");
    } else if (!parser->closure) {
        parser_fail(parser, use->span,
                    arena_format(parser->arena, "'%s' is not inside a closure", use->name));
    } else if (parser->closure->has_parameter_list) {
        parser_fail(parser, use->span,
                    arena_format(parser->arena, "'%s' cannot be used in a closure that names its parameters",
                                 use->name));
    } else {
        Decl *closure = parser->closure->decl;
        while (closure->parameters.count <= index) {
            Name name = name_of(parser->names, arena_format(parser->arena, "$%u", closure->parameters.count));
            add_parameter(parser, closure, name, use->span);
        }
    }
}

/* Whether tokens that could make a signature lead up to an `in`. */
static bool at_signature(const Parser *parser) {
    TokenStream ahead = parser->stream;
    for (bool has_arrow = false; !token_spells(&ahead.token, "in");) {
        const Token *token = &ahead.token;
        has_arrow |= token->kind == TOKEN_ARROW;
        bool is_type_punctuation =
            token->kind == TOKEN_OPERATOR || token->kind == TOKEN_DOT || token->kind == TOKEN_ARROW;
        if (token->kind == TOKEN_OPEN_PARENTHESIS || token->kind == TOKEN_OPEN_BRACKET)
            stream_skip_group(&ahead);
        else if (token->kind == TOKEN_NAME || token->kind == TOKEN_COMMA || token->kind == TOKEN_AT ||
                 token_spells(token, "_") || token_spells(token, "throws") ||
                 (has_arrow && is_type_punctuation))
            stream_advance(&ahead);
        else
            return false;
    }
    return true;
}

static Decl *parse_capture(Parser *parser) {
    Decl *binding = parser_new_decl(parser, DECL_BINDING, parser_span(parser));
    TokenKind next = parser_peek(parser).kind;
    if (next != TOKEN_COMMA && next != TOKEN_CLOSE_BRACKET && next != TOKEN_EQUALS)
        parse_modifiers(parser, binding);
    if (!(binding->modifiers & MODIFIER_WEAK))
        binding->modifiers |= MODIFIER_LET;
    Span span = parser_span(parser);
    Name name = parser_at_text(parser, "self") ? parser_take_name(parser)
                                               : parser_expect_name(parser, "a name to capture");
    binding->span = span;
    binding->pattern = parser_new_variable_pattern(parser, binding, name, span);
    binding->value =
        parser_accept(parser, TOKEN_EQUALS) ? parse_expression(parser) : parser_new_name(parser, name, span);
    return binding;
}

static void parse_bare_parameters(Parser *parser, Decl *closure) {
    do {
        Span span = parser_span(parser);
        Name name =
            parser_accept_text(parser, "_") ? NULL : parser_expect_name(parser, "the name of a parameter");
        add_parameter(parser, closure, name, span);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static void parse_signature(Parser *parser, Expr *expr) {
    Decl *closure = expr->decl;
    parse_attributes(parser, closure);
    if (parser_accept(parser, TOKEN_OPEN_BRACKET))
        while (parser_next_item(parser, expr->captures.count, TOKEN_CLOSE_BRACKET))
            VECTOR_PUSH(parser->arena, &expr->captures, parse_capture(parser));
    parser->context = closure;
    if (parser_accept_text(parser, "in"))
        return;
    expr->has_parameter_list = true;
    if (parser_at(parser, TOKEN_OPEN_PARENTHESIS))
        parse_closure_parameters(parser, closure);
    else
        parse_bare_parameters(parser, closure);
    closure->modifiers |= parse_effects(parser, NULL);
    if (parser_accept(parser, TOKEN_ARROW))
        closure->type_syntax = parse_type(parser);
    if (!parser_accept_text(parser, "in"))
        parser_fail_expecting(parser, "'in' after the closure's parameters");
}

Expr *parse_closure(Parser *parser) {
    Decl *outer_context = parser->context;
    Expr *outer_closure = parser->closure;
    Expr *expr = parser_new_expr(parser, EXPR_CLOSURE, parser_advance(parser));
    expr->decl = parser_new_decl(parser, DECL_CLOSURE, expr->span);
    if (!parser->failure && at_signature(parser))
        parse_signature(parser, expr);
    parser->context = expr->decl;
    parser->closure = expr;
    Body *body = ARENA_NEW(parser->arena, Body);
    body->statements = parse_statements(parser);
    parser_close_brace(parser, expr->span);
    expr->span = parser_span_from(parser, expr->span);
    body->span = expr->span;
    expr->decl->body = body;
    parser->context = outer_context;
    parser->closure = outer_closure;
    return expr;
}
