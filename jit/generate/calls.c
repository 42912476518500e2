/* calls.c: the call instructions, direct calls, and the passing of arguments in each convention. */
#include "jit/generate/calls.h"

#include "base/fault.h"
#include "runtime/state.h"

#include <string.h>

ValueList declared_parameters(const Function *function) {
    ValueList parameters = function->parameters;
    parameters.count -= (function->flags & FUNCTION_INDIRECT_RESULT) != 0;
    return parameters;
}

const Type *declared_type(const Value *parameter) {
    bool is_indirect = parameter->type->kind == TYPE_ADDRESS && parameter->ownership != OWNERSHIP_NONE;
    return is_indirect ? parameter->type->base : parameter->type;
}

static const Type *coroutine_result_type(Generator *generator) {
    TypeElement pointer = {.type = type_address(generator->types, type_void(generator->types))};
    return type_tuple(generator->types, (TypeElementList){(TypeElement[]){pointer, pointer}, 2, 0});
}

/* Also of a coroutine. */
static const Type *returned_type(Generator *generator, const Function *function) {
    return function->flags & FUNCTION_COROUTINE ? coroutine_result_type(generator) : function->result;
}

static bool is_passed_by_address(TypeContext *types, const Type *type) {
    return type->kind == TYPE_ADDRESS || type_is_address_only(types, type);
}

Prototype pointers_prototype(Generator *generator, uint32_t count) {
    Prototype prototype = {0};
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(generator->arena, &prototype.parameters, SCALAR_POINTER);
    return prototype;
}

/* Returns how many scalars that were. */
static uint32_t add_parameter(Generator *generator, Prototype *prototype, const Type *type) {
    ScalarList scalars = is_passed_by_address(generator->types, type)
                             ? SCALARS(SCALAR_POINTER)
                             : shape_scalars(&generator->shapes, type);
    FOR_EACH (scalar, scalars)
        VECTOR_PUSH(generator->arena, &prototype->parameters, scalar);
    return scalars.count;
}

static void add_result(Generator *generator, Prototype *prototype, const Type *type) {
    if (type_is_address_only(generator->types, type))
        add_parameter(generator, prototype, type);
    else
        prototype->results = shape_scalars(&generator->shapes, type);
}

Prototype concrete_prototype(Generator *generator, const Type *function_type) {
    Prototype prototype = {0};
    FOR_EACH (parameter, function_type->elements)
        add_parameter(generator, &prototype, parameter.type);
    add_result(generator, &prototype, function_type->base);
    return prototype;
}

Prototype direct_prototype(Generator *generator, const Function *function) {
    Prototype prototype = {0};
    bool is_in_c = function->runtime_name != NULL;
    FOR_EACH (parameter, declared_parameters(function)) {
        uint32_t count = add_parameter(generator, &prototype, parameter->type);
        if (is_in_c && count)
            VECTOR_PUSH(generator->arena, &prototype.groups, count);
    }
    uint32_t first_hidden = prototype.parameters.count;
    add_result(generator, &prototype, returned_type(generator, function));
    uint32_t generic_count = function_generic_parameters(function).count;
    for (uint32_t i = 0; i < (is_in_c ? generic_count : generic_count > 0); i++)
        VECTOR_PUSH(generator->arena, &prototype.parameters, SCALAR_POINTER);
    for (uint32_t i = first_hidden; is_in_c && i < prototype.parameters.count; i++)
        VECTOR_PUSH(generator->arena, &prototype.groups, 1);
    return prototype;
}

ExprList generate_concrete_arguments(Emitter *emitter, Call call) {
    ExprList arguments = {0};
    FOR_EACH (argument, call.arguments)
        generate_append(emitter, &arguments,
                        datum_is_in_memory(argument) ? EXPRS(argument.address) : argument.pieces);
    if (datum_is_in_memory(call.result))
        VECTOR_PUSH(emitter->arena, &arguments, call.result.address);
    return arguments;
}

Call generate_received_concrete_call(Emitter *emitter, const Type *function_type) {
    Call call = {.result.type = function_type->base, .lends_arguments = true};
    Expr *next = emitter->parameters.items;
    FOR_EACH (parameter, function_type->elements) {
        Datum argument = {.type =
                              parameter.type->kind == TYPE_ADDRESS ? parameter.type->base : parameter.type};
        if (is_passed_by_address(emitter->types, parameter.type)) {
            argument.address = *next++;
        } else {
            argument.pieces = (ExprList){next, generate_shape(emitter, argument.type)->pieces.count, 0};
            next += argument.pieces.count;
        }
        VECTOR_PUSH(emitter->arena, &call.arguments, argument);
    }
    if (type_is_address_only(emitter->types, call.result.type))
        call.result.address = *next;
    return call;
}

