/* closures.c: a closure takes its parameters from its context, and gives its result back.
 *
 * A body of one expression is solved with the expression around it. Any other body waits until the parameters
 * are known. Its statements are then checked on their own, and only the values it returns join the solution.
 */
#include "frontend/check/body/solver/solver.h"

/* What checking a copy of the body gave. */
typedef struct CheckedBody {
    Decl *function;
    StmtList returns;
    DiagnosticLog log;
} CheckedBody;

static const Type *captured_type(Solver *solver, const Decl *capture, const Type *type) {
    if (!(capture->modifiers & MODIFIER_WEAK))
        return type;
    const Type *optional = type_optional(solver->types, solver_new_variable(solver, capture->value, NULL, 0));
    solver_convert(solver, type, optional, CONVERTS_FREELY, (Origin){.expr = capture->value});
    return optional;
}

const Type *generate_closure_literal(Solver *solver, Expr *closure) {
    FOR_EACH (capture, closure->captures)
        SOLVER_SET(solver, capture->pattern->variable->type,
                   captured_type(solver, capture, generate(solver, capture->value)));
    return generate_literal(solver, closure);
}

static TypeElement unknown_parameter(Solver *solver, Expr *closure, Decl *parameter) {
    if (parameter->type_syntax)
        return solver_resolve_parameter(solver, parameter, closure);
    return (TypeElement){.type = solver_new_variable(solver, closure, parameter->name, 0)};
}

const Type *closure_default_type(Solver *solver, Expr *closure) {
    Decl *function = closure->decl;
    TypeElementList parameters = {0};
    FOR_EACH (parameter, function->parameters)
        VECTOR_PUSH(solver->arena, &parameters, unknown_parameter(solver, closure, parameter));
    const Type *result = function->type_syntax
                             ? solver_resolve_syntax(solver, function, function->type_syntax, closure)
                             : solver_new_variable(solver, closure, NULL, 0);
    return type_function(solver->types, parameters, result, function->modifiers & MODIFIER_THROWS);
}

/* `{ key, value in ... }` may take one tuple. */
static void spread_parameters(Solver *solver, Expr *closure, const Type *tuple, ClosureSolution *solution) {
    tuple = solver_head(solver, tuple);
    bool is_known = tuple->kind == TYPE_TUPLE && tuple->elements.count == closure->decl->parameters.count;
    TypeElementList elements = {0};
    FOR_EACH (parameter, closure->decl->parameters) {
        const Type *type = is_known && !parameter->type_syntax
                               ? tuple->elements.items[parameter_index].type
                               : unknown_parameter(solver, closure, parameter).type;
        VECTOR_PUSH(solver->arena, &solution->parameters, type);
        VECTOR_PUSH(solver->arena, &elements, (TypeElement){.type = type});
    }
    solution->spreads = true;
    solver_convert(solver, tuple, type_tuple(solver->types, elements), 0, (Origin){.expr = closure});
}

static TypeElementList take_parameters(Solver *solver, Expr *closure, const Type *context,
                                       ClosureSolution *solution) {
    DeclList declared = closure->decl->parameters;
    if (declared.count == context->elements.count) {
        TypeElementList elements = {0};
        FOR_EACH (parameter, declared) {
            TypeElement element = context->elements.items[parameter_index];
            if (parameter->type_syntax)
                element.type = solver_resolve_parameter(solver, parameter, closure).type;
            VECTOR_PUSH(solver->arena, &elements, element);
            VECTOR_PUSH(solver->arena, &solution->parameters, element.type);
        }
        return elements;
    }
    const Type *only =
        context->elements.count == 1 ? solver_head(solver, context->elements.items[0].type) : NULL;
    if (only && (only->kind == TYPE_VARIABLE ||
                 (only->kind == TYPE_TUPLE && only->elements.count == declared.count))) {
        spread_parameters(solver, closure, only, solution);
    } else {
        DiagnosticLog *log = solver_fail(solver);
        if (log)
            diag_error(log, closure->span, "a closure of type '%s' takes %u parameter%s, but this one has %u",
                       solver_text(solver, context), context->elements.count,
                       context->elements.count == 1 ? "" : "s", declared.count);
    }
    return context->elements;
}

