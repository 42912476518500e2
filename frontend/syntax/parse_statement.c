/* parse_statement.c: statements, their conditions and their clauses. */
#include "frontend/syntax/grammar.h"

static Stmt *new_statement(Parser *parser, StmtKind kind, Span span) {
    Stmt *statement = ARENA_NEW(parser->arena, Stmt);
    statement->kind = kind;
    statement->span = span;
    return statement;
}

/* ---- Conditions ---- */

static Expr *parse_availability(Parser *parser) {
    bool is_available = parser_at_text(parser, "#available");
    Expr *literal = parser_new_expr(parser, EXPR_BOOLEAN, parser_advance(parser));
    literal->magnitude = is_available;
    if (parser_at(parser, TOKEN_OPEN_PARENTHESIS))
        stream_skip_group(&parser->stream);
    else
        parser_fail_expecting(parser, "'('");
    return literal;
}

static Condition parse_optional_binding(Parser *parser) {
    Decl model = {.kind = DECL_VARIABLE, .modifiers = parser_at_text(parser, "let") ? MODIFIER_LET : 0};
    model.keyword_span = parser_advance(parser);
    Condition condition = {.kind = CONDITION_OPTIONAL, .pattern = parse_binding_pattern(parser, &model)};
    const Pattern *named =
        condition.pattern->kind == PATTERN_TYPED ? condition.pattern->inner : condition.pattern;
    if (parser_accept(parser, TOKEN_EQUALS))
        condition.value = parse_subject(parser);
    else if (named->kind == PATTERN_VARIABLE)
        condition.value = parser_new_name(parser, named->variable->name, named->span);
    else
        parser_fail_expecting(parser, "'=' and an optional value");
    return condition;
}

static Condition parse_condition(Parser *parser) {
    if (parser_at_text(parser, "let") || parser_at_text(parser, "var"))
        return parse_optional_binding(parser);
    if (parser_at_text(parser, "#available") || parser_at_text(parser, "#unavailable"))
        return (Condition){.kind = CONDITION_BOOLEAN, .value = parse_availability(parser)};
    if (!parser_accept_text(parser, "case"))
        return (Condition){.kind = CONDITION_BOOLEAN, .value = parse_subject(parser)};
    Condition condition = {.kind = CONDITION_CASE, .pattern = parse_case_pattern(parser)};
    if (parser_accept(parser, TOKEN_COLON))
        condition.pattern = parser_annotate_pattern(parser, condition.pattern, parse_type(parser));
    parser_expect(parser, TOKEN_EQUALS, "'=' and a value to match");
    condition.value = parse_subject(parser);
    return condition;
}

static void parse_conditions(Parser *parser, Stmt *statement) {
    do {
        VECTOR_PUSH(parser->arena, &statement->conditions, parse_condition(parser));
    } while (parser_accept(parser, TOKEN_COMMA));
}

static Expr *parse_guard_clause(Parser *parser) {
    return parser_accept_text(parser, "where") ? parse_subject(parser) : NULL;
}

static void expect_keyword(Parser *parser, const char *keyword) {
    if (!parser_accept_text(parser, keyword))
        parser_fail_expecting(parser, arena_format(parser->arena, "'%s'", keyword));
}

/* ---- Branches and loops ---- */

static void parse_conditional_body(Parser *parser, Stmt *statement) {
    parse_conditions(parser, statement);
    statement->body = parse_body(parser);
}

static void parse_if(Parser *parser, Stmt *statement) {
    parse_conditional_body(parser, statement);
    while (parser_accept_text(parser, "else")) {
        if (!parser_at_text(parser, "if")) {
            statement->otherwise = parse_body(parser);
            return;
        }
        Stmt *next = new_statement(parser, STMT_IF, parser_advance(parser));
        parse_conditional_body(parser, next);
        statement->otherwise = ARENA_NEW(parser->arena, Body);
        statement->otherwise->span = parser_span_from(parser, next->span);
        VECTOR_PUSH(parser->arena, &statement->otherwise->statements, next);
        statement = next;
    }
}

static void parse_guard(Parser *parser, Stmt *statement) {
    parse_conditions(parser, statement);
    expect_keyword(parser, "else");
    statement->otherwise = parse_body(parser);
}

static void parse_repeat(Parser *parser, Stmt *statement) {
    statement->body = parse_body(parser);
    expect_keyword(parser, "while");
    statement->value = parse_expression(parser);
}

/* Whether an `=` or `;` comes before the `in`. */
static bool at_counting_header(const Parser *parser) {
    TokenStream ahead = parser->stream;
    for (; ahead.token.kind != TOKEN_EQUALS && ahead.token.kind != TOKEN_SEMICOLON; stream_advance(&ahead))
        if (ahead.token.kind == TOKEN_END || ahead.token.kind == TOKEN_OPEN_BRACE ||
            token_spells(&ahead.token, "in"))
            return false;
    return true;
}

