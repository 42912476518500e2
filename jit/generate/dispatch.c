/* dispatch.c: calls whose callee depends on a type: witnesses, class methods and opened existentials. */
#include "jit/generate/calls.h"

#include "runtime/type.h"

/* GCC's time goes mostly by the number of functions. */
static bool stands_in_its_entry(const Generator *generator, const Function *function) {
    return !generator->part.partition->functions[function->id].is_referenced && !function->runtime_name &&
           !(function->flags & FUNCTION_COROUTINE);
}

static void generate_generic_entry(Emitter *emitter, const Routine *routine) {
    Function *function = routine->function;
    emitter->environment = emitter->parameters.items[0];
    Call call = generate_received_generic_call(emitter, function, declared_parameters(function).count);
    if (stands_in_its_entry(emitter->generator, function)) {
        generate_call_in_line(emitter, call);
        return;
    }
    generate_direct_call(emitter, function, function_generic_parameters(function), call);
    gcc_return(emitter->gcc, NO_EXPRS);
}

Routine *routine_for_generic_entry(Generator *generator, Function *function) {
    Routine request = {.emit = generate_generic_entry,
                       .function = function,
                       .linkage = partition_entry_linkage(generator->part, function)};
    Routine *routine = generator_find(generator, request);
    if (routine)
        return routine;
    Prototype prototype = pointers_prototype(generator, declared_parameters(function).count + 2);
    const char *name = function_display_name(function);
    if (stands_in_its_entry(generator, function))
        return generator_add(generator, request, name, prototype, function->span);
    return generator_add(generator, request, arena_format(generator->arena, "generic entry of %s", name),
                         prototype, (Span){0});
}

static ExprList call_target(Emitter *emitter, Expr target, Call call) {
    Gcc *gcc = emitter->gcc;
    return generate_generic_call(emitter, gcc_at(gcc, target, offsetof(ApusTarget, entry), SCALAR_POINTER),
                                 gcc_at(gcc, target, offsetof(ApusTarget, environment), SCALAR_POINTER),
                                 call);
}

static Expr method_need(Emitter *emitter, ApusNeedKind kind, Method *method, TypeList types) {
    Generator *generator = emitter->generator;
    return generate_need(emitter, kind, generator_method(generator, method),
                         tables_terms(&generator->tables, types));
}

ExprList generate_witness_call(Emitter *emitter, const Inst *inst, Call call) {
    if (emitter->generator->options.counts)
        generate_count_indirect_call(emitter, generate_descriptor(emitter, inst->substitutions.items[0]));
    return call_target(
        emitter,
        gcc_hold(emitter->gcc, method_need(emitter, APUS_NEED_WITNESS, inst->method, inst->substitutions)),
        call);
}

static Expr class_of_receiver(Emitter *emitter, Datum receiver) {
    Expr word = generate_identity(emitter, receiver);
    return receiver.type->kind == TYPE_METATYPE ? word : generate_type_of_object(emitter, word);
}

static ExprList call_through_runtime(Emitter *emitter, Method *method, TypeList own_types, Call call) {
    ExprList arguments = EXPRS(method_need(emitter, APUS_NEED_CLASS_CALL, method, own_types),
                               class_of_receiver(emitter, call.arguments.items[0]));
    return call_target(emitter,
                       generate_runtime_value(emitter, "apus_class_target", SCALAR_POINTER, arguments), call);
}

static Expr class_index(Emitter *emitter, Datum receiver) {
    Expr word = generate_identity(emitter, receiver);
    if (receiver.type->kind == TYPE_METATYPE)
        return gcc_at(emitter->gcc, word, offsetof(ApusType, index), SCALAR_UINT32);
    return generate_type_index(emitter, word);
}

/* Subclasses that inherit an implementation share its block. */
static GccBlock *block_calling(Emitter *emitter, Map *blocks, DispatchEntry entry, Call call) {
    Function *function = entry.implementation.function;
    const Type *instance = function_generic_parameters(function).count ? entry.type : NULL;
    GccBlock *block = map_get_pair(blocks, function, instance);
    if (block)
        return block;
    block = gcc_block(emitter->gcc);
    map_put_pair(emitter->arena, blocks, function, instance, block);
    gcc_enter(emitter->gcc, block);
    TypeList substitutions = {0};
    if (instance)
        substitutions = implementation_substitutions(emitter->generator->module, entry.implementation,
                                                     (TypeList){&instance, 1, 0});
    gcc_return(emitter->gcc, generate_direct_call(emitter, function, substitutions, call));
    return block;
}

