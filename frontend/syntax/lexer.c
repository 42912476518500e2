/* lexer.c: finds where each token starts and ends. Literals get their values in parse_literal.c. */
#include "frontend/syntax/lexer.h"

#include <unistr.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef struct ScalarRange {
    ucs4_t first;
    ucs4_t last;
} ScalarRange;

static const ScalarRange OPERATOR_SCALARS[] = {
    {0xA1, 0xA7},     {0xA9, 0xA9},     {0xAB, 0xAC},     {0xAE, 0xAE},     {0xB0, 0xB1},
    {0xB6, 0xB6},     {0xBB, 0xBB},     {0xBF, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},
    {0x2016, 0x2017}, {0x2020, 0x2027}, {0x2030, 0x203E}, {0x2041, 0x2053}, {0x2055, 0x205E},
    {0x2190, 0x23FF}, {0x2500, 0x2775}, {0x2794, 0x2BFF}, {0x2E00, 0x2E7F}, {0x3001, 0x3003},
    {0x3008, 0x3020}, {0x3030, 0x3030},
};

/* These continue both names and operators. */
static const ScalarRange COMBINING_SCALARS[] = {
    {0x300, 0x36F},   {0x1DC0, 0x1DFF}, {0x20D0, 0x20FF},
    {0xFE00, 0xFE0F}, {0xFE20, 0xFE2F}, {0xE0100, 0xE01EF},
};

/* Spaces, dashes, curly quotes and private use, which belong to no token. */
static const ScalarRange STRAY_SCALARS[] = {
    {0x80, 0xA0},     {0x1680, 0x1680}, {0x2000, 0x200A}, {0x200E, 0x2015}, {0x2018, 0x201F},
    {0x2028, 0x2029}, {0x202F, 0x202F}, {0x205F, 0x205F}, {0x3000, 0x3000}, {0xE000, 0xF8FF},
};

/* By first letter, each followed by a space. */
static const char *const KEYWORDS['z' - 'a' + 1] = {
    ['a' - 'a'] = "as associatedtype ",
    ['b' - 'a'] = "break ",
    ['c' - 'a'] = "case catch class continue ",
    ['d' - 'a'] = "default defer deinit do ",
    ['e' - 'a'] = "else enum extension ",
    ['f' - 'a'] = "func for false fallthrough fileprivate ",
    ['g' - 'a'] = "guard ",
    ['i' - 'a'] = "if in init inout is import internal ",
    ['l' - 'a'] = "let ",
    ['n' - 'a'] = "nil ",
    ['o' - 'a'] = "operator ",
    ['p' - 'a'] = "public private protocol precedencegroup ",
    ['r' - 'a'] = "return repeat rethrows ",
    ['s' - 'a'] = "self static struct subscript super switch ",
    ['t' - 'a'] = "true try throw throws typealias ",
    ['v' - 'a'] = "var ",
    ['w' - 'a'] = "where while ",
};

static bool is_keyword(const char *start, size_t length) {
    if (*start < 'a' || *start > 'z')
        return length == 1 && *start == '_';
    for (const char *word = KEYWORDS[*start - 'a']; word && *word; word = strchr(word, ' ') + 1)
        if (strncmp(word, start, length) == 0 && word[length] == ' ')
            return true;
    return false;
}

bool token_spells_any(const Token *token, const char *const *spellings) {
    for (; *spellings; spellings++)
        if (**spellings == *token->start && token_spells(token, *spellings))
            return true;
    return false;
}

/* ---- Characters ---- */

static bool is_one_of(char character, const char *set) {
    return character && strchr(set, character);
}

static bool is_digit(char character) {
    return character >= '0' && character <= '9';
}

static bool is_ascii(char character) {
    return (unsigned char)character < 0x80;
}

static bool in_ranges(ucs4_t scalar, const ScalarRange *ranges, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (scalar >= ranges[i].first && scalar <= ranges[i].last)
            return true;
    return false;
}

static int decode(const char *position, ucs4_t *scalar) {
    return u8_strmbtouc(scalar, (const uint8_t *)position);
}

