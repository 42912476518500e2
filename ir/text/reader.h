/* reader.h: the tokens of the text form, and the state that the parts of its parser share. */
#pragma once

#include "ir/text/spelling.h"

#include <setjmp.h>

typedef enum IrTokenKind {
    IR_TOKEN_END,
    IR_TOKEN_NEWLINE,
    IR_TOKEN_WORD,
    IR_TOKEN_NUMBER,
    IR_TOKEN_STRING,
    IR_TOKEN_SYMBOL, /* @name */
    IR_TOKEN_VALUE,  /* %name */
    IR_TOKEN_MARK,   /* punctuation */
} IrTokenKind;

typedef struct IrToken {
    IrTokenKind kind;
    Name text; /* without its sigil or quotes */
    size_t length;
    Span span;
} IrToken;

typedef struct Reader {
    Module *module;
    TypeContext *types;
    Arena *arena;
    VECTOR(IrToken) tokens;
    uint32_t position;
    uint32_t depth;         /* of the type being read */
    const Signature *scope; /* names the generic parameters */
    Map nominals;
    Map functions;
    Map globals;
    Map methods;
    jmp_buf on_error;
} Reader;

/* Logs the error and leaves through `on_error`. */
_Noreturn void reader_fail(Reader *reader, const IrToken *token, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Appends the tokens of a text that starts at offset `base`, or nowhere if that is zero. */
void reader_scan(Reader *reader, const char *text, uint32_t length, uint32_t base);

const IrToken *reader_peek(const Reader *reader, uint32_t ahead);
/* Whether the token is this word or punctuation. */
bool reader_token_is(const IrToken *token, const char *text);
bool reader_accept(Reader *reader, const char *text);
void reader_expect(Reader *reader, const char *text);
const IrToken *reader_take(Reader *reader, IrTokenKind kind, const char *what);
/* A word, or any text in quotes. */
Name reader_name(Reader *reader);
int64_t reader_integer(Reader *reader);
uint32_t reader_index(Reader *reader);
/* The position in `words` of the next token, which must be among them. */
int reader_choice(Reader *reader, const char *const *words, const char *what);
/* Steps through `open item, item close`, which may be absent: true while an item follows. `count` starts at
 * zero. */
bool reader_list(Reader *reader, const char *open, const char *close, uint32_t *count);
uint32_t reader_flags(Reader *reader, const char *const *words);
void *reader_symbol(Reader *reader, const Map *symbols, const char *what);

Nominal *reader_nominal(Reader *reader);
const Type *reader_type(Reader *reader);
TypeList reader_type_arguments(Reader *reader);
RequirementList reader_requirements(Reader *reader);
/* Also makes it the scope. NULL if there is none. */
const Signature *reader_signature(Reader *reader);

/* A type after an optional `@owned`, `@in` and so on. `ownership` is left alone if none is written. */
const Type *reader_owned_type(Reader *reader, Ownership *ownership);
/* From `{` to `}`. `parameter_names` go with the function's parameters. */
void reader_body(Reader *reader, Function *function, const IrToken *const *parameter_names);
