/* lifetimes.c: decides which types have releases that a program can observe, and undoes ownership form. */
#include "opt/arc/lifetimes.h"

#include "ir/analysis/live_range.h"

/* Polymorphic recursion makes ever larger types; past this size one is taken to be observable. */
enum { LARGEST_TYPE_SEARCHED = 64 };

typedef struct Observability {
    bool is_possible;
    bool has_deinit;
    Map subclasses; /* nominal to NominalList */
    Map observable;
    Map unobservable;
} Observability;

static void note_subclass(Arena *arena, Observability *cache, Nominal *subclass) {
    NominalList *siblings = map_get(&cache->subclasses, subclass->superclass->nominal);
    if (!siblings) {
        siblings = ARENA_NEW(arena, NominalList);
        map_put(arena, &cache->subclasses, subclass->superclass->nominal, siblings);
    }
    VECTOR_PUSH(arena, siblings, subclass);
}

static bool watches_counts(const Module *module) {
    return module->watches_counts.end != 0;
}

static Observability *observability(Pass *pass) {
    if (pass->observability)
        return pass->observability;
    Observability *cache = pass->observability = ARENA_NEW(pass->module->arena, Observability);
    FOR_EACH (nominal, pass->types->nominals) {
        cache->has_deinit |= nominal->has_deinit && !nominal->is_library;
        if (nominal->superclass && type_is_class(nominal->superclass))
            note_subclass(pass->module->arena, cache, nominal);
    }
    cache->is_possible = cache->has_deinit || watches_counts(pass->module);
    return cache;
}

bool lifetimes_any_deinit(Pass *pass) {
    return observability(pass)->has_deinit;
}

bool lifetimes_any_observable(Pass *pass) {
    return observability(pass)->is_possible;
}

typedef struct TypeSearch {
    Pass *pass;
    Arena arena;
    Map seen;
    TypeList types;
} TypeSearch;

static void search_type(TypeSearch *search, const Type *type) {
    if (type && !map_get(&search->pass->observability->unobservable, type) &&
        map_add(&search->arena, &search->seen, type))
        VECTOR_PUSH(&search->arena, &search->types, type);
}

static bool class_shows_release(TypeSearch *search, const Type *type) {
    Pass *pass = search->pass;
    /* The library's subclasses are declared only when they are needed. */
    if (type->nominal->is_library ? !type->nominal->is_final : watches_counts(pass->module))
        return true;
    for (const Type *ancestor = type; ancestor; ancestor = type_superclass(pass->types, ancestor))
        if (ancestor->nominal->has_deinit && !ancestor->nominal->is_library)
            return true;
    const NominalList *subclasses = map_get(&pass->observability->subclasses, type->nominal);
    for (uint32_t i = 0; subclasses && i < subclasses->count; i++)
        search_type(search, subclasses->items[i]->declared_type);
    return false;
}

/* Whether the type is observable in itself. If not, what it holds joins the search. */
static bool shows_release(TypeSearch *search, const Type *type) {
    TypeContext *types = search->pass->types;
    if (type_is_trivial(types, type))
        return false;
    if ((type->kind != TYPE_NOMINAL && type->kind != TYPE_TUPLE) || type->size > LARGEST_TYPE_SEARCHED ||
        (type_is_class(type) && class_shows_release(search, type)))
        return true;
    if (type_builtin(type) != BUILTIN_NONE)
        FOR_EACH (argument, type->arguments)
            search_type(search, argument);
    for (uint32_t i = 0; i < type_field_count(types, type); i++)
        search_type(search, type_field(types, type, i));
    return false;
}

bool lifetimes_is_observable(Pass *pass, const Type *type) {
    Observability *cache = observability(pass);
    if (!cache->is_possible || map_get(&cache->observable, type))
        return cache->is_possible;
    TypeSearch search = {.pass = pass};
    search_type(&search, type);
    bool is_observable = false;
    for (uint32_t i = 0; i < search.types.count && !is_observable; i++)
        is_observable = shows_release(&search, search.types.items[i]);
    if (is_observable)
        map_add(pass->module->arena, &cache->observable, type);
    else
        FOR_EACH (part, search.types)
            map_add(pass->module->arena, &cache->unobservable, part);
    arena_free(&search.arena);
    return is_observable;
}

/* Memory keeps a borrowed value alive only up to its copies, whose uses are about to become its own. */
static void own_copied_loads(Pass *pass, Function *function) {
    InstList loads = ir_collect(pass->scratch, function, OP_LOAD_BORROW);
    LiveRange *range = loads.count ? live_range_new(pass->scratch, function) : NULL;
    while (loads.count) {
        Inst *load = VECTOR_POP(&loads);
        live_range_compute(range, load->result);
        FOR_EACH (use, range->uses)
            if (use->user->opcode == OP_COPY_VALUE)
                load->opcode = OP_LOAD;
    }
}

static void make_inst_implicit(Pass *pass, Inst *inst) {
    switch (inst->opcode) {
    case OP_COPY_VALUE:
    case OP_DESTRUCTURE:
        ir_replace_uses(inst->result, ir_operand(inst, 0));
        ir_erase(inst);
        break;
    case OP_DESTROY_VALUE:
        if (lifetimes_is_observable(pass, ir_operand(inst, 0)->type))
            inst->opcode = OP_END_LIFETIME;
        else
            ir_erase(inst);
        break;
    case OP_TAKE_FIELD: inst->opcode = OP_EXTRACT; break;
    case OP_TAKE_PAYLOAD: inst->opcode = OP_ENUM_PAYLOAD; break;
    default: break;
    }
}

void lifetimes_make_implicit(Pass *pass, Function *function) {
    own_copied_loads(pass, function);
    FOR_FUNCTION_INSTS (inst, function)
        make_inst_implicit(pass, inst);
    function->form = FORM_VALUE;
    FOR_BLOCKS (block, function) {
        FOR_EACH (argument, block->arguments)
            if (block != function->entry && argument->ownership == OWNERSHIP_GUARANTEED)
                argument->ownership = OWNERSHIP_OWNED;
        FOR_INSTS (inst, block)
            if (inst->result)
                inst->result->ownership = ir_result_ownership(inst, inst->result->type);
    }
}
