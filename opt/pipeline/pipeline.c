/* pipeline.c: takes one function through the phases, to a bounded fixed point. */
#include "opt/pipeline/pipeline.h"

#include "opt/arc/lifetimes.h"
#include "opt/calls/cost.h"

/* Each round resolves one more level of closures that call closures. */
enum { MOST_ROUNDS = 200 };

FunctionState *pipeline_state(Pass *pass, const Function *function) {
    Pipeline *pipeline = pass->pipeline;
    Module *module = pass->module;
    while (pipeline->states.count <= function->id) {
        FunctionState *state = ARENA_NEW(module->arena, FunctionState);
        state->family = module->functions.items[pipeline->states.count];
        VECTOR_PUSH(module->arena, &pipeline->states, state);
    }
    return pipeline->states.items[function->id];
}

bool pipeline_prepare(Pass *pass, Function *function) {
    FunctionState *state = pipeline_state(pass, function);
    if (state->progress != PROGRESS_UNSEEN)
        return true;
    if (!module_require_body(function))
        return false;
    state->progress = PROGRESS_PREPARED;
    ir_erase_unreachable_blocks(function);
    pass_verify(pass, function, "lowering");
    /* The round trip marks each point where a temporary dies, which later passes must not move. */
    if (!pass->pipeline->stays_local && lifetimes_any_observable(pass))
        pass_require_form(pass, function, FORM_OWNERSHIP);
    pass_require_form(pass, function, FORM_VALUE);
    return true;
}

static bool run_phase(Pass *pass, Phase phase, Function *function) {
    bool changed = false;
    for (PassId id = table_first_of(phase), end = table_first_of(phase + 1); id < end; id++)
        if (pass_is_on(pass, id))
            changed |= pass_run(pass, id, function);
    return changed;
}

static void run_phases(Pass *pass, Function *function) {
    Phase phase = PHASE_CLEAN;
    for (uint32_t round = 0; phase <= PHASE_SETTLED && round < MOST_ROUNDS;) {
        if (run_phase(pass, phase, function)) {
            phase = PHASE_CLEAN;
            round++;
            ir_renumber(function);
        } else {
            phase++;
        }
    }
}

bool pipeline_optimize(Pass *pass, Function *function) {
    if (!pipeline_prepare(pass, function))
        return false;
    Pipeline *pipeline = pass->pipeline;
    FunctionState *state = pipeline_state(pass, function);
    if (state->progress != PROGRESS_PREPARED)
        return state->progress == PROGRESS_DONE;
    state->progress = PROGRESS_UNDER_WAY;
    VECTOR_PUSH(pass->module->arena, &pipeline->under_way, function);
    if (!pipeline->stays_local && pass->options->stop_after != STAGE_RAW)
        run_phases(pass, function);
    pipeline->under_way.count--;
    cost_measure(pass, function, state);
    state->progress = PROGRESS_DONE;
    return true;
}

void pipeline_reopen(Pass *pass, Function *function) {
    FunctionState *state = pipeline_state(pass, function);
    if (state->progress == PROGRESS_PREPARED && !pass->pipeline->stays_local)
        return;
    state->progress = PROGRESS_PREPARED;
    VECTOR_PUSH(pass->module->arena, &pass->pipeline->reopened, function);
}

Function *pipeline_find_clone(const Pass *pass, CloneKey key) {
    return bytes_map_get(&pass->pipeline->clones, key.items, key.count * sizeof *key.items);
}

Function *pipeline_add_clone(Pass *pass, CloneKey key, const Function *original, const char *name) {
    Arena *arena = pass->module->arena;
    Function *clone = module_add_function(pass->module, name);
    clone->source_name = original->source_name;
    clone->semantics = original->semantics;
    clone->span = original->span;
    clone->flags = original->flags & ~(uint32_t)FUNCTION_NATIVE;
    FunctionState *state = pipeline_state(pass, clone);
    state->progress = PROGRESS_PREPARED;
    state->requester = pass->pipeline->under_way.count ? VECTOR_LAST(&pass->pipeline->under_way) : NULL;
    size_t size = key.count * sizeof *key.items;
    bytes_map_put(arena, &pass->pipeline->clones, arena_copy(arena, key.items, size), size, clone);
    if (pass->pipeline->stays_local)
        VECTOR_PUSH(arena, &pass->module->reachable, clone);
    pass_count(pass, "clones", 1);
    return clone;
}
