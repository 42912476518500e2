/* preheader.h: code that runs just before a loop, and only if the loop's body is about to. Ownership form. */
#pragma once

#include "ir/analysis/flow.h"
#include "ir/builder.h"

typedef struct Preheader {
    Arena *arena;
    const Flow *flow;
    const Loop *loop;
    uint32_t block_count; /* of the blocks that `flow` knows */
    Inst *entry;          /* the one branch into the loop */
    Block *body;          /* the first block that is certain to run after the code */
    Inst *taken;          /* the code goes before this branch; NULL until there is some */
    Inst *skipped;        /* the branch that goes round it, if the header may leave the loop at once */
} Preheader;

/* False if the loop has several entries. */
bool preheader_find(Preheader *preheader);
bool preheader_loop_contains(const Preheader *preheader, const Block *block);
/* Whether every path from `body` comes to a block of the set before it leaves the loop or goes round it. */
bool preheader_always_leads_to(const Preheader *preheader, const Map *blocks);

Builder preheader_builder(Preheader *preheader);
/* What the header's argument starts as, for code in the preheader. It may be replaced once, by consuming it.
 */
Value *preheader_incoming(Preheader *preheader, const Value *argument);
void preheader_replace_incoming(Preheader *preheader, const Value *argument, Value *value);
/* What the builder adds next runs only if the condition holds. Gives the branch that goes round it. */
Inst *preheader_guard(Builder *builder, Value *condition);
