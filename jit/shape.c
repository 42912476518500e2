/* shape.c: works out shapes by the rules in base/layout.h, which the runtime follows too. */
#include "jit/shape.h"

static void add_piece(Shapes *shapes, Shape *shape, uint32_t offset, Scalar scalar, bool is_punned) {
    VECTOR_PUSH(shapes->arena, &shape->pieces, (Piece){offset, scalar, is_punned});
}

static void shape_pointer(Shapes *shapes, Shape *shape) {
    shape->layout = layout_reference();
    add_piece(shapes, shape, 0, SCALAR_POINTER, false);
}

static void shape_reference(Shapes *shapes, Shape *shape, const Type *type, bool may_be_no_address) {
    shape_pointer(shapes, shape);
    VECTOR_PUSH(shapes->arena, &shape->owners, (Owner){.type = type, .may_be_no_address = may_be_no_address});
}

static void shape_existential(Shapes *shapes, Shape *shape) {
    shape_pointer(shapes, shape);
    shape->layout = layout_existential();
    for (uint32_t word = 1; word <= LAYOUT_EXISTENTIAL_WORDS; word++)
        add_piece(shapes, shape, word * LAYOUT_WORD, SCALAR_UINT64, true);
}

static void shape_builtin(Shapes *shapes, Shape *shape, const Type *type) {
    Builtin builtin = type_builtin(type);
    if (builtin >= BUILTIN_BUFFER) {
        shape_reference(shapes, shape, type, builtin == BUILTIN_REFERENCE);
        return;
    }
    Scalar scalar = builtin == BUILTIN_BOOL ? SCALAR_UINT8 : SCALAR_INT8 + (builtin - BUILTIN_INT8);
    shape->layout = builtin == BUILTIN_BOOL ? layout_bool() : layout_scalar(scalar_size(scalar));
    add_piece(shapes, shape, 0, scalar, false);
}

static void include(Shapes *shapes, Shape *shape, const Shape *part, uint32_t offset) {
    FOR_EACH (owner, part->owners) {
        owner.piece += shape->pieces.count;
        VECTOR_PUSH(shapes->arena, &shape->owners, owner);
    }
    FOR_EACH (piece, part->pieces)
        add_piece(shapes, shape, offset + piece.offset, piece.scalar, piece.is_punned);
}

static bool shape_record(Shapes *shapes, Shape *shape, const Type *type) {
    Layout record = layout_begin_record(0);
    uint32_t count = type_field_count(shapes->types, type);
    for (uint32_t i = 0; i < count; i++) {
        const Shape *field = shape_of(shapes, type_field(shapes->types, type, i));
        if (!field->is_fixed)
            return false;
        Member member = {layout_append(&record, field->layout), shape->pieces.count};
        VECTOR_PUSH(shapes->arena, &shape->members, member);
        include(shapes, shape, field, member.offset);
    }
    shape->layout = layout_end_record(record);
    return true;
}

bool shape_case_is_indirect(Shapes *shapes, const Type *type, uint32_t index) {
    Field field = nominal_fields(shapes->types, type->nominal).items[index];
    return field.is_indirect && field.type;
}

const Shape *shape_of_case(Shapes *shapes, const Type *type, uint32_t index) {
    if (!shape_case_is_indirect(shapes, type, index)) {
        const Type *payload = type_field(shapes->types, type, index);
        return payload ? shape_of(shapes, payload) : NULL;
    }
    Shape *cell = ARENA_NEW(shapes->arena, Shape);
    cell->is_fixed = true;
    shape_reference(shapes, cell, type, false);
    return cell;
}

/* The payloads overlap in words as wide as the enum is aligned. A word that is the same scalar in every case
 * that uses it keeps that type. */
