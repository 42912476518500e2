/* emitter.c: what every routine has: a prologue, slots, traps and calls into the runtime. */
#include "jit/generate/emitter.h"

#include "jit/generate/coroutines.h"
#include "runtime/environment.h"

/* It comes first but is emitted last, when the routine's needs are known. */
static void generate_prologue(Emitter *emitter) {
    Gcc *gcc = emitter->gcc;
    if (emitter->reads_environment)
        generate_fill_environment(emitter);
    if (emitter->frame) {
        generate_make_frame(emitter);
    } else if (emitter->sized_slots.node) {
        Expr size = gcc_at(gcc, emitter->environment, offsetof(ApusEnvironment, frame_size), SCALAR_UINT64);
        gcc_assign(gcc, emitter->sized_slots, gcc_allocate_in_frame(gcc, size));
    }
}

void generate_routine(Generator *generator, const Routine *routine) {
    Gcc *gcc = generator->gcc;
    Emitter emitter = {
        .generator = generator,
        .arena = generator->arena,
        .types = generator->types,
        .gcc = gcc,
        .parameters = gcc_begin_function(gcc, routine->handle),
        .is_cold =
            !generator->options.optimizes || routine->is_cold || !generator->part.partition->hot_part_count,
    };
    if (routine->function && routine->substitutions.count == 0) {
        emitter.function = routine->function;
        emitter.plan = generator_plan(generator, routine->function);
    }
    emitter.prologue = gcc_block(gcc);
    emitter.start = gcc_block(gcc);
    gcc_locate(gcc, generator_line(generator, (Span){0}));
    gcc_enter(gcc, emitter.start);
    routine->emit(&emitter, routine);

    gcc_locate(gcc, generator_line(generator, emitter.values ? emitter.function->span : (Span){0}));
    gcc_enter(gcc, emitter.prologue);
    generate_prologue(&emitter);
    gcc_jump(gcc, emitter.start);
}

void generate_restart_prologue(Emitter *emitter) {
    Gcc *gcc = emitter->gcc;
    GccBlock *prologue = gcc_block(gcc);
    gcc_jump(gcc, prologue);
    gcc_enter(gcc, emitter->prologue);
    gcc_jump(gcc, emitter->start);
    emitter->prologue = prologue;
    emitter->start = gcc_block(gcc);
    gcc_enter(gcc, emitter->start);
}

const Shape *generate_shape(Emitter *emitter, const Type *type) {
    return shape_of(&emitter->generator->shapes, type);
}

Expr generate_integer(Emitter *emitter, int64_t value) {
    return gcc_integer(emitter->gcc, SCALAR_INT64, value);
}

Expr generate_null(Emitter *emitter) {
    return gcc_integer(emitter->gcc, SCALAR_POINTER, 0);
}

void generate_append(Emitter *emitter, ExprList *list, ExprList more) {
    FOR_EACH (expression, more)
        VECTOR_PUSH(emitter->arena, list, expression);
}

ExprList generate_list(Emitter *emitter, ExprList temporary) {
    return (ExprList){arena_copy(emitter->arena, temporary.items, temporary.count * sizeof(Expr)),
                      temporary.count, 0};
}

static ExprList call_runtime(Emitter *emitter, const char *name, ScalarList results, ExprList arguments) {
    Prototype prototype = {.results = results};
    FOR_EACH (argument, arguments)
        VECTOR_PUSH(emitter->arena, &prototype.parameters, argument.scalar);
    return gcc_call(emitter->gcc, gcc_import(emitter->gcc, name, prototype), arguments);
}

void generate_runtime(Emitter *emitter, const char *name, ExprList arguments) {
    call_runtime(emitter, name, NO_SCALARS, arguments);
}

Expr generate_runtime_value(Emitter *emitter, const char *name, Scalar result, ExprList arguments) {
    return call_runtime(emitter, name, SCALARS(result), arguments).items[0];
}

void generate_trap(Emitter *emitter, const char *message) {
    uint32_t site = tables_site(&emitter->generator->tables, emitter->line, message);
    generate_runtime(emitter, "apus_trap_at", EXPRS(gcc_integer(emitter->gcc, SCALAR_UINT32, site)));
    gcc_unreachable(emitter->gcc);
}

void generate_trap_if(Emitter *emitter, Expr condition, const char *message) {
    if (condition.is_constant && !condition.constant)
        return;
    Gcc *gcc = emitter->gcc;
    const void *site =
        (const void *)(uintptr_t)(tables_site(&emitter->generator->tables, emitter->line, message) + 1);
    GccBlock *known = map_get(&emitter->traps, site);
    GccBlock *trap = known ? known : gcc_block(gcc);
    GccBlock *rest = gcc_block(gcc);
    gcc_branch(gcc, condition, trap, rest);
    if (!known) {
        map_put(emitter->arena, &emitter->traps, site, trap);
        gcc_enter(gcc, trap);
        generate_trap(emitter, message);
    }
    gcc_enter(gcc, rest);
}

static uint32_t words_for(uint32_t size) {
    return size ? (size + LAYOUT_WORD - 1) / LAYOUT_WORD : 1;
}

Expr generate_slot_of_size(Emitter *emitter, uint32_t size) {
    if (emitter->frame)
        return generate_frame_slot(emitter, words_for(size) * LAYOUT_WORD);
    return gcc_local_words(emitter->gcc, words_for(size));
}

Expr generate_slot(Emitter *emitter, const Type *type) {
    const Shape *shape = generate_shape(emitter, type);
    if (shape->is_fixed)
        return generate_slot_of_size(emitter, shape->layout.size);
    if (!emitter->sized_slots.node)
        emitter->sized_slots = gcc_local(emitter->gcc, SCALAR_POINTER);
    const Term *term = tables_term(&emitter->generator->tables, type);
    return gcc_advance(emitter->gcc, emitter->sized_slots,
                       generate_need(emitter, APUS_NEED_SLOT, 0, (TermList){&term, 1, 0}));
}

Expr generate_temporary(Emitter *emitter, const Type *type) {
    const Shape *shape = generate_shape(emitter, type);
    if (!shape->is_fixed || emitter->temporaries_last)
        return generate_slot(emitter, type);
    uint32_t word_count = words_for(shape->layout.size);
    for (uint32_t i = 0; i < emitter->temporaries.count; i++) {
        Temporary *temporary = &emitter->temporaries.items[i];
        if (!temporary->is_taken && temporary->word_count == word_count) {
            temporary->is_taken = true;
            return temporary->address;
        }
    }
    VECTOR_PUSH(emitter->arena, &emitter->temporaries,
                (Temporary){gcc_local_words(emitter->gcc, word_count), word_count, true});
    return VECTOR_LAST(&emitter->temporaries).address;
}
