/* exclusivity.c: the pass `exclusivity`. Removes the run-time checks of exclusive access that cannot fail.
 *
 * A modification need not be recorded if nothing that runs during it checks its region. A check is needless
 * if no modification of its region is recorded anywhere.
 * Needs: value form, summaries of the whole program. Keeps: the block graph. */
#include "opt/arc/summaries.h"

static bool is_check(const Inst *inst) {
    return inst->opcode == OP_CHECK_ACCESS || inst->opcode == OP_BEGIN_ACCESS;
}

static Regions checked_regions(Pass *pass, const Inst *check) {
    return regions_of_access(pass, location_of(ir_operand(check, 0)));
}

static bool checks_any(Pass *pass, const Inst *inst, Regions regions) {
    if (is_check(inst))
        return regions_meet(checked_regions(pass, inst), regions);
    const Summary *callees = summary_of_callees(pass, inst);
    return inst->opcode == OP_YIELD || (callees && regions_meet(callees->accesses, regions));
}

static bool may_be_overlapped(Pass *pass, const Inst *begin) {
    Regions regions = checked_regions(pass, begin);
    InstList pending = {0};
    Map seen = {0};
    FOR_USES (use, begin->result)
        if (use->user->opcode != OP_END_ACCESS)
            return true;
    VECTOR_PUSH(pass->scratch, &pending, begin->next);
    while (pending.count) {
        for (const Inst *inst = VECTOR_POP(&pending); inst; inst = inst->next) {
            if (inst->opcode == OP_END_ACCESS && ir_operand(inst, 0) == begin->result)
                break;
            if (checks_any(pass, inst, regions))
                return true;
            for (uint32_t i = 0; i < inst->successor_count; i++)
                if (map_add(pass->scratch, &seen, inst->successors[i]))
                    VECTOR_PUSH(pass->scratch, &pending, inst->successors[i]->first);
        }
    }
    return false;
}

static void stop_recording(Inst *begin) {
    while (begin->result->first_use)
        ir_erase(begin->result->first_use->user);
    begin->opcode = OP_CHECK_ACCESS;
    begin->result = NULL;
}

void remove_exclusivity_checks(Pass *pass) {
    summaries_update(pass);
    Regions recorded = {0};
    FOR_EACH (function, pass->module->reachable) {
        InstList begins = ir_collect(pass->scratch, function, OP_BEGIN_ACCESS);
        FOR_EACH (begin, begins) {
            if (may_be_overlapped(pass, begin))
                regions_add(&recorded, checked_regions(pass, begin));
            else
                stop_recording(begin);
        }
    }
    FOR_EACH (function, pass->module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            bool is_needless =
                inst->opcode == OP_CHECK_ACCESS && !regions_meet(checked_regions(pass, inst), recorded);
            if (is_check(inst))
                pass_count(pass, is_needless ? "checks removed" : "checks kept", 1);
            if (is_needless)
                ir_erase(inst);
        }
        pass_changed(pass, function);
    }
}
