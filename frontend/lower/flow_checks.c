/* flow_checks.c: definite initialization, as a forward analysis of what surely and what possibly has a value,
 * and blocks that must not be reached. */
#include "frontend/lower/flow_checks.h"

#include "base/bitset.h"
#include "ir/analysis/flow.h"

typedef enum EventKind { EVENT_DECLARE, EVENT_ASSIGN, EVENT_USE, EVENT_FAIL } EventKind;

typedef struct Event {
    EventKind kind;
    Tracked tracked;
    Span span;
    Inst *inst;
    const char *occasion;
} Event;

typedef VECTOR(Event) EventList;

typedef struct Forbidden {
    const Block *block;
    Span span;
    const char *message;
} Forbidden;

typedef struct FlowFacts {
    VECTOR(const Decl *) subjects; /* by bit */
    Map events;                    /* block -> EventList */
    VECTOR(Forbidden) forbidden;
    Map reported; /* a set of subjects */
} FlowFacts;

typedef struct State {
    Bitset surely;
    Bitset possibly;
} State;

static FlowFacts *facts_of(Emitter *out) {
    if (!out->facts)
        out->facts = ARENA_NEW(out->arena, FlowFacts);
    return out->facts;
}

static void note(Emitter *out, Event event) {
    if (!event.tracked.count)
        return;
    FlowFacts *facts = facts_of(out);
    EventList *events = map_get(&facts->events, out->builder.block);
    if (!events) {
        events = ARENA_NEW(out->arena, EventList);
        map_put(out->arena, &facts->events, out->builder.block, events);
    }
    event.span = out->builder.site->span;
    VECTOR_PUSH(out->arena, events, event);
}

Tracked flow_track(Emitter *out, const Decl *subject) {
    FlowFacts *facts = facts_of(out);
    Tracked tracked = {facts->subjects.count, 1};
    if (subject->type->kind == TYPE_TUPLE && subject->type->elements.count)
        tracked.count = subject->type->elements.count;
    for (uint32_t i = 0; i < tracked.count; i++)
        VECTOR_PUSH(out->arena, &facts->subjects, subject);
    note(out, (Event){.kind = EVENT_DECLARE, .tracked = tracked});
    return tracked;
}

void flow_note_use(Emitter *out, Tracked tracked) {
    flow_note_requirement(out, tracked, NULL);
}

void flow_note_requirement(Emitter *out, Tracked tracked, const char *occasion) {
    note(out, (Event){.kind = EVENT_USE, .tracked = tracked, .occasion = occasion});
}

void flow_note_assignment(Emitter *out, Tracked tracked, Inst *store) {
    note(out, (Event){.kind = EVENT_ASSIGN, .tracked = tracked, .inst = store});
}

/* False of the `self` that stands for several stored properties. */
static bool has_one_subject(const Emitter *out, Tracked tracked) {
    return tracked.count && out->facts->subjects.items[tracked.first] ==
                                out->facts->subjects.items[tracked.first + tracked.count - 1];
}

void flow_note_modification(Emitter *out, Tracked tracked) {
    flow_note_use(out, tracked);
    if (has_one_subject(out, tracked))
        flow_note_assignment(out, tracked, NULL);
}

void flow_note_failure(Emitter *out) {
    if (!out->construction || !initializer_is_designated(out->lowering, out->code))
        return;
    Tracked whole = out->construction->whole;
    if (whole.count) {
        Inst *abandon =
            build(&out->builder, OP_ABANDON_REF, NULL, VALUES(out->function->parameters.items[0]));
        note(out, (Event){.kind = EVENT_FAIL, .tracked = whole, .inst = abandon});
    }
}

void flow_forbid(Emitter *out, Span span, const char *message) {
    VECTOR_PUSH(out->arena, &facts_of(out)->forbidden, (Forbidden){out->builder.block, span, message});
    emit_unreachable(out);
}

static void apply_event(const Event *event, State state) {
    for (uint32_t bit = event->tracked.first; bit < event->tracked.first + event->tracked.count; bit++) {
        if (event->kind == EVENT_DECLARE) {
            bitset_remove(state.surely, bit);
            bitset_remove(state.possibly, bit);
        } else if (event->kind == EVENT_ASSIGN) {
            bitset_add(state.surely, bit);
            bitset_add(state.possibly, bit);
        }
    }
}

