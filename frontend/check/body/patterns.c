/* patterns.c: checks a pattern against the type of its subject, and sorts those written as expressions. */
#include "frontend/check/body/code.h"

static void become(Pattern *pattern, PatternKind kind, const Type *subject) {
    *pattern = (Pattern){.kind = kind, .span = pattern->span, .type = subject};
}

/* Its variables get the error type, so that their uses stay quiet. */
static void give_up(Code *code, Pattern *pattern) {
    DeclList variables = {0};
    pattern_gather_variables(code->checker, pattern, &variables);
    FOR_EACH (variable, variables)
        variable->type = type_error(code->types);
    become(pattern, PATTERN_WILDCARD, type_error(code->types));
}

static Pattern *from_expr(Code *code, Expr *expr) {
    Pattern *pattern = pattern_new(code->checker, PATTERN_EXPRESSION, expr->span, NULL);
    pattern->expression = expr;
    return pattern;
}

static Decl *optional_case(Checker *checker, bool is_some) {
    return nominal_stored_members(checker, checker->types->known[KNOWN_OPTIONAL]).items[is_some];
}

Pattern *pattern_new_some(Checker *checker, Pattern *inner, const Type *optional) {
    Pattern *pattern = pattern_new(checker, PATTERN_CASE, inner->span, optional);
    pattern->variable = optional_case(checker, true);
    pattern->inner = inner;
    return pattern;
}

/* Matches `inner`, by default the pattern itself, against what an optional subject holds. */
static void check_wrapped(Code *code, Pattern *pattern, Pattern *inner, const Type *subject) {
    inner = inner ? inner : arena_copy(code->checker->arena, pattern, sizeof(Pattern));
    check_pattern(code, inner, type_wrapped(code->types, subject));
    *pattern = *pattern_new_some(code->checker, inner, subject);
}

static void check_cast(Code *code, Pattern *pattern, Pattern *inner, const Type *target,
                       const Type *subject) {
    become(pattern, PATTERN_CAST, subject);
    pattern->inner = inner;
    pattern->target = target;
    if (inner)
        check_pattern(code, inner, target);
}

/* `(b: y, a: x)` matches an `(a: Int, b: Int)` by its labels. */
static void order_by_labels(Code *code, Pattern *pattern, const Type *subject) {
    PatternList elements = {0};
    NameList labels = {0};
    FOR_EACH (element, subject->elements)
        FOR_EACH (label, pattern->labels)
            if (label && label == element.label) {
                VECTOR_PUSH(code->checker->arena, &elements, pattern->elements.items[label_index]);
                VECTOR_PUSH(code->checker->arena, &labels, label);
                break;
            }
    if (elements.count == pattern->elements.count) {
        pattern->elements = elements;
        pattern->labels = labels;
    }
}

static void check_tuple(Code *code, Pattern *pattern, const Type *subject) {
    if (subject->kind != TYPE_TUPLE || subject->elements.count != pattern->elements.count) {
        diag_error(code->log, pattern->span, "a pattern of %u elements cannot match '%s'",
                   pattern->elements.count, type_text(code->types, subject));
        give_up(code, pattern);
        return;
    }
    order_by_labels(code, pattern, subject);
    FOR_EACH (element, pattern->elements) {
        TypeElement given = subject->elements.items[element_index];
        Name label = pattern->labels.items[element_index];
        if (label && given.label && label != given.label)
            diag_error(code->log, element->span, "this element has the label '%s', not '%s'", given.label,
                       label);
        check_pattern(code, element, given.type);
    }
}

static Pattern *tuple_from_arguments(Code *code, const Expr *expr) {
    Pattern *tuple = pattern_new(code->checker, PATTERN_TUPLE, expr->span, NULL);
    FOR_EACH (argument, expr->arguments) {
        VECTOR_PUSH(code->checker->arena, &tuple->elements, from_expr(code, argument.value));
        VECTOR_PUSH(code->checker->arena, &tuple->labels, argument.label);
    }
    return tuple;
}

/* ---- Enum cases ---- */

static Decl *find_case(Code *code, const Type *type, Name name) {
    if (type->kind != TYPE_NOMINAL || type->nominal->kind != NOMINAL_ENUM)
        return NULL;
    MemberList members = lookup_members(code->checker, code->decl, type, name);
    FOR_EACH (member, members)
        if (member.decl->kind == DECL_CASE)
            return member.decl;
    return NULL;
}

