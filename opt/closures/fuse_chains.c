/* fuse_chains.c: the pass `fuse-chains`. Runs a chain of eager steps as one loop, with no array between them:
 *
 *     a.filter(p).map(f).reduce(0, g)   =>   _mapView(_filterView(a, p), f).reduce(0, g)
 *
 * Every closure is still called on the same elements, so a chain that trapped still does. Only the order
 * between steps changes. That cannot be seen if no step does input or output, releases observably, or writes
 * what another one uses. */
#include "opt/arc/lifetimes.h"
#include "opt/arc/summaries.h"
#include "opt/calls/call.h"
#include "opt/calls/specialize.h"
#include "opt/pipeline/pipeline.h"
#include "opt/scalar/origin.h"

#include <string.h>

enum { LONGEST_CHAIN = 8, MOST_STEPS_BETWEEN = 200 };

/* A marked method of Sequence, which walks `self` once and to its end, or wraps it. */
typedef struct Role {
    const char *semantics;
    const char *view;  /* NULL if it can only end a chain, or is a view itself */
    const char *drain; /* what ends a chain in its place, if it is not a method of every sequence */
    bool is_view;
    bool walks_results;
} Role;

static const Role ROLES[] = {
    {.semantics = "sequence.map", .view = "_mapView"},
    {.semantics = "sequence.filter", .view = "_filterView", .drain = "_filtered"},
    {.semantics = "sequence.compactMap", .view = "_compactMapView"},
    {.semantics = "sequence.flatMap", .view = "_flatMapView", .walks_results = true},
    {.semantics = "sequence.view", .is_view = true},
    {.semantics = "sequence.drain"},
};

/* Code that will run interleaved with the rest of the chain. */
typedef struct Party {
    const Summary *summary;
    bool holds_variables;
    bool writes_variables;
} Party;

typedef struct Chain {
    InstList steps; /* last first */
    VECTOR(Party) parties;
    bool has_conflict; /* one party writes what another uses */
} Chain;

static const Role *role_of(const Inst *inst) {
    bool is_marked = inst && inst->opcode == OP_APPLY && call_is_direct(inst) && inst->substitutions.count &&
                     inst->function->semantics;
    for (size_t i = 0; is_marked && i < sizeof ROLES / sizeof *ROLES; i++)
        if (strcmp(ROLES[i].semantics, inst->function->semantics) == 0)
            return &ROLES[i];
    return NULL;
}

static Function *library_function(const Pass *pass, const char *name) {
    const BodyProvider *provider = &pass->module->provider;
    return provider->library_function(provider->state, name);
}

/* NULL unless the most that it does is to use memory and trap. */
static const Summary *quiet_summary(Pass *pass, Function *function, TypeList types) {
    function = types.count ? specialize_for_types(pass, function, types) : function;
    if (!function || !pipeline_optimize(pass, function))
        return NULL;
    const Summary *summary = summary_of_function(pass, function);
    return summary->behaviour & ~(uint64_t)(BEHAVIOUR_TRAPS | BEHAVIOUR_TESTS_COUNT) ? NULL : summary;
}

static bool disturbs(Party writer, Party other) {
    return regions_meet(writer.summary->writes, other.summary->reads) ||
           regions_meet(writer.summary->writes, other.summary->writes) ||
           (writer.writes_variables && other.holds_variables);
}

static bool admit(Pass *pass, Chain *chain, Party party) {
    if (!party.summary)
        return false;
    FOR_EACH (other, chain->parties) {
        chain->has_conflict = disturbs(party, other) || disturbs(other, party);
        if (chain->has_conflict)
            return false;
    }
    VECTOR_PUSH(pass->scratch, &chain->parties, party);
    return true;
}

static bool admit_closure(Pass *pass, Chain *chain, Value *value) {
    const Inst *closure = origin_closure(value);
    if (!closure)
        return false;
    Party party = {.summary = quiet_summary(pass, closure->function, closure->substitutions)};
    for (uint32_t i = 0; i < closure->operand_count; i++)
        party.holds_variables |= ir_operand(closure, i)->type->kind == TYPE_ADDRESS;
    party.writes_variables = party.holds_variables && party.summary && party.summary->written_parameters;
    return admit(pass, chain, party);
}

