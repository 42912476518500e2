/* source.h: source files, and positions in them. All files share one space of offsets. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

/* Offset 0 is in no file, so a zeroed span means "nowhere". */
typedef struct Span {
    uint32_t start;
    uint32_t end;
} Span;

typedef struct SourceFile {
    const char *path;
    const char *text; /* followed by a NUL */
    uint32_t length;
    uint32_t base; /* the offset of text[0] */
    bool is_library;
    VECTOR(uint32_t) line_starts; /* filled on first use */
} SourceFile;

typedef struct SourceSet {
    Arena *arena;
    VECTOR(SourceFile *) files;
} SourceSet;

/* Lines and columns count from 1; a column counts bytes. `file` is NULL for a span that is nowhere. */
typedef struct Position {
    const SourceFile *file;
    uint32_t line;
    uint32_t column;
    const char *line_text;
    uint32_t line_length; /* without the line ending */
} Position;

SourceFile *source_add(SourceSet *sources, const char *path, const char *text, uint32_t length,
                       bool is_library);
SourceFile *source_file_at(const SourceSet *sources, Span span);
Position source_position(const SourceSet *sources, Span span);
bool source_is_users(const SourceSet *sources, Span span);
