/* leaks.c: groups the objects left at exit by type and line, and searches them for a cycle. */
#include "runtime/leaks.h"

#include "base/map.h"
#include "base/vector.h"
#include "runtime/describe.h"
#include "runtime/heap.h"
#include "runtime/visit.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_LINES = 20 };

typedef enum Mark { MARK_UNSEEN, MARK_ON_PATH, MARK_DONE } Mark;

typedef struct Group {
    const char *name;
    uint32_t line;
    uint32_t order;
    size_t count;
} Group;

/* Entering an object, or leaving it once all that it holds has been searched. */
typedef struct Step {
    ApusListing *listing;
    bool leaves;
} Step;

typedef struct Search {
    Arena *arena;
    VECTOR(Step) steps;
    VECTOR(ApusListing *) path;
} Search;

static uint32_t line_of(const ApusListing *listing) {
    return apus_tables.sites[listing->site].line;
}

static void print_origin(uint32_t line) {
    if (line)
        fprintf(stderr, ", made at %s:%u", apus_name(apus_tables.header->script_path), line);
}

static int compare_groups(const void *left_item, const void *right_item) {
    const Group *left = *(Group *const *)left_item;
    const Group *right = *(Group *const *)right_item;
    if (left->count != right->count)
        return left->count > right->count ? -1 : 1;
    return left->order < right->order ? -1 : 1;
}

/* Naming a type may allocate, so the walk is bounded by `last`. */
static void print_groups(Arena *arena, const ApusListing *last) {
    VECTOR(Group *) groups = {0};
    Map by_origin = {0};
    size_t total = 0;
    for (ApusListing *listing = &apus_listings; listing != last; total++) {
        listing = listing->next;
        const ApusType *type = apus_type_of(apus_listed_object(listing));
        const void *line = (const void *)(uintptr_t)line_of(listing);
        Group *group = map_get_pair(&by_origin, type, line);
        if (!group) {
            group = ARENA_NEW(arena, Group);
            *group = (Group){.name = apus_type_name(type), .line = line_of(listing), .order = groups.count};
            VECTOR_PUSH(arena, &groups, group);
            map_put_pair(arena, &by_origin, type, line, group);
        }
        group->count++;
    }
    qsort(groups.items, groups.count, sizeof(Group *), compare_groups);
    fprintf(stderr, "apus: %zu %s leaked\n", total, total == 1 ? "object" : "objects");
    for (uint32_t i = 0; i < groups.count && i < MOST_LINES; i++) {
        fprintf(stderr, "%8zu  %s", groups.items[i]->count, groups.items[i]->name);
        print_origin(groups.items[i]->line);
        fputc('\n', stderr);
    }
    if (groups.count > MOST_LINES)
        fprintf(stderr, "          and %u more kinds\n", groups.count - MOST_LINES);
}

static void plan_step(void *state, ApusObject *object) {
    Search *search = state;
    if (object->header & APUS_IS_TRACKED)
        VECTOR_PUSH(search->arena, &search->steps, (Step){(ApusListing *)object - 1, false});
}

/* Returns the object on the path that the path's last object holds, or NULL. */
static ApusListing *find_cycle(Search *search, ApusListing *root) {
    plan_step(search, apus_listed_object(root));
    while (search->steps.count) {
        Step step = VECTOR_POP(&search->steps);
        if (step.leaves) {
            VECTOR_POP(&search->path)->mark = MARK_DONE;
        } else if (step.listing->mark == MARK_ON_PATH) {
            return step.listing;
        } else if (step.listing->mark == MARK_UNSEEN) {
            step.listing->mark = MARK_ON_PATH;
            VECTOR_PUSH(search->arena, &search->path, step.listing);
            VECTOR_PUSH(search->arena, &search->steps, (Step){step.listing, true});
            apus_visit_object(apus_listed_object(step.listing), plan_step, search);
        }
    }
    return NULL;
}

static void cross_off(void *state, ApusObject *object) {
    ApusObject **wanted = state;
    if (object == *wanted)
        *wanted = NULL;
}

static void print_link(const ApusObject *holder, ApusObject *held) {
    const ApusType *type = apus_type_of(holder);
    for (uint32_t i = 0; type->kind == APUS_KIND_CLASS && i < type->field_count; i++) {
        const ApusField *field = &type->fields[i];
        apus_visit_slots((const char *)holder + field->offset, field->type->slots, cross_off, &held);
        if (!held) {
            fprintf(stderr, ", whose '%s' holds\n", apus_name(field->name));
            return;
        }
    }
    fputs(type->kind == APUS_KIND_CONTEXT ? ", which captures\n" : ", which holds\n", stderr);
}

static void print_cycle(const Search *search, const ApusListing *start) {
    uint32_t first = 0;
    while (search->path.items[first] != start)
        first++;
    uint32_t length = search->path.count - first;
    fputs("One cycle among them:\n", stderr);
    for (uint32_t i = 0; i < length && i < MOST_LINES; i++) {
        ApusListing *listing = search->path.items[first + i];
        ApusListing *next = search->path.items[first + (i + 1) % length];
        fprintf(stderr, "    %s", apus_type_name(apus_type_of(apus_listed_object(listing))));
        print_origin(line_of(listing));
        print_link(apus_listed_object(listing), apus_listed_object(next));
    }
    if (length > MOST_LINES)
        fprintf(stderr, "    %u more objects in turn, the last of which holds\n", length - MOST_LINES);
    fputs("    the first again. Make one of these references weak or unowned.\n", stderr);
}

bool apus_report_leaks(void) {
    if (apus_listings.next == &apus_listings)
        return false;
    Arena arena = {0};
    print_groups(&arena, apus_listings.previous);
    Search search = {.arena = &arena};
    ApusListing *start = NULL;
    for (ApusListing *root = apus_listings.next; !start && root != &apus_listings; root = root->next)
        start = find_cycle(&search, root);
    if (start)
        print_cycle(&search, start);
    arena_free(&arena);
    return true;
}
