/* environment.c: makes, caches and fills environments, and finds the code for dynamically dispatched calls.
 */
#include "runtime/environment.h"

#include "base/map.h"
#include "runtime/state.h"
#include "runtime/type_layout.h"

#include <string.h>

enum { SITE_CACHE_SIZE = 16 };

typedef struct CachedTarget {
    const ApusType *type;
    ApusTarget target;
} CachedTarget;

struct ApusCallSite {
    CachedTarget cache[SITE_CACHE_SIZE]; /* by type index */
    uint32_t detail;
    uint32_t argument_count;
    ApusArgument arguments[];
};

static BytesMap environments;

/* Returns how many there are. */
static uint32_t copy_arguments(ApusArgument *target, const ApusArgument *source, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        target[i] = source[i];
    return count;
}

ApusEnvironment *apus_environment(uint32_t plan, const ApusArgument *arguments, uint32_t count) {
    if (plan == APUS_NONE)
        return NULL;
    ApusArgument key[count + 1];
    key[copy_arguments(key, arguments, count)] = (ApusArgument){.label = plan};
    ApusEnvironment *environment = bytes_map_get(&environments, key, sizeof key);
    if (environment)
        return environment;

    environment =
        arena_alloc(&apus_type_arena, sizeof *environment + apus_tables.plans[plan].count * sizeof(void *));
    environment->plan = plan;
    environment->arguments = arena_copy(&apus_type_arena, key, sizeof key);
    bytes_map_put(&apus_type_arena, &environments, environment->arguments, sizeof key, environment);
    return environment;
}

/* One that was specialized for the type is preferred. */
static const ApusImplementation *find_implementation(uint32_t method, const ApusType *type) {
    const ApusImplementation *general = NULL;
    ApusRange range = apus_type_nominal(type)->implementations;
    for (const ApusImplementation *row = &apus_tables.implementations[range.first]; range.count--; row++) {
        if (row->method != method)
            continue;
        if (row->instance == APUS_NONE)
            general = row;
        else if (apus_type_resolve(row->instance, NULL) == type)
            return row;
    }
    return general;
}

static ApusTarget bind(const ApusImplementation *row, const ApusType *self, const ApusArgument *own,
                       uint32_t own_count) {
    const ApusType *owner = row->owner == APUS_NONE ? NULL : self;
    while (owner && owner->detail != row->owner)
        owner = apus_type_superclass(owner);
    ApusArgument arguments[(owner ? owner->argument_count : 0) + 1 + own_count];
    uint32_t count = owner ? copy_arguments(arguments, owner->arguments, owner->argument_count) : 0;
    if (row->takes_self_type)
        arguments[count++] = (ApusArgument){self, 0};
    count += copy_arguments(arguments + count, own, own_count);
    return (ApusTarget){apus_tables.program->code[row->generic_entry],
                        apus_environment(row->plan, arguments, count)};
}

ApusTarget apus_find_method(uint32_t method, const ApusType *self, const ApusArgument *own,
                            uint32_t own_count) {
    for (const ApusType *type = self; type && apus_type_nominal(type); type = apus_type_superclass(type)) {
        const ApusImplementation *row = find_implementation(method, type);
        if (row)
            return bind(row, self, own, own_count);
    }
    return (ApusTarget){0};
}

const ApusTarget *apus_class_target(ApusCallSite *site, const ApusType *self) {
    CachedTarget *cached = &site->cache[self->index % SITE_CACHE_SIZE];
    if (cached->type != self)
        *cached =
            (CachedTarget){self, apus_find_method(site->detail, self, site->arguments, site->argument_count)};
    return &cached->target;
}

ApusEnvironment *apus_opened_environment(ApusCallSite *site, const ApusType *opened) {
    CachedTarget *cached = &site->cache[opened->index % SITE_CACHE_SIZE];
    if (cached->type != opened) {
        site->arguments[site->argument_count].type = opened;
        cached->type = opened;
        cached->target.environment =
            apus_environment(site->detail, site->arguments, site->argument_count + 1);
    }
    return cached->target.environment;
}

static ApusCallSite *new_call_site(uint32_t detail, const ApusArgument *arguments, uint32_t count) {
    ApusCallSite *site = arena_alloc(&apus_type_arena, sizeof *site + (count + 1) * sizeof *arguments);
    site->detail = detail;
    site->argument_count = copy_arguments(site->arguments, arguments, count);
    return site;
}

static uintptr_t reserve_slot(uintptr_t *frame_size, const ApusType *type) {
    uintptr_t offset = *frame_size;
    *frame_size += (type->layout.size + LAYOUT_WORD - 1) / LAYOUT_WORD * LAYOUT_WORD;
    return offset;
}

static const void *satisfy(const ApusNeed *need, const ApusArgument *arguments, uintptr_t *frame_size) {
    uint32_t count = need->types.count;
    ApusArgument types[count + 1];
    for (uint32_t i = 0; i < count; i++)
        types[i] =
            (ApusArgument){apus_type_resolve(apus_tables.items[need->types.first + i].term, arguments), 0};
    switch ((ApusNeedKind)need->kind) {
    case APUS_NEED_TYPE: return apus_type_for_objects(types[0].type);
    case APUS_NEED_SIZE: return (void *)(uintptr_t)types[0].type->layout.size;
    case APUS_NEED_OFFSET:
        return (void *)(uintptr_t)apus_type_for_objects(types[0].type)->fields[need->detail].offset;
    case APUS_NEED_SLOT: return (void *)reserve_slot(frame_size, types[0].type);
    case APUS_NEED_ENVIRONMENT: return apus_environment(need->detail, types, count);
    case APUS_NEED_WITNESS: {
        ApusTarget target = apus_find_method(need->detail, types[0].type, types + 1, count - 1);
        return arena_copy(&apus_type_arena, &target, sizeof target);
    }
    case APUS_NEED_CLASS_CALL:
    case APUS_NEED_OPEN_CALL: break;
    }
    return new_call_site(need->detail, types, count);
}

void apus_environment_fill(ApusEnvironment *environment) {
    ApusPlan plan = apus_tables.plans[environment->plan];
    for (uint32_t i = 0; i < plan.count; i++)
        environment->values[i] =
            satisfy(&apus_tables.needs[plan.first + i], environment->arguments, &environment->frame_size);
    environment->is_filled = true;
}

void apus_environment_load(void) {
    apus_state.environment = apus_environment(0, NULL, 0);
    apus_environment_fill(apus_state.environment);
}
