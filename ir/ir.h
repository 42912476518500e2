/* ir.h: values, instructions, blocks and functions: typed, generic SSA with block arguments. */
#pragma once

#include "ir/nominal.h"

typedef struct Inst Inst;
typedef struct Block Block;
typedef struct Function Function;
typedef struct Module Module;
typedef struct Method Method;
typedef struct Global Global;
typedef struct Use Use;

typedef enum Opcode {
#define OPCODE(name, spelling, operands, result, immediate, effects) OP_##name,
#include "ir/opcodes.def"
#undef OPCODE
    OPCODE_COUNT
} Opcode;

typedef enum ResultKind {
    RESULT_ABSENT,
    RESULT_NONE,
    RESULT_OWNED,
    RESULT_PROJECTS,
    RESULT_FORWARDS,
} ResultKind;

typedef enum ImmediateKind {
    IMMEDIATE_NONE,
    IMMEDIATE_INTEGER,
    IMMEDIATE_REAL,
    IMMEDIATE_TEXT,
    IMMEDIATE_INDEX,
    IMMEDIATE_TYPES, /* substitutions */
    IMMEDIATE_GLOBAL,
    IMMEDIATE_FUNCTION, /* function and substitutions */
    IMMEDIATE_CAPTURE,  /* function and index */
    IMMEDIATE_CALLEE,
    IMMEDIATE_CASES,
} ImmediateKind;

/* The most that an opcode may do. */
typedef enum Effect {
    EFFECT_NONE = 0,
    EFFECT_GUARDED = 1,  /* pure, but valid only after the test that dominates it */
    EFFECT_IDENTITY = 2, /* may be deleted if unused, but two are never the same */
    EFFECT_TRAPS = 4,
    EFFECT_READS = 8,
    EFFECT_WRITES = 16,
    EFFECT_RELEASES = 32, /* and so may run a deinit */
    EFFECT_ORDERED = 64,  /* touches no value in memory, but is neither moved nor deleted */
    EFFECT_CALLS = 128,
    EFFECT_TERMINATES = 256,
} Effect;

typedef struct OpcodeInfo {
    const char *spelling;
    const char *operands;
    ResultKind result;
    ImmediateKind immediate;
    uint32_t effects;
} OpcodeInfo;

const OpcodeInfo *opcode_info(Opcode opcode);
/* OPCODE_COUNT if there is none. */
Opcode opcode_named(const char *spelling);

/* How much a function's body spells out. */
typedef enum Form {
    /* Values may be used any number of times, and each dies after its last use. Memory is explicit. */
    FORM_VALUE,
    /* Each owned value is consumed exactly once on every path. A guaranteed value's borrow scope runs from
     * its definition to its last use, through projections, and lies within the life of what it borrows. */
    FORM_OWNERSHIP,
    /* No SSA value is address-only. Such an operand is replaced by its address, such a parameter is an
     * address, and such a result is written to a last operand or parameter (INST_INDIRECT_RESULT). */
    FORM_ADDRESS,
    /* Retains and releases; `load` and `store` only move bits. What the back end takes. */
    FORM_COUNTED,
} Form;

/* For a parameter this is its convention, and counts in every form; for other values, from FORM_OWNERSHIP
 * on. Trivial values, immortal constants and `inout` addresses have none. A parameter that address lowering
 * made indirect keeps its own: owned is `@in`, guaranteed is `@in_guaranteed`. */
typedef enum Ownership { OWNERSHIP_NONE, OWNERSHIP_OWNED, OWNERSHIP_GUARANTEED } Ownership;

typedef struct Value {
    const Type *type;
    Inst *inst;   /* NULL for a block argument */
    Block *block; /* of a block argument */
    Use *first_use;
    uint32_t id; /* below the function's `value_count` */
    Ownership ownership;
} Value;

struct Use {
    Value *value;
    Inst *user;
    Use *next;
    Use **previous;
};

typedef VECTOR(Value *) ValueList;
typedef VECTOR(Inst *) InstList;
typedef VECTOR(Block *) BlockList;
typedef VECTOR(Function *) FunctionList;

