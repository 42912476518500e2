/* apply.c: rewrites a solved expression to the checked tree, with every conversion, default argument and
 * autoclosure spelled out. */
#include "frontend/check/body/solver/solver.h"

#include <string.h>

typedef struct Applier {
    Solver *solver;
    Checker *checker;
    Code *code;
    Decl *owner; /* the function or closure that the expression ends up in */
} Applier;

static void apply(Applier *applier, Expr *expr);

static const Type * final(Applier *applier, const Type *type) {
    return solver_resolve(applier->solver, type);
}

/* Also for the parts that were left out of the solution. */
static void apply_as(Applier *applier, Expr *expr, const Type *type, Purpose purpose) {
    if (!expr->type) {
        Code code = *applier->code;
        code.decl = code.owner = applier->owner;
        check_expression(&code, expr, (Target){.purpose = purpose, .type = type});
        return;
    }
    apply(applier, expr);
    expr_coerce(applier->checker, expr, type);
}

static void replace_with(Expr *expr, const Expr *part) {
    *expr = *part;
}

/* ---- Literals ---- */

static void check_integer_range(Applier *applier, const Expr *literal) {
    Builtin builtin = type_builtin(literal->type);
    if (builtin < BUILTIN_INT8 || builtin > BUILTIN_UINT64)
        return;
    bool is_signed = builtin <= BUILTIN_INT64;
    uint32_t bits = 8U << (builtin - (is_signed ? BUILTIN_INT8 : BUILTIN_UINT8));
    uint64_t largest = UINT64_MAX >> (64 - bits + is_signed);
    if (literal->is_negative)
        largest = is_signed ? largest + 1 : 0;
    if (literal->is_too_large || literal->magnitude > largest)
        diag_error(applier->code->log, literal->span, "this number does not fit in '%s'",
                   type_text(applier->checker->types, literal->type));
}

static void apply_interpolation(Applier *applier, Expr *expr) {
    Checker *checker = applier->checker;
    if (!type_is_known(checker->types, expr->type, KNOWN_STRING)) {
        MemberList members = lookup_members(checker, applier->owner, expr->type, checker->bodies->init_name);
        FOR_EACH (member, members)
            if (strcmp(decl_full_name(checker, member.decl), "init(stringInterpolation:)") == 0)
                diag_unsupported(applier->code->log, expr->span, "a type with an interpolation of its own");
    }
    FOR_EACH (piece, expr->operands) {
        if (piece->kind == EXPR_STRING)
            piece->type = type_known(applier->checker->types, KNOWN_STRING);
        else
            apply_as(applier, piece, NULL, PURPOSE_NONE);
    }
}

/* ---- References ---- */

/* An existential is opened where it could not meet a requirement by itself. */
static uint64_t opened_parameters(Applier *applier, const Expr *expr) {
    Checker *checker = applier->checker;
    if (expr->substitutions.count == 0)
        return 0;
    const Nominal *owner = decl_owner(checker, expr->decl);
    uint64_t opened = expr->base && owner && owner->kind == NOMINAL_PROTOCOL &&
                      expr->substitutions.items[0]->kind == TYPE_EXISTENTIAL;
    RequirementList requirements = decl_requirements(checker, expr->decl);
    FOR_EACH (requirement, requirements) {
        const Type *subject = requirement.subject;
        if (subject->kind == TYPE_PARAMETER &&
            expr->substitutions.items[subject->index]->kind == TYPE_EXISTENTIAL &&
            !requirement_holds(checker->types, applier->solver->signature, requirement, expr->substitutions))
            opened |= UINT64_C(1) << subject->index;
    }
    return opened;
}

/* A member of a class takes an instance of that class. */
static void convert_base(Applier *applier, Expr *expr) {
    Checker *checker = applier->checker;
    Expr *base = expr->base;
    const Nominal *owner = decl_owner(checker, expr->decl);
    if (owner->kind != NOMINAL_CLASS || base->kind == EXPR_SUPER || base->type->kind == TYPE_METATYPE ||
        expr->decl->kind == DECL_INITIALIZER)
        return;
    expr_coerce(checker, base,
                type_ancestor(checker->types, solver_class_of(applier->solver, base->type), owner));
}

