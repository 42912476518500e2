/* environment.h: how generic code that was not specialized learns about its types.
 *
 * Such a function takes one hidden argument: the environment for its generic arguments. That holds the value
 * of each need in the function's plan, so the body finds any type, offset or witness with one load. It is
 * filled when the function is first entered with it, which keeps polymorphic recursion finite. */
#pragma once

#include "runtime/type.h"

struct ApusEnvironment {
    uintptr_t is_filled;
    uintptr_t frame_size; /* what its run-time-sized slots take */
    uint32_t plan;
    const ApusArgument *arguments;
    const void *values[];
};

/* A call whose callee depends on a type that changes from call to call. */
typedef struct ApusCallSite ApusCallSite;

/* NULL for APUS_NONE. */
ApusEnvironment *apus_environment(uint32_t plan, const ApusArgument *arguments, uint32_t count);
void apus_environment_fill(ApusEnvironment *environment);
/* Fills in the program's plan 0. */
void apus_environment_load(void);

/* The entry is NULL if the type has no such method. */
ApusTarget apus_find_method(uint32_t method, const ApusType *self, const ApusArgument *own,
                            uint32_t own_count);
const ApusTarget *apus_class_target(ApusCallSite *site, const ApusType *self);
ApusEnvironment *apus_opened_environment(ApusCallSite *site, const ApusType *opened);
