/* vacancy.c: walks back from the overwrite to the read, along the dominators and through all that lies
 * between. */
#include "opt/arc/vacancy.h"

#include "opt/arc/lifetimes.h"
#include "opt/pipeline/pipeline.h"

enum { MOST_INSTS_SEARCHED = 600 };

typedef struct Walk {
    const Vacancy *vacancy;
    Pass *pass;
    Inst *point;
    bool has_test;   /* since `point` was chosen */
    bool is_settled; /* the element is looked at here, so no earlier point will do */
    uint32_t steps;
} Walk;

bool vacancy_may_pay(Pass *pass, const Type *element) {
    return !type_is_trivial(pass->types, element) && !type_is_class(element) &&
           element->kind != TYPE_FUNCTION && !lifetimes_is_observable(pass, element);
}

static bool reads_only_count(const Inst *inst) {
    if (inst->opcode != OP_LOAD || inst->flags & INST_TAKE)
        return inst->opcode == OP_BUFFER_COUNT;
    FOR_USES (use, inst->result)
        if (use->user->opcode != OP_BUFFER_COUNT)
            return false;
    return true;
}

/* A value of the collection that is still needed would be copied by emptying the element. */
static bool is_collection(const Vacancy *vacancy, const Value *value) {
    const Inst *load = vacancy->address ? ir_defined_by(value, OP_LOAD) : NULL;
    return value == vacancy->collection ||
           (load && location_is_same(location_of(ir_operand(load, 0)), location_of(vacancy->address)));
}

static bool looks(const Vacancy *vacancy, const Inst *inst) {
    if (reads_only_count(inst))
        return false;
    if (inst == vacancy->read)
        return true;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (is_collection(vacancy, ir_operand(inst, i)))
            return true;
    return vacancy->address && aliasing_may_touch(vacancy->aliasing, inst, location_of(vacancy->address));
}

/* False if the walk must give up. */
static bool cross(Walk *walk, const Inst *inst) {
    const Vacancy *vacancy = walk->vacancy;
    if (ir_is_call(inst) && inst->callee == CALLEE_DIRECT && !inst->substitutions.count)
        pipeline_optimize(walk->pass, inst->function);
    walk->is_settled |= looks(vacancy, inst);
    walk->has_test |= summary_behaviour(walk->pass, inst) & BEHAVIOUR_TESTS_COUNT;
    return ++walk->steps < MOST_INSTS_SEARCHED &&
           !(vacancy->address && aliasing_may_write(vacancy->aliasing, inst, location_of(vacancy->address)));
}

static void check_exits(Walk *walk, const Block *block, const Map *region) {
    for (uint32_t i = 0; i < block->last->successor_count; i++) {
        const Block *successor = block->last->successors[i];
        walk->is_settled |= !map_get(region, successor) && successor->first->opcode != OP_TRAP;
    }
}

/* All that runs between the end of the block's dominator and its own start. */
static bool cross_between(Walk *walk, Block *dominator, Block *block) {
    Arena *arena = walk->pass->scratch;
    BlockList blocks = {0};
    Map region = {0};
    VECTOR_PUSH(arena, &blocks, block);
    map_add(arena, &region, block);
    FOR_EACH (later, blocks) {
        FOR_EACH (predecessor, later->predecessors) {
            if (predecessor == block || ++walk->steps >= MOST_INSTS_SEARCHED)
                return false;
            if (predecessor != dominator && map_add(arena, &region, predecessor))
                VECTOR_PUSH(arena, &blocks, predecessor);
        }
    }
    blocks.items[0] = dominator;
    FOR_EACH (earlier, blocks) {
        check_exits(walk, earlier, &region);
        for (const Inst *inst = earlier_index ? earlier->first : NULL; inst; inst = inst->next)
            if (!cross(walk, inst))
                return false;
    }
    return true;
}

static bool is_loop_header(const Flow *flow, const Block *block) {
    const Loop *loop = flow->nodes[block->id].loop;
    return loop && loop->header == block;
}

Inst *vacancy_find(const Vacancy *vacancy) {
    Walk walk = {vacancy, vacancy->aliasing->pass, .point = NULL};
    const Inst *first = vacancy->address ? vacancy->collection->inst : vacancy->read;
    Block *block = vacancy->overwrite->block;
    for (Inst *inst = vacancy->overwrite->previous;; inst = block->last) {
        for (; inst; inst = inst->previous) {
            if (inst == first)
                return walk.point;
            if (!cross(&walk, inst))
                return NULL;
            if (walk.has_test && !walk.is_settled)
                walk.point = inst;
            walk.has_test = false;
        }
        /* A loop on the way is crossed as a whole. */
        Block *dominator = vacancy->flow->nodes[block->id].dominator;
        while (dominator && vacancy->flow->nodes[dominator->id].loop != vacancy->flow->nodes[block->id].loop)
            dominator = vacancy->flow->nodes[dominator->id].dominator;
        if (!dominator || is_loop_header(vacancy->flow, block) || !cross_between(&walk, dominator, block))
            return NULL;
        block = dominator;
    }
}

void vacancy_remark(const Vacancy *vacancy) {
    Pass *pass = vacancy->aliasing->pass;
    const Site *site = site_in_user_code(pass->module, vacancy->read->site);
    if (site)
        pass_remark(pass, (Remark){.kind = REMARK_RETAIN,
                                   .span = site->span,
                                   .message = "the element leaves its collection until it is put back, so "
                                              "changing it does not copy it"});
}
