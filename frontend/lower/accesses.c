/* accesses.c: reads, writes and modifies places. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/flow_checks.h"
#include "frontend/lower/places.h"

const char forced_nil_message[] = "Unexpectedly found nil while unwrapping an Optional value";

/* Whether it is memory that no code has to run to reach. */
static bool is_plain_memory(const Place *place) {
    while (place->kind == PLACE_FIELD || place->kind == PLACE_ELEMENT)
        place = place->base;
    return place->kind == PLACE_ADDRESS;
}

static Value *project(Emitter *out, const Place *place, Value *base) {
    out->builder.site = place->site;
    if (place->kind == PLACE_FIELD)
        return emit_projection(out, OP_FIELD_ADDR, base, place->index);
    if (place->kind == PLACE_FORCED)
        return emit_force(out, base, forced_nil_message);
    Value *buffer = emit(out, OP_LOAD_BORROW, base->type->base, VALUES(base));
    return emit(out, OP_BUFFER_ELEMENT_ADDR, type_address(out->types, place->type),
                VALUES(buffer, place->value));
}

static void note_use(Emitter *out, const Place *place) {
    out->builder.site = place->site;
    flow_note_use(out, place->tracked);
}

static Value *address_to_read(Emitter *out, const Place *place) {
    note_use(out, place);
    if (place->kind != PLACE_ADDRESS)
        return project(out, place, address_to_read(out, place->base));
    if (place->is_shared)
        emit(out, OP_CHECK_ACCESS, NULL, VALUES(place->value));
    return place->value;
}

/* The result of a `modify` accessor is valid until the end of the current scope. */
static Value *call_accessor(Emitter *out, const Place *place, Entry entry, Value *new_value) {
    Reference reference = place->reference;
    reference.entry = entry;
    Value *self = NULL;
    if (place->base) {
        const Type *wanted = reference_shape(out->lowering, out->function->signature, reference).self;
        self = wanted && wanted->kind == TYPE_ADDRESS ? place_modify(out, place->base, false)
                                                      : place_read(out, place->base);
    }
    ValueList arguments = {0};
    FOR_EACH (index, place->indices)
        VECTOR_PUSH(out->arena, &arguments, index);
    if (new_value)
        VECTOR_PUSH(out->arena, &arguments, new_value);
    out->builder.site = place->site;
    return call_reference(out, reference, self, arguments);
}

static Value *read_accessors(Emitter *out, const Place *place) {
    Decl *decl = place->reference.decl;
    if (storage_has_observers(decl) && !(decl->modifiers & MODIFIER_LAZY) &&
        !reference_is_dynamic(out, place->reference))
        return place_read(out, place_under_observers(out, place->reference, place->base));
    Cleanup *scope = out->cleanups;
    Value *value = call_accessor(out, place, ENTRY_GET, NULL);
    scope_leave(out, scope);
    return value;
}

Value *place_read(Emitter *out, Place *place) {
    if (is_plain_memory(place))
        return build_load(&out->builder, address_to_read(out, place), 0);
    if (place->kind == PLACE_ACCESSORS)
        return read_accessors(out, place);
    Value *base = place->base ? place_read(out, place->base) : NULL;
    note_use(out, place);
    switch (place->kind) {
    case PLACE_FIELD: return emit_projection(out, OP_EXTRACT, base, place->index);
    case PLACE_FORCED: return emit_force(out, base, forced_nil_message);
    case PLACE_WRAPPED: return variable_unwrap(out, place->variable, base);
    case PLACE_KEY_PATH: return emit_key_path_read(out, base, place->value);
    case PLACE_ELEMENT: {
        const Type *address = type_address(out->types, place->type);
        return build_load(&out->builder,
                          emit(out, OP_BUFFER_ELEMENT_ADDR, address, VALUES(base, place->value)), 0);
    }
    default: return place->value;
    }
}

bool storage_is_simply_observed(Lowering *lowering, Decl *storage) {
    Decl *observer = storage->accessors[ACCESSOR_DID_SET];
    if (!observer || storage->accessors[ACCESSOR_WILL_SET] || (storage->modifiers & MODIFIER_LAZY))
        return false;
    if (!captures_is_local_code(lowering, storage)) {
        check_function_body(lowering->checker, observer);
        captures_analyze_function(lowering, observer);
    }
    return !variable_is_mentioned(lowering, VECTOR_LAST(&observer->parameters));
}

static bool has_modify(Emitter *out, Reference reference) {
    Decl *decl = reference.decl;
    if (reference_is_dynamic(out, reference) || decl->accessors[ACCESSOR_MODIFY])
        return true;
    if (storage_has_observers(decl))
        return storage_is_simply_observed(out->lowering, decl);
    return decl->modifiers & MODIFIER_LAZY;
}

static Value *begin_shared_access(Emitter *out, Value *address, bool is_brief) {
    if (is_brief) {
        emit(out, OP_CHECK_ACCESS, NULL, VALUES(address));
    } else {
        Value *token = emit(out, OP_BEGIN_ACCESS, type_known(out->types, KNOWN_INT), VALUES(address));
        cleanup_push_instruction(out, OP_END_ACCESS, token);
    }
    return address;
}

