/* parser.c: the parser's entry points, its view of the tokens, and recovery from errors. */
#include "frontend/syntax/grammar.h"

#include <ctype.h>
#include <unistr.h>

/* ---- Tokens ---- */

void parser_seek(Parser *parser, const char *position) {
    if (!parser->failure)
        stream_seek(&parser->stream, position);
}

Span parser_advance(Parser *parser) {
    Span span = parser_span(parser);
    parser_seek(parser, parser->stream.token.end);
    return span;
}

Token parser_peek(const Parser *parser) {
    TokenStream ahead = parser->stream;
    if (!parser->failure)
        stream_advance(&ahead);
    return ahead.token;
}

bool parser_accept(Parser *parser, TokenKind kind) {
    bool matches = parser_at(parser, kind);
    if (matches)
        parser_advance(parser);
    return matches;
}

bool parser_accept_character(Parser *parser, char character) {
    bool matches = parser_at(parser, TOKEN_OPERATOR) && *parser_token(parser)->start == character;
    if (matches)
        parser_seek(parser, parser_token(parser)->start + 1);
    return matches;
}

bool parser_accept_suffix(Parser *parser, char character) {
    return !parser_token(parser)->follows_space && parser_accept_character(parser, character);
}

void parser_expect(Parser *parser, TokenKind kind, const char *description) {
    if (!parser_accept(parser, kind))
        parser_fail_expecting(parser, description);
}

static size_t indentation_at(const Parser *parser, Span span) {
    const char *text = parser->file->text;
    const char *newline = memrchr(text, '\n', span.start - parser->file->base);
    return strspn(newline ? newline + 1 : text, " \t");
}

/* A missing `}` shows only at the end of the file, but indentation tells which block lacks it. */
void parser_close_brace(Parser *parser, Span open) {
    if (!parser_at(parser, TOKEN_CLOSE_BRACE))
        parser_fail(parser, parser->suspect_brace.start > open.start ? parser->suspect_brace : open,
                    "this '{' is never closed");
    else if (parser_in_script(parser) && parser_token(parser)->starts_line &&
             parser->suspect_brace.start <= open.start &&
             indentation_at(parser, parser_span(parser)) < indentation_at(parser, open))
        parser->suspect_brace = open;
    parser_advance(parser);
}

bool parser_next_item(Parser *parser, uint32_t items_so_far, TokenKind close) {
    if (items_so_far > 0 && !parser_at(parser, close))
        parser_expect(parser, TOKEN_COMMA, close == TOKEN_CLOSE_BRACKET ? "',' or ']'" : "',' or ')'");
    return !parser_accept(parser, close) && !parser->failure;
}

static int bracket_step(TokenKind kind) {
    if (kind == TOKEN_OPEN_PARENTHESIS || kind == TOKEN_OPEN_BRACKET)
        return 1;
    return kind == TOKEN_CLOSE_PARENTHESIS || kind == TOKEN_CLOSE_BRACKET ? -1 : 0;
}

void stream_skip_group(TokenStream *stream) {
    int depth = 0;
    do {
        depth += bracket_step(stream->token.kind);
        stream_advance(stream);
    } while (depth > 0 && stream->token.kind != TOKEN_END);
}

Name parser_take_name(Parser *parser) {
    Token token = *parser_token(parser);
    parser_advance(parser);
    if (token_spells(&token, "_"))
        return NULL;
    size_t backticks = token.kind == TOKEN_NAME && *token.start == '`';
    return name_intern(parser->names, token.start + backticks,
                       (size_t)(token.end - token.start) - 2 * backticks);
}

Name parser_expect_name(Parser *parser, const char *description) {
    if (!parser_at(parser, TOKEN_NAME) || *parser_token(parser)->start == '$')
        parser_fail_expecting(parser, description);
    return parser_take_name(parser);
}

bool parser_accept_label(Parser *parser, Name *label) {
    if (!token_is_word(parser_token(parser)) || *parser_token(parser)->start == '$' ||
        parser_peek(parser).kind != TOKEN_COLON)
        return false;
    *label = parser_take_name(parser);
    parser_advance(parser);
    return true;
}

Span parser_span_of(const Parser *parser, const char *start, const char *end) {
    const SourceFile *file = parser->file;
    if (!file)
        return parser->origin;
    return (Span){file->base + (uint32_t)(start - file->text), file->base + (uint32_t)(end - file->text)};
}

Span parser_span(const Parser *parser) {
    return parser_span_of(parser, parser->stream.token.start, parser->stream.token.end);
}

Span parser_span_from(const Parser *parser, Span first) {
    const char *end = parser->stream.previous_end;
    return (Span){first.start, parser_span_of(parser, end, end).end};
}

