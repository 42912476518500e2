/* visit.h: walks over the objects that a value or an object owns. In line, so that a visitor is no call. */
#pragma once

#include "runtime/type.h"

typedef void ApusVisitor(void *state, ApusObject *object);

/* As `apus_visit_slots`, which cannot call itself in line. */
void apus_visit_nested(const char *value, const ApusType *type, ApusVisitor *visit, void *state);

/* For an enum that has `case_references`. */
__attribute__((always_inline)) static inline void apus_visit_case(const char *value,
                                                                  const uint32_t *references,
                                                                  uint32_t tag_offset, ApusVisitor *visit,
                                                                  void *state) {
    for (uint32_t words = references[(uint8_t)value[tag_offset]]; words; words &= words - 1) {
        ApusObject *object = ((ApusObject *const *)value)[__builtin_ctz(words)];
        if (apus_is_object(object))
            visit(state, object);
    }
}

/* Calls `visit` with each reference word in the value that owns an object, in order. */
__attribute__((always_inline)) static inline void apus_visit_slots(const char *value, ApusSlots slots,
                                                                   ApusVisitor *visit, void *state) {
    for (uint32_t i = 0; i < slots.count; i++) {
        const char *place = value + slots.items[i].offset;
        const ApusType *nested = slots.items[i].type;
        if (nested && nested->case_references)
            apus_visit_case(place, nested->case_references, nested->tag_offset, visit, state);
        else if (nested)
            apus_visit_nested(place, nested, visit, state);
        else if (apus_is_object(*(ApusObject *const *)place))
            visit(state, *(ApusObject *const *)place);
    }
}

enum { APUS_MOST_SLOTS_UNROLLED = 3 };

/* With a constant `count`, the offsets stay in registers. */
__attribute__((always_inline)) static inline void apus_visit_references(const ApusBuffer *buffer,
                                                                        int64_t start, const ApusType *type,
                                                                        uint32_t count, ApusVisitor *visit,
                                                                        void *state) {
    size_t offsets[APUS_MOST_SLOTS_UNROLLED];
    for (uint32_t i = 0; i < count; i++)
        offsets[i] = type->held.items[i].offset;
    size_t stride = type->stride;
    const char *end = buffer->elements + (size_t)buffer->count * stride;
    for (const char *element = buffer->elements + (size_t)start * stride; element != end; element += stride) {
#pragma GCC unroll 3
        for (uint32_t i = 0; i < count; i++)
            if (apus_is_object(*(ApusObject *const *)(element + offsets[i])))
                visit(state, *(ApusObject *const *)(element + offsets[i]));
    }
}

/* Each element has one slot, an enum with `case_references`. */
__attribute__((always_inline)) static inline void apus_visit_cases(const ApusBuffer *buffer, int64_t start,
                                                                   const ApusType *type, ApusVisitor *visit,
                                                                   void *state) {
    ApusSlot slot = type->held.items[0];
    const uint32_t *references = slot.type->case_references;
    uint32_t tag_offset = slot.type->tag_offset;
    size_t stride = type->stride;
    const char *end = buffer->elements + (size_t)buffer->count * stride;
    for (const char *element = buffer->elements + (size_t)start * stride; element != end; element += stride)
        apus_visit_case(element + slot.offset, references, tag_offset, visit, state);
}

__attribute__((always_inline)) static inline void apus_visit_elements(const ApusBuffer *buffer, int64_t start,
                                                                      const ApusType *type,
                                                                      ApusVisitor *visit, void *state) {
    ApusSlots slots = type->held;
    bool has_only_references = true;
    for (uint32_t i = 0; i < slots.count; i++)
        has_only_references &= !slots.items[i].type;
    if (slots.count == 1 && !has_only_references && slots.items[0].type->case_references)
        apus_visit_cases(buffer, start, type, visit, state);
    else if (!has_only_references || slots.count > APUS_MOST_SLOTS_UNROLLED)
        for (int64_t i = start; i < buffer->count; i++)
            apus_visit_slots(buffer->elements + (size_t)i * type->stride, slots, visit, state);
    else if (slots.count == 1)
        apus_visit_references(buffer, start, type, 1, visit, state);
    else if (slots.count == 2)
        apus_visit_references(buffer, start, type, 2, visit, state);
    else if (slots.count == 3)
        apus_visit_references(buffer, start, type, 3, visit, state);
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
