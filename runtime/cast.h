/* cast.h: relations between types at run time, and `as?`. */
#pragma once

#include "runtime/type.h"

/* Whether the type conforms to the known protocol with this role. */
bool apus_conforms_to_role(const ApusType *type, ApusRole role);
/* Initializes `result`, whose type `optional` wraps the target, with a converted copy or with nil. */
void apus_cast(void *result, const void *source, const ApusType *source_type, const ApusType *optional);
