/* infer_ownership.c: the pass `own-parameters`. A function that keeps or rebuilds its argument takes it over,
 * if its callers are done with it. That saves a retain and a release, and leaves buffers and cells unique.
 *
 * Safe because only releases that cannot be observed move. `epilogue-arc` goes the other way.
 * Needs: value form, where a convention is just a mark on the parameter. */
#include "ir/analysis/live_range.h"
#include "opt/arc/conventions.h"
#include "opt/arc/lifetimes.h"
#include "opt/arc/semantics.h"
#include "opt/arc/summaries.h"

/* Any choice is correct, so the search may stop before it settles. */
enum { MOST_ROUNDS = 6 };

typedef enum Appetite { APPETITE_NONE, APPETITE_KEEPS, APPETITE_MODIFIES } Appetite;

typedef struct Candidate {
    Value *parameter;
    ValueList sources; /* for each call, the value that would give up the argument, or NULL if none can */
} Candidate;

typedef struct Inference {
    Pass *pass;
    VECTOR(Candidate) candidates;
    Map ranges; /* by function */
} Inference;

static bool takes_part(const Inst *inst) {
    return inst->opcode == OP_EXTRACT || inst->opcode == OP_ENUM_PAYLOAD || inst->opcode == OP_RETYPE;
}

/* The value that this use passes its operand into for free, or NULL. */
static Value *carrier_of(const Use *use) {
    const Inst *user = use->user;
    if (user->opcode == OP_BR)
        return user->successors[0]->arguments.items[ir_use_index(use)];
    bool wraps =
        user->opcode == OP_AGGREGATE ||
        (user->opcode == OP_ENUM && !user->result->type->nominal->fields.items[user->index].is_indirect);
    return wraps || takes_part(user) ? user->result : NULL;
}

/* A parameter, a part of it, or a value that holds one of those. */
typedef struct Carrier {
    Value *value;
    const Type *tree; /* the enum that it was taken out of, if that has several kinds of cell */
} Carrier;

static bool has_several_cells(const Type *type) {
    uint32_t cells = 0;
    FOR_EACH (field, type->nominal->fields)
        cells += field.is_indirect && field.type;
    return cells > 1;
}

static Carrier carry(Carrier from, const Use *use) {
    bool leaves_tree = use->user->opcode == OP_ENUM_PAYLOAD && has_several_cells(from.value->type);
    return (Carrier){carrier_of(use), leaves_tree ? from.value->type : from.tree};
}

/* A syntax tree is mostly shared, and emptying a shared cell retains all its fields. That pays where a tree
 * is rebuilt, but not where some case keeps a piece of it. */
static Appetite appetite_of_use(Carrier carrier, const Use *use) {
    const Inst *user = use->user;
    if (user->opcode == OP_BUFFER_MAKE_UNIQUE || user->opcode == OP_BUFFER_RESERVE ||
        (semantics_is_append(user) && ir_use_index(use) == APPEND_TARGET))
        return APPETITE_MODIFIES;
    bool pays = !carrier.tree || carrier.value->type == carrier.tree ||
                (user->result && user->result->type == carrier.tree);
    return pays && ir_use_consumes(use) ? APPETITE_KEEPS : APPETITE_NONE;
}

static Appetite appetite_for(Pass *pass, Value *parameter) {
    Arena arena = {0};
    VECTOR(Carrier) carriers = {0};
    Map seen = {0};
    Appetite appetite = APPETITE_NONE;
    VECTOR_PUSH(&arena, &carriers, (Carrier){parameter, NULL});
    FOR_EACH (carrier, carriers) {
        FOR_USES (use, carrier.value) {
            Carrier next = carry(carrier, use);
            Appetite own = next.value ? APPETITE_NONE : appetite_of_use(carrier, use);
            appetite = own > appetite ? own : appetite;
            if (next.value && !type_is_trivial(pass->types, next.value->type) &&
                map_add(&arena, &seen, next.value))
                VECTOR_PUSH(&arena, &carriers, next);
        }
    }
    arena_free(&arena);
    return appetite;
}

static LiveRange *range_for(Inference *inference, const Function *function) {
    LiveRange *range = map_get(&inference->ranges, function);
    if (!range) {
        range = live_range_new(inference->pass->scratch, function);
        map_put(inference->pass->scratch, &inference->ranges, function, range);
    }
    return range;
}

