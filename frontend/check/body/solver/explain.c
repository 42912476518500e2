/* explain.c: fails the current guess, and words the failure if it is the one to report. */
#include "frontend/check/body/solver/solver.h"

#include <string.h>

static const char *const LITERAL_WORDS[LITERAL_KIND_COUNT] = {
    [LITERAL_INTEGER] = "an integer literal",
    [LITERAL_REAL] = "a floating-point literal",
    [LITERAL_BOOLEAN] = "a Boolean literal",
    [LITERAL_SCALAR] = "a string literal",
    [LITERAL_CHARACTER] = "a string literal",
    [LITERAL_STRING] = "a string literal",
    [LITERAL_INTERPOLATION] = "a string literal",
    [LITERAL_NIL] = "'nil'",
    [LITERAL_ARRAY] = "an array literal",
    [LITERAL_DICTIONARY] = "a dictionary literal",
    [LITERAL_CLOSURE] = "a closure",
    [LITERAL_KEY_PATH] = "a key path",
};

/* NULL if none of the literals is a number, a Boolean or a string. */
static const Type *usual_type(Solver *solver, uintptr_t literals) {
    static const KnownNominal USUAL[LITERAL_NIL] = {KNOWN_INT,    KNOWN_DOUBLE, KNOWN_BOOL,  KNOWN_STRING,
                                                    KNOWN_STRING, KNOWN_STRING, KNOWN_STRING};
    for (LiteralKind kind = LITERAL_NIL; kind-- > 0;)
        if (literals & TRAIT_OF(kind))
            return type_known(solver->types, USUAL[kind]);
    return NULL;
}

static const Type *likely_part(void *state, const Type *part) {
    Solver *solver = state;
    const Variable *variable = solver_variable(solver, part);
    if (!variable)
        return NULL;
    Bounds bounds = bounds_of(solver, variable);
    if (bounds.lower.count && !(bounds.lower.items[0]->contents & CONTAINS_VARIABLE))
        return bounds.lower.items[0];
    const Type *usual = usual_type(solver, bounds.literals);
    return usual ? usual : bounds.literals & TRAIT_OF(LITERAL_ARRAY) ? type_array(solver->types, part) : part;
}

const Type *solver_likely_type(Solver *solver, const Type *type) {
    return type_rewrite(solver->types, solver_resolve(solver, type), likely_part, solver);
}

const char *solver_text(Solver *solver, const Type *type) {
    return type_text(solver->types, solver_likely_type(solver, type));
}

/* A literal is shown as it would be alone, whatever a failed guess has made of it. */
static const Type *type_as_written(Solver *solver, const Expr *value) {
    const Type *usual = usual_type(solver, TRAIT_OF(literal_kind_of(value)) & TRAIT_LITERALS);
    return usual ? usual : solver_likely_type(solver, value->type);
}

static const char *value_text(Solver *solver, const Expr *value) {
    LiteralKind kind = literal_kind_of(value);
    if (kind == LITERAL_NIL || kind == LITERAL_CLOSURE || kind == LITERAL_KEY_PATH)
        return LITERAL_WORDS[kind];
    if (value->kind == EXPR_IMPLICIT_CHAIN && value->base->kind == EXPR_IMPLICIT_MEMBER)
        return arena_format(solver->arena, "'.%s'", value->base->name);
    return arena_format(solver->arena, "'%s'", type_text(solver->types, type_as_written(solver, value)));
}

/* ---- Calls ---- */

static const char *arguments_text(Solver *solver, const Expr *call) {
    const char *text = "";
    FOR_EACH (argument, call->arguments)
        text = arena_format(solver->arena, "%s%s%s%s%s", text, argument_index ? ", " : "",
                            argument.label ? argument.label : "", argument.label ? ": " : "",
                            value_text(solver, argument.value));
    return text;
}

/* Names the result that is wanted, where that may be the cause. */
static const char *result_text(Solver *solver, const Reference *reference) {
    const Type *result = solver_resolve(solver, reference->output);
    bool is_telling = reference->name != solver->checker->bodies->init_name &&
                      !(result->contents & CONTAINS_VARIABLE) && !type_is_void(result) &&
                      !type_is_known(solver->types, result, KNOWN_BOOL);
    FOR_EACH (argument, reference->call->arguments)
        is_telling &= !reference->call->is_operator || result != type_as_written(solver, argument.value);
    return is_telling ? arena_format(solver->arena, " to give '%s'", solver_text(solver, result)) : "";
}

