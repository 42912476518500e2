/* collector.c: all calls into the Boehm collector. */
#include "runtime/collector.h"

#ifdef APUS_WITH_GC

#include "runtime/counts.h"

#include <gc/gc.h>

enum { FIRST_HEAP_SIZE = 8 << 20, LARGEST_BATCHED = 256 };

/* Small blocks are taken a page at a time, which spares most of the collector's locking. */
static void *batches[LARGEST_BATCHED / LAYOUT_WORD + 1];

bool apus_has_collector(void) {
    return true;
}

void apus_collector_start(void *stack_top) {
    GC_set_stackbottom(NULL, &(struct GC_stack_base){stack_top});
    GC_set_warn_proc(GC_ignore_warn_proc);
    /* A first collection would scan the large tables that are excluded below. */
    GC_set_dont_precollect(true);
    GC_INIT();
    GC_exclude_static_roots(apus_types, apus_types + APUS_TYPE_LIMIT);
    GC_exclude_static_roots(apus_tallies.by_type, apus_tallies.by_type + APUS_TYPE_LIMIT);
    GC_expand_hp(FIRST_HEAP_SIZE);
}

void *apus_collector_allocate(size_t size, bool holds_references) {
    if (!holds_references)
        return GC_malloc_atomic(size);
    if (size > LARGEST_BATCHED)
        return GC_malloc(size);
    void **batch = &batches[size / LAYOUT_WORD];
    void *block = *batch ? *batch : GC_malloc_many(size);
    *batch = block ? GC_NEXT(block) : NULL;
    return block;
}

size_t apus_collector_heap_size(void) {
    return GC_get_heap_size();
}

#else

#include "base/fault.h"

bool apus_has_collector(void) {
    return false;
}

void apus_collector_start(void *stack_top) {
    (void)stack_top;
    fault("running: this build has no collector; install libgc-dev and build again");
}

void *apus_collector_allocate(size_t size, bool holds_references) {
    (void)size;
    (void)holds_references;
    return NULL;
}

size_t apus_collector_heap_size(void) {
    return 0;
}

#endif
