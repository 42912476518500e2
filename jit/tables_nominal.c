/* tables_nominal.c: describes nominal types to the runtime: always their fields, and of their associated
 * types and conformances only those that the program may ask about. */
#include "jit/tables.h"

static NominalRow *add_row(Tables *tables, const char *name) {
    NominalRow *row = ARENA_NEW(tables->arena, NominalRow);
    row->index = tables->nominal_rows.count;
    row->row = (ApusNominal){.name = tables_name(tables, name),
                             .parent = APUS_NONE,
                             .superclass = APUS_NONE,
                             .generic_entry = APUS_NONE,
                             .body = APUS_NONE};
    VECTOR_PUSH(tables->arena, &tables->nominal_rows, row);
    return row;
}

static bool owns_method(const Module *module, KnownMethod method, const Nominal *nominal) {
    return module->known_methods[method] && module->known_methods[method]->owner == nominal;
}

static ApusRole role_of(const Module *module, const Nominal *nominal) {
    static const ApusRole KNOWN_ROLES[KNOWN_NOMINAL_COUNT] = {[KNOWN_OPTIONAL] = APUS_ROLE_OPTIONAL,
                                                              [KNOWN_ARRAY] = APUS_ROLE_ARRAY,
                                                              [KNOWN_STRING] = APUS_ROLE_STRING,
                                                              [KNOWN_ANY_OBJECT] = APUS_ROLE_ANY_OBJECT};
    for (KnownNominal known = 0; known < KNOWN_NOMINAL_COUNT; known++)
        if (module->types->known[known] == nominal)
            return KNOWN_ROLES[known];
    if (nominal->is_library && nominal->name == name_of(module->names, "AnyHashable"))
        return APUS_ROLE_ANY_HASHABLE;
    if (owns_method(module, METHOD_DESCRIPTION, nominal))
        return APUS_ROLE_DESCRIBED;
    return owns_method(module, METHOD_DEBUG_DESCRIPTION, nominal) ? APUS_ROLE_DEBUG_DESCRIBED
                                                                  : APUS_ROLE_NONE;
}

NominalRow *tables_nominal(Tables *tables, Nominal *nominal) {
    NominalRow *row = map_get(&tables->rows_by_nominal, nominal);
    if (row)
        return row;
    row = add_row(tables, nominal->name);
    row->nominal = nominal;
    row->row.module = tables_name(tables, nominal->is_library ? "Swift" : "main");
    row->row.role = role_of(tables->module, nominal);
    row->row.scalar_size = builtin_number_size(nominal->builtin);
    map_put(tables->arena, &tables->rows_by_nominal, nominal, row);
    return row;
}

NominalRow *tables_add_context(Tables *tables, const char *name, TypeList captures) {
    NominalRow *row = add_row(tables, name);
    ApusItem *items = ARENA_ARRAY(tables->arena, ApusItem, captures.count);
    FOR_EACH (capture, captures)
        items[capture_index].term = tables_term(tables, capture)->row;
    row->row.fields = tables_add_items(tables, items, captures.count);
    return row;
}

void tables_test_protocol(Tables *tables, Nominal *protocol) {
    if (map_add(tables->arena, &tables->seen, protocol))
        VECTOR_PUSH(tables->arena, &tables->tested_protocols, protocol);
}

static uint32_t term_row(Tables *tables, const Type *type) {
    return type ? tables_term(tables, type)->row : APUS_NONE;
}

static void describe_structure(Tables *tables, NominalRow *row) {
    TypeContext *types = tables->module->types;
    Nominal *nominal = nominal_header(types, row->nominal);
    if (nominal->parent && nominal->parent->kind != NOMINAL_PROTOCOL)
        row->row.parent = term_row(tables, nominal_header(types, nominal->parent)->declared_type);
    row->row.superclass = term_row(tables, nominal->superclass);
    FieldList fields = nominal_fields(types, nominal);
    ApusItem *items = ARENA_ARRAY(tables->arena, ApusItem, fields.count);
    FOR_EACH (field, fields) {
        const Type *type = type_field(types, nominal->declared_type, field_index);
        items[field_index] =
            (ApusItem){tables_name(tables, field.name), term_row(tables, type), type && field.is_indirect};
        if (items[field_index].is_indirect)
            tables_cell_term(tables, nominal->declared_type, field_index);
    }
    row->row.fields = tables_add_items(tables, items, fields.count);
}

static void describe_member(Tables *tables, NominalRow *row, Name name) {
    const Type *member = type_member(tables->module->types, row->nominal->declared_type, name);
    if (!(member->contents & CONTAINS_ERROR))
        VECTOR_PUSH(tables->arena, &row->associated_types,
                    (ApusItem){tables_name(tables, name), term_row(tables, member), 0});
}

static ApusCondition describe_condition(Tables *tables, Requirement requirement) {
    const Type *bound = requirement.other;
    if (requirement.kind == REQUIREMENT_CONFORMS) {
        tables_test_protocol(tables, requirement.protocol);
        bound = type_existential(tables->module->types, (NominalList){&requirement.protocol, 1, 0}, NULL,
                                 (TypeElementList){0});
    }
    return (ApusCondition){term_row(tables, requirement.subject), term_row(tables, bound),
                           requirement.kind == REQUIREMENT_SAME};
}

static void describe_conformance(Tables *tables, NominalRow *row, Nominal *protocol) {
    TypeContext *types = tables->module->types;
    Conformance *conformance = nominal_conformance(types, row->nominal, protocol);
    if (!conformance || conformance->nominal != row->nominal)
        return;
    RequirementList conditions = conformance_conditions(types, conformance);
    ApusConformance described = {tables_nominal(tables, protocol)->index,
                                 {tables->conditions.count, conditions.count}};
    FOR_EACH (condition, conditions)
        VECTOR_PUSH(tables->arena, &tables->conditions, describe_condition(tables, condition));
    VECTOR_PUSH(tables->arena, &row->conformances, described);
}

/* False if there was nothing new to say. */
static bool describe(Tables *tables, NominalRow *row) {
    bool is_new = !row->has_structure;
    row->has_structure = true;
    if (row->nominal->kind == NOMINAL_PROTOCOL) {
        if (tables->tests_all_protocols)
            tables_test_protocol(tables, row->nominal);
        return is_new;
    }
    if (is_new)
        describe_structure(tables, row);
    for (; row->members_asked < tables->member_names.count; is_new = true)
        describe_member(tables, row, tables->member_names.items[row->members_asked++]);
    for (; row->protocols_asked < tables->tested_protocols.count; is_new = true)
        describe_conformance(tables, row, tables->tested_protocols.items[row->protocols_asked++]);
    return is_new;
}

void tables_describe_nominals(Tables *tables) {
    for (bool changed = true; changed;) {
        uint32_t tested_count = tables->tested_protocols.count;
        changed = false;
        FOR_EACH (row, tables->nominal_rows)
            changed |= row->nominal && describe(tables, row);
        changed |= tested_count != tables->tested_protocols.count;
    }
}
