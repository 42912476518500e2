/* object.h: counted objects: their header, their shapes, and how they are made and released. */
#pragma once

#include "base/layout.h"

#include <stddef.h>

typedef struct ApusType ApusType;

/* The header holds the type's index, then flags, then the number of references less one. So the last release
 * makes it negative, and an object is unique when it is below APUS_ONE_REFERENCE. */
typedef struct ApusObject {
    int64_t header;
} ApusObject;

enum {
    APUS_TYPE_LIMIT = 1 << 18,
    APUS_TYPE_MASK = APUS_TYPE_LIMIT - 1,
    APUS_IS_IMMORTAL = 1 << 18,
    APUS_IS_ON_STACK = 1 << 19,
    APUS_IS_TRACKED = 1 << 20, /* made in a run that counts, lists or collects its objects */
    APUS_IS_WEAKLY_HELD = 1 << 21,
    APUS_SKIPS_DEINIT = 1 << 22,
    APUS_HAS_SLID = 1 << 23, /* the word before it says how far it lies into its block */
    APUS_ONE_REFERENCE = 1 << 24,
    APUS_FLAG_MASK = APUS_ONE_REFERENCE - APUS_TYPE_LIMIT,
};

/* Add the type's index. An immortal object is counted like any other, and is topped up if it runs out. */
#define APUS_IMMORTAL_HEADER (INT64_C(1) << 62 | APUS_IS_IMMORTAL)

/* Types that every program has, by index. */
enum { APUS_TYPE_BYTES, APUS_TYPE_WEAK_CELL, APUS_FIXED_TYPE_COUNT };

/* A _Buffer, or with APUS_TYPE_BYTES the bytes behind a _Reference. The capacity is the runtime's to set. */
typedef struct ApusBuffer {
    ApusObject object;
    int64_t count;
    int64_t capacity;
    char elements[];
} ApusBuffer;

static inline size_t apus_buffer_size(size_t element_bytes) {
    return (sizeof(ApusBuffer) + element_bytes + LAYOUT_WORD - 1) / LAYOUT_WORD * LAYOUT_WORD;
}

/* A function value; the captures follow. `entry` takes concrete arguments and then the closure. It is NULL
 * for a closure made by generic code, which has only its type's generic entry. */
typedef struct ApusClosure {
    ApusObject object;
    void (*entry)(void);
} ApusClosure;

typedef struct ApusExistential {
    const ApusType *type;
    union {
        ApusObject *box; /* if the value does not fit */
        char bytes[LAYOUT_EXISTENTIAL_WORDS * LAYOUT_WORD];
    };
} ApusExistential;

/* Whether a reference word points to an object, and is not a placeholder, an enum case or negative. */
static inline bool apus_is_object(const void *reference) {
    return (intptr_t)reference >= LAYOUT_FIRST_ADDRESS;
}

static inline bool apus_is_unique(const void *object) {
    return ((const ApusObject *)object)->header < APUS_ONE_REFERENCE;
}

/* These two take any reference word. They keep the counts for `apus stats`, as all functions here do. */
void apus_retain(void *reference);
void apus_release(void *reference);
/* Ends an object whose header has just become negative. */
void apus_destroy(ApusObject *object);

/* An instance of a class, box, cell or closure context, with uninitialized fields. */
ApusObject *apus_allocate(const ApusType *type);
/* An instance of a class, whose fields are placeholders. */
ApusObject *apus_allocate_instance(const ApusType *type);

/* Immortal, and of every element type. */
extern ApusBuffer apus_empty_buffer;

/* `type` is that of the buffer. The count starts at zero, and the capacity may be rounded up. */
ApusBuffer *apus_buffer_allocate(const ApusType *type, int64_t capacity);
/* As `apus_destroy`, for elements that own nothing. */
void apus_buffer_destroy_trivial(ApusBuffer *buffer, size_t stride);
/* These two consume the buffer and give a unique one. The second grows geometrically. */
ApusBuffer *apus_buffer_make_unique(ApusBuffer *buffer);
ApusBuffer *apus_buffer_reserve(ApusBuffer *buffer, int64_t capacity, const ApusType *type);
/* The same for bytes. */
ApusBuffer *apus_bytes_allocate(int64_t capacity);
ApusBuffer *apus_bytes_reserve(ApusBuffer *bytes, int64_t capacity);

/* For MemoryLayout. A type's size is also its stride. */
int64_t apus_type_size(const ApusType *type);
int64_t apus_type_alignment(const ApusType *type);

/* Working memory for C code, which is neither counted nor collected. It traps when there is none; give it
 * back with `free`. */
void *apus_resize_memory(void *memory, size_t size);
