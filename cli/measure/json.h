/* json.h: the measuring commands hold their results as JSON values, which they print, save or embed. */
#pragma once

#include "base/name.h"

#include <jansson.h>

/* Bytes that are not UTF-8, as a file's name may be, become question marks. */
json_t *json_from_text(const char *text);
/* Closes the stream. */
void json_save(const json_t *value, FILE *stream, const char *path);

static inline const char *json_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static inline json_int_t json_integer_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static inline double json_real_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}
