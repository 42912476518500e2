/* generics.c: the generic parameters and the signature of each declaration. */
#include "frontend/check/decl/internal.h"

#include <string.h>

typedef VECTOR(const TypeSyntax *) SomeSyntaxList;

static void collect_some(Checker *checker, const TypeSyntax *syntax, SomeSyntaxList *found) {
    if (!syntax)
        return;
    if (syntax->kind == SYNTAX_SOME)
        VECTOR_PUSH(checker->arena, found, syntax);
    collect_some(checker, syntax->base, found);
    FOR_EACH (argument, syntax->arguments)
        collect_some(checker, argument, found);
    FOR_EACH (element, syntax->elements)
        collect_some(checker, element.type, found);
}

/* Each `some P` among a function's parameters is a generic parameter without a name. */
static SomeSyntaxList some_parameters(Checker *checker, const Decl *decl) {
    SomeSyntaxList found = {0};
    if (decl_is_callable(decl))
        FOR_EACH (parameter, decl->parameters)
            collect_some(checker, parameter->type_syntax, &found);
    return found;
}

static const Type *add_parameter(Checker *checker, TypeList *parameters, Name name) {
    const Type *parameter = type_new_parameter(checker->types, name, parameters->count);
    VECTOR_PUSH(checker->arena, parameters, parameter);
    return parameter;
}

/* The declaration whose generic parameters and requirements `decl` starts from. */
static Decl *generic_parent(Checker *checker, Decl *decl) {
    if (decl->kind == DECL_PROTOCOL)
        return NULL;
    if (decl->kind != DECL_EXTENSION)
        return decl->parent;
    Nominal *nominal = extension_nominal(checker, decl);
    return nominal ? nominal->declaration : NULL;
}

TypeList decl_generic_parameters(Checker *checker, Decl *decl) {
    if (!decl)
        return (TypeList){0};
    DeclState *state = decl_state(checker, decl);
    if (state->has_parameters)
        return state->parameters;
    TypeList parameters = decl_generic_parameters(checker, generic_parent(checker, decl));
    if (decl->kind == DECL_PROTOCOL)
        add_parameter(checker, &parameters, checker_name(checker, "Self"));
    FOR_EACH (parameter, decl->generic_parameters)
        parameter->type = add_parameter(checker, &parameters, parameter->name);
    SomeSyntaxList unnamed = some_parameters(checker, decl);
    FOR_EACH (syntax, unnamed) {
        const char *name =
            arena_format(checker->arena, "some %s", syntax->base->name ? syntax->base->name : "_");
        map_put(checker->arena, &checker->declarations->some_types, syntax,
                add_parameter(checker, &parameters, checker_name(checker, name)));
    }
    parameters.capacity = parameters.count;
    state->has_parameters = true;
    state->parameters = parameters;
    return parameters;
}

uint32_t decl_outer_count(Checker *checker, Decl *decl) {
    return decl_generic_parameters(checker, generic_parent(checker, decl)).count;
}

uint32_t decl_own_count(Checker *checker, Decl *decl) {
    return decl_generic_parameters(checker, decl).count - decl_outer_count(checker, decl);
}

const Type *nominal_declared_type(Checker *checker, Nominal *nominal) {
    if (!nominal->declared_type) {
        TypeList parameters = decl_generic_parameters(checker, nominal->declaration);
        nominal->declared_type = nominal->kind == NOMINAL_PROTOCOL
                                     ? parameters.items[0]
                                     : type_nominal(checker->types, nominal, parameters);
    }
    return nominal->declared_type;
}

const Signature *unfinished_signature(const Decl *context) {
    for (; context; context = context->parent)
        if (context->state && context->state->unfinished)
            return context->state->unfinished;
    return NULL;
}

Signature *signature_copy(Checker *checker, const Signature *signature) {
    Signature *copy = ARENA_NEW(checker->arena, Signature);
    if (signature) {
        *copy = *signature;
        copy->parameters.capacity = copy->parameters.count;
        copy->requirements.capacity = copy->requirements.count;
    }
    return copy;
}

static void add_constraint(Checker *checker, RequirementList *list, Decl *context, const Type *subject,
                           const TypeSyntax *syntax) {
    const Type *constraint = resolve_type(checker, context, syntax, NULL);
    if (constraint->kind == TYPE_EXISTENTIAL || type_is_class(constraint))
        requirements_add_constraint(checker->types, list, subject, constraint);
    else if (constraint->kind != TYPE_ERROR && is_first_report(checker, syntax))
        diag_error(checker->log, syntax->span,
                   "'%s' is not a protocol or class, so it cannot be a constraint",
                   type_text(checker->types, constraint));
}

