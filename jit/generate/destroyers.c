/* destroyers.c: for each type of object that hot code releases, a routine that frees it and what it holds.
 *
 * Only the common case is spelled out: an object from a free list, of just the static type, without a deinit
 * and not too deep. The runtime does the rest, in the same order. */
#include "jit/generate/emitter.h"

#include "runtime/object.h"

/* The last bounds the types that hold ever larger types. */
enum { DEEPEST_RECURSION = 200, MOST_OWNERS = 12, LARGEST_TYPE_DESTROYED = 12 };

/* One kind of object that a reference can point to: a class, a box, or the cell of one case. */
typedef VECTOR(Instance) InstanceList;

static Routine *find_destroyer(Emitter *emitter, const Type *type);

/* The helper that releases an enum in line starts its depth anew, so a destroyer must not call one. */
static bool is_plain(Emitter *emitter, const Instance *instance) {
    uint32_t owner_count = 0;
    FOR_EACH (field, instance->fields) {
        if (type_is_address_only(emitter->types, field))
            return false;
        FOR_EACH (owner, generate_shape(emitter, field)->owners)
            if (owner.is_enum || ++owner_count > MOST_OWNERS)
                return false;
    }
    return generate_uses_pools(emitter, instance->term, instance->size);
}

static void add_if_plain(Emitter *emitter, InstanceList *list, Instance instance) {
    if (is_plain(emitter, &instance))
        VECTOR_PUSH(emitter->arena, list, instance);
}

static Instance holder_of(Emitter *emitter, const Term *term, const Type *content) {
    TypeList fields = {0};
    VECTOR_PUSH(emitter->arena, &fields, content);
    return generate_instance(emitter, term, fields, sizeof(ApusObject));
}

static InstanceList plain_instances(Emitter *emitter, const Type *type) {
    Tables *tables = &emitter->generator->tables;
    InstanceList list = {0};
    if (type->kind != TYPE_NOMINAL || !type_is_concrete(type))
        return list;
    if (type_builtin(type) == BUILTIN_BOX)
        add_if_plain(emitter, &list, holder_of(emitter, tables_term(tables, type), type->arguments.items[0]));
    if (type_is_class(type) && !type_has_deinit(emitter->types, type))
        add_if_plain(emitter, &list, *generate_class_instance(emitter, type));
    for (uint32_t i = 0; type->nominal->kind == NOMINAL_ENUM && i < type_field_count(emitter->types, type);
         i++)
        if (shape_case_is_indirect(&emitter->generator->shapes, type, i))
            add_if_plain(
                emitter, &list,
                holder_of(emitter, tables_cell_term(tables, type, i), type_field(emitter->types, type, i)));
    return list;
}

static bool is_buffer_of_trivial(Emitter *emitter, const Type *type) {
    return type_builtin(type) == BUILTIN_BUFFER && type_is_concrete(type) &&
           type_is_trivial(emitter->types, type->arguments.items[0]);
}

static void destroy_at_depth(Emitter *emitter, const Type *type, Expr object, Expr depth) {
    const Routine *destroyer = find_destroyer(emitter, type);
    if (destroyer)
        gcc_call(emitter->gcc, destroyer->handle, EXPRS(object, depth));
    else if (is_buffer_of_trivial(emitter, type))
        generate_runtime(emitter, "apus_buffer_destroy_trivial",
                         EXPRS(object, generate_size(emitter, type->arguments.items[0])));
    else
        generate_runtime(emitter, "apus_destroy", EXPRS(object));
}

/* The object's own memory goes first, so that the free list hands a tree out again in one piece. The last
 * reference is followed by looping, so a list takes no stack. */
static void destroy_instance(Emitter *emitter, const Type *type, const Instance *instance, Expr object,
                             GccBlock *again) {
    Gcc *gcc = emitter->gcc;
    VECTOR(Owner) owners = {0};
    ExprList references = {0};
    FOR_EACH (field, instance->fields) {
        Datum place = generate_instance_field(emitter, instance, object, field_index);
        const Shape *shape = generate_shape(emitter, field);
        FOR_EACH (owner, shape->owners) {
            VECTOR_PUSH(emitter->arena, &owners, owner);
            VECTOR_PUSH(
                emitter->arena, &references,
                gcc_hold(gcc, generate_piece_at(emitter, place.address, shape->pieces.items[owner.piece])));
        }
    }
    generate_free_pooled(emitter, object, instance->size);
    FOR_EACH (owner, owners) {
        Expr reference = references.items[owner_index];
        GccBlock *after = generate_if_last_release(emitter, owner, reference);
        if (owner_index + 1 == owners.count && owner.type == type) {
            gcc_assign(gcc, object, reference);
            gcc_jump(gcc, again);
            gcc_enter(gcc, after);
        } else {
            destroy_at_depth(emitter, owner.type, reference,
                             gcc_binary_constant(gcc, OPERATOR_ADD, emitter->parameters.items[1], 1));
            gcc_join(gcc, after);
        }
    }
    gcc_return(gcc, NO_EXPRS);
}

static void generate_destroyer(Emitter *emitter, const Routine *routine) {
    Gcc *gcc = emitter->gcc;
    Expr object = gcc_local(gcc, SCALAR_POINTER);
    gcc_assign(gcc, object, emitter->parameters.items[0]);
    GccBlock *again = gcc_block(gcc);
    GccBlock *general = gcc_block(gcc);
    gcc_branch(gcc, gcc_binary_constant(gcc, OPERATOR_LESS, emitter->parameters.items[1], DEEPEST_RECURSION),
               again, general);
    gcc_enter(gcc, again);
    InstanceList instances = plain_instances(emitter, routine->type);
    FOR_EACH (instance, instances) {
        int64_t released = (int64_t)instance.term->type_index - APUS_ONE_REFERENCE;
        GccBlock *other =
            gcc_if(gcc, gcc_binary_constant(gcc, OPERATOR_EQUAL, generate_header(emitter, object), released));
        destroy_instance(emitter, routine->type, &instance, object, again);
        gcc_enter(gcc, other);
    }
    gcc_join(gcc, general);
    generate_runtime(emitter, "apus_destroy", EXPRS(object));
    gcc_return(gcc, NO_EXPRS);
}

static Routine *find_destroyer(Emitter *emitter, const Type *type) {
    Routine request = {.emit = generate_destroyer, .type = type};
    Routine *routine = generator_find(emitter->generator, request);
    if (routine || type->size > LARGEST_TYPE_DESTROYED || !plain_instances(emitter, type).count)
        return routine;
    return generator_add(emitter->generator, request,
                         arena_format(emitter->arena, "destroy %s", type->nominal->name),
                         (Prototype){.parameters = SCALARS(SCALAR_POINTER, SCALAR_INT64)}, (Span){0});
}

void generate_destroy(Emitter *emitter, const Type *type, Expr object) {
    destroy_at_depth(emitter, type, object, generate_integer(emitter, 0));
}
