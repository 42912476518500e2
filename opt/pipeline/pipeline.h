/* pipeline.h: takes functions through the passes on demand, and keeps what is known of each. */
#pragma once

#include "opt/pipeline/table.h"

typedef enum Progress { PROGRESS_UNSEEN, PROGRESS_PREPARED, PROGRESS_UNDER_WAY, PROGRESS_DONE } Progress;

typedef struct FunctionState {
    Progress progress;
    const Function *generic;    /* what it was specialized from, or NULL */
    uint32_t type_size;         /* of the types that it is specialized for */
    uint32_t largest_type_size; /* that it is still specialized for, once its types grew endlessly; else 0 */
    const Function *family;     /* what a closure specialization descends from; else the function itself */
    uint32_t shape_size;        /* of the closures that it is specialized for */
    const Function *requester;  /* of a clone: the function that first needed it */
    uint32_t variant_count;     /* of the clones of itself that its recursion has asked for */
    uint32_t merge_depth;       /* how many calls of its results are merged into it */
    bool is_expected;           /* a call counts on meeting closures of this body, so they must keep it */
    /* Once it is done: */
    uint32_t cost; /* instructions that make code, apart from paths that trap */
    bool may_throw;
    bool has_loop;
    bool is_recursive; /* it calls itself or another of its family, or is the first of a cycle */
    const struct FunctionState *reenters; /* the first function of a cycle of calls that it is in */
    bool returns_closure;
    bool is_called_once; /* in the whole program, and otherwise unmentioned */
} FunctionState;

typedef enum CloneKind { CLONE_FOR_TYPES, CLONE_FOR_SHAPES, CLONE_FOR_RESULT, CLONE_FOR_CAPTURES } CloneKind;

/* What a clone is made from: its kind, then the words that describe its callee, types and closure shapes. */
typedef VECTOR(uintptr_t) CloneKey;

typedef struct Pipeline {
    VECTOR(FunctionState *) states; /* by function id */
    FunctionList under_way;         /* outermost first */
    BytesMap clones;
    uint64_t closure_growth; /* instructions cloned for closures so far */
    FunctionList reopened;
    TypeList classes;    /* that can turn up at run time; a declared type stands for unknown instances */
    Map closure_holders; /* whether a type may hold a closure */
    Map only_stores;     /* the one store in `main` to each global that has just one */
    BytesMap remarks_made;
    VECTOR(Arena *) spare_arenas;
    double clock;
    bool stays_local; /* under `apus opt`, which runs only the passes it is given */
} Pipeline;

FunctionState *pipeline_state(Pass *pass, const Function *function);
/* Gives the function its body, in value form. False for a function in C. */
bool pipeline_prepare(Pass *pass, Function *function);
/* True if the function is optimized now; false if it is in C or we are in the middle of it. */
bool pipeline_optimize(Pass *pass, Function *function);
/* A module pass changes this function, which is then optimized again. */
void pipeline_reopen(Pass *pass, Function *function);

Function *pipeline_find_clone(const Pass *pass, CloneKey key);
/* A function like `original`, prepared, that has no parameters, result, signature or body yet. */
Function *pipeline_add_clone(Pass *pass, CloneKey key, const Function *original, const char *name);

void pass_verify(Pass *pass, const Function *function, const char *after);
