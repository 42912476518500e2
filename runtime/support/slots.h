/* slots.h: the index of a hash table, which is the same for every key type. The standard library's
 * hash_table.swift describes a bucket, and does the looking up. Buffers are consumed. */
#pragma once

#include "runtime/object.h"

typedef struct ApusHashSlots {
    ApusBuffer *words;
    int64_t room; /* how many more entries may be added */
} ApusHashSlots;

/* The number of words for `wanted` entries, or if that is 0, for a table that has outgrown `count`. */
int64_t apus_slots_capacity(int64_t wanted, int64_t count);
/* `words` is unique, and has such a capacity. `hashes` is borrowed, and has one for each of the entries. */
ApusHashSlots apus_slots_fill(ApusBuffer *words, const ApusBuffer *hashes, int64_t count);
ApusBuffer *apus_slots_add(ApusBuffer *words, int64_t hash, int64_t entry);
ApusHashSlots apus_slots_remove(ApusHashSlots slots, int64_t hash, int64_t entry);
ApusBuffer *apus_slots_renumber(ApusBuffer *words, int64_t hash, int64_t entry, int64_t new_entry);
