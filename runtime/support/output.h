/* output.h: buffered standard output, and unbuffered standard error. */
#pragma once

#include "runtime/support/string.h"

/* On a terminal, each finished line is written at once. */
void apus_output_bytes(const char *bytes, size_t count);
void apus_output_byte(uint8_t byte);
void apus_output_string(ApusString text);
/* Must run before the process ends, however it ends. Safe in a signal handler. */
void apus_output_flush(void);

/* Flushes standard output first, so that the two keep their order. */
void apus_output_error(ApusString text);

/* Shows a prompt before the script waits for its answer. */
void apus_output_flush_terminal(void);
/* If it fails, `errno` says why. */
bool apus_write_all(int descriptor, const char *bytes, size_t count);
