/* solver.h: infers the types in one expression.
 *
 * Each unknown type is a variable, and each rule of the language a constraint. A constraint is solved as soon
 * as it is added, as far as that takes no guess; otherwise it waits on its variables and is solved again when
 * one of them is bound. What is left is searched (search.c): overloads first, then variables, literals last.
 * Every write goes through a trail, so a guess can be taken back, and a solution can be set aside and put
 * back. */
#pragma once

#include "frontend/check/body/arguments.h"

typedef struct Constraint Constraint;
typedef struct Reference Reference;

/* ---- Variables ---- */

/* What a variable is to a constraint that waits on it. */
typedef enum Role {
    ROLE_WATCHED,  /* nothing more */
    ROLE_INPUT,    /* the constraint cannot go on without it */
    ROLE_OUTPUT,   /* the constraint will decide it */
    ROLE_ARGUMENT, /* of a call whose parameters are not known yet */
    ROLE_SOURCE,   /* of a conversion */
    ROLE_TARGET,
} Role;

typedef struct Waiter Waiter;
struct Waiter {
    Constraint *constraint;
    Role role;
    const Waiter *next;
};

/* The low bits are one for each LiteralKind that the type must express. */
typedef enum Trait {
    TRAIT_LITERALS = (1 << LITERAL_KIND_COUNT) - 1,
    TRAIT_NEVER_OPTIONAL = 1 << LITERAL_KIND_COUNT,
    TRAIT_CONTEXTUAL = 2 << LITERAL_KIND_COUNT, /* the type that an implicit member is looked up in */
    TRAIT_SPARE = 4 << LITERAL_KIND_COUNT,      /* part of a guess, and needed only if that is taken */
    TRAIT_NESTED = 8 << LITERAL_KIND_COUNT,     /* a literal inside a collection literal */
    TRAIT_ELEMENT = 16 << LITERAL_KIND_COUNT,   /* of a collection literal; if that is empty or mixed, Any */
    TRAIT_UNREACHED = 32 << LITERAL_KIND_COUNT, /* the result of a closure that only throws; Void will do */
} Trait;

#define TRAIT_OF(literal) ((uintptr_t)1 << (literal))

typedef struct Variable Variable;
struct Variable {
    const Type *type; /* itself */
    const Type *value;
    const Waiter *waiters;
    uintptr_t waiter_count;
    uintptr_t traits;
    Expr *anchor;
    Name name;           /* of the generic or closure parameter that it stands for */
    uint32_t generation; /* how many guesses, one inside the other, it took to make it */
    Variable *next;
};

/* ---- References to declarations ---- */

typedef struct Candidate {
    Decl *decl;
    TypeList outer;   /* the first of its generic arguments */
    const Type *base; /* the type that it was found in */
    Matching matching;
    bool is_unbound; /* an instance method named through its type */
    bool is_behind_optional;
} Candidate;

typedef VECTOR(const Candidate *) CandidateList;

struct Reference {
    Expr *expr; /* a name, member, implicit member or subscript */
    Expr *call; /* whose arguments it is given, or NULL */
    Name name;
    const Type *base;   /* NULL for a name */
    const Type *output; /* the type of the call, or without one of `expr` */
    Decl *context;
};

typedef struct ClosureSolution {
    const Type *type;
    TypeList parameters; /* as declared, so they differ from the type's if the closure spreads a tuple */
    bool spreads;
    Decl *checked;    /* a copy whose statements are checked, if one was needed */
    StmtList returns; /* those whose values are part of this solution */
} ClosureSolution;

/* What the solver has found for one node, beside its type. */
typedef struct Inference {
    const Candidate *choice;
    TypeList substitutions;
    const Type *declared; /* the type of what is referred to, or the result of a call */
    const Type *function; /* that a call or subscript applies */
    Matching matching;    /* of its arguments */
    Expr *callee; /* the `init` or `callAsFunction` that a call leaves out; what a member stands for */
    ClosureSolution closure;
    const Type *root; /* of a key path */
    uint32_t element; /* of a tuple, plus one */
    bool is_coercion; /* a call of the form T(literal) */
} Inference;

