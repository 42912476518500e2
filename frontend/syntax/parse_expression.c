/* parse_expression.c: expressions. Infix operators stay in a flat sequence, as their precedence may be
 * declared anywhere in the program. */
#include "frontend/syntax/grammar.h"

Expr *parser_new_expr(Parser *parser, ExprKind kind, Span span) {
    Expr *expr = ARENA_NEW(parser->arena, Expr);
    expr->kind = kind;
    expr->span = span;
    expr->name_span = span;
    return expr;
}

Expr *parser_new_name(Parser *parser, Name name, Span span) {
    Expr *expr = parser_new_expr(parser, EXPR_NAME, span);
    expr->name = name;
    return expr;
}

/* A node for the current token, which is passed. */
static Expr *take_expr(Parser *parser, ExprKind kind) {
    return parser_new_expr(parser, kind, parser_advance(parser));
}

static Expr *take_named_expr(Parser *parser, ExprKind kind) {
    Expr *expr = parser_new_expr(parser, kind, parser_span(parser));
    expr->name = parser_take_name(parser);
    return expr;
}

/* Stretches the span over all that has been read. */
static Expr *finish(const Parser *parser, Expr *expr) {
    expr->span = parser_span_from(parser, expr->span);
    return expr;
}

/* Makes `base`, which stands before `expr`, its operand. */
static Expr *attach(const Parser *parser, Expr *expr, Expr *base) {
    expr->base = base;
    expr->span.start = base->span.start;
    return finish(parser, expr);
}

/* A run of operators or of calls makes a tree as deep as it is long. */
static void limit_length(Parser *parser, uint32_t length) {
    enum { LONGEST_RUN = 10000 };
    if (length > LONGEST_RUN)
        parser_fail(parser, parser_span(parser),
                    arena_format(parser->arena,
                                 "this expression has more than %d operators or calls in a row; split it up",
                                 LONGEST_RUN));
}

static Expr *parse_in_mode(Parser *parser, bool in_condition, bool in_pattern) {
    bool was_in_condition = parser->in_condition;
    bool was_in_pattern = parser->in_pattern;
    parser->in_condition = in_condition;
    parser->in_pattern = in_pattern;
    Expr *expr = parse_sequence(parser);
    parser->in_condition = was_in_condition;
    parser->in_pattern = was_in_pattern;
    return expr;
}

Expr *parse_expression(Parser *parser) {
    return parse_in_mode(parser, false, false);
}

Expr *parse_subject(Parser *parser) {
    return parse_in_mode(parser, true, false);
}

/* ---- Names ---- */

static bool may_follow_type_arguments(const Token *token) {
    switch (token->kind) {
    case TOKEN_OPERATOR: return token->fixity == FIXITY_POSTFIX || token_spells(token, "&");
    case TOKEN_NAME:
    case TOKEN_KEYWORD:
    case TOKEN_POUND_WORD:
    case TOKEN_INTEGER:
    case TOKEN_REAL:
    case TOKEN_STRING: return false;
    default: return true;
    }
}

/* In `a < b` the `<` opens a list of types only if the rest reads as one. */
static void guess_type_arguments(Parser *parser, Expr *expr) {
    if (!parser_at_text(parser, "<"))
        return;
    Parser guess = *parser;
    guess.is_guessing = true;
    TypeSyntaxList arguments = parse_type_arguments(&guess);
    if (guess.failure ||
        !(parser_token(&guess)->starts_line || may_follow_type_arguments(parser_token(&guess))))
        return;
    parser->stream = guess.stream;
    expr->type_arguments = arguments;
}

/* The `(_:to:)` of a compound name. */
static void guess_labels(Parser *parser, Expr *expr) {
    if (!parser_continues_with(parser, TOKEN_OPEN_PARENTHESIS))
        return;
    TokenStream start = parser->stream;
    parser_advance(parser);
    NameList labels = {0};
    Name label = NULL;
    while (parser_accept_label(parser, &label))
        VECTOR_PUSH(parser->arena, &labels, label);
    if (labels.count > 0 && parser_accept(parser, TOKEN_CLOSE_PARENTHESIS))
        expr->labels = labels;
    else
        parser->stream = start;
}

static Expr *parse_name(Parser *parser, ExprKind kind) {
    Expr *expr = take_named_expr(parser, kind);
    guess_type_arguments(parser, expr);
    guess_labels(parser, expr);
    return finish(parser, expr);
}

