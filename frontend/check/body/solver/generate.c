/* generate.c: the constraints of each kind of expression. */
#include "frontend/check/body/solver/solver.h"

#include <string.h>

static const Type *fresh(Solver *solver, Expr *anchor) {
    return solver_new_variable(solver, anchor, NULL, 0);
}

static const Type *reject(Solver *solver, const Expr *expr, const char *message) {
    DiagnosticLog *log = solver_fail(solver);
    if (log)
        diag_error(log, expr->span, "%s", message);
    return type_error(solver->types);
}

static void generate_as(Solver *solver, Expr *expr, const Type *type, Purpose purpose) {
    generate(solver, expr);
    solver_convert_value(solver, expr, type, purpose);
}

const Type *generate_implicit_unwrap(Solver *solver, Expr *expr, const Type *optional) {
    const Type *type = fresh(solver, expr);
    solver_add(solver,
               (Constraint){CONSTRAINT_UNWRAP, .first = optional, .second = type, .origin = {.expr = expr}});
    return type;
}

static const Type *generate_variable(Solver *solver, Expr *expr) {
    Decl *variable = expr->decl;
    const Type *type = variable->type ? variable->type : decl_type(solver->checker, variable);
    if (solver_is_spoiled_by(solver, type))
        return type;
    type = signature_reduce(solver->types, solver->signature, type);
    if (!variable->is_unwrapped)
        return type;
    solver_record(solver, expr, (Inference){.declared = type});
    return generate_implicit_unwrap(solver, expr, type);
}

static const Type *generate_type(Solver *solver, Expr *expr) {
    const Type *type = expr->target;
    if (type->contents & CONTAINS_VARIABLE)
        type = solver_resolve_syntax(solver, solver->context, expr->type_syntax, expr);
    solver_is_spoiled_by(solver, type);
    return type_metatype(solver->types, signature_reduce(solver->types, solver->signature, type));
}

/* ---- References and calls ---- */

/* What all the candidates want of an argument, if that is one type and needs no inference. */
static const Type *agreed_type(Solver *solver, CandidateList candidates, uint32_t argument) {
    const Type *agreed = NULL;
    FOR_EACH (candidate, candidates) {
        if (!candidate_takes_arguments(candidate))
            return NULL;
        const Type *function = decl_type(solver->checker, candidate->decl);
        if (function->contents & CONTAINS_ERROR)
            return NULL;
        const Type *type =
            argument_type(function->elements.items[candidate->matching.parameter_of[argument]]);
        if (!type_is_concrete(type) || type->kind == TYPE_ADDRESS || (agreed && type != agreed))
            return NULL;
        agreed = type;
    }
    return agreed;
}

static void generate_arguments(Solver *solver, Expr *call, CandidateList candidates) {
    enum { FEW_ARGUMENTS = 8 };
    FOR_EACH (argument, call->arguments) {
        Expr *value = argument.value;
        bool is_worth_it = value->base || value->operands.count ||
                           (call->arguments.count > FEW_ARGUMENTS && value->kind != EXPR_CLOSURE);
        const Type *type = is_worth_it ? agreed_type(solver, candidates, argument_index) : NULL;
        if (type && !mentions_unknowns(solver, value))
            solver_solve_apart(solver, value, type, PURPOSE_ARGUMENT);
        else
            generate(solver, value);
    }
}

/* None if that must wait until more is known. */
static CandidateList early_candidates(Solver *solver, const Reference *reference) {
    const Type *base = reference->base ? solver_resolve(solver, reference->base) : NULL;
    bool is_known = !base || (base->kind != TYPE_TUPLE && !(base->contents & CONTAINS_VARIABLE));
    return is_known && !solver->has_failed ? candidates_gather(solver, reference) : (CandidateList){0};
}

