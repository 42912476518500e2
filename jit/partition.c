/* partition.c: keeps cold functions apart from hot ones, and gives each to the part with the least work,
 * largest first. */
#include "jit/partition.h"

#include <stdlib.h>

/* In instructions. Starting GCC costs about as much as the smallest part. */
enum {
    SMALLEST_PART = 250,
    SMALLEST_COLD_PART = 70,
    COLD_SPEED = 3, /* how many times as fast GCC gets through cold code */
    LARGEST_REPEATED = 12,
    FUNCTION_OVERHEAD = 10,
    PRODUCTS_OF_GEOMETRY = 6,
    GIANT_FUNCTION = 3000,
    GIANT_BLOCK = 400
};

/* Dispatchers and initializers are helpers, which any part may have. */
static const Home HELPER = {.is_repeated = true, .is_cold = true};

typedef struct Load {
    const Function *function;
    uint32_t weight;
    uint32_t real_products;
    bool is_giant;
} Load;

/* The hot functions, or the cold ones. */
typedef struct Group {
    VECTOR(Load) loads;
    uint64_t weight;
} Group;

static bool stays_apart(const Function *function) {
    return function->flags & (FUNCTION_INLINE_NEVER | FUNCTION_COLD);
}

static Load load_of(const Function *function) {
    Load load = {.function = function};
    FOR_BLOCKS (block, function) {
        uint32_t weight = 0;
        FOR_INSTS (inst, block) {
            weight += opcode_info(inst->opcode)->effects != EFFECT_NONE;
            load.real_products += inst->opcode == OP_MULTIPLY && ir_effects(inst) == EFFECT_NONE;
        }
        load.weight += weight;
        load.is_giant |= weight >= GIANT_BLOCK || load.weight >= GIANT_FUNCTION;
    }
    return load;
}

static int compare_heaviest_first(const void *left_item, const void *right_item) {
    const Load *left = left_item;
    const Load *right = right_item;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return left->function->id < right->function->id ? -1 : 1;
}

static void add_load(Arena *arena, Group *group, Load load) {
    VECTOR_PUSH(arena, &group->loads, load);
    group->weight += load.weight + FUNCTION_OVERHEAD;
}

/* The largest function cannot be split, so it bounds what more parts could win. */
static uint32_t count_parts(const Group *group, uint64_t smallest, uint32_t most_parts) {
    uint64_t share = group->loads.items[0].weight > smallest ? group->loads.items[0].weight : smallest;
    uint64_t useful = (group->weight + share - smallest / 2) / share;
    return useful < 1 ? 1 : useful < most_parts ? (uint32_t)useful : most_parts;
}

static void add_parts(Partition *partition, Group *group, bool is_hot, uint32_t most_parts) {
    if (group->loads.count == 0)
        return;
    qsort(group->loads.items, group->loads.count, sizeof(Load), compare_heaviest_first);
    uint32_t first = partition->part_count;
    partition->part_count +=
        count_parts(group, is_hot ? SMALLEST_PART : COLD_SPEED * SMALLEST_PART, most_parts);
    uint64_t work[MOST_PARTS] = {0};
    FOR_EACH (load, group->loads) {
        Home *home = &partition->functions[load.function->id];
        home->is_repeated = is_hot && load.weight <= LARGEST_REPEATED && !stays_apart(load.function);
        home->is_cold = !is_hot;
        home->part = first;
        for (uint32_t part = first; part < partition->part_count; part++)
            if (work[part] <= work[home->part])
                home->part = part;
        partition->holds_giant[home->part] |= load.is_giant;
        partition->holds_geometry[home->part] |= load.real_products >= PRODUCTS_OF_GEOMETRY;
        work[home->part] += home->is_repeated ? FUNCTION_OVERHEAD : load.weight + FUNCTION_OVERHEAD;
    }
}

