/* type_syntax.h: types as they are written. */
#pragma once

#include "frontend/syntax/ast.h"

typedef enum TypeSyntaxKind {
    SYNTAX_NAMED,       /* [base.]name<arguments>; also Self and Any */
    SYNTAX_ARRAY,       /* [base] */
    SYNTAX_DICTIONARY,  /* [arguments[0]: arguments[1]] */
    SYNTAX_OPTIONAL,    /* base? */
    SYNTAX_UNWRAPPED,   /* base! */
    SYNTAX_TUPLE,       /* (elements); mere parentheses leave no node */
    SYNTAX_FUNCTION,    /* (elements) -> base */
    SYNTAX_METATYPE,    /* base.Type, base.Protocol */
    SYNTAX_COMPOSITION, /* arguments joined by & */
    SYNTAX_ANY,         /* any base */
    SYNTAX_SOME,        /* some base */
    SYNTAX_PLACEHOLDER, /* _ */
} TypeSyntaxKind;

/* What may stand around the type of a parameter. */
typedef enum ParameterFlags {
    PARAMETER_INOUT = 1,
    PARAMETER_VARIADIC = 2,
    PARAMETER_ESCAPING = 4,
    PARAMETER_AUTOCLOSURE = 8,
    PARAMETER_CONSUMING = 16, /* or __owned */
} ParameterFlags;

typedef struct ElementSyntax {
    Name label;
    TypeSyntax *type;
    uint32_t flags;
} ElementSyntax;

struct TypeSyntax {
    TypeSyntaxKind kind;
    Span span;
    Name name;
    TypeSyntax *base;
    TypeSyntaxList arguments;
    VECTOR(ElementSyntax) elements;
    bool throws;
};

/* `subject: constraint`, or `subject == constraint`. */
typedef struct RequirementSyntax {
    TypeSyntax *subject;
    TypeSyntax *constraint;
    bool is_same_type;
} RequirementSyntax;
