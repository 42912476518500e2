/* resolve_expressions.c: resolves the names in expressions and in the patterns that are written like them. */
#include "frontend/check/body/resolver.h"

#include <string.h>

static void resolve_link(Resolver *resolver, Expr *expr, const Expr *call);

/* ---- #line and its kin ---- */

static const char *function_name(Checker *checker, const Decl *context) {
    while (context->kind == DECL_CLOSURE || context->kind == DECL_ACCESSOR || context->kind == DECL_BINDING)
        context = context->parent;
    if (context->kind == DECL_FILE)
        return "main";
    bool has_labels = context->kind == DECL_FUNCTION || context->kind == DECL_INITIALIZER ||
                      context->kind == DECL_SUBSCRIPT;
    return has_labels ? decl_full_name(checker, context) : context->name ? context->name : "main";
}

void resolve_magic(Checker *checker, Decl *context, Expr *expr) {
    Position position = source_position(checker->log->sources, expr->span);
    const char *text = position.file->path;
    expr->is_magic = true;
    expr->kind = EXPR_STRING;
    if (strcmp(expr->name, "function") == 0) {
        text = function_name(checker, context);
    } else if (strcmp(expr->name, "fileID") == 0) {
        text = arena_format(checker->arena, "main/%s", basename(text));
    } else if (strcmp(expr->name, "line") == 0 || strcmp(expr->name, "column") == 0) {
        expr->kind = EXPR_INTEGER;
        expr->magnitude = strcmp(expr->name, "line") == 0 ? position.line : position.column;
        text = arena_format(checker->arena, "%u", (uint32_t)expr->magnitude);
    }
    expr->text = (Text){text, strlen(text)};
}

/* ---- Postfix chains ---- */

/* The link before this one in a postfix chain, or NULL. */
static Expr *previous_link(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_CALL: return expr->is_operator ? NULL : expr->base;
    case EXPR_MEMBER:
    case EXPR_SUBSCRIPT:
    case EXPR_FORCE:
    case EXPR_BIND_OPTIONAL:
    case EXPR_OPTIONAL_CHAIN: return expr->base;
    default: return NULL;
    }
}

static void resolve_arguments(Resolver *resolver, Expr *expr) {
    FOR_EACH (argument, expr->arguments)
        resolve_expr(resolver, argument.value);
}

static bool is_type_of(Resolver *resolver, const Expr *call) {
    const Expr *callee = call->base;
    Name label = call->arguments.count == 1 ? call->arguments.items[0].label : NULL;
    if (!label || strcmp(label, "of") != 0 || !callee->name || strcmp(callee->name, "type") != 0)
        return false;
    if (callee->kind == EXPR_MEMBER)
        return callee->base->kind == EXPR_NAME && strcmp(callee->base->name, "Swift") == 0;
    return callee->kind == EXPR_NAME &&
           !(name_is_declared(resolver, callee) && scope_lookup(resolver, callee->name).count == 0);
}

/* Where `Point` names a tuple type, `Point(1, 2)` means `(1, 2) as Point`. */
static void become_tuple(Checker *checker, Expr *call) {
    Expr *tuple = expr_new(checker, EXPR_TUPLE, call->span, NULL);
    tuple->arguments = call->arguments;
    *call = (Expr){.kind = EXPR_CAST,
                   .span = call->span,
                   .name_span = call->name_span,
                   .cast = CAST_COERCE,
                   .base = tuple->arguments.count == 1 ? tuple->arguments.items[0].value : tuple,
                   .type_syntax = call->base->type_syntax};
}

static void resolve_call(Resolver *resolver, Expr *expr) {
    if (is_type_of(resolver, expr)) {
        expr->kind = EXPR_DYNAMIC_TYPE;
        expr->base = expr->arguments.items[0].value;
        expr->arguments = (ArgumentList){0};
        resolve_expr(resolver, expr->base);
        return;
    }
    resolve_arguments(resolver, expr);
    if (expr->is_operator) {
        resolve_operator(resolver, expr->base, 0);
        resolve_as_type(resolver, expr);
    } else {
        resolve_link(resolver, expr->base, expr);
        if (expr->base->kind == EXPR_TYPE_SYNTAX && expr->base->target->kind == TYPE_TUPLE)
            become_tuple(resolver->checker, expr);
    }
}

static void resolve_unary(Resolver *resolver, Expr *expr) {
    Checker *checker = resolver->checker;
    Expr *callee = expr_new(checker, EXPR_NAME, expr->name_span, NULL);
    callee->name = expr->name;
    resolve_operator(resolver, callee, expr->kind == EXPR_PREFIX ? MODIFIER_PREFIX : MODIFIER_POSTFIX);
    VECTOR_PUSH(checker->arena, &expr->arguments, (Argument){.value = expr->base});
    expr->kind = EXPR_CALL;
    expr->is_operator = true;
    expr->base = callee;
    resolve_arguments(resolver, expr);
}

