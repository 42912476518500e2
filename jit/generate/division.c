/* division.c: quotients and remainders, their checks, and shorter ways to those of an Int. */
#include "jit/generate/emitter.h"

__extension__ typedef unsigned __int128 Wide;

enum { WORD_BITS = 64, HALF_WORD_BITS = 32, LEAST_MODULUS = 1000000 };

static Expr as_word(Gcc *gcc, Expr value) {
    return gcc_convert(gcc, value, SCALAR_UINT64);
}

static bool is_constant_within(const Value *value, int64_t least, int64_t greatest) {
    return ir_defined_by(value, OP_INTEGER) && value->inst->integer >= least &&
           value->inst->integer <= greatest;
}

static bool compares_with(const Inst *inst, int64_t least, int64_t greatest) {
    return (inst->opcode == OP_EQUAL || inst->opcode == OP_NOT_EQUAL) &&
           is_constant_within(ir_operand(inst, 1), least, greatest);
}

/* Whether all that is asked of the value is if it equals a constant in this range. */
static bool is_only_compared(const Value *value, int64_t least, int64_t greatest) {
    FOR_USES (use, value)
        if (!compares_with(use->user, least, greatest))
            return false;
    return true;
}

/* Zero just if the divisor divides the value. Multiplying by the inverse of its odd part sends the multiples
 * of that part, and nothing else, to the numbers nearest zero. A rotation then tests the even part. */
static Expr misses_multiple(Gcc *gcc, Expr value, uint64_t divisor) {
    int twos = __builtin_ctzll(divisor);
    uint64_t odd = divisor >> twos;
    uint64_t inverse = 1;
    while (inverse * odd != 1)
        inverse *= 2 - inverse * odd;
    uint64_t reach = INT64_MAX / divisor;
    Expr product = gcc_binary_constant(gcc, OPERATOR_MULTIPLY, as_word(gcc, value), (int64_t)inverse);
    Expr place = gcc_hold(gcc, gcc_binary_constant(gcc, OPERATOR_ADD, product, (int64_t)(reach << twos)));
    if (twos)
        place = gcc_binary(gcc, OPERATOR_OR, gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, place, twos),
                           gcc_binary_constant(gcc, OPERATOR_SHIFT_LEFT, place, WORD_BITS - twos));
    return gcc_binary_constant(gcc, OPERATOR_GREATER, place, (int64_t)(2 * reach));
}

/* Below 2^63, a reciprocal of one word is exact enough. */
static Expr remainder_by_reciprocal(Gcc *gcc, Expr word, uint64_t divisor) {
    int shift = WORD_BITS - 1 - __builtin_clzll(divisor);
    uint64_t reciprocal = (uint64_t)(((Wide)1 << (WORD_BITS + shift)) / divisor) + 1;
    Expr product = gcc_binary(gcc, OPERATOR_MULTIPLY, gcc_convert(gcc, word, SCALAR_UINT128),
                              gcc_integer(gcc, SCALAR_UINT64, (int64_t)reciprocal));
    Expr high = as_word(gcc, gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, product, WORD_BITS));
    Expr quotient = gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, high, shift);
    return gcc_binary(gcc, OPERATOR_SUBTRACT, word,
                      gcc_binary_constant(gcc, OPERATOR_MULTIPLY, quotient, (int64_t)divisor));
}

/* The word must be below twice the divisor. */
static Expr remainder_by_subtraction(Gcc *gcc, Expr word, uint64_t divisor) {
    Expr result = gcc_local(gcc, SCALAR_UINT64);
    gcc_assign(gcc, result, word);
    Expr less = gcc_hold(gcc, gcc_binary_constant(gcc, OPERATOR_SUBTRACT, result, (int64_t)divisor));
    GccBlock *after = gcc_if(gcc, gcc_binary(gcc, OPERATOR_LESS, less, result));
    gcc_assign(gcc, result, less);
    gcc_join(gcc, after);
    return result;
}

