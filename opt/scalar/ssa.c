/* ssa.c: SSA construction on demand. Walks back from each use, notes a merge at every join it passes, drops
 * the merges that join only one value, and makes block arguments of the rest. */
#include "opt/scalar/ssa.h"

typedef struct SsaDefinition {
    Value *value; /* NULL while it is a merge */
    Block *block;
    struct SsaDefinition **incoming; /* of a merge, by predecessor */
    struct SsaDefinition *same_as;
} SsaDefinition;

static SsaDefinition *new_definition(SsaVariable *variable, SsaDefinition contents) {
    return arena_copy(variable->arena, &contents, sizeof contents);
}

void ssa_define(SsaVariable *variable, const Block *block, Value *value) {
    map_put(variable->arena, &variable->at_end, block,
            new_definition(variable, (SsaDefinition){.value = value}));
}

void ssa_request(SsaVariable *variable, Inst *user, uint32_t operand) {
    VECTOR_PUSH(variable->arena, &variable->requests, (SsaRequest){user, operand, NULL});
}

static SsaDefinition *definition_at_join(SsaVariable *variable, Block *block) {
    SsaDefinition *definition = new_definition(variable, (SsaDefinition){.block = block});
    if (block->predecessors.count) {
        VECTOR_PUSH(variable->arena, &variable->merges, definition);
    } else {
        Builder builder = builder_at_start(block, block->first->site);
        definition->value = build_value(&builder, OP_PLACEHOLDER, variable->type, NO_VALUES);
    }
    return definition;
}

static SsaDefinition *definition_at_start(SsaVariable *variable, Block *block) {
    Block *top = block;
    SsaDefinition *definition = map_get(&variable->at_start, top);
    while (!definition) {
        if (top->predecessors.count != 1) {
            definition = definition_at_join(variable, top);
            break;
        }
        definition = map_get(&variable->at_end, top->predecessors.items[0]);
        if (!definition) {
            top = top->predecessors.items[0];
            definition = map_get(&variable->at_start, top);
        }
    }
    for (; block != top; block = block->predecessors.items[0])
        map_put(variable->arena, &variable->at_start, block, definition);
    map_put(variable->arena, &variable->at_start, top, definition);
    return definition;
}

static void find_incoming(SsaVariable *variable, SsaDefinition *merge) {
    merge->incoming = ARENA_ARRAY(variable->arena, SsaDefinition *, merge->block->predecessors.count);
    FOR_EACH (predecessor, merge->block->predecessors) {
        SsaDefinition *definition = map_get(&variable->at_end, predecessor);
        merge->incoming[predecessor_index] =
            definition ? definition : definition_at_start(variable, predecessor);
    }
}

static SsaDefinition *resolve(SsaDefinition *definition) {
    SsaDefinition *root = definition;
    while (root->same_as)
        root = root->same_as;
    while (definition->same_as) {
        SsaDefinition *next = definition->same_as;
        definition->same_as = root;
        definition = next;
    }
    return root;
}

/* The one definition, other than itself, that a merge joins. */
static SsaDefinition *only_incoming(SsaDefinition *merge) {
    SsaDefinition *only = NULL;
    for (uint32_t i = 0; i < merge->block->predecessors.count; i++) {
        SsaDefinition *incoming = resolve(merge->incoming[i]);
        if (incoming == merge || incoming == only)
            continue;
        if (only)
            return NULL;
        only = incoming;
    }
    return only;
}

static void drop_needless_merges(SsaVariable *variable) {
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t i = variable->merges.count; i-- > 0;) {
            SsaDefinition *merge = variable->merges.items[i];
            if (!merge->same_as) {
                merge->same_as = only_incoming(merge);
                changed |= merge->same_as != NULL;
            }
        }
    }
}

void ssa_finish(SsaVariable *variable) {
    for (uint32_t i = 0; i < variable->requests.count; i++) {
        SsaRequest *request = &variable->requests.items[i];
        request->definition = definition_at_start(variable, request->user->block);
    }
    FOR_EACH (merge, variable->merges)
        find_incoming(variable, merge);
    drop_needless_merges(variable);
    FOR_EACH (merge, variable->merges)
        if (!merge->same_as)
            merge->value = ir_add_argument(merge->block, variable->type);
    FOR_EACH (merge, variable->merges)
        if (!merge->same_as)
            FOR_EACH (predecessor, merge->block->predecessors)
                ir_append_operand(predecessor->last, resolve(merge->incoming[predecessor_index])->value);
    FOR_EACH (request, variable->requests)
        ir_set_operand(request.user, request.operand, resolve(request.definition)->value);
}
