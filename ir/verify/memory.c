/* memory.c: checks that stack slots and indirect parameters are initialized and destroyed once.
 *
 * Each is followed field by field, as far as the function names its fields. Two facts flow forwards: a leaf
 * may be empty, and it may be full. A placeholder is neither, so it can be read, destroyed or forgotten. */
#include "base/bitset.h"
#include "ir/builder.h"
#include "ir/verify/verifier.h"

typedef enum Access {
    ACCESS_NONE,    /* a projection */
    ACCESS_CAPTURE, /* a closure keeps the address, and may never be called */
    ACCESS_READ,
    ACCESS_TAKE,
    ACCESS_INITIALIZE,
    ACCESS_ASSIGN,
    ACCESS_NEUTRALIZE, /* what is there now needs no destroy */
    ACCESS_ESCAPE,
} Access;

typedef struct Location {
    struct Location *root;
    struct Location *fields; /* NULL for a leaf */
    uint32_t field_count;
    bool is_trivial;
    bool is_untracked; /* of a root */
    uint32_t first_leaf;
    uint32_t end_leaf;
} Location;

typedef enum Coverage {
    COVERS_EXACTLY,
    COVERS_CONTENT, /* the payload of an enum or existential, which fills or empties the whole */
    COVERS_PART,
} Coverage;

typedef struct Place {
    Location *location;
    Coverage coverage;
} Place;

typedef struct State {
    Bitset may_be_empty;
    Bitset may_be_full;
} State;

typedef struct Memory {
    Verifier *verifier;
    Place *places; /* by value id */
    ValueList roots;
    uint32_t leaf_count;
    State state;
    bool reports; /* once the facts are settled */
} Memory;

static Access call_access(const Use *use) {
    const Inst *inst = use->user;
    const Function *callee = inst->function;
    if (inst->opcode != OP_PARTIAL_APPLY)
        return ir_use_consumes(use) ? ACCESS_TAKE : ACCESS_READ;
    uint32_t index = ir_formal_count(callee) - inst->operand_count + ir_use_index(use);
    return ir_formal_type(callee, index)->kind == TYPE_ADDRESS ? ACCESS_CAPTURE : ACCESS_TAKE;
}

static bool stores_constant(const Inst *inst) {
    const Value *source = ir_operand(inst, 0);
    while (ir_defined_by(source, OP_COPY_VALUE))
        source = ir_operand(source->inst, 0);
    return inst->opcode == OP_STORE && source->ownership == OWNERSHIP_NONE;
}

static Access write_access(const Inst *inst) {
    if (!(inst->flags & INST_INIT))
        return ACCESS_ASSIGN;
    return stores_constant(inst) ? ACCESS_NEUTRALIZE : ACCESS_INITIALIZE;
}

static Access access_of(const Use *use) {
    const Inst *inst = use->user;
    uint32_t index = ir_use_index(use);
    if ((inst->flags & INST_INDIRECT_RESULT) && index + 1 == inst->operand_count)
        return inst->opcode == OP_PLACEHOLDER ? ACCESS_NEUTRALIZE : ACCESS_INITIALIZE;
    if (ir_is_call(inst) || inst->opcode == OP_PARTIAL_APPLY)
        return call_access(use);
    switch (inst->opcode) {
    case OP_FIELD_ADDR:
    case OP_ENUM_PAYLOAD_ADDR:
    case OP_INIT_ENUM_ADDR:
    case OP_INIT_EXISTENTIAL_ADDR:
    case OP_RETYPE: return ACCESS_NONE;
    case OP_BR:
    case OP_SELECT:
    case OP_MOVE_ELEMENTS: return ACCESS_ESCAPE;
    case OP_INJECT_ENUM_ADDR:
        return use->value->type->base->nominal->fields.items[inst->index].type ? ACCESS_READ
                                                                               : ACCESS_NEUTRALIZE;
    case OP_DESTROY_ADDR: return ACCESS_TAKE;
    case OP_STORE:
    case OP_COPY_ADDR:
    case OP_LOAD:
        if (index == 1)
            return write_access(inst);
        return inst->flags & INST_TAKE ? ACCESS_TAKE : ACCESS_READ;
    default: return ir_use_consumes(use) ? ACCESS_TAKE : ACCESS_READ;
    }
}

/* A trivial payload says nothing of whether the whole must still be destroyed. */
static Access access_to_location(const Memory *memory, const Use *use) {
    Place place = memory->places[use->value->id];
    Access access = access_of(use);
    if (place.coverage == COVERS_EXACTLY || access <= ACCESS_READ || access == ACCESS_ESCAPE)
        return access;
    bool is_trivial = type_is_trivial(memory->verifier->types, use->value->type->base);
    if (place.coverage == COVERS_CONTENT)
        return is_trivial && access != ACCESS_ASSIGN ? ACCESS_NEUTRALIZE : access;
    return access == ACCESS_ASSIGN ? ACCESS_READ : ACCESS_ESCAPE;
}

