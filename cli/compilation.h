/* compilation.h: takes a script through the compiler's phases. A phase that finds mistakes in the program
 * prints them and exits with EXIT_REJECTED. */
#pragma once

#include "cli/script.h"
#include "frontend/frontend.h"
#include "jit/jit.h"

typedef struct PhaseTime {
    const char *name;
    double seconds;
} PhaseTime;

typedef struct Compilation {
    Arena arena;
    const Script *script;
    Settings settings;
    Module *module;
    const SourceFile *source;
    Checker *checker;
    OptimizerOptions optimizer; /* may be adjusted before `compilation_optimize` */
    OptimizerReport report;
    VECTOR(PhaseTime) phases;
} Compilation;

/* Checks and lowers the script, or reads it if it is IR. */
void compilation_begin(Compilation *compilation, const Script *script, Settings settings);
/* Any other work on the module, timed and guarded like the phases here. */
void compilation_run_phase(Compilation *compilation, const char *name,
                           void (*work)(Compilation *compilation, void *state), void *state);
void compilation_optimize(Compilation *compilation);
/* Shows the times if they were asked for, and frees the module. */
void compilation_end(Compilation *compilation);

/* All the phases, or none if the cache has their result. */
JitImage compile_script(Arena *arena, const Script *script, Settings settings);
