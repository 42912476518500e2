/* program.h: what a compiled program hands to the runtime. Apart from its code it is all plain tables, which
 * cost GCC next to nothing, and whose rows refer to one another by index.
 *
 * A term spells a type, perhaps over generic parameters. The runtime turns terms into descriptors, so those
 * of the program's concrete types and those that generic code needs later are made in the same way. */
#pragma once

#include "runtime/run.h"

#define APUS_PROGRAM_SYMBOL "apus_program"
#define APUS_NONE UINT32_MAX

/* A run of rows in another table. */
typedef struct ApusRange {
    uint32_t first;
    uint32_t count;
} ApusRange;

typedef enum ApusKind {
    /* These have a nominal, and their arguments are its generic arguments. */
    APUS_KIND_STRUCT,
    APUS_KIND_ENUM,
    APUS_KIND_CLASS,
    APUS_KIND_PROTOCOL,
    APUS_KIND_CONTEXT, /* of a closure; the fields are its captures */
    APUS_KIND_BOOL,
    APUS_KIND_SIGNED,
    APUS_KIND_UNSIGNED,
    APUS_KIND_REAL,
    APUS_KIND_REFERENCE,
    /* Structural types. `detail` is explained where it is used. */
    APUS_KIND_BUFFER,      /* of argument 0 */
    APUS_KIND_BOX,         /* of argument 0; `detail` is 1 for a captured variable, 0 for an existential's */
    APUS_KIND_CELL,        /* of the enum in argument 0, for its case `detail` */
    APUS_KIND_TUPLE,       /* labelled arguments */
    APUS_KIND_FUNCTION,    /* the parameters, then the result; `detail` is 1 if it throws */
    APUS_KIND_ADDRESS,     /* of argument 0 */
    APUS_KIND_METATYPE,    /* of argument 0 */
    APUS_KIND_EXISTENTIAL, /* protocols, perhaps a class, and labelled bindings */
    /* Only in terms. */
    APUS_KIND_PARAMETER, /* number `detail` */
    APUS_KIND_MEMBER,    /* the associated type of argument 0 that is named `detail` */
} ApusKind;

/* A name is an offset in the table of characters. Equal names have equal offsets, and 0 is no name. */
typedef struct ApusTerm {
    uint32_t kind;
    uint32_t detail;     /* the nominal, where there is one */
    ApusRange arguments; /* items */
} ApusTerm;

typedef struct ApusItem {
    uint32_t name;
    uint32_t term; /* APUS_NONE for a case without payload */
    uint32_t is_indirect;
} ApusItem;

/* Library types that casts and printing know. */
typedef enum ApusRole {
    APUS_ROLE_NONE,
    APUS_ROLE_OPTIONAL,
    APUS_ROLE_ARRAY,
    APUS_ROLE_STRING,
    APUS_ROLE_ANY_OBJECT,
    APUS_ROLE_ANY_HASHABLE, /* its one field is an existential, of a struct whose one field is the value */
    APUS_ROLE_DESCRIBED,    /* the protocols of the two known methods */
    APUS_ROLE_DEBUG_DESCRIBED,
} ApusRole;

typedef struct ApusNominal {
    uint32_t name;
    uint32_t module; /* a name */
    uint32_t parent; /* the term of the enclosing type, or APUS_NONE */
    uint32_t role;
    uint32_t scalar_size;
    uint32_t superclass;        /* a term, or APUS_NONE */
    uint32_t generic_entry;     /* of a context: a code address, or APUS_NONE */
    uint32_t body;              /* of a context: the plan of its function, or APUS_NONE */
    ApusRange fields;           /* items */
    ApusRange associated_types; /* items */
    ApusRange conformances;
    ApusRange implementations;
} ApusNominal;

typedef struct ApusConformance {
    uint32_t protocol; /* a nominal */
    ApusRange conditions;
} ApusConformance;

/* The subject is the same type as the bound, or else conforms to it or inherits from it. */
typedef struct ApusCondition {
    uint32_t subject;
    uint32_t bound;
    uint32_t is_same;
} ApusCondition;

/* What runs for a method on a nominal. */
typedef struct ApusImplementation {
    uint32_t method;
    uint32_t instance;      /* the one concrete term that it serves, or APUS_NONE for any */
    uint32_t generic_entry; /* a code address */
    uint32_t plan;          /* APUS_NONE if the function is not generic */
    uint32_t owner;         /* the nominal whose arguments come first, or APUS_NONE */
    uint32_t takes_self_type;
} ApusImplementation;