static void add_root(Memory *memory, Value *address) {
    Verifier *verifier = memory->verifier;
    if (address->type->kind != TYPE_ADDRESS || type_is_trivial(verifier->types, address->type->base))
        return;
    Location *location = ARENA_NEW(verifier->arena, Location);
    location->root = location;
    memory->places[address->id] = (Place){location, COVERS_EXACTLY};
    VECTOR_PUSH(verifier->arena, &memory->roots, address);
}

static Location *field_location(const Verifier *verifier, Location *whole, const Inst *inst) {
    const Value *base = ir_operand(inst, 0);
    if (!whole->fields) {
        whole->field_count = type_field_count(verifier->types, base->type->base);
        whole->fields = ARENA_ARRAY(verifier->arena, Location, whole->field_count);
        for (uint32_t i = 0; i < whole->field_count; i++) {
            const Type *field = ir_projection_type(verifier->function, OP_EXTRACT, base, i);
            whole->fields[i] =
                (Location){.root = whole->root, .is_trivial = type_is_trivial(verifier->types, field)};
        }
    }
    return &whole->fields[inst->index];
}

static void follow_use(Memory *memory, const Use *use) {
    Place base = memory->places[use->value->id];
    const Inst *inst = use->user;
    if (!base.location)
        return;
    Access access = access_to_location(memory, use);
    base.location->root->is_untracked |= access == ACCESS_ESCAPE;
    if (access != ACCESS_NONE)
        return;
    if (inst->opcode != OP_FIELD_ADDR)
        base.coverage = base.coverage == COVERS_PART ? COVERS_PART : COVERS_CONTENT;
    else if (base.coverage == COVERS_EXACTLY)
        base.location = field_location(memory->verifier, base.location, inst);
    else
        base.coverage = COVERS_PART;
    memory->places[inst->result->id] = base;
}

static void number_leaves(Memory *memory, Location *location) {
    location->first_leaf = memory->leaf_count;
    for (uint32_t i = 0; i < location->field_count; i++)
        number_leaves(memory, &location->fields[i]);
    memory->leaf_count += !location->fields && !location->is_trivial && !location->root->is_untracked;
    location->end_leaf = memory->leaf_count;
}

static void find_locations(Memory *memory) {
    FOR_EACH (block, memory->verifier->flow->order) {
        FOR_EACH (argument, block->arguments)
            if (block_index == 0 || argument->ownership == OWNERSHIP_OWNED)
                add_root(memory, argument);
        FOR_INSTS (inst, block) {
            if (inst->opcode == OP_ALLOC_STACK)
                add_root(memory, inst->result);
            for (uint32_t i = 0; i < inst->operand_count; i++)
                follow_use(memory, &inst->operands[i]);
        }
    }
    FOR_EACH (root, memory->roots)
        number_leaves(memory, memory->places[root->id].location);
}

static bool has_any_leaf(Bitset set, const Location *location) {
    for (uint32_t leaf = location->first_leaf; leaf < location->end_leaf; leaf++)
        if (bitset_has(set, leaf))
            return true;
    return false;
}

static void require_full(Memory *memory, const Location *location, const Inst *inst, const char *problem) {
    if (memory->reports && has_any_leaf(memory->state.may_be_empty, location))
        verifier_require(memory->verifier, false, inst, "%s", problem);
}

static void require_empty(Memory *memory, const Location *location, const Inst *inst, const char *problem) {
    if (memory->reports && memory->verifier->can_exit[inst->block->id] &&
        has_any_leaf(memory->state.may_be_full, location))
        verifier_require(memory->verifier, false, inst, "%s", problem);
}

/* Gives the location the state that the access leaves it in. */
static void settle(Memory *memory, const Location *location, Access access) {
    for (uint32_t leaf = location->first_leaf; leaf < location->end_leaf; leaf++) {
        bitset_remove(memory->state.may_be_empty, leaf);
        bitset_remove(memory->state.may_be_full, leaf);
        if (access != ACCESS_NEUTRALIZE)
            bitset_add(access == ACCESS_TAKE ? memory->state.may_be_empty : memory->state.may_be_full, leaf);
    }
}

