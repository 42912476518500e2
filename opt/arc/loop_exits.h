/* loop_exits.h: copies a loop's variable where the loop is left, so that inside it may borrow. */
#pragma once

#include "opt/arc/placement.h"

typedef struct Redirection {
    Use *use;
    Value *original;
} Redirection;

typedef struct LoopExits {
    VECTOR(Redirection) redirections;
    InstList added;
} LoopExits;

/* Code after the loop reads copies of the header's argument, and of all that the loop reaches from it. */
LoopExits loop_exits_copy(Placement *placement, Value *argument);
void loop_exits_undo(LoopExits exits);
