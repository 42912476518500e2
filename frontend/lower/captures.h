/* captures.h: which variables each closure, local function and local accessor captures, and how.
 *
 * A constant is captured by value. A variable lives in a box if anything that escapes captures it, and is
 * otherwise captured by address. */
#pragma once

#include "frontend/lower/symbols.h"

typedef enum Holding { HOLDS_VALUE, HOLDS_ADDRESS, HOLDS_BOX } Holding;

/* Each analyzes one outermost piece of checked code with all that is nested in it, once. */
void captures_analyze_function(Lowering *lowering, Decl *function);
void captures_analyze_value(Lowering *lowering, Expr *value, Decl *self);
void captures_analyze_script(Lowering *lowering, StmtList statements);

/* In order of first mention. The accessors of a local variable share one list, under the variable. */
DeclList captures_of(Lowering *lowering, const Decl *decl);
/* Whether it is a closure, or a function or a variable with accessors that is declared in code. */
bool captures_is_local_code(Lowering *lowering, const Decl *decl);
Holding capture_holding(Lowering *lowering, const Decl *variable);
/* Of the parameter that receives it. */
const Type *capture_type(Lowering *lowering, Decl *variable);

/* What else the analysis sees on its way. */
bool variable_is_mentioned(Lowering *lowering, const Decl *variable);
bool initializer_delegates(Lowering *lowering, const Decl *initializer);
bool switch_has_fallthrough(Lowering *lowering, const Stmt *statement);

/* What a variable's memory holds; for a parameter, its value. */
const Type *variable_storage_type(Lowering *lowering, Decl *variable);
/* `self` in a static member that takes no metatype: known from its type, and so never passed. */
bool variable_is_static_self(Lowering *lowering, const Decl *variable);