/* For 2^k - 1, the upper bits count as much as the lower. The word may be at most the divisor's square. */
static Expr remainder_by_folding(Gcc *gcc, Expr word, uint64_t divisor) {
    Expr upper = gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, word, __builtin_popcountll(divisor));
    Expr lower = gcc_binary_constant(gcc, OPERATOR_AND, word, (int64_t)divisor);
    return remainder_by_subtraction(gcc, gcc_binary(gcc, OPERATOR_ADD, lower, upper), divisor);
}

typedef struct ShortCut {
    Expr (*remainder)(Gcc *gcc, Expr word, uint64_t divisor); /* NULL if there is none */
    Wide largest;                                             /* of the dividends that it serves */
} ShortCut;

static bool is_product(const Value *value) {
    return ir_defined_by(value, OP_MULTIPLY);
}

/* In modular arithmetic, checked sums and products are hardly ever negative, and the terms of a plain sum are
 * reduced already. */
static ShortCut choose_short_cut(const Value *dividend, uint64_t divisor) {
    const Inst *sum = ir_defined_by(dividend, OP_ADD);
    if (!sum && !is_product(dividend))
        return (ShortCut){0};
    if (sum && divisor >= LEAST_MODULUS && !is_product(ir_operand(sum, 0)) && !is_product(ir_operand(sum, 1)))
        return (ShortCut){remainder_by_subtraction, 2 * (Wide)divisor - 1};
    if (divisor >= INT32_MAX && !(divisor & (divisor + 1)))
        return (ShortCut){remainder_by_folding, (Wide)divisor * divisor};
    return (ShortCut){remainder_by_reciprocal, INT64_MAX};
}

/* GCC gets a quotient and a remainder from one division, if both are written plainly. */
static bool has_partner(const Inst *inst) {
    FOR_USES (use, ir_operand(inst, 0))
        if (use->user->opcode == (inst->opcode == OP_DIVIDE ? OP_REMAINDER : OP_DIVIDE) &&
            ir_use_index(use) == 0)
            return true;
    return false;
}

static Expr remainder_by_constant(Gcc *gcc, const Inst *inst, Expr value, uint64_t divisor) {
    Expr plain = gcc_binary_constant(gcc, OPERATOR_REMAINDER, value, (int64_t)divisor);
    if (!(divisor & (divisor - 1)))
        return is_only_compared(inst->result, 1, INT64_MAX)
                   ? gcc_binary_constant(gcc, OPERATOR_AND, value, INT64_MIN + (int64_t)divisor - 1)
                   : plain;
    if (is_only_compared(inst->result, 0, 0))
        return misses_multiple(gcc, value, divisor);
    ShortCut cut = choose_short_cut(ir_operand(inst, 0), divisor);
    if (!cut.remainder || has_partner(inst))
        return plain;
    Expr word = as_word(gcc, value);
    Expr result = gcc_local(gcc, SCALAR_INT64);
    int64_t largest = cut.largest < INT64_MAX ? (int64_t)cut.largest : INT64_MAX;
    Expr is_unusual = gcc_binary_constant(gcc, OPERATOR_GREATER, word, largest);
    GccBlock *usual =
        gcc_if(gcc, cut.remainder == remainder_by_subtraction ? is_unusual : gcc_unlikely(gcc, is_unusual));
    gcc_assign(gcc, result, plain);
    GccBlock *after = gcc_else(gcc, usual);
    gcc_assign(gcc, result, cut.remainder(gcc, word, divisor));
    gcc_join(gcc, after);
    return result;
}

static Operator operator_of(const Inst *inst) {
    return inst->opcode == OP_DIVIDE ? OPERATOR_DIVIDE : OPERATOR_REMAINDER;
}

static Expr divide_checked(Emitter *emitter, const Inst *inst, Expr left, Expr right) {
    Gcc *gcc = emitter->gcc;
    if (scalar_is_signed(left.scalar) && (!right.is_constant || right.constant == -1)) {
        int64_t least = INT64_MIN >> (WORD_BITS - 8 * scalar_size(left.scalar));
        /* Without a join, so that a quotient and a remainder still come from one division. */
        Expr overflows = gcc_binary(gcc, OPERATOR_AND, gcc_binary_constant(gcc, OPERATOR_EQUAL, right, -1),
                                    gcc_binary_constant(gcc, OPERATOR_EQUAL, left, least));
        generate_trap_if(emitter, overflows,
                         inst->opcode == OP_DIVIDE
                             ? "Division results in an overflow"
                             : "Division results in an overflow in remainder operation");
    }
    return gcc_binary(gcc, operator_of(inst), left, right);
}

