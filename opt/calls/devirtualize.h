/* devirtualize.h: direct calls for methods and opened existentials whose type is known. */
#pragma once

#include "opt/pass.h"

/* For a witness or class method call whose Self is exactly `self`. */
bool devirtualize_method(Pass *pass, Inst *call, const Type *self);
/* For a CALLEE_OPEN call, given what the existential holds: a value, its address or a metatype. */
void devirtualize_open(Pass *pass, Inst *call, Value *opened);
/* The type arguments with which a call of a method on `self` would call this implementation. */
TypeList devirtualize_substitutions(Pass *pass, const Inst *call, Implementation implementation,
                                    const Type *self);
