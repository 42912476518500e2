/* bitset.h: fixed-size sets of small integers. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct Bitset {
    uint64_t *words;
    uint32_t word_count;
} Bitset;

Bitset bitset_new(Arena *arena, uint32_t size);
void bitset_clear(Bitset set);
void bitset_fill(Bitset set);
void bitset_assign(Bitset target, Bitset source);
/* These two return whether `target` changed. */
bool bitset_unite(Bitset target, Bitset source);
bool bitset_intersect(Bitset target, Bitset source);

static inline bool bitset_has(Bitset set, uint32_t member) {
    return (set.words[member / 64] >> (member % 64) & 1) != 0;
}

/* True if the member is new. */
static inline bool bitset_add(Bitset set, uint32_t member) {
    bool is_new = !bitset_has(set, member);
    set.words[member / 64] |= UINT64_C(1) << (member % 64);
    return is_new;
}

static inline void bitset_remove(Bitset set, uint32_t member) {
    set.words[member / 64] &= ~(UINT64_C(1) << (member % 64));
}
