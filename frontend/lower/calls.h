/* calls.h: calls of declarations and function values, and the thunks that adapt one shape to another. */
#pragma once

#include "frontend/lower/emitter.h"

/* Of an EXPR_FUNCTION, EXPR_PROPERTY or EXPR_INDEX. */
Reference lower_reference(Emitter *out, const Expr *expr);
/* The witness, if it names a requirement of a type that is known. */
Reference reference_resolve(Emitter *out, Reference reference);
/* Whether what runs is chosen at run time. */
bool reference_is_dynamic(Emitter *out, Reference reference);

/* Converts `self` and the arguments to what the callee takes. `self` may be NULL for a static member. */
Value *call_reference(Emitter *out, Reference reference, Value *self, ValueList arguments);
Value *call_value(Emitter *out, Value *function, ValueList arguments);
/* A global function of the library. */
Value *call_library(Emitter *out, const char *name, TypeList substitutions, ValueList arguments);
/* An initializer of a library type, or of `type` by a library protocol's requirement. */
Value *call_initializer(Emitter *out, Nominal *owner, const char *full_name, const Type *type,
                        Value *argument);
/* `model` has the callee, its immediates and the substitutions. */
Value *emit_call(Emitter *out, const Inst *model, ValueList operands, const Type *result, bool throws);
/* NULL if the declaration is not an intrinsic. */
Value *call_intrinsic(Emitter *out, const Decl *decl, ValueList operands, const Type *result);

Value *lower_apply(Emitter *out, Expr *apply);
/* Evaluates the arguments, then the defaults and the inout accesses in order, then accesses `receiver`. */
ValueList lower_arguments(Emitter *out, const Expr *apply, Place *receiver, Value **self);
/* The name of the library function that `expr` calls, or NULL if it is anything else. */
Name library_callee_name(Emitter *out, const Expr *expr);

/* ---- Thunks ---- */

/* A function generic over what the current one is, if `is_generic`. The caller adds its parameters. */
Function *thunk_new(Emitter *out, const char *purpose, bool is_generic, const void *origin, size_t size);
/* Its parameters are those of `type`, then the captures. */
Value *thunk_close(Emitter *out, Function *thunk, const Type *type, ValueList captures);
/* A closure of type (from) -> to that captures nothing. */
Value *thunk_mapping(Emitter *out, const char *purpose, const Type *from, const Type *to,
                     const Origin *origin);
Value *emit_closure(Emitter *out, Function *function, TypeList substitutions, const Type *type,
                    ValueList captures);
/* A call on the value that an existential holds. */
Value *call_opened(Emitter *out, Reference reference, Value *self, ValueList arguments);
/* A function, method, initializer or case as a value. */
Value *lower_function_value(Emitter *out, const Expr *expr);
Implementation thunk_implementation(Lowering *lowering, Method *method, Nominal *nominal);
