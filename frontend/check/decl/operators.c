/* operators.c: operator declarations, precedence groups, and the functions that an operator may call. */
#include "frontend/check/decl/internal.h"

#include <string.h>

typedef struct OperatorSet {
    DeclList functions;
    uint32_t user_count; /* the user's static functions sorted so far; local types can add more */
} OperatorSet;

static const char operator_characters[] = "/=-+!*%<>&|^~?.";

Decl *lookup_operator(Checker *checker, Span use, Name name, uint32_t fixity) {
    DeclList declared = decl_table_get(&checker->declarations->operators, name);
    Decl *found = NULL;
    FOR_EACH (decl, declared)
        if ((decl->modifiers & (MODIFIER_PREFIX | MODIFIER_POSTFIX)) == fixity &&
            (!found || source_is_users(checker->module->sources, use)))
            found = decl;
    return found;
}

Decl *lookup_precedence_group(Checker *checker, Name name) {
    return map_get(&checker->declarations->precedence_groups,
                   name ? name : checker_name(checker, "DefaultPrecedence"));
}

static bool lists_name(NameList names, Name name) {
    FOR_EACH (listed, names)
        if (listed == name)
            return true;
    return false;
}

static bool reaches(Checker *checker, Decl *group, Decl *target, DeclList *visited) {
    FOR_EACH (seen, *visited)
        if (seen == group)
            return false;
    VECTOR_PUSH(checker->arena, visited, group);
    FOR_EACH (name, group->higher_than) {
        Decl *lower = lookup_precedence_group(checker, name);
        if (lower && (lower == target || reaches(checker, lower, target, visited)))
            return true;
    }
    FOR_EACH (lower, checker->declarations->lowered_groups)
        if (lists_name(lower->lower_than, group->name) &&
            (lower == target || reaches(checker, lower, target, visited)))
            return true;
    return false;
}

bool precedence_is_higher(Checker *checker, Decl *group, Decl *other) {
    Map *known = &checker->declarations->precedence_order;
    const Decl *answer = map_get_pair(known, group, other);
    if (!answer) {
        DeclList visited = {0};
        answer = reaches(checker, group, other, &visited) ? group : checker->script;
        map_put_pair(checker->arena, known, group, other, answer);
    }
    return answer == group;
}

bool decl_is_operator_function(const Checker *checker, const Decl *decl) {
    return decl->kind == DECL_FUNCTION && decl->name &&
           (strchr(operator_characters, decl->name[0]) ||
            decl_table_get(&checker->declarations->operators, decl->name).count > 0);
}

void register_user_operators(Checker *checker, Decl *container) {
    DeclList members =
        container->kind == DECL_FILE ? container->members : container_members(checker, container);
    FOR_EACH (member, members) {
        if (decl_is_container(member))
            register_user_operators(checker, member);
        else if (container->kind != DECL_FILE && decl_is_operator_function(checker, member))
            decl_table_add(checker, &checker->declarations->user_operators, member->name, member);
    }
}

/* Searching the text spares parsing every type that has no such operator. */
static void note_operators_in(Checker *checker, Decl *holder, const char *text, const char *end) {
    static const char keyword[] = "func ";
    while ((text = memmem(text, (size_t)(end - text), keyword, strlen(keyword)))) {
        text += strlen(keyword);
        size_t length = strspn(text, operator_characters);
        if (length == 0)
            continue;
        Name name = name_intern(checker->names, text, length);
        DeclList holders = decl_table_get(&checker->declarations->operator_holders, name);
        if (holders.count == 0 || VECTOR_LAST(&holders) != holder)
            decl_table_add(checker, &checker->declarations->operator_holders, name, holder);
    }
}

void register_library_operators(Checker *checker, Decl *file, const SourceFile *source) {
    FOR_EACH (decl, file->members)
        if (decl_is_container(decl) && decl->unparsed_span.start)
            note_operators_in(checker, decl, source->text + (decl->unparsed_span.start - source->base),
                              source->text + (decl->unparsed_span.end - source->base));
}

static bool stands_for(Checker *checker, Decl *function, Decl *requirement, const Type *self) {
    const Signature *signature = decl_signature(checker, function);
    if (requirement == function || !decl_is_requirement(requirement) ||
        requirement_ignores(checker, requirement, function) || !decl_has_same_shape(requirement, function) ||
        decl_own_count(checker, requirement) != decl_own_count(checker, function))
        return false;
    Member wanted = {requirement, {0}};
    VECTOR_PUSH(checker->arena, &wanted.substitutions, self);
    TypeList parameters = decl_generic_parameters(checker, function);
    for (uint32_t i = decl_outer_count(checker, function); i < parameters.count; i++)
        VECTOR_PUSH(checker->arena, &wanted.substitutions, parameters.items[i]);
    return member_type_in(checker, signature, wanted) == decl_type(checker, function) &&
           member_requirements_hold(checker, signature, wanted);
}

/* Such a function is reached through the requirement, which keeps the set of candidates small. */
static bool is_covered_by_requirement(Checker *checker, Decl *function) {
    Nominal *owner = decl_owner(checker, function);
    if (!owner)
        return true;
    const Type *self = decl_self_type(checker, function);
    NominalList protocols = {0};
    if (self->kind == TYPE_PARAMETER)
        protocols = signature_protocols(checker->types, decl_signature(checker, function), self);
    FOR_EACH (conformance, nominal_header(checker->types, owner)->conformances)
        VECTOR_PUSH(checker->arena, &protocols, conformance->protocol);
    FOR_EACH (protocol, protocols) {
        if (decl_is_library(checker, function) && !protocol->is_library)
            continue;
        DeclList members = container_members(checker, protocol->declaration);
        FOR_EACH (member, members)
            if (member->name == function->name && stands_for(checker, function, member, self))
                return true;
    }
    return false;
}

static void add_from_library(Checker *checker, DeclList *functions, Decl *container, Name name) {
    DeclList members = container_members(checker, container);
    FOR_EACH (member, members) {
        if (decl_is_container(member))
            add_from_library(checker, functions, member, name);
        else if (member->name == name && !is_covered_by_requirement(checker, member))
            VECTOR_PUSH(checker->arena, functions, member);
    }
}

static void add_from_script(Checker *checker, OperatorSet *set, Name name) {
    DeclList users = decl_table_get(&checker->declarations->user_operators, name);
    while (set->user_count < users.count) {
        Decl *function = users.items[set->user_count++];
        if (!is_covered_by_requirement(checker, function))
            VECTOR_PUSH(checker->arena, &set->functions, function);
    }
}

DeclList lookup_operator_functions(Checker *checker, Decl *context, Name name) {
    DeclTables *tables = checker->declarations;
    bool is_library = decl_is_library(checker, context);
    const void *asker = is_library ? (const void *)tables : (const void *)checker->script;
    OperatorSet *set = map_get_pair(&tables->operator_functions, name, asker);
    if (!set) {
        set = ARENA_NEW(checker->arena, OperatorSet);
        set->functions = lookup_globals(checker, context, name);
        DeclList holders = decl_table_get(&tables->operator_holders, name);
        FOR_EACH (holder, holders)
            add_from_library(checker, &set->functions, holder, name);
        map_put_pair(checker->arena, &tables->operator_functions, name, asker, set);
    }
    if (!is_library)
        add_from_script(checker, set, name);
    return (DeclList){set->functions.items, set->functions.count, set->functions.count};
}
