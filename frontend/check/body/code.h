/* code.h: what the parts of the body checker share.
 *
 * A body goes through three stages. `resolve_` binds names and folds operators, which needs no types of
 * values. `check_` then goes a statement at a time, and hands each expression to the solver (solver.h).
 * `verify_` reads the finished tree for the rules that never steer inference: mutability, `try` and escaping.
 */
#pragma once

#include "frontend/check/body/bodies.h"
#include "frontend/check/body/visitor.h"

typedef enum LiteralKind {
    LITERAL_INTEGER,
    LITERAL_REAL,
    LITERAL_BOOLEAN,
    LITERAL_SCALAR, /* the shortest strings */
    LITERAL_CHARACTER,
    LITERAL_STRING,
    LITERAL_INTERPOLATION,
    LITERAL_NIL,
    LITERAL_ARRAY,
    LITERAL_DICTIONARY,
    LITERAL_CLOSURE, /* this and the next have no protocol */
    LITERAL_KEY_PATH,
    LITERAL_KIND_COUNT,
} LiteralKind;

/* Whether the script has a type of its own that a kind of literal can express. */
typedef struct LiteralFacts {
    Nominal *protocol;
    uint32_t nominals_seen;
    bool has_user_type;
} LiteralFacts;

typedef struct BodyTables {
    Map checked;         /* functions and bindings */
    Map guard_variables; /* of the script's top level, by name */
    Map closure_bodies;  /* checked copies, by closure and by the types that they were checked with */
    Map specialized;     /* by pairs of overloads: whether the first is as specialized as the second */
    LiteralFacts literals[LITERAL_KIND_COUNT];
    VECTOR(Arena *) idle_arenas; /* for solvers, which nest */
    uint32_t active_solvers;
    Nominal *any_hashable;
    Name self_name;
    Name init_name;
    Name subscript_name;
    Name call_name;
} BodyTables;

/* The function, closure, initial value or top level that is being checked. */
typedef struct Code {
    Checker *checker;
    TypeContext *types;
    DiagnosticLog *log;
    Decl *decl;
    Decl *owner; /* the parent of its closures: `decl`, or the code around a local or top-level binding */
    const Signature *signature;
    const Type *result;     /* NULL where `return` has no place */
    const Type *error_type; /* that `throws(E)` states, or NULL */
    StmtList *open_returns; /* if set, returns are collected here for a solver, and not checked */
    StmtList *open_results; /* likewise for the branches of an `if` or `switch` that is a value */
} Code;

Code code_new(Checker *checker, DiagnosticLog *log, Decl *decl);

/* ---- Trees (tree.c, clone.c) ---- */

Expr *expr_new(Checker *checker, ExprKind kind, Span span, const Type *type);
Expr *expr_new_variable(Checker *checker, Decl *variable, Span span);
/* The class of `self`, which is an object or a class. NULL for any other `self`, or for none. */
Expr *expr_new_class_of(Checker *checker, Decl *self, Span span);
/* Moves the node's contents to a new one, and makes the node a `kind` with that as its base. */
void expr_wrap(Checker *checker, Expr *expr, ExprKind kind, const Type *type);
/* The number of elements if none has the label. */
uint32_t tuple_find_label(const Type *tuple, Name label);
/* Whether the two have the same labels in different orders. */
bool tuple_is_shuffled(const Type *from, const Type *to);
/* Makes a checked expression one of `type`, to which it must be convertible. */
void expr_coerce(Checker *checker, Expr *expr, const Type *type);
/* Makes a checked expression the body of the autoclosure `function`. */
void expr_enclose(Checker *checker, Expr *expr, Decl *function, const Type *type);
void expr_invalidate(Checker *checker, Expr *expr);
const Expr *expr_unconverted(const Expr *expr);
bool expr_has_throwing_getter(const Expr *expr);
Stmt *stmt_new(Checker *checker, StmtKind kind, Span span);
Pattern *pattern_new(Checker *checker, PatternKind kind, Span span, const Type *type);
Decl *decl_new_hidden(Checker *checker, DeclKind kind, Decl *parent, const char *name, Span span);
void pattern_gather_variables(Checker *checker, Pattern *pattern, DeclList *variables);

