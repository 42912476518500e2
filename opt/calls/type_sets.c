/* type_sets.c: gathers the possible dynamic types from what reachable code creates. */
#include "opt/calls/type_sets.h"

#include "opt/pipeline/pipeline.h"
#include "opt/scalar/fold.h"

static const Type *find_existential(void *found, const Type *part) {
    *(bool *)found |= part->kind == TYPE_EXISTENTIAL || part->kind == TYPE_PARAMETER;
    return NULL;
}

/* A cast can fill an existential with a type that it found inside an optional, a collection or an object. */
static bool may_erase(Pass *pass, const Inst *cast) {
    bool found = false;
    type_rewrite(pass->types, cast->result->type, find_existential, &found);
    return found;
}

static bool fits(Pass *pass, const Type *type, const Type *existential) {
    FOR_EACH (protocol, existential->protocols)
        if (!type_conforms(pass->types, NULL, type, protocol))
            return false;
    FOR_EACH (binding, existential->elements)
        if (type_specialize(pass->types, type_member(pass->types, type, binding.label), (TypeList){0},
                            NULL) != binding.type)
            return false;
    return !existential->base ||
           (type_is_class(type) && type_ancestor(pass->types, type, existential->base->nominal));
}

/* True if the cast at most moves a value of one of the erased types to another existential. */
static bool only_hands_on(Pass *pass, TypeSet erased, const Inst *cast) {
    const Type *source = ir_operand(cast, 0)->type;
    const Type *target = type_wrapped(pass->types, cast->result->type);
    if (source->kind != TYPE_EXISTENTIAL || !type_is_concrete(source) || target->kind != TYPE_EXISTENTIAL)
        return false;
    TypeSet held = type_sets_held_by(pass, erased, source);
    FOR_EACH (type, held.types)
        held.is_closed &= fold_cast_outcome(pass, type, type, target) != OUTCOME_UNKNOWN;
    return held.is_closed;
}

TypeSet type_sets_erased(Pass *pass) {
    TypeSet erased = {.is_closed = true};
    Map seen = {0};
    InstList casts = {0};
    FOR_EACH (function, pass->module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            const Type *held = inst->opcode == OP_INIT_EXISTENTIAL ? ir_operand(inst, 0)->type : NULL;
            if (held && !type_is_concrete(held))
                erased.is_closed = false;
            else if (held && map_add(pass->scratch, &seen, held))
                VECTOR_PUSH(pass->scratch, &erased.types, held);
            else if (inst->opcode == OP_CHECKED_CAST && may_erase(pass, inst))
                VECTOR_PUSH(pass->scratch, &casts, inst);
        }
    }
    FOR_EACH (cast, casts)
        erased.is_closed = erased.is_closed && only_hands_on(pass, erased, cast);
    return erased;
}

TypeSet type_sets_held_by(Pass *pass, TypeSet erased, const Type *existential) {
    TypeSet held = {.is_closed = erased.is_closed && !existential->base};
    FOR_EACH (type, erased.types) {
        if (type_is_class(type) && !type->nominal->is_final)
            held.is_closed = held.is_closed && !fits(pass, type, existential) && existential->protocols.count;
        else if (fits(pass, type, existential))
            VECTOR_PUSH(pass->scratch, &held.types, type);
    }
    return held;
}

TypeSet type_sets_subclasses(Pass *pass, const Type *base) {
    TypeSet subclasses = {.is_closed = true};
    FOR_EACH (type, pass->pipeline->classes) {
        const Type *ancestor = type_ancestor(pass->types, type, base->nominal);
        if (ancestor && !type_is_concrete(type))
            subclasses.is_closed = false;
        else if (ancestor == base)
            VECTOR_PUSH(pass->scratch, &subclasses.types, type);
    }
    return subclasses;
}

Value *type_sets_build_test(Pass *pass, Builder builder, Value *subject, const Type *type) {
    const Type *truth = type_known(pass->types, KNOWN_BOOL);
    bool is_class = subject->type->kind == TYPE_METATYPE;
    if (!is_class && !type_is_class(subject->type)) {
        Inst *test = build(&builder, OP_EXISTENTIAL_IS, truth, VALUES(subject));
        VECTOR_PUSH(pass->module->arena, &test->substitutions, type);
        return test->result;
    }
    Value *dynamic = is_class ? subject
                              : build_value(&builder, OP_DYNAMIC_TYPE,
                                            type_metatype(pass->types, subject->type), VALUES(subject));
    Value *wanted = build_value(&builder, OP_METATYPE, type_metatype(pass->types, type), NO_VALUES);
    return build_value(&builder, OP_EQUAL, truth,
                       VALUES(dynamic, build_retype(&builder, wanted, dynamic->type)));
}

Value *type_sets_build_held(Pass *pass, Builder builder, Value *existential, const Type *type) {
    const Type *held = existential->type->kind == TYPE_ADDRESS ? type_address(pass->types, type) : type;
    return build_value(&builder, OP_EXISTENTIAL_VALUE, held, VALUES(existential));
}
