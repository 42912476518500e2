/* symbols.c: declares the module's functions, globals and methods. */
#include "frontend/lower/symbols.h"

#include "frontend/lower/captures.h"
#include "frontend/lower/functions.h"

#include <string.h>

TypeList signature_identity(const Signature *signature) {
    return signature ? signature->parameters : NO_TYPES;
}

Decl *entry_code(Decl *decl, Entry entry) {
    switch (entry) {
    case ENTRY_GET: return decl->accessors[ACCESSOR_GET];
    case ENTRY_SET: return decl->accessors[ACCESSOR_SET];
    case ENTRY_MODIFY: return decl->accessors[ACCESSOR_MODIFY];
    case ENTRY_WILL_SET: return decl->accessors[ACCESSOR_WILL_SET];
    case ENTRY_DID_SET: return decl->accessors[ACCESSOR_DID_SET];
    default: return decl;
    }
}

bool entry_is_accessor(Entry entry) {
    return entry == ENTRY_GET || entry == ENTRY_SET || entry == ENTRY_MODIFY;
}

static bool is_class_member(Lowering *lowering, const Decl *decl) {
    Nominal *owner = decl_owner(lowering->checker, decl);
    return owner && owner->kind == NOMINAL_CLASS;
}

bool initializer_is_designated(Lowering *lowering, const Decl *decl) {
    return decl->kind == DECL_INITIALIZER && is_class_member(lowering, decl) &&
           !(decl->modifiers & MODIFIER_CONVENIENCE);
}

const Type *reference_self_type(Lowering *lowering, const Signature *context, Reference reference) {
    Decl *container = reference.decl->kind == DECL_CLOSURE ? NULL : decl_container(reference.decl);
    if (!container)
        return NULL;
    const Type *declared = decl_self_type(lowering->checker, container);
    return type_specialize(lowering->types, declared, reference.substitutions, context);
}

static bool entry_mutates(Checker *checker, Decl *decl, Entry entry) {
    if (entry == ENTRY_CALL || entry == ENTRY_INITIALIZE)
        return decl->kind == DECL_FUNCTION && decl_is_mutating(checker, decl);
    if (entry == ENTRY_GET)
        return storage_read_mutates(checker, decl);
    return storage_write_mutates(checker, decl) ||
           (entry == ENTRY_MODIFY && storage_read_mutates(checker, decl));
}

bool member_takes_metatype(Lowering *lowering, const Decl *member) {
    const Nominal *owner = decl_owner(lowering->checker, member);
    return owner->kind == NOMINAL_CLASS || (owner->kind == NOMINAL_PROTOCOL && !owner->is_library);
}

static const Type *self_parameter_type(Lowering *lowering, const Signature *context, Reference reference) {
    Decl *decl = reference.decl;
    const Type *self = reference_self_type(lowering, context, reference);
    if (!self)
        return NULL;
    if (decl_is_static(decl) || (decl->kind == DECL_INITIALIZER && reference.entry == ENTRY_CALL))
        return member_takes_metatype(lowering, decl) ? type_metatype(lowering->types, self) : NULL;
    bool mutates = entry_mutates(lowering->checker, decl, reference.entry);
    return mutates ? type_address(lowering->types, self) : self;
}

static void shape_accessor(Lowering *lowering, Shape *shape, Reference reference) {
    const Type *value = shape->result;
    if (reference.entry == ENTRY_GET) {
        const Decl *getter = reference.decl->accessors[ACCESSOR_GET];
        shape->throws = getter && (getter->modifiers & MODIFIER_THROWS);
    } else if (reference.entry == ENTRY_MODIFY) {
        shape->result = type_address(lowering->types, value);
    } else {
        VECTOR_PUSH(lowering->arena, &shape->parameters, value);
        shape->result = type_void(lowering->types);
    }
}

Shape reference_shape(Lowering *lowering, const Signature *context, Reference reference) {
    TypeContext *types = lowering->types;
    Decl *decl = reference.decl;
    const Type *type = decl->type ? decl->type : decl_type(lowering->checker, decl);
    type = type_specialize(types, type, reference.substitutions, context);
    Shape shape = {.self = self_parameter_type(lowering, context, reference), .result = type};
    if (decl->kind != DECL_VARIABLE && type->kind == TYPE_FUNCTION) {
        FOR_EACH (element, type->elements)
            VECTOR_PUSH(lowering->arena, &shape.parameters, element.type);
        shape.result = type->base;
        shape.throws = type->throws;
    }
    if (reference.entry == ENTRY_INITIALIZE)
        shape.result = decl->modifiers & MODIFIER_FAILABLE ? type_known(types, KNOWN_BOOL) : type_void(types);
    else if (reference.entry != ENTRY_CALL)
        shape_accessor(lowering, &shape, reference);
    return shape;
}

