/* lifetimes.c: checks that each owned value is consumed once on every path, after all that borrow from it. */
#include "ir/analysis/live_range.h"
#include "ir/analysis/queries.h"
#include "ir/verify/verifier.h"

static const Inst *place_of(const Value *value) {
    return value->inst ? value->inst : value->block->first;
}

static void report_leak(Verifier *verifier, const Value *value, const Block *block) {
    if (!verifier->can_exit[block->id] || !verifier->flow->nodes[block->id].is_reachable)
        return;
    uint32_t number = 0;
    for (const Block *earlier = block->previous; earlier; earlier = earlier->previous)
        number++;
    verifier_require(verifier, false, place_of(value), "an owned %s is not consumed on a path through bb%u",
                     value->inst ? "value" : "argument of this block", number);
}

static void check_leaks(Verifier *verifier, const LiveRange *range) {
    FOR_EACH (block, range->blocks) {
        LiveBlock live = live_range_in(range, block);
        if (!live.is_live_out && !(live.last_user && ir_consumes(live.last_user, range->value)))
            report_leak(verifier, range->value, block);
        for (uint32_t i = 0; live.is_live_out && i < block->last->successor_count; i++)
            if (!live_range_in(range, block->last->successors[i]).is_live_in)
                report_leak(verifier, range->value, block->last->successors[i]);
    }
}

static void check_consumption(Verifier *verifier, const LiveRange *range, const Use *use) {
    const Inst *user = use->user;
    uint32_t index = ir_use_index(use);
    verifier_require(verifier, !live_range_is_live_after(range, user), user,
                     "operand %u is consumed, but used or borrowed later", index);
    for (uint32_t i = 0; i < user->operand_count; i++) {
        const Use *other = &user->operands[i];
        bool is_in_range = range->value_epochs[other->value->id] == range->epoch;
        if (other != use && is_in_range && (ir_is_call(user) || other->value == use->value))
            verifier_require(verifier, false, user, "operand %u is consumed while operand %u needs it", index,
                             i);
    }
}

static void check_value(Verifier *verifier, LiveRange *range, Value *value) {
    if (value->ownership == OWNERSHIP_NONE || type_is_trivial(verifier->types, value->type))
        return;
    if (value->ownership == OWNERSHIP_GUARANTEED) {
        FOR_USES (use, value)
            verifier_require(verifier, !ir_use_consumes(use), use->user,
                             "operand %u is guaranteed, and cannot be consumed", ir_use_index(use));
        return;
    }
    live_range_compute(range, value);
    if (!verifier_require(verifier, !range->escapes_definition, place_of(value),
                          "a value is borrowed where it may not be defined"))
        return;
    FOR_USES (use, value)
        if (ir_use_consumes(use))
            check_consumption(verifier, range, use);
    check_leaks(verifier, range);
}

static void check_destructure(Verifier *verifier, const Inst *destructure) {
    const Type *whole = ir_operand(destructure, 0)->type;
    uint32_t count = type_field_count(verifier->types, whole);
    uint32_t *takes = ARENA_ARRAY(verifier->arena, uint32_t, count);
    for (const Inst *next = destructure->next;
         next->opcode == OP_TAKE_FIELD && ir_operand(next, 0) == destructure->result; next = next->next)
        takes[next->index]++;
    for (uint32_t i = 0; i < count; i++) {
        const Type *field = type_field(verifier->types, whole, i);
        field = field ? type_specialize(verifier->types, field, (TypeList){0}, verifier->function->signature)
                      : NULL;
        verifier_require(verifier, !field || takes[i] == 1 || type_is_trivial(verifier->types, field),
                         destructure, "field %u must be taken at once, and once only", i);
    }
}

void verify_lifetimes(Verifier *verifier) {
    LiveRange *range = live_range_new(verifier->arena, verifier->function);
    FOR_EACH (block, verifier->flow->order) {
        FOR_EACH (argument, block->arguments) {
            verifier_require(verifier,
                             block_index == 0 || argument->ownership == OWNERSHIP_OWNED ||
                                 !type_is_address_only(verifier->types, argument->type),
                             block->first, "an address-only argument of this block is not owned");
            check_value(verifier, range, argument);
        }
        FOR_INSTS (inst, block) {
            if (inst->opcode == OP_DESTRUCTURE)
                check_destructure(verifier, inst);
            if (!inst->result)
                continue;
            bool is_built = inst->opcode == OP_AGGREGATE || inst->opcode == OP_ENUM;
            verifier_require(verifier,
                             !is_built || inst->result->ownership != OWNERSHIP_GUARANTEED ||
                                 !type_is_address_only(verifier->types, inst->result->type),
                             inst, "an address-only aggregate is not owned");
            check_value(verifier, range, inst->result);
        }
    }
}
