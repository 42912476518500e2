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

enum { MOST_DIGITS = 64, REAL_TEXT_SIZE = 40, EXACT_DOUBLE_DIGITS = 15 };
enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

__extension__ typedef unsigned __int128 Wide;

static const uint64_t EIGHT_DIGITS = 100000000, HIDDEN_BIT = UINT64_C(1) << FRACTION_BITS;
/* Each is exact as a double. */
static const uint64_t powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                         1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

/* The digits of a number below 10^8, one to a byte with the first lowest. Each step halves all the groups
 * of digits at once, dividing by multiplication. */
static uint64_t spread_digits(uint64_t number) {
    uint64_t fours = number / 10000 | number % 10000 << 32;
    uint64_t hundreds = fours * 10486 >> 20 & 0x7F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

/* Most numbers that scripts write are this short, and need not wait for eight digits. */
static ApusString short_decimal(uint32_t number) {
    uint32_t hundreds = number * 41 >> 12, rest = number - 100 * hundreds, tens = rest * 103 >> 10;
    int count = 1 + (number >= 10) + (number >= 100);
    uint32_t digits = hundreds | tens << 8 | (rest - 10 * tens) << 16;
    return apus_string_of_word((digits | 0x303030) >> 8 * (3 - count), count);
}

/* Of a number below 10^8, with zeros in front to make up `width` digits, which is 1 to 8. */
static inline ApusString word_of_digits(uint64_t number, int width) {
    uint64_t digits = spread_digits(number);
    int skipped = __builtin_ctzll(digits | UINT64_C(1) << 8 * (8 - width)) / 8;
    return apus_string_of_word((digits | 0x3030303030303030) >> 8 * skipped, 8 - skipped);
}

static inline char *write_word(char *text, uint64_t number, int width) {
    ApusString word = word_of_digits(number, width);
    memcpy(text, &word.first, sizeof word.first);
    return text + apus_string_count(word);
}

/* Gives the end of the digits, and may write a word beyond it. */
static inline char *write_decimal(char *text, uint64_t number, int width) {
    if (number < EIGHT_DIGITS && width <= 8)
        return write_word(text, number, width);
    uint64_t upper = number / EIGHT_DIGITS;
    if (upper < EIGHT_DIGITS && width <= 16) {
        text = write_word(text, upper, width > 8 ? width - 8 : 1);
    } else {
        text = write_word(text, upper / EIGHT_DIGITS, width > 16 ? width - 16 : 1);
        text = write_word(text, upper % EIGHT_DIGITS, 8);
    }
    return write_word(text, number % EIGHT_DIGITS, 8);
}

static void append_decimal(ApusString *target, uint64_t number) {
    if (number < EIGHT_DIGITS) {
        apus_string_append(target,
                           number < 1000 ? short_decimal((uint32_t)number) : word_of_digits(number, 1));
    } else {
        append_decimal(target, number / EIGHT_DIGITS);
        apus_string_append(target, word_of_digits(number % EIGHT_DIGITS, 8));
    }
}

void apus_string_append_int(ApusString *target, int64_t value) {
    if (value < 0)
        apus_string_append_scalar(target, '-');
    append_decimal(target, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void apus_string_append_uint(ApusString *target, uint64_t value) {
    append_decimal(target, value);
}

ApusString apus_format_radix(uint64_t magnitude, bool is_negative, int64_t radix, bool is_uppercase) {
    char text[MOST_DIGITS + 1], *end = text + sizeof text, *start = end;
    const char *digits =
        is_uppercase ? "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" : "0123456789abcdefghijklmnopqrstuvwxyz";
    int digit_bits = radix & (radix - 1) ? 0 : __builtin_ctzll((uint64_t)radix);
    do {
        uint64_t rest = digit_bits ? magnitude >> digit_bits : magnitude / (uint64_t)radix;
        *--start = digits[magnitude - rest * (uint64_t)radix];
        magnitude = rest;
    } while (magnitude != 0);
    if (is_negative)
        *--start = '-';
    return apus_string_make(start, (size_t)(end - start));
}

/* The shortest digits after the point of an everyday number, for which 128 bits make the sums exact. With
 * as many places as make the gap between doubles 1 to 10 units wide, at most one multiple of ten reads back
 * as the number. If there is none, the nearest unit does. */
static char *write_fraction(char *text, double magnitude) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    uint64_t significand = (bits & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    int binary_places = FRACTION_BITS + EXPONENT_BIAS - (int)(bits >> FRACTION_BITS);
    int places = (binary_places * 1233 >> 12) + 1; /* 1233 / 4096 is near log10(2) */
    uint64_t one = UINT64_C(1) << binary_places, scale = powers_of_ten[places];
    Wide scaled = (Wide)(significand & (one - 1)) * scale;
    uint64_t fraction = (uint64_t)((scaled + scale / 2) >> binary_places) / 10 * 10;
    if (((Wide)fraction << binary_places) + scale / 2 <= scaled) {
        uint64_t is_odd = (uint64_t)(scaled >> binary_places) & 1;
        return write_decimal(text, (uint64_t)((scaled + one / 2 - 1 + is_odd) >> binary_places), places);
    }
    for (; places > 4 && fraction % 10000 == 0; places -= 4)
        fraction /= 10000;
    for (; places > 1 && fraction % 10 == 0; places--)
        fraction /= 10;
    return write_decimal(text, fraction, places);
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
    double magnitude = fabs(value);
    char text[REAL_TEXT_SIZE];
    if (magnitude >= 0x1p-10 && magnitude < 0x1p52) {
        text[0] = '-';
        char *point = write_decimal(text + (value < 0), (uint64_t)magnitude, 1);
        *point = '.';
        apus_string_append_bytes(target, text, (size_t)(write_fraction(point + 1, magnitude) - text));
        return;
    }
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
    int64_t i = start;
    /* These many decimal digits cannot overflow. */
    for (; radix == 10 && i < end && i - start < 19 && (unsigned)(bytes[i] - '0') < 10; i++)
        magnitude = magnitude * 10 + (unsigned)(bytes[i] - '0');
    for (; i < end; i++) {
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