/* Methods that the runtime calls. */
enum { APUS_METHOD_DEINIT, APUS_METHOD_DESCRIPTION, APUS_METHOD_DEBUG_DESCRIPTION, APUS_KNOWN_METHOD_COUNT };

/* One thing that a function needs to know and that depends on its generic arguments. Its terms are `types`.
 */
typedef enum ApusNeedKind {
    APUS_NEED_TYPE,
    APUS_NEED_SIZE,
    APUS_NEED_OFFSET,      /* of field `detail` of the type, in a value or an object */
    APUS_NEED_SLOT,        /* the offset of a place for the type, in the run-time-sized part of the frame */
    APUS_NEED_ENVIRONMENT, /* of plan `detail`, for these generic arguments */
    APUS_NEED_WITNESS,     /* the ApusTarget of method `detail`, for Self and the method's own arguments */
    APUS_NEED_CLASS_CALL,  /* an ApusCallSite for method `detail` with these arguments of its own */
    APUS_NEED_OPEN_CALL,   /* an ApusCallSite for plan `detail`, which takes one more argument than these */
} ApusNeedKind;

typedef struct ApusNeed {
    uint32_t kind;
    uint32_t detail;
    ApusRange types; /* items */
} ApusNeed;

/* A plan is a range of needs. Plan 0 serves all code that is not generic. */
typedef ApusRange ApusPlan;

/* Each concrete term, after its parts. Their types follow the fixed ones, so their indices are constants. */
typedef struct ApusStaticType {
    uint32_t term;
    uint32_t entry; /* of a context: the code address of its concrete entry, or APUS_NONE */
} ApusStaticType;

/* A place in the script: a trap with its message, or where counts are charged with its function. */
typedef struct ApusSite {
    uint32_t line; /* 0 inside the library */
    uint32_t text; /* a name */
} ApusSite;

/* Columns: enumerator, member, row. */
#define APUS_TABLES(TABLE)                                                                                   \
    TABLE(APUS_TABLE_CHARACTERS, characters, char)                                                           \
    TABLE(APUS_TABLE_TERMS, terms, ApusTerm)                                                                 \
    TABLE(APUS_TABLE_ITEMS, items, ApusItem)                                                                 \
    TABLE(APUS_TABLE_NOMINALS, nominals, ApusNominal)                                                        \
    TABLE(APUS_TABLE_CONFORMANCES, conformances, ApusConformance)                                            \
    TABLE(APUS_TABLE_CONDITIONS, conditions, ApusCondition)                                                  \
    TABLE(APUS_TABLE_IMPLEMENTATIONS, implementations, ApusImplementation)                                   \
    TABLE(APUS_TABLE_NEEDS, needs, ApusNeed)                                                                 \
    TABLE(APUS_TABLE_PLANS, plans, ApusPlan)                                                                 \
    TABLE(APUS_TABLE_STATIC_TYPES, static_types, ApusStaticType)                                             \
    TABLE(APUS_TABLE_SITES, sites, ApusSite)

typedef enum ApusTable {
#define TABLE(enumerator, member, Row) enumerator,
    APUS_TABLES(TABLE)
#undef TABLE
        APUS_TABLE_COUNT
} ApusTable;

typedef enum ApusMode {
    APUS_MODE_COUNTS = 1,
    APUS_MODE_CHECKS_LEAKS = 2,
    APUS_MODE_COLLECTS_GARBAGE = 4,
} ApusMode;

/* The tables follow this header, which gives each one's offset in bytes and its number of rows. */
typedef struct ApusTablesHeader {
    uint32_t mode;
    uint32_t script_path; /* a name */
    ApusRange tables[APUS_TABLE_COUNT];
} ApusTablesHeader;

typedef void (*ApusCode)(void);

/* Code addresses that every program has. */
enum { APUS_CODE_MAIN, APUS_CODE_RELEASE_GLOBALS, APUS_FIXED_CODE_COUNT };

struct ApusProgram {
    const ApusTablesHeader *header;
    ApusCode code[];
};

/* The tables of the program that is running. */
typedef struct ApusTables {
    const ApusProgram *program;
    const ApusTablesHeader *header;
#define TABLE(enumerator, member, Row) const Row *member;
    APUS_TABLES(TABLE)
#undef TABLE
} ApusTables;

extern ApusTables apus_tables;

void apus_tables_load(const ApusProgram *program);

static inline const char *apus_name(uint32_t name) {
    return apus_tables.characters + name;
}

static inline uint32_t apus_row_count(ApusTable table) {
    return apus_tables.header->tables[table].count;
}

static inline bool apus_has_mode(uint32_t modes) {
    return (apus_tables.header->mode & modes) != 0;
}
