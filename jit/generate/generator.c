/* generator.c: keeps the list of routines, and emits them and the tables until neither asks for more. */
#include "jit/generate/generator.h"

#include "jit/generate/calls.h"

#include <string.h>

bool types_are_concrete(TypeList types) {
    FOR_EACH (type, types)
        if (!type_is_concrete(type))
            return false;
    return true;
}

static Text routine_key(Generator *generator, Routine request) {
    VECTOR(const void *) key = {0};
    const void *members[] = {(const void *)request.emit,
                             request.function,
                             request.type,
                             request.method,
                             request.global,
                             request.context,
                             (const void *)(uintptr_t)request.is_cold};
    for (size_t i = 0; i < sizeof members / sizeof members[0]; i++)
        VECTOR_PUSH(generator->arena, &key, members[i]);
    FOR_EACH (type, request.substitutions)
        VECTOR_PUSH(generator->arena, &key, type);
    return (Text){(const char *)key.items, key.count * sizeof(void *)};
}

Routine *generator_find(Generator *generator, Routine request) {
    Text key = routine_key(generator, request);
    return bytes_map_get(&generator->known_routines, key.bytes, key.length);
}

GccLine generator_line(const Generator *generator, Span span) {
    Position position = source_position(generator->module->sources, span);
    return position.file ? (GccLine){position.file->path, position.line} : (GccLine){"<generated>", 1};
}

Routine *generator_add(Generator *generator, Routine request, const char *name, Prototype prototype,
                       Span span) {
    Routine *routine = arena_copy(generator->arena, &request, sizeof request);
    routine->handle =
        gcc_declare(generator->gcc, name, request.linkage, prototype, generator_line(generator, span));
    Text key = routine_key(generator, request);
    bytes_map_put(generator->arena, &generator->known_routines, key.bytes, key.length, routine);
    VECTOR_PUSH(generator->arena, &generator->routines, routine);
    return routine;
}

uint32_t generator_code(Generator *generator, Routine *routine) {
    if (!routine->code) {
        routine->code = generator->code.count;
        VECTOR_PUSH(generator->arena, &generator->code, routine->handle);
    }
    return routine->code;
}

Plan *generator_plan(Generator *generator, Function *function) {
    Plan *plan = map_get(&generator->plans, function);
    if (!plan && function_generic_parameters(function).count) {
        plan = tables_add_plan(&generator->tables);
        map_put(generator->arena, &generator->plans, function, plan);
    }
    return plan;
}

uint32_t generator_method(Generator *generator, Method *method) {
    static const uint32_t KNOWN[KNOWN_METHOD_COUNT] = {[METHOD_DEINIT] = APUS_METHOD_DEINIT,
                                                       [METHOD_DESCRIPTION] = APUS_METHOD_DESCRIPTION,
                                                       [METHOD_DEBUG_DESCRIPTION] =
                                                           APUS_METHOD_DEBUG_DESCRIPTION};
    generator->methods[method->id].is_looked_up = true;
    for (KnownMethod known = 0; known < KNOWN_METHOD_COUNT; known++)
        if (generator->module->known_methods[known] == method)
            return KNOWN[known];
    return APUS_KNOWN_METHOD_COUNT + method->id;
}

static void index_methods(Generator *generator) {
    Module *module = generator->module;
    generator->methods = ARENA_ARRAY(generator->arena, MethodTable, module->methods.count);
    FOR_EACH (entry, module->dispatch)
        if (entry.implementation.function)
            VECTOR_PUSH(generator->arena, &generator->methods[entry.method->id].entries, entry);
    FOR_EACH (method, module->methods) {
        MethodTable *table = &generator->methods[method->id];
        table->method = method;
        table->is_listed = ARENA_ARRAY(generator->arena, bool, table->entries.count);
    }
    if (module->known_methods[METHOD_DEINIT])
        generator_method(generator, module->known_methods[METHOD_DEINIT]);
}

/* Closures need their second entry, and calls their fallback, only where generic code meets concrete code. */
static void survey(Generator *generator, const Function *function) {
    FOR_FUNCTION_INSTS (inst, function) {
        if (inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK)
            generator->makes_generic_closures |= !types_are_concrete(inst->substitutions);
        else if (ir_is_call(inst) && inst->callee == CALLEE_CLOSURE)
            generator->calls_closures_generically |= !type_is_concrete(ir_operand(inst, 0)->type);
    }
}