const Type *case_payload_type(Code *code, Decl *enum_case, const Type *subject) {
    if (enum_case->parameters.count == 0)
        return NULL;
    const Type *function =
        type_substitute(code->types, decl_type(code->checker, enum_case), subject->arguments);
    function = signature_reduce(code->types, code->signature, function);
    TypeElementList elements = {0};
    FOR_EACH (parameter, enum_case->parameters)
        VECTOR_PUSH(code->checker->arena, &elements,
                    (TypeElement){parameter->label, function->elements.items[parameter_index].type, 0});
    return elements.count == 1 && !elements.items[0].label ? elements.items[0].type
                                                           : type_tuple(code->types, elements);
}

static void check_case(Code *code, Pattern *pattern, Decl *enum_case, const Expr *call, const Type *subject) {
    nominal_stored_members(code->checker, subject->nominal);
    const Type *payload = case_payload_type(code, enum_case, subject);
    if (call && !payload) {
        diag_error(code->log, pattern->span, "the case '%s' has no payload", enum_case->name);
        give_up(code, pattern);
        return;
    }
    become(pattern, PATTERN_CASE, subject);
    pattern->variable = enum_case;
    if (!call)
        return;
    bool is_one_labelled = enum_case->parameters.count == 1 && enum_case->parameters.items[0]->label;
    Pattern *inner = tuple_from_arguments(code, call);
    if (is_one_labelled && inner->elements.count > 1) {
        Pattern *outer = pattern_new(code->checker, PATTERN_TUPLE, inner->span, NULL);
        VECTOR_PUSH(code->checker->arena, &outer->elements, inner);
        VECTOR_PUSH(code->checker->arena, &outer->labels, NULL);
        inner = outer;
    } else if (!is_one_labelled && inner->elements.count == 1) {
        inner = inner->elements.items[0];
    }
    pattern->inner = inner;
    check_pattern(code, inner, payload);
}

static const Type *innermost(Code *code, const Type *type) {
    return type_wrapped(code->types, type) ? innermost(code, type_wrapped(code->types, type)) : type;
}

/* Unless the script has a `~=` of its own, `.name` can only be a member of the subject's type. */
static bool is_unknown_member(Code *code, const Expr *member, const Type *subject) {
    Checker *checker = code->checker;
    DeclList matchers = lookup_operator_functions(checker, code->decl, name_of(checker->names, "~="));
    FOR_EACH (matcher, matchers)
        if (!decl_is_library(checker, matcher))
            return false;
    return member->kind == EXPR_IMPLICIT_MEMBER &&
           !lookup_members(checker, code->decl, subject, member->name).count;
}

static void report_unknown_member(Code *code, Pattern *pattern, const Expr *member, const Type *subject) {
    Diagnostic *error = diag_error(code->log, member->name_span, "'%s' has no member '%s'",
                                   type_text(code->types, subject), member->name);
    suggest_spelling(error, member->name_span, member->name,
                     lookup_visible_names(code->checker, code->decl, subject));
    give_up(code, pattern);
}

/* False if the expression names no case. */
static bool check_if_case(Code *code, Pattern *pattern, const Expr *expr, const Type *subject) {
    const Expr *call = expr->kind == EXPR_CALL && !expr->is_operator ? expr : NULL;
    const Expr *member = call ? call->base : expr;
    bool is_qualified = member->kind == EXPR_MEMBER && member->base->kind == EXPR_TYPE_SYNTAX;
    bool is_bare = member->kind == EXPR_MEMBER && member->base->is_implicit;
    if (member->kind != EXPR_IMPLICIT_MEMBER && !is_qualified && !is_bare)
        return false;
    const Type *named = is_qualified ? member->base->target : NULL;
    Decl *enum_case =
        !named || named->nominal == subject->nominal ? find_case(code, subject, member->name) : NULL;
    const Type *held = innermost(code, subject);
    if (enum_case)
        check_case(code, pattern, enum_case, call, subject);
    else if (held != subject && find_case(code, named ? named : held, member->name))
        check_wrapped(code, pattern, NULL, subject);
    else if (named && subject->kind != TYPE_NOMINAL && !(named->contents & CONTAINS_VARIABLE) &&
             find_case(code, named, member->name))
        check_cast(code, pattern, from_expr(code, pattern->expression), named, subject);
    else if (is_unknown_member(code, member, held) && is_unknown_member(code, member, subject))
        report_unknown_member(code, pattern, member, held);
    else
        return false;
    return true;
}

/* ---- Expressions ---- */

