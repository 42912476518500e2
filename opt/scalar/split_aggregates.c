/* split_aggregates.c: the pass `split-aggregates`. Passes a block the parts of a value, and builds it there:
 *
 *     br join(aggregate %a, %b)   =>   br join(%a, %b) ... join(%x, %y): aggregate %x, %y
 *
 * Structs and tuples always have parts. An enum, closure or existential has them when every edge builds it
 * the same way. Mostly the whole is then never needed. */
#include "ir/cloner.h"
#include "opt/scalar/origin.h"

enum { MOST_PARTS = 16 };

static Value *incoming(const Block *predecessor, uint32_t index) {
    return ir_operand(predecessor->last, index);
}

static bool builds_alike(const Inst *left, const Inst *right) {
    if (!right || !origin_same_operation(left, right))
        return false;
    for (uint32_t i = 0; i < left->operand_count; i++)
        if (ir_operand(left, i)->type != ir_operand(right, i)->type)
            return false;
    return true;
}

static bool can_be_rebuilt(const Inst *inst) {
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (ir_operand(inst, i)->type->kind == TYPE_ADDRESS)
            return false;
    if (inst->opcode == OP_ENUM)
        return !inst->result->type->nominal->fields.items[inst->index].is_indirect || !inst->operand_count;
    /* A second use would mean a second allocation. */
    bool is_used_once = !inst->result->first_use->next;
    return inst->opcode == OP_RETYPE || origin_is_constant(inst->result) ||
           (is_used_once && (inst->opcode == OP_PARTIAL_APPLY || inst->opcode == OP_INIT_EXISTENTIAL));
}

/* An instruction that shows how to build the argument from parts, or NULL. */
static const Inst *find_model(const Block *block, uint32_t index) {
    const Inst *model = NULL;
    bool are_alike = true;
    FOR_EACH (predecessor, block->predecessors) {
        const Value *value = incoming(predecessor, index);
        if (ir_defined_by(value, OP_AGGREGATE))
            return value->inst->operand_count <= MOST_PARTS ? value->inst : NULL;
        if (value == block->arguments.items[index])
            continue;
        are_alike = are_alike && value->inst && can_be_rebuilt(value->inst) &&
                    (!model || builds_alike(model, value->inst));
        model = value->inst;
    }
    return are_alike ? model : NULL;
}

static Value *part_on_edge(const Block *predecessor, Value *whole, const Inst *model, uint32_t part) {
    if (whole->inst && whole->inst->opcode == model->opcode)
        return ir_operand(whole->inst, part);
    Builder builder = builder_before(predecessor->last);
    return build_projection(&builder, OP_EXTRACT, whole, part);
}

static void split(Pass *pass, Block *block, uint32_t index, const Inst *model) {
    Cloner cloner = {.scratch = pass->scratch, .target = block->function};
    Builder builder = builder_at_start(block, model->site);
    Inst *rebuilt = cloner_copy(&cloner, &builder, model);
    for (uint32_t part = 0; part < rebuilt->operand_count; part++)
        ir_set_operand(rebuilt, part, ir_add_argument(block, ir_operand(model, part)->type));
    ir_replace_uses(block->arguments.items[index], rebuilt->result);
    FOR_EACH (predecessor, block->predecessors)
        for (uint32_t part = 0; part < rebuilt->operand_count; part++)
            ir_append_operand(predecessor->last,
                              part_on_edge(predecessor, incoming(predecessor, index), model, part));
    ir_remove_argument(block, index);
}

bool split_aggregates(Pass *pass, Function *function) {
    bool changed = false;
    FOR_BLOCKS (block, function) {
        for (uint32_t i = 0; block->predecessors.count > 1 && i < block->arguments.count;) {
            const Inst *model = find_model(block, i);
            if (model) {
                split(pass, block, i, model);
                changed = true;
            } else {
                i++;
            }
        }
    }
    return changed;
}
