/* emitter.c: small instruction sequences, scopes, and jumps that run the cleanups they pass. */
#include "frontend/lower/emitter.h"

#include "frontend/lower/code.h"
#include "frontend/lower/flow_checks.h"
#include "frontend/lower/places.h"

#include <string.h>

enum { OPTIONAL_NONE, OPTIONAL_SOME };

static Target *exit_target(Emitter *out, Opcode terminator, const Type *type) {
    Target *target = target_new(out, type);
    target->terminator = terminator;
    return target;
}

static bool is_literal(const Inst *inst) {
    return inst->opcode == OP_INTEGER || inst->opcode == OP_REAL || inst->opcode == OP_PLACEHOLDER ||
           inst->opcode == OP_AGGREGATE;
}

/* Such as the Void of each assignment, and the elements of an array that became data. */
static void erase_unused_literals(Function *function) {
    FOR_BLOCKS (block, function)
        for (Inst *inst = block->last, *previous; inst; inst = previous) {
            previous = inst->previous;
            if (is_literal(inst) && !inst->result->first_use)
                ir_erase(inst);
        }
}

void emitter_run(Lowering *lowering, Function *function) {
    Arena scratch = {0};
    Emitter emitter = {
        .lowering = lowering, .types = lowering->types, .arena = &scratch, .function = function};
    Emitter *out = &emitter;
    emitter_enter(out, ir_add_block(function));
    emitter_locate(out, function->span);
    out->on_return =
        exit_target(out, OP_RETURN, function->flags & FUNCTION_COROUTINE ? NULL : function->result);
    if (function->flags & FUNCTION_THROWS)
        out->on_throw = exit_target(out, OP_THROW, type_any_error(out->types));

    const Origin *origin = function->origin;
    origin->emit(out, origin);
    build(&out->builder, OP_UNREACHABLE, NULL, NO_VALUES);
    ir_erase_unreachable_blocks(function);
    flow_check(out);
    erase_unused_literals(function);
    ir_renumber(function);
    arena_free(&scratch);
}

bool emitter_is_library(const Emitter *out) {
    return out->function->flags & FUNCTION_LIBRARY;
}

void emitter_locate(Emitter *out, Span span) {
    Module *module = out->lowering->module;
    const Site *site = out->builder.site;
    if (site && (!span.start || site->span.start == span.start))
        return;
    /* A default argument from the library is charged to the user's call. */
    if (site && !emitter_is_library(out) && !source_is_users(module->sources, span))
        return;
    out->builder.site = module_site(module, span, out->function->source_name, NULL);
}

const Type *lower_type(Emitter *out, const Type *type) {
    return type_specialize(out->types, type, out->substitutions, out->function->signature);
}

TypeList lower_types(Emitter *out, TypeList types) {
    TypeList lowered = {ARENA_ARRAY(out->lowering->arena, const Type *, types.count), types.count,
                        types.count};
    FOR_EACH (type, types)
        lowered.items[type_index] = lower_type(out, type);
    return lowered;
}

Value *emit(Emitter *out, Opcode opcode, const Type *type, ValueList operands) {
    return build(&out->builder, opcode, type, operands)->result;
}

Value *emit_projection(Emitter *out, Opcode opcode, Value *base, uint32_t index) {
    return build_projection(&out->builder, opcode, base, index);
}

Value *emit_int(Emitter *out, int64_t integer) {
    return build_integer(&out->builder, type_known(out->types, KNOWN_INT), integer);
}

Value *emit_bool(Emitter *out, bool truth) {
    return build_integer(&out->builder, type_known(out->types, KNOWN_BOOL), truth);
}

Value *emit_string(Emitter *out, Text text) {
    Inst *inst = build(&out->builder, OP_STRING, type_known(out->types, KNOWN_STRING), NO_VALUES);
    inst->text = text;
    return inst->result;
}

Value *emit_metatype(Emitter *out, const Type *instance) {
    return emit(out, OP_METATYPE, type_metatype(out->types, instance), NO_VALUES);
}

Value *emit_none(Emitter *out, const Type *optional) {
    return build_indexed(&out->builder, OP_ENUM, optional, NO_VALUES, OPTIONAL_NONE);
}

Value *emit_some(Emitter *out, Value *value) {
    return build_indexed(&out->builder, OP_ENUM, type_optional(out->types, value->type), VALUES(value),
                         OPTIONAL_SOME);
}

Value *emit_compare(Emitter *out, Opcode opcode, Value *left, Value *right) {
    return emit(out, opcode, type_known(out->types, KNOWN_BOOL), VALUES(left, right));
}

void emit_trap_if(Emitter *out, Value *condition, const char *message) {
    build(&out->builder, OP_TRAP_IF, NULL, VALUES(condition))->text = (Text){message, strlen(message)};
}

void emit_trap(Emitter *out, const char *message) {
    build(&out->builder, OP_TRAP, NULL, NO_VALUES)->text = (Text){message, strlen(message)};
    emitter_enter_dead_block(out);
}

