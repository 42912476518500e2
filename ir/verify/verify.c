/* verify.c: runs the checks that a function's form calls for, and words the first problem. */
#include "ir/verify.h"

#include "ir/print.h"
#include "ir/verify/verifier.h"

#include <stdlib.h>

bool verifier_require(Verifier *verifier, bool holds, const Inst *inst, const char *format, ...) {
    if (holds || verifier->problem)
        return holds;
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stream, format, arguments);
    va_end(arguments);
    if (inst) {
        fputs(", at: ", stream);
        ir_print_inst(stream, inst);
    }
    fclose(stream);
    verifier->problem = arena_string(verifier->arena, text, size);
    free(text);
    return false;
}

static bool *find_blocks_that_can_exit(Arena *arena, const Function *function) {
    bool *can_exit = ARENA_ARRAY(arena, bool, function->block_count);
    BlockList pending = {0};
    FOR_BLOCKS (block, function)
        if (block->last->opcode == OP_RETURN || block->last->opcode == OP_THROW)
            VECTOR_PUSH(arena, &pending, block);
    while (pending.count) {
        Block *block = VECTOR_POP(&pending);
        if (can_exit[block->id])
            continue;
        can_exit[block->id] = true;
        FOR_EACH (predecessor, block->predecessors)
            VECTOR_PUSH(arena, &pending, predecessor);
    }
    return can_exit;
}

const char *ir_verify(Arena *scratch, const Function *function) {
    if (!function->entry)
        return NULL;
    Verifier verifier = {.arena = scratch, .types = function->module->types, .function = function};
    verify_structure(&verifier);
    if (verifier.problem)
        return verifier.problem;
    verifier.flow = flow_analyze(scratch, function);
    verifier.can_exit = find_blocks_that_can_exit(scratch, function);
    verify_dominance(&verifier);
    if (!verifier.problem)
        verify_types(&verifier);
    if (!verifier.problem && (function->form == FORM_OWNERSHIP || function->form == FORM_ADDRESS))
        verify_lifetimes(&verifier);
    if (!verifier.problem && function->form == FORM_ADDRESS)
        verify_memory(&verifier);
    return verifier.problem;
}