/* What follows a dot. */
static Expr *parse_member_name(Parser *parser, ExprKind kind) {
    if (parser_at(parser, TOKEN_INTEGER) && kind == EXPR_MEMBER)
        return take_named_expr(parser, kind);
    if (!token_is_word(parser_token(parser)) || parser_at_text(parser, "_"))
        parser_fail_expecting(parser, "the name of a member after '.'");
    return parse_name(parser, kind);
}

static Expr *parse_implicit_member(Parser *parser) {
    Span dot = parser_advance(parser);
    if (parser_at(parser, TOKEN_INTEGER))
        parser_fail(parser, dot, "a number needs a digit before its decimal point");
    Expr *expr = parse_member_name(parser, EXPR_IMPLICIT_MEMBER);
    expr->span.start = dot.start;
    return expr;
}

static Expr *parse_magic(Parser *parser) {
    static const char *const LITERALS[] = {"#file",   "#fileID",   "#filePath", "#line",
                                           "#column", "#function", NULL};
    Token token = *parser_token(parser);
    Expr *expr = take_expr(parser, EXPR_MAGIC);
    expr->name = name_intern(parser->names, token.start + 1, (size_t)(token.end - token.start - 1));
    if (token_spells(&token, "#selector") || token_spells(&token, "#keyPath"))
        parser_refuse(parser, expr->span, "Objective-C");
    else if (!token_spells_any(&token, LITERALS))
        parser_refuse(parser, expr->span, arena_format(parser->arena, "the macro '#%s'", expr->name));
    return expr;
}

/* ---- Brackets ---- */

static Expr *parse_element(Parser *parser) {
    Expr *element = parse_in_mode(parser, false, parser->in_pattern);
    if (element->kind == EXPR_STATEMENT)
        parser_fail(parser, element->name_span, MISPLACED_STATEMENT);
    return element;
}

/* An operator alone is a function. */
static Expr *parse_argument_value(Parser *parser) {
    if (parser_at(parser, TOKEN_OPERATOR)) {
        TokenKind next = parser_peek(parser).kind;
        if (next == TOKEN_COMMA || next == TOKEN_CLOSE_PARENTHESIS || next == TOKEN_CLOSE_BRACKET)
            return take_named_expr(parser, EXPR_NAME);
    }
    return parse_element(parser);
}

static Expr *parse_arguments(Parser *parser, ExprKind kind, TokenKind close) {
    Expr *expr = take_expr(parser, kind);
    while (parser_next_item(parser, expr->arguments.count, close)) {
        Argument argument = {0};
        Span first = parser_span(parser);
        if (parser_accept_label(parser, &argument.label))
            argument.label_span = first;
        argument.value = parse_argument_value(parser);
        VECTOR_PUSH(parser->arena, &expr->arguments, argument);
    }
    return finish(parser, expr);
}

static Expr *parse_type_expression(Parser *parser) {
    Expr *expr = parser_new_expr(parser, EXPR_TYPE_SYNTAX, parser_span(parser));
    expr->type_syntax = parse_type(parser);
    return finish(parser, expr);
}

static Expr *parse_parentheses(Parser *parser) {
    TokenStream start = parser->stream;
    Token inside = parser_peek(parser);
    if (token_spells(&inside, "inout") || inside.kind == TOKEN_AT)
        return parse_type_expression(parser);
    Expr *expr = parse_arguments(parser, EXPR_TUPLE, TOKEN_CLOSE_PARENTHESIS);
    if (parser_at(parser, TOKEN_ARROW) || parser_at_effect(parser)) {
        parser->stream = start;
        return parse_type_expression(parser);
    }
    if (expr->arguments.count == 1 && !expr->arguments.items[0].label) {
        expr->kind = EXPR_PARENTHESES;
        expr->base = expr->arguments.items[0].value;
        expr->arguments = (ArgumentList){0};
    }
    return expr;
}

static Expr *parse_collection(Parser *parser) {
    Expr *expr = take_expr(parser, EXPR_ARRAY);
    if (parser_accept(parser, TOKEN_COLON)) {
        expr->kind = EXPR_DICTIONARY;
        parser_expect(parser, TOKEN_CLOSE_BRACKET, "']'");
        return finish(parser, expr);
    }
    while (parser_next_item(parser, expr->operands.count, TOKEN_CLOSE_BRACKET)) {
        VECTOR_PUSH(parser->arena, &expr->operands, parse_element(parser));
        if (expr->operands.count == 1 && parser_at(parser, TOKEN_COLON))
            expr->kind = EXPR_DICTIONARY;
        if (expr->kind == EXPR_DICTIONARY) {
            parser_expect(parser, TOKEN_COLON, "':' and a value for this key");
            VECTOR_PUSH(parser->arena, &expr->operands, parse_element(parser));
        }
    }
    return finish(parser, expr);
}

