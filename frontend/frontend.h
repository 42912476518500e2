/* frontend.h: from a script to a module whose bodies are lowered on demand. */
#pragma once

#include "ir/module.h"

/* The runtime embeds the library; the caller hands it over. */
typedef struct LibraryFile {
    const char *path;
    const char *text;
    uint32_t length;
} LibraryFile;

/* A script that mentions this name gets every file of the modules that it imports. */
#define FRONTEND_WHOLE_LIBRARY "_wholeLibrary"

typedef struct Checker Checker;

/* Parses and checks the script against the library. Mistakes go to the module's log. */
Checker *frontend_check(Module *module, const SourceFile *script, const LibraryFile *library,
                        size_t library_count);
/* For a script without mistakes: sets `main`, the provider and the known methods, lowers all of the user's
 * functions and reports mistakes of flow, such as use before initialization. */
void frontend_lower(Module *module, Checker *checker);
/* Checks and lowers every body in the library, as its test does. Call after `frontend_lower`. */
void frontend_lower_library(Module *module, Checker *checker);
