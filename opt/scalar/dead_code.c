/* dead_code.c: the pass `dead-code`. Marks what effects depend on, through block arguments, and deletes the
 * rest. What may trap is an effect. An observable release is one too, through its `end_lifetime`. */
#include "base/bitset.h"
#include "opt/pass.h"

typedef struct Marker {
    Arena *arena;
    Bitset live;
    ValueList pending;
} Marker;

static bool has_effect(const Inst *inst) {
    if (inst->opcode == OP_APPLY && inst->callee == CALLEE_DIRECT && inst->function->flags & FUNCTION_PURE)
        return false;
    if (inst->opcode == OP_LOAD && inst->flags & INST_TAKE)
        return true;
    return !inst->result || ir_effects(inst) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_IDENTITY | EFFECT_READS);
}

static void mark(Marker *marker, Value *value) {
    if (bitset_add(marker->live, value->id))
        VECTOR_PUSH(marker->arena, &marker->pending, value);
}

static void mark_operands(Marker *marker, const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        mark(marker, ir_operand(inst, i));
}

static bool takes_branches(const Block *block) {
    return block->predecessors.count && block->predecessors.items[0]->last->opcode == OP_BR;
}

static void mark_incoming(Marker *marker, const Value *argument) {
    if (!takes_branches(argument->block))
        return;
    uint32_t index = 0;
    while (argument->block->arguments.items[index] != argument)
        index++;
    FOR_EACH (predecessor, argument->block->predecessors)
        mark(marker, ir_operand(predecessor->last, index));
}

static Bitset find_live_values(Pass *pass, const Function *function) {
    Marker marker = {pass->scratch, bitset_new(pass->scratch, function->value_count), {0}};
    FOR_FUNCTION_INSTS (inst, function) {
        if (inst->opcode == OP_BR || !has_effect(inst))
            continue;
        if (inst->result)
            mark(&marker, inst->result);
        else
            mark_operands(&marker, inst);
    }
    while (marker.pending.count) {
        const Value *value = VECTOR_POP(&marker.pending);
        if (value->inst)
            mark_operands(&marker, value->inst);
        else
            mark_incoming(&marker, value);
    }
    return marker.live;
}

bool remove_dead_code(Pass *pass, Function *function) {
    Bitset live = find_live_values(pass, function);
    InstList dead = {0};
    FOR_FUNCTION_INSTS (inst, function) {
        if (inst->result && !bitset_has(live, inst->result->id)) {
            VECTOR_PUSH(pass->scratch, &dead, inst);
            ir_set_operands(inst, NO_VALUES);
        }
    }
    bool changed = dead.count > 0;
    FOR_BLOCKS (block, function) {
        for (uint32_t i = takes_branches(block) ? block->arguments.count : 0; i-- > 0;) {
            Value *argument = block->arguments.items[i];
            if (!bitset_has(live, argument->id)) {
                ir_remove_argument(block, i);
                changed = true;
            }
        }
    }
    FOR_EACH (inst, dead)
        ir_erase(inst);
    return changed;
}
