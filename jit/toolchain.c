/* toolchain.c: compiles the parts of a program side by side, and links them. GCC's options are chosen for the
 * sum of compile time and run time. */
#include "jit/toolchain.h"

#include "base/fault.h"
#include "jit/assembly.h"
#include "jit/generate/generator.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

static const char *const ALWAYS[] = {
    "-w",                /* libgccjit turns warnings into errors */
    "-ffp-contract=off", /* fusing would change results */
    "-fno-math-errno",
    "-fstack-clash-protection",    /* no frame may step over the guard */
    "-fno-optimize-sibling-calls", /* a trap finds the script's line on the stack */
    "-fno-plt",
    "-gdwarf-4",
    "-g1", /* lines only, in the form that perf reads */
#ifdef __SANITIZE_ADDRESS__
    "-fsanitize=address",
#endif
    NULL,
};

static const char *const WHEN_OPTIMIZING[] = {
    "-O1",
    "-finline-small-functions",
    "-finline-functions",
    "-fstrict-aliasing",
    "-fipa-sra",
    "-fipa-cp",
    "-fcaller-saves",
    "-fexpensive-optimizations", /* for the register allocator */
    "-fpeephole2",
    "-fno-thread-jumps", /* the optimizer has done that, and it takes a tenth of the time */
    "-freorder-blocks-algorithm=stc",
    "-ftree-pre",
    "-fpeel-loops",
    "-ftree-loop-vectorize",
    "-fvect-cost-model=dynamic",
    "--param=vect-epilogues-nomask=0",
    "-falign-loops=32",
    "--param=builtin-expect-probability=100", /* or slow paths take registers from their loops */
    NULL,
};

/* Unspecialized code is many small functions that mostly call, on which these passes are wasted. */
static const char *const WHEN_NOT_OPTIMIZING[] = {
    "-Og",
    "-fno-tree-fre",
    "-fno-cprop-registers",
    "-fno-forward-propagate",
    "-fno-shrink-wrap",
    "-fno-guess-branch-probability",
    "-fno-ipa-pure-const",
    "-fno-dce",
    "-fno-tree-slsr",
    "-fno-tree-copy-prop",
    "-fno-reorder-blocks",
    "-fno-combine-stack-adjustments",
    "-fno-compare-elim",
    "-fno-split-wide-types",
    "-fira-region=one",
    NULL,
};

static const char *const FOR_COLD_CODE[] = {"-O0", "-ftoplevel-reorder", NULL};

/* The time that these analyses take grows with the square of a function's length, or nearly. */
static const char *const FOR_GIANT_FUNCTIONS[] = {
    "-fno-tree-pta",
    "-fno-tree-dse",
    "-fno-dse",
    "-fno-ipa-modref",
    "-fno-tree-bit-ccp",
    "--param=sccvn-max-alias-queries-per-access=8",
    "--param=ipa-max-aa-steps=0",
    "--param=max-cse-insns=50",
    "--param=max-cselib-memory-locations=20",
    NULL,
};

const char *toolchain_processor_option(void) {
#ifdef __x86_64__
    if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) &&
        CPU_FEATURE_ACTIVE(F16C) && CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(LZCNT) &&
        CPU_FEATURE_ACTIVE(MOVBE))
        return "-march=x86-64-v3";
    return "-march=x86-64-v2";
#else
    return "-mtune=generic";
#endif
}

static void add_options(Gcc *gcc, const char *const *options) {
    for (; *options; options++)
        gcc_add_option(gcc, *options);
}

static void choose_options(Gcc *gcc, JitOptions options, Part part) {
    add_options(gcc, ALWAYS);
    gcc_add_option(gcc, toolchain_processor_option());
    add_options(gcc, !partition_is_hot(part) ? FOR_COLD_CODE
                     : options.optimizes     ? WHEN_OPTIMIZING
                                             : WHEN_NOT_OPTIMIZING);
    /* Pairing like operations only repays its time on the coordinates of vectors. */
    if (part.partition->holds_geometry[part.index])
        gcc_add_option(gcc, "-ftree-slp-vectorize");
    if (part.partition->holds_giant[part.index])
        add_options(gcc, FOR_GIANT_FUNCTIONS);
}

