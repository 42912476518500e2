/* garbage.h: tells leaked objects from those in use, in a script that calls `exit` under `--check-leaks`. */
#pragma once

/* Takes every object off the list, except those that only a cycle of listed objects keeps alive. */
void apus_unlist_objects_in_use(void);
