/* expression.c: builds expression trees, and folds the constants that packing and unpacking produce. */
#include "jit/gcc/context.h"

static const int OPERATOR_CODES[] = {
    [OPERATOR_ADD] = GCC_JIT_BINARY_OP_PLUS,          [OPERATOR_SUBTRACT] = GCC_JIT_BINARY_OP_MINUS,
    [OPERATOR_MULTIPLY] = GCC_JIT_BINARY_OP_MULT,     [OPERATOR_DIVIDE] = GCC_JIT_BINARY_OP_DIVIDE,
    [OPERATOR_REMAINDER] = GCC_JIT_BINARY_OP_MODULO,  [OPERATOR_AND] = GCC_JIT_BINARY_OP_BITWISE_AND,
    [OPERATOR_OR] = GCC_JIT_BINARY_OP_BITWISE_OR,     [OPERATOR_XOR] = GCC_JIT_BINARY_OP_BITWISE_XOR,
    [OPERATOR_SHIFT_LEFT] = GCC_JIT_BINARY_OP_LSHIFT, [OPERATOR_SHIFT_RIGHT] = GCC_JIT_BINARY_OP_RSHIFT,
    [OPERATOR_EQUAL] = GCC_JIT_COMPARISON_EQ,         [OPERATOR_NOT_EQUAL] = GCC_JIT_COMPARISON_NE,
    [OPERATOR_LESS] = GCC_JIT_COMPARISON_LT,          [OPERATOR_LESS_EQUAL] = GCC_JIT_COMPARISON_LE,
    [OPERATOR_GREATER] = GCC_JIT_COMPARISON_GT,       [OPERATOR_GREATER_EQUAL] = GCC_JIT_COMPARISON_GE,
};

static Expr tree(gcc_jit_rvalue *node, Scalar scalar, uint32_t weight) {
    return (Expr){.node = node, .scalar = scalar, .weight = weight < UINT16_MAX ? weight : UINT16_MAX};
}

Expr gcc_place(Gcc *gcc, gcc_jit_lvalue *place, Scalar scalar, uint32_t weight) {
    Expr expression = tree(gcc->api.lvalue_as_rvalue(place), scalar, weight);
    expression.place = place;
    return expression;
}

static gcc_jit_rvalue *cast(Gcc *gcc, gcc_jit_rvalue *node, gcc_jit_type *type) {
    return gcc->api.context_new_cast(gcc->context, NULL, node, type);
}

static Expr bitcast(Gcc *gcc, Expr value, Scalar scalar) {
    return tree(gcc->api.context_new_bitcast(gcc->context, NULL, value.node, gcc->scalars[scalar]), scalar,
                value.weight);
}

Expr gcc_address_of(Gcc *gcc, gcc_jit_lvalue *place) {
    return tree(cast(gcc, gcc->api.lvalue_get_address(place, NULL), gcc->scalars[SCALAR_POINTER]),
                SCALAR_POINTER, 0);
}

static int64_t wrap_to(Scalar scalar, int64_t value) {
    uint32_t unused_bits = scalar_size(scalar) < sizeof value ? 8 * (sizeof value - scalar_size(scalar)) : 0;
    uint64_t high = (uint64_t)value << unused_bits;
    return scalar_is_signed(scalar) ? (int64_t)high >> unused_bits : (int64_t)(high >> unused_bits);
}

Expr gcc_integer(Gcc *gcc, Scalar scalar, int64_t value) {
    if (scalar_is_real(scalar))
        return gcc_real(gcc, scalar, (double)value);
    value = wrap_to(scalar, value);
    Expr constant = tree(NULL, scalar, 0);
    if (scalar != SCALAR_POINTER)
        constant.node = gcc->api.context_new_rvalue_from_long(gcc->context, gcc->scalars[scalar], value);
    else if (value == 0)
        constant.node = gcc->api.context_null(gcc->context, gcc->scalars[scalar]);
    else
        constant = bitcast(gcc, gcc_integer(gcc, SCALAR_INT64, value), scalar);
    constant.is_constant = true;
    constant.constant = value;
    return constant;
}

Expr gcc_real(Gcc *gcc, Scalar scalar, double value) {
    return tree(gcc->api.context_new_rvalue_from_double(gcc->context, gcc->scalars[scalar], value), scalar,
                0);
}

Expr gcc_convert(Gcc *gcc, Expr value, Scalar scalar) {
    if (value.scalar == scalar)
        return value;
    if (scalar == SCALAR_FLAG)
        return gcc_binary_constant(gcc, OPERATOR_NOT_EQUAL, value, 0);
    if (value.is_constant && !scalar_is_real(scalar) && scalar_size(scalar) <= sizeof value.constant)
        return gcc_integer(gcc, scalar, value.constant);
    if (scalar == SCALAR_POINTER)
        return bitcast(gcc, gcc_convert(gcc, value, SCALAR_INT64), scalar);
    if (value.scalar == SCALAR_POINTER)
        return gcc_convert(gcc, bitcast(gcc, value, SCALAR_INT64), scalar);
    if (value.scalar == SCALAR_FLAG && scalar_is_real(scalar))
        value = gcc_convert(gcc, value, SCALAR_UINT8);
    return tree(cast(gcc, value.node, gcc->scalars[scalar]), scalar, value.weight);
}

