/* symbols.h: the functions, globals and methods that stand for declarations in the module, and their shapes.
 * Each is made when first named; a function's body waits until it is asked for. */
#pragma once

#include "frontend/check/body/bodies.h"
#include "frontend/syntax/decl.h"
#include "frontend/syntax/expr.h"
#include "frontend/syntax/stmt.h"
#include "ir/builder.h"

typedef struct Emitter Emitter;

/* The ways into a declaration. */
typedef enum Entry {
    ENTRY_CALL,       /* of an initializer, this makes the instance */
    ENTRY_INITIALIZE, /* runs a class's designated initializer on an object; gives a Bool if it can fail */
    ENTRY_GET,
    ENTRY_SET,
    ENTRY_MODIFY,
    ENTRY_WILL_SET,
    ENTRY_DID_SET,
    ENTRY_COUNT,
} Entry;

typedef struct Lowering {
    Module *module;
    Checker *checker;
    Arena *arena;
    TypeContext *types;
    Map functions[ENTRY_COUNT]; /* declaration -> Function */
    Map methods[ENTRY_COUNT];   /* declaration -> Method */
    Map implementations;        /* (method, nominal) -> Implementation */
    Map globals;                /* binding or variable -> Global */
    Map script_symbols;         /* the script's top-level declarations that do not live in `main` */
    struct CaptureTables *captures;
} Lowering;

/* One use of a declaration. Its types are those of the IR. */
typedef struct Reference {
    Decl *decl;
    Entry entry;
    TypeList substitutions;
    const Type *named_type; /* that a static member or initializer is named through, if it is known */
    uint64_t opened;        /* as in Expr */
    bool is_direct;         /* no override can take its place */
    bool cannot_throw;      /* it rethrows, and is given nothing that throws */
} Reference;

/* What an entry takes and gives, captures aside. */
typedef struct Shape {
    const Type *self; /* NULL if it takes none; an address if it mutates */
    TypeList parameters;
    const Type *result;
    bool throws;
} Shape;

/* How to make a function's body. A thunk's origin is a larger struct that starts with this one. */
typedef struct Origin {
    void (*emit)(Emitter *out, const struct Origin *origin);
    Reference reference;
} Origin;

/* A list that lives until the end of the enclosing C block. */
#define TYPES(...)                                                                                           \
    ((TypeList){(const Type *[]){__VA_ARGS__}, sizeof((const Type *[]){__VA_ARGS__}) / sizeof(Type *), 0})
#define NO_TYPES ((TypeList){0})

/* The substitutions that leave a signature's parameters as they are. */
TypeList signature_identity(const Signature *signature);
/* The declaration with the entry's body as written: the declaration itself, its accessor, or NULL. */
Decl *entry_code(Decl *decl, Entry entry);
bool entry_is_accessor(Entry entry);
bool initializer_is_designated(Lowering *lowering, const Decl *decl);
/* Whether a static member or initializer is told its type, which may be a subclass of Self. */
bool member_takes_metatype(Lowering *lowering, const Decl *member);
/* The type that declares a member, as `reference` sees it. NULL if it is no member. */
const Type *reference_self_type(Lowering *lowering, const Signature *context, Reference reference);
Shape reference_shape(Lowering *lowering, const Signature *context, Reference reference);

Function *symbol_function(Lowering *lowering, Decl *decl, Entry entry);
/* `origin` must live as long as the module. */
Function *symbol_new_function(Lowering *lowering, const char *name, Span span, const Signature *signature,
                              Origin *origin);
Value *symbol_add_parameter(Function *function, const Type *type, bool is_owned);
/* Its origin is a Reference without substitutions. */
Method *symbol_method(Lowering *lowering, Decl *member, Entry entry);
bool variable_is_global(Lowering *lowering, const Decl *variable);
/* Variables that one lazy binding declares share a global, of the pattern's type. */
Global *symbol_global(Lowering *lowering, Decl *variable);

/* Appends the variables that a checked pattern binds, from left to right. */
void pattern_collect_variables(Arena *arena, const Pattern *pattern, DeclList *variables);
/* Without its type annotations. */
Pattern *pattern_bare(Pattern *pattern);
