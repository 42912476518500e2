/* ir.c: edits to a function's blocks and instructions that keep its use and predecessor lists right. */
#include "ir/analysis/flow.h"
#include "ir/module.h"

#include <string.h>

static Arena *block_arena(const Block *block) {
    return block->function->module->arena;
}

Value *ir_new_value(Function *function, const Type *type, Ownership ownership) {
    Value *value = ARENA_NEW(function->module->arena, Value);
    *value = (Value){.type = type, .id = function->value_count++, .ownership = ownership};
    return value;
}

Value *ir_add_parameter(Function *function, const Type *type, Ownership convention) {
    Value *parameter = ir_new_value(function, type, convention);
    parameter->block = function->entry;
    VECTOR_PUSH(function->module->arena, &function->parameters, parameter);
    if (function->entry)
        function->entry->arguments = function->parameters;
    return parameter;
}

static Block *insert_block(Function *function, Block *after) {
    Block *block = ARENA_NEW(function->module->arena, Block);
    *block = (Block){.function = function, .id = function->block_count++, .previous = after};
    block->next = after ? after->next : NULL;
    *(after ? &after->next : &function->entry) = block;
    *(block->next ? &block->next->previous : &function->last_block) = block;
    return block;
}

Block *ir_add_block(Function *function) {
    if (function->entry)
        return insert_block(function, function->last_block);
    Block *entry = insert_block(function, NULL);
    entry->arguments = function->parameters;
    FOR_EACH (parameter, function->parameters)
        parameter->block = entry;
    return entry;
}

Value *ir_add_argument(Block *block, const Type *type) {
    Function *function = block->function;
    Ownership ownership = type_is_trivial(function->module->types, type) ? OWNERSHIP_NONE : OWNERSHIP_OWNED;
    if (block == function->entry)
        return ir_add_parameter(function, type, ownership);
    Value *argument = ir_new_value(function, type, ownership);
    argument->block = block;
    VECTOR_PUSH(block_arena(block), &block->arguments, argument);
    return argument;
}

void ir_remove_argument(Block *block, uint32_t index) {
    ValueList *arguments = &block->arguments;
    arguments->count--;
    memmove(&arguments->items[index], &arguments->items[index + 1],
            (arguments->count - index) * sizeof(Value *));
    if (block == block->function->entry)
        block->function->parameters = *arguments;
    FOR_EACH (predecessor, block->predecessors)
        if (predecessor->last->opcode == OP_BR)
            ir_remove_operand(predecessor->last, index);
}

void ir_erase_block(Block *block) {
    Function *function = block->function;
    while (block->last)
        ir_erase(block->last);
    *(block->previous ? &block->previous->next : &function->entry) = block->next;
    *(block->next ? &block->next->previous : &function->last_block) = block->previous;
    block->function = NULL;
}

Block *ir_split_block(Inst *first) {
    Block *tail = insert_block(first->block->function, first->block);
    for (Inst *inst = first, *next; inst; inst = next) {
        next = inst->next;
        ir_move(inst, tail, NULL);
    }
    return tail;
}

bool ir_erase_unreachable_blocks(Function *function) {
    if (!function->entry || !function->entry->next)
        return false;
    Arena scratch = {0};
    bool *is_reached = ARENA_ARRAY(&scratch, bool, function->block_count);
    BlockList order = flow_reverse_post_order(&scratch, function);
    FOR_EACH (block, order)
        is_reached[block->id] = true;
    bool has_erased = false;
    FOR_BLOCKS (block, function) {
        if (!is_reached[block->id]) {
            ir_erase_block(block);
            has_erased = true;
        }
    }
    arena_free(&scratch);
    return has_erased;
}

void ir_set_operand(Inst *inst, uint32_t index, Value *value) {
    Use *use = &inst->operands[index];
    if (use->value) {
        *use->previous = use->next;
        if (use->next)
            use->next->previous = use->previous;
    }
    *use = (Use){.value = value, .user = inst};
    if (!value)
        return;
    use->next = value->first_use;
    use->previous = &value->first_use;
    if (use->next)
        use->next->previous = &use->next;
    value->first_use = use;
}

/* Keeps the operands that fit, and leaves the new ones empty. */
static void resize_operands(Inst *inst, uint32_t count) {
    for (uint32_t i = count; i < inst->operand_count; i++)
        ir_set_operand(inst, i, NULL);
    if (count > inst->operand_count) {
        Use *old = inst->operands;
        Use *grown = ARENA_ARRAY(block_arena(inst->block), Use, count);
        for (uint32_t i = 0; i < inst->operand_count; i++) {
            grown[i] = old[i];
            if (!grown[i].value)
                continue;
            *grown[i].previous = &grown[i];
            if (grown[i].next)
                grown[i].next->previous = &grown[i].next;
        }
        inst->operands = grown;
    }
    inst->operand_count = count;
}

