/* map.h: hash tables in an arena. A zeroed table is empty. Neither can be iterated, so no address
 * ever decides an order. */
#pragma once

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct MapEntry MapEntry;

/* From a pair of pointers, compared by identity, to a pointer. An absent key gives NULL. */
typedef struct Map {
    MapEntry *entries;
    uint32_t count;
    uint32_t capacity;
} Map;

void *map_get(const Map *map, const void *key);
void map_put(Arena *arena, Map *map, const void *key, const void *value);
void *map_get_pair(const Map *map, const void *first, const void *second);
void map_put_pair(Arena *arena, Map *map, const void *first, const void *second, const void *value);
/* Uses the map as a set. True if the key is new. */
bool map_add(Arena *arena, Map *map, const void *key);

/* From a string of bytes, compared by content, to a pointer. */
typedef struct BytesMap {
    Map table;
} BytesMap;

void *bytes_map_get(const BytesMap *map, const void *key, size_t size);
/* Keeps `key` itself, which must outlive the map. */
void bytes_map_put(Arena *arena, BytesMap *map, const void *key, size_t size, const void *value);
