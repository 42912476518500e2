/* sweep.c: frees dead objects in a loop, with no recursion and no memory of its own.
 *
 * The dead wait in a stack that is linked through their headers. So a parent goes before its children, and
 * the last child first: the reverse of how most structures are built, which leaves the free lists in order.
 * `counts` is a constant wherever it matters, so each heap gets a loop of its own.
 */
#include "runtime/sweep.h"

#include "runtime/heap.h"
#include "runtime/lifetime.h"
#include "runtime/visit.h"
#include "runtime/weak.h"

/* An address is a multiple of the word, so shifted by this it leaves the type's index in place. */
enum { LINK_SHIFT = 15 };
_Static_assert(LAYOUT_WORD << LINK_SHIFT == APUS_TYPE_LIMIT, "a link starts where the index ends");

#define IN_LINE __attribute__((always_inline)) static inline

static inline void drop_uncounted(void *top, ApusObject *object);
static inline void drop_counted(void *top, ApusObject *object);

static inline ApusObject *push(ApusObject *top, ApusObject *object, int64_t header) {
    object->header = (int64_t)((uintptr_t)top << LINK_SHIFT) | (header & APUS_TYPE_MASK);
    return object;
}

/* Each of these returns the new top of the stack. */
__attribute__((noinline)) static ApusObject *add_flagged(ApusObject *top, ApusObject *object) {
    if (object->header & APUS_IS_IMMORTAL) {
        apus_top_up(object);
        return top;
    }
    if (object->header & APUS_IS_WEAKLY_HELD)
        apus_weak_clear(object);
    if (!(object->header & (APUS_IS_ON_STACK | APUS_HAS_SLID)))
        return push(top, object, object->header);
    if (apus_heap_kind == APUS_HEAP_COUNTED)
        apus_visit_object(object, drop_counted, &top);
    else
        apus_visit_object(object, drop_uncounted, &top);
    apus_free_object(object);
    return top;
}

IN_LINE bool is_flagged(int64_t header, bool counts) {
    return __builtin_expect(header & APUS_FLAG_MASK & ~(counts ? APUS_IS_TRACKED : 0), false);
}

IN_LINE ApusObject *add(ApusObject *top, ApusObject *object, int64_t header, bool counts) {
    return is_flagged(header, counts) ? add_flagged(top, object) : push(top, object, header);
}

IN_LINE void drop(ApusObject **top, ApusObject *object, bool counts) {
    if (counts && (object->header & APUS_IS_TRACKED))
        apus_count(APUS_RELEASES, object->header & APUS_TYPE_MASK, 1);
    if ((object->header -= APUS_ONE_REFERENCE) < 0)
        *top = add(*top, object, object->header, counts);
}

static inline void drop_uncounted(void *top, ApusObject *object) {
    drop(top, object, false);
}

static inline void drop_counted(void *top, ApusObject *object) {
    drop(top, object, true);
}

IN_LINE void give_back(ApusObject *object, bool counts) {
    size_t size = apus_object_size(object);
    if (counts)
        apus_count_frees(object->header & APUS_TYPE_MASK, size, 1);
    apus_give_back(counts ? apus_counted_lists : apus_state.free_lists, object, size);
}

__attribute__((noinline)) static ApusObject *free_any(ApusObject *top, ApusObject *object, bool counts) {
    if (counts)
        apus_visit_object(object, drop_counted, &top);
    else
        apus_visit_object(object, drop_uncounted, &top);
    give_back(object, counts);
    return top;
}

static inline ApusObject *below(const ApusObject *top) {
    return (ApusObject *)((uintptr_t)(top->header & ~(int64_t)APUS_TYPE_MASK) >> LINK_SHIFT);
}

/* Runs of one type are common, and their objects then need not wait for the descriptor. */
IN_LINE ApusObject *free_plain_run(ApusObject *top, const ApusType *type, bool counts) {
    uint64_t reference_words = type->reference_words;
    uint32_t size = type->object_size;
    uint32_t index = type->index;
    uint64_t length = 0;
    do {
        ApusObject *object = top;
        top = below(object);
        for (uint64_t words = reference_words; words; words &= words - 1) {
            ApusObject *held = ((ApusObject **)object)[__builtin_ctzll(words)];
            if (apus_is_object(held))
                drop(&top, held, counts);
        }
        apus_lists_give(counts ? apus_counted_lists : apus_state.free_lists, object, size);
        length++;
    } while (top && (top->header & APUS_TYPE_MASK) == index);
    if (counts)
        apus_count_frees(index, size, length);
    return top;
}

IN_LINE void free_all(ApusObject *object, bool counts) {
    for (ApusObject *top = add(NULL, object, object->header, counts); top;) {
        const ApusType *type = apus_type_of(top);
        ApusObject *first = top;
        if (type->is_plain_object) {
            top = free_plain_run(first, type, counts);
        } else if (type->held.count) {
            top = free_any(below(first), first, counts);
        } else {
            top = below(first);
            give_back(first, counts);
        }
    }
}

__attribute__((noinline)) static void free_all_uncounted(ApusObject *object) {
    free_all(object, false);
}

__attribute__((noinline)) static void free_all_counted(ApusObject *object) {
    free_all(object, true);
}

void apus_sweep(ApusObject *object) {
    if (!apus_type_of(object)->held.count && !is_flagged(object->header, false))
        give_back(object, false);
    else if (apus_heap_kind == APUS_HEAP_COUNTED)
        free_all_counted(object);
    else
        free_all_uncounted(object);
}
