/* inline.c: the pass `inline`. Decides which direct calls to replace by the callee's optimized body.
 *
 * GCC's time grows with the code it is given, so a call that runs once gets only the smallest bodies. The
 * allowance grows in loops, and where inlining lets a closure meet its call. */
#include "ir/analysis/flow.h"
#include "opt/calls/call.h"
#include "opt/calls/cost.h"
#include "opt/calls/splice.h"
#include "opt/closures/shape.h"

enum {
    ALLOWANCE_COLD = 6,
    ALLOWANCE_PLAIN = 28,
    ALLOWANCE_IN_LOOP = 70,
    ALLOWANCE_FOR_CLOSURES = 130,
    ALLOWANCE_ONLY_CALL = 500,
    LARGEST_CALLER = 2500,
    LARGEST_CALLER_IN_LOOP = 6000,
    DEEPEST_REPETITION = 12,
};

typedef enum Warmth { WARMTH_COLD, WARMTH_ONCE, WARMTH_UNKNOWN, WARMTH_LOOP } Warmth;

typedef struct Candidate {
    Inst *call;
    Warmth warmth;
} Candidate;

typedef VECTOR(Candidate) CandidateList;

static Warmth warmth_of(const Flow *flow, const Block *block) {
    const FlowNode *node = &flow->nodes[block->id];
    const Function *function = block->function;
    if (node->is_dead_end || !node->is_reachable || function->flags & FUNCTION_COLD)
        return WARMTH_COLD;
    if (node->loop)
        return WARMTH_LOOP;
    return function == function->module->main ? WARMTH_ONCE : WARMTH_UNKNOWN;
}

static bool passes_closure(const Inst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++)
        if (shape_shows_closure(ir_operand(call, i)))
            return true;
    return false;
}

/* Inlining such a call may let a local variable leave memory. */
static bool passes_local_variable(const Inst *call) {
    for (uint32_t i = 0; i < call->operand_count; i++) {
        const Value *argument = ir_operand(call, i);
        while (ir_defined_by(argument, OP_FIELD_ADDR))
            argument = ir_operand(argument->inst, 0);
        if (ir_defined_by(argument, OP_ALLOC_STACK) || ir_defined_by(argument, OP_ALLOC_BOX))
            return true;
    }
    return false;
}

static uint32_t allowance(Candidate candidate, const FunctionState *callee) {
    const Inst *call = candidate.call;
    if (call->opcode == OP_BEGIN_APPLY)
        return ALLOWANCE_ONLY_CALL;
    if (candidate.warmth == WARMTH_COLD || call->function->flags & FUNCTION_COLD)
        return ALLOWANCE_COLD;
    if (callee->returns_closure)
        return ALLOWANCE_FOR_CLOSURES;
    if (candidate.warmth == WARMTH_ONCE)
        return ALLOWANCE_COLD;
    if (callee->is_called_once && (candidate.warmth == WARMTH_LOOP || !callee->has_loop))
        return ALLOWANCE_ONLY_CALL;
    if (call->function->flags & FUNCTION_CLOSURE || passes_closure(call))
        return ALLOWANCE_FOR_CLOSURES;
    if (candidate.warmth == WARMTH_LOOP)
        return passes_local_variable(call) ? ALLOWANCE_FOR_CLOSURES : ALLOWANCE_IN_LOOP;
    return callee->has_loop ? ALLOWANCE_COLD : ALLOWANCE_PLAIN;
}

/* In a recursion that runs through closures, each copy brings the next call with it. Such a call is left to
 * `closure-specialize`, whose clones find themselves again. */
static bool may_unroll_recursion(const Inst *call, const FunctionState *callee) {
    uint32_t times = 0;
    for (const Site *site = call->site; site && site->inlined_at; site = site->inlined_at)
        times += site->function == call->function->source_name;
    return times >= (passes_closure(call) && !callee->returns_closure ? 1 : DEEPEST_REPETITION);
}

static bool should_inline(Pass *pass, Candidate candidate, uint32_t caller_cost) {
    const Inst *call = candidate.call;
    const FunctionState *callee = pipeline_state(pass, call->function);
    if (call->function->flags & FUNCTION_INLINE_NEVER || callee->is_recursive || !splice_is_possible(call) ||
        may_unroll_recursion(call, callee))
        return false;
    bool is_asked_for = call->function->flags & FUNCTION_INLINE_ALWAYS && callee->cost <= LARGEST_CALLER;
    if (callee->cost <= cost_of_inst(call) || is_asked_for)
        return true;
    if (caller_cost > (candidate.warmth == WARMTH_LOOP ? LARGEST_CALLER_IN_LOOP : LARGEST_CALLER))
        return call->opcode == OP_BEGIN_APPLY && callee->cost <= ALLOWANCE_PLAIN;
    return callee->cost <= allowance(candidate, callee);
}

/* Inlining a generic function for concrete types is a way of specializing it. */
static bool is_eligible(Pass *pass, const Inst *call) {
    return call->callee == CALLEE_DIRECT &&
           (!call->substitutions.count ||
            (call->block->function->signature && pass_is_on(pass, PASS_specialize_generics)));
}

static CandidateList find_candidates(Pass *pass, Function *function) {
    CandidateList candidates = {0};
    InstList calls = call_collect(pass, function);
    const Flow *flow = NULL;
    FOR_EACH (call, calls) {
        if (!is_eligible(pass, call) || !pipeline_optimize(pass, call->function))
            continue;
        flow = flow ? flow : flow_analyze(pass->scratch, function);
        VECTOR_PUSH(pass->scratch, &candidates, (Candidate){call, warmth_of(flow, call->block)});
    }
    return candidates;
}

bool inline_calls(Pass *pass, Function *function) {
    CandidateList candidates = find_candidates(pass, function);
    uint32_t cost = candidates.count ? cost_of_function(function) : 0;
    bool changed = false;
    FOR_EACH (candidate, candidates) {
        const FunctionState *callee = pipeline_state(pass, candidate.call->function);
        if (should_inline(pass, candidate, cost)) {
            cost += callee->cost;
            splice_call(pass, candidate.call);
            pass_count(pass, "calls inlined", 1);
            changed = true;
        } else if (candidate.call->opcode == OP_TRY_APPLY && !callee->may_throw) {
            call_drop_error_edge(pass, candidate.call);
            changed = true;
        }
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
