/* early_uses.c: makes it a trap for a function to use a top-level variable before that variable's line has
 * run.
 *
 * The variable is all zeros until then. That is a value if it is a number, a string or an optional, and
 * scripts may rely on it. Any other gets a flag, but only if the calls of an earlier line can reach it. */
#include "frontend/lower/functions.h"

#include <string.h>

typedef struct Search {
    Lowering *lowering;
    Arena *arena;
    Map first_reached; /* function or global -> the least position on the top level that reaches it, plus one
                        */
    Map members;       /* name or type -> the FunctionList that dispatch on it may run */
    VECTOR(Function *) waiting;
} Search;

static bool reach(Search *search, const void *symbol, uint32_t position) {
    uintptr_t known = (uintptr_t)map_get(&search->first_reached, symbol);
    if (known && known <= position + 1)
        return false;
    map_put(search->arena, &search->first_reached, symbol, (void *)(uintptr_t)(position + 1));
    return true;
}

static void add_member(Search *search, const void *key, Function *function) {
    FunctionList *members = map_get(&search->members, key);
    if (!members)
        map_put(search->arena, &search->members, key, members = ARENA_NEW(search->arena, FunctionList));
    VECTOR_PUSH(search->arena, members, function);
}

static bool library_may_call(Lowering *lowering, const Decl *member, Nominal *owner) {
    FOR_EACH (protocol, lowering->types->nominals) {
        if (protocol->kind != NOMINAL_PROTOCOL || !protocol->is_library ||
            !nominal_conformance(lowering->types, owner, protocol))
            continue;
        DeclList requirements = nominal_all_members(lowering->checker, protocol);
        FOR_EACH (requirement, requirements)
            if (requirement->name == member->name && decl_is_requirement(requirement))
                return true;
    }
    return member->kind == DECL_DEINITIALIZER;
}

/* A dispatched call may run any member of its name. The library's calls cannot be followed yet, so a value
 * of a type counts as a call of all that the library may ask of it. */
static void index_members(Search *search) {
    Lowering *lowering = search->lowering;
    FOR_EACH (function, lowering->module->functions) {
        const Origin *origin = function->entry ? function->origin : NULL;
        Decl *member = origin ? origin->reference.decl : NULL;
        Nominal *owner = member ? decl_owner(lowering->checker, member) : NULL;
        if (!owner)
            continue;
        if (member->name)
            add_member(search, member->name, function);
        if (owner->kind != NOMINAL_PROTOCOL && library_may_call(lowering, member, owner))
            add_member(search, owner, function);
    }
}

static void reach_function(Search *search, Function *function, uint32_t position) {
    if (function && function->entry && reach(search, function, position))
        VECTOR_PUSH(search->arena, &search->waiting, function);
}

static void reach_members(Search *search, const void *key, uint32_t position) {
    FunctionList *members = key ? map_get(&search->members, key) : NULL;
    if (members && reach(search, members, position))
        FOR_EACH (member, *members)
            reach_function(search, member, position);
}

static void reach_callee(Search *search, const Inst *inst, uint32_t position) {
    bool is_call = inst->opcode == OP_APPLY || inst->opcode == OP_TRY_APPLY || inst->opcode == OP_BEGIN_APPLY;
    Function *callee = NULL;
    if (inst->opcode == OP_GLOBAL_INIT)
        callee = inst->global->initializer;
    else if (is_call ? inst->callee == CALLEE_DIRECT || inst->callee == CALLEE_OPEN
                     : inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK)
        callee = inst->function;
    else if (is_call && (inst->callee == CALLEE_WITNESS || inst->callee == CALLEE_CLASS) &&
             inst->method->origin)
        reach_members(search, ((const Reference *)inst->method->origin)->decl->name, position);
    reach_function(search, callee, position);
    if (inst->result && inst->result->type->kind == TYPE_NOMINAL)
        reach_members(search, inst->result->type->nominal, position);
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
    index_members(&search);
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
