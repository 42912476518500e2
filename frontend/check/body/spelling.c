/* spelling.c: suggests the name that was probably meant. */
#include "frontend/check/body/code.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 64 };

static size_t least(size_t left, size_t right) {
    return left < right ? left : right;
}

static bool are_alike(char left, char right) {
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

/* Insertions, deletions, replacements and swaps of neighbours, without regard to case. */
static size_t edit_distance(const char *left, size_t left_length, const char *right, size_t right_length) {
    size_t distance[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= left_length; i++) {
        for (size_t j = 0; j <= right_length; j++) {
            if (i == 0 || j == 0) {
                distance[i][j] = i + j;
                continue;
            }
            size_t best = least(distance[i - 1][j], distance[i][j - 1]) + 1;
            best = least(best, distance[i - 1][j - 1] + !are_alike(left[i - 1], right[j - 1]));
            if (i > 1 && j > 1 && are_alike(left[i - 1], right[j - 2]) &&
                are_alike(left[i - 2], right[j - 1]))
                best = least(best, distance[i - 2][j - 2] + 1);
            distance[i][j] = best;
        }
    }
    return distance[left_length][right_length];
}

void suggest_spelling(Diagnostic *diagnostic, Span span, Name written, NameList names) {
    size_t length = strlen(written);
    size_t limit = length / 3 + 1;
    Name best = NULL;
    FOR_EACH (name, names) {
        if (!name || name == written || length > LONGEST_NAME || strlen(name) > LONGEST_NAME)
            continue;
        size_t distance = edit_distance(written, length, name, strlen(name));
        if (distance < limit) {
            limit = distance;
            best = name;
        }
    }
    if (best)
        diag_note(diagnostic, span, "did you mean '%s'?", best);
}
