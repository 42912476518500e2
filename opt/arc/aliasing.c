/* aliasing.c: answers questions about memory within one function. */
#include "opt/arc/aliasing.h"

#include "opt/pipeline/pipeline.h"

static bool is_address(const Value *value) {
    return value->type->kind == TYPE_ADDRESS;
}

static void expose(Aliasing *aliasing, Location location) {
    map_add(aliasing->pass->scratch, &aliasing->exposed, location.root);
    regions_add(&aliasing->exposed_regions, regions_of(aliasing->pass, location));
}

static void scan(Aliasing *aliasing) {
    aliasing->has_scanned = true;
    const FunctionState *state = pipeline_state(aliasing->pass, aliasing->function);
    aliasing->has_shared_parameters = aliasing->function->flags & (FUNCTION_CAPTURES | FUNCTION_CLOSURE) ||
                                      state->shape_size || state->merge_depth;
    FOR_FUNCTION_INSTS (inst, aliasing->function) {
        if (inst->opcode != OP_PARTIAL_APPLY && inst->opcode != OP_BR && inst->opcode != OP_BEGIN_APPLY)
            continue;
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (is_address(ir_operand(inst, i)))
                expose(aliasing, location_of(ir_operand(inst, i)));
    }
}

static bool is_local(Location location) {
    return location.kind == LOCATION_STACK || location.kind == LOCATION_PARAMETER;
}

static bool is_untraced(Location location) {
    return location.kind == LOCATION_UNKNOWN || location.kind == LOCATION_YIELDED;
}

/* Whether it may be a variable of another function that a closure holds by address. */
static bool is_foreign(Aliasing *aliasing, Location location) {
    if (!aliasing->has_scanned)
        scan(aliasing);
    return location.kind == LOCATION_CAPTURE ||
           (location.kind == LOCATION_PARAMETER && aliasing->has_shared_parameters);
}

static bool closures_reach(Aliasing *aliasing, Location location) {
    return is_foreign(aliasing, location) || location.kind == LOCATION_BOX || is_untraced(location) ||
           map_get(&aliasing->exposed, location.root) ||
           regions_meet(aliasing->exposed_regions, regions_of(aliasing->pass, location));
}

static bool paths_overlap(Location left, Location right) {
    for (uint32_t i = 0; i < left.depth && i < right.depth; i++)
        if (left.path[i] != right.path[i])
            return false;
    return true;
}

static bool may_be_retyped(const Type *from, const Type *to) {
    return from->kind != TYPE_NOMINAL || to->kind != TYPE_NOMINAL || from->nominal == to->nominal ||
           (type_is_class(from) && type_is_class(to));
}

bool aliasing_may_contain(TypeContext *types, const Type *whole, const Type *part) {
    if (whole == part || !type_is_concrete(whole) || !type_is_concrete(part) ||
        whole->kind == TYPE_EXISTENTIAL)
        return true;
    if (whole->kind != TYPE_TUPLE && (whole->kind != TYPE_NOMINAL || type_is_class(whole)))
        return whole->kind == part->kind && type_is_class(whole) == type_is_class(part);
    if (whole->kind == part->kind && whole->nominal == part->nominal)
        return type_builtin(whole) != BUILTIN_BUFFER ||
               may_be_retyped(whole->arguments.items[0], part->arguments.items[0]);
    for (uint32_t i = 0; i < type_field_count(types, whole); i++) {
        const Type *field = type_field(types, whole, i);
        bool is_indirect = whole->nominal && whole->nominal->fields.items[i].is_indirect;
        if (field && !is_indirect && aliasing_may_contain(types, field, part))
            return true;
    }
    return false;
}

static bool is_allocation(const Value *value) {
    return ir_defined_by(value, OP_ALLOC_REF) || ir_defined_by(value, OP_ALLOC_BOX) ||
           ir_defined_by(value, OP_BUFFER_ALLOCATE);
}

static bool is_parameter(const Value *value) {
    return !value->inst && !value->block->previous;
}

