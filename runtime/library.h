/* library.h: the standard library's Swift source, embedded by the build in order of path. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct ApusLibraryFile {
    const char *path; /* from the repository's root, as in "runtime/stdlib/array.swift" */
    const char *text; /* followed by a NUL */
    uint32_t length;
} ApusLibraryFile;

extern const ApusLibraryFile apus_library_files[];
extern const size_t apus_library_file_count;
