/* module.h: a whole program: its functions, globals and dynamically dispatched methods. */
#pragma once

#include "base/diagnostic.h"
#include "ir/ir.h"

/* Starts as a placeholder. A top-level variable is stored to by `main`; any other has an initializer. */
struct Global {
    Name name; /* unique in the module */
    const Type *type;
    Function *initializer; /* takes nothing and returns the value */
    bool is_let;
    uint32_t id;
};

/* A protocol requirement, or an overridable class member by its first declaration. Each accessor is one. */
struct Method {
    Name name;                    /* unique in the module */
    Nominal *owner;               /* a protocol or class; NULL for `deinit` */
    uint32_t own_parameter_count; /* generic parameters after Self */
    uint32_t id;
    void *origin;
};

/* What runs for a method on one nominal type. The function's generic arguments are: those of `owner` as an
 * ancestor of Self, then Self if `takes_self_type`, then the method's own. Its parameters and result have the
 * representation of the method's. */
typedef struct Implementation {
    Function *function; /* NULL if there is none */
    Nominal *owner;     /* NULL if the function takes none of the type's arguments */
    bool takes_self_type;
} Implementation;

typedef struct DispatchEntry {
    Method *method;
    const Type *type; /* concrete, or a nominal's declared type for all instances without their own entry */
    Implementation implementation;
} DispatchEntry;

/* Methods that the runtime calls. `deinit` borrows the object and ends by calling the superclass's; the
 * runtime then destroys the fields. */
typedef enum KnownMethod {
    METHOD_DEINIT,
    METHOD_DESCRIPTION,
    METHOD_DEBUG_DESCRIPTION,
    KNOWN_METHOD_COUNT,
} KnownMethod;

/* How the optimizer reaches code that is not yet checked or lowered. NULL for a module read from text. */
typedef struct BodyProvider {
    void *state;
    void (*lower_body)(void *state, Function *function);
    Implementation (*implementation)(void *state, Method *method, Nominal *nominal);
    Function *(*library_function)(void *state, const char *name); /* a global function, by its name */
} BodyProvider;

struct Module {
    Arena *arena;
    NameTable *names;
    SourceSet *sources;
    DiagnosticLog *log;
    TypeContext *types;
    BodyProvider provider;

    FunctionList functions; /* all ever declared, by id */
    VECTOR(Global *) globals;
    VECTOR(Method *) methods;
    Map symbols; /* the names taken */
    Function *main;
    Method *known_methods[KNOWN_METHOD_COUNT];
    /* The user's first `weak`, `unowned` or `isKnownUniquelyReferenced`: then any object's count shows. */
    Span watches_counts;

    /* What the back end compiles; filled by the optimizer. */
    FunctionList reachable;
    VECTOR(DispatchEntry) dispatch;
};

/* Makes the name table, source set, log and type context too. */
Module *module_new(Arena *arena);
/* These add a suffix to a name that is taken. */
Function *module_add_function(Module *module, const char *name);
Global *module_add_global(Module *module, const char *name, const Type *type);
Method *module_add_method(Module *module, const char *name, Nominal *owner);

/* Lowers the body if that has not happened. False for a function in C. */
bool module_require_body(Function *function);
Implementation module_implementation(Module *module, Method *method, Nominal *nominal);
/* The generic arguments of `implementation` for a call with <Self, its own...>. */
TypeList implementation_substitutions(Module *module, Implementation implementation, TypeList call_types);

const Site *module_site(Module *module, Span span, Name function, const Site *inlined_at);
/* The innermost position in the user's file, or NULL. */
const Site *site_in_user_code(const Module *module, const Site *site);
