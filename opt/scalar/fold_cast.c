/* fold_cast.c: decides a cast whose outcome follows from the types. Casts that unwrap optionals or convert
 * collections are left to the runtime. */
#include "opt/scalar/fold.h"
#include "opt/scalar/origin.h"

#include <string.h>

bool fold_is_opaque_to_casts(const Pass *pass, const Type *type) {
    return type->kind == TYPE_NOMINAL && !type_is_known(pass->types, type, KNOWN_OPTIONAL) &&
           !(type->nominal->is_library && strcmp(type->nominal->name, "AnyHashable") == 0);
}

static Outcome outcome_for_existential(Pass *pass, const Type *source, bool is_exact, const Type *target) {
    if (target->base || target->elements.count)
        return OUTCOME_UNKNOWN;
    FOR_EACH (protocol, target->protocols) {
        if (protocol == pass->types->known[KNOWN_ANY_OBJECT] && !type_is_class(source))
            return OUTCOME_UNKNOWN;
        if (!type_conforms(pass->types, NULL, source, protocol))
            return is_exact ? OUTCOME_FAILS : OUTCOME_UNKNOWN;
    }
    return OUTCOME_ERASES;
}

Outcome fold_cast_outcome(Pass *pass, const Type *source, const Type *exact, const Type *target) {
    if (source == target)
        return OUTCOME_RETYPES;
    if (!type_is_concrete(source) || !type_is_concrete(target) || !fold_is_opaque_to_casts(pass, source))
        return OUTCOME_UNKNOWN;
    if (target->kind == TYPE_EXISTENTIAL)
        return outcome_for_existential(pass, source, exact == source, target);
    if (!fold_is_opaque_to_casts(pass, target))
        return OUTCOME_UNKNOWN;
    if (type_is_class(source) && type_is_class(target)) {
        if (type_ancestor(pass->types, exact ? exact : source, target->nominal) == target)
            return OUTCOME_RETYPES;
        return exact ? OUTCOME_FAILS : OUTCOME_UNKNOWN;
    }
    return source->nominal == target->nominal ? OUTCOME_UNKNOWN : OUTCOME_FAILS;
}

Value *fold_cast_as(Pass *pass, Inst *cast, Value *value, Outcome outcome) {
    const Type *optional = cast->result->type;
    const Type *target = type_wrapped(pass->types, optional);
    Builder builder = builder_before(cast);
    switch (outcome) {
    case OUTCOME_UNKNOWN: return NULL;
    case OUTCOME_FAILS: return build_indexed(&builder, OP_ENUM, optional, NO_VALUES, 0);
    case OUTCOME_RETYPES: value = build_retype(&builder, value, target); break;
    case OUTCOME_ERASES: value = build_value(&builder, OP_INIT_EXISTENTIAL, target, VALUES(value)); break;
    }
    return build_indexed(&builder, OP_ENUM, optional, VALUES(value), 1);
}

Value *fold_cast(Pass *pass, Inst *cast) {
    Value *value = ir_operand(cast, 0);
    if (ir_defined_by(origin_of(value), OP_INIT_EXISTENTIAL))
        value = ir_operand(origin_of(value)->inst, 0);
    const Type *target = type_wrapped(pass->types, cast->result->type);
    return fold_cast_as(pass, cast, value,
                        fold_cast_outcome(pass, value->type, origin_exact_type(value), target));
}
