/* references.c: what follows from a name meaning one declaration, and from a value being called. */
#include "frontend/check/body/solver/solver.h"

#include <stdlib.h>
#include <string.h>

/* ---- Generic arguments ---- */

static bool mentions(const Type *type, uint32_t index) {
    if (type_is_concrete(type))
        return false;
    FOR_EACH (argument, type->arguments)
        if (mentions(argument, index))
            return true;
    FOR_EACH (element, type->elements)
        if (mentions(element.type, index))
            return true;
    return type->kind == TYPE_PARAMETER ? type->index == index : type->base && mentions(type->base, index);
}

/* One argument must supply the type, and no other may have to agree with it. */
/* Whether an existential may stand for the declaration's generic parameter. */
static bool parameter_is_openable(Checker *checker, Decl *decl, uint32_t index) {
    const Type *function = decl_type(checker, decl);
    if (decl->kind == DECL_VARIABLE || function->kind != TYPE_FUNCTION)
        return false;
    uint32_t uses = 0;
    bool is_supplied = false;
    FOR_EACH (parameter, function->elements) {
        const Type *type = parameter.type;
        if (type->kind == TYPE_ADDRESS || type->kind == TYPE_METATYPE)
            type = type->base;
        is_supplied |= type->kind == TYPE_PARAMETER && type->index == index;
        uses += mentions(type, index);
    }
    /* The result can be erased only if it is the type or a member of it, perhaps in an array or optional. */
    const Type *result = function->base;
    bool is_erasable = result->kind != TYPE_NOMINAL || type_is_collection(checker->types, result) ||
                       type_wrapped(checker->types, result) || !mentions(result, index);
    return is_supplied && uses == 1 && is_erasable;
}

static uint32_t requirement_flags(Checker *checker, Decl *decl, const Candidate *candidate,
                                  const Type *subject) {
    const Type *root = type_root(subject);
    if (!candidate || root->kind != TYPE_PARAMETER)
        return 0;
    if (root->index < candidate->outer.count)
        return candidate->base && decl_owner(checker, decl)->kind == NOMINAL_PROTOCOL ? CONFORMS_BY_OPENING
                                                                                      : 0;
    return parameter_is_openable(checker, decl, root->index) ? CONFORMS_BY_OPENING : 0;
}

/* An operator has no base that would meet the requirements of its type. */
RequirementList candidate_requirements(Checker *checker, Decl *decl, const Candidate *candidate) {
    const Signature *signature = decl_signature(checker, decl);
    return signature && !(candidate && candidate->base) ? signature->requirements
                                                        : decl_requirements(checker, decl);
}

TypeList solver_open_signature(Solver *solver, Decl *decl, const Candidate *candidate, Origin origin) {
    const Signature *signature = decl_signature(solver->checker, decl);
    TypeList substitutions = {0};
    if (!signature)
        return substitutions;
    FOR_EACH (parameter, signature->parameters) {
        bool is_given = candidate && parameter_index < candidate->outer.count;
        VECTOR_PUSH(solver->arena, &substitutions,
                    is_given ? solver_head(solver, candidate->outer.items[parameter_index])
                             : solver_new_variable(solver, origin.expr, parameter->name, 0));
    }
    RequirementList requirements = candidate_requirements(solver->checker, decl, candidate);
    FOR_EACH (requirement, requirements)
        solver_require(solver, requirement, substitutions,
                       requirement_flags(solver->checker, decl, candidate, requirement.subject), origin);
    return substitutions;
}

/* ---- Applying a function ---- */

static void convert_argument(Solver *solver, const Reference *site, Expr *argument, TypeElement parameter) {
    const Type *type = argument_is_forwarded_list(argument) ? parameter.type : argument_type(parameter);
    Origin origin = {argument, PURPOSE_ARGUMENT, type, site};
    /* `list.lazy.map(f)` is the eager `map` if `f` may not escape. */
    if (argument->kind == EXPR_VARIABLE && type->kind == TYPE_FUNCTION &&
        !(parameter.flags & ELEMENT_NONESCAPING) && variable_is_nonescaping(argument->decl))
        solver_charge(solver, COST_DISFAVORED, argument);
    if (type->kind == TYPE_ADDRESS && site->call->is_operator)
        solver_equate(solver, argument->type, type->base, origin);
    else
        solver_convert(solver, argument->type, type, 0, origin);
}

