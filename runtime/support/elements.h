/* elements.h: changes to many elements of a buffer at once, whatever their type. The buffer that is changed
 * is consumed, and given back unique. */
#pragma once

#include "runtime/object.h"

/* Copies the only element of a unique buffer until there are `count`, for which it has room. */
ApusBuffer *apus_elements_repeat(ApusBuffer *buffer, int64_t count);
ApusBuffer *apus_elements_append(ApusBuffer *buffer, const ApusBuffer *source, int64_t start, int64_t end);
/* Removes places of a unique buffer whose elements were taken out. Near the front it takes constant time. */
ApusBuffer *apus_elements_close(ApusBuffer *buffer, int64_t start, int64_t end);
