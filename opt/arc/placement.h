/* placement.h: the steps that take a function from value form to ownership form. `semantic-arc` takes the
 * same steps, and turns owners into borrowers between them. */
#pragma once

#include "ir/analysis/flow.h"
#include "ir/analysis/live_range.h"
#include "opt/pass.h"

typedef struct Placement {
    Pass *pass;
    Function *function;
    const Flow *flow;
    LiveRange *range; /* two ranges for any step to use */
    LiveRange *other_range;
} Placement;

/* Gives each value the ownership that its definition implies. */
Placement placement_start(Pass *pass, Function *function);
/* Makes an owner of each part that outlives the value it was projected from. */
void placement_detach_parts(Placement *placement);
/* Adds the copies and destroys. */
void placement_finish(Placement *placement);

/* Gives a new or moved instruction a position between those of its neighbours. */
void placement_number(Inst *inst);
/* The first place where `value` may be used. */
Builder placement_after_definition(const Value *value);
/* Whether the use makes a guaranteed value out of its operand, which it would be free to make again. */
bool placement_is_projection(const Use *use);
