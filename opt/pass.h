/* pass.h: what a pass is given. The passes themselves are listed in passes.def. */
#pragma once

#include "ir/builder.h"
#include "opt/optimizer.h"

typedef struct Pass {
    Module *module;
    TypeContext *types;
    Arena *scratch; /* emptied when the pass returns */
    const PassInfo *info;
    const OptimizerOptions *options;
    OptimizerReport *report;
    struct Observability *observability; /* cached by opt/arc */
    struct Summaries *summaries;         /* cached by opt/arc */
    struct Fates *fates;                 /* kept by opt/closures/remarks.c */
    struct Pipeline *pipeline;
} Pass;

bool pass_is_enabled(const Pass *pass, const char *name);
void pass_count(Pass *pass, const char *statistic, uint64_t amount);
/* Kept only if remarks are wanted and the span is the user's. `remark.pass` may be left out. */
void pass_remark(Pass *pass, Remark remark);
/* What a remark calls the function. */
const char *pass_title_of(Pass *pass, const Function *function);
/* A module pass calls this for each function that it changed, to have it verified and observed. */
void pass_changed(Pass *pass, Function *function);

/* A function pass returns whether it changed anything. A module pass works on `module->reachable`. */
#define PHASE(phase)
#define FUNCTION_PASS(entry, ...) bool entry(Pass *pass, Function *function);
#define MODULE_PASS(entry, ...) void entry(Pass *pass);
#include "opt/passes.def"
#undef PHASE
#undef FUNCTION_PASS
#undef MODULE_PASS
