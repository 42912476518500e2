/* coroutines.c: splits an accessor at its yields, and carries values across them. */
#include "jit/generate/coroutines.h"

#include "ir/builder.h"
#include "jit/generate/calls.h"
#include "runtime/coroutine.h"

enum { YIELD_NUMBER_OFFSET = sizeof(ApusFrame) };

typedef struct Kept {
    const Value *value;
    uint32_t offset; /* each piece takes a word */
} Kept;

typedef struct Frame {
    BlockList continuations; /* what follows each yield */
    bool *is_before;         /* by block id; a block that only traps may be both */
    bool *is_after;
    VECTOR(Kept) kept;
    ExprList *pieces_before; /* by value id */
    uint32_t size;
    bool is_resuming;
    bool has_work_after;
} Frame;

static void mark_from(Emitter *emitter, bool *marks, Block *start) {
    BlockList pending = {0};
    VECTOR_PUSH(emitter->arena, &pending, start);
    while (pending.count) {
        Block *block = VECTOR_POP(&pending);
        Inst *last = block->last;
        bool yields = last->previous && last->previous->opcode == OP_YIELD;
        for (uint32_t i = 0; !marks[block->id] && !yields && i < last->successor_count; i++)
            VECTOR_PUSH(emitter->arena, &pending, last->successors[i]);
        marks[block->id] = true;
    }
}

/* A function may be emitted twice, and is then split already. */
static Block *block_after(Inst *yield) {
    Inst *next = yield->next;
    if (next->opcode == OP_BR && next->operand_count == 0 && next->successors[0]->predecessors.count == 1)
        return next->successors[0];
    Block *rest = ir_split_block(next);
    Builder builder = builder_at_end(yield->block, yield->site);
    build_br(&builder, rest, NO_VALUES);
    return rest;
}

static Frame *split_at_yields(Emitter *emitter) {
    Function *function = emitter->function;
    Frame *frame = ARENA_NEW(emitter->arena, Frame);
    frame->size = YIELD_NUMBER_OFFSET + LAYOUT_WORD;
    InstList yields = ir_collect(emitter->arena, function, OP_YIELD);
    FOR_EACH (yield, yields) {
        Block *rest = block_after(yield);
        VECTOR_PUSH(emitter->arena, &frame->continuations, rest);
        frame->has_work_after |= rest->first->opcode != OP_RETURN;
    }
    frame->is_before = ARENA_ARRAY(emitter->arena, bool, function->block_count);
    frame->is_after = ARENA_ARRAY(emitter->arena, bool, function->block_count);
    mark_from(emitter, frame->is_before, function->entry);
    FOR_EACH (rest, frame->continuations)
        mark_from(emitter, frame->is_after, rest);
    return frame;
}

void generate_begin_coroutine(Emitter *emitter) {
    emitter->frame = split_at_yields(emitter);
    emitter->frame_address = gcc_local(emitter->gcc, SCALAR_POINTER);
    emitter->reads_environment = emitter->plan != NULL;
}

bool generate_includes_block(const Emitter *emitter, const Block *block) {
    const Frame *frame = emitter->frame;
    return !frame || (frame->is_resuming ? frame->is_after : frame->is_before)[block->id];
}

static uint32_t reserve(Frame *frame, uint32_t size) {
    frame->size += size;
    frame->has_work_after = true;
    return frame->size - size;
}

Expr generate_frame_slot(Emitter *emitter, uint32_t size) {
    /* The frame has been made by then, and nothing needs to outlast the second routine. */
    if (emitter->frame->is_resuming)
        return gcc_local_words(emitter->gcc, size / LAYOUT_WORD);
    return gcc_offset(emitter->gcc, emitter->frame_address, reserve(emitter->frame, size));
}

static Expr kept_piece(Emitter *emitter, Kept kept, uint32_t index) {
    Scalar scalar = emitter->frame->pieces_before[kept.value->id].items[index].scalar;
    return gcc_at(emitter->gcc, emitter->frame_address, kept.offset + index * LAYOUT_WORD, scalar);
}

static bool is_used_after(const Frame *frame, const Value *value) {
    FOR_USES (use, value)
        if (frame->is_after[use->user->block->id])
            return true;
    return false;
}

