/* memory.c: loads, stores and copies. */
#include "jit/generate/emitter.h"

/* A value with more pieces than this is moved from memory to memory as a block. */
enum { MOST_PIECES_MOVED = 6 };

Expr generate_piece_at(Emitter *emitter, Expr address, Piece piece) {
    return (piece.is_punned ? gcc_punned_at : gcc_at)(emitter->gcc, address, piece.offset, piece.scalar);
}

ExprList generate_zeros(Emitter *emitter, const Type *type) {
    ExprList zeros = {0};
    FOR_EACH (piece, generate_shape(emitter, type)->pieces)
        VECTOR_PUSH(emitter->arena, &zeros, gcc_integer(emitter->gcc, piece.scalar, 0));
    return zeros;
}

/* An address that several pieces are about to use. */
static Expr settled(Emitter *emitter, Expr address, const Shape *shape) {
    return address.weight > 1 && shape->pieces.count > 1 ? gcc_hold(emitter->gcc, address) : address;
}

ExprList generate_pieces(Emitter *emitter, Datum datum) {
    if (!datum_is_in_memory(datum))
        return datum.pieces;
    const Shape *shape = generate_shape(emitter, datum.type);
    Expr address = settled(emitter, datum.address, shape);
    ExprList pieces = {0};
    FOR_EACH (piece, shape->pieces)
        VECTOR_PUSH(emitter->arena, &pieces,
                    gcc_hold(emitter->gcc, generate_piece_at(emitter, address, piece)));
    return pieces;
}

void generate_store(Emitter *emitter, Expr target, Datum datum) {
    const Shape *shape = generate_shape(emitter, datum.type);
    if (datum_is_in_memory(datum) && (!shape->is_fixed || shape->pieces.count > MOST_PIECES_MOVED)) {
        gcc_move_bytes(emitter->gcc, target, datum.address, generate_size(emitter, datum.type));
        return;
    }
    ExprList pieces = generate_pieces(emitter, datum);
    target = settled(emitter, target, shape);
    FOR_EACH (piece, shape->pieces)
        gcc_assign(emitter->gcc, generate_piece_at(emitter, target, piece), pieces.items[piece_index]);
}

Expr generate_address(Emitter *emitter, Datum datum) {
    if (datum_is_in_memory(datum))
        return datum.address;
    Expr temporary = generate_temporary(emitter, datum.type);
    generate_store(emitter, temporary, datum);
    return temporary;
}

void generate_clear(Emitter *emitter, Datum target) {
    if (generate_shape(emitter, target.type)->is_fixed)
        generate_store(emitter, target.address,
                       (Datum){.type = target.type, .pieces = generate_zeros(emitter, target.type)});
    else
        generate_runtime(emitter, "apus_value_clear",
                         EXPRS(target.address, generate_descriptor(emitter, target.type)));
}

Expr generate_identity(Emitter *emitter, Datum datum) {
    if (!type_is_address_only(emitter->types, datum.type))
        return generate_pieces(emitter, datum).items[0];
    return generate_runtime_value(emitter, "apus_object_in", SCALAR_POINTER,
                                  EXPRS(datum.address, generate_descriptor(emitter, datum.type)));
}

void generate_alloc_stack(Emitter *emitter, Inst *inst) {
    generate_result(emitter, inst, generate_slot(emitter, inst->result->type->base));
}

void generate_field_addr(Emitter *emitter, Inst *inst) {
    Datum whole = generate_operand(emitter, inst, 0);
    const Shape *shape = generate_shape(emitter, whole.type);
    Expr offset = inst->index < shape->members.count
                      ? generate_integer(emitter, shape->members.items[inst->index].offset)
                  : inst->index == 0
                      ? generate_integer(emitter, 0)
                      : generate_field_offset(emitter, tables_term(&emitter->generator->tables, whole.type),
                                              inst->index);
    generate_result(emitter, inst, gcc_advance(emitter->gcc, whole.address, offset));
}

void generate_load(Emitter *emitter, Inst *inst) {
    generate_define(emitter, inst->result, generate_pieces(emitter, generate_operand(emitter, inst, 0)));
}

void generate_store_instruction(Emitter *emitter, Inst *inst) {
    const Value *value = ir_operand(inst, 0);
    Datum target = generate_operand(emitter, inst, 1);
    if (ir_defined_by(value, OP_PLACEHOLDER))
        generate_clear(emitter, target);
    else
        generate_store(emitter, target.address,
                       (Datum){.type = value->type, .pieces = emitter->values[value->id]});
}

void generate_copy_addr(Emitter *emitter, Inst *inst) {
    Datum source = generate_operand(emitter, inst, 0);
    Expr target = generate_scalar(emitter, inst, 1);
    bool takes = inst->flags & INST_TAKE;
    bool initializes = inst->flags & INST_INIT;
    if (initializes && (takes || generate_shape(emitter, source.type)->is_fixed)) {
        generate_store(emitter, target, source);
        if (!takes)
            generate_retain(emitter, source);
        return;
    }
    const char *name = initializes ? "apus_value_copy"
                       : takes     ? "apus_value_assign_move"
                                   : "apus_value_assign_copy";
    generate_runtime(emitter, name, EXPRS(target, source.address, generate_descriptor(emitter, source.type)));
}

void generate_move_elements(Emitter *emitter, Inst *inst) {
    Datum target = generate_operand(emitter, inst, 0);
    Expr size = gcc_binary(emitter->gcc, OPERATOR_MULTIPLY, generate_scalar(emitter, inst, 2),
                           generate_size(emitter, target.type));
    gcc_move_bytes(emitter->gcc, target.address, generate_scalar(emitter, inst, 1), size);
}

void generate_raw_access(Emitter *emitter, Inst *inst) {
    Expr address =
        gcc_advance(emitter->gcc, generate_scalar(emitter, inst, 0), generate_scalar(emitter, inst, 1));
    if (inst->opcode == OP_RAW_LOAD)
        generate_result_at(emitter, inst, address);
    else
        generate_store(emitter, address, generate_operand(emitter, inst, 2));
}
