/* partition.c: gives each function to the part with the least work, largest first. */
#include "jit/partition.h"

#include <stdlib.h>

/* In instructions. Starting GCC costs about as much as the smallest part. */
enum { SMALLEST_PART = 250, LARGEST_REPEATED = 12, FUNCTION_OVERHEAD = 10 };

typedef struct Load {
    const Function *function;
    uint32_t weight;
} Load;

static uint32_t weight_of(const Function *function) {
    uint32_t weight = 0;
    FOR_FUNCTION_INSTS (inst, function)
        weight += opcode_info(inst->opcode)->effects != EFFECT_NONE;
    return weight;
}

static int compare_heaviest_first(const void *left_item, const void *right_item) {
    const Load *left = left_item;
    const Load *right = right_item;
    if (left->weight != right->weight)
        return left->weight > right->weight ? -1 : 1;
    return left->function->id < right->function->id ? -1 : 1;
}

static void place_functions(Arena *arena, Partition *partition, const Load *loads, uint32_t count) {
    uint64_t *work = ARENA_ARRAY(arena, uint64_t, partition->part_count);
    for (const Load *load = loads; load < loads + count; load++) {
        Home *home = &partition->functions[load->function->id];
        home->is_repeated = load->weight <= LARGEST_REPEATED && !function_stays_apart(load->function);
        for (uint32_t part = 0; part < partition->part_count; part++)
            if (work[part] <= work[home->part])
                home->part = part;
        work[home->part] += home->is_repeated ? 0 : load->weight + FUNCTION_OVERHEAD;
    }
}

static void add_reference(Home *home, Home user) {
    if (!home->is_placed)
        home->part = user.part;
    home->is_placed = true;
    home->is_shared |= user.is_repeated || user.part != home->part;
}

/* Entries, dispatchers and initializers are helpers, which any part may have. */
static void note_references(Partition *partition, const Function *function) {
    static const Home HELPER = {.is_repeated = true};
    Home user = partition->functions[function->id];
    FOR_FUNCTION_INSTS (inst, function) {
        ImmediateKind immediate = opcode_info(inst->opcode)->immediate;
        if (immediate == IMMEDIATE_GLOBAL) {
            Function *initializer = inst->global->initializer;
            add_reference(&partition->globals[inst->global->id], initializer ? HELPER : user);
            if (initializer)
                add_reference(&partition->functions[initializer->id], HELPER);
        } else if (immediate == IMMEDIATE_CALLEE && inst->callee == CALLEE_DIRECT) {
            add_reference(&partition->functions[inst->function->id], user);
        } else if (immediate == IMMEDIATE_FUNCTION ||
                   (immediate == IMMEDIATE_CALLEE && inst->callee == CALLEE_OPEN)) {
            add_reference(&partition->functions[inst->function->id], HELPER);
        }
    }
}

Partition partition_module(Arena *arena, const Module *module, uint32_t most_parts, bool releases_globals) {
    Partition partition = {.part_count = 1,
                           .functions = ARENA_ARRAY(arena, Home, module->functions.count),
                           .globals = ARENA_ARRAY(arena, Home, module->globals.count)};
    Load *loads = ARENA_ARRAY(arena, Load, module->reachable.count);
    uint64_t total = 0;
    FOR_EACH (function, module->reachable) {
        loads[function_index] = (Load){function, weight_of(function)};
        total += loads[function_index].weight + FUNCTION_OVERHEAD;
        partition.functions[function->id].is_placed = true;
    }
    qsort(loads, module->reachable.count, sizeof *loads, compare_heaviest_first);
    /* The largest function cannot be split, so it bounds what more parts could win. */
    uint64_t share = loads[0].weight > SMALLEST_PART ? loads[0].weight : SMALLEST_PART;
    uint64_t useful = (total + share - SMALLEST_PART / 2) / share;
    if (useful < 2 || most_parts < 2)
        return partition;

    partition.part_count = useful < most_parts ? (uint32_t)useful : most_parts;
    place_functions(arena, &partition, loads, module->reachable.count);
    FOR_EACH (function, module->reachable)
        note_references(&partition, function);
    FOR_EACH (entry, module->dispatch)
        partition.functions[entry.implementation.function->id].is_shared = true;
    FOR_EACH (global, module->globals)
        partition.globals[global->id].is_shared |= releases_globals;
    add_reference(&partition.functions[module->main->id], (Home){.part = 0});
    return partition;
}

Linkage partition_linkage(Home home, uint32_t part) {
    if (home.is_repeated)
        return LINKAGE_INTERNAL;
    if (home.part != part)
        return LINKAGE_ELSEWHERE;
    return home.is_shared ? LINKAGE_EXPORTED : LINKAGE_INTERNAL;
}
