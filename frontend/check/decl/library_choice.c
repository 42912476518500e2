/* library_choice.c: picks the library files that a script needs, so that it pays for no others.
 *
 * Imports bring in folders. A file whose second line is `// Loaded for: NAME...` waits, besides, until the
 * script or another such file mentions one of those names. */
#include "frontend/check/decl/internal.h"

#include <string.h>

typedef struct Choice {
    const NameTable *script_names;
    VECTOR(const char *) requested_texts;
} Choice;

/* NULL if the file is always loaded. */
static const char *loading_names(const LibraryFile *file) {
    static const char MARKER[] = "\n// Loaded for: ";
    const char *line = strchr(file->text, '\n');
    return strncmp(line, MARKER, strlen(MARKER)) == 0 ? line + strlen(MARKER) : NULL;
}

static bool is_mentioned(const Choice *choice, const char *name, size_t length) {
    if (bytes_map_get(&choice->script_names->names, name, length))
        return true;
    FOR_EACH (text, choice->requested_texts)
        if (memmem(text, strlen(text), name, length))
            return true;
    return false;
}

static bool is_requested(const Choice *choice, const char *names) {
    while (names[-1] != '\n') {
        size_t length = strcspn(names, " \n");
        if (is_mentioned(choice, names, length))
            return true;
        names += length + 1;
    }
    return is_mentioned(choice, FRONTEND_WHOLE_LIBRARY, strlen(FRONTEND_WHOLE_LIBRARY));
}

static bool is_imported(const LibraryFile *file, Imports imports) {
    return (imports.foundation || !strstr(file->path, "foundation/")) &&
           (imports.libc || !strstr(file->path, "libc/"));
}

bool *choose_library_files(Checker *checker, Imports imports, const LibraryFile *library, size_t count) {
    bool *is_chosen = ARENA_ARRAY(checker->arena, bool, count);
    Choice choice = {.script_names = checker->names};
    uint32_t known_count;
    do {
        known_count = choice.requested_texts.count;
        for (size_t i = 0; i < count; i++) {
            if (is_chosen[i] || !is_imported(&library[i], imports))
                continue;
            const char *names = loading_names(&library[i]);
            is_chosen[i] = !names || is_requested(&choice, names);
            if (names && is_chosen[i])
                VECTOR_PUSH(checker->arena, &choice.requested_texts, library[i].text);
        }
    } while (choice.requested_texts.count > known_count);
    return is_chosen;
}
