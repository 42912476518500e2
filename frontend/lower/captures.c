/* captures.c: walks checked code to find what each nested function mentions, then closes that under calls. */
#include "frontend/lower/captures.h"

#include "frontend/lower/functions.h"

/* A function, closure, or the accessors of one local variable. */
typedef struct Code {
    Decl *decl;
    DeclList mentions; /* variables, and the declarations of other Code */
    DeclList captures;
    bool escapes;
    bool is_named; /* by a constant that the language counts as escaping whatever becomes of it */
} Code;

typedef struct CaptureTables {
    Map analyzed;
    Map codes;            /* local declaration -> Code */
    Map owners;           /* variable -> the Code that declares it */
    Map named_closures;   /* constant -> the Code of the closure that is its initial value */
    Map mentions;         /* (Code, declaration) */
    Map captured;         /* (Code, variable) */
    Map mentioned;        /* a set of variables */
    Map boxed;            /* a set of variables */
    Map snapshots;        /* the variables of capture lists */
    Map nonescaping;      /* the parameters that may not escape */
    Map delegating;       /* the initializers that call `self.init` */
    Map with_fallthrough; /* a set of switch statements */
} CaptureTables;

typedef struct Walker {
    Lowering *lowering;
    CaptureTables *tables;
    Arena *arena;
    Code *code;
    const Stmt *innermost_switch;
    VECTOR(Code *) nested;
} Walker;

static void walk_expr(Walker *walker, Expr *expr);
static void walk_body(Walker *walker, const Body *body);

static CaptureTables *tables_of(Lowering *lowering) {
    if (!lowering->captures)
        lowering->captures = ARENA_NEW(lowering->arena, CaptureTables);
    return lowering->captures;
}

static Code *add_code(Walker *walker, Decl *decl) {
    Code *code = map_get(&walker->tables->codes, decl);
    if (code)
        return code;
    code = ARENA_NEW(walker->arena, Code);
    code->decl = decl;
    map_put(walker->arena, &walker->tables->codes, decl, code);
    VECTOR_PUSH(walker->arena, &walker->nested, code);
    return code;
}

static void declare(Walker *walker, const Decl *variable) {
    if (variable && !variable_is_global(walker->lowering, variable) &&
        !variable_is_static_self(walker->lowering, variable))
        map_put(walker->arena, &walker->tables->owners, variable, walker->code);
}

static void mention(Walker *walker, Decl *decl) {
    if (map_get_pair(&walker->tables->mentions, walker->code, decl))
        return;
    map_put_pair(walker->arena, &walker->tables->mentions, walker->code, decl, decl);
    map_add(walker->arena, &walker->tables->mentioned, decl);
    VECTOR_PUSH(walker->arena, &walker->code->mentions, decl);
}

static void walk_pattern(Walker *walker, const Pattern *pattern) {
    if (!pattern)
        return;
    if (pattern->kind == PATTERN_VARIABLE || pattern->kind == PATTERN_EXPRESSION)
        declare(walker, pattern->variable);
    if (pattern->kind == PATTERN_EXPRESSION || pattern->kind == PATTERN_CAST)
        walk_expr(walker, pattern->expression);
    FOR_EACH (element, pattern->elements)
        walk_pattern(walker, element);
    walk_pattern(walker, pattern->inner);
}

static void walk_function(Walker *walker, Code *code, const Decl *function) {
    Code *outer = walker->code;
    walker->code = code;
    declare(walker, function->self);
    FOR_EACH (parameter, function->parameters) {
        declare(walker, parameter);
        const TypeElementList elements = function->type->elements;
        if (function->kind != DECL_CLOSURE && parameter_index < elements.count &&
            (elements.items[parameter_index].flags & ELEMENT_NONESCAPING))
            map_add(walker->arena, &walker->tables->nonescaping, parameter);
    }
    walk_body(walker, function->body);
    walker->code = outer;
}

static bool has_accessors(const Decl *variable) {
    return !storage_is_stored(variable) || storage_has_observers(variable) ||
           (variable->modifiers & MODIFIER_LAZY);
}

