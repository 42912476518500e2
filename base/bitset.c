/* bitset.c: operations on whole sets. */
#include "base/bitset.h"

#include <string.h>

Bitset bitset_new(Arena *arena, uint32_t size) {
    uint32_t word_count = (size + 63) / 64;
    return (Bitset){ARENA_ARRAY(arena, uint64_t, word_count), word_count};
}

void bitset_clear(Bitset set) {
    memset(set.words, 0, set.word_count * sizeof(uint64_t));
}

void bitset_fill(Bitset set) {
    memset(set.words, 0xFF, set.word_count * sizeof(uint64_t));
}

void bitset_assign(Bitset target, Bitset source) {
    memcpy(target.words, source.words, target.word_count * sizeof(uint64_t));
}

bool bitset_unite(Bitset target, Bitset source) {
    uint64_t gained = 0;
    for (uint32_t i = 0; i < target.word_count; i++) {
        gained |= source.words[i] & ~target.words[i];
        target.words[i] |= source.words[i];
    }
    return gained != 0;
}

bool bitset_intersect(Bitset target, Bitset source) {
    uint64_t lost = 0;
    for (uint32_t i = 0; i < target.word_count; i++) {
        lost |= target.words[i] & ~source.words[i];
        target.words[i] &= source.words[i];
    }
    return lost != 0;
}
