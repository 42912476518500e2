/* remarks.c: words the reason for a copy in terms of the user's program. */
#include "opt/arc/remarks.h"

#include <string.h>

static const char *fate_of(Pass *pass, const Inst *consumer) {
    switch (consumer->opcode) {
    case OP_STORE: return "it is stored";
    case OP_RETURN: return "it is returned";
    case OP_THROW: return "it is thrown";
    case OP_PARTIAL_APPLY:
    case OP_ALLOC_BOX: return "a closure captures it";
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE: return "it is changed, which copies its elements";
    case OP_BR: return "it is assigned to a variable";
    case OP_DESTRUCTURE:
    case OP_TAKE_PAYLOAD: return "a part of it is kept";
    default:
        if (ir_is_call(consumer) && consumer->function->source_name)
            return arena_format(pass->module->arena, "%s takes it over",
                                pass_title_of(pass, consumer->function));
        return "it becomes part of another value";
    }
}

static const Inst *consumer_of(const Value *copy) {
    FOR_USES (use, copy)
        if (use->user->opcode != OP_DESTROY_VALUE && ir_use_consumes(use))
            return use->user;
    return NULL;
}

const char *remarks_subject(Pass *pass, const Type *type) {
    Arena *arena = pass->module->arena;
    const Type *wrapped = type_wrapped(pass->types, type);
    switch (type_builtin(wrapped ? wrapped : type)) {
    case BUILTIN_BUFFER: return "a collection's storage";
    case BUILTIN_BOX: return "a captured variable";
    case BUILTIN_REFERENCE: return "a string's storage";
    default: return arena_format(arena, "a value of type '%s'", type_text(pass->types, type));
    }
}

static void explain(Pass *pass, const Inst *copy, const Site *site, const Inst *obstacle) {
    Arena *arena = pass->module->arena;
    const Inst *consumer = consumer_of(copy->result);
    const char *reason = "it is used after what held it may be gone";
    if (consumer)
        reason = arena_format(arena, "%s, and its source keeps it too", fate_of(pass, consumer));
    else if (obstacle)
        reason = "the variable it is read from may change while it is in use";
    Remark remark = {.kind = REMARK_RETAIN, .is_missed = true, .span = site->span};
    remark.message =
        arena_format(arena, "%s is retained: %s", remarks_subject(pass, copy->result->type), reason);
    const Site *cause = obstacle && !consumer ? site_in_user_code(pass->module, obstacle->site) : NULL;
    if (cause) {
        remark.cause_span = cause->span;
        remark.cause = "this may change it";
    }
    pass_remark(pass, remark);
}

bool remarks_is_copy(const Inst *inst) {
    return (inst->opcode == OP_COPY_VALUE || (inst->opcode == OP_LOAD && !(inst->flags & INST_TAKE))) &&
           inst->result->ownership == OWNERSHIP_OWNED;
}

void remarks_explain_copies(Pass *pass, const Function *function, const Map *obstacles) {
    if (!pass->options->collects_remarks)
        return;
    FOR_FUNCTION_INSTS (inst, function) {
        const Site *site = remarks_is_copy(inst) ? site_in_user_code(pass->module, inst->site) : NULL;
        if (site)
            explain(pass, inst, site, map_get(obstacles, inst->result));
    }
}

static const void *key_of(Span span) {
    return (const void *)((uintptr_t)span.start + 1);
}

static Map retains_by_position(Pass *pass, Arena *arena, InstList *retains) {
    Map positions = {0};
    FOR_EACH (function, pass->module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            const Site *site = site_in_user_code(pass->module, inst->site);
            bool retains_value = inst->opcode == OP_RETAIN_VALUE;
            if (site && (retains_value || (inst->opcode == OP_COPY_ADDR && !(inst->flags & INST_TAKE))) &&
                map_add(arena, &positions, key_of(site->span)) && retains_value)
                VECTOR_PUSH(arena, retains, inst);
        }
    }
    return positions;
}

void remarks_revise_retains(Pass *pass) {
    if (!pass->options->collects_remarks || !pass_is_enabled(pass, "semantic-arc"))
        return;
    Arena arena = {0};
    InstList retains = {0};
    Map remaining = retains_by_position(pass, &arena, &retains);
    Map explained = {0};
    uint32_t kept = 0;
    FOR_EACH (remark, pass->report->remarks) {
        bool is_reason = remark.is_missed && strcmp(remark.pass, "semantic-arc") == 0;
        if (is_reason)
            map_add(&arena, &explained, key_of(remark.span));
        if (!is_reason || map_get(&remaining, key_of(remark.span)))
            pass->report->remarks.items[kept++] = remark;
    }
    pass->report->remarks.count = kept;
    FOR_EACH (retain, retains) {
        Remark remark = {.kind = REMARK_RETAIN, .is_missed = true, .pass = "epilogue-arc"};
        remark.span = site_in_user_code(pass->module, retain->site)->span;
        remark.message =
            arena_format(pass->module->arena, "%s is retained: the call lends it, and it is kept",
                         remarks_subject(pass, ir_operand(retain, 0)->type));
        if (!map_get(&explained, key_of(remark.span)))
            pass_remark(pass, remark);
    }
    arena_free(&arena);
}
