/* key_paths.c: a key path is a chain of members on an unknown root. It is a function where one is wanted, and
 * otherwise of the class that its components allow. */
#include "frontend/check/body/solver/solver.h"

Nominal *key_path_class(Checker *checker, KeyPathAccess access) {
    static const char *const NAMES[] = {"KeyPath", "WritableKeyPath", "ReferenceWritableKeyPath"};
    return library_nominal(checker, NAMES[access]);
}

static KeyPathAccess access_after(Checker *checker, Decl *context, KeyPathAccess before, Decl *storage) {
    if (!storage_is_settable(storage) || !decl_is_accessible(checker, storage, context, true))
        return KEY_PATH_READS;
    return storage_write_mutates(checker, storage) ? before : KEY_PATH_WRITES_REFERENCE;
}

static bool find_access(Solver *solver, const Expr *component, KeyPathAccess *access) {
    if (component->kind == EXPR_KEY_PATH_ROOT) {
        *access = KEY_PATH_WRITES;
        return true;
    }
    if (!find_access(solver, component->base, access))
        return false;
    Inference inference = solver_recorded(component);
    if (component->kind == EXPR_OPTIONAL_CHAIN)
        *access = KEY_PATH_READS;
    else if (inference.choice)
        *access = access_after(solver->checker, solver->context, *access, inference.choice->decl);
    else if (component->kind == EXPR_MEMBER || component->kind == EXPR_SUBSCRIPT)
        return inference.element > 0;
    return true;
}

const Type *key_path_natural_type(Solver *solver, const Expr *path) {
    KeyPathAccess access;
    if (!find_access(solver, path->base, &access))
        return NULL;
    const Type *arguments[] = {path->inference->root, path->base->type};
    return type_nominal(solver->types, key_path_class(solver->checker, access), (TypeList){arguments, 2, 2});
}

const Type *generate_key_path(Solver *solver, Expr *path) {
    const Type *root = path->type_syntax
                           ? solver_resolve_syntax(solver, solver->context, path->type_syntax, path)
                           : solver_new_variable(solver, path, NULL, 0);
    solver_record(solver, path, (Inference){.root = root});
    solver->key_path_root = root;
    generate(solver, path->base);
    return generate_literal(solver, path);
}

void report_key_path_access(Solver *solver, DiagnosticLog *log, const Expr *path, const Type *natural,
                            const Type *wanted) {
    diag_error(log, path->span, "this key path has the type '%s', but '%s' is needed",
               solver_text(solver, natural), solver_text(solver, wanted));
}

/* If a component is still undecided, whether it may be written through is seen when the solution is applied.
 */
void solve_key_path(Solver *solver, Expr *path, const Type *type) {
    const Type *root = path->inference->root;
    Origin origin = {path, PURPOSE_NONE, type, NULL};
    bool is_function = type->kind == TYPE_FUNCTION;
    const Nominal *any_key_path = library_nominal(solver->checker, "AnyKeyPath");
    if (is_function ? type->elements.count != 1 : !type_ancestor(solver->types, type, any_key_path)) {
        explain_mismatch(solver, NULL, type, origin);
    } else if (is_function) {
        solver_charge(solver, COST_TO_ANY, path);
        if (path->type_syntax)
            solver_convert(solver, type->elements.items[0].type, root, 0, origin);
        else
            solver_equate(solver, type->elements.items[0].type, root, origin);
        solver_convert(solver, path->base->type, type->base, 0, origin);
    } else {
        const Type *parts[] = {root, path->base->type};
        for (uint32_t i = 0; i < type->arguments.count && i < 2; i++)
            solver_equate(solver, parts[i], type->arguments.items[i], origin);
        const Type *natural = solver_propagate(solver) ? key_path_natural_type(solver, path) : NULL;
        DiagnosticLog *log =
            natural && !type_ancestor(solver->types, natural, type->nominal) ? solver_fail(solver) : NULL;
        if (log)
            report_key_path_access(solver, log, path, natural, type);
    }
}

void solve_key_path_index(Solver *solver, const Constraint *constraint) {
    Expr *expr = constraint->origin.expr;
    Expr *index = expr->arguments.items[0].value;
    const Type *path = solver_head(solver, constraint->first);
    if (path->kind == TYPE_VARIABLE && index->kind != EXPR_KEY_PATH) {
        Constraint *kept = solver_keep(solver, constraint);
        solver_wait(solver, kept, path, ROLE_INPUT);
        solver_wait(solver, kept, constraint->second, ROLE_OUTPUT);
        return;
    }
    const Type *any = type_any(solver->types);
    const Type *arguments[] = {solver_new_variable(solver, expr, NULL, 0), constraint->second};
    Origin origin = {.expr = expr};
    if (path->nominal == library_nominal(solver->checker, "AnyKeyPath")) {
        solver_equate(solver, arguments[0], any, origin);
        solver_equate(solver, arguments[1], type_optional(solver->types, any), origin);
    } else if (path->nominal == library_nominal(solver->checker, "PartialKeyPath")) {
        solver_equate(solver, arguments[0], path->arguments.items[0], origin);
        solver_equate(solver, arguments[1], any, origin);
    } else {
        Nominal *class = key_path_class(solver->checker, KEY_PATH_READS);
        solver_convert_value(solver, index, type_nominal(solver->types, class, (TypeList){arguments, 2, 2}),
                             PURPOSE_ARGUMENT);
    }
    solver_convert_value(solver, expr->base, arguments[0], PURPOSE_ARGUMENT);
    solver_record(solver, expr, (Inference){.root = arguments[0]});
}
