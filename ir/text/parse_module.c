/* parse_module.c: reads the declarations of a module. They may come in any order, so it takes several rounds.
 */
#include "ir/parse.h"
#include "ir/text/reader.h"

#include <string.h>

/* Each of these is declared unless the file has its own of that name. */
static const char prelude[] = "struct Bool [bool, library]\n"
                              "struct Int [int64, library]\n"
                              "struct UInt8 [uint8, library]\n"
                              "struct UInt64 [uint64, library]\n"
                              "struct Double [double, library]\n"
                              "struct _Buffer<Element> [buffer, library]\n"
                              "struct _Box<Value> [box, library]\n"
                              "struct _Reference [reference, library]\n"
                              "struct String [library] { _first: UInt64, _second: _Reference }\n"
                              "struct Array<Element> [library] { _buffer: _Buffer<Element> }\n"
                              "enum Optional<Wrapped> [library] { none, some: Wrapped }\n"
                              "enum Never [library]\n"
                              "protocol Error [library]\n"
                              "protocol AnyObject [library]\n";

typedef enum Round {
    ROUND_NAMES,
    ROUND_TYPES,
    ROUND_CONFORMANCES,
    ROUND_SYMBOLS,
    ROUND_USES,
} Round;

/* A line at the top level, and what earlier rounds have learned of it. */
typedef struct Declaration {
    uint32_t start;
    uint32_t resume; /* where the next round goes on */
    Nominal *nominal;
    Function *function;
    Global *global;
    VECTOR(const IrToken *) parameter_names;
} Declaration;

typedef VECTOR(Declaration) DeclarationList;

static void end_line(Reader *reader) {
    reader_take(reader, IR_TOKEN_NEWLINE, "the end of the line");
}

static DeclarationList find_declarations(const Reader *reader) {
    DeclarationList declarations = {0};
    bool is_in_body = false;
    for (uint32_t i = 0; i < reader->tokens.count; i++) {
        const IrToken *token = &reader->tokens.items[i];
        bool starts_line = i == 0 || token[-1].kind <= IR_TOKEN_NEWLINE;
        if (token->kind == IR_TOKEN_END)
            is_in_body = false;
        else if (token->kind == IR_TOKEN_NEWLINE)
            is_in_body |= i > 0 && reader_token_is(token - 1, "{");
        else if (starts_line && is_in_body)
            is_in_body = !reader_token_is(token, "}");
        else if (starts_line)
            VECTOR_PUSH(reader->arena, &declarations, (Declaration){.start = i});
    }
    return declarations;
}

/* Makes the generic parameters too, so that every use of the type can be checked against their number. */
static void declare_nominal(Reader *reader, Declaration *declaration, NominalKind kind) {
    const IrToken *token = reader_peek(reader, 0);
    Name name = reader_name(reader);
    if (map_get(&reader->nominals, name)) {
        if (token->span.start)
            reader_fail(reader, token, "'%s' is declared twice", name);
        return;
    }
    Nominal *nominal = declaration->nominal = nominal_new(reader->types, kind, name);
    map_put(reader->arena, &reader->nominals, name, nominal);
    nominal->span = token->span;
    nominal->has_header = nominal->has_storage = true;
    Signature *signature = ARENA_NEW(reader->arena, Signature);
    if (kind == NOMINAL_PROTOCOL) {
        const Type *self = type_new_parameter(reader->types, name_of(reader->module->names, "Self"), 0);
        VECTOR_PUSH(reader->arena, &signature->parameters, self);
        VECTOR_PUSH(reader->arena, &signature->requirements,
                    (Requirement){REQUIREMENT_CONFORMS, self, nominal, NULL});
    }
    while (kind != NOMINAL_PROTOCOL && reader_accept(reader, signature->parameters.count ? "," : "<"))
        VECTOR_PUSH(reader->arena, &signature->parameters,
                    type_new_parameter(reader->types, reader_name(reader), signature->parameters.count));
    nominal->signature = signature->parameters.count ? signature : NULL;
    nominal->declared_type = kind == NOMINAL_PROTOCOL
                                 ? signature->parameters.items[0]
                                 : type_nominal(reader->types, nominal, signature->parameters);
    for (KnownNominal known = 0; known < KNOWN_NOMINAL_COUNT; known++)
        if (strcmp(known_nominal_name(known), name) == 0)
            reader->types->known[known] = nominal;
    declaration->resume = reader->position;
}

