/* bodies.h: checks code: function bodies, initial values, default arguments and the script's top level. Each
 * is checked once, when first asked for, and is rewritten in place to the checked tree of expr.h and stmt.h.
 */
#pragma once

#include "frontend/check/decl/declarations.h"

/* Of a function, initializer, deinitializer or accessor; parses the body first if it was skipped. Sets the
 * underlying type of an opaque result. A local function is left to the code around it. */
void check_function_body(Checker *checker, Decl *function);
/* Of a property or global: gives the pattern and its variables their types, and checks the initial value, if
 * there is one, as a value of the pattern's type. Does not check the bodies of accessors. */
void check_binding(Checker *checker, Decl *binding);
/* Checks an expression that stands alone in `context`, such as a default argument or a raw value, as a value
 * of `type`. Returns the checked tree. */
Expr *check_standalone_value(Checker *checker, Decl *context, Expr *value, const Type *type);
/* The statements of `checker->script`, with the variables that they declare and those variables' accessors.
 * Its other declarations are left to `check_declaration`. */
void check_top_level(Checker *checker);
