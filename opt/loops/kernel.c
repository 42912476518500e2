/* kernel.c: finds kernels, and answers questions about their paths. */
#include "opt/loops/kernel.h"

#include "opt/arc/lifetimes.h"

/* The passes compare a kernel's instructions pair by pair. */
enum { LARGEST_KERNEL = 400 };

bool kernel_contains(const Kernel *kernel, const Block *block) {
    return flow_loop_contains(kernel->flow, kernel->loop, block);
}

bool kernel_defines(const Kernel *kernel, const Value *value) {
    return kernel_contains(kernel, ir_value_block(value));
}

static bool belongs_in_kernel(Pass *pass, const Inst *inst) {
    switch (inst->opcode) {
    case OP_STORE:
    case OP_RAW_STORE:
    case OP_BUFFER_SET_COUNT:
    case OP_RETAIN_VALUE:
    case OP_CHECK_ACCESS:
    case OP_BEGIN_ACCESS:
    case OP_END_ACCESS: return true;
    case OP_RELEASE_VALUE: return !lifetimes_is_observable(pass, ir_pointee(ir_operand(inst, 0)->type));
    default: return !(ir_effects(inst) & (EFFECT_WRITES | EFFECT_RELEASES | EFFECT_ORDERED | EFFECT_CALLS));
    }
}

static bool has_kernel_body(Pass *pass, const Loop *loop) {
    uint32_t size = 0;
    FOR_EACH (block, loop->blocks)
        FOR_INSTS (inst, block)
            if (++size > LARGEST_KERNEL || !belongs_in_kernel(pass, inst))
                return false;
    return true;
}

KernelList kernels_of(Pass *pass, Function *function) {
    KernelList kernels = {0};
    if (function->flags & (FUNCTION_COROUTINE | FUNCTION_COLD))
        return kernels;
    const Flow *flow = flow_analyze(pass->scratch, function);
    for (uint32_t i = flow->loops.count; i-- > 0;) {
        Kernel kernel = {pass, flow, flow->loops.items[i], flow_loop_entry(flow, flow->loops.items[i])};
        if (kernel.entry && has_kernel_body(pass, kernel.loop))
            VECTOR_PUSH(pass->scratch, &kernels, kernel);
    }
    return kernels;
}

InstList kernel_insts(const Kernel *kernel, Opcode opcode) {
    InstList insts = {0};
    FOR_EACH (block, kernel->loop->blocks)
        FOR_INSTS (inst, block)
            if (opcode == OPCODE_COUNT || inst->opcode == opcode)
                VECTOR_PUSH(kernel->pass->scratch, &insts, inst);
    return insts;
}

bool kernel_always_runs(const Kernel *kernel, InstList insts) {
    Arena *arena = kernel->pass->scratch;
    Block *header = kernel->loop->header;
    Map visited = {0};
    FOR_EACH (inst, insts)
        map_add(arena, &visited, inst->block);
    BlockList avoiding = {0};
    if (map_add(arena, &visited, header))
        VECTOR_PUSH(arena, &avoiding, header);
    FOR_EACH (block, avoiding) {
        for (uint32_t i = 0; i < block->last->successor_count; i++) {
            Block *next = block->last->successors[i];
            if (next == header || !kernel_contains(kernel, next))
                return false;
            if (map_add(arena, &visited, next))
                VECTOR_PUSH(arena, &avoiding, next);
        }
    }
    return true;
}

bool kernel_only_steps(const Kernel *kernel, const Block *block) {
    FOR_INSTS (inst, block)
        if (inst->opcode != OP_INTEGER && inst->opcode != OP_UNCHECKED_ADD && inst->opcode != OP_BR)
            return false;
    return block->last->successors[0] == kernel->loop->header;
}
