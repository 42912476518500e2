/* variables.c: gives local variables their storage, and hands them to the code that captures them. */
#include "frontend/lower/calls.h"
#include "frontend/lower/flow_checks.h"
#include "frontend/lower/places.h"

Variable *variable_bind(Emitter *out, const Decl *decl, Holding holding, Value *value) {
    Variable *variable = ARENA_NEW(out->arena, Variable);
    *variable = (Variable){.holding = holding, .value = value};
    map_put(out->arena, &out->variables, decl, variable);
    return variable;
}

/* The order of releases within the library is nobody's concern. */
void value_keep_alive(Emitter *out, Value *value) {
    if (!emitter_is_library(out) && !type_is_trivial(out->types, value->type))
        cleanup_push_instruction(out, OP_END_LIFETIME, value);
}

static void declare_global(Emitter *out, Decl *decl, Value *stored) {
    if (!stored)
        variable_bind(out, decl, HOLDS_ADDRESS, NULL)->tracked = flow_track(out, decl);
    else if (!global_constant(out, decl))
        build_store(&out->builder, stored, emit_global_address(out, symbol_global(out->lowering, decl)), 0);
}

void variable_declare(Emitter *out, Decl *decl, Value *value) {
    Lowering *lowering = out->lowering;
    const Type *type = lower_type(out, variable_storage_type(lowering, decl));
    Value *stored = value ? variable_wrap(out, decl, value) : NULL;
    if (!value && (decl->modifiers & MODIFIER_LAZY))
        stored = emit_none(out, type);
    if (variable_is_global(lowering, decl)) {
        declare_global(out, decl, stored);
        return;
    }
    Holding holding = capture_holding(lowering, decl);
    if (stored && holding == HOLDS_VALUE) {
        variable_bind(out, decl, HOLDS_VALUE, stored);
        value_keep_alive(out, stored);
        return;
    }
    Value *initial = stored ? stored : emit(out, OP_PLACEHOLDER, type, NO_VALUES);
    Variable *variable;
    if (holding == HOLDS_BOX) {
        Value *box = emit(out, OP_ALLOC_BOX, lower_type(out, capture_type(lowering, decl)), VALUES(initial));
        variable = variable_bind(out, decl, HOLDS_BOX, box);
        value_keep_alive(out, box);
    } else {
        variable = variable_bind(out, decl, HOLDS_ADDRESS, emit_temporary(out, initial));
    }
    if (!stored)
        variable->tracked = flow_track(out, decl);
}

Variable *variable_find(Emitter *out, Decl *decl) {
    Variable *variable = map_get(&out->variables, decl);
    if (variable)
        return variable;
    const Type *type = lower_type(out, capture_type(out->lowering, decl));
    if (variable_is_static_self(out->lowering, decl))
        return arena_copy(out->arena, &(Variable){.value = emit_metatype(out, type->base)}, sizeof(Variable));
    Diagnostic *error = diag_error(out->lowering->module->log, out->builder.site->span,
                                   "'%s' is captured where it is not yet declared", decl->name);
    diag_note(error, decl->span, "it is declared here");
    return variable_bind(out, decl, capture_holding(out->lowering, decl),
                         emit(out, OP_PLACEHOLDER, type, NO_VALUES));
}

void variables_append_captures(Emitter *out, const Decl *decl, ValueList *arguments) {
    DeclList captures = captures_of(out->lowering, decl);
    FOR_EACH (captured, captures) {
        const Variable *variable = variable_find(out, captured);
        flow_note_use(out, variable->tracked);
        Value *value = variable->value;
        if (variable->holding == HOLDS_ADDRESS && capture_holding(out->lowering, captured) == HOLDS_VALUE)
            value = build_load(&out->builder, value, 0);
        VECTOR_PUSH(out->arena, arguments, value);
    }
}

/* `_Weak` has the functions `_makeWeak` and `_loadWeak`, and likewise for the other kinds of storage. */
static Value *call_reference_support(Emitter *out, Decl *decl, const char *verb, const Type *referent,
                                     Value *value) {
    const char *kind = storage_type(out->lowering->checker, decl)->nominal->name + 1;
    Module *module = out->lowering->module;
    if (!module->watches_counts.start && source_is_users(module->sources, decl->span))
        module->watches_counts = decl->span;
    return call_library(out, arena_format(out->arena, "_%s%s", verb, kind), TYPES(referent), VALUES(value));
}

Value *variable_wrap(Emitter *out, Decl *decl, Value *value) {
    if (decl->modifiers & (MODIFIER_WEAK | MODIFIER_UNOWNED)) {
        const Type *wrapped = type_wrapped(out->types, value->type);
        return call_reference_support(out, decl, "make", wrapped ? wrapped : value->type, value);
    }
    return decl->modifiers & MODIFIER_LAZY ? emit_some(out, value) : value;
}

Value *variable_unwrap(Emitter *out, Decl *decl, Value *stored) {
    return call_reference_support(out, decl, "load", stored->type->arguments.items[0], stored);
}