static const Type *generate_reference(Solver *solver, Expr *expr, Expr *call) {
    Reference *reference = ARENA_NEW(solver->arena, Reference);
    *reference = (Reference){.expr = expr, .call = call, .name = expr->name, .context = solver->context};
    if (expr->kind == EXPR_IMPLICIT_MEMBER)
        reference->base = type_metatype(solver->types, solver->implicit_base);
    else if (expr->base)
        reference->base = generate(solver, expr->base);
    if (expr->kind == EXPR_SUBSCRIPT)
        reference->name = solver->checker->bodies->subscript_name;
    CandidateList candidates = call ? early_candidates(solver, reference) : (CandidateList){0};
    if (call)
        generate_arguments(solver, call, candidates);
    reference->output = fresh(solver, call ? call : expr);
    solver_add(solver, (Constraint){CONSTRAINT_REFERENCE, .reference = reference, .candidates = candidates});
    return reference->output;
}

/* `UInt8(1)` means `1 as UInt8`, so that the literal need not fit an Int first. */
static bool is_literal_coercion(Solver *solver, const Expr *call, const Type *callee) {
    const Argument *argument = call->arguments.items;
    if (call->base->kind != EXPR_TYPE_SYNTAX || call->arguments.count != 1 || argument->label)
        return false;
    LiteralKind kind = literal_kind_of(argument->value);
    return kind <= LITERAL_STRING && literals_fit(solver, TRAIT_OF(kind), callee->base);
}

static const Type *generate_call(Solver *solver, Expr *call) {
    Expr *callee = call->base;
    bool is_named =
        callee->kind == EXPR_NAME || callee->kind == EXPR_MEMBER || callee->kind == EXPR_IMPLICIT_MEMBER;
    if (is_named && callee->labels.count == 0)
        return generate_reference(solver, callee, call);
    const Type *type = generate(solver, callee);
    if (solver->has_failed)
        return type;
    if (is_literal_coercion(solver, call, type)) {
        solver_record(solver, call, (Inference){.is_coercion = true});
        generate_as(solver, call->arguments.items[0].value, type->base, PURPOSE_COERCION);
        return type->base;
    }
    generate_arguments(solver, call, (CandidateList){0});
    if (callee->kind == EXPR_CLOSURE)
        solver_equate(solver, type, closure_default_type(solver, callee), (Origin){.expr = callee});
    solver_propagate(solver);
    const Type *result = fresh(solver, call);
    Reference *site = ARENA_NEW(solver->arena, Reference);
    *site = (Reference){.expr = callee, .call = call, .output = result, .context = solver->context};
    solver_add(solver, (Constraint){CONSTRAINT_CALL, .first = type, .reference = site});
    return result;
}

static bool is_key_path_index(const Expr *expr) {
    Name label = expr->arguments.count == 1 ? expr->arguments.items[0].label : NULL;
    return label && strcmp(label, "keyPath") == 0;
}

static const Type *generate_key_path_index(Solver *solver, Expr *expr) {
    generate(solver, expr->base);
    const Type *path = generate(solver, expr->arguments.items[0].value);
    const Type *value = fresh(solver, expr);
    solver_add(solver, (Constraint){CONSTRAINT_KEY_PATH_INDEX, .first = path, .second = value,
                                    .origin = {.expr = expr}});
    return value;
}

/* `.a.b()` is looked up in the type that the context wants, and must give that type. */
static const Type *generate_implicit_chain(Solver *solver, Expr *expr) {
    const Type *base = solver_new_variable(solver, expr, NULL, TRAIT_CONTEXTUAL);
    solver->implicit_base = base;
    const Type *type = generate(solver, expr->base);
    solver_convert(solver, type, base, CONVERTS_FREELY, (Origin){expr->base, PURPOSE_COERCION, base, NULL});
    return base;
}

/* ---- Optionals ---- */

static const Type *generate_unwrap(Solver *solver, Expr *expr) {
    const Type *type = solver_head(solver, generate(solver, expr->base));
    const Type *wrapped = type_wrapped(solver->types, type);
    if (wrapped)
        return wrapped;
    wrapped = fresh(solver, expr);
    solver_equate(solver, type, type_optional(solver->types, wrapped),
                  (Origin){.expr = expr->base, .purpose = PURPOSE_UNWRAPPING});
    return wrapped;
}

/* Optional, but no more so than the base already is. */
static const Type *generate_flattened(Solver *solver, Expr *expr) {
    const Type *type = solver_head(solver, generate(solver, expr->base));
    if (type->kind != TYPE_VARIABLE)
        return type_wrapped(solver->types, type) ? type : type_optional(solver->types, type);
    const Type *optional = type_optional(solver->types, fresh(solver, expr));
    solver_convert(solver, type, optional, CONVERTS_FREELY, (Origin){.expr = expr->base});
    return optional;
}

