/* tables.c: interns names, sites, terms and needs, and writes the tables out. */
#include "jit/tables.h"

#include "base/fault.h"
#include "runtime/object.h"

#include <string.h>

/* Maps hold an index plus one, so that none is NULL. */
static void *boxed_index(uint32_t index) {
    return (void *)((uintptr_t)index + 1);
}

static uint32_t unboxed_index(const void *boxed) {
    return (uint32_t)((uintptr_t)boxed - 1);
}

void tables_start(Tables *tables, Arena *arena, Module *module) {
    *tables = (Tables){.arena = arena, .module = module};
    tables_site(tables, 0, "");
    tables_add_plan(tables);
}

uint32_t tables_name(Tables *tables, const char *name) {
    name = name ? name : "";
    size_t size = strlen(name) + 1;
    void *known = bytes_map_get(&tables->known_names, name, size);
    if (known)
        return unboxed_index(known);
    uint32_t offset = tables->characters.count;
    for (size_t i = 0; i < size; i++)
        VECTOR_PUSH(tables->arena, &tables->characters, name[i]);
    bytes_map_put(tables->arena, &tables->known_names, arena_copy(tables->arena, name, size), size,
                  boxed_index(offset));
    return offset;
}

uint32_t tables_site(Tables *tables, uint32_t line, const char *text) {
    ApusSite site = {line, tables_name(tables, text)};
    void *known = map_get_pair(&tables->known_sites, boxed_index(site.line), boxed_index(site.text));
    if (known)
        return unboxed_index(known);
    map_put_pair(tables->arena, &tables->known_sites, boxed_index(site.line), boxed_index(site.text),
                 boxed_index(tables->sites.count));
    VECTOR_PUSH(tables->arena, &tables->sites, site);
    return tables->sites.count - 1;
}

ApusRange tables_add_items(Tables *tables, const ApusItem *items, uint32_t count) {
    ApusRange range = {tables->items.count, count};
    for (uint32_t i = 0; i < count; i++)
        VECTOR_PUSH(tables->arena, &tables->items, items[i]);
    return range;
}

/* A kind, a detail and arguments. As items, with the first two in front, it is also its own key. */
typedef struct Draft {
    VECTOR(ApusItem) items;
    bool is_generic;
} Draft;

static Draft begin_draft(Tables *tables, uint32_t kind, uint32_t detail) {
    Draft draft = {0};
    VECTOR_PUSH(tables->arena, &draft.items, (ApusItem){kind, detail, 0});
    return draft;
}

static void add_argument(Tables *tables, Draft *draft, Name label, const Term *term) {
    VECTOR_PUSH(tables->arena, &draft->items, (ApusItem){tables_name(tables, label), term->row, 0});
    draft->is_generic |= term->type_index == APUS_NONE;
}

static Draft draft_over(Tables *tables, uint32_t kind, uint32_t detail, TermList arguments) {
    Draft draft = begin_draft(tables, kind, detail);
    FOR_EACH (argument, arguments)
        add_argument(tables, &draft, NULL, argument);
    return draft;
}

static const Term *intern_term(Tables *tables, Draft draft) {
    size_t key_size = draft.items.count * sizeof(ApusItem);
    Term *term = bytes_map_get(&tables->known_terms, draft.items.items, key_size);
    if (term)
        return term;
    ApusTerm row = {draft.items.items[0].name, draft.items.items[0].term,
                    tables_add_items(tables, draft.items.items + 1, draft.items.count - 1)};
    term = ARENA_NEW(tables->arena, Term);
    *term = (Term){tables->terms.count, APUS_NONE};
    VECTOR_PUSH(tables->arena, &tables->terms, row);
    if (!draft.is_generic && row.kind < APUS_KIND_PARAMETER) {
        term->type_index = APUS_FIXED_TYPE_COUNT + tables->static_types.count;
        VECTOR_PUSH(tables->arena, &tables->static_types, (ApusStaticType){term->row, APUS_NONE});
    }
    bytes_map_put(tables->arena, &tables->known_terms, draft.items.items, key_size, term);
    return term;
}