Call generate_received_generic_call(Emitter *emitter, const Function *function, uint32_t argument_count) {
    const Expr *addresses = emitter->parameters.items + 1;
    Call call = {.result = datum_at(returned_type(emitter->generator, function), addresses[0]),
                 .lends_arguments = true};
    for (uint32_t i = 0; i < argument_count; i++) {
        const Type *type = function->parameters.items[i]->type;
        VECTOR_PUSH(emitter->arena, &call.arguments,
                    datum_at(type->kind == TYPE_ADDRESS ? type->base : type, addresses[1 + i]));
    }
    return call;
}

static Expr result_address(Emitter *emitter, Call call) {
    return datum_is_in_memory(call.result) ? call.result.address
                                           : generate_temporary(emitter, call.result.type);
}

static ExprList result_from_memory(Emitter *emitter, Call call, Expr address) {
    return datum_is_in_memory(call.result) ? NO_EXPRS
                                           : generate_pieces(emitter, datum_at(call.result.type, address));
}

ExprList generate_generic_call(Emitter *emitter, Expr code, Expr first, Call call) {
    Expr result = result_address(emitter, call);
    ExprList arguments = generate_list(emitter, EXPRS(first, result));
    FOR_EACH (argument, call.arguments)
        VECTOR_PUSH(emitter->arena, &arguments, generate_address(emitter, argument));
    gcc_call_pointer(emitter->gcc, code, pointers_prototype(emitter->generator, arguments.count), arguments);
    return result_from_memory(emitter, call, result);
}

static ExprList pass_argument(Emitter *emitter, Datum argument, const Value *parameter, bool is_lent) {
    bool needs_copy = is_lent && parameter->ownership == OWNERSHIP_OWNED;
    if (needs_copy)
        generate_retain(emitter, argument);
    if (!is_passed_by_address(emitter->types, parameter->type))
        return generate_pieces(emitter, argument);
    if (!needs_copy)
        return generate_list(emitter, EXPRS(generate_address(emitter, argument)));
    Expr copy = generate_temporary(emitter, argument.type);
    generate_store(emitter, copy, argument);
    return generate_list(emitter, EXPRS(copy));
}

/* These round exactly, so GCC's instructions and constants agree with the C library. */
static bool is_exact_builtin(const char *name) {
    static const char *const NAMES[] = {"ceil",  "ceilf",  "copysign", "copysignf", "fabs",  "fabsf",
                                        "floor", "floorf", "sqrt",     "sqrtf",     "trunc", "truncf"};
    for (size_t i = 0; i < sizeof NAMES / sizeof NAMES[0]; i++)
        if (strcmp(name, NAMES[i]) == 0)
            return true;
    return false;
}

static void prepare_reflection(Generator *generator) {
    for (KnownMethod known = METHOD_DESCRIPTION; known <= METHOD_DEBUG_DESCRIPTION; known++) {
        Method *method = generator->module->known_methods[known];
        if (method) {
            generator_method(generator, method);
            tables_test_protocol(&generator->tables, method->owner);
        }
    }
}

static ExprList call_c(Emitter *emitter, Function *callee, TypeList substitutions, ExprList arguments) {
    Generator *generator = emitter->generator;
    const char *name = callee->runtime_name;
    if (is_exact_builtin(name)) {
        const char *builtin = arena_format(emitter->arena, "__builtin_%s", name);
        return generate_list(
            emitter, EXPRS(gcc_call_builtin(emitter->gcc, builtin, arguments.items[0].scalar, arguments)));
    }
    if (callee->flags & FUNCTION_REFLECTS)
        prepare_reflection(generator);
    FOR_EACH (type, substitutions)
        VECTOR_PUSH(emitter->arena, &arguments, generate_descriptor(emitter, type));
    return gcc_call(emitter->gcc, gcc_import(emitter->gcc, name, direct_prototype(generator, callee)),
                    arguments);
}

static ExprList call_body(Emitter *emitter, Function *callee, TypeList substitutions, ExprList arguments) {
    if (function_generic_parameters(callee).count)
        VECTOR_PUSH(emitter->arena, &arguments, generate_environment(emitter, callee, substitutions));
    return gcc_call(emitter->gcc, routine_for_body(emitter->generator, callee)->handle, arguments);
}

