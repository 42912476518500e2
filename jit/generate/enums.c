/* enums.c: makes enums, tells their cases apart and reaches their payloads. */
#include "jit/generate/emitter.h"

#include "runtime/type.h"

static bool is_indirect(Emitter *emitter, const Type *type, uint32_t index) {
    return shape_case_is_indirect(&emitter->generator->shapes, type, index);
}

static const Shape *case_shape(Emitter *emitter, const Type *type, uint32_t index) {
    return shape_of_case(&emitter->generator->shapes, type, index);
}

static const Term *cell_term(Emitter *emitter, const Type *type, uint32_t index) {
    return tables_cell_term(&emitter->generator->tables, type, index);
}

static bool payloads_overlap(const Shape *shape) {
    return shape->cases.strategy == ENUM_TAGGED && shape->cases.payload_count > 1;
}

ExprList generate_unpack_case(Emitter *emitter, Datum subject, uint32_t index) {
    Gcc *gcc = emitter->gcc;
    const Shape *shape = generate_shape(emitter, subject.type);
    const Shape *payload = case_shape(emitter, subject.type, index);
    if (!payloads_overlap(shape))
        return (ExprList){subject.pieces.items, payload->pieces.count, 0};
    uint32_t width = shape->layout.alignment;
    ExprList pieces = {0};
    FOR_EACH (piece, payload->pieces) {
        Expr word = subject.pieces.items[piece.offset / width];
        if (piece.offset % width)
            word = gcc_binary_constant(gcc, OPERATOR_SHIFT_RIGHT, word, 8 * (piece.offset % width));
        VECTOR_PUSH(emitter->arena, &pieces, gcc_reinterpret(gcc, word, piece.scalar));
    }
    return pieces;
}

static void pack_payload(Emitter *emitter, const Shape *shape, ExprList words, const Shape *payload,
                         ExprList pieces) {
    Gcc *gcc = emitter->gcc;
    uint32_t width = shape->layout.alignment;
    FOR_EACH (piece, payload->pieces) {
        Expr value = gcc_convert(gcc, pieces.items[piece_index], piece.scalar);
        if (!payloads_overlap(shape)) {
            words.items[piece_index] = value;
            continue;
        }
        Expr *word = &words.items[piece.offset / width];
        value = gcc_reinterpret(gcc, value, word->scalar);
        if (piece.offset % width)
            value = gcc_binary(
                gcc, OPERATOR_OR,
                gcc_binary_constant(gcc, OPERATOR_SHIFT_LEFT, value, 8 * (piece.offset % width)), *word);
        *word = value;
    }
}

static bool needs_tag(const Shape *shape, const Shape *payload) {
    return shape->cases.tag.width && (!payload || shape->cases.strategy == ENUM_TAGGED);
}

static Expr tag_of_case(Emitter *emitter, const Shape *shape, uint32_t index) {
    return gcc_integer(emitter->gcc, shape->pieces.items[shape->tag_piece].scalar,
                       layout_case_tag(&shape->cases, index));
}

/* `stored` is the payload, or the reference to its cell. */
static ExprList pack_case(Emitter *emitter, const Type *type, uint32_t index, ExprList stored) {
    const Shape *shape = generate_shape(emitter, type);
    const Shape *payload = case_shape(emitter, type, index);
    ExprList pieces = generate_zeros(emitter, type);
    if (payload)
        pack_payload(emitter, shape, pieces, payload, stored);
    if (needs_tag(shape, payload))
        pieces.items[shape->tag_piece] = tag_of_case(emitter, shape, index);
    return pieces;
}

