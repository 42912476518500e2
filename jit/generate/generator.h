/* generator.h: turns a module in counted form into a GCC unit, starting from `main` and emitting only the
 * routines that are asked for. */
#pragma once

#include "jit/jit.h"
#include "jit/partition.h"
#include "jit/shape.h"
#include "jit/tables.h"

typedef struct Emitter Emitter;
typedef struct Routine Routine;
typedef void RoutineEmitter(Emitter *emitter, const Routine *routine);

/* A function in the unit: the body of an IR function, or a helper. Each kind uses the members it needs. */
struct Routine {
    RoutineEmitter *emit;
    Function *function; /* whose generic arguments are in scope, unless `substitutions` replace them */
    TypeList substitutions;
    const Type *type;
    Method *method;
    Global *global;
    const struct Context *context;
    struct Frame *frame;
    bool is_cold; /* a helper that only cold code calls */
    Linkage linkage;

    GccFunction *handle;
    uint32_t code; /* its place among the program's code addresses, or 0 */
};

typedef struct GlobalStorage {
    const Type *type;
    Expr address;
    Expr progress; /* of a lazy global's initializer */
} GlobalStorage;

/* The dispatch entries of one method. */
typedef struct MethodTable {
    Method *method;
    VECTOR(DispatchEntry) entries;
    bool is_looked_up; /* by the runtime, which then needs its generic entries */
    bool *is_listed;   /* by entry */
} MethodTable;

typedef struct Generator {
    Arena *arena;
    Module *module;
    TypeContext *types;
    JitOptions options;
    Part part;
    Gcc *gcc;
    Shapes shapes;
    Tables tables;

    /* The runtime's variables. */
    Expr state;
    Expr tallies;
    Expr descriptors;
    Expr empty_buffer;

    void (*instruction_emitters[OPCODE_COUNT])(Emitter *emitter, Inst *inst); /* filled on first use */
    VECTOR(Routine *) routines;
    BytesMap known_routines;
    GccFunctionList code;
    VECTOR(GlobalStorage *) globals;
    MethodTable *methods; /* by id */
    Map known_globals;
    Map plans;
    Map contexts;
    Map instances;
    BytesMap literals;

    bool makes_generic_closures;
    bool calls_closures_generically;
} Generator;

void generate_program(Module *module, JitOptions options, Gcc *gcc, Part part);

/* The routine that equals `request`, or NULL. */
Routine *generator_find(Generator *generator, Routine request);
/* Declares it; it is emitted later. Without a span it is in no source file. */
Routine *generator_add(Generator *generator, Routine request, const char *name, Prototype prototype,
                       Span span);
uint32_t generator_code(Generator *generator, Routine *routine);
GccLine generator_line(const Generator *generator, Span span);
/* NULL for a function that is not generic. */
Plan *generator_plan(Generator *generator, Function *function);
/* The number that the runtime knows the method by. It will be able to find it. */
uint32_t generator_method(Generator *generator, Method *method);

static inline TypeList function_generic_parameters(const Function *function) {
    return function->signature ? function->signature->parameters : (TypeList){0};
}

static inline const char *function_display_name(const Function *function) {
    return function->source_name ? function->source_name : function->name;
}

bool types_are_concrete(TypeList types);
