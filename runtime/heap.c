/* heap.c: gets and returns the memory of objects: pooled, counted, listed one by one, or collected. */
#include "runtime/heap.h"

#include "runtime/collector.h"
#include "runtime/counts.h"
#include "runtime/process.h"
#include "runtime/type_layout.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    REFILL_SIZE = 4096,
    SMALL_CHUNK_SIZE = 256 << 10,
    HUGE_PAGE_SIZE = 2 << 20,
    /* Large buffers that come and go are kept by malloc up to here, rather than mapped anew each time. */
    MAPPING_THRESHOLD = 32 << 20,
};

/* A sanitizer can only watch memory that comes from malloc. */
#ifdef __SANITIZE_ADDRESS__
static const ApusHeapKind DEFAULT_HEAP = APUS_HEAP_LISTED;
#else
static const ApusHeapKind DEFAULT_HEAP = APUS_HEAP_POOLED;
#endif

ApusHeapKind apus_heap_kind;
void *apus_counted_lists[APUS_POOLED_SIZE_LIMIT / LAYOUT_WORD + 1];
ApusListing apus_listings = {.previous = &apus_listings, .next = &apus_listings};

static char *chunk_next;
static size_t chunk_room;
static size_t pooled_bytes;
/* The part of malloc's heap that was asked to have huge pages ends here. */
static char *advised_end;
static bool has_appetite;

void apus_heap_start(void *stack_top) {
    apus_heap_kind = apus_has_mode(APUS_MODE_CHECKS_LEAKS) ? APUS_HEAP_LISTED : DEFAULT_HEAP;
    if (apus_heap_kind == APUS_HEAP_POOLED && apus_has_mode(APUS_MODE_COUNTS))
        apus_heap_kind = APUS_HEAP_COUNTED;
    if (apus_has_mode(APUS_MODE_COLLECTS_GARBAGE)) {
        apus_heap_kind = APUS_HEAP_COLLECTED;
        apus_collector_start(stack_top);
    }
    mallopt(M_MMAP_THRESHOLD, MAPPING_THRESHOLD);
    mallopt(M_TRIM_THRESHOLD, 2 * MAPPING_THRESHOLD);
    mallopt(M_TOP_PAD, SMALL_CHUNK_SIZE);
    advised_end = sbrk(0);
}

static void *obtained(void *memory, size_t size) {
    if (!memory)
        apus_trap("Out of memory: could not allocate %zu bytes", size);
    return memory;
}

static void advise_huge_pages(char *start, const char *end) {
    start -= (uintptr_t)start % (size_t)getpagesize();
    madvise(start, (size_t)(end - start), MADV_HUGEPAGE);
}

/* Once malloc's heap has outgrown two huge pages, it grows by steps that hold several. */
static void *with_huge_pages(void *block, size_t size) {
    char *heap_end = sbrk(0);
    if (size >= MAPPING_THRESHOLD)
        advise_huge_pages(block, (char *)block + malloc_usable_size(block));
    if (heap_end - advised_end > (has_appetite ? 0 : 2 * HUGE_PAGE_SIZE)) {
        has_appetite = true;
        mallopt(M_TOP_PAD, MAPPING_THRESHOLD / 2);
        advise_huge_pages(advised_end, heap_end);
    }
    if (has_appetite)
        advised_end = heap_end;
    return block;
}

void *apus_resize_memory(void *memory, size_t size) {
    return with_huge_pages(obtained(realloc(memory, size ? size : 1), size), size);
}

/* A script that has shown an appetite gets huge pages, which spare it page faults and TLB misses. */
static void take_chunk(void) {
    if (pooled_bytes < HUGE_PAGE_SIZE) {
        chunk_room = SMALL_CHUNK_SIZE;
        chunk_next = apus_resize_memory(NULL, chunk_room);
    } else {
        chunk_room = MAPPING_THRESHOLD;
        chunk_next = obtained(aligned_alloc(HUGE_PAGE_SIZE, chunk_room), chunk_room);
        madvise(chunk_next, chunk_room, MADV_HUGEPAGE);
    }
    pooled_bytes += chunk_room;
}

__attribute__((noinline)) static void refill(void **lists, size_t size) {
    size_t bytes = REFILL_SIZE / size * size;
    if (chunk_room < bytes)
        take_chunk();
    for (size_t offset = bytes; offset; offset -= size)
        apus_lists_give(lists, chunk_next + offset - size, size);
    chunk_next += bytes;
    chunk_room -= bytes;
}

static inline void *take_pooled(void **lists, size_t size) {
    if (size > APUS_POOLED_SIZE_LIMIT)
        return apus_resize_memory(NULL, size);
    void **list = &lists[size / LAYOUT_WORD];
    if (!*list)
        refill(lists, size);
    void *block = *list;
    memcpy(list, block, sizeof *list);
    return block;
}

static void *take_listed(size_t size) {
    ApusListing *listing = obtained(malloc(sizeof *listing + size), size);
    *listing =
        (ApusListing){.previous = apus_listings.previous, .next = &apus_listings, .site = apus_state.site};
    listing->previous->next = apus_listings.previous = listing;
    return listing + 1;
}

