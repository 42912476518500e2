/* elements.c: filling, extending and shortening the storage of arrays. */
#include "runtime/support/elements.h"

#include "runtime/heap.h"
#include "runtime/value.h"

#include <string.h>

/* A piece that is copied again and again should stay in the cache. */
enum { LARGEST_PIECE = 4096 };

static void fill(char *bytes, size_t filled, size_t size) {
    for (size_t piece = filled; filled < size; piece = piece < LARGEST_PIECE ? filled : piece) {
        size_t step = piece < size - filled ? piece : size - filled;
        memcpy(bytes + filled, bytes, step);
        filled += step;
    }
}

static bool has_one_byte_value(const char *bytes, size_t size) {
    for (size_t i = 1; i < size; i++)
        if (bytes[i] != bytes[0])
            return false;
    return true;
}

ApusBuffer *apus_elements_repeat(ApusBuffer *buffer, int64_t count) {
    const ApusType *type = apus_type_of(buffer);
    size_t stride = type->stride, size = stride * (size_t)count;
    if (size > 0 && has_one_byte_value(buffer->elements, stride))
        memset(buffer->elements, buffer->elements[0], size);
    else
        fill(buffer->elements, stride, size);
    buffer->count = count;
    if (type->held.count)
        apus_elements_retain(buffer, 1, type);
    return buffer;
}

ApusBuffer *apus_elements_append(ApusBuffer *buffer, const ApusBuffer *source, int64_t start, int64_t end) {
    if (start == end)
        return buffer;
    const ApusType *type = apus_type_of(source);
    int64_t added = end - start, stride = type->stride;
    if (!apus_is_unique(buffer) || buffer->capacity - buffer->count < added)
        buffer = apus_buffer_reserve(buffer, buffer->count + added, type);
    char *target = buffer->elements + buffer->count * stride;
    buffer->count += added;
    memcpy(target, source->elements + start * stride, (size_t)(added * stride));
    if (type->held.count)
        apus_elements_retain(buffer, buffer->count - added, type);
    return buffer;
}

ApusBuffer *apus_elements_close(ApusBuffer *buffer, int64_t start, int64_t end) {
    size_t stride = apus_type_of(buffer)->stride;
    size_t before = (size_t)start * stride, gap = (size_t)(end - start) * stride;
    size_t after = (size_t)(buffer->count - end) * stride;
    buffer->count -= end - start;
    if (before + APUS_POOLED_SIZE_LIMIT < after && apus_can_slide(&buffer->object, gap)) {
        buffer->capacity -= end - start;
        return (ApusBuffer *)apus_slide_object(&buffer->object, sizeof *buffer + before, gap);
    }
    memmove(buffer->elements + before, buffer->elements + before + gap, after);
    return buffer;
}
