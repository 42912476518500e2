/* resolver.h: the stage that binds names, folds operators and makes implicit returns explicit.
 *
 * Afterwards a variable is an EXPR_VARIABLE, a member of `self` an EXPR_MEMBER, a type an EXPR_TYPE_SYNTAX,
 * an operator an EXPR_CALL, and any other name an EXPR_NAME with its candidates. */
#pragma once

#include "frontend/check/body/code.h"

typedef struct Local Local;
struct Local {
    Decl *decl;
    Local *shadowed;
    uint32_t scope;
    uint32_t function_depth;
    bool is_ahead; /* not declared yet, and so seen only by local functions */
};

/* A statement that `break` or `continue` may name. */
typedef struct Exit Exit;
struct Exit {
    Stmt *stmt; /* NULL where no jump may leave: a `defer`, or a statement that is a value */
    Exit *outer;
};

/* What belongs to the innermost function or closure. */
typedef struct Frame {
    Decl *context;
    Exit *exits;
    bool is_catching;
    bool forbids_return;
    bool allows_fallthrough;
    bool throws;
    bool returns_value;
    bool has_statement_value;
    bool calls_superclass_initializer;
} Frame;

typedef struct Resolver {
    Checker *checker;
    Frame frame;
    Map locals; /* the innermost Local of each name */
    NameList declared;
    uint32_t scope;
    uint32_t scope_count;
    uint32_t function_depth;
    Decl *binding; /* whose initial value this is */
} Resolver;

typedef struct ScopeMark {
    uint32_t scope;
    uint32_t declared_count;
} ScopeMark;

/* scopes.c */
ScopeMark scope_open(Resolver *resolver);
void scope_close(Resolver *resolver, ScopeMark mark);
void scope_declare(Resolver *resolver, Decl *decl);
void scope_declare_ahead(Resolver *resolver, Decl *variable);
void scope_declare_pattern(Resolver *resolver, Pattern *pattern);
/* Makes the variables of a top-level `guard` visible to all code after it. */
void scope_publish_guard(Checker *checker, const Stmt *guard);
/* One variable, or the local functions of that name. */
DeclList scope_lookup(Resolver *resolver, Name name);
Decl *scope_lookup_guarded(Resolver *resolver, Name name, Span span);
NameList scope_visible_names(Resolver *resolver);

/* resolve_names.c. `call` is the call that the name is the callee of, if any. */
void resolve_name(Resolver *resolver, Expr *expr, const Expr *call);
/* The `self` whose class a cast tests for, if its target is written `Self`. */
Decl *resolve_cast_self(Resolver *resolver, const TypeSyntax *target);
void resolve_operator(Resolver *resolver, Expr *expr, uint32_t fixity);
/* For `Swift.max` and the like. False if the base is no module. */
bool resolve_module_member(Resolver *resolver, Expr *expr);
/* Turns a resolved expression into a type, if that is what it spells. */
void resolve_as_type(Resolver *resolver, Expr *expr);
bool name_is_declared(Resolver *resolver, const Expr *expr);

/* folding.c: turns an EXPR_SEQUENCE into a tree, whose operands are still to be resolved. */
void fold_sequence(Checker *checker, Expr *sequence);

/* resolve_expressions.c */
void resolve_expr(Resolver *resolver, Expr *expr);
void resolve_pattern(Resolver *resolver, Pattern *pattern);

/* resolve_statements.c */
void resolve_closure(Resolver *resolver, Expr *closure);
void resolve_statement_value(Resolver *resolver, Expr *expr);
