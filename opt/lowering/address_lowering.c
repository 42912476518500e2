/* address_lowering.c: replaces each address-only value by the address of its storage.
 *
 *     %v = apply @make<T>() : T          apply [indirect_result] @make<T>(%result)
 *     return %v                     =>   return
 *
 * It adds moves but never a copy. docs/ir.md gives the address form of every instruction, and storage.c
 * chooses the storage. Needs: ownership form. Makes: address form. Keeps: the block graph. */
#include "opt/lowering/storage.h"

typedef struct Lowering {
    Pass *pass;
    Function *function;
    StoragePlan plan;
    Builder builder;
    InstList replaced; /* erased at the end, since the plan refers to their operands */
} Lowering;

static bool is_address_only(const Pass *pass, const Value *value) {
    return value && type_is_address_only(pass->types, value->type);
}

static bool has_address_only_value(const Pass *pass, const Function *function) {
    FOR_BLOCKS (block, function) {
        FOR_EACH (argument, block->arguments)
            if (is_address_only(pass, argument))
                return true;
        FOR_INSTS (inst, block)
            if (is_address_only(pass, inst->result))
                return true;
    }
    return type_is_address_only(pass->types, function->result);
}

/* A constant may be consumed any number of times, but memory only once. */
static void give_consumers_their_own(Inst *constant) {
    FOR_USES (use, constant->result) {
        if (!ir_use_consumes(use))
            continue;
        Builder builder = builder_before(use->user);
        const Type *type = constant->result->type;
        Value *own = constant->operand_count
                         ? build_value(&builder, OP_COPY_VALUE, type, VALUES(constant->result))
                         : build_indexed(&builder, constant->opcode, type, NO_VALUES, constant->index);
        own->ownership = OWNERSHIP_OWNED;
        ir_set_operand(use->user, ir_use_index(use), own);
    }
    if (!constant->result->first_use)
        ir_erase(constant);
}

static bool disturbs_memory(const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_use_consumes(&inst->operands[i]))
            return true;
    return (ir_effects(inst) & (EFFECT_WRITES | EFFECT_RELEASES | EFFECT_CALLS | EFFECT_ORDERED)) != 0;
}

/* Brings a copy down to the store that is its only use, so that the two can become one `copy_addr`. */
static void sink_copy(Inst *store) {
    enum { FARTHEST = 16 };
    Value *value = ir_operand(store, 0);
    Inst *copy = value->inst;
    if (!copy || (copy->opcode != OP_COPY_VALUE && copy->opcode != OP_LOAD) || disturbs_memory(copy) ||
        value->first_use->next)
        return;
    const Inst *between = copy->next;
    for (uint32_t i = 0; i < FARTHEST && between && between != store && !disturbs_memory(between); i++)
        between = between->next;
    if (between == store)
        ir_move(copy, store->block, store);
}

static void prepare(Pass *pass, Function *function) {
    InstList constants = {0};
    FOR_FUNCTION_INSTS (inst, function) {
        if (inst->opcode == OP_STORE && is_address_only(pass, ir_operand(inst, 0)))
            sink_copy(inst);
        else if (is_address_only(pass, inst->result) && inst->result->ownership == OWNERSHIP_NONE)
            VECTOR_PUSH(pass->scratch, &constants, inst);
    }
    FOR_EACH (constant, constants)
        give_consumers_their_own(constant);
}

static Storage *operand_storage(const Lowering *lowering, const Inst *inst, uint32_t index) {
    return storage_of(&lowering->plan, ir_operand(inst, index));
}

static const Type *address_type(const Lowering *lowering, const Type *type) {
    return type_address(lowering->pass->types, type);
}

static Value *add_slot(Lowering *lowering, const Type *type) {
    Block *entry = lowering->function->entry;
    Builder builder = builder_at_start(entry, entry->first->site);
    pass_count(lowering->pass, "slots", 1);
    return build_alloc_stack(&builder, type);
}

