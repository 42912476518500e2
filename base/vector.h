/* vector.h: growable arrays in an arena. A zeroed vector is empty. */
#pragma once

#include "base/arena.h"

#include <stdint.h>

#define VECTOR(Item)                                                                                         \
    struct {                                                                                                 \
        Item *items;                                                                                         \
        uint32_t count;                                                                                      \
        uint32_t capacity;                                                                                   \
    }

/* Returns `items`, or a larger copy if there is no room for one more. */
void *vector_make_room(Arena *arena, void *items, uint32_t count, uint32_t *capacity, size_t item_size);

/* The item is evaluated first, so computing it may push to the same vector. */
#define VECTOR_PUSH(arena, vector, ...)                                                                      \
    do {                                                                                                     \
        __typeof__(*(vector)->items) pushed_item = __VA_ARGS__;                                              \
        if ((vector)->count >= (vector)->capacity)                                                           \
            (vector)->items = vector_make_room((arena), (void *)(vector)->items, (vector)->count,            \
                                               &(vector)->capacity, sizeof(pushed_item));                    \
        (vector)->items[(vector)->count++] = pushed_item;                                                    \
    } while (0)

#define VECTOR_POP(vector) ((vector)->items[--(vector)->count])
#define VECTOR_LAST(vector) ((vector)->items[(vector)->count - 1])

/* Binds `item` to a copy of each element, also of those pushed meanwhile. `break` and `continue` work. */
#define FOR_EACH(item, vector)                                                                               \
    for (uint32_t item##_index = 0, item##_open = 1; item##_open; item##_open = 0)                           \
        for (__typeof__(*(vector).items) item;                                                               \
             item##_index < (vector).count && ((item) = (vector).items[item##_index], (void)(item), 1);      \
             item##_index++)
