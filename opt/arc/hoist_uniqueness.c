/* hoist_uniqueness.c: the pass `hoist-uniqueness`. Makes a buffer unique once, before a loop that writes it.
 *
 *     for j in 0..<n { rows[i][j] = 0 }   =>   if 0 < n { make rows and rows[i] unique }; for j ... { store }
 *
 * The buffer is a variable of the loop, or lies in a place that the loop does not change. It stays unique
 * because nothing in the loop can copy the reference. No copy is made that the loop's first round would not
 * have made. Needs: ownership form, with its final copies. Keeps: that. */
#include "ir/cloner.h"
#include "opt/arc/aliasing.h"
#include "opt/arc/preheader.h"
#include "opt/arc/uniqueness.h"
#include "opt/scalar/origin.h"

enum { LARGEST_LOOP = 2000, MOST_STEPS_TO_PLACE = 40 };

typedef struct Hoist {
    Pass *pass;
    Aliasing *aliasing;
    Preheader preheader;
    InstList insts; /* of the loop */
    Map steady; /* each name of a buffer that stays as it is, to the header's argument that it starts from */
    Map tried;  /* tests */
    uint32_t steps;
} Hoist;

static bool is_open_test(const Inst *inst) {
    return inst->opcode == OP_BUFFER_MAKE_UNIQUE && !(inst->flags & INST_KNOWN_UNIQUE);
}

static bool only_renames(const Inst *inst) {
    return inst->opcode == OP_BUFFER_MAKE_UNIQUE && inst->flags & INST_KNOWN_UNIQUE;
}

static bool is_inside(const Hoist *hoist, const Value *value) {
    return preheader_loop_contains(&hoist->preheader, ir_value_block(value));
}

/* Marks the tests as needless, if the first round is sure to come to one that would copy. */
static bool settle_tests(Hoist *hoist, InstList tests) {
    Map blocks = {0};
    FOR_EACH (test, tests)
        if (is_open_test(test))
            map_add(hoist->pass->scratch, &blocks, test->block);
    if (!preheader_always_leads_to(&hoist->preheader, &blocks))
        return false;
    FOR_EACH (test, tests)
        test->flags |= INST_KNOWN_UNIQUE;
    pass_count(hoist->pass, "tests hoisted", tests.count);
    return true;
}

static Value *next_name(const Hoist *hoist, const Use *use) {
    const Inst *user = use->user;
    if (uniqueness_is_kept(user))
        return user->result;
    bool stays = user->opcode == OP_BR && preheader_loop_contains(&hoist->preheader, user->successors[0]);
    return stays ? user->successors[0]->arguments.items[ir_use_index(use)] : NULL;
}

/* All that the argument is called in the loop. None if it may be copied, or another buffer take its place. */
static ValueList names_of(const Hoist *hoist, Value *argument) {
    ValueList names = {0};
    Map seen = {0};
    uint32_t missing_edges = argument->block->predecessors.count - 1;
    VECTOR_PUSH(hoist->pass->scratch, &names, argument);
    map_add(hoist->pass->scratch, &seen, argument);
    FOR_EACH (name, names) {
        FOR_USES (use, name) {
            if (!preheader_loop_contains(&hoist->preheader, use->user->block))
                continue;
            if (uniqueness_may_be_lost(use))
                return (ValueList){0};
            Value *next = next_name(hoist, use);
            if (next && map_add(hoist->pass->scratch, &seen, next)) {
                VECTOR_PUSH(hoist->pass->scratch, &names, next);
                missing_edges += next->inst ? 0 : next->block->predecessors.count;
            }
            missing_edges -= next && !next->inst;
        }
    }
    return missing_edges ? (ValueList){0} : names;
}

static void hoist_variable(Hoist *hoist, Value *argument) {
    ValueList names = names_of(hoist, argument);
    InstList tests = {0};
    FOR_EACH (name, names)
        if (name->inst && uniqueness_is_tested(name->inst))
            VECTOR_PUSH(hoist->pass->scratch, &tests, name->inst);
    if (tests.count && settle_tests(hoist, tests)) {
        Builder builder = preheader_builder(&hoist->preheader);
        builder.site = tests.items[0]->site;
        Value *shared = preheader_incoming(&hoist->preheader, argument);
        preheader_replace_incoming(
            &hoist->preheader, argument,
            build_value(&builder, OP_BUFFER_MAKE_UNIQUE, shared->type, VALUES(shared)));
    }
    FOR_EACH (name, names)
        if (name->inst && !only_renames(name->inst))
            return;
    FOR_EACH (name, names)
        map_put(hoist->pass->scratch, &hoist->steady, name, argument);
}