static void overlay_payloads(Shapes *shapes, Shape *shape, const Type *type) {
    uint32_t width = shape->layout.alignment;
    uint32_t word_count = shape->cases.tag.offset / width;
    bool *is_used = ARENA_ARRAY(shapes->arena, bool, word_count);
    for (uint32_t word = 0; word < word_count; word++)
        add_piece(shapes, shape, word * width, scalar_unsigned(width), true);
    for (uint32_t i = 0; i < shape->cases.case_count; i++) {
        const Shape *payload = shape_of_case(shapes, type, i);
        for (uint32_t j = 0; payload && j < payload->pieces.count; j++) {
            Piece piece = payload->pieces.items[j];
            Piece *word = &shape->pieces.items[piece.offset / width];
            bool agrees =
                !is_used[piece.offset / width] || (word->scalar == piece.scalar && !word->is_punned);
            bool fills = scalar_size(piece.scalar) == width;
            *word = agrees && fills ? piece : (Piece){word->offset, scalar_unsigned(width), true};
            is_used[piece.offset / width] = true;
        }
    }
    if (!type_is_trivial(shapes->types, type))
        VECTOR_PUSH(shapes->arena, &shape->owners, (Owner){.type = type, .is_enum = true});
}

static void find_spare_tag(Shape *shape) {
    Spare tag = shape->cases.tag;
    FOR_EACH (piece, shape->pieces)
        if (piece.offset == tag.offset)
            shape->tag_piece = piece_index;
    for (uint32_t i = 0; i < shape->owners.count; i++)
        if (shape->owners.items[i].piece == shape->tag_piece && tag.first + tag.count > 1)
            shape->owners.items[i].may_be_no_address = true;
}

static bool shape_enum(Shapes *shapes, Shape *shape, const Type *type) {
    EnumLayout *cases = &shape->cases;
    uint32_t count = type_field_count(shapes->types, type);
    for (uint32_t i = 0; i < count; i++) {
        const Shape *payload = shape_of_case(shapes, type, i);
        if (payload && !payload->is_fixed)
            return false;
        layout_add_case(cases, payload ? &payload->layout : NULL, shape_case_is_indirect(shapes, type, i));
    }
    layout_end_enum(cases);
    shape->layout = cases->layout;
    if (cases->payload_count == 1 || cases->strategy == ENUM_CELLS)
        include(shapes, shape, shape_of_case(shapes, type, cases->payload_case), 0);
    else
        overlay_payloads(shapes, shape, type);

    if (cases->strategy != ENUM_TAGGED) {
        find_spare_tag(shape);
    } else if (cases->tag.width) {
        shape->tag_piece = shape->pieces.count;
        add_piece(shapes, shape, cases->tag.offset, scalar_unsigned(cases->tag.width), false);
    }
    return true;
}

/* False if the layout is not fixed. */
static bool fill_shape(Shapes *shapes, Shape *shape, const Type *type) {
    if (type->kind == TYPE_ADDRESS || type->kind == TYPE_METATYPE)
        shape_pointer(shapes, shape);
    else if (type->kind == TYPE_EXISTENTIAL)
        shape_existential(shapes, shape);
    else if (type->kind == TYPE_FUNCTION || type_is_class(type))
        shape_reference(shapes, shape, type, false);
    else if (type->kind == TYPE_TUPLE)
        return shape_record(shapes, shape, type);
    else if (type->kind != TYPE_NOMINAL)
        return false;
    else if (type_builtin(type) != BUILTIN_NONE)
        shape_builtin(shapes, shape, type);
    else
        return (type->nominal->kind == NOMINAL_ENUM ? shape_enum : shape_record)(shapes, shape, type);
    return true;
}

const Shape *shape_of(Shapes *shapes, const Type *type) {
    Shape *shape = map_get(&shapes->by_type, type);
    if (!shape) {
        shape = ARENA_NEW(shapes->arena, Shape);
        shape->is_fixed = fill_shape(shapes, shape, type);
        map_put(shapes->arena, &shapes->by_type, type, shape);
    }
    return shape;
}

ScalarList shape_scalars(Shapes *shapes, const Type *type) {
    ScalarList scalars = {0};
    FOR_EACH (piece, shape_of(shapes, type)->pieces)
        VECTOR_PUSH(shapes->arena, &scalars, piece.scalar);
    return scalars;
}
