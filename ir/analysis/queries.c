/* queries.c: small questions about instructions and values, and the search along control flow. */
#include "ir/analysis/queries.h"

bool ir_consumes(const Inst *inst, const Value *value) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i) == value && ir_use_consumes(&inst->operands[i]))
            return true;
    return false;
}

bool ir_is_used_outside(const Value *value, const Block *block) {
    FOR_USES (use, value)
        if (use->user->block != block)
            return true;
    return false;
}

bool ir_wraps_operands(const Inst *inst) {
    if (inst->opcode == OP_ENUM)
        return !inst->result->type->nominal->fields.items[inst->index].is_indirect;
    return inst->opcode == OP_AGGREGATE || inst->opcode == OP_RETYPE;
}

bool ir_starts_access(const Inst *inst) {
    return inst->opcode == OP_CHECK_ACCESS || inst->opcode == OP_BEGIN_ACCESS;
}

bool ir_search_forward(Arena *arena, InstList starts, Verdict (*judge)(const Inst *inst, const void *state),
                       const void *state) {
    Map seen = {0};
    while (starts.count) {
        for (const Inst *inst = VECTOR_POP(&starts); inst; inst = inst->next) {
            Verdict verdict = judge(inst, state);
            if (verdict == VERDICT_FOUND)
                return true;
            if (verdict == VERDICT_END_OF_PATH)
                break;
            for (uint32_t i = 0; i < inst->successor_count; i++)
                if (map_add(arena, &seen, inst->successors[i]))
                    VECTOR_PUSH(arena, &starts, inst->successors[i]->first);
        }
    }
    return false;
}

typedef struct AccessSearch {
    const Inst *begin;
    bool (*is_wanted)(const Inst *inst, const void *state);
    const void *state;
} AccessSearch;

static Verdict judge_in_access(const Inst *inst, const void *state) {
    const AccessSearch *search = state;
    if (inst->opcode == OP_END_ACCESS && ir_operand(inst, 0) == search->begin->result)
        return VERDICT_END_OF_PATH;
    return search->is_wanted(inst, search->state) ? VERDICT_FOUND : VERDICT_GO_ON;
}

bool ir_search_access(Arena *arena, const Inst *begin, bool (*is_wanted)(const Inst *inst, const void *state),
                      const void *state) {
    InstList starts = {0};
    VECTOR_PUSH(arena, &starts, begin->next);
    return ir_search_forward(arena, starts, judge_in_access, &(AccessSearch){begin, is_wanted, state});
}