static void apply_base(Applier *applier, Expr *expr, const Candidate *choice) {
    Checker *checker = applier->checker;
    if (choice->is_unbound) {
        expr->base = NULL;
    } else if (expr->base) {
        apply(applier, expr->base);
        convert_base(applier, expr);
    } else if (decl_container(choice->decl)) {
        const Type *self =
            choice->base
                ? final(applier, choice->base)
                : type_substitute(checker->types, decl_self_type(checker, choice->decl), expr->substitutions);
        expr->base = expr_new(checker, EXPR_METATYPE, expr->span, type_metatype(checker->types, self));
    }
}

static void apply_reference(Applier *applier, Expr *expr, const Inference *inference) {
    if (expr->kind == EXPR_MEMBER && inference->callee) {
        apply(applier, inference->callee);
        replace_with(expr, inference->callee);
        return;
    }
    expr->type = final(applier, inference->declared);
    if (inference->element) {
        expr->kind = EXPR_ELEMENT;
        expr->index = inference->element - 1;
        apply(applier, expr->base);
        return;
    }
    Decl *decl = expr->decl = inference->choice->decl;
    expr->index = 0;
    expr->substitutions = (TypeList){0};
    FOR_EACH (argument, inference->substitutions)
        VECTOR_PUSH(applier->checker->arena, &expr->substitutions, final(applier, argument));
    apply_base(applier, expr, inference->choice);
    expr->opened = opened_parameters(applier, expr);
    if (decl->kind == DECL_VARIABLE)
        expr->kind = expr->base ? EXPR_PROPERTY : EXPR_VARIABLE;
    else
        expr->kind = decl->kind == DECL_SUBSCRIPT ? EXPR_INDEX : EXPR_FUNCTION;
}

static void apply_type(Applier *applier, Expr *expr) {
    Decl *self = expr->decl;
    expr->kind = EXPR_METATYPE;
    expr->decl = NULL;
    expr->target = expr->type->base;
    if (!self || type_wrapped(applier->checker->types, self->type))
        return;
    const Type *type = expr->type;
    replace_with(expr, expr_new_variable(applier->checker, self, expr->span));
    if (self->type->kind != TYPE_METATYPE)
        expr_wrap(applier->checker, expr, EXPR_DYNAMIC_TYPE, type);
}

/* ---- Arguments ---- */

static void mark_nonescaping(Expr *expr) {
    while (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_FUNCTION)
        expr = expr->base;
    expr->is_nonescaping = expr->kind == EXPR_CLOSURE;
}

static void apply_autoclosure(Applier *applier, Expr *value, const Type *type) {
    Applier inner = *applier;
    inner.owner = decl_new_hidden(applier->checker, DECL_CLOSURE, applier->owner, NULL, value->span);
    apply_as(&inner, value, type->base, PURPOSE_ARGUMENT);
    expr_enclose(applier->checker, value, inner.owner, type);
}

static void apply_argument(Applier *applier, Expr *value, TypeElement parameter) {
    if (parameter.flags & ELEMENT_AUTOCLOSURE) {
        apply_autoclosure(applier, value, parameter.type);
    } else if (parameter.type->kind == TYPE_ADDRESS) {
        apply(applier, value);
        if (value->kind != EXPR_INOUT)
            expr_wrap(applier->checker, value, EXPR_INOUT, parameter.type);
    } else {
        apply_as(applier, value, argument_type(parameter), PURPOSE_ARGUMENT);
    }
    if (parameter.flags & ELEMENT_NONESCAPING)
        mark_nonescaping(value);
}

