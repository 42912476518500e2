/* common_values.c: the pass `common-values`. Walks the dominator tree, and drops an instruction that a
 * dominating one has already computed or checked, and a test that a dominating test has already decided. */
#include "ir/analysis/flow.h"
#include "opt/scalar/fold.h"
#include "opt/scalar/origin.h"

/* How many earlier instructions with the same opcode and operands are compared. */
enum { MOST_COMPARISONS = 8 };

typedef struct Earlier {
    Inst *inst;
    Block *scope;    /* it holds in the blocks that this dominates */
    int64_t outcome; /* of a test */
    struct Earlier *next;
} Earlier;

typedef struct Table {
    Arena *arena;
    const Flow *flow;
    BytesMap computed;
    Map tested; /* by subject */
} Table;

typedef struct Key {
    uint64_t opcode;
    uint64_t immediate;
    const void *first;
    const void *second;
} Key;

static Key key_of(const Inst *inst) {
    return (Key){inst->opcode, inst->index + (uint64_t)inst->integer,
                 inst->operand_count ? (const void *)ir_operand(inst, 0)
                 : inst->result      ? inst->result->type
                                     : NULL,
                 inst->operand_count > 1 ? ir_operand(inst, 1) : NULL};
}

/* A value that owns its operands is not shared: that would keep them alive longer. */
static bool is_repeatable(const Inst *inst) {
    const OpcodeInfo *info = opcode_info(inst->opcode);
    if (inst->opcode == OP_GLOBAL_INIT)
        return true;
    /* An address that was taken earlier would not keep its object from being freed and the place reused. */
    if (inst->opcode == OP_BITCAST &&
        (type_is_class(ir_operand(inst, 0)->type) || ir_operand(inst, 0)->type->kind == TYPE_EXISTENTIAL))
        return false;
    if (inst->opcode == OP_EXISTENTIAL_IS || inst->opcode == OP_EXISTENTIAL_VALUE ||
        inst->opcode == OP_ENUM_TAG)
        return ir_operand(inst, 0)->type->kind != TYPE_ADDRESS;
    return info->result != RESULT_OWNED && inst->operand_count <= 2 && inst->opcode != OP_BUFFER_CAPACITY &&
           (info->effects & ~(uint32_t)(EFFECT_GUARDED | EFFECT_TRAPS)) == 0;
}

static bool merge_with_earlier(Table *table, Inst *inst) {
    Key key = key_of(inst);
    Earlier *first = bytes_map_get(&table->computed, &key, sizeof key);
    uint32_t comparisons = 0;
    for (const Earlier *earlier = first; earlier && comparisons++ < MOST_COMPARISONS;
         earlier = earlier->next) {
        if (flow_dominates(table->flow, earlier->scope, inst->block) &&
            origin_same_operation(earlier->inst, inst)) {
            if (inst->result)
                ir_replace_uses(inst->result, earlier->inst->result);
            ir_erase(inst);
            return true;
        }
    }
    Earlier *entry = arena_copy(table->arena, &(Earlier){inst, inst->block, 0, first}, sizeof(Earlier));
    bytes_map_put(table->arena, &table->computed, arena_copy(table->arena, &key, sizeof key), sizeof key,
                  entry);
    return false;
}

static void note_outcome(Table *table, Block *block) {
    Inst *test = block->predecessors.count == 1 ? block->predecessors.items[0]->last : NULL;
    if (!test || !fold_is_test(test) || ir_operand(test, 0)->type->kind == TYPE_ADDRESS)
        return;
    uint32_t index = 0;
    while (test->successors[index] != block)
        index++;
    if (test->opcode != OP_COND_BR && index >= test->case_count)
        return;
    Earlier entry = {test, block, test->opcode == OP_COND_BR ? index == 0 : test->cases[index],
                     map_get(&table->tested, ir_operand(test, 0))};
    map_put(table->arena, &table->tested, ir_operand(test, 0),
            arena_copy(table->arena, &entry, sizeof entry));
}

static const Earlier *known_outcome(const Table *table, const Inst *test) {
    const Earlier *earlier = map_get(&table->tested, ir_operand(test, 0));
    for (uint32_t comparisons = 0; earlier && comparisons < MOST_COMPARISONS;
         comparisons++, earlier = earlier->next)
        if (flow_dominates(table->flow, earlier->scope, test->block))
            return earlier;
    return NULL;
}

static bool visit(Table *table, Block *block) {
    bool changed = false;
    note_outcome(table, block);
    FOR_INSTS (inst, block) {
        const Earlier *decided =
            fold_is_test(inst) || inst->opcode == OP_TRAP_IF ? known_outcome(table, inst) : NULL;
        if (decided && fold_is_test(inst)) {
            fold_branch(inst, fold_successor(inst, decided->outcome));
            changed = true;
        } else if (decided && !decided->outcome) {
            ir_erase(inst);
            changed = true;
        } else if (is_repeatable(inst)) {
            /* Sharing constants alone opens nothing up for the other passes. */
            bool is_constant = inst->result && origin_is_constant(inst->result);
            changed |= merge_with_earlier(table, inst) && !is_constant;
        }
    }
    return changed;
}

bool merge_common_values(Pass *pass, Function *function) {
    Table table = {.arena = pass->scratch, .flow = flow_analyze(pass->scratch, function)};
    bool changed = false;
    BlockList pending = {0};
    VECTOR_PUSH(pass->scratch, &pending, function->entry);
    while (pending.count) {
        Block *block = VECTOR_POP(&pending);
        changed |= visit(&table, block);
        FOR_EACH (dominated, table.flow->nodes[block->id].dominated)
            VECTOR_PUSH(pass->scratch, &pending, dominated);
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