/* The whole program's classes are known, so a switch on the receiver's type serves as the table. */
static void generate_dispatcher(Emitter *emitter, const Routine *routine) {
    Gcc *gcc = emitter->gcc;
    const Type *base = routine->substitutions.items[0];
    Call call = generate_received_concrete_call(emitter, routine->type);
    Expr index = gcc_hold(gcc, class_index(emitter, call.arguments.items[0]));
    GccBlock *dispatch = gcc_block(gcc);
    gcc_jump(gcc, dispatch);
    VECTOR(GccCase) cases = {0};
    Map blocks = {0};
    bool is_complete = true;
    FOR_EACH (entry, emitter->generator->methods[routine->method->id].entries) {
        is_complete &= type_is_concrete(entry.type);
        if (type_is_concrete(entry.type) && type_ancestor(emitter->types, entry.type, base->nominal) == base)
            VECTOR_PUSH(emitter->arena, &cases,
                        (GccCase){tables_term(&emitter->generator->tables, entry.type)->type_index,
                                  block_calling(emitter, &blocks, entry, call)});
    }
    GccBlock *otherwise = is_complete && cases.count ? VECTOR_POP(&cases).target : gcc_block(gcc);
    if (!is_complete || blocks.count == 0) {
        gcc_enter(gcc, otherwise);
        gcc_return(gcc, call_through_runtime(emitter, routine->method, (TypeList){0}, call));
    }
    gcc_enter(gcc, dispatch);
    gcc_switch(gcc, index, cases.items, cases.count, otherwise);
}

static const Type *type_of_call(Emitter *emitter, Call call) {
    TypeElementList parameters = {0};
    FOR_EACH (argument, call.arguments) {
        const Type *type =
            datum_is_in_memory(argument) ? type_address(emitter->types, argument.type) : argument.type;
        VECTOR_PUSH(emitter->arena, &parameters, (TypeElement){.type = type});
    }
    return type_function(emitter->types, parameters, call.result.type, false);
}

ExprList generate_class_call(Emitter *emitter, const Inst *inst, Call call) {
    Generator *generator = emitter->generator;
    if (generator->options.counts)
        generate_count_indirect_call(emitter, class_of_receiver(emitter, call.arguments.items[0]));
    TypeList own_types = {inst->substitutions.items + 1, inst->substitutions.count - 1, 0};
    const Type *type = type_of_call(emitter, call);
    /* What a dispatcher spills would not last until a coroutine is resumed. */
    if (own_types.count || inst->opcode == OP_BEGIN_APPLY || !type_is_concrete(type) ||
        !types_are_concrete(inst->substitutions))
        return call_through_runtime(emitter, inst->method, own_types, call);

    Routine request = {.emit = generate_dispatcher,
                       .substitutions = inst->substitutions,
                       .type = type,
                       .method = inst->method};
    Routine *dispatcher = generator_find(generator, request);
    if (!dispatcher)
        dispatcher =
            generator_add(generator, request, arena_format(emitter->arena, "dispatch %s", inst->method->name),
                          concrete_prototype(generator, type), (Span){0});
    return gcc_call(emitter->gcc, dispatcher->handle, generate_concrete_arguments(emitter, call));
}

/* Replaces the existential by what it holds, and gives the type of that. */
static Expr open_argument(Emitter *emitter, Datum *argument, const Value *parameter) {
    Gcc *gcc = emitter->gcc;
    if (argument->type->kind == TYPE_METATYPE)
        return generate_identity(emitter, *argument);
    bool opens_to_own_class = parameter->ownership != OWNERSHIP_NONE &&
                              type_is_class_bound(emitter->generator->types, argument->type);
    Expr type =
        opens_to_own_class
            ? generate_type_of_object(
                  emitter, gcc_at(gcc, argument->address, offsetof(ApusExistential, bytes), SCALAR_POINTER))
            : gcc_hold(gcc, gcc_at(gcc, argument->address, offsetof(ApusExistential, type), SCALAR_POINTER));
    const char *name =
        parameter->ownership == OWNERSHIP_NONE ? "apus_existential_mutable_value" : "apus_existential_value";
    argument->address = generate_runtime_value(emitter, name, SCALAR_POINTER, EXPRS(argument->address));
    return type;
}

ExprList generate_open_call(Emitter *emitter, const Inst *inst, Call call) {
    Generator *generator = emitter->generator;
    Function *callee = inst->function;
    Expr type =
        open_argument(emitter, &call.arguments.items[inst->index], callee->parameters.items[inst->index]);
    Expr site = generate_need(emitter, APUS_NEED_OPEN_CALL, generator_plan(generator, callee)->index,
                              tables_terms(&generator->tables, inst->substitutions));
    Expr environment =
        generate_runtime_value(emitter, "apus_opened_environment", SCALAR_POINTER, EXPRS(site, type));
    Expr entry = gcc_function_address(emitter->gcc, routine_for_generic_entry(generator, callee)->handle);
    return generate_generic_call(emitter, entry, environment, call);
}
