/* detach_parts.c: gives ownership to each part that outlives the value it was projected from.
 *
 * Keeping the whole alive instead would delay a deinit, or leave a spare reference that makes a buffer copy
 * itself. Where a struct, tuple or enum dies, it is taken apart, and later uses of its parts read the pieces.
 * Any other part is copied where it is projected. */
#include "ir/analysis/queries.h"
#include "ir/cloner.h"
#include "opt/arc/lifetimes.h"
#include "opt/arc/placement.h"

/* A point where the whole dies without being consumed. */
typedef struct Frontier {
    Builder builder;
    ValueList pieces; /* by field, or the one payload; empty until it is taken apart */
    Map versions;     /* a projection made before this point, to the same made of the pieces */
} Frontier;

typedef struct Detacher {
    Placement *placement;
    Arena *arena;
    ValueList owners;
    Value *whole;
    LiveRange *whole_range; /* without the uses of its parts */
    LiveRange *part_range;
    Map frontiers; /* (whole, block) to the Frontier that dominates the block's end, or to `no_frontier` */
    Frontier no_frontier;
} Detacher;

typedef VECTOR(Use *) UseList;

/* One `extract` for each field, straight after the definition, so that none keeps the whole alive. */
static void gather_extracts(Detacher *detacher, Value *whole) {
    Inst **extracts = NULL;
    FOR_USES (use, whole) {
        Inst *user = use->user;
        if (user->opcode != OP_EXTRACT)
            continue;
        if (!extracts)
            extracts = ARENA_ARRAY(detacher->arena, Inst *,
                                   type_field_count(detacher->placement->pass->types, whole->type));
        if (extracts[user->index]) {
            ir_replace_uses(user->result, extracts[user->index]->result);
            ir_erase(user);
            continue;
        }
        Builder place = placement_after_definition(whole);
        ir_move(user, place.block, place.before);
        placement_number(user);
        extracts[user->index] = user;
    }
}

static bool is_after_whole(const Detacher *detacher, const Use *use) {
    const Inst *user = use->user;
    if (live_range_is_live_after(detacher->whole_range, user))
        return false;
    return !live_range_is_live_before(detacher->whole_range, user) ||
           (ir_consumes(user, detacher->whole) && !ir_use_consumes(use));
}

static UseList late_uses(Detacher *detacher, Value *part) {
    UseList late = {0};
    live_range_compute(detacher->part_range, part);
    FOR_EACH (use, detacher->part_range->uses)
        if (is_after_whole(detacher, use))
            VECTOR_PUSH(detacher->arena, &late, use);
    return late;
}

static Frontier *new_frontier(Detacher *detacher, Builder builder) {
    Frontier *frontier = ARENA_NEW(detacher->arena, Frontier);
    frontier->builder = builder;
    return frontier;
}

static bool is_in_range(const LiveRange *range, const Block *block) {
    return live_range_in(range, block).epoch == range->epoch;
}

/* NULL if the answer is the same as for the block's dominator. */
static Frontier *own_frontier(Detacher *detacher, Block *block) {
    const LiveRange *range = detacher->whole_range;
    bool is_inside = is_in_range(range, block);
    Block *last = is_inside ? block : detacher->placement->flow->nodes[block->id].dominator;
    if (!is_in_range(range, last))
        return NULL;
    LiveBlock live = live_range_in(range, last);
    if (!live.is_live_out && ir_consumes(live.last_user, detacher->whole))
        return &detacher->no_frontier;
    if (is_inside)
        return new_frontier(detacher, builder_after(live.last_user));
    if (!live.is_live_out && live.last_user != last->last)
        return NULL;
    if (block->predecessors.count > 1)
        return &detacher->no_frontier;
    return new_frontier(detacher, builder_at_start(block, block->first->site));
}

/* The one point where the whole dies on the way to a late use in `block`. NULL if there are several. */
static Frontier *frontier_of(Detacher *detacher, Block *block) {
    BlockList path = {0};
    Frontier *frontier = NULL;
    for (; !frontier; block = detacher->placement->flow->nodes[block->id].dominator) {
        VECTOR_PUSH(detacher->arena, &path, block);
        frontier = map_get_pair(&detacher->frontiers, detacher->whole, block);
        if (!frontier)
            frontier = own_frontier(detacher, block);
    }
    FOR_EACH (step, path)
        map_put_pair(detacher->arena, &detacher->frontiers, detacher->whole, step, frontier);
    return frontier == &detacher->no_frontier ? NULL : frontier;
}

