/* run.c: starts a program on a large, guarded stack, and ends the process. */
#include "runtime/run.h"

#include "base/fault.h"
#include "runtime/environment.h"
#include "runtime/garbage.h"
#include "runtime/heap.h"
#include "runtime/leaks.h"
#include "runtime/lifetime.h"
#include "runtime/process.h"
#include "runtime/support/output.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

enum { LARGEST_STACK = 1 << 30, GUARD_SIZE = 1 << 20, SIGNAL_STACK_SIZE = 1 << 20 };

static const ApusRunOptions *run_options;
static char *stack_bottom;
static size_t stack_size;

int64_t apus_argument_count(void) {
    return run_options->argument_count;
}

const char *apus_argument(int64_t index) {
    return run_options->arguments[index];
}

void apus_end_process(int32_t status) {
    apus_output_flush();
    apus_counts_report(run_options);
    fflush(NULL);
    _exit(status);
}

static _Noreturn void end_after_leak_check(int32_t status) {
    apus_output_flush();
    apus_counts_report(run_options);
    bool has_leaked = apus_has_mode(APUS_MODE_CHECKS_LEAKS) && apus_report_leaks();
    apus_end_process(has_leaked && status == EXIT_OK ? EXIT_LEAKED : status);
}

void apus_exit(int32_t status) {
    if (apus_has_mode(APUS_MODE_CHECKS_LEAKS))
        apus_unlist_objects_in_use();
    end_after_leak_check(status);
}

void apus_finish(void) {
    if (!apus_has_mode(APUS_MODE_COUNTS | APUS_MODE_CHECKS_LEAKS))
        apus_end_process(EXIT_OK);
    apus_stop_deinits();
}

static void on_memory_fault(int number, siginfo_t *details, void *context) {
    (void)context;
    if ((size_t)((char *)details->si_addr - stack_bottom) < GUARD_SIZE)
        apus_trap("Stack overflow: the calls in progress need more than %zu MB", stack_size >> 20);
    apus_output_flush();
    fault("running: signal %d at address %p", number, details->si_addr);
}

static char *map_stack(size_t size) {
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    REQUIRE(memory != MAP_FAILED, "running: no memory for the stack: %s", strerror(errno));
    return memory;
}

static void make_guarded_stack(void) {
    /* Under a limit on address space, most of it is left to the heap. */
    struct rlimit limit;
    getrlimit(RLIMIT_AS, &limit);
    stack_size =
        limit.rlim_cur / 4 < LARGEST_STACK ? limit.rlim_cur / 4 / GUARD_SIZE * GUARD_SIZE : LARGEST_STACK;
    stack_bottom = map_stack(stack_size);
    mprotect(stack_bottom, GUARD_SIZE, PROT_NONE);
    sigaltstack(&(stack_t){.ss_sp = map_stack(SIGNAL_STACK_SIZE), .ss_size = SIGNAL_STACK_SIZE}, NULL);
    sigaction(SIGSEGV,
              &(struct sigaction){.sa_sigaction = on_memory_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              NULL);
}

static void run_script(void) {
    apus_heap_start(stack_bottom + stack_size);
    apus_lifetimes_start();
    apus_counts_start();
    apus_types_load();
    apus_environment_load();
    apus_tables.program->code[APUS_CODE_MAIN]();
    apus_finish();

    apus_state.site = 0;
    apus_tables.program->code[APUS_CODE_RELEASE_GLOBALS]();
    end_after_leak_check(EXIT_OK);
}

void apus_run(const ApusProgram *program, const ApusRunOptions *options) {
    run_options = options;
    apus_tables_load(program);
    make_guarded_stack();
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = stack_bottom, .ss_size = stack_size};
    context.uc_link = NULL;
    makecontext(&context, run_script, 0);
    setcontext(&context);
    fault("running: could not switch stacks: %s", strerror(errno));
}
