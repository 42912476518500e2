/* summaries.c: works out summaries on demand, to a fixed point over the call graph. */
#include "opt/arc/summaries.h"

#include "opt/arc/lifetimes.h"
#include "opt/arc/semantics.h"
#include "opt/pipeline/pipeline.h"

#include <string.h>

/* A function, or all the functions that some dynamic call may reach. */
typedef struct Node {
    Summary summary;
    Function *function;
    FunctionList members;
    VECTOR(struct Node *) dependents;
    bool is_pending;
} Node;

typedef struct Summaries {
    RegionNumbers regions[LOCATION_ELEMENT + 1];
    bool is_whole_program;
    InstList closures; /* every instruction that makes one */
    Map nodes;         /* by function, method, function type or the module */
    Map dependences;
    VECTOR(Node *) pending;
    Node *current;
    Summary everything;
} Summaries;

static Summaries *summaries(Pass *pass) {
    if (!pass->summaries) {
        Regions all = regions_of_kind(LOCATION_UNKNOWN);
        pass->summaries = ARENA_NEW(pass->module->arena, Summaries);
        pass->summaries->everything = (Summary){all, all, all, UINT64_MAX, BEHAVIOUR_EVERYTHING};
    }
    return pass->summaries;
}

RegionNumbers *summaries_regions(Pass *pass) {
    return summaries(pass)->regions;
}

void summaries_update(Pass *pass) {
    Summaries *all = summaries(pass);
    all->is_whole_program = !pass->pipeline->stays_local || pass->module->main;
    all->nodes = all->dependences = (Map){0};
    all->closures = (InstList){0};
    Arena *arena = pass->module->arena;
    FOR_EACH (function, pass->module->reachable)
        FOR_FUNCTION_INSTS (inst, function)
            if (inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK)
                VECTOR_PUSH(arena, &all->closures, arena_copy(arena, inst, sizeof *inst));
}

static uint64_t parameter_bit(uint32_t index) {
    return UINT64_C(1) << (index < 63 ? index : 63);
}

static void absorb(Summary *summary, const Summary *other) {
    regions_add(&summary->reads, other->reads);
    regions_add(&summary->writes, other->writes);
    regions_add(&summary->accesses, other->accesses);
    summary->behaviour |= other->behaviour;
}

static bool is_fresh(Location location) {
    const Value *owner = location_owner(location);
    while (owner && (ir_defined_by(owner, OP_BUFFER_SET_COUNT) || ir_defined_by(owner, OP_BUFFER_RESERVE) ||
                     ir_defined_by(owner, OP_BUFFER_MAKE_UNIQUE)))
        owner = ir_operand(owner->inst, 0);
    return owner && (ir_defined_by(owner, OP_ALLOC_REF) || ir_defined_by(owner, OP_ALLOC_BOX) ||
                     ir_defined_by(owner, OP_BUFFER_ALLOCATE) || ir_defined_by(owner, OP_BUFFER_EMPTY));
}

static void note_address(Pass *pass, Summary *summary, const Inst *inst, uint32_t index) {
    Location location = location_of(ir_operand(inst, index));
    if (inst->opcode == OP_CHECK_ACCESS || inst->opcode == OP_BEGIN_ACCESS) {
        regions_add(&summary->accesses, regions_of_access(pass, location));
        return;
    }
    /* A coroutine's own summary covers what it yields. */
    if (location.kind == LOCATION_YIELDED || is_fresh(location))
        return;
    if (location.kind == LOCATION_CAPTURE || location.kind == LOCATION_UNKNOWN)
        summary->behaviour |= BEHAVIOUR_CAPTURES;
    Regions regions = regions_of(pass, location);
    regions_add(&summary->reads, regions);
    if (!summary_writes_operand(pass, inst, index))
        return;
    regions_add(&summary->writes, regions);
    if (location.kind != LOCATION_STACK && !type_is_trivial(pass->types, ir_operand(inst, index)->type->base))
        summary->behaviour |= BEHAVIOUR_TAKES_COUNTS;
    if (location.kind == LOCATION_UNKNOWN)
        summary->written_parameters = UINT64_MAX;
    if (location.kind == LOCATION_PARAMETER)
        FOR_EACH (parameter, inst->block->function->parameters)
            if (parameter == location.root)
                summary->written_parameters |= parameter_bit(parameter_index);
}

