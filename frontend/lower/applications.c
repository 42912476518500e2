/* applications.c: lowers call expressions: the order of their arguments and accesses, and the few library
 * calls that are written out in line. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/functions.h"
#include "frontend/lower/overlaps.h"
#include "frontend/lower/places.h"

#include <string.h>

Name library_callee_name(Emitter *out, const Expr *expr) {
    bool is_library_call = expr->kind == EXPR_APPLY && expr->base->kind == EXPR_FUNCTION &&
                           decl_is_library(out->lowering->checker, expr->base->decl);
    return is_library_call ? expr->base->decl->name : NULL;
}

static bool is_intrinsic_call(Emitter *out, const Expr *apply) {
    return apply->base->kind == EXPR_FUNCTION &&
           decl_attribute(reference_resolve(out, lower_reference(out, apply->base)).decl, "_intrinsic");
}

ValueList lower_arguments(Emitter *out, const Expr *apply, Place *receiver, Value **self) {
    uint32_t count = apply->arguments.count;
    ValueList values = {ARENA_ARRAY(out->arena, Value *, count), count, count};
    Place **places = ARENA_ARRAY(out->arena, Place *, count + 1);
    places[0] = receiver;
    bool mutates = receiver;
    FOR_EACH (argument, apply->arguments) {
        if (argument.value->kind == EXPR_INOUT)
            mutates = (places[argument_index + 1] = lower_place(out, argument.value, true));
        else if (argument.value->kind != EXPR_DEFAULT_ARGUMENT)
            values.items[argument_index] = lower_expr(out, argument.value);
    }
    if (mutates && !emitter_is_library(out))
        overlaps_check(out, apply, places);
    bool is_brief = mutates && is_intrinsic_call(out, apply);
    FOR_EACH (argument, apply->arguments) {
        if (places[argument_index + 1])
            values.items[argument_index] = place_modify(out, places[argument_index + 1], is_brief);
        else if (argument.value->kind == EXPR_DEFAULT_ARGUMENT)
            values.items[argument_index] = lower_expr(out, argument.value);
    }
    if (receiver)
        *self = place_modify(out, receiver, is_brief);
    emitter_locate(out, expr_position(apply));
    return values;
}

static bool has_throwing_argument(const Expr *apply) {
    FOR_EACH (argument, apply->arguments)
        if (type_holds_throwing_function(expr_without_conversions(argument.value)->type))
            return true;
    return false;
}

/* Swift asks for no `return` after `assert(false)`. */
static bool is_failed_assertion(Emitter *out, const Expr *apply) {
    Name name = library_callee_name(out, apply);
    if (!name || (strcmp(name, "assert") != 0 && strcmp(name, "precondition") != 0))
        return false;
    const Expr *condition = apply->arguments.items[0].value;
    return condition->kind == EXPR_BOOLEAN && !condition->magnitude;
}

static Value *lower_declaration_call(Emitter *out, Expr *apply) {
    Expr *callee = apply->base;
    Reference reference = lower_reference(out, callee);
    reference.cannot_throw = (callee->decl->modifiers & MODIFIER_RETHROWS) && !has_throwing_argument(apply);
    Place *receiver = lower_receiver(out, callee->base, reference, false);
    bool mutates = receiver && callee->decl->kind == DECL_FUNCTION &&
                   decl_is_mutating(out->lowering->checker, callee->decl);
    Value *self = receiver && !mutates ? place_read(out, receiver) : NULL;
    ValueList arguments = lower_arguments(out, apply, mutates ? receiver : NULL, &self);
    Value *result = call_reference(out, reference, self, arguments);
    if (is_failed_assertion(out, apply))
        emit_unreachable(out);
    return result;
}

