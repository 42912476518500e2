/* registry.c: the tables that find declarations by name: those of files, and those of each type with its
 * extensions. A library type's members are parsed when its table is first needed. */
#include "base/fault.h"
#include "frontend/check/decl/internal.h"

#include <string.h>

void decl_table_add(Checker *checker, Map *table, Name name, Decl *decl) {
    DeclList *list = map_get(table, name);
    if (!list) {
        list = ARENA_NEW(checker->arena, DeclList);
        map_put(checker->arena, table, name, list);
    }
    VECTOR_PUSH(checker->arena, list, decl);
}

DeclList decl_table_get(const Map *table, Name name) {
    const DeclList *list = name ? map_get(table, name) : NULL;
    return list ? (DeclList){list->items, list->count, list->count} : (DeclList){0};
}

static Builtin builtin_of(const Decl *decl) {
    static const char *const spellings[] = {
        [BUILTIN_BOOL] = "bool",     [BUILTIN_INT8] = "int8",           [BUILTIN_INT16] = "int16",
        [BUILTIN_INT32] = "int32",   [BUILTIN_INT64] = "int64",         [BUILTIN_UINT8] = "uint8",
        [BUILTIN_UINT16] = "uint16", [BUILTIN_UINT32] = "uint32",       [BUILTIN_UINT64] = "uint64",
        [BUILTIN_FLOAT] = "float",   [BUILTIN_DOUBLE] = "double",       [BUILTIN_BUFFER] = "buffer",
        [BUILTIN_BOX] = "box",       [BUILTIN_REFERENCE] = "reference",
    };
    const Attribute *attribute = decl_attribute(decl, "_builtin");
    for (Builtin builtin = BUILTIN_BOOL; attribute && builtin <= BUILTIN_REFERENCE; builtin++)
        if (strcmp(attribute->argument, spellings[builtin]) == 0)
            return builtin;
    return BUILTIN_NONE;
}

static void create_nominal(Checker *checker, Decl *decl) {
    static const NominalKind kinds[] = {[DECL_STRUCT] = NOMINAL_STRUCT,
                                        [DECL_ENUM] = NOMINAL_ENUM,
                                        [DECL_CLASS] = NOMINAL_CLASS,
                                        [DECL_PROTOCOL] = NOMINAL_PROTOCOL};
    Nominal *nominal = nominal_new(checker->types, kinds[decl->kind], decl->name);
    decl->nominal = nominal;
    nominal->declaration = decl;
    nominal->span = decl->span;
    nominal->parent = decl_owner(checker, decl);
    nominal->is_library = decl_is_library(checker, decl);
    nominal->is_final = decl->kind != DECL_CLASS || decl->modifiers & MODIFIER_FINAL;
    if (nominal->is_library) {
        nominal->builtin = builtin_of(decl);
        nominal->is_native = decl_attribute(decl, "_native") != NULL;
    }
    DeclState *state = decl_state(checker, decl);
    VECTOR_PUSH(checker->arena, &state->containers, decl);
}

static void supply_implicit_nil(Checker *checker, Decl *binding) {
    const Pattern *pattern = binding->pattern;
    if (binding->value || pattern->kind != PATTERN_TYPED || pattern->inner->kind != PATTERN_VARIABLE)
        return;
    const Decl *variable = pattern->inner->variable;
    TypeSyntaxKind kind = pattern->type_syntax->kind;
    if (!storage_is_stored(variable) || variable->modifiers & MODIFIER_LET ||
        (kind != SYNTAX_OPTIONAL && kind != SYNTAX_UNWRAPPED))
        return;
    binding->value = ARENA_NEW(checker->arena, Expr);
    *binding->value = (Expr){.kind = EXPR_NIL, .span = variable->span, .name_span = variable->span};
}

static void prepare(Checker *checker, Decl *decl) {
    if (decl_is_nominal(decl) && !decl->nominal)
        create_nominal(checker, decl);
    else if (decl->kind == DECL_BINDING)
        supply_implicit_nil(checker, decl);
}

