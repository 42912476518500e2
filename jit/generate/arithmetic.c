/* arithmetic.c: constants, scalar operations and their checks. */
#include "jit/generate/emitter.h"

static const char OVERFLOW_MESSAGE[] = "Arithmetic overflow";

static Operator operator_of(Opcode opcode) {
    static const Operator OPERATORS[OPCODE_COUNT] = {
        [OP_ADD] = OPERATOR_ADD,
        [OP_WRAPPING_ADD] = OPERATOR_ADD,
        [OP_UNCHECKED_ADD] = OPERATOR_ADD,
        [OP_ADD_OVERFLOWS] = OPERATOR_ADD,
        [OP_SUBTRACT] = OPERATOR_SUBTRACT,
        [OP_WRAPPING_SUBTRACT] = OPERATOR_SUBTRACT,
        [OP_SUBTRACT_OVERFLOWS] = OPERATOR_SUBTRACT,
        [OP_MULTIPLY] = OPERATOR_MULTIPLY,
        [OP_WRAPPING_MULTIPLY] = OPERATOR_MULTIPLY,
        [OP_MULTIPLY_OVERFLOWS] = OPERATOR_MULTIPLY,
        [OP_AND] = OPERATOR_AND,
        [OP_OR] = OPERATOR_OR,
        [OP_XOR] = OPERATOR_XOR,
        [OP_SHIFT_LEFT] = OPERATOR_SHIFT_LEFT,
        [OP_SHIFT_RIGHT] = OPERATOR_SHIFT_RIGHT,
        [OP_EQUAL] = OPERATOR_EQUAL,
        [OP_NOT_EQUAL] = OPERATOR_NOT_EQUAL,
        [OP_LESS] = OPERATOR_LESS,
        [OP_LESS_EQUAL] = OPERATOR_LESS_EQUAL,
        [OP_GREATER] = OPERATOR_GREATER,
        [OP_GREATER_EQUAL] = OPERATOR_GREATER_EQUAL,
    };
    return OPERATORS[opcode];
}

static Scalar result_scalar(Emitter *emitter, const Inst *inst) {
    return generate_shape(emitter, inst->result->type)->pieces.items[0].scalar;
}

static Expr as_unsigned(Emitter *emitter, Expr value) {
    return gcc_convert(emitter->gcc, value, scalar_unsigned(scalar_size(value.scalar)));
}

void generate_constant(Emitter *emitter, Inst *inst) {
    if (inst->opcode == OP_METATYPE)
        generate_result(emitter, inst, generate_descriptor(emitter, inst->result->type->base));
    else if (inst->opcode == OP_REAL)
        generate_result(emitter, inst, gcc_real(emitter->gcc, result_scalar(emitter, inst), inst->real));
    else
        generate_result(emitter, inst,
                        gcc_integer(emitter->gcc, result_scalar(emitter, inst), inst->integer));
}

void generate_plain_binary(Emitter *emitter, Inst *inst) {
    if (generate_class_test(emitter, inst))
        return;
    Expr left = generate_identity(emitter, generate_operand(emitter, inst, 0));
    Expr right = generate_identity(emitter, generate_operand(emitter, inst, 1));
    generate_result(emitter, inst, gcc_binary(emitter->gcc, operator_of(inst->opcode), left, right));
}

static Expr checked(Emitter *emitter, Operator operation, Expr left, Expr right) {
    Expr result;
    generate_trap_if(emitter, gcc_overflows(emitter->gcc, operation, left, right, &result), OVERFLOW_MESSAGE);
    return result;
}

void generate_checked_arithmetic(Emitter *emitter, Inst *inst) {
    Expr left = generate_scalar(emitter, inst, 0);
    if (scalar_is_real(left.scalar))
        generate_plain_binary(emitter, inst);
    else
        generate_result(emitter, inst,
                        checked(emitter, operator_of(inst->opcode), left, generate_scalar(emitter, inst, 1)));
}

void generate_negation(Emitter *emitter, Inst *inst) {
    Expr value = generate_scalar(emitter, inst, 0);
    if (scalar_is_real(value.scalar))
        generate_result(emitter, inst, gcc_negate(emitter->gcc, value));
    else
        generate_result(
            emitter, inst,
            checked(emitter, OPERATOR_SUBTRACT, gcc_integer(emitter->gcc, value.scalar, 0), value));
}

void generate_wrapping_arithmetic(Emitter *emitter, Inst *inst) {
    Expr left = as_unsigned(emitter, generate_scalar(emitter, inst, 0));
    Expr result =
        gcc_binary(emitter->gcc, operator_of(inst->opcode), left, generate_scalar(emitter, inst, 1));
    generate_result(emitter, inst, gcc_convert(emitter->gcc, result, result_scalar(emitter, inst)));
}

void generate_overflow_test(Emitter *emitter, Inst *inst) {
    Expr unused;
    generate_result(emitter, inst,
                    gcc_overflows(emitter->gcc, operator_of(inst->opcode), generate_scalar(emitter, inst, 0),
                                  generate_scalar(emitter, inst, 1), &unused));
}

void generate_multiply_high(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Scalar scalar = result_scalar(emitter, inst);
    Expr left = gcc_convert(gcc, generate_scalar(emitter, inst, 0),
                            scalar_is_signed(scalar) ? SCALAR_INT128 : SCALAR_UINT128);
    Expr product = gcc_binary(gcc, OPERATOR_MULTIPLY, left, generate_scalar(emitter, inst, 1));
    Expr high = gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, product, 8 * scalar_size(scalar));
    generate_result(emitter, inst, gcc_convert(gcc, high, scalar));
}

