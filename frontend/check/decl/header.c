/* header.c: what a type inherits from and conforms to, and what a protocol requires of its types. */
#include "frontend/check/decl/internal.h"
#include "frontend/check/decl/limits.h"

static void add_inherited_protocols(Checker *checker, Decl *decl, const Type *self) {
    Nominal *protocol = decl->nominal;
    FOR_EACH (syntax, decl->inherited) {
        const Type *parent = resolve_type_with(checker, decl, syntax, RESOLVE_INHERITANCE);
        bool is_circular = false;
        FOR_EACH (ancestor, parent->protocols)
            is_circular |= protocol_inherits(checker->types, ancestor, protocol);
        if (is_circular)
            diag_error(checker->log, syntax->span, "'%s' inherits from itself", protocol->name);
        else if (parent->kind == TYPE_EXISTENTIAL || type_is_class(parent))
            requirements_add_constraint(checker->types, &protocol->requirements, self, parent);
        else if (parent->kind != TYPE_ERROR)
            diag_error(checker->log, syntax->span, "a protocol cannot inherit from '%s'",
                       type_text(checker->types, parent));
    }
}

/* Names come first, then parents, then the rest: another protocol that is reached on the way may already ask
 * for the first two. */
static void resolve_protocol(Checker *checker, Decl *decl) {
    Nominal *protocol = decl->nominal;
    const Type *self = protocol->declared_type;
    DeclList members = container_members(checker, decl);
    FOR_EACH (member, members)
        if (member->kind == DECL_ASSOCIATED_TYPE) {
            member->type = type_member(checker->types, self, member->name);
            VECTOR_PUSH(checker->arena, &protocol->associated_names, member->name);
        }
    decl->state->unfinished = signature_copy(checker, protocol->signature);
    add_inherited_protocols(checker, decl, self);
    RequirementList stated = {0};
    signature_add_clause(checker, &stated, decl, decl);
    FOR_EACH (member, members)
        if (member->kind == DECL_ASSOCIATED_TYPE)
            signature_add_clause(checker, &stated, decl, member);
    FOR_EACH (requirement, stated)
        if (requirement.subject != self || !requirement.protocol ||
            !protocol_inherits(checker->types, requirement.protocol, protocol))
            VECTOR_PUSH(checker->arena, &protocol->requirements, requirement);
    decl->state->unfinished = NULL;
}

static void add_conformance(Checker *checker, Nominal *nominal, Nominal *protocol, Decl *container) {
    if (protocol == checker->types->known[KNOWN_ANY_OBJECT] ||
        nominal_conformance(checker->types, nominal, protocol))
        return;
    Conformance *conformance = ARENA_NEW(checker->arena, Conformance);
    *conformance = (Conformance){.nominal = nominal, .protocol = protocol, .declaration = container};
    VECTOR_PUSH(checker->arena, &nominal->conformances, conformance);
}

static void add_stated_conformance(Checker *checker, Nominal *nominal, Nominal *protocol, Decl *container,
                                   Span span) {
    const Conformance *earlier = nominal_conformance(checker->types, nominal, protocol);
    if (earlier && !decl_is_library(checker, earlier->declaration))
        diag_error(checker->log, span, "'%s' already conforms to '%s'", nominal->name, protocol->name);
    if (protocol == checker->types->known[KNOWN_ANY_OBJECT])
        diag_error(checker->log, span, "only a protocol can inherit from 'AnyObject'");
    add_conformance(checker, nominal, protocol, container);
}

static void set_superclass(Checker *checker, Nominal *class, const Type *superclass, Span span) {
    if (type_ancestor(checker->types, superclass, class)) {
        diag_error(checker->log, span, "'%s' inherits from itself", class->name);
        return;
    }
    if (superclass->nominal->is_final)
        diag_error(checker->log, span, "'%s' is final, so it cannot be inherited from",
                   superclass->nominal->name);
    if (limit_allows_superclass(checker, superclass, span))
        class->superclass = superclass;
}