/* The size in bytes of the character at `position` if it can be part of a name, else 0. */
static int name_character_size(const char *position) {
    char first = *position;
    if (is_ascii(first))
        return ((first | 0x20) >= 'a' && (first | 0x20) <= 'z') || is_digit(first) || first == '_' ||
               first == '$';
    ucs4_t scalar = 0;
    int size = decode(position, &scalar);
    bool is_excluded = in_ranges(scalar, OPERATOR_SCALARS, COUNT_OF(OPERATOR_SCALARS)) ||
                       in_ranges(scalar, STRAY_SCALARS, COUNT_OF(STRAY_SCALARS));
    return is_excluded ? 0 : size;
}

static int operator_character_size(const char *position) {
    if (is_ascii(*position))
        return is_one_of(*position, "/=-+!*%<>&|^~?.");
    ucs4_t scalar = 0;
    int size = decode(position, &scalar);
    bool is_included = in_ranges(scalar, OPERATOR_SCALARS, COUNT_OF(OPERATOR_SCALARS)) ||
                       in_ranges(scalar, COMBINING_SCALARS, COUNT_OF(COMBINING_SCALARS));
    return is_included ? size : 0;
}

static const char *skip_name(const char *position) {
    for (int size = name_character_size(position); size > 0; size = name_character_size(position))
        position += size;
    return position;
}

/* ---- Spaces and comments ---- */

static bool starts_comment(const char *position) {
    return position[0] == '/' && (position[1] == '/' || position[1] == '*');
}

static bool starts_hard_space(const char *position) {
    return position[0] == '\xC2' && position[1] == '\xA0';
}

static const char *skip_line(const char *position) {
    return position + strcspn(position, "\r\n");
}

/* NULL if the comment is never closed. */
static const char *skip_comment(const char *position) {
    if (position[1] == '/')
        return skip_line(position);
    uint32_t depth = 0;
    do {
        position += strcspn(position, "/*");
        if (!*position)
            return NULL;
        bool opens = position[0] == '/' && position[1] == '*';
        bool closes = position[0] == '*' && position[1] == '/';
        depth = depth + opens - closes;
        position += opens || closes ? 2 : 1;
    } while (depth > 0);
    return position;
}

/* Stops at a token, or at a comment that is never closed. */
static const char *skip_trivia(const char *position, bool *crosses_line) {
    for (;;) {
        char character = *position;
        if (character == ' ' || (character >= '\t' && character <= '\r')) {
            *crosses_line |= character == '\n' || character == '\r';
            position++;
        } else if (starts_hard_space(position)) {
            position += 2;
        } else if (starts_comment(position)) {
            const char *end = skip_comment(position);
            if (!end)
                return position;
            *crosses_line |= memchr(position, '\n', (size_t)(end - position)) != NULL;
            position = end;
        } else {
            return position;
        }
    }
}

const char *lexer_skip_shebang(const char *text) {
    return strncmp(text, "#!", 2) == 0 ? skip_line(text) : text;
}

/* ---- Strings ---- */

static bool repeats(const char *position, char character, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (position[i] != character)
            return false;
    return true;
}

static bool closes_string(const char *position, StringDelimiter delimiter) {
    return repeats(position, '"', delimiter.quotes) &&
           repeats(position + delimiter.quotes, '#', delimiter.pounds);
}

StringDelimiter lexer_string_delimiter(const char *start) {
    StringDelimiter single = {(uint32_t)strspn(start, "#"), 1};
    const char *quote = start + single.pounds;
    if (!repeats(quote, '"', 3))
        return single;
    /* #"""# is a one-line string that holds a quote. */
    if (single.pounds > 0)
        for (const char *position = quote + 2; *position && !is_one_of(*position, "\r\n"); position++)
            if (closes_string(position, single))
                return single;
    return (StringDelimiter){single.pounds, 3};
}

const char *lexer_string_escape(const char *position, StringDelimiter delimiter) {
    bool is_escape = *position == '\\' && repeats(position + 1, '#', delimiter.pounds);
    return is_escape ? position + 1 + delimiter.pounds : NULL;
}

static const char *skip_string(const char *start, uint32_t nesting);

