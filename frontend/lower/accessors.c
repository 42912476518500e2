/* accessors.c: the accessors that observers and `lazy` imply. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/functions.h"
#include "frontend/lower/places.h"

static Value *call_entry(Emitter *out, Reference reference, Entry entry, Value *self, ValueList arguments) {
    reference.entry = entry;
    reference.is_direct = true;
    return call_reference(out, reference, self, arguments);
}

static Value *emit_lazy_getter(Emitter *out, Decl *variable, Place *base) {
    Decl *binding = variable->binding;
    if (!captures_is_local_code(out->lowering, variable)) {
        check_binding(out->lowering->checker, binding);
        captures_analyze_value(out->lowering, binding->value, binding->self);
    }
    if (base)
        variable_bind(out, binding->self, base->kind == PLACE_ADDRESS ? HOLDS_ADDRESS : HOLDS_VALUE,
                      base->value);
    Place *memory = place_of_memory(out, variable, base);
    Target *missing = target_new(out, NULL);
    target_jump(out, out->on_return, emit_unwrap(out, place_read(out, memory), missing));
    target_resume(out, missing);
    Value *value = lower_expr(out, binding->value);
    place_write(out, memory, emit_some(out, value));
    return value;
}

static void emit_setter(Emitter *out, Reference reference, Value *self, Place *base) {
    Decl *variable = reference.decl;
    bool is_lazy = variable->modifiers & MODIFIER_LAZY;
    Value *new_value = out->function->parameters.items[self != NULL];
    Place *held =
        is_lazy ? place_of_memory(out, variable, base) : place_under_observers(out, reference, base);
    Value *old_value = NULL;
    if (storage_is_simply_observed(out->lowering, variable))
        old_value = emit(out, OP_PLACEHOLDER, new_value->type, NO_VALUES);
    else if (variable->accessors[ACCESSOR_DID_SET])
        old_value = is_lazy ? call_entry(out, reference, ENTRY_GET, self, NO_VALUES) : place_read(out, held);
    value_keep_alive(out, new_value);
    if (variable->accessors[ACCESSOR_WILL_SET])
        call_entry(out, reference, ENTRY_WILL_SET, self, VALUES(new_value));
    place_write(out, held, is_lazy ? emit_some(out, new_value) : new_value);
    if (old_value)
        call_entry(out, reference, ENTRY_DID_SET, self, VALUES(old_value));
}

/* Of a lazy variable, or of one whose only observer ignores the old value. */
static void emit_modify(Emitter *out, Reference reference, Value *self, Place *base) {
    Cleanup *scope = out->cleanups;
    bool is_lazy = reference.decl->modifiers & MODIFIER_LAZY;
    Value *address;
    if (is_lazy) {
        call_entry(out, reference, ENTRY_GET, self, NO_VALUES);
        Value *optional = place_modify(out, place_of_memory(out, reference.decl, base), false);
        address = emit_force(out, optional, forced_nil_message);
    } else {
        address = place_modify(out, place_under_observers(out, reference, base), false);
    }
    emit(out, OP_YIELD, NULL, VALUES(address));
    scope_leave(out, scope);
    if (!is_lazy)
        call_entry(out, reference, ENTRY_DID_SET, self,
                   VALUES(emit(out, OP_PLACEHOLDER, address->type->base, NO_VALUES)));
}

void emit_implied_accessor(Emitter *out, Reference reference, Value *self) {
    Place *base = self ? place_of(out, self) : NULL;
    Value *result = NULL;
    if (reference.entry == ENTRY_GET) {
        result = emit_lazy_getter(out, reference.decl, base);
    } else if (reference.entry == ENTRY_SET) {
        emit_setter(out, reference, self, base);
        result = build_void(&out->builder);
    } else {
        emit_modify(out, reference, self, base);
    }
    target_jump(out, out->on_return, result);
}
