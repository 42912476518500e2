/* interface.c: the type of each declaration, its `self`, and its parameters' defaults. */
#include "frontend/check/body/bodies.h"
#include "frontend/check/decl/internal.h"

#include <string.h>

static Decl *new_parameter(Checker *checker, Decl *parent, const char *name) {
    Decl *parameter = ARENA_NEW(checker->arena, Decl);
    *parameter = (Decl){.kind = DECL_PARAMETER,
                        .modifiers = MODIFIER_LET | MODIFIER_IMPLICIT,
                        .span = parent->span,
                        .keyword_span = parent->span,
                        .name = checker_name(checker, name),
                        .parent = parent};
    return parameter;
}

static void add_self(Checker *checker, Decl *decl, bool is_static, bool is_inout) {
    decl->self = new_parameter(checker, decl, "self");
    decl->self->type = decl_self_type(checker, decl);
    if (is_static) {
        decl->self->type = type_metatype(checker->types, decl->self->type);
    } else if (is_inout) {
        decl->self->parameter_flags = PARAMETER_INOUT;
        decl->self->modifiers &= ~(uint32_t)MODIFIER_LET;
    } else if (decl->modifiers & MODIFIER_CONSUMING) {
        decl->self->parameter_flags = PARAMETER_CONSUMING;
    }
}

static bool is_in_class(Checker *checker, const Decl *decl) {
    const Nominal *owner = decl_owner(checker, decl);
    return owner && owner->kind == NOMINAL_CLASS;
}

static bool is_written_self(const TypeSyntax *syntax) {
    if (syntax && (syntax->kind == SYNTAX_OPTIONAL || syntax->kind == SYNTAX_UNWRAPPED))
        syntax = syntax->base;
    return syntax && syntax->kind == SYNTAX_NAMED && !syntax->base && strcmp(syntax->name, "Self") == 0;
}

static TypeElement element_of_source(Checker *checker, Decl *parameter, Member source) {
    if (source.decl->kind == DECL_VARIABLE) {
        const Type *type = decl_type(checker, source.decl);
        parameter->is_unwrapped = source.decl->is_unwrapped;
        bool is_lazy = source.decl->modifiers & MODIFIER_LAZY;
        return (TypeElement){.type = is_lazy ? type_optional(checker->types, type) : type};
    }
    const Type *function = decl_type(checker, source.decl->parent);
    TypeElement element = {0};
    FOR_EACH (sibling, source.decl->parent->parameters)
        if (sibling == source.decl)
            element = function->elements.items[sibling_index];
    parameter->parameter_flags = source.decl->parameter_flags;
    element.type = signature_reduce(checker->types, decl_signature(checker, parameter->parent),
                                    type_substitute(checker->types, element.type, source.substitutions));
    return element;
}

static TypeElement element_of_parameter(Checker *checker, Decl *function, Decl *parameter) {
    TypeElement element = {.type = type_error(checker->types)};
    if (parameter->state && parameter->state->source.decl) {
        element = element_of_source(checker, parameter, parameter->state->source);
    } else if (parameter->type_syntax) {
        uint32_t flags = parameter->parameter_flags;
        element = resolve_parameter(checker, function, parameter->type_syntax, flags, NULL);
        parameter->is_unwrapped = parameter->type_syntax->kind == SYNTAX_UNWRAPPED;
    }
    if (function->kind == DECL_CASE)
        element.flags &= ~(uint32_t)ELEMENT_NONESCAPING;
    parameter->type = element.type->kind == TYPE_ADDRESS ? element.type->base : element.type;
    return element;
}

static const Type *result_type(Checker *checker, Decl *decl) {
    if (decl->kind == DECL_CASE || decl->kind == DECL_INITIALIZER) {
        const Type *self = decl_self_type(checker, decl);
        self = self ? self : type_error(checker->types);
        decl->returns_self = is_in_class(checker, decl);
        return decl->modifiers & MODIFIER_FAILABLE ? type_optional(checker->types, self) : self;
    }
    if (!decl->type_syntax)
        return type_void(checker->types);
    decl->is_unwrapped = decl->type_syntax->kind == SYNTAX_UNWRAPPED;
    decl->returns_self = is_written_self(decl->type_syntax) && is_in_class(checker, decl);
    return resolve_type(checker, decl, decl->type_syntax, NULL);
}

