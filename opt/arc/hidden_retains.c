/* hidden_retains.c: remarks on the retains made by copy-on-write, by taking a shared cell apart, and by
 * library functions that were not inlined.
 *
 * Only storage of a type that the program copies somewhere can be shared, so other changes draw no remark. */
#include "opt/arc/hidden_retains.h"

#include "opt/arc/remarks.h"
#include "opt/calls/call.h"

typedef struct Survey {
    Pass *pass;
    Arena arena;
    Map shared_types;
    Map visited;
    Map findings; /* from a library function to the wording of a retain that it makes */
} Survey;

static const Type *element_of(const Type *buffer) {
    return buffer->arguments.items[0];
}

static void mark_shared(Survey *survey, const Type *type) {
    TypeContext *types = survey->pass->types;
    if (type_is_trivial(types, type) || type_is_class(type) ||
        !map_add(&survey->arena, &survey->shared_types, type))
        return;
    if (type_builtin(type) == BUILTIN_BUFFER)
        mark_shared(survey, element_of(type));
    else if (type->kind == TYPE_TUPLE || type->kind == TYPE_NOMINAL)
        for (uint32_t i = 0; i < type_field_count(types, type); i++)
            if (type_field(types, type, i))
                mark_shared(survey, type_field(types, type, i));
}

/* False for a buffer that its function builds up from nothing without copying it. */
static bool may_be_shared(Survey *survey, Map *seen, const Value *buffer) {
    if (!map_add(&survey->arena, seen, buffer))
        return false;
    FOR_USES (use, buffer)
        if (use->user->opcode == OP_COPY_VALUE)
            return true;
    if (!buffer->inst) {
        FOR_EACH (argument, buffer->block->arguments)
            FOR_EACH (predecessor, buffer->block->predecessors)
                if (argument == buffer &&
                    (predecessor->last->opcode != OP_BR ||
                     may_be_shared(survey, seen, ir_operand(predecessor->last, argument_index))))
                    return true;
        return !buffer->block->previous;
    }
    switch (buffer->inst->opcode) {
    case OP_BUFFER_EMPTY:
    case OP_BUFFER_ALLOCATE:
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE: return false;
    case OP_BUFFER_SET_COUNT: return may_be_shared(survey, seen, ir_operand(buffer->inst, 0));
    default: return true;
    }
}

static const char *describe_change(Survey *survey, const Value *buffer) {
    TypeContext *types = survey->pass->types;
    const Type *element = element_of(buffer->type);
    if (!map_get(&survey->shared_types, buffer->type) || type_is_trivial(types, element) ||
        !may_be_shared(survey, &(Map){0}, buffer))
        return NULL;
    return arena_format(survey->pass->module->arena,
                        "each '%s' is retained if its collection is shared, as this change then copies it",
                        type_text(types, element));
}

static const char *describe_taking(Survey *survey, const Inst *take) {
    TypeContext *types = survey->pass->types;
    const Type *type = ir_operand(take, 0)->type;
    Field taken = nominal_fields(types, type->nominal).items[take->index];
    if (!taken.is_indirect || !map_get(&survey->shared_types, type) ||
        type_is_trivial(types, take->result->type))
        return NULL;
    return arena_format(
        survey->pass->module->arena,
        "the parts of a '%s.%s' are retained if it is shared, as they then cannot be moved out",
        type->nominal->name, taken.name);
}

static const char *describe_callee(Survey *survey, const Function *callee);

static const char *describe(Survey *survey, const Inst *inst) {
    switch (inst->opcode) {
    case OP_BUFFER_MAKE_UNIQUE:
    case OP_BUFFER_RESERVE: return describe_change(survey, ir_operand(inst, 0));
    case OP_TAKE_PAYLOAD: return describe_taking(survey, inst);
    default: return call_is_direct(inst) ? describe_callee(survey, inst->function) : NULL;
    }
}

/* What was inlined from the user's closures has remarks of its own. */
static const char *describe_callee(Survey *survey, const Function *callee) {
    Pass *pass = survey->pass;
    if (!callee->entry || !(callee->flags & FUNCTION_LIBRARY) || (callee->flags & FUNCTION_COLD) ||
        !map_add(&survey->arena, &survey->visited, callee))
        return map_get(&survey->findings, callee);
    FOR_FUNCTION_INSTS (inst, callee) {
        if (site_in_user_code(pass->module, inst->site))
            continue;
        const char *finding = remarks_is_copy(inst)
                                  ? arena_format(pass->module->arena,
                                                 "%s is retained: the library code that this calls copies it",
                                                 remarks_subject(pass, inst->result->type))
                                  : describe(survey, inst);
        if (finding) {
            map_put(&survey->arena, &survey->findings, callee, finding);
            return finding;
        }
    }
    return NULL;
}

void remark_hidden_retains(Pass *pass) {
    if (!pass->options->collects_remarks || !pass_is_enabled(pass, "semantic-arc"))
        return;
    Survey survey = {.pass = pass};
    FOR_EACH (function, pass->module->reachable)
        FOR_FUNCTION_INSTS (inst, function)
            if (remarks_is_copy(inst))
                mark_shared(&survey, inst->result->type);
    FOR_EACH (function, pass->module->reachable) {
        FOR_FUNCTION_INSTS (inst, function) {
            const Site *site = site_in_user_code(pass->module, inst->site);
            const char *message = site ? describe(&survey, inst) : NULL;
            if (message)
                pass_remark(pass, (Remark){REMARK_RETAIN, true, NULL, site->span, message, {0}, NULL});
        }
    }
    arena_free(&survey.arena);
}
