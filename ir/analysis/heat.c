/* heat.c: bounds how often each function and loop runs, from `main` downwards. */
#include "ir/analysis/heat.h"

#include <string.h>

enum { HOT_RUNS = 4096, RUNS_OF_OUTPUT = HOT_RUNS / 4, MOST_ARGUMENTS_TOLD_APART = 8 };

typedef enum Printing { PRINTING_UNKNOWN, PRINTING_SOMETIMES, PRINTING_ALWAYS } Printing;

typedef struct Turns {
    uint64_t most;
    bool each_prints;
} Turns;

/* A function, or all that some kind of indirect call may reach. */
typedef struct Node {
    const Function *function;
    VECTOR(struct Node *) members;
    uint64_t runs;
    uint64_t
        passed_on; /* what its callees have been told: `runs` rounded up, so that a recursion ends soon */
    const Flow *flow;
    uint32_t block_count;
    Turns *turns; /* by a header's id */
    Printing printing;
} Node;

struct Heat {
    Arena *arena;
    const Module *module;
    Node *functions; /* by id */
    Node *methods;   /* by id */
    Node closures[MOST_ARGUMENTS_TOLD_APART];
    Node reflection;
    VECTOR(Node *) pending;
};

static uint64_t at_most(uint64_t value, uint64_t limit) {
    return value < limit ? value : limit;
}

/* Describing a value by its descriptor is as slow as writing it out. */
static bool is_output(const Function *function) {
    return function->flags & FUNCTION_REFLECTS || strcmp(function->runtime_name, "apus_output_string") == 0;
}

static bool always_prints(Heat *heat, const Function *function);

static bool block_prints(Heat *heat, const Block *block) {
    FOR_INSTS (inst, block)
        if (ir_is_call(inst) && inst->callee == CALLEE_DIRECT && always_prints(heat, inst->function))
            return true;
    return false;
}

/* Whether each path from the start prints before it comes back, or without a loop before it returns. */
static bool paths_print(Heat *heat, Block *start, const Flow *flow, const Loop *loop) {
    Map visited = {0};
    BlockList silent = {0};
    VECTOR_PUSH(heat->arena, &silent, start);
    FOR_EACH (block, silent) {
        if (block_prints(heat, block))
            continue;
        if (block->last->opcode == OP_RETURN || block->last->opcode == OP_THROW)
            return false;
        for (uint32_t i = 0; i < block->last->successor_count; i++) {
            Block *next = block->last->successors[i];
            if (next == start)
                return false;
            if ((!loop || flow_loop_contains(flow, loop, next)) && map_add(heat->arena, &visited, next))
                VECTOR_PUSH(heat->arena, &silent, next);
        }
    }
    return true;
}

static bool always_prints(Heat *heat, const Function *function) {
    Node *node = &heat->functions[function->id];
    if (node->printing == PRINTING_UNKNOWN) {
        node->printing = PRINTING_SOMETIMES;
        if (function->runtime_name ? is_output(function)
                                   : function->entry && paths_print(heat, function->entry, NULL, NULL))
            node->printing = PRINTING_ALWAYS;
    }
    return node->printing == PRINTING_ALWAYS;
}

/* By how much the value exceeds the counter, if by a constant; else 0. */
static int64_t step_from(const Value *counter, const Value *value) {
    const Inst *inst = value->inst;
    if (!inst || inst->operand_count != 2 || ir_operand(inst, 0) != counter ||
        !ir_defined_by(ir_operand(inst, 1), OP_INTEGER))
        return 0;
    int64_t amount = ir_operand(inst, 1)->inst->integer;
    if (inst->opcode == OP_SUBTRACT || inst->opcode == OP_WRAPPING_SUBTRACT)
        return amount == INT64_MIN ? 0 : -amount;
    return inst->opcode == OP_ADD || inst->opcode == OP_UNCHECKED_ADD || inst->opcode == OP_WRAPPING_ADD
               ? amount
               : 0;
}

/* Whether each turn moves an argument of the header up, or each down. */
static bool always_steps(const Flow *flow, const Loop *loop, uint32_t index, bool is_rising) {
    FOR_EACH (predecessor, loop->header->predecessors) {
        int64_t step = step_from(loop->header->arguments.items[index], ir_operand(predecessor->last, index));
        if (flow_loop_contains(flow, loop, predecessor) && (is_rising ? step <= 0 : step >= 0))
            return false;
    }
    return true;
}

