/* table.h: passes.def as data, and how one row is run. */
#pragma once

#include "opt/pass.h"

typedef enum Phase {
    PHASE_CLEAN,
    PHASE_CALLS,
    PHASE_CLOSURES,
    PHASE_SETTLED,
    PHASE_PROGRAM,
    PHASE_FINAL,
} Phase;

typedef enum PassId {
#define PHASE(phase)
#define FUNCTION_PASS(entry, ...) PASS_##entry,
#define MODULE_PASS(entry, ...) PASS_##entry,
#include "opt/passes.def"
#undef PHASE
#undef FUNCTION_PASS
#undef MODULE_PASS
    PASS_COUNT
} PassId;

typedef struct PassRow {
    PassInfo info;
    Form form;
    bool (*on_function)(Pass *pass, Function *function);
    void (*on_module)(Pass *pass);
} PassRow;

const PassRow *table_row(PassId id);
/* The phase's rows run from its own first to the next phase's. */
PassId table_first_of(Phase phase);

bool pass_is_on(const Pass *pass, PassId id);
/* Runs a function pass, after bringing the function into the form it needs. */
bool pass_run(Pass *pass, PassId id, Function *function);
/* Runs any pass over `module->reachable`. */
void pass_run_everywhere(Pass *pass, PassId id);
void pass_require_form(Pass *pass, Function *function, Form form);
