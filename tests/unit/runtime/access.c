/* access.c: open modifications that share a bucket, and end in any order. */
#include "runtime/access.h"
#include "runtime/state.h"

#include <criterion/criterion.h>

enum { SHARERS = 3 };

static uint64_t memory[SHARERS][APUS_ACCESS_BUCKETS];

static size_t used_bucket_count(void) {
    size_t count = 0;
    for (size_t i = 0; i < APUS_ACCESS_BUCKETS; i++)
        count += apus_state.accesses[i] != NULL;
    return count;
}

Test(access, sharers_of_a_bucket_end_in_any_order) {
    for (int first = 0; first < SHARERS; first++) {
        for (int i = 0; i < SHARERS; i++)
            apus_access_begin(memory[i]);
        for (int i = 0; i < SHARERS; i++) {
            cr_assert_eq(used_bucket_count(), 1);
            apus_access_end(memory[(first + i) % SHARERS]);
            apus_access_check(memory[(first + i) % SHARERS]);
        }
        cr_assert_eq(used_bucket_count(), 0);
    }
}