static void report_operator(Solver *solver, DiagnosticLog *log, const Reference *reference) {
    const Expr *call = reference->call;
    const Expr *left = call->arguments.items[0].value;
    const Expr *right = VECTOR_LAST(&call->arguments).value;
    if (call->is_implicit) {
        diag_error(log, left->span, "this pattern is %s, and cannot match %s", value_text(solver, left),
                   value_text(solver, right));
        return;
    }
    const char *second =
        left == right ? "" : arena_format(solver->arena, " and %s", value_text(solver, right));
    Diagnostic *error =
        diag_error(log, call->name_span, "operator '%s' cannot be applied to %s%s%s", reference->name,
                   value_text(solver, left), second, result_text(solver, reference));
    advise_operator(solver, error, call, type_as_written(solver, left), type_as_written(solver, right));
}

static const char *callee_text(Solver *solver, const Reference *reference) {
    const Type *base = reference->base ? solver_head(solver, reference->base) : NULL;
    if (base && reference->name == solver->checker->bodies->init_name)
        return arena_format(solver->arena, "initializer of '%s'",
                            solver_text(solver, base->kind == TYPE_METATYPE ? base->base : base));
    if (base && reference->name == solver->checker->bodies->subscript_name)
        return arena_format(solver->arena, "subscript of '%s'", solver_text(solver, base));
    return arena_format(solver->arena, "'%s'", reference->name);
}

static Diagnostic *report_arguments(Solver *solver, DiagnosticLog *log, const Reference *reference) {
    Diagnostic *error =
        diag_error(log, reference->expr->name_span, "no %s takes (%s)%s", callee_text(solver, reference),
                   arguments_text(solver, reference->call), result_text(solver, reference));
    advise_arguments(solver, error, reference);
    return error;
}

/* A label such as `options:` names a variant of a library function that Apus lacks. */
static bool refuse_label(Solver *solver, DiagnosticLog *log, const Expr *call, const Decl *callee) {
    if (!call || !callee || !decl_is_library(solver->checker, callee))
        return false;
    FOR_EACH (argument, call->arguments) {
        if (argument.label && label_is_outside_subset(argument.label)) {
            diag_unsupported(
                log, argument.label_span,
                arena_format(solver->arena, "'%s' with the label '%s:'", callee->name, argument.label));
            return true;
        }
    }
    return false;
}

void explain_no_overload(Solver *solver, const Reference *reference, CandidateList candidates) {
    enum { MOST_LISTED = 4 };
    DiagnosticLog *log = solver_fail(solver);
    if (!log ||
        refuse_label(solver, log, reference->call, candidates.count ? candidates.items[0]->decl : NULL))
        return;
    if (reference->call && reference->call->is_operator) {
        report_operator(solver, log, reference);
        return;
    }
    Span span = reference->expr->name_span;
    const Type *wanted = reference->call ? NULL : reference_wanted_function(solver, reference);
    Diagnostic *error = reference->call
                            ? report_arguments(solver, log, reference)
                            : diag_error(log, span, "no %s has the type '%s'", callee_text(solver, reference),
                                         solver_text(solver, wanted ? wanted : reference->output));
    if (reference->call)
        advise_labels(solver, error, reference->call, candidates);
    FOR_EACH (candidate, candidates) {
        Decl *decl = candidate->decl;
        bool is_users = !decl_is_library(solver->checker, decl);
        if (candidate_index < MOST_LISTED && (is_users || candidates.count <= MOST_LISTED))
            diag_note(error, is_users ? decl->span : span, "there is '%s', of type '%s'",
                      decl_full_name(solver->checker, decl),
                      type_text(solver->types, decl_type(solver->checker, decl)));
    }
}

static Diagnostic *report_label(DiagnosticLog *log, Argument argument, Name wanted) {
    if (!argument.label)
        return diag_error(log, argument.value->span, "this argument needs the label '%s:'", wanted);
    if (!wanted)
        return diag_error(log, argument.label_span, "this argument takes no label, but has '%s:'",
                          argument.label);
    Diagnostic *error =
        diag_error(log, argument.label_span, "this argument has the label '%s:', but needs '%s:'",
                   argument.label, wanted);
    diag_fix(error, argument.label_span, wanted);
    return error;
}

static const Argument *find_argument(const Expr *call, uint32_t first, Name label) {
    for (uint32_t i = first; i < call->arguments.count; i++)
        if (call->arguments.items[i].label == label && !call->arguments.items[i].is_trailing)
            return &call->arguments.items[i];
    return NULL;
}

