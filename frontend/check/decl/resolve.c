/* resolve.c: turns a type as it is written into a Type. */
#include "frontend/check/decl/internal.h"
#include "frontend/check/decl/limits.h"

#include <string.h>

typedef struct Resolver {
    Checker *checker;
    TypeContext *types;
    Decl *context;
    const TypeHoles *holes;
    uint32_t flags;
} Resolver;

static const Type *resolve(const Resolver *resolver, const TypeSyntax *syntax);

static bool should_report(const Resolver *resolver, const TypeSyntax *syntax) {
    return !(resolver->flags & RESOLVE_QUIETLY) && is_first_report(resolver->checker, syntax);
}

__attribute__((format(printf, 3, 4))) static const Type *
reject(const Resolver *resolver, const TypeSyntax *syntax, const char *format, ...) {
    if (should_report(resolver, syntax)) {
        va_list arguments;
        va_start(arguments, format);
        const char *message = arena_format_list(resolver->checker->arena, format, arguments);
        va_end(arguments);
        diag_error(resolver->checker->log, syntax->span, "%s", message);
    }
    return type_error(resolver->types);
}

static void defer_check(const Resolver *resolver, DeferredCheck check) {
    Checker *checker = resolver->checker;
    if (!(resolver->flags & (RESOLVE_QUIETLY | RESOLVE_UNBOUND)) &&
        !decl_is_library(checker, resolver->context))
        VECTOR_PUSH(checker->arena, &checker->declarations->deferred, check);
}

static void require_arguments_fit(const Resolver *resolver, Decl *decl, TypeList arguments, Span span) {
    Checker *checker = resolver->checker;
    if (resolver->flags & (RESOLVE_QUIETLY | RESOLVE_UNBOUND) ||
        (!resolver->holes && decl_is_library(checker, resolver->context)))
        return;
    RequirementList requirements = decl_requirements(checker, decl);
    FOR_EACH (stated, requirements) {
        Requirement requirement = requirement_substitute(resolver->types, stated, arguments);
        uint32_t contents =
            requirement.subject->contents | (requirement.other ? requirement.other->contents : 0);
        if (contents & CONTAINS_VARIABLE && resolver->holes && resolver->holes->require)
            resolver->holes->require(resolver->holes->state, requirement, span);
        else if (!(contents & (CONTAINS_ERROR | CONTAINS_VARIABLE)))
            defer_check(resolver, (DeferredCheck){resolver->context, span, requirement, NULL});
    }
}

static const Type *protocol_type(const Resolver *resolver, Decl *protocol, const TypeSyntax *syntax) {
    if (syntax->arguments.count && syntax->arguments.count != protocol->primary_names.count)
        return reject(resolver, syntax, "'%s' has %u primary associated types, not %u", protocol->name,
                      protocol->primary_names.count, syntax->arguments.count);
    TypeElementList bindings = {0};
    FOR_EACH (argument, syntax->arguments)
        VECTOR_PUSH(
            resolver->checker->arena, &bindings,
            (TypeElement){protocol->primary_names.items[argument_index], resolve(resolver, argument), 0});
    return type_existential(resolver->types, (NominalList){&protocol->nominal, 1, 1}, NULL, bindings);
}

static bool names_module(const Checker *checker, const TypeSyntax *syntax) {
    return syntax->kind == SYNTAX_NAMED && !syntax->base && module_is_supported(syntax->name) &&
           !decl_table_get(&checker->declarations->user_globals, syntax->name).count;
}

static bool is_hidden_by_member(const Decl *alias) {
    const Decl *container = alias->type_syntax->base ? NULL : decl_container(alias);
    if (container)
        FOR_EACH (member, container->members)
            if (member->name == alias->type_syntax->name)
                return true;
    return false;
}