static void add_inherited(Checker *checker, Nominal *nominal, Decl *container) {
    FOR_EACH (syntax, container->inherited) {
        const Type *type = resolve_type_with(checker, container, syntax, RESOLVE_INHERITANCE);
        bool is_first = syntax_index == 0;
        if (type->kind == TYPE_EXISTENTIAL) {
            if (type->base && is_first && container->kind == DECL_CLASS)
                set_superclass(checker, nominal, type->base, syntax->span);
            FOR_EACH (protocol, type->protocols)
                add_stated_conformance(checker, nominal, protocol, container, syntax->span);
        } else if (is_first && container->kind == DECL_CLASS && type_is_class(type)) {
            set_superclass(checker, nominal, type, syntax->span);
        } else if (is_first && container->kind == DECL_ENUM && type->kind == TYPE_NOMINAL) {
            container->state->raw_type = syntax;
        } else if (type->kind != TYPE_ERROR) {
            diag_error(checker->log, syntax->span, "'%s' cannot inherit from '%s'", nominal->name,
                       type_text(checker->types, type));
        }
    }
}

static void add_implied(Checker *checker, Nominal *nominal, uint32_t stated_count, bool from_conditional) {
    for (uint32_t i = 0; i < stated_count; i++) {
        const Conformance *stated = nominal->conformances.items[i];
        Decl *container = stated->declaration;
        if ((container->kind == DECL_EXTENSION && container->requirements.count > 0) != from_conditional)
            continue;
        NominalList implied = {0};
        protocol_list_add(checker->types, &implied, stated->protocol);
        FOR_EACH (protocol, implied)
            add_conformance(checker, nominal, protocol, container);
    }
}

static void add_enum_conformances(Checker *checker, Decl *decl) {
    Nominal *nominal = decl->nominal;
    if (decl->state->raw_type)
        add_conformance(checker, nominal, library_nominal(checker, "RawRepresentable"), decl);
    if (nominal_stored_members(checker, nominal).count > 0 && !enum_has_payloads(checker, nominal)) {
        add_conformance(checker, nominal, library_nominal(checker, "Equatable"), decl);
        add_conformance(checker, nominal, library_nominal(checker, "Hashable"), decl);
    }
}

void resolve_header(void *state, Nominal *nominal) {
    Checker *checker = state;
    Decl *decl = nominal->declaration;
    nominal_declared_type(checker, nominal);
    nominal->signature = decl_signature(checker, decl);
    if (nominal->kind == NOMINAL_PROTOCOL) {
        resolve_protocol(checker, decl);
        return;
    }
    DeclList containers = nominal_containers(checker, nominal);
    FOR_EACH (container, containers)
        add_inherited(checker, nominal, container);
    uint32_t stated_count = nominal->conformances.count;
    add_implied(checker, nominal, stated_count, false);
    add_implied(checker, nominal, stated_count, true);
    if (nominal->kind == NOMINAL_ENUM)
        add_enum_conformances(checker, decl);
    if (nominal->kind == NOMINAL_CLASS)
        nominal->has_deinit = written_members(checker, nominal, checker_name(checker, "deinit")).count > 0;
}

void resolve_conformance(void *state, Conformance *conformance) {
    Decl *container = conformance->declaration;
    if (container->kind == DECL_EXTENSION)
        conformance->conditions = decl_requirements(state, container);
}

/* Whatever their conditions, and with the superclasses'. */
NominalList nominal_protocols(Checker *checker, Nominal *nominal) {
    NominalList protocols = {0};
    while (nominal) {
        nominal_header(checker->types, nominal);
        FOR_EACH (conformance, nominal->conformances)
            VECTOR_PUSH(checker->arena, &protocols, conformance->protocol);
        nominal = nominal->superclass ? nominal->superclass->nominal : NULL;
    }
    return protocols;
}
