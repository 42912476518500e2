/* borrowing.c: a value may borrow if, for as long as it is used, no memory on the way to it is written, and
 * each owner at the far end is alive or can be kept alive at no cost. */
#include "opt/arc/borrowing.h"

#include "ir/analysis/queries.h"
#include "opt/arc/lifetimes.h"

enum { MOST_MEMBERS = 24, MOST_STEPS = 6000 };

typedef struct Member {
    Value *value;
    Opcode opcode;   /* that defined it as an owner */
    bool is_renamed; /* a `retype` of another member, whose check covers it */
} Member;

/* Values that become borrowers together or not at all. */
typedef struct Trial {
    Borrowing *borrowing;
    Pass *pass;
    Arena arena;
    VECTOR(Member) members;
    uint32_t steps;
} Trial;

/* What one member borrows from, and where it is used. */
typedef struct Loan {
    Value *value;
    Map seen;
    VECTOR(Location) locations;
    ValueList owners;
    InstList users;
    InstList extent; /* all that runs while it is needed */
    bool is_consumed;
    bool is_lent_on; /* to a block argument that is settled already */
} Loan;

static bool is_merge(const Value *value) {
    return !value->inst && value->block->previous &&
           value->block->predecessors.items[0]->last->opcode == OP_BR;
}

static bool is_put_together(const Value *value) {
    const Inst *inst = value->inst;
    if (inst && inst->opcode == OP_ENUM)
        return !value->type->nominal->fields.items[inst->index].is_indirect;
    return inst && inst->opcode == OP_AGGREGATE;
}

static bool can_borrow(Pass *pass, const Value *value) {
    if (value->ownership != OWNERSHIP_OWNED || !value->first_use)
        return false;
    if (is_merge(value) || is_put_together(value))
        return !type_is_address_only(pass->types, value->type);
    if (ir_defined_by(value, OP_LOAD))
        return !(value->inst->flags & INST_TAKE);
    return ir_defined_by(value, OP_COPY_VALUE) || ir_defined_by(value, OP_RETYPE);
}

static void enlist(Trial *trial, Value *value, bool is_renamed) {
    VECTOR_PUSH(&trial->arena, &trial->members,
                (Member){value, value->inst ? value->inst->opcode : OP_BR, is_renamed});
    value->ownership = OWNERSHIP_GUARANTEED;
    FOR_USES (use, value)
        if (use->user->opcode == OP_RETYPE && use->user->result->ownership == OWNERSHIP_OWNED)
            enlist(trial, use->user->result, true);
    if (ir_defined_by(value, OP_LOAD))
        value->inst->opcode = OP_LOAD_BORROW;
    else if (ir_defined_by(value, OP_COPY_VALUE))
        value->inst->opcode = OP_RETYPE;
}

static bool is_member(const Trial *trial, const Value *value) {
    FOR_EACH (member, trial->members)
        if (member.value == value)
            return true;
    return false;
}

static void find_lenders(Trial *trial, Loan *loan, Value *value) {
    bool is_address = value->type->kind == TYPE_ADDRESS;
    if ((value->ownership == OWNERSHIP_NONE && !is_address) || ++trial->steps > MOST_STEPS ||
        !map_add(&trial->arena, &loan->seen, value))
        return;
    const Inst *inst = value->inst;
    if (value->ownership == OWNERSHIP_OWNED) {
        VECTOR_PUSH(&trial->arena, &loan->owners, value);
    } else if (is_merge(value)) {
        FOR_EACH (predecessor, value->block->predecessors)
            find_lenders(trial, loan, ir_operand(predecessor->last, ir_argument_position(value)));
    } else if (inst) {
        if (inst->opcode == OP_LOAD_BORROW)
            VECTOR_PUSH(&trial->arena, &loan->locations, location_of(ir_operand(inst, 0)));
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (live_range_borrower(&inst->operands[i]))
                find_lenders(trial, loan, ir_operand(inst, i));
    }
}