static ExprList pass_arguments(Emitter *emitter, const Function *callee, Call call) {
    ValueList parameters = declared_parameters(callee);
    REQUIRE(parameters.count == call.arguments.count, "generating code: %s is called with %u arguments",
            callee->name, call.arguments.count);
    ExprList arguments = {0};
    FOR_EACH (parameter, parameters)
        generate_append(
            emitter, &arguments,
            pass_argument(emitter, call.arguments.items[parameter_index], parameter, call.lends_arguments));
    return arguments;
}

void generate_call_in_line(Emitter *emitter, Call call) {
    ExprList arguments = pass_arguments(emitter, emitter->function, call);
    if (type_is_address_only(emitter->types, call.result.type))
        VECTOR_PUSH(emitter->arena, &arguments, call.result.address);
    else
        emitter->result = call.result;
    emitter->temporaries.count = 0;
    generate_body_with(emitter, arguments);
}

ExprList generate_direct_call(Emitter *emitter, Function *callee, TypeList substitutions, Call call) {
    ExprList arguments = pass_arguments(emitter, callee, call);
    const Type *returned = returned_type(emitter->generator, callee);
    Expr result = {0};
    if (type_is_address_only(emitter->types, returned)) {
        result = result_address(emitter, call);
        VECTOR_PUSH(emitter->arena, &arguments, result);
    }
    ExprList pieces = (callee->runtime_name ? call_c : call_body)(emitter, callee, substitutions, arguments);
    if (result.node)
        return result_from_memory(emitter, call, result);
    if (!datum_is_in_memory(call.result))
        return pieces;
    generate_store(emitter, call.result.address, (Datum){.type = returned, .pieces = pieces});
    return NO_EXPRS;
}

void generate_count_indirect_call(Emitter *emitter, Expr descriptor) {
    generate_runtime(emitter, "apus_count_call", EXPRS(descriptor));
}

static ExprList generate_call(Emitter *emitter, const Inst *inst, Datum result) {
    Call call = {.result = result};
    uint32_t end = inst->operand_count - datum_is_in_memory(result);
    for (uint32_t i = inst->callee == CALLEE_CLOSURE; i < end; i++)
        VECTOR_PUSH(emitter->arena, &call.arguments, generate_operand(emitter, inst, i));
    switch (inst->callee) {
    case CALLEE_CLOSURE: return generate_closure_call(emitter, generate_operand(emitter, inst, 0), call);
    case CALLEE_WITNESS: return generate_witness_call(emitter, inst, call);
    case CALLEE_CLASS: return generate_class_call(emitter, inst, call);
    case CALLEE_OPEN: return generate_open_call(emitter, inst, call);
    case CALLEE_DIRECT: break;
    }
    return generate_direct_call(emitter, inst->function, inst->substitutions, call);
}

void generate_apply(Emitter *emitter, Inst *inst) {
    bool begins = inst->opcode == OP_BEGIN_APPLY;
    emitter->temporaries_last = begins;
    ExprList pieces = generate_call(emitter, inst,
                                    begins ? (Datum){.type = coroutine_result_type(emitter->generator)}
                                           : generate_destination(emitter, inst));
    emitter->temporaries_last = false;
    if (inst->result)
        generate_define(emitter, inst->result, pieces);
}

void generate_try_apply(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Block *normal = inst->successors[0];
    Block *failure = inst->successors[1];
    Datum result = generate_destination(emitter, inst);
    if (!datum_is_in_memory(result) && normal->arguments.count)
        result.type = normal->arguments.items[0]->type;
    ExprList pieces = generate_call(emitter, inst, result);

    Expr error_type = gcc_at(gcc, emitter->generator->state, offsetof(ApusState, error.type), SCALAR_POINTER);
    GccBlock *returned = gcc_if(gcc, gcc_unlikely(gcc, error_type));
    Expr error = generate_slot_of_size(emitter, sizeof(ApusExistential));
    generate_runtime(emitter, "apus_catch", EXPRS(error));
    generate_define(emitter, failure->arguments.items[0], EXPRS(error));
    gcc_jump(gcc, generate_block(emitter, failure));

    gcc_enter(gcc, returned);
    if (normal->arguments.count)
        generate_define(emitter, normal->arguments.items[0], pieces);
    gcc_jump(gcc, generate_block(emitter, normal));
}
