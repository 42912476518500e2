/* search.c: makes guesses until every type is known, and takes back those that fail.
 *
 * Overloads are tried from the most specific down, and the first that fits usually stands. Another is tried
 * only if the first made the code up to the end of its call pay for a conversion or an unusual literal, and
 * is dropped as soon as it costs as much there. So the links of a chain do not multiply each other's work. */
#include "frontend/check/body/solver/solver.h"

enum {
    /* After this many guesses are taken back any solution will do, and after the second number there is none.
     */
    STEPS_TO_IMPROVE = 4000,
    MOST_STEPS = 20000,
    MOST_WORK = 12000000,
};

static bool may_go_on(const Solver *solver) {
    return !solver->is_exhausted && !solver->is_poisoned;
}

static void take_back(Solver *solver, uint32_t mark) {
    solver->is_exhausted |= ++solver->steps > MOST_STEPS;
    solver_undo(solver, mark);
}

/* After a guess is taken back: whether the failure lies elsewhere, so that no alternative can help. Under a
 * budget all parts share one limit. */
static bool failed_elsewhere(Solver *solver, const Constraint *choice, const void *guessed) {
    return solver->culprit && !solver->budgets && may_go_on(solver) &&
           solver_are_independent(solver, choice, guessed, solver->culprit);
}

static bool blame(Solver *solver, const void *culprit) {
    solver->culprit = culprit;
    return false;
}

/* ---- Variables ---- */

/* Whether the elements of a literal are made Any though nothing asks for that. */
static bool is_last_resort(Solver *solver, const Variable *variable, const Type *type) {
    return variable->traits & TRAIT_ELEMENT &&
           (type == type_any(solver->types) || type_is_any_hashable(solver->checker, type)) &&
           !bounds_of(solver, variable).upper.count;
}

static bool try_types(Solver *solver, const Variable *variable, TypeList types) {
    uint32_t mark = solver->trail.count;
    FOR_EACH (type, types) {
        if (!may_go_on(solver))
            break;
        bool has_alternative = type_index + 1 < types.count;
        solver->open_guesses += has_alternative;
        solver_enlist(solver, type);
        if (is_last_resort(solver, variable, type))
            solver_charge(solver, COST_MIXED_ELEMENTS, variable->anchor);
        solver_equate(solver, variable->type, type, (Origin){.expr = variable->anchor});
        bool is_solved = solver_search(solver);
        solver->open_guesses -= has_alternative;
        if (is_solved)
            return true;
        take_back(solver, mark);
        if (failed_elsewhere(solver, NULL, variable))
            return false;
    }
    return blame(solver, variable);
}

static bool try_unwrapping(Solver *solver, const Constraint *constraint) {
    const Type *optional = solver_head(solver, constraint->first);
    const Type *types[] = {optional, type_wrapped(solver->types, optional)};
    return try_types(solver, solver_variable(solver, solver_head(solver, constraint->second)),
                     (TypeList){types, 2, 2});
}

/* ---- Overloads ---- */

typedef struct Contest {
    const Reference *reference;
    CandidateList left;
    Budget budget;
    const Candidate *winner;
    const Candidate *rival;
    uint64_t total_cost;
    uint64_t local_cost;
    Trail solution;
} Contest;

static const Candidate *take_most_specific(Solver *solver, Contest *contest) {
    CandidateList *left = &contest->left;
    uint32_t best = 0;
    for (uint32_t i = 1; i < left->count; i++)
        if (candidates_compare(solver, contest->reference, left->items[i], left->items[best]) ==
            PREFERS_FIRST)
            best = i;
    const Candidate *candidate = left->items[best];
    for (left->count--; best < left->count; best++)
        left->items[best] = left->items[best + 1];
    return candidate;
}

/* Only the script's own overloads can be ambiguous. */
static bool may_tie(Solver *solver, const Contest *contest, const Candidate *candidate) {
    return !decl_is_library(solver->checker, contest->winner->decl) &&
           !decl_is_library(solver->checker, candidate->decl) &&
           candidates_compare(solver, contest->reference, contest->winner, candidate) != PREFERS_FIRST;
}

static void drop_hopeless(Solver *solver, Contest *contest) {
    uint32_t kept = 0;
    FOR_EACH (candidate, contest->left)
        if (solver->steps < STEPS_TO_IMPROVE && (contest->local_cost || may_tie(solver, contest, candidate)))
            contest->left.items[kept++] = candidate;
    contest->left.count = kept;
}

