/* resolve_names.c: finds what an unqualified name refers to, and which expressions spell types. */
#include "frontend/check/body/arguments.h"
#include "frontend/check/body/resolver.h"

#include <string.h>

/* ---- Types ---- */

static const Type *placeholder(void *state, Span span) {
    (void)span;
    return type_variable(state, 0);
}

static TypeHoles placeholder_holes(Checker *checker) {
    return (TypeHoles){checker->types, placeholder, NULL};
}

static TypeSyntax *new_syntax(Checker *checker, TypeSyntaxKind kind, Span span, TypeSyntax *base) {
    TypeSyntax *syntax = ARENA_NEW(checker->arena, TypeSyntax);
    *syntax = (TypeSyntax){.kind = kind, .span = span, .base = base};
    return syntax;
}

/* `target` is the type, in which variable 0 stands for all that the solver must infer. */
static void become_type(Expr *expr, TypeSyntax *syntax, const Type *type) {
    *expr = (Expr){.kind = EXPR_TYPE_SYNTAX,
                   .span = expr->span,
                   .name_span = expr->name_span,
                   .type_syntax = syntax,
                   .target = type};
}

static bool become_named_type(Resolver *resolver, Expr *expr, const Expr *base) {
    Checker *checker = resolver->checker;
    TypeSyntax named = {.kind = SYNTAX_NAMED,
                        .span = expr->name_span,
                        .name = expr->name,
                        .base = base ? base->type_syntax : NULL,
                        .arguments = expr->type_arguments};
    TypeSyntax *syntax = arena_copy(checker->arena, &named, sizeof named);
    TypeHoles holes = placeholder_holes(checker);
    const Type *type =
        lookup_type(checker, resolver->frame.context, base ? base->target : NULL, syntax, &holes);
    if (type)
        become_type(expr, syntax, type);
    return type != NULL;
}

static bool is_type(const Expr *expr) {
    return expr->kind == EXPR_TYPE_SYNTAX && expr->type_syntax;
}

static TypeSyntax *tuple_syntax(Checker *checker, const Expr *expr) {
    FOR_EACH (element, expr->arguments)
        if (!is_type(element.value))
            return NULL;
    TypeSyntax *syntax = new_syntax(checker, SYNTAX_TUPLE, expr->span, NULL);
    FOR_EACH (element, expr->arguments)
        VECTOR_PUSH(checker->arena, &syntax->elements,
                    (ElementSyntax){.label = element.label, .type = element.value->type_syntax});
    return syntax;
}

static TypeSyntax *pair_syntax(Checker *checker, TypeSyntaxKind kind, Span span, Expr *first, Expr *second) {
    if (!is_type(first) || !is_type(second))
        return NULL;
    TypeSyntax *syntax = new_syntax(checker, kind, span, NULL);
    VECTOR_PUSH(checker->arena, &syntax->arguments, first->type_syntax);
    VECTOR_PUSH(checker->arena, &syntax->arguments, second->type_syntax);
    return syntax;
}

static TypeSyntax *syntax_around(Checker *checker, TypeSyntaxKind kind, Span span, const Expr *base) {
    return is_type(base) ? new_syntax(checker, kind, span, base->type_syntax) : NULL;
}

static TypeSyntax *syntax_of(Checker *checker, const Expr *expr) {
    Expr **operands = expr->operands.items;
    switch (expr->kind) {
    case EXPR_TYPE_SYNTAX: return expr->type_syntax;
    case EXPR_BIND_OPTIONAL: return syntax_around(checker, SYNTAX_OPTIONAL, expr->span, expr->base);
    case EXPR_TUPLE: return expr->arguments.count ? tuple_syntax(checker, expr) : NULL;
    case EXPR_ARRAY:
        return expr->operands.count == 1 ? syntax_around(checker, SYNTAX_ARRAY, expr->span, operands[0])
                                         : NULL;
    case EXPR_DICTIONARY:
        if (expr->operands.count != 2)
            return NULL;
        return pair_syntax(checker, SYNTAX_DICTIONARY, expr->span, operands[0], operands[1]);
    case EXPR_MEMBER:
        if (strcmp(expr->name, "Type") != 0 && strcmp(expr->name, "Protocol") != 0)
            return NULL;
        return syntax_around(checker, SYNTAX_METATYPE, expr->span, expr->base);
    case EXPR_CALL:
        if (!expr->is_operator || expr->arguments.count != 2 || strcmp(expr->base->name, "&") != 0)
            return NULL;
        return pair_syntax(checker, SYNTAX_COMPOSITION, expr->span, expr->arguments.items[0].value,
                           expr->arguments.items[1].value);
    default: return NULL;
    }
}

void resolve_as_type(Resolver *resolver, Expr *expr) {
    Checker *checker = resolver->checker;
    TypeSyntax *syntax = syntax_of(checker, expr);
    TypeHoles holes = placeholder_holes(checker);
    if (syntax)
        become_type(expr, syntax, resolve_type(checker, resolver->frame.context, syntax, &holes));
    else if (expr->kind == EXPR_MEMBER && is_type(expr->base))
        become_named_type(resolver, expr, expr->base);
}