void ir_set_operands(Inst *inst, ValueList values) {
    resize_operands(inst, values.count);
    for (uint32_t i = 0; i < values.count; i++)
        ir_set_operand(inst, i, values.items[i]);
}

void ir_append_operand(Inst *inst, Value *value) {
    resize_operands(inst, inst->operand_count + 1);
    ir_set_operand(inst, inst->operand_count - 1, value);
}

void ir_remove_operand(Inst *inst, uint32_t index) {
    for (uint32_t i = index; i + 1 < inst->operand_count; i++)
        ir_set_operand(inst, i, ir_operand(inst, i + 1));
    resize_operands(inst, inst->operand_count - 1);
}

ValueList ir_operands(Arena *arena, const Inst *inst) {
    ValueList values = {ARENA_ARRAY(arena, Value *, inst->operand_count), inst->operand_count,
                        inst->operand_count};
    for (uint32_t i = 0; i < values.count; i++)
        values.items[i] = ir_operand(inst, i);
    return values;
}

static void remove_predecessor(Block *block, const Block *predecessor) {
    BlockList *list = &block->predecessors;
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->items[i] == predecessor) {
            list->count--;
            memmove(&list->items[i], &list->items[i + 1], (list->count - i) * sizeof(Block *));
            return;
        }
    }
}

void ir_set_successor(Inst *terminator, uint32_t index, Block *target) {
    if (terminator->successors[index])
        remove_predecessor(terminator->successors[index], terminator->block);
    terminator->successors[index] = target;
    if (target)
        VECTOR_PUSH(block_arena(terminator->block), &target->predecessors, terminator->block);
}

void ir_set_successors(Inst *terminator, BlockList targets) {
    for (uint32_t i = 0; i < terminator->successor_count; i++)
        if (terminator->successors[i])
            remove_predecessor(terminator->successors[i], terminator->block);
    terminator->successor_count = targets.count;
    terminator->successors =
        targets.count ? ARENA_ARRAY(block_arena(terminator->block), Block *, targets.count) : NULL;
    for (uint32_t i = 0; i < targets.count; i++)
        ir_set_successor(terminator, i, targets.items[i]);
}

void ir_replace_uses(Value *old, Value *replacement) {
    while (old != replacement && old->first_use)
        ir_set_operand(old->first_use->user, ir_use_index(old->first_use), replacement);
}

static void unlink_inst(Inst *inst) {
    *(inst->previous ? &inst->previous->next : &inst->block->first) = inst->next;
    *(inst->next ? &inst->next->previous : &inst->block->last) = inst->previous;
}

void ir_erase(Inst *inst) {
    resize_operands(inst, 0);
    ir_set_successors(inst, (BlockList){0});
    unlink_inst(inst);
    inst->block = NULL;
}

void ir_move(Inst *inst, Block *block, Inst *before) {
    if (inst == before)
        return;
    if (inst->block)
        unlink_inst(inst);
    for (uint32_t i = 0; i < inst->successor_count; i++) {
        remove_predecessor(inst->successors[i], inst->block);
        VECTOR_PUSH(block_arena(block), &inst->successors[i]->predecessors, block);
    }
    inst->block = block;
    inst->next = before;
    inst->previous = before ? before->previous : block->last;
    *(inst->previous ? &inst->previous->next : &block->first) = inst;
    *(before ? &before->previous : &block->last) = inst;
}

InstList ir_collect(Arena *arena, const Function *function, Opcode opcode) {
    InstList found = {0};
    FOR_FUNCTION_INSTS (inst, function)
        if (inst->opcode == opcode)
            VECTOR_PUSH(arena, &found, inst);
    return found;
}

void ir_number_insts(const Function *function) {
    uint32_t position = 0;
    FOR_FUNCTION_INSTS (inst, function)
        inst->position = ++position;
}

void ir_renumber(Function *function) {
    if (!function->entry)
        return;
    function->value_count = 0;
    function->block_count = 0;
    FOR_BLOCKS (block, function) {
        block->id = function->block_count++;
        FOR_EACH (argument, block->arguments)
            argument->id = function->value_count++;
        FOR_INSTS (inst, block)
            if (inst->result)
                inst->result->id = function->value_count++;
    }
}