/* Where an operand of `aggregate`, `enum` or `init_existential` goes in the whole. */
static Value *build_part_address(Lowering *lowering, const Use *use, Value *whole) {
    const Inst *user = use->user;
    const Type *type = address_type(lowering, use->value->type);
    if (user->opcode == OP_AGGREGATE)
        return build_indexed(&lowering->builder, OP_FIELD_ADDR, type, VALUES(whole), ir_use_index(use));
    if (user->opcode == OP_ENUM)
        return build_indexed(&lowering->builder, OP_INIT_ENUM_ADDR, type, VALUES(whole), user->index);
    return build_value(&lowering->builder, OP_INIT_EXISTENTIAL_ADDR, type, VALUES(whole));
}

/* The address to write a value to. A part is defined before its whole, so its address is built afresh. */
static Value *build_place(Lowering *lowering, Storage *storage) {
    storage = storage_whole(storage);
    switch (storage->kind) {
    case STORAGE_IN_PLACE:
        return build_part_address(lowering, storage->use, build_place(lowering, storage->parent));
    case STORAGE_STORED: return ir_operand(storage->use->user, 1);
    default:
        if (!storage->address)
            storage->address = add_slot(lowering, storage->type);
        return storage->address;
    }
}

static Value *define(Lowering *lowering, Storage *storage) {
    if (storage->kind == STORAGE_IN_PLACE || storage->kind == STORAGE_STORED)
        pass_count(lowering->pass, "values built in place", 1);
    storage->address = build_place(lowering, storage);
    return storage->address;
}

static Inst *build_copy(Lowering *lowering, Value *source, Value *target, uint32_t flags) {
    if (flags & INST_TAKE)
        pass_count(lowering->pass, "moves", 1);
    Inst *copy = build(&lowering->builder, OP_COPY_ADDR, NULL, VALUES(source, target));
    copy->flags = flags;
    return copy;
}

static void initialize_part(Lowering *lowering, const Use *use, Value *whole) {
    const Storage *storage = storage_of(&lowering->plan, use->value);
    if (storage && storage->use == use)
        return;
    Value *part = build_part_address(lowering, use, whole);
    if (storage)
        build_copy(lowering, storage->address, part, INST_TAKE | INST_INIT);
    else
        build_store(&lowering->builder, use->value, part, INST_INIT);
}

static void lower_construction(Lowering *lowering, const Inst *inst, Storage *storage) {
    Value *whole = define(lowering, storage);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        initialize_part(lowering, &inst->operands[i], whole);
    if (inst->opcode == OP_ENUM)
        build_indexed(&lowering->builder, OP_INJECT_ENUM_ADDR, NULL, VALUES(whole), inst->index);
}

static void lower_copy(Lowering *lowering, const Inst *inst, Storage *storage) {
    Value *source =
        inst->opcode == OP_LOAD ? ir_operand(inst, 0) : operand_storage(lowering, inst, 0)->address;
    uint32_t init = storage->kind == STORAGE_STORED ? storage->use->user->flags & INST_INIT : INST_INIT;
    build_copy(lowering, source, define(lowering, storage), (inst->flags & INST_TAKE) | init);
}

/* The result of `inst` is what lies at `address`. */
static void read_result(Lowering *lowering, const Inst *inst, Value *address, bool takes) {
    Storage *storage = storage_of(&lowering->plan, inst->result);
    if (storage) {
        storage->address = address;
        if (storage->kind == STORAGE_REUSED)
            pass_count(lowering->pass, "projections", 1);
        return;
    }
    Value *loaded =
        takes ? build_load(&lowering->builder, address, INST_TAKE)
              : build_value(&lowering->builder, OP_LOAD_BORROW, inst->result->type, VALUES(address));
    ir_replace_uses(inst->result, loaded);
}

static void lower_projection(Lowering *lowering, const Inst *inst, Opcode opcode, const Storage *base) {
    Inst *projection =
        build(&lowering->builder, opcode, address_type(lowering, inst->result->type), VALUES(base->address));
    projection->index = inst->index;
    projection->flags = opcode == OP_EXISTENTIAL_VALUE ? INST_READ_ONLY : 0;
    bool takes = inst->opcode == OP_TAKE_FIELD || ir_use_consumes(&inst->operands[0]);
    read_result(lowering, inst, projection->result, takes);
}

