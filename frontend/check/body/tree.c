/* tree.c: makes and visits the nodes of the syntax tree. */
#include "frontend/check/body/code.h"

Expr *expr_new(Checker *checker, ExprKind kind, Span span, const Type *type) {
    Expr *expr = ARENA_NEW(checker->arena, Expr);
    expr->kind = kind;
    expr->span = expr->name_span = span;
    expr->type = type;
    return expr;
}

Expr *expr_new_variable(Checker *checker, Decl *variable, Span span) {
    Expr *expr = expr_new(checker, EXPR_VARIABLE, span, variable->type);
    expr->decl = variable;
    expr->name = variable->name;
    return expr;
}

Expr *expr_new_class_of(Checker *checker, Decl *self, Span span) {
    if (!self || !type_is_class(self->type->kind == TYPE_METATYPE ? self->type->base : self->type))
        return NULL;
    Expr *expr = expr_new_variable(checker, self, span);
    if (self->type->kind != TYPE_METATYPE)
        expr_wrap(checker, expr, EXPR_DYNAMIC_TYPE, type_metatype(checker->types, self->type));
    return expr;
}

void expr_wrap(Checker *checker, Expr *expr, ExprKind kind, const Type *type) {
    Expr *base = arena_copy(checker->arena, expr, sizeof(Expr));
    *expr =
        (Expr){.kind = kind, .span = base->span, .name_span = base->name_span, .type = type, .base = base};
}

uint32_t tuple_find_label(const Type *tuple, Name label) {
    uint32_t index = 0;
    while (index < tuple->elements.count && tuple->elements.items[index].label != label)
        index++;
    return index;
}

bool tuple_is_shuffled(const Type *from, const Type *to) {
    bool has_moved = false;
    FOR_EACH (element, to->elements) {
        uint32_t index = tuple_find_label(from, element.label);
        if (!element.label || index == from->elements.count)
            return false;
        has_moved |= index != element_index;
    }
    return has_moved;
}

void expr_coerce(Checker *checker, Expr *expr, const Type *type) {
    if (expr->type == type || expr->kind == EXPR_ERROR)
        return;
    if (expr->kind == EXPR_TUPLE && type->kind == TYPE_TUPLE && !tuple_is_shuffled(expr->type, type)) {
        FOR_EACH (element, expr->arguments)
            expr_coerce(checker, element.value, type->elements.items[element_index].type);
        expr->type = type;
        return;
    }
    expr_wrap(checker, expr, EXPR_CONVERT, type);
}

void expr_enclose(Checker *checker, Expr *expr, Decl *function, const Type *type) {
    expr_wrap(checker, expr, EXPR_CLOSURE, type);
    Stmt *result = stmt_new(checker, STMT_RETURN, expr->span);
    result->value = expr->base;
    expr->base = NULL;
    expr->decl = function;
    function->type = type;
    function->body = ARENA_NEW(checker->arena, Body);
    function->body->span = expr->span;
    VECTOR_PUSH(checker->arena, &function->body->statements, result);
    decl_signature(checker, function);
}

void expr_invalidate(Checker *checker, Expr *expr) {
    *expr = (Expr){.kind = EXPR_ERROR,
                   .span = expr->span,
                   .name_span = expr->name_span,
                   .type = type_error(checker->types)};
}

const Expr *expr_unconverted(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT)
        expr = expr->base;
    return expr;
}

bool expr_has_throwing_getter(const Expr *expr) {
    bool is_storage = expr->kind == EXPR_PROPERTY || expr->kind == EXPR_INDEX || expr->kind == EXPR_VARIABLE;
    const Decl *getter = is_storage ? expr->decl->accessors[ACCESSOR_GET] : NULL;
    return getter && getter->modifiers & MODIFIER_THROWS;
}

Stmt *stmt_new(Checker *checker, StmtKind kind, Span span) {
    Stmt *stmt = ARENA_NEW(checker->arena, Stmt);
    stmt->kind = kind;
    stmt->span = span;
    return stmt;
}

Pattern *pattern_new(Checker *checker, PatternKind kind, Span span, const Type *type) {
    Pattern *pattern = ARENA_NEW(checker->arena, Pattern);
    pattern->kind = kind;
    pattern->span = span;
    pattern->type = type;
    return pattern;
}

