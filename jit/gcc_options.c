/* gcc_options.c: GCC's options, chosen for the sum of compile time and run time. */
#include "jit/gcc_options.h"

#ifdef __x86_64__
#include <sys/platform/x86.h>
#endif

static const char *const ALWAYS[] = {
    "-w",                /* libgccjit turns warnings into errors */
    "-ffp-contract=off", /* fusing would change results */
    "-fno-math-errno",
    "-fstack-clash-protection",    /* no frame may step over the guard */
    "-fno-optimize-sibling-calls", /* a trap finds the script's line on the stack */
    "-gdwarf-4",
    "-g1", /* lines only, in the form that perf reads */
#ifdef __SANITIZE_ADDRESS__
    "-fsanitize=address",
#endif
    NULL,
};

static const char *const WHEN_OPTIMIZING[] = {
    "-finline-small-functions",
    "-finline-functions",
    "-fstrict-aliasing",
    "-fipa-sra",
    "-fipa-cp",
    "-fcaller-saves",
    NULL,
};

const char *gcc_processor_option(void) {
#ifdef __x86_64__
    if (CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) &&
        CPU_FEATURE_ACTIVE(F16C) && CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(LZCNT) &&
        CPU_FEATURE_ACTIVE(MOVBE))
        return "-march=x86-64-v3";
#endif
    return "-mtune=generic";
}

static void add_options(Gcc *gcc, const char *const *options) {
    for (; *options; options++)
        gcc_add_option(gcc, *options);
}

void gcc_choose_options(Gcc *gcc, JitOptions options, bool calls_system_library) {
    gcc_set_level(gcc, options.optimizes ? 1 : 0);
    add_options(gcc, ALWAYS);
    gcc_add_option(gcc, gcc_processor_option());
    if (options.optimizes)
        add_options(gcc, WHEN_OPTIMIZING);

    /* Reading the system's libraries is most of a link. Without them, names are bound when the code is
     * loaded, but to their oldest versions. */
    gcc_add_link_option(gcc, "-nostdlib");
    gcc_add_link_option(gcc, "-Wl,-Bsymbolic");
    gcc_add_link_option(gcc, "-lgcc");
    if (calls_system_library)
        gcc_add_link_option(gcc, "-lm");
}
