/* partition.h: shares a program out among parts that GCC compiles at the same time.
 *
 * Each part goes through all the code, so that all agree on names and tables, but keeps only its own. */
#pragma once

#include "ir/module.h"
#include "jit/gcc/gcc.h"

typedef struct Home {
    uint32_t part;
    bool is_placed;
    bool is_repeated; /* every part that needs it has its own copy */
    bool is_shared;   /* other parts refer to it */
} Home;

typedef struct Partition {
    uint32_t part_count;
    Home *functions; /* by id */
    Home *globals;   /* by id */
} Partition;

static inline bool function_stays_apart(const Function *function) {
    return function->flags & (FUNCTION_INLINE_NEVER | FUNCTION_COLD);
}

/* Part 0 holds the tables. With `releases_globals` it refers to every global. */
Partition partition_module(Arena *arena, const Module *module, uint32_t most_parts, bool releases_globals);
Linkage partition_linkage(Home home, uint32_t part);
