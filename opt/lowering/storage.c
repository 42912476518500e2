/* storage.c: maps address-only values to storage, so that few need a slot of their own or a move.
 *
 * Projections form trees. A tree needs no test for interference: a part is defined either before the whole
 * that it goes into or after the whole that it comes from, so dominance keeps their lifetimes apart. Joining
 * two trees, for a block argument, the result or a shared slot, compares where each is occupied. */
#include "opt/lowering/storage.h"

#include "ir/analysis/live_range.h"

#include <stdlib.h>

typedef struct Planner {
    Pass *pass;
    StoragePlan plan;
} Planner;

Storage *storage_of(const StoragePlan *plan, const Value *value) {
    return value->id < plan->value_count ? plan->by_value[value->id] : NULL;
}

Storage *storage_whole(Storage *storage) {
    while (storage->kind == STORAGE_SHARED)
        storage = storage->parent;
    return storage;
}

Storage *storage_root(Storage *storage) {
    while (storage->parent)
        storage = storage->parent;
    return storage;
}

bool storage_is_indirect_case(const Inst *inst) {
    if (inst->opcode != OP_ENUM && inst->opcode != OP_TAKE_PAYLOAD)
        return false;
    const Value *whole = inst->opcode == OP_ENUM ? inst->result : ir_operand(inst, 0);
    return ir_pointee(whole->type)->nominal->fields.items[inst->index].is_indirect;
}

/* The call whose result or error is this block argument, if there is one. */
static Inst *defining_call(const Value *value) {
    if (value->inst || value->block->predecessors.count != 1)
        return NULL;
    Inst *terminator = value->block->predecessors.items[0]->last;
    return terminator->opcode == OP_TRY_APPLY ? terminator : NULL;
}

static bool is_merge(const Value *value) {
    return !value->inst && !defining_call(value);
}

static void place_by_definition(const Planner *planner, Storage *storage) {
    const Value *value = storage->value;
    const Inst *inst = value->inst;
    if (!inst) {
        const Inst *call = defining_call(value);
        if (value->block == value->block->function->entry || (call && call->successors[1] == value->block))
            storage->kind = STORAGE_GIVEN;
        return;
    }
    ResultKind result = opcode_info(inst->opcode)->result;
    bool takes_part =
        inst->opcode == OP_TAKE_FIELD || (inst->opcode == OP_TAKE_PAYLOAD && !storage_is_indirect_case(inst));
    if (result != RESULT_PROJECTS && result != RESULT_FORWARDS && !takes_part)
        return;
    const Value *base = ir_operand(inst, 0);
    storage->parent =
        storage_of(&planner->plan, inst->opcode == OP_TAKE_FIELD ? ir_operand(base->inst, 0) : base);
    if (storage->parent)
        storage->kind = STORAGE_REUSED;
    else if (result == RESULT_PROJECTS)
        storage->kind = STORAGE_GIVEN;
}

static void map_value(Planner *planner, Value *value) {
    Arena *arena = planner->pass->scratch;
    if (!value || !type_is_address_only(planner->pass->types, value->type))
        return;
    Storage *storage = ARENA_NEW(arena, Storage);
    *storage = (Storage){.type = value->type, .value = value};
    place_by_definition(planner, storage);
    planner->plan.by_value[value->id] = storage;
    VECTOR_PUSH(arena, &planner->plan.all, storage);
}

/* Whether the value is written in one step, at its definition, and its operands need no room in it. */
static bool is_written_at_once(const Planner *planner, const Value *value) {
    const Inst *inst = value->inst;
    if (!inst)
        return false;
    if (inst->opcode != OP_AGGREGATE && inst->opcode != OP_ENUM && inst->opcode != OP_INIT_EXISTENTIAL)
        return true;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (storage_of(&planner->plan, ir_operand(inst, i)))
            return false;
    return true;
}

static bool can_build_in_target(const Planner *planner, const Use *use) {
    const Value *value = use->value;
    if (!is_written_at_once(planner, value) || value->inst->next != use->user || use->next ||
        value->first_use != use)
        return false;
    /* A copy can replace the target's old value by itself. */
    return (use->user->flags & INST_INIT) || value->inst->opcode == OP_COPY_VALUE ||
           value->inst->opcode == OP_LOAD;
}

static bool has_other_consumer(const Use *use) {
    FOR_USES (other, use->value)
        if (other != use && ir_use_consumes(other))
            return true;
    return false;
}

/* An existential's place is made by an instruction that may allocate, so it cannot be asked for twice. */
static bool has_repeatable_address(const Storage *storage) {
    return storage->kind != STORAGE_IN_PLACE || storage->use->user->opcode != OP_INIT_EXISTENTIAL;
}

static bool can_build_in_result(const Planner *planner, const Use *use) {
    const Inst *user = use->user;
    switch (user->opcode) {
    case OP_INIT_EXISTENTIAL:
        /* No path may leave between making the box and filling it. */
        if (!use->value->inst || has_other_consumer(use))
            return false;
        break;
    case OP_ENUM:
    case OP_AGGREGATE: break;
    default: return false;
    }
    const Storage *whole = storage_of(&planner->plan, user->result);
    return whole && has_repeatable_address(whole) && !storage_is_indirect_case(user);
}

static void place_by_use(Planner *planner, Storage *storage) {
    FOR_USES (use, storage->value) {
        if (use->user->opcode == OP_STORE && can_build_in_target(planner, use)) {
            storage->kind = STORAGE_STORED;
        } else if (can_build_in_result(planner, use)) {
            storage->kind = STORAGE_IN_PLACE;
            storage->parent = storage_of(&planner->plan, use->user->result);
        } else {
            continue;
        }
        storage->use = use;
        return;
    }
}

