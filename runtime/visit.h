/* visit.h: walks over the objects that a value or an object owns. In line, so that a visitor is no call. */
#pragma once

#include "runtime/type.h"

typedef void ApusVisitor(void *state, ApusObject *object);

/* As `apus_visit_slots`, which cannot call itself in line. */
void apus_visit_nested(const char *value, const ApusType *type, ApusVisitor *visit, void *state);

/* Calls `visit` with each reference word in the value that owns an object, in order. */
__attribute__((always_inline)) static inline void apus_visit_slots(const char *value, ApusSlots slots,
                                                                   ApusVisitor *visit, void *state) {
    for (uint32_t i = 0; i < slots.count; i++) {
        const char *place = value + slots.items[i].offset;
        if (slots.items[i].type)
            apus_visit_nested(place, slots.items[i].type, visit, state);
        else if (apus_is_object(*(ApusObject *const *)place))
            visit(state, *(ApusObject *const *)place);
    }
}

__attribute__((always_inline)) static inline void
apus_visit_elements(const ApusBuffer *buffer, int64_t start, const ApusType *type, ApusVisitor *visit, void *state) {
    ApusSlots slots = type->held;
    size_t stride = type->stride;
    const char *element = buffer->elements + (size_t)start * stride;
    const char *end = buffer->elements + (size_t)buffer->count * stride;
    if (slots.count == 1 && !slots.items[0].type) {
        for (uint32_t offset = slots.items[0].offset; element != end; element += stride)
            if (apus_is_object(*(ApusObject *const *)(element + offset)))
                visit(state, *(ApusObject *const *)(element + offset));
    } else if (slots.count) {
        for (; element != end; element += stride)
            apus_visit_slots(element, slots, visit, state);
    }
}

/* The same for all that an object holds. */
__attribute__((always_inline)) static inline void apus_visit_object(const ApusObject *object,
                                                                    ApusVisitor *visit, void *state) {
    const ApusType *type = apus_type_of(object);
    if (type->kind == APUS_KIND_BUFFER)
        apus_visit_elements((const ApusBuffer *)object, 0, type, visit, state);
    else
        apus_visit_slots((const char *)object, type->held, visit, state);
}
