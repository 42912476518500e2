/* outline.c: the pass `outline-loops`. Makes a function of each hot loop in a function that itself runs
 * rarely, so that the back end can compile the rest quickly, and the loops side by side.
 *
 * The new function takes what the loop uses, and returns the number of its exit and what is used after it.
 * Needs: counted form. Keeps: that. */
#include "ir/analysis/heat.h"
#include "ir/cloner.h"
#include "opt/scalar/origin.h"

/* In instructions with effects: what GCC must be spared to pay for one more function. */
enum { COST_OF_FUNCTION = 12 };

typedef struct Outline {
    Pass *pass;
    const Flow *flow;
    const Loop *loop;
    Inst *entry; /* the `br` that leads into it; NULL if there are several */
    Map blocks;
    BlockList exits;
    ValueList outputs;
    ValueList inputs;
    Cloner cloner;
} Outline;

static bool contains(const Outline *outline, const Block *block) {
    return map_get(&outline->blocks, block);
}

static bool is_output(const Outline *outline, const Value *value) {
    FOR_USES (use, value)
        if (!contains(outline, use->user->block))
            return true;
    return false;
}

static void note_definition(Outline *outline, Value *value) {
    if (value && is_output(outline, value))
        VECTOR_PUSH(outline->pass->scratch, &outline->outputs, value);
}

static void survey_block(Outline *outline, Map *seen, const Block *block) {
    Arena *arena = outline->pass->scratch;
    FOR_EACH (argument, block->arguments)
        note_definition(outline, argument);
    FOR_INSTS (inst, block) {
        note_definition(outline, inst->result);
        for (uint32_t i = 0; i < inst->operand_count; i++)
            if (!contains(outline, ir_value_block(ir_operand(inst, i))) &&
                map_add(arena, seen, ir_operand(inst, i)))
                VECTOR_PUSH(arena, &outline->inputs, ir_operand(inst, i));
    }
    for (uint32_t i = 0; i < block->last->successor_count; i++)
        if (!contains(outline, block->last->successors[i]))
            VECTOR_PUSH(arena, &outline->exits, block->last->successors[i]);
}

static Outline survey(Pass *pass, const Flow *flow, const Loop *loop) {
    Outline outline = {.pass = pass, .flow = flow, .loop = loop, .entry = flow_loop_entry(flow, loop)};
    FOR_EACH (block, loop->blocks)
        map_add(pass->scratch, &outline.blocks, block);
    Map seen = {0};
    FOR_EACH (block, loop->blocks)
        survey_block(&outline, &seen, block);
    return outline;
}

/* Whether something that may hold this reference to the frame is used after the loop. */
static bool outlives_loop(const Outline *outline, Value *reference) {
    Pass *pass = outline->pass;
    Map seen = {0};
    ValueList holders = {0};
    VECTOR_PUSH(pass->scratch, &holders, reference);
    FOR_EACH (holder, holders) {
        if (is_output(outline, holder))
            return true;
        FOR_USES (use, holder) {
            const Inst *user = use->user;
            Value *next = user->opcode == OP_BR ? user->successors[0]->arguments.items[ir_use_index(use)]
                                                : user->result;
            if (next && user->opcode != OP_LOAD &&
                (next->type->kind == TYPE_ADDRESS || !type_is_trivial(pass->types, next->type)) &&
                map_add(pass->scratch, &seen, next))
                VECTOR_PUSH(pass->scratch, &holders, next);
        }
    }
    return false;
}

static bool can_be_outlined(const Outline *outline) {
    FOR_EACH (exit, outline->exits)
        if (exit->arguments.count)
            return false;
    FOR_EACH (input, outline->inputs)
        if (ir_defined_by(input, OP_BEGIN_APPLY))
            return false;
    FOR_EACH (output, outline->outputs)
        if (output->type->kind == TYPE_ADDRESS)
            return false;
    FOR_EACH (block, outline->loop->blocks)
        FOR_INSTS (inst, block)
            if ((inst->flags & INST_ON_STACK || inst->opcode == OP_ALLOC_STACK) &&
                outlives_loop(outline, inst->result))
                return false;
    return outline->entry;
}

