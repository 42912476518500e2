/* storage.h: decides where each address-only value of a function will live. */
#pragma once

#include "ir/analysis/flow.h"
#include "opt/pass.h"

typedef enum StorageKind {
    STORAGE_SLOT,     /* on the stack */
    STORAGE_GIVEN,    /* memory that is there already: a parameter, a thrown error, a borrowed element */
    STORAGE_STORED,   /* the target of the `store` in `use`, which directly follows the definition */
    STORAGE_REUSED,   /* the part of `parent` that the value is projected or taken from */
    STORAGE_IN_PLACE, /* the part of `parent` that the value goes into at `use` */
    STORAGE_SHARED,   /* all of `parent`: a block argument or the result, or a slot that is free by then */
} StorageKind;

/* Positions in the function, inclusive. */
typedef struct Interval {
    uint32_t start;
    uint32_t end;
} Interval;

typedef VECTOR(Interval) IntervalList;

typedef struct Storage {
    StorageKind kind;
    const Type *type;
    Value *value; /* NULL for the function's result */
    struct Storage *parent;
    Use *use;
    IntervalList occupied; /* without a parent: where anything in it is live */
    Value *address;        /* set by the rewrite */
} Storage;

typedef struct StoragePlan {
    VECTOR(Storage *) all; /* in reverse post-order */
    Storage **by_value;    /* by id */
    uint32_t value_count;
    Storage *result; /* NULL unless the result is indirect */
} StoragePlan;

/* NULL if the value is not address-only, or is newer than the plan. */
Storage *storage_of(const StoragePlan *plan, const Value *value);
/* The storage that this one shares as a whole, or else itself. */
Storage *storage_whole(Storage *storage);
/* The outermost storage that this one lies in. */
Storage *storage_root(Storage *storage);
/* Whether the instruction makes or opens an enum case that is boxed. */
bool storage_is_indirect_case(const Inst *inst);

StoragePlan storage_plan(Pass *pass, Function *function, BlockList order);
