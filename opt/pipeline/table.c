/* table.c: the table of passes, and finding one by name. */
#include "opt/pipeline/table.h"

#include <string.h>

_Static_assert(PASS_COUNT <= sizeof(PassSet) * 8, "a PassSet has a bit for each pass");

static const PassRow ROWS[] = {
#define PHASE(phase)
#define FUNCTION_PASS(entry, name, group, required, form, summary)                                           \
    {{name, group, summary, required}, form, entry, NULL},
#define MODULE_PASS(entry, name, group, required, form, summary)                                             \
    {{name, group, summary, required}, form, NULL, entry},
#include "opt/passes.def"
#undef PHASE
#undef FUNCTION_PASS
#undef MODULE_PASS
};

/* True for each line of the table that starts a phase. */
static const bool STARTS_PHASE[] = {
#define PHASE(phase) true,
#define FUNCTION_PASS(...) false,
#define MODULE_PASS(...) false,
#include "opt/passes.def"
#undef PHASE
#undef FUNCTION_PASS
#undef MODULE_PASS
};

const PassRow *table_row(PassId id) {
    return &ROWS[id];
}

PassId table_first_of(Phase phase) {
    uint32_t phases_seen = 0;
    for (uint32_t line = 0; line < sizeof STARTS_PHASE; line++)
        if (STARTS_PHASE[line] && phases_seen++ == phase)
            return (PassId)(line - phase);
    return PASS_COUNT;
}

uint32_t optimizer_pass_count(void) {
    return PASS_COUNT;
}

const PassInfo *optimizer_pass(uint32_t index) {
    return &ROWS[index].info;
}

PassSet optimizer_passes_named(const char *name) {
    PassSet set = 0;
    for (uint32_t i = 0; i < PASS_COUNT; i++) {
        const PassInfo *info = &ROWS[i].info;
        if (strcmp(info->name, name) == 0 || (info->group && strcmp(info->group, name) == 0))
            set |= (PassSet)1 << i;
    }
    return set;
}

PassSet optimizer_optional_passes(void) {
    PassSet set = 0;
    for (uint32_t i = 0; i < PASS_COUNT; i++)
        set |= (PassSet)!ROWS[i].info.is_required << i;
    return set;
}