/* ---- Constraints ---- */

typedef struct Origin {
    Expr *expr;
    Purpose purpose;
    const Type *wanted;
    const Reference *reference; /* that asks for it, if one does */
} Origin;

typedef enum ConstraintKind {
    CONSTRAINT_CONVERTS,       /* first to second */
    CONSTRAINT_CONFORMS,       /* first: protocol */
    CONSTRAINT_INHERITS,       /* first: the class second */
    CONSTRAINT_ASSOCIATED,     /* first.name == second */
    CONSTRAINT_LITERAL,        /* the origin, a literal, closure or key path, has the type first */
    CONSTRAINT_REFERENCE,      /* reference means one of the candidates */
    CONSTRAINT_CALL,           /* reference->call calls a first */
    CONSTRAINT_UNWRAP,         /* second is the optional first, or what that wraps */
    CONSTRAINT_KEY_PATH_INDEX, /* the origin reads a second through the key path first */
    CONSTRAINT_CLOSURE_BODY, /* the origin's statements give a second, where the tuple first is its inputs */
} ConstraintKind;

typedef enum ConstraintFlags {
    CONVERTS_ELEMENT = 1, /* inside a collection, where a conversion costs a copy */
    CONVERTS_RESULT = 2,  /* an implicit result, which may be dropped or never come */
    CONVERTS_FREELY = 4,  /* wrapping in an optional is what the expression means */
    CONVERTS_LABELS = 8,  /* inside a function type, where a tuple may change its labels */
    CONFORMS_BY_OPENING = 16,
} ConstraintFlags;

struct Constraint {
    ConstraintKind kind;
    uint32_t flags;
    const Type *first;
    const Type *second;
    Nominal *protocol;
    Name name;
    Origin origin;
    const Reference *reference;
    CandidateList candidates;
    DeclList inputs;
    uintptr_t is_done;
    uintptr_t is_sounded; /* a closure's first statement has been asked about its parameters */
    Constraint *next;     /* among those that wait for the search */
};

/* What makes one solution worse than another; one of each outweighs any number of those before it. */
typedef enum CostKind {
    COST_TO_ANY,
    COST_TO_OPTIONAL,
    COST_COLLECTION_COPY,
    COST_UNUSUAL_LITERAL,
    COST_DROPPED_RESULT,
    COST_IMPLICIT_UNWRAP,
    COST_DISFAVORED,
    COST_MIXED_ELEMENTS,
} CostKind;

typedef struct Cost Cost;
struct Cost {
    uint64_t amount;
    uint64_t total; /* with all earlier ones */
    uint32_t position;
    const Cost *earlier;
};

/* While a second overload is tried: what the code up to the end of its call may cost. */
typedef struct Budget Budget;
struct Budget {
    const Cost *since;
    uint32_t end;
    uint64_t limit; /* exclusive */
    const Budget *outer;
};

typedef struct Ambiguity {
    const Reference *reference;
    const Candidate *first;
    const Candidate *second;
} Ambiguity;

typedef struct TrailEntry {
    void *address;
    uintptr_t other_value;
} TrailEntry;

typedef VECTOR(TrailEntry) Trail;

