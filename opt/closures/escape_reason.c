/* escape_reason.c: a breadth-first search for the nearest use that keeps a value, and its wording. */
#include "opt/closures/escape_reason.h"

#include "opt/calls/call.h"

/* The value, or something that holds it, and the user's code that handed it there. */
typedef struct Holder {
    const Value *value;
    const Inst *call; /* through which the search entered this function; NULL in the first */
    const struct Holder *caller;
} Holder;

typedef struct Search {
    Pass *pass;
    Arena arena;
    Map seen;
    VECTOR(const Holder *) holders;
} Search;

static void add_holder(Search *search, Holder holder) {
    if (holder.value && !type_is_trivial(search->pass->types, ir_pointee(holder.value->type)) &&
        map_add(&search->arena, &search->seen, holder.value))
        VECTOR_PUSH(&search->arena, &search->holders, arena_copy(&search->arena, &holder, sizeof holder));
}

static void pass_on(Search *search, const Holder *holder, const Value *value) {
    add_holder(search, (Holder){value, holder->call, holder->caller});
}

static const char *field_name(Pass *pass, const Type *owner, uint32_t index) {
    return arena_format(pass->module->arena, "%s.%s", owner->nominal->name,
                        nominal_fields(pass->types, owner->nominal).items[index].name);
}

/* NULL if the address is in a stack slot, which then becomes a holder. */
static const char *describe_store(Search *search, const Holder *holder, const Value *address) {
    Pass *pass = search->pass;
    const Inst *inst = address->inst;
    if (!inst)
        return "it is stored through an inout parameter";
    switch (inst->opcode) {
    case OP_ALLOC_STACK: pass_on(search, holder, address); return NULL;
    case OP_FIELD_ADDR:
    case OP_ENUM_PAYLOAD_ADDR: return describe_store(search, holder, ir_operand(inst, 0));
    case OP_REF_FIELD_ADDR:
        return arena_format(pass->module->arena, "it is stored in the property '%s'",
                            field_name(pass, ir_operand(inst, 0)->type, inst->index));
    case OP_GLOBAL_ADDR:
        return arena_format(pass->module->arena, "it is stored in the global '%s'", inst->global->name);
    case OP_PROJECT_BOX: return "it is stored in a variable that a closure captures";
    case OP_BUFFER_ELEMENT_ADDR: return "it is stored in a collection";
    default: return "it is stored";
    }
}

static const char *describe_call(Search *search, const Holder *holder, const Use *use) {
    const Inst *call = use->user;
    if (call->callee == CALLEE_CLOSURE && ir_use_index(use) == 0)
        return NULL;
    if (!call_is_direct(call))
        return "it is passed to a function that is only known at run time";
    const Function *callee = call->function;
    if (callee->entry)
        add_holder(search, (Holder){callee->parameters.items[ir_use_index(use)], call, holder});
    return NULL;
}

static const char *describe_return(Search *search, const Holder *holder, const Function *function) {
    if (!holder->call)
        return arena_format(search->pass->module->arena, "it is returned from %s",
                            pass_title_of(search->pass, function));
    pass_on(search, holder->caller, call_result(holder->call));
    return NULL;
}

/* How this use keeps the value. If it does not, whatever holds the value afterwards is searched later. */
static const char *describe_use(Search *search, const Holder *holder, const Use *use) {
    Pass *pass = search->pass;
    const Inst *user = use->user;
    if (ir_is_call(user))
        return describe_call(search, holder, use);
    switch (user->opcode) {
    case OP_RETURN: return describe_return(search, holder, user->block->function);
    case OP_THROW: return "it is thrown";
    case OP_STORE: return ir_use_index(use) == 0 ? describe_store(search, holder, ir_operand(user, 1)) : NULL;
    case OP_BR: pass_on(search, holder, user->successors[0]->arguments.items[ir_use_index(use)]); return NULL;
    case OP_INIT_EXISTENTIAL: return "it is put in an existential";
    case OP_ALLOC_BOX:
    case OP_PARTIAL_APPLY:
        if (user->flags & INST_ON_STACK)
            break;
        return user->opcode == OP_ALLOC_BOX ? "it is put in a captured variable that is left on the heap"
                                            : "it is captured by a closure that is left on the heap";
    case OP_ENUM:
        if (!nominal_fields(pass->types, user->result->type->nominal).items[user->index].is_indirect)
            break;
        return arena_format(pass->module->arena, "it is put in the indirect case '%s'",
                            field_name(pass, user->result->type, user->index));
    default: break;
    }
    pass_on(search, holder, user->result);
    return NULL;
}

/* What happens inside the library is told at the user's call of it. */
static EscapeReason locate(Pass *pass, const Holder *holder, const Inst *keeper, const char *text) {
    const Site *place = site_in_user_code(pass->module, keeper->site);
    for (; !place && holder->call; holder = holder->caller)
        place = site_in_user_code(pass->module, holder->call->site);
    return (EscapeReason){text, place ? place->span : (Span){0}};
}

static EscapeReason search_holders(Search *search) {
    for (uint32_t i = 0; i < search->holders.count; i++) {
        const Holder *holder = search->holders.items[i];
        FOR_USES (use, holder->value) {
            const char *text = describe_use(search, holder, use);
            if (text)
                return locate(search->pass, holder, use->user, text);
        }
    }
    return (EscapeReason){0};
}

EscapeReason escape_reason_find(Pass *pass, const Value *value) {
    Search search = {.pass = pass};
    add_holder(&search, (Holder){.value = value});
    EscapeReason reason = search_holders(&search);
    arena_free(&search.arena);
    return reason;
}
