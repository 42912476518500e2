/* decl.h: declarations. */
#pragma once

#include "frontend/syntax/type_syntax.h"

typedef enum DeclKind {
    DECL_IMPORT,
    DECL_BINDING,  /* one `pattern = value` of a let or var; a list of them gives several */
    DECL_VARIABLE, /* one name that a pattern binds, stored or computed */
    DECL_PARAMETER,
    DECL_FUNCTION,
    DECL_INITIALIZER,
    DECL_DEINITIALIZER,
    DECL_ACCESSOR,
    DECL_CLOSURE, /* the function of a closure expression */
    DECL_SUBSCRIPT,
    DECL_CASE, /* one case; its payload is `parameters` */
    DECL_STRUCT,
    DECL_ENUM,
    DECL_CLASS,
    DECL_PROTOCOL,
    DECL_EXTENSION,
    DECL_TYPEALIAS,
    DECL_ASSOCIATED_TYPE,
    DECL_GENERIC_PARAMETER,
    DECL_OPERATOR,
    DECL_PRECEDENCE_GROUP,
    DECL_FILE,
} DeclKind;

typedef enum Modifier {
    MODIFIER_LET = 1 << 0,
    MODIFIER_STATIC = 1 << 1, /* also set with `class` */
    MODIFIER_CLASS = 1 << 2,
    MODIFIER_MUTATING = 1 << 3,
    MODIFIER_NONMUTATING = 1 << 4,
    MODIFIER_FINAL = 1 << 5,
    MODIFIER_OVERRIDE = 1 << 6,
    MODIFIER_REQUIRED = 1 << 7,
    MODIFIER_CONVENIENCE = 1 << 8,
    MODIFIER_LAZY = 1 << 9,
    MODIFIER_WEAK = 1 << 10,
    MODIFIER_UNOWNED = 1 << 11,
    MODIFIER_INDIRECT = 1 << 12,
    MODIFIER_PREFIX = 1 << 13,
    MODIFIER_POSTFIX = 1 << 14,
    MODIFIER_PRIVATE = 1 << 15,
    MODIFIER_PRIVATE_SETTER = 1 << 16,
    MODIFIER_THROWS = 1 << 17, /* also set with `rethrows` */
    MODIFIER_RETHROWS = 1 << 18,
    MODIFIER_FAILABLE = 1 << 19,
    MODIFIER_CONSUMING = 1 << 20,
    MODIFIER_IMPLICIT = 1 << 21, /* made by the compiler */
} Modifier;

typedef enum AccessorKind {
    ACCESSOR_GET,
    ACCESSOR_SET,
    ACCESSOR_MODIFY,
    ACCESSOR_WILL_SET,
    ACCESSOR_DID_SET,
    ACCESSOR_KIND_COUNT,
} AccessorKind;

typedef enum Associativity { ASSOCIATES_NONE, ASSOCIATES_LEFT, ASSOCIATES_RIGHT } Associativity;

/* `@name` or `@name(argument)`, where the argument is one word or the text of one string. */
typedef struct Attribute {
    Name name;
    Name argument;
    Span span;
} Attribute;

struct Decl {
    DeclKind kind;
    uint32_t modifiers;
    Span span; /* of the name, or of the keyword if there is none */
    Span keyword_span;
    Name name;    /* NULL for `_`; "init", "subscript" and "deinit" for those */
    Decl *parent; /* the innermost enclosing declaration, closure or file; an accessor's is its storage */
    VECTOR(Attribute) attributes;

    DeclList generic_parameters;
    VECTOR(RequirementSyntax) requirements; /* the where clause */
    TypeSyntaxList inherited;
    NameList primary_names; /* of a protocol's primary associated types */
    /* A parameter's type, a result, an alias's or associated type's value, or the type extended. */
    TypeSyntax *type_syntax;
    TypeSyntax *error_syntax; /* in `throws(E)` */

    /* Of a type or extension: a binding is followed by its variables. A library type's may still be unparsed.
     * Of a file: its declarations, which the user's file also has among its statements. */
    DeclList members;
    /* Of a setter or observer: only the value, if it is named. Checked: the subscript's, then the value. */
    DeclList parameters;
    Body *body;         /* NULL if there is none or it is unparsed */
    Span unparsed_span; /* library braces that the parser skipped */

    Name label; /* of a parameter; NULL if it has none */
    uint32_t parameter_flags;
    Expr *value;      /* a binding's initial value, a parameter's default, a case's raw value */
    Pattern *pattern; /* of a binding */
    Decl *binding;    /* of a variable that a let or var declares */
    Decl *accessors[ACCESSOR_KIND_COUNT]; /* as written; a protocol's have no body */
    AccessorKind accessor_kind;

    Name group_name; /* of an infix operator */
    NameList higher_than;
    NameList lower_than;
    Associativity associativity;
    bool is_assignment;

    /* Checked. A variable's or parameter's type is that of its value, without inout, weak or lazy. A
     * function, initializer, accessor, subscript or case with a payload has a function type without `self`.
     */
    const Type *type;
    const Signature *signature;
    Nominal *nominal;        /* that this declares or extends */
    Decl *self;              /* the implicit parameter of a member that has a body; inout if mutating */
    Decl *overridden;        /* the member of a superclass that this replaces */
    uint32_t index;          /* among the nominal's fields or cases */
    bool is_unwrapped;       /* declared with `T!` */
    bool returns_self;       /* a class's initializer, or member declared `Self`: a use has its base's type */
    bool is_memberwise;      /* the properties that its parameters name skip their initial values */
    bool is_overridden;      /* some subclass replaces it */
    bool is_local;           /* a function or binding that is declared in a body or block */
    bool is_used_inside;     /* a top-level variable that a function or closure mentions */
    struct DeclState *state; /* the declaration checker's own */
};