static const Type *take_result(Solver *solver, Expr *closure, const Type *context) {
    Decl *function = closure->decl;
    if (function->type_syntax)
        return solver_resolve_syntax(solver, function, function->type_syntax, closure);
    /* A body that returns nothing may still never end, and so suit any type that is asked for. */
    Variable *unknown = solver_variable(solver, solver_head(solver, context->base));
    if (closure->form != CLOSURE_VOID || !unknown)
        return context->base;
    StmtList statements = function->body->statements;
    if (statements.count != 1 || statements.items[0]->kind != STMT_THROW)
        return type_void(solver->types);
    solver_add_traits(solver, unknown, TRAIT_UNREACHED);
    return context->base;
}

static void generate_returns(Solver *solver, Decl *function, StmtList returns, const Type *result) {
    Decl *outer = solver->context;
    solver->context = function;
    generate_results(solver, returns, result);
    solver->context = outer;
}

void solve_closure(Solver *solver, Expr *closure, const Type *context) {
    Decl *function = closure->decl;
    ClosureSolution solution = {0};
    TypeElementList elements = take_parameters(solver, closure, context, &solution);
    if (solver->has_failed)
        return;
    const Type *result = take_result(solver, closure, context);
    solution.type = type_function(solver->types, elements, result, function->modifiers & MODIFIER_THROWS);
    if (closure->form == CLOSURE_EXPRESSION)
        solution.returns = function->body->statements;
    solver_record(solver, closure, (Inference){.closure = solution});
    FOR_EACH (parameter, function->parameters) {
        const Type *type = solution.parameters.items[parameter_index];
        SOLVER_SET(solver, parameter->type, type->kind == TYPE_ADDRESS ? type->base : type);
    }
    solver_convert(solver, solution.type, context, 0, (Origin){closure, PURPOSE_NONE, context, NULL});
    if (!solver_propagate(solver))
        return;
    if (closure->form == CLOSURE_EXPRESSION)
        generate_returns(solver, function, solution.returns, result);
    else
        solver_add(solver,
                   (Constraint){CONSTRAINT_CLOSURE_BODY, .origin = {.expr = closure}, .second = result});
}

/* ---- Bodies of several statements ---- */

typedef struct InputCollector {
    Visitor visitor;
    Solver *solver;
    Map seen;
    DeclList inputs;
} InputCollector;

static void add_input(InputCollector *collector, Decl *variable) {
    Arena *arena = collector->solver->arena;
    if (variable->type && map_add(arena, &collector->seen, variable))
        VECTOR_PUSH(arena, &collector->inputs, variable);
}

static void collect_input(Visitor *visitor, Expr *expr) {
    if (expr->kind == EXPR_VARIABLE)
        add_input((InputCollector *)visitor, expr->decl);
    visit_expr_parts(visitor, expr);
}

bool mentions_unknowns(Solver *solver, Expr *expr) {
    if (solver->context == solver->code->decl)
        return false;
    InputCollector collector = {.visitor.expr = collect_input, .solver = solver};
    visit_expr(&collector.visitor, expr);
    FOR_EACH (input, collector.inputs)
        if (solver_resolve(solver, input->type)->contents & CONTAINS_VARIABLE)
            return true;
    return false;
}

/* Its parameters, and the variables from outside that it mentions. */
static DeclList inputs_of(Solver *solver, Decl *function) {
    InputCollector collector = {.visitor.expr = collect_input, .solver = solver};
    FOR_EACH (parameter, function->parameters)
        add_input(&collector, parameter);
    visit_body(&collector.visitor, function->body);
    return collector.inputs;
}

void solve_closure_body(Solver *solver, const Constraint *constraint) {
    Constraint *kept = solver_keep_choice(solver, constraint);
    if (!kept->first) {
        kept->inputs = inputs_of(solver, constraint->origin.expr->decl);
        TypeElementList types = {0};
        FOR_EACH (input, kept->inputs)
            VECTOR_PUSH(solver->arena, &types, (TypeElement){.type = input->type});
        kept->first = type_tuple(solver->types, types);
    }
    solver_wait(solver, kept, kept->first, ROLE_INPUT);
    solver_wait(solver, kept, kept->second, ROLE_OUTPUT);
}