/* ---- The rest ---- */

static const Type *generate_tuple(Solver *solver, Expr *expr,
                                  const Type *(*generate_element)(Solver *, Expr *)) {
    if (expr->arguments.count == 1)
        return reject(solver, expr, "a tuple with one element cannot have a label");
    TypeElementList elements = {0};
    Map labels = {0};
    FOR_EACH (argument, expr->arguments) {
        if (argument.label && !map_add(solver->arena, &labels, argument.label))
            return reject(solver, expr, "two elements of this tuple have the same label");
        VECTOR_PUSH(solver->arena, &elements,
                    (TypeElement){argument.label, generate_element(solver, argument.value), 0});
    }
    return type_tuple(solver->types, elements);
}

static const Type *generate_destination(Solver *solver, Expr *expr) {
    if (expr->kind != EXPR_DISCARD && expr->kind != EXPR_TUPLE)
        return generate(solver, expr);
    const Type *type =
        expr->kind == EXPR_TUPLE ? generate_tuple(solver, expr, generate_destination) : fresh(solver, expr);
    SOLVER_SET(solver, expr->type, type);
    return type;
}

static const Type *generate_assignment(Solver *solver, Expr *expr) {
    const Type *type = generate_destination(solver, expr->base);
    if (expr->base->kind == EXPR_DISCARD)
        solver_equate(solver, type, generate(solver, expr->other), (Origin){.expr = expr->other});
    else
        generate_as(solver, expr->other, type, PURPOSE_ASSIGNMENT);
    return type_void(solver->types);
}

static const Type *generate_ternary(Solver *solver, Expr *expr) {
    const Type *truth = type_known(solver->types, KNOWN_BOOL);
    if (mentions_unknowns(solver, expr->base))
        generate_as(solver, expr->base, truth, PURPOSE_CONDITION);
    else
        solver_solve_apart(solver, expr->base, truth, PURPOSE_CONDITION);
    const Type *type = fresh(solver, expr);
    generate_as(solver, expr->other, type, PURPOSE_ALTERNATIVE);
    generate_as(solver, expr->otherwise, type, PURPOSE_ALTERNATIVE);
    return type;
}

/* Makes an `as` between String and NSString a bridging cast. */
static void generate_bridging(Solver *solver, Expr *expr, const Type *source, const Type *target) {
    const Type *string = type_known(solver->types, KNOWN_STRING);
    if (type_is_library_named(solver_head(solver, source), "NSString")
            ? target != string
            : !type_is_library_named(target, "NSString"))
        return;
    expr->cast = CAST_BRIDGING;
    if (target != string)
        solver_equate(solver, source, string, (Origin){.expr = expr->base});
}

static const Type *generate_cast(Solver *solver, Expr *expr) {
    const Type *target = solver_resolve_syntax(solver, solver->context, expr->type_syntax, expr);
    solver_record(solver, expr, (Inference){.declared = target});
    const Type *source = generate(solver, expr->base);
    if (expr->cast == CAST_COERCE && type_is_known(solver->types, target, KNOWN_ANY_OBJECT))
        expr->cast = CAST_BOXING;
    if (expr->cast == CAST_COERCE || expr->cast == CAST_BRIDGING)
        generate_bridging(solver, expr, source, target);
    if (expr->cast == CAST_BOXING || expr->cast == CAST_BRIDGING)
        return target;
    if (expr->cast == CAST_COERCE)
        solver_convert_value(solver, expr->base, target, PURPOSE_COERCION);
    else if (target->contents & CONTAINS_VARIABLE && solver_head(solver, source)->nominal == target->nominal)
        solver_equate(solver, source, target, (Origin){.expr = expr});
    if (expr->cast == CAST_TEST)
        return type_known(solver->types, KNOWN_BOOL);
    return expr->cast == CAST_CONDITIONAL ? type_optional(solver->types, target) : target;
}

