/* values.c: maps the IR's values to expressions, and emits the instructions that only regroup pieces.
 *
 * A value may stay an unevaluated tree over locals. That is sound because only a branch to a block assigns a
 * local again, and in SSA form every value that depends on it is then defined anew before its next use. */
#include "jit/generate/emitter.h"

#include "jit/generate/coroutines.h"

enum { HEAVIEST_TREE = 16 };

static const ExprList *pieces_of(const Emitter *emitter, const Value *value) {
    return &emitter->values[value->id];
}

Datum generate_datum(Emitter *emitter, const Value *value) {
    if (value->type->kind == TYPE_ADDRESS)
        return datum_at(value->type->base, pieces_of(emitter, value)->items[0]);
    return (Datum){.type = value->type, .pieces = *pieces_of(emitter, value)};
}

Datum generate_operand(Emitter *emitter, const Inst *inst, uint32_t index) {
    return generate_datum(emitter, ir_operand(inst, index));
}

Expr generate_scalar(Emitter *emitter, const Inst *inst, uint32_t index) {
    return pieces_of(emitter, ir_operand(inst, index))->items[0];
}

static bool is_used_once_nearby(const Value *value) {
    const Use *use = value->first_use;
    return !use || (!use->next && use->user->block == ir_value_block(value));
}

Expr generate_held_scalar(Emitter *emitter, const Inst *inst, uint32_t index) {
    Expr value = generate_scalar(emitter, inst, index);
    return value.weight ? gcc_hold(emitter->gcc, value) : value;
}

void generate_define(Emitter *emitter, const Value *value, ExprList pieces) {
    pieces = generate_list(emitter, pieces);
    bool is_used_once = is_used_once_nearby(value);
    FOR_EACH (piece, pieces) {
        uint32_t limit = is_used_once ? HEAVIEST_TREE : piece.scalar == SCALAR_POINTER;
        if (piece.weight > limit)
            pieces.items[piece_index] = gcc_hold(emitter->gcc, piece);
    }
    emitter->values[value->id] = pieces;
    if (emitter->frame)
        generate_keep_in_frame(emitter, value);
}

void generate_result(Emitter *emitter, const Inst *inst, Expr piece) {
    generate_define(emitter, inst->result, EXPRS(piece));
}

void generate_result_at(Emitter *emitter, const Inst *inst, Expr address) {
    const Type *type = inst->result->type;
    if (type->kind == TYPE_ADDRESS)
        generate_result(emitter, inst, address);
    else
        generate_define(emitter, inst->result, generate_pieces(emitter, datum_at(type, address)));
}

Datum generate_destination(Emitter *emitter, const Inst *inst) {
    if (inst->flags & INST_INDIRECT_RESULT)
        return generate_operand(emitter, inst, inst->operand_count - 1);
    return (Datum){.type = inst->result ? inst->result->type : type_void(emitter->types)};
}

Datum generate_destination_in_memory(Emitter *emitter, const Inst *inst) {
    Datum destination = generate_destination(emitter, inst);
    if (!datum_is_in_memory(destination))
        destination.address = generate_temporary(emitter, destination.type);
    return destination;
}

void generate_finish_result(Emitter *emitter, const Inst *inst, Datum destination) {
    if (!(inst->flags & INST_INDIRECT_RESULT))
        generate_define(emitter, inst->result, generate_pieces(emitter, destination));
}

void generate_placeholder(Emitter *emitter, Inst *inst) {
    Datum destination = generate_destination(emitter, inst);
    if (datum_is_in_memory(destination))
        generate_clear(emitter, destination);
    else
        generate_define(emitter, inst->result, generate_zeros(emitter, destination.type));
}

void generate_aggregate(Emitter *emitter, Inst *inst) {
    ExprList pieces = {0};
    for (uint32_t i = 0; i < inst->operand_count; i++)
        generate_append(emitter, &pieces, *pieces_of(emitter, ir_operand(inst, i)));
    generate_define(emitter, inst->result, pieces);
}

void generate_extract(Emitter *emitter, Inst *inst) {
    Datum whole = generate_operand(emitter, inst, 0);
    Member member = generate_shape(emitter, whole.type)->members.items[inst->index];
    uint32_t count = generate_shape(emitter, inst->result->type)->pieces.count;
    generate_define(emitter, inst->result,
                    count ? (ExprList){whole.pieces.items + member.piece, count, 0} : NO_EXPRS);
}

void generate_retype(Emitter *emitter, Inst *inst) {
    generate_define(emitter, inst->result, *pieces_of(emitter, ir_operand(inst, 0)));
}