static bool try_candidate(Solver *solver, Contest *contest, const Candidate *candidate) {
    bool has_alternative = contest->left.count > 0 || contest->winner;
    if (contest->winner) {
        contest->budget.limit = contest->local_cost + may_tie(solver, contest, candidate);
        solver->budgets = &contest->budget;
    }
    solver->open_guesses += has_alternative;
    reference_choose(solver, contest->reference, candidate);
    if (solver->explanation && solver_propagate(solver))
        SOLVER_SET(solver, solver->progress, solver->progress + 1);
    bool is_solved = solver_search(solver);
    solver->open_guesses -= has_alternative;
    solver->budgets = contest->budget.outer;
    return is_solved;
}

/* Whether the solution that the solver holds is the best so far. */
static bool judge(Solver *solver, Contest *contest, const Candidate *candidate) {
    uint64_t total = solver->costs ? solver->costs->total : 0;
    if (contest->winner && total >= contest->total_cost) {
        if (total == contest->total_cost && may_tie(solver, contest, candidate))
            contest->rival = candidate;
        return false;
    }
    contest->winner = candidate;
    contest->rival = NULL;
    contest->total_cost = total;
    contest->local_cost = solver_cost_within(solver, contest->budget.since, contest->budget.end);
    drop_hopeless(solver, contest);
    return true;
}

static bool conclude(Solver *solver, const Contest *contest) {
    if (!contest->winner || solver->is_poisoned)
        return blame(solver, contest->reference);
    solver->is_exhausted = false;
    solver_redo(solver, contest->solution);
    if (contest->rival) {
        Ambiguity ambiguity = {contest->reference, contest->winner, contest->rival};
        SOLVER_SET(solver, solver->ambiguity, arena_copy(solver->arena, &ambiguity, sizeof ambiguity));
    }
    return true;
}

static uint32_t end_of(const Reference *reference) {
    return (reference->call ? reference->call : reference->expr)->span.end;
}

static bool is_ready(Solver *solver, const Constraint *constraint);

/* In `"a" + s + 1`, stranger meanings of the first `+` get further, but explain nothing. */
static bool is_obvious(Solver *solver, const Constraint *constraint, const Candidate *candidate) {
    const Reference *reference = constraint->reference;
    const Variable *result = solver_variable(solver, solver_head(solver, reference->output));
    return reference->call && reference->call->is_operator && result &&
           bounds_of(solver, result).is_argument &&
           type_is_known(solver->types, decl_type(solver->checker, candidate->decl)->base, KNOWN_STRING) &&
           is_ready(solver, constraint);
}

static bool try_overloads(Solver *solver, Constraint *constraint) {
    const Reference *reference = constraint->reference;
    SOLVER_SET(solver, constraint->is_done, true);
    Contest contest = {
        .reference = reference,
        .left = candidates_narrow(solver, reference, constraint->candidates),
        .budget = {.since = solver->costs, .end = end_of(reference), .outer = solver->budgets}};
    uint32_t mark = solver->trail.count;
    while (contest.left.count && may_go_on(solver)) {
        const Candidate *candidate = take_most_specific(solver, &contest);
        if (solver->explanation && is_obvious(solver, constraint, candidate))
            contest.left.count = 0;
        if (try_candidate(solver, &contest, candidate) && judge(solver, &contest, candidate)) {
            if (contest.left.count == 0)
                return true;
            contest.solution = solver_set_aside(solver, mark);
            solver->steps++;
            continue;
        }
        take_back(solver, mark);
        if (!contest.winner && failed_elsewhere(solver, constraint, reference))
            return false;
    }
    return conclude(solver, &contest);
}

/* ---- The next step ---- */

/* Whether no more is going to be learned of a value before an overload is chosen for it. */
static bool is_settled(Solver *solver, const Type *type) {
    const Variable *variable = solver_variable(solver, solver_head(solver, type));
    if (!variable || variable->traits & TRAIT_CONTEXTUAL)
        return true;
    Bounds bounds = bounds_of(solver, variable);
    return !bounds.is_output && !bounds.awaits_output && !bounds.awaits_guess &&
           (bounds.literals || (bounds.lower.count && !bounds.may_drop_result));
}

