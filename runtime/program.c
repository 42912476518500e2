/* program.c: finds the tables of the running program. */
#include "runtime/program.h"

ApusTables apus_tables;

void apus_tables_load(const ApusProgram *program) {
    const ApusTablesHeader *header = program->header;
    apus_tables.program = program;
    apus_tables.header = header;
#define TABLE(enumerator, member, Row)                                                                       \
    apus_tables.member = (const Row *)((const char *)header + header->tables[enumerator].first);
    APUS_TABLES(TABLE)
#undef TABLE
}