Expr gcc_reinterpret(Gcc *gcc, Expr value, Scalar scalar) {
    if (value.scalar == scalar)
        return value;
    Scalar own_bits = scalar_unsigned(scalar_size(value.scalar));
    value = scalar_is_real(value.scalar) ? bitcast(gcc, value, own_bits) : gcc_convert(gcc, value, own_bits);
    if (!scalar_is_real(scalar))
        return gcc_convert(gcc, value, scalar);
    return bitcast(gcc, gcc_convert(gcc, value, scalar_unsigned(scalar_size(scalar))), scalar);
}

static bool is_identity(Operator operation, Expr right) {
    if (!right.is_constant)
        return false;
    if (operation == OPERATOR_MULTIPLY)
        return right.constant == 1;
    return right.constant == 0 && operation < OPERATOR_EQUAL &&
           (operation <= OPERATOR_SUBTRACT || operation >= OPERATOR_OR);
}

Expr gcc_binary(Gcc *gcc, Operator operation, Expr left, Expr right) {
    if (left.scalar == SCALAR_FLAG)
        left = gcc_convert(gcc, left, SCALAR_UINT8);
    right = gcc_convert(gcc, right, left.scalar);
    if (is_identity(operation, right))
        return left;
    if (left.is_constant && right.is_constant &&
        (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL))
        return gcc_integer(gcc, SCALAR_FLAG,
                           (left.constant == right.constant) == (operation == OPERATOR_EQUAL));
    uint32_t weight = left.weight + right.weight + 1;
    int code = OPERATOR_CODES[operation];
    if (operation >= OPERATOR_EQUAL)
        return tree(gcc->api.context_new_comparison(gcc->context, NULL, code, left.node, right.node),
                    SCALAR_FLAG, weight);
    gcc_jit_type *type = gcc->scalars[left.scalar];
    return tree(gcc->api.context_new_binary_op(gcc->context, NULL, code, type, left.node, right.node),
                left.scalar, weight);
}

Expr gcc_binary_constant(Gcc *gcc, Operator operation, Expr left, int64_t right) {
    return gcc_binary(gcc, operation, left, gcc_integer(gcc, left.scalar, right));
}

Expr gcc_negate(Gcc *gcc, Expr value) {
    enum gcc_jit_unary_op code =
        value.scalar == SCALAR_FLAG ? GCC_JIT_UNARY_OP_LOGICAL_NEGATE : GCC_JIT_UNARY_OP_MINUS;
    gcc_jit_type *type = gcc->scalars[value.scalar];
    return tree(gcc->api.context_new_unary_op(gcc->context, NULL, code, type, value.node), value.scalar,
                value.weight + 1);
}

Expr gcc_advance(Gcc *gcc, Expr pointer, Expr bytes) {
    if (bytes.is_constant && bytes.constant == 0)
        return pointer;
    gcc_jit_rvalue *distance = gcc_convert(gcc, bytes, SCALAR_INT64).node;
    gcc_jit_lvalue *byte = gcc->api.context_new_array_access(gcc->context, NULL, pointer.node, distance);
    return tree(gcc->api.lvalue_get_address(byte, NULL), SCALAR_POINTER, pointer.weight + bytes.weight + 1);
}

Expr gcc_offset(Gcc *gcc, Expr pointer, int64_t bytes) {
    return bytes ? gcc_advance(gcc, pointer, gcc_integer(gcc, SCALAR_INT64, bytes)) : pointer;
}

static gcc_jit_rvalue *point_to(Gcc *gcc, Expr pointer, int64_t offset, gcc_jit_type *type) {
    return cast(gcc, gcc_offset(gcc, pointer, offset).node, gcc->api.type_get_pointer(type));
}

Expr gcc_at(Gcc *gcc, Expr pointer, int64_t offset, Scalar scalar) {
    gcc_jit_rvalue *typed = point_to(gcc, pointer, offset, gcc->scalars[scalar]);
    return gcc_place(gcc, gcc->api.rvalue_dereference(typed, NULL), scalar, pointer.weight + 1);
}

/* A union whose first member is `word`, and whose others are all the scalars that fit in it. */
static const Record *punned_record(Gcc *gcc, Scalar word) {
    Record *record = &gcc->punned[word];
    if (record->type)
        return record;
    record->fields = ARENA_ARRAY(gcc->arena, gcc_jit_field *, SCALAR_KIND_COUNT);
    int count = 0;
    record->fields[count++] = gcc->api.context_new_field(gcc->context, NULL, gcc->scalars[word], "word");
    for (Scalar scalar = 0; scalar <= SCALAR_POINTER; scalar++)
        if (scalar_size(scalar) <= scalar_size(word))
            record->fields[count++] =
                gcc->api.context_new_field(gcc->context, NULL, gcc->scalars[scalar], "view");
    record->type = gcc->api.context_new_union_type(gcc->context, NULL, "punned", count, record->fields);
    return record;
}

Expr gcc_punned_at(Gcc *gcc, Expr pointer, int64_t offset, Scalar scalar) {
    const Record *record = punned_record(gcc, scalar);
    gcc_jit_rvalue *typed = point_to(gcc, pointer, offset, record->type);
    return gcc_place(gcc, gcc->api.rvalue_dereference_field(typed, NULL, record->fields[0]), scalar,
                     pointer.weight + 1);
}

Expr gcc_opaque(Gcc *gcc, Expr value) {
    Expr local = gcc_local(gcc, value.scalar);
    gcc_assign(gcc, local, value);
    gcc_jit_extended_asm *nothing = gcc->api.block_add_extended_asm(gcc->block, gcc->location, "");
    gcc->api.extended_asm_add_output_operand(nothing, NULL, "+r", local.place);
    return local;
}
