/* slots.c: changes to the index of a hash table. */
#include "runtime/support/slots.h"

#include "runtime/process.h"

enum { BUCKET_SLOTS = 6, TAG_IS_USED = 0x80, TAG_SHIFT = 24, HOME_SHIFT = 34, FETCH_AHEAD = 24 };
enum { SMALL_TABLE = 16, LARGE_TABLE = 1 << 15, MOST_ENTRIES = 1 << 30 };

typedef struct Bucket {
    uint64_t tags;
    uint32_t entries[BUCKET_SLOTS];
} Bucket;

typedef struct Slot {
    Bucket *bucket;
    unsigned index;
} Slot;

static const uint64_t TAG_ONES = 0x010101010101, USED_BITS = 0x808080808080;
static const uint64_t HAS_OVERFLOWED = UINT64_C(1) << 63;

static ApusBuffer *unique(ApusBuffer *words) {
    return apus_is_unique(words) ? words : apus_buffer_make_unique(words);
}

static Bucket *bucket_at(ApusBuffer *words, uint64_t position) {
    uint64_t count = (uint64_t)words->count / (sizeof(Bucket) / sizeof(int64_t));
    return (Bucket *)words->elements + (position & (count - 1));
}

static uint64_t tag_of(int64_t hash) {
    return (uint8_t)(hash >> TAG_SHIFT) | TAG_IS_USED;
}

static unsigned first_marked(uint64_t marks) {
    return (unsigned)__builtin_ctzll(marks) / 8;
}

/* A table of middling size grows fourfold: rehashing less is worth more to it than the memory. */
int64_t apus_slots_capacity(int64_t wanted, int64_t count) {
    if (wanted == 0)
        wanted = count + 1 + (count >= SMALL_TABLE && count < LARGE_TABLE ? 2 * count : count / 2);
    if (wanted > MOST_ENTRIES)
        apus_trap("Too many elements for a Dictionary or Set");
    return INT64_C(1) << (64 - __builtin_clzll((uint64_t)(wanted - 1) | 3));
}

static inline void add(ApusBuffer *words, int64_t hash, int64_t entry) {
    for (uint64_t position = (uint64_t)hash >> HOME_SHIFT;; position++) {
        Bucket *bucket = bucket_at(words, position);
        uint64_t unused = ~bucket->tags & USED_BITS;
        if (unused) {
            unsigned index = first_marked(unused);
            bucket->tags |= tag_of(hash) << 8 * index;
            bucket->entries[index] = (uint32_t)entry;
            return;
        }
        bucket->tags |= HAS_OVERFLOWED;
    }
}

ApusHashSlots apus_slots_fill(ApusBuffer *words, const ApusBuffer *hashes, int64_t count) {
    const int64_t *items = (const int64_t *)hashes->elements;
    words->count = words->capacity;
    memset(words->elements, 0, (size_t)words->count * sizeof(int64_t));
    for (int64_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            __builtin_prefetch(bucket_at(words, (uint64_t)items[i + FETCH_AHEAD] >> HOME_SHIFT));
        add(words, items[i], i);
    }
    return (ApusHashSlots){words, words->count - count};
}

ApusBuffer *apus_slots_add(ApusBuffer *words, int64_t hash, int64_t entry) {
    words = unique(words);
    add(words, hash, entry);
    return words;
}

static inline Slot locate(ApusBuffer *words, int64_t hash, int64_t entry) {
    for (uint64_t position = (uint64_t)hash >> HOME_SHIFT;; position++) {
        Bucket *bucket = bucket_at(words, position);
        uint64_t differences = bucket->tags ^ tag_of(hash) * TAG_ONES;
        for (uint64_t marks = (differences - TAG_ONES) & ~differences & USED_BITS; marks; marks &= marks - 1)
            if (bucket->entries[first_marked(marks)] == entry)
                return (Slot){bucket, first_marked(marks)};
        if (!(bucket->tags & HAS_OVERFLOWED))
            apus_trap("A key's hash changed while it was in a Dictionary or Set");
    }
}

/* A bucket that has overflowed gives no room back. So each such bucket stands for six entries until the
 * index is rebuilt, and some bucket always ends a search. */
ApusHashSlots apus_slots_remove(ApusHashSlots slots, int64_t hash, int64_t entry) {
    ApusBuffer *words = unique(slots.words);
    Slot slot = locate(words, hash, entry);
    slot.bucket->tags &= ~((uint64_t)UINT8_MAX << 8 * slot.index);
    return (ApusHashSlots){words, slots.room + !(slot.bucket->tags & HAS_OVERFLOWED)};
}

ApusBuffer *apus_slots_renumber(ApusBuffer *words, int64_t hash, int64_t entry, int64_t new_entry) {
    words = unique(words);
    Slot slot = locate(words, hash, entry);
    slot.bucket->entries[slot.index] = (uint32_t)new_entry;
    return words;
}
