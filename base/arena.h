/* arena.h: memory that is handed out in pieces and freed in bulk. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef struct ArenaChunk ArenaChunk;

/* A zeroed Arena is empty and ready. */
typedef struct Arena {
    ArenaChunk *chunks;
    char *next;
    char *end;
} Arena;

/* Zeroed and aligned for any type. */
void *arena_alloc(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* A copy with a terminating NUL. */
char *arena_string(Arena *arena, const char *bytes, size_t length);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
char *arena_format_list(Arena *arena, const char *format, va_list arguments)
    __attribute__((format(printf, 2, 0)));
/* Forgets every piece but keeps one chunk, for arenas that are refilled often. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);

#define ARENA_NEW(arena, Item) ((Item *)arena_alloc((arena), sizeof(Item)))
#define ARENA_ARRAY(arena, Item, count) ((Item *)arena_alloc((arena), sizeof(Item) * (size_t)(count)))
