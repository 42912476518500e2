/* locations.c: traces addresses to their roots, and numbers regions. */
#include "opt/arc/locations.h"

#include "opt/arc/summaries.h"
#include "opt/scalar/origin.h"

#include <string.h>

static bool stays_within_operand(const Inst *inst) {
    switch (inst->opcode) {
    case OP_ENUM_PAYLOAD_ADDR:
    case OP_EXISTENTIAL_VALUE:
    case OP_RETYPE: return true;
    default: return false;
    }
}

static Location root_location(Value *address) {
    Location location = {.root = address, .is_exact = true};
    const Inst *inst = address->inst;
    if (!inst) {
        location.kind = address->block->previous ? LOCATION_UNKNOWN : LOCATION_PARAMETER;
        return location;
    }
    switch (inst->opcode) {
    case OP_ALLOC_STACK: location.kind = LOCATION_STACK; break;
    case OP_CLOSURE_CAPTURE: location.kind = LOCATION_CAPTURE; break;
    case OP_BEGIN_APPLY: location.kind = LOCATION_YIELDED; break;
    case OP_PROJECT_BOX: location.kind = LOCATION_BOX; break;
    case OP_BUFFER_ELEMENT_ADDR: location.kind = LOCATION_ELEMENT; break;
    case OP_GLOBAL_ADDR:
        location.kind = LOCATION_GLOBAL;
        location.is_constant = inst->global->is_let;
        break;
    case OP_REF_FIELD_ADDR:
        location.kind = LOCATION_FIELD;
        location.is_constant = ir_operand(inst, 0)->type->nominal->fields.items[inst->index].is_let;
        break;
    default: break;
    }
    return location;
}

Location location_of(Value *address) {
    const Inst *inst = address->inst;
    if (!inst || (inst->opcode != OP_FIELD_ADDR && !stays_within_operand(inst)))
        return root_location(address);
    Location location = location_of(ir_operand(inst, 0));
    location.is_exact &= inst->opcode == OP_FIELD_ADDR && location.depth < LOCATION_PATH_LIMIT;
    if (location.is_exact)
        location.path[location.depth++] = inst->index;
    return location;
}

Value *location_owner(Location location) {
    return location.kind >= LOCATION_FIELD ? origin_of(ir_operand(location.root->inst, 0)) : NULL;
}

static bool has_same_root(Location left, Location right) {
    if (left.root == right.root)
        return true;
    if (left.kind != right.kind || left.kind < LOCATION_GLOBAL)
        return false;
    const Inst *first = left.root->inst;
    const Inst *second = right.root->inst;
    if (left.kind == LOCATION_GLOBAL)
        return first->global == second->global;
    return first->index == second->index &&
           (left.kind != LOCATION_ELEMENT || ir_operand(first, 1) == ir_operand(second, 1));
}

bool location_is_same_within_owner(Location left, Location right) {
    return left.is_exact && right.is_exact && left.depth == right.depth && has_same_root(left, right) &&
           memcmp(left.path, right.path, sizeof left.path) == 0;
}

bool location_is_same(Location left, Location right) {
    return location_is_same_within_owner(left, right) && location_owner(left) == location_owner(right);
}

/* The kinds that have regions share the words of a set equally. */
enum { WORDS_FOR_KIND = REGION_WORDS / (LOCATION_ELEMENT - LOCATION_GLOBAL + 1) };

static uint32_t first_word(LocationKind kind) {
    return (kind - LOCATION_GLOBAL) * WORDS_FOR_KIND;
}

Regions regions_of_kind(LocationKind kind) {
    Regions regions = {0};
    for (uint32_t i = 0; i < REGION_WORDS; i++)
        if (kind == LOCATION_UNKNOWN || i - i % WORDS_FOR_KIND == first_word(kind))
            regions.words[i] = UINT64_MAX;
    return regions;
}

static Regions region_named(Pass *pass, LocationKind kind, const void *name) {
    RegionNumbers *numbers = &summaries_regions(pass)[kind];
    uint32_t *number = map_get(&numbers->by_name, name);
    if (!number) {
        number = ARENA_NEW(pass->module->arena, uint32_t);
        *number = numbers->count++ % (64 * WORDS_FOR_KIND);
        map_put(pass->module->arena, &numbers->by_name, name, number);
    }
    Regions regions = {0};
    regions.words[first_word(kind) + *number / 64] = UINT64_C(1) << (*number % 64);
    return regions;
}

/* A field is named by its entry in the class that declares it. */
static const Field *declared_field(Pass *pass, const Inst *address) {
    Nominal *nominal = ir_operand(address, 0)->type->nominal;
    while (nominal->superclass &&
           nominal_fields(pass->types, nominal->superclass->nominal).count > address->index)
        nominal = nominal->superclass->nominal;
    return &nominal_fields(pass->types, nominal).items[address->index];
}

/* Types that `retype` converts between must have one name. */
static const void *name_of_type(Pass *pass, const Type *type) {
    if (type->kind == TYPE_NOMINAL && !type_is_class(type))
        return type->arguments.count == 1 && type->arguments.items[0]->kind == TYPE_NOMINAL &&
                       !type->arguments.items[0]->arguments.count && !type_is_class(type->arguments.items[0])
                   ? (const void *)type
                   : type->nominal;
    return type->kind == TYPE_TUPLE ? type_void(pass->types) : type_any(pass->types);
}

Regions regions_of(Pass *pass, Location location) {
    const Type *type = location.root->type->base;
    switch (location.kind) {
    case LOCATION_STACK:
    case LOCATION_PARAMETER: return (Regions){0};
    case LOCATION_CAPTURE: return regions_of_kind(LOCATION_BOX);
    case LOCATION_GLOBAL: return region_named(pass, location.kind, location.root->inst->global);
    case LOCATION_FIELD: return region_named(pass, location.kind, declared_field(pass, location.root->inst));
    case LOCATION_BOX:
    case LOCATION_ELEMENT:
        return type_is_concrete(type) ? region_named(pass, location.kind, name_of_type(pass, type))
                                      : regions_of_kind(location.kind);
    default: return regions_of_kind(LOCATION_UNKNOWN);
    }
}

Regions regions_of_access(Pass *pass, Location location) {
    bool is_local = location.kind == LOCATION_STACK || location.kind == LOCATION_PARAMETER;
    return is_local ? regions_of_kind(LOCATION_UNKNOWN) : regions_of(pass, location);
}

void regions_add(Regions *target, Regions source) {
    for (uint32_t i = 0; i < REGION_WORDS; i++)
        target->words[i] |= source.words[i];
}

bool regions_meet(Regions left, Regions right) {
    uint64_t common = 0;
    for (uint32_t i = 0; i < REGION_WORDS; i++)
        common |= left.words[i] & right.words[i];
    return common != 0;
}
