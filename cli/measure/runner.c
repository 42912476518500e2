/* runner.c: child processes whose streams are files in memory. */
#include "cli/measure/runner.h"

#include "base/fault.h"
#include "cli/clock.h"
#include "cli/measure/counts.h"
#include "cli/terminal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { CHUNK_SIZE = 64 << 10, SIGNAL_STATUS_BASE = 128, STATUS_NOT_FOUND = 127 };

static FILE *new_memory_file(void) {
    FILE *file = fdopen(memfd_create("apus", MFD_CLOEXEC), "w+");
    REQUIRE(file, "measuring: cannot make a file in memory: %s", strerror(errno));
    return file;
}

/* Like `fork`, but the child does not outlive this process. */
static pid_t start_child(void) {
    fflush(NULL);
    pid_t child = fork();
    REQUIRE(child >= 0, "measuring: cannot start a process: %s", strerror(errno));
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child;
}

static int wait_for(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? SIGNAL_STATUS_BASE + WTERMSIG(status) : WEXITSTATUS(status);
}

/* ---- Input ---- */

/* Standard input may never end, so it is recorded as the first run reads it rather than ahead of time. A
 * terminal counts as empty. Returns the recording process, and the descriptor for that run to read. */
static pid_t start_recording(FILE *recording, int *input) {
    int ends[2];
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0, "measuring: cannot make a pipe: %s", strerror(errno));
    pid_t recorder = start_child();
    if (recorder == 0) {
        char chunk[CHUNK_SIZE];
        ssize_t size = 0;
        bool is_open = !isatty(STDIN_FILENO);
        while (is_open && (size = read(STDIN_FILENO, chunk, sizeof chunk)) > 0)
            is_open = write(fileno(recording), chunk, (size_t)size) == size &&
                      write(ends[1], chunk, (size_t)size) == size;
        _exit(EXIT_OK);
    }
    close(ends[1]);
    *input = ends[0];
    return recorder;
}

/* ---- One run ---- */

typedef struct Streams {
    int input;
    FILE *output;
    FILE *errors;
    FILE *counts;
} Streams;

static void send_counts(void *state, const ApusCounts *counts) {
    json_t *message =
        json_pack("{soso}", "totals", counts_totals(counts), "lines", counts_rows(counts, GROUP_BY_LINE));
    json_save(message, state, "the counts");
    json_decref(message);
}

static _Noreturn void become(const Script *script, Runnable runnable, const Streams *streams) {
    dup2(streams->input, STDIN_FILENO);
    dup2(fileno(streams->output), STDOUT_FILENO);
    dup2(fileno(streams->errors), STDERR_FILENO);
    if (runnable.is_executable) {
        fexecve(runnable.image.descriptor, script->arguments, environ);
        fault("measuring: cannot run swiftc's build: %s", strerror(errno));
    }
    jit_run(runnable.image,
            &(ApusRunOptions){script->argument_count, script->arguments, send_counts, streams->counts});
}

static uint64_t hash_contents(FILE *file) {
    rewind(file);
    uint64_t hash = 0;
    char chunk[CHUNK_SIZE];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        hash = XXH64(chunk, size, hash);
    return hash;
}

static void show_contents(FILE *file) {
    terminal_show_progress(NULL);
    rewind(file);
    char chunk[CHUNK_SIZE];
    for (size_t size = 0; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        fwrite(chunk, 1, size, stderr);
}

static Outcome run_with_input(const Script *script, Runnable runnable, int input) {
    Streams streams = {input, new_memory_file(), new_memory_file(), new_memory_file()};
    double start = clock_seconds();
    pid_t child = start_child();
    if (child == 0)
        become(script, runnable, &streams);
    Outcome outcome = {.status = wait_for(child)};
    outcome.seconds = clock_seconds() - start;
    outcome.output_hash = hash_contents(streams.output);
    rewind(streams.counts);
    outcome.counts = json_loadf(streams.counts, 0, NULL);
    if (outcome.status != EXIT_OK)
        show_contents(streams.errors);
    fclose(streams.output);
    fclose(streams.errors);
    fclose(streams.counts);
    return outcome;
}

Outcome runner_run(Runner *runner, Runnable runnable) {
    if (runner->input) {
        lseek(fileno(runner->input), 0, SEEK_SET);
        return run_with_input(runner->script, runnable, fileno(runner->input));
    }
    runner->input = new_memory_file();
    int input = -1;
    pid_t recorder = start_recording(runner->input, &input);
    Outcome outcome = run_with_input(runner->script, runnable, input);
    kill(recorder, SIGKILL);
    wait_for(recorder);
    close(input);
    return outcome;
}

void runner_free(Runner *runner) {
    if (runner->input)
        fclose(runner->input);
}

/* ---- swiftc ---- */

static int run_swiftc(const Script *script, const char *executable, const sigset_t *signal_mask) {
    FILE *source = new_memory_file();
    fwrite(script->text.bytes, 1, script->text.length, source);
    rewind(source);
    pid_t child = start_child();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, signal_mask, NULL);
        dup2(fileno(source), STDIN_FILENO);
        dup2(STDERR_FILENO, STDOUT_FILENO);
        execlp("swiftc", "swiftc", "-O", "-suppress-warnings", "-lm", "-swift-version", "5", "-module-name",
               "main", "-o", executable, "-", (char *)NULL);
        _exit(STATUS_NOT_FOUND);
    }
    fclose(source);
    return wait_for(child);
}

bool runner_build_with_swiftc(Arena *arena, const Script *script, Runnable *runnable) {
    /* A signal waits until the folder is gone again. */
    sigset_t all_signals;
    sigset_t outer_mask;
    sigfillset(&all_signals);
    sigprocmask(SIG_BLOCK, &all_signals, &outer_mask);
    const char *parent = getenv("TMPDIR");
    char *folder = mkdtemp(arena_format(arena, "%s/apus-XXXXXX", parent && *parent ? parent : P_tmpdir));
    REQUIRE(folder, "measuring: cannot make a temporary folder: %s", strerror(errno));
    const char *executable = arena_format(arena, "%s/main", folder);
    int status = run_swiftc(script, executable, &outer_mask);
    *runnable =
        (Runnable){.image = {.descriptor = open(executable, O_RDONLY | O_CLOEXEC)}, .is_executable = true};
    unlink(executable);
    rmdir(folder);
    sigprocmask(SIG_SETMASK, &outer_mask, NULL);
    REQUIRE(status == EXIT_OK || status == STATUS_NOT_FOUND, "measuring: swiftc could not build '%s'",
            script->path);
    return status == EXIT_OK;
}
