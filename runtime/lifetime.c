/* lifetime.c: ends an object when its last reference goes: weak references, deinit, contents, memory.
 *
 * Contents are released depth first, in order. Recursion stops at a fixed depth, and an explicit stack then
 * finishes that subtree in the same order. A program that cannot see the order uses sweep.c instead. */
#include "runtime/lifetime.h"

#include "runtime/heap.h"
#include "runtime/process.h"
#include "runtime/sweep.h"
#include "runtime/visit.h"
#include "runtime/weak.h"

#include <stdlib.h>

enum { DEEPEST_RECURSION = 200, FIRST_PENDING_CAPACITY = 64 };

typedef void Deinit(ApusEnvironment *environment, void *result, ApusObject **self);

/* References that are still to be released, the next one last. */
typedef struct Pending {
    ApusObject **items;
    size_t count;
    size_t capacity;
} Pending;

static bool deinits_are_stopped;
static bool order_is_hidden;

void apus_lifetimes_start(void) {
    order_is_hidden = apus_heap_is_pooled();
    for (uint32_t i = 0; i < apus_row_count(APUS_TABLE_IMPLEMENTATIONS); i++)
        order_is_hidden &= apus_tables.implementations[i].method != APUS_METHOD_DEINIT;
}

void apus_stop_deinits(void) {
    deinits_are_stopped = true;
}

static void run_deinit(ApusObject *object, const ApusType *type) {
    object->header += APUS_ONE_REFERENCE;
    ((Deinit *)type->target.entry)(type->target.environment, NULL, &object);
    if (!apus_is_unique(object))
        apus_trap("An object of class %s was kept alive by its deinit",
                  apus_name(apus_type_nominal(type)->name));
    if (object->header & APUS_IS_WEAKLY_HELD)
        apus_weak_clear(object);
}

/* The collector frees every object. But one whose count is exact gives up its contents, lest an array among
 * them look shared for ever. */
static bool has_exact_count(const ApusObject *object) {
    return !apus_has_mode(APUS_MODE_COLLECTS_GARBAGE) || apus_type_of(object)->kind == APUS_KIND_BUFFER;
}

/* False if the object stays. */
static bool begin_ending(ApusObject *object) {
    if ((object->header & APUS_IS_IMMORTAL) || !has_exact_count(object)) {
        apus_top_up(object);
        return false;
    }
    if (object->header & APUS_IS_WEAKLY_HELD)
        apus_weak_clear(object);
    const ApusType *type = apus_type_of(object);
    bool skips_deinit = deinits_are_stopped || (object->header & APUS_SKIPS_DEINIT);
    if (type->kind == APUS_KIND_CLASS && type->target.entry && !skips_deinit)
        run_deinit(object, type);
    return true;
}

static void postpone(void *state, ApusObject *object) {
    Pending *pending = state;
    if (pending->count == pending->capacity) {
        pending->capacity = pending->capacity ? 2 * pending->capacity : FIRST_PENDING_CAPACITY;
        pending->items = apus_resize_memory(pending->items, pending->capacity * sizeof(ApusObject *));
    }
    pending->items[pending->count++] = object;
}

static void reverse_from(Pending *pending, size_t start) {
    for (size_t end = pending->count; start + 1 < end; start++, end--) {
        ApusObject *first = pending->items[start];
        pending->items[start] = pending->items[end - 1];
        pending->items[end - 1] = first;
    }
}

static void destroy_without_recursion(ApusObject *object) {
    Pending pending = {0};
    while (object) {
        if (begin_ending(object)) {
            size_t start = pending.count;
            apus_visit_object(object, postpone, &pending);
            reverse_from(&pending, start);
            apus_free_object(object);
        }
        object = NULL;
        while (!object && pending.count)
            if (apus_drop_reference(pending.items[--pending.count]))
                object = pending.items[pending.count];
    }
    free(pending.items);
}

static void destroy(ApusObject *object, uintptr_t depth);

static void release_at_depth(void *depth, ApusObject *object) {
    if (apus_drop_reference(object))
        destroy(object, (uintptr_t)depth);
}

__attribute__((noinline)) static void destroy_in_general(ApusObject *object, uintptr_t depth) {
    if (depth > DEEPEST_RECURSION) {
        destroy_without_recursion(object);
    } else if (begin_ending(object)) {
        if (apus_type_of(object)->held.count)
            apus_visit_object(object, release_at_depth, (void *)(depth + 1));
        apus_free_object(object);
    }
}

/* The common case. The last thing that an object holds is released by looping, so lists do not recurse. */
static void destroy(ApusObject *object, uintptr_t depth) {
    while (object) {
        const ApusType *type = apus_type_of(object);
        if ((object->header & APUS_FLAG_MASK) || !type->is_plain_object || depth > DEEPEST_RECURSION) {
            destroy_in_general(object, depth);
            return;
        }
        ApusObject *dead = NULL;
        for (uint64_t words = type->reference_words; words; words &= words - 1) {
            if (dead)
                destroy(dead, depth + 1);
            ApusObject *held = ((ApusObject **)object)[__builtin_ctzll(words)];
            dead = apus_is_object(held) && (held->header -= APUS_ONE_REFERENCE) < 0 ? held : NULL;
        }
        apus_pool_give(object, type->object_size);
        object = dead;
    }
}

void apus_destroy(ApusObject *object) {
    if (order_is_hidden)
        apus_sweep(object);
    else
        destroy(object, 0);
}

void apus_discard(ApusObject *object) {
    apus_count_if_tracked(APUS_RELEASES, object);
    apus_free_object(object);
}

void apus_retain(void *reference) {
    if (apus_is_object(reference))
        apus_retain_object(reference);
}

void apus_release(void *reference) {
    if (apus_is_object(reference))
        apus_release_object(reference);
}
