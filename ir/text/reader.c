/* reader.c: splits the text form into tokens, and steps through them. */
#include "ir/text/reader.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Scanner {
    Reader *reader;
    const char *start;
    const char *next;
    const char *end;
    uint32_t base;
} Scanner;

void reader_fail(Reader *reader, const IrToken *token, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(reader->arena, format, arguments);
    va_end(arguments);
    diag_error(reader->module->log, token->span, "%s", message);
    longjmp(reader->on_error, 1);
}

static void set_text(const Scanner *scanner, IrToken *token, const char *bytes, size_t length) {
    token->text = name_intern(scanner->reader->module->names, bytes, length);
    token->length = length;
}

static void scan_run(Scanner *scanner, IrToken *token, const char *further_bytes) {
    const char *first = scanner->next;
    while (spelling_is_word_byte(*scanner->next) || (*scanner->next && strchr(further_bytes, *scanner->next)))
        scanner->next++;
    if (scanner->next == first)
        reader_fail(scanner->reader, token, "expected a name");
    set_text(scanner, token, first, (size_t)(scanner->next - first));
}

static void scan_quoted(Scanner *scanner, IrToken *token) {
    VECTOR(char) bytes = {0};
    for (scanner->next++; *scanner->next != '"'; scanner->next++) {
        char byte = *scanner->next;
        if (scanner->next == scanner->end || byte == '\n')
            reader_fail(scanner->reader, token, "this text has no closing quote");
        if (byte == '\\') {
            if (!isxdigit((unsigned char)scanner->next[1]) || !isxdigit((unsigned char)scanner->next[2]))
                reader_fail(scanner->reader, token, "expected two hexadecimal digits after a backslash");
            byte = (char)strtol((char[]){scanner->next[1], scanner->next[2], '\0'}, NULL, 16);
            scanner->next += 2;
        }
        VECTOR_PUSH(scanner->reader->arena, &bytes, byte);
    }
    scanner->next++;
    set_text(scanner, token, bytes.count ? bytes.items : "", bytes.count);
}

static void scan_token(Scanner *scanner, IrToken *token) {
    char byte = *scanner->next;
    bool is_arrow = byte == '-' && scanner->next[1] == '>';
    if (byte == '@' || byte == '%') {
        token->kind = byte == '@' ? IR_TOKEN_SYMBOL : IR_TOKEN_VALUE;
        if (*++scanner->next == '"')
            scan_quoted(scanner, token);
        else
            scan_run(scanner, token, ".");
    } else if (byte == '"') {
        token->kind = IR_TOKEN_STRING;
        scan_quoted(scanner, token);
    } else if (isdigit((unsigned char)byte) || (byte == '-' && !is_arrow)) {
        token->kind = IR_TOKEN_NUMBER;
        scan_run(scanner, token, ".+-");
    } else if (spelling_is_word_byte(byte)) {
        token->kind = IR_TOKEN_WORD;
        scan_run(scanner, token, "");
    } else {
        token->kind = byte == '\n' ? IR_TOKEN_NEWLINE : IR_TOKEN_MARK;
        set_text(scanner, token, scanner->next, is_arrow ? 2 : 1);
        scanner->next += token->length;
    }
}

static uint32_t scanner_offset(const Scanner *scanner) {
    return scanner->base ? scanner->base + (uint32_t)(scanner->next - scanner->start) : 0;
}

