/* reuse_cells.c: the pass `reuse-cells`. The cell that a payload is taken out of holds the next one.
 *
 *     %p = take_payload %old; ...; %new = enum %q   =>   %new = open_cell %old; ...; store %q in it
 *
 * A field that goes back where it came from is not stored at all. On a path that makes no such value the cell
 * is freed. Safe because `open_cell` gives a cell that nothing else refers to.
 * Needs: counted form. Keeps: the block graph. */
#include "ir/analysis/flow.h"
#include "ir/analysis/live_range.h"
#include "opt/pass.h"

enum { MOST_BLOCKS_SEARCHED = 200 };

typedef struct Reuse {
    Pass *pass;
    const Flow *flow;
    LiveRange *range; /* of the empty cell: from `take` to the refills */
    Inst *take;
    InstList refills;
} Reuse;

static void compute_range(Reuse *reuse) {
    live_range_start(reuse->range, reuse->take->result);
    FOR_EACH (refill, reuse->refills)
        live_range_extend(reuse->range, refill);
}

/* No path may come to two refills. */
static void try_refill(Reuse *reuse, Inst *construction) {
    VECTOR_PUSH(reuse->pass->scratch, &reuse->refills, construction);
    compute_range(reuse);
    bool conflicts = false;
    FOR_EACH (refill, reuse->refills)
        conflicts |= live_range_is_live_after(reuse->range, refill);
    reuse->refills.count -= conflicts;
}

static Inst *next_construction(const Inst *take, Inst *inst) {
    while (inst && !(inst->opcode == OP_ENUM && inst->index == take->index && inst->result &&
                     inst->result->type == ir_operand(take, 0)->type))
        inst = inst->next;
    return inst;
}

static void find_refills(Reuse *reuse) {
    BlockList blocks = {0};
    VECTOR_PUSH(reuse->pass->scratch, &blocks, reuse->take->block);
    for (uint32_t i = 0; i < blocks.count && i < MOST_BLOCKS_SEARCHED; i++) {
        Block *block = blocks.items[i];
        Inst *construction = next_construction(reuse->take, i == 0 ? reuse->take : block->first);
        if (construction)
            try_refill(reuse, construction);
        else
            FOR_EACH (dominated, reuse->flow->nodes[block->id].dominated)
                VECTOR_PUSH(reuse->pass->scratch, &blocks, dominated);
    }
}

static bool is_same_field(const Inst *take, const Value *field, uint32_t index) {
    const Inst *extract = ir_defined_by(field, OP_EXTRACT);
    const Inst *payload = extract && extract->index == index ? ir_operand(extract, 0)->inst : NULL;
    return payload == take ||
           (payload && payload->opcode == OP_ENUM_PAYLOAD && ir_operand(payload, 0) == ir_operand(take, 0));
}

static void refill_with(const Inst *take, Inst *construction, Value *address) {
    Builder builder = builder_before(construction);
    Value *payload = ir_operand(construction, 0);
    const Inst *tuple = payload->type->kind == TYPE_TUPLE ? ir_defined_by(payload, OP_AGGREGATE) : NULL;
    if (!tuple)
        build_store(&builder, payload, address, 0);
    for (uint32_t i = 0; tuple && i < tuple->operand_count; i++)
        if (!is_same_field(take, ir_operand(tuple, i), i))
            build_store(&builder, ir_operand(tuple, i), build_projection(&builder, OP_FIELD_ADDR, address, i),
                        0);
}

static void free_on_leaving(Reuse *reuse, const Block *block, Value *cell) {
    if (!live_range_in(reuse->range, block).is_live_out)
        return;
    for (uint32_t i = 0; i < block->last->successor_count; i++) {
        Block *successor = block->last->successors[i];
        Builder builder = builder_at_start(successor, reuse->take->site);
        if (!live_range_in(reuse->range, successor).is_live_in)
            build(&builder, OP_FREE_CELL, NULL, VALUES(cell))->index = reuse->take->index;
    }
}

static void rewrite(Reuse *reuse) {
    Inst *take = reuse->take;
    Value *old = ir_operand(take, 0);
    Builder builder = builder_before(take);
    Value *cell = build_indexed(&builder, OP_OPEN_CELL, old->type, VALUES(old), take->index);
    Value *address =
        build_indexed(&builder, OP_CELL_ADDR, type_address(reuse->pass->types, take->result->type),
                      VALUES(cell), take->index);
    compute_range(reuse);
    FOR_EACH (block, reuse->range->blocks)
        free_on_leaving(reuse, block, cell);
    FOR_EACH (refill, reuse->refills) {
        refill_with(take, refill, address);
        ir_replace_uses(refill->result, cell);
        ir_erase(refill);
    }
    ir_replace_uses(take->result, build_load(&builder, address, 0));
    ir_erase(take);
}

/* Inner cells are emptied last and filled first, so the last `take_payload` chooses first. */
bool reuse_cells(Pass *pass, Function *function) {
    if (!ir_collect(pass->scratch, function, OP_TAKE_PAYLOAD).count)
        return false;
    Reuse reuse = {.pass = pass,
                   .flow = flow_analyze(pass->scratch, function),
                   .range = live_range_new(pass->scratch, function)};
    InstList takes = {0};
    FOR_EACH (block, reuse.flow->order)
        FOR_INSTS (inst, block)
            if (inst->opcode == OP_TAKE_PAYLOAD && inst->result &&
                type_is_concrete(ir_operand(inst, 0)->type) &&
                ir_operand(inst, 0)->type->kind != TYPE_ADDRESS)
                VECTOR_PUSH(pass->scratch, &takes, inst);
    uint32_t reused = 0;
    while (takes.count) {
        reuse.take = VECTOR_POP(&takes);
        reuse.refills.count = 0;
        find_refills(&reuse);
        if (reuse.refills.count) {
            rewrite(&reuse);
            reused++;
        }
    }
    pass_count(pass, "cells reused", reused);
    return reused > 0;
}