/* `typealias List = Array` takes the arguments that Array takes. NULL for any other declaration. */
Decl *alias_renamed_type(Checker *checker, const Decl *alias) {
    if (alias->kind != DECL_TYPEALIAS || alias->generic_parameters.count ||
        alias->type_syntax->kind != SYNTAX_NAMED || alias->type_syntax->arguments.count)
        return NULL;
    const TypeSyntax *base = alias->type_syntax->base;
    if (base && !names_module(checker, base))
        return NULL;
    FoundType target =
        find_type(checker, base ? NULL : alias->parent, alias->type_syntax->name, alias->span, true);
    bool is_unbound = target.decl && target.decl->generic_parameters.count && !target.outer_arguments.count &&
                      !decl_is_inside(alias, target.decl->nominal) && !is_hidden_by_member(alias);
    return is_unbound ? target.decl : NULL;
}

static bool add_own_arguments(const Resolver *resolver, Decl *decl, const TypeSyntax *syntax,
                              TypeList *arguments) {
    Checker *checker = resolver->checker;
    uint32_t own_count = decl->generic_parameters.count;
    if (syntax->arguments.count && syntax->arguments.count != own_count) {
        reject(resolver, syntax, "'%s' takes %u generic arguments, not %u", decl->name, own_count,
               syntax->arguments.count);
        return false;
    }
    decl_generic_parameters(checker, decl);
    bool is_own_instance = resolver->flags & RESOLVE_UNBOUND ||
                           (!syntax->base && decl_is_inside(resolver->context, decl->nominal));
    if (own_count && !syntax->arguments.count && !is_own_instance && !resolver->holes) {
        reject(resolver, syntax, "'%s' needs generic arguments in '<...>'", decl->name);
        return false;
    }
    FOR_EACH (parameter, decl->generic_parameters) {
        const Type *argument = parameter->type;
        if (syntax->arguments.count)
            argument = resolve(resolver, syntax->arguments.items[parameter_index]);
        else if (!is_own_instance)
            argument = resolver->holes->new_unknown(resolver->holes->state, syntax->span);
        VECTOR_PUSH(checker->arena, arguments, argument);
    }
    return true;
}

static const Type *apply_arguments(const Resolver *resolver, FoundType found, const TypeSyntax *syntax) {
    Checker *checker = resolver->checker;
    if (found.type && syntax->arguments.count && found.type->kind != TYPE_ERROR)
        return reject(resolver, syntax, "'%s' takes no generic arguments", syntax->name);
    if (found.type)
        return found.type;
    if (!decl_is_accessible(checker, found.decl, resolver->context, false) &&
        !(resolver->flags & RESOLVE_UNBOUND))
        return reject(resolver, syntax, "'%s' is private", syntax->name);
    Decl *renamed = alias_renamed_type(checker, found.decl);
    if (renamed)
        found = (FoundType){.decl = renamed};
    Decl *decl = found.decl;
    if (decl->kind == DECL_PROTOCOL)
        return protocol_type(resolver, decl, syntax);
    TypeList arguments = {found.outer_arguments.items, found.outer_arguments.count, 0};
    arguments.capacity = arguments.count;
    if (!add_own_arguments(resolver, decl, syntax, &arguments))
        return type_error(resolver->types);
    if (decl->generic_parameters.count)
        require_arguments_fit(resolver, decl, arguments, syntax->span);
    if (decl->kind == DECL_TYPEALIAS)
        return type_substitute(resolver->types, decl_type(checker, decl), arguments);
    return type_nominal(resolver->types, decl->nominal, arguments);
}

static const Type *resolve_unqualified(const Resolver *resolver, const TypeSyntax *syntax) {
    Checker *checker = resolver->checker;
    if (strcmp(syntax->name, "Self") == 0)
        return decl_self_type(checker, resolver->context);
    if (strcmp(syntax->name, "Any") == 0)
        return type_any(resolver->types);
    FoundType found = find_type(checker, resolver->context, syntax->name, syntax->span,
                                resolver->flags & RESOLVE_INHERITANCE);
    return found.decl || found.type ? apply_arguments(resolver, found, syntax) : NULL;
}

