/* requirements.c: what generic signatures ask of their arguments: conformances, superclasses and associated
 * types. */
#include "frontend/check/body/solver/solver.h"

bool existential_implies(TypeContext *types, const Type *existential, const Nominal *protocol) {
    FOR_EACH (stated, existential->protocols)
        if (protocol_inherits(types, stated, protocol))
            return true;
    return existential->base && type_conforms(types, NULL, existential->base, protocol);
}

/* Error is the one protocol whose existential conforms to it, so it leaves room for a conversion. */
static bool rules_out_optionals(TypeContext *types, const Nominal *protocol) {
    return protocol != types->known[KNOWN_ERROR] && protocol != types->known[KNOWN_ANY_OBJECT] &&
           !nominal_conformance(types, types->known[KNOWN_OPTIONAL], protocol);
}

static bool conform_variable(Solver *solver, Variable *variable, const Constraint *constraint) {
    if (!literals_may_conform(solver, variable->traits, constraint->protocol))
        return false;
    if (!(variable->traits & TRAIT_NEVER_OPTIONAL) &&
        rules_out_optionals(solver->types, constraint->protocol))
        solver_add_traits(solver, variable, TRAIT_NEVER_OPTIONAL);
    solver_wait(solver, solver_keep(solver, constraint), variable->type, ROLE_WATCHED);
    return true;
}

static bool conform_partly_known(Solver *solver, const Type *type, Nominal *protocol, Origin origin) {
    TypeContext *types = solver->types;
    Conformance *conformance = nominal_conformance(types, type->nominal, protocol);
    if (!conformance)
        return protocol == types->known[KNOWN_ANY_OBJECT] && type_is_class(type);
    RequirementList conditions = conformance_conditions(types, conformance);
    FOR_EACH (condition, conditions)
        solver_require(solver, condition, type_ancestor(types, type, conformance->nominal)->arguments, 0,
                       origin);
    return true;
}

void solver_conform(Solver *solver, const Type *type, Nominal *protocol, uint32_t flags, Origin origin) {
    if (solver->has_failed)
        return;
    type = solver_head(solver, type);
    bool holds;
    if (type->kind == TYPE_VARIABLE)
        holds = conform_variable(
            solver, solver_variable(solver, type),
            &(Constraint){CONSTRAINT_CONFORMS, flags, .first = type, .protocol = protocol, .origin = origin});
    else if (type->kind == TYPE_NOMINAL && type->contents & CONTAINS_VARIABLE)
        holds = conform_partly_known(solver, type, protocol, origin);
    else if (type->kind == TYPE_EXISTENTIAL && flags & CONFORMS_BY_OPENING)
        holds = existential_implies(solver->types, type, protocol);
    else
        holds = type->kind != TYPE_ERROR && type_conforms(solver->types, solver->signature, type, protocol);
    if (!holds)
        explain_conformance(solver, type, protocol, origin);
}

void solve_inherits(Solver *solver, const Constraint *constraint) {
    const Type *type = solver_head(solver, constraint->first);
    if (type->kind == TYPE_VARIABLE)
        solver_wait(solver, solver_keep(solver, constraint), type, ROLE_WATCHED);
    else
        solver_convert(solver, type, constraint->second, 0, constraint->origin);
}

void solver_require(Solver *solver, Requirement requirement, TypeList substitutions, uint32_t flags,
                    Origin origin) {
    origin.purpose = PURPOSE_REQUIREMENT;
    const Type *subject = solver_open(solver, requirement.subject, substitutions, origin);
    if (requirement.kind == REQUIREMENT_CONFORMS) {
        solver_conform(solver, subject, requirement.protocol, flags, origin);
        return;
    }
    const Type *other = solver_open(solver, requirement.other, substitutions, origin);
    if (requirement.kind == REQUIREMENT_SAME)
        solver_equate(solver, subject, other, origin);
    else
        solver_add(solver,
                   (Constraint){CONSTRAINT_INHERITS, .first = subject, .second = other, .origin = origin});
}

static const Type *member_of_known(Solver *solver, const Type *base, Name name, Origin origin) {
    return solver_open(solver, type_member(solver->types, base, name), (TypeList){0}, origin);
}

const Type *solver_associated(Solver *solver, const Type *base, Name name, Origin origin) {
    base = solver_head(solver, base);
    const Variable *variable = solver_variable(solver, base);
    if (!variable)
        return member_of_known(solver, base, name, origin);
    for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next) {
        const Constraint *known = waiter->constraint;
        if (known->kind == CONSTRAINT_ASSOCIATED && waiter->role == ROLE_INPUT && known->name == name)
            return known->second;
    }
    const Type *member = solver_new_variable(solver, origin.expr, name, 0);
    solver_add(solver, (Constraint){CONSTRAINT_ASSOCIATED, .first = base, .second = member, .name = name,
                                    .origin = origin});
    return member;
}

void solve_associated(Solver *solver, const Constraint *constraint) {
    const Type *base = solver_head(solver, constraint->first);
    if (base->kind == TYPE_VARIABLE) {
        Constraint *kept = solver_keep(solver, constraint);
        solver_wait(solver, kept, base, ROLE_INPUT);
        solver_wait(solver, kept, constraint->second, ROLE_OUTPUT);
        return;
    }
    const Type *member = member_of_known(solver, base, constraint->name, constraint->origin);
    /* A base without the member also fails its conformance, which makes the better message. */
    if (member->kind == TYPE_ERROR && solver->explanation)
        return;
    solver_equate(solver, member, constraint->second, constraint->origin);
}
