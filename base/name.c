/* name.c: interns strings. */
#include "base/name.h"

#include <string.h>

Name name_intern(NameTable *table, const char *bytes, size_t length) {
    Name name = bytes_map_get(&table->names, bytes, length);
    if (!name) {
        name = arena_string(table->arena, bytes, length);
        bytes_map_put(table->arena, &table->names, name, length, name);
    }
    return name;
}

Name name_of(NameTable *table, const char *string) {
    return name_intern(table, string, strlen(string));
}