static void read_nominal_attributes(Reader *reader, Nominal *nominal) {
    for (uint32_t count = 0; reader_list(reader, "[", "]", &count);) {
        if (reader_accept(reader, "final"))
            nominal->is_final = true;
        else if (reader_accept(reader, "deinit"))
            nominal->has_deinit = true;
        else if (reader_accept(reader, "native"))
            nominal->is_native = true;
        else if (reader_accept(reader, "library"))
            nominal->is_library = true;
        else
            nominal->builtin = (Builtin)reader_choice(reader, spelled_builtins, "an attribute");
    }
}

static void read_field(Reader *reader, Nominal *nominal) {
    Field field = {.is_let = reader_accept(reader, "let")};
    field.is_indirect = nominal->kind == NOMINAL_ENUM && reader_accept(reader, "indirect");
    field.name = reader_name(reader);
    if (nominal->kind != NOMINAL_ENUM || reader_token_is(reader_peek(reader, 0), ":")) {
        reader_expect(reader, ":");
        field.type = reader_type(reader);
    }
    VECTOR_PUSH(reader->arena, &nominal->fields, field);
}

static void read_superclass(Reader *reader, Nominal *nominal) {
    const IrToken *token = reader_peek(reader, 0);
    const Type *superclass = reader_type(reader);
    if (!type_is_class(superclass))
        reader_fail(reader, token, "expected a class");
    for (const Type *ancestor = superclass; ancestor; ancestor = ancestor->nominal->superclass)
        if (ancestor->nominal == nominal)
            reader_fail(reader, token, "'%s' inherits from itself", nominal->name);
    nominal->superclass = superclass;
}

static void read_protocol_requirements(Reader *reader, Nominal *protocol) {
    const IrToken *token = reader_peek(reader, 0);
    RequirementList requirements = reader_requirements(reader);
    FOR_EACH (requirement, requirements)
        if (requirement.kind == REQUIREMENT_CONFORMS && requirement.subject->kind == TYPE_PARAMETER &&
            protocol_inherits(reader->types, requirement.protocol, protocol))
            reader_fail(reader, token, "'%s' inherits from itself", protocol->name);
    protocol->requirements = requirements;
}

static void define_nominal(Reader *reader, Nominal *nominal) {
    bool is_protocol = nominal->kind == NOMINAL_PROTOCOL;
    reader->scope = nominal->signature;
    if (nominal->signature && !is_protocol) {
        ((Signature *)nominal->signature)->requirements = reader_requirements(reader);
        reader_expect(reader, ">");
    }
    if (nominal->kind == NOMINAL_CLASS && reader_accept(reader, ":"))
        read_superclass(reader, nominal);
    read_nominal_attributes(reader, nominal);
    if (is_protocol)
        read_protocol_requirements(reader, nominal);
    for (uint32_t count = 0; reader_list(reader, "{", "}", &count);) {
        if (is_protocol)
            VECTOR_PUSH(reader->arena, &nominal->associated_names, reader_name(reader));
        else
            read_field(reader, nominal);
    }
    end_line(reader);
}

static void read_conformance(Reader *reader) {
    Conformance *conformance = ARENA_NEW(reader->arena, Conformance);
    Nominal *nominal = conformance->nominal = reader_nominal(reader);
    reader_expect(reader, ":");
    const IrToken *token = reader_peek(reader, 0);
    conformance->protocol = reader_nominal(reader);
    if (conformance->protocol->kind != NOMINAL_PROTOCOL || nominal->kind == NOMINAL_PROTOCOL)
        reader_fail(reader, token, "expected a type and a protocol");
    reader->scope = nominal->signature;
    conformance->conditions = reader_requirements(reader);
    conformance->is_resolved = true;
    for (uint32_t count = 0; reader_list(reader, "{", "}", &count);) {
        Name name = reader_name(reader);
        reader_expect(reader, "=");
        VECTOR_PUSH(reader->arena, &conformance->associated_types,
                    (TypeElement){name, reader_type(reader), 0});
    }
    VECTOR_PUSH(reader->arena, &nominal->conformances, conformance);
    end_line(reader);
}

