/* promote_captures.c: the pass `capture-promotion`. A variable that nothing writes once a closure has
 * captured it need not be shared. Each closure gets a box of its own, marked INST_READ_ONLY, which the
 * specializing passes see through as they do through a struct: the closure then holds the value itself. */
#include "ir/analysis/queries.h"
#include "opt/arc/lifetimes.h"
#include "opt/calls/call.h"
#include "opt/pipeline/pipeline.h"

static bool only_reads(const Use *use) {
    const Inst *user = use->user;
    if (user->opcode != OP_FIELD_ADDR)
        return user->opcode == OP_CHECK_ACCESS || user->opcode == OP_LOAD_BORROW ||
               (user->opcode == OP_LOAD && !(user->flags & INST_TAKE));
    FOR_USES (inner, user->result)
        if (!only_reads(inner))
            return false;
    return true;
}

static bool hands_over(const Inst *user) {
    return (user->opcode == OP_PARTIAL_APPLY || call_is_direct(user)) && !user->substitutions.count;
}

/* Adds the instructions of this function that write the box. False if another function may. */
static bool find_writes(Pass *pass, const Value *box, Map *seen, InstList *writes) {
    if (!map_add(pass->scratch, seen, box))
        return true;
    FOR_USES (use, box) {
        const Inst *user = use->user;
        if (user->opcode == OP_PROJECT_BOX) {
            FOR_USES (access, user->result)
                if (!only_reads(access))
                    VECTOR_PUSH(pass->scratch, writes, access->user);
        } else if (hands_over(user) && pipeline_prepare(pass, user->function)) {
            ValueList parameters = user->function->parameters;
            InstList inner_writes = {0};
            uint32_t index = parameters.count - user->operand_count + ir_use_index(use);
            if (!find_writes(pass, parameters.items[index], seen, &inner_writes) || inner_writes.count)
                return false;
        } else if (user->opcode != OP_END_LIFETIME) {
            return false;
        }
    }
    return true;
}

typedef struct BoxWrites {
    const Inst *box;
    Map writes;
} BoxWrites;

static Verdict judge_after_capture(const Inst *inst, const void *state) {
    const BoxWrites *marks = state;
    if (inst == marks->box)
        return VERDICT_END_OF_PATH;
    return map_get(&marks->writes, inst) ? VERDICT_FOUND : VERDICT_GO_ON;
}

/* Anything but a plain store may still be writing when a later capture is made. */
static bool may_write_after_capture(Pass *pass, const Inst *box, InstList writes) {
    BoxWrites marks = {.box = box};
    FOR_EACH (write, writes) {
        if (write->opcode != OP_STORE)
            return true;
        map_add(pass->scratch, &marks.writes, write);
    }
    InstList captures = {0};
    FOR_USES (use, box->result)
        if (writes.count && hands_over(use->user))
            VECTOR_PUSH(pass->scratch, &captures, use->user);
    return ir_search_forward(pass->scratch, captures, judge_after_capture, &marks);
}

static bool promote(Pass *pass, Inst *box) {
    Map seen = {0};
    InstList writes = {0};
    if (box->flags & INST_READ_ONLY || lifetimes_is_observable(pass, box->result->type) ||
        !find_writes(pass, box->result, &seen, &writes) || may_write_after_capture(pass, box, writes))
        return false;
    bool changed = false;
    FOR_USES (use, box->result) {
        if (!hands_over(use->user))
            continue;
        Builder builder = builder_before(use->user);
        const Type *address = type_address(pass->types, ir_operand(box, 0)->type);
        Value *value =
            build_load(&builder, build_value(&builder, OP_PROJECT_BOX, address, VALUES(box->result)), 0);
        Inst *own = build(&builder, OP_ALLOC_BOX, box->result->type, VALUES(value));
        own->flags = INST_READ_ONLY;
        ir_set_operand(use->user, ir_use_index(use), own->result);
        changed = true;
    }
    return changed;
}

bool promote_captures(Pass *pass, Function *function) {
    bool changed = false;
    InstList boxes = function->signature ? (InstList){0} : ir_collect(pass->scratch, function, OP_ALLOC_BOX);
    FOR_EACH (box, boxes)
        changed |= promote(pass, box);
    return changed;
}