static void resolve_member(Resolver *resolver, Expr *expr) {
    if (resolve_module_member(resolver, expr))
        return;
    if (expr->base->kind == EXPR_SUPER && expr->name == resolver->checker->bodies->init_name)
        resolver->frame.calls_superclass_initializer = true;
    resolve_link(resolver, expr->base, NULL);
    if (expr->name != resolver->checker->bodies->self_name) {
        resolve_as_type(resolver, expr);
        return;
    }
    Span span = expr->span;
    *expr = *expr->base;
    expr->span = span;
    /* `[Int.self]` is a value, where `[Int]` is a type. */
    if (expr->kind == EXPR_TYPE_SYNTAX)
        expr->kind = EXPR_METATYPE;
}

/* `Int?` has the syntax of an optional chain. */
static void resolve_optional_chain(Resolver *resolver, Expr *expr) {
    resolve_link(resolver, expr->base, NULL);
    const Expr *link = expr->base;
    while (link && link->kind != EXPR_BIND_OPTIONAL && link->kind != EXPR_ASSIGN && !link->is_operator)
        link = previous_link(link);
    if (!link)
        *expr = *expr->base;
}

static void resolve_super(Resolver *resolver, Expr *expr) {
    Checker *checker = resolver->checker;
    DeclList self = scope_lookup(resolver, checker->bodies->self_name);
    const Type *type = decl_self_type(checker, resolver->frame.context);
    if (self.count && type && type_superclass(checker->types, type)) {
        expr->decl = self.items[0];
        return;
    }
    diag_error(checker->log, expr->span, "'super' is only for the members of a class that has a superclass");
    expr_invalidate(checker, expr);
}

static void resolve_try(Resolver *resolver, Expr *expr) {
    Frame *frame = &resolver->frame;
    bool was_catching = frame->is_catching;
    frame->is_catching |= expr->try_kind != TRY_PLAIN;
    frame->throws |= !frame->is_catching;
    resolve_expr(resolver, expr->base);
    frame->is_catching = was_catching;
}

/* ---- Interpolation ---- */

static bool script_extends_interpolation(Resolver *resolver) {
    Checker *checker = resolver->checker;
    Decl *context = resolver->frame.context;
    if (decl_is_library(checker, context))
        return false;
    const Type *type = decl_type(checker, library_decl(checker, "DefaultStringInterpolation"));
    MemberList members =
        lookup_members(checker, context, type, name_of(checker->names, "appendInterpolation"));
    FOR_EACH (member, members)
        if (!decl_is_library(checker, member.decl))
            return true;
    return false;
}

static Expr *new_named(Checker *checker, ExprKind kind, const char *name, Span span) {
    Expr *expr = expr_new(checker, kind, span, NULL);
    expr->name = name_of(checker->names, name);
    return expr;
}

/* `{ text in text.appendInterpolation(arguments) }` */
static Expr *new_appender(Resolver *resolver, const Expr *segment) {
    Checker *checker = resolver->checker;
    Span span = segment->span;
    Stmt *stmt = stmt_new(checker, STMT_EXPRESSION, span);
    stmt->value = expr_new(checker, EXPR_CALL, span, NULL);
    stmt->value->arguments = segment->arguments;
    stmt->value->base = new_named(checker, EXPR_MEMBER, "appendInterpolation", span);
    stmt->value->base->base = new_named(checker, EXPR_NAME, "$text", span);
    Expr *closure = expr_new(checker, EXPR_CLOSURE, span, NULL);
    Decl *function = closure->decl =
        decl_new_hidden(checker, DECL_CLOSURE, resolver->frame.context, NULL, span);
    VECTOR_PUSH(checker->arena, &function->parameters,
                decl_new_hidden(checker, DECL_PARAMETER, function, "$text", span));
    function->body = ARENA_NEW(checker->arena, Body);
    function->body->span = span;
    VECTOR_PUSH(checker->arena, &function->body->statements, stmt);
    return closure;
}

/* A plain value is left to lowering, which writes it straight into the string. */
static void resolve_segment(Resolver *resolver, Expr *segment) {
    Checker *checker = resolver->checker;
    Argument first = segment->arguments.items[0];
    if (segment->arguments.count == 1 && !first.label && !script_extends_interpolation(resolver)) {
        *segment = *first.value;
        resolve_expr(resolver, segment);
        return;
    }
    Argument appender = {.value = new_appender(resolver, segment)};
    resolve_expr(resolver, appender.value);
    segment->kind = EXPR_CALL;
    segment->base = new_named(checker, EXPR_NAME, "_interpolate", segment->span);
    VECTOR_PUSH(checker->arena, &segment->base->candidates, library_decl(checker, segment->base->name));
    segment->arguments = (ArgumentList){0};
    VECTOR_PUSH(checker->arena, &segment->arguments, appender);
}

