/* globals.c: global variables, their lazy initializers, and literals. */
#include "jit/generate/calls.h"

#include "runtime/object.h"
#include "runtime/support/string.h"

typedef enum Progress { PROGRESS_NOT_STARTED, PROGRESS_RUNNING, PROGRESS_DONE } Progress;

static size_t words_for(size_t size) {
    return size / LAYOUT_WORD + (size % LAYOUT_WORD || size == 0);
}

/* Equal literals are one object. */
static Expr literal_object(Generator *generator, ApusObject *object, size_t size, uint32_t type_index) {
    object->header = APUS_IMMORTAL_HEADER + type_index;
    Expr *known = bytes_map_get(&generator->literals, object, size);
    if (known)
        return *known;
    Expr address = gcc_global(generator->gcc, "literal", LINKAGE_INTERNAL, object, size / LAYOUT_WORD);
    bytes_map_put(generator->arena, &generator->literals, object, size,
                  arena_copy(generator->arena, &address, sizeof address));
    return address;
}

static Expr literal_buffer(Generator *generator, Text elements, uint32_t type_index, uint32_t stride) {
    size_t size = words_for(sizeof(ApusBuffer) + elements.length) * LAYOUT_WORD;
    ApusBuffer *buffer = arena_alloc(generator->arena, size);
    buffer->count = buffer->capacity = (int64_t)(elements.length / stride);
    memcpy(buffer->elements, elements.bytes, elements.length);
    return literal_object(generator, &buffer->object, size, type_index);
}

Expr generate_constant_box(Emitter *emitter, const Term *term, Datum content) {
    if (datum_is_in_memory(content) || term->type_index == APUS_NONE)
        return (Expr){0};
    FOR_EACH (piece, content.pieces)
        if (!piece.is_constant || scalar_is_real(piece.scalar))
            return (Expr){0};
    const Shape *shape = generate_shape(emitter, content.type);
    size_t size = layout_object_size(shape->layout);
    ApusObject *box = arena_alloc(emitter->arena, size);
    FOR_EACH (piece, shape->pieces)
        memcpy((char *)(box + 1) + piece.offset, &content.pieces.items[piece_index].constant,
               scalar_size(piece.scalar));
    return literal_object(emitter->generator, box, size, term->type_index);
}

void generate_buffer_literal(Emitter *emitter, Inst *inst) {
    Generator *generator = emitter->generator;
    const Type *type = inst->result->type;
    uint32_t stride = generate_shape(emitter, type->arguments.items[0])->layout.size;
    generate_result(
        emitter, inst,
        literal_buffer(generator, inst->text, tables_term(&generator->tables, type)->type_index, stride));
}

void generate_string(Emitter *emitter, Inst *inst) {
    ApusString string = apus_string_literal(inst->text.bytes ? inst->text.bytes : "", inst->text.length);
    Expr second = string.second ? gcc_integer(emitter->gcc, SCALAR_POINTER, string.second)
                                : literal_buffer(emitter->generator, inst->text, APUS_TYPE_BYTES, 1);
    generate_define(emitter, inst->result,
                    EXPRS(gcc_integer(emitter->gcc, SCALAR_UINT64, (int64_t)string.first), second));
}

static const GlobalStorage *storage_of(Generator *generator, const Global *global) {
    GlobalStorage *storage = map_get(&generator->known_globals, global);
    if (storage)
        return storage;
    Gcc *gcc = generator->gcc;
    Linkage linkage = partition_global_linkage(generator->part, global);
    storage = ARENA_NEW(generator->arena, GlobalStorage);
    storage->type = global->type;
    storage->address = gcc_global(gcc, global->name, linkage, NULL,
                                  words_for(shape_of(&generator->shapes, global->type)->layout.size));
    if (global->initializer)
        storage->progress = gcc_at(gcc, gcc_global(gcc, "progress", linkage, NULL, 1), 0, SCALAR_LENGTH);
    map_put(generator->arena, &generator->known_globals, global, storage);
    VECTOR_PUSH(generator->arena, &generator->globals, storage);
    return storage;
}

void generate_global_addr(Emitter *emitter, Inst *inst) {
    generate_result(emitter, inst, storage_of(emitter->generator, inst->global)->address);
}

static void generate_initializer(Emitter *emitter, const Routine *routine) {
    Gcc *gcc = emitter->gcc;
    const GlobalStorage *storage = storage_of(emitter->generator, routine->global);
    generate_trap_if(emitter, storage->progress, "A global variable is used while it is being initialized");
    gcc_assign(gcc, storage->progress, generate_integer(emitter, PROGRESS_RUNNING));
    generate_direct_call(emitter, routine->global->initializer, (TypeList){0},
                         (Call){.result = datum_at(storage->type, storage->address)});
    gcc_assign(gcc, storage->progress, generate_integer(emitter, PROGRESS_DONE));
    gcc_return(gcc, NO_EXPRS);
}

void generate_global_init(Emitter *emitter, Inst *inst) {
    Generator *generator = emitter->generator;
    Gcc *gcc = emitter->gcc;
    if (!inst->global->initializer)
        return;
    Routine request = {.emit = generate_initializer, .global = inst->global};
    Routine *routine = generator_find(generator, request);
    if (!routine)
        routine = generator_add(generator, request,
                                arena_format(emitter->arena, "initialize %s", inst->global->name),
                                (Prototype){0}, (Span){0});
    Expr progress = storage_of(generator, inst->global)->progress;
    GccBlock *after =
        gcc_if(gcc, gcc_unlikely(gcc, gcc_binary_constant(gcc, OPERATOR_NOT_EQUAL, progress, PROGRESS_DONE)));
    gcc_call(gcc, routine->handle, NO_EXPRS);
    gcc_join(gcc, after);
}

static void generate_globals_release(Emitter *emitter, const Routine *routine) {
    (void)routine;
    emitter->is_cold = true;
    FOR_EACH (storage, emitter->generator->globals)
        generate_release(emitter, datum_at(storage->type, storage->address));
    gcc_return(emitter->gcc, NO_EXPRS);
}

Routine *routine_releasing_globals(Generator *generator) {
    return generator_add(generator, (Routine){.emit = generate_globals_release}, "release globals",
                         (Prototype){0}, (Span){0});
}
