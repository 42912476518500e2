/* witness.c: chooses the member that meets each requirement of a protocol for a conforming type. */
#include "frontend/check/decl/internal.h"

#include <string.h>

typedef struct WitnessEntry {
    const Signature *signature;
    Member requirement; /* with Self and its own parameters in terms of `signature` */
    Member witness;
    bool is_chosen;
} WitnessEntry;

Viewer conformance_viewer(const Checker *checker, const Conformance *conformance) {
    return decl_is_library(checker, conformance->declaration) ? VIEWER_LIBRARY : VIEWER_ALL;
}

/* The same sort of member under the same full name. A case passes for a static property or method. */
bool decl_has_same_shape(const Decl *requirement, const Decl *candidate) {
    uint32_t fixities = MODIFIER_PREFIX | MODIFIER_POSTFIX;
    DeclKind kind = candidate->kind;
    if (kind == DECL_CASE && requirement->kind != DECL_CASE)
        kind = candidate->parameters.count ? DECL_FUNCTION : DECL_VARIABLE;
    bool is_global_operator = !decl_container(candidate) && decl_container(requirement);
    return kind == requirement->kind && decl_has_same_labels(requirement, candidate) &&
           (decl_is_static(requirement) == decl_is_static(candidate) || is_global_operator) &&
           (requirement->modifiers & fixities) == (candidate->modifiers & fixities);
}

static void bind(const Type *pattern, const Type *actual, uint32_t outer_count, TypeList substitutions) {
    if (pattern->kind == TYPE_PARAMETER && pattern->index >= outer_count &&
        !substitutions.items[pattern->index])
        substitutions.items[pattern->index] = actual;
    if (pattern->kind != actual->kind || pattern->kind == TYPE_MEMBER ||
        pattern->nominal != actual->nominal || pattern->elements.count != actual->elements.count ||
        pattern->arguments.count != actual->arguments.count)
        return;
    FOR_EACH (argument, pattern->arguments)
        bind(argument, actual->arguments.items[argument_index], outer_count, substitutions);
    FOR_EACH (element, pattern->elements)
        bind(element.type, actual->elements.items[element_index].type, outer_count, substitutions);
    if (pattern->base && actual->base)
        bind(pattern->base, actual->base, outer_count, substitutions);
}

/* In `<S, T> where S.Element == [T]`, only the requirement tells what T is. */
static void bind_through_requirements(Checker *checker, const Signature *signature, Member member,
                                      uint32_t outer_count) {
    RequirementList requirements = decl_requirements(checker, member.decl);
    FOR_EACH (requirement, requirements) {
        const Type *root = type_root(requirement.subject);
        if (requirement.kind != REQUIREMENT_SAME || root->kind != TYPE_PARAMETER ||
            !member.substitutions.items[root->index])
            continue;
        const Type *known = type_substitute(checker->types, requirement.subject, member.substitutions);
        bind(requirement.other, signature_reduce(checker->types, signature, known), outer_count,
             member.substitutions);
    }
}

/* Gives the member's own parameters the types that make its type `wanted`. False if one stays unknown. */
static bool infer_own_arguments(Checker *checker, const Signature *signature, Member *member,
                                const Type *wanted) {
    uint32_t outer_count = member->substitutions.count;
    member->substitutions.capacity = outer_count;
    for (uint32_t i = decl_own_count(checker, member->decl); i > 0; i--)
        VECTOR_PUSH(checker->arena, &member->substitutions, NULL);
    if (member->substitutions.count == outer_count)
        return true;
    bind(decl_type(checker, member->decl), wanted, outer_count, member->substitutions);
    bind_through_requirements(checker, signature, *member, outer_count);
    FOR_EACH (type, member->substitutions)
        if (!type)
            return false;
    return true;
}

/* A superclass's operator or `Self` result serves its subclasses. */
static bool is_same_or_superclass(Checker *checker, const Type *given, const Type *wanted, const Type *self) {
    return given == wanted || (wanted == self && type_is_class(given) &&
                               type_ancestor(checker->types, self, given->nominal) == given);
}

static bool function_fits(Checker *checker, const Decl *candidate, const Type *given, const Type *wanted,
                          const Type *self) {
    if (given->kind != TYPE_FUNCTION || wanted->kind != TYPE_FUNCTION || (given->throws && !wanted->throws))
        return false;
    FOR_EACH (element, wanted->elements) {
        TypeElement other = given->elements.items[element_index];
        if (!is_same_or_superclass(checker, other.type, element.type, self) ||
            (element.flags | (other.flags & ELEMENT_NONESCAPING)) != other.flags)
            return false;
    }
    if (candidate->kind == DECL_INITIALIZER)
        return !(candidate->modifiers & MODIFIER_FAILABLE) || wanted->base != self || candidate->is_unwrapped;
    return candidate->returns_self ? is_same_or_superclass(checker, given->base, wanted->base, self)
                                   : given->base == wanted->base;
}

