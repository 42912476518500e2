/* solver.c: the solver's variables, its trail, and the waking of constraints. */
#include "frontend/check/body/solver/solver.h"

#include <string.h>

void solver_start(Solver *solver, Checker *checker, const Signature *signature) {
    BodyTables *tables = checker->bodies;
    Arena *arena =
        tables->idle_arenas.count ? VECTOR_POP(&tables->idle_arenas) : ARENA_NEW(checker->arena, Arena);
    *solver = (Solver){.checker = checker, .types = checker->types, .arena = arena, .signature = signature};
    solver->variables_end = &solver->first_variable;
    tables->active_solvers++;
}

void solver_finish(Solver *solver) {
    BodyTables *tables = solver->checker->bodies;
    arena_reset(solver->arena);
    VECTOR_PUSH(solver->checker->arena, &tables->idle_arenas, solver->arena);
    if (--tables->active_solvers == 0)
        FOR_EACH (arena, tables->idle_arenas)
            arena_free(arena);
}

/* ---- The trail ---- */

static void exchange(TrailEntry *entry) {
    uintptr_t current;
    memcpy(&current, entry->address, sizeof current);
    memcpy(entry->address, &entry->other_value, sizeof current);
    entry->other_value = current;
}

void solver_write(Solver *solver, void *address, uintptr_t value) {
    VECTOR_PUSH(solver->arena, &solver->trail, (TrailEntry){address, value});
    exchange(&VECTOR_LAST(&solver->trail));
}

void solver_undo(Solver *solver, uint32_t mark) {
    while (solver->trail.count > mark)
        exchange(&VECTOR_POP(&solver->trail));
    solver->woken.count = 0;
    solver->has_failed = false;
}

Trail solver_set_aside(Solver *solver, uint32_t mark) {
    uint32_t count = solver->trail.count - mark;
    solver_undo(solver, mark);
    return (Trail){arena_copy(solver->arena, solver->trail.items + mark, count * sizeof(TrailEntry)), count,
                   count};
}

void solver_redo(Solver *solver, Trail writes) {
    FOR_EACH (write, writes)
        solver_write(solver, write.address, write.other_value);
}

void solver_record(Solver *solver, Expr *expr, Inference inference) {
    SOLVER_SET(solver, expr->inference, arena_copy(solver->arena, &inference, sizeof inference));
}

Inference solver_recorded(const Expr *expr) {
    return expr->inference ? *expr->inference : (Inference){0};
}

/* ---- Variables ---- */

static void enlist(Solver *solver, Variable *variable) {
    SOLVER_SET(solver, *solver->variables_end, variable);
    SOLVER_SET(solver, solver->variables_end, &variable->next);
}

const Type *solver_new_variable(Solver *solver, Expr *anchor, Name name, uintptr_t traits) {
    Variable *variable = ARENA_NEW(solver->arena, Variable);
    variable->type = type_variable(solver->types, solver->variables.count);
    variable->traits = traits;
    variable->anchor = anchor;
    variable->name = name;
    VECTOR_PUSH(solver->arena, &solver->variables, variable);
    if (!(traits & TRAIT_SPARE))
        enlist(solver, variable);
    return variable->type;
}

void solver_enlist(Solver *solver, const Type *type) {
    if (!(type->contents & CONTAINS_VARIABLE))
        return;
    Variable *variable = solver_variable(solver, type);
    if (variable && variable->traits & TRAIT_SPARE) {
        SOLVER_SET(solver, variable->traits, variable->traits & ~(uintptr_t)TRAIT_SPARE);
        enlist(solver, variable);
    }
    FOR_EACH (argument, type->arguments)
        solver_enlist(solver, argument);
    FOR_EACH (element, type->elements)
        solver_enlist(solver, element.type);
}

Variable *solver_variable(const Solver *solver, const Type *type) {
    return type->kind == TYPE_VARIABLE ? solver->variables.items[type->index] : NULL;
}

const Type *solver_head(const Solver *solver, const Type *type) {
    while (type->kind == TYPE_VARIABLE && solver->variables.items[type->index]->value)
        type = solver->variables.items[type->index]->value;
    return type;
}

static const Type *resolve_part(void *state, const Type *part) {
    if (!(part->contents & CONTAINS_VARIABLE))
        return part;
    if (part->kind != TYPE_VARIABLE)
        return NULL;
    const Type *head = solver_head(state, part);
    return head->kind == TYPE_VARIABLE ? head : solver_resolve(state, head);
}

