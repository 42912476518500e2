/* parse_modifiers.c: what stands before a declaration or type: attributes, modifiers and directives. */
#include "frontend/syntax/grammar.h"

/* ---- Attributes ---- */

static const char *const KEPT_ATTRIBUTES[] = {
    "inline", "discardableResult", "main", "_disfavoredOverload", "dynamicMemberLookup", NULL};

/* These matter only across modules or threads, or steer swiftc's optimizer. */
static const char *const IGNORED_ATTRIBUTES[] = {
    "available",
    "inlinable",
    "usableFromInline",
    "frozen",
    "Sendable",
    "unchecked",
    "retroactive",
    "preconcurrency",
    "nonobjc",
    "testable",
    "warn_unqualified_access",
    "backDeployed",
    "convention",
    "exclusivity",
    "specialized",
    "_transparent",
    "_semantics",
    "_specialize",
    "_optimize",
    "_effects",
    "_exported",
    "_implementationOnly",
    "_alwaysEmitIntoClient",
    "_fixed_layout",
    "_documentation",
    NULL,
};

typedef struct RefusedAttribute {
    const char *name;
    const char *feature;
} RefusedAttribute;

static const RefusedAttribute REFUSED_ATTRIBUTES[] = {
    {"propertyWrapper", "a property wrapper"},
    {"resultBuilder", "a result builder"},
    {"_functionBuilder", "a result builder"},
    {"MainActor", "concurrency ('@MainActor')"},
    {"globalActor", "concurrency ('@globalActor')"},
    {"concurrent", "concurrency ('@concurrent')"},
    {"isolated", "concurrency ('@isolated')"},
    {"attached", "a macro"},
    {"freestanding", "a macro"},
    {"objc", "Objective-C"},
    {"objcMembers", "Objective-C"},
    {"dynamicCallable", "a dynamically callable type"},
    {"_silgen_name", "linking to a foreign symbol"},
    {"_cdecl", "linking to a foreign symbol"},
    {NULL, NULL},
};

static void reject_attribute(Parser *parser, const Attribute *attribute) {
    for (const RefusedAttribute *refused = REFUSED_ATTRIBUTES; refused->name; refused++)
        if (strcmp(refused->name, attribute->name) == 0)
            parser_refuse(parser, attribute->span, refused->feature);
    if (*attribute->name >= 'A' && *attribute->name <= 'Z')
        parser_refuse(parser, attribute->span,
                      arena_format(parser->arena, "a property wrapper, result builder or macro ('@%s')",
                                   attribute->name));
    parser_fail(parser, attribute->span,
                arena_format(parser->arena, "unknown attribute '@%s'", attribute->name));
}

static Name read_attribute_argument(Parser *parser) {
    Token first = parser_peek(parser);
    stream_skip_group(&parser->stream);
    size_t quotes = first.kind == TOKEN_STRING;
    return name_intern(parser->names, first.start + quotes, (size_t)(first.end - first.start) - 2 * quotes);
}

/* Starts at the `@`, and returns the token of the name. */
static Token parse_attribute_name(Parser *parser, Attribute *attribute) {
    Span first = parser_advance(parser);
    Token word = *parser_token(parser);
    attribute->name = parser_expect_name(parser, "the name of an attribute");
    attribute->span = parser_span_from(parser, first);
    return word;
}

void parse_attributes(Parser *parser, Decl *decl) {
    while (parser_at(parser, TOKEN_AT)) {
        Attribute attribute = {0};
        Token word = parse_attribute_name(parser, &attribute);
        if (parser_at(parser, TOKEN_OPEN_PARENTHESIS) && !parser_token(parser)->follows_space)
            attribute.argument = read_attribute_argument(parser);
        if (!parser_in_script(parser) || token_spells_any(&word, KEPT_ATTRIBUTES))
            VECTOR_PUSH(parser->arena, &decl->attributes, attribute);
        else if (!parser->failure && !token_spells_any(&word, IGNORED_ATTRIBUTES))
            reject_attribute(parser, &attribute);
    }
}

uint32_t parse_type_attributes(Parser *parser) {
    uint32_t flags = 0;
    while (parser_at(parser, TOKEN_AT)) {
        Attribute attribute = {0};
        Token word = parse_attribute_name(parser, &attribute);
        if (token_spells(&word, "escaping"))
            flags |= PARAMETER_ESCAPING;
        else if (token_spells(&word, "autoclosure"))
            flags |= PARAMETER_AUTOCLOSURE;
        else if (token_spells(&word, "convention") && parser_at(parser, TOKEN_OPEN_PARENTHESIS))
            read_attribute_argument(parser);
        else if (!parser->failure && !token_spells_any(&word, IGNORED_ATTRIBUTES))
            reject_attribute(parser, &attribute);
    }
    return flags;
}