/* A copy of a closure's function that is resolved and not yet checked. */
Decl *clone_closure(Checker *checker, Decl *closure);

/* ---- Resolving (resolver.h) ---- */

void resolve_function(Checker *checker, Decl *function);
void resolve_value(Checker *checker, Decl *context, Expr *value);
void resolve_top_level_statement(Checker *checker, Stmt *stmt);
/* Whether an error cannot get past the catches of a `do`. Holds before and after checking. */
bool catches_everything(const Stmt *stmt);
/* Gives #line and its kin the value that they have at `expr->span` in `context`. */
void resolve_magic(Checker *checker, Decl *context, Expr *expr);

/* ---- Checking ---- */

/* Why a value must have a type; it decides the wording of a mismatch. */
typedef enum Purpose {
    PURPOSE_NONE,
    PURPOSE_REQUIREMENT, /* of a generic signature */
    PURPOSE_INITIAL_VALUE,
    PURPOSE_ARGUMENT,
    PURPOSE_ASSIGNMENT,
    PURPOSE_RETURN,
    PURPOSE_IMPLICIT_RETURN,
    PURPOSE_CONDITION,
    PURPOSE_ELEMENT,
    PURPOSE_ALTERNATIVE, /* of `?:` */
    PURPOSE_BRANCH,
    PURPOSE_COERCION,
    PURPOSE_THROW,
    PURPOSE_OPTIONAL_BINDING,
    PURPOSE_UNWRAPPING,
    PURPOSE_SEQUENCE,
} Purpose;

/* What the context wants of an expression. With PURPOSE_OPTIONAL_BINDING and PURPOSE_SEQUENCE, the type is
 * that of what the value holds. */
typedef struct Target {
    Purpose purpose;
    const Type *type;         /* or NULL */
    const TypeSyntax *syntax; /* in place of `type`; may have parts to infer */
    Decl *owner;              /* the declaration whose `some` types this value decides */
    bool is_weak;
} Target;

/* Rewrites `expr` to its checked form, and returns its type. */
const Type *check_expression(Code *code, Expr *expr, Target target);
void check_statement(Code *code, Stmt *stmt);
void check_body(Code *code, Body *body);
void check_function(Checker *checker, DiagnosticLog *log, Decl *function);
void check_binding_in(Code *code, Decl *binding);
/* Gives a checked return or branch result its value of `type`; a value that is dropped or never comes leaves
 * a plain statement. */
void finish_result(Checker *checker, Stmt *stmt, const Type *type);
/* That a `weak` or `unowned` variable has a type that can be. */
void check_reference_storage(Code *code, const Decl *variable);
void check_pattern(Code *code, Pattern *pattern, const Type *subject);
Pattern *pattern_new_some(Checker *checker, Pattern *inner, const Type *optional);
/* The one unlabelled type, a tuple, or NULL. */
const Type *case_payload_type(Code *code, Decl *enum_case, const Type *subject);
/* NULL for no syntax. */
const Type *resolve_error_type(Code *code, const TypeSyntax *syntax);
/* The type of all errors that leave a checked body. Reports those that differ from a stated one. */
const Type *check_thrown_errors(Code *code, Body *body);
void check_exhaustive(Code *code, const Stmt *stmt);

/* ---- Verifying. `owner` is a function, or else the context of `value`, or the script. ---- */

void verify_mutations(Checker *checker, Decl *owner, Expr *value);
void verify_effects(Checker *checker, Decl *owner, Expr *value);
void verify_escapes(Checker *checker, Decl *owner, Expr *value);
bool variable_is_nonescaping(const Decl *variable);

typedef enum KeyPathAccess { KEY_PATH_READS, KEY_PATH_WRITES, KEY_PATH_WRITES_REFERENCE } KeyPathAccess;

Nominal *key_path_class(Checker *checker, KeyPathAccess access);

/* ---- Spelling (spelling.c) ---- */

void suggest_spelling(Diagnostic *diagnostic, Span span, Name written, NameList names);
