/* token_stream.h: the tokens that remain after #if has chosen its branches. */
#pragma once

#include "frontend/syntax/lexer.h"

/* Copy it to look ahead or to come back. */
typedef struct TokenStream {
    const char *text;
    Token token;
    const char *previous_end;
    uint32_t open_conditionals;
} TokenStream;

/* Makes the first token at or after `position` the current one. A faulty directive gives an invalid token. */
void stream_seek(TokenStream *stream, const char *position);

static inline void stream_advance(TokenStream *stream) {
    stream_seek(stream, stream->token.end);
}
