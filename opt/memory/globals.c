/* globals.c: the passes `global-constants` and `global-to-stack`. A script's top-level variables are globals
 * as soon as one function mentions them, which hides their values from the other passes. */
#include "ir/cloner.h"
#include "opt/memory/local_storage.h"
#include "opt/pipeline/pipeline.h"
#include "opt/scalar/origin.h"

enum { DEEPEST_CONSTANT = 4, WIDEST_CONSTANT = 8 };

static bool is_constant(const Value *value, uint32_t depth) {
    const Inst *inst = value->inst;
    if (origin_is_constant(value))
        return inst->opcode != OP_PLACEHOLDER;
    if (!inst || (inst->opcode != OP_AGGREGATE && inst->opcode != OP_RETYPE) || depth == DEEPEST_CONSTANT ||
        inst->operand_count > WIDEST_CONSTANT)
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!is_constant(ir_operand(inst, i), depth + 1))
            return false;
    return true;
}

static Value *copy_constant(Cloner *cloner, Builder *builder, const Value *value) {
    for (uint32_t i = 0; i < value->inst->operand_count; i++)
        copy_constant(cloner, builder, ir_operand(value->inst, i));
    return cloner_copy(cloner, builder, value->inst)->result;
}

static Value *lazy_constant(Pass *pass, const Global *global) {
    if (!pipeline_optimize(pass, global->initializer))
        return NULL;
    const Block *body = global->initializer->entry;
    FOR_INSTS (inst, body)
        if (inst != body->last && ir_effects(inst) != EFFECT_NONE)
            return NULL;
    return body->last->opcode == OP_RETURN && body->last->operand_count ? ir_operand(body->last, 0) : NULL;
}

/* The value of a `let` that is always the same, or NULL. */
static Value *constant_of(Pass *pass, const Global *global) {
    if (!global->is_let)
        return NULL;
    const Inst *store = map_get(&pass->pipeline->only_stores, global);
    Value *value = global->initializer     ? lazy_constant(pass, global)
                   : store && store->block ? ir_operand(store, 0)
                                           : NULL;
    return value && is_constant(value, 0) ? value : NULL;
}

static void find_only_stores(Pass *pass, const Function *main) {
    Map *stores = &pass->pipeline->only_stores;
    Map seen = {0};
    FOR_FUNCTION_INSTS (inst, main) {
        const Inst *address =
            inst->opcode == OP_STORE ? ir_defined_by(ir_operand(inst, 1), OP_GLOBAL_ADDR) : NULL;
        if (address)
            map_put(pass->module->arena, stores, address->global,
                    map_add(pass->scratch, &seen, address->global) ? inst : NULL);
    }
}

/* The constant at this address, built at `builder`, or NULL. */
static Value *constant_at(Pass *pass, Builder *builder, const Value *address) {
    if (ir_defined_by(address, OP_FIELD_ADDR)) {
        Value *whole = constant_at(pass, builder, ir_operand(address->inst, 0));
        return whole ? build_projection(builder, OP_EXTRACT, whole, address->inst->index) : NULL;
    }
    const Value *constant =
        ir_defined_by(address, OP_GLOBAL_ADDR) ? constant_of(pass, address->inst->global) : NULL;
    Cloner cloner = {.scratch = pass->scratch, .target = builder->block->function};
    return constant ? copy_constant(&cloner, builder, constant) : NULL;
}

static bool initializes_constant(Pass *pass, const Inst *inst) {
    return inst->opcode == OP_GLOBAL_INIT && constant_of(pass, inst->global);
}

bool fold_global_constants(Pass *pass, Function *function) {
    if (function == pass->module->main)
        find_only_stores(pass, function);
    bool changed = false;
    FOR_FUNCTION_INSTS (inst, function) {
        Builder builder = builder_before(inst);
        bool is_load = inst->opcode == OP_LOAD || inst->opcode == OP_LOAD_BORROW;
        Value *constant = is_load ? constant_at(pass, &builder, ir_operand(inst, 0)) : NULL;
        if (constant)
            ir_replace_uses(inst->result, constant);
        if (constant || initializes_constant(pass, inst)) {
            ir_erase(inst);
            changed = true;
        }
    }
    return changed;
}

void move_globals_to_stack(Pass *pass) {
    Module *module = pass->module;
    InstList *addresses = ARENA_ARRAY(pass->scratch, InstList, module->globals.count);
    bool *is_shared = ARENA_ARRAY(pass->scratch, bool, module->globals.count);
    FOR_EACH (function, module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            if (inst->opcode != OP_GLOBAL_ADDR)
                continue;
            is_shared[inst->global->id] |= function != module->main || inst->global->initializer;
            VECTOR_PUSH(pass->scratch, &addresses[inst->global->id], inst);
        }
    }
    FOR_EACH (global, module->globals) {
        InstList own = addresses[global->id];
        if (own.count && !is_shared[global->id] && local_storage_is_exclusive(pass, own)) {
            local_storage_make_slot(pass, module->main, global->type, own);
            pipeline_reopen(pass, module->main);
        }
    }
}
