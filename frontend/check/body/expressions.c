/* expressions.c: has the solver infer one expression against what its context wants. */
#include "frontend/check/body/solver/solver.h"
#include "frontend/check/decl/limits.h"

typedef struct Problem {
    Solver solver;
    Expr *expr;
    Target target;
    const Type *declared; /* the target's type, perhaps with `some` types */
    const Type *wanted;   /* the same, with variables for those */
    TypeList opaques;
    TypeList underlying;
} Problem;

static bool decides(const Decl *owner, const Opaque *opaque) {
    const Decl *declaration = opaque->declaration;
    return owner && declaration &&
           (declaration == owner || (owner->kind == DECL_ACCESSOR && declaration == owner->parent));
}

static const Type *open_opaque(void *state, const Type *part) {
    Problem *problem = state;
    Solver *solver = &problem->solver;
    if (part->kind != TYPE_OPAQUE || !decides(problem->target.owner, part->opaque))
        return NULL;
    if (part->opaque->underlying)
        return part->opaque->underlying;
    const Type *type = solver_new_variable(solver, problem->expr, NULL, 0);
    RequirementList requirements = {0};
    requirements_add_constraint(solver->types, &requirements, type, part->opaque->constraint);
    FOR_EACH (requirement, requirements)
        solver_require(solver, requirement, (TypeList){0}, 0, (Origin){.expr = problem->expr});
    VECTOR_PUSH(solver->arena, &problem->opaques, part);
    VECTOR_PUSH(solver->arena, &problem->underlying, type);
    return type;
}

static void find_wanted_type(Problem *problem) {
    Solver *solver = &problem->solver;
    Target target = problem->target;
    Decl *context = target.owner ? target.owner : solver->context;
    const Type *type =
        target.syntax ? solver_resolve_syntax(solver, context, target.syntax, problem->expr) : target.type;
    if (type && solver_is_spoiled_by(solver, type))
        return;
    if (!type && target.is_weak)
        type = type_optional(solver->types, solver_new_variable(solver, problem->expr, NULL, 0));
    if (type && target.purpose == PURPOSE_OPTIONAL_BINDING)
        type = type_optional(solver->types, type);
    problem->declared = problem->wanted = type;
    if (type && type->contents & CONTAINS_OPAQUE)
        problem->wanted = type_rewrite(solver->types, type, open_opaque, problem);
}

static void constrain_to_target(Problem *problem) {
    Solver *solver = &problem->solver;
    Expr *expr = problem->expr;
    Origin origin = {.expr = expr, .purpose = problem->target.purpose};
    if (origin.purpose == PURPOSE_SEQUENCE) {
        solver_conform(solver, expr->type, library_nominal(solver->checker, "Sequence"), CONFORMS_BY_OPENING,
                       origin);
        Name element = name_of(solver->checker->names, "Element");
        if (problem->wanted && !solver->has_failed)
            solver_convert(solver, solver_associated(solver, expr->type, element, origin), problem->wanted,
                           CONVERTS_ELEMENT, origin);
        problem->declared = problem->wanted = NULL;
    } else if (problem->wanted) {
        solver_convert_value(solver, expr, problem->wanted, origin.purpose);
    } else if (origin.purpose == PURPOSE_OPTIONAL_BINDING) {
        solver_equate(solver, expr->type,
                      type_optional(solver->types, solver_new_variable(solver, expr, NULL, 0)), origin);
    } else if (solver_head(solver, expr->type)->kind == TYPE_ADDRESS) {
        explain_mismatch(solver, expr->type, type_any(solver->types), origin);
    }
}

static bool solve(Problem *problem, Code *code, DiagnosticLog *explanation) {
    Solver *solver = &problem->solver;
    solver_start(solver, code->checker, code->signature);
    solver->code = code;
    solver->context = code->decl;
    solver->explanation = explanation;
    problem->opaques = problem->underlying = (TypeList){0};
    find_wanted_type(problem);
    const Type *wanted = problem->target.purpose == PURPOSE_INITIAL_VALUE ? problem->wanted : NULL;
    if (wanted && type_is_collection(solver->types, wanted) && !(wanted->contents & CONTAINS_VARIABLE))
        solver->typed_literal = problem->expr;
    generate(solver, problem->expr);
    if (!solver->has_failed)
        constrain_to_target(problem);
    return solver_search(solver);
}

static void abandon(Solver *solver) {
    solver_undo(solver, 0);
    solver_finish(solver);
}

/* Wording a failure takes time, so it is done only for an expression that is known to have one. */
static void report_failure(Problem *problem, Code *code) {
    DiagnosticLog explanation = {.arena = code->log->arena, .sources = code->log->sources};
    solve(problem, code, &explanation);
    /* Where very many guesses end at one place, the mistake is there. */
    enum { CONVINCING_FAILURES = 8 };
    if (problem->solver.is_exhausted && problem->solver.explained_count < CONVINCING_FAILURES) {
        Diagnostic *error =
            diag_error(code->log, problem->expr->span,
                       "this expression is too complex to check; split it up or state more types");
        FOR_EACH (entry, explanation.entries)
            diag_note(error, entry->span, "it may be that %s", entry->message);
    } else if (explanation.error_count) {
        log_append(code->log, &explanation);
    } else {
        diag_error(code->log, problem->expr->span, "the types in this expression do not fit together");
    }
    abandon(&problem->solver);
}

static void apply(Problem *problem) {
    Solver *solver = &problem->solver;
    Expr *expr = problem->expr;
    FOR_EACH (opaque, problem->opaques)
        opaque->opaque->underlying = solver_resolve(solver, problem->underlying.items[opaque_index]);
    apply_solution(solver, expr);
    Purpose purpose = problem->target.purpose;
    bool may_be_dropped =
        purpose == PURPOSE_IMPLICIT_RETURN &&
        (type_is_void(problem->wanted) || type_is_known(solver->types, expr->type, KNOWN_NEVER));
    if (!problem->wanted || may_be_dropped)
        return;
    expr_coerce(solver->checker, expr, solver_resolve(solver, problem->wanted));
    if (problem->declared != problem->wanted)
        expr_wrap(solver->checker, expr, EXPR_CONVERT, solver_resolve(solver, problem->declared));
}

const Type *check_expression(Code *code, Expr *expr, Target target) {
    Problem problem = {.expr = expr, .target = target};
    bool is_solved = solve(&problem, code, NULL);
    if (is_solved && !problem.solver.ambiguity) {
        apply(&problem);
        solver_finish(&problem.solver);
        if (limit_type(code->checker, expr->type, expr->span) != expr->type)
            expr_invalidate(code->checker, expr);
        return expr->type;
    }
    if (is_solved)
        explain_ambiguity(&problem.solver, code->log);
    bool is_reported = is_solved || problem.solver.is_poisoned;
    abandon(&problem.solver);
    if (!is_reported)
        report_failure(&problem, code);
    expr_invalidate(code->checker, expr);
    return expr->type;
}
