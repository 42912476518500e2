/* type_layout.c: works out where a type's fields lie and which of its words own objects. */
#include "runtime/type_layout.h"

#include "runtime/environment.h"
#include "runtime/process.h"
#include "runtime/state.h"

static const uint32_t LARGEST_VALUE = UINT32_C(1) << 30;

static ApusSlots one_slot(const ApusType *type) {
    ApusSlot *slot = ARENA_NEW(&apus_type_arena, ApusSlot);
    slot->type = type;
    return (ApusSlots){slot, 1};
}

static ApusSlots slots_of_fields(const ApusField *fields, uint32_t count) {
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += fields[i].type->slots.count;
    ApusSlots slots = {ARENA_ARRAY(&apus_type_arena, ApusSlot, total), 0};
    for (uint32_t i = 0; i < count; i++) {
        ApusSlots own = fields[i].type->slots;
        for (uint32_t j = 0; j < own.count; j++)
            slots.items[slots.count++] =
                (ApusSlot){fields[i].offset + own.items[j].offset, own.items[j].type};
    }
    return slots;
}

static void resolve_fields(ApusType *type) {
    const ApusNominal *nominal = apus_type_nominal(type);
    uint32_t count = nominal ? nominal->fields.count : type->argument_count;
    ApusField *fields = ARENA_ARRAY(&apus_type_arena, ApusField, count);
    for (uint32_t i = 0; i < count; i++) {
        if (!nominal) {
            fields[i] = (ApusField){.type = apus_type_argument(type, i), .name = type->arguments[i].label};
            continue;
        }
        const ApusItem *item = &apus_tables.items[nominal->fields.first + i];
        fields[i].name = item->name;
        if (item->is_indirect)
            fields[i].type = apus_type_wrap(APUS_KIND_CELL, i, type);
        else if (item->term != APUS_NONE)
            fields[i].type = apus_type_resolve(item->term, type->arguments);
    }
    type->fields = fields;
    type->field_count = count;
}

static Layout lay_out_record(ApusType *type, uint32_t prefix) {
    resolve_fields(type);
    Layout record = layout_begin_record(prefix);
    for (uint32_t i = 0; i < type->field_count; i++) {
        type->fields[i].offset = layout_append(&record, type->fields[i].type->layout);
        if (record.size > LARGEST_VALUE)
            apus_trap("Out of memory: a single value takes more than a gigabyte");
    }
    return layout_end_record(record);
}

/* NULL if some payload is too large or has other slots. */
static const uint32_t *references_by_tag(const ApusType *type) {
    enum { MOST_WORDS = 32 };
    if (type->cases->strategy != ENUM_TAGGED || type->cases->tag.width != 1 ||
        type->layout.size > MOST_WORDS * LAYOUT_WORD)
        return NULL;
    uint32_t *references = ARENA_ARRAY(&apus_type_arena, uint32_t, UINT8_MAX + 1);
    for (uint32_t i = 0; i < type->field_count; i++) {
        ApusSlots slots = type->fields[i].type ? type->fields[i].type->slots : (ApusSlots){0};
        for (uint32_t j = 0; j < slots.count; j++) {
            if (slots.items[j].type)
                return NULL;
            references[layout_case_tag(type->cases, i)] |= UINT32_C(1)
                                                           << (slots.items[j].offset / LAYOUT_WORD);
        }
    }
    return references;
}

static void lay_out_enum(ApusType *type) {
    resolve_fields(type);
    EnumLayout *cases = ARENA_NEW(&apus_type_arena, EnumLayout);
    bool owns_objects = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const ApusType *payload = type->fields[i].type;
        layout_add_case(cases, payload ? &payload->layout : NULL, payload && payload->kind == APUS_KIND_CELL);
        owns_objects |= payload && payload->slots.count;
    }
    layout_end_enum(cases);
    type->cases = cases;
    type->layout = cases->layout;
    if (cases->payload_count == 1 || cases->strategy == ENUM_CELLS) {
        type->slots = type->fields[cases->payload_case].type->slots;
    } else if (owns_objects) {
        type->slots = one_slot(type);
        type->case_references = references_by_tag(type);
        type->tag_offset = cases->tag.offset;
    }
}

static bool has_field_with_objects(const ApusType *type) {
    for (uint32_t i = 0; i < type->field_count; i++)
        if (type->fields[i].type && type->fields[i].type->refers_to_objects)
            return true;
    return false;
}