static const Type *resolve_qualified(const Resolver *resolver, const Type *base, const TypeSyntax *syntax) {
    FoundType found = find_member_type(resolver->checker, resolver->context, base, syntax->name);
    if (found.decl || found.type)
        return apply_arguments(resolver, found, syntax);
    if (type_root(base)->kind != TYPE_PARAMETER || !unfinished_signature(resolver->context))
        return NULL;
    const Type *member = type_member(resolver->types, base, syntax->name);
    defer_check(resolver,
                (DeferredCheck){.context = resolver->context, .span = syntax->span, .member = member});
    return member;
}

static const Type *reject_unknown(const Resolver *resolver, const TypeSyntax *syntax) {
    Checker *checker = resolver->checker;
    if (should_report(resolver, syntax) && !report_if_outside_subset(checker, syntax->name, syntax->span))
        diag_error(checker->log, syntax->span, "there is no type named '%s'", syntax->name);
    return type_error(resolver->types);
}

static const Type *resolve_named(const Resolver *resolver, const TypeSyntax *syntax) {
    if (!syntax->base) {
        const Type *type = resolve_unqualified(resolver, syntax);
        return type ? type : reject_unknown(resolver, syntax);
    }
    if (names_module(resolver->checker, syntax->base)) {
        FoundType found = find_type(resolver->checker, NULL, syntax->name, syntax->span, false);
        return found.decl ? apply_arguments(resolver, found, syntax) : reject_unknown(resolver, syntax);
    }
    const Type *base = resolve(resolver, syntax->base);
    if (base->contents & CONTAINS_ERROR)
        return type_error(resolver->types);
    const Type *type = resolve_qualified(resolver, base, syntax);
    return type ? type
                : reject(resolver, syntax, "'%s' has no member type '%s'", type_text(resolver->types, base),
                         syntax->name);
}

static TypeElement resolve_element(const Resolver *resolver, const TypeSyntax *syntax, uint32_t flags) {
    TypeElement element = {.type = resolve(resolver, syntax)};
    bool is_function = element.type->kind == TYPE_FUNCTION;
    if (flags & (PARAMETER_ESCAPING | PARAMETER_AUTOCLOSURE) && !is_function &&
        element.type->kind != TYPE_ERROR)
        element.type = reject(resolver, syntax, "'@%s' applies only to function types",
                              flags & PARAMETER_ESCAPING ? "escaping" : "autoclosure");
    if (flags & PARAMETER_AUTOCLOSURE && is_function)
        element.flags |= ELEMENT_AUTOCLOSURE;
    if (flags & PARAMETER_VARIADIC) {
        element.type = type_array(resolver->types, element.type);
        element.flags |= ELEMENT_VARIADIC;
    } else if (flags & PARAMETER_INOUT) {
        element.type = type_address(resolver->types, element.type);
    } else if (is_function && !(flags & PARAMETER_ESCAPING)) {
        element.flags |= ELEMENT_NONESCAPING;
    }
    return element;
}

static const Type *resolve_function(const Resolver *resolver, const TypeSyntax *syntax) {
    TypeElementList parameters = {0};
    FOR_EACH (element, syntax->elements)
        VECTOR_PUSH(resolver->checker->arena, &parameters,
                    resolve_element(resolver, element.type, element.flags));
    return type_function(resolver->types, parameters, resolve(resolver, syntax->base), syntax->throws);
}

static const Type *resolve_tuple(const Resolver *resolver, const TypeSyntax *syntax) {
    TypeElementList elements = {0};
    FOR_EACH (element, syntax->elements) {
        FOR_EACH (earlier, elements)
            if (element.label && earlier.label == element.label)
                return reject(resolver, syntax, "the tuple has two elements labelled '%s'", element.label);
        VECTOR_PUSH(resolver->checker->arena, &elements,
                    (TypeElement){element.label, resolve(resolver, element.type), 0});
    }
    if (elements.count == 1)
        return reject(resolver, syntax, "a tuple cannot have just one element");
    return type_tuple(resolver->types, elements);
}

