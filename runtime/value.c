/* value.c: copies, moves, destroys and inspects values by their descriptors. */
#include "runtime/value.h"

#include "runtime/lifetime.h"
#include "runtime/state.h"
#include "runtime/type_layout.h"
#include "runtime/visit.h"

#include <string.h>

static bool is_boxed(const ApusExistential *existential) {
    return existential->type->is_boxed_in_existential;
}

static ApusSlots slots_of_existential(const ApusExistential *existential) {
    return apus_is_object(existential->type) ? existential->type->existential_slots : (ApusSlots){0};
}

/* A tag beyond the cases belongs to an enclosing enum. */
static ApusSlots slots_of_enum(const char *value, const ApusType *type) {
    uint32_t index = apus_enum_case(value, type);
    return index < type->field_count && type->fields[index].type ? type->fields[index].type->slots
                                                                 : (ApusSlots){0};
}

void apus_visit_nested(const char *value, const ApusType *type, ApusVisitor *visit, void *state) {
    const ApusExistential *existential = (const ApusExistential *)value;
    if (type->kind == APUS_KIND_EXISTENTIAL)
        apus_visit_slots(existential->bytes, slots_of_existential(existential), visit, state);
    else
        apus_visit_slots(value, slots_of_enum(value, type), visit, state);
}

static void retain(void *state, ApusObject *object) {
    (void)state;
    apus_retain_object(object);
}

static void release(void *state, ApusObject *object) {
    (void)state;
    apus_release_object(object);
}

void apus_elements_retain(const ApusBuffer *buffer, int64_t start, const ApusType *type) {
    apus_visit_elements(buffer, start, type, retain, NULL);
}

void apus_value_retain(const void *value, const ApusType *type) {
    apus_visit_slots(value, type->slots, retain, NULL);
}

void apus_value_release(const void *value, const ApusType *type) {
    apus_visit_slots(value, type->slots, release, NULL);
}

static void move_value(void *target, const void *source, const ApusType *type) {
    if (type->layout.size == LAYOUT_WORD)
        memmove(target, source, LAYOUT_WORD);
    else
        memmove(target, source, type->layout.size);
}

void apus_value_copy(void *target, const void *source, const ApusType *type) {
    move_value(target, source, type);
    apus_visit_slots(target, type->slots, retain, NULL);
}

void apus_value_assign_move(void *target, const void *source, const ApusType *type) {
    if (type->slots.count == 0) {
        move_value(target, source, type);
        return;
    }
    _Alignas(LAYOUT_WORD) char old[type->layout.size];
    move_value(old, target, type);
    move_value(target, source, type);
    apus_value_release(old, type);
}

void apus_value_assign_copy(void *target, const void *source, const ApusType *type) {
    apus_value_retain(source, type);
    apus_value_assign_move(target, source, type);
}

void apus_value_clear(void *target, const ApusType *type) {
    memset(target, 0, type->layout.size);
}

static uint64_t read_tag(const char *value, Spare tag) {
    uint64_t word = 0;
    uint32_t half = 0;
    switch (tag.width) {
    case sizeof(uint8_t): return (uint8_t)value[tag.offset];
    case sizeof half: memcpy(&half, value + tag.offset, sizeof half); return half;
    case sizeof word: memcpy(&word, value + tag.offset, sizeof word); return word;
    default: return 0;
    }
}

uint32_t apus_enum_case(const void *value, const ApusType *type) {
    uint64_t tag = read_tag(value, type->cases->tag);
    if (type->cases->strategy == ENUM_CELLS && tag >= LAYOUT_FIRST_ADDRESS)
        return apus_type_of((const void *)tag)->detail;
    return layout_tag_case(type->cases, tag);
}

int64_t apus_error_code(const void *value, const ApusType *type) {
    apus_open_existentials(&value, &type);
    if (type->kind != APUS_KIND_ENUM)
        return 1;
    uint32_t index = apus_enum_case(value, type);
    bool has_payload = type->fields[index].type;
    int64_t code = 0;
    for (uint32_t i = 0; i < type->field_count; i++)
        code += (bool)type->fields[i].type == has_payload ? i < index : !has_payload;
    return code;
}

