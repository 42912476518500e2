/* visitor.h: walks over code, checked or not. */
#pragma once

#include "frontend/syntax/ast.h"

/* Each hook stands for the whole visit of its node; one that is NULL visits the node's parts. */
typedef struct Visitor Visitor;
struct Visitor {
    void (*expr)(Visitor *visitor, Expr *expr);
    void (*stmt)(Visitor *visitor, Stmt *stmt);
    void (*pattern)(Visitor *visitor, Pattern *pattern);
    void (*function)(Visitor *visitor, Decl *function); /* a local one, or a local variable's accessor */
};

void visit_expr(Visitor *visitor, Expr *expr);
void visit_expr_parts(Visitor *visitor, Expr *expr);
void visit_stmt_parts(Visitor *visitor, Stmt *stmt);
void visit_pattern_parts(Visitor *visitor, Pattern *pattern);
void visit_clauses(Visitor *visitor, Stmt *stmt);
void visit_body(Visitor *visitor, Body *body);