static ApusKind kind_of_nominal(const Nominal *nominal) {
    static const ApusKind DECLARED[] = {[NOMINAL_STRUCT] = APUS_KIND_STRUCT,
                                        [NOMINAL_ENUM] = APUS_KIND_ENUM,
                                        [NOMINAL_CLASS] = APUS_KIND_CLASS,
                                        [NOMINAL_PROTOCOL] = APUS_KIND_PROTOCOL};
    switch (nominal->builtin) {
    case BUILTIN_NONE: return DECLARED[nominal->kind];
    case BUILTIN_BOOL: return APUS_KIND_BOOL;
    case BUILTIN_FLOAT:
    case BUILTIN_DOUBLE: return APUS_KIND_REAL;
    case BUILTIN_BUFFER: return APUS_KIND_BUFFER;
    case BUILTIN_BOX: return APUS_KIND_BOX;
    case BUILTIN_REFERENCE: return APUS_KIND_REFERENCE;
    default: return nominal->builtin < BUILTIN_UINT8 ? APUS_KIND_SIGNED : APUS_KIND_UNSIGNED;
    }
}

static Draft draft_nominal(Tables *tables, Nominal *nominal, TypeList arguments) {
    ApusKind kind = kind_of_nominal(nominal);
    uint32_t detail =
        kind <= APUS_KIND_REFERENCE ? tables_nominal(tables, nominal)->index : kind == APUS_KIND_BOX;
    return draft_over(tables, kind, detail, tables_terms(tables, arguments));
}

static Draft draft_structural(Tables *tables, ApusKind kind, const Type *type) {
    Draft draft = begin_draft(tables, kind, type->throws);
    bool base_comes_first = kind == APUS_KIND_EXISTENTIAL;
    if (type->base && base_comes_first)
        add_argument(tables, &draft, NULL, tables_term(tables, type->base));
    FOR_EACH (protocol, type->protocols)
        add_argument(tables, &draft, NULL,
                     intern_term(tables, draft_nominal(tables, protocol, (TypeList){0})));
    FOR_EACH (element, type->elements) {
        add_argument(tables, &draft, element.label, tables_term(tables, element.type));
        if (kind == APUS_KIND_EXISTENTIAL && map_add(tables->arena, &tables->seen, element.label))
            VECTOR_PUSH(tables->arena, &tables->member_names, element.label);
    }
    if (type->base && !base_comes_first)
        add_argument(tables, &draft, NULL, tables_term(tables, type->base));
    return draft;
}

static Draft draft_member(Tables *tables, const Type *type) {
    if (map_add(tables->arena, &tables->seen, type->name))
        VECTOR_PUSH(tables->arena, &tables->member_names, type->name);
    Draft draft = begin_draft(tables, APUS_KIND_MEMBER, tables_name(tables, type->name));
    add_argument(tables, &draft, NULL, tables_term(tables, type->base));
    return draft;
}

static Draft draft_type(Tables *tables, const Type *type) {
    switch (type->kind) {
    case TYPE_NOMINAL: return draft_nominal(tables, type->nominal, type->arguments);
    case TYPE_TUPLE: return draft_structural(tables, APUS_KIND_TUPLE, type);
    case TYPE_FUNCTION: return draft_structural(tables, APUS_KIND_FUNCTION, type);
    case TYPE_ADDRESS: return draft_structural(tables, APUS_KIND_ADDRESS, type);
    case TYPE_METATYPE: return draft_structural(tables, APUS_KIND_METATYPE, type);
    case TYPE_EXISTENTIAL: return draft_structural(tables, APUS_KIND_EXISTENTIAL, type);
    case TYPE_PARAMETER: return begin_draft(tables, APUS_KIND_PARAMETER, type->index);
    case TYPE_MEMBER: return draft_member(tables, type);
    default: fault("generating code: no descriptor for %s", type_text(tables->module->types, type));
    }
}

const Term *tables_term(Tables *tables, const Type *type) {
    const Term *term = map_get(&tables->terms_by_type, type);
    if (!term) {
        const Type *revealed = type;
        if (type->contents & CONTAINS_OPAQUE)
            revealed = type_specialize(tables->module->types, type, (TypeList){0}, NULL);
        term = intern_term(tables, draft_type(tables, revealed));
        map_put(tables->arena, &tables->terms_by_type, type, term);
    }
    return term;
}

