/* advice.c: notes that say how to mend the commonest mistakes of type. */
#include "frontend/check/body/solver/solver.h"

#include <string.h>

static bool is_number(const Type *type) {
    return type_builtin(type) > BUILTIN_BOOL;
}

static bool is_real(Solver *solver, const Type *type) {
    return is_number(type) &&
           type_conforms(solver->types, NULL, type, literal_protocol(solver->checker, LITERAL_REAL));
}

static bool is_sequence(Solver *solver, const Type *type) {
    return type->kind == TYPE_NOMINAL &&
           nominal_conformance(solver->types, type->nominal, library_nominal(solver->checker, "Sequence"));
}

static bool is_piece_of_text(Solver *solver, const Type *type) {
    return type_is_known(solver->types, type, KNOWN_CHARACTER) ||
           type->nominal == library_nominal(solver->checker, "Substring");
}

bool advise_on_value(Solver *solver, Diagnostic *error, const Expr *value) {
    if (!value->type || literal_kind_of(value) != LITERAL_KIND_COUNT)
        return false;
    const Type *type = solver_likely_type(solver, value->type);
    if (type_wrapped(solver->types, type))
        diag_note(error, value->span, "this '%s' may be nil; unwrap it with 'if let', '?\?' or '!'",
                  solver_text(solver, type));
    else if (type->kind == TYPE_FUNCTION && type->elements.count == 0)
        diag_note(error, value->span, "this is a function; follow it with '()' to call it");
    else if (value->kind == EXPR_ASSIGN)
        diag_note(error, value->name_span, "'=' assigns; '==' compares");
    else
        return false;
    return true;
}

void advise_conversion(Solver *solver, Diagnostic *error, const Expr *value, const Type *from,
                       const Type *to) {
    TypeContext *types = solver->types;
    from = solver_likely_type(solver, from);
    to = solver_likely_type(solver, to);
    if (type_wrapped(types, to) ? type_wrapped(types, from) != NULL : advise_on_value(solver, error, value))
        return;
    to = type_wrapped(types, to) ? type_wrapped(types, to) : to;
    bool to_string = type_is_known(types, to, KNOWN_STRING);
    bool to_array = type_is_known(types, to, KNOWN_ARRAY);
    if (is_number(from) && type_is_known(types, to, KNOWN_BOOL))
        diag_note(error, value->span, "compare it, as in '... != 0'");
    else if (is_number(from) ? is_number(to) || to_string : to_string && is_piece_of_text(solver, from))
        diag_note(error, value->span, "convert it with '%s(...)'", solver_text(solver, to));
    else if (to_array && from->nominal != to->nominal && is_sequence(solver, from))
        diag_note(error, value->span, "convert it with 'Array(...)'");
    else if (to_array && from->nominal == to->nominal && is_piece_of_text(solver, from->arguments.items[0]) &&
             type_is_known(types, to->arguments.items[0], KNOWN_STRING))
        diag_note(error, value->span, "convert each element with '.map(String.init)'");
}

static void advise_conformance(Solver *solver, Diagnostic *error, const Expr *call, const Type *type) {
    const char *name = call->base->name;
    bool equates = strcmp(name, "==") == 0 || strcmp(name, "!=") == 0;
    bool orders = strchr("<>", name[0]) && (name[1] == '\0' || strcmp(name + 1, "=") == 0);
    bool is_users = type->kind == TYPE_PARAMETER || (type->nominal && !type->nominal->is_library);
    if (is_users && (equates || orders))
        diag_note(error, call->name_span, "'%s' must conform to '%s'", solver_text(solver, type),
                  equates ? "Equatable" : "Comparable");
}

void advise_operator(Solver *solver, Diagnostic *error, const Expr *call, const Type *left,
                     const Type *right) {
    const char *name = call->base->name;
    const Expr *first = call->arguments.items[0].value;
    const Expr *last = VECTOR_LAST(&call->arguments).value;
    bool takes_optionals = strcmp(name, "?\?") == 0 || strcmp(name, "==") == 0 || strcmp(name, "!=") == 0;
    if (!takes_optionals &&
        (advise_on_value(solver, error, first) || (first != last && advise_on_value(solver, error, last))))
        return;
    if (name[0] == '%' && is_real(solver, left))
        diag_note(error, call->name_span, "use 'truncatingRemainder(dividingBy:)'");
    else if (left != right && is_number(left) && is_number(right))
        diag_note(error, is_real(solver, right) ? first->span : last->span,
                  "numbers of different types do not mix; convert this one with '%s(...)'",
                  solver_text(solver, is_real(solver, right) ? right : left));
    else if (name[0] == '+' && type_is_known(solver->types, left, KNOWN_STRING))
        advise_conversion(solver, error, last, right, left);
    else if (left == right || last->kind == EXPR_IMPLICIT_CHAIN)
        advise_conformance(solver, error, call, left);
}

void advise_hidden_function(Solver *solver, Diagnostic *error, const Expr *callee) {
    Checker *checker = solver->checker;
    if (callee->kind != EXPR_VARIABLE)
        return;
    DeclList hidden = lookup_globals(checker, checker->library_files.items[0], callee->decl->name);
    if (hidden.count && hidden.items[0]->kind == DECL_FUNCTION)
        diag_note(error, callee->decl->span, "this hides the library's function; rename it");
}

void advise_labels(Solver *solver, Diagnostic *error, const Expr *call, CandidateList candidates) {
    NameList labels = {0};
    Map known = {0};
    FOR_EACH (candidate, candidates)
        FOR_EACH (parameter, candidate->decl->parameters)
            if (parameter->label && map_add(solver->arena, &known, parameter->label))
                VECTOR_PUSH(solver->arena, &labels, parameter->label);
    FOR_EACH (argument, call->arguments)
        if (argument.label && !map_get(&known, argument.label))
            suggest_spelling(error, argument.label_span, argument.label, labels);
}

void advise_arguments(Solver *solver, Diagnostic *error, const Reference *reference) {
    const Type *base = reference->base ? solver_head(solver, reference->base) : NULL;
    if (base && reference->name == solver->checker->bodies->subscript_name &&
        type_is_known(solver->types, base, KNOWN_STRING))
        diag_note(error, reference->expr->name_span,
                  "a string has no integer positions; use 'index(_:offsetBy:)', or make it an 'Array(...)'");
    FOR_EACH (argument, reference->call->arguments)
        advise_on_value(solver, error, argument.value);
}
