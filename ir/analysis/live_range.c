/* live_range.c: finds a value's live range by walking back from each use to the definition. */
#include "ir/analysis/live_range.h"

#include "ir/module.h"

static bool is_address(const Value *value) {
    return value->type->kind == TYPE_ADDRESS;
}

static bool can_dangle(const Inst *user, const Value *value) {
    return is_address(value) || !type_is_trivial(user->block->function->module->types, value->type);
}

static bool captures_address(const Value *value) {
    while (ir_defined_by(value, OP_COPY_VALUE) || ir_defined_by(value, OP_RETYPE))
        value = ir_operand(value->inst, 0);
    const Inst *closure = ir_defined_by(value, OP_PARTIAL_APPLY);
    for (uint32_t i = 0; closure && i < closure->operand_count; i++)
        if (is_address(ir_operand(closure, i)))
            return true;
    return false;
}

/* A closure over an address is owned, yet it and all that it goes into depend on that address. */
static Value *closure_holder(const Use *use) {
    const Inst *user = use->user;
    bool holds =
        user->opcode == OP_COPY_VALUE || user->opcode == OP_RETYPE || user->opcode == OP_PARTIAL_APPLY;
    return holds && use->value->type->kind == TYPE_FUNCTION ? user->result : NULL;
}

Value *live_range_borrower(const Use *use) {
    const Inst *user = use->user;
    switch (user->opcode) {
    case OP_BR: {
        Value *argument = user->successors[0]->arguments.items[ir_use_index(use)];
        bool borrows =
            argument->ownership == OWNERSHIP_GUARANTEED && user->block->function->form != FORM_VALUE;
        return borrows || is_address(argument) ? argument : NULL;
    }
    case OP_BEGIN_APPLY: return ir_use_consumes(use) ? NULL : user->result;
    case OP_AGGREGATE:
    case OP_ENUM: return user->result->ownership == OWNERSHIP_GUARANTEED ? user->result : NULL;
    case OP_BEGIN_ACCESS: return user->result;
    case OP_PARTIAL_APPLY: return is_address(use->value) ? user->result : NULL;
    case OP_RETYPE: return !ir_use_consumes(use) && can_dangle(user, user->result) ? user->result : NULL;
    default:
        if (opcode_info(user->opcode)->result != RESULT_PROJECTS || ir_use_index(use) != 0)
            return NULL;
        return can_dangle(user, user->result) ? user->result : NULL;
    }
}

LiveRange *live_range_new(Arena *arena, const Function *function) {
    ir_number_insts(function);
    LiveRange *range = ARENA_NEW(arena, LiveRange);
    range->arena = arena;
    range->live_blocks = ARENA_ARRAY(arena, LiveBlock, function->block_count);
    return range;
}

LiveBlock live_range_in(const LiveRange *range, const Block *block) {
    LiveBlock state = range->live_blocks[block->id];
    return state.epoch == range->epoch ? state : (LiveBlock){0};
}

static LiveBlock *touch_block(LiveRange *range, Block *block) {
    LiveBlock *state = &range->live_blocks[block->id];
    if (state->epoch != range->epoch) {
        *state = (LiveBlock){.epoch = range->epoch, .is_live_in = range->blocks.count > 0};
        range->escapes_definition |= state->is_live_in && block == block->function->entry;
        VECTOR_PUSH(range->arena, &range->blocks, block);
    }
    return state;
}

void live_range_start(LiveRange *range, Value *value) {
    Block *block = ir_value_block(value);
    if (range->value_count < block->function->value_count) {
        range->value_count = 2 * block->function->value_count;
        range->value_epochs = ARENA_ARRAY(range->arena, uint32_t, range->value_count);
    }
    range->value = value;
    range->uses.count = range->borrowers.count = range->blocks.count = 0;
    range->escapes_definition = false;
    range->value_epochs[value->id] = ++range->epoch;
    touch_block(range, block);
}

void live_range_extend(LiveRange *range, Inst *user) {
    uint32_t visited = range->blocks.count;
    LiveBlock *state = touch_block(range, user->block);
    if (!state->last_user || state->last_user->position < user->position)
        state->last_user = user;
    while (visited < range->blocks.count) {
        const Block *block = range->blocks.items[visited++];
        FOR_EACH (predecessor, block->predecessors)
            touch_block(range, predecessor)->is_live_out = true;
    }
}

static void note_use(LiveRange *range, Use *use) {
    VECTOR_PUSH(range->arena, &range->uses, use);
    live_range_extend(range, use->user);
    Value *borrower = live_range_borrower(use);
    if (use->value != range->value && closure_holder(use) && captures_address(use->value))
        borrower = closure_holder(use);
    if (borrower && range->value_epochs[borrower->id] != range->epoch) {
        range->value_epochs[borrower->id] = range->epoch;
        VECTOR_PUSH(range->arena, &range->borrowers, borrower);
    }
}

void live_range_add_use(LiveRange *range, Use *use) {
    uint32_t visited = range->borrowers.count;
    note_use(range, use);
    while (visited < range->borrowers.count) {
        const Value *borrower = range->borrowers.items[visited++];
        FOR_USES (further, borrower)
            note_use(range, further);
    }
}

void live_range_compute(LiveRange *range, Value *value) {
    live_range_start(range, value);
    FOR_USES (use, value)
        live_range_add_use(range, use);
}

/* Whether the value is live between the instructions at `position` and the next. */
static bool is_live_past(const LiveRange *range, const Block *block, uint32_t position) {
    const Inst *definition = range->value->inst;
    if (definition && definition->block == block && position < definition->position)
        return false;
    LiveBlock state = live_range_in(range, block);
    return state.is_live_out || (state.last_user && state.last_user->position > position);
}

bool live_range_is_live_after(const LiveRange *range, const Inst *inst) {
    return is_live_past(range, inst->block, inst->position);
}

bool live_range_is_live_before(const LiveRange *range, const Inst *inst) {
    return is_live_past(range, inst->block, inst->position - 1);
}
