/* parse_literal.c: the values of number and string literals. */
#include "frontend/syntax/grammar.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistr.h>

enum { MOST_SCALAR_DIGITS = 8, LONGEST_SCALAR_ENCODING = 4 };

static Text without_underscores(Arena *arena, const Token *token) {
    char *digits = arena_alloc(arena, (size_t)(token->end - token->start) + 1);
    size_t length = 0;
    for (const char *position = token->start; position < token->end; position++)
        if (*position != '_')
            digits[length++] = *position;
    return (Text){digits, length};
}

static void evaluate_integer(Arena *arena, Expr *literal) {
    const char *digits = literal->text.bytes;
    int radix = digits[1] == 'x' ? 16 : digits[1] == 'o' ? 8 : digits[1] == 'b' ? 2 : 10;
    errno = 0;
    literal->magnitude = strtoull(radix == 10 ? digits : digits + 2, NULL, radix);
    literal->is_too_large = errno == ERANGE;
    if (radix != 10 && !literal->is_too_large) {
        const char *decimal = arena_format(arena, "%" PRIu64, literal->magnitude);
        literal->text = (Text){decimal, strlen(decimal)};
    }
}

Expr *parse_number(Parser *parser) {
    Token token = *parser_token(parser);
    Expr *literal =
        parser_new_expr(parser, token.kind == TOKEN_REAL ? EXPR_REAL : EXPR_INTEGER, parser_advance(parser));
    literal->text = without_underscores(parser->arena, &token);
    if (token.kind == TOKEN_INTEGER)
        evaluate_integer(parser->arena, literal);
    return literal;
}

typedef struct StringReader {
    Parser *parser;
    StringDelimiter delimiter;
    const char *position;
    const char *end;  /* of the contents */
    Text indentation; /* of a multi-line string's closing quotes */
    char *piece;      /* the text since the last interpolation */
    size_t piece_length;
    Expr *interpolation;
} StringReader;

static void fail_at(StringReader *reader, const char *position, const char *message) {
    parser_fail(reader->parser, parser_span_of(reader->parser, position, position + 1), message);
}

static const char *skip_blanks(const char *position) {
    return position + strspn(position, " \t");
}

static size_t line_ending_size(const char *position) {
    if (position[0] == '\r')
        return position[1] == '\n' ? 2 : 1;
    return position[0] == '\n';
}

/* Passes a line ending and the indentation of the next line, which an empty line may lack. */
static void begin_line(StringReader *reader, const char *line_ending) {
    const char *line = line_ending + line_ending_size(line_ending);
    if (strncmp(line, reader->indentation.bytes, reader->indentation.length) == 0)
        line += reader->indentation.length;
    else if (line_ending_size(skip_blanks(line)))
        line = skip_blanks(line);
    else
        fail_at(reader, line, "this line must be indented as far as the closing quotes of its string");
    reader->position = line;
}

/* The line breaks next to the quotes are not part of the contents. */
static void trim_multiline(StringReader *reader) {
    const char *last_line = reader->end;
    while (last_line[-1] == ' ' || last_line[-1] == '\t')
        last_line--;
    reader->indentation = (Text){last_line, (size_t)(reader->end - last_line)};
    const char *first_ending = skip_blanks(reader->position);
    if (!line_ending_size(first_ending))
        fail_at(reader, first_ending, "the text of a multi-line string must begin on a new line");
    else if (!line_ending_size(last_line - 1))
        fail_at(reader, reader->end,
                "the closing quotes of a multi-line string must be on a line of their own");
    else
        begin_line(reader, first_ending);
    reader->end = last_line - (line_ending_size(last_line - 2) == 2 ? 2 : 1);
}

static Expr *take_piece(StringReader *reader) {
    Expr *piece = parser_new_expr(reader->parser, EXPR_STRING, reader->interpolation->span);
    piece->text = (Text){reader->piece, reader->piece_length};
    reader->piece += reader->piece_length + 1;
    reader->piece_length = 0;
    return piece;
}

