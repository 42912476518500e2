/* relations.c: equality of types, and the implicit conversions between them. */
#include "frontend/check/body/solver/solver.h"

bool type_is_any_hashable(const Checker *checker, const Type *type) {
    return type->nominal == checker->bodies->any_hashable;
}

const Type *solver_class_of(Solver *solver, const Type *type) {
    if (type->kind == TYPE_NOMINAL)
        return type_is_class(type) ? type : NULL;
    if (type->kind == TYPE_EXISTENTIAL)
        return signature_superclass(solver->types, solver->signature, type_opened(solver->types, type));
    bool is_abstract = type->kind == TYPE_PARAMETER || type->kind == TYPE_MEMBER || type->kind == TYPE_OPAQUE;
    return is_abstract ? signature_superclass(solver->types, solver->signature, type) : NULL;
}

/* ---- Equality ---- */

static bool occurs_in(const Solver *solver, const Variable *variable, const Type *type) {
    type = solver_head(solver, type);
    if (!(type->contents & CONTAINS_VARIABLE))
        return false;
    FOR_EACH (argument, type->arguments)
        if (occurs_in(solver, variable, argument))
            return true;
    FOR_EACH (element, type->elements)
        if (occurs_in(solver, variable, element.type))
            return true;
    return type == variable->type || (type->base && occurs_in(solver, variable, type->base));
}

static bool have_same_shape(const Type *left, const Type *right) {
    if (left->kind != right->kind || left->kind == TYPE_PARAMETER || left->nominal != right->nominal ||
        left->opaque != right->opaque || left->name != right->name || left->throws != right->throws ||
        !left->base != !right->base || left->arguments.count != right->arguments.count ||
        left->elements.count != right->elements.count || left->protocols.count != right->protocols.count)
        return false;
    FOR_EACH (protocol, left->protocols)
        if (protocol != right->protocols.items[protocol_index])
            return false;
    FOR_EACH (element, left->elements)
        if (element.label != right->elements.items[element_index].label)
            return false;
    return true;
}

static bool unify(Solver *solver, const Type *left, const Type *right) {
    left = solver_head(solver, left);
    right = solver_head(solver, right);
    if ((left->contents | right->contents) & CONTAINS_ERROR)
        return false;
    if (left == right)
        return true;
    if (left->kind != TYPE_VARIABLE && right->kind == TYPE_VARIABLE)
        return unify(solver, right, left);
    Variable *variable = solver_variable(solver, left);
    if (variable) {
        if (right->kind == TYPE_ADDRESS || occurs_in(solver, variable, right))
            return false;
        solver_bind(solver, variable, right);
        return true;
    }
    if (!have_same_shape(left, right) || (left->base && !unify(solver, left->base, right->base)))
        return false;
    FOR_EACH (argument, left->arguments)
        if (!unify(solver, argument, right->arguments.items[argument_index]))
            return false;
    FOR_EACH (element, left->elements)
        if (!unify(solver, element.type, right->elements.items[element_index].type))
            return false;
    return true;
}

void solver_equate(Solver *solver, const Type *left, const Type *right, Origin origin) {
    if (!solver->has_failed && !unify(solver, left, right))
        explain_mismatch(solver, left, right, origin);
}

/* ---- Conversions with a variable on one side ---- */

typedef struct Conversion {
    Solver *solver;
    uint32_t flags;
    Origin origin;
} Conversion;

static bool convert(Conversion conversion, const Type *from, const Type *to);

static bool postpone(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    Constraint *kept = solver_keep(solver, &(Constraint){.kind = CONSTRAINT_CONVERTS,
                                                         .flags = conversion.flags,
                                                         .first = from,
                                                         .second = to,
                                                         .origin = conversion.origin});
    if (from->kind == TYPE_VARIABLE)
        solver_wait(solver, kept, from, ROLE_SOURCE);
    if (to->kind == TYPE_VARIABLE)
        solver_wait(solver, kept, to, ROLE_TARGET);
    return true;
}

static bool wrap(Conversion conversion, const Type *from, const Type *wrapped) {
    if (!(conversion.flags & CONVERTS_FREELY))
        solver_charge(conversion.solver, COST_TO_OPTIONAL, conversion.origin.expr);
    if (conversion.flags & CONVERTS_ELEMENT)
        solver_charge(conversion.solver, COST_COLLECTION_COPY, conversion.origin.expr);
    conversion.flags &= ~(uint32_t)CONVERTS_FREELY;
    return convert(conversion, from, wrapped);
}

/* Whether no other type converts to this one. */
static bool has_no_subtypes(Solver *solver, const Type *type) {
    type = solver_head(solver, type);
    if (type->kind != TYPE_NOMINAL)
        return type->kind == TYPE_PARAMETER || type->kind == TYPE_MEMBER || type->kind == TYPE_OPAQUE ||
               type_is_void(type);
    if (type_is_collection(solver->types, type)) {
        FOR_EACH (argument, type->arguments)
            if (!has_no_subtypes(solver, argument))
                return false;
        return true;
    }
    return !type_is_class(type) && !type_wrapped(solver->types, type) &&
           !type_is_any_hashable(solver->checker, type);
}

