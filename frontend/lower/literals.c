/* literals.c: literals of builtin types become constants, and the rest go through their protocols. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"

#include <stdlib.h>
#include <string.h>

/* Every scalar below the combining marks is a Character in canonical form. */
enum { FIRST_COMBINING_MARK = 0x300 };

bool type_is_builtin_integer(const Type *type) {
    return type_builtin(type) >= BUILTIN_INT8 && type_builtin(type) <= BUILTIN_UINT64;
}

static bool is_builtin_float(const Type *type) {
    return type_builtin(type) == BUILTIN_FLOAT || type_builtin(type) == BUILTIN_DOUBLE;
}

int64_t literal_integer(const Expr *literal) {
    return (int64_t)(literal->is_negative ? 0 - literal->magnitude : literal->magnitude);
}

static bool integer_fits(const Expr *literal, const Type *type) {
    Builtin builtin = type_builtin(type);
    bool is_signed = builtin <= BUILTIN_INT64;
    uint32_t width = 8 * builtin_number_size(builtin);
    uint64_t largest = UINT64_MAX >> (64 - width + is_signed);
    if (literal->is_negative)
        largest = is_signed ? largest + 1 : 0;
    return !literal->is_too_large && literal->magnitude <= largest;
}

bool literal_is_constant(Emitter *out, const Expr *expr) {
    if (expr->kind == EXPR_BOOLEAN)
        return type_is_known(out->types, expr->type, KNOWN_BOOL);
    if (expr->kind == EXPR_INTEGER && type_is_builtin_integer(expr->type))
        return integer_fits(expr, expr->type);
    return (expr->kind == EXPR_INTEGER || expr->kind == EXPR_REAL) && is_builtin_float(expr->type);
}

static Nominal *library_type(Emitter *out, const char *name) {
    return library_nominal(out->lowering->checker, name);
}

static bool conforms(Emitter *out, const Type *type, const char *protocol) {
    return type_conforms(out->types, out->function->signature, type, library_type(out, protocol));
}

static const Type *associated_type(Emitter *out, const Type *type, const char *name) {
    const Type *member = type_member(out->types, type, name_of(out->types->names, name));
    return type_specialize(out->types, member, NO_TYPES, out->function->signature);
}

/* A literal protocol, and the hidden one that makes its argument from a builtin value. */
typedef struct LiteralRoute {
    const char *protocol;
    const char *initializer;
    const char *argument_type;
    const char *builtin_protocol;
    const char *builtin_initializer;
} LiteralRoute;

static const LiteralRoute integer_route = {"ExpressibleByIntegerLiteral", "init(integerLiteral:)",
                                           "IntegerLiteralType", "_BuiltinIntegerLiteral", "init(_word:)"};
static const LiteralRoute real_route = {"ExpressibleByFloatLiteral", "init(floatLiteral:)",
                                        "FloatLiteralType", "_BuiltinFloatLiteral", "init(_double:)"};
static const LiteralRoute boolean_route = {"ExpressibleByBooleanLiteral", "init(booleanLiteral:)",
                                           "BooleanLiteralType", "_BuiltinBooleanLiteral", "init(_bool:)"};
static const LiteralRoute text_routes[] = {
    {"ExpressibleByStringLiteral", "init(stringLiteral:)", "StringLiteralType", "_BuiltinTextLiteral",
     "init(_text:)"},
    {"ExpressibleByExtendedGraphemeClusterLiteral", "init(extendedGraphemeClusterLiteral:)",
     "ExtendedGraphemeClusterLiteralType", "_BuiltinTextLiteral", "init(_text:)"},
    {"ExpressibleByUnicodeScalarLiteral", "init(unicodeScalarLiteral:)", "UnicodeScalarLiteralType",
     "_BuiltinTextLiteral", "init(_text:)"},
};

static Value *emit_by_route(Emitter *out, const LiteralRoute *route, Value *builtin, const Type *type) {
    if (builtin->type == type)
        return builtin;
    if (conforms(out, type, route->builtin_protocol))
        return call_initializer(out, library_type(out, route->builtin_protocol), route->builtin_initializer,
                                type, builtin);
    Value *argument = emit_by_route(out, route, builtin, associated_type(out, type, route->argument_type));
    return call_initializer(out, library_type(out, route->protocol), route->initializer, type, argument);
}

static Value *emit_real(Emitter *out, const Expr *literal, const Type *type) {
    bool is_single = type_builtin(type) == BUILTIN_FLOAT;
    double real;
    if (literal->kind == EXPR_INTEGER && !literal->is_too_large) {
        real = is_single ? (double)(float)literal->magnitude : (double)literal->magnitude;
    } else {
        const char *digits = arena_string(out->arena, literal->text.bytes, literal->text.length);
        real = is_single ? (double)strtof(digits, NULL) : strtod(digits, NULL);
    }
    Inst *inst = build(&out->builder, OP_REAL, type, NO_VALUES);
    inst->real = literal->is_negative && (literal->kind == EXPR_REAL || real != 0) ? -real : real;
    return inst->result;
}

