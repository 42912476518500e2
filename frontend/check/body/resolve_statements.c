/* resolve_statements.c: opens the scopes of statements and functions, finds the targets of jumps, and marks
 * the expressions that are implicit results. */
#include "frontend/check/body/arguments.h"
#include "frontend/check/body/resolver.h"

static void resolve_statement(Resolver *resolver, Stmt *stmt);
static void resolve_function_in(Resolver *resolver, Decl *function);

/* ---- Implicit results ---- */

static bool is_value(const Stmt *stmt);

static bool branch_is_value(const Body *body) {
    if (!body || body->statements.count == 0)
        return false;
    const Stmt *last = VECTOR_LAST(&body->statements);
    return last->kind == STMT_THROW || last->kind == STMT_FALLTHROUGH ||
           (body->statements.count == 1 && is_value(last));
}

static bool is_value(const Stmt *stmt) {
    if (stmt->kind == STMT_IF)
        return branch_is_value(stmt->body) && branch_is_value(stmt->otherwise);
    if (stmt->kind != STMT_SWITCH)
        return stmt->kind == STMT_EXPRESSION;
    FOR_EACH (clause, stmt->clauses)
        if (!branch_is_value(clause.body))
            return false;
    return true;
}

static void mark_results(Stmt *stmt, StmtKind kind) {
    if (stmt->kind == STMT_EXPRESSION) {
        stmt->kind = kind;
        stmt->is_implicit = true;
    } else if (stmt->kind == STMT_IF) {
        mark_results(VECTOR_LAST(&stmt->body->statements), kind);
        mark_results(VECTOR_LAST(&stmt->otherwise->statements), kind);
    } else if (stmt->kind == STMT_SWITCH) {
        FOR_EACH (clause, stmt->clauses)
            mark_results(VECTOR_LAST(&clause.body->statements), kind);
    }
}

static void mark_implicit_return(Body *body) {
    if (body->statements.count == 1 && is_value(body->statements.items[0]))
        mark_results(body->statements.items[0], STMT_RETURN);
}

static void resolve_without_exits(Resolver *resolver, Stmt *stmt, Body *body);

void resolve_statement_value(Resolver *resolver, Expr *expr) {
    Checker *checker = resolver->checker;
    if (!is_value(expr->statement)) {
        diag_error(
            checker->log, expr->statement->span,
            "as a value, an 'if' needs an 'else', and each branch must be one expression or must throw");
        expr_invalidate(checker, expr);
        return;
    }
    mark_results(expr->statement, STMT_RESULT);
    resolver->frame.has_statement_value = true;
    resolve_without_exits(resolver, expr->statement, NULL);
}

/* ---- Blocks and declarations ---- */

/* Functions and types are visible in their whole block. */
static void declare_block(Resolver *resolver, const Body *body) {
    Checker *checker = resolver->checker;
    bool has_function = false;
    FOR_EACH (stmt, body->statements)
        if (stmt->kind == STMT_DECLARATION && decl_is_type(stmt->decl))
            declare_local_type(checker, stmt->decl, body->span);
    FOR_EACH (stmt, body->statements) {
        if (stmt->kind != STMT_DECLARATION || stmt->decl->kind != DECL_FUNCTION)
            continue;
        has_function = stmt->decl->is_local = true;
        decl_type(checker, stmt->decl);
        scope_declare(resolver, stmt->decl);
        declare_local_function(checker, stmt->decl, body->span);
    }
    FOR_EACH (stmt, body->statements)
        if (has_function && stmt->kind == STMT_DECLARATION && stmt->decl->kind == DECL_BINDING)
            FOR_EACH (variable, stmt->decl->members)
                scope_declare_ahead(resolver, variable);
}

static void resolve_body(Resolver *resolver, Body *body) {
    if (!body)
        return;
    ScopeMark mark = scope_open(resolver);
    declare_block(resolver, body);
    FOR_EACH (stmt, body->statements)
        resolve_statement(resolver, stmt);
    scope_close(resolver, mark);
}

/* A local variable's type is not known yet, so its accessors get their implicit parameter here. */
static void resolve_local_accessor(Resolver *resolver, Decl *accessor) {
    Checker *checker = resolver->checker;
    AccessorKind kind = accessor->accessor_kind;
    if (kind != ACCESSOR_GET && kind != ACCESSOR_MODIFY && accessor->parameters.count == 0)
        VECTOR_PUSH(checker->arena, &accessor->parameters,
                    decl_new_hidden(checker, DECL_PARAMETER, accessor,
                                    kind == ACCESSOR_DID_SET ? "oldValue" : "newValue", accessor->span));
    accessor->is_local = true;
    resolve_function_in(resolver, accessor);
}

