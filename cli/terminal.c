/* terminal.c: usage errors, colour, progress and output files. */
#include "cli/terminal.h"

#include "base/fault.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void fail_usage(const char *format, ...) {
    terminal_show_progress(NULL);
    va_list arguments;
    va_start(arguments, format);
    fputs("apus: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_USAGE);
}

bool terminal_uses_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0);
}

void terminal_show_progress(const char *message) {
    enum { PROGRESS_WIDTH = 72 };
    /* The cursor stays at the start of the line, so that whatever comes next overwrites it. */
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "%-*.*s\r", PROGRESS_WIDTH, PROGRESS_WIDTH, message ? message : "");
}

bool output_is_standard(const char *path) {
    return path && strcmp(path, "-") == 0;
}

FILE *output_open(const char *path) {
    FILE *stream = output_is_standard(path) ? fdopen(dup(STDOUT_FILENO), "w") : fopen(path, "we");
    if (!stream)
        fail_usage("cannot write '%s': %s", path, strerror(errno));
    return stream;
}

void output_close(FILE *stream, const char *name) {
    bool has_failed = ferror(stream);
    if (fclose(stream) == 0 && !has_failed)
        return;
    fprintf(stderr, "apus: cannot write %s: %s\n", name, strerror(errno));
    _exit(EXIT_FAULT);
}
