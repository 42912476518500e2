/* layout.h: the rules of memory layout, shared by the compiler and by types made at run time. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    LAYOUT_WORD = 8,
    /* No object lives below this address, so smaller words are free to stand for enum cases. */
    LAYOUT_FIRST_ADDRESS = 4096,
    LAYOUT_EXISTENTIAL_WORDS = 3,
};

/* Bit patterns that no value of a type has: `count` integers from `first`, in the `width` bytes at `offset`.
 */
typedef struct Spare {
    uint32_t offset;
    uint32_t width;
    uint32_t first;
    uint32_t count;
} Spare;

typedef struct Layout {
    uint32_t size; /* a multiple of the alignment, so also the stride */
    uint32_t alignment;
    Spare spare;
} Layout;

Layout layout_scalar(uint32_t size);
Layout layout_bool(void);
Layout layout_reference(void);
Layout layout_existential(void);
/* Whether an existential holds such a value in its own words, and not in a box. */
bool layout_fits_existential(Layout value);

/* A record starts after `prefix` bytes. Each `layout_append` gives a field's offset. */
Layout layout_begin_record(uint32_t prefix);
uint32_t layout_append(Layout *record, Layout field);
Layout layout_end_record(Layout record);

/* A payload is always at offset 0. Where only one case has a payload, the other cases zero the rest of it,
 * so that the enum is copied and destroyed just as that payload is. */
typedef enum EnumStrategy {
    ENUM_TAGGED, /* the case's number follows the payloads */
    ENUM_SPARE,  /* one payload, whose spare patterns stand for the other cases in order */
    ENUM_CELLS,  /* one word: the number of a case without payload, or a cell whose type tells its case */
} EnumStrategy;

typedef struct EnumLayout {
    Layout layout;
    EnumStrategy strategy;
    uint32_t case_count;
    uint32_t payload_count;
    uint32_t indirect_count;
    uint32_t payload_case; /* the last case with a payload */
    Spare tag;             /* where the case is told; zero wide if there is only one */
} EnumLayout;

/* Start from a zeroed EnumLayout and add the cases in order. `payload` is NULL for a case without one, and is
 * not read for an indirect case. */
void layout_add_case(EnumLayout *cases, const Layout *payload, bool is_indirect);
void layout_end_enum(EnumLayout *cases);
/* What `tag` holds for a case. Not for a case that is told by its payload or its cell. */
uint32_t layout_case_tag(const EnumLayout *cases, uint32_t index);
/* The inverse, except for cells. */
uint32_t layout_tag_case(const EnumLayout *cases, uint64_t tag);

/* Of a box or cell: a header word, and then the value. */
uint32_t layout_object_size(Layout content);
