/* lifetime.h: counting and ending objects, for the runtime's own use. */
#pragma once

#include "runtime/counts.h"

static inline void apus_retain_object(ApusObject *object) {
    apus_count_if_tracked(APUS_RETAINS, object);
    object->header += APUS_ONE_REFERENCE;
}

/* True if that was the last reference. */
static inline bool apus_drop_reference(ApusObject *object) {
    apus_count_if_tracked(APUS_RELEASES, object);
    return (object->header -= APUS_ONE_REFERENCE) < 0;
}

static inline void apus_release_object(ApusObject *object) {
    if (apus_drop_reference(object))
        apus_destroy(object);
}

/* For an object that stays although its count has run out. */
static inline void apus_top_up(ApusObject *object) {
    object->header += APUS_IMMORTAL_HEADER - APUS_IS_IMMORTAL;
}

/* Call it once the heap has started. */
void apus_lifetimes_start(void);
/* Consumes the only reference to an object whose contents have been moved out. */
void apus_discard(ApusObject *object);
/* From now on objects end without their `deinit`. */
void apus_stop_deinits(void);
