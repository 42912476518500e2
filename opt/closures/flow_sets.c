/* flow_sets.c: a flow analysis by unification, in near-linear time.
 *
 * Each value that can hold a closure has a node, and a node has a child for each part: a field, a payload, a
 * buffer's elements, a function's result and parameters. An address shares the node of what it points to.
 * Wherever a value flows, two nodes become one. Whatever meets generic code, an existential or the runtime
 * joins one node that stands for the unknown. */
#include "opt/closures/flow_sets.h"

#include "opt/calls/call.h"
#include "opt/closures/shape.h"

typedef struct Node {
    struct Node *merged_into;
    VECTOR(struct Node *) children;
    FunctionList bodies;
} Node;

struct FlowSets {
    Pass *pass;
    Map nodes;           /* by value, global, function (its result), or class and field */
    Map generic_classes; /* whose fields unspecialized code touches */
    Node unknown;
};

enum { CHILD_RESULT, FIRST_PARAMETER_CHILD };

static Node *find(Node *node) {
    while (node->merged_into) {
        if (node->merged_into->merged_into)
            node->merged_into = node->merged_into->merged_into;
        node = node->merged_into;
    }
    return node;
}

static Node *child_of(FlowSets *sets, Node *node, uint32_t index) {
    if (!node || find(node) == &sets->unknown)
        return node;
    node = find(node);
    while (node->children.count <= index)
        VECTOR_PUSH(sets->pass->scratch, &node->children, ARENA_NEW(sets->pass->scratch, Node));
    return node->children.items[index];
}

static void unify(FlowSets *sets, Node *left, Node *right) {
    if (!left || !right || find(left) == find(right))
        return;
    left = find(left);
    right = find(right);
    bool keeps_right =
        right == &sets->unknown || (left != &sets->unknown && right->bodies.count > left->bodies.count);
    Node *kept = keeps_right ? right : left;
    Node *gone = keeps_right ? left : right;
    gone->merged_into = kept;
    FOR_EACH (body, gone->bodies)
        VECTOR_PUSH(sets->pass->scratch, &kept->bodies, body);
    FOR_EACH (child, gone->children)
        unify(sets, child, child_of(sets, kept, child_index));
}

/* NULL if the type holds no closure. */
static Node *node_for(FlowSets *sets, const void *owner, const void *part, const Type *type) {
    if (!type_is_concrete(type))
        return &sets->unknown;
    if (!shape_may_hold_closure(sets->pass, type))
        return NULL;
    Node *node = map_get_pair(&sets->nodes, owner, part);
    if (!node) {
        node = ARENA_NEW(sets->pass->scratch, Node);
        map_put_pair(sets->pass->scratch, &sets->nodes, owner, part, node);
    }
    return node;
}

static Node *node_of(FlowSets *sets, const Value *value) {
    return value ? node_for(sets, value, NULL, value->type) : NULL;
}

static Node *operand_node(FlowSets *sets, const Inst *inst, uint32_t index) {
    return node_of(sets, ir_operand(inst, index));
}

static Node *result_node(FlowSets *sets, const Function *function) {
    return node_for(sets, function, NULL, function->result);
}

static void lose_track(FlowSets *sets, const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        unify(sets, operand_node(sets, inst, i), &sets->unknown);
    unify(sets, node_of(sets, ir_is_call(inst) ? call_result(inst) : inst->result), &sets->unknown);
}

static void expose(FlowSets *sets, const Function *function) {
    FOR_EACH (parameter, function->parameters)
        unify(sets, node_of(sets, parameter), &sets->unknown);
    unify(sets, result_node(sets, function), &sets->unknown);
}

static void visit_closure(FlowSets *sets, const Inst *inst) {
    Function *body = inst->function;
    if (body->signature || body->runtime_name) {
        lose_track(sets, inst);
        return;
    }
    Node *node = node_of(sets, inst->result);
    uint32_t open_count = body->parameters.count - inst->operand_count;
    FOR_EACH (parameter, body->parameters)
        unify(sets, node_of(sets, parameter),
              parameter_index < open_count ? child_of(sets, node, FIRST_PARAMETER_CHILD + parameter_index)
                                           : operand_node(sets, inst, parameter_index - open_count));
    unify(sets, result_node(sets, body), child_of(sets, node, CHILD_RESULT));
    VECTOR_PUSH(sets->pass->scratch, &find(node)->bodies, body);
}

/* The runtime makes no closure, so it can only fill the buffer that it returns from the ones that it is
 * given. */
static bool only_moves_elements(const Inst *call) {
    const Type *type = call_result(call)->type;
    if (call->callee != CALLEE_DIRECT || !call->function->runtime_name ||
        type_builtin(type) != BUILTIN_BUFFER)
        return false;
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (ir_operand(call, i)->type != type && type_builtin(ir_operand(call, i)->type) != BUILTIN_INT64)
            return false;
    return true;
}

static void visit_call(FlowSets *sets, const Inst *call) {
    Node *result = node_of(sets, call_result(call));
    if (call->callee == CALLEE_CLOSURE) {
        Node *closure = operand_node(sets, call, 0);
        for (uint32_t i = 1; i < call->operand_count; i++)
            unify(sets, operand_node(sets, call, i), child_of(sets, closure, FIRST_PARAMETER_CHILD + i - 1));
        unify(sets, result, child_of(sets, closure, CHILD_RESULT));
    } else if (call->callee == CALLEE_DIRECT && !call->function->signature && !call->function->runtime_name) {
        FOR_EACH (parameter, call->function->parameters)
            unify(sets, node_of(sets, parameter), operand_node(sets, call, parameter_index));
        unify(sets, result, result_node(sets, call->function));
    } else if (only_moves_elements(call)) {
        for (uint32_t i = 0; i < call->operand_count; i++)
            unify(sets, result, operand_node(sets, call, i));
    } else {
        lose_track(sets, call);
    }
}