static bool is_ready(Solver *solver, const Constraint *constraint) {
    const Reference *reference = constraint->reference;
    if (reference->call) {
        FOR_EACH (argument, reference->call->arguments)
            if (!is_settled(solver, argument.value->type))
                return false;
        return true;
    }
    const Type *function = reference_wanted_function(solver, reference);
    for (uint32_t i = 0; function && i < function->elements.count; i++)
        if (!is_settled(solver, function->elements.items[i].type))
            return false;
    return function || !candidate_takes_arguments(constraint->candidates.items[0]);
}

typedef struct Agenda {
    Constraint *unwrapping;
    Constraint *closure;  /* whose body can be checked */
    Constraint *stalled;  /* a closure whose parameters are unknown */
    Constraint *ready;    /* the first call whose arguments are settled */
    Constraint *smallest; /* the set of overloads with the fewest candidates */
} Agenda;

static void consider(Solver *solver, Agenda *agenda, Constraint *constraint) {
    if (constraint->kind == CONSTRAINT_UNWRAP) {
        agenda->unwrapping = constraint;
    } else if (constraint->kind == CONSTRAINT_CLOSURE_BODY) {
        if (closure_body_is_ready(solver, constraint))
            agenda->closure = constraint;
        else if (!constraint->is_sounded)
            agenda->stalled = constraint;
    } else {
        const Reference *reference = constraint->reference;
        if ((!agenda->ready || end_of(reference) <= end_of(agenda->ready->reference)) &&
            is_ready(solver, constraint))
            agenda->ready = constraint;
        if (!agenda->smallest || constraint->candidates.count <= agenda->smallest->candidates.count)
            agenda->smallest = constraint;
    }
}

static Agenda find_agenda(Solver *solver) {
    Agenda agenda = {0};
    for (Constraint **link = &solver->choices; *link;) {
        if ((*link)->is_done) {
            SOLVER_SET(solver, *link, (*link)->next);
            continue;
        }
        solver->work++;
        consider(solver, &agenda, *link);
        link = &(*link)->next;
    }
    return agenda;
}

static bool is_complete(Solver *solver) {
    const Variable *unknown = NULL;
    for (const Variable *variable = solver->first_variable; variable; variable = variable->next)
        if (!variable->value && (!unknown || variable->traits & TRAIT_CONTEXTUAL))
            unknown = variable;
    if (!unknown || solver->leaves_unknowns)
        return true;
    explain_uninferred(solver, unknown);
    return blame(solver, unknown);
}

static bool check_closure(Solver *solver, Constraint *constraint) {
    SOLVER_SET(solver, constraint->is_done, true);
    closure_body_check(solver, constraint);
    return solver_propagate(solver) ? solver_search(solver) : blame(solver, constraint->origin.expr);
}

bool solver_search(Solver *solver) {
    if (!solver_propagate(solver))
        return blame(solver, NULL);
    solver->is_exhausted |= solver->work > MOST_WORK;
    if (solver->is_exhausted)
        return false;
    Agenda agenda = find_agenda(solver);
    if (agenda.unwrapping)
        return try_unwrapping(solver, agenda.unwrapping);
    if (agenda.closure)
        return check_closure(solver, agenda.closure);
    if (agenda.ready)
        return try_overloads(solver, agenda.ready);
    Variable *variable = guess_next_variable(solver, agenda.smallest != NULL);
    if (variable)
        return try_types(solver, variable, guess_types(solver, variable));
    if (agenda.smallest)
        return try_overloads(solver, agenda.smallest);
    if (!agenda.stalled)
        return is_complete(solver);
    SOLVER_SET(solver, agenda.stalled->is_sounded, true);
    closure_sound_first_statement(solver, agenda.stalled);
    return solver_search(solver);
}

void solver_solve_apart(Solver *solver, Expr *value, const Type *type, Purpose purpose) {
    if (!solver_propagate(solver))
        return;
    Solver outer = *solver;
    SOLVER_SET(solver, solver->choices, NULL);
    SOLVER_SET(solver, solver->first_variable, NULL);
    SOLVER_SET(solver, solver->variables_end, &solver->first_variable);
    generate(solver, value);
    solver_convert_value(solver, value, type, purpose);
    solver->has_failed = !solver_search(solver);
    /* Outside all guesses this happens once, so each such value may take as many steps as a whole expression.
     */
    if (!solver->has_failed && solver->open_guesses == 0) {
        solver->steps = outer.steps;
        solver->work = outer.work;
    }
    SOLVER_SET(solver, solver->choices, outer.choices);
    SOLVER_SET(solver, solver->first_variable, outer.first_variable);
    SOLVER_SET(solver, solver->variables_end, outer.variables_end);
}
