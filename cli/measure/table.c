/* table.c: text in aligned columns. Only the last column may hold wide characters. */
#include "cli/measure/table.h"

#include <string.h>

void table_add(Table *table, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    VECTOR_PUSH(table->arena, &table->cells, arena_format_list(table->arena, format, arguments));
    va_end(arguments);
}

static const char *with_commas(Arena *arena, long long count) {
    enum { GROUP = 1000 };
    if (count < GROUP)
        return arena_format(arena, "%lld", count);
    return arena_format(arena, "%s,%03lld", with_commas(arena, count / GROUP), count % GROUP);
}

void table_add_count(Table *table, long long count) {
    table_add(table, "%s", with_commas(table->arena, count));
}

void table_print(const Table *table, FILE *stream) {
    enum { GAP = 2 };
    size_t column_count = strlen(table->alignments);
    int *widths = ARENA_ARRAY(table->arena, int, column_count);
    FOR_EACH (cell, table->cells)
        if ((int)strlen(cell) > widths[cell_index % column_count])
            widths[cell_index % column_count] = (int)strlen(cell);
    /* Spaces wait for some text to follow them, so no line ends in any. */
    int spaces = 0;
    FOR_EACH (cell, table->cells) {
        size_t column = cell_index % column_count;
        int padding = widths[column] - (int)strlen(cell);
        int before = table->alignments[column] == 'r' ? padding : 0;
        spaces += before;
        if (*cell) {
            fprintf(stream, "%*s%s", spaces, "", cell);
            spaces = 0;
        }
        spaces += padding - before + GAP;
        if (column == column_count - 1) {
            fputc('\n', stream);
            spaces = 0;
        }
    }
}
