/* reachability.c: the pass `reachability`. Refills the module's `reachable` and `dispatch` by rapid type
 * analysis, and has each function optimized as it is found.
 *
 * A method's implementation is reached when reachable code dispatches on the method, and its type can turn
 * up at run time: as an object, in an existential, or as an argument of code that is not specialized. */
#include "opt/calls/specialize.h"
#include "opt/pipeline/pipeline.h"

/* Larger types, as polymorphic recursion makes them, share their nominal's generic implementations. */
enum { LARGEST_TYPE_FOLLOWED = 24 };

/* A type that turns up at run time, and how far it has been paired with what the program asks of types. */
typedef struct DynamicType {
    const Type *type;
    uint32_t methods_done;
    uint32_t names_done;
    bool has_fields_done;
} DynamicType;

typedef struct Search {
    Pass *pass;
    Arena *arena;
    Map seen; /* functions, globals, methods, names and types */
    VECTOR(DynamicType *) types;
    VECTOR(Method *) methods;
    VECTOR(Name) associated_names;
    bool reflects;
} Search;

static void reach_function(Search *search, Function *function) {
    Module *module = search->pass->module;
    if (function && !function->runtime_name && map_add(search->arena, &search->seen, function))
        VECTOR_PUSH(module->arena, &module->reachable, function);
}

static void reach_method(Search *search, Method *method) {
    if (method && map_add(search->arena, &search->seen, method))
        VECTOR_PUSH(search->arena, &search->methods, method);
}

static void reach_name(Search *search, Name name) {
    if (map_add(search->arena, &search->seen, name))
        VECTOR_PUSH(search->arena, &search->associated_names, name);
}

static void reach_type(Search *search, const Type *type);

static void reach_nominal_type(Search *search, const Type *type) {
    TypeContext *types = search->pass->types;
    const Type *declared = nominal_header(types, type->nominal)->declared_type;
    if (type != declared && (!type_is_concrete(type) || type->size > LARGEST_TYPE_FOLLOWED)) {
        reach_type(search, declared);
        return;
    }
    DynamicType *entry = ARENA_NEW(search->arena, DynamicType);
    entry->type = type;
    VECTOR_PUSH(search->arena, &search->types, entry);
    if (type_is_class(type)) {
        VECTOR_PUSH(search->pass->module->arena, &search->pass->pipeline->classes, type);
        reach_type(search, type_superclass(types, type));
    }
}

static void reach_type(Search *search, const Type *type) {
    if (!type || !map_add(search->arena, &search->seen, type))
        return;
    if (type->kind == TYPE_NOMINAL)
        reach_nominal_type(search, type);
    if (type->kind == TYPE_MEMBER)
        reach_name(search, type->name);
    reach_type(search, type->base);
    FOR_EACH (argument, type->arguments)
        reach_type(search, argument);
    FOR_EACH (element, type->elements)
        reach_type(search, element.type);
}

static void reach_types(Search *search, TypeList types) {
    FOR_EACH (type, types)
        reach_type(search, type);
}

static void reach_callee(Search *search, const Inst *inst) {
    Function *callee = inst->function;
    reach_function(search, callee);
    if (callee->flags & FUNCTION_REFLECTS) {
        search->reflects = true;
        reach_method(search, search->pass->module->known_methods[METHOD_DESCRIPTION]);
        reach_method(search, search->pass->module->known_methods[METHOD_DEBUG_DESCRIPTION]);
    } else if (callee->runtime_name) {
        return;
    }
    reach_types(search, inst->substitutions);
}

static void scan_call(Search *search, const Inst *call) {
    if (call->callee == CALLEE_DIRECT || call->callee == CALLEE_OPEN) {
        reach_callee(search, call);
    } else if (call->callee != CALLEE_CLOSURE) {
        reach_method(search, call->method);
        reach_types(search, call->substitutions);
    }
}

