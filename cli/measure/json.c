/* json.c: text into JSON, and JSON into files. */
#include "cli/measure/json.h"

#include "cli/terminal.h"

#include <string.h>
#include <unistr.h>

enum { SAVED_DIGITS = 9 };

json_t *json_from_text(const char *text) {
    Arena arena = {0};
    size_t length = strlen(text);
    uint8_t *copy = arena_copy(&arena, text, length);
    for (uint8_t *bad = copy; (bad = (uint8_t *)u8_check(bad, length - (size_t)(bad - copy)));)
        *bad = '?';
    json_t *string = json_stringn((const char *)copy, length);
    arena_free(&arena);
    return string;
}

void json_save(const json_t *value, FILE *stream, const char *path) {
    json_dumpf(value, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(SAVED_DIGITS));
    fputc('\n', stream);
    output_close(stream, path);
}