/* ---- Primary expressions ---- */

static Expr *parse_keyword_expression(Parser *parser) {
    if (parser_at_text(parser, "self"))
        return take_named_expr(parser, EXPR_NAME);
    if (parser_at_text(parser, "true") || parser_at_text(parser, "false")) {
        bool truth = parser_at_text(parser, "true");
        Expr *expr = take_expr(parser, EXPR_BOOLEAN);
        expr->magnitude = truth;
        return expr;
    }
    if (parser_at_text(parser, "nil"))
        return take_expr(parser, EXPR_NIL);
    if (parser_at_text(parser, "_"))
        return take_expr(parser, EXPR_DISCARD);
    if (parser_at_text(parser, "super"))
        return take_expr(parser, EXPR_SUPER);
    if (parser_at_text(parser, "repeat"))
        parser_refuse(parser, parser_span(parser), "a parameter pack");
    parser_fail_expecting(parser, "an expression");
    return take_expr(parser, EXPR_ERROR);
}

static Expr *parse_name_expression(Parser *parser) {
    if (parser_at_prefix_word(parser, "any") || parser_at_prefix_word(parser, "some"))
        return parse_type_expression(parser);
    if (*parser_token(parser)->start != '$')
        return parse_name(parser, EXPR_NAME);
    Expr *expr = take_named_expr(parser, EXPR_NAME);
    parser_note_anonymous_parameter(parser, expr);
    return expr;
}

static Expr *parse_primary(Parser *parser) {
    switch (parser_token(parser)->kind) {
    case TOKEN_NAME: return parse_name_expression(parser);
    case TOKEN_KEYWORD: return parse_keyword_expression(parser);
    case TOKEN_INTEGER:
    case TOKEN_REAL: return parse_number(parser);
    case TOKEN_STRING: return parse_string(parser);
    case TOKEN_POUND_WORD: return parse_magic(parser);
    case TOKEN_DOT: return parse_implicit_member(parser);
    case TOKEN_OPEN_PARENTHESIS: return parse_parentheses(parser);
    case TOKEN_OPEN_BRACKET: return parse_collection(parser);
    case TOKEN_OPEN_BRACE: return parse_closure(parser);
    case TOKEN_AT: return parse_type_expression(parser);
    case TOKEN_REGEX: parser_refuse(parser, parser_span(parser), "a regular expression"); break;
    default: parser_fail_expecting(parser, "an expression"); break;
    }
    return take_expr(parser, EXPR_ERROR);
}

/* ---- Postfix expressions ---- */

static Expr *parse_call(Parser *parser, Expr *callee) {
    Expr *call = parse_arguments(parser, EXPR_CALL, TOKEN_CLOSE_PARENTHESIS);
    call->name_span = callee->name_span;
    return attach(parser, call, callee);
}

static bool at_labelled_closure(const Parser *parser) {
    if (!token_is_word(parser_token(parser)) || parser_at_text(parser, "default"))
        return false;
    TokenStream ahead = parser->stream;
    stream_advance(&ahead);
    if (ahead.token.kind != TOKEN_COLON)
        return false;
    stream_advance(&ahead);
    return ahead.token.kind == TOKEN_OPEN_BRACE;
}

static Expr *parse_trailing_closures(Parser *parser, Expr *callee) {
    Expr *call = callee;
    bool takes_more = (callee->kind == EXPR_CALL || callee->kind == EXPR_SUBSCRIPT) &&
                      !(callee->arguments.count > 0 && VECTOR_LAST(&callee->arguments).is_trailing);
    if (!takes_more)
        call = attach(parser, parser_new_expr(parser, EXPR_CALL, callee->name_span), callee);
    VECTOR_PUSH(parser->arena, &call->arguments,
                (Argument){.value = parse_closure(parser), .is_trailing = true});
    while (at_labelled_closure(parser)) {
        Argument argument = {.label_span = parser_span(parser), .is_trailing = true};
        parser_accept_label(parser, &argument.label);
        argument.value = parse_closure(parser);
        VECTOR_PUSH(parser->arena, &call->arguments, argument);
    }
    return finish(parser, call);
}

