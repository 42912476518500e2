/* fault.c: stops on a mistake of Apus's own, or on a lack in its environment. */
#include "base/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void fault(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("apus: internal error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputs("\nThe fault is in Apus, not in the script. Please report it; -O0 may avoid it meanwhile.\n",
          stderr);
    va_end(arguments);
    exit(EXIT_FAULT);
}

void fault_of_environment(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("apus: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAULT);
}
