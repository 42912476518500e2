/* describe.h: the default text of any value, and the names of types. */
#pragma once

#include "runtime/object.h"
#include "runtime/support/string.h"

/* Appends what `String(describing:)` gives, or with `is_debug` what `String(reflecting:)` gives. */
void apus_describe(const void *value, ApusString *target, bool is_debug, const ApusType *type);
void apus_append_type_name(ApusString *target, bool is_qualified, const ApusType *type);
/* For reports, which also name the storage behind arrays, closures and the like. It is never freed. */
const char *apus_type_name(const ApusType *type);
