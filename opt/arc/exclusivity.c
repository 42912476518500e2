/* exclusivity.c: the pass `exclusivity`. Removes the run-time checks of exclusive access that cannot fail.
 *
 * A modification need not be recorded if nothing that runs during it checks its region. A check is needless
 * if no modification of its region is recorded anywhere.
 * Needs: value form, summaries of the whole program. Keeps: the block graph. */
#include "ir/analysis/queries.h"
#include "opt/arc/summaries.h"

static Regions checked_regions(Pass *pass, const Inst *check) {
    return regions_of_access(pass, location_of(ir_operand(check, 0)));
}

typedef struct Modification {
    Pass *pass;
    Regions regions;
} Modification;

static bool checks_modified(const Inst *inst, const void *state) {
    const Modification *modification = state;
    if (ir_starts_access(inst))
        return regions_meet(checked_regions(modification->pass, inst), modification->regions);
    const Summary *callees = summary_of_callees(modification->pass, inst);
    return inst->opcode == OP_YIELD || (callees && regions_meet(callees->accesses, modification->regions));
}

static bool may_be_overlapped(Pass *pass, const Inst *begin) {
    FOR_USES (use, begin->result)
        if (use->user->opcode != OP_END_ACCESS)
            return true;
    return ir_search_access(pass->scratch, begin, checks_modified,
                            &(Modification){pass, checked_regions(pass, begin)});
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
            if (ir_starts_access(inst))
                pass_count(pass, is_needless ? "checks removed" : "checks kept", 1);
            if (is_needless)
                ir_erase(inst);
        }
        pass_changed(pass, function);
    }
}
