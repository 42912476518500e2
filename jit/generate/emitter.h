/* emitter.h: the state of one routine while it is emitted, and the operations that all instructions share. */
#pragma once

#include "jit/generate/generator.h"

#include "ir/analysis/flow.h"

/* A value wherever it is: in pieces, or in memory. */
typedef struct Datum {
    const Type *type; /* of the value, also if it is in memory */
    ExprList pieces;
    Expr address; /* its node is NULL for a value in pieces */
} Datum;

typedef VECTOR(Datum) DatumList;

typedef struct Temporary {
    Expr address;
    uint32_t word_count;
    bool is_taken;
} Temporary;

struct Emitter {
    Generator *generator;
    Arena *arena;
    TypeContext *types;
    Gcc *gcc;
    ExprList parameters;
    GccBlock *prologue;
    GccBlock *start; /* what follows the prologue */
    /* The code is rarely run or not to be optimized, so it should be small. */
    bool is_cold;

    /* Generic code. */
    Function *function;
    Plan *plan;
    Expr environment;
    bool reads_environment;
    Expr sized_slots; /* made on first use */

    VECTOR(Temporary) temporaries;
    bool temporaries_last; /* beyond the instruction */
    Map traps;
    uint32_t line; /* in the script, or 0 */

    /* A body. */
    const Flow *flow;
    ExprList *values;    /* by id */
    GccBlock **blocks;   /* by id */
    Datum result;        /* in memory if the body stands in its generic entry */
    Map type_indices;    /* of the objects whose `dynamic_type` was taken, by its result */
    Inst *done_early;    /* an instruction that the one before it has taken care of */
    struct Frame *frame; /* of a coroutine */
    Expr frame_address;
    Expr entry_site;
    uint32_t known_site;
};

static inline bool datum_is_in_memory(Datum datum) {
    return datum.address.node != NULL;
}

static inline Datum datum_at(const Type *type, Expr address) {
    return (Datum){.type = type, .address = address};
}

/* emitter.c */
void generate_routine(Generator *generator, const Routine *routine);
/* What was emitted so far runs before the prologue, and may find the environment that it needs. */
void generate_restart_prologue(Emitter *emitter);
const Shape *generate_shape(Emitter *emitter, const Type *type);
Expr generate_integer(Emitter *emitter, int64_t value);
Expr generate_null(Emitter *emitter);
ExprList generate_list(Emitter *emitter, ExprList temporary);
void generate_append(Emitter *emitter, ExprList *list, ExprList more);
/* Calls a function of the runtime, whose parameters have the types of the arguments. */
void generate_runtime(Emitter *emitter, const char *name, ExprList arguments);
Expr generate_runtime_value(Emitter *emitter, const char *name, Scalar result, ExprList arguments);
void generate_trap(Emitter *emitter, const char *message);
void generate_trap_if(Emitter *emitter, Expr condition, const char *message);
/* Memory of the routine's own, for a value of the type. A temporary is reused after the instruction. */
Expr generate_slot(Emitter *emitter, const Type *type);
Expr generate_slot_of_size(Emitter *emitter, uint32_t size);
Expr generate_temporary(Emitter *emitter, const Type *type);

/* generic.c: facts that may depend on generic arguments. */
Expr generate_need(Emitter *emitter, ApusNeedKind kind, uint32_t detail, TermList terms);
Expr generate_term_descriptor(Emitter *emitter, const Term *term);
Expr generate_descriptor(Emitter *emitter, const Type *type);
Expr generate_size(Emitter *emitter, const Type *type);
Expr generate_field_offset(Emitter *emitter, const Term *term, uint32_t index);
Expr generate_environment(Emitter *emitter, Function *callee, TypeList substitutions);
Expr generate_type_index(Emitter *emitter, Expr object);
Expr generate_type_at_index(Emitter *emitter, Expr index);
Expr generate_type_of_object(Emitter *emitter, Expr object);
void generate_fill_environment(Emitter *emitter);