/* Closures come last, so that their bodies meet parameters that are known as far as they can be. */
static void apply_function(Solver *solver, const Reference *site, const Type *function, Matching matching,
                           bool is_unwrapped) {
    Expr *call = site->call;
    Inference inference = solver_recorded(call);
    inference.function = function;
    inference.matching = matching;
    inference.declared = function->base;
    solver_record(solver, call, inference);
    const Type *result =
        is_unwrapped ? generate_implicit_unwrap(solver, call, function->base) : function->base;
    solver_equate(solver, result, site->output, (Origin){.expr = call, .reference = site});
    for (int takes_closures = 0; takes_closures < 2 && solver_propagate(solver); takes_closures++)
        FOR_EACH (argument, call->arguments)
            if ((argument.value->kind == EXPR_CLOSURE) == takes_closures)
                convert_argument(solver, site, argument.value,
                                 function->elements.items[matching.parameter_of[argument_index]]);
}

static void watch_use(Solver *solver, Constraint *kept) {
    const Reference *reference = kept->reference;
    solver_wait(solver, kept, reference->output, ROLE_OUTPUT);
    for (uint32_t i = 0; reference->call && i < reference->call->arguments.count; i++)
        solver_wait(solver, kept, reference->call->arguments.items[i].value->type, ROLE_ARGUMENT);
}

static void wait_for_input(Solver *solver, const Constraint *constraint, const Type *unknown) {
    Constraint *kept = solver_keep(solver, constraint);
    solver_wait(solver, kept, unknown, ROLE_INPUT);
    watch_use(solver, kept);
}

static void call_member(Solver *solver, const Reference *site, const Type *base, Name name) {
    Expr *call = site->call;
    Expr *callee = ARENA_NEW(solver->arena, Expr);
    *callee = (Expr){.kind = EXPR_MEMBER,
                     .span = call->base->span,
                     .name_span = call->name_span,
                     .base = call->base,
                     .name = name};
    solver_record(solver, call, (Inference){.callee = callee});
    Reference *reference = ARENA_NEW(solver->arena, Reference);
    *reference = (Reference){callee, call, name, base, site->output, site->context};
    solver_add(solver, (Constraint){CONSTRAINT_REFERENCE, .reference = reference});
}

void solve_call(Solver *solver, const Constraint *constraint) {
    const Reference *site = constraint->reference;
    const BodyTables *tables = solver->checker->bodies;
    const Type *callee = solver_head(solver, constraint->first);
    if (callee->kind == TYPE_VARIABLE) {
        wait_for_input(solver, constraint, callee);
    } else if (callee->kind == TYPE_FUNCTION) {
        Matching matching = arguments_match_type(solver->checker, solver->arena, site->call, callee);
        if (matching.fits)
            apply_function(solver, site, callee, matching, false);
        else
            explain_labels(solver, site->call, NULL, matching);
    } else {
        call_member(solver, site, callee,
                    callee->kind == TYPE_METATYPE ? tables->init_name : tables->call_name);
    }
}

void solve_unwrap(Solver *solver, const Constraint *constraint) {
    const Type *type = solver_head(solver, constraint->second);
    if (type->kind == TYPE_VARIABLE) {
        solver_wait(solver, solver_keep_choice(solver, constraint), type, ROLE_OUTPUT);
        return;
    }
    const Type *optional = solver_head(solver, constraint->first);
    const Type *wrapped = type_wrapped(solver->types, optional);
    bool unwraps = !type_wrapped(solver->types, type) || type == wrapped;
    if (unwraps)
        solver_charge(solver, COST_IMPLICIT_UNWRAP, constraint->origin.expr);
    solver_equate(solver, unwraps ? wrapped : optional, type, constraint->origin);
}

/* ---- Choosing a declaration ---- */

