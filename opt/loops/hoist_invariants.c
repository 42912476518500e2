/* hoist_invariants.c: the pass `hoist-invariants`. Moves out of a kernel the values, loads and checks that
 * are the same in each turn. Each opens the way for the next: once `grid` stays where it is, so does its row
 * `grid[i]`.
 *
 * Only what every turn runs is moved, unless it can neither fail nor cost anything.
 * Needs: counted form. Keeps: the block graph. A buffer's elements are no longer a function of its value. */
#include "opt/arc/aliasing.h"
#include "opt/loops/kernel.h"
#include "opt/scalar/origin.h"

typedef struct Hoister {
    Kernel kernel;
    Aliasing aliasing;
    Map changing; /* values whose buffers are now written without being renamed */
    InstList stores;
    InstList checks;
    uint32_t hoisted;
} Hoister;

static Arena *scratch(const Hoister *hoister) {
    return hoister->kernel.pass->scratch;
}

static void survey(Hoister *hoister, InstList insts) {
    hoister->stores.count = hoister->checks.count = 0;
    FOR_EACH (inst, insts) {
        if (inst->opcode == OP_STORE)
            VECTOR_PUSH(scratch(hoister), &hoister->stores, inst);
        else if (inst->opcode == OP_TRAP_IF || inst->opcode == OP_CHECK_INDEX)
            VECTOR_PUSH(scratch(hoister), &hoister->checks, inst);
    }
}

static bool is_inside(const Hoister *hoister, const Inst *inst) {
    return inst->block && kernel_contains(&hoister->kernel, inst->block);
}

/* Whether the store only puts back, made unique, the buffer that was just loaded from there. */
static bool renames_buffer(const Inst *store) {
    const Inst *unique = ir_defined_by(ir_operand(store, 0), OP_BUFFER_MAKE_UNIQUE);
    const Inst *load = unique ? ir_defined_by(ir_operand(unique, 0), OP_LOAD) : NULL;
    if (!load || load->block != store->block || ir_operand(load, 0) != ir_operand(store, 1))
        return false;
    for (const Inst *between = load->next; between != store; between = between->next)
        if (between != unique && ir_effects(between) & (EFFECT_WRITES | EFFECT_RELEASES))
            return false;
    return true;
}

static bool is_written(Hoister *hoister, Value *address, bool ignores_renaming) {
    Location location = location_of(address);
    FOR_EACH (store, hoister->stores)
        if (is_inside(hoister, store) && !(ignores_renaming && renames_buffer(store)) &&
            aliasing_may_overlap(&hoister->aliasing, location_of(ir_operand(store, 1)), location))
            return true;
    return false;
}

static bool writes_elements(const Hoister *hoister, const Type *element) {
    FOR_EACH (store, hoister->stores) {
        if (!is_inside(hoister, store))
            continue;
        Location location = location_of(ir_operand(store, 1));
        const Type *type = location.root->type->base;
        if (location.kind == LOCATION_UNKNOWN || location.kind == LOCATION_YIELDED ||
            (location.kind == LOCATION_ELEMENT && (type == element || !type_is_concrete(type))))
            return true;
    }
    return false;
}

static bool precedes(const Flow *flow, const Inst *first, const Inst *second) {
    if (first->block != second->block)
        return flow_dominates(flow, first->block, second->block);
    while (first && first != second)
        first = first->next;
    return first;
}

/* Whether a check that stays in the kernel may be what makes the instruction safe. */
static bool may_rely_on_check(const Hoister *hoister, const Inst *inst) {
    FOR_EACH (check, hoister->checks)
        if (is_inside(hoister, check) &&
            (check->opcode == OP_TRAP_IF || !kernel_defines(&hoister->kernel, ir_operand(check, 0))) &&
            precedes(hoister->kernel.flow, check, inst))
            return true;
    return false;
}

static bool follows_another(const Flow *flow, const Inst *inst, InstList insts) {
    FOR_EACH (other, insts)
        if (other != inst && precedes(flow, other, inst))
            return true;
    return false;
}

/* Whether these instructions, which all do the same, may be replaced by one before the kernel. */
static bool is_certain(const Hoister *hoister, InstList insts, bool may_be_unsafe) {
    FOR_EACH (inst, insts)
        if (may_be_unsafe && !follows_another(hoister->kernel.flow, inst, insts) &&
            may_rely_on_check(hoister, inst))
            return false;
    return kernel_always_runs(&hoister->kernel, insts);
}

typedef enum Mobility { MOBILITY_NONE, MOBILITY_FREE, MOBILITY_IF_RUN, MOBILITY_IF_CHECKED } Mobility;

