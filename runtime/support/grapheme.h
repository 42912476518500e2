/* grapheme.h: where extended grapheme clusters begin and end. Offsets count bytes. */
#pragma once

#include "runtime/support/string.h"

/* The boundary after the one at `offset`, which is below `end`. */
int64_t apus_grapheme_end(const char *bytes, int64_t offset, int64_t end);
/* The boundary before the one at `offset`, which is above `start`. */
int64_t apus_grapheme_start(const char *bytes, int64_t offset, int64_t start);
bool apus_grapheme_is_boundary(const char *bytes, int64_t start, int64_t offset, int64_t end);

int64_t apus_character_count(ApusString text, int64_t start, int64_t end);
/* Moves `count` characters either way. If there are too few, it stops one byte outside the bounds. */
int64_t apus_character_skip(ApusString text, int64_t start, int64_t end, int64_t offset, int64_t count);

typedef struct ApusScalarStep {
    uint32_t scalar;
    int64_t offset;
} ApusScalarStep;

/* Text is always valid, but an index from another view may lie inside a scalar. */
static inline ApusScalarStep apus_scalar_read(const char *bytes, int64_t offset) {
    uint32_t lead = (unsigned char)bytes[offset];
    if (lead < 0xC0)
        return (ApusScalarStep){lead < 0x80 ? lead : APUS_REPLACEMENT_CHARACTER, offset + 1};
    uint32_t scalar = lead << 6 | (bytes[offset + 1] & 0x3F);
    if (lead < 0xE0)
        return (ApusScalarStep){scalar & 0x7FF, offset + 2};
    scalar = scalar << 6 | (bytes[offset + 2] & 0x3F);
    if (lead < 0xF0)
        return (ApusScalarStep){scalar & 0xFFFF, offset + 3};
    return (ApusScalarStep){(scalar << 6 | (bytes[offset + 3] & 0x3F)) & 0x1FFFFF, offset + 4};
}

/* A simple scalar is its own normal form, and a cluster ends between any two. Each is looked up when first
 * met. */
enum { APUS_SCALAR_UNSEEN, APUS_SCALAR_SIMPLE, APUS_SCALAR_NOT_SIMPLE, APUS_SIMPLE_LIMIT = 0x20000 };
extern uint8_t apus_scalar_kinds[APUS_SIMPLE_LIMIT];
bool apus_scalar_classify(uint32_t scalar);

static inline bool apus_scalar_is_simple(uint32_t scalar) {
    return scalar < APUS_SIMPLE_LIMIT &&
           (apus_scalar_kinds[scalar] == APUS_SCALAR_SIMPLE || apus_scalar_classify(scalar));
}

/* The scalar that the byte at `offset` is part of, and where it ends. */
ApusScalarStep apus_scalar_after(ApusString text, int64_t offset);