static bool ends_loop(const Flow *flow, const Loop *loop, const Block *block) {
    const Inst *test = block->last;
    if (test->opcode != OP_COND_BR || flow_loop_contains(flow, loop, test->successors[0]) ==
                                          flow_loop_contains(flow, loop, test->successors[1]))
        return false;
    FOR_EACH (predecessor, loop->header->predecessors)
        if (flow_loop_contains(flow, loop, predecessor) && !flow_dominates(flow, block, predecessor))
            return false;
    return true;
}

/* By this test, which ends the loop once a counter has passed a constant. */
static uint64_t turns_allowed_by(const Flow *flow, const Loop *loop, const Inst *branch, const Inst *entry) {
    const Inst *test = ir_operand(branch, 0)->inst;
    if (!test || test->opcode < OP_LESS || test->opcode > OP_GREATER_EQUAL ||
        !ir_defined_by(ir_operand(test, 1), OP_INTEGER))
        return HOT_RUNS;
    uint64_t bound = (uint64_t)ir_operand(test, 1)->inst->integer;
    bool is_rising = (test->opcode <= OP_LESS_EQUAL) == flow_loop_contains(flow, loop, branch->successors[0]);
    FOR_EACH (counter, loop->header->arguments) {
        const Inst *start = ir_defined_by(ir_operand(entry, counter_index), OP_INTEGER);
        bool is_tested = ir_operand(test, 0) == counter || step_from(counter, ir_operand(test, 0));
        if (start && is_tested && always_steps(flow, loop, counter_index, is_rising))
            return at_most(is_rising ? bound - (uint64_t)start->integer : (uint64_t)start->integer - bound,
                           HOT_RUNS) +
                   1;
    }
    return HOT_RUNS;
}

static uint64_t most_turns(const Flow *flow, const Loop *loop) {
    const Inst *entry = flow_loop_entry(flow, loop);
    uint64_t turns = HOT_RUNS;
    FOR_EACH (block, loop->blocks)
        if (entry && ends_loop(flow, loop, block))
            turns = at_most(turns, turns_allowed_by(flow, loop, block->last, entry));
    return turns;
}

/* A cycle with several ways in is not among the loops. */
static bool has_hidden_cycle(const Flow *flow) {
    FOR_EACH (block, flow->order)
        FOR_EACH (predecessor, block->predecessors)
            if (flow->nodes[predecessor->id].position > block_index &&
                !flow_dominates(flow, block, predecessor))
                return true;
    return false;
}

static void measure_loops(Heat *heat, Node *node) {
    node->flow = flow_analyze(heat->arena, node->function);
    node->block_count = node->function->block_count;
    node->turns = ARENA_ARRAY(heat->arena, Turns, node->function->block_count);
    FOR_EACH (loop, node->flow->loops)
        node->turns[loop->header->id] =
            (Turns){most_turns(node->flow, loop), paths_print(heat, loop->header, node->flow, loop)};
}

static uint64_t runs_of_loop(const Node *node, const Loop *loop, uint64_t calls) {
    if (!loop || !calls)
        return calls;
    uint64_t entries = runs_of_loop(node, loop->parent, calls);
    Turns turns = node->turns[loop->header->id];
    uint64_t limit = !turns.each_prints ? HOT_RUNS : entries > RUNS_OF_OUTPUT ? entries : RUNS_OF_OUTPUT;
    return at_most(entries * turns.most, limit);
}

static uint64_t runs_of_block(const Node *node, const Block *block, uint64_t calls) {
    const FlowNode *place = &node->flow->nodes[block->id];
    return place->is_dead_end && !place->loop ? at_most(calls, 1) : runs_of_loop(node, place->loop, calls);
}

static void add_runs(Heat *heat, Node *node, uint64_t runs) {
    bool was_settled = node->runs <= node->passed_on;
    node->runs = at_most(node->runs + runs, HOT_RUNS);
    if (was_settled && node->runs > node->passed_on)
        VECTOR_PUSH(heat->arena, &heat->pending, node);
}

