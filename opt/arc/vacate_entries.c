/* vacate_entries.c: the pass `vacate-entries`. Empties a dictionary's entry while a copy of its value is
 * changed.
 *
 *     var list = index[key] ?? []; list.append(x); index[key] = list
 *
 * That costs one more search, and saves copying the list. Safe for the reasons in vacate_elements.c.
 * Needs: value form, before the subscripts are inlined. Keeps: the block graph. */
#include "opt/arc/semantics.h"
#include "opt/arc/vacancy.h"
#include "opt/scalar/origin.h"

enum { GET_SELF, GET_KEY };
enum { SET_SELF, SET_KEY };
enum { DEEPEST_KEY = 6 };

static bool is_same_key(Value *left, Value *right, uint32_t depth) {
    if (left == right)
        return true;
    const Inst *inst = left->inst;
    if (depth > DEEPEST_KEY || !inst || !right->inst || !origin_same_operation(inst, right->inst))
        return false;
    bool is_constant = inst->opcode == OP_LOAD && location_of(ir_operand(inst, 0)).is_constant;
    if (!is_constant && ir_effects(inst) & ~(uint32_t)(EFFECT_GUARDED | EFFECT_TRAPS))
        return false;
    for (uint32_t i = 0; i < inst->operand_count; i++)
        if (!is_same_key(ir_operand(inst, i), ir_operand(right->inst, i), depth + 1))
            return false;
    return true;
}

static bool reads_same_entry(Vacancy *vacancy) {
    vacancy->collection = ir_operand(vacancy->read, GET_SELF);
    const Inst *load = vacancy->collection->inst;
    if (!load || (load->opcode != OP_LOAD && load->opcode != OP_LOAD_BORROW))
        return false;
    vacancy->address = ir_operand(load, 0);
    return location_is_same(location_of(vacancy->address),
                            location_of(ir_operand(vacancy->overwrite, SET_SELF))) &&
           is_same_key(ir_operand(vacancy->read, GET_KEY), ir_operand(vacancy->overwrite, SET_KEY), 0);
}

static bool try_vacate(Vacancy vacancy, InstList reads) {
    const BodyProvider *provider = &vacancy.aliasing->pass->module->provider;
    FOR_EACH (read, reads) {
        vacancy.read = read;
        Inst *point =
            flow_dominates(vacancy.flow, read->block, vacancy.overwrite->block) && reads_same_entry(&vacancy)
                ? vacancy_find(&vacancy)
                : NULL;
        if (point) {
            Builder builder = builder_before(point);
            vacancy_remark(&vacancy);
            build_apply(&builder, provider->library_function(provider->state, "_vacateEntry"),
                        vacancy.collection->type->arguments,
                        VALUES(vacancy.address, ir_operand(read, GET_KEY)));
            return true;
        }
    }
    return false;
}

bool vacate_entries(Pass *pass, Function *function) {
    InstList reads = {0};
    InstList writes = {0};
    FOR_FUNCTION_INSTS (inst, function) {
        if (semantics_is(inst, "dictionary.get"))
            VECTOR_PUSH(pass->scratch, &reads, inst);
        else if (semantics_is(inst, "dictionary.set") &&
                 vacancy_may_pay(pass, ir_operand(inst, SET_SELF)->type->base->arguments.items[1]))
            VECTOR_PUSH(pass->scratch, &writes, inst);
    }
    if (!reads.count || !writes.count)
        return false;
    Aliasing aliasing = {.pass = pass, .function = function};
    const Flow *flow = flow_analyze(pass->scratch, function);
    uint32_t vacated = 0;
    FOR_EACH (write, writes)
        vacated += try_vacate((Vacancy){&aliasing, flow, .overwrite = write}, reads);
    pass_count(pass, "entries vacated", vacated);
    return vacated > 0;
}
