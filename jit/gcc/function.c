/* function.c: declares functions, and adds statements, calls and terminators to the current one. */
#include "jit/gcc/context.h"

#include "base/fault.h"

#include <string.h>

/* A switch with no more cases than this is cheaper for GCC as a chain of branches. */
enum { MOST_BRANCHED_CASES = 2 };

static uint32_t group_count(Prototype prototype) {
    return prototype.groups.count ? prototype.groups.count : prototype.parameters.count;
}

/* The scalars of parameter `index`, which start at `*position`. Advances that. */
static ScalarList next_group(Prototype prototype, uint32_t index, uint32_t *position) {
    uint32_t count = prototype.groups.count ? prototype.groups.items[index] : 1;
    ScalarList group = {prototype.parameters.items + *position, count, 0};
    *position += count;
    return group;
}

static ScalarList copy_scalars(Gcc *gcc, ScalarList scalars) {
    ScalarList copy = {0};
    FOR_EACH (scalar, scalars)
        VECTOR_PUSH(gcc->arena, &copy, scalar);
    return copy;
}

static GccFunction *new_function(Gcc *gcc, const char *symbol, enum gcc_jit_function_kind kind,
                                 Prototype prototype, gcc_jit_location *location) {
    uint32_t count = group_count(prototype);
    gcc_jit_param **parameters = ARENA_ARRAY(gcc->arena, gcc_jit_param *, count);
    for (uint32_t i = 0, position = 0; i < count; i++) {
        gcc_jit_type *type = gcc_type_of_list(gcc, next_group(prototype, i, &position));
        parameters[i] = gcc->api.context_new_param(gcc->context, NULL, type, "parameter");
    }
    GccFunction *function = ARENA_NEW(gcc->arena, GccFunction);
    function->prototype = prototype;
    function->prototype.parameters = copy_scalars(gcc, prototype.parameters);
    function->prototype.results = copy_scalars(gcc, prototype.results);
    function->node =
        gcc->api.context_new_function(gcc->context, location, kind, gcc_type_of_list(gcc, prototype.results),
                                      symbol, (int)count, parameters, false);
    return function;
}

/* Callers may see one C function through different, compatible prototypes. */
static const char *import_key(Gcc *gcc, const char *name, Prototype prototype) {
    VECTOR(char) key = {0};
    FOR_EACH (scalar, prototype.parameters)
        VECTOR_PUSH(gcc->arena, &key, (char)('a' + scalar));
    FOR_EACH (scalar, prototype.results)
        VECTOR_PUSH(gcc->arena, &key, (char)('A' + scalar));
    return arena_format(gcc->arena, "%s %.*s", name, (int)key.count, key.items ? key.items : "");
}

GccFunction *gcc_declare(Gcc *gcc, const char *name, Linkage linkage, Prototype prototype, GccLine line) {
    static const enum gcc_jit_function_kind KINDS[] = {[LINKAGE_INTERNAL] = GCC_JIT_FUNCTION_INTERNAL,
                                                       [LINKAGE_EXPORTED] = GCC_JIT_FUNCTION_EXPORTED,
                                                       [LINKAGE_ELSEWHERE] = GCC_JIT_FUNCTION_IMPORTED};
    if (gcc->rehearsal && !gcc->rehearsal->declared.items[gcc->declared.count]->is_used)
        linkage = LINKAGE_ELSEWHERE;
    GccFunction *function =
        new_function(gcc, gcc_unique_name(gcc, name), KINDS[linkage], prototype, gcc_location(gcc, line));
    function->is_elsewhere = linkage == LINKAGE_ELSEWHERE;
    VECTOR_PUSH(gcc->arena, &gcc->declared, function);
    if (linkage == LINKAGE_EXPORTED)
        gcc_mark_used(gcc, function);
    return function;
}

GccFunction *gcc_import(Gcc *gcc, const char *name, Prototype prototype) {
    const char *key = import_key(gcc, name, prototype);
    GccFunction *function = bytes_map_get(&gcc->imports, key, strlen(key));
    if (!function) {
        function = new_function(gcc, name, GCC_JIT_FUNCTION_IMPORTED, prototype, NULL);
        bytes_map_put(gcc->arena, &gcc->imports, key, strlen(key), function);
    }
    return function;
}

