/* map.c: open addressing with linear probing, for both kinds of key. */
#include "base/map.h"

#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef enum KeyKind { KEY_IDENTITY, KEY_BYTES } KeyKind;

typedef struct Key {
    const void *pointer;
    uintptr_t extra; /* the second pointer, or the number of bytes */
    uint32_t hash;   /* never zero, which marks a free entry */
} Key;

struct MapEntry {
    Key key;
    const void *value;
};

static Key make_key(const void *pointer, uintptr_t extra, uint64_t hash) {
    return (Key){pointer, extra, (uint32_t)(hash >> 32) | UINT32_C(1) << 31};
}

static Key identity_key(const void *first, const void *second) {
    const uint64_t golden_ratio = UINT64_C(0x9E3779B97F4A7C15);
    uint64_t hash = (uintptr_t)first * golden_ratio;
    hash = (hash ^ hash >> 29 ^ (uintptr_t)second) * golden_ratio;
    return make_key(first, (uintptr_t)second, hash);
}

static Key bytes_key(const void *bytes, size_t size) {
    return make_key(bytes, size, XXH3_64bits(bytes, size));
}

static bool keys_equal(Key left, Key right, KeyKind kind) {
    if (left.hash != right.hash || left.extra != right.extra)
        return false;
    if (kind == KEY_IDENTITY)
        return left.pointer == right.pointer;
    return left.extra == 0 || memcmp(left.pointer, right.pointer, left.extra) == 0;
}

/* The entry that holds the key, or the free one where it belongs. */
static MapEntry *find(const Map *map, Key key, KeyKind kind) {
    uint32_t mask = map->capacity - 1;
    uint32_t index = key.hash & mask;
    while (map->entries[index].key.hash && !keys_equal(map->entries[index].key, key, kind))
        index = (index + 1) & mask;
    return &map->entries[index];
}

static void grow(Arena *arena, Map *map) {
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 8;
    map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
    for (uint32_t i = 0; i < old.capacity; i++)
        if (old.entries[i].key.hash)
            *find(map, old.entries[i].key, KEY_IDENTITY) = old.entries[i];
}

static void *get(const Map *map, Key key, KeyKind kind) {
    return map->count ? (void *)find(map, key, kind)->value : NULL;
}

static void put(Arena *arena, Map *map, Key key, KeyKind kind, const void *value) {
    if (map->count * 3 >= map->capacity * 2)
        grow(arena, map);
    MapEntry *entry = find(map, key, kind);
    map->count += entry->key.hash == 0;
    *entry = (MapEntry){key, value};
}

void *map_get(const Map *map, const void *key) {
    return map_get_pair(map, key, NULL);
}

void map_put(Arena *arena, Map *map, const void *key, const void *value) {
    map_put_pair(arena, map, key, NULL, value);
}

void *map_get_pair(const Map *map, const void *first, const void *second) {
    return get(map, identity_key(first, second), KEY_IDENTITY);
}

void map_put_pair(Arena *arena, Map *map, const void *first, const void *second, const void *value) {
    put(arena, map, identity_key(first, second), KEY_IDENTITY, value);
}

bool map_add(Arena *arena, Map *map, const void *key) {
    if (map_get(map, key))
        return false;
    map_put(arena, map, key, key);
    return true;
}

void *bytes_map_get(const BytesMap *map, const void *key, size_t size) {
    return get(&map->table, bytes_key(key, size), KEY_BYTES);
}

void bytes_map_put(Arena *arena, BytesMap *map, const void *key, size_t size, const void *value) {
    put(arena, &map->table, bytes_key(key, size), KEY_BYTES, value);
}