TermList tables_terms(Tables *tables, TypeList types) {
    TermList terms = {0};
    FOR_EACH (type, types)
        VECTOR_PUSH(tables->arena, &terms, tables_term(tables, type));
    return terms;
}

const Term *tables_cell_term(Tables *tables, const Type *type, uint32_t index) {
    const Term *owner = tables_term(tables, type);
    TermList arguments = {&owner, 1, 0};
    if (map_add(tables->arena, &tables->seen, owner))
        for (uint32_t i = 0; i < type_field_count(tables->module->types, type); i++)
            intern_term(tables, draft_over(tables, APUS_KIND_CELL, i, arguments));
    return intern_term(tables, draft_over(tables, APUS_KIND_CELL, index, arguments));
}

const Term *tables_context_term(Tables *tables, const NominalRow *context, TypeList arguments) {
    return intern_term(
        tables, draft_over(tables, APUS_KIND_CONTEXT, context->index, tables_terms(tables, arguments)));
}

void tables_set_entry(Tables *tables, const Term *context, uint32_t code) {
    tables->static_types.items[context->type_index - APUS_FIXED_TYPE_COUNT].entry = code;
}

Plan *tables_add_plan(Tables *tables) {
    Plan *plan = ARENA_NEW(tables->arena, Plan);
    plan->index = tables->plan_list.count;
    VECTOR_PUSH(tables->arena, &tables->plan_list, plan);
    return plan;
}

uint32_t tables_need(Tables *tables, Plan *plan, ApusNeedKind kind, uint32_t detail, TermList terms) {
    Draft draft = draft_over(tables, kind, detail, terms);
    size_t key_size = draft.items.count * sizeof(ApusItem);
    void *known = bytes_map_get(&plan->known, draft.items.items, key_size);
    if (known)
        return unboxed_index(known);
    if (kind != APUS_NEED_SLOT)
        bytes_map_put(tables->arena, &plan->known, draft.items.items, key_size,
                      boxed_index(plan->needs.count));
    VECTOR_PUSH(tables->arena, &plan->needs,
                (ApusNeed){kind, detail, tables_add_items(tables, draft.items.items + 1, terms.count)});
    return plan->needs.count - 1;
}

/* Appends a list to a table, and sets `range` to where it went. */
#define GATHER(tables, table, list, range)                                                                   \
    do {                                                                                                     \
        (range) = (ApusRange){(tables)->table.count, (list).count};                                          \
        FOR_EACH (gathered, list)                                                                            \
            VECTOR_PUSH((tables)->arena, &(tables)->table, gathered);                                        \
    } while (0)

static void gather_lists(Tables *tables) {
    FOR_EACH (nominal, tables->nominal_rows) {
        GATHER(tables, items, nominal->associated_types, nominal->row.associated_types);
        GATHER(tables, conformances, nominal->conformances, nominal->row.conformances);
        GATHER(tables, implementations, nominal->implementations, nominal->row.implementations);
        VECTOR_PUSH(tables->arena, &tables->nominals, nominal->row);
    }
    FOR_EACH (plan, tables->plan_list) {
        ApusPlan range;
        GATHER(tables, needs, plan->needs, range);
        VECTOR_PUSH(tables->arena, &tables->plans, range);
    }
}

static size_t whole_words(size_t size) {
    return (size + LAYOUT_WORD - 1) / LAYOUT_WORD * LAYOUT_WORD;
}

Text tables_write(Tables *tables, uint32_t mode, const char *script_path) {
    ApusTablesHeader header = {.mode = mode, .script_path = tables_name(tables, script_path)};
    gather_lists(tables);
    size_t size = whole_words(sizeof header);
#define TABLE(enumerator, member, Row)                                                                       \
    header.tables[enumerator] = (ApusRange){(uint32_t)size, tables->member.count};                           \
    size += whole_words(tables->member.count * sizeof(Row));
    APUS_TABLES(TABLE)
#undef TABLE

    char *bytes = arena_alloc(tables->arena, size);
    memcpy(bytes, &header, sizeof header);
#define TABLE(enumerator, member, Row)                                                                       \
    if (tables->member.count)                                                                                \
        memcpy(bytes + header.tables[enumerator].first, tables->member.items,                                \
               tables->member.count * sizeof(Row));
    APUS_TABLES(TABLE)
#undef TABLE
    return (Text){bytes, size};
}