Expr gcc_function_address(Gcc *gcc, GccFunction *function) {
    VECTOR_PUSH(gcc->arena, &gcc->function->referenced, function);
    gcc_jit_rvalue *address = gcc->api.function_get_address(function->node, NULL);
    return (Expr){.node =
                      gcc->api.context_new_cast(gcc->context, NULL, address, gcc->scalars[SCALAR_POINTER]),
                  .scalar = SCALAR_POINTER};
}

ExprList gcc_begin_function(Gcc *gcc, GccFunction *function) {
    /* Nothing refers to the stand-in, and it is marked inline, so GCC drops it before doing any work on it.
     */
    if (function->is_elsewhere) {
        const char *name = arena_format(gcc->arena, "dropped%u", gcc->dropped_count++);
        function = new_function(gcc, name, GCC_JIT_FUNCTION_ALWAYS_INLINE, function->prototype, NULL);
    }
    gcc->function = function;
    ExprList parameters = {0};
    FOR_EACH (scalar, function->prototype.parameters) {
        gcc_jit_param *parameter = gcc->api.function_get_param(function->node, (int)scalar_index);
        VECTOR_PUSH(gcc->arena, &parameters,
                    (Expr){.node = gcc->api.param_as_rvalue(parameter), .scalar = scalar});
    }
    return parameters;
}

GccBlock *gcc_block(Gcc *gcc) {
    return gcc->api.function_new_block(gcc->function->node, NULL);
}

void gcc_enter(Gcc *gcc, GccBlock *block) {
    gcc->block = block;
}

static gcc_jit_lvalue *new_local(Gcc *gcc, gcc_jit_type *type) {
    return gcc->api.function_new_local(gcc->function->node, NULL, type, "value");
}

Expr gcc_local(Gcc *gcc, Scalar scalar) {
    return gcc_place(gcc, new_local(gcc, gcc->scalars[scalar]), scalar, 0);
}

void gcc_assign(Gcc *gcc, Expr place, Expr value) {
    gcc->api.block_add_assignment(gcc->block, gcc->location, place.place,
                                  gcc_convert(gcc, value, place.scalar).node);
}

Expr gcc_hold(Gcc *gcc, Expr value) {
    if (value.is_constant)
        return value;
    Expr local = gcc_local(gcc, value.scalar);
    gcc_assign(gcc, local, value);
    return local;
}

/* One scalar, or a struct of several. */
static gcc_jit_rvalue *pack(Gcc *gcc, ScalarList scalars, const Expr *values) {
    if (scalars.count == 1)
        return gcc_convert(gcc, values[0], scalars.items[0]).node;
    gcc_jit_rvalue **nodes = ARENA_ARRAY(gcc->arena, gcc_jit_rvalue *, scalars.count);
    FOR_EACH (scalar, scalars)
        nodes[scalar_index] = gcc_convert(gcc, values[scalar_index], scalar).node;
    const Record *record = gcc_record(gcc, scalars);
    return gcc->api.context_new_struct_constructor(gcc->context, NULL, record->type, scalars.count,
                                                   record->fields, nodes);
}

static gcc_jit_rvalue **pack_arguments(Gcc *gcc, Prototype prototype, ExprList arguments) {
    REQUIRE(arguments.count == prototype.parameters.count, "generating code: a call has %u scalars for %u",
            arguments.count, prototype.parameters.count);
    gcc_jit_rvalue **nodes = ARENA_ARRAY(gcc->arena, gcc_jit_rvalue *, group_count(prototype));
    for (uint32_t i = 0, position = 0; i < group_count(prototype); i++) {
        const Expr *values = arguments.items + position;
        nodes[i] = pack(gcc, next_group(prototype, i, &position), values);
    }
    return nodes;
}

static ExprList add_call(Gcc *gcc, gcc_jit_rvalue *call, ScalarList scalars) {
    ExprList results = {0};
    if (scalars.count == 0) {
        gcc->api.block_add_eval(gcc->block, gcc->location, call);
        return results;
    }
    gcc_jit_lvalue *local = new_local(gcc, gcc_type_of_list(gcc, scalars));
    gcc->api.block_add_assignment(gcc->block, gcc->location, local, call);
    gcc_jit_rvalue *whole = gcc->api.lvalue_as_rvalue(local);
    FOR_EACH (scalar, scalars) {
        gcc_jit_rvalue *node =
            scalars.count == 1
                ? whole
                : gcc->api.rvalue_access_field(whole, NULL, gcc_record(gcc, scalars)->fields[scalar_index]);
        VECTOR_PUSH(gcc->arena, &results, (Expr){.node = node, .scalar = scalar});
    }
    return results;
}

