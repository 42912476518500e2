/* scopes.c: which local declaration a name means. */
#include "frontend/check/body/resolver.h"

typedef struct GuardVariable GuardVariable;
struct GuardVariable {
    Decl *variable;
    uint32_t visible_from;
    GuardVariable *earlier;
};

ScopeMark scope_open(Resolver *resolver) {
    ScopeMark mark = {resolver->scope, resolver->declared.count};
    resolver->scope = ++resolver->scope_count;
    return mark;
}

void scope_close(Resolver *resolver, ScopeMark mark) {
    while (resolver->declared.count > mark.declared_count) {
        Name name = VECTOR_POP(&resolver->declared);
        const Local *local = map_get(&resolver->locals, name);
        map_put(resolver->checker->arena, &resolver->locals, name, local->shadowed);
    }
    resolver->scope = mark.scope;
}

static void push(Resolver *resolver, Decl *decl, bool is_ahead) {
    Arena *arena = resolver->checker->arena;
    Local *local = ARENA_NEW(arena, Local);
    *local = (Local){decl, map_get(&resolver->locals, decl->name), resolver->scope, resolver->function_depth,
                     is_ahead};
    map_put(arena, &resolver->locals, decl->name, local);
    VECTOR_PUSH(arena, &resolver->declared, decl->name);
}

static bool conflicts(Checker *checker, Decl *decl, Decl *other) {
    if (decl->kind != DECL_FUNCTION || other->kind != DECL_FUNCTION)
        return decl->kind != DECL_FUNCTION && other->kind != DECL_FUNCTION;
    if (decl_type(checker, decl) != decl_type(checker, other))
        return false;
    FOR_EACH (parameter, decl->parameters)
        if (parameter->label != other->parameters.items[parameter_index]->label)
            return false;
    return true;
}

void scope_declare(Resolver *resolver, Decl *decl) {
    if (!decl || !decl->name)
        return;
    const Local *local = map_get(&resolver->locals, decl->name);
    for (; local && local->scope == resolver->scope; local = local->shadowed) {
        if (local->is_ahead || !conflicts(resolver->checker, decl, local->decl))
            continue;
        Diagnostic *error = diag_error(resolver->checker->log, decl->span,
                                       "'%s' is already declared in this scope", decl->name);
        diag_note(error, local->decl->span, "it is first declared here");
        break;
    }
    push(resolver, decl, false);
}

void scope_declare_ahead(Resolver *resolver, Decl *variable) {
    push(resolver, variable, true);
}

void scope_declare_pattern(Resolver *resolver, Pattern *pattern) {
    DeclList variables = {0};
    pattern_gather_variables(resolver->checker, pattern, &variables);
    FOR_EACH (variable, variables)
        scope_declare(resolver, variable);
}

void scope_publish_guard(Checker *checker, const Stmt *guard) {
    DeclList variables = {0};
    FOR_EACH (condition, guard->conditions)
        pattern_gather_variables(checker, condition.pattern, &variables);
    Map *published = &checker->bodies->guard_variables;
    FOR_EACH (variable, variables) {
        GuardVariable *entry = ARENA_NEW(checker->arena, GuardVariable);
        *entry = (GuardVariable){variable, guard->otherwise->span.end, map_get(published, variable->name)};
        map_put(checker->arena, published, variable->name, entry);
    }
}

Decl *scope_lookup_guarded(Resolver *resolver, Name name, Span span) {
    Checker *checker = resolver->checker;
    const GuardVariable *entry = map_get(&checker->bodies->guard_variables, name);
    while (entry && span.start < entry->visible_from)
        entry = entry->earlier;
    return entry && !decl_is_library(checker, resolver->frame.context) ? entry->variable : NULL;
}

DeclList scope_lookup(Resolver *resolver, Name name) {
    Arena *arena = resolver->checker->arena;
    Local *innermost = map_get(&resolver->locals, name);
    Local *found = innermost;
    while (found && found->is_ahead)
        found = found->shadowed;
    if (!found && innermost && innermost->function_depth < resolver->function_depth)
        found = innermost;
    if (!found)
        return (DeclList){0};
    if (found->decl->kind != DECL_FUNCTION)
        return (DeclList){&found->decl, 1, 1};
    DeclList functions = {0};
    for (const Local *local = found; local && local->scope == found->scope; local = local->shadowed)
        if (local->decl->kind == DECL_FUNCTION)
            VECTOR_PUSH(arena, &functions, local->decl);
    return functions;
}

static void append_names(Arena *arena, NameList *names, NameList more) {
    FOR_EACH (name, more)
        VECTOR_PUSH(arena, names, name);
}

NameList scope_visible_names(Resolver *resolver) {
    Checker *checker = resolver->checker;
    Decl *context = resolver->frame.context;
    const Type *self = decl_self_type(checker, context);
    NameList names = {0};
    if (diag_is_overflowing(checker->log))
        return names;
    append_names(checker->arena, &names, resolver->declared);
    if (self)
        append_names(checker->arena, &names, lookup_visible_names(checker, context, self));
    append_names(checker->arena, &names, lookup_visible_names(checker, context, NULL));
    return names;
}
