/* type_lookup.c: finds the declaration that a type's name refers to. */
#include "frontend/check/decl/internal.h"

static bool is_found(FoundType found) {
    return found.decl || found.type;
}

/* While a signature is being built nothing may be asked of it, so this gives NULL. */
static const Signature *finished_signature(Checker *checker, Decl *context) {
    const Signature *signature = decl_signature(checker, context);
    return unfinished_signature(context) ? NULL : signature;
}

FoundType find_generic_parameter(Checker *checker, Decl *decl, Name name, TypeList arguments) {
    FOR_EACH (parameter, decl->generic_parameters)
        if (parameter->name == name) {
            decl_generic_parameters(checker, decl);
            return (FoundType){.type = type_substitute(checker->types, parameter->type, arguments)};
        }
    return (FoundType){0};
}

static bool container_applies(Checker *checker, const Signature *signature, Decl *container,
                              TypeList arguments) {
    return container->kind != DECL_EXTENSION || container->requirements.count == 0 ||
           unfinished_signature(container) ||
           member_requirements_hold(checker, signature, (Member){container, arguments});
}

/* Of several with one name, that in an extension which applies to `base`. */
FoundType find_own_member_type(Checker *checker, const Signature *signature, Viewer viewer, const Type *base,
                               Name name) {
    FoundType found = {0};
    DeclList members = written_members(checker, base->nominal, name);
    FOR_EACH (member, members) {
        if (!decl_is_type(member) || !viewer_sees(checker, viewer, member))
            continue;
        if (!found.decl || !container_applies(checker, signature, found.decl->parent, base->arguments))
            found = (FoundType){.decl = member, .outer_arguments = base->arguments};
    }
    return found;
}

FoundType find_protocol_alias(Checker *checker, const Signature *signature, Viewer viewer,
                              NominalList protocols, const Type *base, Name name) {
    TypeList self = {0};
    Decl *best = NULL;
    FOR_EACH (protocol, protocols) {
        DeclList members = written_members(checker, protocol, name);
        FOR_EACH (member, members) {
            if (member->kind != DECL_TYPEALIAS || !viewer_sees(checker, viewer, member))
                continue;
            if (self.count == 0)
                VECTOR_PUSH(checker->arena, &self, base);
            if (container_applies(checker, signature, member->parent, self) &&
                (!best || member_is_closer(checker, member, best)))
                best = member;
        }
    }
    return (FoundType){.decl = best, .outer_arguments = self};
}

static FoundType find_in_protocols(Checker *checker, Decl *context, NominalList protocols, const Type *base,
                                   Name name) {
    FOR_EACH (protocol, protocols)
        if (protocol_has_associated_type(checker->types, protocol, name))
            return (FoundType){.type = type_member(checker->types, base, name),
                               .is_inferred = base->kind == TYPE_NOMINAL};
    return find_protocol_alias(checker, finished_signature(checker, context), viewer_of(checker, context),
                               protocols, base, name);
}

static FoundType find_in_nominal(Checker *checker, Decl *context, const Type *base, Name name) {
    const Signature *signature = finished_signature(checker, context);
    for (const Type *type = base; type; type = type_superclass(checker->types, type)) {
        FoundType found = find_generic_parameter(checker, type->nominal->declaration, name, type->arguments);
        if (!is_found(found))
            found = find_own_member_type(checker, signature, viewer_of(checker, context), type, name);
        if (is_found(found))
            return found;
    }
    return find_in_protocols(checker, context, nominal_protocols(checker, base->nominal), base, name);
}

/* What the requirements so far say of `base`, read off without drawing conclusions. */
static NominalList stated_protocols(Checker *checker, const Signature *signature, const Type *base) {
    NominalList protocols = {0};
    FOR_EACH (requirement, signature->requirements)
        if (requirement.kind == REQUIREMENT_CONFORMS && requirement.subject == base)
            protocol_list_add(checker->types, &protocols, requirement.protocol);
    return protocols;
}

