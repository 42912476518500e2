/* escapes.c: verifies that nothing outlives the call that lends it: neither a non-escaping function, nor an
 * inout parameter by way of a closure. */
#include "frontend/check/body/code.h"

#include <string.h>

typedef struct Verifier {
    Visitor visitor;
    Checker *checker;
    Decl *escaping;  /* the innermost closure around the code that may escape */
    Decl *holder;    /* the non-escaping variable that this closure goes into, if any */
    Decl *function;  /* the innermost local function */
    Map *borrowings; /* for a local function, something lent that it mentions */
    bool needs_explicit_self;
} Verifier;

/* A local variable that takes its type from such a parameter is bound by the same rules. */
bool variable_is_nonescaping(const Decl *variable) {
    const Decl *binding = variable->binding;
    if (binding && binding->is_local && binding->pattern->kind == PATTERN_VARIABLE && binding->value)
        return binding->value->kind == EXPR_VARIABLE && variable_is_nonescaping(binding->value->decl);
    return variable->kind == DECL_PARAMETER && variable->type_syntax &&
           variable->type->kind == TYPE_FUNCTION && variable->parent->kind != DECL_CLOSURE &&
           !(variable->parent->modifiers & MODIFIER_IMPLICIT) &&
           !(variable->parameter_flags & (PARAMETER_ESCAPING | PARAMETER_INOUT));
}

static bool is_lent(const Decl *variable) {
    return variable->parameter_flags & PARAMETER_INOUT || variable_is_nonescaping(variable);
}

static bool is_inside(const Decl *decl, const Decl *function) {
    while (decl && decl != function)
        decl = decl->parent;
    return decl != NULL;
}

static void note_use(Verifier *verifier, const Decl *lent, Span span, bool escapes) {
    Checker *checker = verifier->checker;
    if (verifier->function && !is_inside(lent, verifier->function))
        map_put(checker->arena, verifier->borrowings, verifier->function, lent);
    if (!escapes && (!verifier->escaping || is_inside(lent, verifier->escaping)))
        return;
    if (!escapes && verifier->holder && variable_is_nonescaping(lent) &&
        is_inside(verifier->holder, lent->parent))
        return;
    const char *kind = variable_is_nonescaping(lent) ? "non-escaping"
                       : lent == lent->parent->self  ? "mutating"
                                                     : "inout";
    Diagnostic *error = diag_error(
        checker->log, span, "an escaping closure cannot capture the %s parameter '%s'", kind, lent->name);
    if (variable_is_nonescaping(lent))
        diag_note(error, lent->span, "mark it '@escaping'");
    else
        diag_note(error, span, "to capture a copy, start the closure with '[%s] in'", lent->name);
}

/* A closure that keeps an object alive has to say so. */
static void verify_implicit_self(Verifier *verifier, const Expr *self) {
    Checker *checker = verifier->checker;
    if (!verifier->escaping || self->decl->kind != DECL_PARAMETER || !type_is_class(self->decl->type) ||
        is_inside(self->decl, verifier->escaping))
        return;
    diag_note(diag_error(checker->log, self->span, "in an escaping closure, this needs 'self.' before it"),
              verifier->escaping->span, "or start the closure with '[self] in'");
}

static void verify_name(Verifier *verifier, const Expr *expr, bool may_escape) {
    const Decl *decl = expr->decl;
    if (expr->is_implicit)
        verify_implicit_self(verifier, expr);
    if (expr->kind == EXPR_FUNCTION) {
        const Decl *lent = map_get(verifier->borrowings, decl);
        if (lent)
            note_use(verifier, lent, expr->span, may_escape);
    } else if (may_escape && variable_is_nonescaping(decl)) {
        diag_note(diag_error(verifier->checker->log, expr->span,
                             "'%s' is non-escaping, so it can only be called or passed on as such",
                             decl->name),
                  decl->span, "mark it '@escaping'");
    } else if (is_lent(decl)) {
        note_use(verifier, decl, expr->span, false);
    } else if (verifier->needs_explicit_self && expr->is_implicit && decl == decl->parent->self &&
               type_is_class(decl->type)) {
        diag_note(diag_error(verifier->checker->log, expr->span,
                             "an escaping closure must say that it captures 'self'"),
                  expr->span, "write 'self.' here, or start the closure with '[self] in'");
    }
}

static bool is_local_name(const Expr *expr) {
    return expr->kind == EXPR_VARIABLE || (expr->kind == EXPR_FUNCTION && expr->decl->is_local);
}

/* A function that is called, or passed to a non-escaping parameter. */
static void verify_lent(Verifier *verifier, Expr *expr) {
    if (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_FUNCTION) {
        verify_lent(verifier, expr->base);
    } else if (expr->kind == EXPR_TERNARY) {
        visit_expr(&verifier->visitor, expr->base);
        verify_lent(verifier, expr->other);
        verify_lent(verifier, expr->otherwise);
    } else if (is_local_name(expr)) {
        verify_name(verifier, expr, false);
    } else if (expr->kind == EXPR_CLOSURE) {
        expr->is_nonescaping = true;
        visit_expr_parts(&verifier->visitor, expr);
    } else {
        visit_expr(&verifier->visitor, expr);
    }
}

static void verify_closure(Verifier *verifier, const Expr *closure, Decl *holder) {
    FOR_EACH (capture, closure->captures)
        visit_expr(&verifier->visitor, capture->value);
    Verifier inner = *verifier;
    inner.escaping = closure->decl;
    inner.holder = holder;
    inner.needs_explicit_self = !holder && !(closure->decl->modifiers & MODIFIER_IMPLICIT) &&
                                !decl_is_library(verifier->checker, closure->decl);
    visit_body(&inner.visitor, closure->decl->body);
}