static const char *qualified_name(Lowering *lowering, const Decl *decl) {
    if (decl->kind == DECL_CLOSURE) {
        const Decl *around = decl->parent;
        while (around && around->kind != DECL_FILE &&
               (around->kind == DECL_ACCESSOR || !around->name || around->kind == DECL_CLOSURE))
            around = around->parent;
        bool is_named = around && around->kind != DECL_FILE;
        return arena_format(lowering->arena, "closure in %s",
                            is_named ? qualified_name(lowering, around) : "main");
    }
    const Nominal *owner = decl_owner(lowering->checker, decl);
    const char *name = decl->name ? decl->name : "_";
    return owner ? arena_format(lowering->arena, "%s.%s", owner->name, name) : name;
}

static const char *entry_name(Lowering *lowering, const Decl *decl, Entry entry) {
    static const char *const suffixes[ENTRY_COUNT] = {
        [ENTRY_CALL] = "",          [ENTRY_INITIALIZE] = "",    [ENTRY_GET] = ".get",
        [ENTRY_SET] = ".set",       [ENTRY_MODIFY] = ".modify", [ENTRY_WILL_SET] = ".willSet",
        [ENTRY_DID_SET] = ".didSet"};
    bool allocates = entry == ENTRY_CALL && initializer_is_designated(lowering, decl);
    return arena_format(lowering->arena, "%s%s", qualified_name(lowering, decl),
                        allocates ? ".allocating" : suffixes[entry]);
}

Function *symbol_new_function(Lowering *lowering, const char *name, Span span, const Signature *signature,
                              Origin *origin) {
    Function *function = module_add_function(lowering->module, name);
    function->source_name = name_of(lowering->module->names, name);
    function->span = span;
    function->form = FORM_VALUE;
    function->signature = signature && signature->parameters.count ? signature : NULL;
    function->origin = origin;
    function->result = type_void(lowering->types);
    if (!source_is_users(lowering->module->sources, span))
        function->flags |= FUNCTION_LIBRARY;
    return function;
}

Value *symbol_add_parameter(Function *function, const Type *type, bool is_owned) {
    Ownership convention = is_owned ? OWNERSHIP_OWNED : OWNERSHIP_GUARANTEED;
    return ir_add_parameter(function, type,
                            type_is_trivial(function->module->types, type) ? OWNERSHIP_NONE : convention);
}

static void apply_attributes(Function *function, const Decl *decl) {
    static const struct {
        const char *name;
        FunctionFlags flag;
    } flags[] = {{"_transparent", FUNCTION_TRANSPARENT},
                 {"_cold", FUNCTION_COLD},
                 {"_pure", FUNCTION_PURE},
                 {"_reflects", FUNCTION_REFLECTS}};
    FOR_EACH (attribute, decl->attributes) {
        for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
            if (strcmp(attribute.name, flags[i].name) == 0)
                function->flags |= flags[i].flag;
        if (strcmp(attribute.name, "_semantics") == 0)
            function->semantics = attribute.argument;
        else if (strcmp(attribute.name, "_runtime") == 0)
            function->runtime_name = attribute.argument;
        else if (strcmp(attribute.name, "inline") == 0 && attribute.argument)
            function->flags |=
                strcmp(attribute.argument, "never") == 0 ? FUNCTION_INLINE_NEVER : FUNCTION_INLINE_ALWAYS;
    }
}

static bool is_in_native_protocol(const Decl *decl) {
    for (; decl; decl = decl->parent)
        if (decl->kind == DECL_EXTENSION && decl->nominal && decl->nominal->is_native)
            return true;
    return false;
}

/* Initializers and setters mostly store what they are given, so they own it. */
static bool owns_parameter(const Decl *decl, Entry entry, uint32_t index, uint32_t count) {
    if (entry == ENTRY_SET && index == count - 1)
        return true;
    if (index >= decl->parameters.count)
        return false;
    if (decl->kind == DECL_INITIALIZER)
        return !(decl->type->elements.items[index].flags & ELEMENT_NONESCAPING);
    return decl->parameters.items[index]->parameter_flags & PARAMETER_CONSUMING;
}

static void declare_parameters(Lowering *lowering, Function *function, Decl *decl, Entry entry) {
    Shape shape = reference_shape(lowering, function->signature, (Reference){.decl = decl, .entry = entry});
    if (shape.self)
        symbol_add_parameter(function, shape.self, decl->modifiers & MODIFIER_CONSUMING);
    FOR_EACH (type, shape.parameters)
        symbol_add_parameter(function, type, owns_parameter(decl, entry, type_index, shape.parameters.count));
    DeclList captures = captures_of(lowering, decl);
    FOR_EACH (variable, captures) {
        const Type *type = capture_type(lowering, variable);
        symbol_add_parameter(function, type_specialize(lowering->types, type, NO_TYPES, function->signature),
                             false);
    }
    function->result = shape.result;
    function->flags |= (shape.throws ? FUNCTION_THROWS : 0) | (captures.count ? FUNCTION_CAPTURES : 0);
}

