/* optimizer.c: the whole pipeline, from `main` to what the back end takes. */
#include "opt/optimizer.h"

#include "opt/arc/hidden_retains.h"
#include "opt/arc/remarks.h"
#include "opt/closures/remarks.h"
#include "opt/pipeline/pipeline.h"

static Pass start(Module *module, const OptimizerOptions *options, OptimizerReport *report,
                  Pipeline *pipeline) {
    report->pass_seconds = ARENA_ARRAY(module->arena, double, PASS_COUNT);
    return (Pass){
        .module = module, .types = module->types, .options = options, .report = report, .pipeline = pipeline};
}

static void finish(Pipeline *pipeline) {
    FOR_EACH (arena, pipeline->spare_arenas)
        arena_free(arena);
}

static void optimize_program(Pass *pass) {
    for (PassId id = PASS_find_reachable + 1; id < table_first_of(PHASE_FINAL); id++) {
        if (pass_is_on(pass, id)) {
            pass_run_everywhere(pass, id);
            pass_run_everywhere(pass, PASS_find_reachable);
        }
    }
}

/* We see the whole program, so a class of the user's that has no subclass never will. */
static void mark_leaf_classes(Module *module) {
    Map parents = {0};
    FOR_EACH (nominal, module->types->nominals)
        if (nominal->superclass && type_is_class(nominal->superclass))
            map_add(module->arena, &parents, nominal->superclass->nominal);
    FOR_EACH (nominal, module->types->nominals)
        if (nominal->kind == NOMINAL_CLASS && !nominal->is_library && !map_get(&parents, nominal))
            nominal->is_final = true;
}

static void run_passes(Pass *pass, PassId first, PassId end) {
    for (PassId id = first; id < end; id++)
        if (pass_is_on(pass, id))
            pass_run_everywhere(pass, id);
}

OptimizerReport optimizer_run(Module *module, const OptimizerOptions *options) {
    OptimizerReport report = {0};
    Pipeline pipeline = {0};
    Pass pass = start(module, options, &report, &pipeline);
    mark_leaf_classes(module);
    pass_run_everywhere(&pass, PASS_find_reachable);
    if (options->stop_after == STAGE_RAW) {
        pass_run_everywhere(&pass, PASS_place_ownership);
    } else {
        optimize_program(&pass);
        run_passes(&pass, table_first_of(PHASE_FINAL), PASS_lower_addresses);
        remark_remaining_closures(&pass);
        remark_hidden_retains(&pass);
        if (options->stop_after == STAGE_LOWERED) {
            run_passes(&pass, PASS_lower_addresses, PASS_COUNT);
            remarks_revise_retains(&pass);
        }
    }
    finish(&pipeline);
    return report;
}

static void list_every_body(Module *module) {
    module->reachable.count = 0;
    FOR_EACH (function, module->functions)
        if (function->entry)
            VECTOR_PUSH(module->arena, &module->reachable, function);
}

OptimizerReport optimizer_run_passes(Module *module, const OptimizerOptions *options, const uint32_t *passes,
                                     uint32_t count) {
    OptimizerReport report = {0};
    Pipeline pipeline = {.stays_local = true};
    Pass pass = start(module, options, &report, &pipeline);
    for (uint32_t i = 0; i < count; i++) {
        list_every_body(module);
        pass_run_everywhere(&pass, passes[i]);
    }
    list_every_body(module);
    finish(&pipeline);
    return report;
}
