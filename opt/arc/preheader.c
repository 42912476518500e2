/* preheader.c: repeats a loop's first test ahead of it, to guard the code that is hoisted there. */
#include "opt/arc/preheader.h"

#include "ir/cloner.h"

bool preheader_loop_contains(const Preheader *preheader, const Block *block) {
    return block->id < preheader->block_count && flow_loop_contains(preheader->flow, preheader->loop, block);
}

static bool is_plain_test(const Block *header) {
    FOR_INSTS (inst, header)
        if (inst != header->last && (ir_effects(inst) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_READS) ||
                                     !inst->result || inst->result->ownership == OWNERSHIP_OWNED))
            return false;
    return header->last->opcode == OP_COND_BR;
}

bool preheader_find(Preheader *preheader) {
    Block *header = preheader->body = preheader->loop->header;
    preheader->entry = flow_loop_entry(preheader->flow, preheader->loop);
    for (uint32_t i = 0; i < 2 && is_plain_test(header); i++)
        if (!preheader_loop_contains(preheader, header->last->successors[i]))
            preheader->body = header->last->successors[1 - i];
    return preheader->entry;
}

bool preheader_always_leads_to(const Preheader *preheader, const Map *blocks) {
    BlockList pending = {0};
    Map seen = {0};
    VECTOR_PUSH(preheader->arena, &pending, preheader->body);
    FOR_EACH (block, pending) {
        for (uint32_t i = 0; !map_get(blocks, block) && i < block->last->successor_count; i++) {
            Block *next = block->last->successors[i];
            if (preheader->flow->nodes[next->id].is_dead_end && !preheader_loop_contains(preheader, next))
                continue;
            if (next == preheader->loop->header || !preheader_loop_contains(preheader, next))
                return false;
            if (map_add(preheader->arena, &seen, next))
                VECTOR_PUSH(preheader->arena, &pending, next);
        }
    }
    return true;
}

Inst *preheader_guard(Builder *builder, Value *condition) {
    Block *head = builder->block;
    Block *join = ir_split_block(builder->before);
    Builder test = builder_at_end(head, builder->site);
    Builder taken = builder_at_end(ir_add_block(head->function), builder->site);
    Builder skipped = builder_at_end(ir_add_block(head->function), builder->site);
    build_cond_br(&test, condition, taken.block, skipped.block);
    *builder = builder_before(build_br(&taken, join, NO_VALUES));
    return build_br(&skipped, join, NO_VALUES);
}

static Value *build_first_test(const Preheader *preheader, Builder *builder) {
    Block *header = preheader->loop->header;
    Cloner cloner = {.scratch = preheader->arena, .target = header->function};
    FOR_EACH (argument, header->arguments)
        cloner_map(&cloner, argument, ir_operand(preheader->entry, argument_index));
    for (const Inst *inst = header->first; inst != header->last; inst = inst->next)
        cloner_copy(&cloner, builder, inst);
    Value *condition = cloner_value(&cloner, ir_operand(header->last, 0));
    return preheader->body == header->last->successors[0]
               ? condition
               : build_value(builder, OP_NOT, condition->type, VALUES(condition));
}

Builder preheader_builder(Preheader *preheader) {
    if (!preheader->taken) {
        Builder builder = builder_before(preheader->entry);
        if (preheader->body != preheader->loop->header)
            preheader->skipped = preheader_guard(&builder, build_first_test(preheader, &builder));
        preheader->taken = builder.before;
    }
    return builder_before(preheader->taken);
}

Value *preheader_incoming(Preheader *preheader, const Value *argument) {
    Value *value = ir_operand(preheader->entry, ir_argument_position(argument));
    bool is_replaced = preheader->skipped && !value->inst && value->block == preheader->entry->block;
    return is_replaced ? ir_operand(preheader->taken, ir_argument_position(value)) : value;
}

void preheader_replace_incoming(Preheader *preheader, const Value *argument, Value *value) {
    uint32_t position = ir_argument_position(argument);
    if (preheader->skipped) {
        ir_append_operand(preheader->taken, value);
        ir_append_operand(preheader->skipped, ir_operand(preheader->entry, position));
        value = ir_add_argument(preheader->entry->block, value->type);
    }
    ir_set_operand(preheader->entry, position, value);
}
