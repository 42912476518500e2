/* arena.c: bump allocation from a list of chunks. */
#include "base/arena.h"

#include "base/fault.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A sanitizer sees only whole chunks, unless it is told which of their bytes have been handed out. */
#ifdef APUS_SANITIZE
#include <sanitizer/asan_interface.h>
enum { GAP_AFTER_PIECE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { GAP_AFTER_PIECE = 0 };
#endif

enum { FIRST_CHUNK_SIZE = 32 * 1024, LARGEST_CHUNK_SIZE = 4 * 1024 * 1024 };

struct ArenaChunk {
    ArenaChunk *older;
    size_t size;
    alignas(max_align_t) char bytes[];
};

static void add_chunk(Arena *arena, size_t needed) {
    size_t size = arena->chunks ? arena->chunks->size * 2 : FIRST_CHUNK_SIZE;
    if (size > LARGEST_CHUNK_SIZE)
        size = LARGEST_CHUNK_SIZE;
    if (size < needed)
        size = needed;
    ArenaChunk *chunk = malloc(sizeof(ArenaChunk) + size);
    REQUIRE(chunk, "out of memory while compiling");
    chunk->older = arena->chunks;
    chunk->size = size;
    *arena = (Arena){chunk, chunk->bytes, chunk->bytes + size};
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
}

void *arena_alloc(Arena *arena, size_t size) {
    size_t rounded = (size + GAP_AFTER_PIECE + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    if (!arena->chunks || (size_t)(arena->end - arena->next) < rounded)
        add_chunk(arena, rounded);
    void *piece = arena->next;
    arena->next += rounded;
    ASAN_UNPOISON_MEMORY_REGION(piece, size);
    return memset(piece, 0, size);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

char *arena_format_list(Arena *arena, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, measured) + 1;
    va_end(measured);
    char *text = arena_alloc(arena, size);
    vsnprintf(text, size, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_reset(Arena *arena) {
    if (!arena->chunks)
        return;
    free_chunks(arena->chunks->older);
    arena->chunks->older = NULL;
    ASAN_POISON_MEMORY_REGION(arena->chunks->bytes, (size_t)(arena->next - arena->chunks->bytes));
    arena->next = arena->chunks->bytes;
}

void arena_free(Arena *arena) {
    free_chunks(arena->chunks);
    *arena = (Arena){0};
}
