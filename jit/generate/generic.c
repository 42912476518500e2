/* generic.c: descriptors, sizes and offsets. Each is a constant where it can be, and else a need of the
 * function's environment. */
#include "jit/generate/emitter.h"

#include "base/fault.h"
#include "runtime/environment.h"
#include "runtime/state.h"

static bool terms_are_concrete(TermList terms) {
    FOR_EACH (term, terms)
        if (term->type_index == APUS_NONE)
            return false;
    return true;
}

Expr generate_need(Emitter *emitter, ApusNeedKind kind, uint32_t detail, TermList terms) {
    Generator *generator = emitter->generator;
    Plan *plan = emitter->plan;
    Expr environment = emitter->environment;
    if (!plan || (terms_are_concrete(terms) && kind != APUS_NEED_SLOT)) {
        REQUIRE(terms_are_concrete(terms),
                "generating code: a generic type is used in %s, which is not generic",
                emitter->function ? emitter->function->name : "a helper");
        plan = generator->tables.plan_list.items[0];
        environment =
            gcc_at(emitter->gcc, generator->state, offsetof(ApusState, environment), SCALAR_POINTER);
    } else {
        emitter->reads_environment = true;
    }
    uint32_t index = tables_need(&generator->tables, plan, kind, detail, terms);
    bool is_number = kind == APUS_NEED_SIZE || kind == APUS_NEED_OFFSET || kind == APUS_NEED_SLOT;
    return gcc_at(emitter->gcc, environment, offsetof(ApusEnvironment, values) + index * sizeof(void *),
                  is_number ? SCALAR_LENGTH : SCALAR_POINTER);
}

Expr generate_term_descriptor(Emitter *emitter, const Term *term) {
    if (term->type_index == APUS_NONE)
        return generate_need(emitter, APUS_NEED_TYPE, 0, (TermList){&term, 1, 0});
    return gcc_offset(emitter->gcc, emitter->generator->descriptors, term->type_index * sizeof(ApusType));
}

Expr generate_descriptor(Emitter *emitter, const Type *type) {
    return generate_term_descriptor(emitter, tables_term(&emitter->generator->tables, type));
}

Expr generate_size(Emitter *emitter, const Type *type) {
    const Shape *shape = generate_shape(emitter, type);
    if (shape->is_fixed)
        return generate_integer(emitter, shape->layout.size);
    const Term *term = tables_term(&emitter->generator->tables, type);
    return generate_need(emitter, APUS_NEED_SIZE, 0, (TermList){&term, 1, 0});
}

Expr generate_field_offset(Emitter *emitter, const Term *term, uint32_t index) {
    return generate_need(emitter, APUS_NEED_OFFSET, index, (TermList){&term, 1, 0});
}

static bool is_own_environment(const Emitter *emitter, const Function *callee, TypeList substitutions) {
    FOR_EACH (type, substitutions)
        if (type->kind != TYPE_PARAMETER || type->index != type_index)
            return false;
    return callee == emitter->function;
}

Expr generate_environment(Emitter *emitter, Function *callee, TypeList substitutions) {
    if (is_own_environment(emitter, callee, substitutions))
        return emitter->environment;
    Generator *generator = emitter->generator;
    return generate_need(emitter, APUS_NEED_ENVIRONMENT, generator_plan(generator, callee)->index,
                         tables_terms(&generator->tables, substitutions));
}

Expr generate_type_index(Emitter *emitter, Expr object) {
    return gcc_binary_constant(emitter->gcc, OPERATOR_AND, generate_header(emitter, object), APUS_TYPE_MASK);
}

Expr generate_type_at_index(Emitter *emitter, Expr index) {
    Gcc *gcc = emitter->gcc;
    return gcc_advance(gcc, emitter->generator->descriptors,
                       gcc_binary_constant(gcc, OPERATOR_MULTIPLY, index, sizeof(ApusType)));
}

Expr generate_type_of_object(Emitter *emitter, Expr object) {
    return gcc_hold(emitter->gcc, generate_type_at_index(emitter, generate_type_index(emitter, object)));
}

void generate_fill_environment(Emitter *emitter) {
    Gcc *gcc = emitter->gcc;
    Expr is_filled = gcc_at(gcc, emitter->environment, offsetof(ApusEnvironment, is_filled), SCALAR_LENGTH);
    GccBlock *after = gcc_if(gcc, gcc_binary_constant(gcc, OPERATOR_EQUAL, is_filled, 0));
    generate_runtime(emitter, "apus_environment_fill", EXPRS(emitter->environment));
    gcc_join(gcc, after);
}
