/* initializers.c: lowers initializers. What is being made starts as placeholders, which assignments replace,
 * so a failure at any point needs no record of how far it got.
 *
 * A class's designated initializer is given the object. Any other initializer fills a slot and returns it. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/flow_checks.h"
#include "frontend/lower/functions.h"
#include "frontend/lower/places.h"

static Place *self_place(Emitter *out) {
    return place_of_memory(out, out->code->self, NULL);
}

static void assign_pattern(Emitter *out, Pattern *pattern, Value *value) {
    pattern = pattern_bare(pattern);
    if (pattern->kind == PATTERN_VARIABLE)
        place_write(out, place_of_memory(out, pattern->variable, self_place(out)),
                    variable_wrap(out, pattern->variable, value));
    FOR_EACH (element, pattern->elements)
        assign_pattern(out, element, emit_projection(out, OP_EXTRACT, value, element_index));
}

static bool is_given_by_parameter(const Decl *initializer, const Decl *field) {
    if (initializer->is_memberwise && !(field->modifiers & MODIFIER_LAZY))
        FOR_EACH (parameter, initializer->parameters)
            if (parameter->label == field->name)
                return true;
    return false;
}

static void assign_initial_values(Emitter *out, DeclList fields, const Type *self) {
    const Decl *previous = NULL;
    FOR_EACH (field, fields) {
        Decl *binding = field->binding;
        if (binding == previous || is_given_by_parameter(out->code, field))
            continue;
        previous = binding;
        if (field->modifiers & MODIFIER_LAZY) {
            Place *memory = place_of_memory(out, field, self_place(out));
            place_write(out, memory, emit_none(out, memory->type));
            continue;
        }
        check_binding(out->lowering->checker, binding);
        if (!binding->value)
            continue;
        captures_analyze_value(out->lowering, binding->value, NULL);
        Value *value = lower_foreign_value(out, binding->value, self->arguments);
        emitter_locate(out, field->span);
        assign_pattern(out, binding->pattern, value);
    }
}

static bool sets_own_fields(Emitter *out, const Type *self) {
    if (self->kind != TYPE_NOMINAL || type_builtin(self) || initializer_delegates(out->lowering, out->code))
        return false;
    return self->nominal->kind == NOMINAL_STRUCT || initializer_is_designated(out->lowering, out->code);
}

static Tracked extended(Tracked run, Tracked next) {
    return (Tracked){next.first - run.count, run.count + next.count};
}

/* Gives `self` its bits and its initial values. */
static void begin_construction(Emitter *out, Variable *self, const Type *type) {
    Construction *construction = out->construction;
    bool sets_fields = sets_own_fields(out, type);
    DeclList fields =
        sets_fields ? nominal_stored_members(out->lowering->checker, type->nominal) : (DeclList){0};
    FOR_EACH (field, fields) {
        decl_type(out->lowering->checker, field);
        Tracked tracked = flow_track(out, field);
        map_put(out->arena, &construction->by_field, field, arena_copy(out->arena, &tracked, sizeof tracked));
        construction->fields = extended(construction->fields, tracked);
    }
    construction->whole = construction->fields;
    if (!sets_fields || type_superclass(out->types, type))
        construction->whole = extended(construction->fields, flow_track(out, out->code->self));
    self->tracked = construction->whole;
    assign_initial_values(out, fields, type);
}

/* A `super.init()` that is not written also follows every `return`. */
static void lower_initializer_body(Emitter *out, Body body) {
    Construction *construction = out->construction;
    const Stmt *last = body.statements.count ? VECTOR_LAST(&body.statements) : NULL;
    bool delegates_last = last && last->is_implicit && last->value && expr_is_delegation(last->value);
    body.statements.count -= delegates_last;
    construction->due = delegates_last ? construction->fields : construction->whole;
    construction->finished = target_new(out, NULL);
    lower_body(out, &body);
    lower_initializer_return(out, false);
    target_resume(out, construction->finished);
    if (delegates_last)
        lower_expr(out, last->value);
}

void emit_initializer(Emitter *out, Decl *initializer) {
    Construction construction = {0};
    out->construction = &construction;
    Cleanup *outside = out->cleanups;
    const Type *type = lower_type(out, initializer->self->type);
    bool is_designated = initializer_is_designated(out->lowering, initializer);
    if (!is_designated) {
        Value *slot = emit_temporary(out, emit(out, OP_PLACEHOLDER, type, NO_VALUES));
        variable_bind(out, initializer->self, HOLDS_ADDRESS, slot);
        if (member_takes_metatype(out->lowering, initializer))
            construction.metatype = out->function->parameters.items[0];
    }
    Variable *self = variable_find(out, initializer->self);
    begin_construction(out, self, type);
    lower_initializer_body(out, *initializer->body);
    out->cleanups = outside;
    const Type *result = out->function->result;
    Value *made = !is_designated
                      ? convert_value(out, build_load(&out->builder, self->value, INST_TAKE), result)
                  : type_is_void(result) ? build_void(&out->builder)
                                         : emit_bool(out, true);
    target_jump(out, out->on_return, made);
    out->construction = NULL;
}

