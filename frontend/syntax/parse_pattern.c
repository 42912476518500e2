/* parse_pattern.c: patterns. Those after `case` are read as expressions, since only lookup tells the two
 * apart. */
#include "frontend/syntax/grammar.h"

Pattern *parser_new_pattern(Parser *parser, PatternKind kind, Span span) {
    Pattern *pattern = ARENA_NEW(parser->arena, Pattern);
    pattern->kind = kind;
    pattern->span = span;
    return pattern;
}

Pattern *parser_new_variable_pattern(Parser *parser, Decl *model, Name name, Span span) {
    Decl *variable = parser_new_decl(parser, DECL_VARIABLE, span);
    variable->name = name;
    variable->modifiers = model->modifiers;
    variable->attributes = model->attributes;
    variable->keyword_span = model->keyword_span;
    if (model->kind == DECL_BINDING) {
        variable->binding = model;
        VECTOR_PUSH(parser->arena, &model->members, variable);
    }
    Pattern *pattern = parser_new_pattern(parser, PATTERN_VARIABLE, span);
    pattern->variable = variable;
    return pattern;
}

Pattern *parser_annotate_pattern(Parser *parser, Pattern *pattern, TypeSyntax *type) {
    Pattern *typed = parser_new_pattern(parser, PATTERN_TYPED, (Span){pattern->span.start, type->span.end});
    typed->inner = pattern;
    typed->type_syntax = type;
    if (pattern->kind == PATTERN_VARIABLE)
        pattern->variable->type_syntax = type;
    return typed;
}

static Pattern *parse_untyped_pattern(Parser *parser, Decl *model);

static Pattern *parse_tuple_pattern(Parser *parser, Decl *model) {
    Pattern *tuple = parser_new_pattern(parser, PATTERN_TUPLE, parser_advance(parser));
    parser_descend(parser);
    while (parser_next_item(parser, tuple->elements.count, TOKEN_CLOSE_PARENTHESIS)) {
        Name label = NULL;
        parser_accept_label(parser, &label);
        VECTOR_PUSH(parser->arena, &tuple->labels, label);
        VECTOR_PUSH(parser->arena, &tuple->elements, parse_untyped_pattern(parser, model));
    }
    parser_ascend(parser);
    tuple->span = parser_span_from(parser, tuple->span);
    return tuple->elements.count == 1 ? tuple->elements.items[0] : tuple;
}

static Pattern *parse_untyped_pattern(Parser *parser, Decl *model) {
    Span span = parser_span(parser);
    bool is_declaration = model->kind == DECL_BINDING;
    if (parser_at(parser, TOKEN_OPEN_PARENTHESIS))
        return parse_tuple_pattern(parser, model);
    if (parser_accept_text(parser, "_"))
        return parser_new_pattern(parser, PATTERN_WILDCARD, span);
    if (!is_declaration && (model->modifiers & MODIFIER_LET) && parser_accept_text(parser, "var")) {
        Decl mutable_model = {.kind = DECL_VARIABLE, .keyword_span = span};
        return parse_untyped_pattern(parser, &mutable_model);
    }
    bool rebinds_self = !is_declaration && parser_at_text(parser, "self");
    Name name =
        rebinds_self ? parser_take_name(parser) : parser_expect_name(parser, "the name of a variable");
    return parser_new_variable_pattern(parser, model, name, span);
}

Pattern *parse_binding_pattern(Parser *parser, Decl *model) {
    Pattern *pattern = parse_untyped_pattern(parser, model);
    return parser_accept(parser, TOKEN_COLON) ? parser_annotate_pattern(parser, pattern, parse_type(parser))
                                              : pattern;
}

static Pattern *parse_expression_pattern(Parser *parser) {
    Pattern *pattern = parser_new_pattern(parser, PATTERN_EXPRESSION, parser_span(parser));
    if (parser_accept_text(parser, "let"))
        pattern->binds = BINDS_LET;
    else if (parser_accept_text(parser, "var"))
        pattern->binds = BINDS_VAR;
    pattern->expression = parse_sequence(parser);
    pattern->span = parser_span_from(parser, pattern->span);
    return pattern;
}

Pattern *parse_case_pattern(Parser *parser) {
    bool was_in_condition = parser->in_condition;
    bool was_in_pattern = parser->in_pattern;
    parser->in_condition = true;
    parser->in_pattern = true;
    Pattern *pattern = parse_expression_pattern(parser);
    parser->in_condition = was_in_condition;
    parser->in_pattern = was_in_pattern;
    return pattern;
}

Expr *parse_nested_pattern(Parser *parser) {
    Span first = parser_span(parser);
    Pattern *pattern = NULL;
    if (parser_accept_text(parser, "is")) {
        TypeSyntax *type = parse_type(parser);
        pattern = parser_new_pattern(parser, PATTERN_CAST, parser_span_from(parser, first));
        pattern->type_syntax = type;
    } else {
        pattern = parse_expression_pattern(parser);
    }
    Expr *expr = parser_new_expr(parser, EXPR_PATTERN, pattern->span);
    expr->pattern = pattern;
    return expr;
}
