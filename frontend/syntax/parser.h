/* parser.h: from source text to a syntax tree. */
#pragma once

#include "base/diagnostic.h"
#include "frontend/syntax/decl.h"
#include "frontend/syntax/expr.h"
#include "frontend/syntax/stmt.h"

typedef struct SyntaxContext {
    Arena *arena;
    NameTable *names;
    DiagnosticLog *log;
} SyntaxContext;

/* A DECL_FILE. In a library file, the braces of types, extensions and functions are skipped. */
Decl *parse_file(const SyntaxContext *context, const SourceFile *file);
/* Parses the members or the body that was skipped, if any was. */
void parse_skipped(const SyntaxContext *context, Decl *decl);
/* Member declarations that the compiler wrote as text. They are marked implicit, have `parent` as their
 * parent, are not added to it, and have every span at `origin`. */
DeclList parse_synthesized_members(const SyntaxContext *context, const char *text, Decl *parent, Span origin);
