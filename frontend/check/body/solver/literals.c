/* literals.c: a literal has any type that conforms to its protocol, and prefers the usual one. */
#include "frontend/check/body/solver/solver.h"

#include <string.h>
#include <unigbrk.h>
#include <unistr.h>

static const char *const PROTOCOL_NAMES[LITERAL_CLOSURE] = {
    [LITERAL_INTEGER] = "ExpressibleByIntegerLiteral",
    [LITERAL_REAL] = "ExpressibleByFloatLiteral",
    [LITERAL_BOOLEAN] = "ExpressibleByBooleanLiteral",
    [LITERAL_SCALAR] = "ExpressibleByUnicodeScalarLiteral",
    [LITERAL_CHARACTER] = "ExpressibleByExtendedGraphemeClusterLiteral",
    [LITERAL_STRING] = "ExpressibleByStringLiteral",
    [LITERAL_INTERPOLATION] = "ExpressibleByStringInterpolation",
    [LITERAL_NIL] = "ExpressibleByNilLiteral",
    [LITERAL_ARRAY] = "ExpressibleByArrayLiteral",
    [LITERAL_DICTIONARY] = "ExpressibleByDictionaryLiteral",
};

/* The usual type first. Between them they have every conformance that a library type of the literal has. */
typedef struct Examples {
    KnownNominal nominals[3];
    uint32_t count;
} Examples;

static const Examples EXAMPLES[LITERAL_CLOSURE] = {
    [LITERAL_INTEGER] = {{KNOWN_INT, KNOWN_DOUBLE, KNOWN_UINT64}, 3},
    [LITERAL_REAL] = {{KNOWN_DOUBLE}, 1},
    [LITERAL_BOOLEAN] = {{KNOWN_BOOL}, 1},
    [LITERAL_SCALAR] = {{KNOWN_STRING, KNOWN_CHARACTER}, 2},
    [LITERAL_CHARACTER] = {{KNOWN_STRING, KNOWN_CHARACTER}, 2},
    [LITERAL_STRING] = {{KNOWN_STRING}, 1},
    [LITERAL_INTERPOLATION] = {{KNOWN_STRING}, 1},
    [LITERAL_NIL] = {{KNOWN_OPTIONAL}, 1},
    [LITERAL_ARRAY] = {{KNOWN_ARRAY, KNOWN_SET}, 2},
    [LITERAL_DICTIONARY] = {{KNOWN_DICTIONARY}, 1},
};

static LiteralKind kind_of_text(Text text) {
    enum { LONGEST_CHARACTER = 128 };
    const uint8_t *bytes = (const uint8_t *)text.bytes;
    if (text.length == 0 || text.length > LONGEST_CHARACTER)
        return LITERAL_STRING;
    if (u8_mbsnlen(bytes, text.length) == 1)
        return LITERAL_SCALAR;
    char breaks[LONGEST_CHARACTER];
    u8_grapheme_breaks(bytes, text.length, breaks);
    return memchr(breaks + 1, true, text.length - 1) ? LITERAL_STRING : LITERAL_CHARACTER;
}

/* LITERAL_KIND_COUNT for any other expression. */
LiteralKind literal_kind_of(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_INTEGER: return LITERAL_INTEGER;
    case EXPR_REAL: return LITERAL_REAL;
    case EXPR_BOOLEAN: return LITERAL_BOOLEAN;
    case EXPR_STRING: return kind_of_text(expr->text);
    case EXPR_INTERPOLATION: return LITERAL_INTERPOLATION;
    case EXPR_NIL: return LITERAL_NIL;
    case EXPR_ARRAY: return LITERAL_ARRAY;
    case EXPR_DICTIONARY: return LITERAL_DICTIONARY;
    case EXPR_CLOSURE: return LITERAL_CLOSURE;
    case EXPR_KEY_PATH: return LITERAL_KEY_PATH;
    default: return LITERAL_KIND_COUNT;
    }
}

