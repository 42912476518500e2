/* heap.h: the memory of objects. Small ones come from free lists, which generated code uses in line. */
#pragma once

#include "runtime/state.h"
#include "runtime/type.h"

/* What precedes each object in a run that checks for leaks. */
typedef struct ApusListing {
    struct ApusListing *previous;
    struct ApusListing *next;
    uint32_t site;
    uint32_t mark; /* for the leak report's search */
} ApusListing;

/* The ring of listed objects, oldest first. This one stands for no object. */
extern ApusListing apus_listings;

/* Chooses the kind of heap by the program's mode. Call it on the stack that the script runs on. */
void apus_heap_start(void *stack_top);

/* Sizes are multiples of the word. This one does without a ready free list. */
ApusObject *apus_allocate_slowly(const ApusType *type, size_t size);
/* Moves a unique object to memory of another size. It counts as an allocation, a release and a free. */
ApusObject *apus_resize_object(ApusObject *object, size_t size);
/* Moves the first `size` bytes of a unique object that is too large to be pooled, so that it starts
 * `distance` bytes later. */
ApusObject *apus_slide_object(ApusObject *object, size_t size, size_t distance);
bool apus_can_slide(const ApusObject *object, size_t distance);
void apus_free_object(ApusObject *object);
/* False if objects are counted, listed or collected. */
bool apus_heap_is_plain(void);

/* Memory that is not an object, but may refer to some. */
void *apus_block_allocate(size_t size);
void apus_block_free(void *block, size_t size);

static inline void apus_pool_give(void *block, size_t size) {
    void **list = &apus_state.free_lists[size / LAYOUT_WORD];
    __builtin_memcpy(block, list, sizeof *list);
    *list = block;
}

static inline size_t apus_buffer_size(size_t element_bytes) {
    return (sizeof(ApusBuffer) + element_bytes + LAYOUT_WORD - 1) / LAYOUT_WORD * LAYOUT_WORD;
}

static inline size_t apus_object_size(const ApusObject *object) {
    const ApusType *type = apus_type_of(object);
    if (type->kind != APUS_KIND_BUFFER)
        return type->object_size;
    return apus_buffer_size((size_t)((const ApusBuffer *)object)->capacity * type->stride);
}

static inline ApusObject *apus_allocate_object(const ApusType *type, size_t size) {
    ApusObject *object = size <= APUS_POOLED_SIZE_LIMIT ? apus_state.free_lists[size / LAYOUT_WORD] : NULL;
    if (__builtin_expect(!object, false))
        return apus_allocate_slowly(type, size);
    __builtin_memcpy(&apus_state.free_lists[size / LAYOUT_WORD], object, sizeof(void *));
    object->header = type->index;
    return object;
}

/* For an object that is neither tracked nor on the stack. */
static inline void apus_give_back(void *block, size_t size) {
    if (size > APUS_POOLED_SIZE_LIMIT)
        __builtin_free(block);
    else
        apus_pool_give(block, size);
}
