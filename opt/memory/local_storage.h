/* local_storage.h: moves shared storage that one function alone can see into its frame. */
#pragma once

#include "opt/pass.h"

/* `addresses` are all the instructions that give the storage's address. False if two of its accesses may
 * overlap, which must go on trapping. */
bool local_storage_is_exclusive(Pass *pass, InstList addresses);
/* Replaces them by a slot, which it returns. The slot starts as a placeholder and dies with the frame. */
Value *local_storage_make_slot(Pass *pass, Function *function, const Type *type, InstList addresses);
