/* type_layout.h: completes descriptors on demand, since a generic type may mention endlessly many others. */
#pragma once

#include "runtime/type.h"

#include "base/arena.h"

/* What lives as long as the descriptors do. */
extern Arena apus_type_arena;

/* Each gives its argument, completed for that use. */
const ApusType *apus_type_for_values(const ApusType *incomplete);
const ApusType *apus_type_for_objects(const ApusType *incomplete);
/* Makes it a buffer of such elements. */
void apus_type_hold_elements(ApusType *type, const ApusType *element);
