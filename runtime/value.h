/* value.h: operations on a value of any type in memory, by its descriptor. */
#pragma once

#include "runtime/type.h"

void apus_elements_retain(const ApusBuffer *buffer, int64_t start, const ApusType *type);
void apus_value_retain(const void *value, const ApusType *type);
void apus_value_release(const void *value, const ApusType *type);
/* `copy` and `move` initialize the target; the `assign` forms release its old value afterwards. */
void apus_value_copy(void *target, const void *source, const ApusType *type);
void apus_value_assign_copy(void *target, const void *source, const ApusType *type);
void apus_value_assign_move(void *target, const void *source, const ApusType *type);
void apus_value_clear(void *target, const ApusType *type);

uint32_t apus_enum_case(const void *value, const ApusType *type);
/* Its payload, or for an indirect case its cell, is already in place. */
/* As Swift numbers errors: cases with payloads come first, and anything but an enum is 1. */
int64_t apus_error_code(const void *value, const ApusType *type);
void apus_enum_set_case(void *value, uint32_t index, const ApusType *type);
/* Moves the content to `target` and consumes the cell. */
void apus_cell_take(void *target, ApusObject *cell);
/* Consumes the cell, and gives one with the same content that nothing else refers to. */
ApusObject *apus_cell_open(ApusObject *cell);

/* Returns where to put the value. */
void *apus_existential_begin(ApusExistential *existential, const ApusType *type);
const void *apus_existential_value(const ApusExistential *existential);
/* Makes its box unique first. */
void *apus_existential_mutable_value(ApusExistential *existential);
void apus_existential_retain(const ApusExistential *existential);
void apus_existential_release(const ApusExistential *existential);
/* Looks through existentials to the value inside, and updates both arguments. */
void apus_open_existentials(const void **value, const ApusType **type);
/* `type(of:)` for a value whose static type is `type`. Only the second looks into existentials. */
const ApusType *apus_own_dynamic_type(const void *value, const ApusType *type);
const ApusType *apus_dynamic_type(const void *value, const ApusType *type);
/* The object that a reference, or an existential of one, refers to. */
ApusObject *apus_object_in(const void *value, const ApusType *type);

/* These move an `any Error` into the state and out of it. */
void apus_throw(const ApusExistential *error);
void apus_catch(ApusExistential *error);
