/* token_stream.c: evaluates #if and drops the branches that are not taken. Conditions answer as Swift 6.3
 * does on Linux in the Swift 5 language mode. */
#include "frontend/syntax/token_stream.h"

#include <stdlib.h>

enum { VERSION_PART_LIMIT = 1000 };
enum { LANGUAGE_VERSION = 5 * VERSION_PART_LIMIT + 10, COMPILER_VERSION = 6 * VERSION_PART_LIMIT + 3 };

#ifdef __aarch64__
#define ARCHITECTURE "arm64"
#else
#define ARCHITECTURE "x86_64"
#endif

/* A test such as os(Linux), with the arguments for which it holds. */
typedef struct PlatformTest {
    const char *name;
    const char *const *true_for;
} PlatformTest;

static const PlatformTest PLATFORM_TESTS[] = {
    {"os", (const char *const[]){"Linux", NULL}},
    {"arch", (const char *const[]){ARCHITECTURE, NULL}},
    {"canImport", (const char *const[]){"Swift", "Foundation", "Glibc", "Dispatch", NULL}},
    {"_endian", (const char *const[]){"little", NULL}},
    {"_pointerBitWidth", (const char *const[]){"_64", NULL}},
    {"_runtime", (const char *const[]){"_Native", NULL}},
    {"targetEnvironment", (const char *const[]){NULL}},
    {"hasFeature", (const char *const[]){NULL}},
    {"hasAttribute", (const char *const[]){NULL}},
    {NULL, NULL},
};

typedef struct ConditionReader {
    const char *text;
    Token token;
    const char *previous_end;
    uint32_t nesting;
    bool has_failed;
} ConditionReader;

static Token take(ConditionReader *reader) {
    Token token = reader->token;
    reader->previous_end = token.end;
    reader->token = lexer_scan(reader->text, token.end);
    return token;
}

static bool accept(ConditionReader *reader, const char *spelling) {
    bool matches = token_spells(&reader->token, spelling);
    if (matches)
        take(reader);
    return matches;
}

static bool read_version_test(ConditionReader *reader, long actual) {
    Token comparison = take(reader);
    char *end = NULL;
    long major = strtol(reader->token.start, &end, 10);
    long minor = *end == '.' ? strtol(end + 1, NULL, 10) : 0;
    reader->has_failed |= end == reader->token.start || major >= VERSION_PART_LIMIT ||
                          minor >= VERSION_PART_LIMIT || major < 0 || minor < 0 ||
                          !(token_spells(&comparison, ">=") || token_spells(&comparison, "<"));
    return !reader->has_failed &&
           (actual >= major * VERSION_PART_LIMIT + minor) == (*comparison.start == '>');
}

static bool read_test_argument(ConditionReader *reader, const Token *name) {
    if (token_spells(name, "swift"))
        return read_version_test(reader, LANGUAGE_VERSION);
    if (token_spells(name, "compiler"))
        return read_version_test(reader, COMPILER_VERSION);
    for (const PlatformTest *test = PLATFORM_TESTS; test->name; test++)
        if (token_spells(name, test->name))
            return token_spells_any(&reader->token, test->true_for);
    reader->has_failed = true;
    return false;
}

static bool read_disjunction(ConditionReader *reader);

static bool read_operand(ConditionReader *reader) {
    bool is_negated = false;
    while (accept(reader, "!"))
        is_negated = !is_negated;
    Token first = take(reader);
    bool truth = token_spells(&first, "true");
    if (first.kind == TOKEN_OPEN_PARENTHESIS && reader->nesting < MOST_NESTING) {
        reader->nesting++;
        truth = read_disjunction(reader);
        reader->nesting--;
        reader->has_failed |= !accept(reader, ")");
    } else if (!token_is_word(&first) || first.starts_line) {
        reader->has_failed = true;
    } else if (!reader->token.starts_line && accept(reader, "(")) {
        truth = read_test_argument(reader, &first);
        while (!reader->has_failed && !accept(reader, ")"))
            reader->has_failed = take(reader).kind == TOKEN_END;
    }
    return truth != is_negated;
}

static bool read_conjunction(ConditionReader *reader) {
    bool truth = read_operand(reader);
    while (accept(reader, "&&"))
        truth &= read_operand(reader);
    return truth;
}

static bool read_disjunction(ConditionReader *reader) {
    bool truth = read_conjunction(reader);
    while (accept(reader, "||"))
        truth |= read_conjunction(reader);
    return truth;
}

static bool starts_other_branch(const Token *token) {
    return token_spells(token, "#else") || token_spells(token, "#elseif");
}

/* The #elseif, #else or #endif that ends the branch at `position`, or the end of the text. */
static Token find_branch_end(const char *text, const char *position) {
    uint32_t depth = 0;
    for (Token token = lexer_scan(text, position);; token = lexer_scan(text, token.end)) {
        bool closes = token_spells(&token, "#endif");
        if (token.kind == TOKEN_END || (depth == 0 && (closes || starts_other_branch(&token))))
            return token;
        depth = depth + token_spells(&token, "#if") - closes;
    }
}

static const char *reject(TokenStream *stream, Token token, const char *problem) {
    token.kind = TOKEN_INVALID;
    token.problem = problem;
    stream->token = token;
    return NULL;
}

static const char UNCLOSED[] = "an '#if' has no '#endif'";

/* The following functions return where to go on reading, or NULL once they have set an invalid token. */

static const char *enter_conditional(TokenStream *stream) {
    stream->open_conditionals++;
    Token directive = stream->token;
    while (!token_spells(&directive, "#else")) {
        if (directive.kind == TOKEN_END || token_spells(&directive, "#endif"))
            return directive.start;
        ConditionReader reader = {.text = stream->text, .token = lexer_scan(stream->text, directive.end)};
        bool truth = read_disjunction(&reader);
        if (reader.has_failed || !(reader.token.starts_line || reader.token.kind == TOKEN_END))
            return reject(stream, directive,
                          "this directive needs a condition, such as 'os(Linux)' or 'DEBUG'");
        if (truth)
            return reader.previous_end;
        directive = find_branch_end(stream->text, reader.previous_end);
    }
    return directive.end;
}

static const char *leave_conditional(TokenStream *stream) {
    Token directive = stream->token;
    if (stream->open_conditionals == 0)
        return reject(stream, directive, "this directive has no '#if'");
    stream->open_conditionals--;
    while (starts_other_branch(&directive))
        directive = find_branch_end(stream->text, directive.end);
    return directive.kind == TOKEN_END ? reject(stream, directive, UNCLOSED) : directive.end;
}

static const char *follow_directive(TokenStream *stream) {
    const Token *token = &stream->token;
    if (token->kind == TOKEN_END && stream->open_conditionals > 0) {
        stream->open_conditionals = 0;
        return reject(stream, *token, UNCLOSED);
    }
    if (token->kind != TOKEN_POUND_WORD)
        return NULL;
    if (token_spells(token, "#if"))
        return enter_conditional(stream);
    return starts_other_branch(token) || token_spells(token, "#endif") ? leave_conditional(stream) : NULL;
}

void stream_seek(TokenStream *stream, const char *position) {
    stream->previous_end = position;
    while (position) {
        stream->token = lexer_scan(stream->text, position);
        position = follow_directive(stream);
    }
}
