/* fuzz.h: what the libFuzzer targets share. A target fails by crashing, or by the exit that `fault` makes. */
#pragma once

#include "ir/module.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most_size);

static inline const SourceFile *fuzz_add_source(Module *module, const uint8_t *bytes, size_t size) {
    const char *text = arena_string(module->arena, (const char *)bytes, size);
    return source_add(module->sources, "input", text, (uint32_t)size, false);
}
