/* expressions.c: lowers an expression to its value, or a condition to branches. */
#include "base/fault.h"
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/functions.h"
#include "frontend/lower/places.h"

#include <string.h>

Span expr_position(const Expr *expr) {
    if (expr->name_span.start)
        return expr->name_span;
    return expr->kind == EXPR_APPLY && expr->base->name_span.start ? expr->base->name_span : expr->span;
}

const Expr *expr_without_conversions(const Expr *expr) {
    while (expr->kind == EXPR_CONVERT)
        expr = expr->base;
    return expr;
}

Expr *lazy_right_operand(const Expr *apply) {
    if (apply->arguments.count != 2)
        return NULL;
    const Expr *closure = expr_without_conversions(apply->arguments.items[1].value);
    if (closure->kind != EXPR_CLOSURE || !(closure->decl->modifiers & MODIFIER_IMPLICIT))
        return NULL;
    StmtList statements = closure->decl->body->statements;
    return statements.count == 1 ? statements.items[0]->value : NULL;
}

static bool lower_logical_jump(Emitter *out, Expr *condition, bool truth, Target *target) {
    Name name = library_callee_name(out, condition);
    if (!name || !condition->arguments.count)
        return false;
    Expr *left = condition->arguments.items[0].value;
    if (strcmp(name, "!") == 0) {
        lower_jump_when(out, left, !truth, target);
        return true;
    }
    Expr *right = lazy_right_operand(condition);
    if (!right || (strcmp(name, "&&") != 0 && strcmp(name, "||") != 0))
        return false;
    bool deciding_truth = name[0] == '|';
    Target *skipped = target_new(out, NULL);
    lower_jump_when(out, left, deciding_truth, deciding_truth == truth ? target : skipped);
    lower_jump_when(out, right, truth, target);
    target_join(out, skipped, NULL);
    return true;
}

void lower_jump_when(Emitter *out, Expr *condition, bool truth, Target *target) {
    if (!lower_logical_jump(out, condition, truth, target))
        target_jump_when(out, lower_expr(out, condition), truth, target);
}

Value *lower_foreign_value(Emitter *out, Expr *value, TypeList substitutions) {
    TypeList outer = out->substitutions;
    out->substitutions = substitutions;
    Value *result = lower_expr(out, value);
    out->substitutions = outer;
    return result;
}

static Value *lower_default_argument(Emitter *out, const Expr *expr) {
    Expr *value = parameter_default(out->lowering->checker, expr->decl);
    if (!captures_is_local_code(out->lowering, expr->decl->parent))
        captures_analyze_value(out->lowering, value, NULL);
    Value *result = lower_foreign_value(out, value, lower_types(out, expr->substitutions));
    return convert_value(out, result, lower_type(out, expr->type));
}

static Value *lower_tuple(Emitter *out, const Expr *expr) {
    ValueList elements = {0};
    FOR_EACH (argument, expr->arguments)
        VECTOR_PUSH(out->arena, &elements, lower_expr(out, argument.value));
    return emit(out, OP_AGGREGATE, lower_type(out, expr->type), elements);
}

static Value *lower_closure(Emitter *out, const Expr *expr, const Type *type) {
    FOR_EACH (binding, expr->captures) {
        Decl *variable = pattern_bare(binding->pattern)->variable;
        variable_bind(out, variable, HOLDS_VALUE,
                      variable_wrap(out, variable, lower_expr(out, binding->value)));
    }
    emitter_locate(out, expr->span);
    ValueList captures = {0};
    variables_append_captures(out, expr->decl, &captures);
    Function *body = symbol_function(out->lowering, expr->decl, ENTRY_CALL);
    return emit_closure(out, body, lower_types(out, signature_identity(body->signature)), type, captures);
}

