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

/* The scalar that the byte at `offset` is part of, and where it ends. */
ApusScalarStep apus_scalar_after(ApusString text, int64_t offset);