/* #line and its kin mean the place of the call. */
static Expr *default_argument(Applier *applier, const Expr *call, const Expr *callee, uint32_t index,
                              const Type *type) {
    Decl *parameter = callee->decl->parameters.items[index];
    Expr *value = expr_new(applier->checker, EXPR_DEFAULT_ARGUMENT, call->name_span, type);
    const Expr *written = parameter->value ? expr_unconverted(parameter->value) : NULL;
    if (written && (written->kind == EXPR_MAGIC || written->is_magic)) {
        value->name = written->name;
        value->type = NULL;
        resolve_magic(applier->checker, applier->owner, value);
        apply_as(applier, value, type, PURPOSE_ARGUMENT);
    } else {
        value->decl = parameter;
        value->substitutions = callee->substitutions;
    }
    return value;
}

/* `callee` names the declaration, if the call is of one. */
static void apply_arguments(Applier *applier, Expr *call, const Expr *callee, const Inference *inference) {
    Checker *checker = applier->checker;
    const Type *function = final(applier, inference->function);
    ArgumentList written = call->arguments;
    ArgumentList arguments = {0};
    uint32_t next = 0;
    FOR_EACH (parameter, function->elements) {
        Argument argument = {0};
        if (next < written.count && argument_is_forwarded_list(written.items[next].value))
            parameter.flags = 0;
        if (parameter.flags & ELEMENT_VARIADIC)
            argument.value = expr_new(checker, EXPR_ARRAY, call->span, parameter.type);
        for (; next < written.count && inference->matching.parameter_of[next] == parameter_index; next++) {
            apply_argument(applier, written.items[next].value, parameter);
            if (parameter.flags & ELEMENT_VARIADIC)
                VECTOR_PUSH(checker->arena, &argument.value->operands, written.items[next].value);
            else
                argument = written.items[next];
        }
        if (!argument.value)
            argument.value = default_argument(applier, call, callee, parameter_index, parameter.type);
        VECTOR_PUSH(checker->arena, &arguments, argument);
    }
    call->arguments = arguments;
    call->type = function->base;
}

static void apply_call(Applier *applier, Expr *call, const Inference *inference) {
    if (inference->is_coercion) {
        Expr *literal = call->arguments.items[0].value;
        apply(applier, literal);
        replace_with(call, literal);
        return;
    }
    if (inference->callee)
        call->base = arena_copy(applier->checker->arena, inference->callee, sizeof(Expr));
    apply(applier, call->base);
    mark_nonescaping(call->base);
    call->kind = EXPR_APPLY;
    apply_arguments(applier, call, call->base, inference);
}

/* A key path that has forgotten the type of its value is read by a method. */
static void call_erased_reader(Checker *checker, Expr *expr) {
    const Type *path = expr->other->type;
    Expr *callee = expr_new(checker, EXPR_FUNCTION, expr->span, NULL);
    callee->decl =
        library_member(checker, path->nominal, path->arguments.count ? "_readErased(_:)" : "_read(fromAny:)");
    callee->substitutions = path->arguments;
    callee->type = type_substitute(checker->types, decl_type(checker, callee->decl), path->arguments);
    callee->base = expr->other;
    VECTOR_PUSH(checker->arena, &expr->arguments, (Argument){.value = expr->base});
    expr->kind = EXPR_APPLY;
    expr->base = callee;
    expr->other = NULL;
}

static void apply_subscript(Applier *applier, Expr *expr, const Inference *inference) {
    if (!inference->root) {
        apply_reference(applier, expr, inference);
        apply_arguments(applier, expr, expr, inference);
        return;
    }
    expr->kind = EXPR_KEY_PATH_INDEX;
    expr->other = expr->arguments.items[0].value;
    expr->arguments = (ArgumentList){0};
    apply_as(applier, expr->base, final(applier, inference->root), PURPOSE_ARGUMENT);
    apply(applier, expr->other);
    if (expr->other->kind == EXPR_CONVERT)
        expr->other = expr->other->base;
    if (expr->other->type->arguments.count < 2)
        call_erased_reader(applier->checker, expr);
}

/* ---- Closures and key paths ---- */