/* ---- Values ---- */

static bool is_storage(const Decl *decl) {
    return decl->kind == DECL_VARIABLE || decl->kind == DECL_PARAMETER;
}

static void refer_to(Expr *expr, DeclList decls) {
    if (decls.count == 1 && is_storage(decls.items[0])) {
        expr->kind = EXPR_VARIABLE;
        expr->decl = decls.items[0];
    } else {
        expr->candidates = decls;
    }
}

static Decl *visible_self(Resolver *resolver) {
    DeclList found = scope_lookup(resolver, resolver->checker->bodies->self_name);
    return found.count ? found.items[0] : NULL;
}

Decl *resolve_cast_self(Resolver *resolver, const TypeSyntax *target) {
    bool is_self =
        target && target->kind == SYNTAX_NAMED && !target->base && strcmp(target->name, "Self") == 0;
    return is_self ? visible_self(resolver) : NULL;
}

static void note_global_use(Resolver *resolver, Decl *decl) {
    Decl *script = resolver->checker->script;
    if (decl->kind == DECL_VARIABLE && decl->parent == script && resolver->frame.context != script)
        decl->is_used_inside = true;
}

static DeclList global_values(Resolver *resolver, Name name) {
    Checker *checker = resolver->checker;
    DeclList globals = lookup_globals(checker, resolver->frame.context, name);
    DeclList values = {0};
    FOR_EACH (global, globals)
        if (!decl_is_type(global) && !(global->binding && global->binding == resolver->binding))
            VECTOR_PUSH(checker->arena, &values, global);
    return values;
}

static bool refer_to_global(Resolver *resolver, Expr *expr) {
    DeclList values = global_values(resolver, expr->name);
    FOR_EACH (value, values)
        note_global_use(resolver, value);
    refer_to(expr, values);
    return values.count > 0;
}

/* In an extension of Array, `max(a, b)` still means the global function. */
static bool yields_to_global(Resolver *resolver, MemberList members, Name name, const Expr *call) {
    Checker *checker = resolver->checker;
    if (global_values(resolver, name).count == 0)
        return false;
    FOR_EACH (member, members) {
        if (!decl_is_accessible(checker, member.decl, resolver->frame.context, false))
            continue;
        if (!call)
            return false;
        if (member.decl->kind == DECL_VARIABLE
                ? decl_type(checker, member.decl)->kind == TYPE_FUNCTION
                : arguments_match(checker, checker->arena, call, member.decl).fits)
            return false;
    }
    return true;
}

/* A script's `let Data` hides the library's type, and so does its `func String(bits:)` where the labels fit.
 */
static bool hides_library_type(Resolver *resolver, Name name, const Expr *call) {
    Checker *checker = resolver->checker;
    DeclList values = global_values(resolver, name);
    DeclList library = lookup_globals(checker, checker->library_files.items[0], name);
    if (!library.count || !decl_is_type(library.items[0]))
        return false;
    FOR_EACH (value, values)
        if (is_storage(value) || (call && arguments_match(checker, checker->arena, call, value).fits))
            return true;
    return false;
}

static bool is_container(const Decl *decl) {
    return decl->kind >= DECL_STRUCT && decl->kind <= DECL_EXTENSION;
}

static bool refer_to_member(Resolver *resolver, Expr *expr, const Expr *call) {
    Checker *checker = resolver->checker;
    Decl *self = visible_self(resolver);
    for (Decl *scope = resolver->frame.context; scope; scope = scope->parent) {
        if (!is_container(scope))
            continue;
        const Type *type = decl_self_type(checker, scope);
        MemberList members = lookup_members(checker, resolver->frame.context, type, expr->name);
        if (members.count && !yields_to_global(resolver, members, expr->name, call)) {
            expr->kind = EXPR_MEMBER;
            expr->base = expr_new(checker, self ? EXPR_VARIABLE : EXPR_TYPE_SYNTAX, expr->name_span, NULL);
            expr->base->decl = self;
            expr->base->target = type;
            expr->base->is_implicit = true;
            return true;
        }
        self = NULL;
    }
    return false;
}

static bool refer_to_type(Resolver *resolver, Expr *expr) {
    bool is_self = strcmp(expr->name, "Self") == 0;
    if (!become_named_type(resolver, expr, NULL))
        return false;
    /* In a class, `Self` is the class of the object at hand. */
    if (is_self && type_is_class(expr->target))
        expr->decl = visible_self(resolver);
    return true;
}

static void report_unknown(Resolver *resolver, Expr *expr) {
    Checker *checker = resolver->checker;
    if (!report_if_outside_subset(checker, expr->name, expr->name_span)) {
        Diagnostic *error =
            diag_error(checker->log, expr->name_span, "cannot find '%s' in scope", expr->name);
        suggest_spelling(error, expr->name_span, expr->name, scope_visible_names(resolver));
    }
    expr_invalidate(checker, expr);
}

