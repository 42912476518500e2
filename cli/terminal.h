/* terminal.h: how the commands talk to their user and write the files that were asked for. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Prints the message and exits with EXIT_USAGE. */
_Noreturn void fail_usage(const char *format, ...) __attribute__((format(printf, 1, 2)));
bool terminal_uses_colour(FILE *stream);
/* Replaces the line of progress on standard error, if that is a terminal. NULL removes it. */
void terminal_show_progress(const char *message);

/* Whether the path, which may be NULL, stands for standard output. */
bool output_is_standard(const char *path);
/* These exit with a message if they fail. */
FILE *output_open(const char *path);
void output_close(FILE *stream, const char *name);
