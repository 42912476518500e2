/* merge_returned.c: the pass `closure-return`. Where a function's result is a closure that is called at once,
 * and nothing else, one new function does both:
 *
 *     %c = apply @f(%x); apply %c(%a)   =>   apply @f'(%x, %a)
 *
 * Inside it each `return` of @f meets the call, so the closure need not be built. This reaches what inlining
 * cannot: a recursive @f, whose own recursive calls then merge in the same way. */
#include "ir/cloner.h"
#include "opt/calls/call.h"
#include "opt/calls/cost.h"
#include "opt/calls/splice.h"
#include "opt/closures/shape.h"
#include "opt/pipeline/pipeline.h"

enum { LARGEST_MAKER = 600, MOST_STEPS_BETWEEN = 40 };

/* From the call that makes the closure, through projections, to the call of it. Empty if there is none. */
static InstList find_chain(Pass *pass, Inst *call) {
    InstList reversed = {0};
    VECTOR_PUSH(pass->scratch, &reversed, call);
    for (;;) {
        const Value *source = ir_operand(VECTOR_LAST(&reversed), 0);
        Inst *inst = source->inst;
        if (!inst || inst->block != call->block || source->first_use->next)
            return (InstList){0};
        VECTOR_PUSH(pass->scratch, &reversed, inst);
        if (inst->opcode == OP_APPLY && inst->callee == CALLEE_DIRECT)
            break;
        if (inst->opcode != OP_EXTRACT && inst->opcode != OP_RETYPE)
            return (InstList){0};
    }
    InstList chain = {0};
    while (reversed.count)
        VECTOR_PUSH(pass->scratch, &chain, VECTOR_POP(&reversed));
    return chain;
}

static bool nothing_happens_between(const Inst *first, const Inst *last) {
    uint32_t steps = 0;
    for (const Inst *inst = first->next; inst != last; inst = inst->next)
        if (++steps > MOST_STEPS_BETWEEN || ir_effects(inst) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_IDENTITY))
            return false;
    return true;
}

static bool returns_known_closure(const Function *maker) {
    FOR_BLOCKS (block, maker)
        if (block->last->opcode == OP_RETURN && shape_shows_closure(ir_operand(block->last, 0)))
            return true;
    return false;
}

static bool is_worth_merging(Pass *pass, Function *maker) {
    return !maker->signature && pipeline_prepare(pass, maker) && !(maker->flags & FUNCTION_INLINE_NEVER) &&
           pipeline_state(pass, maker)->merge_depth < 2 && returns_known_closure(maker) &&
           cost_of_function(maker) <= LARGEST_MAKER;
}

static ValueList merged_arguments(Pass *pass, InstList chain) {
    ValueList arguments = ir_operands(pass->scratch, chain.items[0]);
    const Inst *call = VECTOR_LAST(&chain);
    for (uint32_t i = 1; i < call->operand_count; i++)
        VECTOR_PUSH(pass->scratch, &arguments, ir_operand(call, i));
    return arguments;
}

static Function *make_merged(Pass *pass, CloneKey key, InstList chain) {
    const Function *maker = chain.items[0]->function;
    Function *merged =
        pipeline_add_clone(pass, key, maker, arena_format(pass->scratch, "%s.called", maker->name));
    merged->result = VECTOR_LAST(&chain)->result->type;
    pipeline_state(pass, merged)->merge_depth = pipeline_state(pass, maker)->merge_depth + 1;
    ValueList arguments = merged_arguments(pass, chain);
    FOR_EACH (argument, arguments) {
        Ownership borrowed =
            type_is_trivial(pass->types, argument->type) ? OWNERSHIP_NONE : OWNERSHIP_GUARANTEED;
        bool is_makers = argument_index < maker->parameters.count;
        ir_add_parameter(merged, argument->type,
                         is_makers ? maker->parameters.items[argument_index]->ownership : borrowed);
    }
    Builder builder = builder_at_end(ir_add_block(merged), VECTOR_LAST(&chain)->site);
    Cloner cloner = {.scratch = pass->scratch, .target = merged};
    Inst *last = NULL;
    FOR_EACH (step, chain)
        last = cloner_copy(&cloner, &builder, step);
    build(&builder, OP_RETURN, NULL, VALUES(last->result));
    Inst *first = builder.block->first;
    FOR_EACH (parameter, merged->parameters) {
        if (parameter_index < first->operand_count)
            ir_set_operand(first, parameter_index, parameter);
        else
            ir_set_operand(last, parameter_index - first->operand_count + 1, parameter);
    }
    splice_call(pass, first);
    ir_erase_unreachable_blocks(merged);
    pass_verify(pass, merged, pass->info->name);
    return merged;
}

static bool merge(Pass *pass, Inst *call) {
    InstList chain = find_chain(pass, call);
    if (!chain.count || !nothing_happens_between(chain.items[0], call))
        return false;
    CloneKey key = {0};
    VECTOR_PUSH(pass->scratch, &key, CLONE_FOR_RESULT);
    VECTOR_PUSH(pass->scratch, &key, (uintptr_t)chain.items[0]->function);
    FOR_EACH (step, chain) {
        VECTOR_PUSH(pass->scratch, &key, step->index);
        VECTOR_PUSH(pass->scratch, &key, (uintptr_t)step->result->type);
    }
    Function *merged = pipeline_find_clone(pass, key);
    if (!merged && !is_worth_merging(pass, chain.items[0]->function))
        return false;
    merged = merged ? merged : make_merged(pass, key, chain);
    call_redirect(pass, call, (Target){merged, {0}, merged_arguments(pass, chain)});
    for (uint32_t i = chain.count - 1; i-- > 0;)
        ir_erase(chain.items[i]);
    return true;
}

bool merge_returned_calls(Pass *pass, Function *function) {
    bool changed = false;
    InstList calls = function->signature ? (InstList){0} : call_collect(pass, function);
    FOR_EACH (call, calls)
        if (call->block && call->opcode == OP_APPLY && call->callee == CALLEE_CLOSURE)
            changed |= merge(pass, call);
    return changed;
}
