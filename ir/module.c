/* module.c: the symbols of a program, and the way to the bodies that are not lowered yet. */
#include "ir/module.h"

Module *module_new(Arena *arena) {
    Module *module = ARENA_NEW(arena, Module);
    module->arena = arena;
    module->names = ARENA_NEW(arena, NameTable);
    module->names->arena = arena;
    module->sources = ARENA_NEW(arena, SourceSet);
    module->sources->arena = arena;
    module->log = ARENA_NEW(arena, DiagnosticLog);
    module->log->arena = arena;
    module->log->sources = module->sources;
    module->types = type_context_new(arena, module->names);
    return module;
}

/* Each name maps to the number of times it was asked for, so that a popular one costs no search. */
static Name claim_name(Module *module, const char *wanted) {
    Name stem = name_of(module->names, wanted);
    Name name = stem;
    uint32_t *requests = map_get(&module->symbols, stem);
    while (map_get(&module->symbols, name))
        name = name_of(module->names, arena_format(module->arena, "%s.%u", stem, ++*requests));
    map_put(module->arena, &module->symbols, name, ARENA_NEW(module->arena, uint32_t));
    return name;
}

Function *module_add_function(Module *module, const char *name) {
    Function *function = ARENA_NEW(module->arena, Function);
    function->module = module;
    function->name = claim_name(module, name);
    function->source_name = name_of(module->names, name);
    function->id = module->functions.count;
    function->result = type_void(module->types);
    VECTOR_PUSH(module->arena, &module->functions, function);
    return function;
}

Global *module_add_global(Module *module, const char *name, const Type *type) {
    Global *global = ARENA_NEW(module->arena, Global);
    *global = (Global){.name = claim_name(module, name), .type = type, .id = module->globals.count};
    VECTOR_PUSH(module->arena, &module->globals, global);
    return global;
}

Method *module_add_method(Module *module, const char *name, Nominal *owner) {
    Method *method = ARENA_NEW(module->arena, Method);
    *method = (Method){.name = claim_name(module, name), .owner = owner, .id = module->methods.count};
    VECTOR_PUSH(module->arena, &module->methods, method);
    return method;
}

bool module_require_body(Function *function) {
    BodyProvider provider = function->module->provider;
    if (!function->entry && !function->runtime_name && provider.lower_body)
        provider.lower_body(provider.state, function);
    return function->entry != NULL;
}

/* A module read from text has only the entries that it lists. */
static Implementation listed_implementation(Module *module, const Method *method, Nominal *nominal) {
    const Type *type = nominal_header(module->types, nominal)->declared_type;
    for (; type; type = type_superclass(module->types, type))
        FOR_EACH (entry, module->dispatch)
            if (entry.method == method && entry.type == type->nominal->declared_type)
                return entry.implementation;
    return (Implementation){0};
}

Implementation module_implementation(Module *module, Method *method, Nominal *nominal) {
    if (!module->provider.implementation)
        return listed_implementation(module, method, nominal);
    return module->provider.implementation(module->provider.state, method, nominal);
}

TypeList implementation_substitutions(Module *module, Implementation implementation, TypeList call_types) {
    TypeList substitutions = {0};
    if (implementation.owner) {
        const Type *ancestor = type_ancestor(module->types, call_types.items[0], implementation.owner);
        FOR_EACH (argument, ancestor->arguments)
            VECTOR_PUSH(module->arena, &substitutions, argument);
    }
    for (uint32_t i = implementation.takes_self_type ? 0 : 1; i < call_types.count; i++)
        VECTOR_PUSH(module->arena, &substitutions, call_types.items[i]);
    return substitutions;
}

const Site *module_site(Module *module, Span span, Name function, const Site *inlined_at) {
    Site *site = ARENA_NEW(module->arena, Site);
    *site = (Site){span, function, inlined_at};
    return site;
}

const Site *site_in_user_code(const Module *module, const Site *site) {
    while (site && !source_is_users(module->sources, site->span))
        site = site->inlined_at;
    return site;
}
