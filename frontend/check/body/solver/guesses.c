/* guesses.c: when nothing is forced, which variable to guess, and which types to try for it. */
#include "frontend/check/body/solver/solver.h"

enum {
    NUMBERS = TRAIT_OF(LITERAL_INTEGER) | TRAIT_OF(LITERAL_REAL),
    TEXTS = TRAIT_OF(LITERAL_SCALAR) | TRAIT_OF(LITERAL_CHARACTER) | TRAIT_OF(LITERAL_STRING) |
            TRAIT_OF(LITERAL_INTERPOLATION),
    COLLECTIONS = TRAIT_OF(LITERAL_ARRAY) | TRAIT_OF(LITERAL_DICTIONARY),
    FUNCTIONS = TRAIT_OF(LITERAL_CLOSURE) | TRAIT_OF(LITERAL_KEY_PATH),
    DEEPEST_SURVEY = 6,
    /* Bounds that ask a type to contain itself would breed guesses for ever. */
    LAST_GENERATION = 10,
};

/* ---- Bounds ---- */

static void add_distinct(Solver *solver, TypeList *list, const Type *type) {
    FOR_EACH (present, *list)
        if (present == type)
            return;
    if (type)
        VECTOR_PUSH(solver->arena, list, type);
}

/* Takes in what is known of a variable that converts to the one surveyed. */
static void survey_source(Solver *solver, Bounds *bounds, const Variable *source, const Variable *surveyed,
                          uint32_t depth) {
    bounds->literals |= source->traits & TRAIT_LITERALS;
    if (source == surveyed || source->traits & TRAIT_CONTEXTUAL || depth == DEEPEST_SURVEY)
        return;
    solver->work += source->waiter_count;
    for (const Waiter *waiter = source->waiters; waiter; waiter = waiter->next) {
        if (waiter->constraint->is_done)
            continue;
        bounds->awaits_output |= waiter->role == ROLE_OUTPUT;
        if (waiter->role != ROLE_TARGET)
            continue;
        const Variable *deeper = solver_variable(solver, solver_head(solver, waiter->constraint->first));
        bounds->awaits_guess |= !deeper;
        if (deeper)
            survey_source(solver, bounds, deeper, surveyed, depth + 1);
    }
}

static void survey_lower(Solver *solver, Bounds *bounds, const Variable *variable,
                         const Constraint *conversion) {
    const Type *from = solver_head(solver, conversion->first);
    if (conversion->flags & CONVERTS_RESULT && type_is_known(solver->types, from, KNOWN_NEVER)) {
        bounds->may_never_come = true;
        return;
    }
    bounds->may_drop_result |=
        conversion->flags & CONVERTS_RESULT && conversion->origin.purpose != PURPOSE_BRANCH;
    if (from->kind == TYPE_VARIABLE)
        survey_source(solver, bounds, solver_variable(solver, from), variable, 0);
    else
        add_distinct(solver, &bounds->lower, solver_resolve(solver, from));
}

static const Type *without_optionals(Solver *solver, const Type *type) {
    while (type_wrapped(solver->types, type))
        type = solver_head(solver, type_wrapped(solver->types, type));
    return type;
}

static void survey_upper(Solver *solver, Bounds *bounds, const Variable *variable,
                         const Constraint *conversion) {
    const Type *to = solver_head(solver, conversion->second);
    if (without_optionals(solver, to) == variable->type)
        return;
    if (to->kind == TYPE_VARIABLE) {
        bounds->has_upper_variable = true;
    } else if (conversion->flags & CONVERTS_RESULT) {
        bounds->may_drop_result = true;
    } else {
        add_distinct(solver, &bounds->upper, to);
        if (conversion->flags & CONVERTS_ELEMENT)
            bounds->preferred = to;
    }
}

Bounds bounds_of(Solver *solver, const Variable *variable) {
    Bounds bounds = {.literals = variable->traits & TRAIT_LITERALS,
                     .may_drop_result = variable->traits & TRAIT_UNREACHED};
    solver->work += 1 + variable->waiter_count;
    for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next) {
        if (waiter->constraint->is_done)
            continue;
        bounds.is_input |= waiter->role == ROLE_INPUT;
        bounds.is_output |= waiter->role == ROLE_OUTPUT;
        bounds.is_closure_result |=
            waiter->role == ROLE_OUTPUT && waiter->constraint->kind == CONSTRAINT_CLOSURE_BODY;
        bounds.is_argument |= waiter->role == ROLE_ARGUMENT;
        bounds.has_wanted_member |= waiter->constraint->kind == CONSTRAINT_ASSOCIATED &&
                                    solver_head(solver, waiter->constraint->second)->kind != TYPE_VARIABLE;
        if (waiter->role == ROLE_TARGET && !(variable->traits & TRAIT_CONTEXTUAL))
            survey_lower(solver, &bounds, variable, waiter->constraint);
        else if (waiter->role == ROLE_SOURCE)
            survey_upper(solver, &bounds, variable, waiter->constraint);
    }
    return bounds;
}

