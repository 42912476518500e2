/* flow.h: the shape of a function's block graph: order, dominators and loops. Valid until an edge changes. */
#pragma once

#include "ir/ir.h"

typedef struct Loop {
    Block *header;
    struct Loop *parent;
    BlockList blocks; /* in reverse post-order, those of inner loops included */
    uint32_t depth;   /* 1 for an outermost loop */
} Loop;

typedef struct FlowNode {
    bool is_reachable;
    uint32_t position; /* in `order` */
    Block *dominator;  /* immediate; NULL for the entry */
    BlockList dominated;
    uint32_t enter; /* the interval of its subtree in a walk of the dominator tree */
    uint32_t leave;
    Loop *loop;       /* innermost, or NULL */
    bool is_dead_end; /* every path from it ends in `trap` or `unreachable` */
} FlowNode;

typedef struct Flow {
    BlockList order;      /* the reachable blocks in reverse post-order */
    FlowNode *nodes;      /* by block id */
    VECTOR(Loop *) loops; /* outer ones first */
} Flow;

BlockList flow_reverse_post_order(Arena *arena, const Function *function);
Flow *flow_analyze(Arena *arena, const Function *function);
/* A block dominates itself. */
bool flow_dominates(const Flow *flow, const Block *above, const Block *below);
bool flow_loop_contains(const Flow *flow, const Loop *loop, const Block *block);
/* The `br` by which the loop is entered; NULL if there are several. */
Inst *flow_loop_entry(const Flow *flow, const Loop *loop);