static bool is_made_late(const Detacher *detacher, const Value *value) {
    return value->inst && !live_range_is_live_before(detacher->whole_range, value->inst);
}

static bool can_remake(const Detacher *detacher, const Value *value) {
    for (; value != detacher->whole; value = ir_operand(value->inst, 0))
        if (!value->inst || !value->inst->operand_count || !placement_is_projection(value->inst->operands))
            return false;
    return true;
}

static bool can_be_taken(Detacher *detacher, const Value *part, UseList late) {
    if (part->inst->opcode != OP_EXTRACT && part->inst->opcode != OP_ENUM_PAYLOAD)
        return false;
    FOR_EACH (use, late)
        if (!frontier_of(detacher, use->user->block) ||
            !(is_made_late(detacher, use->value) || can_remake(detacher, use->value)))
            return false;
    return true;
}

static Value *take_piece(Detacher *detacher, Frontier *frontier, Opcode opcode, Value *base, uint32_t index) {
    Value *piece = build_projection(&frontier->builder, opcode, base, index);
    placement_number(piece->inst);
    VECTOR_PUSH(detacher->arena, &detacher->owners, piece);
    return piece;
}

static void take_apart(Detacher *detacher, Frontier *frontier, const Inst *projection) {
    Value *whole = detacher->whole;
    if (projection->opcode == OP_ENUM_PAYLOAD) {
        VECTOR_PUSH(detacher->arena, &frontier->pieces,
                    take_piece(detacher, frontier, OP_TAKE_PAYLOAD, whole, projection->index));
        return;
    }
    TypeContext *types = detacher->placement->pass->types;
    uint32_t count = type_field_count(types, whole->type);
    frontier->pieces = (ValueList){ARENA_ARRAY(detacher->arena, Value *, count), count, count};
    Value *remains = build_value(&frontier->builder, OP_DESTRUCTURE, type_void(types), VALUES(whole));
    placement_number(remains->inst);
    /* Backwards, so that the fields that nothing uses die in their declared order. */
    for (uint32_t i = count; i-- > 0;)
        if (!type_is_trivial(types, ir_projection_type(detacher->placement->function, OP_EXTRACT, whole, i)))
            frontier->pieces.items[i] = take_piece(detacher, frontier, OP_TAKE_FIELD, remains, i);
}

static Value *version_at(Detacher *detacher, Frontier *frontier, const Value *value) {
    const Inst *projection = value->inst;
    Value *base = ir_operand(projection, 0);
    if (base == detacher->whole) {
        if (!frontier->pieces.count)
            take_apart(detacher, frontier, projection);
        return frontier->pieces.items[projection->opcode == OP_EXTRACT ? projection->index : 0];
    }
    Value *version = map_get(&frontier->versions, value);
    if (!version) {
        Cloner cloner = {.scratch = detacher->arena, .target = detacher->placement->function};
        cloner_map(&cloner, base, version_at(detacher, frontier, base));
        version = cloner_copy(&cloner, &frontier->builder, projection)->result;
        version->ownership = OWNERSHIP_GUARANTEED;
        placement_number(version->inst);
        map_put(detacher->arena, &frontier->versions, value, version);
    }
    return version;
}

static bool has_only_extracts(const Value *value) {
    FOR_USES (use, value)
        if (use->user->opcode != OP_EXTRACT)
            return false;
    return true;
}

static void copy_part(Detacher *detacher, Value *part) {
    if (has_only_extracts(part)) {
        gather_extracts(detacher, part);
        FOR_USES (use, part)
            if (placement_is_projection(use) && late_uses(detacher, use->user->result).count)
                copy_part(detacher, use->user->result);
        return;
    }
    Builder builder = builder_after(part->inst);
    Inst *copy = build(&builder, OP_COPY_VALUE, part->type, NO_VALUES);
    ir_replace_uses(part, copy->result);
    ir_append_operand(copy, part);
    placement_number(copy);
    VECTOR_PUSH(detacher->arena, &detacher->owners, copy->result);
}