/* The `: P` and the where clause that `owner` has. */
void signature_add_clause(Checker *checker, RequirementList *list, Decl *context, const Decl *owner) {
    if (owner->kind == DECL_GENERIC_PARAMETER || owner->kind == DECL_ASSOCIATED_TYPE)
        FOR_EACH (syntax, owner->inherited)
            add_constraint(checker, list, context, owner->type, syntax);
    FOR_EACH (written, owner->requirements) {
        const Type *subject = resolve_type(checker, context, written.subject, NULL);
        if (subject->contents & CONTAINS_ERROR)
            continue;
        if (!written.is_same_type) {
            add_constraint(checker, list, context, subject, written.constraint);
            continue;
        }
        const Type *other = resolve_type(checker, context, written.constraint, NULL);
        if (!(other->contents & CONTAINS_ERROR))
            VECTOR_PUSH(checker->arena, list, (Requirement){REQUIREMENT_SAME, subject, NULL, other});
    }
}

static void add_if_new(Checker *checker, RequirementList *list, Requirement added) {
    FOR_EACH (present, *list)
        if (present.subject == added.subject && present.protocol == added.protocol &&
            present.other == added.other)
            return;
    VECTOR_PUSH(checker->arena, list, added);
}

typedef struct Inference {
    Checker *checker;
    Signature *signature;
    uint32_t outer_count;
} Inference;

static const Type *find_own_parameter(void *state, const Type *part) {
    uint32_t *highest = state;
    if (part->kind == TYPE_PARAMETER && part->index >= *highest)
        *highest = part->index + 1;
    return NULL;
}

/* `Set<T>` in a function's type says that T is Hashable. */
static const Type *infer_from_part(void *state, const Type *part) {
    Inference *inference = state;
    Checker *checker = inference->checker;
    if (type_is_concrete(part))
        return part;
    if (part->kind != TYPE_NOMINAL || unfinished_signature(part->nominal->declaration))
        return NULL;
    const Signature *signature = decl_signature(checker, part->nominal->declaration);
    FOR_EACH (stated, signature->requirements) {
        Requirement requirement = requirement_substitute(checker->types, stated, part->arguments);
        uint32_t highest = 0;
        type_rewrite(checker->types, requirement.subject, find_own_parameter, &highest);
        if (requirement.other)
            type_rewrite(checker->types, requirement.other, find_own_parameter, &highest);
        if (highest > inference->outer_count && !(requirement.subject->contents & CONTAINS_ERROR))
            add_if_new(checker, &inference->signature->requirements, requirement);
    }
    return NULL;
}

static void infer_from_syntax(Inference *inference, Decl *decl, const TypeSyntax *syntax) {
    Checker *checker = inference->checker;
    if (syntax)
        type_rewrite(checker->types, resolve_type_with(checker, decl, syntax, RESOLVE_QUIETLY),
                     infer_from_part, inference);
}

static void infer_requirements(Checker *checker, Decl *decl, Signature *signature) {
    Inference inference = {checker, signature, decl_outer_count(checker, decl)};
    FOR_EACH (parameter, decl->parameters)
        infer_from_syntax(&inference, decl, parameter->type_syntax);
    infer_from_syntax(&inference, decl, decl->type_syntax);
    FOR_EACH (written, decl->requirements)
        infer_from_syntax(&inference, decl, written.constraint);
}

/* `extension [Int]` and `extension Collection<Int>` fix arguments. */
static void add_extension_arguments(Checker *checker, Decl *extension, Signature *signature) {
    const Type *extended = extension->type;
    FOR_EACH (binding, extended->elements) {
        const Type *member = type_member(checker->types, signature->parameters.items[0], binding.label);
        add_if_new(checker, &signature->requirements,
                   (Requirement){REQUIREMENT_SAME, member, NULL, binding.type});
    }
    FOR_EACH (argument, extended->arguments)
        if (type_is_concrete(argument))
            add_if_new(
                checker, &signature->requirements,
                (Requirement){REQUIREMENT_SAME, signature->parameters.items[argument_index], NULL, argument});
}

/* `extension CountableRange` has the conditions of that alias. */
static void add_alias_requirements(Checker *checker, Decl *extension, Signature *signature) {
    const TypeSyntax *syntax = extension->type_syntax;
    bool is_bare_name = syntax->kind == SYNTAX_NAMED && !syntax->base && !syntax->arguments.count;
    Decl *alias =
        is_bare_name ? find_type(checker, extension->parent, syntax->name, syntax->span, false).decl : NULL;
    if (!alias || alias->kind != DECL_TYPEALIAS)
        return;
    TypeList own = decl_generic_parameters(checker, alias);
    if (own.count != extension->type->arguments.count ||
        (own.count &&
         memcmp(own.items, extension->type->arguments.items, own.count * sizeof *own.items) != 0))
        return;
    RequirementList requirements = decl_requirements(checker, alias);
    FOR_EACH (stated, requirements)
        add_if_new(checker, &signature->requirements,
                   requirement_substitute(checker->types, stated, signature->parameters));
}

static void add_own_requirements(Checker *checker, Decl *decl, Signature *signature) {
    RequirementList *list = &signature->requirements;
    if (decl->kind == DECL_EXTENSION) {
        add_extension_arguments(checker, decl, signature);
        add_alias_requirements(checker, decl, signature);
    }
    FOR_EACH (parameter, decl->generic_parameters)
        signature_add_clause(checker, list, decl, parameter);
    SomeSyntaxList unnamed = some_parameters(checker, decl);
    FOR_EACH (syntax, unnamed)
        add_constraint(checker, list, decl, map_get(&checker->declarations->some_types, syntax),
                       syntax->base);
    signature_add_clause(checker, list, decl, decl);
    if (decl_own_count(checker, decl) > 0)
        infer_requirements(checker, decl, signature);
}

