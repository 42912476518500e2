/* fault.c: stops on a mistake of Apus's own. */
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
