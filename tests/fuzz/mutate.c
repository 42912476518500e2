/* mutate.c: changes an input a word or a line at a time. Changed bytes seldom get past the parser. */
#include "tests/fuzz/fuzz.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Piece {
    size_t start;
    size_t end;
} Piece;

typedef bool Belongs(uint8_t byte);

static bool is_in_word(uint8_t byte) {
    return isalnum(byte) || byte == '_';
}

static bool is_in_phrase(uint8_t byte) {
    return !strchr(" \n,(){}[]", byte);
}

static bool is_in_line(uint8_t byte) {
    return byte != '\n';
}

static Piece pick(const uint8_t *bytes, size_t size, Belongs *belongs, unsigned *seed) {
    size_t start = (size_t)rand_r(seed) % size;
    while (start < size && !belongs(bytes[start]))
        start++;
    while (start > 0 && belongs(bytes[start - 1]))
        start--;
    size_t end = start;
    while (end < size && belongs(bytes[end]))
        end++;
    return (Piece){start, end};
}

/* Puts one piece of the input, or nothing, in the place of another. */
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most_size, unsigned seed) {
    static Belongs *const KINDS[] = {is_in_word, is_in_word, is_in_phrase, is_in_line, NULL};
    enum { ONE_DELETION_IN = 6 };
    Belongs *belongs = KINDS[(size_t)rand_r(&seed) % (sizeof KINDS / sizeof KINDS[0])];
    if (!belongs || size == 0)
        return LLVMFuzzerMutate(bytes, size, most_size);
    Piece target = pick(bytes, size, belongs, &seed);
    Piece source = rand_r(&seed) % ONE_DELETION_IN ? pick(bytes, size, belongs, &seed) : (Piece){0};
    size_t length = source.end - source.start;
    size_t new_size = size - (target.end - target.start) + length;
    if (new_size > most_size)
        return LLVMFuzzerMutate(bytes, size, most_size);
    uint8_t copy[length + 1];
    memcpy(copy, bytes + source.start, length);
    memmove(bytes + target.start + length, bytes + target.end, size - target.end);
    memcpy(bytes + target.start, copy, length);
    return new_size;
}