typedef struct Solver {
    Checker *checker;
    TypeContext *types;
    Arena *arena;
    const Signature *signature;
    Code *code;
    Decl *context;
    const Type *implicit_base;
    const Type *key_path_root;
    uint32_t collection_depth;
    const Expr *typed_literal; /* a collection whose type is stated, so that its elements decide nothing */

    VECTOR(Variable *) variables; /* by index; a guess that is taken back leaves its entries unused */
    VECTOR(Constraint *) woken;
    Trail trail;
    const Budget *budgets;
    /* After a failed search: the variable, reference or closure that nothing suited. */
    const void *culprit;
    uint32_t steps;        /* guesses taken back */
    uint32_t work;         /* variables and constraints looked at in choosing guesses */
    uint32_t open_guesses; /* that still have an alternative */
    bool has_failed;
    bool is_poisoned; /* it met a mistake that is already reported */
    bool is_exhausted;
    bool leaves_unknowns; /* a variable that nothing decides is no failure */

    /* On the trail. */
    Variable *first_variable;
    Variable **variables_end;
    Constraint *choices;
    const Cost *costs;
    const Ambiguity *ambiguity;
    uintptr_t progress;

    /* Only when a failed expression is solved again to say why. */
    DiagnosticLog *explanation;
    uintptr_t explained_progress;
    uint32_t explained_count; /* guesses that got as far */
} Solver;

/* ---- solver.c ---- */

void solver_start(Solver *solver, Checker *checker, const Signature *signature);
void solver_finish(Solver *solver);
/* Writes a pointer or a uintptr_t through the trail. */
void solver_write(Solver *solver, void *address, uintptr_t value);
#define SOLVER_SET(solver, place, value) solver_write((solver), (void *)&(place), (uintptr_t)(value))
void solver_undo(Solver *solver, uint32_t mark);
/* Like `solver_undo`, but returns what `solver_redo` needs to put it all back. */
Trail solver_set_aside(Solver *solver, uint32_t mark);
void solver_redo(Solver *solver, Trail writes);
void solver_record(Solver *solver, Expr *expr, Inference inference);
Inference solver_recorded(const Expr *expr);

const Type *solver_new_variable(Solver *solver, Expr *anchor, Name name, uintptr_t traits);
/* Makes the spare variables in a guess ones that must be solved. */
void solver_enlist(Solver *solver, const Type *type);
/* The variable that `type` is, or NULL. `type` must come from `solver_head`. */
Variable *solver_variable(const Solver *solver, const Type *type);
/* Follows bound variables at the top of a type. */
const Type *solver_head(const Solver *solver, const Type *type);
const Type *solver_resolve(Solver *solver, const Type *type);
void solver_bind(Solver *solver, Variable *variable, const Type *type);
void solver_add_traits(Solver *solver, Variable *variable, uintptr_t traits);
/* Substitutes, and gives each associated type of a variable a variable of its own. */
const Type *solver_open(Solver *solver, const Type *type, TypeList substitutions, Origin origin);
const Type *solver_resolve_syntax(Solver *solver, Decl *context, const TypeSyntax *syntax, Expr *anchor);
TypeElement solver_resolve_parameter(Solver *solver, Decl *parameter, Expr *anchor);

void solver_add(Solver *solver, Constraint constraint);
/* Solves all that was woken. False if something has failed. */
bool solver_propagate(Solver *solver);
Constraint *solver_keep(Solver *solver, const Constraint *constraint);
/* For a constraint that the search must decide. */
Constraint *solver_keep_choice(Solver *solver, const Constraint *constraint);
/* Wakes the kept constraint when any variable in `type` is bound. */
void solver_wait(Solver *solver, Constraint *kept, const Type *type, Role role);
void solver_charge(Solver *solver, CostKind kind, const Expr *where);
bool solver_has_paid(const Solver *solver, CostKind kind);
uint64_t solver_cost_within(const Solver *solver, const Cost *since, uint32_t end);
/* Fails the current guess. Gives a log if the caller should say why. */
DiagnosticLog *solver_fail(Solver *solver);
/* Fails silently if the type stands for a reported mistake. */
bool solver_is_spoiled_by(Solver *solver, const Type *type);

/* ---- relations.c ---- */

