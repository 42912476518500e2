/* overlaps.h: accesses within one call that are sure to conflict. */
#pragma once

#include "frontend/lower/places.h"

/* `places` has the receiver's and then each argument's, or NULL for what is not mutated. */
void overlaps_check(Emitter *out, const Expr *apply, Place **places);
