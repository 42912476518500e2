/* sort.c: sorting integers and strings. */
#include "runtime/support/sort.h"

#include "runtime/support/normal_form.h"

#include <stdlib.h>

enum { INSERTION_LIMIT = 24, DIGIT_BITS = 8, DIGIT_COUNT = 1 << DIGIT_BITS };

static void insert_ints(int64_t *values, size_t count) {
    for (size_t i = 1; i < count; i++) {
        int64_t value = values[i];
        size_t place = i;
        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

/* Deals the values into buckets by the top bits of their distance from the least, and then each bucket in
 * turn. Small buckets are left for one pass of insertion. */
static void distribute(int64_t *values, int64_t *spare, size_t count) {
    int64_t least = values[0], greatest = values[0];
    bool is_sorted = true;
    for (size_t i = 1; i < count; i++) {
        is_sorted &= values[i] >= greatest;
        least = values[i] < least ? values[i] : least;
        greatest = values[i] > greatest ? values[i] : greatest;
    }
    if (is_sorted)
        return;
    int width = 64 - __builtin_clzll((uint64_t)greatest - (uint64_t)least);
    int shift = width > DIGIT_BITS ? width - DIGIT_BITS : 0;
    size_t ends[DIGIT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        ends[(((uint64_t)values[i] - (uint64_t)least) >> shift) + 1]++;
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++)
        ends[digit] += ends[digit - 1];
    for (size_t i = 0; i < count; i++)
        spare[ends[((uint64_t)values[i] - (uint64_t)least) >> shift]++] = values[i];
    memcpy(values, spare, count * sizeof *values);
    for (size_t digit = 0, start = 0; shift > 0 && digit < DIGIT_COUNT; start = ends[digit++])
        if (ends[digit] - start > INSERTION_LIMIT)
            distribute(values + start, spare, ends[digit] - start);
}

void apus_sort_ints(ApusBuffer **buffer) {
    int64_t *values = (int64_t *)(*buffer)->elements;
    size_t count = (size_t)(*buffer)->count;
    if (count > INSERTION_LIMIT) {
        int64_t *spare = apus_resize_memory(NULL, count * sizeof *spare);
        distribute(values, spare, count);
        free(spare);
    }
    insert_ints(values, count);
}

/* `spare` has room for half of them. */
static void merge_strings(ApusString *strings, ApusString *spare, size_t count) {
    if (count < 2)
        return;
    size_t half = count / 2, left = 0, right = half, next = 0;
    merge_strings(strings, spare, half);
    merge_strings(strings + half, spare, count - half);
    if (!apus_string_less(strings[half], strings[half - 1]))
        return;
    memcpy(spare, strings, half * sizeof *spare);
    while (left < half && right < count) {
        bool takes_right = apus_string_less(strings[right], spare[left]);
        strings[next++] = *(takes_right ? &strings[right] : &spare[left]);
        right += takes_right;
        left += !takes_right;
    }
    memcpy(strings + next, spare + left, (half - left) * sizeof *spare);
}

void apus_sort_strings(ApusBuffer **buffer) {
    size_t count = (size_t)(*buffer)->count;
    ApusString *spare = apus_resize_memory(NULL, (count / 2 + 1) * sizeof *spare);
    merge_strings((ApusString *)(*buffer)->elements, spare, count);
    free(spare);
}
