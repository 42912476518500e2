/* ast.h: the names of the syntax tree's nodes. The parser builds the tree, the checker completes and rewrites
 * it in place, and lowering reads it. Members marked "checked" are the checker's. */
#pragma once

#include "ir/nominal.h"

typedef struct TypeSyntax TypeSyntax;
typedef struct Expr Expr;
typedef struct Pattern Pattern;
typedef struct Stmt Stmt;
typedef struct Decl Decl;

typedef VECTOR(TypeSyntax *) TypeSyntaxList;
typedef VECTOR(Expr *) ExprList;
typedef VECTOR(Pattern *) PatternList;
typedef VECTOR(Stmt *) StmtList;
typedef VECTOR(Decl *) DeclList;
typedef VECTOR(Name) NameList;

/* Statements between braces. */
typedef struct Body {
    Span span;
    StmtList statements;
} Body;
