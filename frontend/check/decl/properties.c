/* properties.c: plain facts about one declaration, read from its syntax and its place in the tree. */
#include "frontend/check/decl/internal.h"

#include <string.h>

DeclState *decl_state(Checker *checker, Decl *decl) {
    if (!decl->state)
        decl->state = ARENA_NEW(checker->arena, DeclState);
    return decl->state;
}

Name checker_name(Checker *checker, const char *text) {
    return name_of(checker->names, text);
}

bool is_first_report(Checker *checker, const void *key) {
    return map_add(checker->arena, &checker->declarations->reported, key);
}

bool decl_is_nominal(const Decl *decl) {
    return decl->kind == DECL_STRUCT || decl->kind == DECL_ENUM || decl->kind == DECL_CLASS ||
           decl->kind == DECL_PROTOCOL;
}

bool decl_is_container(const Decl *decl) {
    return decl_is_nominal(decl) || decl->kind == DECL_EXTENSION;
}

bool decl_is_type(const Decl *decl) {
    return decl_is_nominal(decl) || decl->kind == DECL_TYPEALIAS || decl->kind == DECL_ASSOCIATED_TYPE ||
           decl->kind == DECL_GENERIC_PARAMETER;
}

bool decl_is_callable(const Decl *decl) {
    return decl->kind == DECL_FUNCTION || decl->kind == DECL_INITIALIZER || decl->kind == DECL_SUBSCRIPT;
}

bool decl_is_designated(const Decl *decl) {
    return decl->kind == DECL_INITIALIZER && decl->parent->kind == DECL_CLASS &&
           !(decl->modifiers & MODIFIER_CONVENIENCE);
}

static const Decl *without_accessor(const Decl *decl) {
    return decl->kind == DECL_ACCESSOR ? decl->parent : decl;
}

Decl *decl_container(const Decl *decl) {
    Decl *parent = without_accessor(decl)->parent;
    return parent && decl_is_container(parent) ? parent : NULL;
}

Nominal *decl_owner(Checker *checker, const Decl *decl) {
    Decl *container = decl_container(decl);
    if (!container)
        return NULL;
    return container->kind == DECL_EXTENSION ? extension_nominal(checker, container) : container->nominal;
}

bool decl_is_requirement(const Decl *decl) {
    const Decl *container = decl_container(decl);
    return container && container->kind == DECL_PROTOCOL;
}

bool decl_is_static(const Decl *decl) {
    return decl->kind == DECL_CASE || without_accessor(decl)->modifiers & MODIFIER_STATIC;
}

bool decl_is_library(const Checker *checker, const Decl *decl) {
    while (decl->parent)
        decl = decl->parent;
    return decl != checker->script;
}

Viewer viewer_of(const Checker *checker, const Decl *context) {
    bool is_synthesized = false;
    for (; context->parent; context = context->parent)
        is_synthesized |= decl_container(context) && context->modifiers & MODIFIER_IMPLICIT;
    if (context != checker->script)
        return VIEWER_LIBRARY;
    return is_synthesized ? VIEWER_ALL : VIEWER_SCRIPT;
}

bool viewer_sees(const Checker *checker, Viewer viewer, const Decl *decl) {
    if (viewer == VIEWER_LIBRARY)
        return decl_is_library(checker, decl);
    Name label = decl->parameters.count ? decl->parameters.items[0]->label : NULL;
    bool is_internal =
        decl->name[0] == '_' || (label && label[0] == '_') || decl->modifiers & MODIFIER_PRIVATE;
    return viewer == VIEWER_ALL || !is_internal || !decl_is_library(checker, decl);
}

bool decl_is_inside(const Decl *context, const Nominal *nominal) {
    for (; context && nominal; context = context->parent)
        for (const Nominal *around = context->nominal; around; around = around->parent)
            if (around == nominal)
                return true;
    return false;
}