/* The processor divides half words faster, and older ones several times as fast. */
static Expr divide_words(Emitter *emitter, const Inst *inst, Expr left, Expr right) {
    Gcc *gcc = emitter->gcc;
    Expr result = gcc_local(gcc, left.scalar);
    Expr both = as_word(gcc, gcc_binary(gcc, OPERATOR_OR, left, right));
    GccBlock *narrow = gcc_if(gcc, gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, both, HALF_WORD_BITS));
    gcc_assign(gcc, result, divide_checked(emitter, inst, left, right));
    GccBlock *after = gcc_else(gcc, narrow);
    gcc_assign(gcc, result, gcc_binary(gcc, operator_of(inst), gcc_convert(gcc, left, SCALAR_UINT32), right));
    gcc_join(gcc, after);
    return result;
}

/* Whether the block is reached only if the remainder is zero. */
static bool follows_test_for_zero(const Flow *flow, const Value *remainder, const Block *block) {
    FOR_USES (use, remainder) {
        const Inst *comparison = use->user;
        const Inst *test = comparison->block->last;
        if (compares_with(comparison, 0, 0) && test->opcode == OP_COND_BR &&
            ir_operand(test, 0) == comparison->result &&
            flow_dominates(flow, test->successors[comparison->opcode == OP_NOT_EQUAL], block))
            return true;
    }
    return false;
}

/* As in `n % 2 == 0 ? n / 2 : ...`, where a shift need not round toward zero. */
static bool is_exact_shift(const Flow *flow, const Inst *inst, int64_t divisor) {
    if (inst->opcode != OP_DIVIDE || (divisor & (divisor - 1)))
        return false;
    FOR_USES (use, ir_operand(inst, 0))
        if (use->user->opcode == OP_REMAINDER &&
            is_constant_within(ir_operand(use->user, 1), divisor, divisor) &&
            follows_test_for_zero(flow, use->user->result, inst->block))
            return true;
    return false;
}

static Expr divide_integers(Emitter *emitter, const Inst *inst, Expr left, Expr right) {
    generate_trap_if(emitter, gcc_binary_constant(emitter->gcc, OPERATOR_EQUAL, right, 0),
                     inst->opcode == OP_DIVIDE ? "Division by zero"
                                               : "Division by zero in remainder operation");
    if (left.scalar == SCALAR_INT64 && !right.is_constant && !has_partner(inst))
        return divide_words(emitter, inst, left, right);
    bool is_by_constant = left.scalar == SCALAR_INT64 && right.is_constant && right.constant > 0;
    if (is_by_constant && is_exact_shift(emitter->flow, inst, right.constant))
        return gcc_binary_constant(emitter->gcc, OPERATOR_SHIFT_RIGHT, left,
                                   __builtin_ctzll((uint64_t)right.constant));
    if (is_by_constant && inst->opcode == OP_REMAINDER)
        return remainder_by_constant(emitter->gcc, inst, left, (uint64_t)right.constant);
    return divide_checked(emitter, inst, left, right);
}

void generate_division(Emitter *emitter, Inst *inst) {
    Expr left = generate_held_scalar(emitter, inst, 0);
    Expr right = generate_held_scalar(emitter, inst, 1);
    Expr result;
    if (!scalar_is_real(left.scalar))
        result = divide_integers(emitter, inst, left, right);
    else if (inst->opcode == OP_DIVIDE)
        result = gcc_binary(emitter->gcc, OPERATOR_DIVIDE, left, right);
    else
        result = generate_runtime_value(emitter, left.scalar == SCALAR_FLOAT ? "fmodf" : "fmod", left.scalar,
                                        EXPRS(left, right));
    generate_result(emitter, inst, result);
}
