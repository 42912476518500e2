/* pair_counts.c: the pass `pair-counts`. Moves a retain down until it meets a release of the same value.
 *
 *     retain_value %x; ...; release_value %x   =>   ...
 *
 * On a path that has no such release, the retain stands again as late as it can. Safe because the value is
 * alive at the retain, and nothing that the retain passes can lower or test its count.
 * Needs: counted form. Keeps: the block graph. */
#include "opt/arc/counts.h"
#include "opt/arc/lifetimes.h"

enum { MOST_INSTS_SEARCHED = 300 };

typedef struct Visit {
    Block *block;
    Inst *stop;    /* what the retain cannot pass; NULL if it gets through */
    Inst *release; /* that it cancels there */
    bool is_cut;   /* some path comes here without the retain, which therefore stays outside */
} Visit;

typedef struct Search {
    Pass *pass;
    const Map *reloads;
    Arena arena;
    Inst *retain;
    Value *identity;
    VECTOR(Visit *) visits; /* the retain's own block first */
    Map by_block;
    uint32_t budget;
} Search;

/* Releases that follow one another may come in any order, unless that shows. */
static Inst *release_among(const Search *search, Inst *inst) {
    for (; inst->opcode == OP_RELEASE_VALUE; inst = inst->next) {
        if (counts_adjusts(search->pass, search->reloads, inst, OP_RELEASE_VALUE, search->identity))
            return inst;
        if (lifetimes_is_observable(search->pass, ir_operand(inst, 0)->type))
            break;
    }
    return NULL;
}

static void visit_from(Search *search, Inst *first) {
    Visit *visit = ARENA_NEW(&search->arena, Visit);
    visit->block = first->block;
    map_put(&search->arena, &search->by_block, first->block, visit);
    VECTOR_PUSH(&search->arena, &search->visits, visit);
    for (Inst *inst = first; inst && !visit->stop; inst = inst->next) {
        if (!search->budget || inst->opcode == OP_RETURN || inst->opcode == OP_THROW ||
            counts_may_matter(search->pass, inst, ir_operand(search->retain, 0)->type))
            visit->stop = inst;
        search->budget -= search->budget > 0;
    }
    visit->release = visit->stop ? release_among(search, visit->stop) : NULL;
}

/* On this edge the value turns out to be a case that holds no reference. */
static bool vanishes(const Search *search, const Inst *terminator, uint32_t edge) {
    if (terminator->opcode != OP_SWITCH_ENUM || edge >= terminator->case_count)
        return false;
    Value *subject = ir_operand(terminator, 0);
    return counts_identity(search->pass, search->reloads, subject) == search->identity &&
           counts_case_is_uncounted(search->pass->types, subject->type, (uint32_t)terminator->cases[edge]);
}

static void explore(Search *search) {
    visit_from(search, search->retain->next);
    FOR_EACH (visit, search->visits) {
        const Inst *last = visit->block->last;
        for (uint32_t i = 0; !visit->stop && i < last->successor_count; i++)
            if (!vanishes(search, last, i) && !map_get(&search->by_block, last->successors[i]))
                visit_from(search, last->successors[i]->first);
    }
}

static bool is_entered_otherwise(const Search *search, const Visit *visit) {
    FOR_EACH (predecessor, visit->block->predecessors) {
        const Visit *earlier = map_get(&search->by_block, predecessor);
        if (!earlier || earlier->stop || earlier->is_cut)
            return true;
    }
    return false;
}

static void cut_side_entries(Search *search) {
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH (visit, search->visits)
            if (visit_index && !visit->is_cut && is_entered_otherwise(search, visit))
                changed = visit->is_cut = true;
    }
}

static void retain_before(const Search *search, Inst *inst) {
    Builder builder = builder_before(inst);
    builder.site = search->retain->site;
    build(&builder, OP_RETAIN_VALUE, NULL, VALUES(ir_operand(search->retain, 0)));
}

static void finish_visit(const Search *search, const Visit *visit) {
    Inst *last = visit->block->last;
    if (visit->release) {
        ir_erase(visit->release);
    } else if (visit->stop) {
        retain_before(search, visit->stop);
    } else if (last->opcode == OP_BR) {
        const Visit *next = map_get(&search->by_block, last->successors[0]);
        if (next->is_cut || next == search->visits.items[0])
            retain_before(search, last);
    }
}

static bool pair_off(Search *search) {
    explore(search);
    cut_side_entries(search);
    bool meets_release = false;
    FOR_EACH (visit, search->visits)
        meets_release |= visit->release && !visit->is_cut;
    if (!meets_release)
        return false;
    FOR_EACH (visit, search->visits)
        if (!visit->is_cut)
            finish_visit(search, visit);
    ir_erase(search->retain);
    return true;
}

static uint32_t pair_all(Pass *pass, const Map *reloads, InstList retains) {
    uint32_t paired = 0;
    FOR_EACH (retain, retains) {
        Search search = {pass, reloads, .retain = retain, .budget = MOST_INSTS_SEARCHED,
                         .identity = counts_identity(pass, reloads, ir_operand(retain, 0))};
        paired += pair_off(&search);
        arena_free(&search.arena);
    }
    return paired;
}

/* A release that is gone no longer stops the retains before it, so there is a second round. */
bool pair_counts(Pass *pass, Function *function) {
    InstList retains = ir_collect(pass->scratch, function, OP_RETAIN_VALUE);
    if (!retains.count)
        return false;
    Map reloads = counts_find_reloads(pass, function);
    uint32_t paired = pair_all(pass, &reloads, retains);
    if (paired)
        paired += pair_all(pass, &reloads, ir_collect(pass->scratch, function, OP_RETAIN_VALUE));
    pass_count(pass, "retains paired", paired);
    return paired > 0;
}
