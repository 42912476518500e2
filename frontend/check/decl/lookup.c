/* lookup.c: finds the members and the globals that a name may mean. */
#include "frontend/check/decl/internal.h"

typedef struct LookupEntry {
    const Signature *signature;
    Viewer viewer;
    MemberList members;
    struct LookupEntry *next;
} LookupEntry;

typedef struct Search {
    Checker *checker;
    Viewer viewer;
    Name name;
    MemberList found;
} Search;

static bool is_value_in_sight(const Search *search, const Decl *decl) {
    return !decl_is_type(decl) && viewer_sees(search->checker, search->viewer, decl);
}

static void gather_from_classes(Search *search, const Type *type) {
    Checker *checker = search->checker;
    bool inherits_convenience = true;
    for (const Type *level = type; level; level = type_superclass(checker->types, level)) {
        DeclList members = own_members(checker, level->nominal, search->name);
        FOR_EACH (member, members) {
            bool is_lost = level != type && member->kind == DECL_INITIALIZER &&
                           (decl_is_designated(member) || !inherits_convenience);
            if (is_value_in_sight(search, member) && !is_lost)
                VECTOR_PUSH(checker->arena, &search->found, (Member){member, level->arguments});
        }
        if (search->name == checker_name(checker, "init") && type_superclass(checker->types, level))
            inherits_convenience &= class_inherits_convenience(checker, level->nominal);
    }
}

/* `Iterator == IndexingIterator<Self>` holds for the class that conforms, and not for its subclasses. */
const Type *protocol_self_for(Checker *checker, const Decl *member, const Type *base) {
    if (!type_is_class(base) || member->parent->kind != DECL_EXTENSION)
        return base;
    RequirementList conditions = decl_requirements(checker, member->parent);
    FOR_EACH (condition, conditions) {
        TypeList arguments = condition.kind == REQUIREMENT_SAME ? condition.other->arguments : (TypeList){0};
        if (arguments.count && arguments.items[0]->kind == TYPE_PARAMETER) {
            Conformance *conformance =
                nominal_conformance(checker->types, base->nominal, decl_owner(checker, member));
            return conformance ? type_ancestor(checker->types, base, conformance->nominal) : base;
        }
    }
    return base;
}

static TypeList self_substitution(Checker *checker, const Decl *member, const Type *base) {
    const Type *self = protocol_self_for(checker, member, base);
    return (TypeList){arena_copy(checker->arena, &self, sizeof self), 1, 1};
}

static void gather_from_protocols(Search *search, NominalList protocols, const Type *base) {
    Checker *checker = search->checker;
    FOR_EACH (protocol, protocols) {
        DeclList members = written_members(checker, protocol, search->name);
        FOR_EACH (member, members)
            if (is_value_in_sight(search, member) &&
                !(base->kind == TYPE_NOMINAL && decl_is_requirement(member)))
                VECTOR_PUSH(checker->arena, &search->found,
                            (Member){member, self_substitution(checker, member, base)});
    }
}

MemberList gather_members(Checker *checker, const Signature *signature, Viewer viewer, const Type *base,
                          Name name) {
    Search search = {checker, viewer, name, {0}};
    if (base->kind == TYPE_NOMINAL) {
        gather_from_classes(&search, base);
        gather_from_protocols(&search, nominal_protocols(checker, base->nominal), base);
    } else {
        gather_from_classes(&search, signature_superclass(checker->types, signature, base));
        gather_from_protocols(&search, signature_protocols(checker->types, signature, base), base);
    }
    return search.found;
}

typedef enum Closeness { IN_FILE, IN_PROTOCOL_EXTENSION, IN_PROTOCOL, IN_TYPE } Closeness;

static Closeness closeness_of(Checker *checker, const Decl *decl) {
    const Nominal *owner = decl_owner(checker, decl);
    if (!owner)
        return IN_FILE;
    if (owner->kind != NOMINAL_PROTOCOL)
        return IN_TYPE;
    return decl_is_requirement(decl) ? IN_PROTOCOL : IN_PROTOCOL_EXTENSION;
}

/* Whether `right` is available wherever `left` is. Both belong to protocols, or to one nominal. */
static bool container_implies(Checker *checker, Decl *left, Decl *right) {
    return member_requirements_hold(checker, decl_signature(checker, left),
                                    (Member){right, decl_generic_parameters(checker, left)});
}