/* GCC can do more with a constant, a global or a slot that it sees. */
static bool is_made_anew(const Outline *outline, Value *value) {
    const Inst *inst = value->inst;
    if (ir_defined_by(value, OP_FIELD_ADDR))
        return !ir_defined_by(ir_operand(inst, 0), OP_ALLOC_STACK) &&
               is_made_anew(outline, ir_operand(inst, 0));
    return origin_is_constant(value) ||
           (ir_defined_by(value, OP_ALLOC_STACK) && !outline->loop->parent && !outlives_loop(outline, value));
}

static void make_anew(Outline *outline, Builder *builder, const Inst *inst) {
    if (inst->operand_count)
        make_anew(outline, builder, ir_operand(inst, 0)->inst);
    cloner_copy(&outline->cloner, builder, inst);
}

/* Gives the arguments for the call. */
static ValueList build_start(Outline *outline) {
    Function *function = outline->cloner.target;
    ValueList arguments = {0};
    for (uint32_t i = 0; i < outline->entry->operand_count; i++)
        VECTOR_PUSH(outline->pass->scratch, &outline->inputs, ir_operand(outline->entry, i));
    Builder builder = builder_at_end(ir_add_block(function), outline->entry->site);
    FOR_EACH (input, outline->inputs) {
        if (cloner_value(&outline->cloner, input) != input)
            continue;
        if (is_made_anew(outline, input)) {
            make_anew(outline, &builder, input->inst);
        } else {
            VECTOR_PUSH(outline->pass->scratch, &arguments, input);
            cloner_map(&outline->cloner, input, ir_add_argument(function->entry, input->type));
        }
    }
    return arguments;
}

static void build_return(Outline *outline, uint32_t number) {
    const Block *exit = outline->exits.items[number];
    const Block *last = exit->predecessors.items[0];
    const Type *type = outline->cloner.target->result;
    Builder builder =
        builder_at_end(cloner_block(&outline->cloner, outline->exits.items[number]), last->last->site);
    ValueList results = {0};
    VECTOR_PUSH(outline->pass->scratch, &results,
                build_integer(&builder, type->elements.items[0].type, number));
    FOR_EACH (output, outline->outputs)
        VECTOR_PUSH(outline->pass->scratch, &results,
                    flow_dominates(outline->flow, ir_value_block(output), last)
                        ? cloner_value(&outline->cloner, output)
                        : build_value(&builder, OP_PLACEHOLDER, output->type, NO_VALUES));
    build(&builder, OP_RETURN, NULL, VALUES(build_value(&builder, OP_AGGREGATE, type, results)));
}

static void build_loop(Outline *outline) {
    Cloner *cloner = &outline->cloner;
    Function *function = cloner->target;
    FOR_EACH (exit, outline->exits)
        map_put(cloner->scratch, &cloner->copies, exit, ir_add_block(function));
    Block *header = ir_add_block(function);
    map_put(cloner->scratch, &cloner->copies, outline->loop->header, header);
    FOR_EACH (argument, outline->loop->header->arguments)
        cloner_map(cloner, argument, ir_add_argument(header, argument->type));
    Builder builder = builder_at_end(function->entry, NULL);
    cloner_copy(cloner, &builder, outline->entry);
    cloner_copy_blocks(cloner, outline->loop->blocks, header);
    for (uint32_t number = 0; number < outline->exits.count; number++)
        build_return(outline, number);
}

