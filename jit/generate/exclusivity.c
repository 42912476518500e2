/* exclusivity.c: run-time checks of exclusive access. The token of an access is its address. */
#include "jit/generate/emitter.h"

#include "runtime/state.h"

/* Buckets are accessed as headers, so that GCC knows that no Swift value changes. */
static Expr bucket_of(Emitter *emitter, Expr token) {
    Gcc *gcc = emitter->gcc;
    Expr offset = gcc_binary_constant(gcc, OPERATOR_AND, token, (APUS_ACCESS_BUCKETS - 1) * LAYOUT_WORD);
    Expr bucket = gcc_hold(gcc, gcc_advance(gcc, emitter->generator->state, offset));
    return gcc_at(gcc, bucket, offsetof(ApusState, accesses), SCALAR_HEADER);
}

static void update_bucket(Emitter *emitter, Opcode opcode, Expr token) {
    Gcc *gcc = emitter->gcc;
    const char *name = opcode == OP_CHECK_ACCESS   ? "apus_access_check"
                       : opcode == OP_BEGIN_ACCESS ? "apus_access_begin"
                                                   : "apus_access_end";
    ExprList address = EXPRS(gcc_convert(gcc, token, SCALAR_POINTER));
    if (emitter->is_cold) {
        generate_runtime(emitter, name, address);
        return;
    }
    Expr bucket = bucket_of(emitter, token);
    Expr nothing = generate_integer(emitter, 0);
    GccBlock *after = gcc_if(gcc, gcc_unlikely(gcc, gcc_binary(gcc, OPERATOR_NOT_EQUAL, bucket,
                                                               opcode == OP_END_ACCESS ? token : nothing)));
    generate_runtime(emitter, name, address);
    if (opcode != OP_CHECK_ACCESS) {
        after = gcc_else(gcc, after);
        gcc_assign(gcc, bucket, opcode == OP_END_ACCESS ? nothing : token);
    }
    gcc_join(gcc, after);
}

static Expr token_of(Emitter *emitter, const Inst *inst) {
    Datum operand = generate_operand(emitter, inst, 0);
    if (!datum_is_in_memory(operand))
        return operand.pieces.items[0];
    /* Something without size shares its address with its neighbour. */
    const Shape *shape = generate_shape(emitter, operand.type);
    if (shape->is_fixed && shape->layout.size == 0)
        return generate_integer(emitter, 0);
    return gcc_hold(emitter->gcc, gcc_convert(emitter->gcc, operand.address, SCALAR_INT64));
}

void generate_access(Emitter *emitter, Inst *inst) {
    Expr token = token_of(emitter, inst);
    if (!token.is_constant)
        update_bucket(emitter, inst->opcode, token);
    if (inst->result)
        generate_result(emitter, inst, token);
}