static void walk_accessors(Walker *walker, Decl *variable) {
    Code *code = add_code(walker, variable);
    Code *outer = walker->code;
    walker->code = code;
    mention(walker, variable);
    if (variable->modifiers & MODIFIER_LAZY)
        walk_expr(walker, variable->binding->value);
    walker->code = outer;
    for (uint32_t kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
        if (variable->accessors[kind])
            walk_function(walker, code, variable->accessors[kind]);
}

static Expr *without_conversions(Expr *expr) {
    while (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_FUNCTION)
        expr = expr->base;
    return expr;
}

static void walk_binding(Walker *walker, const Decl *binding);

static Code *walk_closure(Walker *walker, const Expr *closure, bool escapes) {
    FOR_EACH (binding, closure->captures) {
        walk_binding(walker, binding);
        map_add(walker->arena, &walker->tables->snapshots, pattern_bare(binding->pattern)->variable);
    }
    Code *code = add_code(walker, closure->decl);
    code->escapes = escapes;
    mention(walker, closure->decl);
    walk_function(walker, code, closure->decl);
    return code;
}

static void walk_binding(Walker *walker, const Decl *binding) {
    walk_pattern(walker, binding->pattern);
    const Pattern *pattern = pattern_bare(binding->pattern);
    Decl *variable = pattern->kind == PATTERN_VARIABLE ? pattern->variable : NULL;
    bool is_local = variable && !variable_is_global(walker->lowering, variable);
    if (is_local && has_accessors(variable))
        walk_accessors(walker, variable);
    if (!binding->value || (is_local && (variable->modifiers & MODIFIER_LAZY)))
        return;
    /* A closure that a constant names escapes only if that constant does. */
    if (is_local && (variable->modifiers & MODIFIER_LET) && binding->value->kind == EXPR_CLOSURE) {
        Code *closure = walk_closure(walker, binding->value, false);
        closure->is_named = !binding->value->is_nonescaping;
        map_put(walker->arena, &walker->tables->named_closures, variable, closure);
    } else {
        walk_expr(walker, binding->value);
    }
}

static Code *code_named_by(const CaptureTables *tables, const Decl *decl) {
    return map_get(decl->kind == DECL_FUNCTION ? &tables->codes : &tables->named_closures, decl);
}

/* For a function value that is only called, or passed to a parameter that may not escape. */
static void walk_contained(Walker *walker, Expr *expr) {
    Expr *inner = without_conversions(expr);
    if (inner->kind == EXPR_CLOSURE)
        walk_closure(walker, inner, false);
    else if (inner->kind == EXPR_VARIABLE || (inner->kind == EXPR_FUNCTION && !inner->base))
        mention(walker, inner->decl);
    else
        walk_expr(walker, expr);
}

static void walk_arguments(Walker *walker, const Expr *call, const Type *callee) {
    FOR_EACH (argument, call->arguments) {
        bool is_contained = callee && argument_index < callee->elements.count &&
                            (callee->elements.items[argument_index].flags & ELEMENT_NONESCAPING);
        if (is_contained)
            walk_contained(walker, argument.value);
        else
            walk_expr(walker, argument.value);
    }
}

static void walk_apply(Walker *walker, const Expr *apply) {
    const Expr *callee = apply->base;
    if (expr_is_delegation(apply) && callee->base->kind != EXPR_SUPER)
        map_add(walker->arena, &walker->tables->delegating, walker->code->decl);
    walk_contained(walker, apply->base);
    walk_arguments(walker, apply, callee->type);
}

static void walk_statement(Walker *walker, const Stmt *statement);

static void walk_expr(Walker *walker, Expr *expr) {
    if (!expr)
        return;
    switch (expr->kind) {
    case EXPR_CLOSURE: walk_closure(walker, expr, !expr->is_nonescaping); return;
    case EXPR_APPLY: walk_apply(walker, expr); return;
    case EXPR_STATEMENT: walk_statement(walker, expr->statement); return;
    case EXPR_DEFAULT_ARGUMENT:
        if (map_get(&walker->tables->codes, expr->decl->parent))
            walk_expr(walker, parameter_default(walker->lowering->checker, expr->decl));
        return;
    case EXPR_SUPER:
    case EXPR_VARIABLE:
    case EXPR_FUNCTION: {
        Code *named = code_named_by(walker->tables, expr->decl);
        if (named)
            named->escapes = true;
        if (named || expr->kind != EXPR_FUNCTION)
            mention(walker, expr->decl);
        break;
    }
    default: break;
    }
    walk_expr(walker, expr->base);
    walk_expr(walker, expr->other);
    walk_expr(walker, expr->otherwise);
    FOR_EACH (operand, expr->operands)
        walk_expr(walker, operand);
    walk_arguments(walker, expr, expr->kind == EXPR_INDEX ? expr->decl->type : NULL);
}

static bool is_local_function(const Walker *walker, const Stmt *statement) {
    return statement->kind == STMT_DECLARATION && statement->decl->kind == DECL_FUNCTION &&
           !map_get(&walker->lowering->script_symbols, statement->decl);
}

static void walk_clauses(Walker *walker, const Stmt *statement) {
    const Stmt *outer = walker->innermost_switch;
    if (statement->kind == STMT_SWITCH)
        walker->innermost_switch = statement;
    FOR_EACH (clause, statement->clauses) {
        FOR_EACH (label, clause.labels) {
            walk_pattern(walker, label.pattern);
            walk_expr(walker, label.guard);
        }
        walk_body(walker, clause.body);
    }
    walker->innermost_switch = outer;
}

static void walk_statement(Walker *walker, const Stmt *statement) {
    if (is_local_function(walker, statement))
        walk_function(walker, add_code(walker, statement->decl), statement->decl);
    else if (statement->kind == STMT_DECLARATION && statement->decl->kind == DECL_BINDING)
        walk_binding(walker, statement->decl);
    else if (statement->kind == STMT_FOR)
        declare(walker, statement->decl);
    else if (statement->kind == STMT_FALLTHROUGH)
        map_add(walker->arena, &walker->tables->with_fallthrough, walker->innermost_switch);
    FOR_EACH (condition, statement->conditions) {
        walk_expr(walker, condition.value);
        walk_pattern(walker, condition.pattern);
    }
    walk_expr(walker, statement->value);
    walk_pattern(walker, statement->pattern);
    walk_expr(walker, statement->guard);
    walk_body(walker, statement->body);
    walk_body(walker, statement->otherwise);
    walk_clauses(walker, statement);
}

static void walk_body(Walker *walker, const Body *body) {
    if (!body)
        return;
    FOR_EACH (statement, body->statements)
        if (is_local_function(walker, statement))
            add_code(walker, statement->decl);
    FOR_EACH (statement, body->statements)
        walk_statement(walker, statement);
}

static bool add_capture(Walker *walker, Code *code, Decl *variable) {
    const Code *owner = map_get(&walker->tables->owners, variable);
    if (!owner || owner == code || map_get_pair(&walker->tables->captured, code, variable))
        return false;
    if (variable->kind == DECL_VARIABLE && !storage_is_stored(variable))
        return false;
    map_put_pair(walker->arena, &walker->tables->captured, code, variable, variable);
    VECTOR_PUSH(walker->arena, &code->captures, variable);
    return true;
}

static bool propagate(Walker *walker, Code *code) {
    bool has_changed = false;
    FOR_EACH (decl, code->mentions) {
        has_changed |= add_capture(walker, code, decl);
        const Code *callee = map_get(&walker->tables->codes, decl);
        if (callee)
            FOR_EACH (variable, callee->captures)
                has_changed |= add_capture(walker, code, variable);
    }
    if (!code->escapes)
        return has_changed;
    FOR_EACH (variable, code->captures) {
        Code *named = map_get(&walker->tables->named_closures, variable);
        if (named && !named->escapes)
            has_changed = named->escapes = true;
    }
    return has_changed;
}

static bool is_mutable(const Decl *variable) {
    return variable->kind == DECL_PARAMETER ? storage_is_settable(variable)
                                            : !(variable->modifiers & MODIFIER_LET);
}

static void box_captures(Walker *walker, const Code *code) {
    DiagnosticLog *log = walker->lowering->module->log;
    const char *culprit = code->decl->kind == DECL_CLOSURE ? "closure" : "local function";
    FOR_EACH (variable, code->captures) {
        Diagnostic *error = NULL;
        if (variable->parameter_flags & PARAMETER_INOUT)
            error =
                diag_error(log, code->decl->span, "an escaping %s cannot capture the inout parameter '%s'",
                           culprit, variable->name);
        else if (map_get(&walker->tables->nonescaping, variable))
            error = diag_error(log, code->decl->span,
                               "an escaping %s cannot capture the non-escaping parameter '%s'", culprit,
                               variable->name);
        else if (is_mutable(variable) && code->escapes)
            map_add(walker->arena, &walker->tables->boxed, variable);
        if (error)
            diag_note(error, variable->span, "'%s' is valid only until its function returns", variable->name);
    }
}

static bool begin_analysis(Walker *walker, Lowering *lowering, const void *root, Decl *decl) {
    *walker = (Walker){.lowering = lowering, .tables = tables_of(lowering), .arena = lowering->arena};
    if (!map_add(lowering->arena, &walker->tables->analyzed, root))
        return false;
    walker->code = ARENA_NEW(lowering->arena, Code);
    walker->code->decl = decl;
    return true;
}

static void finish_analysis(Walker *walker) {
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        /* Backwards for code within code, and forwards for calls of earlier functions. */
        for (uint32_t i = walker->nested.count; i-- > 0;)
            has_changed |= propagate(walker, walker->nested.items[i]);
        FOR_EACH (code, walker->nested)
            has_changed |= propagate(walker, code);
    }
    FOR_EACH (code, walker->nested)
        if (code->escapes || code->is_named)
            box_captures(walker, code);
}

