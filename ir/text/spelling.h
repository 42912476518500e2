/* spelling.h: the words of the text form, shared by its printer and its parser. */
#pragma once

#include "ir/module.h"

/* Each list ends with NULL. In a list of flags, word i stands for bit i. */
extern const char *const spelled_forms[];
extern const char *const spelled_ownerships[];
extern const char *const spelled_indirect_ownerships[];
extern const char *const spelled_callee_kinds[];
extern const char *const spelled_nominal_kinds[];
extern const char *const spelled_builtins[];
extern const char *const spelled_known_methods[];
extern const char *const spelled_inst_flags[];
extern const char *const spelled_function_flags[];
extern const char *const spelled_element_flags[];
/* Words that must be quoted to serve as a name. */
extern const char *const spelled_reserved_words[];

/* The position of `word` in `list`, or -1. */
int spelling_find(const char *const *list, const char *word);
/* Whether the byte may stand in an unquoted name. A symbol after `@` may also hold dots. */
bool spelling_is_word_byte(char byte);
