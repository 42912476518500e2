/* grammar.h: what the parts of the parser share.
 *
 * After a syntax error the parser sees only the end of the file, so every rule returns at once, without
 * checks of its own and without further messages. The nearest list of statements or members then drops the
 * broken item and reads on. */
#pragma once

#include "frontend/syntax/parser.h"
#include "frontend/syntax/token_stream.h"

/* The nesting of a script's top-level statements. */
enum { SCRIPT_NESTING = 1 };

typedef struct Parser {
    Arena *arena;
    NameTable *names;
    DiagnosticLog *log;
    TokenStream stream;
    const SourceFile *file; /* NULL for text that the compiler wrote */
    Span origin;            /* of all such text */
    Decl *context;
    Expr *closure; /* that $0 belongs to */
    uint32_t nesting;
    Span suspect_brace;  /* the innermost `{` whose `}` stands further left than the line that opens it */
    const char *failure; /* where the pending error is, or NULL */
    bool is_guessing;    /* errors are not reported */
    bool in_condition;   /* a `{` starts the statement's body rather than a closure */
    bool in_pattern;
} Parser;

/* ---- Tokens: parser.c ---- */

static inline const Token *parser_token(const Parser *parser) {
    return &parser->stream.token;
}

static inline bool parser_at(const Parser *parser, TokenKind kind) {
    return parser->stream.token.kind == kind;
}

static inline bool parser_at_text(const Parser *parser, const char *spelling) {
    return token_spells(&parser->stream.token, spelling);
}

/* The current token is of that kind and continues the line. */
static inline bool parser_continues_with(const Parser *parser, TokenKind kind) {
    return parser_at(parser, kind) && !parser->stream.token.starts_line;
}

void parser_seek(Parser *parser, const char *position);
/* Returns the span of the token that it passes. */
Span parser_advance(Parser *parser);
Token parser_peek(const Parser *parser);
bool parser_accept(Parser *parser, TokenKind kind);

static inline bool parser_accept_text(Parser *parser, const char *spelling) {
    bool matches = parser_at_text(parser, spelling);
    if (matches)
        parser_advance(parser);
    return matches;
}

/* Takes one character off the front of an operator, as for the `>>` that ends two lists. */
bool parser_accept_character(Parser *parser, char character);
/* Takes a `?` or `!` that touches the token before it. */
bool parser_accept_suffix(Parser *parser, char character);
void parser_expect(Parser *parser, TokenKind kind, const char *description);
void parser_close_brace(Parser *parser, Span open);
/* Steps through a list that is separated by commas and may end with one. At the end it takes the bracket. */
bool parser_next_item(Parser *parser, uint32_t items_so_far, TokenKind close);
/* Passes the current opening bracket, and everything up to and including its partner. */
void stream_skip_group(TokenStream *stream);
/* The current token's text without backticks, or NULL for `_`. Passes the token. */
Name parser_take_name(Parser *parser);
Name parser_expect_name(Parser *parser, const char *description);
/* Takes `label:` if it is there. */
bool parser_accept_label(Parser *parser, Name *label);

Span parser_span_of(const Parser *parser, const char *start, const char *end);
Span parser_span(const Parser *parser);
/* From the start of `first` to the end of the last token passed. */
Span parser_span_from(const Parser *parser, Span first);

/* ---- Errors: parser.c ---- */

void parser_fail(Parser *parser, Span span, const char *message);
/* "expected `description`", unless the token is invalid and has a better explanation. */
void parser_fail_expecting(Parser *parser, const char *description);
void parser_refuse(Parser *parser, Span span, const char *feature);
/* Guards recursion. Always pair the two. */
void parser_descend(Parser *parser);
void parser_ascend(Parser *parser);
/* Ends the statement or member that began at `start`. False if it was broken, and has been skipped. */
bool parser_finish_item(Parser *parser, const TokenStream *start);
/* Whether to leave braces for `parse_skipped`; if so they are passed and noted in `decl`. */
bool parser_defer_braces(Parser *parser, Decl *decl);
bool parser_in_script(const Parser *parser);
/* A type or an extension. */
bool parser_has_members(const Decl *decl);

/* ---- Types: parse_type.c ---- */