static bool effects_fit(Checker *checker, Decl *requirement, Decl *candidate) {
    if (requirement->kind != DECL_VARIABLE && requirement->kind != DECL_SUBSCRIPT)
        return decl_is_mutating(checker, requirement) || !decl_is_mutating(checker, candidate);
    const Decl *wanted_getter = requirement->accessors[ACCESSOR_GET];
    const Decl *getter = candidate->accessors[ACCESSOR_GET];
    if (getter && wanted_getter && getter->modifiers & ~wanted_getter->modifiers & MODIFIER_THROWS)
        return false;
    if (storage_read_mutates(checker, candidate) && !storage_read_mutates(checker, requirement))
        return false;
    return !storage_is_settable(requirement) ||
           (storage_is_settable(candidate) &&
            (storage_write_mutates(checker, requirement) || !storage_write_mutates(checker, candidate)));
}

static bool candidate_fits(Checker *checker, const WitnessEntry *entry, Member *candidate) {
    Decl *requirement = entry->requirement.decl;
    if (!decl_has_same_shape(requirement, candidate->decl) ||
        !effects_fit(checker, requirement, candidate->decl))
        return false;
    const Type *wanted = member_type_in(checker, entry->signature, entry->requirement);
    if (!infer_own_arguments(checker, entry->signature, candidate, wanted) ||
        !member_requirements_hold(checker, entry->signature, *candidate))
        return false;
    const Type *given = member_type_in(checker, entry->signature, *candidate);
    const Type *self =
        signature_reduce(checker->types, entry->signature, entry->requirement.substitutions.items[0]);
    if ((given->contents | wanted->contents) & CONTAINS_ERROR)
        return !decl_is_library(checker, candidate->decl) || wanted->contents & CONTAINS_ERROR;
    return requirement->kind == DECL_VARIABLE ? given == wanted
                                              : function_fits(checker, candidate->decl, given, wanted, self);
}

/* Lower is better. A global operator for exactly this type counts as the type's own. */
static uint32_t distance_of(Checker *checker, Decl *witness) {
    const Nominal *owner = decl_owner(checker, witness);
    uint32_t generality = decl_own_count(checker, witness) > 0;
    if (!owner)
        return decl_is_library(checker, witness) && generality ? 5 : 2;
    return (owner->kind == NOMINAL_PROTOCOL ? 3 : 0) + generality;
}

static bool is_better(Checker *checker, Decl *left, Decl *right) {
    uint32_t left_distance = distance_of(checker, left);
    uint32_t right_distance = distance_of(checker, right);
    if (left_distance != right_distance)
        return left_distance < right_distance;
    if (!decl_container(left))
        return decl_own_count(checker, left) < decl_own_count(checker, right);
    if (member_is_closer(checker, left, right))
        return true;
    return !member_is_closer(checker, right, left) && decl_owner(checker, left)->is_native;
}

static WitnessEntry *entry_for(Checker *checker, Decl *requirement, Conformance *conformance) {
    WitnessEntry *entry = map_get_pair(&checker->declarations->witnesses, requirement, conformance);
    if (entry)
        return entry;
    entry = ARENA_NEW(checker->arena, WitnessEntry);
    entry->requirement.decl = requirement;
    VECTOR_PUSH(checker->arena, &entry->requirement.substitutions,
                nominal_declared_type(checker, conformance->nominal));
    entry->signature =
        signature_rebase(checker, decl_signature(checker, conformance->declaration), &entry->requirement);
    map_put_pair(checker->arena, &checker->declarations->witnesses, requirement, conformance, entry);
    return entry;
}

/* The library requires `!=` only for the speed of its scalars. Swift does not, so generic code never reaches
 * a script's own. */
bool requirement_ignores(Checker *checker, const Decl *requirement, const Decl *member) {
    return decl_is_library(checker, requirement) && !decl_is_library(checker, member) && requirement->name &&
           strcmp(requirement->name, "!=") == 0;
}

/* Searches afresh, so synthesis can ask what there is without it. */
Member find_witness(Checker *checker, Decl *requirement, Conformance *conformance) {
    const WitnessEntry *entry = entry_for(checker, requirement, conformance);
    /* A script cannot mean to meet a requirement that it cannot see. */
    bool is_hidden = !viewer_sees(checker, VIEWER_SCRIPT, requirement);
    MemberList candidates = gather_members(
        checker, entry->signature, is_hidden ? VIEWER_LIBRARY : conformance_viewer(checker, conformance),
        entry->requirement.substitutions.items[0], requirement->name);
    if (decl_is_operator_function(checker, requirement)) {
        DeclList globals = lookup_globals(checker, conformance->declaration, requirement->name);
        FOR_EACH (global, globals)
            VECTOR_PUSH(checker->arena, &candidates, (Member){global, {0}});
    }
    Member best = {0};
    FOR_EACH (candidate, candidates) {
        if (requirement_ignores(checker, requirement, candidate.decl))
            continue;
        bool may_win = !best.decl || distance_of(checker, candidate.decl) <= distance_of(checker, best.decl);
        if (may_win && candidate_fits(checker, entry, &candidate) &&
            (!best.decl || is_better(checker, candidate.decl, best.decl)))
            best = candidate;
    }
    return best;
}