/* ---- Joins ---- */

/* A guess that is not taken leaves these behind. */
static const Type *spare(Solver *solver, const Variable *guessed, Name name, uintptr_t traits) {
    const Type *type = solver_new_variable(solver, guessed->anchor, name, TRAIT_SPARE | traits);
    solver_variable(solver, type)->generation = guessed->generation + 1;
    return type;
}

static const Type *fresh(Solver *solver, const Variable *guessed) {
    return spare(solver, guessed, guessed->name, guessed->traits & TRAIT_ELEMENT);
}

static const Type *with_fresh_arguments(Solver *solver, const Variable *guessed, const Type *model) {
    TypeList arguments = {0};
    FOR_EACH (argument, model->arguments)
        VECTOR_PUSH(solver->arena, &arguments, fresh(solver, guessed));
    return type_nominal(solver->types, model->nominal, arguments);
}

static const Type *common_class(Solver *solver, TypeList types) {
    for (const Type *class = solver_class_of(solver, types.items[0]); class;
         class = type_superclass(solver->types, class)) {
        bool is_common = true;
        FOR_EACH (type, types)
            is_common &= type_ancestor(solver->types, solver_class_of(solver, type), class->nominal) != NULL;
        if (is_common)
            return class;
    }
    return NULL;
}

static bool has_optional(Solver *solver, const Bounds *bounds) {
    FOR_EACH (type, bounds->lower)
        if (type_wrapped(solver->types, type))
            return true;
    /* A type of the script's own may have a meaning for `nil`. */
    return bounds->literals & TRAIT_OF(LITERAL_NIL) &&
           !(bounds->lower.count && literals_fit(solver, TRAIT_OF(LITERAL_NIL), bounds->lower.items[0]));
}

/* The lower bound whose shape the join has; NULL if they have no join. */
static const Type *join_model(Solver *solver, const Bounds *bounds) {
    const Type *model = bounds->lower.items[0];
    FOR_EACH (type, bounds->lower)
        if (type->kind == TYPE_EXISTENTIAL || type_is_any_hashable(solver->checker, type))
            return type;
    if (bounds->lower.count > 1 && solver_class_of(solver, model))
        return common_class(solver, bounds->lower);
    FOR_EACH (type, bounds->lower) {
        if (type->kind != model->kind || type->nominal != model->nominal ||
            type->elements.count != model->elements.count)
            return NULL;
        model = type->throws ? type : model;
    }
    return literals_fit(solver, bounds->literals, model) ? model : NULL;
}

static const Type *join_tuples(Solver *solver, const Variable *variable, const Bounds *bounds) {
    TypeElementList elements = {0};
    for (uint32_t i = 0; i < bounds->lower.items[0]->elements.count; i++) {
        Name label = NULL;
        FOR_EACH (type, bounds->lower)
            label = label ? label : type->elements.items[i].label;
        VECTOR_PUSH(solver->arena, &elements, (TypeElement){label, fresh(solver, variable), 0});
    }
    return type_tuple(solver->types, elements);
}

/* Where the bounds differ inside, the join is their shape with new variables, which are joined in turn. */
static const Type *join(Solver *solver, const Variable *variable, const Bounds *bounds) {
    bool is_single = bounds->lower.count == 1;
    if (has_optional(solver, bounds)) {
        const Type *only =
            is_single && !bounds->literals && !bounds->awaits_output ? bounds->lower.items[0] : NULL;
        return only ? only : type_optional(solver->types, fresh(solver, variable));
    }
    const Type *model = join_model(solver, bounds);
    if (!model || (is_single && !(model->contents & CONTAINS_VARIABLE)))
        return model;
    if (model->kind == TYPE_TUPLE)
        return join_tuples(solver, variable, bounds);
    if (model->kind == TYPE_METATYPE && !is_single) {
        TypeList instances = {0};
        FOR_EACH (type, bounds->lower)
            VECTOR_PUSH(solver->arena, &instances, type->base);
        const Type *instance = join_model(solver, &(Bounds){.lower = instances});
        return type_metatype(solver->types, instance ? instance : type_any(solver->types));
    }
    if (!type_is_collection(solver->types, model) || (is_single && !bounds->literals))
        return model;
    return with_fresh_arguments(solver, variable, model);
}