Function *symbol_function(Lowering *lowering, Decl *decl, Entry entry) {
    Function *function = map_get(&lowering->functions[entry], decl);
    if (function)
        return function;
    Origin *origin = ARENA_NEW(lowering->arena, Origin);
    const Signature *signature = decl_signature(lowering->checker, decl);
    *origin = (Origin){emit_declared_function,
                       {.decl = decl, .entry = entry, .substitutions = signature_identity(signature)}};
    function =
        symbol_new_function(lowering, entry_name(lowering, decl, entry), decl->span, signature, origin);
    map_put(lowering->arena, &lowering->functions[entry], decl, function);

    declare_parameters(lowering, function, decl, entry);
    apply_attributes(function, decl);
    const Decl *code = entry_code(decl, entry);
    if (code && code != decl) {
        apply_attributes(function, code);
        function->span = code->span;
    }
    function->flags |= (entry == ENTRY_MODIFY ? FUNCTION_COROUTINE : 0) |
                       (decl->kind == DECL_CLOSURE ? FUNCTION_CLOSURE : 0) |
                       (is_in_native_protocol(decl) ? FUNCTION_NATIVE : 0);
    return function;
}

Method *symbol_method(Lowering *lowering, Decl *member, Entry entry) {
    Method *method = map_get(&lowering->methods[entry], member);
    if (method)
        return method;
    Checker *checker = lowering->checker;
    decl_type(checker, member);
    method =
        module_add_method(lowering->module, entry_name(lowering, member, entry), decl_owner(checker, member));
    method->own_parameter_count = signature_identity(decl_signature(checker, member)).count -
                                  signature_identity(decl_signature(checker, decl_container(member))).count;
    method->origin =
        arena_copy(lowering->arena, &(Reference){.decl = member, .entry = entry}, sizeof(Reference));
    map_put(lowering->arena, &lowering->methods[entry], member, method);
    return method;
}

bool variable_is_global(Lowering *lowering, const Decl *variable) {
    if (variable->kind != DECL_VARIABLE)
        return false;
    if (decl_is_static(variable) || map_get(&lowering->script_symbols, variable))
        return true;
    return variable->parent && variable->parent->kind == DECL_FILE &&
           (variable->parent != lowering->checker->script || lowering->checker->has_main_type);
}

Global *symbol_global(Lowering *lowering, Decl *variable) {
    bool is_lazy = !map_get(&lowering->script_symbols, variable);
    const Decl *key = is_lazy ? variable->binding : variable;
    Global *global = map_get(&lowering->globals, key);
    if (global)
        return global;
    decl_type(lowering->checker, variable);
    if (is_lazy)
        check_binding(lowering->checker, variable->binding);
    bool is_shared = is_lazy && pattern_bare(key->pattern)->kind == PATTERN_TUPLE;
    const Type *type = is_shared ? key->pattern->type : storage_type(lowering->checker, variable);
    const Signature *signature = is_lazy ? decl_signature(lowering->checker, variable) : NULL;
    const char *name = qualified_name(lowering, variable);
    global = module_add_global(lowering->module, name,
                               type_specialize(lowering->types, type, NO_TYPES, signature));
    global->is_let = variable->modifiers & MODIFIER_LET;
    map_put(lowering->arena, &lowering->globals, key, global);
    if (is_lazy) {
        Origin *origin = ARENA_NEW(lowering->arena, Origin);
        *origin = (Origin){emit_global_initializer, {.decl = variable}};
        global->initializer =
            symbol_new_function(lowering, arena_format(lowering->arena, "initial value of %s", name),
                                variable->span, NULL, origin);
        global->initializer->result = global->type;
    }
    return global;
}

void pattern_collect_variables(Arena *arena, const Pattern *pattern, DeclList *variables) {
    if (!pattern)
        return;
    if (pattern->kind == PATTERN_VARIABLE)
        VECTOR_PUSH(arena, variables, pattern->variable);
    else if (pattern->kind == PATTERN_TUPLE)
        FOR_EACH (element, pattern->elements)
            pattern_collect_variables(arena, element, variables);
    else
        pattern_collect_variables(arena, pattern->inner, variables);
}

Pattern *pattern_bare(Pattern *pattern) {
    while (pattern->kind == PATTERN_TYPED)
        pattern = pattern->inner;
    return pattern;
}