static void apply_use(Memory *memory, const Use *use) {
    const Location *location = memory->places[use->value->id].location;
    Access access = location ? access_to_location(memory, use) : ACCESS_NONE;
    if (access == ACCESS_READ || access == ACCESS_TAKE || access == ACCESS_ASSIGN)
        require_full(memory, location, use->user, "memory is used while it may be uninitialized");
    if (access == ACCESS_INITIALIZE)
        require_empty(memory, location, use->user, "memory is initialized while it may hold a value");
    if (access == ACCESS_TAKE && !use->value->inst && use->value->ownership == OWNERSHIP_GUARANTEED)
        verifier_require(memory->verifier, false, use->user, "a guaranteed parameter is taken");
    bool waits_for_edge = access == ACCESS_INITIALIZE && use->user->opcode == OP_TRY_APPLY;
    if (access > ACCESS_READ && access != ACCESS_ASSIGN && !waits_for_edge)
        settle(memory, location, access);
    else if (access == ACCESS_ASSIGN && memory->places[use->value->id].coverage == COVERS_EXACTLY)
        settle(memory, location, stores_constant(use->user) ? ACCESS_NEUTRALIZE : ACCESS_INITIALIZE);
}

static bool is_result(const Memory *memory, const Value *root) {
    const Function *function = memory->verifier->function;
    return (function->flags & FUNCTION_INDIRECT_RESULT) && root == VECTOR_LAST(&function->parameters);
}

static void check_exit(Memory *memory, const Inst *exit) {
    FOR_EACH (root, memory->roots) {
        const Location *location = memory->places[root->id].location;
        bool stays = is_result(memory, root) ? exit->opcode == OP_RETURN
                                             : !root->inst && root->ownership != OWNERSHIP_OWNED;
        if (stays)
            require_full(memory, location, exit, "a parameter or the result may be left uninitialized");
        else
            require_empty(memory, location, root->inst ? root->inst : exit, "memory may be left initialized");
    }
}

static void enter_block(Memory *memory, const Block *block) {
    FOR_EACH (argument, block->arguments) {
        const Location *location = memory->places[argument->id].location;
        if (location)
            settle(memory, location, is_result(memory, argument) ? ACCESS_TAKE : ACCESS_INITIALIZE);
    }
    const Inst *call = block->predecessors.count ? block->predecessors.items[0]->last : NULL;
    if (call && (call->flags & INST_INDIRECT_RESULT) && call->successors[0] == block) {
        const Use *result = &call->operands[call->operand_count - 1];
        const Location *location = memory->places[result->value->id].location;
        if (location)
            settle(memory, location, access_to_location(memory, result));
    }
}

static void run_block(Memory *memory, const Block *block) {
    enter_block(memory, block);
    FOR_INSTS (inst, block) {
        for (uint32_t i = 0; i < inst->operand_count; i++)
            apply_use(memory, &inst->operands[i]);
        const Location *slot =
            inst->opcode == OP_ALLOC_STACK ? memory->places[inst->result->id].location : NULL;
        if (slot) {
            require_empty(memory, slot, inst, "memory may be left initialized");
            settle(memory, slot, ACCESS_TAKE);
        }
    }
    if (memory->reports && (block->last->opcode == OP_RETURN || block->last->opcode == OP_THROW))
        check_exit(memory, block->last);
}

static bool run_blocks(Memory *memory, State *entries) {
    bool changed = false;
    FOR_EACH (block, memory->verifier->flow->order) {
        bitset_assign(memory->state.may_be_empty, entries[block->id].may_be_empty);
        bitset_assign(memory->state.may_be_full, entries[block->id].may_be_full);
        run_block(memory, block);
        for (uint32_t i = 0; i < block->last->successor_count; i++) {
            State *next = &entries[block->last->successors[i]->id];
            changed |= bitset_unite(next->may_be_empty, memory->state.may_be_empty);
            changed |= bitset_unite(next->may_be_full, memory->state.may_be_full);
        }
    }
    return changed;
}

static State new_state(const Memory *memory) {
    Arena *arena = memory->verifier->arena;
    return (State){bitset_new(arena, memory->leaf_count), bitset_new(arena, memory->leaf_count)};
}

void verify_memory(Verifier *verifier) {
    const Function *function = verifier->function;
    Memory memory = {.verifier = verifier,
                     .places = ARENA_ARRAY(verifier->arena, Place, function->value_count)};
    find_locations(&memory);
    if (memory.leaf_count == 0)
        return;
    memory.state = new_state(&memory);
    State *entries = ARENA_ARRAY(verifier->arena, State, function->block_count);
    FOR_EACH (block, verifier->flow->order)
        entries[block->id] = new_state(&memory);
    while (run_blocks(&memory, entries))
        continue;
    memory.reports = true;
    run_blocks(&memory, entries);
}