/* ---- The types to try ---- */

static const Type *default_collection(Solver *solver, const Variable *variable, const Bounds *bounds) {
    bool is_array = bounds->literals & TRAIT_OF(LITERAL_ARRAY);
    const Type *arguments[2];
    uint32_t count = is_array ? 1 : 2;
    /* A script holds only so many literals, so these cannot breed. */
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = solver_new_variable(solver, variable->anchor, NULL, TRAIT_SPARE | TRAIT_ELEMENT);
    if (!is_array)
        solver_conform(solver, arguments[0], library_nominal(solver->checker, "Hashable"), 0,
                       (Origin){.expr = variable->anchor});
    return type_nominal(solver->types, solver->types->known[is_array ? KNOWN_ARRAY : KNOWN_DICTIONARY],
                        (TypeList){arguments, count, count});
}

static Expr *own_literal(const Variable *variable) {
    for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next)
        if (waiter->constraint->kind == CONSTRAINT_LITERAL)
            return waiter->constraint->origin.expr;
    return NULL;
}

static void add_literal_defaults(Solver *solver, TypeList *types, const Variable *variable,
                                 const Bounds *bounds) {
    TypeContext *context = solver->types;
    uintptr_t literals = bounds->literals;
    if (variable->traits & TRAIT_OF(LITERAL_CLOSURE)) {
        add_distinct(solver, types, closure_default_type(solver, own_literal(variable)));
    } else if (variable->traits & TRAIT_OF(LITERAL_KEY_PATH)) {
        add_distinct(solver, types, key_path_natural_type(solver, own_literal(variable)));
    } else if (literals & TRAIT_OF(LITERAL_NIL)) {
        add_distinct(solver, types, type_optional(context, fresh(solver, variable)));
    } else if (literals & COLLECTIONS) {
        add_distinct(solver, types, default_collection(solver, variable, bounds));
    } else if (literals & NUMBERS) {
        if (!(literals & TRAIT_OF(LITERAL_REAL)))
            add_distinct(solver, types, type_known(context, KNOWN_INT));
        add_distinct(solver, types, type_known(context, KNOWN_DOUBLE));
    } else if (literals & (TEXTS | TRAIT_OF(LITERAL_BOOLEAN))) {
        add_distinct(solver, types, type_known(context, literals & TEXTS ? KNOWN_STRING : KNOWN_BOOL));
    }
}

static const Type *self_offering(Solver *solver, Nominal *protocol, const Reference *reference) {
    const Type *existential =
        type_existential(solver->types, (NominalList){&protocol, 1, 1}, NULL, (TypeElementList){0});
    MemberList members = lookup_members(solver->checker, reference->context, existential, reference->name);
    FOR_EACH (member, members) {
        const Signature *signature = decl_signature(solver->checker, member.decl);
        const Type *self = signature_reduce(solver->types, signature, signature->parameters.items[0]);
        if (decl_is_static(member.decl) && self->kind == TYPE_NOMINAL && type_is_concrete(self))
            return self;
    }
    return NULL;
}

static const Type *self_offered_by_bound(Solver *solver, const Type *upper, const Reference *reference) {
    upper = without_optionals(solver, upper);
    const Type *self = NULL;
    FOR_EACH (protocol, upper->protocols)
        self = self ? self : self_offering(solver, protocol, reference);
    const Variable *variable = solver_variable(solver, upper);
    for (const Waiter *waiter = variable ? variable->waiters : NULL; waiter && !self; waiter = waiter->next)
        if (waiter->constraint->kind == CONSTRAINT_CONFORMS)
            self = self_offering(solver, waiter->constraint->protocol, reference);
    return self;
}

/* Where only a protocol is wanted, `.member` may come from an extension of it `where Self == T`. */
static const Type *type_offering_member(Solver *solver, const Variable *variable) {
    const Reference *reference = NULL;
    const Type *upper = NULL;
    for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next) {
        if (waiter->role == ROLE_INPUT && waiter->constraint->kind == CONSTRAINT_REFERENCE)
            reference = waiter->constraint->reference;
        else if (waiter->role == ROLE_SOURCE)
            upper = solver_head(solver, waiter->constraint->second);
    }
    return reference && upper ? self_offered_by_bound(solver, upper, reference) : NULL;
}

/* What is still to come may be an optional, or another subclass. */
static void add_supertypes(Solver *solver, TypeList *types, const Variable *variable, const Type *type) {
    for (const Type *class = type_superclass(solver->types, type); class;
         class = type_superclass(solver->types, class))
        add_distinct(solver, types, class);
    if (!(variable->traits & TRAIT_NEVER_OPTIONAL))
        add_distinct(solver, types, type_optional(solver->types, type));
}

