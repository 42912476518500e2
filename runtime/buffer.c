/* buffer.c: makes, copies and grows the storage of arrays and strings. */
#include "runtime/heap.h"
#include "runtime/lifetime.h"
#include "runtime/process.h"
#include "runtime/value.h"

#include <inttypes.h>

static const size_t LARGEST_BUFFER = (size_t)1 << 46;

ApusBuffer apus_empty_buffer = {.object = {APUS_IMMORTAL_HEADER + APUS_TYPE_BYTES}};

static size_t size_for(const ApusType *type, int64_t capacity) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(capacity, type->stride, &bytes) || bytes > LARGEST_BUFFER)
        apus_trap("Out of memory: could not allocate room for %" PRId64 " elements", capacity);
    return apus_buffer_size(bytes);
}

/* Elements smaller than a word may use the padding at the end. */
static int64_t rounded_capacity(const ApusType *type, int64_t capacity, size_t size) {
    uint32_t stride = type->stride;
    bool divides_word = stride == 1 || stride == 2 || stride == 4;
    return divides_word ? (int64_t)(size - sizeof(ApusBuffer)) >> __builtin_ctz(stride) : capacity;
}

static inline ApusBuffer *allocate(const ApusType *type, int64_t capacity) {
    size_t size = size_for(type, capacity);
    ApusBuffer *buffer = (ApusBuffer *)apus_allocate_object(type, size);
    buffer->count = 0;
    buffer->capacity = rounded_capacity(type, capacity, size);
    return buffer;
}

ApusBuffer *apus_buffer_allocate(const ApusType *type, int64_t capacity) {
    return allocate(type, capacity);
}

void apus_buffer_destroy_trivial(ApusBuffer *buffer, size_t stride) {
    int64_t flags = buffer->object.header & APUS_FLAG_MASK;
    if (!flags)
        apus_give_back(apus_state.free_lists, buffer, apus_buffer_size((size_t)buffer->capacity * stride));
    else if (flags != APUS_IS_ON_STACK)
        apus_destroy(&buffer->object);
}

static ApusBuffer *copy_shared(ApusBuffer *shared, const ApusType *type, int64_t capacity) {
    ApusBuffer *copy = allocate(type, capacity);
    copy->count = shared->count;
    if (copy->count) {
        memcpy(copy->elements, shared->elements, (size_t)copy->count * type->stride);
        if (type->held.count)
            apus_elements_retain(copy, 0, type);
        apus_count_if_tracked(APUS_COW_COPIES, &shared->object);
    }
    /* Constants are consumed without being retained, and must never come to look unique. */
    if (shared->object.header & APUS_IS_IMMORTAL)
        shared->object.header = APUS_IMMORTAL_HEADER + apus_type_of(shared)->index;
    else
        apus_release_object(&shared->object);
    return copy;
}

ApusBuffer *apus_buffer_make_unique(ApusBuffer *buffer) {
    if (apus_is_unique(buffer) || buffer == &apus_empty_buffer)
        return buffer;
    return copy_shared(buffer, apus_type_of(buffer), buffer->count);
}

static int64_t larger(int64_t left, int64_t right) {
    return left > right ? left : right;
}

/* Moves a unique buffer. */
static ApusBuffer *grow(ApusBuffer *buffer, int64_t capacity, const ApusType *type) {
    size_t size = size_for(type, capacity);
    if (size > APUS_POOLED_SIZE_LIMIT || (buffer->object.header & APUS_FLAG_MASK)) {
        buffer = (ApusBuffer *)apus_resize_object(&buffer->object, size);
        buffer->capacity = rounded_capacity(type, capacity, size);
        return buffer;
    }
    ApusBuffer *grown = allocate(type, capacity);
    grown->count = buffer->count;
    size_t old_size = apus_buffer_size((size_t)buffer->capacity * type->stride);
    memcpy(grown->elements, buffer->elements, old_size - sizeof *buffer);
    apus_pool_give(buffer, old_size);
    return grown;
}

ApusBuffer *apus_buffer_reserve(ApusBuffer *buffer, int64_t capacity, const ApusType *type) {
    int64_t generous = larger(capacity, type->first_capacity);
    if (buffer == &apus_empty_buffer) {
        buffer->object.header = APUS_IMMORTAL_HEADER + APUS_TYPE_BYTES;
        return allocate(type, generous);
    }
    if (!apus_is_unique(buffer))
        return copy_shared(buffer, type, larger(generous, buffer->count));
    if (capacity <= buffer->capacity)
        return buffer;
    return grow(buffer, larger(generous, buffer->capacity < INT64_MAX / 2 ? 2 * buffer->capacity : 0), type);
}

ApusBuffer *apus_bytes_allocate(int64_t capacity) {
    return apus_buffer_allocate(&apus_types[APUS_TYPE_BYTES], capacity);
}

ApusBuffer *apus_bytes_reserve(ApusBuffer *bytes, int64_t capacity) {
    return apus_buffer_reserve(bytes, capacity, &apus_types[APUS_TYPE_BYTES]);
}