static Name read_new_symbol(Reader *reader, const Map *symbols) {
    const IrToken *token = reader_take(reader, IR_TOKEN_SYMBOL, "a name after '@'");
    if (map_get(symbols, token->text))
        reader_fail(reader, token, "'%s' is declared twice", token->text);
    return token->text;
}

static void read_function_attribute(Reader *reader, Function *function) {
    int form = spelling_find(spelled_forms, reader_peek(reader, 0)->text);
    if (reader_accept(reader, "runtime"))
        function->runtime_name = reader_name(reader);
    else if (reader_accept(reader, "semantics"))
        function->semantics = reader_name(reader);
    else if (form >= 0)
        function->form = (Form)reader_choice(reader, spelled_forms, "a form");
    else
        function->flags |= 1U << reader_choice(reader, spelled_function_flags, "an attribute");
}

static void declare_function(Reader *reader, Declaration *declaration) {
    const IrToken *token = reader_peek(reader, 0);
    Name name = read_new_symbol(reader, &reader->functions);
    Function *function = declaration->function = module_add_function(reader->module, name);
    map_put(reader->arena, &reader->functions, name, function);
    function->span = token->span;
    if (strcmp(name, "main") == 0)
        reader->module->main = function;
    function->signature = reader_signature(reader);
    for (uint32_t count = 0; reader_list(reader, "(", ")", &count);) {
        VECTOR_PUSH(reader->arena, &declaration->parameter_names,
                    reader_take(reader, IR_TOKEN_VALUE, "a value"));
        reader_expect(reader, ":");
        Ownership convention = OWNERSHIP_NONE;
        const Type *type = reader_owned_type(reader, &convention);
        ir_add_parameter(function, type, convention);
    }
    if (reader_accept(reader, "->"))
        function->result = reader_type(reader);
    for (uint32_t count = 0; reader_list(reader, "[", "]", &count);)
        read_function_attribute(reader, function);
    if ((function->flags & FUNCTION_INDIRECT_RESULT) && function->parameters.count == 0)
        reader_fail(reader, token, "an indirect result needs a parameter");
    declaration->resume = reader->position;
}

static void declare_global(Reader *reader, Declaration *declaration) {
    Name name = read_new_symbol(reader, &reader->globals);
    reader_expect(reader, ":");
    declaration->global = module_add_global(reader->module, name, reader_type(reader));
    declaration->global->is_let = reader_flags(reader, (const char *[]){"let", NULL}) != 0;
    map_put(reader->arena, &reader->globals, name, declaration->global);
    declaration->resume = reader->position;
}

static void declare_method(Reader *reader) {
    Name name = read_new_symbol(reader, &reader->methods);
    Method *method = module_add_method(reader->module, name, NULL);
    map_put(reader->arena, &reader->methods, name, method);
    if (reader_accept(reader, "<")) {
        method->own_parameter_count = reader_index(reader);
        reader_expect(reader, ">");
    }
    if (reader_accept(reader, ":"))
        method->owner = reader_nominal(reader);
    for (uint32_t count = 0; reader_list(reader, "[", "]", &count);)
        reader->module->known_methods[reader_choice(reader, spelled_known_methods, "a known method")] =
            method;
    end_line(reader);
}

static void read_dispatch(Reader *reader) {
    DispatchEntry entry = {.method = reader_symbol(reader, &reader->methods, "method")};
    reader_expect(reader, ",");
    bool is_bare = reader_token_is(reader_peek(reader, 1), "=");
    const IrToken *token = reader_peek(reader, 0);
    entry.type = is_bare ? reader_nominal(reader)->declared_type : reader_type(reader);
    if (entry.type->kind != TYPE_NOMINAL)
        reader_fail(reader, token, "expected a struct, enum or class");
    reader_expect(reader, "=");
    entry.implementation.function = reader_symbol(reader, &reader->functions, "function");
    if (reader_accept(reader, ":"))
        entry.implementation.owner = reader_nominal(reader);
    entry.implementation.takes_self_type = reader_flags(reader, (const char *[]){"self", NULL}) != 0;
    VECTOR_PUSH(reader->arena, &reader->module->dispatch, entry);
    end_line(reader);
}

