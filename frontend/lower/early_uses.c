/* early_uses.c: makes it a trap for a function to use a top-level variable before that variable's line has
 * run.
 *
 * The variable is all zeros until then. That is a value if it is a number, a string or an optional, and
 * scripts may rely on it. Any other gets a flag, but only if the direct calls of an earlier line can reach
 * it. */
#include "frontend/lower/functions.h"

#include <string.h>

typedef struct Search {
    Lowering *lowering;
    Arena *arena;
    Map first_reached; /* function or global -> the least position on the top level that reaches it, plus one
                        */
    VECTOR(Function *) waiting;
} Search;

static bool reach(Search *search, const void *symbol, uint32_t position) {
    uintptr_t known = (uintptr_t)map_get(&search->first_reached, symbol);
    if (known && known <= position + 1)
        return false;
    map_put(search->arena, &search->first_reached, symbol, (void *)(uintptr_t)(position + 1));
    return true;
}

static void reach_callee(Search *search, const Inst *inst, uint32_t position) {
    bool is_call = inst->opcode == OP_APPLY || inst->opcode == OP_TRY_APPLY || inst->opcode == OP_BEGIN_APPLY;
    Function *callee = NULL;
    if (inst->opcode == OP_GLOBAL_INIT)
        callee = inst->global->initializer;
    else if (is_call ? inst->callee == CALLEE_DIRECT
                     : inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK)
        callee = inst->function;
    if (callee && callee->entry && reach(search, callee, position))
        VECTOR_PUSH(search->arena, &search->waiting, callee);
}

static void follow_calls(Search *search) {
    FOR_FUNCTION_INSTS (origin, search->lowering->module->main) {
        uint32_t position = origin->site->span.start;
        reach_callee(search, origin, position);
        while (search->waiting.count) {
            Function *function = VECTOR_POP(&search->waiting);
            FOR_FUNCTION_INSTS (inst, function) {
                reach_callee(search, inst, position);
                if (inst->opcode == OP_GLOBAL_ADDR)
                    reach(search, inst->global, position);
            }
        }
    }
}

static bool is_assigned_through(const Value *address) {
    FOR_USES (use, address)
        if (use->user->opcode == OP_STORE)
            return true;
    return false;
}

static void guard_use(Lowering *lowering, Inst *inst, Global *flag) {
    Builder builder = builder_before(inst);
    Inst *address = build(&builder, OP_GLOBAL_ADDR, type_address(lowering->types, flag->type), NO_VALUES);
    address->global = flag;
    if (is_assigned_through(inst->result)) {
        build_store(&builder, build_integer(&builder, flag->type, true), address->result, 0);
        return;
    }
    Value *is_early =
        build_value(&builder, OP_NOT, flag->type, VALUES(build_load(&builder, address->result, 0)));
    const char *message = arena_format(
        lowering->arena, "'%s' is used before its line of top-level code has run", inst->global->name);
    build(&builder, OP_TRAP_IF, NULL, VALUES(is_early))->text = (Text){message, strlen(message)};
}

static bool is_valid_as_zeros(TypeContext *types, const Type *type) {
    return type_is_trivial(types, type) || type_wrapped(types, type) ||
           type_is_known(types, type, KNOWN_STRING);
}

void guard_early_uses(Lowering *lowering, DeclList decls) {
    Arena scratch = {0};
    Search search = {.lowering = lowering, .arena = &scratch};
    follow_calls(&search);
    Map flags = {0};
    FOR_EACH (variable, decls) {
        Global *global = variable->kind == DECL_VARIABLE ? map_get(&lowering->globals, variable) : NULL;
        uintptr_t reached = global ? (uintptr_t)map_get(&search.first_reached, global) : 0;
        if (reached && reached <= variable->span.start && !is_valid_as_zeros(lowering->types, variable->type))
            map_put(&scratch, &flags, global,
                    module_add_global(lowering->module, arena_format(&scratch, "%s.started", global->name),
                                      type_known(lowering->types, KNOWN_BOOL)));
    }
    if (flags.count)
        FOR_EACH (function, lowering->module->functions)
            FOR_FUNCTION_INSTS (inst, function)
                if (inst->opcode == OP_GLOBAL_ADDR && map_get(&flags, inst->global))
                    guard_use(lowering, inst, map_get(&flags, inst->global));
    arena_free(&scratch);
}