static const Type *callable_type(Checker *checker, Decl *decl) {
    TypeElementList elements = {0};
    FOR_EACH (parameter, decl->parameters)
        VECTOR_PUSH(checker->arena, &elements, element_of_parameter(checker, decl, parameter));
    const Type *result = result_type(checker, decl);
    if (decl->kind == DECL_CASE && decl->parameters.count == 0)
        return result;
    const Decl *getter = decl->accessors[ACCESSOR_GET];
    return type_function(checker->types, elements, result,
                         (getter ? getter : decl)->modifiers & MODIFIER_THROWS);
}

static Decl *value_parameter(Checker *checker, Decl *accessor, const Type *type) {
    const char *name = accessor->accessor_kind == ACCESSOR_DID_SET ? "oldValue" : "newValue";
    Decl *value =
        accessor->parameters.count ? accessor->parameters.items[0] : new_parameter(checker, accessor, name);
    value->type = type;
    value->is_unwrapped = accessor->parent->is_unwrapped;
    return value;
}

static const Type *accessor_type(Checker *checker, Decl *accessor) {
    Decl *storage = accessor->parent;
    const Type *value = decl_type(checker, storage);
    if (accessor->type)
        return accessor->type;
    DeclList parameters = {0};
    TypeElementList elements = {0};
    if (storage->kind == DECL_SUBSCRIPT) {
        elements = value->elements;
        value = value->base;
    }
    FOR_EACH (index, storage->parameters) {
        Decl *copy = arena_copy(checker->arena, index, sizeof(Decl));
        copy->parent = accessor;
        copy->value = NULL;
        copy->state = NULL;
        VECTOR_PUSH(checker->arena, &parameters, copy);
    }
    const Type *result =
        accessor->accessor_kind == ACCESSOR_GET ? value : type_address(checker->types, value);
    if (accessor->accessor_kind != ACCESSOR_GET && accessor->accessor_kind != ACCESSOR_MODIFY) {
        VECTOR_PUSH(checker->arena, &parameters, value_parameter(checker, accessor, value));
        VECTOR_PUSH(checker->arena, &elements, (TypeElement){.type = value});
        result = type_void(checker->types);
    }
    accessor->parameters = parameters;
    return type_function(checker->types, elements, result, accessor->modifiers & MODIFIER_THROWS);
}

static const TypeSyntax *annotation_of(const Decl *variable) {
    const Pattern *pattern = variable->binding ? variable->binding->pattern : NULL;
    if (!pattern || pattern->kind != PATTERN_TYPED || pattern->inner->variable != variable)
        return NULL;
    return pattern->type_syntax;
}

static const Type *note_hole(void *state, Span span) {
    (void)span;
    Checker *checker = state;
    return type_variable(checker->types, 0);
}

/* NULL if the initial value has a say in it, as in `let s: Set = [1]`. */
static const Type *annotated_type(Checker *checker, Decl *variable, const TypeSyntax *annotation) {
    TypeHoles holes = {checker, note_hole, NULL};
    bool has_value = variable->binding->value != NULL;
    const Type *type = resolve_type(checker, variable, annotation, has_value ? &holes : NULL);
    variable->is_unwrapped = annotation->kind == SYNTAX_UNWRAPPED;
    variable->returns_self = is_written_self(annotation) && is_in_class(checker, variable);
    return type->contents & CONTAINS_VARIABLE ? NULL : type;
}

static const Type *report_cycle(Checker *checker, Decl *decl) {
    if (checker->declarations->inference_depth == 0 && is_first_report(checker, decl))
        diag_error(checker->log, decl->span, "the type of '%s' depends on itself", decl->name);
    return type_error(checker->types);
}

static const Type *variable_type(Checker *checker, Decl *variable) {
    Decl *binding = variable->binding;
    if (binding && variable->modifiers & MODIFIER_LAZY && decl_container(variable) && !binding->self) {
        decl_signature(checker, binding);
        add_self(checker, binding, false, storage_read_mutates(checker, variable));
    }
    if (variable->type)
        return variable->type;
    const TypeSyntax *annotation = annotation_of(variable);
    const Type *type = annotation ? annotated_type(checker, variable, annotation) : NULL;
    if (type)
        return type;
    if (binding && !variable->state->is_resolving) {
        variable->state->is_resolving = true;
        check_binding(checker, binding);
        variable->state->is_resolving = false;
    }
    return variable->type ? variable->type : report_cycle(checker, variable);
}