static Value *lower_conversion(Emitter *out, const Expr *expr) {
    const Type *type = lower_type(out, expr->type);
    if (expr_is_delegation(expr->base))
        return lower_expr(out, expr->base);
    if (expr->base->kind == EXPR_CLOSURE &&
        function_types_share_representation(lower_type(out, expr->base->type), type))
        return lower_closure(out, expr->base, type);
    return convert_value(out, lower_expr(out, expr->base), type);
}

static Value *lower_assignment(Emitter *out, const Expr *expr) {
    Cleanup *scope = out->cleanups;
    Place *place = lower_place(out, expr->base, true);
    place_write(out, place, lower_expr(out, expr->other));
    scope_leave(out, scope);
    return build_void(&out->builder);
}

static Value *lower_ternary(Emitter *out, const Expr *expr) {
    Target *done = target_new(out, lower_type(out, expr->type));
    Target *otherwise = target_new(out, NULL);
    lower_jump_when(out, expr->base, false, otherwise);
    target_jump(out, done, convert_value(out, lower_expr(out, expr->other), done->type));
    target_resume(out, otherwise);
    return target_join(out, done, convert_value(out, lower_expr(out, expr->otherwise), done->type));
}

static Value *lower_cast(Emitter *out, const Expr *expr) {
    Value *value = lower_expr(out, expr->base);
    const Type *target = lower_type(out, expr->target);
    emitter_locate(out, expr_position(expr));
    if (expr->cast == CAST_BOXING)
        return type_is_class(value->type) ? convert_value(out, value, target)
                                          : call_library(out, "_asObject", TYPES(value->type), VALUES(value));
    if (expr->cast == CAST_BRIDGING)
        return call_library(out, type_is_library_named(target, "NSString") ? "_asNSString" : "_asString",
                            NO_TYPES, VALUES(value));
    Value *cast = lower_written_cast(out, value, target, expr->other);
    if (expr->cast == CAST_CONDITIONAL)
        return cast;
    if (expr->cast == CAST_FORCED)
        return emit_force(out, cast,
                          arena_format(out->lowering->arena, "Could not cast value of type '%s' to '%s'",
                                       type_text(out->types, value->type), type_text(out->types, target)));
    Value *tag = emit(out, OP_ENUM_TAG, type_known(out->types, KNOWN_INT), VALUES(cast));
    return emit_compare(out, OP_NOT_EQUAL, tag, emit_int(out, 0));
}

static Value *lower_try(Emitter *out, const Expr *expr) {
    if (expr->try_kind == TRY_PLAIN)
        return lower_expr(out, expr->base);
    Target *outer = out->on_throw;
    bool delegates = expr_is_delegation(expr_without_conversions(expr->base));
    Target *done = target_new(out, delegates ? type_void(out->types) : lower_type(out, expr->type));
    Target *failed = out->on_throw = target_new(out, type_any_error(out->types));
    Value *value = convert_value(out, lower_expr(out, expr->base), done->type);
    out->on_throw = outer;
    target_jump(out, done, value);
    Value *error = target_resume(out, failed);
    emitter_locate(out, expr->span);
    if (expr->try_kind == TRY_FORCED)
        call_library(out, "_failForcedTry", NO_TYPES, VALUES(error));
    else if (delegates)
        lower_initializer_return(out, true);
    else
        return target_join(out, done, emit_none(out, done->type));
    return target_resume(out, done);
}

static Value *lower_optional_chain(Emitter *out, const Expr *expr) {
    Target *outer = out->on_nil;
    Target *done = target_new(out, lower_type(out, expr->type));
    Target *on_nil = out->on_nil = target_new(out, NULL);
    Value *value = convert_value(out, lower_expr(out, expr->base), done->type);
    out->on_nil = outer;
    target_jump(out, done, value);
    target_resume(out, on_nil);
    return target_join(out, done, emit_none(out, done->type));
}

static Value *lower_unwrap(Emitter *out, const Expr *expr) {
    if (expr_is_delegation(expr->base))
        return lower_delegation(out, expr->base, true);
    Value *optional = lower_expr(out, expr->base);
    emitter_locate(out, expr_position(expr));
    return expr->kind == EXPR_FORCE ? emit_force(out, optional, forced_nil_message)
                                    : emit_unwrap(out, optional, out->on_nil);
}

