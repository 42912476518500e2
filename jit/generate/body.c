/* body.c: emits an IR function block by block, and its branches and exits. */
#include "jit/generate/calls.h"
#include "jit/generate/coroutines.h"

#include "base/fault.h"
#include "runtime/state.h"

typedef void InstructionEmitter(Emitter *emitter, Inst *inst);

static bool is_among(Opcode opcode, const Opcode *opcodes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (opcodes[i] == opcode)
            return true;
    return false;
}

static InstructionEmitter *emitter_of(Opcode opcode) {
#define GROUP(emit, ...)                                                                                     \
    if (is_among(opcode, (Opcode[]){__VA_ARGS__}, sizeof((Opcode[]){__VA_ARGS__}) / sizeof(Opcode)))         \
        return emit;
#include "jit/generate/instructions.def"
#undef GROUP
    return NULL;
}

GccBlock *generate_block(Emitter *emitter, const Block *block) {
    if (!emitter->blocks[block->id])
        emitter->blocks[block->id] = gcc_block(emitter->gcc);
    return emitter->blocks[block->id];
}

static void locate(Emitter *emitter, const Inst *inst) {
    Generator *generator = emitter->generator;
    const Site *place = site_in_user_code(generator->module, inst->site);
    GccLine line = generator_line(generator, place        ? place->span
                                             : inst->site ? inst->site->span
                                                          : emitter->function->span);
    emitter->line = place ? line.number : 0;
    gcc_locate(emitter->gcc, line);
}

static void generate_instruction(Emitter *emitter, Inst *inst) {
    InstructionEmitter **emit = &emitter->generator->instruction_emitters[inst->opcode];
    if (!*emit)
        *emit = emitter_of(inst->opcode);
    REQUIRE(*emit, "generating code: %s still has a %s", emitter->function->name,
            opcode_info(inst->opcode)->spelling);
    for (uint32_t i = 0; i < emitter->temporaries.count; i++)
        emitter->temporaries.items[i].is_taken = false;
    locate(emitter, inst);
    generate_charge(emitter, inst);
    (*emit)(emitter, inst);
}

static bool is_cold(const Emitter *emitter, const Block *block) {
    const Generator *generator = emitter->generator;
    return !generator->options.optimizes || (emitter->function->flags & FUNCTION_COLD) ||
           !heat_is_hot(generator->part.partition->heat, block);
}

void generate_prepare_body(Emitter *emitter) {
    Function *function = emitter->function;
    JitOptions options = emitter->generator->options;
    emitter->flow = flow_analyze(emitter->arena, function);
    emitter->values = ARENA_ARRAY(emitter->arena, ExprList, function->value_count);
    emitter->blocks = ARENA_ARRAY(emitter->arena, GccBlock *, function->block_count);
    gcc_locate(emitter->gcc, generator_line(emitter->generator, function->span));
    if (options.counts || options.checks_leaks)
        emitter->entry_site = gcc_hold(emitter->gcc, gcc_at(emitter->gcc, emitter->generator->state,
                                                            offsetof(ApusState, site), SCALAR_UINT32));
}

void generate_blocks(Emitter *emitter) {
    FOR_EACH (block, emitter->flow->order) {
        if (!generate_includes_block(emitter, block))
            continue;
        gcc_enter(emitter->gcc, generate_block(emitter, block));
        emitter->is_cold = is_cold(emitter, block);
        emitter->known_site = APUS_NONE;
        FOR_EACH (argument, block->arguments)
            if (emitter->frame && block->predecessors.count &&
                block->predecessors.items[0]->last->opcode == OP_BR)
                generate_keep_in_frame(emitter, argument);
        FOR_INSTS (inst, block)
            if (inst != emitter->done_early)
                generate_instruction(emitter, inst);
    }
}

/* The memory of a consumed argument may be gone by the time a coroutine resumes. */
static ExprList move_to_frame(Emitter *emitter, const Value *parameter, ExprList pieces) {
    if (!emitter->frame || parameter->type->kind != TYPE_ADDRESS || parameter->ownership != OWNERSHIP_OWNED)
        return pieces;
    Expr slot = generate_slot(emitter, parameter->type->base);
    generate_store(emitter, slot, datum_at(parameter->type->base, pieces.items[0]));
    return generate_list(emitter, EXPRS(slot));
}

void generate_body_with(Emitter *emitter, ExprList arguments) {
    Function *function = emitter->function;
    REQUIRE(function->entry && function->form == FORM_COUNTED, "generating code: %s was not lowered",
            function->name);
    generate_prepare_body(emitter);
    uint32_t position = 0;
    FOR_EACH (parameter, function->parameters) {
        uint32_t count = generate_shape(emitter, parameter->type)->pieces.count;
        ExprList pieces = count ? (ExprList){arguments.items + position, count, 0} : NO_EXPRS;
        generate_define(emitter, parameter, move_to_frame(emitter, parameter, pieces));
        position += count;
    }
    gcc_jump(emitter->gcc, generate_block(emitter, function->entry));
    generate_blocks(emitter);
}

static void generate_body(Emitter *emitter, const Routine *routine) {
    if (emitter->plan)
        emitter->environment = VECTOR_LAST(&emitter->parameters);
    if (routine->function->flags & FUNCTION_COROUTINE)
        generate_begin_coroutine(emitter);
    generate_body_with(emitter, emitter->parameters);
}

