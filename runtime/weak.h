/* weak.h: weak and unowned references. All those to one object share a cell, which points to the object
 * without owning it and is emptied when the object ends. stdlib/weak.swift wraps these functions. */
#pragma once

#include "runtime/type.h"

typedef struct ApusWeakCell {
    ApusObject object;
    ApusObject *target;
} ApusWeakCell;

/* `type` is a class or an existential of one. */
ApusWeakCell *apus_weak_make(const void *value, const ApusType *type);
bool apus_weak_is_alive(const ApusWeakCell *cell);
/* Initializes `value` with a strong reference; traps if the object is gone. */
void apus_weak_load(const ApusWeakCell *cell, void *value, const ApusType *type);
void apus_weak_clear(ApusObject *object);
