/* runner.h: runs a script many times in child processes, with the same input each time. */
#pragma once

#include "cli/measure/json.h"
#include "cli/script.h"
#include "jit/jit.h"

/* Native code: one of Apus's images, or with `is_executable` a program of its own. */
typedef struct Runnable {
    JitImage image;
    bool is_executable;
} Runnable;

typedef struct Runner {
    const Script *script;
    FILE *input; /* as much of standard input as the first run could have read; NULL before that */
} Runner;

typedef struct Outcome {
    int status; /* as a shell gives it */
    double seconds;
    uint64_t output_hash;
    json_t *counts; /* of an image that counts: "totals" and "lines"; the caller owns it */
} Outcome;

/* The script's output is kept from the terminal, but its errors are shown if it fails. */
Outcome runner_run(Runner *runner, Runnable runnable);
void runner_free(Runner *runner);

/* The script as built by `swiftc -O`. False if swiftc is not installed. */
bool runner_build_with_swiftc(Arena *arena, const Script *script, Runnable *runnable);
