/* ranking.c: which of two overloads wins when both fit at the same cost: the more specific one. */
#include "frontend/check/body/solver/solver.h"

static bool is_plain(const Candidate *candidate) {
    return !candidate->matching.defaults_used && !candidate->matching.uses_variadic;
}

static void pass_parameters(Solver *trial, const Reference *reference, const Candidate *first,
                            const Candidate *second, TypeList substitutions) {
    const Type *given = decl_type(trial->checker, first->decl);
    const Type *taken =
        solver_open(trial, decl_type(trial->checker, second->decl), substitutions, (Origin){0});
    if (!candidate_takes_arguments(first) || !candidate_takes_arguments(second) || trial->has_failed)
        return;
    if (!reference->call && given->elements.count != taken->elements.count)
        trial->has_failed = true;
    uint32_t count = reference->call ? reference->call->arguments.count : given->elements.count;
    for (uint32_t i = 0; i < count && !trial->has_failed; i++) {
        TypeElement from = given->elements.items[reference->call ? first->matching.parameter_of[i] : i];
        TypeElement to = taken->elements.items[reference->call ? second->matching.parameter_of[i] : i];
        solver_convert(trial, argument_type(from), argument_type(to), 0, (Origin){0});
    }
}

static bool is_in_protocol(Checker *checker, const Candidate *candidate) {
    const Nominal *owner = decl_owner(checker, candidate->decl);
    return owner && owner->kind == NOMINAL_PROTOCOL;
}

/* Whether one overload could be implemented by calling another. */
typedef enum Forwarding { FORWARDS, FORWARDS_BY_WRAPPING, CANNOT_FORWARD } Forwarding;

static Forwarding try_forwarding(Checker *checker, const Reference *reference, const Candidate *first,
                                 const Candidate *second) {
    /* `init(_ words: String...)` in a constrained extension does not beat the `init()` that it calls. */
    if (!decl_is_library(checker, first->decl) && !is_in_protocol(checker, first) &&
        !second->matching.uses_variadic && first->decl->parameters.count > second->decl->parameters.count)
        return CANNOT_FORWARD;
    Solver trial;
    solver_start(&trial, checker, decl_signature(checker, first->decl));
    trial.leaves_unknowns = true;
    TypeList substitutions = solver_open_signature(&trial, second->decl, NULL, (Origin){0});
    if (first->base && second->base) {
        const Type *self =
            solver_open(&trial, decl_self_type(checker, second->decl), substitutions, (Origin){0});
        const Type *given = decl_self_type(checker, first->decl);
        solver_convert(&trial, signature_reduce(trial.types, trial.signature, given), self, 0, (Origin){0});
    }
    pass_parameters(&trial, reference, first, second, substitutions);
    Forwarding forwarding = !solver_search(&trial)                      ? CANNOT_FORWARD
                            : solver_has_paid(&trial, COST_TO_OPTIONAL) ? FORWARDS_BY_WRAPPING
                                                                        : FORWARDS;
    solver_finish(&trial);
    return forwarding;
}

static Forwarding forwarding_of(Solver *solver, const Reference *reference, const Candidate *first,
                                const Candidate *second) {
    static const Forwarding ANSWERS[] = {FORWARDS, FORWARDS_BY_WRAPPING, CANNOT_FORWARD};
    Checker *checker = solver->checker;
    if (!is_plain(first) || !is_plain(second))
        return try_forwarding(checker, reference, first, second);
    const Forwarding *known = map_get_pair(&checker->bodies->specialized, first->decl, second->decl);
    if (!known) {
        known = &ANSWERS[try_forwarding(checker, reference, first, second)];
        map_put_pair(checker->arena, &checker->bodies->specialized, first->decl, second->decl, known);
    }
    return *known;
}

static uint32_t unknown_count(Checker *checker, const Candidate *candidate) {
    const Signature *signature = decl_signature(checker, candidate->decl);
    return signature ? signature->parameters.count - candidate->outer.count : 0;
}

static bool is_disfavored(const Candidate *candidate) {
    return candidate->is_behind_optional || candidate->is_unbound ||
           decl_attribute(candidate->decl, "_disfavoredOverload");
}

static bool has_label(const Candidate *candidate) {
    return candidate->decl->parameters.count && candidate->decl->parameters.items[0]->label;
}

static bool is_open_operand(Solver *solver, const Expr *operand, bool counts_literals) {
    const Variable *variable = solver_variable(solver, solver_head(solver, operand->type));
    if (!variable)
        return false;
    Bounds bounds = bounds_of(solver, variable);
    return !bounds.lower.count && !bounds.is_output && !bounds.awaits_output &&
           (counts_literals || !bounds.literals);
}

