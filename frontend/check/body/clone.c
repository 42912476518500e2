/* clone.c: copies a closure. Checking rewrites a body in place, so a solver that may yet take back its guess
 * at a closure's parameters checks a copy. Local types cannot see values, so the copies share them. */
#include "frontend/check/body/code.h"

typedef struct Cloner {
    Arena *arena;
    Map copies; /* of declarations and statements */
    VECTOR(Decl **) uses;
} Cloner;

static Expr *clone_expr(Cloner *cloner, const Expr *expr);
static Pattern *clone_pattern(Cloner *cloner, const Pattern *pattern);
static Body *clone_body(Cloner *cloner, const Body *body);

/* Gives the vector items of its own. */
#define DETACH(cloner, vector)                                                                               \
    ((vector).capacity = (vector).count,                                                                     \
     (vector).items = (vector).count ? arena_copy((cloner)->arena, (vector).items,                           \
                                                  (vector).count * sizeof *(vector).items)                   \
                                     : NULL)

/* A use may come before its declaration, so uses are redirected last. */
static void note_use(Cloner *cloner, Decl **use) {
    if (*use)
        VECTOR_PUSH(cloner->arena, &cloner->uses, use);
}

static Decl *clone_decl(Cloner *cloner, const Decl *decl);

static void clone_decls(Cloner *cloner, DeclList *list) {
    DETACH(cloner, *list);
    FOR_EACH (decl, *list)
        list->items[decl_index] = clone_decl(cloner, decl);
}

static Decl *clone_decl(Cloner *cloner, const Decl *decl) {
    if (!decl || decl_is_type(decl))
        return (Decl *)decl;
    Decl *copy = map_get(&cloner->copies, decl);
    if (copy)
        return copy;
    copy = arena_copy(cloner->arena, decl, sizeof(Decl));
    map_put(cloner->arena, &cloner->copies, decl, copy);
    note_use(cloner, &copy->parent);
    note_use(cloner, &copy->binding);
    clone_decls(cloner, &copy->parameters);
    clone_decls(cloner, &copy->members);
    for (AccessorKind kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
        copy->accessors[kind] = clone_decl(cloner, decl->accessors[kind]);
    if (decl->kind == DECL_BINDING || decl->kind == DECL_PARAMETER)
        copy->value = clone_expr(cloner, decl->value);
    copy->pattern = clone_pattern(cloner, decl->pattern);
    copy->body = clone_body(cloner, decl->body);
    return copy;
}

static Pattern *clone_pattern(Cloner *cloner, const Pattern *pattern) {
    if (!pattern)
        return NULL;
    Pattern *copy = arena_copy(cloner->arena, pattern, sizeof(Pattern));
    copy->variable = clone_decl(cloner, pattern->variable);
    copy->inner = clone_pattern(cloner, pattern->inner);
    copy->expression = clone_expr(cloner, pattern->expression);
    DETACH(cloner, copy->elements);
    FOR_EACH (element, pattern->elements)
        copy->elements.items[element_index] = clone_pattern(cloner, element);
    return copy;
}

static void clone_clause(Cloner *cloner, Clause *clause) {
    DETACH(cloner, clause->labels);
    FOR_EACH (label, clause->labels)
        clause->labels.items[label_index] =
            (CaseLabel){clone_pattern(cloner, label.pattern), clone_expr(cloner, label.guard)};
    clause->body = clone_body(cloner, clause->body);
}

static Stmt *clone_stmt(Cloner *cloner, const Stmt *stmt) {
    Stmt *copy = arena_copy(cloner->arena, stmt, sizeof(Stmt));
    map_put(cloner->arena, &cloner->copies, stmt, copy);
    copy->target = stmt->target ? map_get(&cloner->copies, stmt->target) : NULL;
    copy->value = clone_expr(cloner, stmt->value);
    copy->guard = clone_expr(cloner, stmt->guard);
    copy->decl = clone_decl(cloner, stmt->decl);
    copy->pattern = clone_pattern(cloner, stmt->pattern);
    DETACH(cloner, copy->conditions);
    FOR_EACH (condition, stmt->conditions)
        copy->conditions.items[condition_index] = (Condition){
            condition.kind, clone_pattern(cloner, condition.pattern), clone_expr(cloner, condition.value)};
    DETACH(cloner, copy->clauses);
    for (uint32_t i = 0; i < copy->clauses.count; i++)
        clone_clause(cloner, &copy->clauses.items[i]);
    copy->body = clone_body(cloner, stmt->body);
    copy->otherwise = clone_body(cloner, stmt->otherwise);
    return copy;
}

static Body *clone_body(Cloner *cloner, const Body *body) {
    if (!body)
        return NULL;
    Body *copy = arena_copy(cloner->arena, body, sizeof(Body));
    DETACH(cloner, copy->statements);
    FOR_EACH (stmt, body->statements)
        copy->statements.items[stmt_index] = clone_stmt(cloner, stmt);
    return copy;
}

static Expr *clone_expr(Cloner *cloner, const Expr *expr) {
    if (!expr)
        return NULL;
    Expr *copy = arena_copy(cloner->arena, expr, sizeof(Expr));
    copy->base = clone_expr(cloner, expr->base);
    copy->other = clone_expr(cloner, expr->other);
    copy->otherwise = clone_expr(cloner, expr->otherwise);
    DETACH(cloner, copy->operands);
    FOR_EACH (operand, expr->operands)
        copy->operands.items[operand_index] = clone_expr(cloner, operand);
    DETACH(cloner, copy->arguments);
    FOR_EACH (argument, expr->arguments)
        copy->arguments.items[argument_index].value = clone_expr(cloner, argument.value);
    DETACH(cloner, copy->candidates);
    for (uint32_t i = 0; i < copy->candidates.count; i++)
        if (copy->candidates.items[i]->is_local)
            note_use(cloner, &copy->candidates.items[i]);
    clone_decls(cloner, &copy->captures);
    copy->statement = expr->statement ? clone_stmt(cloner, expr->statement) : NULL;
    copy->pattern = clone_pattern(cloner, expr->pattern);
    if (expr->kind == EXPR_CLOSURE)
        copy->decl = clone_decl(cloner, expr->decl);
    else
        note_use(cloner, &copy->decl);
    return copy;
}

Decl *clone_closure(Checker *checker, Decl *closure) {
    Cloner cloner = {.arena = checker->arena};
    Decl *copy = clone_decl(&cloner, closure);
    FOR_EACH (use, cloner.uses) {
        Decl *replacement = map_get(&cloner.copies, *use);
        if (replacement)
            *use = replacement;
    }
    return copy;
}