void captures_analyze_function(Lowering *lowering, Decl *function) {
    Walker walker;
    if (!begin_analysis(&walker, lowering, function, function))
        return;
    walk_function(&walker, walker.code, function);
    finish_analysis(&walker);
}

void captures_analyze_value(Lowering *lowering, Expr *value, Decl *self) {
    Walker walker;
    if (!begin_analysis(&walker, lowering, value, NULL))
        return;
    declare(&walker, self);
    walk_expr(&walker, value);
    finish_analysis(&walker);
}

void captures_analyze_script(Lowering *lowering, StmtList statements) {
    Walker walker;
    Decl *script = lowering->checker->script;
    if (!begin_analysis(&walker, lowering, script, script))
        return;
    walk_body(&walker, &(Body){.statements = statements});
    finish_analysis(&walker);
}

DeclList captures_of(Lowering *lowering, const Decl *decl) {
    const Code *code = map_get(&tables_of(lowering)->codes, decl);
    return code ? code->captures : (DeclList){0};
}

bool captures_is_local_code(Lowering *lowering, const Decl *decl) {
    return map_get(&tables_of(lowering)->codes, decl);
}

Holding capture_holding(Lowering *lowering, const Decl *variable) {
    const CaptureTables *tables = tables_of(lowering);
    if (!is_mutable(variable) || map_get(&tables->snapshots, variable))
        return HOLDS_VALUE;
    return map_get(&tables->boxed, variable) ? HOLDS_BOX : HOLDS_ADDRESS;
}

