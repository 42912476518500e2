/* vacate_elements.c: the pass `vacate-elements`. Takes an element out of its array while a copy of it is
 * changed.
 *
 *     var row = grid[i]; row.append(x); grid[i] = row   =>   the same, with grid[i] empty during the append
 *
 * So the copy is unique, and is changed in place. Safe because every path overwrites the element before
 * anything looks at it, and the release that moves cannot be observed. Needs: value form. Keeps: the block
 * graph. */
#include "opt/arc/vacancy.h"

/* What a store into an element looks like: the buffer is made unique, then the element's address is taken. */
typedef struct Overwrite {
    Location element;
    Value *index;
    Inst *test;  /* `buffer_make_unique` */
    Inst *first; /* that, or the load that moves the buffer out of memory */
} Overwrite;

static Inst *test_before(const Inst *load) {
    const Inst *store = load->previous;
    while (store && !(ir_effects(store) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_TRAPS)))
        store = store->previous;
    bool puts_back = store && store->opcode == OP_STORE && ir_operand(store, 1) == ir_operand(load, 0);
    return puts_back ? ir_defined_by(ir_operand(store, 0), OP_BUFFER_MAKE_UNIQUE) : NULL;
}

static bool recognize(Inst *store, Overwrite *overwrite) {
    overwrite->element = location_of(ir_operand(store, 1));
    if (overwrite->element.kind != LOCATION_ELEMENT || !overwrite->element.is_exact)
        return false;
    const Value *buffer = ir_operand(overwrite->element.root->inst, 0);
    bool is_loaded = ir_defined_by(buffer, OP_LOAD) || ir_defined_by(buffer, OP_LOAD_BORROW);
    overwrite->index = ir_operand(overwrite->element.root->inst, 1);
    overwrite->test = is_loaded ? test_before(buffer->inst) : ir_defined_by(buffer, OP_BUFFER_MAKE_UNIQUE);
    if (!overwrite->test || overwrite->test->block != store->block)
        return false;
    for (const Inst *inst = store->previous; inst != overwrite->test; inst = inst->previous)
        if (inst != buffer->inst &&
            !(inst->opcode == OP_STORE && ir_operand(inst, 0) == overwrite->test->result) &&
            ir_effects(inst) & ~(uint32_t)EFFECT_TRAPS)
            return false;
    const Value *shared = ir_operand(overwrite->test, 0);
    bool is_taken = ir_defined_by(shared, OP_LOAD) && shared->inst->next == overwrite->test &&
                    !shared->first_use->next &&
                    (!is_loaded || ir_operand(shared->inst, 0) == ir_operand(buffer->inst, 0));
    overwrite->first = is_taken ? shared->inst : overwrite->test;
    return is_taken || !is_loaded;
}

static bool reads_same_buffer(Vacancy *vacancy, const Overwrite *overwrite) {
    vacancy->collection = ir_operand(vacancy->read, 0);
    if (overwrite->first == overwrite->test)
        return vacancy->collection == ir_operand(overwrite->test, 0);
    const Inst *load = vacancy->collection->inst;
    if (!load || (load->opcode != OP_LOAD && load->opcode != OP_LOAD_BORROW) || load->flags & INST_TAKE)
        return false;
    vacancy->address = ir_operand(load, 0);
    return location_is_same(location_of(vacancy->address), location_of(ir_operand(overwrite->first, 0)));
}

static bool comes_before(const Flow *flow, const Inst *first, const Inst *second) {
    return first->block == second->block ? first->position <= second->position
                                         : flow_dominates(flow, first->block, second->block);
}

/* From the point on, what was read at the end of the path is the value that was taken out. */
static void use_taken(const Flow *flow, const Inst *point, Value *read, Location path, uint32_t depth,
                      Value *taken) {
    FOR_USES (use, read) {
        Inst *user = use->user;
        if (depth == path.depth && comes_before(flow, point, user))
            ir_set_operand(user, ir_use_index(use), taken);
        else if (depth < path.depth && user->opcode == OP_EXTRACT && user->index == path.path[depth])
            use_taken(flow, point, user->result, path, depth + 1, taken);
    }
}

static Value *build_unique(const Vacancy *vacancy, Inst *point) {
    Builder builder = builder_before(point);
    Value *shared =
        vacancy->address ? build_load(&builder, vacancy->address, INST_TAKE) : vacancy->collection;
    Value *unique = build_value(&builder, OP_BUFFER_MAKE_UNIQUE, shared->type, VALUES(shared));
    if (vacancy->address) {
        build_store(&builder, unique, vacancy->address, INST_INIT);
        return build_load(&builder, vacancy->address, 0);
    }
    FOR_USES (use, shared)
        if (use->user == vacancy->overwrite ||
            (use->user->opcode == OP_BUFFER_COUNT && comes_before(vacancy->flow, point, use->user)))
            ir_set_operand(use->user, 0, unique);
    return unique;
}

static void vacate(const Vacancy *vacancy, const Overwrite *overwrite, Inst *point) {
    Location element = overwrite->element;
    Value *buffer = build_unique(vacancy, point);
    Builder builder = builder_before(point);
    Value *address =
        build_value(&builder, OP_BUFFER_ELEMENT_ADDR, element.root->type, VALUES(buffer, overwrite->index));
    for (uint32_t i = 0; i < element.depth; i++)
        address = build_projection(&builder, OP_FIELD_ADDR, address, element.path[i]);
    Value *taken = build_load(&builder, address, INST_TAKE);
    build_store(&builder, build_value(&builder, OP_PLACEHOLDER, taken->type, NO_VALUES), address, INST_INIT);
    use_taken(vacancy->flow, point, vacancy->read->result, element, 0, taken);
}

static bool try_vacate(Aliasing *aliasing, const Flow *flow, const Overwrite *overwrite) {
    FOR_USES (use, overwrite->index) {
        Vacancy vacancy = {aliasing, flow, .read = use->user, .overwrite = overwrite->first};
        if (use->user->opcode != OP_BUFFER_ELEMENT || !reads_same_buffer(&vacancy, overwrite) ||
            !comes_before(flow, vacancy.read, vacancy.overwrite))
            continue;
        Inst *point = vacancy_find(&vacancy);
        if (point) {
            vacancy_remark(&vacancy);
            vacate(&vacancy, overwrite, point);
            return true;
        }
    }
    return false;
}

bool vacate_elements(Pass *pass, Function *function) {
    Aliasing aliasing = {.pass = pass, .function = function};
    InstList stores = ir_collect(pass->scratch, function, OP_STORE);
    const Flow *flow = NULL;
    uint32_t vacated = 0;
    ir_number_insts(function);
    FOR_EACH (store, stores) {
        Overwrite overwrite = {0};
        if (store->flags & INST_INIT || !vacancy_may_pay(pass, ir_operand(store, 0)->type) ||
            !recognize(store, &overwrite))
            continue;
        flow = flow ? flow : flow_analyze(pass->scratch, function);
        if (try_vacate(&aliasing, flow, &overwrite)) {
            ir_number_insts(function);
            vacated++;
        }
    }
    pass_count(pass, "elements vacated", vacated);
    return vacated > 0;
}
