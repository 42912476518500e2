/* candidates.c: gathers what a reference may mean, and rules out what cannot fit at a glance. The glance may
 * let too much through, but never too little. */
#include "frontend/check/body/solver/solver.h"

/* ---- Gathering ---- */

typedef struct Gathering {
    Solver *solver;
    const Reference *reference;
    CandidateList fitting;
    CandidateList mislabelled;
    MemberList found;
    bool calls_property;
} Gathering;

static bool has_labels(const Decl *decl, NameList labels) {
    if (decl->parameters.count != labels.count)
        return false;
    FOR_EACH (label, labels)
        if (decl->parameters.items[label_index]->label != label)
            return false;
    return true;
}

static void gather(Gathering *gathering, Candidate candidate) {
    Solver *solver = gathering->solver;
    const Reference *reference = gathering->reference;
    if (reference->expr->labels.count && !has_labels(candidate.decl, reference->expr->labels))
        return;
    bool fits = true;
    if (reference->call && candidate_takes_arguments(&candidate)) {
        candidate.matching = arguments_match(solver->checker, solver->arena, reference->call, candidate.decl);
        fits = candidate.matching.fits;
    }
    if (fits || solver->explanation)
        VECTOR_PUSH(solver->arena, fits ? &gathering->fitting : &gathering->mislabelled,
                    arena_copy(solver->arena, &candidate, sizeof candidate));
}

static void gather_named(Gathering *gathering) {
    Checker *checker = gathering->solver->checker;
    const Reference *reference = gathering->reference;
    bool is_operator = reference->call && reference->call->is_operator;
    FOR_EACH (decl, reference->expr->candidates) {
        if (is_operator && (decl->modifiers & (MODIFIER_PREFIX | MODIFIER_POSTFIX)) != reference->expr->index)
            continue;
        const Signature *outer = decl->is_local ? decl_signature(checker, decl->parent) : NULL;
        gather(gathering, (Candidate){.decl = decl, .outer = outer ? outer->parameters : (TypeList){0}});
    }
}

static bool is_delegation(const Reference *reference) {
    const Expr *base = reference->expr->base;
    return base && (base->kind == EXPR_SUPER ||
                    (base->kind == EXPR_VARIABLE && base->decl->parent &&
                     base->decl->parent->kind == DECL_INITIALIZER && base->decl == base->decl->parent->self));
}

static void gather_members(Gathering *gathering, const Type *base, bool is_type, bool is_behind_optional) {
    Solver *solver = gathering->solver;
    const Reference *reference = gathering->reference;
    MemberList members = lookup_members(solver->checker, reference->context, base, reference->name);
    if (members.count)
        gathering->found = members;
    FOR_EACH (member, members) {
        Decl *decl = member.decl;
        bool is_static = decl_is_static(decl) || decl->kind == DECL_INITIALIZER;
        bool is_unbound = is_type && !is_static && decl->kind == DECL_FUNCTION &&
                          reference->expr->kind != EXPR_IMPLICIT_MEMBER &&
                          !reference->expr->base->is_implicit;
        bool is_usable = is_static == is_type || is_unbound ||
                         (decl->kind == DECL_INITIALIZER && is_delegation(reference));
        if (is_usable && decl_is_accessible(solver->checker, decl, reference->context, false))
            gather(gathering, (Candidate){decl, member.substitutions, base, .is_unbound = is_unbound,
                                          .is_behind_optional = is_behind_optional});
    }
}

static void gather_in_base(Gathering *gathering) {
    Solver *solver = gathering->solver;
    const Reference *reference = gathering->reference;
    const Type *base = solver_resolve(solver, reference->base);
    bool is_type = base->kind == TYPE_METATYPE;
    base = is_type ? base->base : base;
    gather_members(gathering, base, is_type, false);
    while (reference->expr->kind == EXPR_IMPLICIT_MEMBER && type_wrapped(solver->types, base)) {
        base = type_wrapped(solver->types, base);
        /* Optional's own initializers are seldom what `.init` means. */
        bool is_second_choice =
            gathering->fitting.count && reference->name != solver->checker->bodies->init_name;
        if (base->kind != TYPE_VARIABLE)
            gather_members(gathering, base, true, is_second_choice);
    }
}

static bool may_be_called(Solver *solver, const Reference *reference, const Candidate *candidate) {
    Checker *checker = solver->checker;
    if (candidate->is_unbound)
        return reference->call->arguments.count == 1 && !reference->call->arguments.items[0].label;
    const Type *type = decl_type(checker, candidate->decl);
    return type->kind != TYPE_NOMINAL || candidate->decl->is_unwrapped ||
           lookup_members(checker, reference->context, type, checker->bodies->call_name).count > 0;
}