/* A source position, with the calls it was inlined through. */
typedef struct Site {
    Span span;
    Name function; /* as the user would name the code that holds it */
    const struct Site *inlined_at;
} Site;

/* All but a direct call borrow every argument, whatever conventions the body has. */
typedef enum CalleeKind {
    CALLEE_DIRECT,  /* function<substitutions> */
    CALLEE_CLOSURE, /* operand 0 is the function value; the arguments follow */
    CALLEE_WITNESS, /* method<Self, its own generic arguments...>, chosen by Self */
    CALLEE_CLASS,   /* method<static class, its own...>, chosen by the object or metatype in operand 0 */
    /* function<substitutions..., T>, where operand `index` is an existential, the address of one or an
     * existential metatype, T is the type it holds, and the function takes a T, inout T or T.Type there. */
    CALLEE_OPEN,
} CalleeKind;

typedef enum InstFlags {
    INST_TAKE = 1,
    INST_INIT = 2,
    INST_INDIRECT_RESULT = 4,
    INST_KNOWN_UNIQUE = 8,
    INST_ON_STACK = 16, /* an object, box or context that dies before its frame is left or it is made again */
    INST_READ_ONLY =
        32, /* `existential_value` need not make its box unique; nothing writes this `alloc_box` */
    INST_UNPREDICTABLE = 64, /* a `select` that must not become a branch */
} InstFlags;

struct Inst {
    Opcode opcode;
    uint32_t flags;
    Value *result; /* NULL if absent */
    Use *operands;
    uint32_t operand_count;
    uint32_t successor_count;
    Block **successors;
    Block *block; /* NULL once erased */
    Inst *previous;
    Inst *next;
    const Site *site;

    CalleeKind callee;
    uint32_t index;
    uint32_t position; /* rises along a block, as of the last `ir_number_insts` */
    TypeList substitutions;
    union {
        int64_t integer;
        double real;
        Text text;
        Global *global;
        Function *function;
        Method *method;
        struct {
            const int64_t *cases;
            uint32_t case_count;
        };
    };
};

struct Block {
    Function *function; /* NULL once erased */
    uint32_t id;        /* below the function's `block_count` */
    ValueList arguments;
    BlockList predecessors;
    Inst *first;
    Inst *last;
    Block *previous;
    Block *next;
};

typedef enum FunctionFlags {
    FUNCTION_THROWS = 1,
    FUNCTION_COROUTINE = 2,   /* `result` is the address it yields, once on every path; it returns nothing */
    FUNCTION_TRANSPARENT = 4, /* inlined at every level */
    FUNCTION_INLINE_ALWAYS = 8,
    FUNCTION_INLINE_NEVER = 16,
    FUNCTION_LIBRARY = 32,
    FUNCTION_CLOSURE = 64, /* the body of a closure expression */
    FUNCTION_COLD = 128,
    FUNCTION_PURE = 256,     /* in C; reads its arguments only, and may be dropped if unused */
    FUNCTION_REFLECTS = 512, /* in C; walks values by their descriptors and may call `description` */
    FUNCTION_NATIVE = 1024,  /* generic over builtin scalars; specialized at every level */
    FUNCTION_INDIRECT_RESULT = 2048,
    FUNCTION_CAPTURES = 4096, /* its last parameters are captures, whose addresses others may hold too */
} FunctionFlags;

struct Function {
    Module *module;
    Name name;         /* unique in the module */
    Name source_name;  /* for people: "Stack.push", "closure in run" */
    Name runtime_name; /* the C function that stands for the body */
    Name semantics;    /* `@_semantics("...")`: marks a library function that a pass knows */
    Span span;
    uint32_t id; /* its index in the module */
    uint32_t flags;
    Form form;
    const Signature *signature;
    ValueList parameters; /* the entry block's arguments once there is a body; `self` first, captures last */
    const Type *result;
    Block *entry; /* the first block, and never a branch target; NULL until `module_require_body` */
    Block *last_block;
    uint32_t value_count;
    uint32_t block_count;
    void *origin; /* what the front end lowers it from */
};

static inline Value *ir_operand(const Inst *inst, uint32_t index) {
    return inst->operands[index].value;
}

