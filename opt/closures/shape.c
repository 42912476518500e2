/* shape.c: finds the tree that built a value, and spells it as a key. */
#include "opt/closures/shape.h"

#include "ir/analysis/queries.h"
#include "ir/cloner.h"

enum { DEEPEST_SEARCH = 6, MOST_LEAVES = 20, LONGEST_KEY = 400 };
enum { KEY_LEAF, KEY_REPEAT, KEY_NODE };

static bool is_closure(const Inst *inst) {
    return (inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_THIN_TO_THICK) &&
           !inst->substitutions.count;
}

static bool shows_closure(const Value *value, uint32_t depth) {
    const Inst *inst = value->inst;
    if (!inst || is_closure(inst))
        return inst != NULL;
    for (uint32_t i = 0; depth < DEEPEST_SEARCH && ir_wraps_operands(inst) && i < inst->operand_count; i++)
        if (shows_closure(ir_operand(inst, i), depth + 1))
            return true;
    return false;
}

bool shape_shows_closure(Value *value) {
    if (value->inst || value->block->predecessors.count < 2)
        return shows_closure(value, 0);
    FOR_EACH (argument, value->block->arguments)
        if (argument == value)
            FOR_EACH (predecessor, value->block->predecessors)
                if (shows_closure(ir_operand(predecessor->last, argument_index), 0))
                    return true;
    return false;
}

static void spell(Shapes *shapes, uintptr_t word) {
    VECTOR_PUSH(shapes->pass->scratch, &shapes->key, word);
}

Shape *shape_add_leaf(Shapes *shapes, Value *value) {
    Shape *shape = ARENA_NEW(shapes->pass->scratch, Shape);
    *shape = (Shape){.leaf = shapes->leaves.count, .place = shapes->key.count};
    spell(shapes, KEY_LEAF);
    spell(shapes, (uintptr_t)value->type);
    VECTOR_PUSH(shapes->pass->scratch, &shapes->leaves, value);
    return shape;
}

static Shape *add_node(Shapes *shapes, Inst *inst) {
    Arena *scratch = shapes->pass->scratch;
    Shape *shape = ARENA_NEW(scratch, Shape);
    *shape = (Shape){.model = inst,
                     .place = shapes->key.count,
                     .parts = ARENA_ARRAY(scratch, Shape *, inst->operand_count)};
    spell(shapes, KEY_NODE + inst->opcode);
    spell(shapes, (uintptr_t)inst->result->type);
    spell(shapes, inst->index);
    spell(shapes, (uintptr_t)inst->integer);
    shapes->node_count += inst->opcode != OP_INTEGER;
    if (is_closure(inst))
        VECTOR_PUSH(scratch, &shapes->closures, inst);
    for (uint32_t i = 0; i < inst->operand_count; i++)
        shape->parts[i] = shape_add_tree(shapes, ir_operand(inst, i));
    return shape;
}

static bool is_worth_a_node(const Shapes *shapes, const Value *value) {
    if (!value->inst || shapes->key.count > LONGEST_KEY)
        return false;
    if (shape_is_frozen_box(value))
        return true;
    if (value->inst->opcode == OP_INTEGER || value->inst->opcode == OP_REAL)
        return shapes->keeps_constants;
    return shapes->leaves.count + value->inst->operand_count <= MOST_LEAVES && shows_closure(value, 0);
}

Shape *shape_add_tree(Shapes *shapes, Value *value) {
    Shape *shape = map_get(&shapes->shared, value);
    if (shape) {
        spell(shapes, KEY_REPEAT);
        spell(shapes, shape->place);
        return shape;
    }
    shape = is_worth_a_node(shapes, value) ? add_node(shapes, value->inst) : shape_add_leaf(shapes, value);
    /* Sharing what merely happens to be one number would have recursion meet needless variants. */
    bool has_identity =
        value->type->kind == TYPE_ADDRESS || !type_is_trivial(shapes->pass->types, value->type);
    if (has_identity && !ir_defined_by(value, OP_THIN_TO_THICK))
        map_put(shapes->pass->scratch, &shapes->shared, value, shape);
    return shape;
}

Value *shape_rebuild(Arena *scratch, Shape *shape, ValueList leaves, Builder *builder) {
    if (!shape->model)
        return leaves.items[shape->leaf];
    if (shape->rebuilt)
        return shape->rebuilt;
    ValueList parts = {0};
    for (uint32_t i = 0; i < shape->model->operand_count; i++)
        VECTOR_PUSH(scratch, &parts, shape_rebuild(scratch, shape->parts[i], leaves, builder));
    Cloner cloner = {.scratch = scratch, .target = builder->block->function};
    Inst *copy = cloner_copy(&cloner, builder, shape->model);
    ir_set_operands(copy, parts);
    shape->rebuilt = copy->result;
    return shape->rebuilt;
}

static bool finds_closure(Pass *pass, Map *visited, const Type *type) {
    if (!type || type_is_class(type) || !map_add(pass->scratch, visited, type))
        return false;
    if (type->kind == TYPE_FUNCTION || !type_is_concrete(type) || type->size > LONGEST_KEY)
        return true;
    if (type->kind == TYPE_ADDRESS)
        return finds_closure(pass, visited, type->base);
    if (type_builtin(type) != BUILTIN_NONE)
        return type->arguments.count && finds_closure(pass, visited, type->arguments.items[0]);
    bool has_fields = type->kind == TYPE_TUPLE || type->kind == TYPE_NOMINAL;
    for (uint32_t i = 0; has_fields && i < type_field_count(pass->types, type); i++)
        if (finds_closure(pass, visited, type_field(pass->types, type, i)))
            return true;
    return false;
}

bool shape_may_hold_closure(Pass *pass, const Type *type) {
    static const bool ANSWERS[] = {false, true};
    const bool *answer = map_get(&pass->pipeline->closure_holders, type);
    if (!answer) {
        Map visited = {0};
        answer = &ANSWERS[finds_closure(pass, &visited, type)];
        map_put(pass->module->arena, &pass->pipeline->closure_holders, type, answer);
    }
    return *answer;
}
