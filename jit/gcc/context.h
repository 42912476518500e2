/* context.h: what the files of this folder share. */
#pragma once

#include "base/map.h"
#include "jit/gcc/api.h"
#include "jit/gcc/gcc.h"

/* A struct or union of scalars. */
typedef struct Record {
    gcc_jit_type *type;
    gcc_jit_field **fields;
} Record;

struct GccFunction {
    gcc_jit_function *node;
    Prototype prototype;
    bool is_elsewhere;
    bool is_used;
    GccFunctionList referenced;
};

struct Gcc {
    Arena *arena;
    GccApi api;
    gcc_jit_context *context;
    gcc_jit_type *scalars[SCALAR_KIND_COUNT];
    gcc_jit_type *void_type;
    Record punned[SCALAR_KIND_COUNT];
    BytesMap records;
    BytesMap imports;
    Map locations;
    uint32_t name_count;
    uint32_t dropped_count;
    GccFunctionList declared;
    GccFunctionList used; /* from outside the unit, and once it is complete by those too */
    const Gcc *rehearsal;

    GccFunction *function;
    GccBlock *block;
    gcc_jit_location *location;
};

gcc_jit_location *gcc_location(Gcc *gcc, GccLine line);
const Record *gcc_record(Gcc *gcc, ScalarList scalars);
/* Void, a scalar or a record. */
gcc_jit_type *gcc_type_of_list(Gcc *gcc, ScalarList scalars);
/* A symbol that nothing else has, from the letters of `name`. */
const char *gcc_unique_name(Gcc *gcc, const char *name);
Expr gcc_place(Gcc *gcc, gcc_jit_lvalue *place, Scalar scalar, uint32_t weight);
/* Of any object, as a pointer to bytes. */
Expr gcc_address_of(Gcc *gcc, gcc_jit_lvalue *place);
void gcc_mark_used(Gcc *gcc, GccFunction *function);