void explain_labels(Solver *solver, const Expr *call, Decl *callee, Matching matching) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log || refuse_label(solver, log, call, callee))
        return;
    const Candidate *choice = solver_recorded(call->base).choice;
    if (!callee && choice && choice->is_unbound) {
        diag_error(log, call->name_span, "'%s' needs a value of type '%s', and there is none here",
                   choice->decl->name, solver_text(solver, choice->base));
        return;
    }
    uint32_t arguments_left = call->arguments.count - matching.argument;
    const Decl *parameter = callee && matching.parameter < callee->parameters.count
                                ? callee->parameters.items[matching.parameter]
                                : NULL;
    const Argument *argument = arguments_left ? &call->arguments.items[matching.argument] : NULL;
    bool is_for_later = false;
    for (uint32_t i = matching.parameter + 1; parameter && argument && i < callee->parameters.count; i++)
        is_for_later |= argument->label && callee->parameters.items[i]->label == argument->label;
    const Argument *late = is_for_later ? find_argument(call, matching.argument, parameter->label) : NULL;
    Diagnostic *error;
    if (late)
        error = diag_error(log, late->value->span, "this argument must come before '%s:'", argument->label);
    else if (parameter && (!argument || is_for_later))
        error = diag_error(log, argument ? argument->label_span : (Span){call->span.end - 1, call->span.end},
                           "the argument for '%s' is missing here",
                           parameter->label  ? parameter->label
                           : parameter->name ? parameter->name
                                             : "_");
    else if (!argument)
        error = diag_error(log, call->span, "this call has too few arguments");
    else if (parameter || (!callee && argument->label))
        error = report_label(log, *argument, parameter ? parameter->label : NULL);
    else
        error = diag_error(log, argument->value->span, "no parameter is left for this argument");
    if (callee)
        diag_note(error, decl_is_library(solver->checker, callee) ? call->name_span : callee->span,
                  "the call is to '%s'", decl_full_name(solver->checker, callee));
}

void explain_ambiguity(Solver *solver, DiagnosticLog *log) {
    const Ambiguity *ambiguity = solver->ambiguity;
    Diagnostic *error =
        diag_error(log, ambiguity->reference->expr->name_span,
                   "this use of '%s' is ambiguous; state the type that is meant", ambiguity->reference->name);
    diag_note(error, ambiguity->first->decl->span, "it could be this one");
    diag_note(error, ambiguity->second->decl->span, "or this one");
}

/* ---- Members ---- */

static void report_unusable(Solver *solver, DiagnosticLog *log, const Reference *reference, Decl *member,
                            const char *type) {
    Span span = reference->expr->name_span;
    if (!decl_is_accessible(solver->checker, member, reference->context, false))
        diag_note(diag_error(log, span, "'%s' is private", member->name), member->span,
                  "it is declared here");
    else if (reference->expr->labels.count)
        diag_error(log, span, "'%s' has no '%s' with these labels", type, member->name);
    else if (member->kind == DECL_INITIALIZER)
        diag_error(log, span, "'init' belongs to the type; write 'type(of: ...).init'");
    else if (decl_is_static(member))
        diag_error(log, span, "'%s' belongs to the type '%s', not to its values", member->name, type);
    else
        diag_error(log, span, "'%s' needs a value of type '%s', and there is none here", member->name, type);
}

void explain_called_property(Solver *solver, const Reference *reference) {
    DiagnosticLog *log = solver_fail(solver);
    if (log)
        diag_error(log, reference->expr->name_span, "'%s' is a property; leave out the '()'",
                   reference->name);
}

void explain_no_member(Solver *solver, const Reference *reference, MemberList found) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    Checker *checker = solver->checker;
    const Type *base = solver_resolve(solver, reference->base);
    bool is_value = base->kind != TYPE_METATYPE;
    base = is_value ? base : base->base;
    const Type *wrapped = type_wrapped(solver->types, base);
    const char *type = solver_text(solver, base);
    Span span = reference->expr->name_span;
    Name name = reference->name;
    if (found.count) {
        report_unusable(solver, log, reference, found.items[0].decl, type);
    } else if (wrapped && is_value) {
        diag_note(diag_error(log, span, "this '%s' may be nil, and must be unwrapped first", type),
                  reference->expr->base->span, "follow it with '?' or '!', or bind it with 'if let'");
    } else if (member_is_outside_subset(checker, base, name)) {
        diag_unsupported(log, span, arena_format(checker->arena, "'%s.%s'", type, name));
    } else if (name == checker->bodies->call_name) {
        advise_hidden_function(solver, diag_error(log, span, "a value of type '%s' cannot be called", type),
                               reference->expr->base);
    } else if (is_value && base->kind == TYPE_FUNCTION) {
        advise_on_value(solver, diag_error(log, span, "a function has no member '%s'", name),
                        reference->expr->base);
    } else if (name == checker->bodies->init_name || name == checker->bodies->subscript_name) {
        diag_error(log, span, "'%s' has no %s", type,
                   name == checker->bodies->init_name ? "initializer" : name);
    } else {
        Diagnostic *error = diag_error(log, span, "'%s' has no member '%s'", type, name);
        suggest_spelling(error, span, name,
                         lookup_visible_names(checker, reference->context, wrapped ? wrapped : base));
    }
}

/* ---- Types ---- */

static bool is_operator_site(Origin origin) {
    return origin.reference && origin.reference->call && origin.reference->call->is_operator;
}

