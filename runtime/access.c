/* access.c: keeps the open modifications. A bucket holds one address as it is, or more in a list. */
#include "runtime/access.h"

#include "runtime/process.h"
#include "runtime/state.h"

#include <stdlib.h>

typedef struct Overflow {
    void *address;
    void *rest; /* like a bucket */
} Overflow;

/* Addresses may be odd, but never have the top bit. */
static const uintptr_t LIST_TAG = (uintptr_t)1 << 63;

static void **bucket_of(const void *address) {
    return &apus_state.accesses[(uintptr_t)address / LAYOUT_WORD % APUS_ACCESS_BUCKETS];
}

static Overflow *list_in(void *const *bucket) {
    return (uintptr_t)*bucket & LIST_TAG ? (Overflow *)((uintptr_t)*bucket & ~LIST_TAG) : NULL;
}

/* Where the address is held, or else the end of its bucket. */
static void **find(const void *address) {
    void **bucket = bucket_of(address);
    while (list_in(bucket) && list_in(bucket)->address != address)
        bucket = &list_in(bucket)->rest;
    return bucket;
}

void apus_access_check(void *address) {
    void **place = find(address);
    if (*place == address || list_in(place))
        apus_trap("Simultaneous accesses to a variable, but modification requires exclusive access");
}

void apus_access_begin(void *address) {
    apus_access_check(address);
    void **bucket = bucket_of(address);
    if (!*bucket) {
        *bucket = address;
        return;
    }
    Overflow *overflow = apus_resize_memory(NULL, sizeof *overflow);
    *overflow = (Overflow){address, *bucket};
    *bucket = (void *)((uintptr_t)overflow | LIST_TAG);
}

void apus_access_end(void *address) {
    if (!address)
        return;
    void **place = find(address);
    Overflow *overflow = list_in(place);
    *place = overflow ? overflow->rest : NULL;
    free(overflow);
}
