/* fold_arithmetic.c: works out integer arithmetic and comparisons. This is to decide branches and so to make
 * functions small before they are inlined; GCC does the rest. */
#include "opt/scalar/fold.h"
#include "opt/scalar/origin.h"

__extension__ typedef __int128 Wide;

static bool is_signed(const Type *type) {
    return type_builtin(type) >= BUILTIN_INT8 && type_builtin(type) <= BUILTIN_INT64;
}

static uint32_t width_of(const Type *type) {
    Builtin builtin = type_builtin(type);
    return builtin == BUILTIN_BOOL ? 1 : 8U << (builtin - (is_signed(type) ? BUILTIN_INT8 : BUILTIN_UINT8));
}

static Wide widen(const Type *type, int64_t bits) {
    return is_signed(type) ? (Wide)bits : (Wide)(uint64_t)bits;
}

static int64_t wrap(const Type *type, Wide number) {
    uint32_t spare = 64 - width_of(type);
    uint64_t high = (uint64_t)number << spare;
    return is_signed(type) ? (int64_t)high >> spare : (int64_t)(high >> spare);
}

bool fold_integer(const Value *value, int64_t *integer) {
    if (!ir_defined_by(value, OP_INTEGER) || !type_is_integral(value->type))
        return false;
    *integer = value->inst->integer;
    return true;
}

bool fold_comparison(Opcode opcode, const Type *type, int64_t left, int64_t right) {
    switch (opcode) {
    case OP_EQUAL: return left == right;
    case OP_NOT_EQUAL: return left != right;
    case OP_LESS: return widen(type, left) < widen(type, right);
    case OP_LESS_EQUAL: return widen(type, left) <= widen(type, right);
    case OP_GREATER: return widen(type, left) > widen(type, right);
    default: return widen(type, left) >= widen(type, right);
    }
}

/* False if the result is not defined, or is not one that we work out. */
static bool compute(Opcode opcode, uint32_t width, Wide left, Wide right, Wide *result) {
    switch (opcode) {
    case OP_ADD:
    case OP_UNCHECKED_ADD:
    case OP_WRAPPING_ADD: *result = left + right; return true;
    case OP_SUBTRACT:
    case OP_WRAPPING_SUBTRACT: *result = left - right; return true;
    case OP_MULTIPLY:
    case OP_WRAPPING_MULTIPLY: return !__builtin_mul_overflow(left, right, result);
    case OP_DIVIDE: *result = right ? left / right : 0; return right != 0;
    case OP_REMAINDER: *result = right ? left % right : 0; return right > 0;
    case OP_NEGATE: *result = -left; return true;
    case OP_AND: *result = left & right; return true;
    case OP_OR: *result = left | right; return true;
    case OP_XOR: *result = left ^ right; return true;
    case OP_NOT: *result = ~left; return true;
    case OP_SHIFT_LEFT: *result = (uint64_t)left << (right & (width - 1)); return true;
    case OP_SHIFT_RIGHT: *result = left >> (right & (width - 1)); return true;
    case OP_CONVERT:
    case OP_BITCAST: *result = left; return true;
    default: return false;
    }
}

static Value *fold_constants(Inst *inst, int64_t left, int64_t right) {
    const Type *type = inst->result->type;
    const Type *left_type = ir_operand(inst, 0)->type;
    const Type *right_type = ir_operand(inst, inst->operand_count - 1)->type;
    if (fold_is_comparison(inst->opcode))
        return fold_to_integer(inst, fold_comparison(inst->opcode, left_type, left, right));
    if (inst->opcode == OP_CONVERT && type_builtin(type) == BUILTIN_DOUBLE) {
        Builder builder = builder_before(inst);
        Inst *real = build(&builder, OP_REAL, type, NO_VALUES);
        real->real = (double)widen(left_type, left);
        return real->result;
    }
    Wide exact = 0;
    if (!type_is_integral(type) || (inst->opcode == OP_CONVERT && type_builtin(type) == BUILTIN_BOOL) ||
        !compute(inst->opcode, width_of(type), widen(left_type, left), widen(right_type, right), &exact))
        return NULL;
    bool would_trap =
        opcode_info(inst->opcode)->effects & EFFECT_TRAPS && widen(type, wrap(type, exact)) != exact;
    return would_trap ? NULL : fold_to_integer(inst, wrap(type, exact));
}