static void add_upper_bounds(Solver *solver, TypeList *types, const Bounds *bounds, bool takes_existentials) {
    FOR_EACH (type, bounds->upper) {
        if ((type->kind == TYPE_EXISTENTIAL || type_is_any_hashable(solver->checker, type)) !=
            takes_existentials)
            continue;
        const Type *wrapped = type_wrapped(solver->types, type);
        bool is_plain = bounds->literals && !(bounds->literals & TRAIT_OF(LITERAL_NIL));
        if (wrapped && is_plain)
            add_distinct(solver, types, wrapped);
        add_distinct(solver, types, type);
        if (wrapped)
            add_distinct(solver, types, wrapped);
    }
}

static bool mixes_literals(uintptr_t literals) {
    static const uintptr_t FAMILIES[] = {
        NUMBERS,  TEXTS, TRAIT_OF(LITERAL_BOOLEAN), TRAIT_OF(LITERAL_ARRAY), TRAIT_OF(LITERAL_DICTIONARY),
        FUNCTIONS};
    uint32_t count = 0;
    for (size_t i = 0; i < sizeof FAMILIES / sizeof *FAMILIES; i++)
        count += (literals & FAMILIES[i]) != 0;
    return count > 1;
}

TypeList guess_types(Solver *solver, Variable *variable) {
    Bounds bounds = bounds_of(solver, variable);
    TypeList types = {0};
    if (variable->generation > LAST_GENERATION)
        return types;
    bool is_incomplete = bounds.awaits_output || bounds.awaits_guess || bounds.is_output;
    add_distinct(solver, &types,
                 variable->traits & TRAIT_CONTEXTUAL ? type_offering_member(solver, variable)
                                                     : bounds.preferred);
    const Type *joined = bounds.lower.count ? join(solver, variable, &bounds) : NULL;
    add_distinct(solver, &types, joined);
    /* An array of a subclass can be the sequence of its superclass that `append(contentsOf:)` wants. */
    if (joined && bounds.has_wanted_member && type_is_collection(solver->types, joined))
        add_distinct(solver, &types, with_fresh_arguments(solver, variable, joined));
    add_upper_bounds(solver, &types, &bounds, false);
    bool is_mixed = bounds.lower.count ? !joined : mixes_literals(bounds.literals);
    if (!bounds.lower.count &&
        (!is_mixed || !(variable->traits & TRAIT_ELEMENT) || bounds.literals & TRAIT_OF(LITERAL_NIL)))
        add_literal_defaults(solver, &types, variable, &bounds);
    if (types.count && (is_incomplete || (joined && solver->choices)))
        add_supertypes(solver, &types, variable, types.items[0]);
    if (!(variable->traits & TRAIT_LITERALS))
        add_upper_bounds(solver, &types, &bounds, true);
    if (bounds.may_never_come && !types.count)
        add_distinct(solver, &types, type_known(solver->types, KNOWN_NEVER));
    if (bounds.may_drop_result && (!types.count || (!joined && bounds.lower.count)))
        add_distinct(solver, &types, type_void(solver->types));
    if (variable->traits & TRAIT_ELEMENT && (is_mixed || !types.count)) {
        add_distinct(solver, &types, type_any(solver->types));
        add_distinct(solver, &types,
                     type_nominal(solver->types, solver->checker->bodies->any_hashable, (TypeList){0}));
    }
    /* With no join, the first bound at least leads to a message about the mismatch. */
    if (!types.count && bounds.lower.count)
        add_distinct(solver, &types, bounds.lower.items[0]);
    return types;
}

/* ---- The variable to guess ---- */

/* From the surest guess to the wildest. */
typedef enum Confidence {
    JOINED_INPUT,
    JOINED,
    JOINED_IN_PART,
    BOUNDED_ABOVE,
    OUTER_COLLECTION,
    COLLECTION,
    LITERAL_INPUT,
    LITERAL_INPUT_IN_PART,
    FUNCTION_LITERAL,
    AFTER_OVERLOADS,
    IN_A_CIRCLE,
    OUTER_LITERAL,
    ANY_LITERAL,
    ANY_BOUND,
    UNBOUNDED_ELEMENT,
    DECIDED_ELSEWHERE,
    NO_GUESS,
} Confidence;