static _Noreturn void become(const char *const *command) {
    execvp(command[0], (char *const *)command);
    fault_of_environment("cannot run '%s' (%s); install binutils, and put it on the PATH", command[0],
                         strerror(errno));
}

/* True in the new process. */
static bool split_off(void) {
    pid_t child = fork();
    REQUIRE(child >= 0, "compiling: could not start a process: %s", strerror(errno));
    if (child == 0)
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    return child == 0;
}

/* Gives the pipe that it reads. Starting takes it longer than assembling, so it starts while GCC works. */
static int start_assembler(const char *object) {
    int ends[2];
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0, "compiling: could not make a pipe: %s", strerror(errno));
    if (split_off()) {
        dup2(ends[0], STDIN_FILENO);
        /* If standard input was closed, the pipe itself has its number. */
        fcntl(STDIN_FILENO, F_SETFD, 0);
        become((const char *[]){"as", "-o", object, NULL});
    }
    close(ends[0]);
    return ends[1];
}

static _Noreturn void build_part(Module *module, JitOptions options, Gcc *gcc, Part part, const char *object,
                                 int assembler) {
    if (!partition_is_hot(part) && part.partition->part_count > 1) {
        generate_program(module, options, gcc, part);
        gcc = gcc_new_without_unused(gcc);
    }
    choose_options(gcc, options, part);
    generate_program(module, options, gcc, part);
    const char *assembly = arena_format(module->arena, "%s.s", object);
    const char *error = gcc_compile(gcc, assembly);
    if (error)
        fault("compiling: GCC failed: %s", error);
    bool is_sent = dprintf(assembler, "%s", assembly_read_mended(module->arena, assembly)) > 0;
    /* Exiting would close it only once all of GCC's memory is given back. */
    close(assembler);
    _exit(!is_sent);
}

static void wait_for_part(void) {
    int status = 0;
    wait(&status);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAULT)
        _exit(EXIT_FAULT);
    REQUIRE(!WIFSIGNALED(status), "compiling: GCC's process ended by signal %d", WTERMSIG(status));
    REQUIRE(status == 0, "compiling: GCC or the assembler gave up; check that TMPDIR has room");
}

static uint32_t count_processors(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 ? (uint32_t)CPU_COUNT(&processors) : 1;
}

/* A name that the linker has not seen is bound when the code is loaded, but to its oldest version. */
static bool calls_maths_library(const Module *module) {
    FOR_EACH (function, module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            const char *name =
                ir_is_call(inst) && inst->callee == CALLEE_DIRECT ? inst->function->runtime_name : NULL;
            if (name && strncmp(name, "apus_", strlen("apus_")) != 0)
                return true;
        }
    }
    return false;
}

void toolchain_build(Module *module, JitOptions options, const char *folder, const char *output) {
    Arena *arena = module->arena;
    Partition partition =
        partition_module(arena, module, count_processors(), options.counts || options.checks_leaks);
    const char *command[MOST_PARTS + 8] = {"ld", "-shared", "-Bsymbolic", "--eh-frame-hdr", "-o", output};
    const char **objects = command;
    while (*objects)
        objects++;
    int assemblers[MOST_PARTS];
    for (uint32_t i = 0; i < partition.part_count; i++) {
        objects[i] = arena_format(arena, "%s/%u.o", folder, i);
        assemblers[i] = start_assembler(objects[i]);
    }
    Gcc *gcc = gcc_new(arena);
    for (uint32_t i = 0; i < partition.part_count; i++) {
        if (split_off()) {
            for (uint32_t other = i + 1; other < partition.part_count; other++)
                close(assemblers[other]);
            build_part(module, options, gcc, (Part){&partition, i}, objects[i], assemblers[i]);
        }
        close(assemblers[i]);
    }
    objects[partition.part_count] = calls_maths_library(module) ? "-l:libm.so.6" : NULL;
    for (uint32_t i = 0; i < 2 * partition.part_count; i++)
        wait_for_part();
    become(command);
}
