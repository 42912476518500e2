/* toolchain.h: from a module to a shared object, through GCC, the assembler and the linker. */
#pragma once

#include "jit/jit.h"

/* The newest instruction set that this processor has, as a GCC option. */
const char *toolchain_processor_option(void);
/* For a process of its own, which it ends. Its other files go in `folder`. */
_Noreturn void toolchain_build(Module *module, JitOptions options, const char *folder, const char *output);