/* A member, subscript, `?` or `!`: all that a key path may hold. NULL if there is none. */
static Expr *parse_access(Parser *parser, Expr *base) {
    if (parser_accept(parser, TOKEN_DOT))
        return attach(parser, parse_member_name(parser, EXPR_MEMBER), base);
    if (parser_continues_with(parser, TOKEN_OPEN_BRACKET))
        return attach(parser, parse_arguments(parser, EXPR_SUBSCRIPT, TOKEN_CLOSE_BRACKET), base);
    Span span = parser_span(parser);
    if (parser_accept_suffix(parser, '?'))
        return attach(parser, parser_new_expr(parser, EXPR_BIND_OPTIONAL, span), base);
    if (parser_accept_suffix(parser, '!'))
        return attach(parser, parser_new_expr(parser, EXPR_FORCE, span), base);
    return NULL;
}

static Expr *parse_suffix(Parser *parser, Expr *base) {
    if (parser_continues_with(parser, TOKEN_OPEN_PARENTHESIS))
        return parse_call(parser, base);
    bool is_literal = base->kind >= EXPR_INTEGER && base->kind <= EXPR_INTERPOLATION;
    if (!is_literal && parser_at_trailing_closure(parser))
        return parse_trailing_closures(parser, base);
    return parse_access(parser, base);
}

static Expr *parse_key_path_component(Parser *parser, Expr *base) {
    if (parser_at(parser, TOKEN_DOT) && parser_peek(parser).kind == TOKEN_OPEN_BRACKET)
        parser_advance(parser);
    else if (parser_at(parser, TOKEN_OPERATOR) && base->kind == EXPR_KEY_PATH_ROOT)
        parser_accept_character(parser, '.');
    return parse_access(parser, base);
}

/* Applies `step` as often as it finds something, and marks the extent of an optional chain. */
static Expr *parse_chain(Parser *parser, Expr *expr, Expr *(*step)(Parser *parser, Expr *base)) {
    bool is_optional = false;
    uint32_t length = 0;
    for (Expr *next = step(parser, expr); next; next = step(parser, expr)) {
        limit_length(parser, ++length);
        is_optional |= next->kind == EXPR_BIND_OPTIONAL;
        expr = next;
    }
    return is_optional ? attach(parser, parser_new_expr(parser, EXPR_OPTIONAL_CHAIN, expr->name_span), expr)
                       : expr;
}

static Expr *parse_key_path(Parser *parser) {
    Expr *path = take_expr(parser, EXPR_KEY_PATH);
    if (*parser_token(parser)->start != '.')
        path->type_syntax = parse_key_path_root(parser);
    Expr *root = parser_new_expr(parser, EXPR_KEY_PATH_ROOT, path->span);
    path->base = parse_chain(parser, root, parse_key_path_component);
    if (path->base == root)
        parser_fail_expecting(parser, "a member or subscript in this key path");
    return finish(parser, path);
}

static Expr *parse_postfix(Parser *parser) {
    Expr *expr = parse_chain(parser, parse_primary(parser), parse_suffix);
    while (parser_at(parser, TOKEN_OPERATOR) && parser_token(parser)->fixity == FIXITY_POSTFIX) {
        expr = attach(parser, take_named_expr(parser, EXPR_POSTFIX), expr);
        expr = parse_chain(parser, expr, parse_suffix);
    }
    return expr;
}

/* ---- Prefix expressions ---- */

static Expr *parse_operand(Parser *parser);

static Expr *parse_prefix_operator(Parser *parser) {
    if (parser_token(parser)->fixity != FIXITY_PREFIX)
        parser_fail_expecting(parser, "an expression; a prefix operator must touch its operand");
    bool is_minus = parser_at_text(parser, "-");
    Expr *expr =
        parser_at_text(parser, "&") ? take_expr(parser, EXPR_INOUT) : take_named_expr(parser, EXPR_PREFIX);
    Expr *operand = parse_operand(parser);
    if (is_minus && (operand->kind == EXPR_INTEGER || operand->kind == EXPR_REAL)) {
        operand->is_negative = true;
        operand->span.start = expr->span.start;
        operand->name_span = operand->span;
        return operand;
    }
    expr->base = operand;
    return finish(parser, expr);
}

static Expr *parse_try(Parser *parser) {
    Expr *expr = take_expr(parser, EXPR_TRY);
    if (parser_accept_suffix(parser, '?'))
        expr->try_kind = TRY_OPTIONAL;
    else if (parser_accept_suffix(parser, '!'))
        expr->try_kind = TRY_FORCED;
    expr->name_span = parser_span_from(parser, expr->span);
    expr->base = parse_sequence(parser);
    return finish(parser, expr);
}

