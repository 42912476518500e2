/* verifier.h: the state that the parts of the verifier share. Each part relies on those before it. */
#pragma once

#include "ir/analysis/flow.h"
#include "ir/module.h"

typedef struct Verifier {
    Arena *arena;
    TypeContext *types;
    const Function *function;
    const Flow *flow;
    bool *can_exit; /* by block id: a `return` or `throw` is reachable, so nothing may be left alive */
    const char *problem;
} Verifier;

/* Keeps the first problem only. `inst` may be NULL. Gives `holds`. */
bool verifier_require(Verifier *verifier, bool holds, const Inst *inst, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

void verify_structure(Verifier *verifier);
void verify_dominance(Verifier *verifier);
void verify_types(Verifier *verifier);
void verify_lifetimes(Verifier *verifier);
void verify_memory(Verifier *verifier);
