/* coroutine.h: the frame of an accessor that has yielded, and was not inlined. */
#pragma once

#include "runtime/environment.h"

/* Its slots and the values that outlive the yield follow, and then the slots of run-time size. */
typedef struct ApusFrame {
    void (*resume)(struct ApusFrame *frame);
    size_t size;
    ApusEnvironment *environment;
    char *sized_slots;
} ApusFrame;

/* The environment is NULL, or filled. */
ApusFrame *apus_frame_make(void (*resume)(ApusFrame *), size_t fixed_size, ApusEnvironment *environment);
/* Runs the rest of the accessor and frees its frame. There is no frame if there is nothing to run. */
void apus_frame_resume(ApusFrame *frame);
