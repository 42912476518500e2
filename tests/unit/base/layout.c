/* layout.c: records, and the three ways to lay out an enum. */
#include "base/layout.h"

#include <criterion/criterion.h>

static const Layout WORD = {.size = 8, .alignment = 8};

/* One letter a case: `-` no payload, `d` a direct payload, `i` an indirect one. */
static EnumLayout lay_out(const char *kinds, Layout payload) {
    EnumLayout cases = {0};
    for (; *kinds; kinds++)
        layout_add_case(&cases, *kinds == '-' ? NULL : &payload, *kinds == 'i');
    layout_end_enum(&cases);
    return cases;
}

Test(layout, fields_are_aligned_in_order) {
    Layout record = layout_begin_record(0);
    cr_assert_eq(layout_append(&record, layout_scalar(1)), 0);
    cr_assert_eq(layout_append(&record, layout_scalar(4)), 4);
    cr_assert_eq(layout_append(&record, layout_bool()), 8);
    record = layout_end_record(record);
    cr_assert_eq(record.size, 12);
    cr_assert_eq(record.spare.offset, 8);
}

Test(layout, an_optional_reference_is_one_word_and_nil_is_zero) {
    EnumLayout optional = lay_out("-d", layout_reference());
    cr_assert_eq(optional.layout.size, 8);
    cr_assert_eq(layout_case_tag(&optional, 0), 0);
    EnumLayout nested = lay_out("-d", optional.layout);
    cr_assert_eq(nested.layout.size, 8);
    cr_assert_eq(layout_tag_case(&nested, 0), 1);
    cr_assert_eq(layout_tag_case(&nested, layout_case_tag(&nested, 0)), 0);
}

Test(layout, spare_patterns_skip_the_payload_case) {
    EnumLayout cases = lay_out("-d--", layout_bool());
    cr_assert_eq(cases.strategy, ENUM_SPARE);
    cr_assert_eq(layout_tag_case(&cases, true), 1);
    for (uint32_t index = 0; index < 4; index++)
        cr_assert(index == 1 || layout_tag_case(&cases, layout_case_tag(&cases, index)) == index);
}

Test(layout, a_tag_follows_the_payloads_and_lends_its_spare_values) {
    EnumLayout optional = lay_out("-d", WORD);
    cr_assert_eq(optional.strategy, ENUM_TAGGED);
    cr_assert_eq(optional.tag.offset, 8);
    cr_assert_eq(optional.layout.size, 16);
    cr_assert_eq(lay_out("-d", optional.layout).layout.size, 16);
}

Test(layout, only_indirect_payloads_make_one_word) {
    cr_assert_eq(lay_out("i-i", WORD).strategy, ENUM_CELLS);
    cr_assert_eq(lay_out("i-i", WORD).layout.size, 8);
    cr_assert_eq(lay_out("i-d", WORD).layout.size, 16);
}

Test(layout, a_lone_case_needs_no_tag) {
    cr_assert_eq(lay_out("", WORD).layout.size, 0);
    cr_assert_eq(lay_out("-", WORD).layout.size, 0);
    cr_assert_eq(lay_out("d", WORD).layout.size, 8);
    cr_assert_eq(lay_out("--", WORD).layout.size, 1);
}
