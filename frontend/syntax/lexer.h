/* lexer.h: cuts source text into tokens, one at a time. It reports nothing itself, so the parser may look
 * ahead and go back freely. The text is valid UTF-8 and ends at its first NUL. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

enum { MOST_NESTING = 1000 };

typedef enum TokenKind {
    TOKEN_END,
    TOKEN_INVALID,
    TOKEN_NAME, /* also $0, a name in backticks, and a word that is a keyword only in some places */
    TOKEN_KEYWORD,
    TOKEN_POUND_WORD,
    TOKEN_INTEGER,
    TOKEN_REAL,
    TOKEN_STRING,
    TOKEN_REGEX,
    TOKEN_OPERATOR, /* also ?, ! and & */
    TOKEN_EQUALS,
    TOKEN_ARROW,
    TOKEN_DOT,
    TOKEN_COMMA,
    TOKEN_COLON,
    TOKEN_SEMICOLON,
    TOKEN_AT,
    TOKEN_BACKSLASH,
    TOKEN_OPEN_PARENTHESIS,
    TOKEN_CLOSE_PARENTHESIS,
    TOKEN_OPEN_BRACKET,
    TOKEN_CLOSE_BRACKET,
    TOKEN_OPEN_BRACE,
    TOKEN_CLOSE_BRACE,
} TokenKind;

typedef enum Fixity { FIXITY_INFIX, FIXITY_PREFIX, FIXITY_POSTFIX } Fixity;

typedef struct Token {
    TokenKind kind;
    Fixity fixity; /* of an operator, judged by the spaces around it */
    const char *start;
    const char *end;
    const char *problem; /* of an invalid token */
    bool starts_line;
    bool follows_space;
} Token;

/* The first token at or after `position`, in the text that begins at `text`. */
Token lexer_scan(const char *text, const char *position);
const char *lexer_skip_shebang(const char *text);
/* From a `{` to just after its `}`, without making tokens. NULL if it is never closed. */
const char *lexer_skip_braces(const char *open);

/* How a string literal opens: `pounds` times #, then one or three quotes. */
typedef struct StringDelimiter {
    uint32_t pounds;
    uint32_t quotes;
} StringDelimiter;

StringDelimiter lexer_string_delimiter(const char *start);
/* If an escape starts at `position`, the character that selects it. Otherwise NULL. */
const char *lexer_string_escape(const char *position, StringDelimiter delimiter);

static inline bool token_spells(const Token *token, const char *spelling) {
    size_t length = strlen(spelling);
    return (size_t)(token->end - token->start) == length && memcmp(token->start, spelling, length) == 0;
}

/* `spellings` ends with NULL. */
bool token_spells_any(const Token *token, const char *const *spellings);

static inline bool token_is_word(const Token *token) {
    return token->kind == TOKEN_NAME || token->kind == TOKEN_KEYWORD;
}
