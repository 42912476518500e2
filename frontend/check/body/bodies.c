/* bodies.c: takes each piece of code through the three stages, once. */
#include "frontend/check/body/code.h"

static BodyTables *tables_of(Checker *checker) {
    if (checker->bodies)
        return checker->bodies;
    BodyTables *tables = checker->bodies = ARENA_NEW(checker->arena, BodyTables);
    tables->any_hashable = library_nominal(checker, "AnyHashable");
    tables->self_name = name_of(checker->names, "self");
    tables->init_name = name_of(checker->names, "init");
    tables->subscript_name = name_of(checker->names, "subscript");
    tables->call_name = name_of(checker->names, "callAsFunction");
    return tables;
}

static bool is_first_visit(Checker *checker, const Decl *decl) {
    return map_add(checker->arena, &tables_of(checker)->checked, decl);
}

Code code_new(Checker *checker, DiagnosticLog *log, Decl *decl) {
    return (Code){checker, checker->types, log, decl, decl, .signature = decl_signature(checker, decl)};
}

static void verify(Checker *checker, Decl *owner, Expr *value) {
    verify_mutations(checker, owner, value);
    verify_effects(checker, owner, value);
    verify_escapes(checker, owner, value);
}

void check_function_body(Checker *checker, Decl *function) {
    if (function->is_local || !is_first_visit(checker, function))
        return;
    parse_skipped(&checker->syntax, function);
    decl_type(checker, function);
    if (!function->body)
        return;
    resolve_function(checker, function);
    check_function(checker, checker->log, function);
    verify(checker, function, NULL);
}

void check_binding(Checker *checker, Decl *binding) {
    if (binding->is_local)
        return;
    /* This makes the `self` of a lazy property, and may come back here. */
    if (binding->modifiers & MODIFIER_LAZY && !binding->self && decl_container(binding))
        decl_type(checker, binding->members.items[0]);
    if (!is_first_visit(checker, binding))
        return;
    Code code =
        code_new(checker, checker->log, binding->parent == checker->script ? checker->script : binding);
    if (binding->value && !binding->value->type)
        resolve_value(checker, binding, binding->value);
    check_binding_in(&code, binding);
    if (binding->value)
        verify(checker, code.decl, binding->value);
}

static bool is_autoclosure_default(const Decl *function, const Expr *value) {
    FOR_EACH (parameter, function->parameters)
        if (parameter->value == value)
            return parameter->parameter_flags & PARAMETER_AUTOCLOSURE;
    return false;
}

Expr *check_standalone_value(Checker *checker, Decl *context, Expr *value, const Type *type) {
    tables_of(checker);
    Code code = code_new(checker, checker->log, context);
    bool is_delayed = type->kind == TYPE_FUNCTION && is_autoclosure_default(context, value);
    if (is_delayed)
        code.owner = decl_new_hidden(checker, DECL_CLOSURE, context, NULL, value->span);
    if (!context->is_local)
        resolve_value(checker, context, value);
    check_expression(&code, value,
                     (Target){.purpose = PURPOSE_INITIAL_VALUE, .type = is_delayed ? type->base : type});
    if (is_delayed)
        expr_enclose(checker, value, code.owner, type);
    verify(checker, context, value);
    return value;
}

static void check_global(Checker *checker, Decl *binding) {
    check_binding(checker, binding);
    FOR_EACH (variable, binding->members)
        for (AccessorKind kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
            if (variable->accessors[kind])
                check_function_body(checker, variable->accessors[kind]);
}

void check_top_level(Checker *checker) {
    tables_of(checker);
    Code code = code_new(checker, checker->log, checker->script);
    FOR_EACH (stmt, checker->script->body->statements) {
        if (stmt->kind != STMT_DECLARATION) {
            resolve_top_level_statement(checker, stmt);
            check_statement(&code, stmt);
        } else if (stmt->decl->kind == DECL_BINDING) {
            check_global(checker, stmt->decl);
        }
    }
    verify(checker, checker->script, NULL);
}
