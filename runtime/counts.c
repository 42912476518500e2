/* counts.c: keeps the counters by site and by type, and gathers them into a report. */
#include "runtime/counts.h"

#include "runtime/collector.h"
#include "runtime/describe.h"
#include "runtime/type_layout.h"

#include <stdlib.h>

ApusTallies apus_tallies;

static bool has_reported;

void apus_counts_start(void) {
    /* A program without a table of sites charges all to site 0. */
    apus_tallies.by_site = ARENA_ARRAY(&apus_type_arena, ApusTally, apus_row_count(APUS_TABLE_SITES) + 1);
}

void apus_count_call(const ApusType *type) {
    apus_count(APUS_INDIRECT_CALLS, type->index, 1);
}

/* Adds a row unless all its counts are zero, and returns it or NULL. */
static ApusCountRow *add_row(ApusCountRow *rows, size_t *count, const ApusTally tally) {
    static const ApusTally nothing;
    if (memcmp(tally, nothing, sizeof nothing) == 0)
        return NULL;
    ApusCountRow *row = &rows[(*count)++];
    memcpy(row->counts, tally, sizeof row->counts);
    return row;
}

static void gather_places(ApusCounts *counts) {
    uint32_t site_count = apus_row_count(APUS_TABLE_SITES);
    ApusCountRow *rows = ARENA_ARRAY(&apus_type_arena, ApusCountRow, site_count);
    for (uint32_t i = 0; i < site_count; i++) {
        ApusCountRow *row = add_row(rows, &counts->place_count, apus_tallies.by_site[i]);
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
        ApusCountRow *row = add_row(rows, &counts->type_count, apus_tallies.by_type[i]);
        if (row)
            row->name = apus_type_name(&apus_types[i]);
    }
    counts->by_type = rows;
}

void apus_counts_report(const ApusRunOptions *options) {
    if (has_reported || !apus_has_mode(APUS_MODE_COUNTS) || !options->report)
        return;
    has_reported = true;
    bool collects = apus_has_mode(APUS_MODE_COLLECTS_GARBAGE);
    ApusCounts counts = {.peak_bytes = collects ? apus_collector_heap_size() : apus_tallies.peak_bytes};
    gather_places(&counts);
    gather_types(&counts);
    counts.live_at_exit = counts.totals[APUS_ALLOCATIONS] - counts.totals[APUS_FREES];
    options->report(options->report_state, &counts);
}