static uint64_t own_behaviour(const Inst *inst) {
    switch (inst->opcode) {
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE: return BEHAVIOUR_TESTS_COUNT;
    case OP_IS_UNIQUE:
        return BEHAVIOUR_TESTS_COUNT | (type_builtin(ir_pointee(ir_operand(inst, 0)->type)) == BUILTIN_BUFFER
                                            ? 0
                                            : BEHAVIOUR_SEES_DEATHS);
    case OP_EXISTENTIAL_VALUE: return ir_effects(inst) & EFFECT_WRITES ? BEHAVIOUR_TESTS_COUNT : 0;
    case OP_RAW_STORE:
    case OP_ABANDON_REF: return BEHAVIOUR_EXTERNAL;
    default: return ir_effects(inst) & EFFECT_TRAPS ? BEHAVIOUR_TRAPS : 0;
    }
}

static void scan_body(Pass *pass, Summary *summary, const Function *function) {
    FOR_FUNCTION_INSTS (inst, function) {
        summary->behaviour |= own_behaviour(inst);
        const Summary *callees = summary_of_callees(pass, inst);
        if (callees)
            absorb(summary, callees);
        if (inst->opcode == OP_FIELD_ADDR || inst->opcode == OP_ENUM_PAYLOAD_ADDR ||
            inst->opcode == OP_RETYPE)
            continue;
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (ir_operand(inst, i)->type->kind == TYPE_ADDRESS)
                note_address(pass, summary, inst, i);
    }
}

static const Summary *summary_of_method(Pass *pass, const Method *method);

/* C code reaches the program's memory only through its arguments, and through `description`. */
static void describe_c_function(Pass *pass, Summary *summary, const Function *function) {
    summary->reads = regions_of_kind(LOCATION_ELEMENT);
    if (function->flags & FUNCTION_PURE)
        return;
    summary->behaviour = BEHAVIOUR_TRAPS;
    bool modifies = false;
    FOR_EACH (parameter, function->parameters) {
        const Type *type = parameter->type;
        modifies |= type->kind == TYPE_ADDRESS || parameter->ownership == OWNERSHIP_OWNED;
        if (type->kind == TYPE_ADDRESS && type_builtin(type->base) == BUILTIN_BUFFER)
            summary->writes = regions_of_kind(LOCATION_ELEMENT);
    }
    summary->written_parameters = UINT64_MAX;
    if (function->flags & FUNCTION_REFLECTS || semantics_marks(function, "weak.read"))
        summary->behaviour |= BEHAVIOUR_SEES_DEATHS;
    summary->behaviour |= BEHAVIOUR_EXTERNAL | (modifies ? BEHAVIOUR_TESTS_COUNT : 0);
    for (KnownMethod known = METHOD_DESCRIPTION; known <= METHOD_DEBUG_DESCRIPTION; known++)
        if (function->flags & FUNCTION_REFLECTS)
            absorb(summary, summary_of_method(pass, pass->module->known_methods[known]));
}

static Summary evaluate(Pass *pass, const Node *node) {
    Summary summary = node->summary;
    if (node->function && node->function->runtime_name)
        describe_c_function(pass, &summary, node->function);
    else if (node->function)
        scan_body(pass, &summary, node->function);
    FOR_EACH (member, node->members) {
        const Summary *other = summary_of_function(pass, member);
        absorb(&summary, other);
        summary.written_parameters |= other->written_parameters;
    }
    return summary;
}

static void schedule(Pass *pass, Node *node) {
    if (!node->is_pending)
        VECTOR_PUSH(pass->module->arena, &pass->summaries->pending, node);
    node->is_pending = true;
}

static void solve(Pass *pass) {
    Summaries *all = pass->summaries;
    for (uint32_t i = 0; i < all->pending.count; i++) {
        Node *node = all->current = all->pending.items[i];
        node->is_pending = false;
        Summary summary = evaluate(pass, node);
        if (memcmp(&summary, &node->summary, sizeof summary) == 0)
            continue;
        node->summary = summary;
        FOR_EACH (dependent, node->dependents)
            schedule(pass, dependent);
    }
    all->pending.count = 0;
    all->current = NULL;
}

static Node *add_node(Pass *pass, const void *key) {
    Node *node = ARENA_NEW(pass->module->arena, Node);
    map_put(pass->module->arena, &pass->summaries->nodes, key, node);
    schedule(pass, node);
    return node;
}

/* Final, unless another node is asking: that one is then evaluated again whenever this one grows. */
static const Summary *consult(Pass *pass, Node *node) {
    Summaries *all = pass->summaries;
    if (!all->current) {
        solve(pass);
    } else if (!map_get_pair(&all->dependences, node, all->current)) {
        map_put_pair(pass->module->arena, &all->dependences, node, all->current, node);
        VECTOR_PUSH(pass->module->arena, &node->dependents, all->current);
    }
    return &node->summary;
}