static Mobility mobility_of(Hoister *hoister, const Inst *inst) {
    if (inst->flags & INST_INDIRECT_RESULT)
        return MOBILITY_NONE;
    switch (inst->opcode) {
    case OP_INTEGER:
    case OP_GLOBAL_ADDR:
    case OP_FIELD_ADDR:
    case OP_REF_FIELD_ADDR:
    case OP_PROJECT_BOX:
    case OP_BUFFER_ELEMENT_ADDR:
    case OP_EXTRACT: return MOBILITY_FREE;
    case OP_TRAP_IF:
    case OP_CHECK_INDEX:
    case OP_BUFFER_COUNT: return MOBILITY_IF_RUN;
    case OP_UNCHECKED_ADD:
    case OP_CONVERT:
    case OP_CLOSURE_CAPTURE:
    case OP_ENUM_PAYLOAD: return MOBILITY_IF_CHECKED;
    case OP_CHECK_ACCESS:
        return kernel_insts(&hoister->kernel, OP_BEGIN_ACCESS).count ? MOBILITY_NONE : MOBILITY_IF_RUN;
    case OP_LOAD:
        return is_written(hoister, ir_operand(inst, 0), false) ? MOBILITY_NONE : MOBILITY_IF_CHECKED;
    case OP_BUFFER_ELEMENT:
        return map_get(&hoister->changing, ir_operand(inst, 0)) &&
                       writes_elements(hoister, inst->result->type)
                   ? MOBILITY_NONE
                   : MOBILITY_IF_CHECKED;
    default: break;
    }
    if (inst->opcode < OP_ADD || inst->opcode > OP_GREATER_EQUAL)
        return MOBILITY_NONE;
    return ir_effects(inst) ? MOBILITY_IF_RUN : MOBILITY_FREE;
}

static bool has_invariant_operands(const Hoister *hoister, const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (kernel_defines(&hoister->kernel, ir_operand(inst, i)))
            return false;
    return true;
}

static bool is_twin(const Inst *left, const Inst *right) {
    if (!origin_same_operation(left, right))
        return false;
    for (uint32_t i = 0; i < left->operand_count; i++)
        if (ir_operand(left, i) != ir_operand(right, i))
            return false;
    return true;
}

static void hoist(Hoister *hoister, InstList twins) {
    Inst *inst = twins.items[0];
    ir_move(inst, hoister->kernel.entry->block, hoister->kernel.entry);
    if (inst->opcode == OP_LOAD ||
        (inst->result && inst->operand_count && map_get(&hoister->changing, ir_operand(inst, 0))))
        map_add(scratch(hoister), &hoister->changing, inst->result);
    for (uint32_t i = 1; i < twins.count; i++) {
        if (inst->result)
            ir_replace_uses(twins.items[i]->result, inst->result);
        ir_erase(twins.items[i]);
    }
    hoister->hoisted++;
}

static void hoist_with_twins(Hoister *hoister, InstList insts, uint32_t index) {
    Inst *inst = insts.items[index];
    Mobility mobility = has_invariant_operands(hoister, inst) ? mobility_of(hoister, inst) : MOBILITY_NONE;
    if (mobility == MOBILITY_NONE)
        return;
    InstList twins = {0};
    for (uint32_t i = index; i < insts.count; i++)
        if (is_twin(inst, insts.items[i]) && is_inside(hoister, insts.items[i]))
            VECTOR_PUSH(scratch(hoister), &twins, insts.items[i]);
    if (mobility == MOBILITY_FREE || is_certain(hoister, twins, mobility == MOBILITY_IF_CHECKED))
        hoist(hoister, twins);
}

static Builder builder_before_kernel(const Hoister *hoister, const Site *site) {
    return (Builder){hoister->kernel.entry->block, hoister->kernel.entry, site};
}

static void add_counts_of(const Hoister *hoister, InstList *counts, const Value *buffer) {
    FOR_USES (use, buffer)
        if (use->user->opcode == OP_BUFFER_COUNT && is_inside(hoister, use->user))
            VECTOR_PUSH(scratch(hoister), counts, use->user);
}

/* Making a buffer unique leaves its count as it is. */
static void hoist_counts(Hoister *hoister, InstList counts, Value *buffer) {
    FOR_EACH (count, counts)
        ir_set_operand(count, 0, buffer);
    hoist(hoister, counts);
}

static void hoist_counts_in_place(Hoister *hoister, Value *address) {
    InstList counts = {0};
    FOR_USES (use, address)
        if (use->user->opcode == OP_LOAD && is_inside(hoister, use->user))
            add_counts_of(hoister, &counts, use->user->result);
    if (!is_certain(hoister, counts, true))
        return;
    Builder builder = builder_before_kernel(hoister, counts.items[0]->site);
    hoist_counts(hoister, counts, build_load(&builder, address, 0));
}

