/* narrow_counts.c: the pass `narrow-counts`. Counts only the part of a value that can hold a reference.
 *
 *     switch_enum %e ...; release_value %e   =>   release_value of the payload, or nothing
 *
 * An object in the frame that holds no reference is not released at all: nothing is left to do when it dies.
 * Needs: counted form. Keeps: the block graph. */
#include "ir/analysis/flow.h"
#include "opt/arc/counts.h"

enum { UNKNOWN_CASE = UINT32_MAX, MOST_USES_SEARCHED = 32 };

static uint32_t known_case(const Flow *flow, const Value *value, const Block *block) {
    if (ir_defined_by(value, OP_ENUM))
        return value->inst->index;
    uint32_t searched = 0;
    for (const Use *use = value->first_use; use && searched++ < MOST_USES_SEARCHED; use = use->next)
        for (uint32_t i = 0; use->user->opcode == OP_SWITCH_ENUM && i < use->user->case_count; i++)
            if (flow_dominates(flow, use->user->successors[i], block))
                return (uint32_t)use->user->cases[i];
    return UNKNOWN_CASE;
}

static bool narrow_to_payload(Pass *pass, const Flow *flow, Inst *count) {
    Value *value = ir_operand(count, 0);
    uint32_t index = known_case(flow, value, count->block);
    if (index == UNKNOWN_CASE)
        return false;
    if (counts_case_is_uncounted(pass->types, value->type, index)) {
        ir_erase(count);
        return true;
    }
    if (value->type->nominal->fields.items[index].is_indirect)
        return false;
    Builder builder = builder_before(count);
    ir_set_operand(count, 0, build_projection(&builder, OP_ENUM_PAYLOAD, value, index));
    return true;
}

static bool is_inert_in_frame(Pass *pass, Value *value) {
    const Inst *made = counts_identity(pass, NULL, value)->inst;
    if (made && made->opcode == OP_BUFFER_SET_COUNT)
        made = ir_operand(made, 0)->inst;
    if (!made || !(made->flags & INST_ON_STACK) || made->opcode == OP_PARTIAL_APPLY)
        return false;
    const Type *type = made->result->type;
    if (made->opcode != OP_ALLOC_REF)
        return type_is_concrete(type) && type_is_trivial(pass->types, type->arguments.items[0]);
    for (uint32_t i = 0; i < type_field_count(pass->types, type); i++)
        if (!type_is_trivial(pass->types, type_field(pass->types, type, i)))
            return false;
    return type_is_concrete(type);
}

bool narrow_counts(Pass *pass, Function *function) {
    const Flow *flow = NULL;
    uint32_t narrowed = 0;
    FOR_FUNCTION_INSTS (inst, function) {
        if (inst->opcode == OP_RELEASE_VALUE && is_inert_in_frame(pass, ir_operand(inst, 0))) {
            ir_erase(inst);
            narrowed++;
        } else if (inst->opcode == OP_RELEASE_VALUE || inst->opcode == OP_RETAIN_VALUE) {
            flow = flow ? flow : flow_analyze(pass->scratch, function);
            narrowed += narrow_to_payload(pass, flow, inst);
        }
    }
    pass_count(pass, "counts narrowed", narrowed);
    return narrowed > 0;
}
