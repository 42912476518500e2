/* aliasing.h: whether two locations may overlap, and whether an instruction may touch one.
 *
 * Exclusivity does much of the work: while an `inout` parameter is in use, nothing else reaches its memory,
 * unless it stands for a variable that closures capture by address. */
#pragma once

#include "opt/arc/summaries.h"

/* Start with {.pass, .function}. Valid until some address is newly captured or passed between blocks. */
typedef struct Aliasing {
    Pass *pass;
    Function *function;
    bool has_scanned;
    bool has_shared_parameters;
    Map exposed; /* roots that are reached otherwise than through their own address */
    Regions exposed_regions;
} Aliasing;

/* Whether a value of type `whole` may have one of type `part` in it, and not behind a reference. */
bool aliasing_may_contain(TypeContext *types, const Type *whole, const Type *part);
bool aliasing_may_overlap(Aliasing *aliasing, Location left, Location right);
/* These cover all that the instruction calls, deinits included. A call that initializes a `let` writes it. */
bool aliasing_may_write(Aliasing *aliasing, const Inst *inst, Location location);
bool aliasing_may_touch(Aliasing *aliasing, const Inst *inst, Location location);
