/* coroutines.h: an accessor that was not inlined becomes two routines: one up to its yield, and one for the
 * rest. Their slots, and the values that the second needs from the first, lie in a frame on the heap. */
#pragma once

#include "jit/generate/emitter.h"

/* Call these before and after the blocks of the first routine; the second one in its prologue. */
void generate_begin_coroutine(Emitter *emitter);
void generate_make_frame(Emitter *emitter);
Expr generate_frame_slot(Emitter *emitter, uint32_t size);
/* Keeps a value that has just been defined, if the rest needs it. */
void generate_keep_in_frame(Emitter *emitter, const Value *value);
/* Whether the block belongs to the routine that is being emitted. */
bool generate_includes_block(const Emitter *emitter, const Block *block);

/* body.c */
void generate_prepare_body(Emitter *emitter);
void generate_blocks(Emitter *emitter);