static const Type *with_new_arguments(Conversion conversion, const Type *type) {
    Solver *solver = conversion.solver;
    TypeList arguments = {0};
    FOR_EACH (argument, type->arguments)
        VECTOR_PUSH(solver->arena, &arguments, solver_new_variable(solver, conversion.origin.expr, NULL, 0));
    return type_nominal(solver->types, type->nominal, arguments);
}

static bool convert_from_variable(Conversion conversion, const Variable *variable, const Type *to) {
    Solver *solver = conversion.solver;
    const Type *from = variable->type;
    const Type *wrapped = type_wrapped(solver->types, to);
    bool is_literal = variable->traits & TRAIT_LITERALS;
    bool is_abstract = (wrapped ? solver_head(solver, wrapped) : to)->kind == TYPE_EXISTENTIAL;
    if (variable->traits & TRAIT_CONTEXTUAL)
        return is_abstract ? postpone(conversion, from, to) : unify(solver, from, to);
    if (to->kind == TYPE_EXISTENTIAL || type_is_any_hashable(solver->checker, to))
        return postpone(conversion, from, to);
    if (wrapped && variable->traits & TRAIT_OF(LITERAL_NIL))
        return unify(solver, from, to);
    if (wrapped)
        return variable->traits & TRAIT_NEVER_OPTIONAL ? wrap(conversion, from, wrapped)
                                                       : postpone(conversion, from, to);
    if (is_literal || has_no_subtypes(solver, to))
        return unify(solver, from, to);
    if (type_is_collection(solver->types, to))
        return unify(solver, from, with_new_arguments(conversion, to)) && convert(conversion, from, to);
    return postpone(conversion, from, to);
}

/* A variable that must conform to a protocol such as Numeric is neither optional nor existential, so most
 * types convert to it only by being it. */
static bool convert_to_variable(Conversion conversion, const Type *from, const Variable *variable) {
    Solver *solver = conversion.solver;
    bool is_forced = variable->traits & TRAIT_NEVER_OPTIONAL;
    if (from->kind == TYPE_VARIABLE) {
        uintptr_t literals = solver_variable(solver, from)->traits & (TRAIT_OF(LITERAL_CLOSURE) - 1);
        is_forced &= literals && !(literals & TRAIT_OF(LITERAL_NIL));
    } else {
        is_forced &= !type_is_collection(solver->types, from) &&
                     (from->kind == TYPE_EXISTENTIAL || !solver_class_of(solver, from));
    }
    return is_forced ? unify(solver, from, variable->type) : postpone(conversion, from, variable->type);
}

/* ---- Conversions between known shapes ---- */

static uint32_t optional_depth(Solver *solver, const Type *type) {
    const Type *wrapped = type_wrapped(solver->types, solver_head(solver, type));
    return wrapped ? 1 + optional_depth(solver, wrapped) : 0;
}

static bool convert_to_optional(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    const Type *source = type_wrapped(solver->types, from);
    const Type *target = type_wrapped(solver->types, to);
    bool may_be_deeper = source && solver_head(solver, source)->kind == TYPE_VARIABLE;
    if (!source || (!may_be_deeper && optional_depth(solver, from) < optional_depth(solver, to)))
        return wrap(conversion, from, target);
    conversion.flags &= ~(uint32_t)CONVERTS_FREELY;
    return convert(conversion, source, target);
}

static bool convert_to_existential(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    if (to->protocols.count == 0 && !to->base)
        solver_charge(solver, COST_TO_ANY, conversion.origin.expr);
    if (conversion.flags & CONVERTS_ELEMENT)
        solver_charge(solver, COST_COLLECTION_COPY, conversion.origin.expr);
    FOR_EACH (protocol, to->protocols)
        solver_conform(solver, from, protocol, CONFORMS_BY_OPENING, conversion.origin);
    FOR_EACH (binding, to->elements)
        if (!unify(solver, solver_associated(solver, from, binding.label, conversion.origin), binding.type))
            return false;
    return !to->base || convert(conversion, from, to->base);
}

static bool convert_tuple(Conversion conversion, const Type *from, const Type *to) {
    if (from->elements.count != to->elements.count)
        return false;
    bool is_shuffled = tuple_is_shuffled(from, to);
    FOR_EACH (target, to->elements) {
        TypeElement source =
            from->elements.items[is_shuffled ? tuple_find_label(from, target.label) : target_index];
        bool is_relabelled = source.label && target.label && source.label != target.label;
        if ((is_relabelled && !(conversion.flags & CONVERTS_LABELS)) ||
            !convert(conversion, source.type, target.type))
            return false;
    }
    return true;
}

static bool convert_function(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    conversion.flags = CONVERTS_LABELS;
    if (from->throws && !to->throws)
        return false;
    if (from->elements.count != to->elements.count) {
        /* A function of several parameters may stand for one of a tuple. */
        if (to->elements.count != 1)
            return false;
        TypeElementList spread = {0};
        FOR_EACH (parameter, from->elements)
            VECTOR_PUSH(solver->arena, &spread, (TypeElement){.type = parameter.type});
        return convert(conversion, to->elements.items[0].type, type_tuple(solver->types, spread)) &&
               convert(conversion, from->base, to->base);
    }
    FOR_EACH (parameter, from->elements)
        if (!convert(conversion, to->elements.items[parameter_index].type, parameter.type))
            return false;
    return convert(conversion, from->base, to->base);
}

