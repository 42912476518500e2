/* table.h: text in aligned columns. */
#pragma once

#include "base/vector.h"

#include <stdio.h>

typedef struct Table {
    Arena *arena;
    const char *alignments;     /* 'l' or 'r' for each column */
    VECTOR(const char *) cells; /* row by row */
} Table;

void table_add(Table *table, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* With its digits in groups of three. */
void table_add_count(Table *table, long long count);
void table_print(const Table *table, FILE *stream);