static bool is_found_by_name(const Decl *decl) {
    return decl->name && decl->kind != DECL_BINDING && decl->kind != DECL_IMPORT &&
           decl->kind != DECL_EXTENSION;
}

void register_file(Checker *checker, Decl *file) {
    DeclTables *tables = checker->declarations;
    Map *globals = file == checker->script ? &tables->user_globals : &tables->library_globals;
    FOR_EACH (decl, file->members) {
        prepare(checker, decl);
        if (decl->lower_than.count)
            VECTOR_PUSH(checker->arena, &tables->lowered_groups, decl);
        if (decl->kind == DECL_OPERATOR)
            decl_table_add(checker, &tables->operators, decl->name, decl);
        else if (decl->kind == DECL_PRECEDENCE_GROUP)
            map_put(checker->arena, &tables->precedence_groups, decl->name, decl);
        else if (is_found_by_name(decl))
            decl_table_add(checker, globals, decl->name, decl);
    }
}

bool decl_is_global(const Checker *checker, const Decl *decl) {
    const DeclTables *tables = checker->declarations;
    DeclList globals = decl_table_get(
        decl_is_library(checker, decl) ? &tables->library_globals : &tables->user_globals, decl->name);
    FOR_EACH (global, globals)
        if (global == decl)
            return true;
    return false;
}

void declare_local_type(Checker *checker, Decl *decl, Span scope) {
    DeclState *state = decl_state(checker, decl->parent);
    FOR_EACH (local, state->local_types) {
        if (local.decl == decl)
            return;
        if (local.decl->name == decl->name && local.scope.start == scope.start)
            check_redeclarations(checker, decl, (DeclList){&local.decl, 1, 1});
    }
    prepare(checker, decl);
    VECTOR_PUSH(checker->arena, &state->local_types, (LocalDecl){decl, scope});
    if (decl_is_nominal(decl) && !decl_is_library(checker, decl))
        register_user_operators(checker, decl);
}

void declare_local_function(Checker *checker, Decl *decl, Span scope) {
    VECTOR_PUSH(checker->arena, &decl_state(checker, decl->parent)->local_functions,
                (LocalDecl){decl, scope});
}

DeclList lookup_local_functions(Checker *checker, const Decl *context, Name name, Span span) {
    DeclList found = {0};
    for (; context && !found.count; context = context->parent)
        if (context->state)
            FOR_EACH (local, context->state->local_functions)
                if (local.decl->name == name && local.scope.start <= span.start &&
                    span.start <= local.scope.end)
                    VECTOR_PUSH(checker->arena, &found, local.decl);
    return found;
}

Nominal *extension_nominal(Checker *checker, Decl *extension) {
    DeclState *state = decl_state(checker, extension);
    if (state->is_bound)
        return extension->nominal;
    state->is_bound = true;
    const Type *type = resolve_type_with(checker, extension->parent, extension->type_syntax, RESOLVE_UNBOUND);
    extension->type = type;
    if (type->kind == TYPE_NOMINAL)
        extension->nominal = type->nominal;
    else if (type->kind == TYPE_EXISTENTIAL && type->protocols.count == 1 && !type->base &&
             !type_is_known(checker->types, type, KNOWN_ANY_OBJECT))
        extension->nominal = type->protocols.items[0];
    else if (type->kind != TYPE_ERROR)
        diag_error(checker->log, extension->type_syntax->span, "'%s' cannot be extended",
                   type_text(checker->types, type));
    if (extension->nominal) {
        DeclState *extended = decl_state(checker, extension->nominal->declaration);
        VECTOR_PUSH(checker->arena, &extended->containers, extension);
    }
    return extension->nominal;
}