/* `list.first` is the property and `list.first { ... }` the method. */
static CandidateList drop_unlikely(Gathering *gathering) {
    Solver *solver = gathering->solver;
    const Reference *reference = gathering->reference;
    if (gathering->fitting.count + gathering->mislabelled.count < 2)
        return gathering->fitting;
    CandidateList likely = {0};
    FOR_EACH (candidate, gathering->fitting) {
        bool is_function = candidate_takes_arguments(candidate);
        if (reference->call ? is_function || may_be_called(solver, reference, candidate)
                            : !is_function && !candidate->is_unbound)
            VECTOR_PUSH(solver->arena, &likely, candidate);
        else
            gathering->calls_property |= reference->call && !candidate->is_unbound;
    }
    return likely.count || reference->call ? likely : gathering->fitting;
}

static CandidateList gather_all(Gathering *gathering) {
    if (gathering->reference->base)
        gather_in_base(gathering);
    else
        gather_named(gathering);
    return drop_unlikely(gathering);
}

CandidateList candidates_gather(Solver *solver, const Reference *reference) {
    return gather_all(&(Gathering){.solver = solver, .reference = reference});
}

CandidateList candidates_find(Solver *solver, const Reference *reference) {
    Gathering gathering = {.solver = solver, .reference = reference};
    CandidateList candidates = gather_all(&gathering);
    CandidateList others = gathering.mislabelled;
    if (candidates.count)
        return candidates;
    if (gathering.calls_property && reference->call->arguments.count == 0)
        explain_called_property(solver, reference);
    else if (others.count == 1 && !reference->call->is_operator)
        explain_labels(solver, reference->call, others.items[0]->decl, others.items[0]->matching);
    else if (others.count || !reference->base)
        explain_no_overload(solver, reference, others);
    else
        explain_no_member(solver, reference, gathering.found);
    return candidates;
}

/* ---- Narrowing ---- */

/* What is known of a value: a type that converts to it, or else the literals that it must express. */
typedef struct Glimpse {
    const Type *type;
    uintptr_t literals;
    const Expr *closure;
    Name member; /* the `.name` that it starts with */
} Glimpse;

static Glimpse glimpse_of(Solver *solver, const Type *type, const Expr *expr) {
    type = solver_head(solver, type);
    const Variable *variable = solver_variable(solver, type);
    if (!variable)
        return (Glimpse){.type = type};
    if (variable->traits & (TRAIT_LITERALS | TRAIT_CONTEXTUAL))
        return (Glimpse){.literals = variable->traits & TRAIT_LITERALS,
                         .closure = expr && expr->kind == EXPR_CLOSURE ? expr : NULL,
                         .member = expr && expr->kind == EXPR_IMPLICIT_CHAIN ? expr->name : NULL};
    Bounds bounds = bounds_of(solver, variable);
    bool is_sure = bounds.lower.count && !bounds.may_drop_result;
    return (Glimpse){.type = is_sure ? bounds.lower.items[0] : NULL,
                     .literals = bounds.literals & ~TRAIT_OF(LITERAL_NIL)};
}

static bool may_conform(Solver *solver, Glimpse value, Nominal *protocol) {
    TypeContext *types = solver->types;
    if (!value.type)
        return literals_may_conform(solver, value.literals, protocol);
    if (value.type->kind == TYPE_EXISTENTIAL)
        return existential_implies(types, value.type, protocol);
    return type_conforms(types, solver->signature, value.type, protocol) ||
           (nominal_conformance(types, types->known[KNOWN_OPTIONAL], protocol) && !protocol->is_library) ||
           protocol == literal_protocol(solver->checker, LITERAL_NIL);
}

static bool may_be_generic_argument(Solver *solver, Glimpse value, const Type *parameter,
                                    const Candidate *candidate) {
    RequirementList requirements = candidate_requirements(solver->checker, candidate->decl, candidate);
    FOR_EACH (requirement, requirements)
        if (requirement.kind == REQUIREMENT_CONFORMS && requirement.subject == parameter &&
            !may_conform(solver, value, requirement.protocol))
            return false;
    return true;
}

static bool closure_may_take(const Expr *closure, const Type *function) {
    uint32_t count = closure->decl->parameters.count;
    return count == function->elements.count || function->elements.count == 1;
}

static bool shapes_may_match(Solver *solver, Glimpse value, const Type *wanted) {
    if (!value.type && wanted->kind == TYPE_NOMINAL && value.literals & (TRAIT_OF(LITERAL_CLOSURE) - 1)) {
        /* The arguments of `wanted` may be the declaration's own parameters, so conditions are left aside. */
        for (LiteralKind kind = 0; kind < LITERAL_CLOSURE; kind++)
            if (value.literals & TRAIT_OF(kind) &&
                !nominal_conformance(solver->types, wanted->nominal, literal_protocol(solver->checker, kind)))
                return false;
        return true;
    }
    if (!value.type)
        return literals_fit(solver, value.literals, wanted) &&
               (!value.closure || closure_may_take(value.closure, wanted));
    if (type_is_class(wanted))
        return type_ancestor(solver->types, solver_class_of(solver, value.type), wanted->nominal);
    return value.type->kind == wanted->kind && value.type->nominal == wanted->nominal &&
           (wanted->kind != TYPE_TUPLE || value.type->elements.count == wanted->elements.count);
}

