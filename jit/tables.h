/* tables.h: builds the tables that runtime/program.h describes. Only what the code mentions gets a row. */
#pragma once

#include "ir/module.h"
#include "runtime/program.h"

typedef struct Term {
    uint32_t row;
    uint32_t type_index; /* of its descriptor; APUS_NONE unless it is concrete */
} Term;

typedef VECTOR(const Term *) TermList;

/* A nominal type, or the context of a closure. Its lists grow until the tables are written. */
typedef struct NominalRow {
    uint32_t index;
    Nominal *nominal; /* NULL for a context */
    ApusNominal row;
    VECTOR(ApusItem) associated_types;
    VECTOR(ApusConformance) conformances;
    VECTOR(ApusImplementation) implementations;
    bool has_structure;
    uint32_t members_asked;   /* how many of the tables' `member_names` */
    uint32_t protocols_asked; /* and of their `tested_protocols` */
} NominalRow;

typedef struct Plan {
    uint32_t index;
    VECTOR(ApusNeed) needs;
    BytesMap known; /* from a need to its index plus one */
} Plan;

typedef struct Tables {
    Arena *arena;
    Module *module;
#define TABLE(enumerator, member, Row) VECTOR(Row) member;
    APUS_TABLES(TABLE)
#undef TABLE
    VECTOR(NominalRow *) nominal_rows;
    VECTOR(Plan *) plan_list;
    VECTOR(Name) member_names;
    NominalList tested_protocols;
    bool tests_all_protocols; /* the program casts */
    BytesMap known_names;
    BytesMap known_terms;
    Map terms_by_type;
    Map rows_by_nominal;
    Map known_sites;
    Map seen; /* member names and tested protocols */
} Tables;

void tables_start(Tables *tables, Arena *arena, Module *module);
uint32_t tables_name(Tables *tables, const char *name);
uint32_t tables_site(Tables *tables, uint32_t line, const char *text);

const Term *tables_term(Tables *tables, const Type *type);
TermList tables_terms(Tables *tables, TypeList types);
/* The cells of one concrete enum have consecutive type indices. */
const Term *tables_cell_term(Tables *tables, const Type *type, uint32_t index);
const Term *tables_context_term(Tables *tables, const NominalRow *context, TypeList arguments);
void tables_set_entry(Tables *tables, const Term *context, uint32_t code);
ApusRange tables_add_items(Tables *tables, const ApusItem *items, uint32_t count);

NominalRow *tables_nominal(Tables *tables, Nominal *nominal);
NominalRow *tables_add_context(Tables *tables, const char *name, TypeList captures);
/* Conformances to the protocol are to be recorded. */
void tables_test_protocol(Tables *tables, Nominal *protocol);
/* Describes the nominals mentioned so far, and those that this mentions in turn. */
void tables_describe_nominals(Tables *tables);

Plan *tables_add_plan(Tables *tables);
/* Its index in the plan. Equal needs are shared, apart from slots. */
uint32_t tables_need(Tables *tables, Plan *plan, ApusNeedKind kind, uint32_t detail, TermList terms);

/* The header and all tables, padded to whole words. */
Text tables_write(Tables *tables, uint32_t mode, const char *script_path);
