/* statements.c: checks statements and local declarations. */
#include "frontend/check/body/code.h"

static void check_as(Code *code, Expr *expr, const Type *type, Purpose purpose) {
    check_expression(code, expr, (Target){.purpose = purpose, .type = type});
}

static void check_truth(Code *code, Expr *expr) {
    if (expr)
        check_as(code, expr, type_known(code->types, KNOWN_BOOL), PURPOSE_CONDITION);
}

static const TypeSyntax *annotation_of(const Pattern *pattern) {
    return pattern->kind == PATTERN_TYPED ? pattern->type_syntax : NULL;
}

/* ---- Bindings ---- */

static bool is_reference(Code *code, const Type *type) {
    const Nominal *any_object = code->types->known[KNOWN_ANY_OBJECT];
    if (type->kind != TYPE_EXISTENTIAL)
        return type_conforms(code->types, code->signature, type, any_object);
    FOR_EACH (protocol, type->protocols)
        if (protocol_inherits(code->types, protocol, any_object))
            return true;
    return type->base != NULL;
}

void check_reference_storage(Code *code, const Decl *variable) {
    if (!(variable->modifiers & (MODIFIER_WEAK | MODIFIER_UNOWNED)) ||
        variable->type->contents & CONTAINS_ERROR)
        return;
    bool is_weak = variable->modifiers & MODIFIER_WEAK;
    const Type *wrapped = type_wrapped(code->types, variable->type);
    if ((is_weak && !wrapped) || !is_reference(code, wrapped ? wrapped : variable->type))
        diag_error(code->log, variable->span, "%s, not '%s'",
                   is_weak ? "a 'weak' variable must hold an optional object"
                           : "an 'unowned' variable must hold an object",
                   type_text(code->types, variable->type));
}

/* `var x: T?` starts as nil. */
static void supply_nil(Checker *checker, Decl *binding, const Decl *variable, const TypeSyntax *annotation) {
    bool is_sugared = annotation->kind == SYNTAX_OPTIONAL || annotation->kind == SYNTAX_UNWRAPPED;
    if (is_sugared && binding->is_local && !(binding->modifiers & MODIFIER_LET) &&
        storage_is_stored(variable))
        binding->value = expr_new(checker, EXPR_NIL, binding->span, NULL);
}

static const Type *error_for_hole(void *state, Span span) {
    (void)span;
    return type_error(state);
}

/* Where there is no value to infer from, or only one with a mistake. */
static const Type *resolve_annotation(Code *code, Decl *variable, const TypeSyntax *annotation,
                                      bool has_value) {
    TypeHoles holes = {code->types, error_for_hole, NULL};
    return resolve_type(code->checker, variable ? variable : code->decl, annotation,
                        has_value ? &holes : NULL);
}

/* Whether the elements of a checked literal are Any only because they have nothing else in common. */
static bool is_mixed_collection(Code *code, const Expr *literal) {
    bool is_mixed = false;
    FOR_EACH (element, literal->operands) {
        bool is_any = element->type == type_any(code->types);
        if (is_any && (element->kind != EXPR_CONVERT || element->is_written))
            return false;
        is_mixed |= is_any;
    }
    return is_mixed;
}

/* Void is what a parameter is left with when nothing speaks of it. */
static void check_inferred_closure(Code *code, Expr *closure) {
    FOR_EACH (parameter, closure->decl->parameters) {
        if (parameter->type_syntax || !type_is_void(parameter->type))
            continue;
        diag_error(code->log, parameter->span,
                   "the type of this parameter cannot be inferred; add a type annotation");
        expr_invalidate(code->checker, closure);
        return;
    }
}

