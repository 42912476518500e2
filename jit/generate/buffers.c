/* buffers.c: the storage of arrays. Copying and growing are left to the runtime. */
#include "jit/generate/emitter.h"

#include "runtime/object.h"

static Expr length_at(Emitter *emitter, Expr buffer, size_t offset) {
    return gcc_at(emitter->gcc, buffer, (int64_t)offset, SCALAR_LENGTH);
}

static Expr read_length(Emitter *emitter, Expr buffer, size_t offset) {
    return gcc_convert(emitter->gcc, length_at(emitter, buffer, offset), SCALAR_INT64);
}

static bool allocate_in_frame(Emitter *emitter, Inst *inst) {
    const Term *term = tables_term(&emitter->generator->tables, inst->result->type);
    const Shape *element = generate_shape(emitter, inst->result->type->arguments.items[0]);
    const Inst *capacity = ir_defined_by(ir_operand(inst, 0), OP_INTEGER);
    if (!capacity || !element->is_fixed || term->type_index == APUS_NONE)
        return false;
    uint32_t size = (uint32_t)apus_buffer_size((size_t)capacity->integer * element->layout.size);
    Expr buffer = generate_allocate(emitter, term, size, INST_ON_STACK);
    gcc_assign(emitter->gcc, length_at(emitter, buffer, offsetof(ApusBuffer, count)),
               generate_integer(emitter, 0));
    gcc_assign(emitter->gcc, length_at(emitter, buffer, offsetof(ApusBuffer, capacity)),
               generate_integer(emitter, capacity->integer));
    generate_result(emitter, inst, buffer);
    return true;
}

void generate_new_buffer(Emitter *emitter, Inst *inst) {
    if (inst->flags & INST_ON_STACK && allocate_in_frame(emitter, inst))
        return;
    Expr buffer = emitter->generator->empty_buffer;
    if (inst->opcode == OP_BUFFER_ALLOCATE) {
        ExprList arguments =
            EXPRS(generate_descriptor(emitter, inst->result->type), generate_scalar(emitter, inst, 0));
        buffer = generate_runtime_value(emitter, "apus_buffer_allocate", SCALAR_POINTER, arguments);
    }
    generate_result(emitter, inst, buffer);
}

void generate_buffer_length(Emitter *emitter, Inst *inst) {
    size_t offset =
        inst->opcode == OP_BUFFER_COUNT ? offsetof(ApusBuffer, count) : offsetof(ApusBuffer, capacity);
    generate_result(emitter, inst,
                    gcc_hold(emitter->gcc, read_length(emitter, generate_scalar(emitter, inst, 0), offset)));
}

void generate_buffer_element(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Datum buffer = generate_operand(emitter, inst, 0);
    Expr stride = generate_size(emitter, buffer.type->arguments.items[0]);
    Expr offset = gcc_binary(gcc, OPERATOR_MULTIPLY, generate_scalar(emitter, inst, 1), stride);
    Expr element = gcc_advance(gcc, buffer.pieces.items[0], offset);
    generate_result_at(emitter, inst, gcc_offset(gcc, element, offsetof(ApusBuffer, elements)));
}

/* The address that the buffer was just loaded from and that the result is at once stored to, or NULL. */
static Value *home_of(const Inst *inst) {
    const Inst *load = ir_defined_by(ir_operand(inst, 0), OP_LOAD);
    const Inst *store = inst->next;
    if (!load || load->block != inst->block || store->opcode != OP_STORE ||
        ir_operand(store, 0) != inst->result || ir_operand(store, 1) != ir_operand(load, 0))
        return NULL;
    for (const Inst *between = load->next; between != inst; between = between->next)
        if (opcode_info(between->opcode)->effects & (EFFECT_WRITES | EFFECT_CALLS | EFFECT_RELEASES))
            return NULL;
    return ir_operand(load, 0);
}

static Expr call_slow_path(Emitter *emitter, const Inst *inst, Expr buffer) {
    if (inst->opcode == OP_BUFFER_MAKE_UNIQUE)
        return generate_runtime_value(emitter, "apus_buffer_make_unique", SCALAR_POINTER, EXPRS(buffer));
    return generate_runtime_value(
        emitter, "apus_buffer_reserve", SCALAR_POINTER,
        EXPRS(buffer, generate_scalar(emitter, inst, 1), generate_descriptor(emitter, inst->result->type)));
}

static void branch_if_unlikely(Emitter *emitter, Expr condition, GccBlock *target) {
    GccBlock *rest = gcc_block(emitter->gcc);
    gcc_branch(emitter->gcc, gcc_unlikely(emitter->gcc, condition), target, rest);
    gcc_enter(emitter->gcc, rest);
}

void generate_unique_buffer(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Expr operand = generate_scalar(emitter, inst, 0);
    bool is_unique = inst->flags & INST_KNOWN_UNIQUE;
    bool reserves = inst->opcode == OP_BUFFER_RESERVE;
    if (is_unique && !reserves && home_of(inst))
        emitter->done_early = inst->next;
    if (emitter->is_cold || (is_unique && !reserves)) {
        generate_result(emitter, inst,
                        is_unique && !reserves ? operand : call_slow_path(emitter, inst, operand));
        return;
    }
    Expr buffer = gcc_local(gcc, SCALAR_POINTER);
    gcc_assign(gcc, buffer, operand);
    GccBlock *slow = gcc_block(gcc);
    if (!is_unique)
        branch_if_unlikely(emitter, generate_is_shared(emitter, buffer), slow);
    if (reserves) {
        Expr capacity = read_length(emitter, buffer, offsetof(ApusBuffer, capacity));
        branch_if_unlikely(emitter,
                           gcc_binary(gcc, OPERATOR_LESS, capacity, generate_scalar(emitter, inst, 1)), slow);
    }
    GccBlock *after = gcc_else(gcc, slow);
    gcc_assign(gcc, buffer, call_slow_path(emitter, inst, buffer));
    const Value *home = home_of(inst);
    if (home) {
        gcc_assign(gcc, gcc_at(gcc, generate_datum(emitter, home).address, 0, SCALAR_POINTER), buffer);
        emitter->done_early = inst->next;
    }
    gcc_join(gcc, after);
    generate_result(emitter, inst, buffer);
}

void generate_buffer_set_count(Emitter *emitter, Inst *inst) {
    Expr buffer = generate_scalar(emitter, inst, 0);
    gcc_assign(emitter->gcc, length_at(emitter, buffer, offsetof(ApusBuffer, count)),
               generate_scalar(emitter, inst, 1));
    if (home_of(inst))
        emitter->done_early = inst->next;
    generate_result(emitter, inst, buffer);
}
