/* program.c: checks a script: loads the library that its imports ask for, then goes through its code. */
#include "frontend/check/body/bodies.h"
#include "frontend/check/decl/internal.h"

#include <string.h>

static void resolve_underlying(void *state, Opaque *opaque) {
    Checker *checker = state;
    Decl *decl = opaque->declaration;
    if (!decl)
        return;
    if (decl->accessors[ACCESSOR_GET])
        decl = decl->accessors[ACCESSOR_GET];
    if (decl->kind == DECL_VARIABLE)
        check_binding(checker, decl->binding);
    else if (decl->kind == DECL_FUNCTION || decl->kind == DECL_ACCESSOR)
        check_function_body(checker, decl);
}

static Checker *checker_new(Module *module) {
    Checker *checker = ARENA_NEW(module->arena, Checker);
    *checker = (Checker){.module = module,
                         .arena = module->arena,
                         .names = module->names,
                         .types = module->types,
                         .log = module->log,
                         .syntax = {module->arena, module->names, module->log},
                         .declarations = ARENA_NEW(module->arena, DeclTables)};
    module->types->resolver = (TypeResolver){
        checker,           resolve_header, resolve_storage, resolve_conformance, resolve_associated_type,
        resolve_underlying};
    return checker;
}

static Imports read_imports(Checker *checker) {
    Imports imports = {0};
    FOR_EACH (decl, checker->script->members) {
        if (decl->kind != DECL_IMPORT || !decl->name)
            continue;
        if (!module_is_supported(decl->name))
            diag_unsupported(checker->log, decl->span,
                             arena_format(checker->arena, "the module '%s'", decl->name));
        imports.libc |= strcmp(decl->name, "Swift") != 0;
        imports.foundation |= strcmp(decl->name, "Swift") != 0 && strcmp(decl->name, "Glibc") != 0;
    }
    return imports;
}

static void load_library(Checker *checker, Imports imports, const LibraryFile *library, size_t count) {
    const bool *is_chosen = choose_library_files(checker, imports, library, count);
    for (const LibraryFile *file = library; file < library + count; file++) {
        if (!is_chosen[file - library])
            continue;
        const SourceFile *source =
            source_add(checker->module->sources, file->path, file->text, file->length, true);
        Decl *parsed = parse_file(&checker->syntax, source);
        VECTOR_PUSH(checker->arena, &checker->library_files, parsed);
        register_file(checker, parsed);
        register_library_operators(checker, parsed, source);
    }
    for (KnownNominal known = 0; known < KNOWN_NOMINAL_COUNT; known++)
        checker->types->known[known] = library_nominal(checker, known_nominal_name(known));
}

static Expr *new_expr(Checker *checker, ExprKind kind, Expr *base, Name name, Span span) {
    Expr *expr = ARENA_NEW(checker->arena, Expr);
    *expr = (Expr){.kind = kind, .span = span, .name_span = span, .base = base, .name = name};
    return expr;
}

/* `@main struct App` runs as the statement `try App.main()`. */
static void call_main_type(Checker *checker) {
    FOR_EACH (decl, checker->script->members) {
        if (!decl_is_nominal(decl) || !decl_attribute(decl, "main"))
            continue;
        FOR_EACH (other, checker->script->body->statements)
            if (other->kind != STMT_DECLARATION)
                diag_error(checker->log, other->span,
                           "a script with a '@main' type cannot have top-level code");
        Expr *type = new_expr(checker, EXPR_NAME, NULL, decl->name, decl->span);
        Expr *method = new_expr(checker, EXPR_MEMBER, type, checker_name(checker, "main"), decl->span);
        Expr *call = new_expr(checker, EXPR_CALL, method, NULL, decl->span);
        Stmt *statement = ARENA_NEW(checker->arena, Stmt);
        *statement = (Stmt){.kind = STMT_EXPRESSION,
                            .span = decl->span,
                            .value = new_expr(checker, EXPR_TRY, call, NULL, decl->span)};
        VECTOR_PUSH(checker->arena, &checker->script->body->statements, statement);
        checker->has_main_type = true;
        return;
    }
}

/* An identifier outlives its object, and shows when the address is given to another. */
static void note_object_identifiers(Module *module, const SourceFile *script) {
    static const char NAME[] = "ObjectIdentifier";
    if (!bytes_map_get(&module->names->names, NAME, strlen(NAME)))
        return;
    const char *mention = memmem(script->text, script->length, NAME, strlen(NAME));
    uint32_t start = script->base + (mention ? (uint32_t)(mention - script->text) : 0);
    module->watches_counts = (Span){start, start + (uint32_t)strlen(NAME)};
}

Checker *frontend_check(Module *module, const SourceFile *script, const LibraryFile *library,
                        size_t library_count) {
    Checker *checker = checker_new(module);
    checker->script = parse_file(&checker->syntax, script);
    Imports imports = read_imports(checker);
    /* What follows from a syntax error or a missing module would only be noise. */
    if (checker->log->error_count > 0)
        return checker;
    note_object_identifiers(module, script);
    load_library(checker, imports, library, library_count);
    register_file(checker, checker->script);
    FOR_EACH (file, checker->library_files)
        register_extensions(checker, file);
    register_extensions(checker, checker->script);
    register_user_operators(checker, checker->script);
    call_main_type(checker);

    check_top_level(checker);
    FOR_EACH (decl, checker->script->members) {
        if (decl_is_global(checker, decl))
            check_redeclarations(checker, decl,
                                 decl_table_get(&checker->declarations->user_globals, decl->name));
        check_declaration(checker, decl);
    }
    run_deferred_checks(checker);
    return checker;
}
