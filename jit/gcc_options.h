/* gcc_options.h: how GCC is to compile and link. */
#pragma once

#include "jit/gcc/gcc.h"
#include "jit/jit.h"

/* The newest instruction set that this processor has, as a GCC option. */
const char *gcc_processor_option(void);
void gcc_choose_options(Gcc *gcc, JitOptions options, bool calls_system_library);
