/* counts.h: the counters behind `apus stats`. Work is charged to the state's site and to a type. All is in
 * line, because counting may at most double a program's time. */
#pragma once

#include "runtime/state.h"
#include "runtime/type.h"

typedef uint64_t ApusTally[APUS_COUNTER_COUNT];

typedef struct ApusTallies {
    ApusTally *by_site;
    uint64_t live_bytes;
    uint64_t peak_bytes;
    ApusTally by_type[APUS_TYPE_LIMIT];
} ApusTallies;

extern ApusTallies apus_tallies;

void apus_counts_start(void);
/* Does nothing unless the program counts, nor a second time. */
void apus_counts_report(const ApusRunOptions *options);
/* `type` is that of the closure or the receiver. */
void apus_count_call(const ApusType *type);

static inline void apus_count(ApusCounter counter, uint32_t type_index, uint64_t amount) {
    apus_tallies.by_site[apus_state.site][counter] += amount;
    apus_tallies.by_type[type_index][counter] += amount;
}

/* Objects that are immortal or on the stack are never tracked. */
static inline void apus_count_if_tracked(ApusCounter counter, const ApusObject *object) {
    if (__builtin_expect(object->header & APUS_IS_TRACKED, false))
        apus_count(counter, object->header & APUS_TYPE_MASK, 1);
}

static inline void apus_count_allocation(const ApusType *type, size_t size) {
    apus_count(APUS_ALLOCATIONS, type->index, 1);
    if (type->kind == APUS_KIND_CONTEXT || (type->kind == APUS_KIND_BOX && type->detail))
        apus_count(APUS_CLOSURE_ALLOCATIONS, type->index, 1);
    apus_tallies.live_bytes += size;
    if (apus_tallies.live_bytes > apus_tallies.peak_bytes)
        apus_tallies.peak_bytes = apus_tallies.live_bytes;
}

static inline void apus_count_frees(uint32_t type_index, size_t size, uint64_t amount) {
    apus_count(APUS_FREES, type_index, amount);
    apus_tallies.live_bytes -= size * amount;
}