static void set_case(Emitter *emitter, Datum target, uint32_t index) {
    const Shape *shape = generate_shape(emitter, target.type);
    if (!shape->is_fixed) {
        Expr number = gcc_integer(emitter->gcc, SCALAR_UINT32, index);
        generate_runtime(emitter, "apus_enum_set_case",
                         EXPRS(target.address, number, generate_descriptor(emitter, target.type)));
        return;
    }
    const Shape *payload = case_shape(emitter, target.type, index);
    if (!payload)
        generate_store(
            emitter, target.address,
            (Datum){.type = target.type, .pieces = pack_case(emitter, target.type, index, NO_EXPRS)});
    else if (needs_tag(shape, payload))
        gcc_assign(emitter->gcc,
                   generate_piece_at(emitter, target.address, shape->pieces.items[shape->tag_piece]),
                   tag_of_case(emitter, shape, index));
}

void generate_inject_enum(Emitter *emitter, Inst *inst) {
    set_case(emitter, generate_operand(emitter, inst, 0), inst->index);
}

void generate_enum(Emitter *emitter, Inst *inst) {
    Datum target = generate_destination(emitter, inst);
    bool has_payload = inst->operand_count > datum_is_in_memory(target);
    Datum payload =
        has_payload ? generate_operand(emitter, inst, 0) : (Datum){.type = type_void(emitter->types)};
    if (is_indirect(emitter, target.type, inst->index)) {
        const Term *term = cell_term(emitter, target.type, inst->index);
        Expr cell = generate_constant_box(emitter, term, payload);
        if (!cell.node)
            cell = generate_boxed(emitter, term, payload, inst->flags);
        payload = (Datum){.type = type_address(emitter->types, payload.type),
                          .pieces = generate_list(emitter, EXPRS(cell))};
    }
    if (datum_is_in_memory(target)) {
        generate_store(emitter, target.address, payload);
        set_case(emitter, target, inst->index);
    } else {
        generate_define(emitter, inst->result,
                        pack_case(emitter, target.type, inst->index, generate_pieces(emitter, payload)));
    }
}

static Expr cell_of(Emitter *emitter, Datum subject, uint32_t index) {
    if (datum_is_in_memory(subject))
        return gcc_hold(emitter->gcc, gcc_at(emitter->gcc, subject.address, 0, SCALAR_POINTER));
    return generate_unpack_case(emitter, subject, index).items[0];
}

static Expr content_of(Emitter *emitter, Expr cell) {
    return gcc_offset(emitter->gcc, cell, sizeof(ApusObject));
}

void generate_payload(Emitter *emitter, Inst *inst) {
    Datum subject = generate_operand(emitter, inst, 0);
    if (is_indirect(emitter, subject.type, inst->index))
        generate_result_at(emitter, inst, content_of(emitter, cell_of(emitter, subject, inst->index)));
    else if (datum_is_in_memory(subject))
        generate_result_at(emitter, inst, subject.address);
    else
        generate_define(emitter, inst->result, generate_unpack_case(emitter, subject, inst->index));
}

/* A header that is just the type's index belongs to a unique cell from a free list. */
static Expr is_own_cell(Emitter *emitter, Expr cell, const Term *term) {
    return gcc_binary_constant(emitter->gcc, OPERATOR_EQUAL, generate_header(emitter, cell),
                               term->type_index);
}

static void take_from_pooled_cell(Emitter *emitter, const Inst *inst, Expr cell, const Term *term,
                                  uint32_t size) {
    Gcc *gcc = emitter->gcc;
    Datum payload = {.type = inst->result->type};
    payload.pieces = generate_pieces(emitter, datum_at(payload.type, content_of(emitter, cell)));
    GccBlock *after = gcc_if(gcc, is_own_cell(emitter, cell, term));
    generate_free_pooled(emitter, cell, size);
    after = gcc_else(gcc, after);
    generate_retain(emitter, payload);
    GccBlock *released = generate_if_last_release(emitter, (Owner){0}, cell);
    generate_runtime(emitter, "apus_destroy", EXPRS(cell));
    gcc_join(gcc, released);
    gcc_join(gcc, after);
    generate_define(emitter, inst->result, payload.pieces);
}

