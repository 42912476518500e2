/* cloner.h: copies code, substituting types. Inlining and every kind of specialization use it. */
#pragma once

#include "ir/builder.h"

typedef struct Cloner {
    Arena *scratch;
    Function *target;
    TypeList substitutions; /* empty keeps the types */
    const Site *inlined_at; /* the call that is being inlined, or NULL */
    Map copies; /* of values, blocks, types and sites; a value or block without one stands for itself */
} Cloner;

void cloner_map(Cloner *cloner, const Value *original, Value *copy);
Value *cloner_value(const Cloner *cloner, Value *original);
Block *cloner_block(const Cloner *cloner, Block *original);
const Type *cloner_type(Cloner *cloner, const Type *type);

/* Copies one instruction, and maps its result. */
Inst *cloner_copy(Cloner *cloner, Builder *builder, const Inst *original);
/* Copies blocks that are given in reverse post-order. The first one's code goes to the end of `start`, and
 * its arguments must be mapped already. */
void cloner_copy_blocks(Cloner *cloner, BlockList blocks, Block *start);
/* Copies a whole body to the end of `start`, with these values for its parameters. Gives the new blocks in
 * reverse post-order, `start` first. */
BlockList cloner_copy_body(Cloner *cloner, const Function *source, ValueList arguments, Block *start);
