/* input.h: buffered standard input. */
#pragma once

#include "runtime/support/string.h"

/* Overwrites `*line`, which must own nothing. False at the end of the input. */
bool apus_input_line(ApusString *line, bool strips_newline);
/* EOF at the end. */
int32_t apus_input_byte(void);
/* Gives how many were read, which is zero only at the end. */
size_t apus_input_bytes(char *bytes, size_t capacity);
/* From now on the input is that open file. */
void apus_input_redirect(int32_t file);
