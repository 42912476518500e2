/* arguments.h: which parameter each argument of a call is for. */
#pragma once

#include "frontend/check/body/code.h"

typedef struct Matching {
    bool fits;
    uint32_t *parameter_of; /* for each argument */
    uint32_t defaults_used;
    bool uses_variadic;
    /* Where it stopped if it does not fit; each may be one past the last. */
    uint32_t argument;
    uint32_t parameter;
} Matching;

/* By labels, against a function, initializer, subscript or case. */
Matching arguments_match(Checker *checker, Arena *arena, const Expr *call, Decl *callee);
/* Against a value of function type, which has neither labels nor defaults. */
Matching arguments_match_type(Checker *checker, Arena *arena, const Expr *call, const Type *function);
/* What one argument for the parameter must be: an element if it is variadic, the result if an autoclosure. */
const Type *argument_type(TypeElement parameter);
/* An inherited initializer hands its variadic parameter on whole, which Swift has no spelling for. */
bool argument_is_forwarded_list(const Expr *argument);
