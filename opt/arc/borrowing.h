/* borrowing.h: turns an owner into a borrower, where what it would borrow from stays put. */
#pragma once

#include "opt/arc/aliasing.h"
#include "opt/arc/placement.h"

typedef struct Borrowing {
    Placement *placement;
    Aliasing aliasing;
    bool has_detached_parts;
    Map obstacles; /* from a load that stays a copy to the instruction that may change its memory */
} Borrowing;

/* Tries a load, a block argument, a copy, a `retype`, an aggregate or an enum, along with those of them that
 * it could not do without. Runs between the steps of a placement. */
bool borrowing_try(Borrowing *borrowing, Value *value);
/* Whether a spare copy of such a value would make a buffer or a string look shared. */
bool borrowing_holds_buffer(TypeContext *types, const Type *type);