static void apply_results(Applier *applier, StmtList results, const Type *type) {
    FOR_EACH (result, results) {
        apply(applier, result->value);
        finish_result(applier->checker, result, type);
    }
}

/* `{ a, b in ... }` becomes `{ tuple in let (a, b) = tuple; ... }`. */
static void unpack_parameters(Checker *checker, Decl *function, const Type *tuple) {
    Span span = function->span;
    Decl *packed = decl_new_hidden(checker, DECL_PARAMETER, function, "$tuple", span);
    Decl *binding = decl_new_hidden(checker, DECL_BINDING, function, NULL, span);
    TypeElementList elements = {0};
    packed->type = tuple;
    binding->modifiers |= MODIFIER_LET;
    binding->is_local = true;
    binding->members = function->parameters;
    binding->pattern = pattern_new(checker, PATTERN_TUPLE, span, NULL);
    FOR_EACH (variable, function->parameters) {
        Pattern *pattern = pattern_new(checker, PATTERN_VARIABLE, variable->span, variable->type);
        pattern->variable = variable;
        variable->kind = DECL_VARIABLE;
        variable->modifiers |= MODIFIER_LET;
        variable->binding = binding;
        VECTOR_PUSH(checker->arena, &binding->pattern->elements, pattern);
        VECTOR_PUSH(checker->arena, &binding->pattern->labels, NULL);
        VECTOR_PUSH(checker->arena, &elements,
                    (TypeElement){tuple->elements.items[variable_index].label, variable->type, 0});
    }
    binding->type = binding->pattern->type = type_tuple(checker->types, elements);
    binding->value = expr_new_variable(checker, packed, span);
    expr_coerce(checker, binding->value, binding->pattern->type);
    function->parameters = (DeclList){0};
    VECTOR_PUSH(checker->arena, &function->parameters, packed);

    StmtList statements = {0};
    VECTOR_PUSH(checker->arena, &statements, stmt_new(checker, STMT_DECLARATION, span));
    statements.items[0]->decl = binding;
    FOR_EACH (stmt, function->body->statements)
        VECTOR_PUSH(checker->arena, &statements, stmt);
    function->body->statements = statements;
}

static void apply_captures(Applier *applier, Expr *closure) {
    FOR_EACH (capture, closure->captures) {
        Decl *variable = capture->pattern->variable;
        capture->type = capture->pattern->type = variable->type = final(applier, variable->type);
        capture->parent = variable->parent = applier->owner;
        apply_as(applier, capture->value, variable->type, PURPOSE_INITIAL_VALUE);
        check_reference_storage(applier->code, variable);
    }
}

static void apply_closure(Applier *applier, Expr *closure, const ClosureSolution *solution) {
    Checker *checker = applier->checker;
    Decl *function = closure->decl = solution->checked ? solution->checked : closure->decl;
    apply_captures(applier, closure);
    closure_set_parameters(applier->solver, function, solution);
    closure->type = function->type = final(applier, solution->type);
    function->parent = applier->owner;
    function->signature = applier->solver->signature;
    Applier inner = *applier;
    inner.owner = function;
    apply_results(&inner, solution->returns, function->type->base);
    if (!solution->checked && closure->form != CLOSURE_EXPRESSION) {
        Code code = code_new(checker, applier->code->log, function);
        code.result = function->type->base;
        check_body(&code, function->body);
    }
    if (solution->spreads)
        unpack_parameters(checker, function, function->type->elements.items[0].type);
}

static void apply_key_path(Applier *applier, Expr *path, const Inference *inference) {
    TypeContext *types = applier->checker->types;
    const Type *wanted = path->type;
    const Type *natural = final(applier, key_path_natural_type(applier->solver, path));
    TypeElement root = {.type = final(applier, inference->root)};
    apply(applier, path->base);
    path->type = natural;
    if (path->base->kind == EXPR_FUNCTION)
        diag_error(applier->code->log, path->base->name_span, "a key path cannot name a method");
    else if (wanted->kind == TYPE_FUNCTION)
        path->type = type_function(types, (TypeElementList){&root, 1, 1}, path->base->type, false);
    else if (!type_ancestor(types, natural, wanted->nominal))
        report_key_path_access(applier->solver, applier->code->log, path, natural, wanted);
}