static bool has_plain_upper(Solver *solver, const Bounds *bounds) {
    FOR_EACH (type, bounds->upper) {
        type = without_optionals(solver, type);
        if (type->kind != TYPE_EXISTENTIAL && !type_is_any_hashable(solver->checker, type) &&
            (type->kind != TYPE_VARIABLE || !(bounds->awaits_output || bounds->literals)))
            return true;
    }
    return bounds->preferred != NULL;
}

/* In `a[...] == [1]`, the other operand has yet to say what the literal is. */
static bool awaits_sibling(Solver *solver, const Variable *variable) {
    for (const Waiter *waiter = variable->waiters; waiter; waiter = waiter->next) {
        if (waiter->role != ROLE_SOURCE || waiter->constraint->is_done)
            continue;
        const Variable *upper = solver_variable(solver, solver_head(solver, waiter->constraint->second));
        Bounds bounds = upper ? bounds_of(solver, upper) : (Bounds){0};
        if ((bounds.awaits_output || bounds.is_output) && !bounds.is_input && !bounds.is_argument)
            return true;
    }
    return false;
}

static Confidence confidence_in_literals(Solver *solver, const Variable *variable, const Bounds *bounds) {
    bool is_waiting = bounds->awaits_output || bounds->awaits_guess;
    /* The call or the collection around it has yet to say what it wants. */
    bool lacks_context =
        !bounds->is_input && (bounds->is_argument || (variable->traits & TRAIT_NESTED &&
                                                      !bounds->has_upper_variable && !bounds->upper.count));
    if (variable->traits & TRAIT_OF(LITERAL_KEY_PATH) &&
        !key_path_natural_type(solver, own_literal(variable)))
        return NO_GUESS;
    if (variable->traits & FUNCTIONS)
        return lacks_context ? ANY_BOUND : FUNCTION_LITERAL;
    if (variable->traits & TRAIT_CONTEXTUAL && type_offering_member(solver, variable))
        return BOUNDED_ABOVE;
    if (!(bounds->literals & ~(uintptr_t)FUNCTIONS)) {
        if (bounds->upper.count || bounds->may_never_come || bounds->may_drop_result)
            return ANY_BOUND;
        return variable->traits & TRAIT_ELEMENT ? UNBOUNDED_ELEMENT : NO_GUESS;
    }
    if (bounds->literals & COLLECTIONS && !is_waiting &&
        (bounds->is_input || !awaits_sibling(solver, variable)))
        return lacks_context ? ANY_BOUND : bounds->has_upper_variable ? COLLECTION : OUTER_COLLECTION;
    if (bounds->is_input)
        return is_waiting ? LITERAL_INPUT_IN_PART : LITERAL_INPUT;
    return bounds->has_upper_variable || is_waiting ? ANY_LITERAL : OUTER_LITERAL;
}

static Confidence confidence_in(Solver *solver, const Variable *variable) {
    Bounds bounds = bounds_of(solver, variable);
    /* The result of a closure may also be one of its parameters, as in `reduce`. */
    if (bounds.is_output && !(bounds.is_input && bounds.is_closure_result)) {
        /* What would decide it may be waiting for it, as with the nodes of a generic search. */
        if (bounds.is_input && (bounds.lower.count || bounds.literals))
            return IN_A_CIRCLE;
        return bounds.lower.count || bounds.upper.count || bounds.literals ? DECIDED_ELSEWHERE : NO_GUESS;
    }
    if (bounds.lower.count) {
        if (!has_optional(solver, &bounds) && !join_model(solver, &bounds) &&
            !has_plain_upper(solver, &bounds))
            return ANY_BOUND;
        if (bounds.awaits_output || bounds.awaits_guess)
            return bounds.is_input || !bounds.awaits_output ? JOINED_IN_PART : OUTER_LITERAL;
        return bounds.is_input ? JOINED_INPUT : JOINED;
    }
    if (has_plain_upper(solver, &bounds) && !bounds.awaits_guess)
        return bounds.awaits_output && !bounds.is_input ? ANY_LITERAL : BOUNDED_ABOVE;
    return confidence_in_literals(solver, variable, &bounds);
}

Variable *guess_next_variable(Solver *solver, bool has_choices) {
    Variable *best = NULL;
    Confidence best_confidence = has_choices ? AFTER_OVERLOADS : NO_GUESS;
    for (Variable **link = &solver->first_variable; *link && best_confidence != JOINED_INPUT;) {
        Variable *variable = *link;
        if (variable->value && variable->next) {
            SOLVER_SET(solver, *link, variable->next);
            continue;
        }
        Confidence confidence = variable->value ? NO_GUESS : confidence_in(solver, variable);
        if (confidence < best_confidence) {
            best = variable;
            best_confidence = confidence;
        }
        link = &variable->next;
    }
    return best;
}
