/* unicode_properties.h: what kind of scalar this is, and case mapping. */
#pragma once

#include "runtime/support/string.h"

/* `_ScalarProperty` in the standard library has the same numbers. */
typedef enum ApusScalarProperty {
    APUS_SCALAR_ALPHABETIC,
    APUS_SCALAR_NUMBER,
    APUS_SCALAR_WHITESPACE,
    APUS_SCALAR_NEWLINE,
    APUS_SCALAR_UPPERCASE,
    APUS_SCALAR_LOWERCASE,
    APUS_SCALAR_CASED,
    APUS_SCALAR_PUNCTUATION,
    APUS_SCALAR_SYMBOL,
    APUS_SCALAR_MATH,
    APUS_SCALAR_CURRENCY,
    APUS_SCALAR_LETTER_OR_MARK,
    APUS_SCALAR_ALPHANUMERIC,
    APUS_SCALAR_DECIMAL_DIGIT,
    APUS_SCALAR_BLANK,
    APUS_SCALAR_CONTROL,
    APUS_SCALAR_CAPITAL,
    APUS_SCALAR_SMALL_LETTER,
    APUS_SCALAR_MARK,
    APUS_SCALAR_DIACRITIC,
    APUS_SCALAR_IDEOGRAPHIC,
    APUS_SCALAR_EMOJI,
    APUS_SCALAR_EMOJI_PRESENTATION,
} ApusScalarProperty;

bool apus_scalar_has(uint32_t scalar, int64_t property);
/* -1 if it has no such value. */
int64_t apus_scalar_whole_number(uint32_t scalar);

/* Maps each scalar by itself, as Swift does. */
ApusString apus_text_change_case(ApusString text, int64_t start, int64_t end, bool to_upper);
ApusString apus_text_normalize(ApusString text, bool is_composed);
