/* flow.c: block order, dominators (by Cooper, Harvey and Kennedy's iteration) and natural loops. */
#include "ir/analysis/flow.h"

typedef struct Visit {
    Block *block;
    uint32_t remaining; /* children not yet visited */
} Visit;

typedef VECTOR(Visit) VisitStack;

static uint32_t successor_count(const Block *block) {
    return block->last ? block->last->successor_count : 0;
}

BlockList flow_reverse_post_order(Arena *arena, const Function *function) {
    uint32_t first = function->block_count;
    Block **order = ARENA_ARRAY(arena, Block *, function->block_count);
    bool *is_seen = ARENA_ARRAY(arena, bool, function->block_count);
    VisitStack stack = {0};
    if (function->entry)
        VECTOR_PUSH(arena, &stack, (Visit){function->entry, successor_count(function->entry)});
    while (stack.count) {
        Visit *top = &VECTOR_LAST(&stack);
        if (top->remaining == 0) {
            order[--first] = VECTOR_POP(&stack).block;
            continue;
        }
        /* Last successor first, so that the order keeps the branches as they are written. */
        Block *successor = top->block->last->successors[--top->remaining];
        if (!is_seen[successor->id] && successor != function->entry) {
            is_seen[successor->id] = true;
            VECTOR_PUSH(arena, &stack, (Visit){successor, successor_count(successor)});
        }
    }
    uint32_t count = function->block_count - first;
    return (BlockList){order + first, count, count};
}

static Block *common_dominator(const Flow *flow, Block *left, Block *right) {
    while (left != right) {
        if (flow->nodes[left->id].position > flow->nodes[right->id].position)
            left = flow->nodes[left->id].dominator;
        else
            right = flow->nodes[right->id].dominator;
    }
    return left;
}

static bool refine_dominators(Flow *flow) {
    bool changed = false;
    for (uint32_t i = 1; i < flow->order.count; i++) {
        Block *block = flow->order.items[i];
        Block *dominator = NULL;
        /* Later predecessors lie deeper, so starting from them keeps a long chain of exits linear. */
        for (uint32_t j = block->predecessors.count; j-- > 0;) {
            Block *predecessor = block->predecessors.items[j];
            if (predecessor == flow->order.items[0] || flow->nodes[predecessor->id].dominator)
                dominator = dominator ? common_dominator(flow, dominator, predecessor) : predecessor;
        }
        changed |= flow->nodes[block->id].dominator != dominator;
        flow->nodes[block->id].dominator = dominator;
    }
    return changed;
}

/* A dominator precedes its subtree in the order, so sizes add up backwards and intervals go out forwards. */
static void number_dominator_tree(Arena *arena, Flow *flow) {
    for (uint32_t i = flow->order.count; i-- > 0;) {
        FlowNode *node = &flow->nodes[flow->order.items[i]->id];
        node->leave++;
        if (node->dominator)
            flow->nodes[node->dominator->id].leave += node->leave;
    }
    FOR_EACH (block, flow->order) {
        FlowNode *node = &flow->nodes[block->id];
        if (node->dominator) {
            FlowNode *parent = &flow->nodes[node->dominator->id];
            BlockList *siblings = &parent->dominated;
            node->enter = siblings->count ? flow->nodes[VECTOR_LAST(siblings)->id].leave : parent->enter + 1;
            VECTOR_PUSH(arena, siblings, block);
        }
        node->leave += node->enter;
    }
}

bool flow_dominates(const Flow *flow, const Block *above, const Block *below) {
    const FlowNode *outer = &flow->nodes[above->id];
    const FlowNode *inner = &flow->nodes[below->id];
    return above == below ||
           (inner->is_reachable && outer->enter <= inner->enter && inner->enter < outer->leave);
}

/* Walks back from the back edges. Inner loops are already found, and are stepped over whole. */
static void find_loop(Arena *arena, Flow *flow, Block *header) {
    BlockList pending = {0};
    FOR_EACH (predecessor, header->predecessors)
        if (flow_dominates(flow, header, predecessor))
            VECTOR_PUSH(arena, &pending, predecessor);
    if (!pending.count)
        return;
    Loop *loop = ARENA_NEW(arena, Loop);
    loop->header = header;
    flow->nodes[header->id].loop = loop;
    while (pending.count) {
        Block *block = VECTOR_POP(&pending);
        Loop *outermost = flow->nodes[block->id].loop;
        while (outermost && outermost->parent)
            outermost = outermost->parent;
        if (outermost == loop || !flow->nodes[block->id].is_reachable)
            continue;
        if (outermost) {
            outermost->parent = loop;
            block = outermost->header;
        } else {
            flow->nodes[block->id].loop = loop;
        }
        FOR_EACH (predecessor, block->predecessors)
            VECTOR_PUSH(arena, &pending, predecessor);
    }
}

static void find_loops(Arena *arena, Flow *flow) {
    for (uint32_t i = flow->order.count; i-- > 0;)
        find_loop(arena, flow, flow->order.items[i]);
    FOR_EACH (block, flow->order) {
        Loop *innermost = flow->nodes[block->id].loop;
        if (innermost && innermost->header == block) {
            innermost->depth = innermost->parent ? innermost->parent->depth + 1 : 1;
            VECTOR_PUSH(arena, &flow->loops, innermost);
        }
        for (Loop *loop = innermost; loop; loop = loop->parent)
            VECTOR_PUSH(arena, &loop->blocks, block);
    }
}

static void find_dead_ends(Flow *flow) {
    for (uint32_t i = flow->order.count; i-- > 0;) {
        const Block *block = flow->order.items[i];
        const Inst *last = block->last;
        if (!last)
            continue;
        bool is_dead_end = last->successor_count || last->opcode == OP_TRAP || last->opcode == OP_UNREACHABLE;
        for (uint32_t j = 0; j < last->successor_count; j++)
            is_dead_end &= flow->nodes[last->successors[j]->id].is_dead_end;
        flow->nodes[block->id].is_dead_end = is_dead_end;
    }
}

Flow *flow_analyze(Arena *arena, const Function *function) {
    Flow *flow = ARENA_NEW(arena, Flow);
    flow->order = flow_reverse_post_order(arena, function);
    flow->nodes = ARENA_ARRAY(arena, FlowNode, function->block_count);
    FOR_EACH (block, flow->order)
        flow->nodes[block->id] = (FlowNode){.is_reachable = true, .position = block_index};
    while (refine_dominators(flow))
        continue;
    number_dominator_tree(arena, flow);
    find_loops(arena, flow);
    find_dead_ends(flow);
    return flow;
}

bool flow_loop_contains(const Flow *flow, const Loop *loop, const Block *block) {
    const Loop *inner = flow->nodes[block->id].loop;
    while (inner && inner->depth > loop->depth)
        inner = inner->parent;
    return inner == loop;
}

Inst *flow_loop_entry(const Flow *flow, const Loop *loop) {
    Inst *entry = NULL;
    FOR_EACH (predecessor, loop->header->predecessors) {
        if (flow_loop_contains(flow, loop, predecessor))
            continue;
        if (entry)
            return NULL;
        entry = predecessor->last;
    }
    return entry;
}