/* `stops` is the opening and closing bracket, then the characters that may start a string or comment. */
static const char *skip_brackets(const char *position, const char *stops, uint32_t nesting) {
    uint32_t depth = 0;
    do {
        position += strcspn(position, stops);
        const char *after_pounds = position + (*position == '#' ? strspn(position, "#") : 0);
        if (!*position)
            return NULL;
        if (*after_pounds == '"') {
            position = skip_string(position, nesting + 1);
        } else if (starts_comment(position)) {
            position = skip_comment(position);
        } else {
            depth = depth + (*position == stops[0]) - (*position == stops[1]);
            position = after_pounds > position ? after_pounds : position + 1;
        }
    } while (position && depth > 0);
    return position;
}

/* NULL if the string is never closed. */
static const char *skip_string(const char *start, uint32_t nesting) {
    if (nesting > MOST_NESTING)
        return NULL;
    StringDelimiter delimiter = lexer_string_delimiter(start);
    const char *position = start + delimiter.pounds + delimiter.quotes;
    while (position && !closes_string(position, delimiter)) {
        if (!*position || (delimiter.quotes == 1 && (*position == '\n' || *position == '\r')))
            return NULL;
        const char *escape = lexer_string_escape(position, delimiter);
        if (!escape)
            position++;
        else if (*escape == '(')
            position = skip_brackets(escape, "()\"#/", nesting);
        else
            position = escape + is_one_of(*escape, "\\\"");
    }
    return position ? position + delimiter.quotes + delimiter.pounds : NULL;
}

const char *lexer_skip_braces(const char *open) {
    return skip_brackets(open, "{}\"#/", 0);
}

/* ---- Tokens ---- */

static void finish(Token *token, TokenKind kind, const char *end) {
    token->kind = kind;
    token->end = end;
}

static void reject(Token *token, const char *end, const char *problem) {
    finish(token, TOKEN_INVALID, end);
    token->problem = problem;
}

static void scan_string(Token *token) {
    const char *end = skip_string(token->start, 0);
    if (end) {
        finish(token, TOKEN_STRING, end);
        return;
    }
    bool is_multiline = lexer_string_delimiter(token->start).quotes > 1;
    reject(token, is_multiline ? strchr(token->start, '\0') : skip_line(token->start),
           "this string is never closed");
}

static void scan_pound(Token *token) {
    const char *after = token->start + strspn(token->start, "#");
    if (*after == '"')
        scan_string(token);
    else if (*after == '/')
        finish(token, TOKEN_REGEX, skip_line(after));
    else if (after == token->start + 1 && name_character_size(after))
        finish(token, TOKEN_POUND_WORD, skip_name(after));
    else
        reject(token, after, "'#' must start a directive or a raw string; a comment starts with '//'");
}

static void scan_quoted_name(Token *token) {
    const char *end = token->start + 1 + strcspn(token->start + 1, "`\\\r\n");
    if (*end == '`' && end > token->start + 1)
        finish(token, TOKEN_NAME, end + 1);
    else
        reject(token, token->start + 1, "a backtick must be followed by a name and another backtick");
}

static const char *skip_digits(const char *position, const char *digits) {
    if (!is_one_of(*position, digits))
        return position;
    while (*position == '_' || is_one_of(*position, digits))
        position++;
    return position;
}

static const char DECIMAL_DIGITS[] = "0123456789";
static const char HEXADECIMAL_DIGITS[] = "0123456789abcdefABCDEF";

static const char *skip_fraction(const char *position, const char *digits) {
    return *position == '.' && is_one_of(position[1], digits) ? skip_digits(position + 1, digits) : position;
}

static const char *skip_exponent(const char *position, const char *letters) {
    if (!is_one_of(*position, letters))
        return position;
    const char *digits = position + 1 + is_one_of(position[1], "+-");
    return is_digit(*digits) ? skip_digits(digits, DECIMAL_DIGITS) : position;
}

