/* emitter.h: the state of lowering one function: where instructions go, what is in scope, and what must run
 * on the way out.
 *
 * Code after a terminator goes into a block that nothing reaches, which is erased at the end. So no caller
 * needs to ask whether an expression came back. */
#pragma once

#include "frontend/lower/captures.h"

typedef struct Place Place;

typedef enum CleanupKind {
    CLEANUP_INSTRUCTION, /* `opcode` of `value` */
    CLEANUP_WRITEBACK,   /* moves what is at the address `value` into `place` */
    CLEANUP_DID_SET,     /* tells the observer of `place`, unless an error is thrown */
    CLEANUP_DEFER,
} CleanupKind;

/* Cleanups form a stack. A scope is known by the cleanup that was on top when it began. */
typedef struct Cleanup {
    struct Cleanup *outer;
    CleanupKind kind;
    Opcode opcode;
    Value *value;
    Place *place;
    Body *body;
    const Site *site;
} Cleanup;

/* Where control may go, with a value if `type` is set. A jump runs the cleanups above `scope`. */
typedef struct Target {
    Cleanup *scope;
    const Type *type;
    Opcode terminator; /* OP_BR, or the one that leaves the function */
    Block *block;      /* made by the first jump */
} Target;

/* A run of the bits that definite initialization follows. Empty for what always has a value. */
typedef struct Tracked {
    uint32_t first;
    uint32_t count;
} Tracked;

typedef struct Variable {
    Holding holding;
    Value *value;
    Tracked tracked;
} Variable;

/* What is special about the body of an initializer. */
typedef struct Construction {
    Map by_field;     /* stored property -> Tracked */
    Tracked fields;   /* the bits of the stored properties that it must set */
    Tracked whole;    /* those, and a last bit if it must delegate or assign to `self` */
    Tracked due;      /* what must be set by the time of a `return` */
    Value *metatype;  /* of the object to make, in a convenience initializer */
    Target *finished; /* where `return` goes */
} Construction;

struct Emitter {
    Lowering *lowering;
    TypeContext *types;
    Arena *arena; /* lives until the function is complete */
    Function *function;
    Decl *code; /* whose body this is; NULL for a thunk and for the top level */
    Builder builder;
    /* Set while a default argument or initial value of another declaration is lowered in line. */
    TypeList substitutions;

    Map variables;     /* declaration -> Variable */
    Map evaluated;     /* expression -> Value, for the indices of a key path */
    Map breaks;        /* statement -> Target */
    Map continues;     /* statement -> Target */
    Map shared_unwind; /* (cleanup, target) -> the block that runs it and goes on to the target */
    Cleanup *cleanups;
    Target *on_return;
    Target *on_throw; /* NULL where nothing may be thrown */
    Target *on_nil;
    Target *on_result;
    struct Fallthrough *fallthrough;
    Construction *construction;
    Value *key_path_root;
    bool is_in_defer;
    struct FlowFacts *facts;
};

/* Makes the function's body from its origin. */
void emitter_run(Lowering *lowering, Function *function);
bool emitter_is_library(const Emitter *out);
/* Later instructions get this position. */
void emitter_locate(Emitter *out, Span span);
/* A checked type as it is in this function's IR. */
const Type *lower_type(Emitter *out, const Type *type);
TypeList lower_types(Emitter *out, TypeList types);

/* ---- Instructions ---- */

Value *emit(Emitter *out, Opcode opcode, const Type *type, ValueList operands);
Value *emit_projection(Emitter *out, Opcode opcode, Value *base, uint32_t index);
Value *emit_int(Emitter *out, int64_t integer);
Value *emit_bool(Emitter *out, bool truth);
Value *emit_string(Emitter *out, Text text);
Value *emit_metatype(Emitter *out, const Type *instance);
Value *emit_none(Emitter *out, const Type *optional);
Value *emit_some(Emitter *out, Value *value);
Value *emit_compare(Emitter *out, Opcode opcode, Value *left, Value *right);
void emit_trap_if(Emitter *out, Value *condition, const char *message);
void emit_trap(Emitter *out, const char *message);
void emit_unreachable(Emitter *out);
/* A slot that holds `value` until the end of the current scope. */
Value *emit_temporary(Emitter *out, Value *value);
/* The payload of an optional, or its address if given an address. Nil jumps to `on_nil`. */
Value *emit_unwrap(Emitter *out, Value *optional, Target *on_nil);
Value *emit_force(Emitter *out, Value *optional, const char *message);

/* ---- Scopes and jumps ---- */

Cleanup *cleanup_push(Emitter *out, CleanupKind kind);
void cleanup_push_instruction(Emitter *out, Opcode opcode, Value *value);
void cleanup_emit(Emitter *out, const Cleanup *cleanup);
/* After a call that never returns: the variables in scope live until then, so their `deinit` does not run. */
void cleanup_keep_variables(Emitter *out);
/* Runs and pops the cleanups above `scope`. */
void scope_leave(Emitter *out, Cleanup *scope);

/* In the current scope. */
Target *target_new(Emitter *out, const Type *type);
void target_jump(Emitter *out, Target *target, Value *value);
/* Jumps if the condition equals `truth`, and else goes on. */
void target_jump_when(Emitter *out, Value *condition, bool truth, Target *target);
/* Goes on from the target, which the current block does not fall into. Returns its value. */
Value *target_resume(Emitter *out, Target *target);
/* Falls into the target with `value`, and goes on from there. */
Value *target_join(Emitter *out, Target *target, Value *value);
/* The same for a target that later jumps will also reach. */
Value *target_begin_loop(Emitter *out, Target *target, Value *value);
void emitter_enter(Emitter *out, Block *block);
/* Follows a terminator. */
void emitter_enter_dead_block(Emitter *out);
bool emitter_is_dead(const Emitter *out);
void emit_throw(Emitter *out, Value *error);

/* ---- Variables ---- */

Variable *variable_bind(Emitter *out, const Decl *decl, Holding holding, Value *value);
/* Gives the variable its storage until the end of the current scope. A NULL value leaves it to be assigned.
 */
void variable_declare(Emitter *out, Decl *decl, Value *value);
/* Keeps a value alive until the end of the current scope. */
void value_keep_alive(Emitter *out, Value *value);
/* Reports a variable that is not declared yet, and makes one up. */
Variable *variable_find(Emitter *out, Decl *decl);
/* What the code of `decl` takes after its parameters. */
void variables_append_captures(Emitter *out, const Decl *decl, ValueList *arguments);
/* Between a variable's value and what its memory holds, which differ if it is weak, unowned or lazy. */
Value *variable_wrap(Emitter *out, Decl *decl, Value *value);
Value *variable_unwrap(Emitter *out, Decl *decl, Value *stored);
