/* number_format.c: numbers to and from text. */
#include "runtime/support/number_format.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* C++'s std::to_chars, which finds the shortest digits. It gives the end of what it wrote. */
enum { CHARS_SCIENTIFIC = 1 };
char *shortest_double(char *first, char *last, double value,
                      int format) __asm__("_ZSt8to_charsPcS_dSt12chars_format");
char *shortest_float(char *first, char *last, float value,
                     int format) __asm__("_ZSt8to_charsPcS_fSt12chars_format");

enum { MOST_DIGITS = 64, REAL_TEXT_SIZE = 32, EXACT_DOUBLE_DIGITS = 15 };

/* Inlined, so that decimal digits need no division. */
static inline void append_digits(ApusString *target, uint64_t magnitude, bool is_negative, uint64_t radix,
                                 char ten) {
    char text[MOST_DIGITS + 1], *end = text + sizeof text, *start = end;
    do {
        uint64_t digit = magnitude % radix;
        *--start = (char)(digit < 10 ? '0' + digit : ten + digit - 10);
        magnitude /= radix;
    } while (magnitude != 0);
    if (is_negative)
        *--start = '-';
    apus_string_append_bytes(target, start, (size_t)(end - start));
}

void apus_string_append_int(ApusString *target, int64_t value) {
    append_digits(target, value < 0 ? -(uint64_t)value : (uint64_t)value, value < 0, 10, 'a');
}

void apus_string_append_uint(ApusString *target, uint64_t value) {
    append_digits(target, value, false, 10, 'a');
}

ApusString apus_format_radix(uint64_t magnitude, bool is_negative, int64_t radix, bool is_uppercase) {
    ApusString text = APUS_STRING_EMPTY;
    append_digits(&text, magnitude, is_negative, (uint64_t)radix, is_uppercase ? 'A' : 'a');
    return text;
}

/* Respells "-d.ddde+xx" with its point in place, unless the number is too large or too small for that. */
static void append_real(ApusString *target, char *text, char *end, double value, double largest_plain) {
    *end = '\0';
    char *mark = strchr(text, 'e');
    int exponent = mark ? atoi(mark + 1) : 0;
    if (!mark || fabs(value) > largest_plain || exponent < -4) {
        apus_string_append_text(target, text);
        return;
    }
    char digits[REAL_TEXT_SIZE], plain[REAL_TEXT_SIZE], *next = plain;
    int count = 0;
    for (const char *c = text; c < mark; c++)
        if (*c >= '0')
            digits[count++] = *c;
    if (signbit(value))
        *next++ = '-';
    for (int i = exponent < 0 ? exponent : 0; i < count || i <= exponent + 1; i++) {
        *next++ = i >= 0 && i < count ? digits[i] : '0';
        if (i == exponent)
            *next++ = '.';
    }
    apus_string_append_bytes(target, plain, (size_t)(next - plain));
}

void apus_string_append_double(ApusString *target, double value) {
    char text[REAL_TEXT_SIZE];
    append_real(target, text, shortest_double(text, text + sizeof text, value, CHARS_SCIENTIFIC), value,
                0x1p53);
}

void apus_string_append_float(ApusString *target, float value) {
    char text[REAL_TEXT_SIZE];
    append_real(target, text, shortest_float(text, text + sizeof text, value, CHARS_SCIENTIFIC), value,
                0x1p24);
}

static uint64_t digit_value(unsigned char byte) {
    if ((unsigned)(byte - '0') < 10)
        return byte - '0';
    return (unsigned)((byte | 0x20) - 'a') < 26 ? (byte | 0x20) - 'a' + 10u : UINT64_MAX;
}

ApusParsedInteger apus_parse_integer(ApusString text, int64_t start, int64_t end, int64_t radix,
                                     bool is_signed) {
    const char *bytes = apus_string_bytes(&text);
    bool is_negative = start < end && bytes[start] == '-';
    if (is_negative || (start < end && bytes[start] == '+'))
        start++;
    uint64_t magnitude = 0;
    for (int64_t i = start; i < end; i++) {
        uint64_t digit = digit_value((unsigned char)bytes[i]);
        if (digit >= (uint64_t)radix || __builtin_mul_overflow(magnitude, (uint64_t)radix, &magnitude) ||
            __builtin_add_overflow(magnitude, digit, &magnitude))
            return (ApusParsedInteger){0, false};
    }
    uint64_t limit = is_signed ? (uint64_t)INT64_MAX + is_negative : is_negative ? 0 : UINT64_MAX;
    return (ApusParsedInteger){(int64_t)(is_negative ? -magnitude : magnitude),
                               start < end && magnitude <= limit};
}

/* With few enough digits, both they and the power of ten are exact, so one division rounds correctly. */
static ApusParsedDouble parse_short_decimal(const char *bytes, int64_t count) {
    bool is_negative = count > 0 && bytes[0] == '-', has_point = false;
    int64_t digits = 0, digit_count = 0, scale = 1;
    for (int64_t i = is_negative; i < count; i++) {
        if (bytes[i] == '.' && !has_point) {
            has_point = true;
            continue;
        }
        if (bytes[i] < '0' || bytes[i] > '9' || ++digit_count > EXACT_DOUBLE_DIGITS)
            return (ApusParsedDouble){0, false};
        digits = digits * 10 + (bytes[i] - '0');
        scale *= has_point ? 10 : 1;
    }
    double magnitude = (double)digits / (double)scale;
    return (ApusParsedDouble){is_negative ? -magnitude : magnitude, digit_count > 0};
}

static ApusParsedDouble parse_real(ApusString text, int64_t start, int64_t end, bool is_float) {
    ApusString slice = apus_string_slice(text, start, end);
    char *terminated = apus_string_to_c(slice), *stop;
    double value = is_float ? strtof(terminated, &stop) : strtod(terminated, &stop);
    bool is_valid = start < end && stop - terminated == end - start && !isspace((unsigned char)terminated[0]);
    free(terminated);
    apus_string_release(slice);
    return (ApusParsedDouble){value, is_valid};
}

ApusParsedDouble apus_parse_double(ApusString text, int64_t start, int64_t end) {
    ApusParsedDouble parsed = parse_short_decimal(apus_string_bytes(&text) + start, end - start);
    return parsed.is_valid ? parsed : parse_real(text, start, end, false);
}

ApusParsedFloat apus_parse_float(ApusString text, int64_t start, int64_t end) {
    ApusParsedDouble parsed = parse_real(text, start, end, true);
    return (ApusParsedFloat){(float)parsed.value, parsed.is_valid};
}