/* The address that the buffer was moved out of, before the steps that are allowed, or NULL. */
static Value *home_of(const Value *buffer, bool (*is_allowed)(const Inst *inst)) {
    while (buffer->inst && is_allowed(buffer->inst))
        buffer = ir_operand(buffer->inst, 0);
    const Inst *load = ir_defined_by(buffer, OP_LOAD);
    return load && load->flags & INST_TAKE ? ir_operand(load, 0) : NULL;
}

/* Whether the loop may do more to the memory than take out a buffer and put it back after allowed steps. */
static bool may_be_replaced(Hoist *hoist, Location location, bool (*is_allowed)(const Inst *inst)) {
    FOR_EACH (inst, hoist->insts) {
        bool puts_back =
            inst->opcode == OP_STORE && home_of(ir_operand(inst, 0), is_allowed) == ir_operand(inst, 1);
        if (inst->opcode != OP_LOAD && !puts_back && aliasing_may_write(hoist->aliasing, inst, location))
            return true;
    }
    return false;
}

static bool is_invariant(Hoist *hoist, Value *value) {
    if (!is_inside(hoist, value) || map_get(&hoist->steady, value))
        return true;
    if (++hoist->steps > MOST_STEPS_TO_PLACE)
        return false;
    const Inst *inst = value->inst;
    switch (inst && value->ownership != OWNERSHIP_OWNED ? inst->opcode : OPCODE_COUNT) {
    case OP_LOAD:
    case OP_LOAD_BORROW:
        return is_invariant(hoist, ir_operand(inst, 0)) &&
               !may_be_replaced(hoist, location_of(ir_operand(inst, 0)), only_renames);
    case OP_INTEGER:
    case OP_GLOBAL_ADDR: return true;
    case OP_EXTRACT:
    case OP_FIELD_ADDR:
    case OP_REF_FIELD_ADDR:
    case OP_PROJECT_BOX: return is_invariant(hoist, ir_operand(inst, 0));
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_BUFFER_ELEMENT:
    case OP_BUFFER_ELEMENT_ADDR:
        return is_invariant(hoist, ir_operand(inst, 0)) && is_invariant(hoist, ir_operand(inst, 1));
    default: return false;
    }
}

/* `left` is invariant. */
static bool is_same(const Hoist *hoist, const Value *left, const Value *right) {
    const Value *variable = map_get(&hoist->steady, left);
    if (left == right || variable)
        return left == right || variable == map_get(&hoist->steady, right);
    if (!left->inst || !right->inst || !origin_same_operation(left->inst, right->inst))
        return false;
    if (left->inst->operand_count && !(is_inside(hoist, left) && is_inside(hoist, right)))
        return false;
    for (uint32_t i = 0; i < left->inst->operand_count; i++)
        if (!is_same(hoist, ir_operand(left->inst, i), ir_operand(right->inst, i)))
            return false;
    return left->inst->operand_count || origin_is_constant(left);
}

/* An index that is out of range, or a sum that overflows, traps in the loop before any write. */
static void guard_index(Hoist *hoist, Builder *builder, Value *buffer, Value *index) {
    const Type *flag = type_known(hoist->pass->types, KNOWN_BOOL);
    Value *count = build_value(builder, OP_BUFFER_COUNT, index->type, VALUES(buffer));
    Value *is_below = build_value(builder, OP_LESS, flag, VALUES(index, count));
    Value *is_natural =
        build_value(builder, OP_GREATER_EQUAL, flag, VALUES(index, build_integer(builder, index->type, 0)));
    preheader_guard(builder, build_value(builder, OP_AND, flag, VALUES(is_below, is_natural)));
}

static Value *build_invariant(Hoist *hoist, Builder *builder, Value *value) {
    if (!is_inside(hoist, value))
        return value;
    if (map_get(&hoist->steady, value))
        return preheader_incoming(&hoist->preheader, map_get(&hoist->steady, value));
    const Inst *inst = value->inst;
    Cloner cloner = {.scratch = hoist->pass->scratch, .target = inst->block->function};
    for (uint32_t i = 0; i < inst->operand_count; i++)
        cloner_map(&cloner, ir_operand(inst, i), build_invariant(hoist, builder, ir_operand(inst, i)));
    if (inst->opcode == OP_BUFFER_ELEMENT || inst->opcode == OP_BUFFER_ELEMENT_ADDR)
        guard_index(hoist, builder, cloner_value(&cloner, ir_operand(inst, 0)),
                    cloner_value(&cloner, ir_operand(inst, 1)));
    Inst *copy = cloner_copy(&cloner, builder, inst);
    if (inst->opcode == OP_ADD || inst->opcode == OP_SUBTRACT)
        copy->opcode = inst->opcode == OP_ADD ? OP_WRAPPING_ADD : OP_WRAPPING_SUBTRACT;
    return copy->result;
}

