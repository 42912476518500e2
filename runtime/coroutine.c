/* coroutine.c: makes and finishes coroutine frames. */
#include "runtime/coroutine.h"

#include "runtime/heap.h"

ApusFrame *apus_frame_make(void (*resume)(ApusFrame *), size_t fixed_size, ApusEnvironment *environment) {
    size_t size = fixed_size + (environment ? environment->frame_size : 0);
    ApusFrame *frame = apus_block_allocate(size);
    *frame = (ApusFrame){resume, size, environment, (char *)frame + fixed_size};
    return frame;
}

void apus_frame_resume(ApusFrame *frame) {
    if (!frame)
        return;
    frame->resume(frame);
    apus_block_free(frame, frame->size);
}
