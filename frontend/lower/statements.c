/* statements.c: lowers statements other than loops. */
#include "frontend/lower/code.h"
#include "frontend/lower/flow_checks.h"
#include "frontend/lower/functions.h"
#include "frontend/lower/places.h"

void lower_body(Emitter *out, const Body *body) {
    Cleanup *scope = out->cleanups;
    FOR_EACH (statement, body->statements)
        lower_statement(out, statement);
    emitter_locate(out, (Span){body->span.end ? body->span.end - 1 : 0, body->span.end});
    scope_leave(out, scope);
}

void lower_conditions(Emitter *out, const Stmt *statement, Target *on_failure) {
    FOR_EACH (condition, statement->conditions) {
        if (condition.kind == CONDITION_BOOLEAN)
            lower_jump_when(out, condition.value, false, on_failure);
        else
            lower_match(out, condition.pattern, lower_subject(out, condition.value), on_failure);
    }
}

Target *statement_exit(Emitter *out, const Stmt *statement) {
    Target *exit = target_new(out, NULL);
    map_put(out->arena, &out->breaks, statement, exit);
    return exit;
}

static void lower_binding(Emitter *out, const Decl *binding) {
    DeclList variables = {0};
    pattern_collect_variables(out->arena, binding->pattern, &variables);
    bool is_lazy = variables.count && (variables.items[0]->modifiers & MODIFIER_LAZY);
    if (binding->value && !is_lazy)
        lower_match(out, binding->pattern, lower_subject(out, binding->value), NULL);
    FOR_EACH (variable, variables) {
        declare_user_code(out->lowering, variable);
        if ((!binding->value || is_lazy) && storage_is_stored(variable))
            variable_declare(out, variable, NULL);
    }
}

static void lower_if(Emitter *out, const Stmt *statement) {
    Target *done = statement_exit(out, statement);
    Target *otherwise = statement->otherwise ? target_new(out, NULL) : done;
    lower_conditions(out, statement, otherwise);
    lower_body(out, statement->body);
    if (statement->otherwise) {
        target_jump(out, done, NULL);
        target_resume(out, otherwise);
        lower_body(out, statement->otherwise);
    }
    target_join(out, done, NULL);
}

static void lower_guard(Emitter *out, const Stmt *statement) {
    Target *otherwise = target_new(out, NULL);
    lower_conditions(out, statement, otherwise);
    Block *rest = out->builder.block;
    Cleanup *scope = out->cleanups;
    target_resume(out, otherwise);
    lower_body(out, statement->otherwise);
    flow_forbid(out, statement->span,
                "the body of a 'guard' must leave the scope, with 'return', 'throw', 'break' or 'continue'");
    emitter_enter(out, rest);
    out->cleanups = scope;
}

static void lower_switch(Emitter *out, const Stmt *statement) {
    Target *done = statement_exit(out, statement);
    Target *unmatched = target_new(out, NULL);
    lower_clauses(out, statement, lower_subject(out, statement->value), unmatched, done);
    target_resume(out, unmatched);
    emit_unreachable(out);
    target_resume(out, done);
}

static void lower_do(Emitter *out, const Stmt *statement) {
    Target *done = statement_exit(out, statement);
    Target *outer = out->on_throw;
    Target *caught = target_new(out, type_any_error(out->types));
    if (statement->clauses.count)
        out->on_throw = caught;
    lower_body(out, statement->body);
    out->on_throw = outer;
    if (caught->block) {
        target_jump(out, done, NULL);
        Value *error = target_resume(out, caught);
        Target *unmatched = target_new(out, NULL);
        lower_clauses(out, statement, subject_of(out, error), unmatched, done);
        target_resume(out, unmatched);
        emit_throw(out, error);
    }
    target_join(out, done, NULL);
}

static void lower_exit(Emitter *out, const Stmt *statement, Target *target) {
    Value *value = statement->value ? lower_expr(out, statement->value) : NULL;
    emitter_locate(out, statement->span);
    if (target->type)
        value = convert_value(out, value ? value : build_void(&out->builder), target->type);
    target_jump(out, target, value);
}

static void lower_throw(Emitter *out, const Stmt *statement) {
    Value *error = convert_value(out, lower_expr(out, statement->value), type_any_error(out->types));
    emitter_locate(out, statement->span);
    emit_throw(out, error);
}

static void lower_yield(Emitter *out, const Stmt *statement) {
    Cleanup *scope = out->cleanups;
    emit(out, OP_YIELD, NULL, VALUES(place_modify(out, lower_place(out, statement->value, true), false)));
    scope_leave(out, scope);
}

void lower_statement(Emitter *out, Stmt *statement) {
    emitter_locate(out, statement->span);
    switch (statement->kind) {
    case STMT_EXPRESSION:
        if (type_is_known(out->types, lower_expr(out, statement->value)->type, KNOWN_NEVER))
            emit_unreachable(out);
        break;
    case STMT_DECLARATION:
        if (statement->decl->kind == DECL_BINDING)
            lower_binding(out, statement->decl);
        else
            declare_user_code(out->lowering, statement->decl);
        break;
    case STMT_IF: lower_if(out, statement); break;
    case STMT_GUARD: lower_guard(out, statement); break;
    case STMT_WHILE:
    case STMT_REPEAT:
    case STMT_FOR: lower_loop(out, statement); break;
    case STMT_SWITCH: lower_switch(out, statement); break;
    case STMT_DO: lower_do(out, statement); break;
    case STMT_DEFER: cleanup_push(out, CLEANUP_DEFER)->body = statement->body; break;
    case STMT_RETURN:
        if (out->construction)
            lower_initializer_return(out, statement->value != NULL);
        else
            lower_exit(out, statement, out->on_return);
        break;
    case STMT_RESULT: lower_exit(out, statement, out->on_result); break;
    case STMT_THROW: lower_throw(out, statement); break;
    case STMT_BREAK: target_jump(out, map_get(&out->breaks, statement->target), NULL); break;
    case STMT_CONTINUE: target_jump(out, map_get(&out->continues, statement->target), NULL); break;
    case STMT_FALLTHROUGH: lower_fallthrough(out); break;
    case STMT_YIELD: lower_yield(out, statement); break;
    }
}
