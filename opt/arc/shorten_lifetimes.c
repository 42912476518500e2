/* shorten_lifetimes.c: the pass `shorten-lifetimes`. Drops an `end_lifetime` at which nothing can die.
 *
 *     let row = rows[i]; if row.isEmpty { rows[i].append(node) }   =>   `row` is gone before the append
 *
 * Safe because on every path to the mark something else has come to hold all that the value holds, and no
 * release that shows has run since. In a program without a deinit it is enough that nothing on the way reads
 * a weak reference. Needs: value form. Keeps: the block graph. */
#include "ir/analysis/flow.h"
#include "ir/analysis/live_range.h"
#include "opt/arc/counts.h"
#include "opt/arc/lifetimes.h"
#include "opt/arc/semantics.h"
#include "opt/arc/summaries.h"
#include "opt/arc/uniqueness.h"
#include "opt/scalar/fold.h"

enum { MOST_INSTS_SEARCHED = 300 };

/* Why a mark may go. */
typedef enum Ground { GROUND_HELD, GROUND_UNSEEN } Ground;

typedef struct Search {
    Pass *pass;
    Ground ground;
    Value *identity;
    Value *whole; /* that it is a part of, or itself */
} Search;

static Value *whole_of(Pass *pass, Value *value) {
    value = counts_identity(pass, NULL, value);
    bool is_part = ir_defined_by(value, OP_EXTRACT) || ir_defined_by(value, OP_ENUM_PAYLOAD);
    return is_part ? whole_of(pass, ir_operand(value->inst, 0)) : value;
}

static bool is_operand(const Search *search, const Inst *inst, uint32_t index) {
    return counts_identity(search->pass, NULL, ir_operand(inst, index)) == search->identity;
}

static bool appends_all(const Inst *append) {
    const Value *source = ir_operand(append, APPEND_SOURCE);
    const Value *end = ir_operand(append, APPEND_END);
    int64_t start = 0;
    bool is_count = ir_defined_by(end, OP_BUFFER_COUNT)
                        ? ir_operand(end->inst, 0) == source
                        : ir_defined_by(source, OP_BUFFER_SET_COUNT) && ir_operand(source->inst, 1) == end;
    return is_count && fold_integer(ir_operand(append, APPEND_START), &start) && start == 0;
}

static bool finds_other_holder(const Search *search, const Inst *inst) {
    if (inst->result == search->whole)
        return inst->opcode == OP_BUFFER_ELEMENT || (inst->opcode == OP_LOAD && !(inst->flags & INST_TAKE));
    if (semantics_is_append(inst))
        return is_operand(search, inst, APPEND_TARGET) ||
               (is_operand(search, inst, APPEND_SOURCE) && appends_all(inst));
    return (inst->opcode == OP_STORE || uniqueness_is_tested(inst)) && is_operand(search, inst, 0);
}

static bool is_obstacle(const Search *search, const Inst *inst) {
    uint64_t obstacles = BEHAVIOUR_SEES_DEATHS | (search->ground == GROUND_HELD ? BEHAVIOUR_RELEASES : 0);
    return inst->opcode == OP_YIELD || summary_behaviour(search->pass, inst) & obstacles;
}

typedef enum Finding { FINDING_OPEN, FINDING_CLEAR, FINDING_BLOCKED } Finding;

static Finding search_back(const Search *search, const Block *block, const Inst *inst, uint32_t *steps) {
    Finding at_definition = search->ground == GROUND_UNSEEN ? FINDING_CLEAR : FINDING_BLOCKED;
    for (; inst; inst = inst->previous) {
        if (is_obstacle(search, inst) || ++*steps > MOST_INSTS_SEARCHED)
            return FINDING_BLOCKED;
        if (finds_other_holder(search, inst))
            return FINDING_CLEAR;
        if (inst->result == search->whole)
            return at_definition;
    }
    return !search->whole->inst && search->whole->block == block ? at_definition : FINDING_OPEN;
}

static bool may_drop(Pass *pass, Arena *arena, const Inst *mark, Ground ground) {
    Value *value = ir_operand(mark, 0);
    Search search = {pass, ground, counts_identity(pass, NULL, value), whole_of(pass, value)};
    BlockList blocks = {0};
    Map seen = {0};
    uint32_t steps = 0;
    VECTOR_PUSH(arena, &blocks, mark->block);
    FOR_EACH (block, blocks) {
        Finding finding = search_back(&search, block, block_index ? block->last : mark->previous, &steps);
        if (finding == FINDING_BLOCKED)
            return false;
        FOR_EACH (predecessor, block->predecessors)
            if (finding == FINDING_OPEN && map_add(arena, &seen, predecessor))
                VECTOR_PUSH(arena, &blocks, predecessor);
    }
    return true;
}

/* Optimization makes one value of several, and each brings its marks along. */
static uint32_t drop_early_marks(Pass *pass, Function *function, InstList marks) {
    LiveRange *range = live_range_new(pass->scratch, function);
    InstList early = {0};
    Map seen = {0};
    FOR_EACH (mark, marks) {
        Value *value = ir_operand(mark, 0);
        if (!map_add(pass->scratch, &seen, value))
            continue;
        bool is_lent =
            !value->inst && value->block == function->entry && value->ownership == OWNERSHIP_GUARANTEED;
        live_range_start(range, value);
        FOR_USES (use, value)
            live_range_extend(range, use->user);
        FOR_USES (use, value)
            if (use->user->opcode == OP_END_LIFETIME &&
                (is_lent || live_range_is_live_after(range, use->user)))
                VECTOR_PUSH(pass->scratch, &early, use->user);
    }
    FOR_EACH (mark, early)
        ir_erase(mark);
    return early.count;
}

/* A mark that is gone no longer stands in the way of those after it. */
static uint32_t drop_marks(Pass *pass, Function *function, Ground ground) {
    InstList marks = ir_collect(pass->scratch, function, OP_END_LIFETIME);
    if (!marks.count)
        return 0;
    uint32_t dropped = drop_early_marks(pass, function, marks);
    BlockList order = flow_reverse_post_order(pass->scratch, function);
    Arena arena = {0};
    FOR_EACH (block, order) {
        FOR_INSTS (inst, block) {
            if (inst->opcode == OP_END_LIFETIME && may_drop(pass, &arena, inst, ground)) {
                ir_erase(inst);
                dropped++;
            }
            arena_reset(&arena);
        }
    }
    arena_free(&arena);
    if (dropped)
        pass_changed(pass, function);
    return dropped;
}

static void drop_everywhere(Pass *pass, Ground ground) {
    uint32_t dropped = 0;
    FOR_EACH (function, pass->module->reachable)
        dropped += drop_marks(pass, function, ground);
    pass_count(pass, "lifetimes shortened", dropped);
    if (dropped)
        summaries_update(pass);
}

/* The second round sees summaries without the marks that the first dropped. Unseen deaths come last, since
 * only while each death has a mark is a holder known to be alive. */
void shorten_lifetimes(Pass *pass) {
    if (!lifetimes_any_observable(pass))
        return;
    drop_everywhere(pass, GROUND_HELD);
    drop_everywhere(pass, GROUND_HELD);
    if (!lifetimes_any_deinit(pass))
        drop_everywhere(pass, GROUND_UNSEEN);
}
