/* character.h: Character values. A cluster of several scalars gets a number when first seen, and keeps it
 * until the process ends, so that a Character needs no reference count. */
#pragma once

#include "runtime/support/string.h"

enum { APUS_FIRST_CLUSTER = 0x110000 }; /* this one is CR LF */

/* Each is a scalar or the number of a cluster. */
typedef struct ApusCharacter {
    uint32_t canonical;
    uint32_t spelling;
} ApusCharacter;

typedef struct ApusCharacterStep {
    ApusCharacter character;
    int64_t offset; /* on its other side */
} ApusCharacterStep;

ApusCharacterStep apus_character_after(ApusString text, int64_t offset, int64_t end);
ApusCharacterStep apus_character_before(ApusString text, int64_t offset, int64_t start);

void apus_string_append_character(ApusString *target, ApusCharacter character);
/* Consumes a new buffer with room for all of them, and gives it back filled. */
ApusBuffer *apus_text_characters(ApusBuffer *characters, ApusString text, int64_t start, int64_t end);
ApusString apus_string_from_characters(const ApusBuffer *characters);
ApusString apus_character_text(ApusCharacter character);
bool apus_character_less(ApusCharacter a, ApusCharacter b);
uint32_t apus_character_first_scalar(ApusCharacter character);
