/* classes.c: which member overrides which, and the rules of class inheritance. */
#include "frontend/check/decl/internal.h"

static Nominal *superclass_of(Checker *checker, Nominal *class) {
    const Type *superclass = nominal_header(checker->types, class)->superclass;
    return superclass ? superclass->nominal : NULL;
}

Member inherited_member(Checker *checker, Nominal *class, Decl *member) {
    const Type *self = nominal_declared_type(checker, class);
    return (Member){member, type_ancestor(checker->types, self, decl_owner(checker, member))->arguments};
}

/* An override may take more and give less: these conversions need no change of meaning. */
static bool is_subtype(Checker *checker, const Type *narrow, const Type *wide) {
    TypeContext *types = checker->types;
    if (narrow == wide || (narrow->contents | wide->contents) & CONTAINS_ERROR)
        return true;
    const Type *wrapped = type_wrapped(types, wide);
    if (wrapped)
        return is_subtype(checker, type_wrapped(types, narrow) ? type_wrapped(types, narrow) : narrow,
                          wrapped);
    return type_is_class(wide) && type_ancestor(types, narrow, wide->nominal) == wide;
}

static bool types_allow_override(Checker *checker, const Decl *member, const Type *own, const Type *inherited,
                                 bool exactly) {
    if (member->kind == DECL_VARIABLE)
        return exactly ? own == inherited : is_subtype(checker, own, inherited);
    FOR_EACH (element, own->elements) {
        const Type *other = inherited->elements.items[element_index].type;
        if (exactly ? element.type != other : !is_subtype(checker, other, element.type))
            return false;
    }
    if (member->kind == DECL_INITIALIZER)
        return true;
    return exactly && !member->returns_self ? own->base == inherited->base
                                            : is_subtype(checker, own->base, inherited->base);
}

static bool may_override(Checker *checker, Decl *member, Decl *candidate, bool exactly) {
    if (!decl_has_same_shape(member, candidate) || !decl_is_accessible(checker, candidate, member, false) ||
        decl_own_count(checker, member) != decl_own_count(checker, candidate))
        return false;
    if (member->kind == DECL_INITIALIZER && !decl_is_designated(candidate) &&
        !(candidate->modifiers & MODIFIER_REQUIRED))
        return false;
    Member inherited = inherited_member(checker, decl_owner(checker, member), candidate);
    TypeList parameters = decl_generic_parameters(checker, member);
    for (uint32_t i = decl_outer_count(checker, member); i < parameters.count; i++)
        VECTOR_PUSH(checker->arena, &inherited.substitutions, parameters.items[i]);
    return types_allow_override(checker, member, member->type,
                                member_type_in(checker, member->signature, inherited), exactly);
}

static Decl *find_overridden(Checker *checker, Decl *member, bool exactly) {
    for (Nominal *class = superclass_of(checker, decl_owner(checker, member)); class;
         class = superclass_of(checker, class)) {
        DeclList candidates = own_members(checker, class, member->name);
        FOR_EACH (candidate, candidates)
            if (may_override(checker, member, candidate, exactly))
                return candidate;
        /* An initializer that the superclass lacks is not there to override. */
        if (member->kind == DECL_INITIALIZER && !(member->modifiers & MODIFIER_REQUIRED))
            break;
    }
    return NULL;
}

void resolve_override(Checker *checker, Decl *member) {
    if (decl_is_operator_function(checker, member))
        return;
    member->overridden = find_overridden(checker, member, true);
    if (!member->overridden && (member->modifiers & MODIFIER_OVERRIDE || member->kind == DECL_VARIABLE))
        member->overridden = find_overridden(checker, member, false);
    if (member->overridden)
        member->overridden->is_overridden = true;
}

static Decl *override_in(Checker *checker, Nominal *class, const Decl *member) {
    DeclList candidates = own_members(checker, class, member->name);
    FOR_EACH (candidate, candidates) {
        if (!decl_has_same_shape(member, candidate))
            continue;
        decl_type(checker, candidate);
        for (const Decl *link = candidate; link; link = link->overridden)
            if (link == member)
                return candidate;
    }
    return NULL;
}

bool class_overrides(Checker *checker, Nominal *class, const Decl *member) {
    return override_in(checker, class, member) != NULL;
}

Decl *lookup_override(Checker *checker, Decl *member, Nominal *subclass) {
    const Nominal *owner = decl_owner(checker, member);
    for (; subclass && subclass != owner; subclass = superclass_of(checker, subclass)) {
        Decl *override = override_in(checker, subclass, member);
        if (override)
            return override;
    }
    return member;
}