static Value *lower_statement_value(Emitter *out, const Expr *expr) {
    Target *outer = out->on_result;
    Target *done = out->on_result = target_new(out, lower_type(out, expr->type));
    lower_statement(out, expr->statement);
    out->on_result = outer;
    if (type_is_void(done->type))
        return target_join(out, done, build_void(&out->builder));
    emit_unreachable(out);
    return target_resume(out, done);
}

/* An initializer may ask for the type of `self` before `self` is complete. */
static Value *lower_dynamic_type(Emitter *out, const Expr *expr) {
    const Type *type = lower_type(out, expr->type);
    const Expr *base = expr->base;
    if (!out->construction || base->kind != EXPR_VARIABLE || base->decl != out->code->self)
        return emit(out, OP_DYNAMIC_TYPE, type, VALUES(lower_expr(out, expr->base)));
    if (out->construction->metatype)
        return build_retype(&out->builder, out->construction->metatype, type);
    Value *self = variable_find(out, base->decl)->value;
    return type_is_class(self->type) ? emit(out, OP_DYNAMIC_TYPE, type, VALUES(self))
                                     : emit(out, OP_METATYPE, type, NO_VALUES);
}

static Value *lower_read(Emitter *out, Expr *expr) {
    Cleanup *scope = out->cleanups;
    Place *place =
        expr->kind == EXPR_SUPER ? place_of_memory(out, expr->decl, NULL) : lower_place(out, expr, false);
    Value *value = place_read(out, place);
    scope_leave(out, scope);
    return convert_value(out, value, lower_type(out, expr->type));
}

Value *lower_expr(Emitter *out, Expr *expr) {
    if (out->evaluated.count && map_get(&out->evaluated, expr))
        return map_get(&out->evaluated, expr);
    switch (expr->kind) {
    case EXPR_INTEGER:
    case EXPR_REAL:
    case EXPR_BOOLEAN:
    case EXPR_STRING:
    case EXPR_NIL:
    case EXPR_INTERPOLATION:
    case EXPR_ARRAY:
    case EXPR_DICTIONARY: return lower_literal(out, expr);
    case EXPR_SUPER:
    case EXPR_VARIABLE:
    case EXPR_PROPERTY:
    case EXPR_INDEX:
    case EXPR_ELEMENT:
    case EXPR_KEY_PATH_ROOT:
    case EXPR_KEY_PATH_INDEX: return lower_read(out, expr);
    case EXPR_FORCE:
    case EXPR_BIND_OPTIONAL: return lower_unwrap(out, expr);
    case EXPR_TUPLE: return lower_tuple(out, expr);
    case EXPR_CLOSURE: return lower_closure(out, expr, lower_type(out, expr->type));
    case EXPR_ASSIGN: return lower_assignment(out, expr);
    case EXPR_TERNARY: return lower_ternary(out, expr);
    case EXPR_CAST: return lower_cast(out, expr);
    case EXPR_TRY: return lower_try(out, expr);
    case EXPR_OPTIONAL_CHAIN: return lower_optional_chain(out, expr);
    case EXPR_STATEMENT: return lower_statement_value(out, expr);
    case EXPR_KEY_PATH: return lower_key_path(out, expr);
    case EXPR_FUNCTION: return lower_function_value(out, expr);
    case EXPR_APPLY: return lower_apply(out, expr);
    case EXPR_DEFAULT_ARGUMENT: return lower_default_argument(out, expr);
    case EXPR_METATYPE: return emit(out, OP_METATYPE, lower_type(out, expr->type), NO_VALUES);
    case EXPR_DYNAMIC_TYPE: return lower_dynamic_type(out, expr);
    case EXPR_CONVERT: return lower_conversion(out, expr);
    default: fault("lowering: an unchecked expression of kind %d in %s", expr->kind, out->function->name);
    }
}
