/* cast_sets.c: the pass `cast-sets`. A cast of an object or an existential becomes a few tests of its type,
 * where the whole program has few types for which it succeeds:
 *
 *     checked_cast %shape : Optional<Round>   =>   if %shape is Circle { some } else if ... else { none }
 *
 * The runtime's cast stays at the end of the chain if other types may turn up. */
#include "opt/calls/call.h"
#include "opt/calls/type_sets.h"
#include "opt/pipeline/pipeline.h"
#include "opt/scalar/fold.h"

enum { MOST_TESTS = 10 };

static void replace(Inst *cast, Value *result) {
    ir_replace_uses(cast->result, result);
    ir_erase(cast);
}

/* In a copy of the cast that only values of this type reach. */
static void decide(Pass *pass, Inst *cast, const Type *type, Outcome outcome) {
    Builder builder = builder_before(cast);
    Value *value = ir_operand(cast, 0);
    if (outcome != OUTCOME_FAILS)
        value = type_is_class(value->type) ? build_retype(&builder, value, type)
                                           : type_sets_build_held(pass, builder, value, type);
    replace(cast, fold_cast_as(pass, cast, value, outcome));
}

/* The types to test for. The set is closed if the cast fails for all others. */
static TypeSet choose_tests(Pass *pass, TypeSet possible, const Type *target) {
    TypeSet tests = {.is_closed = possible.is_closed};
    TypeList failing = {0};
    FOR_EACH (type, possible.types) {
        Outcome outcome = fold_cast_outcome(pass, type, type, target);
        if (outcome == OUTCOME_UNKNOWN)
            tests.is_closed = false;
        else
            VECTOR_PUSH(pass->scratch, outcome == OUTCOME_FAILS ? &failing : &tests.types, type);
    }
    if (!tests.is_closed && tests.types.count + failing.count <= MOST_TESTS)
        FOR_EACH (type, failing)
            VECTOR_PUSH(pass->scratch, &tests.types, type);
    return tests;
}

/* Leaves a cast of the payload, which it returns, for the optional that is not nil. */
static Inst *unwrap_source(Pass *pass, Inst *cast) {
    Builder builder = builder_before(cast);
    Value *optional = ir_operand(cast, 0);
    const Type *integer = type_known(pass->types, KNOWN_INT);
    Value *tag = build_value(&builder, OP_ENUM_TAG, integer, VALUES(optional));
    Value *is_some = build_value(&builder, OP_NOT_EQUAL, type_known(pass->types, KNOWN_BOOL),
                                 VALUES(tag, build_integer(&builder, integer, 0)));
    Inst *inner = call_duplicate_under(pass, cast, is_some);
    decide(pass, cast, NULL, OUTCOME_FAILS);
    builder = builder_before(inner);
    const Type *wrapped = type_wrapped(pass->types, optional->type);
    ir_set_operand(inner, 0, build_indexed(&builder, OP_ENUM_PAYLOAD, wrapped, VALUES(optional), 1));
    return inner;
}

static bool expand(Pass *pass, Inst *cast, TypeSet erased) {
    const Type *source = ir_operand(cast, 0)->type;
    const Type *target = type_wrapped(pass->types, cast->result->type);
    bool unwraps =
        type_is_known(pass->types, source, KNOWN_OPTIONAL) && fold_is_opaque_to_casts(pass, target);
    source = unwraps ? type_wrapped(pass->types, source) : source;
    if (!type_is_concrete(source) || !(type_is_class(source) || source->kind == TYPE_EXISTENTIAL))
        return false;
    TypeSet tests = choose_tests(pass,
                                 type_is_class(source) ? type_sets_subclasses(pass, source)
                                                       : type_sets_held_by(pass, erased, source),
                                 target);
    if (tests.types.count > MOST_TESTS || !(tests.types.count || tests.is_closed))
        return false;
    cast = unwraps ? unwrap_source(pass, cast) : cast;
    FOR_EACH (type, tests.types) {
        Value *test = type_sets_build_test(pass, builder_before(cast), ir_operand(cast, 0), type);
        decide(pass, call_duplicate_under(pass, cast, test), type,
               fold_cast_outcome(pass, type, type, target));
    }
    if (tests.is_closed)
        decide(pass, cast, NULL, OUTCOME_FAILS);
    return true;
}

void resolve_cast_sets(Pass *pass) {
    TypeSet erased = type_sets_erased(pass);
    FOR_EACH (function, pass->module->reachable) {
        InstList casts = ir_collect(pass->scratch, function, OP_CHECKED_CAST);
        /* Last first, since each splits its block. */
        while (casts.count)
            if (expand(pass, VECTOR_POP(&casts), erased))
                pipeline_reopen(pass, function);
    }
}