static void check_inferred_value(Code *code, Expr *value) {
    if (value->kind == EXPR_CLOSURE && !value->is_written)
        check_inferred_closure(code, value);
    if ((value->kind != EXPR_ARRAY && value->kind != EXPR_DICTIONARY) || value->is_written)
        return;
    if (value->operands.count == 0)
        diag_error(code->log, value->span, "an empty collection needs a type, as in 'var list: [Int] = []'");
    else if (is_mixed_collection(code, value))
        diag_error(code->log, value->span,
                   "these elements differ in type; if that is meant, state the type '%s'",
                   type_text(code->types, value->type));
}

void check_binding_in(Code *code, Decl *binding) {
    Pattern *pattern = binding->pattern;
    const TypeSyntax *annotation = annotation_of(pattern);
    Decl *variable = annotation && pattern->inner->kind == PATTERN_VARIABLE ? pattern->inner->variable : NULL;
    Target target = {PURPOSE_INITIAL_VALUE, .owner = variable, .is_weak = binding->modifiers & MODIFIER_WEAK};
    if (variable) {
        variable->is_unwrapped = annotation->kind == SYNTAX_UNWRAPPED;
        if (!binding->value && !binding->is_local)
            decl_type(code->checker, variable);
        if (!binding->value)
            supply_nil(code->checker, binding, variable, annotation);
        target.type = variable->type;
    }
    target.syntax = target.type ? NULL : annotation;
    const Type *type = target.type;
    if (binding->value && binding->value->kind == EXPR_TYPE_SYNTAX &&
        binding->value->target->kind != TYPE_ERROR) {
        diag_error(code->log, binding->value->span,
                   "this is a type; follow it with '()' for a value, or with '.self' for the type itself");
        expr_invalidate(code->checker, binding->value);
        type = type ? type : binding->value->type;
    }
    if (binding->value && !binding->value->type)
        type = check_expression(code, binding->value, target);
    if (binding->value && !annotation) {
        check_inferred_value(code, binding->value);
        type = binding->value->type;
    }
    if (annotation && (!type || type->kind == TYPE_ERROR))
        type = target.type ? target.type
                           : resolve_annotation(code, variable, annotation, binding->value != NULL);
    if (!type && !binding->value)
        diag_error(code->log, pattern->span, "this needs a type or an initial value");
    if (!type)
        type = type_error(code->types);
    binding->type = type;
    check_pattern(code, annotation ? pattern->inner : pattern, type);
    pattern->type = type;
    FOR_EACH (member, binding->members)
        if (binding->is_local)
            check_reference_storage(code, member);
}