bool parser_in_script(const Parser *parser) {
    return parser->file && !parser->file->is_library;
}

/* ---- Errors ---- */

/* True if the error is to be reported. */
static bool begin_failure(Parser *parser) {
    if (parser->failure)
        return false;
    Token *token = &parser->stream.token;
    parser->failure = token->start;
    *token = (Token){.kind = TOKEN_END, .start = token->start, .end = token->start};
    return !parser->is_guessing;
}

void parser_fail(Parser *parser, Span span, const char *message) {
    if (begin_failure(parser))
        diag_error(parser->log, span, "%s", message);
}

void parser_refuse(Parser *parser, Span span, const char *feature) {
    if (begin_failure(parser))
        diag_unsupported(parser->log, span, feature);
}

/* Words from other languages, each between spaces, with what Swift has instead. */
static const struct {
    const char *words;
    const char *advice;
} FOREIGN_WORDS[] = {
    {" def function fun fn void ", "a function is declared with 'func'"},
    {" const val int double float string bool auto ",
     "a variable is declared as 'let name: Type' or with 'var'"},
    {" elif elsif elseif ", "write 'else if'"},
    {" and or not ", "the logical operators are '&&', '||' and '!'"},
    {" new ", "an instance is made without 'new'"},
    {" catch ", "'catch' must follow the block of a 'do'"},
};

static const char *advice_on_word(const Parser *parser, const char *start, const char *end) {
    const char *word = arena_format(parser->arena, " %.*s ", (int)(end - start), start);
    for (size_t i = 0; i < sizeof FOREIGN_WORDS / sizeof *FOREIGN_WORDS; i++)
        if (strstr(FOREIGN_WORDS[i].words, word))
            return FOREIGN_WORDS[i].advice;
    return NULL;
}

/* The word at fault is the unexpected one, or the one before it. */
static void advise_on_words(Parser *parser, const Token *found) {
    const char *end = parser->stream.previous_end;
    const char *start = end;
    while (start > parser->stream.text && isalnum((unsigned char)start[-1]))
        start--;
    const char *advice = advice_on_word(parser, start, end);
    if (!advice) {
        start = found->start;
        end = found->end;
        advice = advice_on_word(parser, start, end);
    }
    if (advice)
        diag_note(VECTOR_LAST(&parser->log->entries), parser_span_of(parser, start, end), "%s", advice);
}

void parser_fail_expecting(Parser *parser, const char *description) {
    Token found = *parser_token(parser);
    Span span = parser_span(parser);
    const char *previous_end = parser->stream.previous_end;
    if (!begin_failure(parser))
        return;
    if (found.kind == TOKEN_INVALID)
        diag_error(parser->log, span, "%s", found.problem);
    else if (found.kind == TOKEN_END || found.starts_line)
        diag_error(parser->log, parser_span_of(parser, previous_end, previous_end), "expected %s",
                   description);
    else if (found.kind == TOKEN_KEYWORD)
        diag_error(parser->log, span, "expected %s, but found the keyword '%.*s'", description,
                   (int)(found.end - found.start), found.start);
    else
        diag_error(parser->log, span, "expected %s", description);
    if (token_is_word(&found) && !found.starts_line)
        advise_on_words(parser, &found);
}

void parser_descend(Parser *parser) {
    if (++parser->nesting > MOST_NESTING)
        parser_fail(parser, parser_span(parser), "the code is nested too deeply here");
}

void parser_ascend(Parser *parser) {
    parser->nesting--;
}

static bool may_start_item(const Token *token, int open_brackets) {
    if (!token->starts_line)
        return false;
    if (token_starts_statement(token) || token_starts_declaration(token))
        return true;
    return open_brackets <= 0 &&
           (token->kind == TOKEN_NAME || token->kind == TOKEN_AT || token_is_modifier(token));
}

/* Reading again from the item's start shows which braces are its own. */
static void skip_broken_item(Parser *parser, const TokenStream *start) {
    TokenStream *stream = &parser->stream;
    const char *failure = parser->failure;
    *stream = *start;
    parser->failure = NULL;
    int braces = 0;
    int brackets = 0;
    while (stream->token.kind != TOKEN_END) {
        braces += (stream->token.kind == TOKEN_OPEN_BRACE) - (stream->token.kind == TOKEN_CLOSE_BRACE);
        brackets += bracket_step(stream->token.kind);
        stream_advance(stream);
        bool is_outside = braces <= 0 && stream->token.start >= failure;
        if (is_outside &&
            (stream->token.kind == TOKEN_CLOSE_BRACE || may_start_item(&stream->token, brackets)))
            return;
    }
    /* The braces that enclose the item are left open, which is no news. */
    parser->failure = stream->token.start;
}

