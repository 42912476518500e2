/* specialize.c: the pass `generic-specialize`.
 *
 *     apply @f<Int>(%x)   =>   apply @"f<Int>"(%x)
 *
 * Clones are keyed by callee and types, so a recursive call with the same types finds the clone it is in.
 * Polymorphic recursion stops at a budget and stays generic. */
#include "opt/calls/specialize.h"

#include "ir/cloner.h"
#include "opt/calls/call.h"
#include "opt/pipeline/pipeline.h"

enum {
    LARGEST_TYPE = 160,
    WIDEST_VALUE = 200,
    DEEP_TYPE = 6,
    MOST_NESTED_CLONES = 8,
    WORTHWHILE_NESTED_CLONES = 2,
    MOST_CLONES = 100000,
    LONGEST_NAME = 200
};

static bool are_concrete(TypeList types) {
    FOR_EACH (type, types)
        if (!type_is_concrete(type))
            return false;
    return true;
}

static uint32_t total_size(TypeList types) {
    uint32_t size = 0;
    FOR_EACH (type, types)
        size += type->size < LARGEST_TYPE ? type->size : LARGEST_TYPE + 1;
    return size;
}

/* `Pair<Pair<...>>` has a short name, but its values double with each level. */
static bool parts_fit(Pass *pass, const Type *type, uint32_t *room) {
    if (*room == 0)
        return false;
    --*room;
    if (type->kind != TYPE_TUPLE && (type->kind != TYPE_NOMINAL || type->nominal->kind != NOMINAL_STRUCT))
        return true;
    for (uint32_t i = 0; i < type_field_count(pass->types, type); i++)
        if (!parts_fit(pass, type_field(pass->types, type, i), room))
            return false;
    return true;
}

static bool are_too_large(Pass *pass, TypeList types) {
    FOR_EACH (type, types)
        if (type->size > DEEP_TYPE && !parts_fit(pass, type, &(uint32_t){WIDEST_VALUE}))
            return true;
    return total_size(types) > LARGEST_TYPE;
}

/* The finding is kept, since inlining brings the refused call up again further out, and since a recursion
 * that grows its types in several ways would fill a whole tree of clones. */
static bool grows_endlessly(Pass *pass, const Function *generic, uint32_t size) {
    uint32_t nested = 0;
    uint32_t worthwhile_size = 0;
    FOR_EACH (outer, pass->pipeline->under_way) {
        const FunctionState *state = pipeline_state(pass, outer);
        if (state->generic == generic && state->type_size < size && ++nested == WORTHWHILE_NESTED_CLONES)
            worthwhile_size = state->type_size;
    }
    FunctionState *state = pipeline_state(pass, generic);
    if (nested >= MOST_NESTED_CLONES)
        state->largest_type_size = worthwhile_size;
    return state->largest_type_size && size > state->largest_type_size;
}

static const char *reason_to_stay_generic(Pass *pass, const Function *generic, TypeList types) {
    if (are_too_large(pass, types))
        return "its type arguments are too large";
    if (pass->module->functions.count > MOST_CLONES)
        return "the program has used up its budget of clones";
    return grows_endlessly(pass, generic, total_size(types)) ? "it calls itself with ever larger types"
                                                             : NULL;
}

static const char *clone_name(Pass *pass, const Function *generic, TypeList types) {
    Arena *arena = pass->module->arena;
    const char *list = "";
    FOR_EACH (type, types)
        list = arena_format(arena, "%s%s%s", list, type_index ? ", " : "", type_text(pass->types, type));
    return arena_format(arena, "%s<%.*s>", generic->name, LONGEST_NAME, list);
}

static void fill_clone(Pass *pass, Function *clone, const Function *generic, TypeList types) {
    Cloner cloner = {.scratch = pass->scratch, .target = clone, .substitutions = types};
    FOR_EACH (parameter, generic->parameters) {
        const Type *type = cloner_type(&cloner, parameter->type);
        ir_add_parameter(clone, type,
                         type_is_trivial(pass->types, type) ? OWNERSHIP_NONE : parameter->ownership);
    }
    clone->result = cloner_type(&cloner, generic->result);
    cloner_copy_body(&cloner, generic, clone->parameters, ir_add_block(clone));
    FunctionState *state = pipeline_state(pass, clone);
    state->generic = generic;
    state->type_size = total_size(types);
    pass_verify(pass, clone, "generic-specialize");
}

static Function *find_or_clone(Pass *pass, Function *generic, TypeList types) {
    CloneKey key = {0};
    VECTOR_PUSH(pass->scratch, &key, CLONE_FOR_TYPES);
    VECTOR_PUSH(pass->scratch, &key, (uintptr_t)generic);
    FOR_EACH (type, types)
        VECTOR_PUSH(pass->scratch, &key, (uintptr_t)type);
    Function *clone = pipeline_find_clone(pass, key);
    if (clone || !pipeline_prepare(pass, generic))
        return clone;
    const char *reason =
        generic->flags & FUNCTION_NATIVE ? NULL : reason_to_stay_generic(pass, generic, types);
    if (reason) {
        const char *message = arena_format(pass->module->arena, "'%s' stays generic", generic->source_name);
        pass_remark(pass,
                    (Remark){REMARK_GENERIC, true, NULL, generic->span, message, generic->span, reason});
        return NULL;
    }
    clone = pipeline_add_clone(pass, key, generic, clone_name(pass, generic, types));
    fill_clone(pass, clone, generic, types);
    return clone;
}

Function *specialize_for_types(Pass *pass, Function *generic, TypeList types) {
    bool is_wanted = generic->flags & FUNCTION_NATIVE ||
                     (pass_is_on(pass, PASS_specialize_generics) && pass->options->stop_after != STAGE_RAW);
    if (!is_wanted || generic->runtime_name || !are_concrete(types))
        return NULL;
    return find_or_clone(pass, generic, types);
}

bool specialize_reference(Pass *pass, Inst *inst) {
    bool names_function =
        call_is_direct(inst) || inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK;
    if (!names_function || !inst->substitutions.count)
        return false;
    Function *clone = specialize_for_types(pass, inst->function, inst->substitutions);
    if (!clone)
        return false;
    inst->function = clone;
    inst->substitutions = (TypeList){0};
    return true;
}

bool specialize_generics(Pass *pass, Function *function) {
    bool changed = false;
    FOR_FUNCTION_INSTS (inst, function)
        changed |= specialize_reference(pass, inst);
    return changed;
}
