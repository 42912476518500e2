/* specialize.c: the passes `closure-specialize` and `closure-flatten`.
 *
 *     %c = partial_apply @body(%x); apply @f(%c)           =>   apply @f'(%x)
 *     %c = partial_apply @body(%x); partial_apply @g(%c)   =>   partial_apply @g'(%x)
 *
 * The clone builds the closure again and so calls @body directly, after which the closure is mostly dead on
 * both sides. Clones are keyed by shape, so equal ones are shared and recursion finds its own. Recursion that
 * wraps a closure in another makes ever larger shapes, and is cut off. */
#include "ir/cloner.h"
#include "opt/calls/call.h"
#include "opt/calls/cost.h"
#include "opt/closures/remarks.h"
#include "opt/closures/shape.h"

enum { DEEPEST_HANDOVER = 6, LARGEST_CALLEE = 3000, GROWTH_BUDGET = 200000, MOST_RECURSIVE_VARIANTS = 2 };

/* What a function does with the closures in one of its parameters. */
typedef struct Usage {
    Map seen;
    bool is_called;
    bool escapes;
} Usage;

static void follow(Pass *pass, Usage *usage, const Value *value, uint32_t depth);

static void follow_into(Pass *pass, Usage *usage, const Use *use, uint32_t depth) {
    Function *callee = use->user->function;
    if (!pipeline_prepare(pass, callee) || callee->signature || depth == DEEPEST_HANDOVER) {
        usage->escapes = true;
        return;
    }
    uint32_t index = callee->parameters.count - use->user->operand_count + ir_use_index(use);
    follow(pass, usage, callee->parameters.items[index], depth + 1);
}

static void follow_use(Pass *pass, Usage *usage, const Use *use, uint32_t depth) {
    const Inst *user = use->user;
    if (user->opcode == OP_PARTIAL_APPLY || call_is_direct(user)) {
        follow_into(pass, usage, use, depth);
    } else if (ir_is_call(user)) {
        /* Handing it to another closure is no escape: that one may become known as well. */
        usage->is_called |= user->callee == CALLEE_CLOSURE;
        usage->escapes |= user->callee != CALLEE_CLOSURE;
    } else if (user->opcode == OP_BR) {
        follow(pass, usage, user->successors[0]->arguments.items[ir_use_index(use)], depth);
    } else if (user->opcode == OP_AGGREGATE || user->opcode == OP_ENUM || user->opcode == OP_RETYPE ||
               opcode_info(user->opcode)->result == RESULT_PROJECTS) {
        follow(pass, usage, user->result, depth);
    } else if (user->opcode == OP_STORE && ir_defined_by(ir_operand(user, 1), OP_ALLOC_STACK)) {
        /* Such as an iterator that holds the closure, and is advanced in place. */
        usage->is_called = true;
    } else {
        usage->escapes |= ir_use_consumes(use);
    }
}

static void follow(Pass *pass, Usage *usage, const Value *value, uint32_t depth) {
    if (!shape_may_hold_closure(pass, value->type) || !map_add(pass->scratch, &usage->seen, value))
        return;
    FOR_USES (use, value)
        follow_use(pass, usage, use, depth);
}

/* A closure that the callee stores would be allocated there instead, perhaps many times. */
static bool is_worth_knowing(Pass *pass, Value *argument, const Value *parameter) {
    if (shape_is_frozen_box(argument))
        return true;
    if (!argument->inst || !shape_shows_closure(argument))
        return false;
    Usage usage = {0};
    follow(pass, &usage, parameter, 0);
    return usage.is_called && (!usage.escapes || argument->inst->opcode == OP_THIN_TO_THICK);
}

typedef struct Request {
    Function *callee;
    uint32_t open_count; /* of the parameters that a closure is still to be called with */
    Shapes shapes;
    Shape **operands;
    VECTOR(Ownership) conventions; /* by leaf */
} Request;

static bool describe(Pass *pass, const Inst *inst, Request *request) {
    Function *callee = inst->function;
    bool is_capture = inst->opcode == OP_PARTIAL_APPLY;
    *request = (Request){callee,
                         callee->parameters.count - inst->operand_count,
                         {.pass = pass, .keeps_constants = is_capture},
                         ARENA_ARRAY(pass->scratch, Shape *, inst->operand_count),
                         {0}};
    Shapes *shapes = &request->shapes;
    bool finds_tree = false;
    VECTOR_PUSH(pass->scratch, &shapes->key, is_capture ? CLONE_FOR_CAPTURES : CLONE_FOR_SHAPES);
    VECTOR_PUSH(pass->scratch, &shapes->key, (uintptr_t)callee);
    VECTOR_PUSH(pass->scratch, &shapes->key, request->open_count);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Value *operand = ir_operand(inst, i);
        const Value *parameter = callee->parameters.items[request->open_count + i];
        bool is_tree = is_worth_knowing(pass, operand, parameter);
        finds_tree |= is_tree;
        is_tree |= is_capture && ir_defined_by(operand, OP_INTEGER);
        request->operands[i] = is_tree ? shape_add_tree(shapes, operand) : shape_add_leaf(shapes, operand);
        while (request->conventions.count < shapes->leaves.count) {
            bool is_trivial =
                type_is_trivial(pass->types, shapes->leaves.items[request->conventions.count]->type);
            VECTOR_PUSH(pass->scratch, &request->conventions,
                        is_trivial ? OWNERSHIP_NONE : parameter->ownership);
        }
    }
    return finds_tree && shapes->node_count > 0;
}

