/* name.h: interned strings. Two names are equal when their pointers are. */
#pragma once

#include "base/map.h"

typedef const char *Name;

/* Bytes that may hold a NUL. */
typedef struct Text {
    const char *bytes;
    size_t length;
} Text;

typedef struct NameTable {
    Arena *arena;
    BytesMap names;
} NameTable;

Name name_intern(NameTable *table, const char *bytes, size_t length);
Name name_of(NameTable *table, const char *string);
