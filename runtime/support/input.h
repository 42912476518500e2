/* input.h: buffered standard input. */
#pragma once

#include "runtime/support/string.h"

/* Overwrites `*line`, which must own nothing. False at the end of the input. */
bool apus_input_line(ApusString *line, bool strips_newline);
ApusString apus_input_rest(void);