static void parse_for(Parser *parser, Stmt *statement) {
    if (parser_at_text(parser, "try") || parser_at_text(parser, "await"))
        parser_refuse(parser, parser_span(parser), "concurrency ('for await')");
    if (at_counting_header(parser))
        parser_fail(parser, statement->span,
                    "Swift has no C-style 'for'; write 'for i in 0..<n', or use 'while'");
    Decl model = {.kind = DECL_VARIABLE, .modifiers = MODIFIER_LET};
    statement->pattern = parser_accept_text(parser, "case") ? parse_case_pattern(parser)
                                                            : parse_binding_pattern(parser, &model);
    if (parser_accept(parser, TOKEN_COLON))
        statement->pattern = parser_annotate_pattern(parser, statement->pattern, parse_type(parser));
    expect_keyword(parser, "in");
    statement->value = parse_subject(parser);
    statement->guard = parse_guard_clause(parser);
    statement->body = parse_body(parser);
}

static void parse_case_labels(Parser *parser, Clause *clause) {
    do {
        CaseLabel label = {.pattern = parse_case_pattern(parser)};
        label.guard = parse_guard_clause(parser);
        VECTOR_PUSH(parser->arena, &clause->labels, label);
    } while (parser_accept(parser, TOKEN_COMMA));
}

static bool at_switch_clause(const Parser *parser) {
    if (!parser_at(parser, TOKEN_AT))
        return parser_at_text(parser, "case") || parser_at_text(parser, "default");
    Token attribute = parser_peek(parser);
    return token_spells(&attribute, "unknown");
}

static StmtList parse_statement_list(Parser *parser, bool in_switch);

static Clause parse_switch_clause(Parser *parser) {
    if (parser_accept(parser, TOKEN_AT))
        parser_advance(parser);
    Clause clause = {.span = parser_span(parser), .body = ARENA_NEW(parser->arena, Body)};
    if (parser_accept_text(parser, "default")) {
        CaseLabel label = {.pattern = parser_new_pattern(parser, PATTERN_WILDCARD, clause.span)};
        VECTOR_PUSH(parser->arena, &clause.labels, label);
    } else {
        expect_keyword(parser, "case");
        parse_case_labels(parser, &clause);
    }
    Span colon = parser_span(parser);
    parser_expect(parser, TOKEN_COLON, "':'");
    if (at_switch_clause(parser) || parser_at(parser, TOKEN_CLOSE_BRACE))
        diag_error(parser->log, clause.span,
                   "a case needs at least one statement; write 'break' to do nothing");
    clause.body->statements = parse_statement_list(parser, true);
    clause.body->span = parser_span_from(parser, colon);
    return clause;
}

static void parse_switch(Parser *parser, Stmt *statement) {
    statement->value = parse_subject(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE, "'{'");
    for (bool has_default = false; at_switch_clause(parser);) {
        if (has_default)
            parser_fail(parser, parser_span(parser), "no case may follow 'default'");
        has_default = parser_at_text(parser, "default");
        VECTOR_PUSH(parser->arena, &statement->clauses, parse_switch_clause(parser));
    }
    parser_expect(parser, TOKEN_CLOSE_BRACE, "'case', 'default' or '}'");
}

static Clause parse_catch(Parser *parser) {
    Clause clause = {.span = parser_advance(parser)};
    if (parser_at(parser, TOKEN_OPEN_BRACE) || parser_at_text(parser, "where")) {
        Decl model = {.kind = DECL_VARIABLE, .modifiers = MODIFIER_LET};
        CaseLabel label = {.pattern = parser_new_variable_pattern(
                               parser, &model, name_of(parser->names, "error"), clause.span)};
        label.guard = parse_guard_clause(parser);
        VECTOR_PUSH(parser->arena, &clause.labels, label);
    } else {
        parse_case_labels(parser, &clause);
    }
    clause.body = parse_body(parser);
    return clause;
}

static void parse_do(Parser *parser, Stmt *statement) {
    parse_effects(parser, &statement->error_syntax);
    statement->body = parse_body(parser);
    if (parser_at_text(parser, "while") && !parser_token(parser)->starts_line)
        parser_fail(parser, statement->span, "a loop that tests at its end starts with 'repeat', not 'do'");
    while (parser_at_text(parser, "catch"))
        VECTOR_PUSH(parser->arena, &statement->clauses, parse_catch(parser));
}

static void parse_defer(Parser *parser, Stmt *statement) {
    statement->body = parse_body(parser);
}

/* ---- Jumps ---- */

static void parse_return(Parser *parser, Stmt *statement) {
    const Token *next = parser_token(parser);
    bool is_branch = token_spells(next, "if") || token_spells(next, "switch");
    bool ends = next->kind == TOKEN_CLOSE_BRACE || next->kind == TOKEN_SEMICOLON || next->kind == TOKEN_END ||
                at_switch_clause(parser) || parser_at_declaration(parser) ||
                (token_starts_statement(next) && (next->starts_line || !is_branch));
    if (!ends)
        statement->value = parse_expression(parser);
}

