/* remarks.c: one remark on each of the user's closures, from what the passes did to it and what is left of
 * it.
 *
 * Cloning and inlining make many functions of one closure, so a closure is known by its place in the source.
 */
#include "opt/closures/remarks.h"

#include "opt/calls/call.h"
#include "opt/closures/escape_reason.h"

#include <string.h>

enum { MOST_NAMES_SHOWN = 3 };

typedef VECTOR(const char *) Names;

/* The dearest form in which a closure is left. */
typedef enum Remnant { REMNANT_NONE, REMNANT_NO_CONTEXT, REMNANT_ON_STACK, REMNANT_ON_HEAP } Remnant;

typedef struct Fate {
    Span span;
    bool is_in_braces; /* not an autoclosure, or a named function used as a value */
    Names specialized_into;
    Names inlined_into;
    Names called_from;
    Remark refusal; /* the first time that it was not specialized */
    Remnant remnant;
    EscapeReason escape;
} Fate;

typedef struct Fates {
    Map by_start;
    VECTOR(Fate *) all;
} Fates;

/* ---- What happens to a closure ---- */

/* NULL if nobody asks about this function. */
static Fate *fate_of(Pass *pass, const Function *body) {
    Module *module = pass->module;
    if (!pass->options->collects_remarks || !source_is_users(module->sources, body->span))
        return NULL;
    if (!pass->fates)
        pass->fates = ARENA_NEW(module->arena, Fates);
    const void *key = (const void *)(uintptr_t)body->span.start;
    Fate *fate = map_get(&pass->fates->by_start, key);
    if (!fate) {
        fate = arena_copy(module->arena, &(Fate){.span = body->span}, sizeof *fate);
        map_put(module->arena, &pass->fates->by_start, key, fate);
        VECTOR_PUSH(module->arena, &pass->fates->all, fate);
    }
    const SourceFile *file = source_file_at(module->sources, body->span);
    fate->is_in_braces |=
        (body->flags & FUNCTION_CLOSURE) && file->text[body->span.start - file->base] == '{';
    return fate;
}

static bool has_name(Names names, const char *name) {
    FOR_EACH (known, names)
        if (strcmp(known, name) == 0)
            return true;
    return false;
}

static void add_name(Pass *pass, Names *names, const Function *function) {
    const char *name = pass_title_of(pass, function);
    if (names->count <= MOST_NAMES_SHOWN && !has_name(*names, name))
        VECTOR_PUSH(pass->module->arena, names, name);
}

void remark_closure_inlined(Pass *pass, const Inst *call) {
    Fate *fate = fate_of(pass, call->function);
    if (fate && call->block->function->span.start != fate->span.start)
        add_name(pass, &fate->inlined_into, call->block->function);
}

static Span place_of(const Pass *pass, const Inst *inst) {
    const Site *site = site_in_user_code(pass->module, inst->site);
    return site ? site->span : (Span){0};
}

void remark_closure_specialized(Pass *pass, const Function *body, const Inst *user, const char *reason) {
    Fate *fate = fate_of(pass, body);
    if (fate && !reason && user->function->span.start != fate->span.start) {
        add_name(pass, &fate->specialized_into, user->function);
    } else if (fate && reason && !fate->refusal.message) {
        const char *message = arena_format(pass->module->arena, "closure is not specialized into %s",
                                           pass_title_of(pass, user->function));
        fate->refusal =
            (Remark){REMARK_CLOSURE, true, NULL, fate->span, message, place_of(pass, user), reason};
    }
}

/* ---- What is left of it ---- */

static EscapeReason reason_for_heap(Pass *pass, const Inst *allocation) {
    EscapeReason reason = escape_reason_find(pass, allocation->result);
    if (reason.text)
        return reason;
    if (pass->options->disabled & optimizer_passes_named("closures"))
        return (EscapeReason){.text =
                                  "it does not escape, but passes of the group 'closures' are turned off"};
    return (EscapeReason){.text = "the optimizer could not show that it dies before its function returns"};
}

static void note_value(Pass *pass, Fate *fate, const Inst *closure) {
    Remnant remnant = closure->opcode == OP_THIN_TO_THICK ? REMNANT_NO_CONTEXT
                      : closure->flags & INST_ON_STACK    ? REMNANT_ON_STACK
                                                          : REMNANT_ON_HEAP;
    if (remnant > fate->remnant)
        fate->remnant = remnant;
    if (remnant == REMNANT_ON_HEAP && !fate->escape.span.start)
        fate->escape = reason_for_heap(pass, closure);
}