static bool adds_to_signature(Checker *checker, Decl *decl) {
    if (decl->kind == DECL_ASSOCIATED_TYPE)
        return false;
    if (decl->kind == DECL_EXTENSION && decl->nominal && decl->type->kind == TYPE_NOMINAL)
        return decl->requirements.count || decl->type != nominal_declared_type(checker, decl->nominal);
    if (decl->kind == DECL_EXTENSION)
        return decl->nominal && (decl->requirements.count || decl->type->elements.count);
    return decl->requirements.count || decl_own_count(checker, decl) > 0;
}

const Signature *decl_signature(Checker *checker, Decl *decl) {
    if (!decl)
        return NULL;
    DeclState *state = decl_state(checker, decl);
    if (state->has_signature)
        return decl->signature;
    const Signature *outer = decl_signature(checker, generic_parent(checker, decl));
    if (state->has_signature)
        return decl->signature;
    state->has_signature = true;
    decl->signature = outer;
    if (!adds_to_signature(checker, decl))
        return outer;

    Signature *signature = signature_copy(checker, outer);
    signature->parameters = decl_generic_parameters(checker, decl);
    decl->signature = signature;
    if (decl->kind == DECL_PROTOCOL) {
        VECTOR_PUSH(checker->arena, &signature->requirements,
                    (Requirement){REQUIREMENT_CONFORMS, signature->parameters.items[0], decl->nominal, NULL});
    } else if (signature->parameters.count == 0) {
        diag_error(checker->log, decl->requirements.items[0].subject->span,
                   "a 'where' clause needs generic parameters to constrain");
        decl->signature = NULL;
    } else {
        state->unfinished = signature;
        add_own_requirements(checker, decl, signature);
        state->unfinished = NULL;
    }
    return decl->signature;
}

RequirementList decl_requirements(Checker *checker, Decl *decl) {
    const Signature *signature = decl_signature(checker, decl);
    if (!signature)
        return (RequirementList){0};
    Nominal *owner = decl->kind == DECL_EXTENSION ? decl->nominal : decl_owner(checker, decl);
    const Signature *given = NULL;
    if (!owner)
        given = decl_signature(checker, decl->parent);
    else if (owner->kind != NOMINAL_PROTOCOL)
        given = decl_signature(checker, owner->declaration);
    uint32_t skipped = given && decl->kind != DECL_PROTOCOL ? given->requirements.count : 0;
    uint32_t count = signature->requirements.count - skipped;
    return (RequirementList){count ? signature->requirements.items + skipped : NULL, count, count};
}

const Type *decl_self_type(Checker *checker, Decl *context) {
    Decl *container = context;
    while (container && !decl_is_container(container))
        container = container->parent;
    if (!container)
        return NULL;
    Nominal *nominal =
        container->kind == DECL_EXTENSION ? extension_nominal(checker, container) : container->nominal;
    if (!nominal)
        return type_error(checker->types);
    const Type *self = nominal_declared_type(checker, nominal);
    const Signature *signature = decl_signature(checker, context);
    return unfinished_signature(context) ? self : signature_reduce(checker->types, signature, self);
}

const Signature *signature_rebase(Checker *checker, const Signature *base, Member *member) {
    TypeList parameters = decl_generic_parameters(checker, member->decl);
    RequirementList requirements = decl_requirements(checker, member->decl);
    if (requirements.count == 0 && parameters.count == member->substitutions.count)
        return base;
    Signature *signature = signature_copy(checker, base);
    member->substitutions.capacity = member->substitutions.count;
    for (uint32_t i = member->substitutions.count; i < parameters.count; i++)
        VECTOR_PUSH(checker->arena, &member->substitutions,
                    add_parameter(checker, &signature->parameters, parameters.items[i]->name));
    FOR_EACH (stated, requirements) {
        Requirement requirement = requirement_substitute(checker->types, stated, member->substitutions);
        bool is_about_parameters = !type_is_concrete(requirement.subject) ||
                                   (requirement.other && !type_is_concrete(requirement.other));
        if (is_about_parameters)
            add_if_new(checker, &signature->requirements, requirement);
    }
    return signature->parameters.count || signature->requirements.count ? signature : NULL;
}

bool member_requirements_hold(Checker *checker, const Signature *signature, Member member) {
    RequirementList requirements = decl_requirements(checker, member.decl);
    FOR_EACH (requirement, requirements)
        if (!requirement_holds(checker->types, signature, requirement, member.substitutions))
            return false;
    return true;
}

const Type *member_type_in(Checker *checker, const Signature *signature, Member member) {
    const Type *type = type_substitute(checker->types, decl_type(checker, member.decl), member.substitutions);
    return signature_reduce(checker->types, signature, type);
}
