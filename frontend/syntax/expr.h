/* expr.h: expressions. In a checked tree every node has a type, and only the kinds from EXPR_INTEGER on
 * remain. Whether a place is read, written or modified follows from where it stands. */
#pragma once

#include "frontend/syntax/ast.h"

typedef enum ExprKind {
    EXPR_ERROR,

    /* Only before checking. */
    EXPR_NAME,            /* name<type_arguments>(labels); also self, Self, $0 and a bare operator */
    EXPR_MEMBER,          /* base.name<type_arguments>(labels); also .init, .self, .Type and .0 */
    EXPR_IMPLICIT_MEMBER, /* .name */
    EXPR_IMPLICIT_CHAIN,  /* the checker's mark around a postfix chain that starts with `.name` */
    EXPR_TYPE_SYNTAX,     /* a type that does not parse as an expression, such as (any P) */
    EXPR_PARENTHESES,     /* (base) */
    /* operands: a value, then pairs of an operator and a value. An operator is an EXPR_NAME, an empty
     * EXPR_ASSIGN, an EXPR_TERNARY with its middle in `other`, or an EXPR_CAST, whose value is NULL. */
    EXPR_SEQUENCE,
    EXPR_PREFIX,    /* name base */
    EXPR_POSTFIX,   /* base name */
    EXPR_CALL,      /* base(arguments) */
    EXPR_SUBSCRIPT, /* base[arguments] */
    EXPR_SEGMENT,   /* \(arguments) in a string */
    EXPR_MAGIC,     /* #name */
    EXPR_PATTERN,   /* `let x`, `var x` or `is T` inside an expression that is really a pattern */

    /* Literals. The type is any that conforms to the literal's protocol; `nil` likewise. */
    EXPR_INTEGER, /* magnitude and is_negative; `text` has the digits, for floats and for overflow */
    EXPR_REAL,    /* text, without underscores, and is_negative */
    EXPR_BOOLEAN, /* magnitude */
    EXPR_STRING,  /* text */
    EXPR_NIL,
    EXPR_INTERPOLATION, /* operands in order: EXPR_STRING pieces, and values of any type */
    EXPR_ARRAY,         /* operands */
    EXPR_DICTIONARY,    /* operands: key, value, key, value... */

    EXPR_TUPLE,          /* arguments */
    EXPR_CLOSURE,        /* decl, captures */
    EXPR_SUPER,          /* checked: decl is `self`, and the type is the superclass */
    EXPR_DISCARD,        /* _ */
    EXPR_INOUT,          /* &base; checked, also implicit for operators, with an address type */
    EXPR_ASSIGN,         /* base = other; base may be a tuple of places */
    EXPR_TERNARY,        /* base ? other : otherwise */
    EXPR_CAST,           /* base as?, as! or is `target`; a checked plain `as` is an EXPR_CONVERT.
                          * If that is a class's `Self`, `other` gives the class at run time. */
    EXPR_TRY,            /* try base; checked, `try?` has an optional base of its own type */
    EXPR_FORCE,          /* base! */
    EXPR_BIND_OPTIONAL,  /* base? : leaves the innermost EXPR_OPTIONAL_CHAIN with nil */
    EXPR_OPTIONAL_CHAIN, /* around a postfix chain with a `?`; checked, around its assignment too, and base
                          * has the chain's own optional type */
    EXPR_STATEMENT,      /* an `if` or `switch` as a value; checked, its branches end in STMT_RESULT */
    EXPR_KEY_PATH, /* \type_syntax base, where base is a postfix chain on an EXPR_KEY_PATH_ROOT. Checked, it
                    * has a key path type, or a function type. */
    EXPR_KEY_PATH_ROOT,

    /* Only after checking. `substitutions` match decl->signature. `opened` has a bit for each that is an
     * existential opened for this use, as Self is for a member of an existential. */
    EXPR_VARIABLE, /* decl: a local, parameter or global */
    EXPR_PROPERTY, /* base.decl; a static one's base is a metatype */
    EXPR_INDEX,    /* base[arguments], where decl is the subscript */
    EXPR_ELEMENT,  /* base.index of a tuple */
    /* decl: a function, initializer or case, with `self` or the metatype in base if it is a member. Its type
     * is decl->type, substituted. `T.method` has no base and takes self first. `self.init` and `super.init`
     * have the instance as base. */
    EXPR_FUNCTION,
    /* base(arguments), one for each parameter and of exactly its type: variadics are an EXPR_ARRAY, and
     * autoclosures an EXPR_CLOSURE. Operators are calls too. */
    EXPR_APPLY,
    EXPR_DEFAULT_ARGUMENT, /* the value of parameter `decl`, under `substitutions` */
    EXPR_METATYPE,
    EXPR_DYNAMIC_TYPE,   /* type(of: base) */
    EXPR_KEY_PATH_INDEX, /* base[keyPath: other] */
    /* base as this node's type, by any mix of implicit conversions: to an optional, existential, superclass
     * or AnyHashable, to or from an opaque type, or through tuples, functions, optionals and collections. */
    EXPR_CONVERT,
} ExprKind;

#define MISPLACED_STATEMENT "an 'if' or 'switch' is a value only where it is assigned, returned or thrown"

/* A checked `as AnyObject` is CAST_BOXING, and takes any value. One between String and NSString is
 * CAST_BRIDGING. */
typedef enum CastKind {
    CAST_COERCE,
    CAST_CONDITIONAL,
    CAST_FORCED,
    CAST_TEST,
    CAST_BOXING,
    CAST_BRIDGING
} CastKind;
typedef enum TryKind { TRY_PLAIN, TRY_OPTIONAL, TRY_FORCED } TryKind;

/* What a closure's body says of its result. */
typedef enum ClosureForm { CLOSURE_VOID, CLOSURE_EXPRESSION, CLOSURE_STATEMENTS } ClosureForm;

typedef struct Argument {
    Name label;
    Span label_span;
    Expr *value;
    bool is_trailing;
} Argument;

typedef VECTOR(Argument) ArgumentList;

struct Expr {
    ExprKind kind;
    Span span;      /* the whole expression */
    Span name_span; /* the name or operator: where errors and traps point */
    const Type *type;

    Expr *base;
    Expr *other;
    Expr *otherwise;
    ExprList operands;
    ArgumentList arguments;

    Name name;
    NameList labels; /* of a compound name such as `f(_:to:)`; NULL for `_` */
    TypeSyntaxList type_arguments;
    TypeSyntax *type_syntax;
    Text text;
    uint64_t magnitude;
    bool is_negative;
    bool is_too_large; /* for 64 bits */
    CastKind cast;
    TryKind try_kind;
    Stmt *statement;
    Pattern *pattern;

    DeclList captures;       /* a closure's capture list, as bindings */
    bool has_parameter_list; /* else the parser makes $0 up to the highest one mentioned */
    bool is_nonescaping;     /* checked: a closure passed straight to a non-escaping parameter, or called */

    Decl *decl;
    TypeList substitutions;
    const Type *target;
    uint32_t index;
    uint64_t opened;

    /* The body checker's own. */
    DeclList candidates; /* what a name that is not a member may mean */
    StmtList *results;   /* of an EXPR_STATEMENT, once its other parts are checked */
    struct Inference *inference;
    ClosureForm form;
    bool is_operator; /* a call written with one */
    bool is_implicit; /* a `self`, or the `~=` of a pattern, that is not written */
    bool is_written;  /* its type is stated by `as` */
    bool is_magic;    /* a literal written as #name */
};