/* `expression ~= subject`. */
static void check_test(Code *code, Pattern *pattern, const Type *subject) {
    Checker *checker = code->checker;
    Expr *value = pattern->expression;
    DeclList variables = {0};
    pattern_gather_variables(checker, pattern, &variables);
    FOR_EACH (variable, variables)
        variable->type = type_error(code->types);
    pattern->variable = decl_new_hidden(checker, DECL_VARIABLE, code->owner, "$subject", pattern->span);
    pattern->variable->modifiers |= MODIFIER_LET;
    pattern->variable->type = subject;
    Expr *test = expr_new(checker, EXPR_CALL, value->span, NULL);
    test->is_operator = test->is_implicit = true;
    test->base = expr_new(checker, EXPR_NAME, value->span, NULL);
    test->base->name = name_of(checker->names, "~=");
    test->base->candidates = lookup_operator_functions(checker, code->decl, test->base->name);
    VECTOR_PUSH(checker->arena, &test->arguments, (Argument){.value = value});
    VECTOR_PUSH(checker->arena, &test->arguments,
                (Argument){.value = expr_new_variable(checker, pattern->variable, value->span)});
    pattern->expression = test;
    check_expression(code, test,
                     (Target){.purpose = PURPOSE_CONDITION, .type = type_known(code->types, KNOWN_BOOL)});
}

static void check_optional(Code *code, Pattern *pattern, Expr *held, bool is_implicit, const Type *subject) {
    if (!type_wrapped(code->types, subject)) {
        diag_error(code->log, pattern->span, "'?' cannot match '%s', which is not optional",
                   type_text(code->types, subject));
        give_up(code, pattern);
        return;
    }
    if (is_implicit)
        expr_wrap(code->checker, held, EXPR_IMPLICIT_CHAIN, NULL);
    check_wrapped(code, pattern, from_expr(code, held), subject);
}

static void check_expression_pattern(Code *code, Pattern *pattern, Expr *expr, const Type *subject) {
    bool is_implicit = expr->kind == EXPR_IMPLICIT_CHAIN;
    bool is_optional = type_wrapped(code->types, subject);
    expr = is_implicit ? expr->base : expr;
    if (expr->kind == EXPR_OPTIONAL_CHAIN && expr->base->kind == EXPR_BIND_OPTIONAL)
        expr = expr->base;
    if (expr->kind == EXPR_PATTERN) {
        *pattern = *expr->pattern;
        check_pattern(code, pattern, subject);
    } else if (expr->kind == EXPR_DISCARD) {
        become(pattern, PATTERN_WILDCARD, subject);
    } else if (expr->kind == EXPR_BIND_OPTIONAL) {
        check_optional(code, pattern, expr->base, is_implicit, subject);
    } else if (expr->kind == EXPR_CAST && expr->cast == CAST_COERCE) {
        check_cast(code, pattern, from_expr(code, expr->base),
                   resolve_type(code->checker, code->decl, expr->type_syntax, NULL), subject);
        pattern->expression = expr_new_class_of(code->checker, expr->decl, expr->span);
    } else if (expr->kind == EXPR_NIL && is_optional) {
        become(pattern, PATTERN_CASE, subject);
        pattern->variable = optional_case(code->checker, false);
    } else if (is_optional && (expr->kind == EXPR_TUPLE || expr->kind == EXPR_BOOLEAN)) {
        check_wrapped(code, pattern, NULL, subject);
    } else if (expr->kind == EXPR_TUPLE) {
        *pattern = *tuple_from_arguments(code, expr);
        check_pattern(code, pattern, subject);
    } else if (expr->kind == EXPR_BOOLEAN && type_is_known(code->types, subject, KNOWN_BOOL)) {
        become(pattern, PATTERN_BOOLEAN, subject);
        pattern->truth = expr->magnitude;
    } else if (!check_if_case(code, pattern, expr, subject)) {
        check_test(code, pattern, subject);
    }
}

void check_pattern(Code *code, Pattern *pattern, const Type *subject) {
    pattern->type = subject;
    if (subject->kind == TYPE_ERROR) {
        give_up(code, pattern);
        return;
    }
    switch (pattern->kind) {
    case PATTERN_VARIABLE: pattern->variable->type = subject; break;
    case PATTERN_TUPLE: check_tuple(code, pattern, subject); break;
    case PATTERN_EXPRESSION: check_expression_pattern(code, pattern, pattern->expression, subject); break;
    case PATTERN_CAST:
        pattern->target = resolve_type(code->checker, code->decl, pattern->type_syntax, NULL);
        pattern->expression = expr_new_class_of(code->checker, pattern->variable, pattern->span);
        break;
    default: break;
    }
}