static void parse_value(Parser *parser, Stmt *statement) {
    statement->value = parse_expression(parser);
}

static void parse_target(Parser *parser, Stmt *statement) {
    if (parser_continues_with(parser, TOKEN_NAME))
        statement->label = parser_take_name(parser);
}

/* ---- Any statement ---- */

typedef struct StatementRule {
    const char *keyword;
    void (*parse_rest)(Parser *parser, Stmt *statement);
    StmtKind kind;
    bool takes_label;
} StatementRule;

static const StatementRule STATEMENT_RULES[] = {
    {"if", parse_if, STMT_IF, true},
    {"return", parse_return, STMT_RETURN, false},
    {"for", parse_for, STMT_FOR, true},
    {"while", parse_conditional_body, STMT_WHILE, true},
    {"guard", parse_guard, STMT_GUARD, false},
    {"switch", parse_switch, STMT_SWITCH, true},
    {"repeat", parse_repeat, STMT_REPEAT, true},
    {"do", parse_do, STMT_DO, true},
    {"defer", parse_defer, STMT_DEFER, false},
    {"throw", parse_value, STMT_THROW, false},
    {"break", parse_target, STMT_BREAK, false},
    {"continue", parse_target, STMT_CONTINUE, false},
    {"fallthrough", NULL, STMT_FALLTHROUGH, false},
    {NULL, NULL, STMT_EXPRESSION, false},
};

static const StatementRule YIELD_RULE = {"yield", parse_value, STMT_YIELD, false};

static const StatementRule *find_rule(const Token *token) {
    if (token->kind == TOKEN_KEYWORD)
        for (const StatementRule *rule = STATEMENT_RULES; rule->keyword; rule++)
            if (token_spells(token, rule->keyword))
                return rule;
    return NULL;
}

bool token_starts_statement(const Token *token) {
    return find_rule(token) != NULL;
}

static bool at_yield(const Parser *parser) {
    const Decl *context = parser->context;
    return context->kind == DECL_ACCESSOR && context->accessor_kind == ACCESSOR_MODIFY &&
           parser_at_text(parser, "yield");
}

Stmt *parse_statement(Parser *parser) {
    Name label = NULL;
    Span first = parser_span(parser);
    if (parser_at(parser, TOKEN_NAME))
        parser_accept_label(parser, &label);
    const StatementRule *rule = at_yield(parser) ? &YIELD_RULE : find_rule(parser_token(parser));
    if (label && !(rule && rule->takes_label))
        parser_fail(parser, first, "only a loop, 'if', 'switch' or 'do' can have a label");
    if (!rule) {
        Expr *value = parse_expression(parser);
        Stmt *statement = new_statement(parser, STMT_EXPRESSION, value->span);
        statement->value = value;
        return statement;
    }
    Stmt *statement = new_statement(parser, rule->kind, parser_advance(parser));
    statement->label = label;
    if (rule->parse_rest)
        rule->parse_rest(parser, statement);
    return statement;
}

static void parse_declaration_statements(Parser *parser, StmtList *list) {
    Span first = parser_span(parser);
    DeclList declared = {0};
    parse_declaration(parser, &declared);
    FOR_EACH (decl, declared) {
        if (decl->kind == DECL_VARIABLE)
            continue;
        Stmt *statement = new_statement(parser, STMT_DECLARATION, parser_span_from(parser, first));
        statement->decl = decl;
        VECTOR_PUSH(parser->arena, list, statement);
    }
}

static void parse_item(Parser *parser, StmtList *list) {
    if (at_switch_clause(parser))
        parser_fail(parser, parser_span(parser), "this label is not inside a 'switch'");
    else if (parser_at_declaration(parser))
        parse_declaration_statements(parser, list);
    else if (!parser_accept_message_directive(parser))
        VECTOR_PUSH(parser->arena, list, parse_statement(parser));
}

static StmtList parse_statement_list(Parser *parser, bool in_switch) {
    StmtList list = {0};
    parser_descend(parser);
    while (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_CLOSE_BRACE) &&
           !(in_switch && at_switch_clause(parser))) {
        TokenStream start = parser->stream;
        uint32_t count = list.count;
        parse_item(parser, &list);
        if (!parser_finish_item(parser, &start))
            list.count = count;
    }
    parser_ascend(parser);
    return list;
}

StmtList parse_statements(Parser *parser) {
    return parse_statement_list(parser, false);
}

Body *parse_body(Parser *parser) {
    Body *body = ARENA_NEW(parser->arena, Body);
    Span open = parser_span(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE, "'{'");
    body->statements = parse_statements(parser);
    parser_close_brace(parser, open);
    body->span = parser_span_from(parser, open);
    return body;
}