/* From a class to a type parameter that it bounds. */
static void lower_retype_into_memory(Lowering *lowering, const Inst *inst, Storage *storage) {
    Value *source = ir_operand(inst, 0);
    Value *place =
        build_retype(&lowering->builder, define(lowering, storage), address_type(lowering, source->type));
    if (source->ownership == OWNERSHIP_GUARANTEED)
        source = build_value(&lowering->builder, OP_BITCAST, type_known(lowering->pass->types, KNOWN_INT),
                             VALUES(source));
    place = build_retype(&lowering->builder, place, address_type(lowering, source->type));
    build_store(&lowering->builder, source, place, INST_INIT);
}

typedef struct Move {
    Value *source;
    const Storage *source_root; /* NULL once the value waits in a temporary */
    Storage *target;
} Move;

typedef VECTOR(Move) MoveList;

/* A move whose source the target of `move` may overlap. */
static Move *blocking_move(MoveList moves, const Move *move) {
    const Storage *target_root = storage_root(move->target);
    for (uint32_t i = 0; i < moves.count; i++)
        if (moves.items[i].source_root == target_root)
            return &moves.items[i];
    return NULL;
}

static void move_in_parallel(Lowering *lowering, MoveList moves) {
    while (moves.count) {
        Move *ready = moves.items;
        while (ready < moves.items + moves.count && blocking_move(moves, ready))
            ready++;
        if (ready < moves.items + moves.count) {
            build_copy(lowering, ready->source, build_place(lowering, ready->target), INST_TAKE | INST_INIT);
            *ready = VECTOR_POP(&moves);
            continue;
        }
        /* Every move is blocked, so following the blockers long enough ends inside a cycle. */
        Move *broken = moves.items;
        for (uint32_t i = 0; i < moves.count; i++)
            broken = blocking_move(moves, broken);
        Value *temporary = add_slot(lowering, broken->source->type->base);
        build_copy(lowering, broken->source, temporary, INST_TAKE | INST_INIT);
        *broken = (Move){temporary, NULL, broken->target};
    }
}

static void lower_exit(Lowering *lowering, Inst *inst) {
    MoveList moves = {0};
    for (uint32_t i = inst->operand_count; i-- > 0;) {
        Storage *source = operand_storage(lowering, inst, i);
        if (!source)
            continue;
        Storage *target = inst->opcode == OP_RETURN
                              ? lowering->plan.result
                              : storage_of(&lowering->plan, inst->successors[0]->arguments.items[i]);
        if (storage_whole(source) != storage_whole(target))
            VECTOR_PUSH(lowering->pass->scratch, &moves,
                        (Move){source->address, storage_root(source), target});
        ir_remove_operand(inst, i);
    }
    move_in_parallel(lowering, moves);
}

static void add_indirect_result(Lowering *lowering, Inst *inst, Storage *storage) {
    ir_append_operand(inst, define(lowering, storage));
    inst->flags |= INST_INDIRECT_RESULT;
}

/* For the instructions that keep their opcode. */
static void pass_addresses(Lowering *lowering, Inst *inst, Storage *result) {
    for (uint32_t i = 0; i < inst->operand_count; i++) {
        const Storage *storage = operand_storage(lowering, inst, i);
        if (storage)
            ir_set_operand(inst, i, storage->address);
    }
    if (inst->opcode == OP_TRY_APPLY && inst->successors[0]->arguments.count)
        result = storage_of(&lowering->plan, inst->successors[0]->arguments.items[0]);
    if (!result)
        return;
    if (result->kind == STORAGE_GIVEN) {
        result->address =
            ir_new_value(lowering->function, address_type(lowering, result->type), OWNERSHIP_NONE);
        result->address->inst = inst;
    } else {
        add_indirect_result(lowering, inst, result);
    }
    inst->result = result->kind == STORAGE_GIVEN ? result->address : NULL;
}

/* These two give false if the instruction is not theirs to replace. */
static bool replace_definition(Lowering *lowering, const Inst *inst, Storage *result) {
    switch (inst->opcode) {
    case OP_COPY_VALUE:
    case OP_LOAD: lower_copy(lowering, inst, result); return true;
    case OP_LOAD_BORROW: read_result(lowering, inst, ir_operand(inst, 0), false); return true;
    case OP_AGGREGATE:
    case OP_INIT_EXISTENTIAL:
    case OP_ENUM:
        if (storage_is_indirect_case(inst))
            return false;
        lower_construction(lowering, inst, result);
        return true;
    case OP_RETYPE:
        if (result->kind == STORAGE_REUSED)
            return false;
        lower_retype_into_memory(lowering, inst, result);
        return true;
    default: return false;
    }
}

