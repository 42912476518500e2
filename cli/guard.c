/* guard.c: gives the compiler a large stack, and turns its crashes into a message.
 *
 * The stack is a context rather than a thread, because a process that has had threads takes locks in the C
 * library for the rest of its life, and the script would pay for them. */
#include "cli/guard.h"

#include "base/fault.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <ucontext.h>
#include <unistd.h>

enum { STACK_SIZE = 512 << 20, GUARD_SIZE = 1 << 20, SIGNAL_STACK_SIZE = 64 << 10, CRASH_SIGNAL_COUNT = 5 };

static const int CRASH_SIGNALS[CRASH_SIGNAL_COUNT] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

/* Neither a signal handler nor the entry of a context can be given a pointer. */
static struct {
    const char *phase;
    void (*work)(void *state);
    void *state;
} guarded;

static struct iovec piece(const char *text) {
    return (struct iovec){(void *)text, strlen(text)};
}

static void report_crash(int signal_number) {
    struct iovec pieces[] = {
        piece("apus: internal error: the compiler crashed in phase '"),
        piece(guarded.phase),
        piece("' ("),
        piece(sigdescr_np(signal_number)),
        piece(").\nThis is a fault in Apus. Please report it with the script; -O0 may avoid it.\n"),
    };
    ssize_t written = writev(STDERR_FILENO, pieces, sizeof pieces / sizeof pieces[0]);
    (void)written;
    _exit(EXIT_FAULT);
}

static void enter(void) {
    guarded.work(guarded.state);
}

static void run_on_stack(char *stack) {
    ucontext_t caller;
    ucontext_t callee;
    getcontext(&callee);
    callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_SIZE};
    callee.uc_link = &caller;
    makecontext(&callee, enter, 0);
    swapcontext(&caller, &callee);
}

void guard_run(const char *phase, void (*work)(void *state), void *state) {
    /* From the bottom: the handler's stack, the guard, the work's stack. */
    size_t size = (size_t)SIGNAL_STACK_SIZE + GUARD_SIZE + STACK_SIZE;
    char *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    REQUIRE(memory != MAP_FAILED, "%s: cannot reserve the compiler's stack: %s", phase, strerror(errno));
    mprotect(memory + SIGNAL_STACK_SIZE, GUARD_SIZE, PROT_NONE);

    stack_t outer_signal_stack;
    sigaltstack(&(stack_t){.ss_sp = memory, .ss_size = SIGNAL_STACK_SIZE}, &outer_signal_stack);
    struct sigaction outer_actions[CRASH_SIGNAL_COUNT];
    for (int i = 0; i < CRASH_SIGNAL_COUNT; i++)
        sigaction(CRASH_SIGNALS[i], &(struct sigaction){.sa_handler = report_crash, .sa_flags = SA_ONSTACK},
                  &outer_actions[i]);

    guarded.phase = phase;
    guarded.work = work;
    guarded.state = state;
    run_on_stack(memory + SIGNAL_STACK_SIZE + GUARD_SIZE);

    for (int i = 0; i < CRASH_SIGNAL_COUNT; i++)
        sigaction(CRASH_SIGNALS[i], &outer_actions[i], NULL);
    sigaltstack(&outer_signal_stack, NULL);
    munmap(memory, size);
}
