/* tail_calls.c: the pass `tail-calls`. A function that returns what it gives itself starts over instead.
 *
 * An observable release after the call shows as an `end_lifetime`, so such a call is not last. Endless
 * recursion must still end in a trap, so the function needs a way out as well. */
#include "opt/calls/call.h"

/* Whether control goes from `inst` to a `return` of `value`, and does nothing else. */
static bool only_returns(const Inst *inst, const Value *value) {
    for (uint32_t steps = 0; steps < 8; steps++) {
        if (inst->opcode == OP_RETURN)
            return !inst->operand_count || ir_operand(inst, 0) == value || type_is_void(value->type);
        if (inst->opcode == OP_BR) {
            const Value *passed = value;
            for (uint32_t i = 0; i < inst->operand_count; i++)
                if (ir_operand(inst, i) == value)
                    passed = inst->successors[0]->arguments.items[i];
            value = passed;
            inst = inst->successors[0]->first;
        } else if (inst->opcode == OP_AGGREGATE && !inst->operand_count) {
            inst = inst->next;
        } else {
            return false;
        }
    }
    return false;
}

static bool is_tail_call(const Inst *inst) {
    const Function *function = inst->block->function;
    if (inst->opcode != OP_APPLY || !call_is_direct(inst) || inst->function != function ||
        function->signature)
        return false;
    FOR_EACH (parameter, function->parameters)
        if (parameter->type->kind == TYPE_ADDRESS && ir_operand(inst, parameter_index) != parameter)
            return false;
    return only_returns(inst->next, inst->result);
}

/* A closure may hold the address of a slot, which the next round would reuse. */
static bool lends_its_frame(const Function *function) {
    FOR_FUNCTION_INSTS (inst, function)
        for (uint32_t i = 0; inst->opcode == OP_PARTIAL_APPLY && i < inst->operand_count; i++)
            if (ir_operand(inst, i)->type->kind == TYPE_ADDRESS)
                return true;
    return false;
}

static void branch_with_values(Pass *pass, Builder builder, Block *header, ValueList arguments) {
    ValueList values = {0};
    FOR_EACH (argument, arguments)
        if (argument->type->kind != TYPE_ADDRESS)
            VECTOR_PUSH(pass->scratch, &values, argument);
    build_br(&builder, header, values);
}

bool loop_tail_calls(Pass *pass, Function *function) {
    InstList calls = {0};
    FOR_FUNCTION_INSTS (inst, function)
        if (is_tail_call(inst))
            VECTOR_PUSH(pass->scratch, &calls, inst);
    if (!calls.count || calls.items[0]->block == function->entry || lends_its_frame(function))
        return false;
    Block *header = ir_split_block(function->entry->first);
    FOR_EACH (parameter, function->parameters)
        if (parameter->type->kind != TYPE_ADDRESS)
            ir_replace_uses(parameter, ir_add_argument(header, parameter->type));
    branch_with_values(pass, builder_at_end(function->entry, header->first->site), header,
                       function->parameters);
    FOR_EACH (call, calls) {
        Builder builder = builder_at_end(call->block, call->site);
        ir_split_block(call);
        branch_with_values(pass, builder, header, ir_operands(pass->scratch, call));
    }
    ir_erase_unreachable_blocks(function);
    return true;
}
