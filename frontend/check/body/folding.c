/* folding.c: arranges a flat sequence of operators by their precedence. */
#include "frontend/check/body/resolver.h"

typedef struct Infix {
    Expr *expr;
    Decl *group;
} Infix;

typedef struct Folder {
    Checker *checker;
    ExprList values;
    VECTOR(Infix) infixes;
    bool has_failed;
} Folder;

static Decl *group_named(Checker *checker, const char *name) {
    return lookup_precedence_group(checker, name_of(checker->names, name));
}

static Decl *group_of(Folder *folder, const Expr *infix) {
    Checker *checker = folder->checker;
    switch (infix->kind) {
    case EXPR_ASSIGN: return group_named(checker, "AssignmentPrecedence");
    case EXPR_TERNARY: return group_named(checker, "TernaryPrecedence");
    case EXPR_CAST: return group_named(checker, "CastingPrecedence");
    default: break;
    }
    const Decl *declared = lookup_operator(checker, infix->span, infix->name, 0);
    if (!declared)
        suggest_spelling(
            diag_error(checker->log, infix->span, "'%s' is not declared as an infix operator", infix->name),
            infix->span, infix->name, (NameList){0});
    return declared ? lookup_precedence_group(checker, declared->group_name) : NULL;
}

static void combine(Checker *checker, Expr *infix, Expr *left, Expr *right) {
    infix->span = (Span){left->span.start, right->span.end};
    if (infix->kind == EXPR_NAME) {
        expr_wrap(checker, infix, EXPR_CALL, NULL);
        infix->base->span = infix->name_span;
        infix->is_operator = true;
        VECTOR_PUSH(checker->arena, &infix->arguments, (Argument){.value = left});
        VECTOR_PUSH(checker->arena, &infix->arguments, (Argument){.value = right});
        return;
    }
    infix->base = left;
    *(infix->kind == EXPR_ASSIGN ? &infix->other : &infix->otherwise) = right;
}

static void check_right_operand(Checker *checker, const Expr *operand) {
    if (operand->kind == EXPR_TRY)
        diag_error(checker->log, operand->name_span,
                   "'try' cannot follow an operator; put it first, or in parentheses with its call");
    else if (operand->kind == EXPR_STATEMENT)
        diag_error(checker->log, operand->name_span, MISPLACED_STATEMENT);
}

/* An optional chain on the left of an assignment takes in the whole assignment. */
static void reduce(Folder *folder) {
    Infix infix = VECTOR_POP(&folder->infixes);
    Expr *right = VECTOR_POP(&folder->values);
    Expr *left = VECTOR_POP(&folder->values);
    if (!infix.group->is_assignment && infix.expr->kind != EXPR_TERNARY)
        check_right_operand(folder->checker, right);
    bool extends_chain = infix.group->is_assignment && left->kind == EXPR_OPTIONAL_CHAIN;
    combine(folder->checker, infix.expr, extends_chain ? left->base : left, right);
    if (extends_chain)
        expr_wrap(folder->checker, infix.expr, EXPR_OPTIONAL_CHAIN, NULL);
    VECTOR_PUSH(folder->checker->arena, &folder->values, infix.expr);
}

static bool binds_first(Folder *folder, Infix left, Infix right) {
    Checker *checker = folder->checker;
    if (left.group == right.group && left.group->associativity != ASSOCIATES_NONE)
        return left.group->associativity == ASSOCIATES_LEFT;
    if (left.group != right.group && precedence_is_higher(checker, right.group, left.group))
        return false;
    if (left.group == right.group || !precedence_is_higher(checker, left.group, right.group)) {
        diag_error(checker->log, right.expr->span,
                   "this operator and the one before it have no order; add parentheses");
        folder->has_failed = true;
    }
    return true;
}

static void add(Folder *folder, Expr *expr, Expr *operand) {
    Infix infix = {expr, group_of(folder, expr)};
    if (!infix.group) {
        folder->has_failed = true;
        return;
    }
    while (folder->infixes.count && binds_first(folder, VECTOR_LAST(&folder->infixes), infix))
        reduce(folder);
    if (expr->kind == EXPR_CAST) {
        expr->base = VECTOR_POP(&folder->values);
        expr->span.start = expr->base->span.start;
        operand = expr;
    } else {
        VECTOR_PUSH(folder->checker->arena, &folder->infixes, infix);
    }
    VECTOR_PUSH(folder->checker->arena, &folder->values, operand);
}

void fold_sequence(Checker *checker, Expr *sequence) {
    Folder folder = {.checker = checker};
    ExprList operands = sequence->operands;
    VECTOR_PUSH(checker->arena, &folder.values, operands.items[0]);
    for (uint32_t i = 1; i < operands.count && !folder.has_failed; i += 2)
        add(&folder, operands.items[i], operands.items[i + 1]);
    while (folder.infixes.count)
        reduce(&folder);
    if (folder.has_failed)
        expr_invalidate(checker, sequence);
    else
        *sequence = *folder.values.items[0];
}
