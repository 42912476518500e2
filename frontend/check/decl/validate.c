/* validate.c: reports the mistakes in the user's declarations, and has their code checked. */
#include "frontend/check/body/bodies.h"
#include "frontend/check/decl/internal.h"
#include "frontend/check/decl/limits.h"

static bool has_same_constraints(Checker *checker, Decl *left, Decl *right) {
    TypeList parameters = decl_generic_parameters(checker, left);
    return member_requirements_hold(checker, decl_signature(checker, left), (Member){right, parameters});
}

static bool has_same_interface(Checker *checker, Decl *left, Decl *right) {
    TypeList parameters = decl_generic_parameters(checker, left);
    if (parameters.count != decl_generic_parameters(checker, right).count ||
        !has_same_constraints(checker, left, right) || !has_same_constraints(checker, right, left))
        return false;
    if (!decl_is_callable(left) || !decl_is_callable(right))
        return true;
    const Type *type = decl_type(checker, left);
    const Type *other = member_type_in(checker, left->signature, (Member){right, parameters});
    FOR_EACH (element, type->elements) {
        TypeElement twin = other->elements.items[element_index];
        if (element.type != twin.type ||
            (element.flags ^ twin.flags) & (ELEMENT_VARIADIC | ELEMENT_AUTOCLOSURE))
            return false;
    }
    return !(type->contents & CONTAINS_ERROR) &&
           (type->base == other->base || left->kind == DECL_INITIALIZER);
}

static bool conflicts(Checker *checker, Decl *decl, Decl *earlier) {
    if (decl_is_library(checker, earlier) || decl_is_requirement(decl) != decl_is_requirement(earlier))
        return false;
    bool is_static = decl_is_static(decl) || decl_is_type(decl);
    if (decl_container(decl) && is_static != (decl_is_static(earlier) || decl_is_type(earlier)))
        return false;
    if (decl_is_nominal(decl) || decl_is_nominal(earlier))
        return true;
    uint32_t fixities = MODIFIER_PREFIX | MODIFIER_POSTFIX;
    return decl_has_same_labels(decl, earlier) && !((decl->modifiers ^ earlier->modifiers) & fixities) &&
           has_same_interface(checker, decl, earlier);
}

/* Against those of `namesakes` that come before it. */
void check_redeclarations(Checker *checker, Decl *decl, DeclList namesakes) {
    FOR_EACH (earlier, namesakes) {
        if (earlier == decl)
            return;
        if (!conflicts(checker, decl, earlier))
            continue;
        Diagnostic *error =
            diag_error(checker->log, decl->span, "'%s' is already declared", decl_full_name(checker, decl));
        diag_note(error, earlier->span, "the first declaration is here");
        return;
    }
}

static void check_distinct(Checker *checker, DeclList decls) {
    FOR_EACH (decl, decls)
        for (uint32_t i = 0; decl->name && i < decl_index; i++)
            if (decls.items[i]->name == decl->name)
                diag_error(checker->log, decl->span, "'%s' is already declared", decl->name);
}

static void check_parameters(Checker *checker, Decl *decl) {
    if (decl->kind != DECL_CASE && !decl_is_requirement(decl))
        check_distinct(checker, decl->parameters);
    FOR_EACH (parameter, decl->parameters) {
        if (parameter->value && decl_is_requirement(decl))
            diag_error(checker->log, parameter->span,
                       "a protocol's requirement cannot have default arguments");
        else if (!decl->is_local)
            parameter_default(checker, parameter);
    }
}

static void check_code(Checker *checker, Decl *function) {
    decl_type(checker, function);
    if (function->body)
        check_function_body(checker, function);
}

static void check_accessors(Checker *checker, Decl *storage) {
    for (AccessorKind kind = 0; kind < ACCESSOR_KIND_COUNT; kind++)
        if (storage->accessors[kind])
            check_code(checker, storage->accessors[kind]);
}

static void report(Checker *checker, const Decl *decl, const char *mistake) {
    if (mistake)
        diag_error(checker->log, decl->span, "'%s' %s", decl_full_name(checker, decl), mistake);
}

static void check_member(Checker *checker, Nominal *owner, Decl *member) {
    if (member->kind == DECL_BINDING)
        return;
    if (!alias_renamed_type(checker, member))
        decl_type(checker, member);
    if (!(member->modifiers & MODIFIER_IMPLICIT))
        check_redeclarations(checker, member, written_members(checker, owner, member->name));
    if (owner->kind == NOMINAL_CLASS && (decl_is_callable(member) || member->kind == DECL_VARIABLE))
        check_override(checker, member);
    if (member->kind == DECL_VARIABLE && member->binding && !decl_is_requirement(member))
        check_binding(checker, member->binding);
    check_declaration(checker, member);
}