bool candidate_takes_arguments(const Candidate *candidate) {
    const Decl *decl = candidate->decl;
    bool is_value = decl->kind == DECL_VARIABLE || (decl->kind == DECL_CASE && decl->parameters.count == 0);
    return !is_value && !candidate->is_unbound;
}

/* What `Self` is in the member's result: `super.copy()` gives the subclass. */
static const Type *dynamic_self(const Reference *reference, const Decl *member, const Type *base) {
    const Expr *receiver = reference->expr->base;
    if (!receiver || receiver->kind != EXPR_SUPER || member->kind == DECL_INITIALIZER)
        return base;
    const Type *self = receiver->decl->type;
    return self->kind == TYPE_METATYPE ? self->base : self;
}

static const Type *with_self_result(Solver *solver, const Type *type, const Type *self) {
    if (type->kind == TYPE_FUNCTION)
        return type_function(solver->types, type->elements, with_self_result(solver, type->base, self),
                             type->throws);
    return type_wrapped(solver->types, type) ? type_optional(solver->types, self) : self;
}

static const Type *unbound_type(Solver *solver, const Candidate *candidate, const Type *type) {
    TypeElement self = {.type = candidate->base};
    if (decl_is_mutating(solver->checker, candidate->decl))
        self.type = type_address(solver->types, self.type);
    return type_function(solver->types, (TypeElementList){&self, 1, 1}, type, false);
}

/* What an existential hides cannot be supplied from outside. */
static bool needs_hidden_type(Solver *solver, const Candidate *candidate, const Type *declared) {
    if (!candidate->base || candidate->base->kind != TYPE_EXISTENTIAL ||
        candidate->decl->kind == DECL_VARIABLE ||
        decl_owner(solver->checker, candidate->decl)->kind != NOMINAL_PROTOCOL)
        return false;
    FOR_EACH (parameter, declared->elements) {
        const Type *root = type_root(parameter.type);
        bool is_bound = false;
        FOR_EACH (binding, candidate->base->elements)
            is_bound |= parameter.type->kind == TYPE_MEMBER && binding.label == parameter.type->name;
        if (root->kind == TYPE_PARAMETER && root->index == 0 && !is_bound &&
            type_substitute(solver->types, parameter.type, candidate->outer)->kind == TYPE_EXISTENTIAL)
            return true;
    }
    return false;
}

static const Type *open_candidate(Solver *solver, const Reference *reference, const Candidate *candidate) {
    Decl *decl = candidate->decl;
    Origin origin = {.expr = reference->call ? reference->call : reference->expr, .reference = reference};
    const Type *type = decl_type(solver->checker, decl);
    if (solver_is_spoiled_by(solver, type))
        return type;
    DiagnosticLog *log = needs_hidden_type(solver, candidate, type) ? solver_fail(solver) : NULL;
    if (log)
        diag_error(log, reference->expr->name_span,
                   "'%s' cannot be used on a value of type '%s', which hides the type that it takes",
                   decl->name, solver_text(solver, candidate->base));
    solver_record(solver, reference->expr, (Inference){.choice = candidate});
    TypeList substitutions = solver_open_signature(solver, decl, candidate, origin);
    type = solver_open(solver, type, substitutions, origin);
    if (decl->returns_self && candidate->base)
        type = with_self_result(solver, type, dynamic_self(reference, decl, candidate->base));
    if (candidate->is_unbound)
        type = unbound_type(solver, candidate, type);
    solver_record(solver, reference->expr,
                  (Inference){.choice = candidate, .substitutions = substitutions, .declared = type});
    return type;
}

static void use_as_value(Solver *solver, const Reference *reference, const Type *type) {
    if (reference->call) {
        SOLVER_SET(solver, reference->expr->type, type);
        solver_add(solver, (Constraint){CONSTRAINT_CALL, .first = type, .reference = reference});
    } else {
        solver_equate(solver, type, reference->output, (Origin){.expr = reference->expr});
    }
}

