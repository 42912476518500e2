/* layout.c: places fields in order, and chooses how an enum tells its cases apart. */
#include "base/layout.h"

static uint32_t round_up(uint32_t size, uint32_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

static uint32_t larger(uint32_t left, uint32_t right) {
    return left > right ? left : right;
}

Layout layout_scalar(uint32_t size) {
    return (Layout){.size = size, .alignment = size};
}

Layout layout_bool(void) {
    return (Layout){1, 1, {.width = 1, .first = 2, .count = UINT8_MAX - 1}};
}

Layout layout_reference(void) {
    return (Layout){LAYOUT_WORD, LAYOUT_WORD, {.width = LAYOUT_WORD, .count = LAYOUT_FIRST_ADDRESS}};
}

Layout layout_existential(void) {
    Layout layout = layout_reference();
    layout.size += LAYOUT_EXISTENTIAL_WORDS * LAYOUT_WORD;
    return layout;
}

bool layout_fits_existential(Layout value) {
    return value.size <= LAYOUT_EXISTENTIAL_WORDS * LAYOUT_WORD;
}

Layout layout_begin_record(uint32_t prefix) {
    return (Layout){.size = prefix, .alignment = prefix ? LAYOUT_WORD : 1};
}

uint32_t layout_append(Layout *record, Layout field) {
    uint32_t offset = round_up(record->size, field.alignment);
    record->size = offset + field.size;
    record->alignment = larger(record->alignment, field.alignment);
    if (field.spare.count > record->spare.count) {
        record->spare = field.spare;
        record->spare.offset += offset;
    }
    return offset;
}

Layout layout_end_record(Layout record) {
    record.size = round_up(record.size, record.alignment);
    return record;
}

void layout_add_case(EnumLayout *cases, const Layout *payload, bool is_indirect) {
    if (payload) {
        Layout stored = is_indirect ? layout_reference() : *payload;
        cases->layout.size = larger(cases->layout.size, stored.size);
        cases->layout.alignment = larger(cases->layout.alignment, stored.alignment);
        cases->layout.spare = stored.spare;
        cases->payload_case = cases->case_count;
        cases->payload_count++;
        cases->indirect_count += is_indirect;
    }
    cases->case_count++;
}

/* Uses the first `count` spare patterns for the tag, and leaves the rest to enclosing enums. */
static void claim_spare(EnumLayout *cases, EnumStrategy strategy, uint32_t count) {
    cases->strategy = strategy;
    cases->tag = cases->layout.spare;
    cases->tag.count = count;
    if (count == 0)
        cases->tag.width = 0;
    cases->layout.spare.first += count;
    cases->layout.spare.count -= count;
}

static void append_tag(EnumLayout *cases) {
    uint32_t width = cases->case_count <= 1 ? 0 : cases->case_count <= UINT8_MAX ? 1 : 4;
    cases->layout.spare = (Spare){0};
    if (width) {
        Layout tag = layout_scalar(width);
        tag.spare = (Spare){.width = width, .count = width == 1 ? UINT8_MAX + 1 : INT32_MAX};
        cases->layout.size = round_up(cases->layout.size, cases->layout.alignment);
        layout_append(&cases->layout, tag);
    }
    claim_spare(cases, ENUM_TAGGED, width ? cases->case_count : 0);
}

void layout_end_enum(EnumLayout *cases) {
    uint32_t spare_count = cases->layout.spare.count;
    cases->layout.alignment = larger(cases->layout.alignment, 1);
    if (cases->payload_count == 1 && cases->case_count - 1 <= spare_count)
        claim_spare(cases, ENUM_SPARE, cases->case_count - 1);
    else if (cases->payload_count > 1 && cases->indirect_count == cases->payload_count &&
             cases->case_count <= spare_count)
        claim_spare(cases, ENUM_CELLS, cases->case_count);
    else
        append_tag(cases);
    cases->layout = layout_end_record(cases->layout);
}

uint32_t layout_case_tag(const EnumLayout *cases, uint32_t index) {
    if (cases->strategy != ENUM_SPARE)
        return index;
    return cases->tag.first + index - (index > cases->payload_case);
}

uint32_t layout_tag_case(const EnumLayout *cases, uint64_t tag) {
    if (cases->strategy != ENUM_SPARE)
        return (uint32_t)tag;
    uint64_t position = tag - cases->tag.first;
    if (position >= cases->tag.count)
        return cases->payload_case;
    return (uint32_t)position + (position >= cases->payload_case);
}

uint32_t layout_object_size(Layout content) {
    return LAYOUT_WORD + round_up(content.size, LAYOUT_WORD);
}