static Routine *find_or_add(Generator *generator, Routine request, const char *name, Span span) {
    Routine *routine = generator_find(generator, request);
    return routine
               ? routine
               : generator_add(generator, request, name, direct_prototype(generator, request.function), span);
}

static void generate_gate(Emitter *emitter, const Routine *routine) {
    const Routine *body =
        generator_find(emitter->generator, (Routine){.emit = generate_body, .function = routine->function});
    gcc_return(emitter->gcc, gcc_call(emitter->gcc, body->handle, emitter->parameters));
}

Routine *routine_for_body(Generator *generator, Function *function) {
    Part part = generator->part;
    const char *name = function_display_name(function);
    Routine request = {
        .emit = generate_body, .function = function, .linkage = partition_body_linkage(part, function)};
    Routine *body = find_or_add(generator, request, name, function->span);
    if (!partition_has_gate(part, function))
        return body;
    request = (Routine){
        .emit = generate_gate, .function = function, .linkage = partition_entry_linkage(part, function)};
    Routine *gate = find_or_add(generator, request, name, (Span){0});
    return partition_goes_through_gate(part, function) ? gate : body;
}

static ExprList locals_of_argument(Emitter *emitter, const Value *argument) {
    ExprList *locals = &emitter->values[argument->id];
    if (locals->count == 0)
        FOR_EACH (piece, generate_shape(emitter, argument->type)->pieces)
            VECTOR_PUSH(emitter->arena, locals, gcc_local(emitter->gcc, piece.scalar));
    return *locals;
}

/* Only on a back edge can a source depend on a target. There, all sources are evaluated first. */
void generate_br(Emitter *emitter, Inst *inst) {
    Block *target = inst->successors[0];
    const FlowNode *nodes = emitter->flow->nodes;
    ExprList places = {0};
    ExprList sources = {0};
    FOR_EACH (argument, target->arguments) {
        FOR_EACH (local, locals_of_argument(emitter, argument)) {
            Expr source = emitter->values[ir_operand(inst, argument_index)->id].items[local_index];
            if (source.node == local.node)
                continue;
            VECTOR_PUSH(emitter->arena, &places, local);
            VECTOR_PUSH(emitter->arena, &sources, source);
        }
    }
    bool goes_back = nodes[target->id].position <= nodes[inst->block->id].position;
    for (uint32_t i = 1; goes_back && i < sources.count; i++)
        sources.items[i] = gcc_hold(emitter->gcc, sources.items[i]);
    FOR_EACH (place, places)
        gcc_assign(emitter->gcc, place, sources.items[place_index]);
    gcc_jump(emitter->gcc, generate_block(emitter, target));
}

static bool calls_cold_function(const Block *block) {
    FOR_INSTS (inst, block)
        if (inst->opcode == OP_APPLY && inst->callee == CALLEE_DIRECT &&
            inst->function->flags & FUNCTION_COLD)
            return true;
    return false;
}

/* GCC is told of a slow path, which would otherwise take registers from its loop. */
void generate_cond_br(Emitter *emitter, Inst *inst) {
    Gcc *gcc = emitter->gcc;
    Expr condition = generate_scalar(emitter, inst, 0);
    bool is_first_slow = calls_cold_function(inst->successors[0]),
         is_second_slow = calls_cold_function(inst->successors[1]);
    GccBlock *first = generate_block(emitter, inst->successors[0]),
             *second = generate_block(emitter, inst->successors[1]);
    if (is_first_slow == is_second_slow || emitter->is_cold)
        gcc_branch(gcc, condition, first, second);
    else if (is_first_slow)
        gcc_branch(gcc, gcc_unlikely(gcc, condition), first, second);
    else
        gcc_branch(gcc, gcc_unlikely(gcc, gcc_negate(gcc, gcc_convert(gcc, condition, SCALAR_FLAG))), second,
                   first);
}

void generate_switch(Emitter *emitter, const Inst *inst, Expr subject) {
    if (inst->successor_count == 0) {
        gcc_unreachable(emitter->gcc);
        return;
    }
    uint32_t last = inst->successor_count - 1;
    GccCase *cases = ARENA_ARRAY(emitter->arena, GccCase, last);
    for (uint32_t i = 0; i < last; i++)
        cases[i] = (GccCase){inst->cases[i], generate_block(emitter, inst->successors[i])};
    gcc_switch(emitter->gcc, subject, cases, last, generate_block(emitter, inst->successors[last]));
}

void generate_switch_value(Emitter *emitter, Inst *inst) {
    generate_switch(emitter, inst, generate_scalar(emitter, inst, 0));
}

void generate_exit(Emitter *emitter, Inst *inst) {
    if (inst->opcode == OP_TRAP) {
        generate_trap(emitter, arena_string(emitter->arena, inst->text.bytes, inst->text.length));
    } else if (inst->opcode == OP_UNREACHABLE) {
        gcc_unreachable(emitter->gcc);
    } else if (inst->opcode == OP_THROW) {
        generate_runtime(emitter, "apus_throw", EXPRS(generate_scalar(emitter, inst, 0)));
        gcc_return(emitter->gcc, NO_EXPRS);
    } else if (inst->operand_count && datum_is_in_memory(emitter->result)) {
        generate_store(emitter, emitter->result.address, generate_operand(emitter, inst, 0));
        gcc_return(emitter->gcc, NO_EXPRS);
    } else {
        gcc_return(emitter->gcc, inst->operand_count ? emitter->values[ir_operand(inst, 0)->id] : NO_EXPRS);
    }
}