void generate_take_payload(Emitter *emitter, Inst *inst) {
    Datum subject = generate_operand(emitter, inst, 0);
    Datum target = generate_destination(emitter, inst);
    if (!is_indirect(emitter, subject.type, inst->index)) {
        if (datum_is_in_memory(target))
            generate_store(emitter, target.address, datum_at(target.type, subject.address));
        else
            generate_payload(emitter, inst);
        return;
    }
    Expr cell = cell_of(emitter, subject, inst->index);
    const Term *term = cell_term(emitter, subject.type, inst->index);
    uint32_t size =
        datum_is_in_memory(target) ? 0 : layout_object_size(generate_shape(emitter, target.type)->layout);
    if (generate_uses_pools(emitter, term, size)) {
        take_from_pooled_cell(emitter, inst, cell, term, size);
        return;
    }
    target = generate_destination_in_memory(emitter, inst);
    generate_runtime(emitter, "apus_cell_take", EXPRS(target.address, cell));
    generate_finish_result(emitter, inst, target);
}

void generate_open_cell(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Datum subject = generate_operand(emitter, inst, 0);
    Expr cell = gcc_local(gcc, SCALAR_POINTER);
    gcc_assign(gcc, cell, cell_of(emitter, subject, inst->index));
    GccBlock *after = gcc_block(gcc);
    GccBlock *shared = gcc_block(gcc);
    gcc_branch(gcc, is_own_cell(emitter, cell, cell_term(emitter, subject.type, inst->index)), after, shared);
    gcc_enter(gcc, shared);
    gcc_assign(gcc, cell, generate_runtime_value(emitter, "apus_cell_open", SCALAR_POINTER, EXPRS(cell)));
    gcc_join(gcc, after);
    generate_define(emitter, inst->result, pack_case(emitter, subject.type, inst->index, EXPRS(cell)));
}

void generate_free_cell(Emitter *emitter, Inst *inst) {
    Datum subject = generate_operand(emitter, inst, 0);
    Expr cell = cell_of(emitter, subject, inst->index);
    const Type *payload = type_field(emitter->types, subject.type, inst->index);
    uint32_t size = layout_object_size(generate_shape(emitter, payload)->layout);
    const Term *term = cell_term(emitter, subject.type, inst->index);
    if (!generate_uses_pools(emitter, term, size)) {
        generate_runtime(emitter, "apus_discard", EXPRS(cell));
        return;
    }
    GccBlock *after = gcc_if(emitter->gcc, is_own_cell(emitter, cell, term));
    generate_free_pooled(emitter, cell, size);
    after = gcc_else(emitter->gcc, after);
    generate_runtime(emitter, "apus_discard", EXPRS(cell));
    gcc_join(emitter->gcc, after);
}

static Expr read_tag(Emitter *emitter, Datum subject) {
    const Shape *shape = generate_shape(emitter, subject.type);
    if (shape->cases.tag.width == 0)
        return generate_integer(emitter, 0);
    Expr tag = datum_is_in_memory(subject)
                   ? generate_piece_at(emitter, subject.address, shape->pieces.items[shape->tag_piece])
                   : subject.pieces.items[shape->tag_piece];
    return tag.weight ? gcc_hold(emitter->gcc, tag) : tag;
}

static Expr case_of_cell(Emitter *emitter, const Type *type, Expr cell) {
    Gcc *gcc = emitter->gcc;
    uint32_t first = cell_term(emitter, type, 0)->type_index;
    if (first == APUS_NONE)
        return gcc_at(gcc, generate_type_of_object(emitter, cell), offsetof(ApusType, detail), SCALAR_UINT32);
    return gcc_binary_constant(gcc, OPERATOR_SUBTRACT, generate_type_index(emitter, cell), first);
}

