/* source.c: finds the file, line and column of an offset. */
#include "base/source.h"

SourceFile *source_add(SourceSet *sources, const char *path, const char *text, uint32_t length,
                       bool is_library) {
    const SourceFile *last = sources->files.count ? VECTOR_LAST(&sources->files) : NULL;
    SourceFile *file = ARENA_NEW(sources->arena, SourceFile);
    /* The gap gives the end of each file an offset of its own. */
    uint32_t base = last ? last->base + last->length + 1 : 1;
    *file =
        (SourceFile){.path = path, .text = text, .length = length, .base = base, .is_library = is_library};
    VECTOR_PUSH(sources->arena, &sources->files, file);
    return file;
}

SourceFile *source_file_at(const SourceSet *sources, Span span) {
    FOR_EACH (file, sources->files)
        if (span.start >= file->base && span.start - file->base <= file->length)
            return file;
    return NULL;
}

static void find_line_starts(Arena *arena, SourceFile *file) {
    VECTOR_PUSH(arena, &file->line_starts, 0);
    for (uint32_t i = 0; i < file->length; i++)
        if (file->text[i] == '\n' || (file->text[i] == '\r' && file->text[i + 1] != '\n'))
            VECTOR_PUSH(arena, &file->line_starts, i + 1);
}

static uint32_t line_index(const SourceFile *file, uint32_t offset) {
    uint32_t low = 0;
    uint32_t high = file->line_starts.count;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        if (file->line_starts.items[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    return low;
}

Position source_position(const SourceSet *sources, Span span) {
    SourceFile *file = source_file_at(sources, span);
    if (!file)
        return (Position){0};
    if (!file->line_starts.count)
        find_line_starts(sources->arena, file);
    uint32_t offset = span.start - file->base;
    uint32_t line = line_index(file, offset);
    uint32_t start = file->line_starts.items[line];
    uint32_t end = line + 1 < file->line_starts.count ? file->line_starts.items[line + 1] : file->length;
    while (end > start && (file->text[end - 1] == '\n' || file->text[end - 1] == '\r'))
        end--;
    return (Position){file, line + 1, offset - start + 1, file->text + start, end - start};
}

bool source_is_users(const SourceSet *sources, Span span) {
    const SourceFile *file = source_file_at(sources, span);
    return file && !file->is_library;
}