bool closure_body_is_ready(Solver *solver, const Constraint *constraint) {
    return !(solver_resolve(solver, constraint->first)->contents & CONTAINS_VARIABLE);
}

/* With no context, as in `let f = { x in ... }`, the first statement may say what the parameters are. */
void closure_sound_first_statement(Solver *solver, const Constraint *constraint) {
    Decl *copy = clone_closure(solver->checker, constraint->origin.expr->decl);
    if (copy->body->statements.count == 0)
        return;
    const Stmt *first = copy->body->statements.items[0];
    const Decl *binding =
        first->kind == STMT_DECLARATION && first->decl->kind == DECL_BINDING ? first->decl : NULL;
    const Condition *condition = first->conditions.count ? first->conditions.items : NULL;
    Expr *value = binding ? binding->value : condition ? condition->value : first->value;
    if (!value || value->kind == EXPR_STATEMENT || first->kind == STMT_REPEAT)
        return;
    Decl *outer = solver->context;
    solver->context = copy;
    generate(solver, value);
    if (condition && condition->kind == CONDITION_BOOLEAN)
        solver_convert_value(solver, value, type_known(solver->types, KNOWN_BOOL), PURPOSE_CONDITION);
    else if (binding && binding->pattern->kind == PATTERN_TYPED)
        solver_convert_value(solver, value,
                             solver_resolve_syntax(solver, copy, binding->pattern->type_syntax, value),
                             PURPOSE_INITIAL_VALUE);
    solver->context = outer;
}

void closure_set_parameters(Solver *solver, Decl *function, const ClosureSolution *solution) {
    FOR_EACH (parameter, function->parameters) {
        const Type *type = solver_resolve(solver, solution->parameters.items[parameter_index]);
        parameter->type = type->kind == TYPE_ADDRESS ? type->base : type;
        if (type->kind == TYPE_ADDRESS)
            parameter->parameter_flags |= PARAMETER_INOUT;
    }
}

static const CheckedBody *check_copy(Solver *solver, const Constraint *constraint, const Type *result) {
    Checker *checker = solver->checker;
    Expr *closure = constraint->origin.expr;
    TypeElement parts[] = {{.type = solver_resolve(solver, constraint->first)}, {.type = result}};
    const Type *key = type_tuple(solver->types, (TypeElementList){parts, result ? 2 : 1, 2});
    CheckedBody *body = map_get_pair(&checker->bodies->closure_bodies, closure->decl, key);
    if (body)
        return body;
    body = ARENA_NEW(checker->arena, CheckedBody);
    body->function = clone_closure(checker, closure->decl);
    body->log = (DiagnosticLog){.arena = checker->log->arena, .sources = checker->log->sources};
    map_put_pair(checker->arena, &checker->bodies->closure_bodies, closure->decl, key, body);
    Code code = code_new(checker, &body->log, body->function);
    code.result = result;
    code.open_returns = result ? NULL : &body->returns;
    check_body(&code, body->function->body);
    return body;
}

void closure_body_check(Solver *solver, const Constraint *constraint) {
    Expr *closure = constraint->origin.expr;
    const Type *result = solver_resolve(solver, constraint->second);
    bool is_result_known = !(result->contents & CONTAINS_VARIABLE);
    /* With nothing left to learn or to take back, the body itself is checked when the solution is applied. */
    if (is_result_known && solver->open_guesses == 0)
        return;
    FOR_EACH (input, constraint->inputs)
        SOLVER_SET(solver, input->type, solver_resolve(solver, input->type));
    const CheckedBody *body = check_copy(solver, constraint, is_result_known ? result : NULL);
    SOLVER_SET(solver, solver->progress, solver->progress + 1);
    if (body->log.error_count) {
        DiagnosticLog *log = solver_fail(solver);
        if (log)
            log_append(log, &body->log);
        return;
    }
    Inference inference = solver_recorded(closure);
    inference.closure.checked = body->function;
    inference.closure.returns = body->returns;
    solver_record(solver, closure, inference);
    generate_returns(solver, body->function, body->returns, result);
}
