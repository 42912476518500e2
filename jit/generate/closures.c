/* closures.c: makes and calls function values, and emits the entries that they are called through.
 *
 * A closure's context is laid out like an instance of a class that is generic over what its function is. */
#include "jit/generate/calls.h"

#include "runtime/type.h"

typedef struct Context {
    Function *function;
    TypeList captures;
    uint32_t argument_count;
    NominalRow *row;
} Context;

static Instance context_instance(Emitter *emitter, const Context *context, TypeList substitutions) {
    const Signature *signature = emitter->function ? emitter->function->signature : NULL;
    TypeList fields = {0};
    FOR_EACH (capture, context->captures)
        VECTOR_PUSH(emitter->arena, &fields,
                    substitutions.count ? type_specialize(emitter->types, capture, substitutions, signature)
                                        : capture);
    const Term *term = tables_context_term(&emitter->generator->tables, context->row, substitutions);
    return generate_instance(emitter, term, fields, sizeof(ApusClosure));
}

/* A captured address stands for what it points to. */
static Datum capture_in(Emitter *emitter, const Instance *instance, Expr closure, uint32_t index) {
    Datum field = generate_instance_field(emitter, instance, closure, index);
    return field.type->kind == TYPE_ADDRESS
               ? datum_at(field.type->base, generate_pieces(emitter, field).items[0])
               : field;
}

static void finish_entry(Emitter *emitter, const Context *context, TypeList substitutions, Expr closure,
                         Call call) {
    Instance instance = context_instance(emitter, context, substitutions);
    for (uint32_t i = 0; i < context->captures.count; i++)
        VECTOR_PUSH(emitter->arena, &call.arguments, capture_in(emitter, &instance, closure, i));
    gcc_return(emitter->gcc, generate_direct_call(emitter, context->function, substitutions, call));
}

static void generate_concrete_entry(Emitter *emitter, const Routine *routine) {
    Call call = generate_received_concrete_call(emitter, routine->type);
    finish_entry(emitter, routine->context, routine->substitutions, VECTOR_LAST(&emitter->parameters), call);
}

static void generate_generic_entry(Emitter *emitter, const Routine *routine) {
    Gcc *gcc = emitter->gcc;
    Function *function = routine->function;
    Expr closure = emitter->parameters.items[0];
    if (emitter->plan) {
        Expr type = generate_type_of_object(emitter, closure);
        emitter->environment =
            gcc_hold(gcc, gcc_at(gcc, type, offsetof(ApusType, target.environment), SCALAR_POINTER));
        generate_restart_prologue(emitter);
    }
    Call call = generate_received_generic_call(emitter, function, routine->context->argument_count);
    finish_entry(emitter, routine->context, function_generic_parameters(function), closure, call);
}

static const Context *context_of(Generator *generator, Function *function, const Type *closure_type) {
    uint32_t argument_count = closure_type->elements.count;
    const void *count_key = (const void *)(uintptr_t)argument_count;
    Context *context = map_get_pair(&generator->contexts, function, count_key);
    if (context)
        return context;
    context = ARENA_NEW(generator->arena, Context);
    *context = (Context){.function = function, .argument_count = argument_count};
    FOR_EACH (parameter, declared_parameters(function))
        if (parameter_index >= argument_count)
            VECTOR_PUSH(generator->arena, &context->captures, declared_type(parameter));
    context->row = tables_add_context(&generator->tables, function_display_name(function), context->captures);
    map_put_pair(generator->arena, &generator->contexts, function, count_key, context);
    return context;
}

static void require_generic_entry(Generator *generator, const Context *context) {
    ApusNominal *row = &context->row->row;
    if (row->generic_entry != APUS_NONE)
        return;
    Function *function = context->function;
    Routine *routine =
        generator_add(generator,
                      (Routine){.emit = generate_generic_entry,
                                .function = function,
                                .context = context,
                                .linkage = partition_entry_linkage(generator->part, function)},
                      arena_format(generator->arena, "generic entry of %s", function_display_name(function)),
                      pointers_prototype(generator, context->argument_count + 2), (Span){0});
    Plan *plan = generator_plan(generator, function);
    row->generic_entry = generator_code(generator, routine);
    row->body = plan ? plan->index : APUS_NONE;
}

/* Such a body ignores the closure that is passed after its arguments. */
static bool is_own_entry(const Context *context) {
    FOR_EACH (parameter, context->function->parameters)
        if (parameter->ownership == OWNERSHIP_OWNED)
            return false;
    const Function *function = context->function;
    return context->captures.count == 0 && !function->runtime_name &&
           function_generic_parameters(function).count == 0;
}

static Prototype entry_prototype(Generator *generator, const Type *type) {
    Prototype prototype = concrete_prototype(generator, type);
    VECTOR_PUSH(generator->arena, &prototype.parameters, SCALAR_POINTER);
    return prototype;
}

static Routine *concrete_entry(Emitter *emitter, const Context *context, const Inst *inst) {
    Generator *generator = emitter->generator;
    if (is_own_entry(context))
        return routine_for_body(generator, context->function);
    const Type *type = inst->result->type;
    Routine request = {.emit = generate_concrete_entry,
                       .substitutions = inst->substitutions,
                       .type = type,
                       .context = context,
                       .linkage = partition_entry_linkage(generator->part, context->function)};
    Routine *routine = generator_find(generator, request);
    if (routine)
        return routine;
    const char *name = arena_format(emitter->arena, "entry of %s", function_display_name(context->function));
    return generator_add(generator, request, name, entry_prototype(generator, type), (Span){0});
}

