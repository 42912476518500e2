/* parse_declaration.c: tells declarations apart, and reads those of types, extensions and imports. */
#include "frontend/syntax/grammar.h"

Decl *parser_new_decl(Parser *parser, DeclKind kind, Span span) {
    Decl *decl = ARENA_NEW(parser->arena, Decl);
    decl->kind = kind;
    decl->span = span;
    decl->keyword_span = span;
    decl->parent = parser->context;
    return decl;
}

static void parse_declared_name(Parser *parser, Decl *decl) {
    decl->span = parser_span(parser);
    decl->name = parser_expect_name(parser, "a name");
}

static void parse_import(Parser *parser, Decl *decl) {
    if (token_starts_declaration(parser_token(parser)))
        parser_advance(parser);
    parse_declared_name(parser, decl);
    while (parser_accept(parser, TOKEN_DOT))
        parser_expect_name(parser, "a name");
}

void parse_member_braces(Parser *parser, Decl *decl) {
    Span open = parser_span(parser);
    parser_expect(parser, TOKEN_OPEN_BRACE, "'{'");
    parser_descend(parser);
    decl->members = parse_members(parser);
    parser_ascend(parser);
    parser_close_brace(parser, open);
}

static void parse_conformances_and_members(Parser *parser, Decl *decl) {
    parse_inheritance(parser, decl);
    parse_where_clause(parser, decl);
    if (!parser_defer_braces(parser, decl))
        parse_member_braces(parser, decl);
}

static void parse_nominal(Parser *parser, Decl *decl) {
    parse_declared_name(parser, decl);
    parse_generic_parameters(parser, decl);
    parse_conformances_and_members(parser, decl);
}

static void parse_protocol(Parser *parser, Decl *decl) {
    parse_declared_name(parser, decl);
    if (parser_accept_character(parser, '<')) {
        do {
            VECTOR_PUSH(parser->arena, &decl->primary_names,
                        parser_expect_name(parser, "the name of an associated type"));
        } while (parser_accept(parser, TOKEN_COMMA));
        if (!parser_accept_character(parser, '>'))
            parser_fail_expecting(parser, "',' or '>'");
    }
    parse_conformances_and_members(parser, decl);
}

static void parse_extension(Parser *parser, Decl *decl) {
    decl->type_syntax = parse_type(parser);
    parse_conformances_and_members(parser, decl);
}

static void parse_typealias(Parser *parser, Decl *decl) {
    parse_declared_name(parser, decl);
    parse_generic_parameters(parser, decl);
    parser_expect(parser, TOKEN_EQUALS, "'=' and a type");
    decl->type_syntax = parse_type(parser);
    parse_where_clause(parser, decl);
}

static void parse_associated_type(Parser *parser, Decl *decl) {
    parse_declared_name(parser, decl);
    parse_inheritance(parser, decl);
    if (parser_accept(parser, TOKEN_EQUALS))
        decl->type_syntax = parse_type(parser);
    parse_where_clause(parser, decl);
}

/* ---- Any declaration ---- */

/* Where a declaration may stand. */
typedef enum Placement {
    AT_FILE = 1,
    IN_BODY = 2,
    IN_STRUCT = 4,
    IN_ENUM = 8,
    IN_CLASS = 16,
    IN_EXTENSION = 32,
    IN_PROTOCOL = 64,
    IN_TYPE = IN_STRUCT | IN_ENUM | IN_CLASS | IN_EXTENSION,
    OUTSIDE_PROTOCOL = AT_FILE | IN_BODY | IN_TYPE,
    ANYWHERE = OUTSIDE_PROTOCOL | IN_PROTOCOL,
} Placement;

typedef struct DeclarationRule {
    const char *keyword;
    void (*parse_rest)(Parser *parser, Decl *decl);
    DeclKind kind;
    Placement placement;
} DeclarationRule;

static const DeclarationRule DECLARATION_RULES[] = {
    {"func", parse_function, DECL_FUNCTION, ANYWHERE},
    {"var", NULL, DECL_BINDING, ANYWHERE},
    {"let", NULL, DECL_BINDING, ANYWHERE},
    {"extension", parse_extension, DECL_EXTENSION, AT_FILE},
    {"init", parse_initializer, DECL_INITIALIZER, IN_TYPE | IN_PROTOCOL},
    {"struct", parse_nominal, DECL_STRUCT, OUTSIDE_PROTOCOL},
    {"enum", parse_nominal, DECL_ENUM, OUTSIDE_PROTOCOL},
    {"class", parse_nominal, DECL_CLASS, OUTSIDE_PROTOCOL},
    {"protocol", parse_protocol, DECL_PROTOCOL, OUTSIDE_PROTOCOL},
    {"case", parse_case, DECL_CASE, IN_ENUM},
    {"subscript", parse_subscript, DECL_SUBSCRIPT, IN_TYPE | IN_PROTOCOL},
    {"typealias", parse_typealias, DECL_TYPEALIAS, ANYWHERE},
    {"associatedtype", parse_associated_type, DECL_ASSOCIATED_TYPE, IN_PROTOCOL},
    {"deinit", parse_deinitializer, DECL_DEINITIALIZER, IN_CLASS},
    {"import", parse_import, DECL_IMPORT, AT_FILE},
    {"operator", parse_operator, DECL_OPERATOR, AT_FILE},
    {"precedencegroup", parse_precedence_group, DECL_PRECEDENCE_GROUP, AT_FILE},
    {NULL, NULL, DECL_FILE, ANYWHERE},
};