static void resolve_declaration(Resolver *resolver, Decl *decl) {
    if (decl->kind != DECL_BINDING) {
        FOR_EACH (parameter, decl->parameters)
            resolve_expr(resolver, parameter->value);
        if (!decl_is_library(resolver->checker, decl))
            check_declaration(resolver->checker, decl);
        if (decl->kind == DECL_FUNCTION)
            resolve_function_in(resolver, decl);
        return;
    }
    decl->is_local = true;
    resolve_expr(resolver, decl->value);
    FOR_EACH (variable, decl->members) {
        scope_declare(resolver, variable);
        if (!decl_is_library(resolver->checker, decl))
            check_declaration(resolver->checker, variable);
        for (AccessorKind kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
            if (variable->accessors[kind])
                resolve_local_accessor(resolver, variable->accessors[kind]);
    }
}

/* ---- Statements ---- */

/* Each binding opens a scope, which the caller closes. */
static void resolve_conditions(Resolver *resolver, Stmt *stmt) {
    FOR_EACH (condition, stmt->conditions) {
        resolve_expr(resolver, condition.value);
        if (!condition.pattern)
            continue;
        resolve_pattern(resolver, condition.pattern);
        scope_open(resolver);
        scope_declare_pattern(resolver, condition.pattern);
    }
}

static void resolve_label(Resolver *resolver, CaseLabel label) {
    resolve_pattern(resolver, label.pattern);
    scope_declare_pattern(resolver, label.pattern);
    resolve_expr(resolver, label.guard);
}

static void resolve_clauses(Resolver *resolver, Stmt *stmt) {
    bool allowed_fallthrough = resolver->frame.allows_fallthrough;
    FOR_EACH (clause, stmt->clauses) {
        for (uint32_t i = 1; i < clause.labels.count; i++) {
            ScopeMark mark = scope_open(resolver);
            resolve_label(resolver, clause.labels.items[i]);
            scope_close(resolver, mark);
        }
        if (stmt->kind == STMT_SWITCH)
            resolver->frame.allows_fallthrough = clause_index + 1 < stmt->clauses.count;
        ScopeMark mark = scope_open(resolver);
        resolve_label(resolver, clause.labels.items[0]);
        resolve_body(resolver, clause.body);
        scope_close(resolver, mark);
    }
    resolver->frame.allows_fallthrough = allowed_fallthrough;
}

static bool matches_any_error(const Pattern *pattern) {
    if (pattern->kind == PATTERN_EXPRESSION && pattern->expression->kind == EXPR_PATTERN)
        return matches_any_error(pattern->expression->pattern);
    if (pattern->kind == PATTERN_EXPRESSION)
        return pattern->expression->kind == EXPR_DISCARD;
    if (pattern->kind == PATTERN_CAST)
        return pattern->type && (pattern->is_certain || pattern->target == pattern->type) &&
               (!pattern->inner || matches_any_error(pattern->inner));
    return pattern->kind == PATTERN_VARIABLE || pattern->kind == PATTERN_WILDCARD;
}

bool catches_everything(const Stmt *stmt) {
    FOR_EACH (clause, stmt->clauses)
        FOR_EACH (label, clause.labels)
            if (!label.guard && matches_any_error(label.pattern))
                return true;
    return false;
}

static void resolve_do(Resolver *resolver, Stmt *stmt) {
    Frame outside = resolver->frame;
    resolver->frame.is_catching = resolver->frame.throws = false;
    resolve_body(resolver, stmt->body);
    bool body_throws = resolver->frame.throws;
    resolver->frame.throws = outside.throws;
    resolver->frame.is_catching = outside.is_catching;
    resolve_clauses(resolver, stmt);
    resolver->frame.throws |= body_throws && !outside.is_catching && !catches_everything(stmt);
}

static void resolve_without_exits(Resolver *resolver, Stmt *stmt, Body *body) {
    Frame *frame = &resolver->frame;
    Frame outside = *frame;
    frame->exits = &(Exit){NULL, outside.exits};
    frame->forbids_return = true;
    frame->allows_fallthrough = false;
    if (stmt)
        resolve_statement(resolver, stmt);
    resolve_body(resolver, body);
    frame->exits = outside.exits;
    frame->forbids_return = outside.forbids_return;
    frame->allows_fallthrough = outside.allows_fallthrough;
}

static bool is_loop(const Stmt *stmt) {
    return stmt->kind == STMT_WHILE || stmt->kind == STMT_REPEAT || stmt->kind == STMT_FOR;
}

static bool is_target_of(const Stmt *target, const Stmt *jump) {
    if (jump->label)
        return target->label == jump->label;
    return is_loop(target) || (target->kind == STMT_SWITCH && jump->kind == STMT_BREAK);
}

static void resolve_jump(Resolver *resolver, Stmt *stmt) {
    DiagnosticLog *log = resolver->checker->log;
    const char *keyword = stmt->kind == STMT_BREAK ? "break" : "continue";
    const Exit *exit = resolver->frame.exits;
    while (exit && exit->stmt && !is_target_of(exit->stmt, stmt))
        exit = exit->outer;
    if (!exit && stmt->label)
        diag_error(log, stmt->span, "no statement around this one has the label '%s'", stmt->label);
    else if (!exit)
        diag_error(log, stmt->span, "'%s' must be inside a loop%s", keyword,
                   stmt->kind == STMT_BREAK ? " or a switch" : "");
    else if (!exit->stmt)
        diag_error(log, stmt->span, "'%s' cannot leave a 'defer', or an 'if' or 'switch' that is a value",
                   keyword);
    else if (stmt->kind == STMT_CONTINUE && !is_loop(exit->stmt))
        diag_error(log, stmt->span, "'continue' can only name a loop");
    else
        stmt->target = exit->stmt;
}

static void resolve_compound(Resolver *resolver, Stmt *stmt) {
    ScopeMark mark = scope_open(resolver);
    resolve_conditions(resolver, stmt);
    resolve_expr(resolver, stmt->value);
    if (stmt->pattern)
        resolve_label(resolver, (CaseLabel){stmt->pattern, stmt->guard});
    for (const Exit *outer = resolver->frame.exits; outer && stmt->label; outer = outer->outer)
        if (outer->stmt && outer->stmt->label == stmt->label)
            diag_error(resolver->checker->log, stmt->span,
                       "a statement around this one has the label '%s' too", stmt->label);
    Exit exit = {stmt, resolver->frame.exits};
    resolver->frame.exits = &exit;
    if (stmt->kind == STMT_DO) {
        resolve_do(resolver, stmt);
    } else {
        resolve_body(resolver, stmt->body);
        resolve_clauses(resolver, stmt);
    }
    scope_close(resolver, mark);
    resolve_body(resolver, stmt->otherwise);
    resolver->frame.exits = exit.outer;
}

static void resolve_statement(Resolver *resolver, Stmt *stmt) {
    Frame *frame = &resolver->frame;
    DiagnosticLog *log = resolver->checker->log;
    switch (stmt->kind) {
    case STMT_DECLARATION: resolve_declaration(resolver, stmt->decl); return;
    case STMT_GUARD:
        resolve_body(resolver, stmt->otherwise);
        resolve_conditions(resolver, stmt);
        return;
    case STMT_IF:
    case STMT_WHILE:
    case STMT_REPEAT:
    case STMT_FOR:
    case STMT_SWITCH:
    case STMT_DO: resolve_compound(resolver, stmt); return;
    case STMT_DEFER: resolve_without_exits(resolver, NULL, stmt->body); return;
    case STMT_BREAK:
    case STMT_CONTINUE: resolve_jump(resolver, stmt); return;
    case STMT_FALLTHROUGH:
        if (!frame->allows_fallthrough)
            diag_error(log, stmt->span, "'fallthrough' must be in a case that another case follows");
        return;
    case STMT_RETURN:
        if (frame->forbids_return)
            diag_error(log, stmt->span,
                       "'return' cannot leave a 'defer', or an 'if' or 'switch' that is a value");
        frame->returns_value |= stmt->value != NULL;
        break;
    case STMT_THROW: frame->throws |= !frame->is_catching; break;
    default: break;
    }
    resolve_expr(resolver, stmt->value);
}

/* ---- Functions ---- */

static bool has_initializer_without_arguments(Checker *checker, Decl *context, const Type *class) {
    MemberList initializers = lookup_members(checker, context, class, checker->bodies->init_name);
    FOR_EACH (initializer, initializers)
        if (decl_is_designated(initializer.decl) &&
            arguments_match(checker, checker->arena, &(Expr){.kind = EXPR_CALL}, initializer.decl).fits)
            return true;
    return false;
}

/* A subclass's designated initializer that calls no `super.init` ends with `super.init()`. */
static void add_implicit_delegation(Resolver *resolver, Decl *function) {
    Checker *checker = resolver->checker;
    if (!decl_is_designated(function) || resolver->frame.calls_superclass_initializer)
        return;
    const Type *superclass = type_superclass(checker->types, decl_self_type(checker, function));
    if (!superclass || !has_initializer_without_arguments(checker, function, superclass))
        return;
    Span span = function->span;
    Expr *callee = expr_new(checker, EXPR_MEMBER, span, NULL);
    callee->name = checker->bodies->init_name;
    callee->base = expr_new(checker, EXPR_SUPER, span, NULL);
    Stmt *stmt = stmt_new(checker, STMT_EXPRESSION, span);
    stmt->value = expr_new(checker, EXPR_CALL, span, NULL);
    stmt->value->base = callee;
    stmt->is_implicit = true;
    resolve_statement(resolver, stmt);
    VECTOR_PUSH(checker->arena, &function->body->statements, stmt);
}

/* Returns what the body showed about the function. */
static Frame resolve_frame(Resolver *resolver, Decl *function) {
    Frame outer = resolver->frame;
    resolver->frame = (Frame){.context = function};
    ScopeMark mark = scope_open(resolver);
    scope_declare(resolver, function->self);
    FOR_EACH (parameter, function->parameters)
        scope_declare(resolver, parameter);
    resolve_body(resolver, function->body);
    add_implicit_delegation(resolver, function);
    scope_close(resolver, mark);
    Frame inner = resolver->frame;
    resolver->frame = outer;
    return inner;
}

static void resolve_function_in(Resolver *resolver, Decl *function) {
    if (!function->body)
        return;
    bool has_result = function->kind == DECL_ACCESSOR
                          ? function->accessor_kind == ACCESSOR_GET
                          : function->kind == DECL_FUNCTION && !type_is_void(function->type->base);
    if (has_result)
        mark_implicit_return(function->body);
    resolver->function_depth++;
    resolve_frame(resolver, function);
    resolver->function_depth--;
}

void resolve_closure(Resolver *resolver, Expr *closure) {
    Decl *function = closure->decl;
    FOR_EACH (capture, closure->captures)
        resolve_expr(resolver, capture->value);
    ScopeMark mark = scope_open(resolver);
    FOR_EACH (capture, closure->captures)
        scope_declare(resolver, capture->pattern->variable);
    mark_implicit_return(function->body);
    Decl *binding = resolver->binding;
    resolver->binding = NULL;
    Frame frame = resolve_frame(resolver, function);
    resolver->binding = binding;
    scope_close(resolver, mark);

    StmtList statements = function->body->statements;
    bool is_expression =
        statements.count == 1 && statements.items[0]->kind == STMT_RETURN && !frame.has_statement_value;
    closure->form = !frame.returns_value ? CLOSURE_VOID
                    : is_expression      ? CLOSURE_EXPRESSION
                                         : CLOSURE_STATEMENTS;
    if (frame.throws)
        function->modifiers |= MODIFIER_THROWS;
}

static Resolver resolver_new(Checker *checker, Decl *context) {
    return (Resolver){.checker = checker, .frame.context = context};
}

void resolve_function(Checker *checker, Decl *function) {
    Resolver resolver = resolver_new(checker, function);
    resolve_function_in(&resolver, function);
}

void resolve_value(Checker *checker, Decl *context, Expr *value) {
    bool is_binding = context->kind == DECL_BINDING;
    Resolver resolver =
        resolver_new(checker, is_binding && context->parent == checker->script ? checker->script : context);
    if (is_binding) {
        resolver.binding = context;
        scope_declare(&resolver, context->self);
    }
    resolve_expr(&resolver, value);
}

void resolve_top_level_statement(Checker *checker, Stmt *stmt) {
    Resolver resolver = resolver_new(checker, checker->script);
    resolve_statement(&resolver, stmt);
    if (stmt->kind == STMT_GUARD)
        scope_publish_guard(checker, stmt);
}
