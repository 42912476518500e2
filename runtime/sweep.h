/* sweep.h: the quick way to end objects, for a program without `deinit` on a pooled heap. */
#pragma once

#include "runtime/object.h"

/* Ends an object whose header has just become negative, and all that only it held. */
void apus_sweep(ApusObject *object);
