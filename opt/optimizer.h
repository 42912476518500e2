/* optimizer.h: runs passes over a module. */
#pragma once

#include "ir/module.h"

typedef struct PassInfo {
    const char *name;
    const char *group; /* or NULL */
    const char *summary;
    bool is_required;
} PassInfo;

uint32_t optimizer_pass_count(void);
const PassInfo *optimizer_pass(uint32_t index);
/* Bit i stands for pass i. */
typedef uint64_t PassSet;
/* The pass or group of that name; empty if there is none. */
PassSet optimizer_passes_named(const char *name);
/* What -O0 disables. */
PassSet optimizer_optional_passes(void);

typedef enum RemarkKind { REMARK_CLOSURE, REMARK_RETAIN, REMARK_GENERIC, REMARK_CHAIN } RemarkKind;

typedef struct Remark {
    RemarkKind kind;
    bool is_missed;
    const char *pass;
    Span span; /* in the user's file */
    const char *message;
    Span cause_span;
    const char *cause; /* or NULL */
} Remark;

/* A number that a pass keeps about its own work. */
typedef struct PassStatistic {
    const char *pass;
    const char *name;
    uint64_t count;
} PassStatistic;

typedef enum Stage { STAGE_LOWERED, STAGE_RAW, STAGE_OPTIMIZED } Stage;

typedef struct OptimizerOptions {
    PassSet disabled;
    Stage stop_after; /* raw and optimized code is in ownership form */
    bool verifies;
    bool collects_remarks;
    /* Called whenever a pass has changed a function. */
    void (*observe)(void *state, const PassInfo *pass, const Function *function);
    void *observer_state;
} OptimizerOptions;

typedef struct OptimizerReport {
    double *pass_seconds; /* by pass */
    VECTOR(Remark) remarks;
    VECTOR(PassStatistic) statistics;
} OptimizerReport;

/* The whole pipeline, from `main`. Fills the module's `reachable` and `dispatch`. */
OptimizerReport optimizer_run(Module *module, const OptimizerOptions *options);
/* Just these passes, in order, on every function with a body. */
OptimizerReport optimizer_run_passes(Module *module, const OptimizerOptions *options, const uint32_t *passes,
                                     uint32_t count);
