/* mistakes.c: what can be wrong with one declaration by itself: its modifiers, accessors and parameters. */
#include "frontend/check/decl/internal.h"

static const char *operator_mistake(Checker *checker, const Decl *function) {
    uint32_t fixity = function->modifiers & (MODIFIER_PREFIX | MODIFIER_POSTFIX);
    if (decl_container(function) && !decl_is_static(function))
        return "is an operator, so inside a type it must be static";
    if (function->parameters.count != (fixity ? 1 : 2))
        return "needs two parameters, or one and 'prefix' or 'postfix'";
    return lookup_operator(checker, function->span, function->name, fixity)
               ? NULL
               : "has no matching operator declaration";
}

static bool is_in_generic_context(Checker *checker, Decl *member) {
    const Signature *signature = decl_signature(checker, member);
    if (signature)
        FOR_EACH (parameter, signature->parameters)
            if (!type_is_concrete(signature_reduce(checker->types, signature, parameter)))
                return true;
    return false;
}

static const char *property_mistake(Checker *checker, Decl *property, const Nominal *owner) {
    bool is_stored = storage_is_stored(property);
    if (decl_is_requirement(property) && !property->accessors[ACCESSOR_GET])
        return "is a protocol's property, so it needs '{ get }' or '{ get set }'";
    if (is_stored && decl_is_static(property) && is_in_generic_context(checker, property))
        return "is a static stored property, which a generic type or protocol cannot have";
    if (is_stored && decl_is_static(property) && !property->binding->value)
        return "is static, so it needs an initial value";
    if (is_stored && property->modifiers & MODIFIER_CLASS)
        return "is stored, so it must be 'static' and not 'class'";
    if (is_stored && !decl_is_static(property) && property->parent->kind == DECL_EXTENSION)
        return "is a stored property, which an extension cannot add";
    if (is_stored && !decl_is_static(property) && owner->kind == NOMINAL_ENUM)
        return "is a stored property, which an enum cannot have";
    if (property->modifiers & MODIFIER_WEAK && property->type->kind != TYPE_ERROR &&
        (property->modifiers & MODIFIER_LET || !type_wrapped(checker->types, property->type)))
        return "is weak, so it must be an optional 'var'";
    return NULL;
}

static bool is_reference(Checker *checker, Decl *variable) {
    TypeContext *types = checker->types;
    const Type *type =
        type_wrapped(types, variable->type) ? type_wrapped(types, variable->type) : variable->type;
    if (type->kind == TYPE_EXISTENTIAL)
        type = type_opened(types, type);
    return type_conforms(types, variable->signature, type, types->known[KNOWN_ANY_OBJECT]);
}

static const char *member_mistake(Checker *checker, Decl *member, const Nominal *owner) {
    if (member->kind == DECL_INITIALIZER && owner->kind == NOMINAL_CLASS &&
        member->parent->kind == DECL_EXTENSION && !(member->modifiers & MODIFIER_CONVENIENCE))
        return "is in an extension of a class, so it must be 'convenience'";
    if (member->kind != DECL_VARIABLE)
        return NULL;
    if (member->modifiers & (MODIFIER_WEAK | MODIFIER_UNOWNED) && !is_reference(checker, member))
        return "does not hold an object, so it cannot be 'weak' or 'unowned'";
    return property_mistake(checker, member, owner);
}

static const char *modifier_mistake(Checker *checker, const Decl *decl) {
    uint32_t modifiers = decl->modifiers;
    const Nominal *owner = decl_owner(checker, decl);
    uint32_t of_classes = MODIFIER_OVERRIDE | MODIFIER_REQUIRED | MODIFIER_CLASS | MODIFIER_CONVENIENCE |
                          (decl->kind == DECL_CLASS ? 0 : MODIFIER_FINAL);
    if (modifiers & of_classes && (!owner || owner->kind != NOMINAL_CLASS))
        return "has a modifier that only a class's members can have";
    if (modifiers & MODIFIER_STATIC && !owner)
        return "is not a member of a type, so it cannot be 'static'";
    if (modifiers & MODIFIER_MUTATING &&
        (!owner || owner->kind == NOMINAL_CLASS || decl->kind != DECL_FUNCTION || decl_is_static(decl)))
        return "cannot be 'mutating': only an instance method of a struct, enum or protocol can";
    if (modifiers & MODIFIER_INDIRECT && decl->kind != DECL_ENUM && decl->kind != DECL_CASE)
        return "is no enum or case, so it cannot be 'indirect'";
    if (modifiers & MODIFIER_PRIVATE && decl_is_requirement(decl))
        return "is a protocol's requirement, so it cannot be 'private'";
    return NULL;
}