static bool admit_iteration(Pass *pass, Chain *chain, const Type *sequence) {
    TypeList types = {0};
    VECTOR_PUSH(pass->module->arena, &types, sequence);
    return admit(pass, chain,
                 (Party){.summary = quiet_summary(pass, library_function(pass, "_elementCount"), types)});
}

/* A step's closure, if it has one, is its last operand. */
static bool admit_step(Pass *pass, Chain *chain, const Inst *step) {
    if (role_of(step)->walks_results && !admit_iteration(pass, chain, VECTOR_LAST(&step->substitutions)))
        return false;
    if (step->operand_count > 1)
        return admit_closure(pass, chain, ir_operand(step, step->operand_count - 1));
    return role_of(step)->is_view ||
           admit(pass, chain, (Party){.summary = quiet_summary(pass, step->function, step->substitutions)});
}

/* Whatever prepares the next step's operands will now run before the earlier steps. */
static bool admit_preparation(Pass *pass, Chain *chain, const Inst *inst) {
    if (inst->opcode == OP_APPLY && call_is_direct(inst)) {
        const Summary *summary = quiet_summary(pass, inst->function, inst->substitutions);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            summary = ir_operand(inst, i)->type->kind == TYPE_ADDRESS ? NULL : summary;
        return admit(pass, chain, (Party){.summary = summary});
    }
    bool fills_new_array =
        inst->opcode == OP_BUFFER_SET_COUNT || (inst->opcode == OP_STORE && inst->flags & INST_INIT &&
                                                ir_defined_by(ir_operand(inst, 1), OP_BUFFER_ELEMENT_ADDR));
    if (fills_new_array || !(ir_effects(inst) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_IDENTITY | EFFECT_TRAPS)))
        return true;
    if (inst->opcode != OP_CHECK_ACCESS && ir_effects(inst) != EFFECT_READS)
        return false;
    Summary *read = ARENA_NEW(pass->scratch, Summary);
    read->reads = regions_of_access(pass, location_of(ir_operand(inst, 0)));
    return admit(pass, chain, (Party){.summary = read, .holds_variables = true});
}

/* The step that makes this one's sequence, for it alone. */
static Inst *step_before(const Inst *user) {
    Inst *maker = ir_operand(user, 0)->inst;
    const Role *role = role_of(maker);
    bool is_link = role && (role->view || role->is_view) && maker->block == user->block &&
                   !maker->result->first_use->next;
    return is_link ? maker : NULL;
}

/* Says whether the step's array is made, and if so why. */
static void remark_step(Pass *pass, const Inst *step, const char *cause) {
    if (!step || !step->site || !role_of(step)->view)
        return;
    const char *message = cause ? "this step makes an array for the next"
                                : "this step makes no array: it runs in one loop with the next";
    pass_remark(pass, (Remark){REMARK_CHAIN, cause != NULL, NULL, step->site->span, message, step->site->span,
                               cause});
}

/* Adds the step that makes the sequence of the earliest step so far. */
static bool extend(Pass *pass, Chain *chain) {
    const Inst *user = VECTOR_LAST(&chain->steps);
    Inst *maker = step_before(user);
    if (!maker || lifetimes_is_observable(pass, maker->result->type))
        return false;
    uint32_t distance = 0;
    for (const Inst *inst = maker->next; inst != user; inst = inst->next)
        if (++distance > MOST_STEPS_BETWEEN || !admit_preparation(pass, chain, inst))
            return false;
    if (!admit_step(pass, chain, maker))
        return false;
    VECTOR_PUSH(pass->scratch, &chain->steps, maker);
    return true;
}

