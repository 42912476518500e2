/* ownership.c: the pass `ownership`. Spells out copies and destroys by liveness.
 *
 * An owned value moves into its last use if that consumes it, and is destroyed right after it otherwise.
 * Every other consuming use gets a copy.
 * Needs: value form. Makes: ownership form. Keeps: the block graph. */
#include "ir/analysis/queries.h"
#include "opt/arc/lifetimes.h"
#include "opt/arc/placement.h"

/* Positions are spread out, so that numbering a new instruction seldom disturbs the next. */
enum { POSITION_STRIDE = 16 };

void placement_number(Inst *inst) {
    inst->position = inst->previous ? inst->previous->position + 1 : 1;
    for (; inst->next && inst->next->position <= inst->position; inst = inst->next)
        inst->next->position = inst->position + 1;
}

static Builder after_inst(Inst *inst) {
    while (inst->next->opcode == OP_TAKE_FIELD)
        inst = inst->next;
    return builder_after(inst);
}

static Builder at_start(Block *block) {
    return builder_at_start(block, block->first->site);
}

Builder placement_after_definition(const Value *value) {
    return value->inst ? after_inst(value->inst) : at_start(value->block);
}

bool placement_is_projection(const Use *use) {
    const Inst *user = use->user;
    ResultKind kind = opcode_info(user->opcode)->result;
    return (kind == RESULT_PROJECTS || kind == RESULT_FORWARDS) && user->opcode != OP_LOAD_BORROW &&
           ir_use_index(use) == 0 && user->result->ownership == OWNERSHIP_GUARANTEED;
}

/* What is put together from constants without allocating is a constant too. */
static bool is_constant(Pass *pass, const Inst *inst) {
    const Type *type = inst->result->type;
    if (inst->opcode == OP_ENUM && inst->operand_count == 0)
        return true;
    if (inst->opcode != OP_AGGREGATE &&
        (inst->opcode != OP_ENUM || type->nominal->fields.items[inst->index].is_indirect))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->ownership != OWNERSHIP_NONE)
            return false;
    return !type_is_address_only(pass->types, type);
}

static void reset_ownership(Pass *pass, Block *block) {
    FOR_EACH (argument, block->arguments)
        if (block != block->function->entry)
            argument->ownership =
                type_is_trivial(pass->types, argument->type) ? OWNERSHIP_NONE : OWNERSHIP_OWNED;
    FOR_INSTS (inst, block)
        if (inst->result)
            inst->result->ownership =
                is_constant(pass, inst) ? OWNERSHIP_NONE : ir_result_ownership(inst, inst->result->type);
}

Placement placement_start(Pass *pass, Function *function) {
    ir_erase_unreachable_blocks(function);
    Placement placement = {pass, function, flow_analyze(pass->scratch, function),
                           live_range_new(pass->scratch, function), live_range_new(pass->scratch, function)};
    function->form = FORM_OWNERSHIP;
    FOR_EACH (block, placement.flow->order) {
        reset_ownership(pass, block);
        FOR_INSTS (inst, block)
            inst->position *= POSITION_STRIDE;
    }
    return placement;
}

static void copy_for(Use *use) {
    Builder builder = builder_before(use->user);
    Value *copy = build_value(&builder, OP_COPY_VALUE, use->value->type, VALUES(use->value));
    placement_number(copy->inst);
    ir_set_operand(use->user, ir_use_index(use), copy);
}

static void destroy_at(Pass *pass, Builder builder, Value *value) {
    Opcode ending = builder.block->last->opcode;
    if ((ending == OP_TRAP || ending == OP_UNREACHABLE) && !lifetimes_is_observable(pass, value->type))
        return;
    placement_number(build(&builder, OP_DESTROY_VALUE, NULL, VALUES(value)));
}

static bool is_needed_by_other_operand(const LiveRange *range, const Use *use) {
    for (uint32_t i = 0; i < use->user->operand_count; i++) {
        const Use *other = &use->user->operands[i];
        if (other != use && other->value->id < range->value_count &&
            range->value_epochs[other->value->id] == range->epoch)
            return true;
    }
    return false;
}

/* Variables are still in scope when a program traps, though nothing says so on that path. */
static bool turns_to_trap(const Placement *placement, const Block *from, const Block *to) {
    const FlowNode *nodes = placement->flow->nodes;
    return to->first->opcode == OP_TRAP || (nodes[to->id].is_dead_end && !nodes[from->id].is_dead_end);
}

static void destroy_on_leaving(const Placement *placement, const LiveRange *range, const Block *block) {
    for (uint32_t i = 0; i < block->last->successor_count; i++) {
        Block *successor = block->last->successors[i];
        if (!live_range_in(range, successor).is_live_in &&
            !(turns_to_trap(placement, block, successor) &&
              lifetimes_is_observable(placement->pass, range->value->type)))
            destroy_at(placement->pass, at_start(successor), range->value);
    }
}

static void destroy_in_block(const Placement *placement, const LiveRange *range, Block *block) {
    Pass *pass = placement->pass;
    Value *value = range->value;
    LiveBlock live = live_range_in(range, block);
    if (!live.is_live_out && !live.last_user) {
        destroy_at(pass, placement_after_definition(value), value);
    } else if (!live.is_live_out && ir_consumes(live.last_user, value)) {
        return;
    } else if (!live.is_live_out && live.last_user != block->last) {
        destroy_at(pass, after_inst(live.last_user), value);
    } else {
        destroy_on_leaving(placement, range, block);
    }
}

static void place_owner(Placement *placement, Value *value) {
    LiveRange *range = placement->range;
    live_range_compute(range, value);
    FOR_EACH (use, range->uses)
        if (use->value == value && ir_use_consumes(use) &&
            (live_range_is_live_after(range, use->user) || is_needed_by_other_operand(range, use)))
            copy_for(use);
    FOR_EACH (block, range->blocks)
        destroy_in_block(placement, range, block);
}

static void sort_value(Pass *pass, Value *value, ValueList *owners) {
    if (value->ownership == OWNERSHIP_NONE || type_is_trivial(pass->types, value->type))
        return;
    if (value->ownership == OWNERSHIP_OWNED)
        VECTOR_PUSH(pass->scratch, owners, value);
    else
        FOR_USES (use, value)
            if (ir_use_consumes(use))
                copy_for(use);
}

/* Owners go in order of definition, so those that die at one point do so in the reverse of it. */
void placement_finish(Placement *placement) {
    Pass *pass = placement->pass;
    ValueList values = {0};
    FOR_EACH (block, placement->flow->order) {
        FOR_EACH (argument, block->arguments)
            VECTOR_PUSH(pass->scratch, &values, argument);
        FOR_INSTS (inst, block)
            if (inst->result)
                VECTOR_PUSH(pass->scratch, &values, inst->result);
    }
    ValueList owners = {0};
    FOR_EACH (value, values)
        sort_value(pass, value, &owners);
    FOR_EACH (owner, owners)
        place_owner(placement, owner);
    FOR_FUNCTION_INSTS (inst, placement->function)
        if (inst->opcode == OP_END_LIFETIME)
            ir_erase(inst);
}

bool place_ownership(Pass *pass, Function *function) {
    Placement placement = placement_start(pass, function);
    placement_detach_parts(&placement);
    placement_finish(&placement);
    return true;
}
