/* escape_reason.h: tells the user how a value comes to outlive the function that made it. */
#pragma once

#include "opt/pass.h"

typedef struct EscapeReason {
    const char *text; /* NULL if no escape was found */
    Span span;        /* in the user's file, or nowhere */
} EscapeReason;

/* Follows the value, and whatever holds it, through the reachable functions. This only explains: a pass must
 * not conclude anything from finding no escape. */
EscapeReason escape_reason_find(Pass *pass, const Value *value);
