/* slots.c: changes to the index of a hash table. */
#include "runtime/support/slots.h"

#include "runtime/process.h"

enum { EMPTY = 0 };
static const uint32_t REMOVED = UINT32_MAX;

static uint32_t *cells_of(ApusBuffer *slots) {
    return (uint32_t *)slots->elements;
}

static uint32_t mask_of(const ApusBuffer *slots) {
    return (uint32_t)(slots->count - 1);
}

static uint32_t home_of(const ApusBuffer *slots, int64_t hash) {
    return (uint32_t)(hash >> 32) & mask_of(slots);
}

static uint32_t cell_for(const ApusBuffer *slots, int64_t hash, int64_t entry) {
    return ((uint32_t)hash & ~mask_of(slots)) | (uint32_t)(entry + 1);
}

void apus_slots_clear(ApusBuffer **slots) {
    memset(cells_of(*slots), EMPTY, (size_t)(*slots)->count * sizeof(uint32_t));
}

int64_t apus_slots_add(ApusBuffer **slots, int64_t hash, int64_t entry) {
    uint32_t *cells = cells_of(*slots), slot = home_of(*slots, hash);
    while (cells[slot] != EMPTY && cells[slot] != REMOVED)
        slot = (slot + 1) & mask_of(*slots);
    bool was_empty = cells[slot] == EMPTY;
    cells[slot] = cell_for(*slots, hash, entry);
    return was_empty;
}

static uint32_t locate(ApusBuffer *slots, int64_t hash, int64_t entry) {
    uint32_t slot = home_of(slots, hash);
    for (; cells_of(slots)[slot] != cell_for(slots, hash, entry); slot = (slot + 1) & mask_of(slots))
        if (cells_of(slots)[slot] == EMPTY)
            apus_trap("A key's hash changed while it was in a Dictionary or Set");
    return slot;
}

/* No search goes on past an empty slot, so removed ones just before it are of no more use. */
int64_t apus_slots_remove(ApusBuffer **slots, int64_t hash, int64_t entry) {
    uint32_t *cells = cells_of(*slots), mask = mask_of(*slots), slot = locate(*slots, hash, entry);
    cells[slot] = REMOVED;
    if (cells[(slot + 1) & mask] != EMPTY)
        return 0;
    int64_t emptied = 0;
    for (; cells[slot] == REMOVED; slot = (slot - 1) & mask, emptied++)
        cells[slot] = EMPTY;
    return emptied;
}

void apus_slots_renumber(ApusBuffer **slots, int64_t hash, int64_t entry, int64_t new_entry) {
    cells_of(*slots)[locate(*slots, hash, entry)] = cell_for(*slots, hash, new_entry);
}
