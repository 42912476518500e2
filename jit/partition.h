/* partition.h: shares a program out among parts that GCC compiles at the same time.
 *
 * Each part goes through all the code, so that all agree on names and tables, but keeps only its own. */
#pragma once

#include "ir/analysis/heat.h"
#include "jit/gcc/gcc.h"

typedef struct Home {
    uint32_t part;
    bool is_referenced; /* other than by its entries */
    bool is_repeated;   /* every part that needs it has its own copy */
    bool is_cold;
    bool is_recursive;
    bool is_used_when_cold; /* a cold part may refer to it */
    bool is_shared;         /* other parts refer to it */
} Home;

enum { MOST_PARTS = 9 };

typedef struct Partition {
    const Heat *heat;
    uint32_t part_count;
    uint32_t hot_part_count;         /* they come first; the others hold only functions without hot code */
    Home *functions;                 /* by id */
    Home *globals;                   /* by id */
    bool holds_giant[MOST_PARTS];    /* a function of thousands of lines, or a long literal */
    bool holds_geometry[MOST_PARTS]; /* a function with much floating-point arithmetic */
} Partition;

typedef struct Part {
    const Partition *partition;
    uint32_t index;
} Part;

/* Part 0 holds the tables. With `releases_globals` it refers to every global. */
Partition partition_module(Arena *arena, const Module *module, uint32_t processors, bool releases_globals);
Linkage partition_body_linkage(Part part, const Function *function);
/* A gate is an entry that passes its arguments on to the body, which can then be internal. So GCC may inline
 * a recursion, and a cold part needs no slow copy of a hot function. */
bool partition_has_gate(Part part, const Function *function);
bool partition_goes_through_gate(Part part, const Function *function);
/* The entries through which a function is called indirectly live with its body. */
Linkage partition_entry_linkage(Part part, const Function *function);
Linkage partition_global_linkage(Part part, const Global *global);

static inline bool partition_is_hot(Part part) {
    return part.index < part.partition->hot_part_count;
}
