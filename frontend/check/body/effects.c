/* effects.c: verifies that what can throw is marked with `try`, and that each error has somewhere to go. */
#include "frontend/check/body/code.h"

typedef enum Throwing {
    THROWS_NEVER,
    THROWS_ONLY_ARGUMENTS, /* what the function parameters of the `rethrows` function around it throw */
    THROWS_ANYTHING,
} Throwing;

typedef struct Verifier {
    Visitor visitor;
    Checker *checker;
    Throwing allowed;
    const char *refusal; /* why no more is */
    Throwing thrown;
    bool is_marked;
    Map *closures; /* how much each throws, as an element of LEVELS */
} Verifier;

static const Throwing LEVELS[] = {THROWS_NEVER, THROWS_ONLY_ARGUMENTS, THROWS_ANYTHING};

static Throwing greater(Throwing left, Throwing right) {
    return left > right ? left : right;
}

static Throwing throwing_of_value(Verifier *verifier, const Expr *value) {
    value = expr_unconverted(value);
    while (value->kind == EXPR_FORCE || value->kind == EXPR_BIND_OPTIONAL)
        value = value->base;
    const Type *type = value->type;
    while (type_wrapped(verifier->checker->types, type))
        type = type_wrapped(verifier->checker->types, type);
    if (type->kind != TYPE_FUNCTION || !type->throws || value->kind == EXPR_NIL ||
        value->kind == EXPR_DEFAULT_ARGUMENT)
        return THROWS_NEVER;
    if (value->kind == EXPR_CLOSURE)
        return *(const Throwing *)map_get(verifier->closures, value->decl);
    const Decl *decl = value->decl;
    if (value->kind == EXPR_VARIABLE && decl->kind == DECL_PARAMETER &&
        decl->parent->modifiers & MODIFIER_RETHROWS)
        return THROWS_ONLY_ARGUMENTS;
    const Throwing *known =
        value->kind == EXPR_FUNCTION && decl->is_local ? map_get(verifier->closures, decl) : NULL;
    if (value->kind == EXPR_FUNCTION && decl->is_local && decl->parent->modifiers & MODIFIER_RETHROWS)
        return known ? greater(*known, THROWS_ONLY_ARGUMENTS) : THROWS_ONLY_ARGUMENTS;
    return THROWS_ANYTHING;
}

static Throwing throwing_of_call(Verifier *verifier, const Expr *call) {
    const Expr *callee = call->base;
    if (callee->kind != EXPR_FUNCTION || !(callee->decl->modifiers & MODIFIER_RETHROWS) ||
        !callee->type->throws)
        return throwing_of_value(verifier, callee);
    const Type *declared = decl_type(verifier->checker, callee->decl);
    Throwing throwing = THROWS_NEVER;
    FOR_EACH (argument, call->arguments) {
        const Type *type = declared->elements.items[argument_index].type;
        type = type_wrapped(verifier->checker->types, type) ? type->arguments.items[0] : type;
        if (type->throws)
            throwing = greater(throwing, throwing_of_value(verifier, argument.value));
    }
    return throwing;
}

static void note_throw(Verifier *verifier, Throwing throwing, Span span, bool needs_mark) {
    DiagnosticLog *log = verifier->checker->log;
    if (throwing != THROWS_NEVER && needs_mark && !verifier->is_marked)
        diag_error(log, span, "this can throw, so it must be marked with 'try', 'try?' or 'try!'");
    else if (throwing > verifier->allowed)
        diag_error(log, span, "an error thrown here is not handled: %s", verifier->refusal);
    verifier->thrown = greater(verifier->thrown, throwing);
}

static Verifier verifier_inside(const Verifier *outer, const Decl *function) {
    Verifier inner = {outer->visitor, outer->checker, .closures = outer->closures};
    if (function->modifiers & MODIFIER_RETHROWS) {
        inner.allowed = THROWS_ONLY_ARGUMENTS;
        inner.refusal = "a 'rethrows' function may only throw what its parameters throw";
    } else {
        inner.allowed = function->type->throws ? THROWS_ANYTHING : THROWS_NEVER;
        inner.refusal = "catch it, or declare the function 'throws'";
    }
    return inner;
}

