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

/* A variable is shown as what it would most likely be. */
static const Type *likely_part(void *state, const Type *part) {
    Solver *solver = state;
    const Variable *variable = solver_variable(solver, part);
    if (!variable)
        return NULL;
    Bounds bounds = bounds_of(solver, variable);
    if (bounds.lower.count && !(bounds.lower.items[0]->contents & CONTAINS_VARIABLE))
        return bounds.lower.items[0];
    static const KnownNominal USUAL[LITERAL_NIL] = {KNOWN_INT,    KNOWN_DOUBLE, KNOWN_BOOL,  KNOWN_STRING,
                                                    KNOWN_STRING, KNOWN_STRING, KNOWN_STRING};
    for (LiteralKind kind = LITERAL_NIL; kind-- > 0;)
        if (bounds.literals & TRAIT_OF(kind))
            return type_known(solver->types, USUAL[kind]);
    return bounds.literals & TRAIT_OF(LITERAL_ARRAY) ? type_array(solver->types, part) : part;
}

static const Type *likely_type(Solver *solver, const Type *type) {
    return type_rewrite(solver->types, solver_resolve(solver, type), likely_part, solver);
}

const char *solver_text(Solver *solver, const Type *type) {
    return type_text(solver->types, likely_type(solver, type));
}

static void note_if_optional(Solver *solver, Diagnostic *error, const Expr *value) {
    const Type *type = value->type ? solver_head(solver, value->type) : NULL;
    if (type && type_wrapped(solver->types, type) && value->kind != EXPR_NIL)
        diag_note(error, value->span, "this '%s' may be nil; unwrap it with 'if let', '?\?' or '!'",
                  solver_text(solver, type));
}

/* ---- Calls ---- */

static const char *arguments_text(Solver *solver, const Expr *call) {
    const char *text = "";
    FOR_EACH (argument, call->arguments) {
        LiteralKind kind = literal_kind_of(argument.value);
        bool is_untyped = kind == LITERAL_NIL || kind == LITERAL_CLOSURE || kind == LITERAL_KEY_PATH;
        text = arena_format(solver->arena, "%s%s%s%s%s", text, argument_index ? ", " : "",
                            argument.label ? argument.label : "", argument.label ? ": " : "",
                            is_untyped ? LITERAL_WORDS[kind] : solver_text(solver, argument.value->type));
    }
    return text;
}

static void report_operator(Solver *solver, DiagnosticLog *log, const Reference *reference) {
    const Expr *call = reference->call;
    const Expr *left = call->arguments.items[0].value;
    const Expr *right = VECTOR_LAST(&call->arguments).value;
    const Type *result = solver_resolve(solver, reference->output);
    bool has_result = !(result->contents & CONTAINS_VARIABLE) && !type_is_void(result) &&
                      !type_is_known(solver->types, result, KNOWN_BOOL) &&
                      result != likely_type(solver, left->type);
    const char *purpose =
        has_result ? arena_format(solver->arena, " to give a '%s'", solver_text(solver, result)) : "";
    const char *first = solver_text(solver, left->type);
    Diagnostic *error =
        left == right
            ? diag_error(log, call->name_span, "operator '%s' cannot be applied to a '%s'%s", reference->name,
                         first, purpose)
            : diag_error(log, call->name_span, "operator '%s' cannot be applied to '%s' and '%s'%s",
                         reference->name, first,
                         right->kind == EXPR_NIL ? "nil" : solver_text(solver, right->type), purpose);
    FOR_EACH (argument, call->arguments)
        if (strcmp(reference->name, "?\?") != 0)
            note_if_optional(solver, error, argument.value);
    const Type *types[] = {likely_type(solver, left->type), likely_type(solver, right->type)};
    if (types[0] != types[1] && type_builtin(types[0]) > BUILTIN_BOOL &&
        type_builtin(types[1]) > BUILTIN_BOOL)
        diag_note(error, right->span, "numbers of different types do not mix; convert one, as in '%s(...)'",
                  first);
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

void explain_no_overload(Solver *solver, const Reference *reference, CandidateList candidates) {
    enum { MOST_LISTED = 4 };
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    if (reference->call && reference->call->is_operator) {
        report_operator(solver, log, reference);
        return;
    }
    Span span = reference->expr->name_span;
    const char *callee = callee_text(solver, reference);
    Diagnostic *error = reference->call
                            ? diag_error(log, span, "no %s fits the arguments (%s) here", callee,
                                         arguments_text(solver, reference->call))
                            : diag_error(log, span, "no %s has the type that is needed here", callee);
    for (uint32_t i = 0; reference->call && i < reference->call->arguments.count; i++)
        note_if_optional(solver, error, reference->call->arguments.items[i].value);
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

void explain_labels(Solver *solver, const Expr *call, Decl *callee, Matching matching) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    uint32_t arguments_left = call->arguments.count - matching.argument;
    const Decl *parameter = callee && matching.parameter < callee->parameters.count
                                ? callee->parameters.items[matching.parameter]
                                : NULL;
    const Argument *argument = arguments_left ? &call->arguments.items[matching.argument] : NULL;
    bool is_for_later = false;
    for (uint32_t i = matching.parameter + 1; parameter && argument && i < callee->parameters.count; i++)
        is_for_later |= argument->label && callee->parameters.items[i]->label == argument->label;
    Diagnostic *error;
    if (parameter && (!argument || is_for_later))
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
        diag_error(log, span, "a value of type '%s' cannot be called", type);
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
    case PURPOSE_ARGUMENT: return "this argument is a '%s', but the parameter takes a '%s'";
    case PURPOSE_ASSIGNMENT: return "a '%s' cannot be assigned to a '%s'";
    case PURPOSE_RETURN:
    case PURPOSE_IMPLICIT_RETURN: return "this is a '%s', but the result must be a '%s'";
    case PURPOSE_CONDITION: return "this condition is a '%s', not a '%s'";
    case PURPOSE_ELEMENT: return "this element is a '%s', but the collection holds '%s'";
    case PURPOSE_ALTERNATIVE:
    case PURPOSE_BRANCH: return "this branch is a '%s', but a '%s' is needed";
    default: return "a '%s' cannot be converted to a '%s'";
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
        if (!type_wrapped(solver->types, to))
            note_if_optional(solver, error, value);
    }
}

/* Without `from`, the origin is a literal that cannot have the type. */
void explain_mismatch(Solver *solver, const Type *from, const Type *to, Origin origin) {
    DiagnosticLog *log = solver_fail(solver);
    if (!log)
        return;
    Span span = origin.expr->span;
    if (!from)
        diag_error(log, span, "%s cannot be a '%s'", LITERAL_WORDS[literal_kind_of(origin.expr)],
                   solver_text(solver, to));
    else if (is_operator_site(origin))
        report_operator(solver, log, origin.reference);
    else if (origin.purpose == PURPOSE_UNWRAPPING ||
             (origin.purpose == PURPOSE_OPTIONAL_BINDING && !origin.wanted))
        diag_error(log, span, "this is a '%s', which is not optional", solver_text(solver, from));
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
    const Reference *reference = origin.purpose == PURPOSE_NONE ? origin.reference : NULL;
    Diagnostic *error;
    if (reference && reference->name)
        error = diag_error(log, reference->expr->name_span, "%s needs '%s' to conform to '%s'",
                           callee_text(solver, reference), solver_text(solver, type), protocol->name);
    else
        error = diag_error(log, origin.expr->span, "'%s' does not conform to '%s'", solver_text(solver, type),
                           protocol->name);
    if (!reference)
        note_if_optional(solver, error, origin.expr);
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
