/* closure_sets.c: the pass `closure-sets`. A call of a closure that came out of a field, an array or a global
 * becomes a direct call if one body can reach it, and a short chain of tests and direct calls if a few can:
 *
 *     apply %c(%a)   =>   if closure_is %c, @f { apply @f(%a, closure_capture %c, @f, 0) } else ... */
#include "opt/closures/direct_call.h"
#include "opt/closures/flow_sets.h"
#include "opt/pipeline/pipeline.h"

enum { MOST_BODIES = 6 };

typedef struct Resolution {
    Inst *call;
    FunctionList bodies;
} Resolution;

static void call_body(Pass *pass, Inst *call, Function *body) {
    pipeline_state(pass, body)->is_expected = true;
    Builder builder = builder_before(call);
    uint32_t open_count = call->operand_count - 1;
    ValueList captures = {0};
    for (uint32_t i = open_count; i < body->parameters.count; i++) {
        Inst *capture =
            build(&builder, OP_CLOSURE_CAPTURE, body->parameters.items[i]->type, VALUES(ir_operand(call, 0)));
        capture->function = body;
        capture->index = i - open_count;
        VECTOR_PUSH(pass->scratch, &captures, capture->result);
    }
    direct_call_body(pass, call, (Target){body, {0}, captures});
}

static void resolve(Pass *pass, Resolution resolution) {
    Inst *call = resolution.call;
    for (uint32_t i = 0; i + 1 < resolution.bodies.count; i++) {
        Builder builder = builder_before(call);
        Inst *test =
            build(&builder, OP_CLOSURE_IS, type_known(pass->types, KNOWN_BOOL), VALUES(ir_operand(call, 0)));
        test->function = resolution.bodies.items[i];
        call_body(pass, call_duplicate_under(pass, call, test->result), test->function);
    }
    call_body(pass, call, VECTOR_LAST(&resolution.bodies));
    pass_count(pass, resolution.bodies.count == 1 ? "calls with one body" : "calls with a few bodies", 1);
}

void resolve_closure_sets(Pass *pass) {
    FlowSets *sets = NULL;
    VECTOR(Resolution) resolutions = {0};
    FOR_EACH (function, pass->module->reachable) {
        InstList calls = call_collect(pass, function);
        FOR_EACH (call, calls) {
            if (call->callee != CALLEE_CLOSURE)
                continue;
            sets = sets ? sets : flow_sets_analyze(pass);
            FunctionList bodies = flow_sets_bodies(sets, ir_operand(call, 0));
            if (bodies.count && bodies.count <= MOST_BODIES)
                VECTOR_PUSH(pass->scratch, &resolutions, (Resolution){call, bodies});
        }
    }
    FOR_EACH (resolution, resolutions) {
        pipeline_reopen(pass, resolution.call->block->function);
        resolve(pass, resolution);
    }
}
