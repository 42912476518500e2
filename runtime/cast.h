/* cast.h: relations between types at run time, and `as?`. */
#pragma once

#include "runtime/type.h"

/* Whether the type conforms to the known protocol with this role. */
bool apus_conforms_to_role(const ApusType *type, ApusRole role);
/* A class counts as a subclass of itself. */
bool apus_is_subclass(const ApusType *type, const ApusType *bound);
/* Initializes `result`, whose type `optional` wraps the target, with a converted copy or with nil. */
void apus_cast(void *result, const void *source, const ApusType *source_type, const ApusType *optional);