static bool replace_use(Lowering *lowering, const Inst *inst, const Storage *operand) {
    switch (inst->opcode) {
    case OP_DESTRUCTURE: return true;
    case OP_DESTROY_VALUE:
        build(&lowering->builder, OP_DESTROY_ADDR, NULL, VALUES(operand->address));
        return true;
    case OP_STORE:
        if (operand->kind != STORAGE_STORED)
            build_copy(lowering, operand->address, ir_operand(inst, 1),
                       INST_TAKE | (inst->flags & INST_INIT));
        return true;
    case OP_EXTRACT:
    case OP_TAKE_FIELD: lower_projection(lowering, inst, OP_FIELD_ADDR, operand); return true;
    case OP_ENUM_PAYLOAD:
    case OP_TAKE_PAYLOAD:
        if (storage_is_indirect_case(inst))
            return false;
        lower_projection(lowering, inst, OP_ENUM_PAYLOAD_ADDR, operand);
        return true;
    case OP_EXISTENTIAL_VALUE:
    case OP_RETYPE: lower_projection(lowering, inst, inst->opcode, operand); return true;
    default: return false;
    }
}

static void lower_inst(Lowering *lowering, Inst *inst) {
    lowering->builder = builder_before(inst);
    if (inst->opcode == OP_BR || inst->opcode == OP_RETURN) {
        lower_exit(lowering, inst);
        return;
    }
    Storage *result = inst->result ? storage_of(&lowering->plan, inst->result) : NULL;
    const Inst *reader = inst->opcode == OP_TAKE_FIELD ? ir_operand(inst, 0)->inst : inst;
    const Storage *operand = reader->operand_count ? operand_storage(lowering, reader, 0) : NULL;
    if ((result && replace_definition(lowering, inst, result)) ||
        (operand && replace_use(lowering, inst, operand)))
        VECTOR_PUSH(lowering->pass->scratch, &lowering->replaced, inst);
    else
        pass_addresses(lowering, inst, result);
}

static void lower_block(Lowering *lowering, Block *block) {
    Inst *first = block->first;
    lowering->builder = builder_before(first);
    FOR_EACH (argument, block->arguments) {
        Storage *storage = storage_of(&lowering->plan, argument);
        if (storage && storage->kind == STORAGE_GIVEN) {
            /* The address takes the argument's place later, when nothing asks for the old type any more. */
            storage->address = ir_new_value(
                lowering->function, address_type(lowering, storage->type),
                argument->ownership == OWNERSHIP_OWNED || block->predecessors.count ? OWNERSHIP_OWNED
                                                                                    : OWNERSHIP_GUARANTEED);
            storage->address->block = block;
        } else if (storage && !(block->predecessors.items[0]->last->flags & INST_INDIRECT_RESULT)) {
            define(lowering, storage);
        }
    }
    for (Inst *inst = first; inst; inst = inst->next)
        lower_inst(lowering, inst);
}

static void replace_arguments(const Lowering *lowering, Block *block) {
    uint32_t count = 0;
    FOR_EACH (argument, block->arguments) {
        const Storage *storage = storage_of(&lowering->plan, argument);
        if (!storage || storage->kind == STORAGE_GIVEN)
            block->arguments.items[count++] = storage ? storage->address : argument;
    }
    block->arguments.count = count;
}

bool lower_addresses(Pass *pass, Function *function) {
    function->form = FORM_ADDRESS;
    if (!has_address_only_value(pass, function))
        return true;
    ir_erase_unreachable_blocks(function);
    prepare(pass, function);
    BlockList order = flow_reverse_post_order(pass->scratch, function);
    Lowering lowering = {.pass = pass, .function = function, .plan = storage_plan(pass, function, order)};
    if (lowering.plan.result) {
        function->flags |= FUNCTION_INDIRECT_RESULT;
        lowering.plan.result->address =
            ir_add_parameter(function, address_type(&lowering, function->result), OWNERSHIP_NONE);
    }
    FOR_EACH (block, order)
        lower_block(&lowering, block);
    FOR_EACH (inst, lowering.replaced)
        ir_erase(inst);
    FOR_EACH (block, order)
        replace_arguments(&lowering, block);
    return true;
}