const Type *capture_type(Lowering *lowering, Decl *variable) {
    const Type *type = variable_storage_type(lowering, variable);
    switch (capture_holding(lowering, variable)) {
    case HOLDS_ADDRESS: return type_address(lowering->types, type);
    case HOLDS_BOX:
        return type_nominal(lowering->types, library_nominal(lowering->checker, "_Box"), TYPES(type));
    default: return type;
    }
}

bool variable_is_mentioned(Lowering *lowering, const Decl *variable) {
    return map_get(&tables_of(lowering)->mentioned, variable);
}

bool initializer_delegates(Lowering *lowering, const Decl *initializer) {
    return map_get(&tables_of(lowering)->delegating, initializer);
}

bool switch_has_fallthrough(Lowering *lowering, const Stmt *statement) {
    return map_get(&tables_of(lowering)->with_fallthrough, statement);
}

const Type *variable_storage_type(Lowering *lowering, Decl *variable) {
    bool is_wrapped = variable->modifiers & (MODIFIER_WEAK | MODIFIER_UNOWNED | MODIFIER_LAZY);
    return is_wrapped ? storage_type(lowering->checker, variable) : variable->type;
}

bool variable_is_static_self(Lowering *lowering, const Decl *variable) {
    const Decl *member = variable->parent;
    if (variable->kind != DECL_PARAMETER || !member || member->self != variable || !decl_is_static(member))
        return false;
    return !member_takes_metatype(lowering, member);
}
