/* direct_call.c: the pass `closure-call`.
 *
 *     %c = partial_apply @body(%x); apply %c(%a)   =>   apply @body(%a, %x) */
#include "opt/closures/direct_call.h"

#include "opt/scalar/origin.h"

void direct_call_body(Pass *pass, Inst *call, Target closure) {
    ValueList arguments = {0};
    for (uint32_t i = 1; i < call->operand_count; i++)
        VECTOR_PUSH(pass->scratch, &arguments, ir_operand(call, i));
    FOR_EACH (capture, closure.arguments)
        VECTOR_PUSH(pass->scratch, &arguments, capture);
    call_redirect(pass, call, (Target){closure.function, closure.substitutions, arguments});
}

bool call_known_closures(Pass *pass, Function *function) {
    bool changed = false;
    InstList calls = call_collect(pass, function);
    FOR_EACH (call, calls) {
        const Inst *closure = call->callee == CALLEE_CLOSURE ? origin_closure(ir_operand(call, 0)) : NULL;
        if (!closure)
            continue;
        direct_call_body(
            pass, call,
            (Target){closure->function, closure->substitutions, ir_operands(pass->scratch, closure)});
        changed = true;
    }
    if (changed)
        ir_erase_unreachable_blocks(function);
    return changed;
}
