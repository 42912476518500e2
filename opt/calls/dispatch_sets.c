/* dispatch_sets.c: the pass `dispatch-sets`. Where the whole program has few types that a class method or an
 * existential can meet, tests for each and calls its code directly. */
#include "opt/calls/call.h"
#include "opt/calls/devirtualize.h"
#include "opt/pipeline/pipeline.h"

enum { MOST_CANDIDATES = 6, LARGEST_GUARDED_METHOD = 40 };

/* The types that the program puts in existentials. */
typedef struct Erasures {
    TypeList types;
    bool is_complete;
} Erasures;

static const Type *find_existential(void *found, const Type *part) {
    *(bool *)found |= part->kind == TYPE_EXISTENTIAL || part->kind == TYPE_PARAMETER;
    return NULL;
}

/* A cast can fill an existential with a type that it found inside an optional, a collection or an object. */
static bool may_erase(Pass *pass, const Inst *cast) {
    bool found = false;
    type_rewrite(pass->types, cast->result->type, find_existential, &found);
    return found;
}

static Erasures find_erasures(Pass *pass) {
    Erasures erasures = {.is_complete = true};
    Map seen = {0};
    FOR_EACH (function, pass->module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            const Type *held = inst->opcode == OP_INIT_EXISTENTIAL ? ir_operand(inst, 0)->type : NULL;
            if (held && type_is_concrete(held) && map_add(pass->scratch, &seen, held))
                VECTOR_PUSH(pass->scratch, &erasures.types, held);
            if ((held && !type_is_concrete(held)) ||
                (inst->opcode == OP_CHECKED_CAST && may_erase(pass, inst)))
                erasures.is_complete = false;
        }
    }
    return erasures;
}

static bool fits(Pass *pass, const Type *type, const Type *existential) {
    FOR_EACH (protocol, existential->protocols)
        if (!type_conforms(pass->types, NULL, type, protocol))
            return false;
    FOR_EACH (binding, existential->elements)
        if (type_specialize(pass->types, type_member(pass->types, type, binding.label), (TypeList){0},
                            NULL) != binding.type)
            return false;
    return !existential->base ||
           (type_is_class(type) && type_ancestor(pass->types, type, existential->base->nominal));
}

static void open_as(Pass *pass, Inst *call, const Type *type) {
    Value *existential = ir_operand(call, call->index);
    Builder builder = builder_before(call);
    const Type *opened = existential->type->kind == TYPE_ADDRESS ? type_address(pass->types, type) : type;
    devirtualize_open(pass, call, build_value(&builder, OP_EXISTENTIAL_VALUE, opened, VALUES(existential)));
}

static Value *test_existential(Pass *pass, Inst *call, const Type *type) {
    Builder builder = builder_before(call);
    Inst *test = build(&builder, OP_EXISTENTIAL_IS, type_known(pass->types, KNOWN_BOOL),
                       VALUES(ir_operand(call, call->index)));
    VECTOR_PUSH(pass->module->arena, &test->substitutions, type);
    return test->result;
}

static bool expand_open(Pass *pass, Inst *call, Erasures erasures) {
    const Type *existential = ir_operand(call, call->index)->type;
    existential = existential->kind == TYPE_ADDRESS ? existential->base : existential;
    if (existential->kind != TYPE_EXISTENTIAL || !type_is_concrete(existential))
        return false;
    bool is_closed = erasures.is_complete && !existential->base;
    TypeList candidates = {0};
    FOR_EACH (type, erasures.types) {
        if (type_is_class(type) && !type->nominal->is_final)
            is_closed = is_closed && !fits(pass, type, existential) && existential->protocols.count;
        else if (fits(pass, type, existential))
            VECTOR_PUSH(pass->scratch, &candidates, type);
    }
    uint32_t guarded = candidates.count - is_closed;
    if (!candidates.count || candidates.count > MOST_CANDIDATES ||
        (guarded && call->opcode == OP_BEGIN_APPLY))
        return false;
    for (uint32_t i = 0; i < guarded; i++)
        open_as(pass, call_duplicate_under(pass, call, test_existential(pass, call, candidates.items[i])),
                candidates.items[i]);
    if (is_closed)
        open_as(pass, call, VECTOR_LAST(&candidates));
    return true;
}

typedef VECTOR(DispatchEntry) EntryList;

/* Empty if one of them is generic. */
static EntryList find_overrides(Pass *pass, const Inst *call) {
    const Type *base = call->substitutions.items[0];
    EntryList entries = {0};
    FOR_EACH (entry, pass->module->dispatch) {
        const Type *ancestor =
            entry.method == call->method ? type_ancestor(pass->types, entry.type, base->nominal) : NULL;
        if (ancestor && entry.implementation.function->signature)
            return (EntryList){0};
        if (ancestor && (ancestor == base || !type_is_concrete(ancestor)))
            VECTOR_PUSH(pass->scratch, &entries, entry);
    }
    return entries;
}

static Value *test_class(Pass *pass, Inst *call, const Type *type) {
    Builder builder = builder_before(call);
    Value *receiver = ir_operand(call, 0);
    Value *dynamic = receiver->type->kind == TYPE_METATYPE
                         ? receiver
                         : build_value(&builder, OP_DYNAMIC_TYPE, type_metatype(pass->types, receiver->type),
                                       VALUES(receiver));
    Value *wanted = build_value(&builder, OP_METATYPE, type_metatype(pass->types, type), NO_VALUES);
    return build_value(&builder, OP_EQUAL, type_known(pass->types, KNOWN_BOOL),
                       VALUES(dynamic, build_retype(&builder, wanted, dynamic->type)));
}

static void call_entry(Pass *pass, Inst *call, DispatchEntry entry) {
    call_redirect(pass, call, (Target){entry.implementation.function, {0}, ir_operands(pass->scratch, call)});
}

/* The first class's method needs no test, and serves all the classes that inherit it. */
static bool expand_class_method(Pass *pass, Inst *call) {
    const Type *base = call->substitutions.items[0];
    EntryList entries =
        type_is_concrete(base) && type_is_class(base) ? find_overrides(pass, call) : (EntryList){0};
    if (!entries.count)
        return false;
    DispatchEntry usual = entries.items[0];
    FOR_EACH (entry, entries)
        usual = entry.type == base ? entry : usual;
    EntryList others = {0};
    FOR_EACH (entry, entries) {
        if (entry.implementation.function == usual.implementation.function)
            continue;
        if (!type_is_concrete(entry.type) ||
            pipeline_state(pass, entry.implementation.function)->cost > LARGEST_GUARDED_METHOD)
            return false;
        VECTOR_PUSH(pass->scratch, &others, entry);
    }
    if (others.count >= MOST_CANDIDATES || (others.count && call->opcode == OP_BEGIN_APPLY))
        return false;
    FOR_EACH (entry, others)
        call_entry(pass, call_duplicate_under(pass, call, test_class(pass, call, entry.type)), entry);
    call_entry(pass, call, usual);
    return true;
}

void resolve_dispatch_sets(Pass *pass) {
    Erasures erasures = find_erasures(pass);
    FOR_EACH (function, pass->module->reachable) {
        InstList calls = call_collect(pass, function);
        FOR_EACH (call, calls)
            if ((call->callee == CALLEE_OPEN && expand_open(pass, call, erasures)) ||
                (call->callee == CALLEE_CLASS && expand_class_method(pass, call)))
                pipeline_reopen(pass, function);
    }
}