void apus_unlist(ApusObject *object) {
    object->header &= ~APUS_IS_TRACKED;
    const ApusListing *listing = (const ApusListing *)object - 1;
    listing->previous->next = listing->next;
    listing->next->previous = listing->previous;
}

static bool needs_scanning(const ApusType *type) {
    return type->kind != APUS_KIND_BUFFER || type->content->refers_to_objects;
}

static inline ApusObject *track(ApusObject *object, const ApusType *type, size_t size) {
    object->header = type->index | APUS_IS_TRACKED;
    apus_count_allocation(type, size);
    return object;
}

__attribute__((noinline)) static ApusObject *allocate_in_general(const ApusType *type, size_t size) {
    if (apus_heap_kind == APUS_HEAP_COUNTED)
        return track(take_pooled(apus_counted_lists, size), type, size);
    if (apus_heap_kind == APUS_HEAP_LISTED)
        return track(take_listed(size), type, size);
    if (apus_heap_kind == APUS_HEAP_COLLECTED)
        return track(obtained(apus_collector_allocate(size, needs_scanning(type)), size), type, size);
    ApusObject *object = take_pooled(apus_state.free_lists, size);
    object->header = type->index;
    return object;
}

ApusObject *apus_allocate_slowly(const ApusType *type, size_t size) {
    bool is_ready = size <= APUS_POOLED_SIZE_LIMIT && apus_counted_lists[size / LAYOUT_WORD];
    return is_ready ? track(take_pooled(apus_counted_lists, size), type, size)
                    : allocate_in_general(type, size);
}

ApusObject *apus_allocate(const ApusType *type) {
    return apus_allocate_object(type, type->object_size);
}

ApusObject *apus_allocate_instance(const ApusType *type) {
    ApusObject *object = apus_allocate(apus_type_for_objects(type));
    memset(object + 1, 0, type->object_size - sizeof *object);
    return object;
}

static void **own_lists(void) {
    return apus_heap_kind == APUS_HEAP_COUNTED ? apus_counted_lists : apus_state.free_lists;
}

static size_t prefix_size(void) {
    return apus_heap_kind == APUS_HEAP_LISTED ? sizeof(ApusListing) : 0;
}

/* An object that has slid keeps the distance in the last word that it left behind. */
static size_t distance_slid(const ApusObject *object) {
    return object->header & APUS_HAS_SLID ? ((const size_t *)((const char *)object - prefix_size()))[-1] : 0;
}

ApusObject *apus_slide_object(ApusObject *object, size_t size, size_t distance) {
    size_t total = distance_slid(object) + distance;
    char *start = (char *)object - prefix_size();
    start = memmove(start + distance, start, prefix_size() + size);
    ((size_t *)start)[-1] = total;
    if (apus_heap_kind == APUS_HEAP_LISTED) {
        ApusListing *listing = (ApusListing *)start;
        listing->previous->next = listing->next->previous = listing;
    }
    ApusObject *slid = (ApusObject *)(start + prefix_size());
    slid->header |= APUS_HAS_SLID;
    return slid;
}

void apus_free_object(ApusObject *object) {
    if ((object->header & APUS_IS_ON_STACK) || apus_heap_kind == APUS_HEAP_COLLECTED)
        return;
    size_t distance = distance_slid(object);
    size_t size = apus_object_size(object) + distance;
    if (apus_heap_kind != APUS_HEAP_POOLED)
        apus_count_frees(object->header & APUS_TYPE_MASK, size, 1);
    if (apus_heap_kind == APUS_HEAP_LISTED)
        apus_unlist(object);
    char *block = (char *)object - prefix_size() - distance;
    if (apus_heap_is_pooled())
        apus_give_back(own_lists(), block, size);
    else
        free(block);
}

ApusObject *apus_resize_object(ApusObject *object, size_t size) {
    size_t old_size = apus_object_size(object);
    const ApusType *type = apus_type_of(object);
    apus_count_if_tracked(APUS_RELEASES, object);
    if (apus_heap_is_pooled() && old_size > APUS_POOLED_SIZE_LIMIT &&
        !(object->header & (APUS_IS_ON_STACK | APUS_HAS_SLID))) {
        if (apus_heap_kind == APUS_HEAP_COUNTED) {
            apus_count_allocation(type, size);
            apus_count_frees(type->index, old_size, 1);
        }
        return apus_resize_memory(object, size);
    }
    ApusObject *moved = apus_allocate_object(type, size);
    memcpy(moved + 1, object + 1, old_size - sizeof *object);
    apus_free_object(object);
    return moved;
}

void *apus_block_allocate(size_t size) {
    if (apus_heap_is_pooled())
        return take_pooled(own_lists(), size);
    return obtained(apus_heap_kind == APUS_HEAP_LISTED ? malloc(size) : apus_collector_allocate(size, true),
                    size);
}

void apus_block_free(void *block, size_t size) {
    if (apus_heap_is_pooled())
        apus_give_back(own_lists(), block, size);
    else if (apus_heap_kind == APUS_HEAP_LISTED)
        free(block);
}
