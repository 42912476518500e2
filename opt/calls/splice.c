/* splice.c: puts a callee's body in the place of a call. */
#include "opt/calls/splice.h"

#include "ir/cloner.h"
#include "opt/calls/call.h"
#include "opt/closures/remarks.h"

static uint32_t count_yields(const Function *function) {
    uint32_t count = 0;
    FOR_FUNCTION_INSTS (inst, function)
        count += inst->opcode == OP_YIELD;
    return count;
}

/* What follows a call that never returns keeps variables alive, and would go with the call. */
static bool keeps_variables(const Inst *call) {
    return call->opcode == OP_APPLY &&
           type_is_known(call->function->module->types, call->result->type, KNOWN_NEVER) &&
           (call->next->opcode == OP_END_LIFETIME || call->next->opcode == OP_DESTROY_ADDR);
}

bool splice_is_possible(const Inst *call) {
    if (call->function == call->block->function || keeps_variables(call))
        return false;
    return call->opcode != OP_BEGIN_APPLY || count_yields(call->function) == 1;
}

static Cloner cloner_for(Pass *pass, const Inst *call) {
    return (Cloner){.scratch = pass->scratch,
                    .target = call->block->function,
                    .substitutions = call->substitutions,
                    .inlined_at = call->site};
}

/* Replaces a `return` or `throw` by a branch, or by `unreachable` if there is nowhere to go. */
static void leave_for(Pass *pass, Inst *exit, Block *target) {
    Builder builder = builder_at_end(exit->block, exit->site);
    ValueList values = ir_operands(pass->scratch, exit);
    ir_erase(exit);
    if (!target) {
        build(&builder, OP_UNREACHABLE, NULL, NO_VALUES);
    } else if (!target->arguments.count) {
        build_br(&builder, target, NO_VALUES);
    } else {
        Value *value = values.count ? values.items[0] : build_void(&builder);
        build_br(&builder, target, VALUES(value));
    }
}

static void connect_exits(Pass *pass, BlockList blocks, Continuation continuation) {
    FOR_EACH (block, blocks) {
        if (block->last->opcode == OP_RETURN)
            leave_for(pass, block->last, continuation.normal);
        else if (block->last->opcode == OP_THROW)
            leave_for(pass, block->last, continuation.error);
    }
}

static void splice_straight_line(Pass *pass, Inst *call) {
    Cloner cloner = cloner_for(pass, call);
    const Block *body = call->function->entry;
    FOR_EACH (parameter, call->function->parameters)
        cloner_map(&cloner, parameter, ir_operand(call, parameter_index));
    Builder builder = builder_before(call);
    for (const Inst *inst = body->first; inst != body->last; inst = inst->next)
        cloner_copy(&cloner, &builder, inst);
    bool has_value = body->last->operand_count > 0;
    ir_replace_uses(call->result,
                    has_value ? cloner_value(&cloner, ir_operand(body->last, 0)) : build_void(&builder));
    ir_erase(call);
}

static void splice_function(Pass *pass, Inst *call) {
    Cloner cloner = cloner_for(pass, call);
    const Function *callee = call->function;
    ValueList arguments = ir_operands(pass->scratch, call);
    Block *start = call->block;
    Continuation continuation = call_cut_out(call);
    connect_exits(pass, cloner_copy_body(&cloner, callee, arguments, start), continuation);
}

/* The blocks that run when a coroutine resumes at `first`, in the order that they have in `body`. */
static BlockList resumed_blocks(Pass *pass, BlockList body, Block *first) {
    BlockList blocks = {0};
    Map reached = {0};
    VECTOR_PUSH(pass->scratch, &blocks, first);
    for (uint32_t next = 0, scanned = 0; scanned < blocks.count || next < body.count;) {
        if (scanned < blocks.count) {
            const Inst *last = blocks.items[scanned++]->last;
            for (uint32_t i = 0; i < last->successor_count; i++)
                map_add(pass->scratch, &reached, last->successors[i]);
        } else if (map_get(&reached, body.items[next++])) {
            VECTOR_PUSH(pass->scratch, &blocks, body.items[next - 1]);
        }
    }
    return blocks;
}

static void splice_resumption(Pass *pass, Inst *end, BlockList resumed) {
    Block *start = end->block;
    Continuation continuation = {ir_split_block(end->next), NULL};
    ir_erase(end);
    Cloner cloner = {.scratch = pass->scratch, .target = start->function};
    cloner_copy_blocks(&cloner, resumed, start);
    BlockList copies = {0};
    FOR_EACH (block, resumed)
        VECTOR_PUSH(pass->scratch, &copies, block_index == 0 ? start : cloner_block(&cloner, block));
    connect_exits(pass, copies, continuation);
}

static Inst *find_yield(BlockList body) {
    FOR_EACH (block, body)
        FOR_INSTS (inst, block)
            if (inst->opcode == OP_YIELD)
                return inst;
    return NULL;
}

/* The code up to the `yield` takes the place of the call, and a copy of the rest that of each `end_apply`. */
static void splice_coroutine(Pass *pass, Inst *call) {
    Cloner cloner = cloner_for(pass, call);
    ValueList arguments = ir_operands(pass->scratch, call);
    Block *start = call->block;
    Block *access = ir_split_block(call);
    BlockList body = cloner_copy_body(&cloner, call->function, arguments, start);
    Inst *yield = find_yield(body);
    BlockList resumed = resumed_blocks(pass, body, ir_split_block(yield->next));
    FOR_USES (use, call->result)
        if (use->user->opcode == OP_END_APPLY)
            splice_resumption(pass, use->user, resumed);
    ir_replace_uses(call->result, ir_operand(yield, 0));
    ir_erase(call);
    Builder builder = builder_at_end(yield->block, yield->site);
    ir_erase(yield);
    build_br(&builder, access, NO_VALUES);
}

void splice_call(Pass *pass, Inst *call) {
    remark_closure_inlined(pass, call);
    if (call->opcode == OP_BEGIN_APPLY)
        splice_coroutine(pass, call);
    else if (call->opcode == OP_APPLY && call->function->entry->last->opcode == OP_RETURN)
        splice_straight_line(pass, call);
    else
        splice_function(pass, call);
}
