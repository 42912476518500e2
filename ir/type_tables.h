/* type_tables.h: what the files that implement types share among themselves. */
#pragma once

#include "ir/nominal.h"

struct TypeTables {
    BytesMap interned;
    VECTOR(uintptr_t) key; /* of the type being interned */
    Map members;           /* (base, name) -> type */
    Map fields;            /* type -> array of field types */
    Map traits;            /* type -> Traits */
    Map revealed;          /* type -> type without opaque parts */
    Map opened;            /* existential -> opaque type */
    Map graphs;            /* signature -> its equivalence classes */
    Map opaque_signatures; /* opaque -> signature whose last parameter stands for it */
};

/* The TYPE_MEMBER itself, unresolved. */
const Type *type_unresolved_member(TypeContext *types, const Type *base, Name name);
/* `base.name` where `base` is an opaque type or a member of one. */
const Type *signature_opaque_member(TypeContext *types, const Type *base, Name name);