const Type *solver_resolve(Solver *solver, const Type *type) {
    return type->contents & CONTAINS_VARIABLE ? type_rewrite(solver->types, type, resolve_part, solver)
                                              : type;
}

static void wake(Solver *solver, Variable *variable) {
    for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next) {
        if (waiter->constraint->is_done)
            continue;
        SOLVER_SET(solver, waiter->constraint->is_done, true);
        VECTOR_PUSH(solver->arena, &solver->woken, waiter->constraint);
    }
    SOLVER_SET(solver, variable->waiters, NULL);
    SOLVER_SET(solver, variable->waiter_count, 0);
}

void solver_add_traits(Solver *solver, Variable *variable, uintptr_t traits) {
    if ((variable->traits | traits) == variable->traits)
        return;
    SOLVER_SET(solver, variable->traits, variable->traits | traits);
    wake(solver, variable);
}

void solver_bind(Solver *solver, Variable *variable, const Type *type) {
    Variable *other = solver_variable(solver, type);
    if (other && other->waiter_count < variable->waiter_count) {
        solver_bind(solver, other, variable->type);
        return;
    }
    SOLVER_SET(solver, variable->value, type);
    wake(solver, variable);
    if (other)
        solver_add_traits(solver, other, variable->traits);
}

typedef struct Opening {
    Solver *solver;
    Origin origin;
} Opening;

static const Type *open_part(void *state, const Type *part) {
    Opening *opening = state;
    Solver *solver = opening->solver;
    if (!(part->contents & CONTAINS_MEMBER) || !(part->contents & CONTAINS_VARIABLE))
        return part;
    if (part->kind != TYPE_MEMBER || type_root(part)->kind != TYPE_VARIABLE)
        return NULL;
    const Type *base = type_rewrite(solver->types, part->base, open_part, opening);
    return solver_associated(solver, base, part->name, opening->origin);
}

const Type *solver_open(Solver *solver, const Type *type, TypeList substitutions, Origin origin) {
    type = type_substitute(solver->types, type, substitutions);
    if (!(type->contents & CONTAINS_MEMBER))
        return type;
    type = type_rewrite(solver->types, type, open_part, &(Opening){solver, origin});
    return signature_reduce(solver->types, solver->signature, type);
}

static const Type *fill_hole(void *state, Span span) {
    (void)span;
    Opening *opening = state;
    return solver_new_variable(opening->solver, opening->origin.expr, NULL, 0);
}

static void require_of_holes(void *state, Requirement requirement, Span span) {
    (void)span;
    Opening *opening = state;
    solver_require(opening->solver, requirement, (TypeList){0}, 0, opening->origin);
}

const Type *solver_resolve_syntax(Solver *solver, Decl *context, const TypeSyntax *syntax, Expr *anchor) {
    Opening opening = {solver, {.expr = anchor}};
    const Type *type =
        resolve_type(solver->checker, context, syntax, &(TypeHoles){&opening, fill_hole, require_of_holes});
    solver_is_spoiled_by(solver, type);
    return solver_open(solver, type, (TypeList){0}, opening.origin);
}

TypeElement solver_resolve_parameter(Solver *solver, Decl *parameter, Expr *anchor) {
    Opening opening = {solver, {.expr = anchor}};
    TypeElement element =
        resolve_parameter(solver->checker, parameter->parent, parameter->type_syntax,
                          parameter->parameter_flags, &(TypeHoles){&opening, fill_hole, require_of_holes});
    solver_is_spoiled_by(solver, element.type);
    return element;
}

/* ---- Constraints ---- */

static void solve(Solver *solver, const Constraint *constraint) {
    switch (constraint->kind) {
    case CONSTRAINT_CONVERTS:
        solver_convert(solver, constraint->first, constraint->second, constraint->flags, constraint->origin);
        break;
    case CONSTRAINT_CONFORMS:
        solver_conform(solver, constraint->first, constraint->protocol, constraint->flags,
                       constraint->origin);
        break;
    case CONSTRAINT_INHERITS: solve_inherits(solver, constraint); break;
    case CONSTRAINT_ASSOCIATED: solve_associated(solver, constraint); break;
    case CONSTRAINT_LITERAL: solve_literal(solver, constraint); break;
    case CONSTRAINT_REFERENCE: solve_reference(solver, constraint); break;
    case CONSTRAINT_CALL: solve_call(solver, constraint); break;
    case CONSTRAINT_UNWRAP: solve_unwrap(solver, constraint); break;
    case CONSTRAINT_KEY_PATH_INDEX: solve_key_path_index(solver, constraint); break;
    case CONSTRAINT_CLOSURE_BODY: solve_closure_body(solver, constraint); break;
    }
}

