/* search.h: finding text in text, by whole characters and canonical equivalence. Offsets count bytes. */
#pragma once

#include "runtime/support/string.h"

/* `start` is -1 if there is none. */
typedef struct ApusMatch {
    int64_t start;
    int64_t end;
} ApusMatch;

/* An empty needle matches at once. */
ApusMatch apus_text_find(ApusString text, int64_t start, int64_t end, ApusString needle);
/* As Foundation searches: a line break also matches half of CR LF. */
ApusMatch apus_text_find_in_lines(ApusString text, int64_t start, int64_t end, ApusString needle);
ApusMatch apus_text_find_last(ApusString text, int64_t start, int64_t end, ApusString needle);
bool apus_text_has_prefix(ApusString text, int64_t start, int64_t end, ApusString prefix);
bool apus_text_has_suffix(ApusString text, int64_t start, int64_t end, ApusString suffix);
