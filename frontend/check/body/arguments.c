/* arguments.c: matches arguments to parameters from left to right, past those that have defaults. */
#include "frontend/check/body/arguments.h"

typedef struct Parameters {
    Checker *checker;
    Decl *callee;         /* or NULL */
    const Type *function; /* a callee's is looked up only if a trailing closure needs it */
    uint32_t count;
} Parameters;

static Name label_of(const Parameters *parameters, uint32_t index) {
    return parameters->callee ? parameters->callee->parameters.items[index]->label : NULL;
}

static bool is_variadic(const Parameters *parameters, uint32_t index) {
    if (parameters->callee)
        return parameters->callee->parameters.items[index]->parameter_flags & PARAMETER_VARIADIC;
    return parameters->function->elements.items[index].flags & ELEMENT_VARIADIC;
}

static bool is_optional(const Parameters *parameters, uint32_t index) {
    return is_variadic(parameters, index) ||
           (parameters->callee && parameter_has_default(parameters->callee->parameters.items[index]));
}

const Type *argument_type(TypeElement parameter) {
    if (parameter.flags & ELEMENT_VARIADIC && parameter.type->arguments.count)
        return parameter.type->arguments.items[0];
    bool is_autoclosure = parameter.flags & ELEMENT_AUTOCLOSURE && parameter.type->kind == TYPE_FUNCTION;
    return is_autoclosure ? parameter.type->base : parameter.type;
}

bool argument_is_forwarded_list(const Expr *argument) {
    return argument->kind == EXPR_VARIABLE && argument->decl->parameter_flags & PARAMETER_VARIADIC &&
           argument->decl->parent->modifiers & MODIFIER_IMPLICIT;
}

/* NULL if the parameter takes no function. */
static const Type *function_taken(const Parameters *parameters, uint32_t index) {
    Checker *checker = parameters->checker;
    const Type *function = parameters->callee ? decl_type(checker, parameters->callee) : parameters->function;
    const Type *type = argument_type(function->elements.items[index]);
    while (type_wrapped(checker->types, type))
        type = type_wrapped(checker->types, type);
    return type->kind == TYPE_FUNCTION ? type : NULL;
}

/* Swift 5 gives a lone trailing closure to the last parameter, if it suits that one. */
static bool suits_last(const Parameters *parameters, const Expr *closure) {
    const Type *function = function_taken(parameters, parameters->count - 1);
    return function && function->elements.count == closure->decl->parameters.count;
}

/* The first trailing closure goes to the first parameter that can take it and that leaves no later one
 * without the argument it needs. */
static bool takes_trailing(const Parameters *parameters, uint32_t index, const Expr *call,
                           uint32_t argument) {
    if (!is_optional(parameters, index))
        return true;
    if (!function_taken(parameters, index))
        return false;
    bool is_lone = argument + 1 == call->arguments.count;
    if (is_lone && suits_last(parameters, call->arguments.items[argument].value))
        return index + 1 == parameters->count;
    Name next = is_lone ? NULL : call->arguments.items[argument + 1].label;
    for (uint32_t later = index + 1; later < parameters->count; later++) {
        if (next && label_of(parameters, later) == next)
            break;
        if (!is_optional(parameters, later))
            return false;
    }
    return true;
}

static bool takes(const Parameters *parameters, uint32_t index, const Expr *call, uint32_t position) {
    if (position == call->arguments.count)
        return false;
    Argument argument = call->arguments.items[position];
    if (argument.is_trailing && !argument.label)
        return takes_trailing(parameters, index, call, position);
    return argument.label == label_of(parameters, index);
}

static bool continues_variadic(const Expr *call, uint32_t position) {
    return position < call->arguments.count && !call->arguments.items[position].label &&
           !call->arguments.items[position].is_trailing;
}

static Matching match(Arena *arena, const Expr *call, const Parameters *parameters) {
    Matching matching = {.parameter_of = ARENA_ARRAY(arena, uint32_t, call->arguments.count)};
    for (; matching.parameter < parameters->count; matching.parameter++) {
        uint32_t index = matching.parameter;
        bool repeats = is_variadic(parameters, index);
        matching.uses_variadic |= repeats;
        if (takes(parameters, index, call, matching.argument)) {
            do
                matching.parameter_of[matching.argument++] = index;
            while (repeats && continues_variadic(call, matching.argument));
        } else if (is_optional(parameters, index)) {
            matching.defaults_used += !repeats;
        } else {
            return matching;
        }
    }
    matching.fits = matching.argument == call->arguments.count;
    return matching;
}

Matching arguments_match(Checker *checker, Arena *arena, const Expr *call, Decl *callee) {
    return match(arena, call, &(Parameters){checker, callee, NULL, callee->parameters.count});
}

Matching arguments_match_type(Checker *checker, Arena *arena, const Expr *call, const Type *function) {
    return match(arena, call, &(Parameters){checker, NULL, function, function->elements.count});
}