bool member_is_closer(Checker *checker, const Decl *left, const Decl *right) {
    Closeness closeness = closeness_of(checker, left);
    if (closeness != closeness_of(checker, right))
        return closeness > closeness_of(checker, right);
    Nominal *left_owner = decl_owner(checker, left);
    Nominal *right_owner = decl_owner(checker, right);
    if (closeness == IN_TYPE && left_owner != right_owner)
        return type_ancestor(checker->types, nominal_declared_type(checker, left_owner), right_owner) != NULL;
    if (closeness != IN_FILE && left->parent != right->parent) {
        if (!container_implies(checker, left->parent, right->parent))
            return false;
        if (!container_implies(checker, right->parent, left->parent))
            return true;
    }
    return decl_is_library(checker, right) && !decl_is_library(checker, left);
}

static bool is_as_convenient(const Decl *better, const Decl *worse) {
    FOR_EACH (parameter, worse->parameters)
        if (parameter_has_default(parameter) &&
            !parameter_has_default(better->parameters.items[parameter_index]))
            return false;
    return better->kind == DECL_VARIABLE || storage_is_settable(better) || !storage_is_settable(worse);
}

static bool overrides(Checker *checker, Decl *member, const Decl *other) {
    if (!(member->modifiers & (MODIFIER_OVERRIDE | MODIFIER_REQUIRED)))
        return false;
    decl_type(checker, member);
    while (member && member != other)
        member = member->overridden;
    return member != NULL;
}

static bool has_same_type(const Decl *decl, const Type *left, const Type *right) {
    if (decl->kind != DECL_INITIALIZER || left->throws != right->throws)
        return left == right;
    FOR_EACH (element, left->elements)
        if (element.type != right->elements.items[element_index].type)
            return false;
    return true;
}

/* One witness meets like requirements of unrelated protocols, so either will do. */
static bool is_preferred_twin(Checker *checker, const Decl *first, const Decl *second) {
    return decl_is_requirement(first) && decl_is_requirement(second) &&
           !member_is_closer(checker, second, first) &&
           (storage_is_settable(first) == storage_is_settable(second) ? first->span.start < second->span.start
                                                                      : storage_is_settable(first));
}

/* Whether every use of `worse` could use `better`, and would prefer it. */
static bool shadows(Checker *checker, const Signature *signature, Member better, Member worse) {
    if (better.decl == worse.decl || !decl_has_same_shape(worse.decl, better.decl))
        return false;
    if (overrides(checker, better.decl, worse.decl))
        return true;
    if (decl_own_count(checker, better.decl) != decl_own_count(checker, worse.decl) ||
        !is_as_convenient(better.decl, worse.decl) ||
        !(member_is_closer(checker, better.decl, worse.decl) ||
          is_preferred_twin(checker, better.decl, worse.decl)))
        return false;
    uint32_t outer_count = worse.substitutions.count;
    const Signature *where_worse_applies = signature_rebase(checker, signature, &worse);
    better.substitutions.capacity = better.substitutions.count;
    for (uint32_t i = outer_count; i < worse.substitutions.count; i++)
        VECTOR_PUSH(checker->arena, &better.substitutions, worse.substitutions.items[i]);
    return has_same_type(better.decl, member_type_in(checker, where_worse_applies, better),
                         member_type_in(checker, where_worse_applies, worse)) &&
           member_requirements_hold(checker, where_worse_applies, better);
}

static MemberList without_shadowed(Checker *checker, const Signature *signature, MemberList members) {
    MemberList kept = {0};
    FOR_EACH (member, members) {
        bool is_shadowed = false;
        for (uint32_t i = 0; i < members.count && !is_shadowed; i++)
            is_shadowed = shadows(checker, signature, members.items[i], member);
        if (!is_shadowed)
            VECTOR_PUSH(checker->arena, &kept, member);
    }
    return kept;
}

