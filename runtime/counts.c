/* counts.c: keeps the counters by site and by type, and gathers them into a report. */
#include "runtime/counts.h"

#include "runtime/collector.h"
#include "runtime/describe.h"
#include "runtime/state.h"
#include "runtime/type_layout.h"

#include <stdlib.h>

typedef uint64_t Tally[APUS_COUNTER_COUNT];

static Tally *by_site; /* NULL while nothing is counted */
static Tally by_type[APUS_TYPE_LIMIT];
static uint64_t live_bytes;
static uint64_t peak_bytes;

void apus_counts_start(void) {
    if (apus_has_mode(APUS_MODE_COUNTS))
        by_site = ARENA_ARRAY(&apus_type_arena, Tally, apus_row_count(APUS_TABLE_SITES));
}

void apus_count(ApusCounter counter, const ApusType *type) {
    if (!by_site)
        return;
    by_site[apus_state.site][counter]++;
    by_type[type->index][counter]++;
}

void apus_count_allocation(const ApusType *type, size_t size) {
    apus_count(APUS_ALLOCATIONS, type);
    if (type->kind == APUS_KIND_CONTEXT || (type->kind == APUS_KIND_BOX && type->detail))
        apus_count(APUS_CLOSURE_ALLOCATIONS, type);
    live_bytes += size;
    if (live_bytes > peak_bytes)
        peak_bytes = live_bytes;
}

void apus_count_free(const ApusType *type, size_t size) {
    apus_count(APUS_FREES, type);
    live_bytes -= size;
}

void apus_count_call(const ApusType *type) {
    apus_count(APUS_INDIRECT_CALLS, type);
}

/* Adds a row unless all its counts are zero, and returns it or NULL. */
static ApusCountRow *add_row(ApusCountRow *rows, size_t *count, const Tally tally) {
    static const Tally nothing;
    if (memcmp(tally, nothing, sizeof nothing) == 0)
        return NULL;
    ApusCountRow *row = &rows[(*count)++];
    memcpy(row->counts, tally, sizeof row->counts);
    return row;
}

static void gather_places(ApusCounts *counts, const Tally *tallies) {
    uint32_t site_count = apus_row_count(APUS_TABLE_SITES);
    ApusCountRow *rows = ARENA_ARRAY(&apus_type_arena, ApusCountRow, site_count);
    for (uint32_t i = 0; i < site_count; i++) {
        ApusCountRow *row = add_row(rows, &counts->place_count, tallies[i]);
        if (!row)
            continue;
        row->line = apus_tables.sites[i].line;
        row->name = apus_name(apus_tables.sites[i].text);
        for (uint32_t counter = 0; counter < APUS_COUNTER_COUNT; counter++)
            counts->totals[counter] += row->counts[counter];
    }
    counts->by_place = rows;
}

static void gather_types(ApusCounts *counts) {
    uint32_t type_count = apus_type_count();
    ApusCountRow *rows = ARENA_ARRAY(&apus_type_arena, ApusCountRow, type_count);
    for (uint32_t i = 0; i < type_count; i++) {
        ApusCountRow *row = add_row(rows, &counts->type_count, by_type[i]);
        if (row)
            row->name = apus_type_name(&apus_types[i]);
    }
    counts->by_type = rows;
}

void apus_counts_report(const ApusRunOptions *options) {
    Tally *tallies = by_site;
    by_site = NULL;
    if (!tallies || !options->report)
        return;
    bool collects = apus_has_mode(APUS_MODE_COLLECTS_GARBAGE);
    ApusCounts counts = {.peak_bytes = collects ? apus_collector_heap_size() : peak_bytes};
    gather_places(&counts, tallies);
    gather_types(&counts);
    counts.live_at_exit = counts.totals[APUS_ALLOCATIONS] - counts.totals[APUS_FREES];
    options->report(options->report_state, &counts);
}