bool decl_is_accessible(Checker *checker, const Decl *decl, const Decl *context, bool to_write) {
    uint32_t barriers = MODIFIER_PRIVATE | (to_write ? MODIFIER_PRIVATE_SETTER : 0);
    const Nominal *owner = decl->modifiers & barriers ? decl_owner(checker, decl) : NULL;
    if (!owner || decl_is_library(checker, context))
        return true;
    return !decl_is_library(checker, decl) && decl_is_inside(context, owner);
}

const Attribute *decl_attribute(const Decl *decl, const char *name) {
    for (uint32_t i = 0; i < decl->attributes.count; i++)
        if (strcmp(decl->attributes.items[i].name, name) == 0)
            return &decl->attributes.items[i];
    return NULL;
}

bool decl_has_same_labels(const Decl *left, const Decl *right) {
    if (left->parameters.count != right->parameters.count)
        return false;
    FOR_EACH (parameter, left->parameters)
        if (parameter->label != right->parameters.items[parameter_index]->label)
            return false;
    return true;
}

const char *decl_full_name(Checker *checker, const Decl *decl) {
    const char *name = decl->name ? decl->name : "_";
    if (!decl_is_callable(decl) && !(decl->kind == DECL_CASE && decl->parameters.count))
        return name;
    SourceText text = {0};
    source_text_add(checker, &text, "%s(", name);
    FOR_EACH (parameter, decl->parameters)
        source_text_add(checker, &text, "%s:", parameter->label ? parameter->label : "_");
    source_text_add(checker, &text, ")");
    return arena_string(checker->arena, text.items, text.count);
}

bool storage_has_observers(const Decl *storage) {
    return storage->accessors[ACCESSOR_WILL_SET] || storage->accessors[ACCESSOR_DID_SET];
}

bool storage_is_stored(const Decl *storage) {
    if (storage->kind == DECL_PARAMETER)
        return true;
    return storage->kind == DECL_VARIABLE && !storage->accessors[ACCESSOR_GET] &&
           !(storage->modifiers & MODIFIER_OVERRIDE) && !decl_is_requirement(storage);
}

bool storage_is_settable(const Decl *storage) {
    if (storage->kind == DECL_PARAMETER)
        return (storage->parameter_flags & (PARAMETER_INOUT | PARAMETER_CONSUMING)) != 0;
    if (storage->accessors[ACCESSOR_GET])
        return storage->accessors[ACCESSOR_SET] || storage->accessors[ACCESSOR_MODIFY];
    return storage->kind == DECL_VARIABLE && !(storage->modifiers & MODIFIER_LET);
}

/* Whether the member belongs to an instance that may be a value rather than a reference. */
static bool has_value_self(Checker *checker, const Decl *member) {
    Nominal *owner = decl_owner(checker, member);
    if (!owner || owner->kind == NOMINAL_CLASS || decl_is_static(member))
        return false;
    if (owner->kind != NOMINAL_PROTOCOL)
        return true;
    const Type *self = nominal_declared_type(checker, owner);
    return !type_conforms(checker->types, decl_signature(checker, decl_container(member)), self,
                          checker->types->known[KNOWN_ANY_OBJECT]);
}

bool decl_is_mutating(Checker *checker, Decl *decl) {
    if (decl->modifiers & MODIFIER_MUTATING)
        return true;
    return decl->kind == DECL_ACCESSOR && decl->accessor_kind != ACCESSOR_GET &&
           !(decl->modifiers & MODIFIER_NONMUTATING) && has_value_self(checker, decl);
}

bool storage_read_mutates(Checker *checker, Decl *storage) {
    Decl *getter = storage->accessors[ACCESSOR_GET];
    if (getter)
        return decl_is_mutating(checker, getter);
    return storage->modifiers & MODIFIER_LAZY && has_value_self(checker, storage);
}

bool storage_write_mutates(Checker *checker, Decl *storage) {
    Decl *writer = storage->accessors[ACCESSOR_SET] ? storage->accessors[ACCESSOR_SET]
                                                    : storage->accessors[ACCESSOR_MODIFY];
    return writer ? decl_is_mutating(checker, writer) : has_value_self(checker, storage);
}