/* A copy made on one path cannot be what a block argument borrows. */
static bool flows_into_argument(Detacher *detacher, Value *part) {
    live_range_compute(detacher->part_range, part);
    FOR_EACH (borrower, detacher->part_range->borrowers)
        if (!borrower->inst)
            return true;
    return false;
}

/* Emptying a cell that may be shared costs a retain for each field, so one that is only read stays whole. */
static bool stays_in_cell(Detacher *detacher, const Value *part, UseList late) {
    const Value *whole = detacher->whole;
    if (part->inst->opcode != OP_ENUM_PAYLOAD ||
        !whole->type->nominal->fields.items[part->inst->index].is_indirect ||
        lifetimes_is_observable(detacher->placement->pass, whole->type))
        return false;
    FOR_EACH (use, late)
        if (ir_use_consumes(use) || !frontier_of(detacher, use->user->block))
            return false;
    return true;
}

static ValueList find_parts(Detacher *detacher) {
    ValueList parts = {0};
    live_range_start(detacher->whole_range, detacher->whole);
    FOR_USES (use, detacher->whole) {
        Inst *user = use->user;
        if (placement_is_projection(use) && !flows_into_argument(detacher, user->result)) {
            VECTOR_PUSH(detacher->arena, &parts, user->result);
            live_range_extend(detacher->whole_range, user);
        } else {
            live_range_add_use(detacher->whole_range, use);
        }
    }
    return parts;
}

static void erase_unused_projections(Value *value) {
    FOR_USES (use, value) {
        if (!placement_is_projection(use))
            continue;
        erase_unused_projections(use->user->result);
        if (!use->user->result->first_use)
            ir_erase(use->user);
    }
}

static void detach_parts(Detacher *detacher) {
    ValueList parts = find_parts(detacher);
    ValueList copied = {0};
    UseList redirected = {0};
    FOR_EACH (part, parts) {
        UseList late = late_uses(detacher, part);
        if (!late.count || stays_in_cell(detacher, part, late))
            continue;
        if (!can_be_taken(detacher, part, late)) {
            VECTOR_PUSH(detacher->arena, &copied, part);
            continue;
        }
        FOR_EACH (use, late)
            if (!is_made_late(detacher, use->value))
                VECTOR_PUSH(detacher->arena, &redirected, use);
    }
    FOR_EACH (use, redirected)
        ir_set_operand(use->user, ir_use_index(use),
                       version_at(detacher, frontier_of(detacher, use->user->block), use->value));
    FOR_EACH (part, copied)
        copy_part(detacher, part);
    erase_unused_projections(detacher->whole);
}

/* A `retype` that borrowed its operand takes it over once that is owned. */
static bool prepare_owner(Detacher *detacher, Value *owner) {
    bool has_parts = false;
    FOR_USES (use, owner) {
        if (use->user->opcode == OP_RETYPE && placement_is_projection(use) &&
            !flows_into_argument(detacher, use->user->result)) {
            use->user->result->ownership = OWNERSHIP_OWNED;
            VECTOR_PUSH(detacher->arena, &detacher->owners, use->user->result);
        }
        has_parts |= use->user->opcode == OP_EXTRACT || placement_is_projection(use);
    }
    return has_parts;
}

void placement_detach_parts(Placement *placement) {
    Detacher detacher = {.placement = placement,
                         .arena = placement->pass->scratch,
                         .whole_range = placement->range,
                         .part_range = placement->other_range};
    FOR_EACH (block, placement->flow->order) {
        FOR_EACH (argument, block->arguments)
            if (argument->ownership == OWNERSHIP_OWNED)
                VECTOR_PUSH(detacher.arena, &detacher.owners, argument);
        FOR_INSTS (inst, block)
            if (inst->result && inst->result->ownership == OWNERSHIP_OWNED)
                VECTOR_PUSH(detacher.arena, &detacher.owners, inst->result);
    }
    FOR_EACH (owner, detacher.owners) {
        if (type_is_trivial(placement->pass->types, owner->type) || !prepare_owner(&detacher, owner))
            continue;
        detacher.whole = owner;
        gather_extracts(&detacher, owner);
        detach_parts(&detacher);
    }
}
