/* epilogue_arc.c: the pass `epilogue-arc`. Moves a function's last counts out to its callers.
 *
 * A parameter that is released on the way to every exit becomes guaranteed, and each caller releases it after
 * the call. A result that is retained on the way to every return is retained by each caller instead. There
 * `pair-counts` cancels them. Safe because nothing that they pass depends on the count, and no
 * release that shows is moved.
 * Needs: counted form. Keeps: the block graph. */
#include "opt/arc/conventions.h"
#include "opt/arc/counts.h"
#include "opt/arc/lifetimes.h"
#include "opt/arc/summaries.h"
#include "opt/calls/call.h"

/* A walk backwards from the exits, which each path leaves at its last retain or release of a value. */
typedef struct Epilogue {
    Pass *pass;
    Opcode wanted;
    InstList found; /* for a result, also the function's calls of itself that give it */
    Map followed;   /* block, to the value that is looked for from its end */
    Map crossed;    /* blocks in which it was not found */
    BlockList pending;
} Epilogue;

static bool is_blocked_by(const Epilogue *epilogue, const Inst *inst, const Type *type) {
    Pass *pass = epilogue->pass;
    if (epilogue->wanted == OP_RETAIN_VALUE)
        return counts_may_matter(pass, inst, type);
    return inst->opcode == OP_TAKE_PAYLOAD || summary_behaviour(pass, inst) & BEHAVIOUR_TESTS_COUNT;
}

/* False if the block is already searched for another value. */
static bool follow(Epilogue *epilogue, Block *block, Value *value) {
    Value *identity = counts_identity(epilogue->pass, NULL, value);
    const Value *known = map_get(&epilogue->followed, block);
    if (!known) {
        map_put(epilogue->pass->scratch, &epilogue->followed, block, identity);
        VECTOR_PUSH(epilogue->pass->scratch, &epilogue->pending, block);
    }
    return !known || known == identity;
}

static bool is_own_call(const Inst *inst, const Value *result) {
    return (inst->opcode == OP_APPLY || inst->opcode == OP_TRY_APPLY) && inst->callee == CALLEE_DIRECT &&
           inst->function == inst->block->function && call_result(inst) == result;
}

static bool follow_predecessors(Epilogue *epilogue, Block *block, Value *value) {
    bool is_argument = !value->inst && value->block == block;
    map_add(epilogue->pass->scratch, &epilogue->crossed, block);
    FOR_EACH (predecessor, block->predecessors) {
        Inst *edge = predecessor->last;
        if (is_own_call(edge, value))
            VECTOR_PUSH(epilogue->pass->scratch, &epilogue->found, edge);
        else if ((is_argument && edge->opcode != OP_BR) ||
                 !follow(epilogue, predecessor,
                         is_argument ? ir_operand(edge, ir_argument_position(value)) : value))
            return false;
    }
    return block->predecessors.count > 0;
}

static bool search_block(Epilogue *epilogue, Block *block) {
    Value *value = map_get(&epilogue->followed, block);
    if (value->inst && value->ownership == OWNERSHIP_NONE)
        return true;
    for (Inst *inst = block->last; inst; inst = inst->previous) {
        if (counts_adjusts(epilogue->pass, NULL, inst, epilogue->wanted, value) || is_own_call(inst, value)) {
            VECTOR_PUSH(epilogue->pass->scratch, &epilogue->found, inst);
            return true;
        }
        if (inst->result == value || is_blocked_by(epilogue, inst, value->type))
            return false;
    }
    return follow_predecessors(epilogue, block, value);
}

/* Each path must find one count, and none may turn off after it to find a second or to leave another way. */
static bool search(Epilogue *epilogue) {
    FOR_EACH (block, epilogue->pending)
        if (!search_block(epilogue, block))
            return false;
    FOR_EACH (block, epilogue->pending)
        for (uint32_t i = 0; i < block->last->successor_count; i++)
            if (!map_get(&epilogue->crossed, block->last->successors[i]) &&
                block->last->successors[i]->first->opcode != OP_TRAP)
                return false;
    return epilogue->found.count > 0;
}