static const Nominal *root_class(TypeContext *types, const Type *type) {
    const Nominal *root = NULL;
    for (; type && type_is_class(type); type = type_superclass(types, type))
        root = type->nominal;
    return root;
}

/* All objects of a class share one node for each field. */
static Node *field_node(FlowSets *sets, const Inst *inst) {
    const Type *type = inst->result->type;
    const Nominal *root = root_class(sets->pass->types, ir_operand(inst, 0)->type);
    if (map_get(&sets->generic_classes, root))
        return &sets->unknown;
    return child_of(sets, node_for(sets, root, type, type), inst->index);
}

static void visit_capture(FlowSets *sets, const Inst *inst) {
    const Function *body = inst->function;
    uint32_t open_count = ir_operand(inst, 0)->type->elements.count;
    unify(sets, node_of(sets, inst->result), node_of(sets, body->parameters.items[open_count + inst->index]));
}

static void visit(FlowSets *sets, const Inst *inst) {
    Node *result = node_of(sets, inst->result);
    Node *first = inst->operand_count ? operand_node(sets, inst, 0) : NULL;
    switch (inst->opcode) {
    case OP_AGGREGATE:
        for (uint32_t i = 0; result && i < inst->operand_count; i++)
            unify(sets, child_of(sets, result, i), operand_node(sets, inst, i));
        break;
    case OP_BR:
        FOR_EACH (argument, inst->successors[0]->arguments)
            unify(sets, node_of(sets, argument), operand_node(sets, inst, argument_index));
        break;
    case OP_ENUM:
    case OP_ALLOC_BOX: unify(sets, child_of(sets, result, inst->index), first); break;
    case OP_EXTRACT:
    case OP_FIELD_ADDR:
    case OP_ENUM_PAYLOAD:
    case OP_ENUM_PAYLOAD_ADDR:
    case OP_PROJECT_BOX:
    case OP_BUFFER_ELEMENT:
    case OP_BUFFER_ELEMENT_ADDR: unify(sets, result, child_of(sets, first, inst->index)); break;
    case OP_RETYPE:
    case OP_LOAD:
    case OP_LOAD_BORROW:
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE:
    case OP_BUFFER_SET_COUNT: unify(sets, result, first); break;
    case OP_STORE:
    case OP_MOVE_ELEMENTS: unify(sets, first, operand_node(sets, inst, 1)); break;
    case OP_GLOBAL_ADDR: unify(sets, result, node_for(sets, inst->global, NULL, inst->global->type)); break;
    case OP_GLOBAL_INIT:
        unify(sets, result_node(sets, inst->global->initializer),
              node_for(sets, inst->global, NULL, inst->global->type));
        break;
    case OP_REF_FIELD_ADDR: unify(sets, result, field_node(sets, inst)); break;
    case OP_RETURN:
    case OP_YIELD: unify(sets, first, result_node(sets, inst->block->function)); break;
    case OP_PARTIAL_APPLY:
    case OP_THIN_TO_THICK: visit_closure(sets, inst); break;
    case OP_CLOSURE_CAPTURE: visit_capture(sets, inst); break;
    case OP_APPLY:
    case OP_TRY_APPLY:
    case OP_BEGIN_APPLY: visit_call(sets, inst); break;
    case OP_PLACEHOLDER:
    case OP_ALLOC_STACK:
    case OP_BUFFER_EMPTY:
    case OP_BUFFER_ALLOCATE: break;
    default:
        /* What only inspects its operands, or ends them, lets no closure flow. */
        if (result || inst->opcode == OP_INIT_EXISTENTIAL || inst->opcode == OP_CHECKED_CAST)
            lose_track(sets, inst);
    }
}

static void note_generic_code(FlowSets *sets, const Function *function) {
    expose(sets, function);
    FOR_FUNCTION_INSTS (inst, function)
        if (inst->opcode == OP_REF_FIELD_ADDR && !type_is_concrete(inst->result->type))
            map_add(sets->pass->scratch, &sets->generic_classes,
                    root_class(sets->pass->types, ir_operand(inst, 0)->type));
}

FlowSets *flow_sets_analyze(Pass *pass) {
    FlowSets *sets = ARENA_NEW(pass->scratch, FlowSets);
    sets->pass = pass;
    FOR_EACH (entry, pass->module->dispatch)
        expose(sets, entry.implementation.function);
    FOR_EACH (function, pass->module->reachable)
        if (function->signature)
            note_generic_code(sets, function);
    FOR_EACH (function, pass->module->reachable)
        FOR_FUNCTION_INSTS (inst, function)
            visit(sets, inst);
    return sets;
}

FunctionList flow_sets_bodies(FlowSets *sets, const Value *closure) {
    Node *node = find(node_of(sets, closure));
    if (node == &sets->unknown)
        return (FunctionList){0};
    Map seen = {0};
    uint32_t distinct = 0;
    FOR_EACH (body, node->bodies)
        if (map_add(sets->pass->scratch, &seen, body))
            node->bodies.items[distinct++] = body;
    node->bodies.count = distinct;
    return node->bodies;
}
