/* compilation.c: runs the compiler's phases in order, and times them. */
#include "cli/compilation.h"

#include "base/fault.h"
#include "cli/clock.h"
#include "cli/guard.h"
#include "cli/terminal.h"
#include "ir/parse.h"
#include "ir/verify.h"
#include "runtime/library.h"

#include <stdlib.h>
#include <string.h>

typedef struct Phase {
    Compilation *compilation;
    void (*work)(Compilation *compilation, void *state);
    void *state;
} Phase;

static void enter_phase(void *state) {
    const Phase *phase = state;
    phase->work(phase->compilation, phase->state);
}

void compilation_run_phase(Compilation *compilation, const char *name,
                           void (*work)(Compilation *compilation, void *state), void *state) {
    double start = clock_seconds();
    guard_run(name, enter_phase, &(Phase){compilation, work, state});
    VECTOR_PUSH(&compilation->arena, &compilation->phases, (PhaseTime){name, clock_seconds() - start});
    const DiagnosticLog *log = compilation->module->log;
    if (log->error_count == 0)
        return;
    terminal_show_progress(NULL);
    diag_print(log, stderr, terminal_uses_colour(stderr));
    exit(EXIT_REJECTED);
}

/* ---- Phases ---- */

static void check(Compilation *compilation, void *state) {
    (void)state;
    LibraryFile *library = ARENA_ARRAY(&compilation->arena, LibraryFile, apus_library_file_count);
    for (size_t i = 0; i < apus_library_file_count; i++) {
        const ApusLibraryFile *file = &apus_library_files[i];
        library[i] = (LibraryFile){file->path, file->text, file->length};
    }
    compilation->checker =
        frontend_check(compilation->module, compilation->source, library, apus_library_file_count);
}

static void lower(Compilation *compilation, void *state) {
    (void)state;
    frontend_lower(compilation->module, compilation->checker);
}

static void read_ir(Compilation *compilation, void *state) {
    (void)state;
    Module *module = compilation->module;
    if (!ir_parse_module(module, compilation->source))
        return;
    Arena scratch = {0};
    FOR_EACH (function, module->functions) {
        const char *problem = function->entry ? ir_verify(&scratch, function) : NULL;
        if (problem)
            diag_error(module->log, function->span, "%s", problem);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
}

/* Where the user's code could tell when an object is released, if anywhere. */
static Span find_release_observer(const Module *module) {
    FOR_EACH (entry, module->dispatch) {
        const Function *function = entry.implementation.function;
        if (entry.method == module->known_methods[METHOD_DEINIT] && function &&
            source_is_users(module->sources, function->span))
            return function->span;
    }
    return module->watches_counts;
}

static void optimize(Compilation *compilation, void *state) {
    (void)state;
    Module *module = compilation->module;
    if (!module->main)
        fail_usage("'%s' has no function named main", compilation->script->path);
    compilation->report = optimizer_run(module, &compilation->optimizer);
    Span observer = compilation->settings.collects_garbage ? find_release_observer(module) : (Span){0};
    if (!observer.start)
        return;
    Diagnostic *error = diag_unsupported(module->log, observer,
                                         "with --memory=gc, code that can tell when an object is released");
    diag_note(
        error, (Span){0},
        "'deinit', 'weak', 'unowned', 'ObjectIdentifier' and 'isKnownUniquelyReferenced' need --memory=rc");
}

static PassSet disabled_passes(Settings settings) {
    return settings.is_unoptimized ? optimizer_optional_passes() : settings.disabled;
}

void compilation_begin(Compilation *compilation, const Script *script, Settings settings) {
    *compilation = (Compilation){.script = script, .settings = settings};
    compilation->optimizer =
        (OptimizerOptions){.disabled = disabled_passes(settings), .verifies = settings.verifies};
    compilation->module = module_new(&compilation->arena);
    compilation->source = source_add(compilation->module->sources, script->path, script->text.bytes,
                                     (uint32_t)script->text.length, false);
    if (script->is_ir) {
        compilation_run_phase(compilation, "read", read_ir, NULL);
        return;
    }
    compilation_run_phase(compilation, "check", check, NULL);
    compilation_run_phase(compilation, "lower", lower, NULL);
}

void compilation_optimize(Compilation *compilation) {
    compilation_run_phase(compilation, "optimize", optimize, NULL);
}

/* ---- Times ---- */

static void print_time(const char *indent, const char *name, double seconds) {
    enum { NAME_WIDTH = 28 };
    fprintf(stderr, "%s%-*s %9.2f ms\n", indent, NAME_WIDTH - (int)strlen(indent), name, seconds * 1e3);
}

static void print_times(const Compilation *compilation) {
    double total = 0;
    FOR_EACH (phase, compilation->phases) {
        print_time("", phase.name, phase.seconds);
        total += phase.seconds;
        for (uint32_t i = 0; strcmp(phase.name, "optimize") == 0 && i < optimizer_pass_count(); i++)
            if (compilation->report.pass_seconds[i] > 0)
                print_time("  ", optimizer_pass(i)->name, compilation->report.pass_seconds[i]);
    }
    print_time("", "total", total);
}

void compilation_end(Compilation *compilation) {
    if (compilation->settings.times_phases)
        print_times(compilation);
    arena_free(&compilation->arena);
}

/* ---- Native code ---- */

typedef struct CodeRequest {
    JitOptions options;
    const JitKey *key;
    JitImage image;
} CodeRequest;

static void generate(Compilation *compilation, void *state) {
    CodeRequest *request = state;
    request->image = jit_compile(compilation->module, request->options, request->key);
}

JitImage compile_script(Arena *arena, const Script *script, Settings settings) {
    if (settings.collects_garbage && !jit_has_collector())
        fail_usage("--memory=gc needs the Boehm collector; install libgc-dev and build Apus again");
    if (settings.collects_garbage && settings.checks_leaks)
        fail_usage("--check-leaks needs reference counts, so it cannot be used with --memory=gc");
    CodeRequest request = {.options = {.optimizes = !settings.is_unoptimized,
                                       .counts = settings.counts,
                                       .checks_leaks = settings.checks_leaks,
                                       .collects_garbage = settings.collects_garbage}};
    JitKey key = jit_key(script->text, script->path, disabled_passes(settings), request.options);
    request.key = settings.skips_cache ? NULL : &key;
    bool watches_compiler = settings.verifies || settings.times_phases;
    if (request.key && !watches_compiler && jit_cache_find(arena, key, &request.image))
        return request.image;

    Compilation compilation;
    compilation_begin(&compilation, script, settings);
    compilation_optimize(&compilation);
    compilation_run_phase(&compilation, "generate code", generate, &request);
    if (request.image.path)
        request.image.path = arena_format(arena, "%s", request.image.path);
    compilation_end(&compilation);
    return request.image;
}
