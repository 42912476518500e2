/* state.h: the runtime's variables that generated code reads and writes in line. */
#pragma once

#include "runtime/object.h"

enum {
    APUS_POOLED_SIZE_LIMIT = 512, /* objects up to this size come from free lists, one for each word count */
    APUS_ACCESS_BUCKETS = 4096,
};

typedef struct ApusState {
    /* Free blocks, linked through their first word. They stay empty while every object is to be tracked. */
    void *free_lists[APUS_POOLED_SIZE_LIMIT / LAYOUT_WORD + 1];
    /* The error on its way from a `throw` to the caller; there is none while its type is NULL. */
    ApusExistential error;
    /* That of all code that is not generic. */
    struct ApusEnvironment *environment;
    /* Where work is charged, in a program that counts or checks leaks. */
    uint32_t site;
    /* Open modifications, by the word number of their address: none, the address, or a tagged list. */
    void *accesses[APUS_ACCESS_BUCKETS];
} ApusState;

extern ApusState apus_state;
