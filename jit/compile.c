/* compile.c: runs GCC in a child process. Its internal errors end the process that they happen in, and it
 * changes signal handlers and limits, none of which may touch the script. */
#include "jit/jit.h"

#include "base/fault.h"
#include "jit/cache.h"
#include "jit/image.h"
#include "jit/toolchain.h"
#include "runtime/collector.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OPEN_FOLDERS = 8 };

bool jit_has_collector(void) {
    return apus_has_collector();
}

static const char *make_scratch_folder(Arena *arena) {
    const char *parents[] = {getenv("TMPDIR"), P_tmpdir, "/var/tmp"};
    for (size_t i = 0; i < sizeof parents / sizeof parents[0]; i++) {
        char *folder =
            parents[i] && *parents[i] ? mkdtemp(arena_format(arena, "%s/apus-XXXXXX", parents[i])) : NULL;
        if (folder)
            return folder;
    }
    fault_of_environment("no folder for temporary files (%s); set TMPDIR to one that can be written",
                         strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position) {
    (void)status;
    (void)kind;
    (void)position;
    remove(path);
    return 0;
}

static _Noreturn void compile_in_child(Module *module, JitOptions options, const char *folder,
                                       const char *output) {
    /* The assembler and linker join its group, so one signal ends them all. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGTTOU, SIG_IGN);
    setenv("TMPDIR", folder, true);
    /* Or each tool would first load the locale. */
    setenv("LC_ALL", "C", true);
    toolchain_build(module, options, folder, output);
}

/* Returns the signal that interrupted the wait, or 0. */
static int wait_for_compiler(pid_t child, const sigset_t *awaited, int *status) {
    for (;;) {
        int number = sigwaitinfo(awaited, NULL);
        if (number == SIGCHLD && waitpid(child, status, WNOHANG) == child)
            return 0;
        if (number > 0 && number != SIGCHLD) {
            kill(-child, SIGKILL);
            waitpid(child, status, 0);
            return number;
        }
    }
}

/* Signals that would end Apus are held back until the child and its files are gone. */
static sigset_t signals_to_await(void) {
    static const int ENDING[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t awaited;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    for (size_t i = 0; i < sizeof ENDING / sizeof ENDING[0]; i++) {
        struct sigaction action;
        if (sigaction(ENDING[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&awaited, ENDING[i]);
    }
    return awaited;
}

static Text read_output(Arena *arena, const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    Text code = image_read(arena, descriptor);
    close(descriptor);
    return code;
}

static Text run_compiler(Module *module, JitOptions options) {
    sigset_t awaited = signals_to_await();
    sigset_t previous;
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &awaited, &previous);
    const char *folder = make_scratch_folder(module->arena);
    const char *output = arena_format(module->arena, "%s/script.so", folder);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        sigprocmask(SIG_SETMASK, &previous, NULL);
        compile_in_child(module, options, folder, output);
    }
    int status = 0;
    int interruption = 0;
    if (child > 0) {
        setpgid(child, child);
        interruption = wait_for_compiler(child, &awaited, &status);
        /* If one of its processes failed, the others must not go on in a folder that is being removed. */
        kill(-child, SIGKILL);
    }
    Text code = read_output(module->arena, output);
    nftw(folder, remove_entry, MOST_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    sigprocmask(SIG_SETMASK, &previous, NULL);
    if (interruption)
        raise(interruption);
    REQUIRE(child > 0, "compiling: could not start a process for GCC");
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAULT)
        exit(EXIT_FAULT);
    REQUIRE(status == 0 && code.length, "compiling: the linker gave up; check that TMPDIR has room");
    return code;
}

JitImage jit_compile(Module *module, JitOptions options, const JitKey *key) {
    Text code = run_compiler(module, options);
    return (JitImage){image_in_memory(code), key ? cache_store(module->arena, *key, code) : NULL};
}
