/* limits.h: the limits on the size of types. Each function reports what is past its limit. */
#pragma once

#include "frontend/check/decl/declarations.h"

/* The type itself, or the error type. */
const Type *limit_type(Checker *checker, const Type *type, Span span);
/* For a struct or enum, after `check_value_recursion`. */
void limit_stored_values(Checker *checker, Nominal *nominal);
bool limit_allows_superclass(Checker *checker, const Type *superclass, Span span);
