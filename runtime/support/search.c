/* search.c: finding text in text. */
#include "runtime/support/search.h"

#include "runtime/support/character.h"
#include "runtime/support/grapheme.h"

enum { SHORT_SCAN = 16 };

static const ApusMatch no_match = {-1, -1};

/* Where a match that begins at `start` ends, or -1. */
static int64_t match_at(ApusString text, int64_t start, int64_t end, ApusString needle) {
    int64_t needle_end = (int64_t)apus_string_count(needle);
    for (int64_t offset = 0; offset < needle_end;) {
        if (start == end)
            return -1;
        ApusCharacterStep found = apus_character_after(text, start, end);
        ApusCharacterStep wanted = apus_character_after(needle, offset, needle_end);
        if (found.character.canonical != wanted.character.canonical)
            return -1;
        start = found.offset;
        offset = wanted.offset;
    }
    return start;
}

/* Separators tend to be near, where a plain loop beats a call. */
static const char *find_bytes(const char *bytes, size_t count, const char *needle, size_t needle_count) {
    if (needle_count != 1)
        return memmem(bytes, count, needle, needle_count);
    for (size_t i = 0; i < count && i < SHORT_SCAN; i++)
        if (bytes[i] == needle[0])
            return bytes + i;
    return count > SHORT_SCAN ? memchr(bytes + SHORT_SCAN, needle[0], count - SHORT_SCAN) : NULL;
}

/* Of ASCII, only `K`, `;` and the grave accent have equivalents outside it. */
static bool has_one_spelling(ApusString needle) {
    const char *bytes = apus_string_bytes(&needle);
    for (size_t i = 0; i < apus_string_count(needle); i++)
        if (bytes[i] == 'K' || bytes[i] == ';' || bytes[i] == '`' || (unsigned char)bytes[i] >= 0x80)
            return false;
    return true;
}

static ApusMatch find_by_characters(ApusString text, int64_t start, int64_t end, ApusString needle) {
    for (; start < end; start = apus_grapheme_end(apus_string_bytes(&text), start, end)) {
        int64_t stop = match_at(text, start, end, needle);
        if (stop >= 0)
            return (ApusMatch){start, stop};
    }
    return no_match;
}

ApusMatch apus_text_find(ApusString text, int64_t start, int64_t end, ApusString needle) {
    bool is_plain = apus_string_is_plain(text);
    if (!(is_plain && apus_string_is_plain(needle)) && !has_one_spelling(needle))
        return find_by_characters(text, start, end, needle);
    const char *bytes = apus_string_bytes(&text);
    size_t count = apus_string_count(needle);
    for (int64_t from = start; from <= end;) {
        const char *found = find_bytes(bytes + from, (size_t)(end - from), apus_string_bytes(&needle), count);
        if (!found)
            break;
        ApusMatch match = {found - bytes, found - bytes + (int64_t)count};
        if (is_plain || (apus_grapheme_is_boundary(bytes, start, match.start, end) &&
                         apus_grapheme_is_boundary(bytes, start, match.end, end)))
            return match;
        from = match.start + 1;
    }
    return no_match;
}

ApusMatch apus_text_find_in_lines(ApusString text, int64_t start, int64_t end, ApusString needle) {
    const char *bytes = apus_string_bytes(&text), *wanted = apus_string_bytes(&needle);
    size_t count = apus_string_count(needle);
    if (apus_string_is_plain(text) || !(memchr(wanted, '\n', count) || memchr(wanted, '\r', count)))
        return apus_text_find(text, start, end, needle);
    const char *found = find_bytes(bytes + start, (size_t)(end - start), wanted, count);
    return found ? (ApusMatch){found - bytes, found - bytes + (int64_t)count} : no_match;
}

ApusMatch apus_text_find_last(ApusString text, int64_t start, int64_t end, ApusString needle) {
    for (int64_t offset = end;; offset = apus_grapheme_start(apus_string_bytes(&text), offset, start)) {
        int64_t stop = match_at(text, offset, end, needle);
        if (stop >= 0)
            return (ApusMatch){offset, stop};
        if (offset == start)
            return no_match;
    }
}

static bool has_bytes_at(ApusString text, int64_t offset, ApusString needle) {
    return memcmp(apus_string_bytes(&text) + offset, apus_string_bytes(&needle), apus_string_count(needle)) ==
           0;
}

bool apus_text_has_prefix(ApusString text, int64_t start, int64_t end, ApusString prefix) {
    if (apus_string_is_plain(text) && apus_string_is_plain(prefix))
        return (int64_t)apus_string_count(prefix) <= end - start && has_bytes_at(text, start, prefix);
    return match_at(text, start, end, prefix) >= 0;
}

bool apus_text_has_suffix(ApusString text, int64_t start, int64_t end, ApusString suffix) {
    int64_t count = (int64_t)apus_string_count(suffix);
    if (apus_string_is_plain(text) && apus_string_is_plain(suffix))
        return count <= end - start && has_bytes_at(text, end - count, suffix);
    int64_t offset = apus_character_skip(text, start, end, end, -apus_character_count(suffix, 0, count));
    return offset >= start && match_at(text, offset, end, suffix) >= 0;
}
