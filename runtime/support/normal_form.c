/* normal_form.c: comparing and hashing text by canonical equivalence. */
#include "runtime/support/normal_form.h"

#include "runtime/process.h"
#include "runtime/support/grapheme.h"

#include <stdlib.h>
#include <uninorm.h>
#include <unistr.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

bool apus_scalar_is_stable(uint32_t scalar) {
    static const uint32_t ranges[][2] = {
        {0, 0x2FF},       {0x391, 0x482},   {0x2010, 0x20CF}, {0x2190, 0x2328}, {0x2500, 0x27FF},
        {0x3041, 0x3096}, {0x30A1, 0x30FF}, {0x4E00, 0x9FFF}, {0xAC00, 0xD7A3}, {0x1F000, 0x1FAFF},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof ranges[0] && scalar >= ranges[i][0]; i++)
        if (scalar <= ranges[i][1])
            return true;
    return false;
}

static bool is_clearly_normal(const char *bytes, size_t count) {
    for (ApusScalarStep step = {0}; (size_t)step.offset < count;) {
        step = apus_scalar_read(bytes, step.offset);
        if (step.scalar >= 0x80 && !apus_scalar_is_stable(step.scalar))
            return false;
    }
    return true;
}

ApusNormalForm apus_normal_form(const char *bytes, size_t count) {
    if (is_clearly_normal(bytes, count))
        return (ApusNormalForm){bytes, count, NULL};
    char *normal = (char *)u8_normalize(UNINORM_NFC, (const uint8_t *)bytes, count, NULL, &count);
    if (!normal)
        apus_trap("Out of memory");
    return (ApusNormalForm){normal, count, normal};
}

int apus_bytes_compare(const char *a, size_t a_count, const char *b, size_t b_count) {
    int order = memcmp(a, b, a_count < b_count ? a_count : b_count);
    return order != 0 ? order : (a_count > b_count) - (a_count < b_count);
}

/* Whether the next two scalars, as far as there are any, stay as they are in the normal form. */
static bool starts_stably(const char *bytes, size_t count) {
    ApusScalarStep step = {0};
    for (int i = 0; i < 2 && (size_t)step.offset < count; i++) {
        step = apus_scalar_read(bytes, step.offset);
        if (!apus_scalar_is_stable(step.scalar))
            return false;
    }
    return true;
}

/* Nothing composes with a stable scalar that follows it. So a first difference among such scalars decides,
 * and the rest need not be normalized. */
int apus_bytes_compare_normal(const char *a, size_t a_count, const char *b, size_t b_count) {
    size_t same = 0;
    while (same < a_count && same < b_count && a[same] == b[same])
        same++;
    while (same > 0 && same < a_count && (a[same] & 0xC0) == 0x80)
        same--;
    if (starts_stably(a + same, a_count - same) && starts_stably(b + same, b_count - same))
        return apus_bytes_compare(a + same, a_count - same, b + same, b_count - same);
    ApusNormalForm left = apus_normal_form(a, a_count), right = apus_normal_form(b, b_count);
    int order = apus_bytes_compare(left.bytes, left.count, right.bytes, right.count);
    free(left.allocated);
    free(right.allocated);
    return order;
}

uint64_t apus_bytes_hash(const char *bytes, size_t count) {
    return XXH3_64bits(bytes, count);
}

int64_t apus_text_compare(ApusString a, int64_t a_start, int64_t a_end, ApusString b, int64_t b_start,
                          int64_t b_end) {
    const char *left = apus_string_bytes(&a) + a_start, *right = apus_string_bytes(&b) + b_start;
    size_t left_count = (size_t)(a_end - a_start), right_count = (size_t)(b_end - b_start);
    if (!apus_string_is_plain(a) || !apus_string_is_plain(b))
        return apus_bytes_compare_normal(left, left_count, right, right_count);
    if (left_count > 0 && right_count > 0 && left[0] != right[0])
        return left[0] - right[0];
    return apus_bytes_compare(left, left_count, right, right_count);
}

static __attribute__((noinline)) int64_t compare_whole(ApusString a, ApusString b) {
    return apus_text_compare(a, 0, (int64_t)apus_string_count(a), b, 0, (int64_t)apus_string_count(b));
}

bool apus_string_equal(ApusString a, ApusString b) {
    if (a.first == b.first && a.second == b.second)
        return true;
    if (!apus_string_is_plain(a) || !apus_string_is_plain(b))
        return compare_whole(a, b) == 0;
    return a.first == b.first && (a.second | b.second) > 0 &&
           memcmp(apus_string_bytes(&a), apus_string_bytes(&b), a.first) == 0;
}

/* The first fifteen bytes, with zeros after a shorter text, as two numbers that compare as plain text does.
 */
static inline ApusDigest sort_key(ApusString string) {
    if (!apus_string_is_small(string))
        memcpy(&string, apus_string_bytes(&string), sizeof string);
    return (ApusDigest){__builtin_bswap64(string.first),
                        (int64_t)(__builtin_bswap64((uint64_t)string.second) >> 8)};
}

bool apus_string_less(ApusString a, ApusString b) {
    if (!apus_string_is_plain(a) || !apus_string_is_plain(b))
        return compare_whole(a, b) < 0;
    ApusDigest left = sort_key(a), right = sort_key(b);
    if (left.first != right.first)
        return left.first < right.first;
    if (left.second != right.second)
        return left.second < right.second;
    size_t a_count = apus_string_count(a), b_count = apus_string_count(b);
    if ((a.second | b.second) < 0)
        return a_count < b_count;
    return apus_bytes_compare(apus_string_bytes(&a), a_count, apus_string_bytes(&b), b_count) < 0;
}

static ApusDigest digest_bytes(const char *bytes, size_t count) {
    if (count > APUS_STRING_SMALL_CAPACITY)
        return (ApusDigest){apus_bytes_hash(bytes, count), (int64_t)count};
    ApusString small = apus_string_make(bytes, count);
    return (ApusDigest){small.first, small.second};
}

ApusDigest apus_text_digest(ApusString text, int64_t start, int64_t end) {
    const char *bytes = apus_string_bytes(&text) + start;
    if (apus_string_is_plain(text))
        return digest_bytes(bytes, (size_t)(end - start));
    ApusNormalForm normal = apus_normal_form(bytes, (size_t)(end - start));
    ApusDigest digest = digest_bytes(normal.bytes, normal.count);
    free(normal.allocated);
    return digest;
}