Nominal *literal_protocol(Checker *checker, LiteralKind kind) {
    LiteralFacts *facts = &checker->bodies->literals[kind];
    if (!facts->protocol)
        facts->protocol = library_nominal(checker, PROTOCOL_NAMES[kind]);
    return facts->protocol;
}

bool literals_fit(Solver *solver, uintptr_t traits, const Type *type) {
    for (LiteralKind kind = 0; kind < LITERAL_CLOSURE; kind++)
        if (traits & TRAIT_OF(kind) &&
            !type_conforms(solver->types, solver->signature, type, literal_protocol(solver->checker, kind)))
            return false;
    if (traits & TRAIT_OF(LITERAL_KEY_PATH))
        return type->kind == TYPE_FUNCTION || type_is_class(type);
    return !(traits & TRAIT_OF(LITERAL_CLOSURE)) || type->kind == TYPE_FUNCTION;
}

static bool script_has_type_for(Checker *checker, LiteralKind kind) {
    LiteralFacts *facts = &checker->bodies->literals[kind];
    TypeContext *types = checker->types;
    while (facts->nominals_seen < types->nominals.count) {
        Nominal *nominal = types->nominals.items[facts->nominals_seen++];
        if (!nominal->is_library && nominal_conformance(types, nominal, literal_protocol(checker, kind)))
            facts->has_user_type = true;
    }
    return facts->has_user_type;
}

static bool literal_may_conform(Solver *solver, LiteralKind kind, Nominal *protocol) {
    TypeContext *types = solver->types;
    for (uint32_t i = 0; i < EXAMPLES[kind].count; i++)
        if (nominal_conformance(types, types->known[EXAMPLES[kind].nominals[i]], protocol))
            return true;
    return !protocol->is_library || protocol->name[0] == '_' ||
           protocol_inherits(types, protocol, literal_protocol(solver->checker, kind)) ||
           script_has_type_for(solver->checker, kind);
}

/* This is what keeps `1 + 2 + ...` from trying the `+` of every sequence at every step. */
bool literals_may_conform(Solver *solver, uintptr_t traits, Nominal *protocol) {
    for (LiteralKind kind = 0; kind < LITERAL_CLOSURE; kind++)
        if (traits & TRAIT_OF(kind) && !literal_may_conform(solver, kind, protocol))
            return false;
    return !(traits & TRAIT_OF(LITERAL_CLOSURE));
}

/* ---- Collections ---- */

static uint64_t mix(uint64_t hash, uint64_t value) {
    const uint64_t odd = UINT64_C(0x9E3779B97F4A7C15);
    hash = ((hash + 1) * odd ^ value) * odd;
    return hash ^ hash >> 32;
}

static uint64_t shape_of(Arena *arena, const Expr *expr);

/* Zero if an element of that shape was seen before. */
static uint64_t new_shape(Arena *arena, Map *seen, const Expr *literal, uint32_t index) {
    bool is_value = literal->kind == EXPR_DICTIONARY && index % 2;
    uint64_t shape = mix(shape_of(arena, literal->operands.items[index]), is_value) | 1;
    return map_add(arena, seen, (const void *)(uintptr_t)shape) ? shape : 0;
}

/* Expressions of one shape differ only in the values of their literals, and so have the same constraints. */
static uint64_t shape_of(Arena *arena, const Expr *expr) {
    if (!expr)
        return 0;
    if (expr->kind == EXPR_VARIABLE && expr->decl->type)
        return mix(expr->decl->is_unwrapped, (uintptr_t)expr->decl->type);
    uint64_t hash = mix(mix(expr->kind, literal_kind_of(expr)), (uintptr_t)expr->name);
    hash = mix(mix(hash, (uintptr_t)expr->decl),
               (uintptr_t)(expr->target ? (const void *)expr->target : expr->type_syntax));
    hash = mix(mix(mix(hash, shape_of(arena, expr->base)), shape_of(arena, expr->other)),
               shape_of(arena, expr->otherwise));
    FOR_EACH (argument, expr->arguments)
        hash = mix(mix(hash, (uintptr_t)argument.label), shape_of(arena, argument.value));
    Map seen = {0};
    for (uint32_t i = 0; i < expr->operands.count && expr->kind != EXPR_INTERPOLATION; i++)
        hash += new_shape(arena, &seen, expr, i);
    return hash;
}

