/* type.h: the one interned representation of types, shared by the checker and the IR.
 * Two types are equal when their pointers are. */
#pragma once

#include "base/name.h"
#include "base/source.h"

typedef struct Type Type;
typedef struct Nominal Nominal;
typedef struct Conformance Conformance;
typedef struct Signature Signature;
typedef struct TypeContext TypeContext;

/* As a substitution list, item i replaces the generic parameter whose index is i. */
typedef VECTOR(const Type *) TypeList;
typedef VECTOR(Nominal *) NominalList;

typedef enum TypeKind {
    TYPE_ERROR,       /* stands for a mistake that is already reported */
    TYPE_NOMINAL,     /* nominal<arguments>; a nested type's arguments start with its parent's */
    TYPE_TUPLE,       /* (elements); Void is the empty one */
    TYPE_FUNCTION,    /* (elements) -> base */
    TYPE_ADDRESS,     /* inout base: a parameter, or an IR value that points to memory */
    TYPE_METATYPE,    /* base.Type; of an existential, it holds any conforming type */
    TYPE_EXISTENTIAL, /* any protocols & base; Any has neither; elements bind primary associated types */
    TYPE_PARAMETER,   /* a generic parameter; Self is parameter 0 of its protocol */
    TYPE_MEMBER,      /* base.name, an associated type of a type that is not concrete */
    TYPE_OPAQUE,      /* opaque<arguments>, a `some P` result; never in the IR */
    TYPE_VARIABLE,    /* the solver's unknown number `index`; never leaves the checker */
} TypeKind;

typedef enum ElementFlags {
    ELEMENT_VARIADIC = 1, /* the element's type is the array */
    ELEMENT_AUTOCLOSURE = 2,
    ELEMENT_NONESCAPING = 4,
} ElementFlags;

typedef struct TypeElement {
    Name label; /* NULL if there is none, as in every function type */
    const Type *type;
    uint32_t flags;
} TypeElement;

typedef VECTOR(TypeElement) TypeElementList;

/* What occurs anywhere in a type. */
typedef enum TypeContents {
    CONTAINS_PARAMETER = 1,
    CONTAINS_VARIABLE = 2,
    CONTAINS_OPAQUE = 4,
    CONTAINS_ERROR = 8,
    CONTAINS_MEMBER = 16,
} TypeContents;

typedef struct Opaque {
    const Signature *signature; /* of the declaration that returns it */
    const Type *constraint;     /* an existential */
    const Type *underlying;     /* set when the declaration's body is checked */
    void *declaration;
} Opaque;

struct Type {
    TypeKind kind;
    uint32_t id; /* dense, in order of creation */
    uint32_t contents;
    uint32_t size; /* nodes in the type as a tree, saturating; bounds specialization */
    const Type *base;
    Nominal *nominal;
    Opaque *opaque;
    TypeList arguments;
    TypeElementList elements;
    NominalList protocols; /* as Swift prints them; AnyObject is a protocol */
    Name name;             /* of a parameter or member */
    uint32_t index;        /* of a variable, or of a parameter among all those in scope, outermost first */
    bool throws;
};

/* Library declarations that the compiler names. Each is spelled as in `known_nominal_name`. */
typedef enum KnownNominal {
    KNOWN_INT,
    KNOWN_UINT64,
    KNOWN_DOUBLE,
    KNOWN_BOOL,
    KNOWN_STRING,
    KNOWN_CHARACTER,
    KNOWN_OPTIONAL, /* case 0 is none, case 1 is some */
    KNOWN_ARRAY,    /* a struct whose only field is a _Buffer */
    KNOWN_DICTIONARY,
    KNOWN_SET,
    KNOWN_NEVER,
    KNOWN_ERROR,
    KNOWN_ANY_OBJECT,
    KNOWN_NOMINAL_COUNT,
} KnownNominal;

/* Declarations are checked on demand. Each hook fills in one part, and is not called twice for it.
 * All are NULL for a module read from text. */
typedef struct TypeResolver {
    void *state;
    void (*header)(void *state, Nominal *nominal);
    void (*storage)(void *state, Nominal *nominal);
    void (*conformance)(void *state, Conformance *conformance);
    /* NULL while the answer depends on itself; it is then asked again. */
    const Type *(*associated_type)(void *state, Conformance *conformance, Name name);
    void (*underlying)(void *state, Opaque *opaque);
} TypeResolver;

struct TypeContext {
    Arena *arena;
    NameTable *names;
    TypeResolver resolver;
    Nominal *known[KNOWN_NOMINAL_COUNT];
    NominalList nominals; /* all that exist so far */
    uint32_t type_count;
    struct TypeTables *tables; /* for interning and memoizing */
};

TypeContext *type_context_new(Arena *arena, NameTable *names);
const char *known_nominal_name(KnownNominal known);

/* Constructors copy the lists they are given. */
const Type *type_error(TypeContext *types);
const Type *type_nominal(TypeContext *types, Nominal *nominal, TypeList arguments);
const Type *type_known(TypeContext *types, KnownNominal known);
const Type *type_optional(TypeContext *types, const Type *wrapped);
const Type *type_array(TypeContext *types, const Type *element);
const Type *type_void(TypeContext *types);
const Type *type_tuple(TypeContext *types, TypeElementList elements);
const Type *type_function(TypeContext *types, TypeElementList parameters, const Type *result, bool throws);
const Type *type_address(TypeContext *types, const Type *pointee);
const Type *type_metatype(TypeContext *types, const Type *instance);
const Type *type_existential(TypeContext *types, NominalList protocols, const Type *superclass,
                             TypeElementList bindings);
const Type *type_any(TypeContext *types);
const Type *type_any_error(TypeContext *types);
/* Each call makes a distinct parameter. */
const Type *type_new_parameter(TypeContext *types, Name name, uint32_t index);
/* Resolves to the associated type itself where `base` is concrete enough; of an existential, to what it is
 * bound to or else to its upper bound. The error type if there is no such member. */
const Type *type_member(TypeContext *types, const Type *base, Name name);
const Type *type_opaque(TypeContext *types, Opaque *opaque, TypeList arguments);
const Type *type_variable(TypeContext *types, uint32_t index);

bool type_is_known(const TypeContext *types, const Type *type, KnownNominal known);
bool type_is_library_named(const Type *type, const char *name);
/* An array, a dictionary or a set. */
bool type_is_collection(const TypeContext *types, const Type *type);
bool type_is_void(const Type *type);
bool type_is_class(const Type *type);
/* The T of T?, or NULL. */
const Type *type_wrapped(const TypeContext *types, const Type *type);
/* The T of T.A.B; any type that is not a member is its own root. */
const Type *type_root(const Type *type);

static inline bool type_is_concrete(const Type *type) {
    return (type->contents & CONTAINS_PARAMETER) == 0;
}

/* Rebuilds `type` from the outside in. `replace` gives a part's replacement, or NULL to look inside it. */
const Type *type_rewrite(TypeContext *types, const Type *type,
                         const Type *(*replace)(void *state, const Type *part), void *state);
/* Parameters beyond the end of the list stay as they are. */
const Type *type_substitute(TypeContext *types, const Type *type, TypeList substitutions);
TypeList type_list_substitute(TypeContext *types, TypeList list, TypeList substitutions);
/* The form a type has in the IR of a function with `signature`: substituted (if the list is not empty),
 * with opaque types revealed, and reduced. */
const Type *type_specialize(TypeContext *types, const Type *type, TypeList substitutions,
                            const Signature *signature);

/* As a Swift programmer writes it, with `[T]` and `T?`. */
const char *type_text(TypeContext *types, const Type *type);