TypeSyntax *parse_type(Parser *parser);
/* Adds the ParameterFlags around the type to `flags`. */
TypeSyntax *parse_parameter_type(Parser *parser, uint32_t *flags);
TypeSyntax *parse_key_path_root(Parser *parser);
TypeSyntaxList parse_type_arguments(Parser *parser);
/* `throws` or `rethrows`, as modifiers. */
/* `error` receives the type in `throws(E)`; where it is NULL, that is refused. */
uint32_t parse_effects(Parser *parser, TypeSyntax **error);
bool parser_at_effect(const Parser *parser);
/* `word` is followed on its line by a name, so it is a keyword here. */
bool parser_at_prefix_word(const Parser *parser, const char *word);
void parse_generic_parameters(Parser *parser, Decl *owner);
void parse_inheritance(Parser *parser, Decl *decl);
void parse_where_clause(Parser *parser, Decl *decl);

/* ---- Expressions: parse_expression.c, parse_literal.c, parse_closure.c ---- */

Expr *parser_new_expr(Parser *parser, ExprKind kind, Span span);
Expr *parser_new_name(Parser *parser, Name name, Span span);
/* Continues in the surrounding condition or pattern, if there is one. */
Expr *parse_sequence(Parser *parser);
Expr *parse_expression(Parser *parser);
/* An expression that a statement's `{` follows. */
Expr *parse_subject(Parser *parser);
Expr *parse_number(Parser *parser);
Expr *parse_string(Parser *parser);
Expr *parse_closure(Parser *parser);
bool parser_at_trailing_closure(const Parser *parser);
/* Gives the enclosing closure the parameter that `use`, such as $1, names. */
void parser_note_anonymous_parameter(Parser *parser, const Expr *use);

/* ---- Patterns: parse_pattern.c ---- */

Pattern *parser_new_pattern(Parser *parser, PatternKind kind, Span span);
/* Declares a variable that takes its modifiers, attributes and parent from `model`, and joins it if it is a
 * binding. */
Pattern *parser_new_variable_pattern(Parser *parser, Decl *model, Name name, Span span);
Pattern *parser_annotate_pattern(Parser *parser, Pattern *pattern, TypeSyntax *type);
/* Names and tuples of them, with an optional type. */
Pattern *parse_binding_pattern(Parser *parser, Decl *model);
Pattern *parse_case_pattern(Parser *parser);
/* `let p`, `var p` or `is T` within a case pattern. */
Expr *parse_nested_pattern(Parser *parser);

/* ---- Statements: parse_statement.c ---- */

Stmt *parse_statement(Parser *parser);
/* Up to a `}` or the end of the file. */
StmtList parse_statements(Parser *parser);
Body *parse_body(Parser *parser);
bool token_starts_statement(const Token *token);

/* ---- Declarations: parse_declaration.c, parse_modifiers.c, parse_function.c, parse_storage.c,
 * parse_operator.c ---- */

Decl *parser_new_decl(Parser *parser, DeclKind kind, Span span);
bool parser_at_declaration(const Parser *parser);
bool token_starts_declaration(const Token *token);
bool token_is_modifier(const Token *token);
/* Appends what one declaration declares: a binding is followed by its variables. */
void parse_declaration(Parser *parser, DeclList *list);
/* Up to a `}` or the end of the file. */
DeclList parse_members(Parser *parser);
void parse_member_braces(Parser *parser, Decl *decl);
void parse_attributes(Parser *parser, Decl *decl);
void parse_modifiers(Parser *parser, Decl *decl);
/* The attributes of a type, as ParameterFlags. */
uint32_t parse_type_attributes(Parser *parser);
/* Takes `#warning(...)`, `#error(...)` or `#sourceLocation(...)` if it is there. */
bool parser_accept_message_directive(Parser *parser);

/* These start after the keyword, with `decl` as the context. */
void parse_function(Parser *parser, Decl *decl);
void parse_initializer(Parser *parser, Decl *decl);
void parse_deinitializer(Parser *parser, Decl *decl);
void parse_subscript(Parser *parser, Decl *decl);
void parse_case(Parser *parser, Decl *decl);
void parse_operator(Parser *parser, Decl *decl);
void parse_precedence_group(Parser *parser, Decl *decl);
void parse_closure_parameters(Parser *parser, Decl *closure);
/* The braces of a function or accessor, if it has any. */
void parse_function_body(Parser *parser, Decl *decl);
void parse_accessors(Parser *parser, Decl *storage);
/* What follows `let` or `var`. Each binding starts as a copy of `model`. */
void parse_bindings(Parser *parser, const Decl *model, DeclList *list);
bool parser_at_observers(const Parser *parser);