static void check_local_binding(Code *code, Decl *binding) {
    check_binding_in(code, binding);
    FOR_EACH (variable, binding->members)
        for (AccessorKind kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
            if (variable->accessors[kind])
                check_function(code->checker, code->log, variable->accessors[kind]);
}

/* ---- Conditions and loops ---- */

static void check_condition(Code *code, Condition *condition) {
    if (condition->kind == CONDITION_BOOLEAN) {
        check_truth(code, condition->value);
        return;
    }
    bool unwraps = condition->kind == CONDITION_OPTIONAL;
    Target target = {unwraps ? PURPOSE_OPTIONAL_BINDING : PURPOSE_INITIAL_VALUE,
                     .syntax = annotation_of(condition->pattern)};
    const Type *type = check_expression(code, condition->value, target);
    const Type *wrapped = unwraps ? type_wrapped(code->types, type) : NULL;
    if (target.syntax)
        condition->pattern = condition->pattern->inner;
    check_pattern(code, condition->pattern, wrapped ? wrapped : type);
    if (wrapped)
        condition->pattern = pattern_new_some(code->checker, condition->pattern, type);
    condition->kind = CONDITION_CASE;
}

/* `base.member()` for a requirement of `protocol`. */
static Expr *call_requirement(Code *code, Expr *base, const char *protocol, const char *member) {
    Checker *checker = code->checker;
    Expr *callee = expr_new(checker, EXPR_FUNCTION, base->span, NULL);
    callee->decl = library_member(checker, library_nominal(checker, protocol), member);
    callee->base = base;
    callee->opened = base->type->kind == TYPE_EXISTENTIAL;
    VECTOR_PUSH(checker->arena, &callee->substitutions, base->type);
    const Type *type = type_substitute(code->types, decl_type(checker, callee->decl), callee->substitutions);
    callee->type = signature_reduce(code->types, code->signature, type);
    Expr *call = expr_new(checker, EXPR_APPLY, base->span, callee->type->base);
    call->base = callee;
    return call;
}

/* Returns the type of the elements. */
static const Type *make_iteration(Code *code, Stmt *loop) {
    Checker *checker = code->checker;
    const Type *element = type_member(code->types, loop->value->type, name_of(checker->names, "Element"));
    element = signature_reduce(code->types, code->signature, element);
    loop->value = call_requirement(code, loop->value, "Sequence", "makeIterator()");
    loop->decl = decl_new_hidden(checker, DECL_VARIABLE, code->owner, "$iterator", loop->span);
    loop->decl->type = loop->value->type;
    loop->next = call_requirement(code, expr_new_variable(checker, loop->decl, loop->value->span),
                                  "IteratorProtocol", "next()");
    /* The iterator of an existential has forgotten what the sequence knew of its elements. */
    const Type *optional = type_optional(code->types, element);
    if (loop->next->type != optional) {
        expr_wrap(checker, loop->next, EXPR_CAST, optional);
        loop->next->cast = CAST_FORCED;
        loop->next->target = optional;
    }
    return element;
}

static void check_for(Code *code, Stmt *loop) {
    Target target = {PURPOSE_SEQUENCE, .syntax = annotation_of(loop->pattern)};
    const Type *type = check_expression(code, loop->value, target);
    if (type->kind != TYPE_ERROR)
        type = make_iteration(code, loop);
    if (target.syntax) {
        loop->pattern = loop->pattern->inner;
        type = loop->next ? resolve_type(code->checker, code->decl, target.syntax, NULL) : type;
        if (loop->next)
            expr_coerce(code->checker, loop->next, type_optional(code->types, type));
    }
    check_pattern(code, loop->pattern, type);
    check_truth(code, loop->guard);
    check_body(code, loop->body);
}

/* ---- Clauses ---- */

/* Whether `other` binds all the names that `first` does, with the same types. */
static bool binds_all_of(Code *code, Pattern *other, Pattern *first) {
    DeclList wanted = {0};
    DeclList bound = {0};
    pattern_gather_variables(code->checker, first, &wanted);
    pattern_gather_variables(code->checker, other, &bound);
    uint32_t matches = 0;
    FOR_EACH (variable, wanted)
        FOR_EACH (twin, bound)
            matches += twin->name == variable->name &&
                       (twin->type == variable->type ||
                        (twin->type->contents | variable->type->contents) & CONTAINS_ERROR);
    return matches == wanted.count;
}

typedef struct FallthroughFinder {
    Visitor visitor;
    const Stmt *found;
} FallthroughFinder;

static void find_fallthrough(Visitor *visitor, Stmt *stmt) {
    if (stmt->kind == STMT_FALLTHROUGH)
        ((FallthroughFinder *)visitor)->found = stmt;
    else if (stmt->kind != STMT_SWITCH)
        visit_stmt_parts(visitor, stmt);
}

static void check_fallthrough(Code *code, Clause from, Clause to) {
    if (binds_all_of(code, from.labels.items[0].pattern, to.labels.items[0].pattern))
        return;
    FallthroughFinder finder = {.visitor.stmt = find_fallthrough};
    visit_body(&finder.visitor, from.body);
    if (finder.found)
        diag_error(code->log, finder.found->span, "the next case binds names that this one does not");
}

static void check_clauses(Code *code, Stmt *stmt, const Type *subject) {
    uint32_t errors_before = code->log->error_count;
    FOR_EACH (clause, stmt->clauses) {
        FOR_EACH (label, clause.labels) {
            check_pattern(code, label.pattern, subject);
            check_truth(code, label.guard);
            Pattern *first = clause.labels.items[0].pattern;
            if (label_index > 0 &&
                !(binds_all_of(code, label.pattern, first) && binds_all_of(code, first, label.pattern)))
                diag_error(code->log, label.pattern->span,
                           "every pattern of a case must bind the same names, with the same types");
        }
        if (stmt->kind == STMT_SWITCH && clause_index > 0)
            check_fallthrough(code, stmt->clauses.items[clause_index - 1], clause);
    }
    if (stmt->kind == STMT_SWITCH && code->log->error_count == errors_before &&
        !(subject->contents & CONTAINS_ERROR))
        check_exhaustive(code, stmt);
    FOR_EACH (clause, stmt->clauses)
        check_body(code, clause.body);
}

static void check_do(Code *code, Stmt *stmt) {
    if (stmt->clauses.count == 0) {
        check_body(code, stmt->body);
        return;
    }
    Code inner = *code;
    inner.error_type = resolve_error_type(code, stmt->error_syntax);
    check_body(&inner, stmt->body);
    const Type *caught = check_thrown_errors(&inner, stmt->body);
    check_clauses(code, stmt, caught);
    FOR_EACH (clause, stmt->clauses) {
        for (uint32_t i = 0; i < clause.labels.count && caught != type_any_error(code->types); i++) {
            Pattern *inside = clause.labels.items[i].pattern;
            Pattern *cast =
                pattern_new(code->checker, PATTERN_CAST, inside->span, type_any_error(code->types));
            cast->inner = inside;
            cast->target = caught;
            cast->is_certain = true;
            clause.labels.items[i].pattern = cast;
        }
    }
}

/* ---- Results ---- */

void finish_result(Checker *checker, Stmt *stmt, const Type *type) {
    const Type *given = stmt->value->type;
    bool is_dropped = stmt->kind == STMT_RETURN && type_is_void(type);
    if (stmt->is_implicit && (is_dropped || type_is_known(checker->types, given, KNOWN_NEVER)))
        stmt->kind = STMT_EXPRESSION;
    else
        expr_coerce(checker, stmt->value, type);
}

static void reject(Code *code, Stmt *stmt, const char *message) {
    diag_error(code->log, stmt->span, "%s", message);
    if (stmt->value)
        expr_invalidate(code->checker, stmt->value);
}

static void check_initializer_return(Code *code, Stmt *stmt) {
    if (stmt->value->kind == EXPR_NIL && code->decl->modifiers & MODIFIER_FAILABLE)
        stmt->value->type = code->decl->type->base;
    else
        reject(code, stmt, "an initializer returns no value, except 'nil' from an 'init?'");
}

static void check_returned_value(Code *code, Stmt *stmt) {
    uint32_t errors_before = code->log->error_count;
    Purpose purpose = stmt->is_implicit ? PURPOSE_IMPLICIT_RETURN : PURPOSE_RETURN;
    check_expression(code, stmt->value, (Target){purpose, code->result, .owner = code->decl});
    finish_result(code->checker, stmt, code->result);
    if (code->log->error_count > errors_before && code->decl->kind == DECL_FUNCTION &&
        !code->decl->type_syntax)
        diag_note(VECTOR_LAST(&code->log->entries), code->decl->span,
                  "'%s' is declared without '->', so it returns no value", code->decl->name);
}

static void check_return(Code *code, Stmt *stmt) {
    if (code->open_returns) {
        if (!stmt->value)
            stmt->value = expr_new(code->checker, EXPR_TUPLE, stmt->span, NULL);
        VECTOR_PUSH(code->checker->arena, code->open_returns, stmt);
    } else if (!code->result) {
        reject(code, stmt, "'return' has no function to leave here");
    } else if (!stmt->value) {
        bool is_void = type_is_void(code->result) || code->result->contents & CONTAINS_ERROR;
        if (!is_void && type_wrapped(code->types, code->result) == type_void(code->types))
            stmt->value = expr_new(code->checker, EXPR_TUPLE, stmt->span, type_void(code->types));
        if (stmt->value)
            expr_coerce(code->checker, stmt->value, code->result);
        else if (!is_void)
            diag_error(code->log, stmt->span, "this must return a value of type '%s'",
                       type_text(code->types, code->result));
    } else if (code->decl->kind == DECL_INITIALIZER) {
        check_initializer_return(code, stmt);
    } else {
        check_returned_value(code, stmt);
    }
}

static void check_yield(Code *code, Stmt *stmt) {
    if (code->decl->kind == DECL_ACCESSOR && code->decl->accessor_kind == ACCESSOR_MODIFY)
        check_as(code, stmt->value, code->decl->type->base, PURPOSE_ARGUMENT);
    else
        reject(code, stmt, "'yield' must be inside '_modify'");
}

static void check_unused_value(Code *code, Expr *value) {
    check_as(code, value, NULL, PURPOSE_NONE);
    if (value->kind == EXPR_CLOSURE)
        diag_error(code->log, value->span,
                   "this closure is never called; for a plain block, put 'do' before it");
    else if (value->kind == EXPR_FUNCTION ||
             (value->kind == EXPR_VARIABLE && value->type->kind == TYPE_FUNCTION))
        diag_error(code->log, value->span,
                   "this function is never called; follow it with its arguments in '()'");
}

void check_statement(Code *code, Stmt *stmt) {
    for (uint32_t i = 0; i < stmt->conditions.count; i++)
        check_condition(code, &stmt->conditions.items[i]);
    switch (stmt->kind) {
    case STMT_EXPRESSION: check_unused_value(code, stmt->value); break;
    case STMT_DECLARATION:
        if (stmt->decl->kind == DECL_BINDING)
            check_local_binding(code, stmt->decl);
        break;
    case STMT_FOR: check_for(code, stmt); break;
    case STMT_SWITCH: check_clauses(code, stmt, check_expression(code, stmt->value, (Target){0})); break;
    case STMT_DO: check_do(code, stmt); break;
    case STMT_RETURN: check_return(code, stmt); break;
    case STMT_RESULT: VECTOR_PUSH(code->checker->arena, code->open_results, stmt); break;
    case STMT_THROW:
        check_as(code, stmt->value, code->error_type ? code->error_type : type_any_error(code->types),
                 PURPOSE_THROW);
        break;
    case STMT_YIELD: check_yield(code, stmt); break;
    default:
        check_body(code, stmt->body);
        check_body(code, stmt->otherwise);
        check_truth(code, stmt->value);
        break;
    }
}

/* Local functions come last, as they may use any variable of the block. */
void check_body(Code *code, Body *body) {
    if (!body)
        return;
    FOR_EACH (stmt, body->statements)
        check_statement(code, stmt);
    FOR_EACH (stmt, body->statements)
        if (stmt->kind == STMT_DECLARATION && stmt->decl->kind == DECL_FUNCTION)
            check_function(code->checker, code->log, stmt->decl);
}

void check_function(Checker *checker, DiagnosticLog *log, Decl *function) {
    Code code = code_new(checker, log, function);
    const Type *result = decl_type(checker, function)->base;
    bool has_result = result && function->kind != DECL_INITIALIZER && result->kind != TYPE_ADDRESS;
    code.result = has_result ? result : type_void(checker->types);
    code.error_type = resolve_error_type(&code, function->error_syntax);
    /* A local function's defaults may mention variables. Their mistakes are not for a trial to report. */
    if (function->is_local && log == checker->log)
        FOR_EACH (parameter, function->parameters)
            parameter_default(checker, parameter);
    check_body(&code, function->body);
    if (code.error_type)
        check_thrown_errors(&code, function->body);
}
