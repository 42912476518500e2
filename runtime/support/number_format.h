/* number_format.h: numbers to and from text, spelled as Swift spells them. */
#pragma once

#include "runtime/support/string.h"

void apus_string_append_int(ApusString *target, int64_t value);
void apus_string_append_uint(ApusString *target, uint64_t value);
/* The shortest digits that read back as the same value. */
void apus_string_append_double(ApusString *target, double value);
void apus_string_append_float(ApusString *target, float value);

ApusString apus_format_radix(uint64_t magnitude, bool is_negative, int64_t radix, bool is_uppercase);

typedef struct ApusParsedInteger {
    int64_t word;
    bool is_valid;
} ApusParsedInteger;

typedef struct ApusParsedDouble {
    double value;
    bool is_valid;
} ApusParsedDouble;

typedef struct ApusParsedFloat {
    float value;
    bool is_valid;
} ApusParsedFloat;

/* All the bytes from `start` to `end` must spell the number. An integer must fit 64 bits. */
ApusParsedInteger apus_parse_integer(ApusString text, int64_t start, int64_t end, int64_t radix,
                                     bool is_signed);
ApusParsedDouble apus_parse_double(ApusString text, int64_t start, int64_t end);
ApusParsedFloat apus_parse_float(ApusString text, int64_t start, int64_t end);