static const char *mismatch_format(Purpose purpose) {
    switch (purpose) {
    case PURPOSE_ARGUMENT: return "this argument has the type '%s', but the parameter takes '%s'";
    case PURPOSE_ASSIGNMENT: return "a value of type '%s' cannot be assigned to '%s'";
    case PURPOSE_RETURN:
    case PURPOSE_IMPLICIT_RETURN: return "this has the type '%s', but the result must be '%s'";
    case PURPOSE_CONDITION: return "this condition has the type '%s', not '%s'";
    case PURPOSE_ELEMENT: return "this element has the type '%s', but the collection holds '%s'";
    case PURPOSE_ALTERNATIVE:
    case PURPOSE_BRANCH: return "this branch has the type '%s', but '%s' is needed";
    default: return "a value of type '%s' cannot be converted to '%s'";
    }
}

static void report_mismatch(Solver *solver, DiagnosticLog *log, const Type *from, const Type *to,
                            Origin origin) {
    const Expr *value = origin.expr;
    if (origin.wanted && value->type && value->kind != EXPR_CLOSURE && value->kind != EXPR_KEY_PATH) {
        from = value->type;
        to = origin.wanted;
    }
    from = solver_head(solver, from);
    to = solver_head(solver, to);
    if (to->kind == TYPE_ADDRESS && from->kind != TYPE_ADDRESS) {
        diag_error(log, value->span, "the parameter is 'inout', so this argument needs '&'");
    } else if (from->kind == TYPE_ADDRESS && to->kind != TYPE_ADDRESS) {
        diag_error(log, value->span, "'&' is only for the argument of an 'inout' parameter");
    } else {
        Diagnostic *error = diag_error(log, value->span, mismatch_format(origin.purpose),
                                       solver_text(solver, from), solver_text(solver, to));
        advise_conversion(solver, error, value, from, to);
    }
}

/* Without `from`, the origin is a literal that cannot have the type. */
void explain_mismatch(Solver *solver, const Type *from, const Type *to, Origin origin) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    Span span = origin.expr->span;
    const Reference *reference = origin.reference;
    if (!from)
        diag_error(log, span, "%s cannot have the type '%s'", LITERAL_WORDS[literal_kind_of(origin.expr)],
                   solver_text(solver, to));
    else if (is_operator_site(origin))
        report_operator(solver, log, reference);
    else if (origin.purpose == PURPOSE_REQUIREMENT && reference && reference->call)
        diag_note(report_arguments(solver, log, reference), reference->expr->name_span,
                  "'%s' and '%s' would have to be the same type", solver_text(solver, from),
                  solver_text(solver, to));
    else if (origin.purpose == PURPOSE_UNWRAPPING ||
             (origin.purpose == PURPOSE_OPTIONAL_BINDING && !origin.wanted))
        diag_error(log, span, "this has the type '%s', which is not optional", solver_text(solver, from));
    else
        report_mismatch(solver, log, from, to, origin);
}

void explain_conformance(Solver *solver, const Type *type, const Nominal *protocol, Origin origin) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    if (is_operator_site(origin)) {
        report_operator(solver, log, origin.reference);
        return;
    }
    const Reference *reference = origin.purpose <= PURPOSE_REQUIREMENT ? origin.reference : NULL;
    Diagnostic *error;
    if (reference && reference->name)
        error = diag_error(log, reference->expr->name_span, "%s needs '%s' to conform to '%s'",
                           callee_text(solver, reference), solver_text(solver, type), protocol->name);
    else
        error = diag_error(log, origin.expr->span, "'%s' does not conform to '%s'", solver_text(solver, type),
                           protocol->name);
    if (origin.purpose == PURPOSE_SEQUENCE && type_builtin(type) > BUILTIN_BOOL)
        diag_note(error, origin.expr->span, "to count up to it, put '0..<' before it");
    else if (!reference)
        advise_on_value(solver, error, origin.expr);
}

void explain_uninferred(Solver *solver, const Variable *variable) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    const Expr *anchor = variable->anchor;
    LiteralKind literal = literal_kind_of(anchor);
    if (variable->traits & TRAIT_CONTEXTUAL)
        diag_error(log, anchor->span, "nothing says which type this member belongs to; name the type");
    else if (variable->name)
        diag_error(log, anchor->span, "the type of '%s' cannot be inferred; add a type annotation",
                   variable->name);
    else
        diag_error(log, anchor->span, "the type of %s cannot be inferred here; add a type annotation",
                   literal < LITERAL_KIND_COUNT ? LITERAL_WORDS[literal] : "this expression");
}

void log_append(DiagnosticLog *log, const DiagnosticLog *more) {
    FOR_EACH (entry, more->entries)
        VECTOR_PUSH(log->arena, &log->entries, entry);
    log->error_count += more->error_count;
}
