/* printf_format.h: `String(format:)`. */
#pragma once

#include "runtime/support/string.h"

/* One value, ready for whichever conversion the format names. `_FormatArgument` has the same fields. */
typedef struct ApusFormatArgument {
    int64_t word;
    double real;
    ApusString text;
} ApusFormatArgument;

/* Traps if the format asks for more arguments than there are. */
ApusString apus_format(ApusString format, const ApusBuffer *arguments);
