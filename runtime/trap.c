/* trap.c: reports a fatal error at the script's line, with the calls that led there. */
#include "runtime/process.h"

#include "base/fault.h"
#include "runtime/program.h"
#include "runtime/support/output.h"

#include <backtrace.h>
#include <stdarg.h>
#include <stdio.h>

enum { MOST_CALLS = 12, MOST_FRAMES = 100000, LONGEST_MESSAGE = 512 };

/* The script's lines on the stack, innermost first. */
typedef struct Trace {
    const char *path;
    uint32_t lines[MOST_CALLS];
    uint32_t count;
    uint32_t frames_seen;
    bool is_cut_short;
} Trace;

/* Debug information may put a folder before the path. */
static bool is_script(const Trace *trace, const char *file) {
    size_t length = strlen(file);
    size_t path_length = strlen(trace->path);
    return length >= path_length && strcmp(file + length - path_length, trace->path) == 0;
}

static int add_frame(void *state, uintptr_t address, const char *file, int line, const char *function) {
    (void)address;
    (void)function;
    Trace *trace = state;
    if (file && line > 0 && is_script(trace, file)) {
        trace->is_cut_short = trace->count == MOST_CALLS;
        if (!trace->is_cut_short)
            trace->lines[trace->count++] = (uint32_t)line;
    }
    return trace->is_cut_short || ++trace->frames_seen == MOST_FRAMES;
}

/* The report then has fewer lines. */
static void ignore_failure(void *state, const char *message, int number) {
    (void)state;
    (void)message;
    (void)number;
}

/* `line` is 0 if only the stack can tell. */
static _Noreturn void report(uint32_t line, const char *message, size_t length) {
    apus_output_flush();
    Trace trace = {.path = apus_name(apus_tables.header->script_path)};
    struct backtrace_state *reader = backtrace_create_state(NULL, false, ignore_failure, NULL);
    if (reader)
        backtrace_full(reader, 0, add_frame, ignore_failure, &trace);
    line = line ? line : trace.lines[0];
    fputs(trace.path, stderr);
    if (line)
        fprintf(stderr, ":%u", line);
    fprintf(stderr, ": Fatal error%s%.*s\n", length ? ": " : "", (int)length, message);
    for (uint32_t i = 1; i < trace.count; i++)
        fprintf(stderr, "  called from %s:%u\n", trace.path, trace.lines[i]);
    if (trace.is_cut_short)
        fputs("  called from further out\n", stderr);
    apus_end_process(EXIT_TRAPPED);
}

void apus_trap(const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report(0, message, strlen(message));
}

void apus_trap_message(ApusString message) {
    report(0, apus_string_bytes(&message), apus_string_count(message));
}

void apus_trap_at(uint32_t site) {
    const char *message = apus_name(apus_tables.sites[site].text);
    report(apus_tables.sites[site].line, message, strlen(message));
}
