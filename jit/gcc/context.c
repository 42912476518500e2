/* context.c: the compilation unit: its options, types, data and locations. */
#include "jit/gcc/context.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 80 };

typedef struct ScalarInfo {
    enum gcc_jit_types type;
    uint32_t size;
    bool is_signed;
} ScalarInfo;

static const ScalarInfo SCALAR_INFO[SCALAR_KIND_COUNT] = {
    [SCALAR_INT8] = {GCC_JIT_TYPE_INT8_T, 1, true},
    [SCALAR_INT16] = {GCC_JIT_TYPE_INT16_T, 2, true},
    [SCALAR_INT32] = {GCC_JIT_TYPE_INT, 4, true},
    [SCALAR_INT64] = {GCC_JIT_TYPE_INT64_T, 8, true},
    [SCALAR_UINT8] = {GCC_JIT_TYPE_UINT8_T, 1, false},
    [SCALAR_UINT16] = {GCC_JIT_TYPE_UINT16_T, 2, false},
    [SCALAR_UINT32] = {GCC_JIT_TYPE_UINT32_T, 4, false},
    [SCALAR_UINT64] = {GCC_JIT_TYPE_UINT64_T, 8, false},
    [SCALAR_FLOAT] = {GCC_JIT_TYPE_FLOAT, 4, true},
    [SCALAR_DOUBLE] = {GCC_JIT_TYPE_DOUBLE, 8, true},
    /* What it points to. GCC turns the load of a UInt8 at an offset into a load of this type, so it must be
     * UInt8 itself: `char` would not alias the stores. */
    [SCALAR_POINTER] = {GCC_JIT_TYPE_UINT8_T, 8, false},
    [SCALAR_HEADER] = {GCC_JIT_TYPE_LONG_LONG, 8, true},
    [SCALAR_LENGTH] = {GCC_JIT_TYPE_UNSIGNED_LONG_LONG, 8, false},
    [SCALAR_FLAG] = {GCC_JIT_TYPE_BOOL, 1, false},
    [SCALAR_INT128] = {GCC_JIT_TYPE_INT128_T, 16, true},
    [SCALAR_UINT128] = {GCC_JIT_TYPE_UINT128_T, 16, false},
};

uint32_t scalar_size(Scalar scalar) {
    return SCALAR_INFO[scalar].size;
}

bool scalar_is_signed(Scalar scalar) {
    return SCALAR_INFO[scalar].is_signed;
}

bool scalar_is_real(Scalar scalar) {
    return scalar == SCALAR_FLOAT || scalar == SCALAR_DOUBLE;
}

Scalar scalar_unsigned(uint32_t size) {
    return SCALAR_UINT8 + __builtin_ctz(size);
}

Gcc *gcc_new(Arena *arena) {
    Gcc *gcc = ARENA_NEW(arena, Gcc);
    gcc->arena = arena;
    gcc_api_load(&gcc->api);
    gcc->context = gcc->api.context_acquire();
    gcc->api.context_set_bool_allow_unreachable_blocks(gcc->context, true);
    gcc->api.context_set_bool_print_errors_to_stderr(gcc->context, false);
    gcc->void_type = gcc->api.context_get_type(gcc->context, GCC_JIT_TYPE_VOID);
    for (Scalar scalar = 0; scalar < SCALAR_KIND_COUNT; scalar++)
        gcc->scalars[scalar] = gcc->api.context_get_type(gcc->context, SCALAR_INFO[scalar].type);
    gcc->scalars[SCALAR_POINTER] = gcc->api.type_get_pointer(gcc->scalars[SCALAR_POINTER]);
    return gcc;
}

void gcc_mark_used(Gcc *gcc, GccFunction *function) {
    if (!function->is_used)
        VECTOR_PUSH(gcc->arena, &gcc->used, function);
    function->is_used = true;
}

Gcc *gcc_new_without_unused(Gcc *rehearsal) {
    FOR_EACH (user, rehearsal->used)
        FOR_EACH (function, user->referenced)
            gcc_mark_used(rehearsal, function);
    Gcc *gcc = gcc_new(rehearsal->arena);
    gcc->rehearsal = rehearsal;
    return gcc;
}

void gcc_add_option(Gcc *gcc, const char *option) {
    gcc->api.context_add_command_line_option(gcc->context, option);
}

const char *gcc_compile(Gcc *gcc, const char *path) {
    gcc->api.context_compile_to_file(gcc->context, GCC_JIT_OUTPUT_KIND_ASSEMBLER, path);
    return gcc->api.context_get_first_error(gcc->context);
}