static const Decl *first_missing(const FlowFacts *facts, Tracked tracked, State state) {
    for (uint32_t bit = tracked.first; bit < tracked.first + tracked.count; bit++)
        if (!bitset_has(state.surely, bit))
            return facts->subjects.items[bit];
    return NULL;
}

static void report_early_use(Emitter *out, const Event *event, const Decl *subject) {
    DiagnosticLog *log = out->lowering->module->log;
    if (!map_add(out->arena, &out->facts->reported, subject))
        return;
    const char *occasion = event->occasion;
    if (!occasion && !has_one_subject(out, event->tracked))
        occasion = "'self' is used";
    Diagnostic *error =
        occasion ? diag_error(log, event->span, "%s before '%s' is initialized", occasion, subject->name)
                 : diag_error(log, event->span, "'%s' is used before it is initialized", subject->name);
    if (subject->kind == DECL_PARAMETER)
        diag_note(error, out->code->span, "every path through this initializer must first call another");
    else
        diag_note(error, subject->span, "it is declared here without a value");
}

static void judge_assignment(Emitter *out, const Event *event, State state) {
    if (!has_one_subject(out, event->tracked))
        return;
    const Decl *subject = out->facts->subjects.items[event->tracked.first];
    bool is_first = true;
    for (uint32_t i = 0; i < event->tracked.count; i++)
        is_first &= !bitset_has(state.possibly, event->tracked.first + i);
    if (is_first) {
        if (event->inst)
            event->inst->flags |= INST_INIT;
        return;
    }
    if (subject->kind == DECL_PARAMETER && type_is_class(subject->type))
        diag_error(out->lowering->module->log, event->span,
                   "this may be the second initializer to run on 'self'");
    bool is_constant = subject->kind == DECL_VARIABLE && (subject->modifiers & MODIFIER_LET);
    if (is_constant && map_add(out->arena, &out->facts->reported, subject)) {
        Diagnostic *error = diag_error(out->lowering->module->log, event->span,
                                       "'%s' cannot be changed once it is initialized", subject->name);
        diag_note(error, subject->span, "it is declared with 'let' here");
    }
}

static void judge_event(Emitter *out, const Event *event, State state) {
    const Decl *missing = first_missing(out->facts, event->tracked, state);
    if (event->kind == EVENT_ASSIGN)
        judge_assignment(out, event, state);
    else if (event->kind == EVENT_USE && missing)
        report_early_use(out, event, missing);
    else if (event->kind == EVENT_FAIL && !missing)
        ir_erase(event->inst);
}

static State new_state(Emitter *out) {
    uint32_t size = out->facts->subjects.count;
    State state = {bitset_new(out->arena, size), bitset_new(out->arena, size)};
    bitset_fill(state.surely);
    return state;
}

static void run_block(Emitter *out, const Block *block, const State *exits, State state, bool is_judged) {
    bitset_fill(state.surely);
    bitset_clear(state.possibly);
    FOR_EACH (predecessor, block->predecessors) {
        bitset_intersect(state.surely, exits[predecessor->id].surely);
        bitset_unite(state.possibly, exits[predecessor->id].possibly);
    }
    const EventList *events = map_get(&out->facts->events, block);
    for (uint32_t i = 0; events && i < events->count; i++) {
        if (is_judged)
            judge_event(out, &events->items[i], state);
        apply_event(&events->items[i], state);
    }
}

static void check_initialization(Emitter *out) {
    BlockList order = flow_reverse_post_order(out->arena, out->function);
    State *exits = ARENA_ARRAY(out->arena, State, out->function->block_count);
    FOR_EACH (block, order)
        exits[block->id] = new_state(out);
    State state = new_state(out);
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        FOR_EACH (block, order) {
            run_block(out, block, exits, state, false);
            has_changed |= bitset_intersect(exits[block->id].surely, state.surely);
            has_changed |= bitset_unite(exits[block->id].possibly, state.possibly);
        }
    }
    FOR_EACH (block, order)
        run_block(out, block, exits, state, true);
}

void flow_check(Emitter *out) {
    if (!out->facts)
        return;
    FOR_EACH (forbidden, out->facts->forbidden)
        if (forbidden.block->function)
            diag_error(out->lowering->module->log, forbidden.span, "%s", forbidden.message);
    if (out->facts->subjects.count)
        check_initialization(out);
}
