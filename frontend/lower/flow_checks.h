/* flow_checks.h: mistakes that depend on the paths through a function. Lowering notes what happens in each
 * block, and the notes are judged once the block graph is complete. */
#pragma once

#include "frontend/lower/emitter.h"

/* A new bit for a variable, stored property or `self` that has no value from here on. A tuple gets one for
 * each element. */
Tracked flow_track(Emitter *out, const Decl *subject);
void flow_note_use(Emitter *out, Tracked tracked);
/* A use that is described as `occasion` if it comes too early: "the initializer returns". */
void flow_note_requirement(Emitter *out, Tracked tracked, const char *occasion);
/* `store` may be NULL. Otherwise it becomes an initialization if it is surely the first. */
void flow_note_assignment(Emitter *out, Tracked tracked, Inst *store);
/* A use that also changes it. */
void flow_note_modification(Emitter *out, Tracked tracked);
/* The function is about to throw or return nil: an object that it has not completed is abandoned. */
void flow_note_failure(Emitter *out);
/* Ends the current block, which it is a mistake to reach. */
void flow_forbid(Emitter *out, Span span, const char *message);

/* Call after erasing the unreachable blocks. */
void flow_check(Emitter *out);
