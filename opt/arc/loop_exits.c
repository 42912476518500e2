/* loop_exits.c: a walk that ends in a write, as an insertion does, then retains only the node that it found.
 */
#include "opt/arc/loop_exits.h"

#include "ir/cloner.h"

enum { MOST_VALUES = 64 };

typedef struct Splitter {
    Placement *placement;
    Arena *arena;
    const Loop *loop;
    Map reached;
    Map versions; /* (value, exit) to its version there */
    LoopExits exits;
} Splitter;

static bool is_inside(const Splitter *splitter, const Block *block) {
    return flow_loop_contains(splitter->placement->flow, splitter->loop, block);
}

static bool is_part(const Inst *inst) {
    return inst && opcode_info(inst->opcode)->result == RESULT_PROJECTS && !(ir_effects(inst) & EFFECT_READS);
}

static Value *reached_through(const Use *use) {
    const Inst *user = use->user;
    if (user->opcode == OP_BR)
        return user->successors[0]->arguments.items[ir_use_index(use)];
    bool leads_on = is_part(user) || user->opcode == OP_LOAD || user->opcode == OP_LOAD_BORROW ||
                    user->opcode == OP_RETYPE || user->opcode == OP_ENUM;
    bool is_counted =
        leads_on && (user->result->ownership != OWNERSHIP_NONE || user->result->type->kind == TYPE_ADDRESS);
    return is_counted && ir_use_index(use) == 0 ? user->result : NULL;
}

/* The first block after the loop that every path to this one goes through. */
static Block *exit_towards(const Splitter *splitter, Block *block) {
    const FlowNode *nodes = splitter->placement->flow->nodes;
    while (!is_inside(splitter, nodes[block->id].dominator))
        block = nodes[block->id].dominator;
    return block;
}

static Value *version_at(Splitter *splitter, Block *exit, Value *value) {
    Value *version = map_get_pair(&splitter->versions, value, exit);
    if (version)
        return version;
    if (is_part(value->inst)) {
        Value *whole = version_at(splitter, exit, ir_operand(value->inst, 0));
        Builder builder = builder_after(whole->inst);
        Cloner cloner = {.scratch = splitter->arena, .target = exit->function};
        cloner_map(&cloner, ir_operand(value->inst, 0), whole);
        version = cloner_copy(&cloner, &builder, value->inst)->result;
    } else {
        Builder builder = builder_at_start(exit, exit->first->site);
        version = build_value(&builder, OP_COPY_VALUE, value->type, VALUES(value));
    }
    placement_number(version->inst);
    VECTOR_PUSH(splitter->arena, &splitter->exits.added, version->inst);
    map_put_pair(splitter->arena, &splitter->versions, value, exit, version);
    return version;
}

LoopExits loop_exits_copy(Placement *placement, Value *argument) {
    Splitter splitter = {placement, placement->pass->scratch,
                         .loop = placement->flow->nodes[argument->block->id].loop};
    ValueList values = {0};
    VECTOR_PUSH(splitter.arena, &values, argument);
    map_add(splitter.arena, &splitter.reached, argument);
    FOR_EACH (value, values) {
        FOR_USES (use, value) {
            Value *next = reached_through(use);
            if (!is_inside(&splitter, use->user->block))
                VECTOR_PUSH(splitter.arena, &splitter.exits.redirections, (Redirection){use, value});
            else if (next && (next->type->kind != TYPE_ADDRESS || is_part(next->inst)) &&
                     values.count < MOST_VALUES && map_add(splitter.arena, &splitter.reached, next))
                VECTOR_PUSH(splitter.arena, &values, next);
        }
    }
    FOR_EACH (late, splitter.exits.redirections)
        ir_set_operand(late.use->user, ir_use_index(late.use),
                       version_at(&splitter, exit_towards(&splitter, late.use->user->block), late.original));
    return splitter.exits;
}

void loop_exits_undo(LoopExits exits) {
    FOR_EACH (late, exits.redirections)
        ir_set_operand(late.use->user, ir_use_index(late.use), late.original);
    while (exits.added.count)
        ir_erase(VECTOR_POP(&exits.added));
}