void generate_keep_in_frame(Emitter *emitter, const Value *value) {
    Frame *frame = emitter->frame;
    ExprList pieces = emitter->values[value->id];
    if (frame->is_resuming || frame->is_after[ir_value_block(value)->id] || pieces.count == 0 ||
        !is_used_after(frame, value))
        return;
    frame->pieces_before = emitter->values;
    Kept kept = {value, reserve(frame, pieces.count * LAYOUT_WORD)};
    VECTOR_PUSH(emitter->arena, &frame->kept, kept);
    FOR_EACH (piece, pieces)
        gcc_assign(emitter->gcc, kept_piece(emitter, kept, piece_index), piece);
}

static Expr yield_number(Emitter *emitter) {
    return gcc_at(emitter->gcc, emitter->frame_address, YIELD_NUMBER_OFFSET, SCALAR_INT64);
}

static Expr frame_member(Emitter *emitter, size_t offset) {
    return gcc_at(emitter->gcc, emitter->frame_address, (int64_t)offset, SCALAR_POINTER);
}

void generate_yield(Emitter *emitter, Inst *inst) {
    Frame *frame = emitter->frame;
    FOR_EACH (rest, frame->continuations)
        if (frame->continuations.count > 1 && rest == inst->next->successors[0])
            gcc_assign(emitter->gcc, yield_number(emitter), generate_integer(emitter, rest_index));
    frame->has_work_after |= frame->continuations.count > 1;
    gcc_return(emitter->gcc, EXPRS(generate_scalar(emitter, inst, 0), emitter->frame_address));
    emitter->done_early = inst->next;
}

static void generate_resumption(Emitter *emitter, const Routine *routine) {
    Gcc *gcc = emitter->gcc;
    Frame *frame = emitter->frame = routine->frame;
    frame->is_resuming = true;
    emitter->frame_address = emitter->parameters.items[0];
    emitter->environment = gcc_hold(gcc, frame_member(emitter, offsetof(ApusFrame, environment)));
    generate_restart_prologue(emitter);
    generate_prepare_body(emitter);
    FOR_EACH (kept, frame->kept)
        for (uint32_t i = 0; i < frame->pieces_before[kept.value->id].count; i++)
            VECTOR_PUSH(emitter->arena, &emitter->values[kept.value->id],
                        gcc_hold(gcc, kept_piece(emitter, kept, i)));
    GccCase *cases = ARENA_ARRAY(emitter->arena, GccCase, frame->continuations.count);
    FOR_EACH (rest, frame->continuations)
        cases[rest_index] = (GccCase){rest_index, generate_block(emitter, rest)};
    uint32_t last = frame->continuations.count - 1;
    gcc_switch(gcc, yield_number(emitter), cases, last, cases[last].target);
    generate_blocks(emitter);
}

void generate_make_frame(Emitter *emitter) {
    Generator *generator = emitter->generator;
    Gcc *gcc = emitter->gcc;
    Frame *frame = emitter->frame;
    Expr address = generate_null(emitter);
    if (!frame->is_resuming && (frame->has_work_after || emitter->sized_slots.node)) {
        Expr resume = generate_null(emitter);
        if (frame->continuations.count) {
            Routine request = {.emit = generate_resumption, .function = emitter->function, .frame = frame};
            const char *name =
                arena_format(emitter->arena, "rest of %s", function_display_name(emitter->function));
            resume = gcc_function_address(gcc, generator_add(generator, request, name,
                                                             pointers_prototype(generator, 1),
                                                             emitter->function->span)
                                                   ->handle);
        }
        Expr environment = emitter->plan ? emitter->environment : generate_null(emitter);
        address = generate_runtime_value(emitter, "apus_frame_make", SCALAR_POINTER,
                                         EXPRS(resume, generate_integer(emitter, frame->size), environment));
    }
    if (!frame->is_resuming)
        gcc_assign(gcc, emitter->frame_address, address);
    if (emitter->sized_slots.node)
        gcc_assign(gcc, emitter->sized_slots, frame_member(emitter, offsetof(ApusFrame, sized_slots)));
}

void generate_end_apply(Emitter *emitter, Inst *inst) {
    generate_runtime(emitter, "apus_frame_resume", EXPRS(emitter->values[ir_operand(inst, 0)->id].items[1]));
}
