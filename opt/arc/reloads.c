/* reloads.c: follows the references that memory is known to hold, along paths that do not merge. */
#include "ir/analysis/flow.h"
#include "opt/arc/aliasing.h"
#include "opt/arc/counts.h"
#include "opt/arc/uniqueness.h"

enum { MOST_FACTS = 8 };

typedef struct Fact {
    Location location;
    Value *owner; /* the object or buffer, by the name that it has now */
    Value *value; /* NULL if the entry is free */
} Fact;

typedef struct Facts {
    Fact items[MOST_FACTS];
    uint32_t next;
} Facts;

typedef struct Tracker {
    Pass *pass;
    Aliasing aliasing;
    Map reloads;
    InstList addresses; /* made only to name an element's location */
} Tracker;

static Value *identity_of(const Tracker *tracker, Value *value) {
    return value ? counts_identity(tracker->pass, &tracker->reloads, value) : NULL;
}

static Fact fact_about(const Tracker *tracker, Value *address, Value *value) {
    Location location = location_of(address);
    return (Fact){location, identity_of(tracker, location_owner(location)), value};
}

static bool is_same_place(Fact left, Fact right) {
    return left.owner == right.owner && location_is_same_within_owner(left.location, right.location);
}

static void remember(Facts *facts, Fact fact) {
    facts->items[facts->next++ % MOST_FACTS] = fact;
}

static void note_read(Tracker *tracker, Facts *facts, Value *address, Value *value) {
    Fact fact = fact_about(tracker, address, value);
    for (const Fact *known = facts->items; known < facts->items + MOST_FACTS; known++) {
        if (known->value && known->value->type == value->type && is_same_place(*known, fact)) {
            map_put(tracker->pass->scratch, &tracker->reloads, value, known->value);
            return;
        }
    }
    remember(facts, fact);
}

static Value *element_address(Tracker *tracker, Inst *element) {
    Builder builder = builder_before(element);
    Value *address = build_value(&builder, OP_BUFFER_ELEMENT_ADDR,
                                 type_address(tracker->pass->types, element->result->type),
                                 VALUES(ir_operand(element, 0), ir_operand(element, 1)));
    VECTOR_PUSH(tracker->pass->scratch, &tracker->addresses, address->inst);
    return address;
}

/* An element that may be overwritten by the value that it holds still holds that: the middle of a swap. */
static bool survives(Tracker *tracker, const Inst *inst, Fact fact) {
    if (inst->opcode != OP_STORE)
        return inst->opcode == OP_BUFFER_SET_COUNT ||
               (inst->opcode == OP_RELEASE_VALUE && !summary_of_callees(tracker->pass, inst));
    Location target = location_of(ir_operand(inst, 1));
    bool is_whole = target.kind == LOCATION_ELEMENT && target.root == ir_operand(inst, 1) &&
                    fact.location.kind == LOCATION_ELEMENT && fact.location.depth == 0;
    return (is_whole && identity_of(tracker, ir_operand(inst, 0)) == identity_of(tracker, fact.value)) ||
           !aliasing_may_overlap(&tracker->aliasing, target, fact.location);
}

static void step(Tracker *tracker, Facts *facts, Inst *inst) {
    TypeContext *types = tracker->pass->types;
    bool may_write = ir_effects(inst) & (EFFECT_WRITES | EFFECT_RELEASES | EFFECT_CALLS);
    Value *renamed = uniqueness_is_kept(inst) ? identity_of(tracker, ir_operand(inst, 0)) : NULL;
    for (Fact *fact = facts->items; (may_write || renamed) && fact < facts->items + MOST_FACTS; fact++) {
        if (fact->value && may_write && !survives(tracker, inst, *fact))
            fact->value = NULL;
        else if (renamed && fact->owner == renamed)
            fact->owner = inst->result;
    }
    if (inst->opcode == OP_STORE && !type_is_trivial(types, ir_operand(inst, 0)->type))
        remember(facts, fact_about(tracker, ir_operand(inst, 1), ir_operand(inst, 0)));
    else if (inst->opcode == OP_LOAD && !type_is_trivial(types, inst->result->type))
        note_read(tracker, facts, ir_operand(inst, 0), inst->result);
    else if (inst->opcode == OP_BUFFER_ELEMENT && !type_is_trivial(types, inst->result->type))
        note_read(tracker, facts, element_address(tracker, inst), inst->result);
}

Map counts_find_reloads(Pass *pass, Function *function) {
    Tracker tracker = {.pass = pass, .aliasing = {.pass = pass, .function = function}};
    Facts **at_end = ARENA_ARRAY(pass->scratch, Facts *, function->block_count);
    BlockList order = flow_reverse_post_order(pass->scratch, function);
    FOR_EACH (block, order) {
        Facts *facts = at_end[block->id] = ARENA_NEW(pass->scratch, Facts);
        if (block->predecessors.count == 1)
            *facts = *at_end[block->predecessors.items[0]->id];
        FOR_INSTS (inst, block)
            step(&tracker, facts, inst);
    }
    FOR_EACH (address, tracker.addresses)
        ir_erase(address);
    return tracker.reloads;
}
