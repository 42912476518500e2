/* run.h: runs a compiled program, and reports what it counted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct ApusProgram ApusProgram;

/* The counts that are charged to a place. Columns: enumerator, name. */
#define APUS_COUNTERS(COUNTER)                                                                               \
    COUNTER(APUS_RETAINS, "retains")                                                                         \
    COUNTER(APUS_RELEASES, "releases")                                                                       \
    COUNTER(APUS_ALLOCATIONS, "allocations")                                                                 \
    COUNTER(APUS_FREES, "frees")                                                                             \
    COUNTER(APUS_CLOSURE_ALLOCATIONS, "closure_allocations")                                                 \
    COUNTER(APUS_INDIRECT_CALLS, "indirect_calls")                                                           \
    COUNTER(APUS_COW_COPIES, "cow_copies")

typedef enum ApusCounter {
#define COUNTER(enumerator, name) enumerator,
    APUS_COUNTERS(COUNTER)
#undef COUNTER
        APUS_COUNTER_COUNT
} ApusCounter;

typedef struct ApusCountRow {
    uint32_t line;    /* in the script; 0 for work that no line caused, and in rows by type */
    const char *name; /* of the function that holds the line, or of the type */
    uint64_t counts[APUS_COUNTER_COUNT];
} ApusCountRow;

/* Each list of rows adds up to the totals. A line has one row for each function on it. */
typedef struct ApusCounts {
    uint64_t totals[APUS_COUNTER_COUNT];
    uint64_t live_at_exit;
    uint64_t peak_bytes;
    const ApusCountRow *by_place;
    size_t place_count;
    const ApusCountRow *by_type;
    size_t type_count;
} ApusCounts;

typedef struct ApusRunOptions {
    int argument_count;
    char **arguments; /* the script's path comes first */
    /* For a program compiled to count: called once as it ends, also by a trap or `exit`. */
    void (*report)(void *state, const ApusCounts *counts);
    void *report_state;
} ApusRunOptions;

/* Ends the process with the script's exit status. */
_Noreturn void apus_run(const ApusProgram *program, const ApusRunOptions *options);
