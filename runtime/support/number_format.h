/* number_format.h: numbers as text, spelled as Swift spells them. */
#pragma once

#include "runtime/support/string.h"

void apus_string_append_int(ApusString *target, int64_t value);
void apus_string_append_uint(ApusString *target, uint64_t value);
/* The shortest digits that read back as the same value. */
void apus_string_append_double(ApusString *target, double value);
void apus_string_append_float(ApusString *target, float value);

ApusString apus_format_radix(uint64_t magnitude, bool is_negative, int64_t radix, bool is_uppercase);
