/* uniqueness.c: the pass `uniqueness`. Skips the test of a buffer that is known to be unique.
 *
 * A buffer is unique if it was just made or made unique, on every path, and nothing that could copy the
 * reference has seen it since. Needs: ownership form. Keeps: everything. */
#include "opt/arc/uniqueness.h"

#include "base/bitset.h"
#include "opt/pass.h"

bool uniqueness_may_be_lost(const Use *use) {
    switch (use->user->opcode) {
    case OP_BUFFER_COUNT:
    case OP_BUFFER_CAPACITY:
    case OP_BUFFER_ELEMENT:
    case OP_BUFFER_ELEMENT_ADDR: return false;
    default: return !ir_use_consumes(use);
    }
}

static bool may_be_copied(const Value *buffer) {
    FOR_USES (use, buffer)
        if (uniqueness_may_be_lost(use))
            return true;
    return false;
}

static bool starts_unique(const Value *buffer) {
    const Inst *inst = buffer->inst;
    if (!inst)
        return buffer->block->previous && buffer->block->predecessors.items[0]->last->opcode == OP_BR;
    return uniqueness_is_kept(inst) || inst->opcode == OP_BUFFER_ALLOCATE;
}

static void doubt(Pass *pass, Bitset doubtful, Value *buffer) {
    ValueList pending = {0};
    VECTOR_PUSH(pass->scratch, &pending, buffer);
    FOR_EACH (value, pending) {
        if (!bitset_add(doubtful, value->id))
            continue;
        FOR_USES (use, value) {
            if (use->user->opcode == OP_BR)
                VECTOR_PUSH(pass->scratch, &pending,
                            use->user->successors[0]->arguments.items[ir_use_index(use)]);
            else if (use->user->opcode == OP_BUFFER_SET_COUNT)
                VECTOR_PUSH(pass->scratch, &pending, use->user->result);
        }
    }
}

static void examine(Pass *pass, Bitset doubtful, Value *value) {
    if (value && type_builtin(value->type) == BUILTIN_BUFFER &&
        (!starts_unique(value) || may_be_copied(value)))
        doubt(pass, doubtful, value);
}

bool skip_uniqueness_tests(Pass *pass, Function *function) {
    Bitset doubtful = bitset_new(pass->scratch, function->value_count);
    FOR_BLOCKS (block, function) {
        FOR_EACH (argument, block->arguments)
            examine(pass, doubtful, argument);
        FOR_INSTS (inst, block)
            examine(pass, doubtful, inst->result);
    }
    uint32_t skipped = 0;
    FOR_FUNCTION_INSTS (inst, function) {
        if (uniqueness_is_tested(inst) && !bitset_has(doubtful, ir_operand(inst, 0)->id)) {
            inst->flags |= INST_KNOWN_UNIQUE;
            skipped++;
        }
    }
    pass_count(pass, "tests skipped", skipped);
    return skipped > 0;
}
