/* sort.h: sorting numbers, characters and strings without calling a comparison. The buffer must be unique. */
#pragma once

#include "runtime/object.h"

void apus_sort_ints(ApusBuffer **buffer);
/* Stable, since equal strings may differ in their bytes. */
void apus_sort_doubles(ApusBuffer **buffer);
void apus_sort_characters(ApusBuffer **buffer);
void apus_sort_strings(ApusBuffer **buffer);
