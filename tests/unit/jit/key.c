/* key.c: whatever changes the code changes the name of its cache entry. */
#include "jit/jit.h"

#include <criterion/criterion.h>

static JitKey key_of(const char *source, const char *path, uint64_t variant, JitOptions options) {
    return jit_key((Text){source, strlen(source)}, path, variant, options);
}

Test(key, covers_each_argument) {
    JitKey keys[] = {
        key_of("ab", "c", 0, (JitOptions){0}),
        key_of("a", "bc", 0, (JitOptions){0}),
        key_of("ab", "d", 0, (JitOptions){0}),
        key_of("ab", "c", 1, (JitOptions){0}),
        key_of("ab", "c", 0, (JitOptions){.optimizes = true}),
        key_of("ab", "c", 0, (JitOptions){.counts = true}),
        key_of("ab", "c", 0, (JitOptions){.checks_leaks = true}),
        key_of("ab", "c", 0, (JitOptions){.collects_garbage = true}),
    };
    cr_assert_str_eq(keys[0].digits, key_of("ab", "c", 0, (JitOptions){0}).digits);
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++)
        for (size_t j = 0; j < i; j++)
            cr_assert_str_neq(keys[i].digits, keys[j].digits);
}