static void scan_inst(Search *search, const Inst *inst) {
    if (inst->result && (inst->result->type->contents & CONTAINS_MEMBER))
        reach_type(search, inst->result->type);
    switch (inst->opcode) {
    case OP_APPLY:
    case OP_TRY_APPLY:
    case OP_BEGIN_APPLY: scan_call(search, inst); break;
    case OP_PARTIAL_APPLY:
    case OP_THIN_TO_THICK: reach_callee(search, inst); break;
    case OP_GLOBAL_INIT: reach_function(search, inst->global->initializer); break;
    case OP_CHECKED_CAST:
    case OP_DYNAMIC_TYPE:
        reach_type(search, inst->result->type);
        reach_type(search, ir_operand(inst, 0)->type);
        break;
    case OP_INIT_EXISTENTIAL: reach_type(search, ir_operand(inst, 0)->type); break;
    case OP_ALLOC_REF:
    case OP_METATYPE: reach_type(search, inst->result->type); break;
    default: break;
    }
}

static bool answers_to(TypeContext *types, const Type *type, const Method *method) {
    if (!method->owner)
        return type_is_class(type);
    if (method->owner->kind == NOMINAL_CLASS)
        return type_is_class(type) && type_ancestor(types, type, method->owner);
    if (type_is_concrete(type))
        return type_conforms(types, NULL, type, method->owner);
    return nominal_conformance(types, type->nominal, method->owner) != NULL;
}

static void reach_implementation(Search *search, Method *method, const Type *type) {
    Pass *pass = search->pass;
    Module *module = pass->module;
    if (!answers_to(pass->types, type, method))
        return;
    Implementation implementation = module_implementation(module, method, type->nominal);
    if (!implementation.function)
        return;
    if (implementation.function->signature && type_is_concrete(type) && !method->own_parameter_count) {
        TypeList arguments = implementation_substitutions(module, implementation, (TypeList){&type, 1, 0});
        Function *specialized = specialize_for_types(pass, implementation.function, arguments);
        if (specialized)
            implementation = (Implementation){.function = specialized};
    }
    VECTOR_PUSH(module->arena, &module->dispatch, (DispatchEntry){method, type, implementation});
    reach_function(search, implementation.function);
}

static void reach_associated_type(Search *search, Name name, const Type *type) {
    TypeContext *types = search->pass->types;
    FOR_EACH (conformance, type->nominal->conformances) {
        Nominal *protocol = conformance->protocol;
        if (!protocol_has_associated_type(types, protocol, name) ||
            (type_is_concrete(type) && !type_conforms(types, NULL, type, protocol)))
            continue;
        const Type *associated = conformance_associated_type(types, conformance, name);
        const Signature *signature = type_is_concrete(type) ? NULL : type->nominal->signature;
        if (associated)
            reach_type(search, type_specialize(types, associated, type->arguments, signature));
        return;
    }
}

/* True if there was anything left to do for the type. */
static bool pair_up(Search *search, DynamicType *entry) {
    TypeContext *types = search->pass->types;
    DynamicType before = *entry;
    while (entry->methods_done < search->methods.count)
        reach_implementation(search, search->methods.items[entry->methods_done++], entry->type);
    while (entry->names_done < search->associated_names.count)
        reach_associated_type(search, search->associated_names.items[entry->names_done++], entry->type);
    /* Printing walks the fields of values, and a layout made at run time needs those of a generic type. */
    bool needs_fields = !type_is_concrete(entry->type) || (search->reflects && !type_is_class(entry->type));
    if (needs_fields && !entry->has_fields_done) {
        entry->has_fields_done = true;
        for (uint32_t i = 0; i < type_field_count(types, entry->type); i++)
            reach_type(search, type_field(types, entry->type, i));
    }
    return entry->methods_done != before.methods_done || entry->names_done != before.names_done ||
           entry->has_fields_done != before.has_fields_done;
}

void find_reachable(Pass *pass) {
    Module *module = pass->module;
    Search search = {.pass = pass, .arena = pass->scratch};
    module->reachable.count = 0;
    module->dispatch.count = 0;
    pass->pipeline->classes.count = 0;
    reach_function(&search, module->main);
    reach_method(&search, module->known_methods[METHOD_DEINIT]);
    uint32_t scanned = 0;
    for (bool progressed = true; progressed;) {
        while (scanned < module->reachable.count) {
            Function *function = module->reachable.items[scanned++];
            pipeline_optimize(pass, function);
            FOR_EACH (parameter, function->parameters)
                if (parameter->type->contents & CONTAINS_MEMBER)
                    reach_type(&search, parameter->type);
            FOR_FUNCTION_INSTS (inst, function)
                scan_inst(&search, inst);
        }
        progressed = false;
        FOR_EACH (entry, search.types)
            progressed |= pair_up(&search, entry);
    }
}