void apus_enum_set_case(void *value, uint32_t index, const ApusType *type) {
    const EnumLayout *cases = type->cases;
    if (!type->fields[index].type)
        apus_value_clear(value, type);
    else if (cases->strategy != ENUM_TAGGED)
        return;
    uint64_t tag = layout_case_tag(cases, index);
    memcpy((char *)value + cases->tag.offset, &tag, cases->tag.width);
}

/* A constant is consumed without being retained, and the collector keeps no counts of cells. */
static bool is_own_cell(const ApusObject *cell) {
    return apus_is_unique(cell) && !(cell->header & APUS_IS_IMMORTAL) &&
           !apus_has_mode(APUS_MODE_COLLECTS_GARBAGE);
}

ApusObject *apus_cell_open(ApusObject *cell) {
    if (is_own_cell(cell))
        return cell;
    const ApusType *type = apus_type_of(cell);
    ApusObject *copy = apus_allocate(type);
    memcpy(copy + 1, cell + 1, type->object_size - sizeof *cell);
    apus_visit_slots((const char *)cell, type->held, retain, NULL);
    apus_release_object(cell);
    return copy;
}

void apus_cell_take(void *target, ApusObject *cell) {
    const ApusType *content = apus_type_of(cell)->content;
    if (is_own_cell(cell)) {
        move_value(target, cell + 1, content);
        apus_discard(cell);
    } else {
        apus_value_copy(target, cell + 1, content);
        apus_release_object(cell);
    }
}

void *apus_existential_begin(ApusExistential *existential, const ApusType *type) {
    existential->type = type;
    if (!is_boxed(existential))
        return existential->bytes;
    if (!type->box)
        apus_types[type->index].box = apus_type_for_objects(apus_type_wrap(APUS_KIND_BOX, 0, type));
    existential->box = apus_allocate(type->box);
    return existential->box + 1;
}

const void *apus_existential_value(const ApusExistential *existential) {
    return is_boxed(existential) ? (const void *)(existential->box + 1) : existential->bytes;
}

void *apus_existential_mutable_value(ApusExistential *existential) {
    if (!is_boxed(existential))
        return existential->bytes;
    ApusObject *box = existential->box;
    if (!apus_is_unique(box)) {
        apus_value_copy(apus_existential_begin(existential, existential->type), box + 1, existential->type);
        apus_release_object(box);
    }
    return existential->box + 1;
}

void apus_existential_retain(const ApusExistential *existential) {
    apus_visit_slots(existential->bytes, slots_of_existential(existential), retain, NULL);
}

void apus_existential_release(const ApusExistential *existential) {
    apus_visit_slots(existential->bytes, slots_of_existential(existential), release, NULL);
}

void apus_open_existentials(const void **value, const ApusType **type) {
    while ((*type)->kind == APUS_KIND_EXISTENTIAL) {
        const ApusExistential *existential = *value;
        *type = existential->type;
        *value = apus_existential_value(existential);
    }
}

const ApusType *apus_own_dynamic_type(const void *value, const ApusType *type) {
    if (type->kind == APUS_KIND_METATYPE)
        return apus_type_wrap(APUS_KIND_METATYPE, 0, *(const ApusType *const *)value);
    return type->kind == APUS_KIND_CLASS ? apus_type_of(*(ApusObject *const *)value) : type;
}

const ApusType *apus_dynamic_type(const void *value, const ApusType *type) {
    apus_open_existentials(&value, &type);
    return apus_own_dynamic_type(value, type);
}

ApusObject *apus_object_in(const void *value, const ApusType *type) {
    apus_open_existentials(&value, &type);
    return *(ApusObject *const *)value;
}

void apus_throw(const ApusExistential *error) {
    apus_state.error = *error;
}

void apus_catch(ApusExistential *error) {
    *error = apus_state.error;
    apus_state.error.type = NULL;
}