static bool have_distinct_owners(Location left, Location right) {
    const Value *first = location_owner(left);
    const Value *second = location_owner(right);
    if (!first || !second || first == second)
        return false;
    return is_allocation(first) ? is_allocation(second) || is_parameter(second)
                                : is_allocation(second) && is_parameter(first);
}

static bool captured_may_overlap(Aliasing *aliasing, Location foreign, Location other) {
    TypeContext *types = aliasing->pass->types;
    const Type *first = foreign.root->type->base;
    const Type *second = other.root->type->base;
    if (!closures_reach(aliasing, other) ||
        (other.kind == LOCATION_STACK && foreign.kind != LOCATION_CAPTURE))
        return false;
    return first == second
               ? paths_overlap(foreign, other)
               : aliasing_may_contain(types, first, second) || aliasing_may_contain(types, second, first);
}

bool aliasing_may_overlap(Aliasing *aliasing, Location left, Location right) {
    if (left.root == right.root)
        return paths_overlap(left, right);
    if (is_untraced(left) || is_untraced(right))
        return (!is_local(left) || closures_reach(aliasing, left)) &&
               (!is_local(right) || closures_reach(aliasing, right));
    if (is_foreign(aliasing, left))
        return captured_may_overlap(aliasing, left, right);
    if (is_foreign(aliasing, right))
        return captured_may_overlap(aliasing, right, left);
    if (left.kind != right.kind || is_local(left) || have_distinct_owners(left, right))
        return false;
    return regions_meet(regions_of(aliasing->pass, left), regions_of(aliasing->pass, right)) &&
           (left.root->type != right.root->type || paths_overlap(left, right));
}

static bool callees_touch(Aliasing *aliasing, const Inst *inst, Location location, bool counts_reads) {
    Pass *pass = aliasing->pass;
    /* During a `yield` the caller runs, and may do anything but reach our slots. */
    if (inst->opcode == OP_YIELD)
        return !is_local(location) || closures_reach(aliasing, location);
    const Summary *callees = summary_of_callees(pass, inst);
    if (!callees)
        return false;
    if ((callees->behaviour & BEHAVIOUR_CAPTURES || inst->opcode == OP_END_APPLY) &&
        closures_reach(aliasing, location))
        return true;
    Regions regions =
        is_foreign(aliasing, location) ? regions_of_kind(LOCATION_BOX) : regions_of(pass, location);
    if (inst->opcode == OP_GLOBAL_INIT && location.kind == LOCATION_GLOBAL &&
        location.root->inst->global == inst->global)
        return true;
    return regions_meet(regions, counts_reads ? callees->reads : callees->writes);
}

static bool operand_touches(Aliasing *aliasing, const Inst *inst, uint32_t index, Location location) {
    Location other = location_of(ir_operand(inst, index));
    if (inst->opcode == OP_MOVE_ELEMENTS)
        other.depth = 0;
    return aliasing_may_overlap(aliasing, other, location);
}

static bool touches(Aliasing *aliasing, const Inst *inst, Location location, bool counts_reads) {
    uint32_t wanted = EFFECT_WRITES | EFFECT_CALLS | EFFECT_RELEASES | (counts_reads ? EFFECT_READS : 0);
    /* A buffer's elements are read through its value too, and go with it when it is copied or freed. */
    if (counts_reads && location.kind == LOCATION_ELEMENT &&
        !is_address(inst->result ? inst->result : location.root) && inst->operand_count &&
        type_builtin(ir_operand(inst, 0)->type) == BUILTIN_BUFFER && inst->opcode != OP_BUFFER_COUNT)
        return true;
    if (!(ir_effects(inst) & wanted))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_address(ir_operand(inst, i)) &&
            (counts_reads || summary_writes_operand(aliasing->pass, inst, i)) &&
            operand_touches(aliasing, inst, i, location))
            return true;
    return (counts_reads && location.kind == LOCATION_ELEMENT && ir_is_call(inst)) ||
           callees_touch(aliasing, inst, location, counts_reads);
}

bool aliasing_may_write(Aliasing *aliasing, const Inst *inst, Location location) {
    return touches(aliasing, inst, location, false);
}

bool aliasing_may_touch(Aliasing *aliasing, const Inst *inst, Location location) {
    return touches(aliasing, inst, location, true);
}