/* In a long literal, one element of each shape takes part. The rest are checked once the type is known. */
static void generate_elements(Solver *solver, Expr *literal) {
    enum { LONGEST_SOLVED_WHOLE = 8 };
    Map shapes = {0};
    solver->collection_depth++;
    FOR_EACH (element, literal->operands)
        if (literal->operands.count <= LONGEST_SOLVED_WHOLE ||
            new_shape(solver->arena, &shapes, literal, element_index))
            generate(solver, element);
    solver->collection_depth--;
}

static void convert_elements(Solver *solver, Expr *literal, const Type *type) {
    static const char *const NAMES[] = {"Key", "Value", "ArrayLiteralElement"};
    bool is_array = literal->kind == EXPR_ARRAY;
    TypeList elements = {0};
    for (uint32_t i = is_array ? 2 : 0; i < (is_array ? 3 : 2); i++)
        VECTOR_PUSH(solver->arena, &elements,
                    solver_associated(solver, type, name_of(solver->checker->names, NAMES[i]),
                                      (Origin){.expr = literal}));
    solver_record(solver, literal, (Inference){.substitutions = elements});
    FOR_EACH (element, literal->operands)
        if (element->type)
            solver_convert_value(solver, element, elements.items[element_index % elements.count],
                                 PURPOSE_ELEMENT);
}

/* ---- The constraint ---- */

const Type *generate_literal(Solver *solver, Expr *expr) {
    LiteralKind kind = literal_kind_of(expr);
    uintptr_t traits = TRAIT_OF(kind) | (kind == LITERAL_NIL ? 0 : TRAIT_NEVER_OPTIONAL);
    if (solver->collection_depth && kind >= LITERAL_ARRAY)
        traits |= TRAIT_NESTED;
    const Type *type = solver_new_variable(solver, expr, NULL, traits);
    if ((kind == LITERAL_ARRAY || kind == LITERAL_DICTIONARY) && expr != solver->typed_literal)
        generate_elements(solver, expr);
    solver_add(solver, (Constraint){CONSTRAINT_LITERAL, .first = type, .origin = {.expr = expr}});
    return type;
}

void solve_literal(Solver *solver, const Constraint *constraint) {
    Expr *literal = constraint->origin.expr;
    const Type *type = solver_head(solver, constraint->first);
    LiteralKind kind = literal_kind_of(literal);
    if (type->kind == TYPE_VARIABLE) {
        solver_wait(solver, solver_keep(solver, constraint), type, ROLE_WATCHED);
    } else if (!literals_fit(solver, TRAIT_OF(kind), type)) {
        explain_mismatch(solver, NULL, type, constraint->origin);
    } else if (kind == LITERAL_CLOSURE) {
        solve_closure(solver, literal, type);
    } else if (kind == LITERAL_KEY_PATH) {
        solve_key_path(solver, literal, type);
    } else {
        if (!type_is_known(solver->types, type, EXAMPLES[kind].nominals[0]) && kind != LITERAL_NIL)
            solver_charge(solver, COST_UNUSUAL_LITERAL, literal);
        /* The conditions of the conformance may decide the type's arguments. */
        if (type->contents & CONTAINS_VARIABLE && type->nominal && !type->nominal->is_library)
            solver_conform(solver, type, literal_protocol(solver->checker, kind), 0, constraint->origin);
        if (kind == LITERAL_ARRAY || kind == LITERAL_DICTIONARY)
            convert_elements(solver, literal, type);
    }
}
