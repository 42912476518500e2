/* diagnostic.c: collects messages and prints each with its source line and a caret. */
#include "base/diagnostic.h"

#include <stdlib.h>
#include <string.h>
#include <unistr.h>
#include <uniwidth.h>

enum { MOST_ERRORS_SHOWN = 50, MOST_BYTES_AROUND_CARET = 160 };

static Diagnostic *add(DiagnosticLog *log, Severity severity, Span span, const char *message) {
    Diagnostic *diagnostic = ARENA_NEW(log->arena, Diagnostic);
    *diagnostic = (Diagnostic){.arena = log->arena, .severity = severity, .span = span, .message = message};
    VECTOR_PUSH(log->arena, &log->entries, diagnostic);
    log->error_count += severity == SEVERITY_ERROR;
    return diagnostic;
}

Diagnostic *diag_error(DiagnosticLog *log, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(log->arena, format, arguments);
    va_end(arguments);
    return add(log, SEVERITY_ERROR, span, message);
}

Diagnostic *diag_remark(DiagnosticLog *log, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_format_list(log->arena, format, arguments);
    va_end(arguments);
    return add(log, SEVERITY_REMARK, span, message);
}

Diagnostic *diag_unsupported(DiagnosticLog *log, Span span, const char *feature) {
    return diag_error(log, span, "%s is not supported", feature);
}

void diag_note(Diagnostic *diagnostic, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    DiagnosticNote note = {span, arena_format_list(diagnostic->arena, format, arguments)};
    va_end(arguments);
    VECTOR_PUSH(diagnostic->arena, &diagnostic->notes, note);
}

void diag_fix(Diagnostic *diagnostic, Span span, const char *replacement) {
    if (*replacement)
        diag_note(diagnostic, span, "write '%s' here", replacement);
    else
        diag_note(diagnostic, span, "remove this");
}

bool diag_is_overflowing(const DiagnosticLog *log) {
    return log->error_count > 4 * MOST_ERRORS_SHOWN;
}

typedef struct Printer {
    const SourceSet *sources;
    FILE *stream;
    bool use_colour;
} Printer;

static const char *style(const Printer *printer, const char *escape) {
    return printer->use_colour ? escape : "";
}

/* Fills as many terminal cells as the text does. Tabs are repeated, so any tab width lines up. */
static void print_filler(FILE *stream, const char *text, uint32_t length, char filler) {
    for (uint32_t i = 0; i < length;) {
        ucs4_t scalar = 0;
        i += (uint32_t)u8_mbtouc(&scalar, (const uint8_t *)text + i, length - i);
        if (scalar == '\t')
            fputc('\t', stream);
        for (int cells = uc_width(scalar, "UTF-8"); cells > 0; cells--)
            fputc(filler, stream);
    }
}

static uint32_t character_start(Position position, uint32_t offset) {
    while (offset > 0 && offset < position.line_length && (position.line_text[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

static uint32_t within_line(Position position, uint32_t offset) {
    return character_start(position, offset < position.line_length ? offset : position.line_length);
}

static void print_excerpt(const Printer *printer, Position position, Span span) {
    const char *text = position.line_text;
    uint32_t caret = within_line(position, position.column - 1);
    uint32_t first =
        within_line(position, caret > MOST_BYTES_AROUND_CARET ? caret - MOST_BYTES_AROUND_CARET : 0);
    uint32_t end = within_line(position, caret + MOST_BYTES_AROUND_CARET);
    uint32_t marked = within_line(position, caret + (span.end > span.start ? span.end - span.start : 0));
    fprintf(printer->stream, "%.*s\n", (int)(end - first), text + first);
    print_filler(printer->stream, text + first, caret - first, ' ');
    fprintf(printer->stream, "%s^", style(printer, "\033[1;32m"));
    uint32_t second = caret + 1;
    while (second < end && character_start(position, second) != second)
        second++;
    if (marked > second)
        print_filler(printer->stream, text + second, (marked < end ? marked : end) - second, '~');
    fprintf(printer->stream, "%s\n", style(printer, "\033[0m"));
}

static void print_message(const Printer *printer, Span span, const char *label, const char *colour,
                          const char *message) {
    Position position = source_position(printer->sources, span);
    fputs(style(printer, "\033[1m"), printer->stream);
    if (position.file)
        fprintf(printer->stream, "%s:%u:%u: ", position.file->path, position.line, position.column);
    fprintf(printer->stream, "%s%s:%s %s\n", style(printer, colour), label, style(printer, "\033[0m"),
            message);
    if (position.file)
        print_excerpt(printer, position, span);
}

static int compare_diagnostics(const void *left_slot, const void *right_slot) {
    const Diagnostic *left = *(Diagnostic *const *)left_slot;
    const Diagnostic *right = *(Diagnostic *const *)right_slot;
    if (left->span.start != right->span.start)
        return left->span.start < right->span.start ? -1 : 1;
    return strcmp(left->message, right->message);
}

void diag_print(const DiagnosticLog *log, FILE *stream, bool use_colour) {
    Printer printer = {log->sources, stream, use_colour};
    uint32_t count = log->entries.count;
    Diagnostic **sorted = arena_copy(log->arena, log->entries.items, count * sizeof(Diagnostic *));
    qsort(sorted, count, sizeof(Diagnostic *), compare_diagnostics);
    uint32_t errors_shown = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i > 0 && compare_diagnostics(&sorted[i - 1], &sorted[i]) == 0)
            continue;
        bool is_error = sorted[i]->severity == SEVERITY_ERROR;
        if (is_error && errors_shown++ == MOST_ERRORS_SHOWN) {
            fprintf(stream, "%u more errors are not shown\n", count - i);
            return;
        }
        print_message(&printer, sorted[i]->span, is_error ? "error" : "remark",
                      is_error ? "\033[31m" : "\033[34m", sorted[i]->message);
        FOR_EACH (note, sorted[i]->notes)
            print_message(&printer, note.span, "note", "\033[36m", note.message);
    }
}
