/* sweep.c: frees dead objects in a loop, with no recursion and no memory of its own.
 *
 * The dead wait in a stack that is linked through their headers. So a parent goes before its children, and
 * the last child first: the reverse of how most structures are built, which leaves the free lists in order.
 */
#include "runtime/sweep.h"

#include "runtime/heap.h"
#include "runtime/lifetime.h"
#include "runtime/visit.h"
#include "runtime/weak.h"

/* An address is a multiple of the word, so shifted by this it leaves the type's index in place. */
enum { LINK_SHIFT = 15 };
_Static_assert(LAYOUT_WORD << LINK_SHIFT == APUS_TYPE_LIMIT, "a link starts where the index ends");

static inline void drop(void *top, ApusObject *object);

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
    apus_visit_object(object, drop, &top);
    apus_free_object(object);
    return top;
}

static inline ApusObject *add(ApusObject *top, ApusObject *object, int64_t header) {
    return __builtin_expect(header & APUS_FLAG_MASK, false) ? add_flagged(top, object)
                                                            : push(top, object, header);
}

static inline void drop(void *top, ApusObject *object) {
    if ((object->header -= APUS_ONE_REFERENCE) < 0)
        *(ApusObject **)top = add(*(ApusObject **)top, object, object->header);
}

__attribute__((noinline)) static ApusObject *free_any(ApusObject *top, ApusObject *object) {
    apus_visit_object(object, drop, &top);
    apus_give_back(object, apus_object_size(object));
    return top;
}

static inline ApusObject *below(const ApusObject *top) {
    return (ApusObject *)((uintptr_t)(top->header & ~(int64_t)APUS_TYPE_MASK) >> LINK_SHIFT);
}

/* Runs of one type are common, and their objects then need not wait for the descriptor. */
static inline ApusObject *free_plain_run(ApusObject *top, const ApusType *type) {
    uint64_t reference_words = type->reference_words;
    uint32_t size = type->object_size;
    uint32_t index = type->index;
    do {
        ApusObject *object = top;
        top = below(object);
        for (uint64_t words = reference_words; words; words &= words - 1) {
            ApusObject *held = ((ApusObject **)object)[__builtin_ctzll(words)];
            if (apus_is_object(held))
                drop(&top, held);
        }
        apus_pool_give(object, size);
    } while (top && (top->header & APUS_TYPE_MASK) == index);
    return top;
}

__attribute__((noinline)) static void free_all(ApusObject *object) {
    for (ApusObject *top = add(NULL, object, object->header); top;) {
        const ApusType *type = apus_type_of(top);
        top = type->is_plain_object ? free_plain_run(top, type) : free_any(below(top), top);
    }
}

void apus_sweep(ApusObject *object) {
    if (apus_type_of(object)->held.count || (object->header & APUS_FLAG_MASK))
        free_all(object);
    else
        apus_give_back(object, apus_object_size(object));
}
