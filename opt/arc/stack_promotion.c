/* stack_promotion.c: the passes `stack-closures` and `stack-objects`. What cannot outlive the function that
 * makes it, nor the next time that it is made there, is put in that function's frame.
 *
 * The search follows a reference into whatever may hold it and into the functions it is passed to. It gives
 * up where the reference is stored, returned or merged. The object is counted as before, so its fields die
 * when they did. Needs: ownership form. Keeps: everything. */
#include "ir/analysis/flow.h"
#include "opt/arc/semantics.h"
#include "opt/pass.h"

enum { MOST_HOLDERS = 300, MOST_ELEMENTS = 16 };

typedef struct Search {
    Pass *pass;
    Arena arena;
    const Inst *allocation;
    const Flow *flow;
    ValueList holders;
    Map seen;
} Search;

static bool is_indirect(const Type *type, uint32_t index) {
    return type->nominal && type->nominal->fields.items[index].is_indirect;
}

/* Without going through memory, which a reference on the stack never enters. */
static bool may_hold(TypeContext *types, const Type *type, const Type *target) {
    if (type_is_trivial(types, type))
        return false;
    if (type_is_class(type))
        return type_is_class(target);
    if (type->kind != TYPE_TUPLE && type->kind != TYPE_NOMINAL)
        return true;
    if (type->nominal && type->nominal == target->nominal)
        return true;
    for (uint32_t i = 0; i < type_field_count(types, type); i++) {
        const Type *field = type_field(types, type, i);
        if (field && !is_indirect(type, i) && may_hold(types, field, target))
            return true;
    }
    return false;
}

static void follow(Search *search, Value *value) {
    bool is_remains = ir_defined_by(value, OP_DESTRUCTURE);
    if ((is_remains || may_hold(search->pass->types, value->type, search->allocation->result->type)) &&
        map_add(&search->arena, &search->seen, value))
        VECTOR_PUSH(&search->arena, &search->holders, value);
}

static bool follow_into(Search *search, const Function *callee, uint32_t index) {
    if (callee->entry)
        follow(search, callee->parameters.items[index]);
    return callee->entry != NULL;
}

/* A merge in a callee ends with its frame. One beside the allocation must not carry it round a loop. */
static bool follow_branch(Search *search, const Use *use) {
    Block *target = use->user->successors[0];
    const Block *home = search->allocation->block;
    if (target->function == home->function) {
        for (const Loop *loop = search->flow->nodes[home->id].loop; loop; loop = loop->parent)
            if (loop->header == target)
                return false;
        const Loop *loop = search->flow->nodes[home->id].loop;
        if (loop && !flow_loop_contains(search->flow, loop, target))
            return false;
    }
    follow(search, target->arguments.items[ir_use_index(use)]);
    return true;
}

/* False if the use may let the reference escape. */
static bool follow_use(Search *search, const Use *use) {
    const Inst *user = use->user;
    uint32_t index = ir_use_index(use);
    if (semantics_is_append(user) && index == APPEND_SOURCE)
        return true;
    if (ir_is_call(user))
        return user->callee == CALLEE_DIRECT ? follow_into(search, user->function, index)
                                             : user->callee == CALLEE_CLOSURE && index == 0;
    switch (user->opcode) {
    case OP_BR: return follow_branch(search, use);
    case OP_PARTIAL_APPLY:
        follow(search, user->result);
        return follow_into(search, user->function,
                           user->function->parameters.count - user->operand_count + index);
    case OP_ENUM: follow(search, user->result); return !is_indirect(user->result->type, user->index);
    case OP_ALLOC_BOX:
    case OP_INIT_EXISTENTIAL:
    case OP_BITCAST: return false;
    default:
        if (user->result)
            follow(search, user->result);
        return user->result || user->opcode == OP_DESTROY_VALUE || user->opcode == OP_SWITCH_ENUM;
    }
}

static bool escapes(Pass *pass, const Flow *flow, const Inst *allocation) {
    Search search = {.pass = pass, .allocation = allocation, .flow = flow};
    follow(&search, allocation->result);
    bool has_escaped = false;
    for (uint32_t i = 0; i < search.holders.count && !has_escaped; i++) {
        has_escaped = i == MOST_HOLDERS;
        FOR_USES (use, search.holders.items[i])
            has_escaped |= !follow_use(&search, use);
    }
    arena_free(&search.arena);
    return has_escaped;
}

static bool promote(Pass *pass, Function *function, bool (*is_wanted)(Pass *pass, const Inst *inst)) {
    const Flow *flow = NULL;
    uint32_t promoted = 0;
    FOR_FUNCTION_INSTS (inst, function) {
        if (!is_wanted(pass, inst))
            continue;
        flow = flow ? flow : flow_analyze(pass->scratch, function);
        if (!escapes(pass, flow, inst)) {
            inst->flags |= INST_ON_STACK;
            promoted++;
        }
    }
    pass_count(pass, "allocations removed", promoted);
    return promoted > 0;
}

static bool is_context_or_box(Pass *pass, const Inst *inst) {
    (void)pass;
    return inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_ALLOC_BOX;
}

/* A deinit is handed the object, out of the search's sight. A buffer that grows moves to the heap. */
static bool is_object_without_deinit(Pass *pass, const Inst *inst) {
    if (inst->opcode == OP_BUFFER_ALLOCATE) {
        const Inst *capacity = ir_defined_by(ir_operand(inst, 0), OP_INTEGER);
        return capacity && capacity->integer > 0 && capacity->integer <= MOST_ELEMENTS;
    }
    return inst->opcode == OP_ALLOC_REF && !inst->operand_count &&
           !type_has_deinit(pass->types, inst->result->type);
}

bool promote_closures_to_stack(Pass *pass, Function *function) {
    return promote(pass, function, is_context_or_box);
}

bool promote_objects_to_stack(Pass *pass, Function *function) {
    return promote(pass, function, is_object_without_deinit);
}
