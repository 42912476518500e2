/* mutations.c: verifies that whatever is assigned, passed inout or mutated by a method can be changed. */
#include "frontend/check/body/code.h"

typedef struct Verifier {
    Visitor visitor;
    Checker *checker;
    Decl *function; /* the innermost one, or closure */
} Verifier;

/* Why a place cannot be changed. A NULL `reason` means that it can. */
typedef struct Obstacle {
    const char *reason;
    const Decl *decl;
} Obstacle;

static Obstacle find_obstacle(Verifier *verifier, const Expr *place, bool is_assigned);

static bool is_self(const Decl *variable) {
    return variable->parent && variable == variable->parent->self;
}

static Obstacle variable_obstacle(Verifier *verifier, const Decl *variable, bool is_assigned) {
    if (variable->kind == DECL_PARAMETER) {
        if (variable->parameter_flags & (PARAMETER_INOUT | PARAMETER_CONSUMING))
            return (Obstacle){0};
        return (Obstacle){is_self(variable) ? "is immutable here" : "is a parameter, and so a constant",
                          variable};
    }
    if (!(variable->modifiers & MODIFIER_LET))
        return storage_is_settable(variable) ? (Obstacle){0} : (Obstacle){"has no setter", variable};
    /* Whether this is its one initialization is a matter of flow, which lowering sees. */
    bool may_initialize = is_assigned && variable->binding && !variable->binding->value &&
                          variable->parent == verifier->function;
    return may_initialize ? (Obstacle){0} : (Obstacle){"is a 'let' constant", variable};
}

static bool initializes(Verifier *verifier, const Expr *place) {
    const Decl *function = verifier->function;
    return function->kind == DECL_INITIALIZER && !(function->modifiers & MODIFIER_CONVENIENCE) &&
           place->kind == EXPR_PROPERTY && place->base->kind == EXPR_VARIABLE &&
           place->base->decl == function->self && storage_is_stored(place->decl) &&
           !place->decl->binding->value;
}

static Obstacle storage_obstacle(Verifier *verifier, const Expr *place, bool is_assigned) {
    Checker *checker = verifier->checker;
    Decl *storage = place->decl;
    if (!storage_is_settable(storage) && !(is_assigned && initializes(verifier, place)))
        return (Obstacle){storage->modifiers & MODIFIER_LET ? "is a 'let' constant" : "has no setter",
                          storage};
    if (!decl_is_accessible(checker, storage, verifier->function, true))
        return (Obstacle){"has a private setter", storage};
    bool needs_base = !decl_is_static(storage) && storage_write_mutates(checker, storage);
    return needs_base ? find_obstacle(verifier, place->base, false) : (Obstacle){0};
}

static Obstacle key_path_obstacle(Verifier *verifier, const Expr *place) {
    Checker *checker = verifier->checker;
    const Type *path = place->other->type;
    if (type_ancestor(checker->types, path, key_path_class(checker, KEY_PATH_WRITES_REFERENCE)))
        return (Obstacle){0};
    if (type_ancestor(checker->types, path, key_path_class(checker, KEY_PATH_WRITES)))
        return find_obstacle(verifier, place->base, false);
    return (Obstacle){"the key path is read-only", NULL};
}

static Obstacle find_obstacle(Verifier *verifier, const Expr *place, bool is_assigned) {
    switch (place->kind) {
    case EXPR_ERROR:
    case EXPR_DISCARD: return (Obstacle){0};
    case EXPR_VARIABLE: return variable_obstacle(verifier, place->decl, is_assigned);
    case EXPR_PROPERTY:
    case EXPR_INDEX: return storage_obstacle(verifier, place, is_assigned);
    case EXPR_KEY_PATH_INDEX: return key_path_obstacle(verifier, place);
    case EXPR_ELEMENT: return find_obstacle(verifier, place->base, is_assigned);
    case EXPR_FORCE:
    case EXPR_BIND_OPTIONAL: return find_obstacle(verifier, place->base, false);
    case EXPR_TUPLE:
        FOR_EACH (element, place->arguments) {
            Obstacle obstacle = find_obstacle(verifier, element.value, is_assigned);
            if (obstacle.reason)
                return obstacle;
        }
        if (is_assigned)
            return (Obstacle){0};
        break;
    default: break;
    }
    return (Obstacle){"it is a value, not a variable", NULL};
}

static void suggest_remedy(Checker *checker, Diagnostic *error, const Decl *decl) {
    if (decl_is_library(checker, decl))
        return;
    if (is_self(decl) && !type_is_class(decl->type) && decl->type->kind != TYPE_METATYPE) {
        diag_note(error, decl->parent->span, "mark this 'mutating' to let it change 'self'");
    } else if (!is_self(decl)) {
        diag_note(error, decl->span, "it is declared here");
        if (decl->modifiers & MODIFIER_LET && decl->binding && decl->keyword_span.start != decl->span.start)
            diag_fix(error, decl->keyword_span, "var");
    }
}

static void require_mutable(Verifier *verifier, const Expr *place, bool is_assigned, const char *action) {
    Obstacle obstacle = find_obstacle(verifier, place, is_assigned);
    DiagnosticLog *log = verifier->checker->log;
    if (obstacle.reason && !obstacle.decl)
        diag_error(log, place->span, "cannot %s: %s", action, obstacle.reason);
    else if (obstacle.reason)
        suggest_remedy(
            verifier->checker,
            diag_error(log, place->span, "cannot %s: '%s' %s", action, obstacle.decl->name, obstacle.reason),
            obstacle.decl);
}

static void verify_function(Visitor *visitor, Decl *function) {
    Verifier inner = *(Verifier *)visitor;
    inner.function = function;
    visit_body(&inner.visitor, function->body);
}

static bool is_mutating_method(Checker *checker, const Expr *expr) {
    return expr->kind == EXPR_FUNCTION && expr->base && expr->decl->kind == DECL_FUNCTION &&
           decl_is_mutating(checker, expr->decl);
}

static void verify_expr(Visitor *visitor, Expr *expr) {
    Verifier *verifier = (Verifier *)visitor;
    Checker *checker = verifier->checker;
    if (expr->kind == EXPR_CLOSURE) {
        verify_function(visitor, expr->decl);
        return;
    }
    if (expr->kind == EXPR_APPLY && is_mutating_method(checker, expr->base)) {
        require_mutable(verifier, expr->base->base, false, "call a mutating method on this");
        visit_expr(visitor, expr->base->base);
        FOR_EACH (argument, expr->arguments)
            visit_expr(visitor, argument.value);
        return;
    }
    if (expr->kind == EXPR_ASSIGN)
        require_mutable(verifier, expr->base, true, "assign to this");
    else if (expr->kind == EXPR_INOUT)
        require_mutable(verifier, expr->base, false, "change this");
    else if (is_mutating_method(checker, expr))
        diag_error(checker->log, expr->name_span, "the mutating method '%s' can only be called",
                   expr->decl->name);
    else if ((expr->kind == EXPR_PROPERTY || expr->kind == EXPR_INDEX) && !decl_is_static(expr->decl) &&
             storage_read_mutates(checker, expr->decl))
        require_mutable(verifier, expr->base, false, "use a lazy or mutating getter on this");
    visit_expr_parts(visitor, expr);
}

void verify_mutations(Checker *checker, Decl *owner, Expr *value) {
    Verifier verifier = {{.expr = verify_expr, .function = verify_function}, checker, owner};
    if (value)
        visit_expr(&verifier.visitor, value);
    else
        visit_body(&verifier.visitor, owner->body);
}
