/* split.c: cutting text at a separator. */
#include "runtime/support/split.h"

#include "runtime/support/grapheme.h"
#include "runtime/support/search.h"
#include "runtime/type.h"

typedef struct Substring {
    ApusString base;
    int64_t start;
    int64_t end;
} Substring;

typedef struct Splitter {
    ApusBuffer *pieces;
    Substring rest;
    bool omits_empty;
} Splitter;

/* Ends a piece at `end`, and starts the next at `next`. */
static inline void cut(Splitter *splitter, int64_t end, int64_t next) {
    int64_t start = splitter->rest.start, count = splitter->pieces->count;
    splitter->rest.start = next;
    if (start == end && splitter->omits_empty)
        return;
    if (count == splitter->pieces->capacity)
        splitter->pieces = apus_buffer_reserve(splitter->pieces, count + 1, apus_type_of(splitter->pieces));
    ((Substring *)splitter->pieces->elements)[count] =
        (Substring){apus_string_retain(splitter->rest.base), start, end};
    splitter->pieces->count++;
}

/* Looks at eight bytes at once. A string's storage is whole words, and ASCII bytes leave room for a carry. */
static void cut_plain(Splitter *splitter, Substring text, uint8_t separator) {
    const uint64_t ones = UINT64_MAX / 0xFF;
    const char *bytes = apus_string_bytes(&text.base);
    uint64_t wanted = ones * 0x80 << 8 * (text.start % 8);
    for (int64_t offset = text.start / 8 * 8; offset < text.end; offset += 8, wanted = ones * 0x80) {
        uint64_t word;
        memcpy(&word, bytes + offset, sizeof word);
        if (text.end - offset < 8)
            wanted &= (UINT64_C(1) << 8 * (text.end - offset)) - 1;
        for (uint64_t marks = ~((word ^ ones * separator) + ones * 0x7F) & wanted; marks;
             marks &= marks - 1) {
            int64_t found = offset + __builtin_ctzll(marks) / 8;
            cut(splitter, found, found + 1);
        }
    }
}

static void cut_by_search(Splitter *splitter, Substring text, ApusString separator, int64_t most_splits) {
    for (int64_t from = text.start; splitter->pieces->count < most_splits;) {
        ApusMatch match = apus_text_find(text.base, from, text.end, separator);
        if (match.start < 0)
            return;
        cut(splitter, match.start, match.end);
        from = match.start == match.end ? apus_character_skip(text.base, text.start, text.end, match.end, 1)
                                        : match.end;
    }
}

ApusBuffer *apus_text_split(ApusBuffer *pieces, ApusString text, int64_t start, int64_t end,
                            ApusString separator, int64_t most_splits, bool omits_empty) {
    Substring whole = {text, start, end};
    Splitter splitter = {pieces, whole, omits_empty};
    if (apus_string_is_plain(text) && apus_string_is_plain(separator) && apus_string_count(separator) == 1 &&
        most_splits >= end - start)
        cut_plain(&splitter, whole, (uint8_t)separator.first);
    else
        cut_by_search(&splitter, whole, separator, most_splits);
    cut(&splitter, end, end);
    return splitter.pieces;
}
