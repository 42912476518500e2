/* sort.c: sorting numbers, characters and strings. */
#include "runtime/support/sort.h"

#include "runtime/support/character.h"
#include "runtime/support/normal_form.h"

#include <math.h>
#include <stdlib.h>

enum { INSERTION_LIMIT = 24, SWIFT_INSERTION_LIMIT = 64, DIGIT_BITS = 8, DIGIT_COUNT = 1 << DIGIT_BITS };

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

/* For the rare words that do not sort as integers do. Swift sorts a short array by insertion, which decides
 * where a NaN ends up. The C library's sort is a stable one. */
static void sort_words(ApusBuffer *buffer, int (*compare)(const void *, const void *)) {
    int64_t *words = (int64_t *)buffer->elements;
    if (buffer->count >= SWIFT_INSERTION_LIMIT) {
        qsort(words, (size_t)buffer->count, sizeof *words, compare);
        return;
    }
    for (int64_t i = 1; i < buffer->count; i++) {
        int64_t word = words[i], place = i;
        for (; place > 0 && compare(&words[place - 1], &word) > 0; place--)
            words[place] = words[place - 1];
        words[place] = word;
    }
}

static double double_at(const void *place) {
    double value;
    memcpy(&value, place, sizeof value);
    return value;
}

static int compare_doubles(const void *a, const void *b) {
    return (double_at(b) < double_at(a)) - (double_at(a) < double_at(b));
}

/* Turns doubles into integers of the same order, and back. */
static void flip_negatives(int64_t *words, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        words[i] ^= words[i] < 0 ? INT64_MAX : 0;
}

void apus_sort_doubles(ApusBuffer **buffer) {
    int64_t *words = (int64_t *)(*buffer)->elements;
    for (int64_t i = 0; i < (*buffer)->count; i++) {
        if (isnan(double_at(&words[i])) || words[i] == INT64_MIN) { /* minus zero, which equals zero */
            sort_words(*buffer, compare_doubles);
            return;
        }
    }
    flip_negatives(words, (*buffer)->count);
    apus_sort_ints(buffer);
    flip_negatives(words, (*buffer)->count);
}

static int compare_characters(const void *a, const void *b) {
    ApusCharacter left, right;
    memcpy(&left, a, sizeof left);
    memcpy(&right, b, sizeof right);
    return apus_character_less(right, left) - apus_character_less(left, right);
}

void apus_sort_characters(ApusBuffer **buffer) {
    for (int64_t i = 0; i < (*buffer)->count; i++) {
        ApusCharacter character;
        memcpy(&character, (*buffer)->elements + (size_t)i * sizeof character, sizeof character);
        if (character.canonical != character.spelling || character.spelling >= APUS_FIRST_CLUSTER) {
            sort_words(*buffer, compare_characters);
            return;
        }
    }
    apus_sort_ints(buffer);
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
