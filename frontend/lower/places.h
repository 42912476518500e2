/* places.h: things that can be read, assigned or modified in place.
 *
 * Making a place evaluates its indices and the objects it goes through. Nothing is accessed until it is read,
 * written or modified, which gives Swift's order: all arguments first, then their accesses. */
#pragma once

#include "frontend/lower/emitter.h"

typedef enum PlaceKind {
    PLACE_VALUE,     /* `value` */
    PLACE_ADDRESS,   /* the memory at `value` */
    PLACE_FIELD,     /* field `index` of the struct or tuple in `base` */
    PLACE_FORCED,    /* the payload of the optional in `base` */
    PLACE_ELEMENT,   /* element `value` of the buffer in `base` */
    PLACE_WRAPPED,   /* the weak or unowned `variable`, whose memory is `base` */
    PLACE_ACCESSORS, /* `reference` with `indices`, of `base` if it is a member */
    PLACE_KEY_PATH,  /* `base[keyPath: value]` */
    PLACE_TUPLE,     /* `elements`, which can only be assigned */
    PLACE_DISCARD,
} PlaceKind;

struct Place {
    PlaceKind kind;
    const Type *type;
    Place *base;
    Value *value;
    uint32_t index;
    Decl *variable; /* that it is the storage of, if any */
    Reference reference;
    ValueList indices;
    VECTOR(Place *) elements;
    const Site *site;
    Tracked tracked;
    bool is_shared; /* others may reach this memory, so accesses are checked at run time */
};

/* An optional chain inside a place that `is_mutated` begins its access at once, in the current scope. */
Place *lower_place(Emitter *out, Expr *expr, bool is_mutated);
/* The base of a member, as the access that `reference` names needs it. NULL if it takes no `self`. */
Place *lower_receiver(Emitter *out, Expr *base, Reference reference, bool is_mutated);
/* Of a value, or of the memory at an address. */
Place *place_of(Emitter *out, Value *value);
/* A variable or subscript, by whatever means its declaration calls for. */
Place *place_of_storage(Emitter *out, Reference reference, Place *base, ValueList indices);
/* The memory of a stored variable, as its memory's type, past any observers. */
Place *place_of_memory(Emitter *out, Decl *variable, Place *base);
/* What an observed variable holds its value in: its memory, or the property that it overrides. */
Place *place_under_observers(Emitter *out, Reference reference, Place *base);
/* The number or truth that a global `let` is, which then needs no memory. Otherwise NULL. */
Expr *global_constant(Emitter *out, Decl *variable);
Value *emit_global_address(Emitter *out, Global *global);

Value *place_read(Emitter *out, Place *place);
void place_write(Emitter *out, Place *place, Value *value);
/* The address is valid until the end of the current scope, which writes it back. An access that `is_brief`
 * runs no other code meanwhile. */
Value *place_modify(Emitter *out, Place *place, bool is_brief);
/* Of a variable whose `didSet` ignores the old value. */
void place_call_did_set(Emitter *out, const Place *place);
/* Whether all that observes the variable is a `didSet` that ignores the old value. */
bool storage_is_simply_observed(Lowering *lowering, Decl *storage);

extern const char forced_nil_message[];
