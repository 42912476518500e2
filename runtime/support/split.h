/* split.h: cutting text at a separator. Offsets count bytes. */
#pragma once

#include "runtime/support/string.h"

/* Consumes a new buffer of Substrings, and gives it back filled. An empty separator is found before every
 * character and at the end. */
ApusBuffer *apus_text_split(ApusBuffer *pieces, ApusString text, int64_t start, int64_t end,
                            ApusString separator, int64_t most_splits, bool omits_empty);