static void scan_number(Token *token, const char *text) {
    const char *start = token->start;
    const char *digits = start[1] == 'x'   ? HEXADECIMAL_DIGITS
                         : start[1] == 'o' ? "01234567"
                         : start[1] == 'b' ? "01"
                                           : NULL;
    bool has_radix = *start == '0' && digits && is_one_of(start[2], digits);
    const char *whole_end = has_radix ? skip_digits(start + 2, digits) : skip_digits(start, DECIMAL_DIGITS);
    const char *end = whole_end;
    /* In pair.0.1 the digits name elements. */
    bool names_element = start - text >= 2 && start[-1] == '.' && start[-2] != '.';
    if (!has_radix && !names_element) {
        end = skip_exponent(skip_fraction(whole_end, DECIMAL_DIGITS), "eE");
    } else if (has_radix && start[1] == 'x') {
        const char *fraction_end = skip_fraction(whole_end, digits);
        const char *exponent_end = skip_exponent(fraction_end, "pP");
        end = exponent_end > fraction_end ? exponent_end : whole_end;
    }
    if (name_character_size(end))
        reject(token, skip_name(end), "this is not a valid number");
    else
        finish(token, end > whole_end ? TOKEN_REAL : TOKEN_INTEGER, end);
}

static bool is_bound_on_left(const Token *token, const char *text) {
    return !token->follows_space && token->start > text && !is_one_of(token->start[-1], "([{,;:");
}

static bool is_bound_on_right(const char *end, bool is_left_bound) {
    if (*end == '.')
        return !is_left_bound;
    return *end && !is_one_of(*end, " \t\r\n)]},;:") && !starts_comment(end) && !starts_hard_space(end);
}

static void scan_operator(Token *token, const char *text) {
    const char *start = token->start;
    bool is_left_bound = is_bound_on_left(token, text);
    if (is_left_bound && (*start == '?' || *start == '!')) {
        token->fixity = FIXITY_POSTFIX;
        finish(token, TOKEN_OPERATOR, start + 1);
        return;
    }
    const char *end = start;
    while (operator_character_size(end) && !starts_comment(end) && (*end != '.' || *start == '.'))
        end += operator_character_size(end);
    if (is_left_bound != is_bound_on_right(end, is_left_bound))
        token->fixity = is_left_bound ? FIXITY_POSTFIX : FIXITY_PREFIX;
    finish(token, TOKEN_OPERATOR, end);
    if (token_spells(token, "."))
        token->kind = TOKEN_DOT;
    else if (token_spells(token, "="))
        token->kind = TOKEN_EQUALS;
    else if (token_spells(token, "->"))
        token->kind = TOKEN_ARROW;
}

static TokenKind punctuation_kind(char character) {
    switch (character) {
    case '(': return TOKEN_OPEN_PARENTHESIS;
    case ')': return TOKEN_CLOSE_PARENTHESIS;
    case '[': return TOKEN_OPEN_BRACKET;
    case ']': return TOKEN_CLOSE_BRACKET;
    case '{': return TOKEN_OPEN_BRACE;
    case '}': return TOKEN_CLOSE_BRACE;
    case ',': return TOKEN_COMMA;
    case ':': return TOKEN_COLON;
    case ';': return TOKEN_SEMICOLON;
    case '@': return TOKEN_AT;
    case '\\': return TOKEN_BACKSLASH;
    default: return TOKEN_INVALID;
    }
}

Token lexer_scan(const char *text, const char *position) {
    Token token = {.kind = TOKEN_END};
    const char *start = skip_trivia(position, &token.starts_line);
    token.start = start;
    token.follows_space = start > position;
    TokenKind punctuation = punctuation_kind(*start);
    if (punctuation != TOKEN_INVALID) {
        finish(&token, punctuation, start + 1);
    } else if (is_digit(*start)) {
        scan_number(&token, text);
    } else if (name_character_size(start)) {
        const char *end = skip_name(start);
        finish(&token, is_keyword(start, (size_t)(end - start)) ? TOKEN_KEYWORD : TOKEN_NAME, end);
    } else if (starts_comment(start)) {
        reject(&token, strchr(start, '\0'), "this comment is never closed");
    } else if (operator_character_size(start)) {
        scan_operator(&token, text);
    } else if (*start == '"') {
        scan_string(&token);
    } else if (*start == '#') {
        scan_pound(&token);
    } else if (*start == '`') {
        scan_quoted_name(&token);
    } else if (*start) {
        bool is_quote =
            *start == '\'' || strncmp(start, "“", strlen("“")) == 0 || strncmp(start, "‘", strlen("‘")) == 0;
        reject(&token, start + u8_strmblen((const uint8_t *)start),
               is_quote ? "strings and characters are written between straight double quotes"
                        : "this character cannot appear outside a string or comment");
    } else {
        finish(&token, TOKEN_END, start);
    }
    return token;
}