void reader_scan(Reader *reader, const char *text, uint32_t length, uint32_t base) {
    Scanner scanner = {reader, text, text, text + length, base};
    while (scanner.next < scanner.end) {
        if (*scanner.next == ' ' || *scanner.next == '\t' || *scanner.next == '\r') {
            scanner.next++;
        } else if (scanner.next[0] == '/' && scanner.next[1] == '/') {
            scanner.next = strchrnul(scanner.next, '\n');
        } else {
            IrToken token = {.span = {scanner_offset(&scanner), scanner_offset(&scanner)}};
            scan_token(&scanner, &token);
            token.span.end = scanner_offset(&scanner);
            VECTOR_PUSH(reader->arena, &reader->tokens, token);
        }
    }
    Span end = {scanner_offset(&scanner), scanner_offset(&scanner)};
    VECTOR_PUSH(reader->arena, &reader->tokens, (IrToken){IR_TOKEN_NEWLINE, "\n", 1, end});
    VECTOR_PUSH(reader->arena, &reader->tokens, (IrToken){IR_TOKEN_END, "", 0, end});
}

const IrToken *reader_peek(const Reader *reader, uint32_t ahead) {
    uint32_t position = reader->position + ahead;
    return position < reader->tokens.count ? &reader->tokens.items[position] : &VECTOR_LAST(&reader->tokens);
}

bool reader_token_is(const IrToken *token, const char *text) {
    return (token->kind == IR_TOKEN_WORD || token->kind == IR_TOKEN_MARK) && strcmp(token->text, text) == 0;
}

bool reader_accept(Reader *reader, const char *text) {
    bool is_next = reader_token_is(reader_peek(reader, 0), text);
    reader->position += is_next;
    return is_next;
}

void reader_expect(Reader *reader, const char *text) {
    if (!reader_accept(reader, text))
        reader_fail(reader, reader_peek(reader, 0), "expected '%s'", text);
}

const IrToken *reader_take(Reader *reader, IrTokenKind kind, const char *what) {
    const IrToken *token = reader_peek(reader, 0);
    if (token->kind != kind)
        reader_fail(reader, token, "expected %s", what);
    reader->position++;
    return token;
}

Name reader_name(Reader *reader) {
    bool is_quoted = reader_peek(reader, 0)->kind == IR_TOKEN_STRING;
    return name_of(reader->module->names,
                   reader_take(reader, is_quoted ? IR_TOKEN_STRING : IR_TOKEN_WORD, "a name")->text);
}

int64_t reader_integer(Reader *reader) {
    const IrToken *token = reader_take(reader, IR_TOKEN_NUMBER, "an integer");
    char *end;
    errno = 0;
    int64_t integer = strtoll(token->text, &end, 10);
    if (*end || errno)
        reader_fail(reader, token, "expected an integer of 64 bits");
    return integer;
}

uint32_t reader_index(Reader *reader) {
    const IrToken *token = reader_peek(reader, 0);
    int64_t index = reader_integer(reader);
    if (index < 0 || index > INT32_MAX)
        reader_fail(reader, token, "this index is out of range");
    return (uint32_t)index;
}

int reader_choice(Reader *reader, const char *const *words, const char *what) {
    const IrToken *token = reader_take(reader, IR_TOKEN_WORD, what);
    int choice = spelling_find(words, token->text);
    if (choice < 0)
        reader_fail(reader, token, "expected %s", what);
    return choice;
}

bool reader_list(Reader *reader, const char *open, const char *close, uint32_t *count) {
    if ((*count == 0 && !reader_accept(reader, open)) || reader_accept(reader, close))
        return false;
    if ((*count)++ && !reader_accept(reader, ","))
        reader_fail(reader, reader_peek(reader, 0), "expected ',' or '%s'", close);
    return true;
}

uint32_t reader_flags(Reader *reader, const char *const *words) {
    uint32_t flags = 0;
    for (uint32_t count = 0; reader_list(reader, "[", "]", &count);)
        flags |= 1U << reader_choice(reader, words, "a flag");
    return flags;
}

void *reader_symbol(Reader *reader, const Map *symbols, const char *what) {
    const IrToken *token = reader_take(reader, IR_TOKEN_SYMBOL, "a name after '@'");
    void *symbol = map_get(symbols, token->text);
    if (!symbol)
        reader_fail(reader, token, "there is no %s named '%s'", what, token->text);
    return symbol;
}