ExprList gcc_call(Gcc *gcc, GccFunction *function, ExprList arguments) {
    VECTOR_PUSH(gcc->arena, &gcc->function->referenced, function);
    Prototype prototype = function->prototype;
    gcc_jit_rvalue *call =
        gcc->api.context_new_call(gcc->context, gcc->location, function->node, (int)group_count(prototype),
                                  pack_arguments(gcc, prototype, arguments));
    return add_call(gcc, call, prototype.results);
}

ExprList gcc_call_pointer(Gcc *gcc, Expr code, Prototype prototype, ExprList arguments) {
    int count = (int)prototype.parameters.count;
    gcc_jit_type **types = ARENA_ARRAY(gcc->arena, gcc_jit_type *, count);
    FOR_EACH (scalar, prototype.parameters)
        types[scalar_index] = gcc->scalars[scalar];
    gcc_jit_type *result = gcc_type_of_list(gcc, prototype.results);
    gcc_jit_type *type =
        gcc->api.context_new_function_ptr_type(gcc->context, NULL, result, count, types, false);
    gcc_jit_rvalue *callee = gcc->api.context_new_cast(gcc->context, NULL, code.node, type);
    gcc_jit_rvalue **nodes = pack_arguments(gcc, prototype, arguments);
    return add_call(gcc,
                    gcc->api.context_new_call_through_ptr(gcc->context, gcc->location, callee, count, nodes),
                    prototype.results);
}

/* A `result` of SCALAR_KIND_COUNT is none. */
static Expr call_builtin(Gcc *gcc, const char *name, Scalar result, gcc_jit_rvalue **nodes, uint32_t count) {
    gcc_jit_function *builtin = gcc->api.context_get_builtin_function(gcc->context, name);
    gcc_jit_rvalue *call = gcc->api.context_new_call(gcc->context, gcc->location, builtin, (int)count, nodes);
    if (result == SCALAR_KIND_COUNT) {
        add_call(gcc, call, NO_SCALARS);
        return (Expr){0};
    }
    if (result == SCALAR_POINTER)
        call = gcc->api.context_new_cast(gcc->context, NULL, call, gcc->scalars[result]);
    return add_call(gcc, call, SCALARS(result)).items[0];
}

Expr gcc_call_builtin(Gcc *gcc, const char *name, Scalar result, ExprList arguments) {
    gcc_jit_rvalue **nodes = ARENA_ARRAY(gcc->arena, gcc_jit_rvalue *, arguments.count);
    FOR_EACH (argument, arguments)
        nodes[argument_index] = argument.node;
    return call_builtin(gcc, name, result, nodes, arguments.count);
}

static gcc_jit_rvalue *as_size(Gcc *gcc, Expr size) {
    return gcc->api.context_new_cast(gcc->context, NULL, size.node,
                                     gcc->api.context_get_type(gcc->context, GCC_JIT_TYPE_SIZE_T));
}

Expr gcc_allocate_in_frame(Gcc *gcc, Expr size) {
    return call_builtin(gcc, "__builtin_alloca", SCALAR_POINTER, (gcc_jit_rvalue *[]){as_size(gcc, size)}, 1);
}

void gcc_move_bytes(Gcc *gcc, Expr target, Expr source, Expr size) {
    gcc_jit_type *constant_bytes = gcc->api.type_get_pointer(gcc->api.type_get_const(gcc->void_type));
    gcc_jit_rvalue *nodes[] = {target.node,
                               gcc->api.context_new_cast(gcc->context, NULL, source.node, constant_bytes),
                               as_size(gcc, size)};
    call_builtin(gcc, "__builtin_memmove", SCALAR_KIND_COUNT, nodes, sizeof nodes / sizeof nodes[0]);
}

Expr gcc_unlikely(Gcc *gcc, Expr condition) {
    gcc_jit_type *type = gcc->api.context_get_type(gcc->context, GCC_JIT_TYPE_LONG);
    gcc_jit_rvalue *nodes[] = {
        gcc->api.context_new_cast(gcc->context, NULL, gcc_convert(gcc, condition, SCALAR_FLAG).node, type),
        gcc->api.context_new_rvalue_from_long(gcc->context, type, false)};
    gcc_jit_function *expect = gcc->api.context_get_builtin_function(gcc->context, "__builtin_expect");
    gcc_jit_rvalue *call =
        gcc->api.context_new_call(gcc->context, NULL, expect, sizeof nodes / sizeof nodes[0], nodes);
    return (Expr){.node = gcc->api.context_new_cast(gcc->context, NULL, call, gcc->scalars[SCALAR_FLAG]),
                  .scalar = SCALAR_FLAG,
                  .weight = UINT16_MAX};
}