/* A value for a non-escaping variable may use what is lent for as long as the variable lasts. */
static void verify_held(Verifier *verifier, Expr *value, Decl *holder) {
    if (value->kind == EXPR_CLOSURE)
        verify_closure(verifier, value, holder);
    else if (value->kind == EXPR_VARIABLE && is_inside(holder, value->decl->parent))
        verify_name(verifier, value, false);
    else
        visit_expr(&verifier->visitor, value);
}

static void verify_arguments(Verifier *verifier, const Expr *call, const Type *function) {
    const Attribute *semantics =
        call->base->kind == EXPR_FUNCTION ? decl_attribute(call->base->decl, "_semantics") : NULL;
    bool lends_all = semantics && strcmp(semantics->argument, "lends") == 0;
    FOR_EACH (argument, call->arguments) {
        if (lends_all || function->elements.items[argument_index].flags & ELEMENT_NONESCAPING)
            verify_lent(verifier, argument.value);
        else
            visit_expr(&verifier->visitor, argument.value);
    }
}

static void verify_expr(Visitor *visitor, Expr *expr) {
    Verifier *verifier = (Verifier *)visitor;
    if (is_local_name(expr)) {
        verify_name(verifier, expr, true);
    } else if (expr->kind == EXPR_APPLY) {
        verify_lent(verifier, expr->base);
        verify_arguments(verifier, expr, expr->base->type);
    } else if (expr->kind == EXPR_INDEX) {
        visit_expr(visitor, expr->base);
        verify_arguments(verifier, expr, decl_type(verifier->checker, expr->decl));
    } else if (expr->kind == EXPR_CLOSURE) {
        verify_closure(verifier, expr, NULL);
    } else if (expr->kind == EXPR_ASSIGN && expr->base->kind == EXPR_VARIABLE &&
               variable_is_nonescaping(expr->base->decl)) {
        verify_name(verifier, expr->base, false);
        verify_held(verifier, expr->other, expr->base->decl);
    } else if (expr->kind == EXPR_ASSIGN && expr->base->kind == EXPR_DISCARD) {
        verify_lent(verifier, expr->other);
    } else {
        visit_expr_parts(visitor, expr);
    }
}

/* ---- Constants that hold a closure ---- */

typedef struct UseFinder {
    Visitor visitor;
    Arena *arena;
    Map *kept; /* the variables that are used other than as a non-escaping argument */
    const Decl *closure;
    bool is_nested;
    bool borrows;
} UseFinder;

static void find_in_function(Visitor *visitor, Decl *function) {
    UseFinder *finder = (UseFinder *)visitor;
    bool was_nested = finder->is_nested;
    finder->is_nested = true;
    visit_body(visitor, function->body);
    finder->is_nested = was_nested;
}

static void find_uses(Visitor *visitor, Expr *expr) {
    UseFinder *finder = (UseFinder *)visitor;
    if (expr->kind == EXPR_VARIABLE) {
        finder->borrows |= is_lent(expr->decl) && !is_inside(expr->decl, finder->closure);
        map_add(finder->arena, finder->kept, expr->decl);
    } else if (expr->kind == EXPR_CLOSURE) {
        FOR_EACH (capture, expr->captures)
            visit_expr(visitor, capture->value);
        find_in_function(visitor, expr->decl);
    } else if (expr->kind == EXPR_APPLY && !finder->is_nested) {
        visit_expr(visitor, expr->base);
        FOR_EACH (argument, expr->arguments)
            if (expr_unconverted(argument.value)->kind != EXPR_VARIABLE ||
                !(expr->base->type->elements.items[argument_index].flags & ELEMENT_NONESCAPING))
                visit_expr(visitor, argument.value);
    } else {
        visit_expr_parts(visitor, expr);
    }
}

/* Swift lets such a constant use what is lent, as long as it is only ever lent in turn. */
static bool is_only_lent(Verifier *verifier, const Decl *binding) {
    const Decl *variable = binding->members.items[0];
    if (!binding->is_local || !(binding->modifiers & MODIFIER_LET) || !binding->value ||
        binding->value->kind != EXPR_CLOSURE || !variable->parent->body)
        return false;
    UseFinder finder = {{.expr = find_uses, .function = find_in_function},
                        verifier->checker->arena,
                        .kept = &(Map){0},
                        .closure = binding->value->decl};
    visit_expr(&finder.visitor, binding->value);
    if (!finder.borrows)
        return false;
    visit_body(&finder.visitor, variable->parent->body);
    return !map_get(finder.kept, variable);
}

static void verify_stmt(Visitor *visitor, Stmt *stmt) {
    Decl *binding = stmt->kind == STMT_DECLARATION && stmt->decl->kind == DECL_BINDING ? stmt->decl : NULL;
    if (binding && binding->members.count == 1 && variable_is_nonescaping(binding->members.items[0]))
        verify_held((Verifier *)visitor, binding->value, binding->members.items[0]);
    else if (binding && binding->members.count == 1 && is_only_lent((Verifier *)visitor, binding))
        verify_lent((Verifier *)visitor, binding->value);
    else
        visit_stmt_parts(visitor, stmt);
}

static void verify_function(Visitor *visitor, Decl *function) {
    Verifier inner = *(Verifier *)visitor;
    inner.function = function;
    inner.needs_explicit_self = false;
    visit_body(&inner.visitor, function->body);
}

void verify_escapes(Checker *checker, Decl *owner, Expr *value) {
    Map borrowings = {0};
    Verifier verifier = {{.expr = verify_expr, .stmt = verify_stmt, .function = verify_function},
                         checker,
                         .borrowings = &borrowings};
    if (value)
        visit_expr(&verifier.visitor, value);
    else
        visit_body(&verifier.visitor, owner->body);
}