/* The instruction that defines `value`, if it has this opcode. */
static inline Inst *ir_defined_by(const Value *value, Opcode opcode) {
    return value->inst && value->inst->opcode == opcode ? value->inst : NULL;
}

static inline Block *ir_value_block(const Value *value) {
    return value->inst ? value->inst->block : value->block;
}

static inline uint32_t ir_argument_position(const Value *argument) {
    uint32_t position = 0;
    while (argument->block->arguments.items[position] != argument)
        position++;
    return position;
}

static inline uint32_t ir_use_index(const Use *use) {
    return (uint32_t)(use - use->user->operands);
}

/* What an address points to; any other type itself. */
static inline const Type *ir_pointee(const Type *type) {
    return type->kind == TYPE_ADDRESS ? type->base : type;
}

/* A function's parameters as declared, whether or not address lowering has run on it. */
static inline uint32_t ir_formal_count(const Function *function) {
    return function->parameters.count - ((function->flags & FUNCTION_INDIRECT_RESULT) != 0);
}

static inline const Type *ir_formal_type(const Function *function, uint32_t index) {
    const Value *parameter = function->parameters.items[index];
    return parameter->ownership == OWNERSHIP_NONE ? parameter->type : ir_pointee(parameter->type);
}

/* Each loop may erase the item it stands on, but no other. */
#define FOR_BLOCKS(item, function)                                                                           \
    for (Block *item = (function)->entry, *item##_next; (item) && (item##_next = (item)->next, 1);           \
         (item) = item##_next)
#define FOR_INSTS(item, block)                                                                               \
    for (Inst *item = (block)->first, *item##_next; (item) && (item##_next = (item)->next, 1);               \
         (item) = item##_next)
#define FOR_FUNCTION_INSTS(item, function)                                                                   \
    FOR_BLOCKS (item##_block, function)                                                                      \
        FOR_INSTS (item, item##_block)
#define FOR_USES(item, value)                                                                                \
    for (Use *item = (value)->first_use, *item##_next; (item) && (item##_next = (item)->next, 1);            \
         (item) = item##_next)

/* A value that nothing defines yet. */
Value *ir_new_value(Function *function, const Type *type, Ownership ownership);
Value *ir_add_parameter(Function *function, const Type *type, Ownership convention);
/* Appends a block. The first becomes the entry, and takes the parameters as its arguments. */
Block *ir_add_block(Function *function);
/* Owned, unless it is trivial. */
Value *ir_add_argument(Block *block, const Type *type);
/* Also removes the matching operand of each predecessor's `br`. */
void ir_remove_argument(Block *block, uint32_t index);
/* Erases its instructions too, whatever uses they have. */
void ir_erase_block(Block *block);
/* Moves `first` and all after it to a new block; the old one is left without a terminator. */
Block *ir_split_block(Inst *first);
/* True if any was erased. */
bool ir_erase_unreachable_blocks(Function *function);

void ir_set_operand(Inst *inst, uint32_t index, Value *value);
void ir_set_operands(Inst *inst, ValueList values);
void ir_append_operand(Inst *inst, Value *value);
void ir_remove_operand(Inst *inst, uint32_t index);
ValueList ir_operands(Arena *arena, const Inst *inst);
/* These keep the predecessor lists right. */
void ir_set_successor(Inst *terminator, uint32_t index, Block *target);
void ir_set_successors(Inst *terminator, BlockList targets);
void ir_replace_uses(Value *old, Value *replacement);
/* Drops its operands and edges. Its result must have no uses. */
void ir_erase(Inst *inst);
/* To before `before`, or to the end of `block` if that is NULL. */
void ir_move(Inst *inst, Block *block, Inst *before);

bool ir_is_call(const Inst *inst);
/* Whether this use takes ownership, by the opcode, the callee's conventions or the block argument's. */
bool ir_use_consumes(const Use *use);
/* The opcode's effects, less those that its flags and types rule out. */
uint32_t ir_effects(const Inst *inst);
InstList ir_collect(Arena *arena, const Function *function, Opcode opcode);
/* Sets the `position` of every instruction, from 1. */
void ir_number_insts(const Function *function);
/* Makes value and block ids dense again. */
void ir_renumber(Function *function);
