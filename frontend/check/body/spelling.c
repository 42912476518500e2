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

/* Names from other languages and from early Swift, each between spaces, with what to do instead. */
static const struct {
    const char *names;
    const char *advice;
} ADVICE[] = {
    {" length size len ", "Swift calls this 'count'"},
    {" push add push_back ", "an array has 'append', and a set 'insert'"},
    {" pop ", "Swift has 'removeLast()' and 'popLast()'"},
    {" indexOf find ", "Swift has 'firstIndex(of:)'"},
    {" join joinWithSeparator ", "Swift has 'joined(separator:)'"},
    {" includes has ", "Swift calls this 'contains'"},
    {" characters chars ", "a string is itself a collection of characters"},
    {" toInt parseInt ", "convert with 'Int(...)'"},
    {" toString str ", "convert with 'String(...)'"},
    {" uppercaseString toUpperCase upper ", "Swift has 'uppercased()'"},
    {" lowercaseString toLowerCase lower ", "Swift has 'lowercased()'"},
    {" println printf puts ", "Swift has 'print'"},
    {" null NULL None ", "Swift calls this 'nil'"},
    {" True False ", "Swift writes 'true' and 'false' in lower case"},
    {" this ", "Swift calls this 'self'"},
    {" ++ -- ", "write '+= 1' or '-= 1'"},
    {" .. ", "a range is written with '..<' or '...'"},
    {" ** ", "use 'pow', or declare the operator"},
    {" sqrt cbrt pow exp log log2 log10 sin cos tan asin acos atan atan2 hypot floor ceil round fabs fmod "
     "exit "
     "arc4random arc4random_uniform ",
     "this is a global function, which needs 'import Foundation'"},
    {" components replacingOccurrences trimmingCharacters padding capitalized ",
     "a string has this after 'import Foundation'"},
    {" Date URL CharacterSet FileHandle ProcessInfo ", "this type needs 'import Foundation'"},
};

static bool give_advice(Diagnostic *diagnostic, Span span, Name written) {
    const char *word = arena_format(diagnostic->arena, " %s ", written);
    for (size_t i = 0; i < sizeof ADVICE / sizeof *ADVICE; i++) {
        if (strstr(ADVICE[i].names, word)) {
            diag_note(diagnostic, span, "%s", ADVICE[i].advice);
            return true;
        }
    }
    return false;
}

void suggest_spelling(Diagnostic *diagnostic, Span span, Name written, NameList names) {
    if (give_advice(diagnostic, span, written))
        return;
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