static void finish_symbol(Reader *reader, const Declaration *declaration) {
    if (declaration->function && reader_token_is(reader_peek(reader, 0), "{"))
        reader_body(reader, declaration->function, declaration->parameter_names.items);
    if (declaration->global && reader_accept(reader, "="))
        declaration->global->initializer = reader_symbol(reader, &reader->functions, "function");
    end_line(reader);
}

static void declare_symbol(Reader *reader, Declaration *declaration) {
    const IrToken *token = reader_peek(reader, 0);
    if (reader_accept(reader, "func")) {
        declare_function(reader, declaration);
    } else if (reader_accept(reader, "global")) {
        declare_global(reader, declaration);
    } else if (reader_accept(reader, "method")) {
        declare_method(reader);
    } else if (reader_accept(reader, "watches_counts")) {
        reader->module->watches_counts = token->span;
        end_line(reader);
    } else if (!reader_accept(reader, "dispatch") && !reader_accept(reader, "conformance")) {
        reader_choice(reader, spelled_nominal_kinds, "a declaration");
    }
}

static void read_declaration(Reader *reader, Declaration *declaration, Round round) {
    reader->scope = NULL;
    reader->position = declaration->resume ? declaration->resume : declaration->start;
    if (declaration->nominal) {
        if (round == ROUND_TYPES)
            define_nominal(reader, declaration->nominal);
    } else if (declaration->resume) {
        finish_symbol(reader, declaration);
    } else if (round == ROUND_NAMES &&
               spelling_find(spelled_nominal_kinds, reader_peek(reader, 0)->text) >= 0) {
        declare_nominal(reader, declaration,
                        (NominalKind)reader_choice(reader, spelled_nominal_kinds, "a type"));
    } else if (round == ROUND_CONFORMANCES && reader_accept(reader, "conformance")) {
        read_conformance(reader);
    } else if (round == ROUND_SYMBOLS) {
        declare_symbol(reader, declaration);
    } else if (round == ROUND_USES && reader_accept(reader, "dispatch")) {
        read_dispatch(reader);
    }
}

/* Whether a value of the type holds itself, or an ever larger relative, without a box between. */
static bool is_endless(TypeContext *types, const Type *type, Map *finite, uint32_t depth) {
    enum { DEEPEST_VALUE = 200 };
    if (type_is_class(type) || type_builtin(type) || map_get(finite, type))
        return false;
    for (uint32_t i = 0; i < type_field_count(types, type); i++) {
        const Type *field = type_field(types, type, i);
        bool is_boxed = type->kind == TYPE_NOMINAL && type->nominal->fields.items[i].is_indirect;
        if (field && !is_boxed && (depth == DEEPEST_VALUE || is_endless(types, field, finite, depth + 1)))
            return true;
    }
    map_add(types->arena, finite, type);
    return false;
}

static void reject_endless_types(Reader *reader, DeclarationList declarations) {
    Map finite = {0};
    FOR_EACH (declaration, declarations)
        if (declaration.nominal && is_endless(reader->types, declaration.nominal->declared_type, &finite, 0))
            reader_fail(reader, &reader->tokens.items[declaration.start], "'%s' contains itself",
                        declaration.nominal->name);
}

bool ir_parse_module(Module *module, const SourceFile *file) {
    Reader *reader = ARENA_NEW(module->arena, Reader);
    *reader = (Reader){.module = module, .types = module->types, .arena = module->arena};
    if (setjmp(reader->on_error))
        return false;
    reader_scan(reader, file->text, file->length, file->base);
    reader_scan(reader, prelude, sizeof prelude - 1, 0);
    DeclarationList declarations = find_declarations(reader);
    for (Round round = ROUND_NAMES; round <= ROUND_USES; round++) {
        if (round == ROUND_SYMBOLS)
            reject_endless_types(reader, declarations);
        for (uint32_t i = 0; i < declarations.count; i++)
            read_declaration(reader, &declarations.items[i], round);
    }
    return true;
}