bool parser_finish_item(Parser *parser, const TokenStream *start) {
    const Token *next = parser_token(parser);
    bool is_separated = next->starts_line || next->kind == TOKEN_END || next->kind == TOKEN_CLOSE_BRACE ||
                        token_spells(next, "case") || token_spells(next, "default");
    if (!parser_accept(parser, TOKEN_SEMICOLON) && !is_separated)
        parser_fail_expecting(parser, "a new line or ';'");
    if (!parser->failure)
        return true;
    if (*parser->failure)
        skip_broken_item(parser, start);
    return false;
}

/* ---- Entry points ---- */

static Parser new_parser(const SyntaxContext *context, const char *text, const SourceFile *file, Decl *decl) {
    return (Parser){.arena = context->arena,
                    .names = context->names,
                    .log = context->log,
                    .stream = {.text = text},
                    .file = file,
                    .context = decl};
}

static bool check_encoding(Parser *parser) {
    const SourceFile *file = parser->file;
    const char *invalid = (const char *)u8_check((const uint8_t *)file->text, file->length);
    if (memchr(file->text, '\0', file->length))
        diag_error(parser->log, (Span){0}, "'%s' holds UTF-16 or binary data; save it as UTF-8 text",
                   file->path);
    else if (invalid)
        diag_error(parser->log, parser_span_of(parser, invalid, invalid),
                   "this is not UTF-8; save the file in that encoding");
    else
        return true;
    return false;
}

static void parse_script(Parser *parser, Decl *script) {
    script->body = ARENA_NEW(parser->arena, Body);
    script->body->span = script->span;
    if (!check_encoding(parser))
        return;
    parser_seek(parser, lexer_skip_shebang(parser->file->text));
    for (;;) {
        StmtList statements = parse_statements(parser);
        FOR_EACH (statement, statements)
            VECTOR_PUSH(parser->arena, &script->body->statements, statement);
        if (parser_at(parser, TOKEN_END))
            break;
        diag_error(parser->log, parser_advance(parser), "this '}' closes nothing");
    }
    FOR_EACH (statement, script->body->statements) {
        if (statement->kind != STMT_DECLARATION)
            continue;
        VECTOR_PUSH(parser->arena, &script->members, statement->decl);
        if (statement->decl->kind == DECL_BINDING)
            FOR_EACH (variable, statement->decl->members)
                VECTOR_PUSH(parser->arena, &script->members, variable);
    }
}

static DeclList parse_all_members(Parser *parser) {
    parser_seek(parser, parser->stream.text);
    DeclList members = parse_members(parser);
    parser_expect(parser, TOKEN_END, "a declaration");
    return members;
}

Decl *parse_file(const SyntaxContext *context, const SourceFile *file) {
    Parser parser = new_parser(context, file->text, file, NULL);
    Decl *decl = parser_new_decl(&parser, DECL_FILE, (Span){file->base, file->base + file->length});
    parser.context = decl;
    if (file->is_library)
        decl->members = parse_all_members(&parser);
    else
        parse_script(&parser, decl);
    return decl;
}

bool parser_has_members(const Decl *decl) {
    return decl->kind >= DECL_STRUCT && decl->kind <= DECL_EXTENSION;
}

static bool is_local(const Decl *decl) {
    const Decl *owner = decl->kind == DECL_ACCESSOR ? decl->parent->parent : decl->parent;
    return owner->kind != DECL_FILE && !parser_has_members(owner);
}

bool parser_defer_braces(Parser *parser, Decl *decl) {
    bool is_library = parser->file && parser->file->is_library;
    if (!is_library || is_local(decl) || !parser_at(parser, TOKEN_OPEN_BRACE))
        return false;
    const char *open = parser_token(parser)->start;
    const char *end = lexer_skip_braces(open);
    if (!end)
        return false;
    decl->unparsed_span = parser_span_of(parser, open, end);
    parser_seek(parser, end);
    return true;
}

void parse_skipped(const SyntaxContext *context, Decl *decl) {
    Span span = decl->unparsed_span;
    if (!span.start)
        return;
    decl->unparsed_span = (Span){0};
    const SourceFile *file = source_file_at(context->log->sources, span);
    Parser parser = new_parser(context, file->text, file, decl);
    parser_seek(&parser, file->text + (span.start - file->base));
    if (parser_has_members(decl))
        parse_member_braces(&parser, decl);
    else
        decl->body = parse_body(&parser);
}

DeclList parse_synthesized_members(const SyntaxContext *context, const char *text, Decl *parent,
                                   Span origin) {
    Parser parser = new_parser(context, text, NULL, parent);
    parser.origin = origin;
    DeclList members = parse_all_members(&parser);
    FOR_EACH (member, members)
        member->modifiers |= MODIFIER_IMPLICIT;
    return members;
}