static bool convert_to_class(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    const Type *ancestor = type_ancestor(solver->types, solver_class_of(solver, from), to->nominal);
    return ancestor && unify(solver, solver_open(solver, ancestor, (TypeList){0}, conversion.origin), to);
}

static bool convert_metatype(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    from = solver_head(solver, from);
    to = solver_head(solver, to);
    bool may_widen = from != to && (to->kind == TYPE_EXISTENTIAL || type_is_class(to));
    return may_widen ? convert(conversion, from, to) : unify(solver, from, to);
}

static bool convert_to_nominal(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    if (type_wrapped(solver->types, to))
        return convert_to_optional(conversion, from, to);
    if (type_is_class(to))
        return convert_to_class(conversion, from, to);
    if (type_is_any_hashable(solver->checker, to)) {
        solver_charge(solver, COST_DROPPED_RESULT, conversion.origin.expr);
        solver_conform(solver, from, library_nominal(solver->checker, "Hashable"), CONFORMS_BY_OPENING,
                       conversion.origin);
        return true;
    }
    if (from->nominal != to->nominal || !type_is_collection(solver->types, to))
        return unify(solver, from, to);
    conversion.flags = CONVERTS_ELEMENT;
    FOR_EACH (argument, from->arguments)
        if (!convert(conversion, argument, to->arguments.items[argument_index]))
            return false;
    return true;
}

static bool convert(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    from = solver_head(solver, from);
    to = solver_head(solver, to);
    if (solver->has_failed || (from->contents | to->contents) & CONTAINS_ERROR)
        return false;
    if (from == to)
        return true;
    if (from->kind == TYPE_ADDRESS || to->kind == TYPE_ADDRESS)
        return from->kind == to->kind && unify(solver, from, to);
    if (to->kind == TYPE_VARIABLE)
        return convert_to_variable(conversion, from, solver_variable(solver, to));
    if (from->kind == TYPE_VARIABLE)
        return convert_from_variable(conversion, solver_variable(solver, from), to);
    switch (to->kind) {
    case TYPE_NOMINAL: return convert_to_nominal(conversion, from, to);
    case TYPE_EXISTENTIAL:
        if (have_same_shape(from, to) && to->elements.count && !to->base)
            return unify(solver, from, to);
        return convert_to_existential(conversion, from, to);
    case TYPE_TUPLE: return from->kind == TYPE_TUPLE && convert_tuple(conversion, from, to);
    case TYPE_FUNCTION: return from->kind == TYPE_FUNCTION && convert_function(conversion, from, to);
    case TYPE_METATYPE:
        return from->kind == TYPE_METATYPE && convert_metatype(conversion, from->base, to->base);
    default: return unify(solver, from, to);
    }
}

/* True if the conversion needs no more: the result is dropped, never comes, or is not known well enough. */
static bool settles_result(Conversion conversion, const Type *from, const Type *to) {
    Solver *solver = conversion.solver;
    const Variable *source = solver_variable(solver, from);
    if (type_is_known(solver->types, from, KNOWN_NEVER) && to->kind != TYPE_VARIABLE)
        return true;
    if (type_is_void(to) && conversion.origin.purpose == PURPOSE_IMPLICIT_RETURN) {
        if (source && !(source->traits & TRAIT_LITERALS))
            return postpone(conversion, from, to);
        if (!type_is_void(from))
            solver_charge(solver, COST_DROPPED_RESULT, conversion.origin.expr);
        return true;
    }
    return to->kind == TYPE_VARIABLE && from != to && postpone(conversion, from, to);
}

void solver_convert(Solver *solver, const Type *from, const Type *to, uint32_t flags, Origin origin) {
    Conversion conversion = {solver, flags, origin};
    if (solver->has_failed ||
        (flags & CONVERTS_RESULT &&
         settles_result(conversion, solver_head(solver, from), solver_head(solver, to))))
        return;
    conversion.flags &= ~(uint32_t)CONVERTS_RESULT;
    if (!convert(conversion, from, to))
        explain_mismatch(solver, from, to, origin);
}

void solver_convert_value(Solver *solver, Expr *expr, const Type *type, Purpose purpose) {
    bool is_result = purpose == PURPOSE_IMPLICIT_RETURN || purpose == PURPOSE_BRANCH;
    uint32_t flags = is_result ? CONVERTS_RESULT : 0;
    /* Swift gives such a closure the type of what it returns, and then converts the function. */
    bool is_returned = purpose == PURPOSE_RETURN || purpose == PURPOSE_IMPLICIT_RETURN;
    if (is_returned && solver->context->kind == DECL_CLOSURE && !solver->context->type_syntax)
        flags |= CONVERTS_LABELS;
    if (!solver->has_failed)
        solver_convert(solver, expr->type, type, flags, (Origin){expr, purpose, type, NULL});
}
