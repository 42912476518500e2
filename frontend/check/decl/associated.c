/* associated.c: works out what a conforming type's associated types are.
 *
 * The first of these that gives an answer decides: a member type of that name; an enum's raw type; the type's
 * own witnesses; an alias or a witness in a protocol extension; a same-type requirement of one of its
 * protocols; a generic parameter of that name; the default. While one is being inferred, any type that
 * depends on it is the error type. */
#include "frontend/check/decl/internal.h"

typedef struct Inference {
    Checker *checker;
    const Signature *signature;
    Viewer viewer;
    const Type *self;
    Name name;
    NominalList protocols;
} Inference;

static bool is_usable(const Type *type) {
    return type && !(type->contents & CONTAINS_ERROR);
}

static const Type *for_self(const Inference *inference, const Type *type) {
    const Type *self = inference->self;
    return type_substitute(inference->checker->types, type, (TypeList){&self, 1, 1});
}

static const Type *type_of_found(const Inference *inference, FoundType found) {
    if (!found.decl || found.decl->generic_parameters.count)
        return found.type;
    return type_substitute(inference->checker->types, decl_type(inference->checker, found.decl),
                           found.outer_arguments);
}

static const Type *from_member_type(const Inference *inference) {
    const Type *type = NULL;
    for (const Type *level = inference->self; level && !type;
         level = type_superclass(inference->checker->types, level))
        type = type_of_found(inference, find_own_member_type(inference->checker, inference->signature,
                                                             inference->viewer, level, inference->name));
    return type;
}

static const Type *from_generic_parameter(const Inference *inference) {
    return find_generic_parameter(inference->checker, inference->self->nominal->declaration, inference->name,
                                  (TypeList){0})
        .type;
}

/* The library means what its parameters' names say, which spares looking at its witnesses. */
static const Type *from_library_parameter(const Inference *inference) {
    return inference->viewer == VIEWER_LIBRARY ? from_generic_parameter(inference) : NULL;
}

static const Type *from_raw_type(const Inference *inference) {
    if (inference->name != checker_name(inference->checker, "RawValue"))
        return NULL;
    return enum_raw_type(inference->checker, inference->self->nominal);
}

static const Type *from_protocol_alias(const Inference *inference) {
    return type_of_found(inference,
                         find_protocol_alias(inference->checker, inference->signature, inference->viewer,
                                             inference->protocols, inference->self, inference->name));
}

static bool is_sought(const Inference *inference, const Type *type) {
    return type->kind == TYPE_MEMBER && type->name == inference->name && type->base->kind == TYPE_PARAMETER &&
           type->base->index == 0;
}

typedef struct Mentions {
    const Inference *inference;
    bool sought;
    bool others;
} Mentions;

static const Type *note_mention(void *state, const Type *part) {
    Mentions *mentions = state;
    if (part->kind != TYPE_MEMBER)
        return NULL;
    mentions->sought |= is_sought(mentions->inference, part);
    mentions->others |= !is_sought(mentions->inference, part);
    return part;
}

/* Matches a requirement's type against a candidate's, noting what stands where the sought type does. */
static bool match(const Inference *inference, const Type *wanted, const Type *given, const Type **value) {
    TypeContext *types = inference->checker->types;
    if (is_sought(inference, wanted)) {
        if (!is_usable(given))
            return true;
        bool agrees = !*value || *value == given;
        *value = given;
        return agrees;
    }
    const Type *root = type_root(wanted);
    if (given->kind == TYPE_ERROR || (root->kind == TYPE_PARAMETER && root->index > 0))
        return true;
    if (root->kind == TYPE_PARAMETER) {
        wanted = signature_reduce(types, inference->signature, for_self(inference, wanted));
        return wanted == given || !is_usable(wanted) || !is_usable(given) || type_is_class(wanted);
    }
    if (wanted->kind != given->kind || wanted->nominal != given->nominal ||
        wanted->elements.count != given->elements.count || !wanted->base != !given->base)
        return false;
    FOR_EACH (argument, wanted->arguments)
        if (!match(inference, argument, given->arguments.items[argument_index], value))
            return false;
    FOR_EACH (element, wanted->elements)
        if (!match(inference, element.type, given->elements.items[element_index].type, value))
            return false;
    return !wanted->base || match(inference, wanted->base, given->base, value);
}