/* Prints the items one by one, without the array of Any. */
static Value *lower_print(Emitter *out, const Expr *apply) {
    ExprList items = apply->arguments.items[0].value->operands;
    ValueList values = {0};
    FOR_EACH (item, items)
        VECTOR_PUSH(out->arena, &values, lower_expr(out, item->kind == EXPR_CONVERT ? item->base : item));
    Expr *separator_expr = apply->arguments.items[1].value;
    bool needs_separator = items.count > 1 || separator_expr->kind != EXPR_DEFAULT_ARGUMENT;
    Value *separator = needs_separator ? lower_expr(out, separator_expr) : NULL;
    Value *terminator = lower_expr(out, apply->arguments.items[2].value);
    emitter_locate(out, expr_position(apply));
    FOR_EACH (value, values) {
        if (value_index)
            call_library(out, "_printText", NO_TYPES, VALUES(separator));
        if (type_is_known(out->types, value->type, KNOWN_STRING))
            call_library(out, "_printText", NO_TYPES, VALUES(value));
        else
            call_library(out, "_printItem", TYPES(value->type), VALUES(value));
    }
    Value *result = call_library(out, "_printText", NO_TYPES, VALUES(terminator));
    if (!emitter_is_library(out))
        FOR_EACH (value, values)
            if (!type_is_trivial(out->types, value->type) &&
                !type_is_known(out->types, value->type, KNOWN_STRING))
                emit(out, OP_END_LIFETIME, NULL, VALUES(value));
    return result;
}

static bool is_print(const Expr *apply) {
    const Attribute *semantics = decl_attribute(apply->base->decl, "_semantics");
    return semantics && strcmp(semantics->argument, "print") == 0 &&
           apply->arguments.items[0].value->kind == EXPR_ARRAY;
}

static Value *lower_coalescing(Emitter *out, const Expr *apply, Expr *fallback) {
    const Type *type = lower_type(out, apply->type);
    Value *optional = lower_expr(out, apply->arguments.items[0].value);
    Target *done = target_new(out, type);
    Target *on_nil = target_new(out, NULL);
    Value *payload = emit_unwrap(out, optional, on_nil);
    target_jump(out, done, optional->type == type ? optional : payload);
    target_resume(out, on_nil);
    return target_join(out, done, convert_value(out, lower_expr(out, fallback), type));
}

static Value *lower_logical(Emitter *out, Expr *apply, Expr *right, bool deciding_truth) {
    Target *done = target_new(out, type_known(out->types, KNOWN_BOOL));
    Target *decided = target_new(out, NULL);
    lower_jump_when(out, apply->arguments.items[0].value, deciding_truth, decided);
    target_jump(out, done, lower_expr(out, right));
    target_resume(out, decided);
    return target_join(out, done, emit_bool(out, deciding_truth));
}

/* NULL if the call is an ordinary one. */
static Value *lower_in_line(Emitter *out, Expr *apply) {
    Name name = library_callee_name(out, apply);
    if (!name)
        return NULL;
    if (is_print(apply))
        return lower_print(out, apply);
    Expr *right = lazy_right_operand(apply);
    if (!right)
        return NULL;
    if (strcmp(name, "??") == 0)
        return lower_coalescing(out, apply, right);
    if (strcmp(name, "&&") == 0 || strcmp(name, "||") == 0)
        return lower_logical(out, apply, right, name[0] == '|');
    return NULL;
}

static bool is_called_directly(Emitter *out, const Expr *callee) {
    if (callee->kind != EXPR_FUNCTION)
        return false;
    const Decl *decl = callee->decl;
    return callee->base || decl->kind != DECL_FUNCTION || decl_is_static(decl) ||
           !decl_owner(out->lowering->checker, decl);
}

Value *lower_apply(Emitter *out, Expr *apply) {
    if (expr_is_delegation(apply))
        return lower_delegation(out, apply, false);
    Value *result = lower_in_line(out, apply);
    if (result)
        return result;
    const Expr *callee = apply->base;
    Cleanup *scope = out->cleanups;
    if (!is_called_directly(out, callee)) {
        Value *function = lower_expr(out, apply->base);
        result = call_value(out, function, lower_arguments(out, apply, NULL, NULL));
    } else {
        result = lower_declaration_call(out, apply);
    }
    scope_leave(out, scope);
    return convert_value(out, result, lower_type(out, apply->type));
}
