/* call.c: rewrites calls. */
#include "opt/calls/call.h"

#include "ir/cloner.h"

InstList call_collect(Pass *pass, const Function *function) {
    InstList calls = {0};
    for (Block *block = function->last_block; block; block = block->previous)
        for (Inst *inst = block->last; inst; inst = inst->previous)
            if (ir_is_call(inst))
                VECTOR_PUSH(pass->scratch, &calls, inst);
    return calls;
}

Value *call_result(const Inst *call) {
    return call->opcode == OP_TRY_APPLY ? call->successors[0]->arguments.items[0] : call->result;
}

/* Gives `value` the type, and its uses a retyped copy. `end_apply` names the access, so it keeps the value.
 */
static void change_type(Builder builder, Value *value, const Type *type) {
    if (value->type == type)
        return;
    Value *view = build_value(&builder, OP_RETYPE, value->type, VALUES(value));
    FOR_USES (use, value)
        if (use->user != view->inst && use->user->opcode != OP_END_APPLY)
            ir_set_operand(use->user, ir_use_index(use), view);
    value->type = type;
}

void call_redirect(Pass *pass, Inst *call, Target target) {
    const Signature *signature = call->block->function->signature;
    Builder builder = builder_before(call);
    ValueList arguments = {0};
    FOR_EACH (argument, target.arguments) {
        const Type *declared = target.function->parameters.items[argument_index]->type;
        const Type *type = type_specialize(pass->types, declared, target.substitutions, signature);
        VECTOR_PUSH(pass->scratch, &arguments, build_retype(&builder, argument, type));
    }
    call->callee = CALLEE_DIRECT;
    call->function = target.function;
    call->substitutions = target.substitutions;
    call->index = 0;
    ir_set_operands(call, arguments);
    const Type *result =
        type_specialize(pass->types, target.function->result, target.substitutions, signature);
    bool is_try = call->opcode == OP_TRY_APPLY;
    change_type(is_try ? builder_at_start(call->successors[0], call->site) : builder_after(call),
                call_result(call), result);
    if (is_try && !(target.function->flags & FUNCTION_THROWS))
        call_drop_error_edge(pass, call);
}

Inst *call_drop_error_edge(Pass *pass, Inst *call) {
    Builder builder = builder_before(call);
    Block *normal = call->successors[0];
    Inst *apply = build(&builder, OP_APPLY, call_result(call)->type, ir_operands(pass->scratch, call));
    apply->callee = call->callee;
    apply->function = call->function;
    apply->index = call->index;
    apply->substitutions = call->substitutions;
    builder.before = NULL;
    ir_erase(call);
    build_br(&builder, normal, VALUES(apply->result));
    return apply;
}

static Continuation split_after(Inst *call) {
    if (call->opcode == OP_TRY_APPLY)
        return (Continuation){call->successors[0], call->successors[1]};
    Block *normal = ir_split_block(call->next);
    ir_replace_uses(call->result, ir_add_argument(normal, call->result->type));
    return (Continuation){normal, NULL};
}

Continuation call_cut_out(Inst *call) {
    Continuation continuation = split_after(call);
    ir_erase(call);
    return continuation;
}

/* A block that passes its one argument on, since a `try_apply` needs successors of its own. */
static Block *relay_to(Block *target, const Site *site) {
    Block *relay = ir_add_block(target->function);
    Builder builder = builder_at_end(relay, site);
    build_br(&builder, target, VALUES(ir_add_argument(relay, target->arguments.items[0]->type)));
    return relay;
}

static void join_at(Inst *call, Continuation continuation) {
    if (call->opcode == OP_TRY_APPLY) {
        ir_set_successor(call, 0, relay_to(continuation.normal, call->site));
        ir_set_successor(call, 1, relay_to(continuation.error, call->site));
    } else {
        Builder builder = builder_at_end(call->block, call->site);
        build_br(&builder, continuation.normal, VALUES(call->result));
    }
}

Inst *call_duplicate_under(Pass *pass, Inst *call, Value *condition) {
    Block *head = call->block;
    Continuation continuation = split_after(call);
    Block *taken = ir_add_block(head->function);
    Block *otherwise = ir_add_block(head->function);
    ir_move(call, otherwise, NULL);
    Builder builder = builder_at_end(head, call->site);
    build_cond_br(&builder, condition, taken, otherwise);
    Cloner cloner = {.scratch = pass->scratch, .target = head->function};
    builder.block = taken;
    Inst *copy = cloner_copy(&cloner, &builder, call);
    join_at(copy, continuation);
    join_at(call, continuation);
    return copy;
}

void call_end_block_at(Inst *first) {
    Builder builder = builder_at_end(first->block, first->site);
    ir_split_block(first);
    build(&builder, OP_UNREACHABLE, NULL, NO_VALUES);
}