static void count_after(Inst *call, Opcode opcode, Value *value) {
    uint32_t edges = opcode == OP_RETAIN_VALUE ? 1 : call->successor_count;
    for (uint32_t i = 0; i < edges || i == 0; i++) {
        Builder builder =
            call->successor_count ? builder_at_start(call->successors[i], call->site) : builder_after(call);
        build(&builder, opcode, NULL, VALUES(value));
    }
}

static void remark_moved(Pass *pass, const Function *function, const char *what) {
    const char *message = arena_format(pass->module->arena, "'%s' %s", function->source_name, what);
    if (function->source_name)
        pass_remark(pass, (Remark){.kind = REMARK_RETAIN, .span = function->span, .message = message});
}

static bool lend_parameter(Pass *pass, InstList calls, Value *parameter) {
    Epilogue epilogue = {pass, .wanted = OP_RELEASE_VALUE};
    FOR_BLOCKS (block, parameter->block->function)
        if (block->last->opcode == OP_RETURN || block->last->opcode == OP_THROW)
            follow(&epilogue, block, parameter);
    if (!search(&epilogue))
        return false;
    FOR_EACH (release, epilogue.found)
        ir_erase(release);
    parameter->ownership = OWNERSHIP_GUARANTEED;
    FOR_EACH (call, calls) {
        Value *argument = ir_operand(call, ir_argument_position(parameter));
        if (argument->ownership != OWNERSHIP_NONE)
            count_after(call, OP_RELEASE_VALUE, argument);
    }
    pass_count(pass, "parameters borrowed", 1);
    remark_moved(pass, parameter->block->function, "borrows an argument that it does not keep");
    return true;
}

static bool lend_result(Pass *pass, InstList calls, Function *function) {
    Epilogue epilogue = {pass, .wanted = OP_RETAIN_VALUE};
    FOR_BLOCKS (block, function)
        if (block->last->opcode == OP_RETURN)
            follow(&epilogue, block, ir_operand(block->last, 0));
    if (!search(&epilogue))
        return false;
    Map passed_on = {0};
    FOR_EACH (inst, epilogue.found) {
        if (ir_is_call(inst))
            map_add(pass->scratch, &passed_on, inst);
        else
            ir_erase(inst);
    }
    FOR_EACH (call, calls)
        if (!map_get(&passed_on, call))
            count_after(call, OP_RETAIN_VALUE, call_result(call));
    pass_count(pass, "results borrowed", 1);
    remark_moved(pass, function, "gives its result without retaining it");
    return true;
}

/* A caller that passes or gets a value by address counts it in other ways. */
static bool is_passed_directly(const Function *function, InstList calls) {
    FOR_EACH (call, calls)
        if (call->substitutions.count || call->flags & INST_INDIRECT_RESULT)
            return false;
    return !(function->flags & FUNCTION_INDIRECT_RESULT);
}

static void move_counts(Pass *pass, Function *function, InstList calls) {
    bool changed = !type_is_trivial(pass->types, function->result) && lend_result(pass, calls, function);
    FOR_EACH (parameter, function->parameters)
        if (parameter->ownership == OWNERSHIP_OWNED && parameter->type->kind != TYPE_ADDRESS &&
            !lifetimes_is_observable(pass, parameter->type))
            changed |= lend_parameter(pass, calls, parameter);
    if (changed)
        pass_changed(pass, function);
}

/* Callees mostly come after their callers, which may then pass the same count on. */
void move_epilogue_counts(Pass *pass) {
    const Callers *callers = conventions_find_callers(pass);
    for (uint32_t i = pass->module->reachable.count; i-- > 0;) {
        Function *function = pass->module->reachable.items[i];
        if (!callers[function->id].is_fixed && is_passed_directly(function, callers[function->id].calls))
            move_counts(pass, function, callers[function->id].calls);
    }
}
