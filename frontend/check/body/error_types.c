/* error_types.c: `throws(E)`. Every error travels as `any Error`; its stated type only gives `throw` a
 * context, limits what a body may throw, and lets a `catch` see the error as what it is. */
#include "frontend/check/body/code.h"

typedef struct ThrowSite {
    Span span;
    const Type *type;
} ThrowSite;

/* Finds the places from which an error can leave a checked body. */
typedef struct Finder {
    Visitor visitor;
    Code *code;
    VECTOR(ThrowSite) sites;
} Finder;

const Type *resolve_error_type(Code *code, const TypeSyntax *syntax) {
    if (!syntax)
        return NULL;
    const Type *type = resolve_type(code->checker, code->decl, syntax, NULL);
    if (type->kind == TYPE_ERROR ||
        type_conforms(code->types, code->signature, type, code->types->known[KNOWN_ERROR]))
        return type;
    diag_error(code->log, syntax->span, "'%s' does not conform to 'Error'", type_text(code->types, type));
    return type_error(code->types);
}

static void add_site(Finder *finder, Span span, const Type *type) {
    VECTOR_PUSH(finder->code->checker->arena, &finder->sites,
                (ThrowSite){span, type ? type : type_any_error(finder->code->types)});
}

static void add_use(Finder *finder, const Expr *use, Decl *function) {
    Code *code = finder->code;
    const Type *type = NULL;
    if (function && function->error_syntax) {
        type = resolve_type(code->checker, function, function->error_syntax, NULL);
        type = signature_reduce(code->types, code->signature,
                                type_substitute(code->types, type, use->substitutions));
    }
    if (!type || !type_is_known(code->types, type, KNOWN_NEVER))
        add_site(finder, use->name_span, type);
}

static bool is_autoclosure(const Expr *expr) {
    return expr->kind == EXPR_CLOSURE && expr->decl->modifiers & MODIFIER_IMPLICIT;
}

static bool may_throw(const Expr *call) {
    const Expr *callee = call->base;
    if (callee->kind != EXPR_FUNCTION || !(callee->decl->modifiers & MODIFIER_RETHROWS))
        return callee->type->throws;
    FOR_EACH (argument, call->arguments)
        if (expr_unconverted(argument.value)->type->throws && !is_autoclosure(argument.value))
            return true;
    return false;
}

static void find_in_expr(Visitor *visitor, Expr *expr) {
    Finder *finder = (Finder *)visitor;
    if ((expr->kind == EXPR_CLOSURE && !is_autoclosure(expr)) ||
        (expr->kind == EXPR_TRY && expr->try_kind != TRY_PLAIN))
        return;
    /* What a closure returns may not be checked yet. */
    if (expr->kind == EXPR_TRY && !expr->type)
        add_site(finder, expr->span, NULL);
    else if (expr->kind == EXPR_APPLY && may_throw(expr))
        add_use(finder, expr->base, expr->base->kind == EXPR_FUNCTION ? expr->base->decl : NULL);
    else if (expr_has_throwing_getter(expr))
        add_use(finder, expr, expr->decl->accessors[ACCESSOR_GET]);
    visit_expr_parts(visitor, expr);
}

static void find_in_stmt(Visitor *visitor, Stmt *stmt) {
    Finder *finder = (Finder *)visitor;
    if (stmt->kind == STMT_THROW)
        add_site(finder, stmt->span, finder->code->error_type);
    if (stmt->kind == STMT_DO && catches_everything(stmt))
        visit_clauses(visitor, stmt);
    else if (stmt->kind == STMT_DO && stmt->clauses.count)
        add_site(finder, stmt->span, NULL);
    else if (stmt->kind != STMT_DECLARATION || stmt->decl->kind == DECL_BINDING)
        visit_stmt_parts(visitor, stmt);
}

const Type *check_thrown_errors(Code *code, Body *body) {
    Finder finder = {{.expr = find_in_expr, .stmt = find_in_stmt}, .code = code};
    visit_body(&finder.visitor, body);
    const Type *any_error = type_any_error(code->types);
    const Type *stated = code->error_type;
    const Type *common = stated ? stated : finder.sites.count ? finder.sites.items[0].type : any_error;
    FOR_EACH (site, finder.sites) {
        if (site.type == common || common == any_error ||
            (site.type->contents | common->contents) & CONTAINS_ERROR)
            continue;
        if (stated)
            diag_error(code->log, site.span, "this throws '%s', but only '%s' may be thrown here",
                       type_text(code->types, site.type), type_text(code->types, stated));
        else
            common = any_error;
    }
    return common;
}