Member member_for_class(Checker *checker, Member member, const Type *class) {
    Decl *override = lookup_override(checker, member.decl, class->nominal);
    Member found = {override, type_ancestor(checker->types, class, decl_owner(checker, override))->arguments};
    for (uint32_t i = decl_outer_count(checker, member.decl); i < member.substitutions.count; i++)
        VECTOR_PUSH(checker->arena, &found.substitutions, member.substitutions.items[i]);
    return found;
}

static bool is_final(Checker *checker, const Decl *member) {
    return member->modifiers & (MODIFIER_FINAL | MODIFIER_LET) || decl_owner(checker, member)->is_final ||
           (member->modifiers & MODIFIER_STATIC && !(member->modifiers & MODIFIER_CLASS));
}

bool decl_is_dispatched(Checker *checker, Decl *member) {
    if (member->kind == DECL_ACCESSOR)
        member = member->parent;
    if (member->parent->kind != DECL_CLASS)
        return false;
    /* The library's subclasses are resolved only when they are used. */
    return decl_is_library(checker, member) ? !is_final(checker, member) : member->is_overridden;
}

bool class_inherits_convenience(Checker *checker, Nominal *class) {
    DeclList inherited = own_members(checker, superclass_of(checker, class), checker_name(checker, "init"));
    FOR_EACH (initializer, inherited)
        if (decl_is_designated(initializer) && !(initializer->modifiers & MODIFIER_PRIVATE) &&
            !class_overrides(checker, class, initializer))
            return false;
    return true;
}

static const char *override_mistake(Checker *checker, const Decl *member, const Decl *overridden) {
    bool is_marked = member->modifiers & MODIFIER_OVERRIDE;
    if (!overridden)
        return is_marked ? "'%s' overrides nothing in a superclass" : NULL;
    if (overridden->modifiers & MODIFIER_REQUIRED)
        return member->modifiers & MODIFIER_REQUIRED ? NULL : "'%s' must be 'required', as in the superclass";
    if (overridden->parent->kind == DECL_EXTENSION || member->parent->kind == DECL_EXTENSION)
        return "'%s' cannot override or be overridden in an extension";
    if (is_final(checker, overridden))
        return "'%s' is final in the superclass";
    if (member->kind == DECL_VARIABLE && !member->accessors[ACCESSOR_GET] && !storage_has_observers(member))
        return "the stored property '%s' cannot override another";
    if (!is_marked)
        return "'%s' replaces a member of a superclass, so it needs 'override'";
    if (member->modifiers & ~overridden->modifiers & MODIFIER_THROWS)
        return "'%s' throws, but what it overrides does not";
    if (storage_is_settable(overridden) && !storage_is_settable(member) &&
        decl_is_accessible(checker, overridden, member, true))
        return "'%s' is settable in the superclass, so its override must be too";
    if (storage_has_observers(member) && !storage_is_settable(overridden))
        return "'%s' is read-only in the superclass, so it cannot be observed";
    return NULL;
}

void check_override(Checker *checker, Decl *member) {
    const char *mistake = override_mistake(checker, member, member->overridden);
    if (!mistake || member->modifiers & MODIFIER_IMPLICIT || member->type->contents & CONTAINS_ERROR)
        return;
    Diagnostic *error = diag_error(checker->log, member->span, mistake, decl_full_name(checker, member));
    if (member->overridden)
        diag_note(error, member->overridden->span, "the superclass's member is here");
}

void check_class(Checker *checker, Decl *class) {
    Name init = checker_name(checker, "init");
    DeclList initializers = own_members(checker, class->nominal, init);
    if (initializers.count == 0 && !nominal_has_initial_values(checker, class->nominal))
        diag_error(checker->log, class->span,
                   "'%s' needs an initializer, because some of its properties have no initial value",
                   class->name);
    Nominal *superclass = superclass_of(checker, class->nominal);
    DeclList inherited = superclass ? own_members(checker, superclass, init) : (DeclList){0};
    FOR_EACH (initializer, inherited) {
        bool is_inherited =
            !decl_is_designated(initializer) && class_inherits_convenience(checker, class->nominal);
        if (initializer->modifiers & MODIFIER_REQUIRED && !is_inherited &&
            !class_overrides(checker, class->nominal, initializer))
            diag_error(checker->log, class->span, "'%s' must provide the required initializer '%s'",
                       class->name, decl_full_name(checker, initializer));
    }
}