/* An operation on `other` and a constant that leaves `other` as it is, or does not depend on it. */
static Value *fold_identity(Inst *inst, Value *other, int64_t known, bool is_right) {
    switch (inst->opcode) {
    case OP_ADD:
    case OP_UNCHECKED_ADD:
    case OP_WRAPPING_ADD:
    case OP_XOR: return known == 0 ? other : NULL;
    case OP_OR:
        return known == 0 ? other : known == wrap(other->type, -1) ? fold_to_integer(inst, known) : NULL;
    case OP_AND: return known == 0 ? fold_to_integer(inst, 0) : known == wrap(other->type, -1) ? other : NULL;
    case OP_SUBTRACT:
    case OP_WRAPPING_SUBTRACT:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT: return is_right && known == 0 ? other : NULL;
    case OP_MULTIPLY:
    case OP_WRAPPING_MULTIPLY: return known == 1 ? other : NULL;
    case OP_DIVIDE: return is_right && known == 1 ? other : NULL;
    case OP_LESS:
    case OP_GREATER_EQUAL: {
        bool is_never_negative = !is_signed(other->type) || ir_defined_by(other, OP_BUFFER_COUNT);
        return is_right && known == 0 && is_never_negative ? fold_to_integer(inst, inst->opcode != OP_LESS)
                                                           : NULL;
    }
    default: return NULL;
    }
}

static Value *fold_type_comparison(Inst *inst) {
    Value *left = origin_of(ir_operand(inst, 0));
    Value *right = origin_of(ir_operand(inst, 1));
    if (!ir_defined_by(left, OP_METATYPE) || !ir_defined_by(right, OP_METATYPE) ||
        !type_is_concrete(left->type) || !type_is_concrete(right->type))
        return NULL;
    return fold_to_integer(inst, (left->type == right->type) == (inst->opcode == OP_EQUAL));
}

static Value *fold_unary(Inst *inst) {
    Value *operand = ir_operand(inst, 0);
    int64_t known = 0;
    if (fold_integer(operand, &known))
        return fold_constants(inst, known, 0);
    if ((inst->opcode == OP_CONVERT || inst->opcode == OP_BITCAST) && operand->type == inst->result->type &&
        type_builtin(operand->type) != BUILTIN_REFERENCE)
        return operand;
    if (inst->opcode == OP_NOT && ir_defined_by(operand, OP_NOT))
        return ir_operand(operand->inst, 0);
    return NULL;
}

Value *fold_arithmetic(Inst *inst) {
    if (inst->operand_count == 1)
        return fold_unary(inst);
    Value *left = ir_operand(inst, 0);
    Value *right = ir_operand(inst, 1);
    int64_t left_integer = 0;
    int64_t right_integer = 0;
    bool knows_left = fold_integer(left, &left_integer);
    bool knows_right = fold_integer(right, &right_integer);
    if (inst->opcode == OP_SELECT)
        return knows_left ? ir_operand(inst, left_integer ? 1 : 2) : NULL;
    if (left->type->kind == TYPE_METATYPE)
        return fold_type_comparison(inst);
    if (knows_left && knows_right)
        return fold_constants(inst, left_integer, right_integer);
    if (knows_left || knows_right)
        return fold_identity(inst, knows_left ? right : left, knows_left ? left_integer : right_integer,
                             knows_right);
    if (left == right && fold_is_comparison(inst->opcode) && type_is_integral(left->type))
        return fold_to_integer(inst, fold_comparison(inst->opcode, left->type, 0, 0));
    return NULL;
}