/* The longest chain that ends in `last`. It starts with an eager step, since a view alone gains nothing. */
static InstList find_chain(Pass *pass, Inst *last) {
    Chain chain = {0};
    VECTOR_PUSH(pass->scratch, &chain.steps, last);
    if (!step_before(last))
        return (InstList){0};
    bool goes_on = !role_of(last) || admit_step(pass, &chain, last);
    while (goes_on && chain.steps.count < LONGEST_CHAIN)
        goes_on = extend(pass, &chain);
    if (!goes_on)
        remark_step(pass, step_before(VECTOR_LAST(&chain.steps)),
                    chain.has_conflict ? "one step writes what another uses"
                                       : "a step may have an effect other than a trap");
    for (; chain.steps.count > 1; chain.steps.count--) {
        const Inst *first = VECTOR_LAST(&chain.steps);
        if (!role_of(first)->is_view && admit_iteration(pass, &chain, ir_operand(first, 0)->type))
            return chain.steps;
    }
    return (InstList){0};
}

/* Calls `function` on `source`, which stands for `Self`, with the step's other arguments. */
static Value *rebuild_step(Pass *pass, Builder *builder, const Inst *step, Function *function,
                           Value *source) {
    TypeList types = {0};
    ValueList arguments = {0};
    VECTOR_PUSH(pass->module->arena, &types, source->type);
    for (uint32_t i = 1; i < step->substitutions.count; i++)
        VECTOR_PUSH(pass->module->arena, &types, step->substitutions.items[i]);
    FOR_EACH (parameter, function->parameters) {
        const Type *type = type_specialize(pass->types, parameter->type, types, NULL);
        VECTOR_PUSH(pass->scratch, &arguments,
                    parameter_index ? build_retype(builder, ir_operand(step, parameter_index), type)
                                    : source);
    }
    return build_apply(builder, function, types, arguments);
}

static Value *build_views(Pass *pass, Builder *builder, InstList steps) {
    Value *source = ir_operand(VECTOR_LAST(&steps), 0);
    for (uint32_t i = steps.count; i-- > 1;) {
        const Inst *step = steps.items[i];
        const Role *role = role_of(step);
        source = rebuild_step(pass, builder, step,
                              role->view ? library_function(pass, role->view) : step->function, source);
    }
    return source;
}

/* `array.count` has become the count of the array's buffer. */
static bool only_counts(const Inst *inst) {
    const Use *use = inst->opcode == OP_EXTRACT ? inst->result->first_use : NULL;
    return use && !use->next && use->user->opcode == OP_BUFFER_COUNT;
}

static bool fuse(Pass *pass, Inst *last) {
    InstList steps = find_chain(pass, last);
    if (!steps.count)
        return false;
    Builder builder = builder_before(last);
    Value *source = build_views(pass, &builder, steps);
    bool counts = !role_of(last);
    Inst *replaced = counts ? last->result->first_use->user : last;
    const char *substitute = counts ? "_elementCount" : role_of(last)->drain;
    Function *drain = substitute ? library_function(pass, substitute) : last->function;
    ir_replace_uses(replaced->result, rebuild_step(pass, &builder, last, drain, source));
    if (counts)
        ir_erase(replaced);
    FOR_EACH (step, steps) {
        remark_step(pass, step == last ? NULL : step, NULL);
        ir_erase(step);
    }
    pass_count(pass, "steps fused", steps.count);
    return true;
}

bool fuse_chains(Pass *pass, Function *function) {
    if (function->signature || !pass->module->provider.library_function ||
        !pass_is_on(pass, PASS_specialize_generics))
        return false;
    InstList ends = {0};
    FOR_FUNCTION_INSTS (inst, function)
        if ((role_of(inst) && !role_of(inst)->is_view) ||
            (only_counts(inst) && role_of(ir_operand(inst, 0)->inst)))
            VECTOR_PUSH(pass->scratch, &ends, inst);
    bool changed = false;
    while (ends.count) {
        Inst *last = VECTOR_POP(&ends);
        changed |= last->block && fuse(pass, last);
    }
    return changed;
}