/* Looking up `A.B` would parse A, so such an extension waits until a type named B is used. */
void register_extensions(Checker *checker, Decl *file) {
    FOR_EACH (decl, file->members)
        if (decl->kind == DECL_EXTENSION && decl->type_syntax->kind == SYNTAX_NAMED &&
            decl->type_syntax->base)
            decl_table_add(checker, &checker->declarations->nested_extensions, decl->type_syntax->name, decl);
    FOR_EACH (decl, file->members)
        if (decl->kind == DECL_EXTENSION &&
            !(decl->type_syntax->kind == SYNTAX_NAMED && decl->type_syntax->base))
            extension_nominal(checker, decl);
    /* In a script, B may be an alias, as in `String.StringInterpolation`. */
    FOR_EACH (decl, file->members)
        if (decl->kind == DECL_EXTENSION && file == checker->script)
            extension_nominal(checker, decl);
}

DeclList nominal_containers(Checker *checker, Nominal *nominal) {
    DeclState *state = decl_state(checker, nominal->declaration);
    if (!state->has_nested_extensions) {
        state->has_nested_extensions = true;
        DeclList waiting = decl_table_get(&checker->declarations->nested_extensions, nominal->name);
        FOR_EACH (extension, waiting) {
            Name qualifier = extension->type_syntax->base->name;
            if (!decl_is_library(checker, extension) ||
                (nominal->parent && nominal->parent->name == qualifier))
                extension_nominal(checker, extension);
        }
    }
    return state->containers;
}

DeclList container_members(Checker *checker, Decl *container) {
    DeclState *state = decl_state(checker, container);
    if (!state->is_prepared) {
        state->is_prepared = true;
        parse_skipped(&checker->syntax, container);
        FOR_EACH (member, container->members)
            prepare(checker, member);
    }
    return container->members;
}

void add_member(Checker *checker, Nominal *nominal, Decl *member) {
    DeclState *state = decl_state(checker, nominal->declaration);
    VECTOR_PUSH(checker->arena, &state->all_members, member);
    if (is_found_by_name(member))
        decl_table_add(checker, &state->members, member->name, member);
}

static DeclState *indexed_state(Checker *checker, Nominal *nominal) {
    DeclState *state = decl_state(checker, nominal->declaration);
    nominal_containers(checker, nominal);
    while (state->indexed_count < state->containers.count) {
        DeclList members = container_members(checker, state->containers.items[state->indexed_count++]);
        FOR_EACH (member, members)
            add_member(checker, nominal, member);
    }
    return state;
}

DeclList written_members(Checker *checker, Nominal *nominal, Name name) {
    return decl_table_get(&indexed_state(checker, nominal)->members, name);
}

DeclList own_members(Checker *checker, Nominal *nominal, Name name) {
    indexed_state(checker, nominal);
    synthesize_members_named(checker, nominal, name);
    return written_members(checker, nominal, name);
}

DeclList nominal_all_members(Checker *checker, Nominal *nominal) {
    DeclState *state = indexed_state(checker, nominal);
    synthesize_all_members(checker, nominal);
    return state->all_members;
}

Decl *library_decl(Checker *checker, const char *name) {
    DeclList found = decl_table_get(&checker->declarations->library_globals, checker_name(checker, name));
    REQUIRE(found.count > 0, "check: the library does not declare '%s'", name);
    return found.items[0];
}

Nominal *library_nominal(Checker *checker, const char *name) {
    Nominal *nominal = library_decl(checker, name)->nominal;
    REQUIRE(nominal, "check: the library's '%s' is not a type", name);
    return nominal;
}

Decl *library_member(Checker *checker, Nominal *nominal, const char *full_name) {
    DeclList members =
        own_members(checker, nominal, name_intern(checker->names, full_name, strcspn(full_name, "(")));
    FOR_EACH (member, members)
        if (decl_is_library(checker, member) && strcmp(decl_full_name(checker, member), full_name) == 0)
            return member;
    fault("check: the library does not declare '%s.%s'", nominal->name, full_name);
}