static Node *closures_like(Heat *heat, const Type *type) {
    return &heat->closures[type->elements.count % MOST_ARGUMENTS_TOLD_APART];
}

/* A deinit runs once for each object that is made. */
static void add_to_callees(Heat *heat, const Inst *inst, uint64_t runs) {
    const Method *deinit = heat->module->known_methods[METHOD_DEINIT];
    if (inst->opcode == OP_ALLOC_REF && deinit)
        add_runs(heat, &heat->methods[deinit->id], runs);
    if (inst->opcode == OP_GLOBAL_INIT && inst->global->initializer)
        add_runs(heat, &heat->functions[inst->global->initializer->id],
                 !heat->functions[inst->global->initializer->id].runs);
    if (!ir_is_call(inst))
        return;
    if (inst->callee == CALLEE_CLOSURE) {
        add_runs(heat, closures_like(heat, ir_operand(inst, 0)->type), runs);
    } else if (inst->callee == CALLEE_WITNESS || inst->callee == CALLEE_CLASS) {
        add_runs(heat, &heat->methods[inst->method->id], runs);
    } else if (inst->function->flags & FUNCTION_REFLECTS) {
        add_runs(heat, &heat->reflection, runs);
    } else {
        add_runs(heat, &heat->functions[inst->function->id], runs);
    }
}

static void pass_on(Heat *heat, Node *node) {
    uint64_t before = node->passed_on;
    while (node->passed_on < node->runs)
        node->passed_on = node->passed_on ? 2 * node->passed_on : 1;
    FOR_EACH (member, node->members)
        add_runs(heat, member, node->passed_on - before);
    if (!node->function)
        return;
    FOR_EACH (block, node->flow->order) {
        uint64_t more = runs_of_block(node, block, node->passed_on) - runs_of_block(node, block, before);
        for (const Inst *inst = block->first; more && inst; inst = inst->next)
            add_to_callees(heat, inst, more);
    }
}

static void add_function(Heat *heat, const Function *function) {
    Node *node = &heat->functions[function->id];
    node->function = function;
    measure_loops(heat, node);
    if (has_hidden_cycle(node->flow))
        add_runs(heat, node, HOT_RUNS);
    FOR_FUNCTION_INSTS (inst, function)
        if (inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK)
            VECTOR_PUSH(heat->arena, &closures_like(heat, inst->result->type)->members,
                        &heat->functions[inst->function->id]);
}

/* The library's own descriptions add little to the runtime's search for them, however often they run. */
static void add_implementation(Heat *heat, DispatchEntry entry) {
    Method *const *known = heat->module->known_methods;
    Node *node = &heat->functions[entry.implementation.function->id];
    VECTOR_PUSH(heat->arena, &heat->methods[entry.method->id].members, node);
    if (entry.method != known[METHOD_DESCRIPTION] && entry.method != known[METHOD_DEBUG_DESCRIPTION])
        return;
    if (entry.implementation.function->flags & FUNCTION_LIBRARY)
        add_runs(heat, node, 1);
    else
        VECTOR_PUSH(heat->arena, &heat->reflection.members, node);
}

Heat *heat_analyze(Arena *arena, const Module *module) {
    Heat *heat = ARENA_NEW(arena, Heat);
    heat->arena = arena;
    heat->module = module;
    heat->functions = ARENA_ARRAY(arena, Node, module->functions.count);
    heat->methods = ARENA_ARRAY(arena, Node, module->methods.count);
    FOR_EACH (function, module->reachable)
        if (function->entry)
            add_function(heat, function);
    FOR_EACH (entry, module->dispatch)
        if (entry.implementation.function)
            add_implementation(heat, entry);
    add_runs(heat, &heat->functions[module->main->id], 1);
    FOR_EACH (node, heat->pending)
        pass_on(heat, node);
    return heat;
}

bool heat_is_hot(const Heat *heat, const Block *block) {
    const Node *node = &heat->functions[block->function->id];
    if (block->id >= node->block_count)
        return node->runs >= HOT_RUNS;
    return runs_of_block(node, block, node->runs) >= HOT_RUNS;
}

bool heat_has_hot_block(const Heat *heat, const Function *function) {
    FOR_BLOCKS (block, function)
        if (heat_is_hot(heat, block))
            return true;
    return false;
}