void emit_unreachable(Emitter *out) {
    build(&out->builder, OP_UNREACHABLE, NULL, NO_VALUES);
    emitter_enter_dead_block(out);
}

Value *emit_temporary(Emitter *out, Value *value) {
    Value *slot = build_alloc_stack(&out->builder, value->type);
    build_store(&out->builder, value, slot, INST_INIT);
    if (!type_is_trivial(out->types, value->type))
        cleanup_push_instruction(out, OP_DESTROY_ADDR, slot);
    return slot;
}

/* Leaves the emitter in the branch for nil, and returns the other. */
static Block *branch_on_optional(Emitter *out, Value *optional) {
    Block *branches[] = {ir_add_block(out->function), ir_add_block(out->function)};
    build_switch(&out->builder, OP_SWITCH_ENUM, optional, (int64_t[]){OPTIONAL_NONE, OPTIONAL_SOME}, 2,
                 (BlockList){branches, 2, 0});
    emitter_enter(out, branches[OPTIONAL_NONE]);
    return branches[OPTIONAL_SOME];
}

static Value *enter_payload(Emitter *out, Block *block, Value *optional) {
    emitter_enter(out, block);
    Opcode opcode = optional->type->kind == TYPE_ADDRESS ? OP_ENUM_PAYLOAD_ADDR : OP_ENUM_PAYLOAD;
    return emit_projection(out, opcode, optional, OPTIONAL_SOME);
}

Value *emit_unwrap(Emitter *out, Value *optional, Target *on_nil) {
    Block *present = branch_on_optional(out, optional);
    target_jump(out, on_nil, NULL);
    return enter_payload(out, present, optional);
}

Value *emit_force(Emitter *out, Value *optional, const char *message) {
    Block *present = branch_on_optional(out, optional);
    emit_trap(out, message);
    return enter_payload(out, present, optional);
}

Cleanup *cleanup_push(Emitter *out, CleanupKind kind) {
    Cleanup *cleanup = ARENA_NEW(out->arena, Cleanup);
    *cleanup = (Cleanup){.outer = out->cleanups, .kind = kind, .site = out->builder.site};
    out->cleanups = cleanup;
    return cleanup;
}

void cleanup_push_instruction(Emitter *out, Opcode opcode, Value *value) {
    Cleanup *cleanup = cleanup_push(out, CLEANUP_INSTRUCTION);
    cleanup->opcode = opcode;
    cleanup->value = value;
}

static void emit_deferred(Emitter *out, const Body *body) {
    bool was_in_defer = out->is_in_defer;
    Target *on_throw = out->on_throw;
    out->is_in_defer = true;
    out->on_throw = NULL;
    lower_body(out, body);
    out->is_in_defer = was_in_defer;
    out->on_throw = on_throw;
}

void cleanup_emit(Emitter *out, const Cleanup *cleanup) {
    Cleanup *cleanups = out->cleanups;
    const Site *site = out->builder.site;
    out->cleanups = cleanup->outer;
    out->builder.site = cleanup->site;
    switch (cleanup->kind) {
    case CLEANUP_INSTRUCTION: emit(out, cleanup->opcode, NULL, VALUES(cleanup->value)); break;
    case CLEANUP_WRITEBACK:
        place_write(out, cleanup->place, build_load(&out->builder, cleanup->value, INST_TAKE));
        break;
    case CLEANUP_DID_SET: place_call_did_set(out, cleanup->place); break;
    case CLEANUP_DEFER: emit_deferred(out, cleanup->body); break;
    }
    out->cleanups = cleanups;
    out->builder.site = site;
}

void cleanup_keep_variables(Emitter *out) {
    for (const Cleanup *cleanup = out->cleanups; cleanup && !emitter_is_library(out);
         cleanup = cleanup->outer) {
        if (cleanup->kind == CLEANUP_DEFER)
            continue;
        /* An access that is under way may have emptied its variable. */
        if (cleanup->place || cleanup->opcode == OP_END_APPLY)
            return;
        if (cleanup->opcode == OP_END_LIFETIME || cleanup->opcode == OP_DESTROY_ADDR)
            cleanup_emit(out, cleanup);
    }
}

void scope_leave(Emitter *out, Cleanup *scope) {
    for (; out->cleanups != scope; out->cleanups = out->cleanups->outer)
        if (!emitter_is_dead(out))
            cleanup_emit(out, out->cleanups);
}

void emitter_enter(Emitter *out, Block *block) {
    out->builder = builder_at_end(block, out->builder.site);
}

void emitter_enter_dead_block(Emitter *out) {
    emitter_enter(out, ir_add_block(out->function));
}

bool emitter_is_dead(const Emitter *out) {
    return !out->builder.block->predecessors.count && out->builder.block != out->function->entry;
}

Target *target_new(Emitter *out, const Type *type) {
    Target *target = ARENA_NEW(out->arena, Target);
    *target = (Target){.scope = out->cleanups, .type = type, .terminator = OP_BR};
    return target;
}

