/* flow_test.c: block edits, dominators, loops and live ranges, on one function with a nested loop. */
#include "ir/analysis/flow.h"
#include "ir/analysis/live_range.h"
#include "ir/builder.h"
#include "ir/parse.h"
#include "ir/verify.h"

#include <criterion/criterion.h>

static const char text[] = "func @f(%pair: @owned (String, Int), %flag: Bool) -> String {\n"
                           "entry:\n"
                           "  %name = extract %pair, 0 : String\n"
                           "  %count = extract %pair, 1 : Int\n"
                           "  br outer(%count)\n"
                           "outer(%round: Int):\n"
                           "  br inner\n"
                           "inner:\n"
                           "  switch_value %round, 0: repeat, 1: restart, 2: failed, done\n"
                           "repeat:\n"
                           "  br inner\n"
                           "restart:\n"
                           "  br outer(%round)\n"
                           "failed:\n"
                           "  trap \"failed\"\n"
                           "done:\n"
                           "  return %name\n"
                           "}\n";

enum { ENTRY, OUTER, INNER, REPEAT, RESTART, FAILED, DONE, BLOCK_COUNT };

static Arena arena;
static Function *function;
static Block *blocks[BLOCK_COUNT];

static void read_function(void) {
    Module *module = module_new(&arena);
    cr_assert(ir_parse_module(module, source_add(module->sources, "f.air", text, sizeof text - 1, false)));
    function = module->functions.items[0];
    FOR_BLOCKS (block, function)
        blocks[block->id] = block;
}

static void free_function(void) {
    arena_free(&arena);
}

TestSuite(flow, .init = read_function, .fini = free_function);

Test(flow, finds_dominators) {
    const Flow *flow = flow_analyze(&arena, function);
    cr_expect_eq(flow->nodes[DONE].dominator, blocks[INNER]);
    cr_expect(flow_dominates(flow, blocks[OUTER], blocks[RESTART]));
    cr_expect_not(flow_dominates(flow, blocks[REPEAT], blocks[INNER]));
    cr_expect_not(flow_dominates(flow, blocks[REPEAT], blocks[RESTART]));
}

Test(flow, nests_loops) {
    const Flow *flow = flow_analyze(&arena, function);
    cr_assert_eq(flow->loops.count, 2);
    const Loop *outer = flow->loops.items[0];
    const Loop *inner = flow->loops.items[1];
    cr_expect_eq(inner->parent, outer);
    cr_expect_eq(outer->blocks.count, 4);
    cr_expect(flow_loop_contains(flow, outer, blocks[REPEAT]));
    cr_expect_not(flow_loop_contains(flow, inner, blocks[RESTART]));
    cr_expect(flow->nodes[FAILED].is_dead_end);
    cr_expect_not(flow->nodes[INNER].is_dead_end);
}

Test(flow, keeps_a_value_live_for_its_projections) {
    LiveRange *range = live_range_new(&arena, function);
    live_range_compute(range, function->parameters.items[0]);
    cr_expect_eq(range->borrowers.count, 1, "a trivial field borrows nothing");
    cr_expect(live_range_in(range, blocks[REPEAT]).is_live_out);
    cr_expect_not(live_range_in(range, blocks[FAILED]).is_live_in);
    cr_expect(live_range_is_live_before(range, blocks[DONE]->last));
    cr_expect_not(live_range_is_live_after(range, blocks[DONE]->last));
}

Test(flow, splits_a_block) {
    Block *tail = ir_split_block(blocks[ENTRY]->last);
    Builder builder = builder_at_end(blocks[ENTRY], NULL);
    build_br(&builder, tail, NO_VALUES);
    cr_expect_eq(VECTOR_LAST(&blocks[OUTER]->predecessors), tail);
    cr_expect_null(ir_verify(&arena, function));
}

Test(flow, removes_an_argument_with_its_operands) {
    ir_replace_uses(blocks[OUTER]->arguments.items[0], ir_operand(blocks[ENTRY]->last, 0));
    ir_remove_argument(blocks[OUTER], 0);
    cr_expect_eq(blocks[RESTART]->last->operand_count, 0);
    cr_expect_null(ir_verify(&arena, function));
}

Test(flow, erases_a_loop_that_nothing_reaches) {
    ir_erase(blocks[ENTRY]->last);
    Builder builder = builder_at_end(blocks[ENTRY], NULL);
    build_br(&builder, blocks[DONE], NO_VALUES);
    cr_expect(ir_erase_unreachable_blocks(function));
    cr_expect_eq(blocks[ENTRY]->next, blocks[DONE]);
    cr_expect_null(ir_verify(&arena, function));
}
