/* internal.h: the state and helpers that the declaration checker's files share. */
#pragma once

#include "frontend/check/decl/declarations.h"

typedef struct LocalDecl {
    Decl *decl;
    Span scope;
} LocalDecl;

typedef struct DeclState {
    bool has_parameters;
    TypeList parameters; /* all generic parameters in scope */
    bool has_signature;
    Signature *unfinished; /* while its requirements are being resolved */
    bool is_resolving;     /* an alias or variable whose type is being worked out */
    bool is_typed;
    bool is_checked;
    bool has_checked_default;
    /* What a synthesized parameter stands for: a property, or a parameter of an inherited initializer. */
    Member source;
    VECTOR(LocalDecl) local_types;
    VECTOR(LocalDecl) local_functions;

    /* Of a struct, enum, class or protocol. */
    DeclList containers; /* itself, then its extensions */
    uint32_t indexed_count;
    bool has_nested_extensions;
    Map members;          /* name -> DeclList */
    DeclList all_members; /* the same, in order */
    Map synthesis_tried;  /* a set of names */
    Map associated_types; /* name -> type */
    NameList being_inferred;
    TypeSyntax *raw_type;
    bool has_stored_members;
    DeclList stored_members;

    bool is_prepared; /* a container whose members are parsed and have their nominals */
    bool is_bound;    /* an extension whose type has been looked up */
} DeclState;

/* A requirement on types as written, which is tested last because testing may need any declaration. */
typedef struct DeferredCheck {
    Decl *context;
    Span span;
    Requirement requirement;
    const Type *member; /* if not NULL, the check is instead that this associated type exists */
} DeferredCheck;

typedef struct DeclTables {
    Map user_globals; /* name -> DeclList */
    Map library_globals;
    Map visible_globals;
    Map operators;           /* name -> DeclList of operator declarations */
    Map precedence_groups;   /* name -> Decl */
    DeclList lowered_groups; /* those with a `lowerThan` */
    Map precedence_order;    /* (group, other) -> group if it is the higher, else the script */
    Map nested_extensions;   /* last name -> DeclList of extensions of qualified names */
    Map operator_holders;    /* operator -> DeclList of library types and extensions that mention it */
    Map user_operators;      /* name -> DeclList of the user's static operator functions */
    Map operator_functions;  /* (name, who asks) -> OperatorSet */
    Map member_lookups;      /* (type, name) -> LookupEntry */
    Map witnesses;           /* (requirement, conformance) -> WitnessEntry */
    Map some_types;          /* SYNTAX_SOME -> its generic parameter or opaque type */
    Map finite_types;        /* a set of types that are known not to contain themselves */
    Map stored_value_counts; /* type -> how many values it holds in line */
    Map reported;            /* a set of syntax nodes that have their diagnostic */
    VECTOR(DeferredCheck) deferred;
    uint32_t inference_depth; /* associated types being inferred; answers are provisional meanwhile */
    uint32_t inference_waits; /* how often one has needed another that was begun before it */
} DeclTables;

/* Which declarations a lookup sees. */
typedef enum Viewer {
    VIEWER_LIBRARY, /* only the library's */
    VIEWER_SCRIPT,  /* all but the library's underscored names */
    VIEWER_ALL,     /* synthesized code, and witness matching */
} Viewer;

/* properties.c */
DeclState *decl_state(Checker *checker, Decl *decl);
bool decl_is_nominal(const Decl *decl);
bool decl_is_container(const Decl *decl);
bool decl_is_callable(const Decl *decl);
bool decl_has_same_labels(const Decl *left, const Decl *right);
bool decl_is_inside(const Decl *context, const Nominal *nominal);
Viewer viewer_of(const Checker *checker, const Decl *context);
bool viewer_sees(const Checker *checker, Viewer viewer, const Decl *decl);
Name checker_name(Checker *checker, const char *text);
/* True only the first time for each `key`: some syntax is resolved more than once. */
bool is_first_report(Checker *checker, const void *key);

/* registry.c */
void decl_table_add(Checker *checker, Map *table, Name name, Decl *decl);
DeclList decl_table_get(const Map *table, Name name);
void register_file(Checker *checker, Decl *file);
void register_extensions(Checker *checker, Decl *file);
Nominal *extension_nominal(Checker *checker, Decl *extension);
DeclList container_members(Checker *checker, Decl *container);
DeclList nominal_containers(Checker *checker, Nominal *nominal);
/* In the nominal and its extensions. The first leaves out what has not been synthesized yet. */
DeclList written_members(Checker *checker, Nominal *nominal, Name name);
DeclList own_members(Checker *checker, Nominal *nominal, Name name);
void add_member(Checker *checker, Nominal *nominal, Decl *member);

/* generics.c */
TypeList decl_generic_parameters(Checker *checker, Decl *decl);
uint32_t decl_outer_count(Checker *checker, Decl *decl);
uint32_t decl_own_count(Checker *checker, Decl *decl);
const Type *nominal_declared_type(Checker *checker, Nominal *nominal);
/* The innermost signature around `context` that is still being built, or NULL. */
const Signature *unfinished_signature(const Decl *context);
Signature *signature_copy(Checker *checker, const Signature *signature);
void signature_add_clause(Checker *checker, RequirementList *list, Decl *context, const Decl *owner);
/* `base`, with copies of the member's own parameters and all its `decl_requirements`. The member's
 * substitutions are extended with those copies. */
