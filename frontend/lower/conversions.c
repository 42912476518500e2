/* conversions.c: every implicit conversion, directed by the two types alone. */
#include "base/fault.h"
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/places.h"

#include <string.h>

static uint32_t optional_depth(Emitter *out, const Type *type) {
    const Type *wrapped = type_wrapped(out->types, type);
    return wrapped ? optional_depth(out, wrapped) + 1 : 0;
}

static Value *convert_to_optional(Emitter *out, Value *value, const Type *type) {
    const Type *wrapped = type_wrapped(out->types, type);
    if (optional_depth(out, value->type) < optional_depth(out, type))
        return emit_some(out, convert_value(out, value, wrapped));
    Target *done = target_new(out, type);
    Target *on_nil = target_new(out, NULL);
    target_jump(out, done, emit_some(out, convert_value(out, emit_unwrap(out, value, on_nil), wrapped)));
    target_resume(out, on_nil);
    return target_join(out, done, emit_none(out, type));
}

/* Elements go by label where both tuples have it, and otherwise by position. */
static uint32_t source_element(const Type *from, Name label, uint32_t position) {
    if (label && from->elements.items[position].label)
        FOR_EACH (element, from->elements)
            if (element.label == label)
                return element_index;
    return position;
}

static Value *convert_tuple(Emitter *out, Value *value, const Type *type) {
    if (!type->elements.count)
        return build_void(&out->builder);
    const Inst *literal = ir_defined_by(value, OP_AGGREGATE);
    ValueList elements = {0};
    FOR_EACH (element, type->elements) {
        uint32_t index = source_element(value->type, element.label, element_index);
        Value *part = literal ? ir_operand(literal, index) : emit_projection(out, OP_EXTRACT, value, index);
        VECTOR_PUSH(out->arena, &elements, convert_value(out, part, element.type));
    }
    return emit(out, OP_AGGREGATE, type, elements);
}

bool function_types_share_representation(const Type *from, const Type *to) {
    if (to->kind != TYPE_FUNCTION || from->base != to->base || from->elements.count != to->elements.count)
        return false;
    FOR_EACH (element, from->elements)
        if (element.type != to->elements.items[element_index].type)
            return false;
    return true;
}

/* Spreads one tuple over the callee's parameters, or gathers the arguments into its one tuple. */
static ValueList regroup_arguments(Emitter *out, ValueList arguments, const Type *callee) {
    ValueList regrouped = {0};
    if (arguments.count == 1) {
        for (uint32_t i = 0; i < callee->elements.count; i++)
            VECTOR_PUSH(out->arena, &regrouped, emit_projection(out, OP_EXTRACT, arguments.items[0], i));
        return regrouped;
    }
    TypeElementList elements = {0};
    FOR_EACH (argument, arguments)
        VECTOR_PUSH(out->arena, &elements, (TypeElement){.type = argument->type});
    VECTOR_PUSH(out->arena, &regrouped, emit(out, OP_AGGREGATE, type_tuple(out->types, elements), arguments));
    return regrouped;
}

static void emit_function_adapter(Emitter *out, const Origin *origin) {
    (void)origin;
    ValueList arguments = out->function->parameters;
    Value *callee = VECTOR_POP(&arguments);
    if (arguments.count != callee->type->elements.count)
        arguments = regroup_arguments(out, arguments, callee->type);
    Value *result = call_value(out, callee, arguments);
    target_jump(out, out->on_return, convert_value(out, result, out->function->result));
}

static void emit_converter(Emitter *out, const Origin *origin) {
    (void)origin;
    target_jump(out, out->on_return,
                convert_value(out, out->function->parameters.items[0], out->function->result));
}

static Value *convert_function(Emitter *out, Value *value, const Type *type) {
    if (function_types_share_representation(value->type, type))
        return build_retype(&out->builder, value, type);
    bool is_generic = !type_is_concrete(type) || !type_is_concrete(value->type);
    Function *adapter = thunk_new(out, "function conversion", is_generic,
                                  &(Origin){.emit = emit_function_adapter}, sizeof(Origin));
    return thunk_close(out, adapter, type, VALUES(value));
}

static Value *converter(Emitter *out, const Type *from, const Type *to) {
    return thunk_mapping(out, "element conversion", from, to, &(Origin){.emit = emit_converter});
}

/* Each support function takes the old generic arguments, the new ones, and a converter for each. */
static Value *convert_collection(Emitter *out, Value *value, const Type *type) {
    TypeList substitutions = {0};
    ValueList arguments = {0};
    VECTOR_PUSH(out->arena, &arguments, value);
    FOR_EACH (from, value->type->arguments) {
        VECTOR_PUSH(out->arena, &substitutions, from);
        VECTOR_PUSH(out->arena, &arguments, converter(out, from, type->arguments.items[from_index]));
    }
    FOR_EACH (to, type->arguments)
        VECTOR_PUSH(out->arena, &substitutions, to);
    return call_library(out, arena_format(out->arena, "_convert%s", type->nominal->name), substitutions,
                        arguments);
}

static Value *convert_to_any_hashable(Emitter *out, Value *value) {
    Reference reference = {.decl = library_decl(out->lowering->checker, "_eraseHashable"),
                           .substitutions = TYPES(value->type),
                           .opened = value->type->kind == TYPE_EXISTENTIAL};
    decl_type(out->lowering->checker, reference.decl);
    return call_reference(out, reference, NULL, VALUES(value));
}

Value *convert_value(Emitter *out, Value *value, const Type *type) {
    const Type *from = value->type;
    if (from == type)
        return value;
    if (emitter_is_dead(out) || type_is_known(out->types, from, KNOWN_NEVER))
        return emit(out, OP_PLACEHOLDER, type, NO_VALUES);
    if (type_wrapped(out->types, type))
        return convert_to_optional(out, value, type);
    if (type->kind == TYPE_EXISTENTIAL)
        return emit(out, from->kind == TYPE_EXISTENTIAL ? OP_RETYPE : OP_INIT_EXISTENTIAL, type,
                    VALUES(value));
    if (type_is_library_named(type, "AnyHashable"))
        return convert_to_any_hashable(out, value);
    if (type_wrapped(out->types, from) && !type_is_void(type))
        return convert_value(out, emit_force(out, value, forced_nil_message), type);
    if (from->kind == TYPE_EXISTENTIAL && !type_is_void(type))
        return emit_force(out, emit_cast(out, value, type), "An existential holds a value of the wrong type");
    if (type->kind == TYPE_TUPLE)
        return convert_tuple(out, value, type);
    if (type->kind == TYPE_FUNCTION && from->kind == TYPE_FUNCTION)
        return convert_function(out, value, type);
    if (type_is_collection(out->types, type) && from->nominal == type->nominal)
        return convert_collection(out, value, type);
    REQUIRE(type_is_class(type) || type_is_class(from) || type->kind == TYPE_METATYPE,
            "lowering: no conversion from %s to %s in %s", type_text(out->types, from),
            type_text(out->types, type), out->function->name);
    return build_retype(&out->builder, value, type);
}