static void check_raw_values(Checker *checker, Decl *decl) {
    DeclList cases = nominal_stored_members(checker, decl->nominal);
    if (!enum_raw_type(checker, decl->nominal)) {
        FOR_EACH (member, cases)
            report(checker, member, member->value ? "has a raw value, but its enum has no raw type" : NULL);
        return;
    }
    report(checker, decl, cases.count ? NULL : "has no cases, so it cannot have a raw type");
    Map taken = {0};
    NameList literals = enum_raw_literals(checker, decl->nominal);
    FOR_EACH (member, cases) {
        Name literal = literals.items[member_index];
        if (member->parameters.count)
            report(checker, member, "has a payload, so its enum cannot have a raw type");
        else if (!literal)
            report(checker, member, "needs a raw value");
        else if (member->value && (member->value->kind < EXPR_INTEGER || member->value->kind > EXPR_STRING))
            report(checker, member, "needs a literal as its raw value");
        else if (!map_add(checker->arena, &taken, literal))
            report(checker, member, "has the same raw value as an earlier case");
    }
}

/* Synthesized code is only as sound as the declarations it is made from. */
static void check_synthesized(Checker *checker, Nominal *nominal, const Decl *container) {
    DeclList members = nominal_all_members(checker, nominal);
    FOR_EACH (member, members)
        if (member->parent == container && member->modifiers & MODIFIER_IMPLICIT &&
            checker->log->error_count == 0)
            check_member(checker, nominal, member);
}

static void check_conformances_in(Checker *checker, const Decl *container, Nominal *nominal) {
    nominal_header(checker->types, nominal);
    FOR_EACH (conformance, nominal->conformances)
        if (conformance->declaration == container && report_if_reserved_conformance(checker, conformance))
            return;
    FOR_EACH (conformance, nominal->conformances)
        if (conformance->declaration == container)
            check_conformance(checker, conformance);
}

static void check_container(Checker *checker, Decl *container, Nominal *nominal) {
    nominal_header(checker->types, nominal);
    decl_signature(checker, container);
    if (container->kind == DECL_ENUM)
        check_raw_values(checker, container);
    if (container->kind == DECL_STRUCT || container->kind == DECL_ENUM) {
        check_value_recursion(checker, nominal);
        limit_stored_values(checker, nominal);
    }
    if (container->kind == DECL_CLASS)
        check_class(checker, container);
    if (container->kind == DECL_EXTENSION && container->inherited.count && nominal->kind == NOMINAL_PROTOCOL)
        diag_error(checker->log, container->span, "an extension cannot make a protocol inherit from another");
    check_conformances_in(checker, container, nominal);
    DeclList members = container_members(checker, container);
    FOR_EACH (member, members)
        check_member(checker, nominal, member);
    check_synthesized(checker, nominal, container);
}

static void check_group_names(Checker *checker, const Decl *decl, NameList names) {
    FOR_EACH (name, names)
        if (!lookup_precedence_group(checker, name))
            diag_error(checker->log, decl->span, "there is no precedence group named '%s'", name);
}

static void check_function(Checker *checker, Decl *function) {
    decl_type(checker, function);
    check_parameters(checker, function);
    if (function->kind == DECL_SUBSCRIPT)
        check_accessors(checker, function);
    else if (function->kind != DECL_CASE && (decl_container(function) || decl_is_global(checker, function)))
        check_code(checker, function);
}

void check_declaration(Checker *checker, Decl *decl) {
    DeclState *state = decl_state(checker, decl);
    if (state->is_checked)
        return;
    state->is_checked = true;
    check_distinct(checker, decl->generic_parameters);
    report(checker, decl, decl_mistake(checker, decl));
    if (decl_is_callable(decl) || decl->kind == DECL_DEINITIALIZER || decl->kind == DECL_CASE) {
        check_function(checker, decl);
    } else if (decl_is_container(decl)) {
        Nominal *nominal = decl->kind == DECL_EXTENSION ? extension_nominal(checker, decl) : decl->nominal;
        if (nominal)
            check_container(checker, decl, nominal);
    } else if (decl->kind == DECL_VARIABLE && decl_container(decl)) {
        check_accessors(checker, decl);
    } else if (decl->kind == DECL_TYPEALIAS && !alias_renamed_type(checker, decl)) {
        decl_type(checker, decl);
    } else if (decl->kind == DECL_OPERATOR || decl->kind == DECL_PRECEDENCE_GROUP) {
        check_group_names(checker, decl, (NameList){&decl->group_name, decl->group_name != NULL, 1});
        check_group_names(checker, decl, decl->higher_than);
        check_group_names(checker, decl, decl->lower_than);
    }
}

static void check_interfaces(Checker *checker, DeclList decls) {
    FOR_EACH (decl, decls) {
        if (!decl_is_container(decl)) {
            if (decl->kind != DECL_BINDING && !alias_renamed_type(checker, decl))
                decl_type(checker, decl);
            continue;
        }
        Nominal *nominal = decl->kind == DECL_EXTENSION ? extension_nominal(checker, decl) : decl->nominal;
        if (!nominal)
            continue;
        check_interfaces(checker, container_members(checker, decl));
        check_conformances_in(checker, decl, nominal);
    }
}

void check_library_declarations(Checker *checker) {
    FOR_EACH (file, checker->library_files)
        check_interfaces(checker, file->members);
}
