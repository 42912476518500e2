/* functions.h: the bodies of declared functions: as written, or made for storage and initializers. */
#pragma once

#include "frontend/lower/emitter.h"

/* ---- functions.c ---- */

void emit_declared_function(Emitter *out, const Origin *origin);
void emit_global_initializer(Emitter *out, const Origin *origin);
/* Declares the functions of one of the user's declarations and of its members, so that all get checked. */
void declare_user_code(Lowering *lowering, Decl *decl);
/* The class's own, or that of the closest superclass with one. NULL if there is none. */
Decl *nearest_deinitializer(Lowering *lowering, Nominal *class);

/* ---- early_uses.c ---- */

/* For the variables among the script's declarations, once all of the user's code is lowered. */
void guard_early_uses(Lowering *lowering, DeclList decls);

/* ---- accessors.c ---- */

/* The accessors of observed and lazy variables. `self` is NULL if there is none. */
void emit_implied_accessor(Emitter *out, Reference reference, Value *self);

/* ---- initializers.c ---- */

/* Follows the binding of the parameters. */
void emit_initializer(Emitter *out, Decl *initializer);
/* Runs a designated initializer on a new object, and gives that object, as an optional if it can fail. */
Value *emit_construction(Emitter *out, Reference initializer, Value *object, ValueList arguments);
/* `self.init(...)` or `super.init(...)`. */
bool expr_is_delegation(const Expr *expr);
/* It initializes `self` and gives nothing, whatever the initializer's type says. `is_forced` by a `!`. */
Value *lower_delegation(Emitter *out, Expr *apply, bool is_forced);
void lower_initializer_return(Emitter *out, bool fails);