const Summary *summary_of_function(Pass *pass, Function *function) {
    Summaries *all = summaries(pass);
    Node *node = map_get(&all->nodes, function);
    if (!node) {
        bool is_settled =
            pass->pipeline->stays_local || pipeline_state(pass, function)->progress == PROGRESS_DONE;
        if (!function->runtime_name && !(function->entry && is_settled))
            return &all->everything;
        node = add_node(pass, function);
        node->function = function;
    }
    return consult(pass, node);
}

static const Summary *summary_of_method(Pass *pass, const Method *method) {
    Summaries *all = summaries(pass);
    if (!all->is_whole_program || !method)
        return &all->everything;
    Node *node = map_get(&all->nodes, method);
    if (!node) {
        node = add_node(pass, method);
        if (method == pass->module->known_methods[METHOD_DEINIT])
            node->summary.behaviour = BEHAVIOUR_RELEASES;
        FOR_EACH (entry, pass->module->dispatch)
            if (entry.method == method)
                VECTOR_PUSH(pass->module->arena, &node->members, entry.implementation.function);
    }
    return consult(pass, node);
}

static bool may_be_same_type(const Type *left, const Type *right) {
    bool are_values = left->kind == TYPE_NOMINAL && right->kind == TYPE_NOMINAL && !type_is_class(left);
    return !are_values || left->nominal == right->nominal;
}

static bool may_be_same_function_type(const Type *left, const Type *right) {
    if (left->elements.count != right->elements.count)
        return false;
    FOR_EACH (element, left->elements)
        if (!may_be_same_type(element.type, right->elements.items[element_index].type))
            return false;
    return may_be_same_type(left->base, right->base);
}

static const Summary *summary_of_closures(Pass *pass, const Type *type) {
    Summaries *all = summaries(pass);
    if (!all->is_whole_program)
        return &all->everything;
    Node *node = map_get(&all->nodes, type);
    if (node)
        return consult(pass, node);
    node = add_node(pass, type);
    FOR_EACH (closure, all->closures) {
        if (!may_be_same_function_type(closure->result->type, type))
            continue;
        ValueList parameters = closure->function->parameters;
        VECTOR_PUSH(pass->module->arena, &node->members, closure->function);
        for (uint32_t i = parameters.count - closure->operand_count; i < parameters.count; i++)
            if (parameters.items[i]->type->kind == TYPE_ADDRESS)
                node->summary.behaviour = BEHAVIOUR_CAPTURES;
    }
    return consult(pass, node);
}

const Summary *summary_of_callees(Pass *pass, const Inst *inst) {
    if (inst->opcode == OP_END_APPLY && ir_defined_by(ir_operand(inst, 0), OP_BEGIN_APPLY))
        inst = ir_operand(inst, 0)->inst;
    if (ir_is_call(inst)) {
        if (inst->callee == CALLEE_DIRECT || inst->callee == CALLEE_OPEN)
            return summary_of_function(pass, inst->function);
        return inst->callee == CALLEE_CLOSURE ? summary_of_closures(pass, ir_operand(inst, 0)->type)
                                              : summary_of_method(pass, inst->method);
    }
    if (inst->opcode == OP_GLOBAL_INIT)
        return inst->global->initializer ? summary_of_function(pass, inst->global->initializer) : NULL;
    if (inst->opcode == OP_END_APPLY)
        return &summaries(pass)->everything;
    if (!(opcode_info(inst->opcode)->effects & EFFECT_RELEASES) || !lifetimes_any_observable(pass) ||
        !(ir_effects(inst) & EFFECT_RELEASES) ||
        !lifetimes_is_observable(pass, ir_pointee(ir_operand(inst, 0)->type)))
        return NULL;
    return summary_of_method(pass, pass->module->known_methods[METHOD_DEINIT]);
}

uint64_t summary_behaviour(Pass *pass, const Inst *inst) {
    const Summary *callees = summary_of_callees(pass, inst);
    return own_behaviour(inst) | (callees ? callees->behaviour : 0);
}

bool summary_writes_operand(Pass *pass, const Inst *inst, uint32_t index) {
    if (ir_is_call(inst))
        return inst->callee == CALLEE_OPEN || summary_of_callees(pass, inst)->written_parameters &
                                                  parameter_bit(index - (inst->callee == CALLEE_CLOSURE));
    switch (inst->opcode) {
    case OP_PARTIAL_APPLY:
    case OP_YIELD:
    case OP_END_APPLY:
    case OP_BR: return true;
    default: return ir_effects(inst) & EFFECT_WRITES;
    }
}
