/* process.h: the running script's arguments, and the ways it ends. */
#pragma once

#include "runtime/support/string.h"

/* Argument 0 is the script's path. */
int64_t apus_argument_count(void);
const char *apus_argument(int64_t index);

/* Flushes the output, prints "FILE:LINE: Fatal error: " and the message for the innermost line of the script
 * on the stack, and exits. */
_Noreturn void apus_trap(const char *format, ...) __attribute__((format(printf, 1, 2), cold));
_Noreturn void apus_trap_message(ApusString message);
/* Flushes the output and reports counts. */
_Noreturn void apus_end_process(int32_t status);
/* The script's `exit`: the same, after the leak check if there is one. */
_Noreturn void apus_exit(int32_t status);
/* Called after the last top-level statement. It returns only if the globals are to be released. */
void apus_finish(void);
/* A failed check in generated code, which names one of the program's sites. */
_Noreturn void apus_trap_at(uint32_t site);
