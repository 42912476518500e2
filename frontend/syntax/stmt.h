/* stmt.h: statements and patterns. */
#pragma once

#include "frontend/syntax/ast.h"

typedef enum PatternKind {
    PATTERN_WILDCARD,
    PATTERN_VARIABLE, /* variable */
    PATTERN_TUPLE,    /* elements, with labels */
    PATTERN_TYPED,    /* inner: type_syntax */
    /* What the parser makes of every `case` pattern: `expression`, with `binds` set under a leading let or
     * var. The checker sorts it into the other kinds. What stays is a test: `expression` is then a Bool that
     * reads the subject from `variable`. */
    PATTERN_EXPRESSION,
    PATTERN_CASE, /* checked: the case `variable`, with `inner` for the whole payload or NULL; also `x?`, nil
                   */
    PATTERN_BOOLEAN, /* checked: truth */
    PATTERN_CAST,    /* `is type_syntax`; checked, also `inner as T`, and the type tested for is `target`.
                      * If that is a class's `Self`, `expression` gives the class at run time. */
} PatternKind;

typedef enum Binds { BINDS_NOTHING, BINDS_LET, BINDS_VAR } Binds;

struct Pattern {
    PatternKind kind;
    Span span;
    const Type *type; /* checked: of the subject */
    Decl *variable;
    Pattern *inner;
    PatternList elements;
    NameList labels;
    TypeSyntax *type_syntax;
    const Type *target;
    Expr *expression;
    Binds binds;
    bool truth;
    bool is_certain; /* checked: a cast that cannot fail */
};

typedef enum ConditionKind {
    CONDITION_BOOLEAN,
    CONDITION_OPTIONAL, /* `let pattern = value`; the parser expands `let x`. Checked, it is a CONDITION_CASE.
                         */
    CONDITION_CASE,
} ConditionKind;

typedef struct Condition {
    ConditionKind kind;
    Pattern *pattern;
    Expr *value;
} Condition;

typedef struct CaseLabel {
    Pattern *pattern; /* a wildcard for `default`, and `let error` for a bare `catch` */
    Expr *guard;
} CaseLabel;

/* A case of a switch, or a catch. The body sees the first label's variables; other labels bind their own, of
 * the same names. */
typedef struct Clause {
    Span span;
    VECTOR(CaseLabel) labels;
    Body *body;
} Clause;

typedef enum StmtKind {
    STMT_EXPRESSION,  /* value */
    STMT_DECLARATION, /* decl */
    STMT_IF,          /* conditions, body, otherwise; `else if` is a body of one statement */
    STMT_GUARD,       /* conditions, otherwise */
    STMT_WHILE,       /* conditions, body */
    STMT_REPEAT,      /* body, value */
    /* for pattern in value where guard, body. Checked: `decl` is a hidden variable that starts as `value`,
     * now the iterator, and `next` advances it. The pattern may be refutable. */
    STMT_FOR,
    STMT_SWITCH, /* value, clauses */
    STMT_DO,     /* body, clauses */
    STMT_DEFER,  /* body */
    STMT_RETURN, /* value or NULL; the checker makes implicit returns explicit */
    STMT_THROW,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_FALLTHROUGH,
    STMT_YIELD,  /* value, an EXPR_INOUT */
    STMT_RESULT, /* checked: the value of a branch of the innermost EXPR_STATEMENT */
} StmtKind;

struct Stmt {
    StmtKind kind;
    Span span;  /* of the keyword, or of the whole expression or declaration */
    Name label; /* that it bears, or that a break or continue names */
    Expr *value;
    Expr *guard;
    Expr *next;
    Decl *decl;
    Pattern *pattern;
    VECTOR(Condition) conditions;
    VECTOR(Clause) clauses;
    Body *body;
    Body *otherwise;
    TypeSyntax *error_syntax; /* in `do throws(E)` */
    Stmt *target;             /* checked: what a break or continue leaves */
    bool is_implicit;         /* checked: a return or `super.init()` that is not written */
};