void reference_choose(Solver *solver, const Reference *reference, const Candidate *candidate) {
    Decl *decl = candidate->decl;
    SOLVER_SET(solver, solver->progress, solver->progress + 1);
    if (candidate->is_behind_optional || candidate->is_unbound || decl_attribute(decl, "_disfavoredOverload"))
        solver_charge(solver, COST_DISFAVORED, reference->expr);
    const Type *type = open_candidate(solver, reference, candidate);
    if (solver->has_failed)
        return;
    if (reference->call && candidate_takes_arguments(candidate)) {
        if (reference->expr != reference->call)
            SOLVER_SET(solver, reference->expr->type, type);
        apply_function(solver, reference, type, candidate->matching, decl->is_unwrapped);
    } else {
        bool is_unwrapped = decl->kind == DECL_VARIABLE && decl->is_unwrapped;
        use_as_value(solver, reference,
                     is_unwrapped ? generate_implicit_unwrap(solver, reference->expr, type) : type);
    }
}

static bool choose_element(Solver *solver, const Reference *reference, const Type *tuple) {
    char *end = NULL;
    unsigned long number = strtoul(reference->name, &end, 10);
    FOR_EACH (element, tuple->elements) {
        if (element.label != reference->name && (*end || number != element_index))
            continue;
        solver_record(solver, reference->expr,
                      (Inference){.element = element_index + 1, .declared = element.type});
        use_as_value(solver, reference, element.type);
        return true;
    }
    return false;
}

/* As in `type(of: list).Element`; after the name of a type, the resolver has found it already. */
static bool choose_member_type(Solver *solver, const Reference *reference, const Type *metatype) {
    Checker *checker = solver->checker;
    const Type *base = solver_resolve(solver, metatype->base);
    const Expr *member = reference->expr;
    if (member->kind != EXPR_MEMBER || member->base->kind == EXPR_TYPE_SYNTAX ||
        base->kind == TYPE_EXISTENTIAL || base->contents & CONTAINS_VARIABLE ||
        lookup_members(checker, reference->context, base, reference->name).count)
        return false;
    TypeSyntax syntax = {.kind = SYNTAX_NAMED, .span = member->name_span, .name = reference->name};
    const Type *type = lookup_type(checker, reference->context, base,
                                   arena_copy(checker->arena, &syntax, sizeof syntax), NULL);
    if (!type)
        return false;
    type = type_metatype(solver->types, type);
    solver_record(solver, reference->expr,
                  (Inference){.callee = expr_new(checker, EXPR_METATYPE, member->span, type)});
    use_as_value(solver, reference, type);
    return true;
}

static Expr *new_dynamic_argument(Solver *solver, const Reference *reference, bool is_key_path) {
    Checker *checker = solver->checker;
    Span span = reference->expr->name_span;
    Expr *argument = expr_new(checker, is_key_path ? EXPR_KEY_PATH : EXPR_STRING, span, NULL);
    argument->text = (Text){reference->name, strlen(reference->name)};
    if (is_key_path) {
        argument->base = expr_new(checker, EXPR_MEMBER, span, NULL);
        argument->base->name = reference->name;
        argument->base->base = expr_new(checker, EXPR_KEY_PATH_ROOT, span, NULL);
    }
    return argument;
}

/* A member that a type lacks may be its `subscript(dynamicMember:)`, of a string or a key path. */
static bool choose_dynamic_member(Solver *solver, const Reference *reference, const Type *base) {
    Checker *checker = solver->checker;
    Expr *member = reference->expr;
    if (member->kind != EXPR_MEMBER || !base->nominal || base->nominal->is_library ||
        !decl_attribute(base->nominal->declaration, "dynamicMemberLookup") ||
        lookup_members(checker, reference->context, base, reference->name).count)
        return false;
    Argument argument = {.label = name_of(checker->names, "dynamicMember")};
    MemberList subscripts =
        lookup_members(checker, reference->context, base, checker->bodies->subscript_name);
    FOR_EACH (subscript, subscripts)
        if (subscript.decl->parameters.count == 1 &&
            subscript.decl->parameters.items[0]->label == argument.label)
            argument.value = new_dynamic_argument(
                solver, reference, type_is_class(decl_type(checker, subscript.decl)->elements.items[0].type));
    if (!argument.value)
        return false;
    Expr *index = expr_new(checker, EXPR_SUBSCRIPT, member->span, NULL);
    index->base = member->base;
    VECTOR_PUSH(checker->arena, &index->arguments, argument);
    generate(solver, argument.value);
    SOLVER_SET(solver, index->type, solver_new_variable(solver, member, NULL, 0));
    solver_record(solver, member, (Inference){.callee = index});
    Reference *site = ARENA_NEW(solver->arena, Reference);
    *site = (Reference){index, index, checker->bodies->subscript_name, base, index->type, reference->context};
    solver_add(solver, (Constraint){CONSTRAINT_REFERENCE, .reference = site});
    use_as_value(solver, reference, index->type);
    return true;
}