/* values.c: the IR's values. */
Datum generate_datum(Emitter *emitter, const Value *value);
Datum generate_operand(Emitter *emitter, const Inst *inst, uint32_t index);
/* The one piece of a scalar, a reference or an address. */
Expr generate_scalar(Emitter *emitter, const Inst *inst, uint32_t index);
/* The same, to be used more than once. */
Expr generate_held_scalar(Emitter *emitter, const Inst *inst, uint32_t index);
void generate_define(Emitter *emitter, const Value *value, ExprList pieces);
void generate_result(Emitter *emitter, const Inst *inst, Expr piece);
/* The result is this address, or what it points to, as its type says. */
void generate_result_at(Emitter *emitter, const Inst *inst, Expr address);
/* Where the result goes: memory with INST_INDIRECT_RESULT, and else no place yet. */
Datum generate_destination(Emitter *emitter, const Inst *inst);
/* The same in memory. `generate_finish_result` then defines the result if there is one. */
Datum generate_destination_in_memory(Emitter *emitter, const Inst *inst);
void generate_finish_result(Emitter *emitter, const Inst *inst, Datum destination);

/* memory.c */
Expr generate_piece_at(Emitter *emitter, Expr address, Piece piece);
ExprList generate_zeros(Emitter *emitter, const Type *type);
ExprList generate_pieces(Emitter *emitter, Datum datum);
/* Spills to a temporary if need be. */
Expr generate_address(Emitter *emitter, Datum datum);
/* Moves the bits. */
void generate_store(Emitter *emitter, Expr target, Datum datum);
void generate_clear(Emitter *emitter, Datum target);
/* The object that a reference, a class-bound generic value or an existential refers to. */
Expr generate_identity(Emitter *emitter, Datum datum);

/* counting.c */
void generate_retain(Emitter *emitter, Datum datum);
void generate_release(Emitter *emitter, Datum datum);
/* Drops a reference, and enters a block for the case that it was the last. The result is for `gcc_join`. */
GccBlock *generate_if_last_release(Emitter *emitter, Owner owner, Expr reference);
Expr generate_header(Emitter *emitter, Expr object);
Expr generate_is_shared(Emitter *emitter, Expr object);
/* Makes the instruction's work count for its line, in a program that tracks that. */
void generate_charge(Emitter *emitter, const Inst *inst);

/* destroyers.c */
/* Ends an object whose last reference, of this type, has just been dropped. */
void generate_destroy(Emitter *emitter, const Type *type, Expr object);

/* objects.c */
/* `size` is 0 if it is not fixed. */
Expr generate_allocate(Emitter *emitter, const Term *term, uint32_t size, uint32_t flags);
/* A box or cell that the datum is moved into. */
Expr generate_boxed(Emitter *emitter, const Term *term, Datum content, uint32_t flags);
void generate_free_pooled(Emitter *emitter, Expr object, uint32_t size);
bool generate_uses_pools(const Emitter *emitter, const Term *term, uint32_t size);

/* The fields of a class instance or closure context. */
typedef struct Instance {
    const Term *term;
    TypeList fields;
    VECTOR(uint32_t) offsets; /* of the leading fields whose places are fixed */
    uint32_t size;            /* 0 if it is not fixed */
} Instance;

Instance generate_instance(Emitter *emitter, const Term *term, TypeList fields, uint32_t prefix);
const Instance *generate_class_instance(Emitter *emitter, const Type *type);
Datum generate_instance_field(Emitter *emitter, const Instance *instance, Expr object, uint32_t index);

/* enums.c */
/* What an enum in pieces holds for a case: the payload, or the reference to its cell. */
ExprList generate_unpack_case(Emitter *emitter, Datum subject, uint32_t index);

/* existentials.c */
/* False unless the instruction compares an object's class with a known one. */
bool generate_class_test(Emitter *emitter, const Inst *inst);

/* body.c */
void generate_body_with(Emitter *emitter, ExprList arguments);
GccBlock *generate_block(Emitter *emitter, const Block *block);
/* To the successors of a `switch_value` or `switch_enum`. */
void generate_switch(Emitter *emitter, const Inst *inst, Expr subject);

/* globals.c */
/* An immortal box or cell. Its node is NULL unless the content is made of constant integers. */
Expr generate_constant_box(Emitter *emitter, const Term *term, Datum content);
Routine *routine_releasing_globals(Generator *generator);

/* One for each group of opcodes in instructions.def. */
#define GROUP(emit, ...) void emit(Emitter *emitter, Inst *inst);
#include "jit/generate/instructions.def"
#undef GROUP