static const Type *resolve_composition(const Resolver *resolver, const TypeSyntax *syntax) {
    Arena *arena = resolver->checker->arena;
    NominalList protocols = {0};
    TypeElementList bindings = {0};
    const Type *superclass = NULL;
    FOR_EACH (part_syntax, syntax->arguments) {
        const Type *part = resolve(resolver, part_syntax);
        if (part->kind == TYPE_ERROR)
            return part;
        if (part->kind != TYPE_EXISTENTIAL && !type_is_class(part))
            return reject(resolver, part_syntax, "'%s' is not a protocol or class, so '&' cannot join it",
                          type_text(resolver->types, part));
        if (type_is_class(part) || part->base)
            superclass = type_is_class(part) ? part : part->base;
        FOR_EACH (protocol, part->protocols)
            VECTOR_PUSH(arena, &protocols, protocol);
        FOR_EACH (binding, part->elements)
            VECTOR_PUSH(arena, &bindings, binding);
    }
    return type_existential(resolver->types, protocols, superclass, bindings);
}

static const Type *resolve_some(const Resolver *resolver, const TypeSyntax *syntax) {
    Checker *checker = resolver->checker;
    TypeList parameters = decl_generic_parameters(checker, resolver->context);
    const Type *type = map_get(&checker->declarations->some_types, syntax);
    if (type)
        return type;
    const Type *constraint = resolve(resolver, syntax->base);
    if (constraint->kind == TYPE_ERROR || resolver->flags & RESOLVE_QUIETLY)
        return constraint;
    if (type_is_class(constraint))
        constraint = type_existential(resolver->types, (NominalList){0}, constraint, (TypeElementList){0});
    if (constraint->kind != TYPE_EXISTENTIAL)
        return reject(resolver, syntax, "'some' needs a protocol or class, not '%s'",
                      type_text(resolver->types, constraint));
    if (decl_is_type(resolver->context) || decl_is_requirement(resolver->context))
        return reject(resolver, syntax, "'some' cannot be used here");
    Opaque *opaque = ARENA_NEW(checker->arena, Opaque);
    *opaque = (Opaque){decl_signature(checker, resolver->context), constraint, NULL, resolver->context};
    type = type_opaque(resolver->types, opaque, parameters);
    map_put(checker->arena, &checker->declarations->some_types, syntax, type);
    return type;
}

static const Type *resolve_any(const Resolver *resolver, const TypeSyntax *syntax) {
    const Type *type = resolve(resolver, syntax->base);
    const Type *instance = type;
    while (instance->kind == TYPE_METATYPE)
        instance = instance->base;
    if (instance->kind == TYPE_EXISTENTIAL || instance->kind == TYPE_ERROR)
        return type;
    return reject(resolver, syntax, "'any' needs a protocol, not '%s'", type_text(resolver->types, type));
}

static const Type *resolve_dictionary(const Resolver *resolver, const TypeSyntax *syntax) {
    const Type *key_and_value[] = {resolve(resolver, syntax->arguments.items[0]),
                                   resolve(resolver, syntax->arguments.items[1])};
    TypeList arguments = {key_and_value, 2, 2};
    Nominal *dictionary = library_nominal(resolver->checker, "Dictionary");
    require_arguments_fit(resolver, dictionary->declaration, arguments, syntax->span);
    return type_nominal(resolver->types, dictionary, arguments);
}

static const Type *resolve(const Resolver *resolver, const TypeSyntax *syntax) {
    switch (syntax->kind) {
    case SYNTAX_NAMED: return resolve_named(resolver, syntax);
    case SYNTAX_ARRAY: return type_array(resolver->types, resolve(resolver, syntax->base));
    case SYNTAX_DICTIONARY: return resolve_dictionary(resolver, syntax);
    case SYNTAX_OPTIONAL:
    case SYNTAX_UNWRAPPED: return type_optional(resolver->types, resolve(resolver, syntax->base));
    case SYNTAX_TUPLE: return resolve_tuple(resolver, syntax);
    case SYNTAX_FUNCTION: return resolve_function(resolver, syntax);
    case SYNTAX_METATYPE: return type_metatype(resolver->types, resolve(resolver, syntax->base));
    case SYNTAX_COMPOSITION: return resolve_composition(resolver, syntax);
    case SYNTAX_ANY: return resolve_any(resolver, syntax);
    case SYNTAX_SOME: return resolve_some(resolver, syntax);
    case SYNTAX_PLACEHOLDER: break;
    }
    return resolver->holes ? resolver->holes->new_unknown(resolver->holes->state, syntax->span)
                           : reject(resolver, syntax, "the type '_' cannot be inferred here");
}

