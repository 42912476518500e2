/* weak.c: finds the cell of a weakly held object, in a table with open addressing. */
#include "runtime/weak.h"

#include "runtime/lifetime.h"
#include "runtime/process.h"
#include "runtime/value.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64, HASH_SHIFT = 32 };

/* The table holds a reference to each cell until the cell's target ends. */
static ApusWeakCell **cells;
static size_t cell_count;
static size_t capacity;

static size_t home_of(const ApusObject *target) {
    return ((uintptr_t)target * UINT64_C(0x9E3779B97F4A7C15) >> HASH_SHIFT) & (capacity - 1);
}

static size_t position_of(const ApusObject *target) {
    size_t position = home_of(target);
    while (cells[position] && cells[position]->target != target)
        position = (position + 1) & (capacity - 1);
    return position;
}

static void grow(void) {
    ApusWeakCell **old = cells;
    size_t old_capacity = capacity;
    capacity = capacity ? 2 * capacity : FIRST_CAPACITY;
    cells = memset(apus_resize_memory(NULL, capacity * sizeof(ApusWeakCell *)), 0,
                   capacity * sizeof(ApusWeakCell *));
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i])
            cells[position_of(old[i]->target)] = old[i];
    free(old);
}

/* Moves later entries back, so that no search stops short at the hole. */
static void remove_at(size_t hole) {
    size_t mask = capacity - 1;
    for (size_t next = (hole + 1) & mask; cells[next]; next = (next + 1) & mask) {
        if (((next - home_of(cells[next]->target)) & mask) >= ((next - hole) & mask)) {
            cells[hole] = cells[next];
            hole = next;
        }
    }
    cells[hole] = NULL;
    cell_count--;
}

ApusWeakCell *apus_weak_make(const void *value, const ApusType *type) {
    ApusObject *target = apus_object_in(value, type);
    if (2 * cell_count >= capacity)
        grow();
    ApusWeakCell **place = &cells[position_of(target)];
    if (!*place) {
        *place = (ApusWeakCell *)apus_allocate(&apus_types[APUS_TYPE_WEAK_CELL]);
        (*place)->target = target;
        target->header |= APUS_IS_WEAKLY_HELD;
        cell_count++;
    }
    apus_retain_object(&(*place)->object);
    return *place;
}

bool apus_weak_is_alive(const ApusWeakCell *cell) {
    return apus_is_object(cell) && cell->target;
}

void apus_weak_load(const ApusWeakCell *cell, void *value, const ApusType *type) {
    if (!apus_weak_is_alive(cell))
        apus_trap("Attempted to read an unowned reference but the object was already deallocated");
    if (type->kind == APUS_KIND_EXISTENTIAL)
        value = apus_existential_begin(value, apus_type_of(cell->target));
    apus_retain_object(cell->target);
    *(ApusObject **)value = cell->target;
}

void apus_weak_clear(ApusObject *object) {
    size_t position = position_of(object);
    ApusWeakCell *cell = cells[position];
    remove_at(position);
    object->header &= ~(int64_t)APUS_IS_WEAKLY_HELD;
    cell->target = NULL;
    apus_release_object(&cell->object);
}