static void remark_box(Pass *pass, const Inst *box) {
    if ((box->flags & INST_ON_STACK) || !box->site ||
        !source_is_users(pass->module->sources, box->site->span))
        return;
    EscapeReason reason = reason_for_heap(pass, box);
    pass_remark(pass, (Remark){REMARK_CLOSURE, true, NULL, box->site->span,
                               "captured variable is left on the heap", reason.span, reason.text});
}

static void note_remnant(Pass *pass, const Inst *inst) {
    bool makes_closure = inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK;
    Fate *fate = makes_closure || call_is_direct(inst) ? fate_of(pass, inst->function) : NULL;
    if (fate && makes_closure)
        note_value(pass, fate, inst);
    else if (fate)
        add_name(pass, &fate->called_from, inst->block->function);
    else if (inst->opcode == OP_ALLOC_BOX)
        remark_box(pass, inst);
}

/* ---- The wording ---- */

static const char *list_names(Arena *arena, Names names) {
    const char *list = names.items[0];
    for (uint32_t i = 1; i < names.count; i++)
        list = arena_format(arena, "%s%s%s", list, i + 1 < names.count ? ", " : " and ",
                            i < MOST_NAMES_SHOWN ? names.items[i] : "others");
    return list;
}

static bool are_among(Names names, Names others) {
    FOR_EACH (name, names)
        if (!has_name(others, name))
            return false;
    return true;
}

static void add_clause(Arena *arena, const char **sentence, const char *verb, Names names) {
    if (names.count)
        *sentence = arena_format(arena, "%s%s%s %s", *sentence, **sentence ? ", and " : "", verb,
                                 list_names(arena, names));
}

/* Empty if no call of the closure was resolved. */
static const char *describe_calls(Arena *arena, const Fate *fate) {
    const char *sentence = "";
    add_clause(arena, &sentence, "specialized into", fate->specialized_into);
    if (fate->inlined_into.count && are_among(fate->inlined_into, fate->specialized_into))
        sentence = arena_format(arena, "%s, and inlined there", sentence);
    else
        add_clause(arena, &sentence, "inlined into", fate->inlined_into);
    add_clause(arena, &sentence, "called directly from", fate->called_from);
    return sentence;
}

static const char *describe_fate(Arena *arena, const Fate *fate) {
    static const char *const REMNANTS[] = {
        [REMNANT_NO_CONTEXT] = "stays a value but needs no allocation",
        [REMNANT_ON_STACK] = "is on the stack",
        [REMNANT_ON_HEAP] = "is left on the heap",
    };
    const char *calls = describe_calls(arena, fate);
    if (fate->remnant == REMNANT_NONE)
        return *calls ? arena_format(arena, "is %s", calls) : "is removed, as nothing that runs calls it";
    if (!fate->is_in_braces)
        return REMNANTS[fate->remnant];
    return arena_format(arena, "%s; its code is %s", REMNANTS[fate->remnant],
                        *calls ? calls : "only called indirectly");
}

static void remark_fate(Pass *pass, const Fate *fate) {
    Arena *arena = pass->module->arena;
    bool is_on_heap = fate->remnant == REMNANT_ON_HEAP;
    if (!fate->is_in_braces && !is_on_heap)
        return;
    const char *message = arena_format(arena, "%s %s", fate->is_in_braces ? "closure" : "function value",
                                       describe_fate(arena, fate));
    pass_remark(pass, (Remark){REMARK_CLOSURE, is_on_heap, NULL, fate->span, message, fate->escape.span,
                               fate->escape.text});
    if (fate->remnant != REMNANT_NONE && fate->refusal.message)
        pass_remark(pass, fate->refusal);
}

void remark_remaining_closures(Pass *pass) {
    if (!pass->options->collects_remarks)
        return;
    FOR_EACH (function, pass->module->functions)
        if (function->flags & FUNCTION_CLOSURE)
            fate_of(pass, function);
    FOR_EACH (function, pass->module->reachable)
        FOR_FUNCTION_INSTS (inst, function)
            note_remnant(pass, inst);
    if (pass->fates)
        FOR_EACH (fate, pass->fates->all)
            remark_fate(pass, fate);
}
