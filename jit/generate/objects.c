/* objects.c: allocates objects, from the free lists in line where it can, and finds their fields. */
#include "jit/generate/emitter.h"

#include "runtime/state.h"

bool generate_uses_pools(const Emitter *emitter, const Term *term, uint32_t size) {
    JitOptions options = emitter->generator->options;
    return !emitter->is_cold && !options.counts && !options.collects_garbage &&
           term->type_index != APUS_NONE && size && size <= APUS_POOLED_SIZE_LIMIT;
}

/* Lists and links are accessed as headers, so that GCC knows that no Swift value changes. */
static Expr free_list(Emitter *emitter, uint32_t size) {
    return gcc_at(emitter->gcc, emitter->generator->state, offsetof(ApusState, free_lists) + size,
                  SCALAR_HEADER);
}

void generate_free_pooled(Emitter *emitter, Expr object, uint32_t size) {
    gcc_assign(emitter->gcc, generate_header(emitter, object), free_list(emitter, size));
    gcc_assign(emitter->gcc, free_list(emitter, size), object);
}

static Expr allocate_by_runtime(Emitter *emitter, const Term *term) {
    return generate_runtime_value(emitter, "apus_allocate", SCALAR_POINTER,
                                  EXPRS(generate_term_descriptor(emitter, term)));
}

static Expr allocate_pooled(Emitter *emitter, const Term *term, uint32_t size) {
    Gcc *gcc = emitter->gcc;
    Expr object = gcc_local(gcc, SCALAR_POINTER);
    gcc_assign(gcc, object, free_list(emitter, size));
    GccBlock *after = gcc_if(gcc, object);
    gcc_assign(gcc, free_list(emitter, size), generate_header(emitter, object));
    gcc_assign(gcc, generate_header(emitter, object), generate_integer(emitter, term->type_index));
    after = gcc_else(gcc, after);
    gcc_assign(gcc, object, allocate_by_runtime(emitter, term));
    gcc_join(gcc, after);
    return object;
}

Expr generate_allocate(Emitter *emitter, const Term *term, uint32_t size, uint32_t flags) {
    if ((flags & INST_ON_STACK) && size && term->type_index != APUS_NONE) {
        Expr object = generate_slot_of_size(emitter, size);
        gcc_assign(emitter->gcc, generate_header(emitter, object),
                   generate_integer(emitter, term->type_index | APUS_IS_ON_STACK));
        return object;
    }
    return generate_uses_pools(emitter, term, size) ? allocate_pooled(emitter, term, size)
                                                    : allocate_by_runtime(emitter, term);
}

Expr generate_boxed(Emitter *emitter, const Term *term, Datum content, uint32_t flags) {
    const Shape *shape = generate_shape(emitter, content.type);
    Expr box =
        generate_allocate(emitter, term, shape->is_fixed ? layout_object_size(shape->layout) : 0, flags);
    generate_store(emitter, gcc_offset(emitter->gcc, box, sizeof(ApusObject)), content);
    return box;
}

void generate_alloc_box(Emitter *emitter, Inst *inst) {
    const Term *term = tables_term(&emitter->generator->tables, inst->result->type);
    generate_result(emitter, inst,
                    generate_boxed(emitter, term, generate_operand(emitter, inst, 0), inst->flags));
}

void generate_project_box(Emitter *emitter, Inst *inst) {
    generate_result(emitter, inst,
                    gcc_offset(emitter->gcc, generate_scalar(emitter, inst, 0), sizeof(ApusObject)));
}

Instance generate_instance(Emitter *emitter, const Term *term, TypeList fields, uint32_t prefix) {
    Instance instance = {.term = term, .fields = fields};
    Layout record = layout_begin_record(prefix);
    FOR_EACH (field, fields) {
        const Shape *shape = generate_shape(emitter, field);
        if (!shape->is_fixed)
            return instance;
        VECTOR_PUSH(emitter->arena, &instance.offsets, layout_append(&record, shape->layout));
    }
    instance.size = layout_end_record(record).size;
    return instance;
}

Datum generate_instance_field(Emitter *emitter, const Instance *instance, Expr object, uint32_t index) {
    Expr offset = index < instance->offsets.count ? generate_integer(emitter, instance->offsets.items[index])
                                                  : generate_field_offset(emitter, instance->term, index);
    return datum_at(instance->fields.items[index], gcc_advance(emitter->gcc, object, offset));
}

const Instance *generate_class_instance(Emitter *emitter, const Type *type) {
    Generator *generator = emitter->generator;
    const Instance *known = map_get(&generator->instances, type);
    if (known)
        return known;
    TypeList fields = {0};
    for (uint32_t i = 0; i < type_field_count(emitter->types, type); i++)
        VECTOR_PUSH(emitter->arena, &fields, type_field(emitter->types, type, i));
    Instance instance =
        generate_instance(emitter, tables_term(&generator->tables, type), fields, sizeof(ApusObject));
    known = arena_copy(emitter->arena, &instance, sizeof instance);
    map_put(emitter->arena, &generator->instances, type, known);
    return known;
}

void generate_alloc_ref(Emitter *emitter, Inst *inst) {
    const Instance *instance =
        inst->operand_count ? NULL : generate_class_instance(emitter, inst->result->type);
    bool is_in_line =
        instance && instance->size &&
        ((inst->flags & INST_ON_STACK) || generate_uses_pools(emitter, instance->term, instance->size));
    if (!is_in_line) {
        Expr type =
            instance ? generate_term_descriptor(emitter, instance->term) : generate_scalar(emitter, inst, 0);
        generate_result(
            emitter, inst,
            generate_runtime_value(emitter, "apus_allocate_instance", SCALAR_POINTER, EXPRS(type)));
        return;
    }
    Expr object = generate_allocate(emitter, instance->term, instance->size, inst->flags);
    FOR_EACH (field, instance->fields)
        if (!type_is_trivial(emitter->types, field))
            generate_clear(emitter, generate_instance_field(emitter, instance, object, field_index));
    generate_result(emitter, inst, object);
}

void generate_ref_field_addr(Emitter *emitter, Inst *inst) {
    const Instance *instance = generate_class_instance(emitter, ir_operand(inst, 0)->type);
    generate_result(
        emitter, inst,
        generate_instance_field(emitter, instance, generate_scalar(emitter, inst, 0), inst->index).address);
}

void generate_abandon_ref(Emitter *emitter, Inst *inst) {
    Expr header = generate_header(emitter, generate_scalar(emitter, inst, 0));
    gcc_assign(emitter->gcc, header,
               gcc_binary_constant(emitter->gcc, OPERATOR_OR, header, APUS_SKIPS_DEINIT));
}