/* The same place with its base accessed once, around all that is done to it. */
static Place *pin_base(Emitter *out, const Place *place) {
    Place *pinned = arena_copy(out->arena, place, sizeof *place);
    if (place->kind == PLACE_ACCESSORS && place->base) {
        Reference setter = place->reference;
        setter.entry = ENTRY_SET;
        const Type *self = reference_shape(out->lowering, out->function->signature, setter).self;
        bool mutates = self && self->kind == TYPE_ADDRESS;
        pinned->base =
            place_of(out, mutates ? place_modify(out, place->base, false) : place_read(out, place->base));
    } else if (place->kind == PLACE_KEY_PATH) {
        pinned->base = place_of(out, place_modify(out, place->base, false));
    }
    return pinned;
}

static Value *modify_by_writeback(Emitter *out, const Place *place) {
    Place *pinned = pin_base(out, place);
    Value *value = place_read(out, pinned);
    Value *slot = build_alloc_stack(&out->builder, value->type);
    build_store(&out->builder, value, slot, INST_INIT);
    Cleanup *writeback = cleanup_push(out, CLEANUP_WRITEBACK);
    writeback->place = pinned;
    writeback->value = slot;
    return slot;
}

void place_call_did_set(Emitter *out, const Place *place) {
    Place observed = *place;
    observed.reference.is_direct = true;
    call_accessor(out, &observed, ENTRY_DID_SET, emit(out, OP_PLACEHOLDER, place->type, NO_VALUES));
}

/* An error skips the `didSet` of a property that is modified in place. An accessor cannot tell that one was
 * thrown, so its work is written out. */
static bool may_skip_did_set(Emitter *out, Reference reference) {
    return out->on_throw && decl_container(reference.decl) && !reference_is_dynamic(out, reference) &&
           storage_is_simply_observed(out->lowering, reference.decl);
}

static Value *modify_observed(Emitter *out, const Place *place) {
    Place *pinned = pin_base(out, place);
    cleanup_push(out, CLEANUP_DID_SET)->place = pinned;
    return place_modify(out, place_under_observers(out, pinned->reference, pinned->base), false);
}

/* Without noting a use of the place itself, which may be about to get its first value. */
static Value *address_to_write(Emitter *out, Place *place, bool is_brief) {
    switch (place->kind) {
    case PLACE_VALUE: return emit_temporary(out, place->value);
    case PLACE_ADDRESS:
        out->builder.site = place->site;
        return place->is_shared ? begin_shared_access(out, place->value, is_brief) : place->value;
    case PLACE_FIELD:
    case PLACE_FORCED:
    case PLACE_ELEMENT: return project(out, place, place_modify(out, place->base, is_brief));
    default:
        if (place->kind == PLACE_ACCESSORS && may_skip_did_set(out, place->reference))
            return modify_observed(out, place);
        if (place->kind == PLACE_ACCESSORS && has_modify(out, place->reference))
            return call_accessor(out, place, ENTRY_MODIFY, NULL);
        return modify_by_writeback(out, place);
    }
}

Value *place_modify(Emitter *out, Place *place, bool is_brief) {
    out->builder.site = place->site;
    (place->kind == PLACE_VALUE ? flow_note_use : flow_note_modification)(out, place->tracked);
    return address_to_write(out, place, is_brief);
}

static bool has_setter(Emitter *out, Reference reference) {
    const Decl *decl = reference.decl;
    return decl->accessors[ACCESSOR_SET] || !decl->accessors[ACCESSOR_MODIFY] ||
           reference_is_dynamic(out, reference);
}

static void write_memory(Emitter *out, Place *place, Value *value) {
    Value *address = address_to_write(out, place, true);
    Inst *store = build_store(&out->builder, convert_value(out, value, address->type->base), address, 0);
    out->builder.site = place->site;
    flow_note_assignment(out, place->tracked, ir_defined_by(address, OP_REF_FIELD_ADDR) ? store : NULL);
}

static void write_elements(Emitter *out, const Place *tuple, Value *value) {
    const Inst *literal = ir_defined_by(value, OP_AGGREGATE);
    FOR_EACH (element, tuple->elements)
        place_write(out, element,
                    literal ? ir_operand(literal, element_index)
                            : emit_projection(out, OP_EXTRACT, value, element_index));
}

void place_write(Emitter *out, Place *place, Value *value) {
    Cleanup *scope = out->cleanups;
    if (place->kind == PLACE_TUPLE)
        write_elements(out, place, value);
    else if (place->kind == PLACE_WRAPPED)
        place_write(out, place->base, variable_wrap(out, place->variable, value));
    else if (place->kind == PLACE_KEY_PATH)
        emit_key_path_write(out, place_modify(out, place->base, false), place->value, value);
    else if (place->kind == PLACE_ACCESSORS && has_setter(out, place->reference))
        call_accessor(out, place, ENTRY_SET, value);
    else if (place->kind != PLACE_DISCARD)
        write_memory(out, place, value);
    scope_leave(out, scope);
}