/* The variable that must be known before members can be looked up, if there is one. */
static const Type *unknown_in_base(Solver *solver, const Reference *reference) {
    const Type *base = solver_head(solver, reference->base);
    if (base->kind == TYPE_METATYPE)
        base = solver_head(solver, base->base);
    if (reference->expr->kind == EXPR_IMPLICIT_MEMBER && type_wrapped(solver->types, base) &&
        lookup_members(solver->checker, reference->context, base, reference->name).count == 0)
        base = solver_head(solver, type_wrapped(solver->types, base));
    return base->kind == TYPE_VARIABLE ? base : NULL;
}

/* What every candidate gives, if that is one type and needs no inference. */
static const Type *agreed_result(Solver *solver, CandidateList candidates) {
    const Type *agreed = NULL;
    FOR_EACH (candidate, candidates) {
        Decl *decl = candidate->decl;
        const Type *type = decl_type(solver->checker, decl);
        if (!candidate_takes_arguments(candidate) || type->kind != TYPE_FUNCTION || decl->is_unwrapped ||
            decl->returns_self)
            return NULL;
        type = type->base;
        if (type->kind == TYPE_PARAMETER && type->index < candidate->outer.count)
            type = candidate->outer.items[type->index];
        if (!type_is_concrete(type) || type->contents & CONTAINS_VARIABLE || (agreed && type != agreed))
            return NULL;
        agreed = type;
    }
    return agreed;
}

static void wait_for_choice(Solver *solver, const Constraint *constraint, CandidateList candidates) {
    const Reference *reference = constraint->reference;
    const Type *result = reference->call ? agreed_result(solver, candidates) : NULL;
    if (result)
        solver_equate(solver, result, reference->output,
                      (Origin){.expr = reference->call, .reference = reference});
    Constraint *kept = solver_keep_choice(solver, constraint);
    kept->candidates = candidates;
    watch_use(solver, kept);
}

/* In `"a" + s + 1` the mistake is at the second `+`, though that one alone is decided at a glance. */
static bool explains_operands_first(Solver *solver, const Reference *reference) {
    if (!solver->explanation || !reference->call || !reference->call->is_operator)
        return false;
    FOR_EACH (operand, reference->call->arguments)
        if (operand.value->is_operator && solver_head(solver, operand.value->type)->kind == TYPE_VARIABLE)
            return true;
    return false;
}

void solve_reference(Solver *solver, const Constraint *constraint) {
    const Reference *reference = constraint->reference;
    CandidateList candidates = constraint->candidates;
    if (candidates.count == 0 && reference->base) {
        const Type *unknown = unknown_in_base(solver, reference);
        if (unknown) {
            wait_for_input(solver, constraint, unknown);
            return;
        }
        const Type *base = solver_head(solver, reference->base);
        if (base->kind == TYPE_TUPLE      ? choose_element(solver, reference, base)
            : base->kind == TYPE_METATYPE ? choose_member_type(solver, reference, base)
                                          : choose_dynamic_member(solver, reference, base))
            return;
    }
    if (candidates.count == 0)
        candidates = candidates_find(solver, reference);
    candidates = candidates_narrow(solver, reference, candidates);
    if (candidates.count == 1 && !explains_operands_first(solver, reference))
        reference_choose(solver, reference, candidates.items[0]);
    else if (candidates.count)
        wait_for_choice(solver, constraint, candidates);
}