static void place_functions(Arena *arena, Partition *partition, const Module *module, uint32_t processors) {
    Group hot = {0};
    Group cold = {0};
    FOR_EACH (function, module->reachable)
        add_load(arena, heat_has_hot_block(partition->heat, function) ? &hot : &cold, load_of(function));
    if (hot.weight && cold.weight < SMALLEST_COLD_PART) {
        FOR_EACH (load, cold.loads)
            add_load(arena, &hot, load);
        cold = (Group){0};
    }
    uint32_t most_parts = processors < MOST_PARTS ? processors : MOST_PARTS - 1;
    add_parts(partition, &hot, true, most_parts);
    partition->hot_part_count = partition->part_count;
    uint32_t room = MOST_PARTS - partition->part_count;
    add_parts(partition, &cold, false, most_parts < room ? most_parts : room);
}

static void add_reference(Home *home, Home user) {
    home->is_referenced = true;
    home->is_used_when_cold |= user.is_cold;
    home->is_shared |= user.is_repeated || user.part != home->part;
}

/* A global lives with its first user. */
static void note_global(Partition *partition, const Global *global, Home user) {
    Home *home = &partition->globals[global->id];
    if (!home->is_referenced)
        home->part = user.part;
    add_reference(home, global->initializer ? HELPER : user);
    if (global->initializer)
        add_reference(&partition->functions[global->initializer->id], HELPER);
}

/* A closure without captures may serve as its own entry. */
static void note_references(Partition *partition, const Function *function) {
    Home user = partition->functions[function->id];
    FOR_FUNCTION_INSTS (inst, function) {
        ImmediateKind immediate = opcode_info(inst->opcode)->immediate;
        bool calls = immediate == IMMEDIATE_CALLEE && inst->callee == CALLEE_DIRECT;
        partition->functions[function->id].is_recursive |= calls && inst->function == function;
        if (immediate == IMMEDIATE_GLOBAL)
            note_global(partition, inst->global, user);
        else if (calls)
            add_reference(&partition->functions[inst->function->id], user);
        else if (immediate == IMMEDIATE_FUNCTION && inst->operand_count == 0)
            add_reference(&partition->functions[inst->function->id], HELPER);
    }
}

Partition partition_module(Arena *arena, const Module *module, uint32_t processors, bool releases_globals) {
    Partition partition = {.heat = heat_analyze(arena, module),
                           .functions = ARENA_ARRAY(arena, Home, module->functions.count),
                           .globals = ARENA_ARRAY(arena, Home, module->globals.count)};
    place_functions(arena, &partition, module, processors);
    FOR_EACH (function, module->reachable)
        note_references(&partition, function);
    FOR_EACH (entry, module->dispatch)
        if (entry.method->owner && entry.method->owner->kind == NOMINAL_CLASS)
            add_reference(&partition.functions[entry.implementation.function->id], HELPER);
    FOR_EACH (global, module->globals)
        partition.globals[global->id].is_shared |= releases_globals;
    add_reference(&partition.functions[module->main->id], (Home){.part = 0});
    return partition;
}

static Linkage linkage_at(Part part, Home home, bool is_shared) {
    if (home.part != part.index)
        return LINKAGE_ELSEWHERE;
    return is_shared && part.partition->part_count > 1 ? LINKAGE_EXPORTED : LINKAGE_INTERNAL;
}

bool partition_has_gate(Part part, const Function *function) {
    const Partition *partition = part.partition;
    Home home = partition->functions[function->id];
    if (home.is_repeated)
        return home.is_used_when_cold && partition->hot_part_count < partition->part_count;
    return home.is_recursive && home.is_shared && partition->part_count > 1 && !stays_apart(function);
}

bool partition_goes_through_gate(Part part, const Function *function) {
    Home home = part.partition->functions[function->id];
    return home.is_repeated ? !partition_is_hot(part) : home.part != part.index;
}

Linkage partition_body_linkage(Part part, const Function *function) {
    Home home = part.partition->functions[function->id];
    Linkage linkage = home.is_repeated
                          ? LINKAGE_INTERNAL
                          : linkage_at(part, home, home.is_shared && !partition_has_gate(part, function));
    return linkage == LINKAGE_INTERNAL && stays_apart(function) ? LINKAGE_EXPORTED : linkage;
}

Linkage partition_entry_linkage(Part part, const Function *function) {
    return linkage_at(part, part.partition->functions[function->id], true);
}

Linkage partition_global_linkage(Part part, const Global *global) {
    Home home = part.partition->globals[global->id];
    return home.is_shared ? linkage_at(part, home, true) : LINKAGE_INTERNAL;
}
