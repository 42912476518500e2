/* gcc.h: the small, scalar language in which the back end talks to GCC. Only this folder knows libgccjit.
 *
 * Every pointer is a pointer to bytes, and memory is reached by offset. GCC's type-based alias analysis stays
 * on: each place is always accessed as one scalar, or else as a punned word that aliases every scalar. */
#pragma once

#include "base/vector.h"

#include <stdbool.h>

typedef struct Gcc Gcc;
typedef struct GccFunction GccFunction;
typedef struct gcc_jit_block GccBlock;
typedef VECTOR(GccFunction *) GccFunctionList;

typedef enum Scalar {
    SCALAR_INT8,
    SCALAR_INT16,
    SCALAR_INT32,
    SCALAR_INT64,
    SCALAR_UINT8,
    SCALAR_UINT16,
    SCALAR_UINT32,
    SCALAR_UINT64,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_POINTER,
    /* No Swift value in memory has one of the types below. */
    SCALAR_HEADER, /* an object's header */
    SCALAR_LENGTH, /* a buffer's count and capacity */
    SCALAR_FLAG,   /* the result of a comparison */
    SCALAR_INT128,
    SCALAR_UINT128,
    SCALAR_KIND_COUNT,
} Scalar;

uint32_t scalar_size(Scalar scalar);
bool scalar_is_signed(Scalar scalar);
bool scalar_is_real(Scalar scalar);
Scalar scalar_unsigned(uint32_t size);

/* A tree that is evaluated anew at each use. Calls are never part of one. */
typedef struct Expr {
    struct gcc_jit_rvalue *node;  /* NULL for "no expression" */
    struct gcc_jit_lvalue *place; /* if it can be assigned */
    int64_t constant;
    Scalar scalar;
    uint16_t weight; /* how many operations it takes */
    bool is_constant;
} Expr;

typedef VECTOR(Expr) ExprList;
typedef VECTOR(Scalar) ScalarList;

/* Lists that live until the end of the enclosing C block. */
#define EXPRS(...) ((ExprList){(Expr[]){__VA_ARGS__}, sizeof((Expr[]){__VA_ARGS__}) / sizeof(Expr), 0})
#define SCALARS(...)                                                                                         \
    ((ScalarList){(Scalar[]){__VA_ARGS__}, sizeof((Scalar[]){__VA_ARGS__}) / sizeof(Scalar), 0})
#define NO_EXPRS ((ExprList){0})
#define NO_SCALARS ((ScalarList){0})

typedef enum Operator {
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_XOR,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    /* These give a flag. */
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_LESS,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER,
    OPERATOR_GREATER_EQUAL,
} Operator;

/* Several results are returned as a struct. */
typedef struct Prototype {
    ScalarList parameters;
    ScalarList results;
    /* For a C function: how many scalars make up each parameter. Several are passed as a struct. */
    VECTOR(uint32_t) groups;
} Prototype;

typedef enum Linkage {
    LINKAGE_INTERNAL,
    LINKAGE_EXPORTED,  /* to the other parts; GCC does not inline it, since it might be interposed */
    LINKAGE_ELSEWHERE, /* another part defines it, and what this one says of it is dropped */
} Linkage;

typedef struct GccLine {
    const char *path;
    uint32_t number;
} GccLine;

typedef struct GccCase {
    int64_t value;
    GccBlock *target;
} GccCase;

/* The unit. */
Gcc *gcc_new(Arena *arena);
/* For making the same unit again. Unless GCC optimizes, it keeps the internal functions that nothing uses;
 * this one drops them. */
Gcc *gcc_new_without_unused(Gcc *rehearsal);
void gcc_add_option(Gcc *gcc, const char *option);
/* Writes assembly code. Returns GCC's first error, or NULL. */
const char *gcc_compile(Gcc *gcc, const char *path);

/* Data. Each gives an address; `words` may be NULL for zeros. */
Expr gcc_global(Gcc *gcc, const char *name, Linkage linkage, const void *words, size_t word_count);
Expr gcc_imported_global(Gcc *gcc, const char *name);
/* An array of addresses: the first, and then those of the functions, which may be NULL. */
void gcc_export_table(Gcc *gcc, const char *name, Expr first, GccFunctionList functions);