static void list_implementation(Generator *generator, NominalRow *row, DispatchEntry entry) {
    Implementation implementation = entry.implementation;
    Tables *tables = &generator->tables;
    Plan *plan = generator_plan(generator, implementation.function);
    ApusImplementation listed = {
        .method = generator_method(generator, entry.method),
        .instance = type_is_concrete(entry.type) ? tables_term(tables, entry.type)->row : APUS_NONE,
        .generic_entry =
            generator_code(generator, routine_for_generic_entry(generator, implementation.function)),
        .plan = plan ? plan->index : APUS_NONE,
        .owner =
            plan && implementation.owner ? tables_nominal(tables, implementation.owner)->index : APUS_NONE,
        .takes_self_type = implementation.takes_self_type,
    };
    VECTOR_PUSH(generator->arena, &row->implementations, listed);
}

/* A nominal that the tables do not mention has no instances. Returns whether any was listed. */
static bool list_implementations(Generator *generator, MethodTable *table) {
    bool listed_any = false;
    FOR_EACH (entry, table->entries) {
        NominalRow *row = map_get(&generator->tables.rows_by_nominal, entry.type->nominal);
        if (!row || table->is_listed[entry_index])
            continue;
        table->is_listed[entry_index] = listed_any = true;
        list_implementation(generator, row, entry);
    }
    return listed_any;
}

static void generate_to_fixed_point(Generator *generator) {
    uint32_t emitted_count = 0;
    for (bool changed = true; changed;) {
        for (; emitted_count < generator->routines.count; emitted_count++)
            generate_routine(generator, generator->routines.items[emitted_count]);
        tables_describe_nominals(&generator->tables);
        changed = false;
        FOR_EACH (method, generator->module->methods)
            if (generator->methods[method->id].is_looked_up)
                changed |= list_implementations(generator, &generator->methods[method->id]);
    }
    /* Last, because it needs to know all the globals. */
    if (generator->options.counts || generator->options.checks_leaks) {
        Routine *routine = routine_releasing_globals(generator);
        generator->code.items[APUS_CODE_RELEASE_GLOBALS] = routine->handle;
        for (; emitted_count < generator->routines.count; emitted_count++)
            generate_routine(generator, generator->routines.items[emitted_count]);
        tables_describe_nominals(&generator->tables);
    }
}

static const char *script_path(const Module *module) {
    FOR_EACH (file, module->sources->files)
        if (!file->is_library)
            return file->path;
    return "";
}

static void export_program(Generator *generator) {
    JitOptions options = generator->options;
    uint32_t mode = (options.counts ? APUS_MODE_COUNTS : 0) |
                    (options.checks_leaks ? APUS_MODE_CHECKS_LEAKS : 0) |
                    (options.collects_garbage ? APUS_MODE_COLLECTS_GARBAGE : 0);
    Text tables = tables_write(&generator->tables, mode, script_path(generator->module));
    Expr data =
        gcc_global(generator->gcc, "tables", LINKAGE_INTERNAL, tables.bytes, tables.length / LAYOUT_WORD);
    gcc_export_table(generator->gcc, APUS_PROGRAM_SYMBOL, data, generator->code);
}

void generate_program(Module *module, JitOptions options, Gcc *gcc, Part part) {
    Arena *arena = module->arena;
    Generator generator = {
        .arena = arena,
        .module = module,
        .types = module->types,
        .options = options,
        .part = part,
        .gcc = gcc,
        .shapes = {.arena = arena, .types = module->types},
        .state = gcc_imported_global(gcc, "apus_state"),
        .tallies = gcc_imported_global(gcc, "apus_tallies"),
        .descriptors = gcc_imported_global(gcc, "apus_types"),
        .empty_buffer = gcc_imported_global(gcc, "apus_empty_buffer"),
    };
    tables_start(&generator.tables, arena, module);
    index_methods(&generator);
    FOR_EACH (function, module->reachable)
        survey(&generator, function);

    for (uint32_t i = 0; i < APUS_FIXED_CODE_COUNT; i++)
        VECTOR_PUSH(arena, &generator.code, NULL);
    generator.code.items[APUS_CODE_MAIN] = routine_for_body(&generator, module->main)->handle;
    generate_to_fixed_point(&generator);
    if (part.index == 0)
        export_program(&generator);
}