static void flush_piece(StringReader *reader) {
    if (reader->piece_length > 0)
        VECTOR_PUSH(reader->parser->arena, &reader->interpolation->operands, take_piece(reader));
}

static void read_interpolation(StringReader *reader, const char *open) {
    Parser *parser = reader->parser;
    flush_piece(reader);
    parser_seek(parser, open + 1);
    Expr *segment = parser_new_expr(parser, EXPR_SEGMENT, parser_span(parser));
    do {
        Argument argument = {.label_span = parser_span(parser)};
        parser_accept_label(parser, &argument.label);
        argument.value = parse_expression(parser);
        VECTOR_PUSH(parser->arena, &segment->arguments, argument);
    } while (parser_accept(parser, TOKEN_COMMA));
    segment->span = parser_span_from(parser, segment->span);
    VECTOR_PUSH(parser->arena, &reader->interpolation->operands, segment);
    if (!parser_at(parser, TOKEN_CLOSE_PARENTHESIS))
        parser_fail_expecting(parser, "')' to end the interpolation");
    reader->position = parser_token(parser)->end;
}

static void read_scalar(StringReader *reader, const char *letter) {
    size_t digits = letter[1] == '{' ? strspn(letter + 2, "0123456789abcdefABCDEF") : 0;
    int size = -1;
    if (digits > 0 && digits <= MOST_SCALAR_DIGITS && letter[2 + digits] == '}')
        size = u8_uctomb((uint8_t *)reader->piece + reader->piece_length,
                         (ucs4_t)strtoul(letter + 2, NULL, 16), LONGEST_SCALAR_ENCODING);
    if (size < 0) {
        fail_at(reader, letter, "'\\u' must be followed by the number of a Unicode scalar, as in \\u{1F600}");
        return;
    }
    reader->piece_length += (size_t)size;
    reader->position = letter + digits + strlen("u{}");
}

static void read_escape(StringReader *reader, const char *selector) {
    static const char SELECTORS[] = "0\\tnr\"'";
    static const char MEANINGS[] = "\0\\\t\n\r\"'";
    const char *simple = strchr(SELECTORS, *selector);
    if (simple) {
        reader->piece[reader->piece_length++] = MEANINGS[simple - SELECTORS];
        reader->position = selector + 1;
    } else if (*selector == '(') {
        read_interpolation(reader, selector);
    } else if (*selector == 'u') {
        read_scalar(reader, selector);
    } else if (line_ending_size(skip_blanks(selector))) {
        begin_line(reader, skip_blanks(selector));
    } else {
        fail_at(reader, selector, "this is not an escape; write '\\\\' for a backslash");
    }
}

static void read_contents(StringReader *reader) {
    while (reader->position < reader->end && !reader->parser->failure) {
        const char *escape = lexer_string_escape(reader->position, reader->delimiter);
        if (escape) {
            read_escape(reader, escape);
        } else if (line_ending_size(reader->position)) {
            reader->piece[reader->piece_length++] = '\n';
            begin_line(reader, reader->position);
        } else {
            reader->piece[reader->piece_length++] = *reader->position++;
        }
    }
}

Expr *parse_string(Parser *parser) {
    Token token = *parser_token(parser);
    StringDelimiter delimiter = lexer_string_delimiter(token.start);
    uint32_t delimiter_size = delimiter.pounds + delimiter.quotes;
    StringReader reader = {
        .parser = parser,
        .delimiter = delimiter,
        .position = token.start + delimiter_size,
        .end = token.end - delimiter_size,
        .piece = arena_alloc(parser->arena, (size_t)(token.end - token.start)),
        .interpolation = parser_new_expr(parser, EXPR_INTERPOLATION, parser_span(parser)),
    };
    if (delimiter.quotes > 1)
        trim_multiline(&reader);
    read_contents(&reader);
    parser_seek(parser, token.end);
    if (reader.interpolation->operands.count == 0)
        return take_piece(&reader);
    flush_piece(&reader);
    return reader.interpolation;
}