/* What is loaded from memory that the call may change has to be retained in any case. */
static bool can_be_lent(Pass *pass, const Inst *definition, const Inst *call) {
    if (definition->opcode != OP_LOAD || definition->flags & INST_TAKE)
        return opcode_info(definition->opcode)->result == RESULT_PROJECTS;
    Location location = location_of(ir_operand(definition, 0));
    return location.is_constant ||
           !regions_meet(summary_of_callees(pass, call)->writes, regions_of(pass, location));
}

/* Other fields of a whole may live on, as they can be taken out of it. */
static Value *dying_source(Inference *inference, const Inst *call, Value *value, const Inst *projection) {
    LiveRange *range = range_for(inference, call->block->function);
    live_range_start(range, value);
    FOR_USES (use, value)
        if (!projection || !takes_part(use->user))
            live_range_add_use(range, use);
    if (live_range_is_live_after(range, call))
        return NULL;
    const Inst *inst = value->inst;
    if (inst && takes_part(inst))
        return dying_source(inference, call, ir_operand(inst, 0), inst);
    return inst && can_be_lent(inference->pass, inst, call) ? NULL : value;
}

static void find_candidates(Inference *inference, const Function *function, InstList calls) {
    Pass *pass = inference->pass;
    FOR_EACH (parameter, function->parameters) {
        if (parameter->ownership != OWNERSHIP_GUARANTEED || type_is_trivial(pass->types, parameter->type) ||
            lifetimes_is_observable(pass, parameter->type))
            continue;
        Candidate candidate = {.parameter = parameter};
        FOR_EACH (call, calls) {
            Value *argument = ir_operand(call, parameter_index);
            if (!argument->inst || argument->inst->operand_count || ir_is_call(argument->inst) ||
                argument->inst->opcode == OP_ALLOC_REF)
                VECTOR_PUSH(pass->scratch, &candidate.sources, dying_source(inference, call, argument, NULL));
        }
        VECTOR_PUSH(pass->scratch, &inference->candidates, candidate);
    }
}

static bool pays_to_own(Pass *pass, Candidate candidate) {
    uint32_t given = 0;
    FOR_EACH (source, candidate.sources)
        given += source && (source->inst || source->ownership != OWNERSHIP_GUARANTEED);
    Appetite appetite = given ? appetite_for(pass, candidate.parameter) : APPETITE_NONE;
    return appetite == APPETITE_MODIFIES || (appetite == APPETITE_KEEPS && given == candidate.sources.count);
}

/* First all that would use ownership get it. Then those lose it whose callers have none to give. */
static bool revise(Inference *inference, Ownership from) {
    bool changed = false;
    for (uint32_t i = inference->candidates.count; i-- > 0;) {
        Candidate candidate = inference->candidates.items[i];
        if (candidate.parameter->ownership != from)
            continue;
        bool owns = from == OWNERSHIP_OWNED
                        ? pays_to_own(inference->pass, candidate)
                        : appetite_for(inference->pass, candidate.parameter) != APPETITE_NONE;
        candidate.parameter->ownership = owns ? OWNERSHIP_OWNED : OWNERSHIP_GUARANTEED;
        changed |= candidate.parameter->ownership != from;
    }
    return changed;
}

void infer_owned_parameters(Pass *pass) {
    Inference inference = {.pass = pass};
    const Callers *callers = conventions_find_callers(pass);
    FOR_EACH (function, pass->module->reachable)
        if (!callers[function->id].is_fixed)
            find_candidates(&inference, function, callers[function->id].calls);
    for (uint32_t round = 0; round < MOST_ROUNDS && revise(&inference, OWNERSHIP_GUARANTEED);)
        round++;
    for (uint32_t round = 0; round < MOST_ROUNDS && revise(&inference, OWNERSHIP_OWNED);)
        round++;
    FOR_EACH (candidate, inference.candidates) {
        if (candidate.parameter->ownership == OWNERSHIP_OWNED) {
            pass_count(pass, "parameters owned", 1);
            pass_changed(pass, candidate.parameter->block->function);
        }
    }
}