void solver_equate(Solver *solver, const Type *left, const Type *right, Origin origin);
void solver_convert(Solver *solver, const Type *from, const Type *to, uint32_t flags, Origin origin);
/* The value of `expr`, whose constraints are generated, to `type`. */
void solver_convert_value(Solver *solver, Expr *expr, const Type *type, Purpose purpose);
bool type_is_any_hashable(const Checker *checker, const Type *type);
/* The class that a value is known to be an instance of, or NULL. */
const Type *solver_class_of(Solver *solver, const Type *type);

/* ---- requirements.c ---- */

void solver_conform(Solver *solver, const Type *type, Nominal *protocol, uint32_t flags, Origin origin);
void solver_require(Solver *solver, Requirement requirement, TypeList substitutions, uint32_t flags,
                    Origin origin);
const Type *solver_associated(Solver *solver, const Type *base, Name name, Origin origin);
bool existential_implies(TypeContext *types, const Type *existential, const Nominal *protocol);
void solve_inherits(Solver *solver, const Constraint *constraint);
void solve_associated(Solver *solver, const Constraint *constraint);

/* ---- literals.c ---- */

LiteralKind literal_kind_of(const Expr *expr);
Nominal *literal_protocol(Checker *checker, LiteralKind kind);
const Type *generate_literal(Solver *solver, Expr *expr);
void solve_literal(Solver *solver, const Constraint *constraint);
/* Whether all the literals in `traits` can have this type, or some type that conforms to the protocol. */
bool literals_fit(Solver *solver, uintptr_t traits, const Type *type);
bool literals_may_conform(Solver *solver, uintptr_t traits, Nominal *protocol);

/* ---- generate.c ---- */

/* Adds the constraints of a resolved expression, and gives it a type. */
const Type *generate(Solver *solver, Expr *expr);
void generate_results(Solver *solver, StmtList results, const Type *type);
/* A type for a value that is declared `T!`. */
const Type *generate_implicit_unwrap(Solver *solver, Expr *expr, const Type *optional);

/* ---- references.c, candidates.c, ranking.c ---- */

void solve_reference(Solver *solver, const Constraint *constraint);
void solve_call(Solver *solver, const Constraint *constraint);
void solve_unwrap(Solver *solver, const Constraint *constraint);
void reference_choose(Solver *solver, const Reference *reference, const Candidate *candidate);
/* `outer`, then new variables, with all that the declaration requires of them. */
TypeList solver_open_signature(Solver *solver, Decl *decl, const Candidate *candidate, Origin origin);
RequirementList candidate_requirements(Checker *checker, Decl *decl, const Candidate *candidate);
bool candidate_takes_arguments(const Candidate *candidate);

/* Those that fit the name and the labels. */
CandidateList candidates_gather(Solver *solver, const Reference *reference);
/* The same, but fails if there are none. */
CandidateList candidates_find(Solver *solver, const Reference *reference);
/* Leaves out those that cannot fit the types known so far. Fails if that is all. */
CandidateList candidates_narrow(Solver *solver, const Reference *reference, CandidateList candidates);

/* For a function that is named and not called: the type that its context wants, or NULL. */
const Type *reference_wanted_function(Solver *solver, const Reference *reference);

typedef enum Preference { PREFERS_FIRST, PREFERS_SECOND, PREFERS_NEITHER } Preference;

/* Between two overloads that fit equally well. */
Preference candidates_compare(Solver *solver, const Reference *reference, const Candidate *first,
                              const Candidate *second);

/* ---- closures.c, key_paths.c ---- */

const Type *generate_closure_literal(Solver *solver, Expr *closure);
void solve_closure(Solver *solver, Expr *closure, const Type *context);
/* Its type where the context gives none. */
const Type *closure_default_type(Solver *solver, Expr *closure);
/* Whether it uses a parameter of a closure around it whose type is still being inferred. */
bool mentions_unknowns(Solver *solver, Expr *expr);
void solve_closure_body(Solver *solver, const Constraint *constraint);
bool closure_body_is_ready(Solver *solver, const Constraint *constraint);
void closure_sound_first_statement(Solver *solver, const Constraint *constraint);
void closure_body_check(Solver *solver, const Constraint *constraint);
/* Gives the parameters of a closure's function their final types. */
void closure_set_parameters(Solver *solver, Decl *function, const ClosureSolution *solution);