static MemberList remembered_members(Checker *checker, const Signature *signature, Viewer viewer,
                                     const Type *base, Name name) {
    Map *lookups = &checker->declarations->member_lookups;
    for (const LookupEntry *entry = map_get_pair(lookups, base, name); entry; entry = entry->next)
        if (entry->signature == signature && entry->viewer == viewer)
            return entry->members;
    MemberList members =
        without_shadowed(checker, signature, gather_members(checker, signature, viewer, base, name));
    LookupEntry *entry = ARENA_NEW(checker->arena, LookupEntry);
    *entry = (LookupEntry){signature, viewer, members, map_get_pair(lookups, base, name)};
    map_put_pair(checker->arena, lookups, base, name, entry);
    return members;
}

/* Answers are shared by all instances of a nominal, so lookup runs on a stand-in for the base. */
static const Type *stand_in_for(Checker *checker, const Type *base) {
    if (base->kind == TYPE_NOMINAL)
        return nominal_declared_type(checker, base->nominal);
    return base->kind == TYPE_EXISTENTIAL ? type_opened(checker->types, base) : base;
}

MemberList lookup_members(Checker *checker, Decl *context, const Type *base, Name name) {
    const Signature *signature = decl_signature(checker, context);
    const Type *reduced = signature_reduce(checker->types, signature, base);
    const Type *stand_in = stand_in_for(checker, reduced);
    TypeKind root = type_root(stand_in)->kind;
    if (root == TYPE_NOMINAL)
        signature = decl_signature(checker, stand_in->nominal->declaration);
    else if (root != TYPE_PARAMETER && root != TYPE_OPAQUE)
        return (MemberList){0};

    MemberList general = remembered_members(checker, signature, viewer_of(checker, context), stand_in, name);
    MemberList members = {0};
    FOR_EACH (member, general) {
        if (decl_owner(checker, member.decl)->kind == NOMINAL_PROTOCOL)
            member.substitutions = self_substitution(checker, member.decl, reduced);
        else
            member.substitutions =
                type_list_substitute(checker->types, member.substitutions,
                                     root == TYPE_NOMINAL ? reduced->arguments : (TypeList){0});
        VECTOR_PUSH(checker->arena, &members, member);
    }
    return members;
}

static bool is_shadowed_by_users(Checker *checker, Decl *global, DeclList users) {
    FOR_EACH (user, users)
        if (user->kind != DECL_FUNCTION || global->kind != DECL_FUNCTION ||
            shadows(checker, NULL, (Member){user, {0}}, (Member){global, {0}}))
            return true;
    return false;
}

DeclList lookup_globals(Checker *checker, Decl *context, Name name) {
    DeclTables *tables = checker->declarations;
    DeclList library = decl_table_get(&tables->library_globals, name);
    Viewer viewer = viewer_of(checker, context);
    if (viewer == VIEWER_LIBRARY)
        return library;
    DeclList users = decl_table_get(&tables->user_globals, name);
    if (library.count == 0)
        return users;
    const void *key = (const void *)(uintptr_t)viewer;
    DeclList *visible = map_get_pair(&tables->visible_globals, name, key);
    if (visible)
        return *visible;
    visible = arena_copy(checker->arena, &users, sizeof users);
    FOR_EACH (global, library)
        if (viewer_sees(checker, viewer, global) && !is_shadowed_by_users(checker, global, users))
            VECTOR_PUSH(checker->arena, visible, global);
    visible->capacity = visible->count;
    map_put_pair(checker->arena, &tables->visible_globals, name, key, visible);
    return *visible;
}

static void add_names(Checker *checker, NameList *names, DeclList decls) {
    FOR_EACH (decl, decls)
        if (decl->name && decl->kind != DECL_IMPORT && viewer_sees(checker, VIEWER_SCRIPT, decl))
            VECTOR_PUSH(checker->arena, names, decl->name);
}

NameList lookup_visible_names(Checker *checker, Decl *context, const Type *base) {
    NameList names = {0};
    if (!base) {
        add_names(checker, &names, checker->script->members);
        FOR_EACH (file, checker->library_files)
            add_names(checker, &names, file->members);
        return names;
    }
    base = stand_in_for(checker, base);
    for (const Type *level = base; level && level->nominal; level = type_superclass(checker->types, level))
        add_names(checker, &names, nominal_all_members(checker, level->nominal));
    NominalList protocols = base->nominal
                                ? nominal_protocols(checker, base->nominal)
                                : signature_protocols(checker->types, decl_signature(checker, context), base);
    FOR_EACH (protocol, protocols)
        add_names(checker, &names, nominal_all_members(checker, protocol));
    return names;
}
