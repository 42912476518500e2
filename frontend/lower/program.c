/* program.c: lowers the script's top level and the user's functions, and provides the rest on demand. */
#include "base/fault.h"
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/functions.h"

static bool is_binding(const Stmt *statement) {
    return statement->kind == STMT_DECLARATION && statement->decl->kind == DECL_BINDING;
}

/* Those that run in order, which the globals beside a `@main` type do not. */
static StmtList script_statements(const Lowering *lowering) {
    StmtList statements = {0};
    FOR_EACH (statement, lowering->checker->script->body->statements)
        if (!lowering->checker->has_main_type || !is_binding(statement))
            VECTOR_PUSH(lowering->arena, &statements, statement);
    return statements;
}

static void note_script_variables(Lowering *lowering, const Pattern *pattern) {
    DeclList variables = {0};
    pattern_collect_variables(lowering->arena, pattern, &variables);
    FOR_EACH (variable, variables)
        if (variable->is_used_inside || !storage_is_stored(variable) || storage_has_observers(variable))
            map_add(lowering->arena, &lowering->script_symbols, variable);
}

/* A top-level variable that only the top level mentions is a local of `main`. */
static void find_script_symbols(Lowering *lowering) {
    StmtList statements = script_statements(lowering);
    FOR_EACH (statement, statements) {
        if (statement->kind == STMT_GUARD)
            FOR_EACH (condition, statement->conditions)
                note_script_variables(lowering, condition.pattern);
        else if (is_binding(statement))
            note_script_variables(lowering, statement->decl->pattern);
        else if (statement->kind == STMT_DECLARATION)
            map_add(lowering->arena, &lowering->script_symbols, statement->decl);
    }
}

/* An error that nothing catches leaves the statement's own scopes, and then traps. */
static void lower_top_level_statement(Emitter *out, Stmt *statement) {
    Target *uncaught = out->on_throw = target_new(out, type_any_error(out->types));
    lower_statement(out, statement);
    if (!uncaught->block)
        return;
    Block *rest = out->builder.block;
    Cleanup *scope = out->cleanups;
    Value *error = target_resume(out, uncaught);
    emitter_locate(out, statement->span);
    call_library(out, "_failUncaught", NO_TYPES, VALUES(error));
    emitter_enter(out, rest);
    out->cleanups = scope;
}

static void emit_main(Emitter *out, const Origin *origin) {
    (void)origin;
    StmtList statements = script_statements(out->lowering);
    captures_analyze_script(out->lowering, statements);
    if (out->lowering->checker->has_main_type)
        FOR_EACH (decl, out->lowering->checker->script->members)
            declare_user_code(out->lowering, decl);
    FOR_EACH (statement, statements)
        lower_top_level_statement(out, statement);
    for (const Cleanup *cleanup = out->cleanups; cleanup; cleanup = cleanup->outer)
        if (cleanup->kind == CLEANUP_DEFER)
            cleanup_emit(out, cleanup);
    call_library(out, "_finish", NO_TYPES, NO_VALUES);
    for (; out->cleanups; out->cleanups = out->cleanups->outer)
        if (out->cleanups->kind != CLEANUP_DEFER)
            cleanup_emit(out, out->cleanups);
    target_jump(out, out->on_return, build_void(&out->builder));
}

static void provide_body(void *state, Function *function) {
    Lowering *lowering = state;
    DiagnosticLog *log = lowering->module->log;
    uint32_t error_count = log->error_count;
    emitter_run(lowering, function);
    if (log->error_count != error_count) {
        diag_print(log, stderr, false);
        fault("lowering: %s has mistakes", function->name);
    }
}

static Implementation provide_implementation(void *state, Method *method, Nominal *nominal) {
    return thunk_implementation(state, method, nominal);
}

static Function *provide_library_function(void *state, const char *name) {
    Lowering *lowering = state;
    return symbol_function(lowering, library_decl(lowering->checker, name), ENTRY_CALL);
}

static Method *library_getter(Lowering *lowering, const char *protocol, const char *name) {
    Checker *checker = lowering->checker;
    return symbol_method(lowering, library_member(checker, library_nominal(checker, protocol), name),
                         ENTRY_GET);
}

/* Also those that are declared meanwhile. */
static void lower_declared_functions(Lowering *lowering, bool includes_library) {
    FOR_EACH (function, lowering->module->functions)
        if (!function->entry && function->origin && !function->runtime_name &&
            (includes_library || !(function->flags & FUNCTION_LIBRARY)))
            emitter_run(lowering, function);
}

void frontend_lower(Module *module, Checker *checker) {
    Lowering *lowering = ARENA_NEW(module->arena, Lowering);
    *lowering =
        (Lowering){.module = module, .checker = checker, .arena = module->arena, .types = module->types};
    module->provider = (BodyProvider){.state = lowering,
                                      .lower_body = provide_body,
                                      .implementation = provide_implementation,
                                      .library_function = provide_library_function};
    module->known_methods[METHOD_DEINIT] = module_add_method(module, "deinit", NULL);
    module->known_methods[METHOD_DESCRIPTION] =
        library_getter(lowering, "CustomStringConvertible", "description");
    module->known_methods[METHOD_DEBUG_DESCRIPTION] =
        library_getter(lowering, "CustomDebugStringConvertible", "debugDescription");

    find_script_symbols(lowering);
    Origin *origin = arena_copy(module->arena, &(Origin){.emit = emit_main}, sizeof *origin);
    module->main = symbol_new_function(lowering, "main", checker->script->span, NULL, origin);
    module->main->flags &= ~(uint32_t)FUNCTION_LIBRARY;
    lower_declared_functions(lowering, false);
    if (!module->log->error_count)
        guard_early_uses(lowering, checker->script->members);
}

static void declare_library_code(Lowering *lowering, Decl *decl) {
    bool is_code =
        decl->kind == DECL_FUNCTION || decl->kind == DECL_INITIALIZER || decl->kind == DECL_DEINITIALIZER;
    bool is_storage = decl->kind == DECL_VARIABLE || decl->kind == DECL_SUBSCRIPT;
    if ((!is_code && !is_storage) || decl_is_requirement(decl) || decl_attribute(decl, "_intrinsic"))
        return;
    decl_type(lowering->checker, decl);
    if (is_code)
        symbol_function(lowering, decl,
                        initializer_is_designated(lowering, decl) ? ENTRY_INITIALIZE : ENTRY_CALL);
    else if (storage_is_stored(decl) && variable_is_global(lowering, decl))
        symbol_global(lowering, decl);
    for (Entry entry = ENTRY_GET; is_storage && entry < ENTRY_COUNT; entry++)
        if (entry_code(decl, entry))
            symbol_function(lowering, decl, entry);
}

void frontend_lower_library(Module *module, Checker *checker) {
    Lowering *lowering = module->provider.state;
    check_library_declarations(checker);
    FOR_EACH (file, checker->library_files)
        FOR_EACH (decl, file->members)
            declare_library_code(lowering, decl);
    FOR_EACH (nominal, module->types->nominals) {
        DeclList members = nominal->is_library ? nominal_all_members(checker, nominal) : (DeclList){0};
        FOR_EACH (member, members)
            declare_library_code(lowering, member);
    }
    lower_declared_functions(lowering, true);
}