static Expr case_among_cells(Emitter *emitter, const Type *type, Expr tag) {
    Gcc *gcc = emitter->gcc;
    const EnumLayout *cases = &generate_shape(emitter, type)->cases;
    if (cases->payload_count == cases->case_count)
        return gcc_hold(gcc, case_of_cell(emitter, type, tag));
    Expr number = gcc_local(gcc, SCALAR_INT64);
    gcc_assign(gcc, number, tag);
    GccBlock *after =
        gcc_if(gcc, gcc_binary_constant(gcc, OPERATOR_GREATER_EQUAL, number, LAYOUT_FIRST_ADDRESS));
    gcc_assign(gcc, number, case_of_cell(emitter, type, tag));
    gcc_join(gcc, after);
    return number;
}

static Expr case_among_spares(Emitter *emitter, const EnumLayout *cases, Expr tag) {
    Gcc *gcc = emitter->gcc;
    Expr number = gcc_local(gcc, SCALAR_INT64);
    Expr position =
        gcc_binary_constant(gcc, OPERATOR_SUBTRACT, gcc_convert(gcc, tag, SCALAR_UINT64), cases->tag.first);
    gcc_assign(gcc, number, generate_integer(emitter, cases->payload_case));
    GccBlock *after = gcc_if(gcc, gcc_binary_constant(gcc, OPERATOR_LESS, position, cases->tag.count));
    Expr is_past_payload = gcc_binary_constant(gcc, OPERATOR_GREATER_EQUAL, position, cases->payload_case);
    gcc_assign(gcc, number, gcc_binary(gcc, OPERATOR_ADD, position, is_past_payload));
    gcc_join(gcc, after);
    return number;
}

static Expr case_number(Emitter *emitter, Datum subject) {
    const Shape *shape = generate_shape(emitter, subject.type);
    if (!shape->is_fixed)
        return generate_runtime_value(emitter, "apus_enum_case", SCALAR_UINT32,
                                      EXPRS(subject.address, generate_descriptor(emitter, subject.type)));
    Expr tag = read_tag(emitter, subject);
    if (shape->cases.strategy == ENUM_CELLS)
        return case_among_cells(emitter, subject.type, tag);
    return shape->cases.strategy == ENUM_SPARE ? case_among_spares(emitter, &shape->cases, tag) : tag;
}

void generate_enum_tag(Emitter *emitter, Inst *inst) {
    Scalar scalar = generate_shape(emitter, inst->result->type)->pieces.items[0].scalar;
    generate_result(
        emitter, inst,
        gcc_convert(emitter->gcc, case_number(emitter, generate_operand(emitter, inst, 0)), scalar));
}

/* The payload's case is whatever no spare pattern claims, so it must be the default. */
static void switch_on_spares(Emitter *emitter, const Inst *inst, Datum subject) {
    const EnumLayout *layout = &generate_shape(emitter, subject.type)->cases;
    Block **targets = ARENA_ARRAY(emitter->arena, Block *, layout->case_count);
    for (uint32_t i = 0; i < layout->case_count; i++)
        targets[i] = inst->successors[inst->successor_count - 1];
    for (uint32_t i = 0; i < inst->case_count; i++)
        targets[inst->cases[i]] = inst->successors[i];
    Block *otherwise = targets[layout->payload_case];
    VECTOR(GccCase) cases = {0};
    for (uint32_t i = 0; i < layout->case_count; i++)
        if (targets[i] != otherwise)
            VECTOR_PUSH(emitter->arena, &cases,
                        (GccCase){layout_case_tag(layout, i), generate_block(emitter, targets[i])});
    gcc_switch(emitter->gcc, read_tag(emitter, subject), cases.items, cases.count,
               generate_block(emitter, otherwise));
}

void generate_switch_enum(Emitter *emitter, Inst *inst) {
    Datum subject = generate_operand(emitter, inst, 0);
    const Shape *shape = generate_shape(emitter, subject.type);
    if (shape->is_fixed && shape->cases.strategy == ENUM_SPARE)
        switch_on_spares(emitter, inst, subject);
    else
        generate_switch(emitter, inst, case_number(emitter, subject));
}
