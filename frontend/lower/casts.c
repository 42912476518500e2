/* casts.c: checked casts. The runtime does most of them, but it cannot hash, so a cast that has to build a
 * dictionary, a set or an AnyHashable calls the library with a closure to cast each part. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"

static bool needs_hashing(Emitter *out, const Type *target) {
    if (type_is_known(out->types, target, KNOWN_ARRAY) || type_wrapped(out->types, target))
        return needs_hashing(out, target->arguments.items[0]);
    return type_is_known(out->types, target, KNOWN_DICTIONARY) ||
           type_is_known(out->types, target, KNOWN_SET) || type_is_library_named(target, "AnyHashable");
}

static void emit_part_cast(Emitter *out, const Origin *origin) {
    (void)origin;
    const Type *target = type_wrapped(out->types, out->function->result);
    target_jump(out, out->on_return, emit_cast(out, out->function->parameters.items[0], target));
}

static Value *cast_by_parts(Emitter *out, Value *value, const Type *target) {
    const Type *any = type_any(out->types);
    ValueList arguments = {0};
    VECTOR_PUSH(out->arena, &arguments, convert_value(out, value, any));
    FOR_EACH (part, target->arguments)
        VECTOR_PUSH(out->arena, &arguments,
                    thunk_mapping(out, "element cast", any, type_optional(out->types, part),
                                  &(Origin){.emit = emit_part_cast}));
    return call_library(out, arena_format(out->arena, "_castTo%s", target->nominal->name), target->arguments,
                        arguments);
}

Value *emit_cast(Emitter *out, Value *value, const Type *target) {
    if (value->type == target)
        return emit_some(out, value);
    if (!emitter_is_library(out) && type_is_known(out->types, value->type, KNOWN_ANY_OBJECT) &&
        !type_is_class(target) && target->kind != TYPE_EXISTENTIAL)
        value = call_library(out, "_unboxed", NO_TYPES, VALUES(value));
    if (!emitter_is_library(out) && needs_hashing(out, target))
        return cast_by_parts(out, value, target);
    return emit(out, OP_CHECKED_CAST, type_optional(out->types, target), VALUES(value));
}

Value *lower_written_cast(Emitter *out, Value *value, const Type *target, Expr *self_class) {
    Value *cast = emit_cast(out, value, target);
    return self_class
               ? call_library(out, "_castToSelf", TYPES(target), VALUES(cast, lower_expr(out, self_class)))
               : cast;
}
