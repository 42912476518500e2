/* dispatch_sets.c: the pass `dispatch-sets`. Where the whole program has few types that a class method or an
 * existential can meet, tests for each and calls its code directly. */
#include "opt/calls/call.h"
#include "opt/calls/devirtualize.h"
#include "opt/calls/type_sets.h"
#include "opt/pipeline/pipeline.h"

#include <string.h>

/* Generic code that is left to dispatch runs unspecialized, so a longer chain pays for it. */
enum { MOST_METHODS = 6, MOST_GENERIC_TARGETS = 16, LARGEST_GUARDED_METHOD = 40 };

static Inst *duplicate_for(Pass *pass, Inst *call, Value *subject, const Type *type) {
    return call_duplicate_under(pass, call, type_sets_build_test(pass, builder_before(call), subject, type));
}

static void open_as(Pass *pass, Inst *call, const Type *type) {
    devirtualize_open(pass, call,
                      type_sets_build_held(pass, builder_before(call), ir_operand(call, call->index), type));
}

static bool expand_open(Pass *pass, Inst *call, TypeSet erased) {
    Value *subject = ir_operand(call, call->index);
    const Type *existential = subject->type->kind == TYPE_ADDRESS ? subject->type->base : subject->type;
    if (existential->kind != TYPE_EXISTENTIAL || !type_is_concrete(existential))
        return false;
    TypeSet held = type_sets_held_by(pass, erased, existential);
    uint32_t guarded = held.types.count - held.is_closed;
    if (!held.types.count || held.types.count > MOST_GENERIC_TARGETS ||
        (guarded && call->opcode == OP_BEGIN_APPLY))
        return false;
    for (uint32_t i = 0; i < guarded; i++)
        open_as(pass, duplicate_for(pass, call, subject, held.types.items[i]), held.types.items[i]);
    if (held.is_closed)
        open_as(pass, call, VECTOR_LAST(&held.types));
    return true;
}

typedef VECTOR(DispatchEntry) EntryList;

static EntryList find_overrides(Pass *pass, const Inst *call) {
    const Type *base = call->substitutions.items[0];
    EntryList entries = {0};
    FOR_EACH (entry, pass->module->dispatch) {
        const Type *ancestor =
            entry.method == call->method ? type_ancestor(pass->types, entry.type, base->nominal) : NULL;
        if (ancestor && (ancestor == base || !type_is_concrete(ancestor)))
            VECTOR_PUSH(pass->scratch, &entries, entry);
    }
    return entries;
}

static Target target_of(Pass *pass, const Inst *call, DispatchEntry entry) {
    Target target = {entry.implementation.function, {0}, ir_operands(pass->scratch, call)};
    if (target.function->signature)
        target.substitutions = devirtualize_substitutions(pass, call, entry.implementation, entry.type);
    return target;
}

static bool is_same_target(Target a, Target b) {
    size_t size = a.substitutions.count * sizeof(const Type *);
    return a.function == b.function && (!size || !memcmp(a.substitutions.items, b.substitutions.items, size));
}

/* The back end's switch serves as well as a chain, unless a target can then be inlined or specialized. */
static bool is_worth_testing(Pass *pass, const Inst *call, EntryList others) {
    if (others.count && call->opcode == OP_BEGIN_APPLY)
        return false;
    if (call->method->own_parameter_count)
        return others.count < MOST_GENERIC_TARGETS;
    FOR_EACH (entry, others)
        if (pipeline_state(pass, entry.implementation.function)->cost > LARGEST_GUARDED_METHOD)
            return false;
    return others.count < MOST_METHODS;
}

/* The first class's method needs no test, and serves all the classes that inherit it. */
static bool expand_class_method(Pass *pass, Inst *call) {
    const Type *base = call->substitutions.items[0];
    EntryList entries =
        type_is_concrete(base) && type_is_class(base) ? find_overrides(pass, call) : (EntryList){0};
    if (!entries.count)
        return false;
    DispatchEntry first = entries.items[0];
    FOR_EACH (entry, entries) {
        if (!type_is_concrete(entry.type) && entry.implementation.function->signature)
            return false;
        first = entry.type == base ? entry : first;
    }
    Target usual = target_of(pass, call, first);
    EntryList others = {0};
    FOR_EACH (entry, entries) {
        if (is_same_target(target_of(pass, call, entry), usual))
            continue;
        if (!type_is_concrete(entry.type))
            return false;
        VECTOR_PUSH(pass->scratch, &others, entry);
    }
    if (!is_worth_testing(pass, call, others))
        return false;
    FOR_EACH (entry, others)
        call_redirect(pass, duplicate_for(pass, call, ir_operand(call, 0), entry.type),
                      target_of(pass, call, entry));
    call_redirect(pass, call, usual);
    return true;
}

void resolve_dispatch_sets(Pass *pass) {
    TypeSet erased = type_sets_erased(pass);
    FOR_EACH (function, pass->module->reachable) {
        InstList calls = call_collect(pass, function);
        FOR_EACH (call, calls)
            if ((call->callee == CALLEE_OPEN && expand_open(pass, call, erased)) ||
                (call->callee == CALLEE_CLASS && expand_class_method(pass, call)))
                pipeline_reopen(pass, function);
    }
}
