/* move_loads.c: the pass `move-loads`. Moves a value out of memory that is about to be overwritten.
 *
 *     %old = load %a; ...; store %new, %a   =>   %old = load [take] %a; ...; store [init] %new, %a
 *
 * So `x = x + [y]` finds its buffer unique. On a path that does not overwrite it, the value is put back.
 * Safe because nothing looks at the memory meanwhile, and the release that moves cannot be observed.
 * Needs: value form. Keeps: the block graph. */
#include "opt/arc/aliasing.h"
#include "opt/arc/lifetimes.h"

enum { MOST_INSTS_SEARCHED = 400 };

typedef struct Visit {
    Block *block;
    Inst *overwrite;
    bool is_clear; /* nothing in the block touches the memory */
    bool is_empty; /* the memory is empty on entry, as some path from here overwrites it */
} Visit;

typedef struct Search {
    Aliasing *aliasing;
    Inst *load;
    Location location;
    VECTOR(Visit *) visits; /* the load's own block first */
    Map by_block;
    uint32_t budget;
} Search;

/* The store may be to a struct that the location is a field of. */
static bool overwrites(const Inst *store, Location location) {
    Location target = location_of(ir_operand(store, 1));
    while (location.depth > target.depth)
        location.path[--location.depth] = 0;
    return location_is_same(target, location);
}

static void skip_release(const Search *search, Inst *store) {
    if (location_of(ir_operand(store, 1)).depth == search->location.depth) {
        store->flags |= INST_INIT;
        return;
    }
    Builder builder = builder_before(store);
    Value *nothing = build_value(&builder, OP_PLACEHOLDER, search->load->result->type, NO_VALUES);
    build_store(&builder, nothing, ir_operand(search->load, 0), INST_INIT);
}

static void visit_from(Search *search, Inst *first) {
    Arena *arena = search->aliasing->pass->scratch;
    if (map_get(&search->by_block, first->block))
        return;
    Visit *visit = ARENA_NEW(arena, Visit);
    visit->block = first->block;
    map_put(arena, &search->by_block, first->block, visit);
    VECTOR_PUSH(arena, &search->visits, visit);
    for (Inst *inst = first; inst; inst = inst->next) {
        if (inst->opcode == OP_STORE && !(inst->flags & INST_INIT) && overwrites(inst, search->location))
            visit->overwrite = inst;
        if (!search->budget || aliasing_may_touch(search->aliasing, inst, search->location))
            return;
        search->budget--;
    }
    visit->is_clear = true;
}

/* Marks the blocks between the load and the overwrite in this one. False if one can be entered otherwise. */
static bool mark_empty(Search *search, Visit *visit) {
    if (visit->is_empty)
        return true;
    visit->is_empty = true;
    if (visit->block == search->load->block)
        return true;
    FOR_EACH (predecessor, visit->block->predecessors) {
        Visit *earlier = map_get(&search->by_block, predecessor);
        if (!earlier || !earlier->is_clear || !mark_empty(search, earlier))
            return false;
    }
    return true;
}

static void put_back_on_leaving(Search *search, const Block *block) {
    for (uint32_t i = 0; i < block->last->successor_count; i++) {
        Block *successor = block->last->successors[i];
        const Visit *next = map_get(&search->by_block, successor);
        if (next->is_empty && successor != search->load->block)
            continue;
        Builder builder = builder_before(block->last->opcode == OP_BR ? block->last : successor->first);
        build_store(&builder, search->load->result, ir_operand(search->load, 0), INST_INIT);
    }
}

static bool move_load(Aliasing *aliasing, Inst *load) {
    Search search = {aliasing, load, location_of(ir_operand(load, 0)), .budget = MOST_INSTS_SEARCHED};
    visit_from(&search, load->next);
    FOR_EACH (visit, search.visits)
        for (uint32_t i = 0; visit->is_clear && i < visit->block->last->successor_count; i++)
            visit_from(&search, visit->block->last->successors[i]->first);
    FOR_EACH (visit, search.visits)
        if (visit->overwrite && !mark_empty(&search, visit))
            return false;
    if (!search.visits.items[0]->is_empty)
        return false;
    FOR_EACH (visit, search.visits) {
        if (visit->overwrite)
            skip_release(&search, visit->overwrite);
        else if (visit->is_empty)
            put_back_on_leaving(&search, visit->block);
    }
    load->flags |= INST_TAKE;
    return true;
}

bool move_loads(Pass *pass, Function *function) {
    Aliasing aliasing = {.pass = pass, .function = function};
    Map overwritten = {0};
    FOR_FUNCTION_INSTS (inst, function)
        if (inst->opcode == OP_STORE && ir_effects(inst) & EFFECT_RELEASES)
            map_add(pass->scratch, &overwritten, location_of(ir_operand(inst, 1)).root->type);
    InstList loads = ir_collect(pass->scratch, function, OP_LOAD);
    uint32_t moved = 0;
    FOR_EACH (load, loads)
        if (!(load->flags & INST_TAKE) && !type_is_trivial(pass->types, load->result->type) &&
            map_get(&overwritten, location_of(ir_operand(load, 0)).root->type) &&
            !lifetimes_is_observable(pass, load->result->type))
            moved += move_load(&aliasing, load);
    pass_count(pass, "loads moved", moved);
    return moved > 0;
}
