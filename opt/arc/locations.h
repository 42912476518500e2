/* locations.h: what an address points into, and the regions that shared memory is divided into. */
#pragma once

#include "opt/pass.h"

typedef enum LocationKind {
    LOCATION_UNKNOWN,
    LOCATION_STACK,
    LOCATION_PARAMETER,
    LOCATION_CAPTURE, /* a variable that a closure holds by address */
    LOCATION_YIELDED, /* by a coroutine */
    LOCATION_GLOBAL,
    LOCATION_FIELD, /* of an object */
    LOCATION_BOX,
    LOCATION_ELEMENT, /* of a buffer */
} LocationKind;

enum { LOCATION_PATH_LIMIT = 6 };

typedef struct Location {
    LocationKind kind;
    Value *root;      /* the address of the whole variable, field or element */
    bool is_constant; /* a `let`: only its initialization writes it */
    bool is_exact;    /* the path leads all the way to the address */
    uint32_t depth;
    uint32_t path[LOCATION_PATH_LIMIT]; /* struct and tuple fields, from the root inwards */
} Location;

Location location_of(Value *address);
/* The object, box or buffer that holds it, behind any `retype`; NULL for other kinds. */
Value *location_owner(Location location);
/* Whether both are certain to be the same memory. */
bool location_is_same(Location left, Location right);
/* Whether they would be if they had the same owner. */
bool location_is_same_within_owner(Location left, Location right);

/* A region is a global, a field of a class, or all boxes or all buffer elements of a type. A set has a fixed
 * size, so in a large program some regions share a bit. */
enum { REGION_WORDS = 8 };

typedef struct Regions {
    uint64_t words[REGION_WORDS];
} Regions;

/* Empty for a stack slot or a parameter. */
Regions regions_of(Pass *pass, Location location);
/* What an exclusivity check of the location may concern; never empty. */
Regions regions_of_access(Pass *pass, Location location);
/* Every region of a kind, or of all kinds for LOCATION_UNKNOWN. */
Regions regions_of_kind(LocationKind kind);
void regions_add(Regions *target, Regions source);
bool regions_meet(Regions left, Regions right);