/* A block argument answers for its own uses. What is consumed is copied just before. */
static void find_users(Trial *trial, Loan *loan, const Value *value) {
    FOR_USES (use, value) {
        Inst *user = use->user;
        Value *borrower = live_range_borrower(use);
        bool is_copied = ir_use_consumes(use) && value->ownership == OWNERSHIP_GUARANTEED;
        loan->is_consumed |= is_copied;
        VECTOR_PUSH(&trial->arena, &loan->users, is_copied && user->previous ? user->previous : user);
        if (borrower && !borrower->inst)
            loan->is_lent_on |= !is_member(trial, borrower);
        else if (borrower && ++trial->steps <= MOST_STEPS)
            find_users(trial, loan, borrower);
    }
}

static void find_extent(Trial *trial, Loan *loan) {
    LiveRange *range = trial->borrowing->placement->range;
    live_range_start(range, loan->value);
    FOR_EACH (user, loan->users)
        live_range_extend(range, user);
    FOR_EACH (block, range->blocks) {
        LiveBlock live = live_range_in(range, block);
        Inst *inst = block_index == 0 && loan->value->inst ? loan->value->inst->next : block->first;
        for (; inst && (live.is_live_out || (live.last_user && inst->position <= live.last_user->position));
             inst = inst->next) {
            if (++trial->steps > MOST_STEPS)
                return;
            if (opcode_info(inst->opcode)->effects & ~(uint32_t)(EFFECT_GUARDED | EFFECT_TRAPS) ||
                opcode_info(inst->opcode)->result == RESULT_OWNED || inst->opcode == OP_RETYPE)
                VECTOR_PUSH(&trial->arena, &loan->extent, inst);
        }
    }
}

static bool is_memory_stable(Trial *trial, const Loan *loan) {
    Borrowing *borrowing = trial->borrowing;
    FOR_EACH (location, loan->locations) {
        if (location.is_constant && location.kind == LOCATION_FIELD)
            continue;
        FOR_EACH (inst, loan->extent) {
            if ((location.is_constant && opcode_info(inst->opcode)->effects & EFFECT_CALLS) ||
                !aliasing_may_write(&borrowing->aliasing, inst, location))
                continue;
            map_put(trial->pass->scratch, &borrowing->obstacles, loan->value, inst);
            return false;
        }
    }
    return true;
}

bool borrowing_holds_buffer(TypeContext *types, const Type *type) {
    if (type_is_trivial(types, type) || type_is_class(type) || type->kind == TYPE_FUNCTION)
        return false;
    if (type->kind != TYPE_TUPLE && (type->kind != TYPE_NOMINAL || type_builtin(type) != BUILTIN_NONE))
        return type_builtin(type) != BUILTIN_BOX;
    for (uint32_t i = 0; i < type_field_count(types, type); i++) {
        const Type *field = type_field(types, type, i);
        if (field && !(type->nominal && type->nominal->fields.items[i].is_indirect) &&
            borrowing_holds_buffer(types, field))
            return true;
    }
    return false;
}

static bool can_be_kept_alive(Trial *trial, const Loan *loan, const Value *owner) {
    Pass *pass = trial->pass;
    if (lifetimes_is_observable(pass, owner->type) ||
        (loan->is_consumed && !ir_defined_by(loan->value, OP_LOAD_BORROW)))
        return false;
    bool has_buffer = borrowing_holds_buffer(pass->types, owner->type);
    FOR_EACH (inst, loan->extent)
        if (ir_consumes(inst, owner) || (has_buffer && summary_behaviour(pass, inst) & BEHAVIOUR_TESTS_COUNT))
            return false;
    return true;
}

static bool covers(const LiveRange *range, const Inst *user) {
    return live_range_is_live_after(range, user) ||
           (live_range_is_live_before(range, user) && !ir_consumes(user, range->value));
}