static const Type *reduce_in_context(const Resolver *resolver, const Type *type) {
    if (!type || type_is_concrete(type) || resolver->flags & RESOLVE_INHERITANCE)
        return type;
    const Signature *signature = decl_signature(resolver->checker, resolver->context);
    return unfinished_signature(resolver->context) ? type
                                                   : signature_reduce(resolver->types, signature, type);
}

static const Type *resolve_whole(Resolver *resolver, const TypeSyntax *syntax) {
    const Type *type = resolve(resolver, syntax);
    return type ? reduce_in_context(resolver, limit_type(resolver->checker, type, syntax->span)) : NULL;
}

const Type *resolve_type_with(Checker *checker, Decl *context, const TypeSyntax *syntax, uint32_t flags) {
    Resolver resolver = {checker, checker->types, context, NULL, flags};
    return resolve_whole(&resolver, syntax);
}

const Type *resolve_type(Checker *checker, Decl *context, const TypeSyntax *syntax, const TypeHoles *holes) {
    Resolver resolver = {checker, checker->types, context, holes, 0};
    return resolve_whole(&resolver, syntax);
}

const Type *lookup_type(Checker *checker, Decl *context, const Type *base, const TypeSyntax *syntax,
                        const TypeHoles *holes) {
    Resolver resolver = {checker, checker->types, context, holes, 0};
    return reduce_in_context(&resolver, base ? resolve_qualified(&resolver, base, syntax)
                                             : resolve_unqualified(&resolver, syntax));
}

TypeElement resolve_parameter(Checker *checker, Decl *context, const TypeSyntax *syntax, uint32_t flags,
                              const TypeHoles *holes) {
    Resolver resolver = {checker, checker->types, context, holes, 0};
    TypeElement element = resolve_element(&resolver, syntax, flags);
    element.type = reduce_in_context(&resolver, element.type);
    return element;
}

const char *requirement_text(Checker *checker, Requirement requirement) {
    const char *subject = type_text(checker->types, requirement.subject);
    if (requirement.kind == REQUIREMENT_CONFORMS)
        return arena_format(checker->arena, "'%s' must conform to '%s'", subject, requirement.protocol->name);
    return arena_format(checker->arena, "'%s' must %s '%s'", subject,
                        requirement.kind == REQUIREMENT_SAME ? "be the same as" : "inherit from",
                        type_text(checker->types, requirement.other));
}

/* NULL if all is well. */
static const char *failure_of(Checker *checker, DeferredCheck check) {
    if (!check.member) {
        const Signature *signature = decl_signature(checker, check.context);
        bool holds = requirement_holds(checker->types, signature, check.requirement, (TypeList){0});
        return holds ? NULL : requirement_text(checker, check.requirement);
    }
    FoundType found = find_member_type(checker, check.context, check.member->base, check.member->name);
    if (found.decl || found.type)
        return NULL;
    return arena_format(checker->arena, "'%s' has no member type '%s'",
                        type_text(checker->types, check.member->base), check.member->name);
}

void run_deferred_checks(Checker *checker) {
    FOR_EACH (check, checker->declarations->deferred) {
        const char *failure = failure_of(checker, check);
        if (failure && is_first_report(checker, (const void *)(uintptr_t)check.span.start))
            diag_error(checker->log, check.span, "%s", failure);
    }
    checker->declarations->deferred.count = 0;
}
