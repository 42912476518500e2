/* semantic_arc.c: the pass `semantic-arc`. Removes every copy that a borrow can stand in for.
 *
 *     %c = copy_value %x; use %c; destroy_value %c   =>   use %x
 *     %v = load %a; use %v; destroy_value %v         =>   %v = load_borrow %a; use %v
 *
 * It forgets all copies and destroys, turns what owners it can into borrowers, and places ownership afresh.
 * Safe because each observable destroy stays a use where it stood, and a borrower's object is held by
 * something else throughout, so no deinit moves. Needs: ownership form. Keeps: that, and the block graph. */
#include "opt/arc/borrowing.h"
#include "opt/arc/lifetimes.h"
#include "opt/arc/loop_exits.h"
#include "opt/arc/remarks.h"

/* Copying a buffer out of a loop would leave it shared with what the loop borrowed it from. */
static bool borrow_argument(Borrowing *borrowing, Value *argument) {
    Placement *placement = borrowing->placement;
    const Loop *loop = placement->flow->nodes[argument->block->id].loop;
    if (borrowing_try(borrowing, argument))
        return true;
    if (!loop || loop->header != argument->block || argument->ownership != OWNERSHIP_OWNED ||
        borrowing->has_detached_parts || borrowing_holds_buffer(placement->pass->types, argument->type))
        return false;
    LoopExits exits = loop_exits_copy(placement, argument);
    bool borrows = exits.added.count && borrowing_try(borrowing, argument);
    if (!borrows)
        loop_exits_undo(exits);
    return borrows;
}

static void borrow_in_order(Borrowing *borrowing) {
    Pass *pass = borrowing->placement->pass;
    FOR_EACH (block, borrowing->placement->flow->order) {
        FOR_EACH (argument, block->arguments)
            if (borrow_argument(borrowing, argument))
                pass_count(pass, "arguments borrowed", 1);
        InstList insts = {0};
        FOR_INSTS (inst, block)
            if (inst->result && inst->result->ownership == OWNERSHIP_OWNED)
                VECTOR_PUSH(pass->scratch, &insts, inst);
        FOR_EACH (inst, insts)
            if (inst->block && (inst->opcode == OP_LOAD || borrowing->has_detached_parts) &&
                borrowing_try(borrowing, inst->result))
                pass_count(pass, "values borrowed", 1);
    }
}

bool optimize_ownership(Pass *pass, Function *function) {
    lifetimes_make_implicit(pass, function);
    Placement placement = placement_start(pass, function);
    Borrowing borrowing = {.placement = &placement, .aliasing = {.pass = pass, .function = function}};
    borrow_in_order(&borrowing);
    placement_detach_parts(&placement);
    borrowing.has_detached_parts = true;
    borrow_in_order(&borrowing);
    placement_finish(&placement);
    remarks_explain_copies(pass, function, &borrowing.obstacles);
    return true;
}
