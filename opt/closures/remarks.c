/* remarks.c: the fate of each closure, in the user's terms. */
#include "opt/closures/remarks.h"

#include "opt/calls/call.h"

enum { MOST_STEPS_TO_ESCAPE = 8 };

static bool is_wanted(const Pass *pass, const Function *body) {
    return pass->options->collects_remarks && body->flags & FUNCTION_CLOSURE &&
           source_is_users(pass->module->sources, body->span);
}

static Span place_of(const Pass *pass, const Inst *inst) {
    const Site *site = site_in_user_code(pass->module, inst->site);
    return site ? site->span : (Span){0};
}

static const char *host_of(const Inst *inst) {
    return inst->block->function->source_name;
}

static void say(Pass *pass, const Function *body, const char *message) {
    pass_remark(pass, (Remark){.kind = REMARK_CLOSURE, .span = body->span, .message = message});
}

static void regret(Pass *pass, const Function *body, const char *message, const Inst *where,
                   const char *cause) {
    pass_remark(pass,
                (Remark){REMARK_CLOSURE, true, NULL, body->span, message, place_of(pass, where), cause});
}

void remark_closure_inlined(Pass *pass, const Inst *call) {
    if (is_wanted(pass, call->function))
        say(pass, call->function,
            arena_format(pass->module->arena, "closure inlined into '%s'", host_of(call)));
}

void remark_closure_specialized(Pass *pass, const Function *body, const Inst *user, const char *reason) {
    if (!is_wanted(pass, body))
        return;
    const char *message =
        arena_format(pass->module->arena, "closure %s into '%s'", reason ? "not specialized" : "specialized",
                     user->function->source_name);
    if (reason)
        regret(pass, body, message, user, reason);
    else
        say(pass, body, message);
}

static const char *escape_by(Pass *pass, const Inst *user) {
    if (call_is_direct(user))
        return arena_format(pass->module->arena, "it is passed to '%s', which may keep it",
                            user->function->source_name);
    switch (user->opcode) {
    case OP_RETURN: return "it is returned";
    case OP_THROW: return "it is thrown";
    case OP_STORE: return "it is stored";
    case OP_ALLOC_BOX: return "it is put in a variable that a closure captures";
    case OP_PARTIAL_APPLY: return "another closure captures it";
    case OP_INIT_EXISTENTIAL: return "it is put in an existential";
    default: return ir_is_call(user) ? "it is passed to a function that is only known at run time" : NULL;
    }
}

/* The first use, of the value or of what holds it, that lets it outlive its function. */
static const Inst *find_escape(Pass *pass, const Value *value, uint32_t steps) {
    FOR_USES (use, value) {
        const Inst *user = use->user;
        if (ir_is_call(user) && user->callee == CALLEE_CLOSURE && ir_use_index(use) == 0)
            continue;
        if (escape_by(pass, user))
            return user;
        const Value *holder =
            user->opcode == OP_BR ? user->successors[0]->arguments.items[ir_use_index(use)] : user->result;
        const Inst *escape =
            holder && steps < MOST_STEPS_TO_ESCAPE ? find_escape(pass, holder, steps + 1) : NULL;
        if (escape)
            return escape;
    }
    return NULL;
}

static void remark_context(Pass *pass, const Inst *closure) {
    if (closure->flags & INST_ON_STACK) {
        say(pass, closure->function, "closure is called indirectly; its captures are on the stack");
        return;
    }
    const Inst *escape = find_escape(pass, closure->result, 0);
    regret(pass, closure->function, "closure is left on the heap", escape ? escape : closure,
           escape ? escape_by(pass, escape) : "it may outlive the place where it is made");
}

void remark_remaining_closures(Pass *pass) {
    if (!pass->options->collects_remarks)
        return;
    FOR_EACH (function, pass->module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            if (inst->opcode == OP_PARTIAL_APPLY && is_wanted(pass, inst->function))
                remark_context(pass, inst);
            else if (inst->opcode == OP_THIN_TO_THICK && is_wanted(pass, inst->function))
                say(pass, inst->function,
                    "closure stays a value, but captures nothing and so allocates nothing");
            else if (call_is_direct(inst) && is_wanted(pass, inst->function))
                say(pass, inst->function,
                    arena_format(pass->module->arena, "closure called directly from '%s'", host_of(inst)));
        }
    }
}