/* Under the collector a count only serves copy-on-write. */
static void lay_out_reference(ApusType *type) {
    type->layout = layout_reference();
    if (type->kind == APUS_KIND_BUFFER || type->kind == APUS_KIND_REFERENCE ||
        !apus_has_mode(APUS_MODE_COLLECTS_GARBAGE))
        type->slots = one_slot(NULL);
    type->refers_to_objects = true;
}

const ApusType *apus_type_for_values(const ApusType *incomplete) {
    if (incomplete->has_layout)
        return incomplete;
    ApusType *type = &apus_types[incomplete->index];
    switch (type->kind) {
    case APUS_KIND_STRUCT:
    case APUS_KIND_TUPLE:
        type->layout = lay_out_record(type, 0);
        type->slots = slots_of_fields(type->fields, type->field_count);
        break;
    case APUS_KIND_ENUM: lay_out_enum(type); break;
    case APUS_KIND_BOOL: type->layout = layout_bool(); break;
    case APUS_KIND_SIGNED:
    case APUS_KIND_UNSIGNED:
    case APUS_KIND_REAL: type->layout = layout_scalar(apus_type_nominal(type)->scalar_size); break;
    case APUS_KIND_ADDRESS:
    case APUS_KIND_METATYPE: type->layout = layout_reference(); break;
    case APUS_KIND_EXISTENTIAL:
        type->layout = layout_existential();
        type->slots = one_slot(type);
        break;
    default: lay_out_reference(type);
    }
    type->is_boxed_in_existential = !layout_fits_existential(type->layout);
    type->existential_slots = type->is_boxed_in_existential ? one_slot(NULL) : type->slots;
    type->refers_to_objects |= type->slots.count > 0 || has_field_with_objects(type);
    type->has_layout = true;
    return type;
}

static void hold_content(ApusType *type, const ApusType *content) {
    type->content = content;
    type->held = slots_of_fields(&(ApusField){content, sizeof(ApusObject), 0}, 1);
    type->object_size = layout_object_size(content->layout);
}

void apus_type_hold_elements(ApusType *type, const ApusType *element) {
    enum { FIRST_BYTES = 32 };
    uint32_t stride = element->layout.size;
    type->content = element;
    type->held = element->slots;
    type->stride = stride;
    type->first_capacity = stride && stride <= FIRST_BYTES ? FIRST_BYTES / stride : 1;
}

static void hold_fields(ApusType *type, uint32_t prefix) {
    type->object_size = lay_out_record(type, prefix).size;
    type->held = slots_of_fields(type->fields, type->field_count);
}

static void lay_out_cell(ApusType *type) {
    const ApusType *owner = type->arguments[0].type;
    uint32_t payload = apus_tables.items[apus_type_nominal(owner)->fields.first + type->detail].term;
    if (payload != APUS_NONE)
        hold_content(type, apus_type_resolve(payload, owner->arguments));
}

static void lay_out_context(ApusType *type) {
    const ApusNominal *nominal = apus_type_nominal(type);
    hold_fields(type, sizeof(ApusClosure));
    type->singleton.object.header = APUS_IMMORTAL_HEADER + type->index;
    if (nominal->generic_entry != APUS_NONE)
        type->target.entry = apus_tables.program->code[nominal->generic_entry];
    type->target.environment = apus_environment(nominal->body, type->arguments, type->argument_count);
}

static void note_if_plain(ApusType *type) {
    bool has_deinit = type->kind == APUS_KIND_CLASS && type->target.entry;
    type->is_plain_object =
        type->kind != APUS_KIND_BUFFER && !has_deinit && type->object_size <= APUS_POOLED_SIZE_LIMIT;
    for (uint32_t i = 0; type->is_plain_object && i < type->held.count; i++) {
        type->is_plain_object = !type->held.items[i].type;
        type->reference_words |= UINT64_C(1) << (type->held.items[i].offset / LAYOUT_WORD);
    }
}

const ApusType *apus_type_for_objects(const ApusType *incomplete) {
    if (incomplete->has_object_layout)
        return incomplete;
    ApusType *type = &apus_types[incomplete->index];
    switch (type->kind) {
    case APUS_KIND_CLASS:
        hold_fields(type, sizeof(ApusObject));
        type->target = apus_find_method(APUS_METHOD_DEINIT, type, NULL, 0);
        break;
    case APUS_KIND_CONTEXT: lay_out_context(type); break;
    case APUS_KIND_BOX: hold_content(type, apus_type_argument(type, 0)); break;
    case APUS_KIND_CELL: lay_out_cell(type); break;
    case APUS_KIND_BUFFER: apus_type_hold_elements(type, apus_type_argument(type, 0)); break;
    default: break;
    }
    note_if_plain(type);
    type->has_object_layout = true;
    return type;
}
