/* unicode_properties.c: scalar properties and case mapping, from libunistring. */
#include "runtime/support/unicode_properties.h"

#include "runtime/process.h"

#include <stdlib.h>
#include <unicase.h>
#include <unictype.h>
#include <uninorm.h>
#include <unistr.h>

enum { CASE_BIT = 0x20, CHUNK_SIZE = 256, LONGEST_MAPPING = 16 };

static bool is_newline(uint32_t scalar) {
    return (scalar >= '\n' && scalar <= '\r') || scalar == 0x85 || scalar == 0x2028 || scalar == 0x2029;
}

static bool is_in(uint32_t scalar, uint32_t categories) {
    return uc_is_general_category_withtable(scalar, categories);
}

/* Unicode gives these ideographs their values outside its main table, which is all that libunistring has. */
static int64_t ideograph_value(uint32_t scalar) {
    static const uint32_t values[][2] = {
        {0x96F6, 0}, {0x4E00, 1}, {0x4E8C, 2}, {0x4E09, 3},  {0x56DB, 4},   {0x4E94, 5},    {0x516D, 6},
        {0x4E03, 7}, {0x516B, 8}, {0x4E5D, 9}, {0x5341, 10}, {0x767E, 100}, {0x5343, 1000}, {0x4E07, 10000},
    };
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++)
        if (values[i][0] == scalar)
            return values[i][1];
    return -1;
}

bool apus_scalar_has(uint32_t scalar, int64_t property) {
    switch ((ApusScalarProperty)property) {
    case APUS_SCALAR_ALPHABETIC: return uc_is_property_alphabetic(scalar);
    case APUS_SCALAR_NUMBER: return uc_numeric_value(scalar).denominator != 0 || ideograph_value(scalar) >= 0;
    case APUS_SCALAR_WHITESPACE: return uc_is_property_white_space(scalar);
    case APUS_SCALAR_NEWLINE: return is_newline(scalar);
    case APUS_SCALAR_UPPERCASE: return uc_is_property_uppercase(scalar);
    case APUS_SCALAR_LOWERCASE: return uc_is_property_lowercase(scalar);
    case APUS_SCALAR_CASED: return uc_is_property_cased(scalar);
    case APUS_SCALAR_PUNCTUATION: return is_in(scalar, UC_CATEGORY_MASK_P);
    case APUS_SCALAR_SYMBOL: return is_in(scalar, UC_CATEGORY_MASK_S);
    case APUS_SCALAR_MATH: return uc_is_property_math(scalar);
    case APUS_SCALAR_CURRENCY: return is_in(scalar, UC_CATEGORY_MASK_Sc);
    case APUS_SCALAR_LETTER_OR_MARK: return is_in(scalar, UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M);
    case APUS_SCALAR_ALPHANUMERIC:
        return is_in(scalar, UC_CATEGORY_MASK_L | UC_CATEGORY_MASK_M | UC_CATEGORY_MASK_N);
    case APUS_SCALAR_DECIMAL_DIGIT: return is_in(scalar, UC_CATEGORY_MASK_Nd);
    case APUS_SCALAR_BLANK: return scalar == '\t' || is_in(scalar, UC_CATEGORY_MASK_Zs);
    case APUS_SCALAR_CONTROL: return is_in(scalar, UC_CATEGORY_MASK_Cc | UC_CATEGORY_MASK_Cf);
    case APUS_SCALAR_CAPITAL: return is_in(scalar, UC_CATEGORY_MASK_Lu | UC_CATEGORY_MASK_Lt);
    case APUS_SCALAR_SMALL_LETTER: return is_in(scalar, UC_CATEGORY_MASK_Ll);
    case APUS_SCALAR_MARK: return is_in(scalar, UC_CATEGORY_MASK_M);
    case APUS_SCALAR_DIACRITIC: return uc_is_property_diacritic(scalar);
    case APUS_SCALAR_IDEOGRAPHIC: return uc_is_property_ideographic(scalar);
    case APUS_SCALAR_EMOJI: return uc_is_property_emoji(scalar);
    case APUS_SCALAR_EMOJI_PRESENTATION: return uc_is_property_emoji_presentation(scalar);
    }
    return false;
}

int64_t apus_scalar_whole_number(uint32_t scalar) {
    uc_fraction_t value = uc_numeric_value(scalar);
    return value.denominator == 1 ? value.numerator : ideograph_value(scalar);
}

/* Eight ASCII bytes at once: each sum carries into a byte's top bit if the byte is beyond one end of the
 * letters. */
static uint64_t change_word(uint64_t word, bool to_upper) {
    const uint64_t ones = UINT64_MAX / 0xFF, first = to_upper ? 'a' : 'A';
    uint64_t letters = (word + ones * (0x80 - first)) & ~(word + ones * (0x80 - first - 26)) & ones * 0x80;
    return word ^ letters / (0x80 / CASE_BIT);
}

static ApusString change_small(ApusString text, bool to_upper) {
    uint64_t tag = (uint64_t)text.second >> APUS_STRING_TAG_SHIFT << APUS_STRING_TAG_SHIFT;
    uint64_t second = change_word((uint64_t)text.second ^ tag, to_upper) | tag;
    return (ApusString){change_word(text.first, to_upper), (int64_t)second};
}

static void append_changed_ascii(ApusString *target, const char *bytes, size_t count, bool to_upper) {
    for (size_t done = 0; done < count; done += CHUNK_SIZE) {
        uint64_t words[CHUNK_SIZE / sizeof(uint64_t)];
        size_t size = count - done < CHUNK_SIZE ? count - done : CHUNK_SIZE;
        words[(size - 1) / sizeof words[0]] = 0;
        memcpy(words, bytes + done, size);
        for (size_t i = 0; i * sizeof words[0] < size; i++)
            words[i] = change_word(words[i], to_upper);
        apus_string_append_bytes(target, (const char *)words, size);
    }
}

ApusString apus_text_normalize(ApusString text, bool is_composed) {
    size_t count;
    uint8_t *bytes =
        u8_normalize(is_composed ? UNINORM_NFC : UNINORM_NFD, (const uint8_t *)apus_string_bytes(&text),
                     apus_string_count(text), NULL, &count);
    if (!bytes)
        apus_trap("Out of memory");
    ApusString normal = apus_string_make((const char *)bytes, count);
    free(bytes);
    return normal;
}

ApusString apus_text_change_case(ApusString text, int64_t start, int64_t end, bool to_upper) {
    if (apus_string_is_plain(text) && end - start <= APUS_STRING_SMALL_CAPACITY)
        return change_small(apus_string_slice(text, start, end), to_upper);
    const uint8_t *bytes = (const uint8_t *)apus_string_bytes(&text);
    ApusString changed = APUS_STRING_EMPTY;
    while (start < end) {
        int64_t stop = start;
        while (stop < end && bytes[stop] < 0x80)
            stop++;
        append_changed_ascii(&changed, (const char *)bytes + start, (size_t)(stop - start), to_upper);
        if (stop == end)
            break;
        ucs4_t scalar;
        uint8_t mapped[LONGEST_MAPPING];
        size_t size = (size_t)u8_mbtouc(&scalar, bytes + stop, (size_t)(end - stop)), count = sizeof mapped;
        (to_upper ? u8_toupper : u8_tolower)(bytes + stop, size, NULL, NULL, mapped, &count);
        apus_string_append_bytes(&changed, (const char *)mapped, count);
        start = stop + (int64_t)size;
    }
    return changed;
}
