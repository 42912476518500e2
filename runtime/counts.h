/* counts.h: the counters behind `apus stats`. Work is charged to the state's site and to a type. */
#pragma once

#include "runtime/type.h"

/* These do nothing unless the program counts. */
void apus_counts_start(void);
void apus_counts_report(const ApusRunOptions *options);
void apus_count(ApusCounter counter, const ApusType *type);
void apus_count_allocation(const ApusType *type, size_t size);
void apus_count_free(const ApusType *type, size_t size);
/* `type` is that of the closure or the receiver. */
void apus_count_call(const ApusType *type);

/* Objects that are immortal or on the stack are never tracked. */
static inline void apus_count_if_tracked(ApusCounter counter, const ApusObject *object) {
    if (__builtin_expect(object->header & APUS_IS_TRACKED, false))
        apus_count(counter, apus_type_of(object));
}