const Type *generate_key_path(Solver *solver, Expr *path);
void solve_key_path(Solver *solver, Expr *path, const Type *type);
void report_key_path_access(Solver *solver, DiagnosticLog *log, const Expr *path, const Type *natural,
                            const Type *wanted);
void solve_key_path_index(Solver *solver, const Constraint *constraint);
/* The class type that its components give it, or NULL while one of them is undecided. */
const Type *key_path_natural_type(Solver *solver, const Expr *path);

/* ---- guesses.c, search.c ---- */

/* What the constraints that wait on a variable say of it. */
typedef struct Bounds {
    TypeList lower; /* types that must convert to it */
    TypeList upper;
    const Type *preferred;
    uintptr_t literals; /* its own, and those of variables that convert to it */
    bool is_output;
    bool is_input;
    bool awaits_output; /* a variable that converts to it is an output */
    bool awaits_guess;  /* or has a lower bound of its own */
    bool has_upper_variable;
    bool is_argument;
    bool is_closure_result;
    bool has_wanted_member; /* one of its associated types has a shape already */
    bool may_drop_result;
    bool may_never_come;
} Bounds;

Bounds bounds_of(Solver *solver, const Variable *variable);
/* The variable to guess next. NULL if there is none, or if an overload that `has_choices` tells of goes
 * first. */
Variable *guess_next_variable(Solver *solver, bool has_choices);
TypeList guess_types(Solver *solver, Variable *variable);
/* Finds the best solution and leaves the solver holding it. */
bool solver_search(Solver *solver);
/* Solves a value that shares no unknown with the rest, so that no other guess multiplies its work. */
void solver_solve_apart(Solver *solver, Expr *value, const Type *type, Purpose purpose);

/* ---- independence.c ---- */

/* Each of the two is a variable, a reference or a closure. `choice` is the constraint of a guessed reference.
 */
bool solver_are_independent(Solver *solver, const Constraint *choice, const void *guessed,
                            const void *failed);

/* ---- explain.c ---- */

void explain_mismatch(Solver *solver, const Type *from, const Type *to, Origin origin);
void explain_conformance(Solver *solver, const Type *type, const Nominal *protocol, Origin origin);
void explain_no_member(Solver *solver, const Reference *reference, MemberList found);
void explain_called_property(Solver *solver, const Reference *reference);
void explain_labels(Solver *solver, const Expr *call, Decl *callee, Matching matching);
void explain_no_overload(Solver *solver, const Reference *reference, CandidateList candidates);
void explain_uninferred(Solver *solver, const Variable *variable);
void explain_ambiguity(Solver *solver, DiagnosticLog *log);
/* With each variable shown as what it would most likely be. */
const Type *solver_likely_type(Solver *solver, const Type *type);
const char *solver_text(Solver *solver, const Type *type);

/* ---- advice.c ---- */

/* For a value that is optional, a function left uncalled or an assignment. False if it is none of them. */
bool advise_on_value(Solver *solver, Diagnostic *error, const Expr *value);
void advise_conversion(Solver *solver, Diagnostic *error, const Expr *value, const Type *from,
                       const Type *to);
void advise_operator(Solver *solver, Diagnostic *error, const Expr *call, const Type *left,
                     const Type *right);
void advise_hidden_function(Solver *solver, Diagnostic *error, const Expr *callee);
void advise_labels(Solver *solver, Diagnostic *error, const Expr *call, CandidateList candidates);
void advise_arguments(Solver *solver, Diagnostic *error, const Reference *reference);

/* ---- apply.c ---- */

/* Rewrites a solved expression to its checked form. */
void apply_solution(Solver *solver, Expr *expr);
void log_append(DiagnosticLog *log, const DiagnosticLog *more);