void solver_add(Solver *solver, Constraint constraint) {
    if (!solver->has_failed)
        solve(solver, &constraint);
}

bool solver_propagate(Solver *solver) {
    while (solver->woken.count && !solver->has_failed)
        solve(solver, VECTOR_POP(&solver->woken));
    return !solver->has_failed;
}

Constraint *solver_keep(Solver *solver, const Constraint *constraint) {
    Constraint *kept = arena_copy(solver->arena, constraint, sizeof(Constraint));
    kept->is_done = false;
    kept->next = NULL;
    return kept;
}

Constraint *solver_keep_choice(Solver *solver, const Constraint *constraint) {
    Constraint *kept = solver_keep(solver, constraint);
    kept->next = solver->choices;
    SOLVER_SET(solver, solver->choices, kept);
    return kept;
}

void solver_wait(Solver *solver, Constraint *kept, const Type *type, Role role) {
    type = solver_head(solver, type);
    Variable *variable = solver_variable(solver, type);
    if (variable) {
        Waiter *waiter = ARENA_NEW(solver->arena, Waiter);
        *waiter = (Waiter){kept, role, variable->waiters};
        SOLVER_SET(solver, variable->waiters, waiter);
        SOLVER_SET(solver, variable->waiter_count, variable->waiter_count + 1);
    } else if (type->contents & CONTAINS_VARIABLE) {
        if (type->base)
            solver_wait(solver, kept, type->base, role);
        FOR_EACH (argument, type->arguments)
            solver_wait(solver, kept, argument, role);
        FOR_EACH (element, type->elements)
            solver_wait(solver, kept, element.type, role);
    }
}

/* ---- Costs and failure ---- */

uint64_t solver_cost_within(const Solver *solver, const Cost *since, uint32_t end) {
    uint64_t sum = 0;
    for (const Cost *cost = solver->costs; cost != since; cost = cost->earlier)
        sum += cost->position <= end ? cost->amount : 0;
    return sum;
}

static uint64_t amount_of(CostKind kind) {
    enum { BITS_FOR_EACH_KIND = 8 };
    return UINT64_C(1) << kind * BITS_FOR_EACH_KIND;
}

bool solver_has_paid(const Solver *solver, CostKind kind) {
    const Cost *cost = solver->costs;
    while (cost && cost->amount != amount_of(kind))
        cost = cost->earlier;
    return cost != NULL;
}

void solver_charge(Solver *solver, CostKind kind, const Expr *where) {
    Cost *cost = ARENA_NEW(solver->arena, Cost);
    cost->amount = amount_of(kind);
    cost->total = cost->amount + (solver->costs ? solver->costs->total : 0);
    cost->position = where ? where->span.end : 0;
    cost->earlier = solver->costs;
    SOLVER_SET(solver, solver->costs, cost);
    for (const Budget *budget = solver->budgets; budget; budget = budget->outer)
        if (cost->position <= budget->end)
            solver->has_failed |= solver_cost_within(solver, budget->since, budget->end) >= budget->limit;
}

/* Of all the ways in which the guesses fail, the one that got furthest is the likeliest to be the mistake. */
DiagnosticLog *solver_fail(Solver *solver) {
    DiagnosticLog *log = solver->explanation;
    bool is_first = !solver->has_failed;
    solver->has_failed = true;
    solver->explained_count += log && is_first && solver->progress == solver->explained_progress;
    if (!log || !is_first || (log->entries.count && solver->progress <= solver->explained_progress))
        return NULL;
    log->entries.count = log->error_count = 0;
    solver->explained_progress = solver->progress;
    solver->explained_count = 1;
    return log;
}

bool solver_is_spoiled_by(Solver *solver, const Type *type) {
    if (!(type->contents & CONTAINS_ERROR))
        return false;
    solver->is_poisoned = solver->has_failed = true;
    return true;
}