static bool mixes_operands(Checker *checker, const Reference *reference, const Candidate *candidate) {
    const Expr *call = reference->call;
    if (!call || !call->is_operator || call->arguments.count != 2)
        return false;
    TypeElementList operands = decl_type(checker, candidate->decl)->elements;
    const Type *left = operands.items[0].type;
    return (left->kind == TYPE_ADDRESS ? left->base : left) != operands.items[1].type;
}

/* In `{ $0 + 1.5 }`, nothing suggests that the operands differ in type. Nor does `x + 1` suggest the script's
 * own `+` of a Double and a Complex. */
static bool mixes_without_cause(Solver *solver, const Reference *reference, const Candidate *candidate) {
    if (!mixes_operands(solver->checker, reference, candidate))
        return false;
    FOR_EACH (operand, reference->call->arguments)
        if (is_open_operand(solver, operand.value, !decl_is_library(solver->checker, candidate->decl)))
            return true;
    return false;
}

/* Trying first what will turn out cheaper saves solving the rest of the expression twice. */
static uint32_t unusual_number_count(Solver *solver, const Reference *reference, const Candidate *candidate) {
    if (!reference->call || !candidate_takes_arguments(candidate))
        return 0;
    const Type *function = decl_type(solver->checker, candidate->decl);
    uint32_t count = 0;
    FOR_EACH (argument, reference->call->arguments) {
        const Variable *variable = solver_variable(solver, solver_head(solver, argument.value->type));
        if (!variable || !(variable->traits & TRAIT_OF(LITERAL_INTEGER)))
            continue;
        const Type *type = function->elements.items[candidate->matching.parameter_of[argument_index]].type;
        count += type_builtin(type) > BUILTIN_BOOL &&
                 !type_is_known(solver->types, type,
                                variable->traits & TRAIT_OF(LITERAL_REAL) ? KNOWN_DOUBLE : KNOWN_INT);
    }
    return count;
}

/* The smaller wins. */
static Preference by(uint32_t first, uint32_t second) {
    return first < second ? PREFERS_FIRST : second < first ? PREFERS_SECOND : PREFERS_NEITHER;
}

static Preference break_tie(Checker *checker, const Reference *reference, const Candidate *first,
                            const Candidate *second) {
    const Decl *left = first->decl;
    const Decl *right = second->decl;
    Preference preferences[] = {
        by(decl_is_library(checker, left), decl_is_library(checker, right)),
        by(is_in_protocol(checker, first), is_in_protocol(checker, second)),
        by(!decl_is_requirement(left), !decl_is_requirement(right)),
        by(first->matching.uses_variadic, second->matching.uses_variadic),
        by(first->matching.defaults_used, second->matching.defaults_used),
        by(left->modifiers & MODIFIER_FAILABLE, right->modifiers & MODIFIER_FAILABLE),
        by(has_label(first), has_label(second)),
        by(mixes_operands(checker, reference, first), mixes_operands(checker, reference, second)),
    };
    for (size_t i = 0; i < sizeof preferences / sizeof *preferences; i++)
        if (preferences[i] != PREFERS_NEITHER)
            return preferences[i];
    bool is_ours = decl_is_library(checker, left);
    return is_ours ? by(unknown_count(checker, first), unknown_count(checker, second)) : PREFERS_NEITHER;
}

Preference candidates_compare(Solver *solver, const Reference *reference, const Candidate *first,
                              const Candidate *second) {
    Checker *checker = solver->checker;
    Preference preference = by(is_disfavored(first), is_disfavored(second));
    if (preference == PREFERS_NEITHER && first->base != second->base && first->base && second->base)
        return by(type_wrapped(solver->types, first->base) != NULL,
                  type_wrapped(solver->types, second->base) != NULL);
    if (preference == PREFERS_NEITHER)
        preference =
            by(mixes_without_cause(solver, reference, first), mixes_without_cause(solver, reference, second));
    if (preference == PREFERS_NEITHER)
        preference = by(unknown_count(checker, first) > 0, unknown_count(checker, second) > 0);
    if (preference == PREFERS_NEITHER)
        preference = by(unusual_number_count(solver, reference, first),
                        unusual_number_count(solver, reference, second));
    if (preference == PREFERS_NEITHER)
        preference = by(forwarding_of(solver, reference, first, second),
                        forwarding_of(solver, reference, second, first));
    return preference == PREFERS_NEITHER ? break_tie(checker, reference, first, second) : preference;
}
