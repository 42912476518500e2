/* text.c: the parts of the string support that work on bare bytes or small strings. */
#include "runtime/support/character.h"
#include "runtime/support/grapheme.h"
#include "runtime/support/normal_form.h"
#include "runtime/support/number_format.h"
#include "runtime/support/search.h"
#include "runtime/support/unicode_properties.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <stdio.h>
#include <unictype.h>
#include <uninorm.h>

static bool has_same_words(ApusString a, ApusString b) {
    return a.first == b.first && a.second == b.second;
}

static void expect_text(ApusString string, const char *text) {
    cr_expect(has_same_words(string, apus_string_literal(text, strlen(text))), "expected '%s'", text);
}

Test(string, small_strings_have_one_encoding_however_they_are_made) {
    const char *samples[] = {"0123456789abcde", "0123456789abcd\r", "\r123456789abcde"};
    for (size_t sample = 0; sample < 3; sample++)
        for (size_t count = 0; count <= APUS_STRING_SMALL_CAPACITY; count++)
            for (size_t cut = 0; cut <= count; cut++) {
                const char *bytes = samples[sample];
                ApusString joined = apus_string_make(bytes, cut);
                apus_string_append_bytes(&joined, bytes + cut, count - cut);
                cr_assert(has_same_words(joined, apus_string_literal(bytes, count)));
            }
}

Test(string, case_changes_only_letters) {
    expect_text(apus_text_change_case(apus_string_from_c("@AZ[`az{09 mIx"), 0, 14, true), "@AZ[`AZ{09 MIX");
    expect_text(apus_text_change_case(apus_string_from_c("@AZ[`az{09 mIx"), 0, 14, false), "@az[`az{09 mix");
    expect_text(apus_text_change_case(apus_string_from_c("a\u00DF"), 0, 3, true), "ASS");
}

Test(normal_form, stable_scalars_are_normal_and_do_not_combine) {
    for (uint32_t scalar = 0; scalar < APUS_FIRST_CLUSTER; scalar++) {
        if (!apus_scalar_is_stable(scalar))
            continue;
        uint32_t normal[UC_DECOMPOSITION_MAX_LENGTH];
        size_t count = UC_DECOMPOSITION_MAX_LENGTH;
        u32_normalize(UNINORM_NFC, &scalar, 1, normal, &count);
        cr_assert(count == 1 && normal[0] == scalar && uc_combining_class(scalar) == 0, "U+%04X", scalar);
    }
}

Test(character, equivalent_spellings_share_their_canonical_word) {
    ApusCharacter composed = apus_character_after(apus_string_from_c("\u00E9"), 0, 2).character;
    ApusCharacter decomposed = apus_character_after(apus_string_from_c("e\u0301"), 0, 3).character;
    cr_expect_eq(composed.canonical, decomposed.canonical);
    expect_text(apus_character_text(decomposed), "e\u0301");
    cr_expect_eq(apus_character_after(apus_string_from_c("\r\n"), 0, 2).character.spelling,
                 APUS_FIRST_CLUSTER);
}

Test(grapheme, both_directions_find_the_same_boundaries) {
    const char *text = "a\r\n\U0001F1EB\U0001F1F7\U0001F1EF\U0001F469\u200D\U0001F467a\u200Db";
    const int64_t boundaries[] = {0, 1, 3, 11, 15, 26, 30, 31};
    for (size_t i = 0; i + 1 < sizeof boundaries / sizeof boundaries[0]; i++) {
        cr_expect_eq(apus_grapheme_end(text, boundaries[i], 31), boundaries[i + 1]);
        cr_expect_eq(apus_grapheme_start(text, boundaries[i + 1], 0), boundaries[i]);
    }
}

Test(search, a_match_is_made_of_whole_characters) {
    ApusString text = apus_string_from_c("e\u0301\r\ne\n");
    cr_expect_eq(apus_text_find(text, 0, 7, apus_string_from_c("e")).start, 5);
    cr_expect_eq(apus_text_find(text, 0, 7, apus_string_from_c("\n")).start, 6);
    cr_expect_eq(apus_text_find(text, 0, 7, apus_string_from_c("\u00E9")).end, 3);
    cr_expect_eq(apus_text_find_in_lines(text, 0, 7, apus_string_from_c("\n")).start, 4);
}

Test(number_format, small_integers_have_their_digits) {
    for (int64_t value = -1000; value < INT64_C(100000000000000); value += 1 + labs(value) / 1000) {
        char expected[sizeof "-9223372036854775808"];
        snprintf(expected, sizeof expected, "%" PRId64, value);
        ApusString text = APUS_STRING_EMPTY;
        apus_string_append_int(&text, value);
        cr_assert(has_same_words(text, apus_string_from_c(expected)), "%s", expected);
    }
}

Test(number_format, doubles_use_an_exponent_only_at_the_extremes) {
    const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0.0"},       {-0.0, "-0.0"},  {100, "100.0"},  {0.1, "0.1"},
                 {1e-4, "0.0001"}, {1e-5, "1e-05"}, {1e16, "1e+16"}, {-12.5, "-12.5"}};
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        ApusString text = APUS_STRING_EMPTY;
        apus_string_append_double(&text, cases[i].value);
        expect_text(text, cases[i].text);
    }
}