void generate_results(Solver *solver, StmtList results, const Type *type) {
    FOR_EACH (result, results) {
        Purpose purpose = result->kind == STMT_RESULT ? PURPOSE_BRANCH
                          : result->is_implicit       ? PURPOSE_IMPLICIT_RETURN
                                                      : PURPOSE_RETURN;
        generate_as(solver, result->value, type, purpose);
        solver_propagate(solver);
    }
}

/* Nothing but the values of its branches depends on the type of an `if` or `switch`. */
static const Type *generate_statement(Solver *solver, Expr *expr) {
    if (!expr->results) {
        Code code = code_new(solver->checker, solver->code->log, solver->context);
        code.error_type = solver->context == solver->code->decl ? solver->code->error_type : NULL;
        code.open_results = expr->results = ARENA_NEW(solver->checker->arena, StmtList);
        check_statement(&code, expr->statement);
    }
    const Type *type = fresh(solver, expr);
    generate_results(solver, *expr->results, type);
    return type;
}

static const Type *generate_super(Solver *solver, const Expr *expr) {
    const Type *self = expr->decl->type;
    bool is_static = self->kind == TYPE_METATYPE;
    const Type *superclass = type_superclass(solver->types, is_static ? self->base : self);
    if (!superclass)
        return reject(solver, expr, "'super' cannot be used where 'self' is optional");
    return is_static ? type_metatype(solver->types, superclass) : superclass;
}

static const Type *generate_node(Solver *solver, Expr *expr) {
    switch (expr->kind) {
    case EXPR_VARIABLE: return generate_variable(solver, expr);
    case EXPR_NAME:
    case EXPR_MEMBER:
    case EXPR_IMPLICIT_MEMBER: return generate_reference(solver, expr, NULL);
    case EXPR_IMPLICIT_CHAIN: return generate_implicit_chain(solver, expr);
    case EXPR_TYPE_SYNTAX:
    case EXPR_METATYPE: return generate_type(solver, expr);
    case EXPR_CALL: return generate_call(solver, expr);
    case EXPR_SUBSCRIPT:
        return is_key_path_index(expr) ? generate_key_path_index(solver, expr)
                                       : generate_reference(solver, expr, expr);
    case EXPR_TUPLE: return generate_tuple(solver, expr, generate);
    case EXPR_CLOSURE: return generate_closure_literal(solver, expr);
    case EXPR_KEY_PATH: return generate_key_path(solver, expr);
    case EXPR_KEY_PATH_ROOT: return solver->key_path_root;
    case EXPR_SUPER: return generate_super(solver, expr);
    case EXPR_INOUT: return type_address(solver->types, generate(solver, expr->base));
    case EXPR_ASSIGN: return generate_assignment(solver, expr);
    case EXPR_TERNARY: return generate_ternary(solver, expr);
    case EXPR_CAST: return generate_cast(solver, expr);
    case EXPR_TRY:
        return expr->try_kind == TRY_OPTIONAL ? generate_flattened(solver, expr)
                                              : generate(solver, expr->base);
    case EXPR_FORCE:
    case EXPR_BIND_OPTIONAL: return generate_unwrap(solver, expr);
    case EXPR_OPTIONAL_CHAIN:
        if (expr->base->kind == EXPR_BIND_OPTIONAL && expr->base->base->kind != EXPR_KEY_PATH_ROOT)
            return reject(solver, expr, "'?' must be followed by a member, a subscript or a call");
        return generate_flattened(solver, expr);
    case EXPR_STATEMENT: return generate_statement(solver, expr);
    case EXPR_DYNAMIC_TYPE: return type_metatype(solver->types, generate(solver, expr->base));
    case EXPR_DISCARD: return reject(solver, expr, "'_' can only be assigned to, or stand in a pattern");
    case EXPR_PATTERN: return reject(solver, expr, "a pattern cannot stand inside an expression");
    case EXPR_ERROR: solver_is_spoiled_by(solver, expr->type); return expr->type;
    default: return generate_literal(solver, expr);
    }
}

const Type *generate(Solver *solver, Expr *expr) {
    if (solver->has_failed)
        return type_error(solver->types);
    const Type *type = generate_node(solver, expr);
    SOLVER_SET(solver, expr->type, type);
    solver_propagate(solver);
    return type;
}