void lower_initializer_return(Emitter *out, bool fails) {
    if (!fails) {
        flow_note_requirement(out, out->construction->due, "the initializer returns");
        target_jump(out, out->construction->finished, NULL);
        return;
    }
    flow_note_failure(out);
    const Type *result = out->function->result;
    target_jump(out, out->on_return,
                initializer_is_designated(out->lowering, out->code) ? emit_bool(out, false)
                                                                    : emit_none(out, result));
}

Value *emit_construction(Emitter *out, Reference initializer, Value *object, ValueList arguments) {
    initializer.entry = ENTRY_INITIALIZE;
    Value *succeeded = call_reference(out, initializer, object, arguments);
    if (!(initializer.decl->modifiers & MODIFIER_FAILABLE))
        return object;
    Target *done = target_new(out, type_optional(out->types, object->type));
    Target *failed = target_new(out, NULL);
    target_jump_when(out, succeeded, false, failed);
    target_jump(out, done, emit_some(out, object));
    target_resume(out, failed);
    return target_join(out, done, emit_none(out, done->type));
}

static void propagate_failure(Emitter *out, Target *failed, bool is_forced) {
    Target *done = target_new(out, NULL);
    target_jump(out, done, NULL);
    target_resume(out, failed);
    if (out->code->modifiers & MODIFIER_FAILABLE && !is_forced)
        lower_initializer_return(out, true);
    else
        emit_trap(out, forced_nil_message);
    target_resume(out, done);
}

/* From here on it is the superclass's initializer that abandons the object if it fails. */
static void call_superclass(Emitter *out, Reference reference, ValueList arguments, Target *failed) {
    const Construction *construction = out->construction;
    flow_note_requirement(out, construction->fields, "'super.init' is called");
    flow_note_assignment(out, (Tracked){construction->whole.first + construction->fields.count, 1}, NULL);
    reference.entry = ENTRY_INITIALIZE;
    Value *succeeded = call_reference(out, reference, out->function->parameters.items[0], arguments);
    if (reference.decl->modifiers & MODIFIER_FAILABLE)
        target_jump_when(out, succeeded, false, failed);
}

bool expr_is_delegation(const Expr *expr) {
    const Expr *callee = expr->base;
    return expr->kind == EXPR_APPLY && callee->kind == EXPR_FUNCTION &&
           callee->decl->kind == DECL_INITIALIZER && callee->base &&
           callee->base->type->kind != TYPE_METATYPE;
}

static const char *delegation_mistake(Emitter *out, const Expr *callee, bool is_forced) {
    bool is_designated = initializer_is_designated(out->lowering, out->code);
    bool goes_up = callee->base->kind == EXPR_SUPER;
    if (is_designated && !goes_up)
        return "an initializer of a class must be 'convenience' to call 'self.init'";
    if (goes_up && !is_designated)
        return "a convenience initializer must call 'self.init', not 'super.init'";
    if (goes_up && !initializer_is_designated(out->lowering, callee->decl))
        return "'super.init' must name a designated initializer";
    bool may_fail = callee->decl->modifiers & MODIFIER_FAILABLE && !callee->decl->is_unwrapped && !is_forced;
    if (may_fail && !(out->code->modifiers & MODIFIER_FAILABLE))
        return "this initializer can fail, so its caller must be 'init?' or force it with '!'";
    return NULL;
}

Value *lower_delegation(Emitter *out, Expr *apply, bool is_forced) {
    const Expr *callee = apply->base;
    const char *mistake = out->construction
                              ? delegation_mistake(out, callee, is_forced)
                              : "an initializer can be called on an instance only directly within another";
    if (mistake) {
        diag_error(out->lowering->module->log, apply->span, "%s", mistake);
        emit_unreachable(out);
        return build_void(&out->builder);
    }
    Reference reference = lower_reference(out, callee);
    Target *failed = target_new(out, NULL);
    ValueList arguments = lower_arguments(out, apply, NULL, NULL);
    if (callee->base->kind == EXPR_SUPER) {
        call_superclass(out, reference, arguments, failed);
    } else {
        Place *self = self_place(out);
        reference.named_type = self->type;
        Value *made = call_reference(out, reference, out->construction->metatype, arguments);
        if (made->type != self->type && type_wrapped(out->types, made->type))
            made = emit_unwrap(out, made, failed);
        place_write(out, self, made);
    }
    scope_leave(out, failed->scope);
    if (failed->block)
        propagate_failure(out, failed, is_forced);
    return build_void(&out->builder);
}