/* ---- Any expression ---- */

static void resolve_parts(Resolver *resolver, Expr *expr) {
    resolve_expr(resolver, expr->base);
    resolve_expr(resolver, expr->other);
    resolve_expr(resolver, expr->otherwise);
    FOR_EACH (operand, expr->operands)
        resolve_expr(resolver, operand);
    resolve_arguments(resolver, expr);
    resolve_as_type(resolver, expr);
}

static void resolve_link(Resolver *resolver, Expr *expr, const Expr *call) {
    if (expr->kind == EXPR_SEQUENCE)
        fold_sequence(resolver->checker, expr);
    switch (expr->kind) {
    case EXPR_NAME: resolve_name(resolver, expr, call); break;
    case EXPR_MEMBER: resolve_member(resolver, expr); break;
    case EXPR_CALL: resolve_call(resolver, expr); break;
    case EXPR_PREFIX:
    case EXPR_POSTFIX: resolve_unary(resolver, expr); break;
    case EXPR_OPTIONAL_CHAIN: resolve_optional_chain(resolver, expr); break;
    case EXPR_SUPER: resolve_super(resolver, expr); break;
    case EXPR_SEGMENT: resolve_segment(resolver, expr); break;
    case EXPR_TRY: resolve_try(resolver, expr); break;
    case EXPR_CLOSURE: resolve_closure(resolver, expr); break;
    case EXPR_STATEMENT: resolve_statement_value(resolver, expr); break;
    case EXPR_MAGIC: resolve_magic(resolver->checker, resolver->frame.context, expr); break;
    case EXPR_PATTERN: resolve_pattern(resolver, expr->pattern); break;
    case EXPR_CAST:
        expr->decl = resolve_cast_self(resolver, expr->type_syntax);
        resolve_parts(resolver, expr);
        break;
    case EXPR_PARENTHESES:
        resolve_expr(resolver, expr->base);
        *expr = *expr->base;
        break;
    case EXPR_SUBSCRIPT:
    case EXPR_FORCE:
    case EXPR_BIND_OPTIONAL:
        resolve_link(resolver, expr->base, NULL);
        resolve_arguments(resolver, expr);
        resolve_as_type(resolver, expr);
        break;
    default: resolve_parts(resolver, expr); break;
    }
}

void resolve_expr(Resolver *resolver, Expr *expr) {
    if (!expr)
        return;
    resolve_link(resolver, expr, NULL);
    const Expr *first = expr;
    while (previous_link(first))
        first = previous_link(first);
    if (first->kind != EXPR_IMPLICIT_MEMBER)
        return;
    Name name = first->name;
    expr_wrap(resolver->checker, expr, EXPR_IMPLICIT_CHAIN, NULL);
    expr->name = name;
}

/* ---- Patterns ---- */

static void become_variable(Resolver *resolver, Expr *expr, Binds binds) {
    Checker *checker = resolver->checker;
    Decl *variable = decl_new_hidden(checker, DECL_VARIABLE, resolver->frame.context, expr->name, expr->span);
    variable->modifiers = binds == BINDS_LET ? MODIFIER_LET : 0;
    variable->keyword_span = (Span){0};
    expr->kind = EXPR_PATTERN;
    expr->pattern = pattern_new(checker, PATTERN_VARIABLE, expr->span, NULL);
    expr->pattern->variable = variable;
}

/* Under a `let` or `var`, a name declares a variable wherever a pattern can stand. */
static void declare_names(Resolver *resolver, Expr *expr, Binds binds) {
    switch (expr->kind) {
    case EXPR_NAME: become_variable(resolver, expr, binds); break;
    case EXPR_PARENTHESES:
    case EXPR_OPTIONAL_CHAIN:
    case EXPR_BIND_OPTIONAL: declare_names(resolver, expr->base, binds); break;
    case EXPR_TUPLE:
    case EXPR_CALL:
        FOR_EACH (argument, expr->arguments)
            declare_names(resolver, argument.value, binds);
        break;
    case EXPR_SEQUENCE:
        if (expr->operands.count == 3 && expr->operands.items[1]->kind == EXPR_CAST)
            declare_names(resolver, expr->operands.items[0], binds);
        break;
    default: break;
    }
}

void resolve_pattern(Resolver *resolver, Pattern *pattern) {
    if (pattern->kind == PATTERN_TYPED)
        resolve_pattern(resolver, pattern->inner);
    if (pattern->kind == PATTERN_CAST)
        pattern->variable = resolve_cast_self(resolver, pattern->type_syntax);
    if (pattern->kind != PATTERN_EXPRESSION)
        return;
    if (pattern->binds != BINDS_NOTHING)
        declare_names(resolver, pattern->expression, pattern->binds);
    resolve_expr(resolver, pattern->expression);
}
