/* type_sets.h: the types that an object or an existential can have at run time, and tests for one of them. */
#pragma once

#include "opt/pass.h"

typedef struct TypeSet {
    TypeList types; /* concrete */
    bool is_closed; /* there can be no others */
} TypeSet;

/* The types that the program puts in existentials. */
TypeSet type_sets_erased(Pass *pass);
/* Those of `erased` that this existential type can hold, and that have no subclass. */
TypeSet type_sets_held_by(Pass *pass, TypeSet erased, const Type *existential);
/* The class and its subclasses, as far as the program uses them. */
TypeSet type_sets_subclasses(Pass *pass, const Type *base);

/* Whether the subject is of exactly this type. It is an object, a class, an existential or the address of
 * one. */
Value *type_sets_build_test(Pass *pass, Builder builder, Value *subject, const Type *type);
/* What an existential, or the one at an address, is known to hold. */
Value *type_sets_build_held(Pass *pass, Builder builder, Value *existential, const Type *type);