Expr gcc_overflows(Gcc *gcc, Operator operation, Expr left, Expr right, Expr *result) {
    static const char *const NAMES[] = {
        [OPERATOR_ADD] = "__builtin_add_overflow",
        [OPERATOR_SUBTRACT] = "__builtin_sub_overflow",
        [OPERATOR_MULTIPLY] = "__builtin_mul_overflow",
    };
    *result = gcc_local(gcc, left.scalar);
    gcc_jit_rvalue *nodes[] = {left.node, gcc_convert(gcc, right, left.scalar).node,
                               gcc->api.lvalue_get_address(result->place, NULL)};
    return call_builtin(gcc, NAMES[operation], SCALAR_FLAG, nodes, sizeof nodes / sizeof nodes[0]);
}

void gcc_jump(Gcc *gcc, GccBlock *target) {
    gcc->api.block_end_with_jump(gcc->block, gcc->location, target);
}

void gcc_branch(Gcc *gcc, Expr condition, GccBlock *if_true, GccBlock *if_false) {
    gcc->api.block_end_with_conditional(gcc->block, gcc->location,
                                        gcc_convert(gcc, condition, SCALAR_FLAG).node, if_true, if_false);
}

static void branch_on_cases(Gcc *gcc, Expr subject, const GccCase *cases, uint32_t count,
                            GccBlock *otherwise) {
    if (count == 0)
        gcc_jump(gcc, otherwise);
    for (uint32_t i = 0; i < count; i++) {
        GccBlock *next = i + 1 < count ? gcc_block(gcc) : otherwise;
        gcc_branch(gcc, gcc_binary_constant(gcc, OPERATOR_EQUAL, subject, cases[i].value), cases[i].target,
                   next);
        gcc_enter(gcc, next);
    }
}

void gcc_switch(Gcc *gcc, Expr subject, const GccCase *cases, uint32_t count, GccBlock *otherwise) {
    if (count <= MOST_BRANCHED_CASES) {
        branch_on_cases(gcc, subject, cases, count, otherwise);
        return;
    }
    subject = gcc_convert(gcc, subject, SCALAR_INT64);
    gcc_jit_case **nodes = ARENA_ARRAY(gcc->arena, gcc_jit_case *, count);
    for (uint32_t i = 0; i < count; i++) {
        gcc_jit_rvalue *value = gcc_integer(gcc, SCALAR_INT64, cases[i].value).node;
        nodes[i] = gcc->api.context_new_case(gcc->context, value, value, cases[i].target);
    }
    gcc->api.block_end_with_switch(gcc->block, gcc->location, subject.node, otherwise, (int)count, nodes);
}

void gcc_return(Gcc *gcc, ExprList results) {
    ScalarList scalars = gcc->function->prototype.results;
    if (scalars.count == 0) {
        gcc->api.block_end_with_void_return(gcc->block, gcc->location);
        return;
    }
    bool is_unspecified = results.count == 0;
    for (uint32_t i = 0; is_unspecified && i < scalars.count; i++)
        VECTOR_PUSH(gcc->arena, &results, gcc_integer(gcc, scalars.items[i], 0));
    gcc->api.block_end_with_return(gcc->block, gcc->location, pack(gcc, scalars, results.items));
}

void gcc_unreachable(Gcc *gcc) {
    call_builtin(gcc, "__builtin_unreachable", SCALAR_KIND_COUNT, NULL, 0);
    gcc_jump(gcc, gcc->block);
}

GccBlock *gcc_if(Gcc *gcc, Expr condition) {
    GccBlock *taken = gcc_block(gcc);
    GccBlock *otherwise = gcc_block(gcc);
    gcc_branch(gcc, condition, taken, otherwise);
    gcc_enter(gcc, taken);
    return otherwise;
}

GccBlock *gcc_else(Gcc *gcc, GccBlock *otherwise) {
    GccBlock *after = gcc_block(gcc);
    gcc_jump(gcc, after);
    gcc_enter(gcc, otherwise);
    return after;
}

void gcc_join(Gcc *gcc, GccBlock *after) {
    gcc_jump(gcc, after);
    gcc_enter(gcc, after);
}