Decl *decl_new_hidden(Checker *checker, DeclKind kind, Decl *parent, const char *name, Span span) {
    Decl *decl = ARENA_NEW(checker->arena, Decl);
    decl->kind = kind;
    decl->modifiers = MODIFIER_IMPLICIT;
    decl->span = decl->keyword_span = span;
    decl->name = name ? name_of(checker->names, name) : NULL;
    decl->parent = parent;
    return decl;
}

/* ---- Visiting ---- */

void visit_expr(Visitor *visitor, Expr *expr) {
    if (expr)
        (visitor->expr ? visitor->expr : visit_expr_parts)(visitor, expr);
}

static void visit_stmt(Visitor *visitor, Stmt *stmt) {
    (visitor->stmt ? visitor->stmt : visit_stmt_parts)(visitor, stmt);
}

static void visit_pattern(Visitor *visitor, Pattern *pattern) {
    if (pattern)
        (visitor->pattern ? visitor->pattern : visit_pattern_parts)(visitor, pattern);
}

static void visit_function(Visitor *visitor, Decl *function) {
    if (function && visitor->function)
        visitor->function(visitor, function);
    else if (function)
        visit_body(visitor, function->body);
}

void visit_body(Visitor *visitor, Body *body) {
    if (body)
        FOR_EACH (stmt, body->statements)
            visit_stmt(visitor, stmt);
}

void visit_expr_parts(Visitor *visitor, Expr *expr) {
    visit_expr(visitor, expr->base);
    visit_expr(visitor, expr->other);
    visit_expr(visitor, expr->otherwise);
    FOR_EACH (operand, expr->operands)
        visit_expr(visitor, operand);
    FOR_EACH (argument, expr->arguments)
        visit_expr(visitor, argument.value);
    FOR_EACH (capture, expr->captures)
        visit_expr(visitor, capture->value);
    visit_pattern(visitor, expr->pattern);
    if (expr->statement)
        visit_stmt(visitor, expr->statement);
    if (expr->kind == EXPR_CLOSURE)
        visit_body(visitor, expr->decl->body);
}

void visit_pattern_parts(Visitor *visitor, Pattern *pattern) {
    visit_pattern(visitor, pattern->inner);
    FOR_EACH (element, pattern->elements)
        visit_pattern(visitor, element);
    visit_expr(visitor, pattern->expression);
}

/* The top level's functions are not local, and are visited on their own. */
static void visit_declaration(Visitor *visitor, Decl *decl) {
    if (decl->kind == DECL_FUNCTION && decl->is_local)
        visit_function(visitor, decl);
    if (decl->kind != DECL_BINDING || !decl->is_local)
        return;
    visit_expr(visitor, decl->value);
    FOR_EACH (variable, decl->members)
        for (AccessorKind kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
            visit_function(visitor, variable->accessors[kind]);
}

void visit_clauses(Visitor *visitor, Stmt *stmt) {
    FOR_EACH (clause, stmt->clauses) {
        FOR_EACH (label, clause.labels) {
            visit_pattern(visitor, label.pattern);
            visit_expr(visitor, label.guard);
        }
        visit_body(visitor, clause.body);
    }
}

void visit_stmt_parts(Visitor *visitor, Stmt *stmt) {
    if (stmt->kind == STMT_DECLARATION)
        visit_declaration(visitor, stmt->decl);
    FOR_EACH (condition, stmt->conditions) {
        visit_expr(visitor, condition.value);
        visit_pattern(visitor, condition.pattern);
    }
    visit_expr(visitor, stmt->value);
    visit_pattern(visitor, stmt->pattern);
    visit_expr(visitor, stmt->guard);
    visit_body(visitor, stmt->body);
    visit_body(visitor, stmt->otherwise);
    visit_clauses(visitor, stmt);
}

typedef struct VariableCollector {
    Visitor visitor;
    Arena *arena;
    DeclList *variables;
} VariableCollector;

static void collect_in_pattern(Visitor *visitor, Pattern *pattern) {
    VariableCollector *collector = (VariableCollector *)visitor;
    if (pattern->kind == PATTERN_VARIABLE)
        VECTOR_PUSH(collector->arena, collector->variables, pattern->variable);
    visit_pattern_parts(visitor, pattern);
}

static void collect_in_expr(Visitor *visitor, Expr *expr) {
    if (expr->kind != EXPR_CLOSURE)
        visit_expr_parts(visitor, expr);
}

void pattern_gather_variables(Checker *checker, Pattern *pattern, DeclList *variables) {
    VariableCollector collector = {
        {.expr = collect_in_expr, .pattern = collect_in_pattern}, checker->arena, variables};
    visit_pattern(&collector.visitor, pattern);
}