static Block *new_landing(Emitter *out, const Target *target) {
    Block *block = ir_add_block(out->function);
    if (target->type)
        ir_add_argument(block, target->type);
    return block;
}

static Value *enter_landing(Emitter *out, Block *block) {
    emitter_enter(out, block);
    return block->arguments.count ? block->arguments.items[0] : NULL;
}

static void emit_branch(Emitter *out, Block *block, Value *value) {
    build_br(&out->builder, block, value ? VALUES(value) : NO_VALUES);
}

/* Jumps that pass the same cleanup on their way to a target share the rest of the way, so that the code stays
 * linear in the number of exits. */
static void emit_way_out(Emitter *out, Target *target, Value *value) {
    for (Cleanup *cleanup = out->cleanups; cleanup != target->scope; cleanup = cleanup->outer) {
        Block *shared = map_get_pair(&out->shared_unwind, cleanup, target);
        if (shared) {
            emit_branch(out, shared, value);
            return;
        }
        bool is_short = cleanup->kind == CLEANUP_INSTRUCTION && cleanup->outer == target->scope;
        if (!is_short && (cleanup == out->cleanups || cleanup->kind == CLEANUP_DEFER)) {
            shared = new_landing(out, target);
            map_put_pair(out->arena, &out->shared_unwind, cleanup, target, shared);
            emit_branch(out, shared, value);
            value = enter_landing(out, shared);
        }
        if (cleanup->kind != CLEANUP_DID_SET || target != out->on_throw)
            cleanup_emit(out, cleanup);
    }
    if (target->terminator != OP_BR) {
        build(&out->builder, target->terminator, NULL, value ? VALUES(value) : NO_VALUES);
        return;
    }
    if (!target->block)
        target->block = new_landing(out, target);
    emit_branch(out, target->block, value);
}

void target_jump(Emitter *out, Target *target, Value *value) {
    if (emitter_is_dead(out))
        return;
    emit_way_out(out, target, target->type ? value : NULL);
    emitter_enter_dead_block(out);
}

/* Swift sees that `while 1 == 1` never ends, and asks for no `return` after it. */
static bool is_constant_condition(const Emitter *out, const Value *condition, bool *truth) {
    const Inst *inst = condition->inst;
    if (!inst || inst->operand_count != 2) {
        *truth = inst && inst->integer;
        return ir_defined_by(condition, OP_INTEGER);
    }
    const Inst *left = ir_defined_by(ir_operand(inst, 0), OP_INTEGER);
    const Inst *right = ir_defined_by(ir_operand(inst, 1), OP_INTEGER);
    if (!left || !right || !type_is_known(out->types, left->result->type, KNOWN_INT))
        return false;
    switch (inst->opcode) {
    case OP_EQUAL: *truth = left->integer == right->integer; return true;
    case OP_NOT_EQUAL: *truth = left->integer != right->integer; return true;
    case OP_LESS: *truth = left->integer < right->integer; return true;
    case OP_GREATER: *truth = left->integer > right->integer; return true;
    default: return false;
    }
}

void target_jump_when(Emitter *out, Value *condition, bool truth, Target *target) {
    bool constant = false;
    if (emitter_is_dead(out) || is_constant_condition(out, condition, &constant)) {
        if (constant == truth)
            target_jump(out, target, NULL);
        return;
    }
    Block *leaving = ir_add_block(out->function);
    Block *staying = ir_add_block(out->function);
    build_cond_br(&out->builder, condition, truth ? leaving : staying, truth ? staying : leaving);
    emitter_enter(out, leaving);
    emit_way_out(out, target, NULL);
    emitter_enter(out, staying);
}

/* A target that one jump reaches continues that jump's block. */
static Value *continue_sole_predecessor(Emitter *out, Target *target) {
    Block *predecessor = target->block->predecessors.items[0];
    Value *value = target->type ? ir_operand(predecessor->last, 0) : NULL;
    ir_erase(predecessor->last);
    ir_erase_block(target->block);
    target->block = NULL;
    emitter_enter(out, predecessor);
    return value;
}

Value *target_resume(Emitter *out, Target *target) {
    out->cleanups = target->scope;
    if (!target->block) {
        emitter_enter_dead_block(out);
        return target->type ? emit(out, OP_PLACEHOLDER, target->type, NO_VALUES) : NULL;
    }
    if (target->block->predecessors.count == 1)
        return continue_sole_predecessor(out, target);
    return enter_landing(out, target->block);
}

Value *target_join(Emitter *out, Target *target, Value *value) {
    scope_leave(out, target->scope);
    if (!target->block)
        return value;
    target_jump(out, target, value);
    return target_resume(out, target);
}

Value *target_begin_loop(Emitter *out, Target *target, Value *value) {
    target->block = new_landing(out, target);
    emit_branch(out, target->block, value);
    return enter_landing(out, target->block);
}

void emit_throw(Emitter *out, Value *error) {
    if (!out->on_throw) {
        emit_unreachable(out);
        return;
    }
    if (out->on_throw->terminator == OP_THROW)
        flow_note_failure(out);
    target_jump(out, out->on_throw, error);
}