/* ---- The rest ---- */

static void apply_cast(Applier *applier, Expr *expr, const Inference *inference) {
    expr->target = final(applier, inference->declared);
    apply(applier, expr->base);
    if (expr->cast != CAST_COERCE) {
        expr->other = expr_new_class_of(applier->checker, expr->decl, expr->span);
        return;
    }
    expr_coerce(applier->checker, expr->base, expr->target);
    replace_with(expr, expr->base);
    expr->is_written = true;
}

static void apply_parts(Applier *applier, Expr *expr) {
    if (expr->base)
        apply(applier, expr->base);
    FOR_EACH (argument, expr->arguments)
        apply(applier, argument.value);
}

static void apply_node(Applier *applier, Expr *expr, const Inference *inference) {
    switch (expr->kind) {
    case EXPR_NAME:
    case EXPR_MEMBER:
    case EXPR_IMPLICIT_MEMBER: apply_reference(applier, expr, inference); break;
    case EXPR_VARIABLE:
        expr->type = inference->declared ? final(applier, inference->declared) : expr->type;
        break;
    case EXPR_TYPE_SYNTAX:
    case EXPR_METATYPE: apply_type(applier, expr); break;
    case EXPR_CALL: apply_call(applier, expr, inference); break;
    case EXPR_SUBSCRIPT: apply_subscript(applier, expr, inference); break;
    case EXPR_CLOSURE: apply_closure(applier, expr, &inference->closure); break;
    case EXPR_KEY_PATH: apply_key_path(applier, expr, inference); break;
    case EXPR_CAST: apply_cast(applier, expr, inference); break;
    case EXPR_STATEMENT: apply_results(applier, *expr->results, expr->type); break;
    case EXPR_INTEGER: check_integer_range(applier, expr); break;
    case EXPR_INTERPOLATION: apply_interpolation(applier, expr); break;
    case EXPR_IMPLICIT_CHAIN:
        apply(applier, expr->base);
        replace_with(expr, expr->base);
        break;
    case EXPR_ARRAY:
    case EXPR_DICTIONARY:
        FOR_EACH (element, expr->operands) {
            TypeList types = inference->substitutions;
            apply_as(applier, element, final(applier, types.items[element_index % types.count]),
                     PURPOSE_ELEMENT);
        }
        break;
    case EXPR_ASSIGN:
        apply(applier, expr->base);
        apply_as(applier, expr->other, expr->base->type, PURPOSE_ASSIGNMENT);
        break;
    case EXPR_TERNARY:
        apply(applier, expr->base);
        apply_as(applier, expr->other, expr->type, PURPOSE_ALTERNATIVE);
        apply_as(applier, expr->otherwise, expr->type, PURPOSE_ALTERNATIVE);
        break;
    case EXPR_TRY:
    case EXPR_OPTIONAL_CHAIN: apply_as(applier, expr->base, expr->type, PURPOSE_NONE); break;
    default: apply_parts(applier, expr); break;
    }
}

/* The node is rewritten with the type that it has by itself, and then brought to the one that was inferred.
 */
static void apply(Applier *applier, Expr *expr) {
    static const Inference NOTHING = {0};
    const Inference *inference = expr->inference ? expr->inference : &NOTHING;
    const Type *inferred = expr->type = final(applier, expr->type);
    apply_node(applier, expr, inference);
    expr->inference = NULL;
    if (type_wrapped(applier->checker->types, expr->type) == inferred)
        expr_wrap(applier->checker, expr, EXPR_FORCE, inferred);
    expr_coerce(applier->checker, expr, inferred);
}

void apply_solution(Solver *solver, Expr *expr) {
    apply(&(Applier){solver, solver->checker, solver->code, solver->code->owner}, expr);
}
