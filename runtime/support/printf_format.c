/* printf_format.c: `String(format:)`. Each directive is parsed here and rebuilt, so a script's format never
 * reaches the C library. */
#include "runtime/support/printf_format.h"

#include "runtime/process.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_WIDTH = 1 << 28, SHORT_TEXT = 128 };

typedef struct Formatter {
    const char *next;
    const ApusBuffer *arguments;
    int64_t used;
    ApusString text;
} Formatter;

typedef struct Directive {
    char flags[sizeof "-+ #0"];
    int width;
    int precision; /* negative if there is none */
    int bits;
    char conversion;
} Directive;

static const ApusFormatArgument *argument_at(const Formatter *formatter, int64_t index) {
    if (index < 0 || index >= formatter->arguments->count)
        apus_trap("The format needs more arguments than were given");
    return (const ApusFormatArgument *)formatter->arguments->elements + index;
}

static int parse_number(Formatter *formatter) {
    int64_t number = 0;
    if (*formatter->next == '*') {
        formatter->next++;
        number = argument_at(formatter, formatter->used++)->word;
    }
    for (; isdigit((unsigned char)*formatter->next) && number >= 0 && number <= LARGEST_WIDTH;
         formatter->next++)
        number = number * 10 + (*formatter->next - '0');
    if (number < -LARGEST_WIDTH || number > LARGEST_WIDTH)
        apus_trap("A width in the format is too large");
    return (int)number;
}

static bool next_is_among(const Formatter *formatter, const char *choices) {
    return *formatter->next != '\0' && strchr(choices, *formatter->next);
}

static Directive parse_directive(Formatter *formatter) {
    Directive directive = {.precision = -1, .bits = 32};
    if (formatter->next[strspn(formatter->next, "0123456789")] == '$') {
        formatter->used = parse_number(formatter) - 1;
        formatter->next++;
    }
    for (; next_is_among(formatter, "-+ #0'"); formatter->next++)
        if (*formatter->next != '\'' && !strchr(directive.flags, *formatter->next))
            strncat(directive.flags, formatter->next, 1);
    directive.width = parse_number(formatter);
    if (*formatter->next == '.') {
        formatter->next++;
        directive.precision = parse_number(formatter);
    }
    for (; next_is_among(formatter, "hlqztjL"); formatter->next++)
        directive.bits = *formatter->next != 'h' ? 64 : directive.bits > 16 ? 16 : 8;
    directive.conversion = *formatter->next;
    formatter->next += directive.conversion != '\0';
    return directive;
}

/* The arguments are the width, the precision and the value. */
static void append_printed(Formatter *formatter, const Directive *directive, const char *length, ...) {
    char format[sizeof directive->flags + sizeof "%*.*lld"], short_text[SHORT_TEXT];
    char *end = stpcpy(stpcpy(stpcpy(stpcpy(format, "%"), directive->flags), "*.*"), length);
    end[0] = directive->conversion;
    end[1] = '\0';
    va_list values;
    va_start(values, length);
    size_t count = (size_t)vsnprintf(short_text, sizeof short_text, format, values);
    va_end(values);
    if (count < sizeof short_text) {
        apus_string_append_bytes(&formatter->text, short_text, count);
        return;
    }
    char *text = apus_resize_memory(NULL, count + 1);
    va_start(values, length);
    vsnprintf(text, count + 1, format, values);
    va_end(values);
    apus_string_append_bytes(&formatter->text, text, count);
    free(text);
}

static void append_utf16(Formatter *formatter, uint16_t unit) {
    bool is_surrogate = (unit & 0xF800) == 0xD800;
    apus_string_append_scalar(&formatter->text, is_surrogate ? 0xFFFD : unit);
}

/* The width and the precision count bytes, so the precision may cut a scalar in two. */
static void append_padded(Formatter *formatter, const Directive *directive, ApusString text) {
    char *terminated = apus_string_to_c(text);
    Formatter raw = {.text = APUS_STRING_EMPTY};
    append_printed(&raw, directive, "", directive->width, directive->precision, terminated);
    ApusString valid = apus_string_decode(apus_string_bytes(&raw.text), apus_string_count(raw.text));
    apus_string_append(&formatter->text, valid);
    apus_string_release(valid);
    apus_string_release(raw.text);
    free(terminated);
}

static void append_directive(Formatter *formatter, Directive directive) {
    if (directive.conversion == '%')
        apus_string_append_scalar(&formatter->text, '%');
    if (directive.conversion == '\0' || !strchr("diuxXocCfFeEgGaA@s", directive.conversion))
        return;
    const ApusFormatArgument *argument = argument_at(formatter, formatter->used++);
    int unused_bits = 64 - directive.bits, width = directive.width, precision = directive.precision;
    unsigned long long top = (unsigned long long)argument->word << unused_bits;
    if (strchr("di", directive.conversion))
        append_printed(formatter, &directive, "ll", width, precision, (long long)top >> unused_bits);
    else if (strchr("uxXo", directive.conversion))
        append_printed(formatter, &directive, "ll", width, precision, top >> unused_bits);
    else if (directive.conversion == 'c' && (uint8_t)argument->word < 0x80)
        append_printed(formatter, &directive, "", width, precision, (int)argument->word);
    else if (directive.conversion == 'c')
        apus_string_append_scalar(&formatter->text, (uint8_t)argument->word);
    else if (directive.conversion == 'C')
        append_utf16(formatter, (uint16_t)argument->word);
    else if (directive.conversion == 's')
        append_padded(formatter, &directive, argument->text);
    else if (directive.conversion == '@')
        apus_string_append(&formatter->text, argument->text);
    else
        append_printed(formatter, &directive, "", width, precision, argument->real);
}

ApusString apus_format(ApusString format, const ApusBuffer *arguments) {
    char *terminated = apus_string_to_c(format);
    Formatter formatter = {terminated, arguments, 0, APUS_STRING_EMPTY};
    while (*formatter.next != '\0') {
        const char *mark = strchrnul(formatter.next, '%');
        apus_string_append_bytes(&formatter.text, formatter.next, (size_t)(mark - formatter.next));
        if (*mark == '\0')
            break;
        formatter.next = mark + 1;
        append_directive(&formatter, parse_directive(&formatter));
    }
    free(terminated);
    return formatter.text;
}
