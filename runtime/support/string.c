/* string.c: making and editing strings. */
#include "runtime/support/string.h"

#include "runtime/object.h"
#include "runtime/process.h"

#include <stdlib.h>
#include <unistr.h>

__extension__ typedef unsigned __int128 Packed;

static ApusBuffer *buffer_of(ApusString string) {
    return (ApusBuffer *)string.second;
}

/* A small string's bytes, without the tag. */
static Packed unpack(ApusString string) {
    return (Packed)((uint64_t)string.second << 8 >> 8) << 64 | string.first;
}

static ApusString pack(Packed bytes, size_t count, bool is_plain) {
    uint64_t tag = APUS_STRING_TAG_SMALL | (is_plain ? 0 : APUS_STRING_TAG_COMPLEX) | count;
    return (ApusString){(uint64_t)bytes, (int64_t)((uint64_t)(bytes >> 64) | tag << APUS_STRING_TAG_SHIFT)};
}

static uint64_t load(const char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* Reads from both ends with loads that may overlap, and so never past the bytes. */
static ApusString make_small(const char *bytes, size_t count) {
    uint64_t low = 0, high = 0;
    if (count >= 8) {
        low = load(bytes, 8);
        high = load(bytes + count - 8, 8) >> 8 >> 8 * (15 - count);
    } else if (count >= 4) {
        low = load(bytes, 4) | load(bytes + count - 4, 4) << 8 * (count - 4);
    } else if (count > 0) {
        low = load(bytes, 1) | load(bytes + count / 2, 1) << 8 * (count / 2) |
              load(bytes + count - 1, 1) << 8 * (count - 1);
    }
    return pack((Packed)high << 64 | low, count,
                (int)apus_word_is_plain(low) & (int)apus_word_is_plain(high));
}

static bool are_plain(const char *bytes, size_t count) {
    size_t i = 0;
    for (; i + 8 <= count; i += 8)
        if (!apus_word_is_plain(load(bytes + i, 8)))
            return false;
    return apus_bytes_are_plain(bytes + i, count - i);
}

static ApusString make_large(ApusBuffer *buffer, size_t count, bool is_plain) {
    return (ApusString){count | (is_plain ? 0 : APUS_STRING_LARGE_COMPLEX), (int64_t)buffer};
}

static ApusString copy_large(const char *bytes, size_t count, bool is_plain) {
    ApusBuffer *buffer = apus_bytes_allocate((int64_t)count);
    memcpy(buffer->elements, bytes, count);
    return make_large(buffer, count, is_plain);
}

ApusString apus_string_make(const char *bytes, size_t count) {
    if (count <= APUS_STRING_SMALL_CAPACITY)
        return make_small(bytes, count);
    return copy_large(bytes, count, are_plain(bytes, count));
}

ApusString apus_string_from_c(const char *terminated) {
    return apus_string_decode(terminated, strlen(terminated));
}

ApusString apus_string_decode(const char *bytes, size_t count) {
    ApusString string = apus_string_make(bytes, count);
    if (apus_string_is_plain(string) || !u8_check((const uint8_t *)bytes, count))
        return string;
    apus_string_release(string);
    string = APUS_STRING_EMPTY;
    for (size_t i = 0; i < count;) {
        ucs4_t scalar;
        i += (size_t)u8_mbtouc(&scalar, (const uint8_t *)bytes + i, count - i);
        apus_string_append_scalar(&string, scalar);
    }
    return string;
}

ApusString apus_string_from_buffer(const ApusBuffer *bytes) {
    return apus_string_decode(bytes->elements, (size_t)bytes->count);
}

ApusString apus_string_from_utf16(const ApusBuffer *units) {
    ApusString string = APUS_STRING_EMPTY;
    for (int64_t i = 0; i < units->count;) {
        ucs4_t scalar = APUS_REPLACEMENT_CHARACTER;
        int read = u16_mbtoucr(&scalar, (const uint16_t *)units->elements + i, (size_t)(units->count - i));
        i += read > 0 ? read : 1;
        apus_string_append_scalar(&string, scalar);
    }
    return string;
}

ApusString apus_string_retain(ApusString string) {
    if (!apus_string_is_small(string))
        apus_retain(buffer_of(string));
    return string;
}

void apus_string_release(ApusString string) {
    if (!apus_string_is_small(string))
        apus_release(buffer_of(string));
}

char *apus_string_to_c(ApusString string) {
    size_t count = apus_string_count(string);
    char *copy = apus_resize_memory(NULL, count + 1);
    memcpy(copy, apus_string_bytes(&string), count);
    copy[count] = '\0';
    return copy;
}

static __attribute__((noinline)) ApusBuffer *grow(ApusString string, size_t capacity) {
    if (apus_string_is_small(string)) {
        ApusBuffer *buffer = apus_bytes_allocate((int64_t)capacity + APUS_STRING_SMALL_CAPACITY);
        memcpy(buffer->elements, &string, sizeof string);
        return buffer;
    }
    buffer_of(string)->count = (int64_t)apus_string_count(string);
    return apus_bytes_reserve(buffer_of(string), (int64_t)capacity);
}

static inline bool has_room(ApusString string, size_t capacity) {
    return !apus_string_is_small(string) && apus_is_unique(buffer_of(string)) &&
           (size_t)buffer_of(string)->capacity >= capacity;
}

/* Consumes the string, and gives a unique buffer that holds its bytes. */
static inline ApusBuffer *reserve(ApusString string, size_t capacity) {
    return has_room(string, capacity) ? buffer_of(string) : grow(string, capacity);
}

/* Copies both words of a small suffix whatever its length, which is faster than counting. */
static inline ApusString extend(ApusBuffer *buffer, size_t offset, bool is_plain, ApusString suffix) {
    memcpy(buffer->elements + offset, &suffix.first, sizeof suffix.first);
    memcpy(buffer->elements + offset + sizeof suffix.first, &suffix.second, sizeof suffix.second);
    return make_large(buffer, offset + apus_string_count(suffix), is_plain & apus_string_is_plain(suffix));
}

static __attribute__((noinline)) void grow_and_extend(ApusString *target, ApusString suffix) {
    size_t offset = apus_string_count(*target);
    *target = extend(grow(*target, offset + sizeof suffix), offset, apus_string_is_plain(*target), suffix);
}

/* The usual paths make no call, and so save no registers. */
static inline __attribute__((always_inline)) void append_small(ApusString *target, ApusString suffix) {
    ApusString prefix = *target;
    size_t offset = apus_string_count(prefix), count = offset + apus_string_count(suffix);
    bool is_plain = apus_string_is_plain(prefix);
    if (has_room(prefix, offset + sizeof suffix))
        *target = extend(buffer_of(prefix), offset, is_plain, suffix);
    else if (count <= APUS_STRING_SMALL_CAPACITY)
        *target = pack(unpack(prefix) | unpack(suffix) << 8 * offset, count,
                       is_plain & apus_string_is_plain(suffix));
    else
        grow_and_extend(target, suffix);
}

static ApusString join_large(ApusString prefix, const char *bytes, size_t added, bool is_plain) {
    size_t offset = apus_string_count(prefix);
    ApusBuffer *buffer = reserve(prefix, offset + added);
    memcpy(buffer->elements + offset, bytes, added);
    return make_large(buffer, offset + added, is_plain && apus_string_is_plain(prefix));
}

static __attribute__((noinline)) void append_large(ApusString *target, ApusString suffix) {
    if (apus_string_count(*target) == 0)
        *target = apus_string_retain(suffix);
    else
        *target = join_large(*target, buffer_of(suffix)->elements, apus_string_count(suffix),
                             apus_string_is_plain(suffix));
}

void apus_string_append(ApusString *target, ApusString suffix) {
    if (apus_string_is_small(suffix))
        append_small(target, suffix);
    else
        append_large(target, suffix);
}

ApusString apus_string_concatenate(ApusString prefix, ApusString suffix) {
    apus_string_append(&prefix, suffix);
    return prefix;
}

void apus_string_append_bytes(ApusString *target, const char *bytes, size_t count) {
    if (count <= APUS_STRING_SMALL_CAPACITY)
        apus_string_append(target, make_small(bytes, count));
    else
        *target = join_large(*target, bytes, count, are_plain(bytes, count));
}

void apus_string_append_text(ApusString *target, const char *terminated) {
    apus_string_append_bytes(target, terminated, strlen(terminated));
}

static __attribute__((noinline)) void append_encoded(ApusString *target, uint32_t scalar) {
    uint8_t bytes[4];
    apus_string_append_bytes(target, (const char *)bytes, (size_t)u8_uctomb(bytes, scalar, sizeof bytes));
}

/* Adding one to the right word raises the count, and leaves the flags as they are. */
void apus_string_append_scalar(ApusString *target, uint32_t scalar) {
    size_t count = apus_string_count(*target);
    if (scalar >= 0x80 || scalar == '\r') {
        append_encoded(target, scalar);
    } else if (has_room(*target, count + 1)) {
        buffer_of(*target)->elements[count] = (char)scalar;
        target->first++;
    } else if (count < APUS_STRING_SMALL_CAPACITY) {
        uint64_t placed = (uint64_t)scalar << 8 * (count % 8);
        target->first |= count < 8 ? placed : 0;
        target->second += (int64_t)((count < 8 ? 0 : placed) | UINT64_C(1) << APUS_STRING_TAG_SHIFT);
    } else {
        grow_and_extend(target, apus_string_of_word(scalar, 1));
    }
}

void apus_string_append_slice(ApusString *target, ApusString source, int64_t start, int64_t end) {
    if ((size_t)(end - start) == apus_string_count(source))
        apus_string_append(target, source);
    else
        apus_string_append_bytes(target, apus_string_bytes(&source) + start, (size_t)(end - start));
}

ApusString apus_string_slice(ApusString string, int64_t start, int64_t end) {
    size_t count = (size_t)(end - start);
    if (count == apus_string_count(string))
        return apus_string_retain(string);
    const char *bytes = apus_string_bytes(&string) + start;
    if (count > APUS_STRING_SMALL_CAPACITY && apus_string_is_plain(string))
        return copy_large(bytes, count, true);
    return apus_string_make(bytes, count);
}

void apus_string_replace(ApusString *target, int64_t start, int64_t end, ApusString replacement) {
    ApusString old = *target;
    size_t old_count = apus_string_count(old), added = apus_string_count(replacement);
    size_t tail = old_count - (size_t)end, count = (size_t)start + added + tail;
    if (count <= APUS_STRING_SMALL_CAPACITY) {
        *target = make_small(apus_string_bytes(&old), (size_t)start);
        apus_string_append(target, replacement);
        apus_string_append_bytes(target, apus_string_bytes(&old) + end, tail);
        apus_string_release(old);
        return;
    }
    ApusBuffer *buffer = reserve(old, count > old_count ? count : old_count);
    memmove(buffer->elements + start + added, buffer->elements + end, tail);
    memcpy(buffer->elements + start, apus_string_bytes(&replacement), added);
    *target = make_large(buffer, count, apus_string_is_plain(old) && apus_string_is_plain(replacement));
}

ApusString apus_string_repeat(ApusString piece, int64_t count) {
    size_t size = apus_string_count(piece), total;
    if (__builtin_mul_overflow(size, count, &total) || total >= APUS_STRING_LARGE_COMPLEX)
        apus_trap("String is too long");
    if (total <= APUS_STRING_SMALL_CAPACITY) {
        ApusString string = APUS_STRING_EMPTY;
        while (apus_string_count(string) < total)
            apus_string_append(&string, piece);
        return string;
    }
    ApusBuffer *buffer = apus_bytes_allocate((int64_t)total);
    memcpy(buffer->elements, apus_string_bytes(&piece), size);
    for (size_t filled = size; filled < total; filled *= 2)
        memcpy(buffer->elements + filled, buffer->elements,
               filled < total - filled ? filled : total - filled);
    return make_large(buffer, total, apus_string_is_plain(piece));
}

static const char *escape_of(char byte) {
    switch (byte) {
    case '\0': return "\\0";
    case '\t': return "\\t";
    case '\n': return "\\n";
    case '\r': return "\\r";
    case '"': return "\\\"";
    case '\'': return "\\'";
    case '\\': return "\\\\";
    default: return NULL;
    }
}

void apus_string_append_quoted(ApusString *target, ApusString text) {
    static const char digits[] = "0123456789ABCDEF";
    const char *bytes = apus_string_bytes(&text);
    size_t count = apus_string_count(text), copied = 0;
    apus_string_append_scalar(target, '"');
    for (size_t i = 0; i < count; i++) {
        unsigned char byte = (unsigned char)bytes[i];
        const char *escape = escape_of(bytes[i]);
        if (!escape && byte >= ' ' && byte != 0x7F)
            continue;
        char numeric[] = {'\\', 'u', '{', digits[byte / 16], digits[byte % 16], '}', '\0'};
        apus_string_append_bytes(target, bytes + copied, i - copied);
        apus_string_append_text(target, escape ? escape : numeric);
        copied = i + 1;
    }
    apus_string_append_bytes(target, bytes + copied, count - copied);
    apus_string_append_scalar(target, '"');
}
