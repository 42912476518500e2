/* summaries.h: what a function or an instruction may do, all that it calls included.
 *
 * A summary is worked out when it is first asked for. Until `summaries_update`, a function that is not yet
 * optimized and any call that is not direct may do everything. */
#pragma once

#include "opt/arc/locations.h"

typedef enum Behaviour {
    BEHAVIOUR_TRAPS = 1,
    BEHAVIOUR_EXTERNAL = 2,      /* input, output or other state of the runtime */
    BEHAVIOUR_RELEASES = 4,      /* observably */
    BEHAVIOUR_TESTS_COUNT = 8,   /* is faster if a buffer is unique, or asks whether an object is */
    BEHAVIOUR_CAPTURES = 16,     /* reads or writes variables that closures hold by address */
    BEHAVIOUR_TAKES_COUNTS = 32, /* overwrites or moves a reference in memory that is not its own */
    BEHAVIOUR_SEES_DEATHS = 64,  /* reads a weak reference, or the count of an object */
    BEHAVIOUR_EVERYTHING = 127,
} Behaviour;

/* What a function writes in objects, boxes and buffers that it has just made is left out. */
typedef struct Summary {
    Regions reads;
    Regions writes;
    Regions accesses;            /* checked for exclusivity */
    uint64_t written_parameters; /* bit i for parameter i; the last bit for all the rest */
    uint64_t behaviour;
} Summary;

/* Forgets all summaries. The next are of the whole program: `module->reachable` and `module->dispatch`. */
void summaries_update(Pass *pass);
const Summary *summary_of_function(Pass *pass, Function *function);
/* What runs during a call, an `end_apply`, a `global_init` or a release. NULL if nothing does. */
const Summary *summary_of_callees(Pass *pass, const Inst *inst);
/* Its own and that of its callees. */
uint64_t summary_behaviour(Pass *pass, const Inst *inst);
/* Whether the instruction, or what it calls, may write through this operand, which is an address. */
bool summary_writes_operand(Pass *pass, const Inst *inst, uint32_t index);

typedef struct RegionNumbers {
    Map by_name;
    uint32_t count;
} RegionNumbers;

/* By LocationKind; for locations.c. */
RegionNumbers *summaries_regions(Pass *pass);
