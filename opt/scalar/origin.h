/* origin.h: what a value's definition tells about it. */
#pragma once

#include "opt/pass.h"

/* The value behind any `retype`. */
Value *origin_of(Value *value);
/* The `partial_apply` or `thin_to_thick_function` behind it, or NULL. */
Inst *origin_closure(Value *value);
/* The type that the value has at run time, or NULL if it could be that of a subclass or is not concrete. */
const Type *origin_exact_type(Value *value);
/* Whether building this needs no other values, so that it can be repeated anywhere. */
bool origin_is_constant(const Value *value);
/* Whether two instructions compute the same from equal operands. */
bool origin_same_operation(const Inst *left, const Inst *right);