/* An instruction at position p stands at 2p, which leaves room for the start of its block. */
static void record_lifetime(Planner *planner, LiveRange *range, Storage *storage) {
    Arena *arena = planner->pass->scratch;
    IntervalList *occupied = &storage_root(storage)->occupied;
    const Inst *definition = storage->value->inst;
    const Inst *call = defining_call(storage->value);
    if (call)
        VECTOR_PUSH(arena, occupied, (Interval){2 * call->position, 2 * call->position});
    live_range_compute(range, storage->value);
    FOR_EACH (block, range->blocks) {
        LiveBlock live = live_range_in(range, block);
        uint32_t start = definition && definition->block == block ? 2 * definition->position
                                                                  : 2 * block->first->position - 1;
        const Inst *last = live.is_live_out ? block->last : live.last_user;
        VECTOR_PUSH(arena, occupied, (Interval){start, last ? 2 * last->position : start});
    }
}

static bool interferes(IntervalList left, IntervalList right) {
    FOR_EACH (one, left)
        FOR_EACH (other, right)
            if (one.start <= other.end && other.start <= one.end)
                return true;
    return false;
}

static void share_if_disjoint(Planner *planner, Storage *source, Storage *target) {
    source = storage_whole(source);
    Storage *root = storage_root(target);
    if (source->kind != STORAGE_SLOT || source == root || interferes(source->occupied, root->occupied))
        return;
    source->kind = STORAGE_SHARED;
    source->parent = target;
    FOR_EACH (interval, source->occupied)
        VECTOR_PUSH(planner->pass->scratch, &root->occupied, interval);
    pass_count(planner->pass, "shared with a block argument or the result", 1);
}

static void share_across_edges(Planner *planner, const Block *block) {
    StoragePlan *plan = &planner->plan;
    if (block->last->opcode == OP_RETURN && plan->result)
        share_if_disjoint(planner, storage_of(plan, ir_operand(block->last, 0)), plan->result);
    FOR_EACH (argument, block->arguments) {
        Storage *target = storage_of(plan, argument);
        if (target && is_merge(argument))
            FOR_EACH (predecessor, block->predecessors)
                share_if_disjoint(planner, storage_of(plan, ir_operand(predecessor->last, argument_index)),
                                  target);
    }
}

/* One end of the span from the first to the last position at which a slot is occupied. */
typedef struct SlotEvent {
    uint64_t order;
    bool is_start;
    Storage *slot;
} SlotEvent;

typedef VECTOR(Storage *) StorageList;

static int compare_events(const void *left, const void *right) {
    uint64_t one = ((const SlotEvent *)left)->order;
    uint64_t other = ((const SlotEvent *)right)->order;
    return (one > other) - (one < other);
}

static void apply_slot_event(Pass *pass, Map *free_slots, SlotEvent event) {
    StorageList *unused = map_get(free_slots, event.slot->type);
    if (!unused) {
        unused = ARENA_NEW(pass->scratch, StorageList);
        map_put(pass->scratch, free_slots, event.slot->type, unused);
    }
    if (!event.is_start) {
        VECTOR_PUSH(pass->scratch, unused, storage_whole(event.slot));
    } else if (unused->count) {
        event.slot->kind = STORAGE_SHARED;
        event.slot->parent = VECTOR_POP(unused);
        pass_count(pass, "slots used again", 1);
    }
}

static void share_slots(Planner *planner) {
    Arena *arena = planner->pass->scratch;
    VECTOR(SlotEvent) events = {0};
    FOR_EACH (slot, planner->plan.all) {
        if (slot->kind != STORAGE_SLOT)
            continue;
        Interval span = slot->occupied.items[0];
        FOR_EACH (interval, slot->occupied) {
            span.start = interval.start < span.start ? interval.start : span.start;
            span.end = interval.end > span.end ? interval.end : span.end;
        }
        VECTOR_PUSH(arena, &events, (SlotEvent){(uint64_t)(2 * span.start) << 32 | slot_index, true, slot});
        VECTOR_PUSH(arena, &events,
                    (SlotEvent){(uint64_t)(2 * span.end + 1) << 32 | slot_index, false, slot});
    }
    if (events.count)
        qsort(events.items, events.count, sizeof(SlotEvent), compare_events);
    Map free_slots = {0};
    FOR_EACH (event, events)
        apply_slot_event(planner->pass, &free_slots, event);
}

StoragePlan storage_plan(Pass *pass, Function *function, BlockList order) {
    Planner planner = {pass, {.value_count = function->value_count}};
    StoragePlan *plan = &planner.plan;
    plan->by_value = ARENA_ARRAY(pass->scratch, Storage *, function->value_count);
    if (type_is_address_only(pass->types, function->result)) {
        plan->result = ARENA_NEW(pass->scratch, Storage);
        *plan->result = (Storage){.kind = STORAGE_GIVEN, .type = function->result};
    }
    FOR_EACH (block, order) {
        FOR_EACH (argument, block->arguments)
            map_value(&planner, argument);
        FOR_INSTS (inst, block)
            map_value(&planner, inst->result);
    }
    for (uint32_t i = plan->all.count; i-- > 0;)
        if (plan->all.items[i]->kind == STORAGE_SLOT)
            place_by_use(&planner, plan->all.items[i]);
    LiveRange *range = live_range_new(pass->scratch, function);
    FOR_EACH (storage, plan->all)
        if (storage_root(storage)->kind == STORAGE_SLOT)
            record_lifetime(&planner, range, storage);
    for (uint32_t i = order.count; i-- > 0;)
        share_across_edges(&planner, order.items[i]);
    share_slots(&planner);
    return planner.plan;
}