/* Functions. Any name will do, unless it is imported. */
GccFunction *gcc_declare(Gcc *gcc, const char *name, Linkage linkage, Prototype prototype, GccLine line);
GccFunction *gcc_import(Gcc *gcc, const char *name, Prototype prototype);
Expr gcc_function_address(Gcc *gcc, GccFunction *function);
/* Returns the parameters. The next block that is made is the entry. */
ExprList gcc_begin_function(Gcc *gcc, GccFunction *function);
void gcc_locate(Gcc *gcc, GccLine line);
GccBlock *gcc_block(Gcc *gcc);
void gcc_enter(Gcc *gcc, GccBlock *block);
Expr gcc_local(Gcc *gcc, Scalar scalar);
/* The address of some words in the frame. */
Expr gcc_local_words(Gcc *gcc, size_t word_count);

/* Expressions. A right operand is converted to the type of the left. */
Expr gcc_integer(Gcc *gcc, Scalar scalar, int64_t value);
Expr gcc_real(Gcc *gcc, Scalar scalar, double value);
/* As a C cast does. */
Expr gcc_convert(Gcc *gcc, Expr value, Scalar scalar);
/* Keeps the low bits, and fills with zeros. */
Expr gcc_reinterpret(Gcc *gcc, Expr value, Scalar scalar);
Expr gcc_binary(Gcc *gcc, Operator operation, Expr left, Expr right);
Expr gcc_binary_constant(Gcc *gcc, Operator operation, Expr left, int64_t right);
Expr gcc_negate(Gcc *gcc, Expr value);
Expr gcc_advance(Gcc *gcc, Expr pointer, Expr bytes);
Expr gcc_offset(Gcc *gcc, Expr pointer, int64_t bytes);
/* Memory, to read or assign. */
Expr gcc_at(Gcc *gcc, Expr pointer, int64_t offset, Scalar scalar);
Expr gcc_punned_at(Gcc *gcc, Expr pointer, int64_t offset, Scalar scalar);

/* Statements. Values are converted to the type that they go into. */
void gcc_assign(Gcc *gcc, Expr place, Expr value);
/* Evaluates the tree now, into a new local. */
Expr gcc_hold(Gcc *gcc, Expr value);
ExprList gcc_call(Gcc *gcc, GccFunction *function, ExprList arguments);
ExprList gcc_call_pointer(Gcc *gcc, Expr code, Prototype prototype, ExprList arguments);
/* The arguments must have just the types that the builtin takes. */
Expr gcc_call_builtin(Gcc *gcc, const char *name, Scalar result, ExprList arguments);
Expr gcc_allocate_in_frame(Gcc *gcc, Expr size);
/* The ranges may overlap. */
void gcc_move_bytes(Gcc *gcc, Expr target, Expr source, Expr size);
/* The value in a register, where GCC knows nothing of it. */
Expr gcc_opaque(Gcc *gcc, Expr value);
/* The condition, for a branch that is rarely taken. */
Expr gcc_unlikely(Gcc *gcc, Expr condition);
/* Adds, subtracts or multiplies into `*result`, and gives whether that overflowed. */
Expr gcc_overflows(Gcc *gcc, Operator operation, Expr left, Expr right, Expr *result);

/* Terminators. */
void gcc_jump(Gcc *gcc, GccBlock *target);
void gcc_branch(Gcc *gcc, Expr condition, GccBlock *if_true, GccBlock *if_false);
void gcc_switch(Gcc *gcc, Expr subject, const GccCase *cases, uint32_t count, GccBlock *otherwise);
/* Without results, a function that has some returns zeros. */
void gcc_return(Gcc *gcc, ExprList results);
void gcc_unreachable(Gcc *gcc);

/* `gcc_if` enters the block for a true condition; `gcc_join` ends it and enters what follows. */
GccBlock *gcc_if(Gcc *gcc, Expr condition);
/* Ends the first arm and enters the other; its result is for `gcc_join`. */
GccBlock *gcc_else(Gcc *gcc, GccBlock *otherwise);
void gcc_join(Gcc *gcc, GccBlock *after);
