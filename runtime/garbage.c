/* garbage.c: an object with more references than the listed objects hold is held by a variable, and so it and
 * all that it leads to are in use.
 *
 * The script may have stopped halfway through a change, so a word counts only if it is a listed object. */
#include "runtime/garbage.h"

#include "base/map.h"
#include "base/vector.h"
#include "runtime/heap.h"
#include "runtime/visit.h"

typedef struct Census {
    Arena arena;
    Map holders; /* by listed object: how many references the listed objects hold; NULL once it is unlisted */
    VECTOR(ApusObject *) unvisited;
} Census;

static void count_holder(void *state, ApusObject *object) {
    Census *census = state;
    int64_t *holders = map_get(&census->holders, object);
    if (holders)
        ++*holders;
}

static void note_use(void *state, ApusObject *object) {
    Census *census = state;
    if (!map_get(&census->holders, object))
        return;
    map_put(&census->arena, &census->holders, object, NULL);
    VECTOR_PUSH(&census->arena, &census->unvisited, object);
}

void apus_unlist_objects_in_use(void) {
    Census census = {0};
    VECTOR(ApusObject *) objects = {0};
    for (ApusListing *listing = apus_listings.next; listing != &apus_listings; listing = listing->next) {
        VECTOR_PUSH(&census.arena, &objects, apus_listed_object(listing));
        map_put(&census.arena, &census.holders, apus_listed_object(listing),
                ARENA_NEW(&census.arena, int64_t));
    }
    FOR_EACH (object, objects)
        apus_visit_object(object, count_holder, &census);
    FOR_EACH (object, objects)
        if (object->header / APUS_ONE_REFERENCE + 1 > *(int64_t *)map_get(&census.holders, object))
            note_use(&census, object);
    while (census.unvisited.count) {
        ApusObject *object = VECTOR_POP(&census.unvisited);
        apus_visit_object(object, note_use, &census);
        apus_unlist(object);
    }
    arena_free(&census.arena);
}
