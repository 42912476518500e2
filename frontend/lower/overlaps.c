/* overlaps.c: reports a call that modifies a variable while another of its arguments, or a closure that it is
 * lent, reaches the same part of it. Conflicts that go through objects and globals are left to run time. */
#include "frontend/lower/overlaps.h"

#include "frontend/check/body/visitor.h"
#include "frontend/lower/code.h"

/* A variable, and the stored fields that lead to a part of it. */
typedef struct Path {
    const Decl *variable;
    const Value *object; /* that the variable is a property of */
    VECTOR(uint32_t) fields;
} Path;

/* Modifying a place takes hold of the stored fields before its first accessor. */
static Path held_path(Emitter *out, const Place *place, bool *is_complete) {
    if (!place->base) {
        const Inst *field =
            place->kind == PLACE_ADDRESS ? ir_defined_by(place->value, OP_REF_FIELD_ADDR) : NULL;
        return (Path){place->variable, field ? ir_operand(field, 0) : NULL, {0}};
    }
    if (place->kind == PLACE_ACCESSORS &&
        !storage_write_mutates(out->lowering->checker, place->reference.decl))
        return (Path){0};
    Path path = held_path(out, place->base, is_complete);
    *is_complete |= place->kind != PLACE_FIELD;
    if (!*is_complete)
        VECTOR_PUSH(out->arena, &path.fields, place->index);
    return path;
}

static bool is_stored_field(const Expr *expr) {
    return expr->kind == EXPR_PROPERTY && expr->base->type->kind == TYPE_NOMINAL &&
           !type_is_class(expr->base->type) && storage_is_stored(expr->decl) &&
           !(expr->decl->modifiers & MODIFIER_LAZY);
}

static Path path_of(Emitter *out, const Expr *expr) {
    if (expr->kind != EXPR_ELEMENT && !is_stored_field(expr))
        return (Path){.variable = expr->kind == EXPR_VARIABLE ? expr->decl : NULL};
    Path path = path_of(out, expr->base);
    if (expr->kind == EXPR_PROPERTY)
        nominal_fields(out->types, expr->base->type->nominal);
    VECTOR_PUSH(out->arena, &path.fields, expr->kind == EXPR_ELEMENT ? expr->index : expr->decl->index);
    return path;
}

static bool report_if_overlapping(Emitter *out, Path held, Path other, Span span) {
    if (!held.variable || held.variable != other.variable || held.object != other.object)
        return false;
    for (uint32_t i = 0; i < held.fields.count && i < other.fields.count; i++)
        if (held.fields.items[i] != other.fields.items[i])
            return false;
    Diagnostic *error =
        diag_error(out->lowering->module->log, span, "overlapping accesses to '%s', which this call modifies",
                   held.variable->name);
    diag_note(error, span, "copy it to a local variable first");
    return true;
}

typedef struct Search {
    Visitor visitor;
    Emitter *out;
    Path held;
    bool is_reported;
} Search;

static void search_expr(Visitor *visitor, Expr *expr) {
    Search *search = (Search *)visitor;
    Path path = path_of(search->out, expr);
    if (!path.variable)
        visit_expr_parts(visitor, expr);
    else if (!search->is_reported)
        search->is_reported = report_if_overlapping(search->out, search->held, path, expr->span);
}

static void check_lent_closures(Emitter *out, const Expr *apply, Path held) {
    FOR_EACH (argument, apply->arguments) {
        const Expr *closure = expr_without_conversions(argument.value);
        const Decl *binding = closure->kind == EXPR_VARIABLE ? closure->decl->binding : NULL;
        if (binding && binding->value)
            closure = binding->value;
        if (closure->kind != EXPR_CLOSURE || !closure->is_nonescaping)
            continue;
        Search search = {{.expr = search_expr}, out, held, false};
        DeclList captures = captures_of(out->lowering, closure->decl);
        FOR_EACH (variable, captures)
            if (variable == held.variable)
                visit_body(&search.visitor, closure->decl->body);
    }
}

void overlaps_check(Emitter *out, const Expr *apply, Place **places) {
    Path *paths = ARENA_ARRAY(out->arena, Path, apply->arguments.count + 1);
    for (uint32_t i = 0; i <= apply->arguments.count; i++) {
        if (!places[i])
            continue;
        paths[i] = held_path(out, places[i], &(bool){false});
        check_lent_closures(out, apply, paths[i]);
        for (uint32_t j = 0; j < i; j++)
            report_if_overlapping(out, paths[j], paths[i], apply->arguments.items[i - 1].value->span);
    }
}
