/* arrays.c: builds an array from values: as data if they are all constants, and else one store at a time. */
#include "frontend/lower/code.h"

typedef struct Image {
    Arena *arena;
    VECTOR(char) bytes;
    uint32_t scalar_size; /* all scalars must have the same, so that there is no padding */
} Image;

static bool append_scalar(Image *image, const Inst *constant) {
    Builtin builtin = type_builtin(constant->result->type);
    uint32_t size = builtin == BUILTIN_BOOL ? 1 : builtin_number_size(builtin);
    if (image->scalar_size && image->scalar_size != size)
        return false;
    image->scalar_size = size;
    float single = builtin == BUILTIN_FLOAT ? (float)constant->real : 0;
    const void *source = builtin == BUILTIN_FLOAT ? (const void *)&single : (const void *)&constant->integer;
    for (uint32_t i = 0; i < size; i++)
        VECTOR_PUSH(image->arena, &image->bytes, ((const char *)source)[i]);
    return true;
}

static bool append_constant(Image *image, const Value *value) {
    if (ir_defined_by(value, OP_INTEGER) || ir_defined_by(value, OP_REAL))
        return append_scalar(image, value->inst);
    const Inst *aggregate = ir_defined_by(value, OP_AGGREGATE);
    if (!aggregate || !aggregate->operand_count)
        return false;
    for (uint32_t i = 0; i < aggregate->operand_count; i++)
        if (!append_constant(image, ir_operand(aggregate, i)))
            return false;
    return true;
}

static Value *emit_constant_buffer(Emitter *out, const Type *type, ValueList elements) {
    Image image = {.arena = out->arena};
    FOR_EACH (element, elements)
        if (!append_constant(&image, element))
            return NULL;
    Inst *inst = build(&out->builder, OP_BUFFER_LITERAL, type, NO_VALUES);
    inst->text =
        (Text){arena_copy(out->lowering->arena, image.bytes.items, image.bytes.count), image.bytes.count};
    return inst->result;
}

static Value *emit_filled_buffer(Emitter *out, const Type *type, ValueList elements) {
    Value *count = emit_int(out, elements.count);
    Value *buffer = emit(out, OP_BUFFER_ALLOCATE, type, VALUES(count));
    const Type *address = type_address(out->types, type->arguments.items[0]);
    FOR_EACH (value, elements) {
        Value *slot = emit(out, OP_BUFFER_ELEMENT_ADDR, address, VALUES(buffer, emit_int(out, value_index)));
        build_store(&out->builder, value, slot, INST_INIT);
    }
    return emit(out, OP_BUFFER_SET_COUNT, type, VALUES(buffer, count));
}

Value *emit_array(Emitter *out, const Type *element, ValueList elements) {
    const Type *array = type_array(out->types, element);
    const Type *type = type_field(out->types, array, 0);
    Value *buffer = elements.count ? emit_constant_buffer(out, type, elements)
                                   : emit(out, OP_BUFFER_EMPTY, type, NO_VALUES);
    return emit(out, OP_AGGREGATE, array, VALUES(buffer ? buffer : emit_filled_buffer(out, type, elements)));
}