/* The first function that led to this request and is the callee, or a clone of it for closures no larger. */
static FunctionState *start_of_recursion(Pass *pass, const Function *caller, const Request *request) {
    const Function *family = pipeline_state(pass, request->callee)->family;
    FunctionState *start = NULL;
    while (caller) {
        FunctionState *state = pipeline_state(pass, caller);
        if (state->family == family && state->shape_size <= request->shapes.key.count)
            start = state;
        caller = state->requester;
    }
    return start;
}

static const char *reason_to_refuse(Pass *pass, const Function *caller, const Request *request) {
    FunctionState *recursion = start_of_recursion(pass, caller, request);
    if (recursion && recursion->variant_count++ >= MOST_RECURSIVE_VARIANTS)
        return "each level of the recursion passes a different closure";
    if (cost_of_function(request->callee) > LARGEST_CALLEE)
        return "the function is too large to clone";
    return pass->pipeline->closure_growth > GROWTH_BUDGET ? "the program has used up its budget of clones"
                                                          : NULL;
}

static Function *make_clone(Pass *pass, const Request *request) {
    const Function *callee = request->callee;
    const Function *family = pipeline_state(pass, callee)->family;
    const char *name = arena_format(pass->scratch, "%s.specialized", family->name);
    Function *clone = pipeline_add_clone(pass, request->shapes.key, callee, name);
    clone->result = callee->result;
    ValueList arguments = {0};
    for (uint32_t i = 0; i < request->open_count; i++) {
        const Value *parameter = callee->parameters.items[i];
        VECTOR_PUSH(pass->scratch, &arguments,
                    ir_add_parameter(clone, parameter->type, parameter->ownership));
    }
    ValueList leaves = {0};
    FOR_EACH (leaf, request->shapes.leaves)
        VECTOR_PUSH(pass->scratch, &leaves,
                    ir_add_parameter(clone, leaf->type, request->conventions.items[leaf_index]));
    Builder builder = builder_at_end(ir_add_block(clone), NULL);
    for (uint32_t i = 0; i < callee->parameters.count - request->open_count; i++)
        VECTOR_PUSH(pass->scratch, &arguments,
                    shape_rebuild(pass->scratch, request->operands[i], leaves, &builder));
    Cloner cloner = {.scratch = pass->scratch, .target = clone};
    cloner_copy_body(&cloner, callee, arguments, builder.block);
    FunctionState *state = pipeline_state(pass, clone);
    state->family = family;
    state->shape_size = request->shapes.key.count;
    pass->pipeline->closure_growth += cost_of_function(clone);
    pass_verify(pass, clone, pass->info->name);
    return clone;
}

static bool passes_closure_shape(const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (shape_shows_closure(ir_operand(inst, i)) || shape_is_frozen_box(ir_operand(inst, i)))
            return true;
    return false;
}

static bool specialize(Pass *pass, Inst *inst) {
    Request request;
    if (inst->substitutions.count || !passes_closure_shape(inst) || !pipeline_prepare(pass, inst->function) ||
        !describe(pass, inst, &request))
        return false;
    Function *clone = pipeline_find_clone(pass, request.shapes.key);
    const char *reason = clone ? NULL : reason_to_refuse(pass, inst->block->function, &request);
    FOR_EACH (closure, request.shapes.closures)
        remark_closure_specialized(pass, closure->function, inst, reason);
    if (reason)
        return false;
    inst->function = clone ? clone : make_clone(pass, &request);
    ir_set_operands(inst, request.shapes.leaves);
    if (inst->opcode == OP_PARTIAL_APPLY && !inst->operand_count) {
        inst->opcode = OP_THIN_TO_THICK;
        inst->result->ownership = OWNERSHIP_NONE;
    }
    return true;
}

bool specialize_closures(Pass *pass, Function *function) {
    bool changed = false;
    InstList calls = function->signature ? (InstList){0} : call_collect(pass, function);
    FOR_EACH (call, calls)
        if (call->callee == CALLEE_DIRECT)
            changed |= specialize(pass, call);
    return changed;
}

/* A closure that only other closures hold is flattened with them, or in a later round. */
static bool is_only_captured(const Value *value) {
    FOR_USES (use, value) {
        const Inst *user = use->user;
        bool wraps = user->opcode == OP_AGGREGATE || user->opcode == OP_RETYPE;
        if (wraps ? !is_only_captured(user->result) : user->opcode != OP_PARTIAL_APPLY)
            return false;
    }
    return true;
}

bool specialize_captures(Pass *pass, Function *function) {
    InstList closures =
        function->signature ? (InstList){0} : ir_collect(pass->scratch, function, OP_PARTIAL_APPLY);
    InstList inner = {0};
    InstList outer = {0};
    FOR_EACH (closure, closures)
        if (!pipeline_state(pass, closure->function)->is_expected)
            VECTOR_PUSH(pass->scratch, is_only_captured(closure->result) ? &inner : &outer, closure);
    bool changed = false;
    FOR_EACH (closure, outer)
        changed |= specialize(pass, closure);
    for (uint32_t i = inner.count; !changed && i-- > 0;)
        changed = specialize(pass, inner.items[i]);
    return changed;
}