static bool is_alive_anyway(Trial *trial, const Loan *loan, Value *owner) {
    LiveRange *range = trial->borrowing->placement->other_range;
    live_range_start(range, owner);
    FOR_USES (use, owner) {
        if (++trial->steps > MOST_STEPS)
            return false;
        /* Lending is no reason of its own to be alive. */
        if (use->user->opcode != OP_BR || ir_use_consumes(use))
            live_range_extend(range, use->user);
    }
    FOR_EACH (user, loan->users)
        if (!covers(range, user))
            return false;
    return true;
}

/* A part that a block argument borrows is never detached, and so would keep its whole alive. */
static bool outlives_lent_parts(Trial *trial, const Loan *loan, Value *owner) {
    const Placement *placement = trial->borrowing->placement;
    if (!is_alive_anyway(trial, loan, owner))
        return false;
    FOR_USES (use, owner) {
        if (!placement_is_projection(use) || !map_get(&loan->seen, use->user->result))
            continue;
        live_range_compute(placement->range, use->user->result);
        FOR_EACH (later, placement->range->uses)
            if (!covers(placement->other_range, later->user))
                return false;
    }
    return true;
}

static bool can_lend(Trial *trial, const Loan *loan, Value *owner) {
    const Borrowing *borrowing = trial->borrowing;
    if (loan->value->inst)
        return can_be_kept_alive(trial, loan, owner) || is_alive_anyway(trial, loan, owner);
    const Block *home = ir_value_block(owner);
    if (home == loan->value->block || !flow_dominates(borrowing->placement->flow, home, loan->value->block))
        return false;
    if (!borrowing->has_detached_parts && (lifetimes_is_observable(trial->pass, owner->type) ||
                                           borrowing_holds_buffer(trial->pass->types, owner->type)))
        return outlives_lent_parts(trial, loan, owner);
    return can_be_kept_alive(trial, loan, owner) || is_alive_anyway(trial, loan, owner);
}

static bool may_enlist(const Trial *trial, const Value *owner) {
    bool is_for_merge = !trial->members.items[0].value->inst;
    return trial->members.count < MOST_MEMBERS && can_borrow(trial->pass, owner) &&
           (is_for_merge || is_put_together(owner));
}

/* May enlist more members, and then holds only if it is checked again. */
static bool check_member(Trial *trial, Value *value) {
    Loan loan = {.value = value};
    find_lenders(trial, &loan, value);
    find_users(trial, &loan, value);
    find_extent(trial, &loan);
    if (trial->steps > MOST_STEPS || loan.is_lent_on || !is_memory_stable(trial, &loan))
        return false;
    FOR_EACH (owner, loan.owners) {
        if (can_lend(trial, &loan, owner))
            continue;
        if (!may_enlist(trial, owner))
            return false;
        enlist(trial, owner, false);
    }
    return true;
}

static bool run_trial(Trial *trial) {
    for (uint32_t count = 0; count != trial->members.count;) {
        count = trial->members.count;
        FOR_EACH (member, trial->members)
            if (!member.is_renamed && !check_member(trial, member.value))
                return false;
    }
    return true;
}

static void settle(Member member, bool borrows) {
    Inst *inst = member.value->inst;
    if (!borrows) {
        member.value->ownership = OWNERSHIP_OWNED;
        if (inst)
            inst->opcode = member.opcode;
    } else if (member.opcode == OP_COPY_VALUE) {
        ir_replace_uses(member.value, ir_operand(inst, 0));
        ir_erase(inst);
    }
}

/* Putting a value together from borrowed parts gains nothing if it must then be copied. */
static bool is_worth_trying(const Value *value) {
    if (is_merge(value) || ir_defined_by(value, OP_LOAD))
        return true;
    FOR_USES (use, value)
        if (ir_use_consumes(use))
            return false;
    return true;
}

bool borrowing_try(Borrowing *borrowing, Value *value) {
    Trial trial = {.borrowing = borrowing, .pass = borrowing->placement->pass};
    if (!can_borrow(trial.pass, value) || !is_worth_trying(value))
        return false;
    enlist(&trial, value, false);
    bool borrows = run_trial(&trial);
    FOR_EACH (member, trial.members)
        settle(member, borrows);
    arena_free(&trial.arena);
    return borrows;
}
