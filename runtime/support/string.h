/* string.h: how a String is encoded, and the operations on its bytes.
 *
 * A string is valid UTF-8. One of up to 15 bytes is always small: the bytes fill the two words from the
 * lowest address up, zeros follow, and the last byte is the tag, which makes `second` negative. A longer one
 * is always large: `first` is the count, and `second` refers to a buffer of bytes whose own count is not
 * used.
 *
 * A string is plain if it is ASCII without a carriage return: each byte is then one Character, and equal
 * strings have equal bytes. A small string's flag is exact; a large one may be marked complex although it is
 * plain. */
#pragma once

#include "runtime/object.h"

#include <string.h>

typedef struct ApusString {
    uint64_t first;
    int64_t second;
} ApusString;

enum {
    APUS_STRING_SMALL_CAPACITY = 15,
    APUS_STRING_TAG_SHIFT = 56,
    APUS_STRING_TAG_SMALL = 0x80,
    APUS_STRING_TAG_COMPLEX = 0x40,
    APUS_STRING_TAG_COUNT = 0x0F,
    APUS_REPLACEMENT_CHARACTER = 0xFFFD,
};

#define APUS_STRING_LARGE_COMPLEX (UINT64_C(1) << 62)
#define APUS_STRING_EMPTY ((ApusString){0, INT64_MIN})

static inline bool apus_word_is_plain(uint64_t word) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    uint64_t returns = word ^ ones * '\r';
    return ((word | ((returns - ones) & ~returns)) & ones * 0x80) == 0;
}

static inline bool apus_bytes_are_plain(const char *bytes, size_t count) {
    unsigned char seen = 0;
    for (size_t i = 0; i < count; i++)
        seen |= (unsigned char)bytes[i] | (bytes[i] == '\r' ? 0x80 : 0);
    return seen < 0x80;
}

/* The words of a literal. If `second` comes back as zero, the caller replaces it with the address of an
 * immortal buffer that holds the bytes. */
static inline ApusString apus_string_literal(const char *bytes, size_t count) {
    bool is_plain = apus_bytes_are_plain(bytes, count);
    if (count > APUS_STRING_SMALL_CAPACITY)
        return (ApusString){count | (is_plain ? 0 : APUS_STRING_LARGE_COMPLEX), 0};
    unsigned char packed[sizeof(ApusString)] = {0};
    memcpy(packed, bytes, count);
    packed[APUS_STRING_SMALL_CAPACITY] =
        APUS_STRING_TAG_SMALL | (is_plain ? 0 : APUS_STRING_TAG_COMPLEX) | count;
    ApusString string;
    memcpy(&string, packed, sizeof string);
    return string;
}

/* Up to eight plain bytes, with zeros after them. */
static inline ApusString apus_string_of_word(uint64_t bytes, int count) {
    return (ApusString){bytes, (int64_t)((uint64_t)(APUS_STRING_TAG_SMALL | count) << APUS_STRING_TAG_SHIFT)};
}

static inline bool apus_string_is_small(ApusString string) {
    return string.second < 0;
}

static inline size_t apus_string_count(ApusString string) {
    if (apus_string_is_small(string))
        return (uint64_t)string.second >> APUS_STRING_TAG_SHIFT & APUS_STRING_TAG_COUNT;
    return string.first & ~APUS_STRING_LARGE_COMPLEX;
}

static inline bool apus_string_is_plain(ApusString string) {
    return !((apus_string_is_small(string) ? (uint64_t)string.second : string.first) &
             APUS_STRING_LARGE_COMPLEX);
}

/* Not terminated. A small string's bytes lie in `*string` itself. */
static inline const char *apus_string_bytes(const ApusString *string) {
    return apus_string_is_small(*string) ? (const char *)string
                                         : ((const ApusBuffer *)string->second)->elements;
}

/* Arguments are borrowed and results are owned, unless a comment says otherwise. */
ApusString apus_string_make(const char *bytes, size_t count);
/* These four replace what is not valid with U+FFFD. */
ApusString apus_string_decode(const char *bytes, size_t count);
ApusString apus_string_from_c(const char *terminated);
ApusString apus_string_from_buffer(const ApusBuffer *bytes);
ApusString apus_string_from_utf16(const ApusBuffer *units);
ApusString apus_string_retain(ApusString string);
void apus_string_release(ApusString string);
/* A terminated copy, for the caller to free. */
char *apus_string_to_c(ApusString string);

void apus_string_append(ApusString *target, ApusString suffix);
/* The bytes may not lie inside `*target`. */
void apus_string_append_bytes(ApusString *target, const char *bytes, size_t count);
void apus_string_append_text(ApusString *target, const char *terminated);
void apus_string_append_scalar(ApusString *target, uint32_t scalar);
/* In quotation marks, with escapes, as `debugDescription` has it. */
void apus_string_append_quoted(ApusString *target, ApusString text);

/* Offsets count bytes. */
void apus_string_append_slice(ApusString *target, ApusString source, int64_t start, int64_t end);
ApusString apus_string_slice(ApusString string, int64_t start, int64_t end);
void apus_string_replace(ApusString *target, int64_t start, int64_t end, ApusString replacement);
/* Consumes `prefix`. */
ApusString apus_string_concatenate(ApusString prefix, ApusString suffix);
ApusString apus_string_repeat(ApusString piece, int64_t count);
