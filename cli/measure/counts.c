/* counts.c: groups and sorts the runtime's rows of counts. */
#include "cli/measure/counts.h"

#include <stdlib.h>
#include <string.h>

const char *const COUNTER_NAMES[APUS_COUNTER_COUNT] = {
#define COUNTER(enumerator, name) name,
    APUS_COUNTERS(COUNTER)
#undef COUNTER
};

static void add_counters(json_t *object, const uint64_t *counts) {
    for (int i = 0; i < APUS_COUNTER_COUNT; i++)
        json_object_set_new(object, COUNTER_NAMES[i], json_integer((json_int_t)counts[i]));
}

json_t *counts_totals(const ApusCounts *counts) {
    json_t *totals = json_object();
    add_counters(totals, counts->totals);
    json_object_set_new(totals, "live_at_exit", json_integer((json_int_t)counts->live_at_exit));
    json_object_set_new(totals, "peak_bytes", json_integer((json_int_t)counts->peak_bytes));
    return totals;
}

/* Releases and frees follow from these, wherever they come to happen. */
static uint64_t cost(const ApusCountRow *row) {
    return row->counts[APUS_RETAINS] + row->counts[APUS_ALLOCATIONS] + row->counts[APUS_INDIRECT_CALLS];
}

static int compare_descending(uint64_t first, uint64_t second) {
    return (first < second) - (first > second);
}

static int compare_keys(const void *left, const void *right) {
    const ApusCountRow *first = left;
    const ApusCountRow *second = right;
    return first->line == second->line  ? strcmp(first->name, second->name)
           : first->line < second->line ? -1
                                        : 1;
}

static int compare_costs(const void *left, const void *right) {
    const ApusCountRow *first = left;
    const ApusCountRow *second = right;
    int order = compare_descending(cost(first), cost(second));
    if (order == 0)
        order = compare_descending(first->counts[APUS_RELEASES], second->counts[APUS_RELEASES]);
    return order ? order : compare_keys(first, second);
}

/* Adds up the rows that have the same key, and returns how many remain. */
static size_t merge_rows(ApusCountRow *rows, size_t count) {
    qsort(rows, count, sizeof *rows, compare_keys);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept == 0 || compare_keys(&rows[kept - 1], &rows[i]) != 0)
            rows[kept++] = rows[i];
        else
            for (int counter = 0; counter < APUS_COUNTER_COUNT; counter++)
                rows[kept - 1].counts[counter] += rows[i].counts[counter];
    }
    return kept;
}

json_t *counts_rows(const ApusCounts *counts, Grouping grouping) {
    Arena arena = {0};
    bool by_line = grouping == GROUP_BY_LINE;
    size_t count = grouping == GROUP_BY_TYPE ? counts->type_count : counts->place_count;
    ApusCountRow *rows = arena_copy(&arena, grouping == GROUP_BY_TYPE ? counts->by_type : counts->by_place,
                                    count * sizeof *rows);
    for (size_t i = 0; i < count; i++) {
        rows[i].line = by_line ? rows[i].line : 0;
        rows[i].name = by_line || !rows[i].name ? "" : rows[i].name;
    }
    count = merge_rows(rows, count);
    qsort(rows, count, sizeof *rows, compare_costs);
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *row = by_line ? json_pack("{si}", "line", (int)rows[i].line)
                              : json_pack("{so}", "name", json_from_text(rows[i].name));
        add_counters(row, rows[i].counts);
        json_array_append_new(array, row);
    }
    arena_free(&arena);
    return array;
}