const char *gcc_unique_name(Gcc *gcc, const char *name) {
    char *symbol = arena_format(gcc->arena, "%s%.*s_%u", isdigit((unsigned char)name[0]) ? "_" : "",
                                LONGEST_NAME, name, gcc->name_count++);
    for (char *letter = symbol; *letter; letter++)
        if (!isalnum((unsigned char)*letter))
            *letter = '_';
    return symbol;
}

const Record *gcc_record(Gcc *gcc, ScalarList scalars) {
    size_t key_size = scalars.count * sizeof(Scalar);
    Record *record = bytes_map_get(&gcc->records, scalars.items, key_size);
    if (record)
        return record;
    record = ARENA_NEW(gcc->arena, Record);
    record->fields = ARENA_ARRAY(gcc->arena, gcc_jit_field *, scalars.count);
    FOR_EACH (scalar, scalars)
        record->fields[scalar_index] =
            gcc->api.context_new_field(gcc->context, NULL, gcc->scalars[scalar], "piece");
    record->type = gcc->api.struct_as_type(
        gcc->api.context_new_struct_type(gcc->context, NULL, "pieces", (int)scalars.count, record->fields));
    bytes_map_put(gcc->arena, &gcc->records, arena_copy(gcc->arena, scalars.items, key_size), key_size,
                  record);
    return record;
}

gcc_jit_type *gcc_type_of_list(Gcc *gcc, ScalarList scalars) {
    if (scalars.count == 0)
        return gcc->void_type;
    return scalars.count == 1 ? gcc->scalars[scalars.items[0]] : gcc_record(gcc, scalars)->type;
}

static gcc_jit_type *array_of(Gcc *gcc, Scalar scalar, size_t count) {
    return gcc->api.context_new_array_type(gcc->context, NULL, gcc->scalars[scalar], (int)count);
}

Expr gcc_global(Gcc *gcc, const char *name, Linkage linkage, const void *words, size_t word_count) {
    static const enum gcc_jit_global_kind KINDS[] = {[LINKAGE_INTERNAL] = GCC_JIT_GLOBAL_INTERNAL,
                                                     [LINKAGE_EXPORTED] = GCC_JIT_GLOBAL_EXPORTED,
                                                     [LINKAGE_ELSEWHERE] = GCC_JIT_GLOBAL_IMPORTED};
    gcc_jit_lvalue *global =
        gcc->api.context_new_global(gcc->context, NULL, KINDS[linkage],
                                    array_of(gcc, SCALAR_UINT64, word_count), gcc_unique_name(gcc, name));
    if (words)
        gcc->api.global_set_initializer(global, words, word_count * sizeof(uint64_t));
    return gcc_address_of(gcc, global);
}

Expr gcc_imported_global(Gcc *gcc, const char *name) {
    /* GCC must not take any offset in it to be out of bounds. */
    gcc_jit_type *type = array_of(gcc, SCALAR_UINT64, INT32_MAX / sizeof(uint64_t));
    return gcc_address_of(
        gcc, gcc->api.context_new_global(gcc->context, NULL, GCC_JIT_GLOBAL_IMPORTED, type, name));
}

void gcc_export_table(Gcc *gcc, const char *name, Expr first, GccFunctionList functions) {
    size_t count = functions.count + 1;
    gcc_jit_type *type = array_of(gcc, SCALAR_POINTER, count);
    gcc_jit_rvalue **nodes = ARENA_ARRAY(gcc->arena, gcc_jit_rvalue *, count);
    nodes[0] = first.node;
    FOR_EACH (function, functions) {
        if (function)
            gcc_mark_used(gcc, function);
        nodes[function_index + 1] =
            (function ? gcc_function_address(gcc, function) : gcc_integer(gcc, SCALAR_POINTER, 0)).node;
    }
    gcc->api.global_set_initializer_rvalue(
        gcc->api.context_new_global(gcc->context, NULL, GCC_JIT_GLOBAL_EXPORTED, type, name),
        gcc->api.context_new_array_constructor(gcc->context, NULL, type, count, nodes));
}

Expr gcc_local_words(Gcc *gcc, size_t word_count) {
    return gcc_address_of(gcc, gcc->api.function_new_local(gcc->function->node, NULL,
                                                           array_of(gcc, SCALAR_UINT64, word_count), "slot"));
}

gcc_jit_location *gcc_location(Gcc *gcc, GccLine line) {
    const void *number = (const void *)(uintptr_t)line.number;
    gcc_jit_location *location = map_get_pair(&gcc->locations, line.path, number);
    if (!location) {
        location = gcc->api.context_new_location(gcc->context, line.path, (int)line.number, 1);
        map_put_pair(gcc->arena, &gcc->locations, line.path, number, location);
    }
    return location;
}

void gcc_locate(Gcc *gcc, GccLine line) {
    gcc->location = gcc_location(gcc, line);
}