static const WitnessEntry *chosen_entry(Checker *checker, Decl *requirement, Conformance *conformance) {
    WitnessEntry *entry = entry_for(checker, requirement, conformance);
    if (!entry->is_chosen) {
        entry->witness = find_witness(checker, requirement, conformance);
        entry->is_chosen = true;
    }
    return entry;
}

const Signature *witness_signature(Checker *checker, Decl *requirement, Conformance *conformance) {
    return entry_for(checker, requirement, conformance)->signature;
}

Member lookup_witness(Checker *checker, Decl *requirement, const Type *self, TypeList own_arguments) {
    Conformance *conformance =
        nominal_conformance(checker->types, self->nominal, decl_owner(checker, requirement));
    Member witness = conformance ? chosen_entry(checker, requirement, conformance)->witness : (Member){0};
    if (!witness.decl)
        return witness;
    TypeList arguments = type_ancestor(checker->types, self, conformance->nominal)->arguments;
    FOR_EACH (argument, own_arguments)
        VECTOR_PUSH(checker->arena, &arguments, argument);
    witness.substitutions = type_list_substitute(checker->types, witness.substitutions, arguments);
    const Nominal *owner = decl_owner(checker, witness.decl);
    if (owner && owner->kind == NOMINAL_PROTOCOL)
        witness.substitutions.items[0] = protocol_self_for(checker, witness.decl, self);
    bool is_of_type = decl_is_static(witness.decl) || witness.decl->kind == DECL_INITIALIZER;
    return is_of_type && owner && owner->kind == NOMINAL_CLASS ? member_for_class(checker, witness, self)
                                                               : witness;
}

typedef struct ConformanceCheck {
    Checker *checker;
    Conformance *conformance;
    Diagnostic *error;
} ConformanceCheck;

static Diagnostic *failure(ConformanceCheck *check) {
    const Conformance *conformance = check->conformance;
    const Decl *container = conformance->declaration;
    if (!check->error)
        check->error = diag_error(check->checker->log, container->span, "'%s' does not conform to '%s'",
                                  conformance->nominal->name, conformance->protocol->name);
    return check->error;
}

static Span span_for_note(const ConformanceCheck *check, const Decl *requirement) {
    return decl_is_library(check->checker, requirement) ? (Span){0} : requirement->span;
}

static void check_associated_types(ConformanceCheck *check, DeclList members) {
    Checker *checker = check->checker;
    const Type *self = nominal_declared_type(checker, check->conformance->nominal);
    FOR_EACH (member, members)
        if (member->kind == DECL_ASSOCIATED_TYPE &&
            type_member(checker->types, self, member->name)->kind == TYPE_ERROR)
            diag_note(failure(check), span_for_note(check, member), "nothing says what its '%s' is",
                      member->name);
    if (check->error)
        return;
    const Signature *signature = decl_signature(checker, check->conformance->declaration);
    FOR_EACH (stated, check->conformance->protocol->requirements) {
        Requirement requirement = requirement_substitute(checker->types, stated, (TypeList){&self, 1, 1});
        uint32_t contents =
            requirement.subject->contents | (requirement.other ? requirement.other->contents : 0);
        if (!(contents & CONTAINS_ERROR) &&
            !requirement_holds(checker->types, signature, requirement, (TypeList){0}))
            diag_note(failure(check), (Span){0}, "%s", requirement_text(checker, requirement));
    }
}

static void check_requirement(ConformanceCheck *check, Decl *requirement) {
    Checker *checker = check->checker;
    const WitnessEntry *entry = chosen_entry(checker, requirement, check->conformance);
    const Decl *witness = entry->witness.decl;
    if (!witness) {
        diag_note(failure(check), span_for_note(check, requirement), "it needs %s%s'%s' of type '%s'",
                  decl_is_static(requirement) ? "a static " : "",
                  storage_is_settable(requirement) ? "a settable " : "", decl_full_name(checker, requirement),
                  type_text(checker->types, member_type_in(checker, entry->signature, entry->requirement)));
    } else if (witness->kind == DECL_INITIALIZER && decl_owner(checker, witness)->kind == NOMINAL_CLASS &&
               !check->conformance->nominal->is_final && !(witness->modifiers & MODIFIER_REQUIRED)) {
        diag_error(checker->log, witness->span, "'%s' needs this initializer, so it must be 'required'",
                   check->conformance->protocol->name);
    }
}

void check_conformance(Checker *checker, Conformance *conformance) {
    ConformanceCheck check = {checker, conformance, NULL};
    DeclList members = container_members(checker, conformance->protocol->declaration);
    check_associated_types(&check, members);
    if (check.error)
        return;
    FOR_EACH (member, members)
        if (decl_is_callable(member) || member->kind == DECL_VARIABLE)
            check_requirement(&check, member);
}
