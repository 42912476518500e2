/* image.h: reads and writes whole files of code. */
#pragma once

#include "base/name.h"

/* Empty if the file cannot be read. */
Text image_read(Arena *arena, int descriptor);
/* Appends. False, with errno set, if that fails. */
bool image_write(int descriptor, Text bytes);
/* Returns the descriptor of a file without a name. */
int image_in_memory(Text code);
