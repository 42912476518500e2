/* kernel.h: the loops that the passes of this folder work on. Counted form.
 *
 * A kernel is a small loop that runs no other code, so it has no effect that outlasts a trap. A trap that it
 * is bound to reach may therefore be taken before it starts. */
#pragma once

#include "ir/analysis/flow.h"
#include "opt/pass.h"

typedef struct Kernel {
    Pass *pass;
    const Flow *flow;
    const Loop *loop;
    Inst *entry; /* the one `br` that leads into it */
} Kernel;

typedef VECTOR(Kernel) KernelList;

/* Inner ones first. */
KernelList kernels_of(Pass *pass, Function *function);
bool kernel_contains(const Kernel *kernel, const Block *block);
bool kernel_defines(const Kernel *kernel, const Value *value);
/* Those with the opcode, or all for OPCODE_COUNT. Each comes after those that dominate it. */
InstList kernel_insts(const Kernel *kernel, Opcode opcode);
/* Whether every turn that does not trap runs one of these. */
bool kernel_always_runs(const Kernel *kernel, InstList insts);
/* Whether the block does nothing but count and start the next turn. */
bool kernel_only_steps(const Kernel *kernel, const Block *block);