static Value *emit_number(Emitter *out, const Expr *literal, const Type *type) {
    if (is_builtin_float(type))
        return emit_real(out, literal, type);
    if (type_is_builtin_integer(type)) {
        if (!integer_fits(literal, type))
            diag_error(out->lowering->module->log, literal->span, "this integer literal does not fit in '%s'",
                       type_text(out->types, type));
        return build_integer(&out->builder, type, literal_integer(literal));
    }
    const LiteralRoute *route = literal->kind == EXPR_REAL ? &real_route : &integer_route;
    if (type->kind == TYPE_NOMINAL && !conforms(out, type, route->builtin_protocol)) {
        Value *argument = emit_number(out, literal, associated_type(out, type, route->argument_type));
        return call_initializer(out, library_type(out, route->protocol), route->initializer, type, argument);
    }
    Value *builtin = literal->kind == EXPR_REAL
                         ? emit_real(out, literal, type_known(out->types, KNOWN_DOUBLE))
                         : emit_int(out, literal_integer(literal));
    NominalList protocols = signature_protocols(out->types, out->function->signature, type);
    FOR_EACH (protocol, protocols)
        if (protocol->is_native)
            return emit(out, OP_CONVERT, type, VALUES(builtin));
    return emit_by_route(out, route, builtin, type);
}

static Value *emit_text(Emitter *out, Value *string, const Type *type) {
    const LiteralRoute *route = text_routes;
    while (type != string->type && route < &text_routes[2] && !conforms(out, type, route->protocol))
        route++;
    return emit_by_route(out, route, string, type);
}

/* The one scalar that the text is, if that lies below the combining marks. Otherwise -1. */
static int32_t simple_scalar(Text text) {
    const unsigned char *bytes = (const unsigned char *)text.bytes;
    if (text.length == 1)
        return bytes[0];
    int32_t scalar = text.length == 2 && bytes[0] >= 0xC0 ? (bytes[0] & 0x1F) << 6 | (bytes[1] & 0x3F) : -1;
    return scalar < FIRST_COMBINING_MARK ? scalar : -1;
}

static Value *lower_string(Emitter *out, const Expr *literal, const Type *type) {
    bool is_character = type_is_known(out->types, type, KNOWN_CHARACTER);
    int32_t scalar =
        is_character || type_is_library_named(type, "Scalar") ? simple_scalar(literal->text) : -1;
    if (scalar < 0)
        return emit_text(out, emit_string(out, literal->text), type);
    Value *code = build_integer(&out->builder, type_field(out->types, type, 0), scalar);
    return emit(out, OP_AGGREGATE, type, is_character ? VALUES(code, code) : VALUES(code));
}

static Value *lower_interpolation(Emitter *out, const Expr *literal, const Type *type) {
    Cleanup *scope = out->cleanups;
    const Expr *first = literal->operands.items[0];
    bool starts_with_text = first->kind == EXPR_STRING;
    Value *slot = emit_temporary(out, emit_string(out, starts_with_text ? first->text : (Text){"", 0}));
    for (uint32_t i = starts_with_text; i < literal->operands.count; i++) {
        Expr *piece = literal->operands.items[i];
        if (piece->kind == EXPR_STRING && !piece->text.length)
            continue;
        Value *value = piece->kind == EXPR_STRING ? emit_string(out, piece->text) : lower_expr(out, piece);
        emitter_locate(out, literal->span);
        if (value->type == slot->type->base)
            call_library(out, "_writeText", NO_TYPES, VALUES(value, slot));
        else
            call_library(out, "_write", TYPES(value->type), VALUES(value, slot));
    }
    out->cleanups = scope;
    return emit_text(out, build_load(&out->builder, slot, INST_TAKE), type);
}

static Value *lower_array(Emitter *out, const Expr *literal, const Type *type) {
    bool is_array = type_is_known(out->types, type, KNOWN_ARRAY);
    const Type *element =
        is_array ? type->arguments.items[0] : associated_type(out, type, "ArrayLiteralElement");
    ValueList elements = {0};
    FOR_EACH (operand, literal->operands)
        VECTOR_PUSH(out->arena, &elements, convert_value(out, lower_expr(out, operand), element));
    emitter_locate(out, literal->span);
    Value *array = emit_array(out, element, elements);
    return is_array ? array
                    : call_initializer(out, library_type(out, "ExpressibleByArrayLiteral"),
                                       "init(arrayLiteral:)", type, array);
}

static Value *lower_dictionary(Emitter *out, const Expr *literal, const Type *type) {
    TypeElement parts[] = {{.type = associated_type(out, type, "Key")},
                           {.type = associated_type(out, type, "Value")}};
    const Type *pair = type_tuple(out->types, (TypeElementList){parts, 2, 0});
    ValueList pairs = {0};
    for (uint32_t i = 0; i < literal->operands.count; i += 2) {
        Value *key = lower_expr(out, literal->operands.items[i]);
        Value *value = lower_expr(out, literal->operands.items[i + 1]);
        VECTOR_PUSH(out->arena, &pairs, emit(out, OP_AGGREGATE, pair, VALUES(key, value)));
    }
    emitter_locate(out, literal->span);
    return call_initializer(out, library_type(out, "ExpressibleByDictionaryLiteral"),
                            "init(dictionaryLiteral:)", type, emit_array(out, pair, pairs));
}

Value *lower_literal(Emitter *out, const Expr *literal) {
    const Type *type = lower_type(out, literal->type);
    switch (literal->kind) {
    case EXPR_BOOLEAN: return emit_by_route(out, &boolean_route, emit_bool(out, literal->magnitude), type);
    case EXPR_STRING: return lower_string(out, literal, type);
    case EXPR_INTERPOLATION: return lower_interpolation(out, literal, type);
    case EXPR_ARRAY: return lower_array(out, literal, type);
    case EXPR_DICTIONARY: return lower_dictionary(out, literal, type);
    case EXPR_NIL:
        if (type_wrapped(out->types, type))
            return emit_none(out, type);
        return call_initializer(out, library_type(out, "ExpressibleByNilLiteral"), "init(nilLiteral:)", type,
                                build_void(&out->builder));
    default: return emit_number(out, literal, type);
    }
}