static void verify_function(Visitor *visitor, Decl *function) {
    Verifier *verifier = (Verifier *)visitor;
    Verifier inner = verifier_inside(verifier, function);
    /* One `try` covers the autoclosures under it. */
    inner.is_marked =
        verifier->is_marked && function->kind == DECL_CLOSURE && function->modifiers & MODIFIER_IMPLICIT;
    visit_body(&inner.visitor, function->body);
    map_put(verifier->checker->arena, verifier->closures, function, &LEVELS[inner.thrown]);
}

static void verify_try(Verifier *verifier, Expr *expr) {
    Verifier inner = *verifier;
    inner.is_marked = true;
    if (expr->try_kind != TRY_PLAIN)
        inner.allowed = THROWS_ANYTHING;
    visit_expr(&inner.visitor, expr->base);
    if (expr->try_kind == TRY_PLAIN)
        verifier->thrown = inner.thrown;
}

static void verify_expr(Visitor *visitor, Expr *expr) {
    Verifier *verifier = (Verifier *)visitor;
    if (expr->kind == EXPR_TRY) {
        verify_try(verifier, expr);
    } else if (expr->kind == EXPR_CLOSURE) {
        FOR_EACH (capture, expr->captures)
            visit_expr(visitor, capture->value);
        verify_function(visitor, expr->decl);
    } else {
        visit_expr_parts(visitor, expr);
    }
    if (expr->kind == EXPR_APPLY) {
        /* An autoclosure that lacks its `try` is already reported. */
        bool needs_mark =
            !(expr->is_operator && expr->base->decl && expr->base->decl->modifiers & MODIFIER_RETHROWS);
        note_throw(verifier, throwing_of_call(verifier, expr), expr->name_span, needs_mark);
    } else if (expr_has_throwing_getter(expr)) {
        note_throw(verifier, THROWS_ANYTHING, expr->name_span, true);
    }
}

static void verify_do(Verifier *verifier, Stmt *stmt) {
    Verifier inner = *verifier;
    inner.thrown = THROWS_NEVER;
    bool is_caught = catches_everything(stmt);
    if (is_caught)
        inner.allowed = THROWS_ANYTHING;
    else if (stmt->clauses.count)
        inner.refusal = "the catches do not cover every error; add a plain 'catch'";
    visit_body(&inner.visitor, stmt->body);
    if (!is_caught)
        verifier->thrown = greater(verifier->thrown, inner.thrown);

    /* Catches that only run when a parameter throws may throw what they like. */
    Verifier handlers = *verifier;
    bool replaces_error = inner.thrown == THROWS_ONLY_ARGUMENTS && verifier->allowed == THROWS_ONLY_ARGUMENTS;
    if (replaces_error)
        handlers.allowed = THROWS_ANYTHING;
    visit_clauses(&handlers.visitor, stmt);
    verifier->thrown = replaces_error ? greater(verifier->thrown, inner.thrown) : handlers.thrown;
}

static void verify_stmt(Visitor *visitor, Stmt *stmt) {
    Verifier *verifier = (Verifier *)visitor;
    if (stmt->kind == STMT_DO) {
        verify_do(verifier, stmt);
    } else if (stmt->kind == STMT_DEFER) {
        Verifier inner = *verifier;
        inner.allowed = THROWS_NEVER;
        inner.refusal = "it cannot leave a 'defer'";
        visit_body(&inner.visitor, stmt->body);
    } else {
        visit_stmt_parts(visitor, stmt);
    }
    if (stmt->kind == STMT_THROW)
        note_throw(verifier, THROWS_ANYTHING, stmt->span, false);
}

void verify_effects(Checker *checker, Decl *owner, Expr *value) {
    Map closures = {0};
    Verifier verifier = {{.expr = verify_expr, .stmt = verify_stmt, .function = verify_function},
                         checker,
                         .allowed = owner == checker->script ? THROWS_ANYTHING : THROWS_NEVER,
                         .refusal = "it cannot leave an initial value or a default argument",
                         .closures = &closures};
    if (value)
        visit_expr(&verifier.visitor, value);
    else if (owner == checker->script)
        visit_body(&verifier.visitor, owner->body);
    else
        verify_function(&verifier.visitor, owner);
}
