/* parse_storage.c: `let` and `var` declarations, and the accessors of variables and subscripts. */
#include "frontend/syntax/grammar.h"

/* ---- Accessors ---- */

static const char *const ACCESSOR_WORDS[ACCESSOR_KIND_COUNT + 1] = {
    [ACCESSOR_GET] = "get",          [ACCESSOR_SET] = "set",        [ACCESSOR_MODIFY] = "_modify",
    [ACCESSOR_WILL_SET] = "willSet", [ACCESSOR_DID_SET] = "didSet",
};

static const char *const REFUSED_ACCESSORS[] = {"_read", "unsafeAddress", "unsafeMutableAddress", NULL};

/* The token after the current `{` and any attributes and modifiers. */
static Token first_word_inside(const Parser *parser) {
    TokenStream ahead = parser->stream;
    stream_advance(&ahead);
    while (ahead.token.kind == TOKEN_AT) {
        stream_advance(&ahead);
        stream_advance(&ahead);
        if (ahead.token.kind == TOKEN_OPEN_PARENTHESIS)
            stream_skip_group(&ahead);
    }
    if (token_spells(&ahead.token, "mutating") || token_spells(&ahead.token, "nonmutating"))
        stream_advance(&ahead);
    return ahead.token;
}

bool parser_at_observers(const Parser *parser) {
    Token word = first_word_inside(parser);
    return token_spells(&word, "willSet") || token_spells(&word, "didSet");
}

static bool at_accessor_list(const Parser *parser) {
    Token word = first_word_inside(parser);
    return token_spells_any(&word, ACCESSOR_WORDS) || token_spells_any(&word, REFUSED_ACCESSORS);
}

static AccessorKind parse_accessor_word(Parser *parser) {
    for (AccessorKind kind = ACCESSOR_GET; kind < ACCESSOR_KIND_COUNT; kind++)
        if (parser_accept_text(parser, ACCESSOR_WORDS[kind]))
            return kind;
    if (token_spells_any(parser_token(parser), REFUSED_ACCESSORS))
        parser_refuse(parser, parser_span(parser), "this kind of accessor");
    parser_fail_expecting(parser, "'get', 'set', 'willSet', 'didSet' or '}'");
    return ACCESSOR_GET;
}

static void parse_accessor_header(Parser *parser, Decl *accessor) {
    parse_attributes(parser, accessor);
    parse_modifiers(parser, accessor);
    accessor->span = accessor->keyword_span = parser_span(parser);
    accessor->accessor_kind = parse_accessor_word(parser);
    if (accessor->accessor_kind != ACCESSOR_GET && parser_accept(parser, TOKEN_OPEN_PARENTHESIS)) {
        Decl *value = parser_new_decl(parser, DECL_PARAMETER, parser_span(parser));
        value->name =
            parser_accept_text(parser, "_") ? NULL : parser_expect_name(parser, "a name for the value");
        VECTOR_PUSH(parser->arena, &accessor->parameters, value);
        parser_expect(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    }
    accessor->modifiers |= parse_effects(parser, &accessor->error_syntax);
}

static void parse_accessor(Parser *parser, Decl *storage, bool has_header) {
    Decl *outer_context = parser->context;
    Expr *outer_closure = parser->closure;
    Decl *accessor = parser_new_decl(parser, DECL_ACCESSOR, storage->span);
    accessor->parent = storage;
    parser->context = accessor;
    parser->closure = NULL;
    if (has_header)
        parse_accessor_header(parser, accessor);
    if (storage->accessors[accessor->accessor_kind])
        parser_fail(parser, accessor->span, "this accessor is repeated");
    storage->accessors[accessor->accessor_kind] = accessor;
    parse_function_body(parser, accessor);
    parser->context = outer_context;
    parser->closure = outer_closure;
}

void parse_accessors(Parser *parser, Decl *storage) {
    if (!parser_at(parser, TOKEN_OPEN_BRACE)) {
        parser_fail_expecting(parser, "'{'");
    } else if (at_accessor_list(parser)) {
        parser_advance(parser);
        while (!parser->failure && !parser_accept(parser, TOKEN_CLOSE_BRACE)) {
            parse_accessor(parser, storage, true);
            parser_accept(parser, TOKEN_SEMICOLON);
        }
    } else {
        parse_accessor(parser, storage, false);
    }
}

/* ---- Bindings ---- */

/* The initial value of a member or library global runs apart from any function, so it is its own context. */
static Expr *parse_initial_value(Parser *parser, Decl *binding) {
    const Decl *owner = binding->parent;
    if (parser_has_members(owner) || (owner->kind == DECL_FILE && !parser_in_script(parser)))
        parser->context = binding;
    Expr *value = parse_expression(parser);
    parser->context = binding->parent;
    return value;
}

static Decl *parse_binding(Parser *parser, const Decl *model) {
    Decl *binding = arena_copy(parser->arena, model, sizeof(Decl));
    binding->pattern = parse_binding_pattern(parser, binding);
    Pattern *named = binding->pattern->kind == PATTERN_TYPED ? binding->pattern->inner : binding->pattern;
    binding->span = named->span;
    if (parser_accept(parser, TOKEN_EQUALS))
        binding->value = parse_initial_value(parser, binding);
    if (!parser_at(parser, TOKEN_OPEN_BRACE))
        return binding;
    if (named->kind == PATTERN_VARIABLE)
        parse_accessors(parser, named->variable);
    else
        parser_fail(parser, named->span, "only a single variable can have accessors");
    return binding;
}

/* In `var a, b: Int` the type is that of both. */
static void share_annotation(Parser *parser, DeclList bindings) {
    TypeSyntax *type = NULL;
    for (uint32_t i = bindings.count; i-- > 0;) {
        Decl *binding = bindings.items[i];
        if (type && !binding->value && binding->pattern->kind == PATTERN_VARIABLE)
            binding->pattern = parser_annotate_pattern(parser, binding->pattern, type);
        type = binding->value ? NULL : binding->pattern->type_syntax;
    }
}

void parse_bindings(Parser *parser, const Decl *model, DeclList *list) {
    DeclList bindings = {0};
    do {
        VECTOR_PUSH(parser->arena, &bindings, parse_binding(parser, model));
    } while (parser_accept(parser, TOKEN_COMMA));
    share_annotation(parser, bindings);
    FOR_EACH (binding, bindings) {
        VECTOR_PUSH(parser->arena, list, binding);
        FOR_EACH (variable, binding->members)
            VECTOR_PUSH(parser->arena, list, variable);
    }
}
