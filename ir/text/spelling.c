/* spelling.c: the words of the text form. */
#include "ir/text/spelling.h"

#include <ctype.h>
#include <string.h>

const char *const spelled_forms[] = {"value", "ownership", "address", "counted", NULL};
const char *const spelled_ownerships[] = {"none", "owned", "guaranteed", NULL};
const char *const spelled_indirect_ownerships[] = {"inout", "in", "in_guaranteed", NULL};
const char *const spelled_callee_kinds[] = {"direct", "closure", "witness", "class", "open", NULL};
const char *const spelled_nominal_kinds[] = {"struct", "enum", "class", "protocol", NULL};
const char *const spelled_builtins[] = {"none",   "bool",   "int8",      "int16",  "int32", "int64",
                                        "uint8",  "uint16", "uint32",    "uint64", "float", "double",
                                        "buffer", "box",    "reference", NULL};
const char *const spelled_known_methods[] = {"deinit", "description", "debug_description", NULL};
const char *const spelled_inst_flags[] = {"take",     "init",      "indirect_result", "known_unique",
                                          "on_stack", "read_only", "unpredictable",   NULL};
const char *const spelled_function_flags[] = {
    "throws", "coroutine", "transparent", "inline_always", "inline_never",    "library",  "closure",
    "cold",   "pure",      "reflects",    "native",        "indirect_result", "captures", NULL};
const char *const spelled_element_flags[] = {"variadic", "autoclosure", "nonescaping", NULL};
const char *const spelled_reserved_words[] = {"any",   "Any", "inout",    "Type",
                                              "where", "let", "indirect", NULL};

int spelling_find(const char *const *list, const char *word) {
    for (int i = 0; list[i]; i++)
        if (strcmp(list[i], word) == 0)
            return i;
    return -1;
}

bool spelling_is_word_byte(char byte) {
    return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80 || (byte && strchr("_$#\\", byte));
}