static FoundType find_in_parameter(Checker *checker, Decl *context, const Type *base, Name name) {
    const Signature *unfinished = unfinished_signature(context);
    if (unfinished && type_root(base)->kind == TYPE_PARAMETER)
        return find_in_protocols(checker, context, stated_protocols(checker, unfinished, base), base, name);
    const Signature *signature = finished_signature(checker, context);
    FoundType found =
        find_in_protocols(checker, context, signature_protocols(checker->types, signature, base), base, name);
    if (is_found(found))
        return found;
    const Type *class = signature_superclass(checker->types, signature, base);
    if (class)
        return find_in_nominal(checker, context, class, name);
    const Type *reduced = signature_reduce(checker->types, signature, base);
    return reduced == base ? found : find_member_type(checker, context, reduced, name);
}

FoundType find_member_type(Checker *checker, Decl *context, const Type *base, Name name) {
    switch (type_root(base)->kind) {
    case TYPE_ERROR: return (FoundType){.type = base};
    case TYPE_NOMINAL: return find_in_nominal(checker, context, base, name);
    case TYPE_PARAMETER:
    case TYPE_OPAQUE: return find_in_parameter(checker, context, base, name);
    case TYPE_EXISTENTIAL: {
        NominalList protocols = {0};
        FOR_EACH (protocol, base->protocols)
            protocol_list_add(checker->types, &protocols, protocol);
        return find_protocol_alias(checker, NULL, viewer_of(checker, context), protocols, base, name);
    }
    default: return (FoundType){0};
    }
}

static FoundType find_local(Checker *checker, Decl *scope, Name name, Span span) {
    LocalDecl best = {0};
    if (scope->state)
        FOR_EACH (local, scope->state->local_types)
            if (local.decl->name == name && local.scope.start <= span.start &&
                span.start <= local.scope.end && local.scope.start >= best.scope.start)
                best = local;
    if (!best.decl)
        return (FoundType){0};
    return (FoundType){.decl = best.decl, .outer_arguments = decl_generic_parameters(checker, scope)};
}

static FoundType find_in_container(Checker *checker, Decl *context, Decl *container, Name name) {
    Nominal *nominal =
        container->kind == DECL_EXTENSION ? extension_nominal(checker, container) : container->nominal;
    for (const Nominal *around = nominal; around; around = around->parent) {
        FoundType found = find_generic_parameter(checker, around->declaration, name, (TypeList){0});
        if (is_found(found) && (around == nominal || written_members(checker, nominal, name).count == 0))
            return found;
    }
    for (; nominal; nominal = container->kind == DECL_EXTENSION ? nominal->parent : NULL) {
        FoundType found = find_member_type(checker, context, nominal_declared_type(checker, nominal), name);
        if (is_found(found))
            return found;
    }
    return (FoundType){0};
}

static FoundType find_global(Checker *checker, Viewer viewer, Name name) {
    const Map *tables[] = {&checker->declarations->user_globals, &checker->declarations->library_globals};
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        DeclList globals = decl_table_get(tables[i], name);
        FOR_EACH (global, globals)
            if (decl_is_type(global) && viewer_sees(checker, viewer, global))
                return (FoundType){.decl = global};
    }
    return (FoundType){0};
}

/* A NULL context searches the library alone. An associated type that is being inferred hides nothing. */
FoundType find_type(Checker *checker, Decl *context, Name name, Span span, bool skips_members) {
    FoundType undecided = {0};
    for (Decl *scope = context; scope; scope = scope->parent) {
        FoundType found = find_local(checker, scope, name, span);
        if (!is_found(found))
            found = find_generic_parameter(checker, scope, name, (TypeList){0});
        if (!is_found(found) && decl_is_container(scope) && !(skips_members && scope == context))
            found = find_in_container(checker, context, scope, name);
        if (found.is_inferred && found.type->kind == TYPE_ERROR)
            undecided = found;
        else if (is_found(found))
            return found;
    }
    FoundType global = find_global(checker, context ? viewer_of(checker, context) : VIEWER_LIBRARY, name);
    return is_found(global) ? global : undecided;
}