static const Type *alias_type(Checker *checker, Decl *alias) {
    if (alias->state->is_resolving)
        return report_cycle(checker, alias);
    alias->state->is_resolving = true;
    const Type *type = resolve_type(checker, alias, alias->type_syntax, NULL);
    alias->state->is_resolving = false;
    return type;
}

static const Type *compute_type(Checker *checker, Decl *decl) {
    switch (decl->kind) {
    case DECL_FUNCTION:
    case DECL_INITIALIZER:
    case DECL_DEINITIALIZER:
    case DECL_SUBSCRIPT:
    case DECL_CASE: return callable_type(checker, decl);
    case DECL_ACCESSOR: return accessor_type(checker, decl);
    case DECL_VARIABLE: return variable_type(checker, decl);
    case DECL_TYPEALIAS: return alias_type(checker, decl);
    case DECL_STRUCT:
    case DECL_ENUM:
    case DECL_CLASS: return nominal_declared_type(checker, decl->nominal);
    case DECL_PROTOCOL:
        return type_existential(checker->types, (NominalList){&decl->nominal, 1, 1}, NULL,
                                (TypeElementList){0});
    case DECL_ASSOCIATED_TYPE: nominal_header(checker->types, decl->parent->nominal); break;
    case DECL_PARAMETER:
        if (!decl->type)
            decl_type(checker, decl->parent);
        break;
    default: break;
    }
    return decl->type;
}

static void finish_member(Checker *checker, Decl *decl) {
    bool has_self = decl->kind == DECL_FUNCTION || decl->kind == DECL_INITIALIZER ||
                    decl->kind == DECL_DEINITIALIZER || decl->kind == DECL_ACCESSOR;
    if (has_self)
        add_self(checker, decl, decl_is_static(decl),
                 decl->kind == DECL_INITIALIZER ? !is_in_class(checker, decl)
                                                : decl_is_mutating(checker, decl));
    if ((decl_is_callable(decl) || decl->kind == DECL_VARIABLE) && is_in_class(checker, decl))
        resolve_override(checker, decl);
}

const Type *decl_type(Checker *checker, Decl *decl) {
    DeclState *state = decl_state(checker, decl);
    if (state->is_typed)
        return decl->type;
    decl_signature(checker, decl);
    const Type *type = compute_type(checker, decl);
    /* Inferring an associated type looks at members that may mention it. They are resolved again later. */
    bool is_provisional = type && type->contents & CONTAINS_ERROR &&
                          (checker->declarations->inference_depth > 0 || state->is_resolving);
    if (!type || is_provisional || state->is_typed)
        return state->is_typed ? decl->type : type;
    decl->type = type;
    state->is_typed = true;
    if (decl_container(decl))
        finish_member(checker, decl);
    return type;
}

bool type_holds_throwing_function(const Type *type) {
    while (type->kind == TYPE_NOMINAL && type->arguments.count == 1)
        type = type->arguments.items[0];
    return type->kind == TYPE_FUNCTION && type->throws;
}

bool parameter_has_default(const Decl *parameter) {
    const Decl *source = parameter->state ? parameter->state->source.decl : NULL;
    if (!source)
        return parameter->value != NULL;
    return source->kind == DECL_VARIABLE ? source->binding->value != NULL : parameter_has_default(source);
}

static Expr *inherited_default(Checker *checker, Decl *parameter, Member source) {
    parameter_default(checker, source.decl);
    Expr *value = ARENA_NEW(checker->arena, Expr);
    *value = (Expr){.kind = EXPR_DEFAULT_ARGUMENT,
                    .span = parameter->span,
                    .name_span = parameter->span,
                    .type = parameter->type,
                    .decl = source.decl,
                    .substitutions = source.substitutions};
    return value;
}

Expr *parameter_default(Checker *checker, Decl *parameter) {
    DeclState *state = decl_state(checker, parameter);
    if (state->has_checked_default || !parameter_has_default(parameter))
        return parameter->value;
    decl_type(checker, parameter->parent);
    Decl *source = parameter->value ? NULL : state->source.decl;
    if (source && source->kind == DECL_VARIABLE) {
        check_binding(checker, source->binding);
        return source->binding->value;
    }
    state->has_checked_default = true;
    if (source) {
        parameter->value = inherited_default(checker, parameter, state->source);
        return parameter->value;
    }
    parameter->value = check_standalone_value(checker, parameter->parent, parameter->value, parameter->type);
    return parameter->value;
}
