/* type.h: type descriptors. Each type has exactly one, which describes its layout as data, so that the
 * runtime can copy, destroy, cast and print any value. */
#pragma once

#include "runtime/object.h"
#include "runtime/program.h"

typedef struct ApusEnvironment ApusEnvironment;

/* A generic entry and its first argument. It goes on to take the addresses of its result and its arguments.
 */
typedef struct ApusTarget {
    ApusCode entry;
    ApusEnvironment *environment;
} ApusTarget;

/* A place in a value that may own objects: a reference, an existential or an enum with several payloads. */
typedef struct ApusSlot {
    uint32_t offset;
    const ApusType *type; /* NULL for a reference */
} ApusSlot;

typedef struct ApusSlots {
    ApusSlot *items;
    uint32_t count;
} ApusSlots;

typedef struct ApusField {
    const ApusType *type; /* NULL for a case without payload; the cell for an indirect one */
    uint32_t offset;
    uint32_t name;
} ApusField;

typedef struct ApusArgument {
    const ApusType *type; /* read it through `apus_type_argument` */
    uintptr_t label;
} ApusArgument;

struct ApusType {
    /* As an object, once `apus_type_for_objects` has seen it. The slots of a buffer are those of an element.
     */
    ApusSlots held;
    uint32_t object_size;
    uint32_t stride;         /* of a buffer's elements */
    uint16_t first_capacity; /* of a buffer that grows by appends, which skips the tiniest sizes */
    /* A plain object is pooled, of fixed size and without deinit, and all its slots are references. */
    bool is_plain_object;
    bool has_object_layout;
    uint64_t reference_words; /* of a plain object: one bit for each slot */
    const ApusType *content;  /* of a buffer, box or cell */
    ApusTarget target;        /* a class's deinit, or a context's generic entry */
    ApusClosure singleton;    /* of a context; it serves as the closure if there are no captures */

    /* As a value. */
    bool has_layout;
    bool is_boxed_in_existential;
    Layout layout;
    ApusSlots slots; /* under the collector, only those that are still counted */
    bool refers_to_objects;
    ApusSlots existential_slots; /* those of the words of an existential that holds it */
    const EnumLayout *cases;
    /* Of an enum whose tag is a byte and whose payloads own nothing but references: by tag, a bit for each.
     */
    const uint32_t *case_references;
    uint32_t tag_offset;
    const ApusType *box; /* what holds it in an existential, once that was needed */

    ApusField *fields; /* of a struct, tuple, class or context, or the cases of an enum */
    uint32_t field_count;

    uint32_t index;
    ApusKind kind;
    uint32_t detail;
    uint32_t argument_count;
    const ApusArgument *arguments;
};

extern ApusType apus_types[APUS_TYPE_LIMIT];

/* Makes the fixed and the static types. */
void apus_types_load(void);
uint32_t apus_type_count(void);

/* Every type that these return has its layout as a value. */
const ApusType *apus_type_resolve(uint32_t term, const ApusArgument *arguments);
const ApusType *apus_type_wrap(ApusKind kind, uint32_t detail, const ApusType *argument);
const ApusType *apus_type_argument(const ApusType *type, uint32_t index);
/* NULL if there is none. */
const ApusType *apus_type_superclass(const ApusType *type);
const ApusType *apus_type_associated(const ApusType *type, uint32_t name);
/* NULL for a structural type. */
const ApusNominal *apus_type_nominal(const ApusType *type);
bool apus_type_has_role(const ApusType *type, ApusRole role);

static inline const ApusType *apus_type_of(const void *object) {
    return &apus_types[((const ApusObject *)object)->header & APUS_TYPE_MASK];
}
