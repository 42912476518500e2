/* frontend.c: any bytes are either rejected with a message, or lowered to IR that the verifier accepts. */
#include "tests/fuzz/fuzz.h"

#include "base/fault.h"
#include "frontend/frontend.h"
#include "ir/verify.h"
#include "runtime/library.h"

static void verify_bodies(Module *module) {
    FOR_EACH (function, module->functions) {
        const char *problem = function->entry ? ir_verify(module->arena, function) : NULL;
        REQUIRE(!problem, "lowering: %s", problem);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Module *module = module_new(&arena);
    const SourceFile *script = fuzz_add_source(module, bytes, size);
    LibraryFile *library = ARENA_ARRAY(&arena, LibraryFile, apus_library_file_count);
    for (size_t i = 0; i < apus_library_file_count; i++)
        library[i] = (LibraryFile){apus_library_files[i].path, apus_library_files[i].text,
                                   apus_library_files[i].length};
    Checker *checker = frontend_check(module, script, library, apus_library_file_count);
    if (module->log->error_count == 0)
        frontend_lower(module, checker);
    if (module->log->error_count == 0)
        verify_bodies(module);
    arena_free(&arena);
    return 0;
}
