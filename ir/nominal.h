/* nominal.h: structs, enums, classes and protocols, their conformances, and generic signatures.
 *
 * A type conforms to a protocol in at most one way in the whole program. So a conformance is always found
 * from the type, and neither substitution lists nor generic calls carry any. */
#pragma once

#include "ir/type.h"

typedef enum RequirementKind {
    REQUIREMENT_CONFORMS,   /* subject: protocol */
    REQUIREMENT_SUPERCLASS, /* subject: other */
    REQUIREMENT_SAME,       /* subject == other */
} RequirementKind;

typedef struct Requirement {
    RequirementKind kind;
    const Type *subject;
    Nominal *protocol;
    const Type *other;
} Requirement;

typedef VECTOR(Requirement) RequirementList;

/* All parameters and requirements in scope, the outer ones included. NULL means "not generic". */
struct Signature {
    TypeList parameters;
    RequirementList requirements;
};

typedef enum NominalKind { NOMINAL_STRUCT, NOMINAL_ENUM, NOMINAL_CLASS, NOMINAL_PROTOCOL } NominalKind;

/* Library structs without fields whose representation the compiler supplies: `@_builtin("int8")`. */
typedef enum Builtin {
    BUILTIN_NONE,
    BUILTIN_BOOL,
    BUILTIN_INT8,
    BUILTIN_INT16,
    BUILTIN_INT32,
    BUILTIN_INT64,
    BUILTIN_UINT8,
    BUILTIN_UINT16,
    BUILTIN_UINT32,
    BUILTIN_UINT64,
    BUILTIN_FLOAT,
    BUILTIN_DOUBLE,
    BUILTIN_BUFFER,    /* _Buffer<Element>: a counted object with a count, a capacity and elements */
    BUILTIN_BOX,       /* _Box<Value>: a counted object holding one captured variable */
    BUILTIN_REFERENCE, /* _Reference: a word that points to a counted object unless it is negative */
} Builtin;

/* A stored property, or an enum case. */
typedef struct Field {
    Name name;
    const Type *type; /* a case's payload: NULL, the one unlabelled type, or a tuple */
    bool is_let;
    bool is_indirect;
} Field;

typedef VECTOR(Field) FieldList;

struct Conformance {
    Nominal *nominal;
    Nominal *protocol;
    void *declaration;
    RequirementList conditions;       /* over the nominal's parameters; filled by the `conformance` hook */
    TypeElementList associated_types; /* those resolved so far, by label */
    bool is_resolved;
};

struct Nominal {
    NominalKind kind;
    Name name;
    Span span;
    Nominal *parent;
    void *declaration;
    Builtin builtin;
    bool is_library;
    bool is_final;
    bool has_deinit;
    bool is_native; /* `@_native` protocol: only builtin scalars conform, so its extensions always specialize
                     */

    /* Filled by the `header` hook; read through `nominal_header`. */
    bool has_header;
    const Signature *signature;
    const Type *declared_type; /* with its own parameters as arguments */
    const Type *superclass;
    VECTOR(Conformance *) conformances; /* stated, implied by protocol inheritance, or synthesized */
    RequirementList requirements;       /* of a protocol, over Self; includes what it inherits from */
    VECTOR(Name) associated_names;      /* of a protocol, its own only */

    /* Filled by the `storage` hook; read through `nominal_fields`. */
    bool has_storage;
    FieldList fields; /* a class's start with its superclass's */
};

Nominal *nominal_new(TypeContext *types, NominalKind kind, Name name);
Nominal *nominal_header(TypeContext *types, Nominal *nominal);
FieldList nominal_fields(TypeContext *types, Nominal *nominal);
/* True also when the two are the same. */
bool protocol_inherits(TypeContext *types, Nominal *protocol, const Nominal *ancestor);
/* Adds the protocol and all that it inherits from, unless they are present. */
void protocol_list_add(TypeContext *types, NominalList *list, Nominal *protocol);
/* Among its own only. */
bool protocol_has_associated_type(TypeContext *types, Nominal *protocol, Name name);
/* Searches superclasses too, and ignores conditions. NULL if there is none. */
Conformance *nominal_conformance(TypeContext *types, Nominal *nominal, const Nominal *protocol);
RequirementList conformance_conditions(TypeContext *types, Conformance *conformance);
/* Over the conforming nominal's parameters. */
const Type *conformance_associated_type(TypeContext *types, Conformance *conformance, Name name);

/* Fields of a struct, tuple or class, or cases of an enum, with the type's arguments substituted and opaque
 * types revealed. In generic code the result still needs `signature_reduce`. NULL for a case without payload.
 */
uint32_t type_field_count(TypeContext *types, const Type *type);
const Type *type_field(TypeContext *types, const Type *type, uint32_t index);
/* An opaque type, without an underlying one, for whatever the existential holds. */
const Type *type_opened(TypeContext *types, const Type *existential);
Builtin type_builtin(const Type *type);
/* A builtin integer or Bool: what the instruction `integer` can make. */
static inline bool type_is_integral(const Type *type) {
    return type_builtin(type) >= BUILTIN_BOOL && type_builtin(type) <= BUILTIN_UINT64;
}
/* The bytes of an integer or float; zero for any other. */
uint32_t builtin_number_size(Builtin builtin);
const Type *type_superclass(TypeContext *types, const Type *type);
/* Whether it is an existential that holds only objects. Such a one opens to the object's own class. */
bool type_is_class_bound(TypeContext *types, const Type *type);
/* `type`, or the superclass of it, that is an instance of `nominal`. NULL if there is none. */
const Type *type_ancestor(TypeContext *types, const Type *type, const Nominal *nominal);
/* Whether the class or a superclass of it has a `deinit`. */
bool type_has_deinit(TypeContext *types, const Type *type);
/* Copying or destroying it does nothing. True of addresses. */
bool type_is_trivial(TypeContext *types, const Type *type);
/* It is, or holds inline, an existential or a type that is not known until run time. */
bool type_is_address_only(TypeContext *types, const Type *type);

/* The one spelling that all types equal to `type` under the signature share. */
const Type *signature_reduce(TypeContext *types, const Signature *signature, const Type *type);
/* What a parameter, member or opaque type is known to conform to (inherited protocols too) and inherit from.
 */
NominalList signature_protocols(TypeContext *types, const Signature *signature, const Type *type);
const Type *signature_superclass(TypeContext *types, const Signature *signature, const Type *type);
/* These two give the benefit of the doubt to the solver's variables. */
bool type_conforms(TypeContext *types, const Signature *signature, const Type *type, const Nominal *protocol);
bool requirement_holds(TypeContext *types, const Signature *signature, Requirement requirement,
                       TypeList substitutions);
Requirement requirement_substitute(TypeContext *types, Requirement requirement, TypeList substitutions);
/* Adds what `subject: constraint` means, where the constraint is an existential or a class. */
void requirements_add_constraint(TypeContext *types, RequirementList *list, const Type *subject,
                                 const Type *constraint);
