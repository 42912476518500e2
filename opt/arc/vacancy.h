/* vacancy.h: finds where a collection may let go of an element that was read and is about to be overwritten.
 */
#pragma once

#include "ir/analysis/flow.h"
#include "opt/arc/aliasing.h"

typedef struct Vacancy {
    Aliasing *aliasing;
    const Flow *flow;
    Value *collection; /* as it was read: a load, or for a variable that is in no memory the buffer itself */
    Value *address;    /* that it was loaded from, or NULL */
    Inst *read;        /* of the element */
    Inst *overwrite;   /* the first instruction of that */
} Vacancy;

/* Whether a spare reference to such a value may cost a copy, and dropping it early cannot be observed. */
bool vacancy_may_pay(Pass *pass, const Type *element);
/* The earliest instruction that may test a count, from which every path comes to the overwrite without
 * looking at the collection. NULL if there is none, or if the collection may have changed since it was read.
 */
Inst *vacancy_find(const Vacancy *vacancy);
/* Tells the user that the element is emptied. */
void vacancy_remark(const Vacancy *vacancy);
