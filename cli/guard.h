/* guard.h: a safe place for the compiler to run. */
#pragma once

/* Calls `work` on a stack deep enough for any program within the limits. If it crashes, the process exits
 * with EXIT_FAULT and a message that names `phase`. */
void guard_run(const char *phase, void (*work)(void *state), void *state);
