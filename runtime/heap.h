/* heap.h: the memory of objects. Small ones come from free lists, which generated code uses in line. */
#pragma once

#include "runtime/state.h"
#include "runtime/type.h"

typedef enum ApusHeapKind {
    APUS_HEAP_POOLED,
    APUS_HEAP_COUNTED, /* pooled too, but in lists that nothing uses without counting */
    APUS_HEAP_LISTED,
    APUS_HEAP_COLLECTED,
} ApusHeapKind;

extern ApusHeapKind apus_heap_kind;
extern void *apus_counted_lists[APUS_POOLED_SIZE_LIMIT / LAYOUT_WORD + 1];

/* What precedes each object in a run that checks for leaks. */
typedef struct ApusListing {
    struct ApusListing *previous;
    struct ApusListing *next;
    uint32_t site;
    uint32_t mark; /* for the leak report's search */
} ApusListing;

/* The ring of listed objects, oldest first. This one stands for no object. */
extern ApusListing apus_listings;

static inline ApusObject *apus_listed_object(ApusListing *listing) {
    return (ApusObject *)(listing + 1);
}

/* It is no longer tracked afterwards. */
void apus_unlist(ApusObject *object);

/* Chooses the kind of heap by the program's mode. Call it on the stack that the script runs on. */
void apus_heap_start(void *stack_top);

/* Sizes are multiples of the word. This one does without a ready free list. */
ApusObject *apus_allocate_slowly(const ApusType *type, size_t size);
/* Moves a unique object to memory of another size. It counts as an allocation, a release and a free. */
ApusObject *apus_resize_object(ApusObject *object, size_t size);
/* Moves the first `size` bytes of a unique object that is too large to be pooled, so that it starts
 * `distance` bytes later. */
ApusObject *apus_slide_object(ApusObject *object, size_t size, size_t distance);
static inline bool apus_can_slide(const ApusObject *object, size_t distance) {
    return !(object->header & APUS_IS_ON_STACK) && distance > 0 && distance % LAYOUT_WORD == 0;
}
void apus_free_object(ApusObject *object);

/* Memory that is not an object, but may refer to some. */
void *apus_block_allocate(size_t size);
void apus_block_free(void *block, size_t size);

static inline bool apus_heap_is_pooled(void) {
    return apus_heap_kind == APUS_HEAP_POOLED || apus_heap_kind == APUS_HEAP_COUNTED;
}

static inline void apus_lists_give(void **lists, void *block, size_t size) {
    void **list = &lists[size / LAYOUT_WORD];
    __builtin_memcpy(block, list, sizeof *list);
    *list = block;
}

static inline void apus_pool_give(void *block, size_t size) {
    apus_lists_give(apus_state.free_lists, block, size);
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

/* For a block of a pooled heap. */
static inline void apus_give_back(void **lists, void *block, size_t size) {
    if (size > APUS_POOLED_SIZE_LIMIT)
        __builtin_free(block);
    else
        apus_lists_give(lists, block, size);
}
