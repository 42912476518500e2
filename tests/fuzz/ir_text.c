/* ir_text.c: the IR's parser and verifier answer any bytes without crashing. */
#include "tests/fuzz/fuzz.h"

#include "ir/parse.h"
#include "ir/verify.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Arena arena = {0};
    Module *module = module_new(&arena);
    if (ir_parse_module(module, fuzz_add_source(module, bytes, size)))
        FOR_EACH (function, module->functions)
            if (function->entry)
                ir_verify(&arena, function);
    arena_free(&arena);
    return 0;
}
