/* ssa.h: gives a variable with several definitions the block arguments that it needs, and no others. */
#pragma once

#include "opt/pass.h"

typedef struct SsaRequest {
    Inst *user;
    uint32_t operand;
    struct SsaDefinition *definition;
} SsaRequest;

/* Start with {.arena, .type}. Every block must be reachable. */
typedef struct SsaVariable {
    Arena *arena;
    const Type *type;
    Map at_end;   /* block to definition */
    Map at_start; /* block to definition */
    VECTOR(SsaRequest) requests;
    VECTOR(struct SsaDefinition *) merges;
} SsaVariable;

/* The variable has this value at the end of the block. */
void ssa_define(SsaVariable *variable, const Block *block, Value *value);
/* This operand wants the value that the variable has at the start of its block. */
void ssa_request(SsaVariable *variable, Inst *user, uint32_t operand);
/* Adds the arguments and sets the operands. Where the variable has no value, a placeholder stands in. */
void ssa_finish(SsaVariable *variable);