static const char *accessor_mistake(const Decl *storage) {
    bool is_computed = storage->accessors[ACCESSOR_GET];
    if (!is_computed && storage->accessors[ACCESSOR_SET])
        return "has a setter, so it needs a getter";
    if (is_computed && storage_has_observers(storage))
        return "has a getter, so it cannot have 'willSet' or 'didSet'";
    if (is_computed && storage->binding && storage->binding->value)
        return "has a getter, so it cannot have an initial value";
    if (storage->modifiers & MODIFIER_LET && (is_computed || storage_has_observers(storage)))
        return "has accessors, so it must be a 'var'";
    if (storage->modifiers & MODIFIER_LAZY && (storage->modifiers & MODIFIER_LET || !storage->binding->value))
        return "is lazy, so it must be a 'var' with an initial value";
    return NULL;
}

typedef struct Search {
    const Type *sought;
    bool is_found;
} Search;

static const Type *note_if_sought(void *state, const Type *part) {
    Search *search = state;
    search->is_found |= part == search->sought;
    return NULL;
}

static bool has_unused_generic_parameter(Checker *checker, Decl *function) {
    if (function->requirements.count || function->type->contents & (CONTAINS_ERROR | CONTAINS_OPAQUE))
        return false;
    FOR_EACH (parameter, function->generic_parameters) {
        Search search = {parameter->type, false};
        type_rewrite(checker->types, function->type, note_if_sought, &search);
        RequirementList requirements = decl_requirements(checker, function);
        FOR_EACH (requirement, requirements)
            search.is_found |= requirement.other != NULL;
        if (!search.is_found)
            return true;
    }
    return false;
}

static const char *parameter_mistake(Checker *checker, Decl *function) {
    bool takes_throwing = decl_type(checker, function)->contents & CONTAINS_ERROR;
    uint32_t previous_flags = 0;
    FOR_EACH (parameter, function->parameters) {
        if (previous_flags & PARAMETER_VARIADIC && !parameter->label && function->kind != DECL_SUBSCRIPT)
            return "needs a label on the parameter after its variadic one";
        previous_flags = parameter->parameter_flags;
        if (previous_flags & PARAMETER_INOUT && (parameter->value || function->kind == DECL_SUBSCRIPT))
            return "cannot have 'inout' on an index or on a parameter with a default";
        takes_throwing |= type_holds_throwing_function(parameter->type);
    }
    if (function->modifiers & MODIFIER_RETHROWS && !takes_throwing)
        return "takes no function that throws, so it cannot be 'rethrows'";
    if (has_unused_generic_parameter(checker, function))
        return "has a generic parameter that neither its parameters nor its result mention";
    return decl_is_operator_function(checker, function) ? operator_mistake(checker, function) : NULL;
}

const char *decl_mistake(Checker *checker, Decl *decl) {
    if (decl->kind == DECL_BINDING || decl->modifiers & MODIFIER_IMPLICIT)
        return NULL;
    const char *mistake = modifier_mistake(checker, decl);
    if (!mistake && (decl->kind == DECL_VARIABLE || decl->kind == DECL_SUBSCRIPT))
        mistake = accessor_mistake(decl);
    if (!mistake && decl_is_callable(decl))
        mistake = parameter_mistake(checker, decl);
    const Nominal *owner = decl_owner(checker, decl);
    return mistake || !owner ? mistake : member_mistake(checker, decl, owner);
}