const Signature *signature_rebase(Checker *checker, const Signature *base, Member *member);
bool member_requirements_hold(Checker *checker, const Signature *signature, Member member);
const Type *member_type_in(Checker *checker, const Signature *signature, Member member);

/* resolve.c */
typedef enum ResolveFlags {
    RESOLVE_INHERITANCE = 1, /* the context's own members are not in scope */
    RESOLVE_QUIETLY = 2,     /* a first look, which reports nothing and makes no opaque type */
    RESOLVE_UNBOUND = 4,     /* a generic type without arguments stands for its declared type */
} ResolveFlags;

const Type *resolve_type_with(Checker *checker, Decl *context, const TypeSyntax *syntax, uint32_t flags);
Decl *alias_renamed_type(Checker *checker, const Decl *alias);
void run_deferred_checks(Checker *checker);
const char *requirement_text(Checker *checker, Requirement requirement);

/* type_lookup.c */
/* A type declaration and the arguments of its surroundings, or else the finished `type`. */
typedef struct FoundType {
    Decl *decl;
    TypeList outer_arguments;
    const Type *type;
    bool is_inferred; /* an associated type of a nominal that does not declare it */
} FoundType;

FoundType find_type(Checker *checker, Decl *context, Name name, Span span, bool skips_members);
FoundType find_generic_parameter(Checker *checker, Decl *decl, Name name, TypeList arguments);
FoundType find_member_type(Checker *checker, Decl *context, const Type *base, Name name);
FoundType find_own_member_type(Checker *checker, const Signature *signature, Viewer viewer, const Type *base,
                               Name name);
FoundType find_protocol_alias(Checker *checker, const Signature *signature, Viewer viewer,
                              NominalList protocols, const Type *base, Name name);

/* header.c */
void resolve_header(void *state, Nominal *nominal);
void resolve_conformance(void *state, Conformance *conformance);
NominalList nominal_protocols(Checker *checker, Nominal *nominal);

/* storage.c */
void resolve_storage(void *state, Nominal *nominal);
void check_value_recursion(Checker *checker, Nominal *nominal);

/* associated.c */
const Type *resolve_associated_type(void *state, Conformance *conformance, Name name);

/* lookup.c */
/* What Self is in a protocol's `member` that is used on `base`. */
const Type *protocol_self_for(Checker *checker, const Decl *member, const Type *base);
/* Everything of that name on `base`, with nothing left out for being shadowed. */
MemberList gather_members(Checker *checker, const Signature *signature, Viewer viewer, const Type *base,
                          Name name);
/* Whether `left` comes from a strictly better place: a type before a protocol, a subclass or refinement
 * before its parent, a constrained extension before a plain one, the user's before the library's. */
bool member_is_closer(Checker *checker, const Decl *left, const Decl *right);

/* operators.c */
bool decl_is_operator_function(const Checker *checker, const Decl *decl);
void register_library_operators(Checker *checker, Decl *file, const SourceFile *source);
void register_user_operators(Checker *checker, Decl *container);

/* witness.c */

bool decl_has_same_shape(const Decl *requirement, const Decl *candidate);
Viewer conformance_viewer(const Checker *checker, const Conformance *conformance);
Member find_witness(Checker *checker, Decl *requirement, Conformance *conformance);
/* Whether the member cannot be the witness, however well it fits. */
bool requirement_ignores(Checker *checker, const Decl *requirement, const Decl *member);
void check_conformance(Checker *checker, Conformance *conformance);

/* classes.c */
/* A superclass's member as `class` sees it. */
Member inherited_member(Checker *checker, Nominal *class, Decl *member);
/* The override of `member` that exactly `class` has. */
Member member_for_class(Checker *checker, Member member, const Type *class);
void resolve_override(Checker *checker, Decl *member);
bool class_inherits_convenience(Checker *checker, Nominal *class);
bool class_overrides(Checker *checker, Nominal *class, const Decl *member);
void check_class(Checker *checker, Decl *class);
void check_override(Checker *checker, Decl *member);

/* synthesis.c and initializers.c */
typedef VECTOR(char) SourceText;

void source_text_add(Checker *checker, SourceText *text, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Parses one member and adds it to the container's nominal. */
Decl *synthesize_member(Checker *checker, Decl *container, SourceText text);
void synthesize_members_named(Checker *checker, Nominal *nominal, Name name);
void synthesize_all_members(Checker *checker, Nominal *nominal);
void synthesize_initializers(Checker *checker, Nominal *nominal);
const Type *enum_raw_type(Checker *checker, Nominal *nominal);
NameList enum_raw_literals(Checker *checker, Nominal *nominal);
bool enum_has_payloads(Checker *checker, Nominal *nominal);
bool nominal_has_initial_values(Checker *checker, Nominal *nominal);

/* subset.c */
typedef struct Imports {
    bool foundation;
    bool libc;
} Imports;

/* One answer for each file. Call when only the script has been parsed. */
bool *choose_library_files(Checker *checker, Imports imports, const LibraryFile *library, size_t count);
bool module_is_supported(Name name);
/* Refuses a script's conformance to a protocol that only the library's types can meet. */
bool report_if_reserved_conformance(Checker *checker, const Conformance *conformance);

/* mistakes.c */
/* What follows the declaration's name in the diagnostic, or NULL. */
const char *decl_mistake(Checker *checker, Decl *decl);

/* validate.c */
void check_redeclarations(Checker *checker, Decl *decl, DeclList namesakes);
