/* grapheme.c: finding cluster boundaries. Two neighbouring scalars usually decide; only flags and joined
 * emoji depend on what came before. */
#include "runtime/support/grapheme.h"

#include "runtime/support/normal_form.h"

#include <stdlib.h>
#include <unigbrk.h>
#include <unistr.h>

enum {
    WORD_BYTES = 8,
    FIRST_COMBINING = 0x300,
    ZERO_WIDTH_JOINER = 0x200D,
    FIRST_FLAG_LETTER = 0x1F1E6,
    FLAG_LETTER_COUNT = 26
};

uint8_t apus_scalar_kinds[APUS_SIMPLE_LIMIT];

static bool is_continuation(char byte) {
    return (byte & 0xC0) == 0x80;
}

static int64_t scalar_start(const char *bytes, int64_t offset) {
    while (is_continuation(bytes[offset]))
        offset--;
    return offset;
}

bool apus_scalar_classify(uint32_t scalar) {
    if (apus_scalar_kinds[scalar] == APUS_SCALAR_UNSEEN) {
        bool stands_alone =
            scalar < FIRST_COMBINING ? scalar != '\r' : uc_graphemeclusterbreak_property(scalar) == GBP_OTHER;
        apus_scalar_kinds[scalar] =
            stands_alone && apus_scalar_is_stable(scalar) ? APUS_SCALAR_SIMPLE : APUS_SCALAR_NOT_SIMPLE;
    }
    return apus_scalar_kinds[scalar] == APUS_SCALAR_SIMPLE;
}

static bool is_flag_letter(uint32_t scalar) {
    return scalar - FIRST_FLAG_LETTER < FLAG_LETTER_COUNT;
}

static bool needs_context(uint32_t before, uint32_t after) {
    return before == ZERO_WIDTH_JOINER || (is_flag_letter(before) && is_flag_letter(after));
}

static inline bool pair_breaks(uint32_t before, uint32_t after) {
    if (apus_scalar_is_simple(before) && apus_scalar_is_simple(after))
        return true;
    if (before < FIRST_COMBINING && after < FIRST_COMBINING)
        return before != '\r' || after != '\n';
    return uc_is_grapheme_break(before, after);
}

/* Whether a cluster that starts at `bytes` ends at `offset`, given the `count` bytes up to the next scalar's
 * end. */
static bool breaks_in_context(const char *bytes, int64_t offset, int64_t count) {
    char *breaks = apus_resize_memory(NULL, (size_t)count);
    u8_grapheme_breaks((const uint8_t *)bytes, (size_t)count, breaks);
    bool is_break = breaks[offset];
    free(breaks);
    return is_break;
}

static __attribute__((noinline)) int64_t complex_cluster_end(const char *bytes, int64_t offset, int64_t end) {
    ApusScalarStep last = apus_scalar_read(bytes, offset);
    while (last.offset < end) {
        ApusScalarStep next = apus_scalar_read(bytes, last.offset);
        if (needs_context(last.scalar, next.scalar)
                ? breaks_in_context(bytes + offset, last.offset - offset, next.offset - offset)
                : pair_breaks(last.scalar, next.scalar))
            break;
        last = next;
    }
    return last.offset;
}

static inline int64_t cluster_end(const char *bytes, int64_t offset, int64_t end) {
    if (offset + 1 == end || ((signed char)(bytes[offset] | bytes[offset + 1]) >= 0 && bytes[offset] != '\r'))
        return offset + 1;
    return complex_cluster_end(bytes, offset, end);
}

int64_t apus_grapheme_end(const char *bytes, int64_t offset, int64_t end) {
    return cluster_end(bytes, offset, end);
}

/* Goes back to a boundary that needs no context, and forward again from there. */
int64_t apus_grapheme_start(const char *bytes, int64_t offset, int64_t start) {
    int64_t boundary = offset - 1;
    while (boundary > start && is_continuation(bytes[boundary]))
        boundary--;
    while (boundary > start) {
        int64_t previous = scalar_start(bytes, boundary - 1);
        uint32_t before = apus_scalar_read(bytes, previous).scalar;
        uint32_t after = apus_scalar_read(bytes, boundary).scalar;
        if (!needs_context(before, after) && pair_breaks(before, after))
            break;
        boundary = previous;
    }
    for (int64_t next; (next = cluster_end(bytes, boundary, offset)) < offset;)
        boundary = next;
    return boundary;
}

bool apus_grapheme_is_boundary(const char *bytes, int64_t start, int64_t offset, int64_t end) {
    if (offset == start || offset == end)
        return true;
    if ((signed char)(bytes[offset - 1] | bytes[offset]) >= 0)
        return pair_breaks((uint32_t)bytes[offset - 1], (uint32_t)bytes[offset]);
    return cluster_end(bytes, apus_grapheme_start(bytes, offset, start), end) == offset;
}

/* Whether each of the next eight bytes is a character. The ninth must not join the eighth. */
static bool starts_plain_word(const char *bytes, int64_t offset, int64_t end) {
    uint64_t word;
    if (end - offset <= WORD_BYTES)
        return false;
    memcpy(&word, bytes + offset, sizeof word);
    return apus_word_is_plain(word) && (unsigned char)bytes[offset + WORD_BYTES] < 0x80;
}

int64_t apus_character_count(ApusString text, int64_t start, int64_t end) {
    const char *bytes = apus_string_bytes(&text);
    int64_t count = 0;
    for (; start < end; count++) {
        for (; starts_plain_word(bytes, start, end); count += WORD_BYTES)
            start += WORD_BYTES;
        start = cluster_end(bytes, start, end);
    }
    return count;
}

int64_t apus_character_skip(ApusString text, int64_t start, int64_t end, int64_t offset, int64_t count) {
    const char *bytes = apus_string_bytes(&text);
    if (offset < start || offset > end)
        return offset;
    for (; count > 0 && offset < end; count--) {
        for (; count > WORD_BYTES && starts_plain_word(bytes, offset, end); count -= WORD_BYTES)
            offset += WORD_BYTES;
        offset = cluster_end(bytes, offset, end);
    }
    for (; count < 0 && offset > start; count++)
        offset = apus_grapheme_start(bytes, offset, start);
    return offset + (count > 0) - (count < 0);
}

ApusScalarStep apus_scalar_after(ApusString text, int64_t offset) {
    const char *bytes = apus_string_bytes(&text);
    return apus_scalar_read(bytes, scalar_start(bytes, offset));
}