static Function *add_function(const Outline *outline, const Function *original) {
    Pass *pass = outline->pass;
    Function *function =
        module_add_function(pass->module, arena_format(pass->scratch, "%s.loop", original->name));
    function->source_name = original->source_name ? original->source_name : original->name;
    function->span = original->span;
    function->form = FORM_COUNTED;
    function->flags = FUNCTION_INLINE_NEVER | (original->flags & FUNCTION_LIBRARY);
    TypeElementList results = {0};
    VECTOR_PUSH(pass->scratch, &results, (TypeElement){.type = type_known(pass->types, KNOWN_INT)});
    FOR_EACH (output, outline->outputs)
        VECTOR_PUSH(pass->scratch, &results, (TypeElement){.type = output->type});
    function->result = type_tuple(pass->types, results);
    VECTOR_PUSH(pass->module->arena, &pass->module->reachable, function);
    return function;
}

/* The call has no line, so that a trap does not list it. */
static void replace_with_call(Outline *outline, ValueList arguments) {
    Pass *pass = outline->pass;
    Function *callee = outline->cloner.target;
    Builder builder = builder_at_end(outline->entry->block,
                                     module_site(pass->module, (Span){0}, callee->source_name, NULL));
    ir_erase(outline->entry);
    Value *results = build_apply(&builder, callee, (TypeList){0}, arguments);
    FOR_EACH (output, outline->outputs)
        ir_replace_uses(output, build_projection(&builder, OP_EXTRACT, results, output_index + 1));
    FOR_EACH (block, outline->loop->blocks)
        ir_erase_block(block);
    int64_t *numbers = ARENA_ARRAY(pass->scratch, int64_t, outline->exits.count);
    for (uint32_t i = 0; i < outline->exits.count; i++)
        numbers[i] = i;
    if (outline->exits.count)
        build_switch(&builder, OP_SWITCH_VALUE, build_projection(&builder, OP_EXTRACT, results, 0), numbers,
                     outline->exits.count - 1, outline->exits);
    else
        build(&builder, OP_UNREACHABLE, NULL, NO_VALUES);
}

static uint32_t cold_weight(const Heat *heat, const Function *function) {
    uint32_t weight = 0;
    FOR_FUNCTION_INSTS (inst, function)
        weight += opcode_info(inst->opcode)->effects != EFFECT_NONE && !heat_is_hot(heat, inst->block);
    return weight;
}

typedef VECTOR(const Loop *) LoopList;

/* The outermost ones, if all can be taken out and that pays. */
static LoopList loops_to_outline(Pass *pass, const Heat *heat, const Flow *flow, const Function *function) {
    LoopList loops = {0};
    FOR_EACH (loop, flow->loops) {
        if (!heat_is_hot(heat, loop->header) || (loop->parent && heat_is_hot(heat, loop->parent->header)))
            continue;
        Outline outline = survey(pass, flow, loop);
        if (!can_be_outlined(&outline))
            return (LoopList){0};
        VECTOR_PUSH(pass->scratch, &loops, loop);
    }
    return cold_weight(heat, function) >= COST_OF_FUNCTION * (loops.count + 2) ? loops : (LoopList){0};
}

static void outline_loops_of(Pass *pass, const Heat *heat, Function *function) {
    const Flow *flow = flow_analyze(pass->scratch, function);
    LoopList loops = loops_to_outline(pass, heat, flow, function);
    FOR_EACH (loop, loops) {
        Outline outline = survey(pass, flow, loop);
        outline.cloner = (Cloner){.scratch = pass->scratch, .target = add_function(&outline, function)};
        ValueList arguments = build_start(&outline);
        build_loop(&outline);
        replace_with_call(&outline, arguments);
        pass_changed(pass, outline.cloner.target);
    }
    if (loops.count)
        pass_changed(pass, function);
    pass_count(pass, "loops outlined", loops.count);
}

void outline_hot_loops(Pass *pass) {
    Module *module = pass->module;
    if (!module->main)
        return;
    const Heat *heat = heat_analyze(pass->scratch, module);
    for (uint32_t i = 0, count = module->reachable.count; i < count; i++) {
        Function *function = module->reachable.items[i];
        bool is_generic = function->signature && function->signature->parameters.count;
        if (!is_generic && !(function->flags & FUNCTION_COROUTINE) && !heat_is_hot(heat, function->entry))
            outline_loops_of(pass, heat, function);
    }
}