static bool may_share(Hoist *hoist, const Inst *inst, Location location, const Type *buffer) {
    TypeContext *types = hoist->pass->types;
    uint32_t effects = ir_effects(inst);
    if (inst->opcode == OP_CHECK_ACCESS || inst->opcode == OP_BEGIN_ACCESS)
        return true;
    if (inst->opcode == OP_COPY_VALUE || inst->opcode == OP_CHECKED_CAST ||
        (inst->opcode == OP_LOAD && !(inst->flags & INST_TAKE)))
        return aliasing_may_contain(types, inst->result->type, buffer);
    for (uint32_t i = 0; ir_is_call(inst) && i < inst->operand_count; i++)
        if (aliasing_may_contain(types, ir_operand(inst, i)->type, buffer))
            return true;
    return (effects & EFFECT_CALLS || summary_of_callees(hoist->pass, inst)) &&
           aliasing_may_touch(hoist->aliasing, inst, location);
}

static bool stays_unique(Hoist *hoist, Value *address) {
    Location location = location_of(address);
    FOR_EACH (argument, hoist->preheader.loop->header->arguments)
        if (argument->ownership == OWNERSHIP_GUARANTEED)
            return false;
    FOR_EACH (inst, hoist->insts)
        if (may_share(hoist, inst, location, address->type->base))
            return false;
    return !may_be_replaced(hoist, location, uniqueness_is_kept);
}

static void hoist_place(Hoist *hoist, const Inst *first) {
    Value *address = home_of(first->result, uniqueness_is_kept);
    hoist->steps = 0;
    if (!address || !is_invariant(hoist, address))
        return;
    InstList tests = {0};
    FOR_EACH (inst, hoist->insts) {
        const Value *other = uniqueness_is_tested(inst) ? home_of(inst->result, uniqueness_is_kept) : NULL;
        if (other && is_same(hoist, address, other) && map_add(hoist->pass->scratch, &hoist->tried, inst))
            VECTOR_PUSH(hoist->pass->scratch, &tests, inst);
    }
    if (!stays_unique(hoist, address) || !settle_tests(hoist, tests))
        return;
    Builder builder = preheader_builder(&hoist->preheader);
    builder.site = first->site;
    Value *home = build_invariant(hoist, &builder, address);
    Value *shared = build_load(&builder, home, INST_TAKE);
    build_store(&builder, build_value(&builder, OP_BUFFER_MAKE_UNIQUE, shared->type, VALUES(shared)), home,
                INST_INIT);
}

static bool hoist_from_loop(Hoist *hoist) {
    const Loop *loop = hoist->preheader.loop;
    bool has_tests = false;
    FOR_EACH (block, loop->blocks) {
        FOR_INSTS (inst, block) {
            if (hoist->insts.count == LARGEST_LOOP)
                return false;
            VECTOR_PUSH(hoist->pass->scratch, &hoist->insts, inst);
            has_tests |= is_open_test(inst);
        }
    }
    if (!has_tests || !preheader_find(&hoist->preheader))
        return false;
    FOR_EACH (argument, loop->header->arguments)
        if (type_builtin(argument->type) == BUILTIN_BUFFER && argument->ownership == OWNERSHIP_OWNED)
            hoist_variable(hoist, argument);
    FOR_EACH (inst, hoist->insts)
        if (is_open_test(inst) && !map_get(&hoist->tried, inst))
            hoist_place(hoist, inst);
    return hoist->preheader.taken != NULL;
}

/* Outer loops go first: what is hoisted lands outside the loops that are still to come. */
bool hoist_uniqueness_tests(Pass *pass, Function *function) {
    if (!ir_collect(pass->scratch, function, OP_BUFFER_MAKE_UNIQUE).count)
        return false;
    Preheader start = {pass->scratch, flow_analyze(pass->scratch, function),
                       .block_count = function->block_count};
    Aliasing aliasing = {.pass = pass, .function = function};
    bool changed = false;
    FOR_EACH (loop, start.flow->loops) {
        start.loop = loop;
        changed |= hoist_from_loop(&(Hoist){.pass = pass, .aliasing = &aliasing, .preheader = start});
    }
    return changed;
}
