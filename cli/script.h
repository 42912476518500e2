/* script.h: the source that a command works on. */
#pragma once

#include "cli/options.h"

typedef struct Script {
    const char *path; /* as messages name it */
    Text text;        /* followed by a NUL */
    bool is_ir;
    int argument_count;
    char **arguments; /* the path comes first */
} Script;

/* From `-e`, standard input or the file that is the first operand. Exits with a message if it cannot. */
Script script_load(const Options *options);