/* Conditions on associated types that are not known yet are taken on trust. */
static bool may_apply(const Inference *inference, Member candidate) {
    TypeContext *types = inference->checker->types;
    Decl *container = decl_container(candidate.decl);
    if (!container || container->kind != DECL_EXTENSION)
        return true;
    RequirementList conditions = decl_requirements(inference->checker, container);
    FOR_EACH (stated, conditions) {
        Requirement condition = requirement_substitute(types, stated, candidate.substitutions);
        if (is_usable(condition.subject) && (!condition.other || is_usable(condition.other)) &&
            !requirement_holds(types, inference->signature, condition, (TypeList){0}))
            return false;
    }
    return true;
}

/* The closest declaration of the associated type that has a default, or NULL. */
static Decl *find_default(const Inference *inference) {
    Checker *checker = inference->checker;
    Decl *best = NULL;
    FOR_EACH (protocol, inference->protocols) {
        DeclList members = written_members(checker, protocol, inference->name);
        FOR_EACH (member, members)
            if (member->kind == DECL_ASSOCIATED_TYPE && member->type_syntax &&
                (!best || protocol_inherits(checker->types, protocol, best->parent->nominal)))
                best = member;
    }
    return best;
}

typedef struct Trial {
    const Inference *inference;
    const Type *value;
    bool is_used;
} Trial;

/* Leaves other associated types unknown, since asking for them could settle them on a wrong guess. */
static const Type *try_value(void *state, const Type *part) {
    Trial *trial = state;
    if (is_sought(trial->inference, part)) {
        trial->is_used = true;
        return trial->value;
    }
    return part->kind == TYPE_PARAMETER ? type_error(trial->inference->checker->types) : NULL;
}

/* A subscript that turns a range into an array does not make that array the SubSequence. */
static bool is_viable(const Inference *inference, const Type *value) {
    TypeContext *types = inference->checker->types;
    FOR_EACH (protocol, inference->protocols)
        FOR_EACH (requirement, protocol->requirements) {
            Trial trial = {inference, value, false};
            requirement.subject = type_rewrite(types, requirement.subject, try_value, &trial);
            if (requirement.other)
                requirement.other = type_rewrite(types, requirement.other, try_value, &trial);
            if (trial.is_used && is_usable(requirement.subject) &&
                (!requirement.other || is_usable(requirement.other)) &&
                !requirement_holds(types, inference->signature, requirement, (TypeList){0}))
                return false;
        }
    return true;
}

static const Type *value_from(const Inference *inference, Decl *requirement, Member candidate) {
    Checker *checker = inference->checker;
    if (!decl_has_same_shape(requirement, candidate.decl) ||
        decl_own_count(checker, candidate.decl) != decl_own_count(checker, requirement) ||
        !may_apply(inference, candidate))
        return NULL;
    candidate.substitutions.capacity = candidate.substitutions.count;
    for (uint32_t i = decl_own_count(checker, candidate.decl); i > 0; i--)
        VECTOR_PUSH(checker->arena, &candidate.substitutions, type_error(checker->types));
    const Type *given =
        type_substitute(checker->types, decl_type(checker, candidate.decl), candidate.substitutions);
    if (is_usable(given))
        given = signature_reduce(checker->types, inference->signature, given);
    const Type *value = NULL;
    if (!match(inference, decl_type(checker, requirement), given, &value) || !value)
        return NULL;
    bool has_alternative = inference->viewer != VIEWER_LIBRARY && !decl_is_library(checker, candidate.decl) &&
                           find_default(inference);
    return !has_alternative || is_viable(inference, value) ? value : NULL;
}

typedef struct Verdict {
    const Type *value;
    bool is_ambiguous;
} Verdict;

static Verdict judge_requirement(const Inference *inference, Decl *requirement, bool in_protocols) {
    Checker *checker = inference->checker;
    MemberList candidates =
        gather_members(checker, inference->signature, inference->viewer, inference->self, requirement->name);
    Verdict verdict = {0};
    const Decl *best = NULL;
    FOR_EACH (candidate, candidates) {
        if ((decl_owner(checker, candidate.decl)->kind == NOMINAL_PROTOCOL) != in_protocols)
            continue;
        const Type *value = value_from(inference, requirement, candidate);
        if (!value || (best && member_is_closer(checker, best, candidate.decl)))
            continue;
        if (!best || member_is_closer(checker, candidate.decl, best)) {
            best = candidate.decl;
            verdict = (Verdict){value, false};
        }
        verdict.is_ambiguous |= value != verdict.value;
    }
    return verdict;
}

