/* live_range.h: where a value must be alive: up to its own uses and those of all that borrow from it. */
#pragma once

#include "ir/ir.h"

/* The value that goes on depending on the operand after this use, or NULL. That is: a projection, unless it
 * is a trivial value; a `retype`, `aggregate` or `enum` that is guaranteed; a block argument that is
 * guaranteed or an address; the address from `begin_apply` and the token from `begin_access`; a closure that
 * captures an address. */
Value *live_range_borrower(const Use *use);

typedef struct LiveBlock {
    uint32_t epoch;
    bool is_live_in;
    bool is_live_out;
    Inst *last_user; /* NULL if the block has no use */
} LiveBlock;

/* One range at a time. Computing one takes time in proportion to its size, not to the function's. */
typedef struct LiveRange {
    Arena *arena;
    Value *value;
    VECTOR(Use *) uses;      /* of the value and of its borrowers */
    ValueList borrowers;     /* direct or not */
    BlockList blocks;        /* the defining block, then those that it is live into */
    bool escapes_definition; /* some use is not dominated by the definition */

    uint32_t epoch;
    LiveBlock *live_blocks;
    uint32_t *value_epochs;
    uint32_t value_count;
} LiveRange;

/* Numbers the instructions. Blocks may not be added while the result is in use. An instruction added later
 * needs the `position` of its neighbour if it uses a value that is yet to be asked about. */
LiveRange *live_range_new(Arena *arena, const Function *function);
/* From all the uses of `value` and its borrowers. */
void live_range_compute(LiveRange *range, Value *value);

/* The same in steps, to leave out or add uses: start, then any number of the other two. */
void live_range_start(LiveRange *range, Value *value);
/* Adds the use, and all uses of whatever borrows through it. */
void live_range_add_use(LiveRange *range, Use *use);
/* Makes the value live up to `user`. */
void live_range_extend(LiveRange *range, Inst *user);

LiveBlock live_range_in(const LiveRange *range, const Block *block);
/* Whether the value is defined once `inst` has run, and some use can follow. */
bool live_range_is_live_after(const LiveRange *range, const Inst *inst);
/* Whether the value is defined before `inst`, and `inst` or something after it uses it. */
bool live_range_is_live_before(const LiveRange *range, const Inst *inst);