/* Makes sure of the entries that the program may call, and gives the concrete one. */
static Expr prepare_entries(Emitter *emitter, const Context *context, const Inst *inst, const Term *term) {
    Generator *generator = emitter->generator;
    bool is_generic = term->type_index == APUS_NONE;
    if (is_generic || generator->calls_closures_generically)
        require_generic_entry(generator, context);
    if (is_generic)
        return gcc_at(emitter->gcc, generate_term_descriptor(emitter, term),
                      offsetof(ApusType, singleton.entry), SCALAR_POINTER);
    Routine *entry = concrete_entry(emitter, context, inst);
    if (context->captures.count == 0)
        tables_set_entry(&generator->tables, term, generator_code(generator, entry));
    return gcc_function_address(emitter->gcc, entry->handle);
}

static Expr entry_of(Emitter *emitter, Expr closure) {
    return gcc_at(emitter->gcc, closure, offsetof(ApusClosure, entry), SCALAR_POINTER);
}

void generate_closure(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    const Context *context = context_of(emitter->generator, inst->function, inst->result->type);
    Instance instance = context_instance(emitter, context, inst->substitutions);
    Expr entry = prepare_entries(emitter, context, inst, instance.term);
    if (inst->operand_count == 0) {
        generate_result(
            emitter, inst,
            gcc_offset(gcc, generate_term_descriptor(emitter, instance.term), offsetof(ApusType, singleton)));
        return;
    }
    Expr closure = generate_allocate(emitter, instance.term, instance.size, inst->flags);
    gcc_assign(gcc, entry_of(emitter, closure), entry);
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        Datum field = generate_instance_field(emitter, &instance, closure, i);
        Datum capture = generate_operand(emitter, inst, i);
        if (field.type->kind == TYPE_ADDRESS)
            gcc_assign(gcc, gcc_at(gcc, field.address, 0, SCALAR_POINTER), capture.address);
        else
            generate_store(emitter, field.address, capture);
    }
    generate_result(emitter, inst, closure);
}

static Instance known_instance(Emitter *emitter, const Inst *inst) {
    return context_instance(
        emitter, context_of(emitter->generator, inst->function, ir_operand(inst, 0)->type), (TypeList){0});
}

void generate_closure_is(Emitter *emitter, Inst *inst) {
    Expr index = gcc_hold(emitter->gcc, generate_type_index(emitter, generate_scalar(emitter, inst, 0)));
    generate_result(emitter, inst,
                    gcc_binary_constant(emitter->gcc, OPERATOR_EQUAL, index,
                                        known_instance(emitter, inst).term->type_index));
}

void generate_closure_capture(Emitter *emitter, Inst *inst) {
    Instance instance = known_instance(emitter, inst);
    generate_result_at(
        emitter, inst,
        capture_in(emitter, &instance, generate_scalar(emitter, inst, 0), inst->index).address);
}

static ExprList call_generic_entry(Emitter *emitter, Expr closure, Call call) {
    Expr type = generate_type_of_object(emitter, closure);
    return generate_generic_call(
        emitter, gcc_at(emitter->gcc, type, offsetof(ApusType, target.entry), SCALAR_POINTER), closure, call);
}

/* Stands in for the concrete entry that a closure made by generic code lacks. */
static void generate_fallback(Emitter *emitter, const Routine *routine) {
    Call call = generate_received_concrete_call(emitter, routine->type);
    gcc_return(emitter->gcc, call_generic_entry(emitter, VECTOR_LAST(&emitter->parameters), call));
}

static Expr entry_or_fallback(Emitter *emitter, const Type *type, Expr closure) {
    Generator *generator = emitter->generator;
    Gcc *gcc = emitter->gcc;
    Routine request = {.emit = generate_fallback, .type = type};
    Routine *fallback = generator_find(generator, request);
    if (!fallback)
        fallback = generator_add(generator, request, "call generic closure", entry_prototype(generator, type),
                                 (Span){0});
    Expr entry = gcc_hold(gcc, entry_of(emitter, closure));
    GccBlock *after = gcc_if(gcc, gcc_binary_constant(gcc, OPERATOR_EQUAL, entry, 0));
    gcc_assign(gcc, entry, gcc_function_address(gcc, fallback->handle));
    gcc_join(gcc, after);
    return entry;
}

ExprList generate_closure_call(Emitter *emitter, Datum closure, Call call) {
    Generator *generator = emitter->generator;
    Expr object = closure.pieces.items[0];
    if (generator->options.counts)
        generate_count_indirect_call(emitter, generate_type_of_object(emitter, object));
    if (!type_is_concrete(closure.type))
        return call_generic_entry(emitter, object, call);
    Expr entry = generator->makes_generic_closures ? entry_or_fallback(emitter, closure.type, object)
                                                   : entry_of(emitter, object);
    ExprList arguments = generate_concrete_arguments(emitter, call);
    VECTOR_PUSH(emitter->arena, &arguments, object);
    return gcc_call_pointer(emitter->gcc, entry, entry_prototype(generator, closure.type), arguments);
}
