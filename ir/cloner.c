/* cloner.c: copies instructions and blocks under a type substitution. */
#include "ir/cloner.h"

#include "ir/analysis/flow.h"

static void *copy_of(const Cloner *cloner, void *original) {
    void *copy = map_get(&cloner->copies, original);
    return copy ? copy : original;
}

void cloner_map(Cloner *cloner, const Value *original, Value *copy) {
    map_put(cloner->scratch, &cloner->copies, original, copy);
}

Value *cloner_value(const Cloner *cloner, Value *original) {
    return copy_of(cloner, original);
}

Block *cloner_block(const Cloner *cloner, Block *original) {
    return copy_of(cloner, original);
}

const Type *cloner_type(Cloner *cloner, const Type *type) {
    if (!cloner->substitutions.count || type_is_concrete(type))
        return type;
    const Type *copy = map_get(&cloner->copies, type);
    if (!copy) {
        const Function *target = cloner->target;
        copy = type_specialize(target->module->types, type, cloner->substitutions, target->signature);
        map_put(cloner->scratch, &cloner->copies, type, copy);
    }
    return copy;
}

static TypeList copy_types(Cloner *cloner, TypeList types) {
    if (!cloner->substitutions.count || !types.count)
        return (TypeList){types.items, types.count, 0};
    TypeList copy = {ARENA_ARRAY(cloner->target->module->arena, const Type *, types.count), types.count, 0};
    for (uint32_t i = 0; i < types.count; i++)
        copy.items[i] = cloner_type(cloner, types.items[i]);
    return copy;
}

static const Site *copy_site(Cloner *cloner, const Site *site) {
    if (!cloner->inlined_at)
        return site;
    if (!site)
        return cloner->inlined_at;
    const Site *copy = map_get(&cloner->copies, site);
    if (!copy) {
        const Site *caller = copy_site(cloner, site->inlined_at);
        copy = module_site(cloner->target->module, site->span, site->function, caller);
        map_put(cloner->scratch, &cloner->copies, site, copy);
    }
    return copy;
}

/* Two opcodes treat a `T` as opaque, which they would not if they saw that it is an existential. */
static Opcode substituted_opcode(const Inst *original, ValueList operands) {
    if (operands.count != 1 || operands.items[0]->type->kind != TYPE_EXISTENTIAL ||
        ir_operand(original, 0)->type->kind == TYPE_EXISTENTIAL)
        return original->opcode;
    if (original->opcode == OP_INIT_EXISTENTIAL)
        return OP_RETYPE;
    return original->opcode == OP_DYNAMIC_TYPE ? OP_METATYPE : original->opcode;
}

static void copy_successors(Cloner *cloner, Inst *copy, const Inst *original) {
    BlockList targets = {0};
    for (uint32_t i = 0; i < original->successor_count; i++)
        VECTOR_PUSH(cloner->scratch, &targets, cloner_block(cloner, original->successors[i]));
    ir_set_successors(copy, targets);
}

Inst *cloner_copy(Cloner *cloner, Builder *builder, const Inst *original) {
    ValueList operands = ir_operands(cloner->scratch, original);
    for (uint32_t i = 0; i < operands.count; i++)
        operands.items[i] = cloner_value(cloner, operands.items[i]);
    Opcode opcode = substituted_opcode(original, operands);
    Builder placed = {builder->block, builder->before, copy_site(cloner, original->site)};
    const Type *type = original->result ? cloner_type(cloner, original->result->type) : NULL;
    Inst *copy = build(&placed, opcode, type, opcode == OP_METATYPE ? NO_VALUES : operands);
    copy->flags = original->flags;
    copy->callee = original->callee;
    copy->index = original->index;
    copy->substitutions = copy_types(cloner, original->substitutions);
    copy->text = original->text; /* the widest member of the immediate */
    if (original->successor_count)
        copy_successors(cloner, copy, original);
    if (!original->result)
        return copy;
    /* An aggregate of constants has no owner, which its opcode does not say. */
    if (cloner->target->form == FORM_OWNERSHIP && original->result->ownership == OWNERSHIP_NONE)
        copy->result->ownership = OWNERSHIP_NONE;
    cloner_map(cloner, original->result, copy->result);
    return copy;
}

static bool became_needless(Cloner *cloner, const Inst *original) {
    if (original->opcode != OP_END_LIFETIME && original->opcode != OP_DESTROY_ADDR)
        return false;
    const Type *type = cloner_value(cloner, ir_operand(original, 0))->type;
    return type_is_trivial(cloner->target->module->types, type->kind == TYPE_ADDRESS ? type->base : type);
}

void cloner_copy_blocks(Cloner *cloner, BlockList blocks, Block *start) {
    for (uint32_t i = 1; i < blocks.count; i++) {
        Block *copy = ir_add_block(cloner->target);
        map_put(cloner->scratch, &cloner->copies, blocks.items[i], copy);
        FOR_EACH (argument, blocks.items[i]->arguments)
            cloner_map(cloner, argument, ir_add_argument(copy, cloner_type(cloner, argument->type)));
    }
    FOR_EACH (block, blocks) {
        Builder builder = builder_at_end(block_index == 0 ? start : cloner_block(cloner, block), NULL);
        FOR_INSTS (inst, block)
            if (!became_needless(cloner, inst))
                cloner_copy(cloner, &builder, inst);
    }
}

BlockList cloner_copy_body(Cloner *cloner, const Function *source, ValueList arguments, Block *start) {
    FOR_EACH (parameter, source->parameters)
        cloner_map(cloner, parameter, arguments.items[parameter_index]);
    BlockList blocks = flow_reverse_post_order(cloner->scratch, source);
    cloner_copy_blocks(cloner, blocks, start);
    for (uint32_t i = 0; i < blocks.count; i++)
        blocks.items[i] = i == 0 ? start : cloner_block(cloner, blocks.items[i]);
    return blocks;
}
