/* calls.h: the three calling conventions.
 *
 * Direct: the pieces of each parameter, the address of an indirect result, and last the environment if the
 * function is generic. Concrete entry, for function values: the same by the function's type, with the closure
 * last. Generic entry, for all else that is dispatched at run time: an environment or closure, the address of
 * the result, and the address of each argument. Both entries borrow their arguments.
 *
 * An error travels in the runtime's state, so throwing changes no convention. A coroutine's result is the
 * address it yields and its frame. */
#pragma once

#include "jit/generate/emitter.h"

typedef struct Call {
    DatumList arguments;
    Datum result;         /* its type, and its address if it is to go to memory */
    bool lends_arguments; /* what the callee consumes must be copied */
} Call;

/* Each gives the pieces of the result, unless that went to memory. */
ExprList generate_direct_call(Emitter *emitter, Function *callee, TypeList substitutions, Call call);
ExprList generate_generic_call(Emitter *emitter, Expr code, Expr first, Call call);
ExprList generate_closure_call(Emitter *emitter, Datum closure, Call call);
ExprList generate_witness_call(Emitter *emitter, const Inst *inst, Call call);
ExprList generate_class_call(Emitter *emitter, const Inst *inst, Call call);
ExprList generate_open_call(Emitter *emitter, const Inst *inst, Call call);
/* Finishes a generic entry with the body of its function, rather than a call to that. */
void generate_call_in_line(Emitter *emitter, Call call);
void generate_count_indirect_call(Emitter *emitter, Expr descriptor);

/* A function's parameters without the place for its result, and the type of one as its author saw it. */
ValueList declared_parameters(const Function *function);
const Type *declared_type(const Value *parameter);

Prototype pointers_prototype(Generator *generator, uint32_t count);
Prototype direct_prototype(Generator *generator, const Function *function);
/* Without the closure. */
Prototype concrete_prototype(Generator *generator, const Type *function_type);
ExprList generate_concrete_arguments(Emitter *emitter, Call call);
/* The call that a routine with such parameters passes on. */
Call generate_received_concrete_call(Emitter *emitter, const Type *function_type);
Call generate_received_generic_call(Emitter *emitter, const Function *function, uint32_t argument_count);

Routine *routine_for_body(Generator *generator, Function *function);
Routine *routine_for_generic_entry(Generator *generator, Function *function);
