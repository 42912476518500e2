/* diagnostic.h: messages about the user's program, collected and then printed in source order. */
#pragma once

#include "base/source.h"

#include <stdio.h>

typedef enum Severity { SEVERITY_ERROR, SEVERITY_REMARK } Severity;

typedef struct DiagnosticNote {
    Span span;
    const char *message;
} DiagnosticNote;

typedef struct Diagnostic {
    Arena *arena;
    Severity severity;
    Span span;
    const char *message;
    VECTOR(DiagnosticNote) notes;
} Diagnostic;

typedef struct DiagnosticLog {
    Arena *arena;
    SourceSet *sources;
    VECTOR(Diagnostic *) entries;
    uint32_t error_count;
} DiagnosticLog;

Diagnostic *diag_error(DiagnosticLog *log, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
Diagnostic *diag_remark(DiagnosticLog *log, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* For valid Swift outside the subset, never for a mistake: "`feature` is not supported". */
Diagnostic *diag_unsupported(DiagnosticLog *log, Span span, const char *feature);
void diag_note(Diagnostic *diagnostic, Span span, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Offers `replacement` for the text at `span`. */
void diag_fix(Diagnostic *diagnostic, Span span, const char *replacement);
/* There are far more errors than will be shown, so advice for further ones is not worth working out. */
bool diag_is_overflowing(const DiagnosticLog *log);
void diag_print(const DiagnosticLog *log, FILE *stream, bool use_colour);
