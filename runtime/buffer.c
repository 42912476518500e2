/* buffer.c: makes, copies and grows the storage of arrays and strings. */
#include "runtime/heap.h"
#include "runtime/lifetime.h"
#include "runtime/process.h"
#include "runtime/value.h"

#include <inttypes.h>

/* Growing by appends skips the tiniest sizes. */
enum { FIRST_GROWTH_BYTES = 32 };

static const size_t LARGEST_BUFFER = (size_t)1 << 46;

ApusBuffer apus_empty_buffer = {.object = {APUS_IMMORTAL_HEADER + APUS_TYPE_BYTES}};

static size_t size_for(const ApusType *type, int64_t capacity) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(capacity, type->content->layout.size, &bytes) || bytes > LARGEST_BUFFER)
        apus_trap("Out of memory: could not allocate room for %" PRId64 " elements", capacity);
    return apus_buffer_size(bytes);
}

/* Elements smaller than a word may use the padding at the end. */
static int64_t rounded_capacity(const ApusType *type, int64_t capacity, size_t size) {
    uint32_t stride = type->content->layout.size;
    return stride == 0 || stride >= LAYOUT_WORD ? capacity : (int64_t)((size - sizeof(ApusBuffer)) / stride);
}

ApusBuffer *apus_buffer_allocate(const ApusType *type, int64_t capacity) {
    size_t size = size_for(type, capacity);
    ApusBuffer *buffer = (ApusBuffer *)apus_allocate_object(type, size);
    buffer->count = 0;
    buffer->capacity = rounded_capacity(type, capacity, size);
    return buffer;
}

static void retain(void *state, ApusObject *object) {
    (void)state;
    apus_retain_object(object);
}

static ApusBuffer *copy_shared(ApusBuffer *shared, const ApusType *type, int64_t capacity) {
    ApusBuffer *copy = apus_buffer_allocate(type, capacity);
    copy->count = shared->count;
    if (copy->count) {
        memcpy(copy->elements, shared->elements, (size_t)copy->count * type->content->layout.size);
        if (type->held.count)
            apus_visit_object(&copy->object, retain, NULL);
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

ApusBuffer *apus_buffer_reserve(ApusBuffer *buffer, int64_t capacity, const ApusType *type) {
    uint32_t stride = type->content->layout.size;
    int64_t least = stride && stride <= FIRST_GROWTH_BYTES ? FIRST_GROWTH_BYTES / stride : 1;
    if (!apus_is_unique(buffer) || buffer == &apus_empty_buffer)
        return copy_shared(buffer, type, larger(larger(capacity, least), buffer->count));
    if (capacity <= buffer->capacity)
        return buffer;
    capacity = larger(larger(capacity, least), buffer->capacity < INT64_MAX / 2 ? 2 * buffer->capacity : 0);
    size_t size = size_for(type, capacity);
    buffer = (ApusBuffer *)apus_resize_object(&buffer->object, size);
    buffer->capacity = rounded_capacity(type, capacity, size);
    return buffer;
}

ApusBuffer *apus_bytes_allocate(int64_t capacity) {
    return apus_buffer_allocate(&apus_types[APUS_TYPE_BYTES], capacity);
}

ApusBuffer *apus_bytes_reserve(ApusBuffer *bytes, int64_t capacity) {
    return apus_buffer_reserve(bytes, capacity, &apus_types[APUS_TYPE_BYTES]);
}