void generate_not(Emitter *emitter, Inst *inst) {
    Expr value = generate_scalar(emitter, inst, 0);
    if (type_builtin(inst->result->type) == BUILTIN_BOOL)
        generate_result(emitter, inst,
                        gcc_negate(emitter->gcc, gcc_convert(emitter->gcc, value, SCALAR_FLAG)));
    else
        generate_result(emitter, inst, gcc_binary_constant(emitter->gcc, OPERATOR_XOR, value, -1));
}

void generate_shift(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Expr value = generate_scalar(emitter, inst, 0);
    Scalar scalar = value.scalar;
    Expr amount = gcc_binary_constant(gcc, OPERATOR_AND, generate_scalar(emitter, inst, 1),
                                      8 * scalar_size(scalar) - 1);
    if (inst->opcode == OP_SHIFT_LEFT)
        value = as_unsigned(emitter, value);
    generate_result(emitter, inst,
                    gcc_convert(gcc, gcc_binary(gcc, operator_of(inst->opcode), value, amount), scalar));
}

void generate_bit_count(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Expr value = as_unsigned(emitter, generate_held_scalar(emitter, inst, 0));
    int64_t width = 8 * scalar_size(value.scalar);
    ExprList word = EXPRS(gcc_convert(gcc, value, SCALAR_LENGTH));
    Expr count = gcc_local(gcc, SCALAR_INT64);
    if (inst->opcode == OP_COUNT_ONES) {
        gcc_assign(gcc, count, gcc_call_builtin(gcc, "__builtin_popcountll", SCALAR_INT32, word));
    } else {
        bool leads = inst->opcode == OP_LEADING_ZEROS;
        gcc_assign(gcc, count, generate_integer(emitter, width));
        GccBlock *after = gcc_if(gcc, value);
        Expr zeros = gcc_call_builtin(gcc, leads ? "__builtin_clzll" : "__builtin_ctzll", SCALAR_INT32, word);
        gcc_assign(gcc, count, gcc_binary_constant(gcc, OPERATOR_SUBTRACT, zeros, leads ? 64 - width : 0));
        gcc_join(gcc, after);
    }
    generate_result(emitter, inst, count);
}

void generate_square_root(Emitter *emitter, Inst *inst) {
    Expr value = generate_scalar(emitter, inst, 0);
    const char *name = value.scalar == SCALAR_FLOAT ? "__builtin_sqrtf" : "__builtin_sqrt";
    generate_result(emitter, inst, gcc_call_builtin(emitter->gcc, name, value.scalar, EXPRS(value)));
}

void generate_conversion(Emitter *emitter, Inst *inst) {
    Expr value = generate_identity(emitter, generate_operand(emitter, inst, 0));
    bool gives_bool = inst->opcode == OP_CONVERT && type_builtin(inst->result->type) == BUILTIN_BOOL;
    Scalar scalar = gives_bool ? SCALAR_FLAG : result_scalar(emitter, inst);
    generate_result(
        emitter, inst,
        (inst->opcode == OP_CONVERT ? gcc_convert : gcc_reinterpret)(emitter->gcc, value, scalar));
}

/* GCC would join the selects on one condition into a branch, and move their operands' code into it. */
static Expr move_if(Gcc *gcc, Expr condition, Expr chosen, Expr otherwise) {
    Expr offered = gcc_opaque(gcc, gcc_reinterpret(gcc, chosen, SCALAR_UINT64));
    Expr result = gcc_opaque(gcc, gcc_reinterpret(gcc, otherwise, SCALAR_UINT64));
    GccBlock *after = gcc_if(gcc, gcc_opaque(gcc, condition));
    gcc_assign(gcc, result, offered);
    gcc_join(gcc, after);
    return gcc_hold(gcc, gcc_reinterpret(gcc, result, chosen.scalar));
}

static void select_without_branch(Emitter *emitter, Inst *inst) {
    Expr condition = generate_held_scalar(emitter, inst, 0);
    ExprList result = {0};
    FOR_EACH (chosen, emitter->values[ir_operand(inst, 1)->id]) {
        Expr otherwise = emitter->values[ir_operand(inst, 2)->id].items[chosen_index];
        VECTOR_PUSH(emitter->arena, &result, move_if(emitter->gcc, condition, chosen, otherwise));
    }
    generate_define(emitter, inst->result, result);
}

void generate_select(Emitter *emitter, Inst *inst) {
    if (inst->flags & INST_UNPREDICTABLE) {
        select_without_branch(emitter, inst);
        return;
    }
    Gcc *gcc = emitter->gcc;
    ExprList result = {0};
    FOR_EACH (piece, generate_shape(emitter, inst->result->type)->pieces) {
        VECTOR_PUSH(emitter->arena, &result, gcc_local(gcc, piece.scalar));
        gcc_assign(gcc, VECTOR_LAST(&result), emitter->values[ir_operand(inst, 2)->id].items[piece_index]);
    }
    GccBlock *after = gcc_if(gcc, generate_scalar(emitter, inst, 0));
    FOR_EACH (local, result)
        gcc_assign(gcc, local, emitter->values[ir_operand(inst, 1)->id].items[local_index]);
    gcc_join(gcc, after);
    generate_define(emitter, inst->result, result);
}

void generate_check(Emitter *emitter, Inst *inst) {
    Expr first = generate_scalar(emitter, inst, 0);
    if (inst->opcode == OP_TRAP_IF) {
        generate_trap_if(emitter, first, arena_string(emitter->arena, inst->text.bytes, inst->text.length));
        return;
    }
    Expr is_outside = gcc_binary(emitter->gcc, OPERATOR_GREATER_EQUAL, as_unsigned(emitter, first),
                                 generate_scalar(emitter, inst, 1));
    generate_trap_if(emitter, is_outside, "Index out of range");
}