static bool is_operator_name(Resolver *resolver, Name name) {
    return strchr("/=-+!*%<>&|^~?.", name[0]) ||
           ((unsigned char)name[0] >= 0x80 &&
            lookup_operator_functions(resolver->checker, resolver->frame.context, name).count > 0);
}

/* The library gives an alias of an existential, which has no initializers, a function of the same name. */
static bool is_library_factory(Resolver *resolver, Name name) {
    DeclList globals = lookup_globals(resolver->checker, resolver->frame.context, name);
    return globals.count > 1 && globals.items[0]->kind == DECL_TYPEALIAS &&
           decl_is_library(resolver->checker, globals.items[0]) && globals.items[1]->kind == DECL_FUNCTION;
}

void resolve_name(Resolver *resolver, Expr *expr, const Expr *call) {
    Checker *checker = resolver->checker;
    DeclList locals = scope_lookup(resolver, expr->name);
    if (locals.count) {
        refer_to(expr, locals);
        return;
    }
    if (is_operator_name(resolver, expr->name)) {
        expr->candidates = lookup_operator_functions(checker, resolver->frame.context, expr->name);
        if (expr->candidates.count == 0)
            report_unknown(resolver, expr);
        return;
    }
    if (refer_to_member(resolver, expr, call))
        return;
    expr->candidates = lookup_local_functions(checker, resolver->frame.context, expr->name, expr->span);
    if (expr->candidates.count)
        return;
    Decl *guarded = scope_lookup_guarded(resolver, expr->name, expr->span);
    if (guarded) {
        note_global_use(resolver, guarded);
        refer_to(expr, (DeclList){&guarded, 1, 1});
    } else if (call && is_library_factory(resolver, expr->name)) {
        refer_to_global(resolver, expr);
    } else if ((hides_library_type(resolver, expr->name, call) || !refer_to_type(resolver, expr)) &&
               !refer_to_global(resolver, expr)) {
        report_unknown(resolver, expr);
    }
}

void resolve_operator(Resolver *resolver, Expr *expr, uint32_t fixity) {
    Checker *checker = resolver->checker;
    expr->candidates = lookup_operator_functions(checker, resolver->frame.context, expr->name);
    expr->index = fixity;
    DeclList locals = scope_lookup(resolver, expr->name);
    if (locals.count) {
        FOR_EACH (function, expr->candidates)
            VECTOR_PUSH(checker->arena, &locals, function);
        expr->candidates = locals;
    }
    if (fixity && !lookup_operator(checker, expr->span, expr->name, fixity)) {
        Diagnostic *error = diag_error(checker->log, expr->name_span, "'%s' is not declared as a %s operator",
                                       expr->name, fixity == MODIFIER_PREFIX ? "prefix" : "postfix");
        suggest_spelling(error, expr->name_span, expr->name, (NameList){0});
        expr_invalidate(checker, expr);
    }
}

bool name_is_declared(Resolver *resolver, const Expr *expr) {
    return scope_lookup(resolver, expr->name).count > 0 ||
           lookup_globals(resolver->checker, resolver->frame.context, expr->name).count > 0;
}

/* The generic arguments in `Swift.Array<T>` are still looked up where they are written. */
static bool become_library_type(Resolver *resolver, Expr *expr, const Expr *module) {
    Checker *checker = resolver->checker;
    DeclList found = lookup_globals(checker, checker->library_files.items[0], expr->name);
    if (!found.count || !decl_is_type(found.items[0]))
        return false;
    TypeSyntax *base = new_syntax(checker, SYNTAX_NAMED, module->span, NULL);
    base->name = name_of(checker->names, "Swift");
    expr->type_syntax = new_syntax(checker, SYNTAX_NAMED, expr->name_span, base);
    expr->type_syntax->name = expr->name;
    expr->type_syntax->arguments = expr->type_arguments;
    expr->kind = EXPR_TYPE_SYNTAX;
    resolve_as_type(resolver, expr);
    return true;
}

bool resolve_module_member(Resolver *resolver, Expr *expr) {
    static const char *const MODULES[] = {"Swift", "Foundation", "Glibc", "Darwin", "Dispatch", "main"};
    Checker *checker = resolver->checker;
    const Expr *module = expr->base;
    bool is_module = false;
    for (size_t i = 0; module->kind == EXPR_NAME && i < sizeof MODULES / sizeof *MODULES; i++)
        is_module |= strcmp(module->name, MODULES[i]) == 0;
    if (!is_module || name_is_declared(resolver, module))
        return false;
    Decl *context = resolver->frame.context;
    Decl *file = strcmp(module->name, "main") == 0 ? checker->script : checker->library_files.items[0];
    if (file != checker->script && become_library_type(resolver, expr, module))
        return true;
    expr->kind = EXPR_NAME;
    expr->base = NULL;
    resolver->frame.context = file;
    bool is_found = become_named_type(resolver, expr, NULL) || refer_to_global(resolver, expr);
    resolver->frame.context = context;
    if (!is_found)
        report_unknown(resolver, expr);
    else if (expr->kind == EXPR_VARIABLE)
        note_global_use(resolver, expr->decl);
    return true;
}