/* Requirements that mention no other associated type go first, since their answers assume nothing. */
static const Type *from_witnesses(const Inference *inference, bool in_protocols) {
    Checker *checker = inference->checker;
    const Type *guess = NULL;
    for (int with_others = 0; with_others <= 1; with_others++)
        FOR_EACH (protocol, inference->protocols) {
            DeclList members = container_members(checker, protocol->declaration);
            FOR_EACH (requirement, members) {
                if (!decl_is_callable(requirement) && requirement->kind != DECL_VARIABLE)
                    continue;
                Mentions mentions = {.inference = inference};
                type_rewrite(checker->types, decl_type(checker, requirement), note_mention, &mentions);
                if (!mentions.sought || mentions.others != with_others)
                    continue;
                Verdict verdict = judge_requirement(inference, requirement, in_protocols);
                if (verdict.value && !verdict.is_ambiguous)
                    return verdict.value;
                guess = guess ? guess : verdict.value;
            }
        }
    return checker->declarations->inference_depth == 1 ? guess : NULL;
}

static const Type *from_own_witnesses(const Inference *inference) {
    return from_witnesses(inference, false);
}

static const Type *from_extension_witnesses(const Inference *inference) {
    return from_witnesses(inference, true);
}

static const Type *from_same_type(const Inference *inference) {
    FOR_EACH (protocol, inference->protocols)
        FOR_EACH (requirement, protocol->requirements) {
            if (requirement.kind != REQUIREMENT_SAME)
                continue;
            bool is_left = is_sought(inference, requirement.subject);
            if (!is_left && !is_sought(inference, requirement.other))
                continue;
            const Type *value = for_self(inference, is_left ? requirement.other : requirement.subject);
            if (is_usable(value))
                return value;
        }
    return NULL;
}

static const Type *from_default(const Inference *inference) {
    Decl *best = find_default(inference);
    return best ? for_self(inference, resolve_type(inference->checker, best->parent, best->type_syntax, NULL))
                : NULL;
}

static const Type *infer(Checker *checker, Conformance *conformance, Name name) {
    static const Type *(*const sources[])(const Inference *) = {
        from_library_parameter, from_member_type,       from_raw_type,
        from_own_witnesses,     from_protocol_alias,    from_extension_witnesses,
        from_same_type,         from_generic_parameter, from_default,
    };
    Inference inference = {.checker = checker,
                           .signature = decl_signature(checker, conformance->declaration),
                           .viewer = conformance_viewer(checker, conformance),
                           .self = nominal_declared_type(checker, conformance->nominal),
                           .name = name,
                           .protocols = nominal_protocols(checker, conformance->nominal)};
    uint32_t waits = checker->declarations->inference_waits;
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++) {
        const Type *type = sources[i](&inference);
        if (!is_usable(type))
            continue;
        /* A better default may apply once the types that are still being inferred are known. */
        bool is_early = inference.viewer != VIEWER_LIBRARY && checker->declarations->inference_depth > 1 &&
                        waits != checker->declarations->inference_waits && find_default(&inference);
        return is_early && (sources[i] == from_extension_witnesses || sources[i] == from_default) ? NULL
                                                                                                  : type;
    }
    return NULL;
}

const Type *resolve_associated_type(void *state, Conformance *conformance, Name name) {
    Checker *checker = state;
    DeclState *owner = decl_state(checker, conformance->nominal->declaration);
    const Type *type = map_get(&owner->associated_types, name);
    if (type)
        return type;
    FOR_EACH (pending, owner->being_inferred)
        if (pending == name) {
            checker->declarations->inference_waits += pending_index + 1 < owner->being_inferred.count;
            return NULL;
        }
    VECTOR_PUSH(checker->arena, &owner->being_inferred, name);
    checker->declarations->inference_depth++;
    type = infer(checker, conformance, name);
    checker->declarations->inference_depth--;
    owner->being_inferred.count--;
    if (type)
        map_put(checker->arena, &owner->associated_types, name, type);
    return type;
}