/* `wanted` is over the candidate's generic parameters, or with no candidate a type of the solver's. */
static bool may_convert(Solver *solver, Glimpse value, const Type *wanted, const Candidate *candidate) {
    TypeContext *types = solver->types;
    const Type *root = type_root(wanted);
    if (candidate && root->kind == TYPE_PARAMETER && root->index < candidate->outer.count)
        return may_convert(solver, value, type_substitute(types, wanted, candidate->outer), NULL);
    wanted = solver_head(solver, wanted);
    if (wanted->kind == TYPE_PARAMETER && candidate)
        return may_be_generic_argument(solver, value, wanted, candidate);
    if (type_wrapped(types, wanted)) {
        if (value.type && type_wrapped(types, value.type))
            value = glimpse_of(solver, type_wrapped(types, value.type), NULL);
        bool may_be_optional = value.member || value.literals & TRAIT_OF(LITERAL_NIL) ||
                               (value.type && type_wrapped(types, value.type));
        return may_be_optional || may_convert(solver, value, type_wrapped(types, wanted), candidate);
    }
    switch (wanted->kind) {
    case TYPE_ADDRESS:
        if (value.type && value.type->kind == TYPE_ADDRESS)
            value = glimpse_of(solver, value.type->base, NULL);
        return may_convert(solver, value, wanted->base, candidate);
    case TYPE_EXISTENTIAL:
        FOR_EACH (protocol, wanted->protocols)
            if (!may_conform(solver, value, protocol))
                return false;
        return true;
    case TYPE_NOMINAL:
        if (value.member && type_is_concrete(wanted) &&
            !lookup_members(solver->checker, solver->context, wanted, value.member).count)
            return false;
        return type_is_any_hashable(solver->checker, wanted) || shapes_may_match(solver, value, wanted);
    case TYPE_TUPLE:
    case TYPE_FUNCTION:
    case TYPE_METATYPE: return shapes_may_match(solver, value, wanted);
    default: return true;
    }
}

typedef struct Usage {
    VECTOR(Glimpse) arguments;
    Glimpse result;
    bool is_known; /* it is called, or is a value that must be some function */
} Usage;

const Type *reference_wanted_function(Solver *solver, const Reference *reference) {
    const Type *type = solver_head(solver, reference->output);
    if (type->kind == TYPE_VARIABLE) {
        TypeList upper = bounds_of(solver, solver_variable(solver, type)).upper;
        type = upper.count ? upper.items[0] : type;
    }
    while (type_wrapped(solver->types, type))
        type = solver_head(solver, type_wrapped(solver->types, type));
    return type->kind == TYPE_FUNCTION ? type : NULL;
}

static Usage usage_of(Solver *solver, const Reference *reference) {
    Usage usage = {.is_known = true};
    if (reference->call) {
        FOR_EACH (argument, reference->call->arguments)
            VECTOR_PUSH(solver->arena, &usage.arguments,
                        glimpse_of(solver, argument.value->type, argument.value));
        const Type *result = solver_head(solver, reference->output);
        usage.result.type = result->kind == TYPE_VARIABLE ? NULL : result;
        return usage;
    }
    const Type *function = reference_wanted_function(solver, reference);
    usage.is_known = function != NULL;
    for (uint32_t i = 0; function && i < function->elements.count; i++)
        VECTOR_PUSH(solver->arena, &usage.arguments,
                    glimpse_of(solver, function->elements.items[i].type, NULL));
    return usage;
}

static bool may_fit(Solver *solver, const Reference *reference, const Usage *usage,
                    const Candidate *candidate) {
    if (!usage->is_known || !candidate_takes_arguments(candidate))
        return true;
    if (!reference->call && candidate->decl->parameters.count != usage->arguments.count)
        return usage->arguments.count == 1 &&
               (!usage->arguments.items[0].type || usage->arguments.items[0].type->kind == TYPE_TUPLE);
    const Type *function = decl_type(solver->checker, candidate->decl);
    FOR_EACH (argument, usage->arguments) {
        uint32_t index = reference->call ? candidate->matching.parameter_of[argument_index] : argument_index;
        TypeElement parameter = function->elements.items[index];
        bool is_whole = !reference->call ||
                        argument_is_forwarded_list(reference->call->arguments.items[argument_index].value);
        if (!may_convert(solver, argument, is_whole ? parameter.type : argument_type(parameter), candidate))
            return false;
    }
    return !usage->result.type || candidate->decl->is_unwrapped ||
           may_convert(solver, usage->result, function->base, candidate);
}

CandidateList candidates_narrow(Solver *solver, const Reference *reference, CandidateList candidates) {
    if (candidates.count < 2)
        return candidates;
    Usage usage = usage_of(solver, reference);
    CandidateList left = {0};
    FOR_EACH (candidate, candidates)
        if (may_fit(solver, reference, &usage, candidate))
            VECTOR_PUSH(solver->arena, &left, candidate);
    if (left.count == 0)
        explain_no_overload(solver, reference, candidates);
    return left;
}