static const DeclarationRule *find_rule(const Token *token) {
    if (token->kind == TOKEN_KEYWORD)
        for (const DeclarationRule *rule = DECLARATION_RULES; rule->keyword; rule++)
            if (*rule->keyword == *token->start && token_spells(token, rule->keyword))
                return rule;
    return NULL;
}

bool token_starts_declaration(const Token *token) {
    return find_rule(token) != NULL;
}

/* The feature that the current declaration belongs to, if it is outside the subset. */
static const char *refused_declaration(const Parser *parser) {
    if (parser_at_prefix_word(parser, "actor"))
        return "concurrency ('actor')";
    return parser_at_prefix_word(parser, "macro") ? "a macro" : NULL;
}

bool parser_at_declaration(const Parser *parser) {
    static const char *const MODIFIER_ARGUMENTS[] = {"safe", "unsafe", "set", NULL};
    const Token *token = parser_token(parser);
    if (token->kind == TOKEN_AT || token_starts_declaration(token) || refused_declaration(parser))
        return true;
    if (!token_is_modifier(token))
        return false;
    if (token->kind == TOKEN_KEYWORD)
        return true;
    /* A word such as `open` or `prefix` may as well name a variable or function. */
    TokenStream ahead = parser->stream;
    stream_advance(&ahead);
    if (ahead.token.kind == TOKEN_OPEN_PARENTHESIS) {
        Token argument = lexer_scan(ahead.text, ahead.token.end);
        if (!token_spells_any(&argument, MODIFIER_ARGUMENTS))
            return false;
        stream_skip_group(&ahead);
    }
    return token_starts_declaration(&ahead.token) || token_is_modifier(&ahead.token) ||
           token_spells(&ahead.token, "actor");
}

static Placement current_placement(const Parser *parser) {
    switch (parser->context->kind) {
    case DECL_FILE: return parser->nesting <= SCRIPT_NESTING ? AT_FILE : IN_BODY;
    case DECL_STRUCT: return IN_STRUCT;
    case DECL_ENUM: return IN_ENUM;
    case DECL_CLASS: return IN_CLASS;
    case DECL_EXTENSION: return IN_EXTENSION;
    case DECL_PROTOCOL: return IN_PROTOCOL;
    default: return IN_BODY;
    }
}

static const char *describe_placement(Placement placement) {
    switch (placement) {
    case AT_FILE: return "at the top level of the file";
    case IN_ENUM: return "in an enum";
    case IN_CLASS: return "in a class";
    case IN_PROTOCOL: return "in a protocol";
    case OUTSIDE_PROTOCOL: return "outside a protocol";
    default: return "in a type";
    }
}

static Decl *parse_after_keyword(Parser *parser, const DeclarationRule *rule, const Decl *model) {
    Decl *decl = arena_copy(parser->arena, model, sizeof(Decl));
    Expr *outer_closure = parser->closure;
    parser->context = decl;
    parser->closure = NULL;
    rule->parse_rest(parser, decl);
    parser->context = decl->parent;
    parser->closure = outer_closure;
    return decl;
}

void parse_declaration(Parser *parser, DeclList *list) {
    Decl model = {.parent = parser->context};
    parse_attributes(parser, &model);
    parse_modifiers(parser, &model);
    const DeclarationRule *rule = find_rule(parser_token(parser));
    if (!rule) {
        if (refused_declaration(parser))
            parser_refuse(parser, parser_span(parser), refused_declaration(parser));
        parser_fail_expecting(parser, "a declaration");
        return;
    }
    if (parser_at_text(parser, "let"))
        model.modifiers |= MODIFIER_LET;
    model.kind = rule->kind;
    model.span = model.keyword_span = parser_advance(parser);
    if (!(rule->placement & current_placement(parser)))
        parser_fail(parser, model.span,
                    arena_format(parser->arena, "'%s' can be declared only %s", rule->keyword,
                                 describe_placement(rule->placement)));
    if (rule->kind == DECL_BINDING) {
        parse_bindings(parser, &model, list);
        return;
    }
    do {
        VECTOR_PUSH(parser->arena, list, parse_after_keyword(parser, rule, &model));
    } while (rule->kind == DECL_CASE && parser_accept(parser, TOKEN_COMMA));
}

DeclList parse_members(Parser *parser) {
    DeclList members = {0};
    while (!parser_at(parser, TOKEN_END) && !parser_at(parser, TOKEN_CLOSE_BRACE)) {
        TokenStream start = parser->stream;
        uint32_t count = members.count;
        if (!parser_accept_message_directive(parser))
            parse_declaration(parser, &members);
        if (!parser_finish_item(parser, &start))
            members.count = count;
    }
    return members;
}