/* ---- Modifiers ---- */

typedef struct ModifierWord {
    const char *spelling;
    uint32_t modifiers;
    const char *refused_as;
} ModifierWord;

static const ModifierWord MODIFIER_WORDS[] = {
    {"public", 0, NULL},
    {"static", MODIFIER_STATIC, NULL},
    {"mutating", MODIFIER_MUTATING, NULL},
    {"private", MODIFIER_PRIVATE, NULL},
    {"fileprivate", 0, NULL},
    {"internal", 0, NULL},
    {"package", 0, NULL},
    {"open", 0, NULL},
    {"class", MODIFIER_STATIC | MODIFIER_CLASS, NULL},
    {"nonmutating", MODIFIER_NONMUTATING, NULL},
    {"final", MODIFIER_FINAL, NULL},
    {"override", MODIFIER_OVERRIDE, NULL},
    {"required", MODIFIER_REQUIRED, NULL},
    {"convenience", MODIFIER_CONVENIENCE, NULL},
    {"lazy", MODIFIER_LAZY, NULL},
    {"weak", MODIFIER_WEAK, NULL},
    {"unowned", MODIFIER_UNOWNED, NULL},
    {"indirect", MODIFIER_INDIRECT, NULL},
    {"prefix", MODIFIER_PREFIX, NULL},
    {"postfix", MODIFIER_POSTFIX, NULL},
    {"infix", 0, NULL},
    {"consuming", MODIFIER_CONSUMING, NULL},
    {"__consuming", MODIFIER_CONSUMING, NULL},
    {"borrowing", 0, NULL},
    {"dynamic", 0, NULL},
    {"nonisolated", 0, NULL},
    {"optional", 0, "Objective-C ('optional')"},
    {"async", 0, "concurrency ('async')"},
    {"distributed", 0, "concurrency ('distributed')"},
    {NULL, 0, NULL},
};

static const ModifierWord *find_modifier(const Token *token) {
    if (token_is_word(token))
        for (const ModifierWord *word = MODIFIER_WORDS; word->spelling; word++)
            if (*word->spelling == *token->start && token_spells(token, word->spelling))
                return word;
    return NULL;
}

bool token_is_modifier(const Token *token) {
    return find_modifier(token) != NULL;
}

static bool at_class_declaration(const Parser *parser) {
    if (!parser_at_text(parser, "class"))
        return false;
    TokenStream ahead = parser->stream;
    stream_advance(&ahead);
    return !token_starts_declaration(&ahead.token) && !token_is_modifier(&ahead.token);
}

void parse_modifiers(Parser *parser, Decl *decl) {
    for (;;) {
        const ModifierWord *word = find_modifier(parser_token(parser));
        if (!word || at_class_declaration(parser))
            return;
        Span span = parser_advance(parser);
        uint32_t modifiers = word->modifiers;
        if (word->refused_as)
            parser_refuse(parser, span, word->refused_as);
        if (parser_continues_with(parser, TOKEN_OPEN_PARENTHESIS)) {
            stream_skip_group(&parser->stream);
            if (modifiers == MODIFIER_PRIVATE)
                modifiers = MODIFIER_PRIVATE_SETTER;
        }
        if (decl->modifiers & modifiers)
            parser_fail(parser, span, "this modifier is repeated");
        decl->modifiers |= modifiers;
    }
}

/* ---- Directives ---- */

bool parser_accept_message_directive(Parser *parser) {
    if (parser_at_text(parser, "#sourceLocation"))
        parser_refuse(parser, parser_span(parser), "'#sourceLocation'");
    bool is_error = parser_at_text(parser, "#error");
    if (!is_error && !parser_at_text(parser, "#warning"))
        return false;
    Span span = parser_advance(parser);
    parser_expect(parser, TOKEN_OPEN_PARENTHESIS, "'('");
    if (!parser_at(parser, TOKEN_STRING)) {
        parser_fail_expecting(parser, "a message in quotes");
        return true;
    }
    Text message = parse_string(parser)->text;
    if (is_error)
        diag_error(parser->log, span, "%.*s", (int)message.length, message.length ? message.bytes : "");
    parser_expect(parser, TOKEN_CLOSE_PARENTHESIS, "')'");
    return true;
}
