/* code.h: lowers the expressions, statements and patterns of the checked tree. */
#pragma once

#include "frontend/lower/emitter.h"

/* ---- expressions.c ---- */

Value *lower_expr(Emitter *out, Expr *expr);
/* Jumps if the Bool equals `truth`, and else goes on. */
void lower_jump_when(Emitter *out, Expr *condition, bool truth, Target *target);
/* Code of another declaration, such as a default argument, under these substitutions. */
Value *lower_foreign_value(Emitter *out, Expr *value, TypeList substitutions);
/* Where its errors and traps point. */
Span expr_position(const Expr *expr);
const Expr *expr_without_conversions(const Expr *expr);
/* The value that the second of a call's two arguments gives, if that is an autoclosure. Otherwise NULL. */
Expr *lazy_right_operand(const Expr *apply);

/* ---- literals.c ---- */

Value *lower_literal(Emitter *out, const Expr *literal);
/* Whether it is a literal that lowers to one scalar constant. */
bool literal_is_constant(Emitter *out, const Expr *expr);
int64_t literal_integer(const Expr *literal);
bool type_is_builtin_integer(const Type *type);

/* ---- arrays.c ---- */

Value *emit_array(Emitter *out, const Type *element, ValueList elements);

/* ---- conversions.c ---- */

/* Any implicit conversion, chosen by the two types. */
Value *convert_value(Emitter *out, Value *value, const Type *type);
bool function_types_share_representation(const Type *from, const Type *to);

/* ---- casts.c ---- */

/* The optional that `as?` gives. */
Value *emit_cast(Emitter *out, Value *value, const Type *target);
/* `self_class` is the class that `Self` stands for, if that is the target, and otherwise NULL. */
Value *lower_written_cast(Emitter *out, Value *value, const Type *target, Expr *self_class);

/* ---- key_paths.c ---- */

Value *lower_key_path(Emitter *out, Expr *expr);
Value *emit_key_path_read(Emitter *out, Value *root, Value *path);
void emit_key_path_write(Emitter *out, Value *root_address, Value *path, Value *value);

/* ---- statements.c ---- */

void lower_statement(Emitter *out, Stmt *statement);
/* In a scope of its own. */
void lower_body(Emitter *out, const Body *body);
/* Declares their variables in the current scope. */
void lower_conditions(Emitter *out, const Stmt *statement, Target *on_failure);
/* Makes the target of a `break` from the statement, in the current scope. */
Target *statement_exit(Emitter *out, const Stmt *statement);

/* ---- loops.c ---- */

void lower_loop(Emitter *out, Stmt *loop);

/* ---- patterns.c ---- */

/* A value to match. A tuple that is written out is not built unless a pattern binds it whole. */
typedef struct Subject Subject;

Subject *lower_subject(Emitter *out, Expr *expr);
Subject *subject_of(Emitter *out, Value *value);
/* Declares the pattern's variables in the current scope. `on_failure` is NULL if it cannot fail. */
void lower_match(Emitter *out, Pattern *pattern, Subject *subject, Target *on_failure);
/* The clauses of a `switch` or the catches of a `do`. Each body ends with a jump to `done`. */
void lower_clauses(Emitter *out, const Stmt *statement, Subject *subject, Target *unmatched, Target *done);
void lower_fallthrough(Emitter *out);
