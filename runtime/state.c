/* state.c: the one instance of the state that generated code shares. */
#include "runtime/state.h"

ApusState apus_state;