static Expr *parse_statement_expression(Parser *parser) {
    Expr *expr = parser_new_expr(parser, EXPR_STATEMENT, parser_span(parser));
    expr->statement = parse_statement(parser);
    return finish(parser, expr);
}

static void refuse_prefix_words(Parser *parser) {
    if (parser_at_text(parser, "await"))
        parser_refuse(parser, parser_span(parser), "concurrency ('await')");
    else if (parser_at_prefix_word(parser, "consume") || parser_at_prefix_word(parser, "copy"))
        parser_refuse(parser, parser_span(parser), "explicit ownership ('consume', 'copy')");
    else if (parser_at_prefix_word(parser, "unsafe"))
        parser_refuse(parser, parser_span(parser), "unsafe code");
}

static Expr *parse_unguarded_operand(Parser *parser) {
    refuse_prefix_words(parser);
    if (parser_at(parser, TOKEN_OPERATOR))
        return parse_prefix_operator(parser);
    if (parser_at(parser, TOKEN_BACKSLASH))
        return parse_key_path(parser);
    if (parser_at_text(parser, "try"))
        return parse_try(parser);
    if (parser_at_text(parser, "if") || parser_at_text(parser, "switch"))
        return parse_statement_expression(parser);
    if (parser->in_pattern &&
        (parser_at_text(parser, "let") || parser_at_text(parser, "var") || parser_at_text(parser, "is")))
        return parse_nested_pattern(parser);
    return parse_postfix(parser);
}

static Expr *parse_operand(Parser *parser) {
    parser_descend(parser);
    Expr *expr = parse_unguarded_operand(parser);
    parser_ascend(parser);
    return expr;
}

/* ---- Sequences ---- */

static Expr *parse_cast(Parser *parser) {
    bool is_test = parser_at_text(parser, "is");
    Expr *cast = take_expr(parser, EXPR_CAST);
    if (is_test)
        cast->cast = CAST_TEST;
    else if (parser_accept_suffix(parser, '?'))
        cast->cast = CAST_CONDITIONAL;
    else if (parser_accept_suffix(parser, '!'))
        cast->cast = CAST_FORCED;
    cast->name_span = parser_span_from(parser, cast->span);
    cast->type_syntax = parse_type(parser);
    return finish(parser, cast);
}

static Expr *parse_ternary_middle(Parser *parser) {
    Expr *ternary = take_expr(parser, EXPR_TERNARY);
    parser_descend(parser);
    ternary->other = parse_expression(parser);
    parser_ascend(parser);
    parser_expect(parser, TOKEN_COLON, "':' and a value for when the condition is false");
    return finish(parser, ternary);
}

/* NULL at the end of the sequence. */
static Expr *parse_infix_operator(Parser *parser) {
    if (parser_at_text(parser, "?"))
        return parse_ternary_middle(parser);
    if (parser_at(parser, TOKEN_OPERATOR) && parser_token(parser)->fixity == FIXITY_INFIX)
        return take_named_expr(parser, EXPR_NAME);
    if (parser_continues_with(parser, TOKEN_OPERATOR))
        parser_fail(parser, parser_span(parser),
                    "an infix operator needs a space on both sides or on neither");
    if (parser_at(parser, TOKEN_EQUALS) && parser_token(parser)->fixity != FIXITY_INFIX)
        parser_fail(parser, parser_span(parser), "'=' needs a space on both sides or on neither");
    if (parser_at(parser, TOKEN_EQUALS) && !parser->in_pattern)
        return take_expr(parser, EXPR_ASSIGN);
    return parser_at_text(parser, "as") || parser_at_text(parser, "is") ? parse_cast(parser) : NULL;
}

Expr *parse_sequence(Parser *parser) {
    Expr *first = parse_operand(parser);
    Expr *infix = parse_infix_operator(parser);
    if (!infix)
        return first;
    Expr *sequence = parser_new_expr(parser, EXPR_SEQUENCE, first->span);
    VECTOR_PUSH(parser->arena, &sequence->operands, first);
    for (; infix; infix = parse_infix_operator(parser)) {
        limit_length(parser, sequence->operands.count / 2);
        VECTOR_PUSH(parser->arena, &sequence->operands, infix);
        VECTOR_PUSH(parser->arena, &sequence->operands,
                    infix->kind == EXPR_CAST ? NULL : parse_operand(parser));
    }
    return finish(parser, sequence);
}