static bool are_known_unique(InstList tests) {
    FOR_EACH (test, tests)
        if (!(test->flags & INST_KNOWN_UNIQUE))
            return false;
    return true;
}

static void drop_test(Hoister *hoister, Inst *test) {
    ir_replace_uses(test->result, ir_operand(test, 0));
    ir_erase(test);
    hoister->hoisted++;
}

/* A buffer in memory. */
static void settle_in_place(Hoister *hoister, Inst *store) {
    Value *address = ir_operand(store, 1);
    if (!renames_buffer(store) || kernel_defines(&hoister->kernel, address) ||
        is_written(hoister, address, true))
        return;
    hoist_counts_in_place(hoister, address);
    Inst *test = ir_operand(store, 0)->inst;
    if (test->flags & INST_KNOWN_UNIQUE) {
        ir_erase(store);
        drop_test(hoister, test);
    }
}

/* The names that a buffer takes in one turn. */
typedef struct Names {
    Map all;
    ValueList arguments;
    InstList tests;
    InstList counts;
} Names;

static void follow(Hoister *hoister, Names *names, Value *name) {
    if (!map_add(scratch(hoister), &names->all, name))
        return;
    if (name->inst)
        VECTOR_PUSH(scratch(hoister), &names->tests, name->inst);
    else
        VECTOR_PUSH(scratch(hoister), &names->arguments, name);
    add_counts_of(hoister, &names->counts, name);
    FOR_USES (use, name) {
        const Inst *user = use->user;
        if (user->opcode == OP_BUFFER_MAKE_UNIQUE && is_inside(hoister, user))
            follow(hoister, names, user->result);
        else if (user->opcode == OP_BR && is_inside(hoister, user))
            follow(hoister, names, user->successors[0]->arguments.items[ir_use_index(use)]);
    }
}

static bool name_one_buffer(const Hoister *hoister, const Names *names) {
    FOR_EACH (argument, names->arguments) {
        if (argument_index > 0 && argument->block == hoister->kernel.loop->header)
            return false;
        FOR_EACH (predecessor, argument->block->predecessors)
            if (predecessor->last != hoister->kernel.entry &&
                !map_get(&names->all, ir_operand(predecessor->last, ir_argument_position(argument))))
                return false;
    }
    return true;
}

/* A buffer that is passed from turn to turn. */
static void settle_argument(Hoister *hoister, Value *argument) {
    Names names = {0};
    follow(hoister, &names, argument);
    if (!name_one_buffer(hoister, &names))
        return;
    Value *buffer = ir_operand(hoister->kernel.entry, ir_argument_position(argument));
    if (is_certain(hoister, names.counts, false))
        hoist_counts(hoister, names.counts, buffer);
    if (!are_known_unique(names.tests))
        return;
    map_add(scratch(hoister), &hoister->changing, buffer);
    FOR_EACH (test, names.tests)
        drop_test(hoister, test);
    hoister->hoisted++;
    FOR_EACH (name, names.arguments)
        ir_replace_uses(name, buffer);
    FOR_EACH (name, names.arguments)
        ir_remove_argument(name->block, ir_argument_position(name));
}

static void hoist_once(Hoister *hoister) {
    InstList insts = kernel_insts(&hoister->kernel, OPCODE_COUNT);
    survey(hoister, insts);
    const Block *header = hoister->kernel.loop->header;
    for (uint32_t i = header->arguments.count; i-- > 0;)
        if (type_builtin(header->arguments.items[i]->type) == BUILTIN_BUFFER)
            settle_argument(hoister, header->arguments.items[i]);
    FOR_EACH (inst, insts) {
        if (!is_inside(hoister, inst))
            continue;
        if (inst->opcode != OP_STORE)
            hoist_with_twins(hoister, insts, inst_index);
        else
            settle_in_place(hoister, inst);
    }
}

bool hoist_invariants(Pass *pass, Function *function) {
    KernelList kernels = kernels_of(pass, function);
    Hoister hoister = {.aliasing = {.pass = pass, .function = function}};
    FOR_EACH (kernel, kernels) {
        hoister.kernel = kernel;
        for (uint32_t before = UINT32_MAX; before != hoister.hoisted;) {
            before = hoister.hoisted;
            hoist_once(&hoister);
        }
    }
    pass_count(pass, "instructions hoisted", hoister.hoisted);
    return hoister.hoisted > 0;
}
