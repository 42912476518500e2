/* pass.c: runs one pass, with its scratch memory, timing, remarks and verification. */
#include "base/fault.h"
#include "ir/print.h"
#include "ir/verify.h"
#include "opt/arc/lifetimes.h"
#include "opt/pipeline/pipeline.h"

#include <string.h>
#include <time.h>

bool pass_is_on(const Pass *pass, PassId id) {
    return table_row(id)->info.is_required || (pass->options->disabled >> id & 1) == 0;
}

bool pass_is_enabled(const Pass *pass, const char *name) {
    return (optimizer_passes_named(name) & ~pass->options->disabled) != 0;
}

void pass_count(Pass *pass, const char *statistic, uint64_t amount) {
    OptimizerReport *report = pass->report;
    for (uint32_t i = 0; i < report->statistics.count; i++) {
        PassStatistic *entry = &report->statistics.items[i];
        if (entry->pass == pass->info->name && strcmp(entry->name, statistic) == 0) {
            entry->count += amount;
            return;
        }
    }
    VECTOR_PUSH(pass->module->arena, &report->statistics,
                (PassStatistic){pass->info->name, statistic, amount});
}

const char *pass_title_of(Pass *pass, const Function *function) {
    Module *module = pass->module;
    if (function == module->main)
        return "top-level code";
    if ((function->flags & FUNCTION_CLOSURE) && source_is_users(module->sources, function->span))
        return arena_format(module->arena, "the closure on line %u",
                            source_position(module->sources, function->span).line);
    /* A leading underscore marks what scripts never name. */
    const char *name = function->source_name;
    if ((function->flags & FUNCTION_LIBRARY) && (name[0] == '_' || strstr(name, "._")))
        return "a helper in the library";
    return arena_format(module->arena, "'%s'", name);
}

void pass_remark(Pass *pass, Remark remark) {
    if (!pass->options->collects_remarks || !source_is_users(pass->module->sources, remark.span))
        return;
    if (!remark.pass)
        remark.pass = pass->info ? pass->info->name : "reachability";
    /* Clones and later rounds would say the same again. */
    Arena *arena = pass->module->arena;
    const char *key = arena_format(arena, "%u %s", remark.span.start, remark.message);
    if (bytes_map_get(&pass->pipeline->remarks_made, key, strlen(key)))
        return;
    bytes_map_put(arena, &pass->pipeline->remarks_made, key, strlen(key), key);
    VECTOR_PUSH(arena, &pass->report->remarks, remark);
}

void pass_verify(Pass *pass, const Function *function, const char *after) {
    if (!pass->options->verifies)
        return;
    Arena scratch = {0};
    const char *problem = ir_verify(&scratch, function);
    if (problem) {
        ir_print_function(stderr, function);
        fault("after %s, in %s: %s", after, function->name, problem);
    }
    arena_free(&scratch);
}

void pass_changed(Pass *pass, Function *function) {
    pass_verify(pass, function, pass->info->name);
    if (pass->options->observe)
        pass->options->observe(pass->options->observer_state, pass->info, function);
}

/* Passes nest when one asks for a callee to be optimized, so time goes to the innermost. */
static void charge_time(Pass *pass) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double seconds = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
    if (pass->info)
        pass->report->pass_seconds[(const PassRow *)pass->info - table_row(0)] +=
            seconds - pass->pipeline->clock;
    pass->pipeline->clock = seconds;
}

typedef struct OuterPass {
    const PassInfo *info;
    Arena *scratch;
} OuterPass;

static OuterPass enter(Pass *pass, PassId id) {
    Pipeline *pipeline = pass->pipeline;
    OuterPass outer = {pass->info, pass->scratch};
    charge_time(pass);
    pass->info = &table_row(id)->info;
    pass->scratch = pipeline->spare_arenas.count ? VECTOR_POP(&pipeline->spare_arenas)
                                                 : ARENA_NEW(pass->module->arena, Arena);
    return outer;
}

static void leave(Pass *pass, OuterPass outer) {
    charge_time(pass);
    arena_reset(pass->scratch);
    VECTOR_PUSH(pass->module->arena, &pass->pipeline->spare_arenas, pass->scratch);
    pass->info = outer.info;
    pass->scratch = outer.scratch;
}

void pass_require_form(Pass *pass, Function *function, Form form) {
    if (function->form == FORM_OWNERSHIP && form == FORM_VALUE) {
        OuterPass outer = enter(pass, PASS_place_ownership);
        lifetimes_make_implicit(pass, function);
        leave(pass, outer);
    }
    static const PassId NEXT_STEP[] = {PASS_place_ownership, PASS_lower_addresses, PASS_lower_ownership};
    for (Form step = function->form; step < form; step++)
        pass_run(pass, NEXT_STEP[step], function);
    REQUIRE(function->form == form, "%s is in the wrong form for the next pass", function->name);
}

bool pass_run(Pass *pass, PassId id, Function *function) {
    pass_require_form(pass, function, table_row(id)->form);
    OuterPass outer = enter(pass, id);
    bool changed = table_row(id)->on_function(pass, function);
    if (changed)
        pass_changed(pass, function);
    leave(pass, outer);
    return changed;
}

void pass_run_everywhere(Pass *pass, PassId id) {
    const PassRow *row = table_row(id);
    FOR_EACH (function, pass->module->reachable) {
        if (row->on_function)
            pass_run(pass, id, function);
        else
            pass_require_form(pass, function, row->form);
    }
    if (row->on_module) {
        OuterPass outer = enter(pass, id);
        row->on_module(pass);
        while (pass->pipeline->reopened.count) {
            Function *function = VECTOR_POP(&pass->pipeline->reopened);
            ir_erase_unreachable_blocks(function);
            pass_changed(pass, function);
        }
        leave(pass, outer);
    }
}
