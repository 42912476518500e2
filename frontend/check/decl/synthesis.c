/* synthesis.c: writes, as Swift text, the members that Equatable, Hashable, Comparable, CaseIterable and raw
 * values supply. Each is written when its name is first looked up on the type. */
#include "base/fault.h"
#include "frontend/check/decl/internal.h"

#include <inttypes.h>
#include <string.h>

void source_text_add(Checker *checker, SourceText *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    for (const char *piece = arena_format_list(checker->arena, format, arguments); *piece; piece++)
        VECTOR_PUSH(checker->arena, text, *piece);
    va_end(arguments);
}

Decl *synthesize_member(Checker *checker, Decl *container, SourceText text) {
    DeclList members = parse_synthesized_members(
        &checker->syntax, arena_string(checker->arena, text.items, text.count), container, container->span);
    REQUIRE(members.count > 0, "check: a member synthesized for '%s' does not parse",
            container->nominal->name);
    FOR_EACH (member, members)
        add_member(checker, container->nominal, member);
    return VECTOR_LAST(&members);
}

bool enum_has_payloads(Checker *checker, Nominal *nominal) {
    DeclList cases = nominal_stored_members(checker, nominal);
    FOR_EACH (decl, cases)
        if (decl->parameters.count)
            return true;
    return false;
}

typedef struct Synthesis {
    Checker *checker;
    Nominal *nominal;
    DeclList members; /* stored properties or cases */
    SourceText text;
} Synthesis;

#define WRITE(synthesis, ...) source_text_add((synthesis)->checker, &(synthesis)->text, __VA_ARGS__)

/* Such as `.pair(let a0, let a1)`. */
static void write_case_pattern(Synthesis *synthesis, const Decl *decl, char prefix) {
    WRITE(synthesis, ".`%s`", decl->name);
    for (uint32_t i = 0; i < decl->parameters.count; i++)
        WRITE(synthesis, "%slet %c%u%s", i ? ", " : "(", prefix, i,
              i + 1 == decl->parameters.count ? ")" : "");
}

static void write_for_each_element(Synthesis *synthesis, const Decl *decl, const char *statement) {
    for (uint32_t i = 0; i < decl->parameters.count; i++)
        WRITE(synthesis, statement, i, i, i, i);
}

/* Runs `statement` for each element of the payload of `a`, or of `a` and `b` if they are of one case. */
static void write_payload_switch(Synthesis *synthesis, bool has_b, const char *statement) {
    if (!enum_has_payloads(synthesis->checker, synthesis->nominal))
        return;
    WRITE(synthesis, "switch %s {\n", has_b ? "a" : "self");
    FOR_EACH (decl, synthesis->members) {
        if (decl->parameters.count == 0)
            continue;
        WRITE(synthesis, "case ");
        write_case_pattern(synthesis, decl, 'a');
        WRITE(synthesis, ":\n");
        if (has_b) {
            WRITE(synthesis, "guard case ");
            write_case_pattern(synthesis, decl, 'b');
            WRITE(synthesis, " = b else { break }\n");
        }
        write_for_each_element(synthesis, decl, statement);
    }
    WRITE(synthesis, "default: break }\n");
}

static void write_equality(Synthesis *synthesis) {
    WRITE(synthesis, "static func == (a: Self, b: Self) -> Swift.Bool {\n");
    if (synthesis->nominal->kind == NOMINAL_ENUM) {
        write_payload_switch(synthesis, true, "guard a%u == b%u else { return false }\n");
        WRITE(synthesis, "return a._tag == b._tag }");
        return;
    }
    FOR_EACH (property, synthesis->members)
        WRITE(synthesis, "guard a.`%s` == b.`%s` else { return false }\n", property->name, property->name);
    WRITE(synthesis, "return true }");
}

static void write_ordering(Synthesis *synthesis) {
    WRITE(synthesis, "static func < (a: Self, b: Self) -> Swift.Bool {\n");
    write_payload_switch(synthesis, true, "guard a%u == b%u else { return a%u < b%u }\n");
    WRITE(synthesis, "return a._tag < b._tag }");
}

static bool has_own_hash_value(Checker *checker, Nominal *nominal) {
    return written_members(checker, nominal, checker_name(checker, "hashValue")).count > 0;
}

static void write_hash(Synthesis *synthesis) {
    WRITE(synthesis, "func hash(into hasher: inout Swift.Hasher) {\n");
    if (has_own_hash_value(synthesis->checker, synthesis->nominal)) {
        WRITE(synthesis, "hasher.combine(self.hashValue)\n");
    } else if (synthesis->nominal->kind == NOMINAL_ENUM) {
        WRITE(synthesis, "hasher.combine(self._tag)\n");
        write_payload_switch(synthesis, false, "hasher.combine(a%u)\n");
    } else {
        FOR_EACH (property, synthesis->members)
            WRITE(synthesis, "hasher.combine(self.`%s`)\n", property->name);
    }
    WRITE(synthesis, "}");
}

static void write_all_cases(Synthesis *synthesis) {
    WRITE(synthesis, "static var allCases: [Self] { return [");
    FOR_EACH (decl, synthesis->members)
        WRITE(synthesis, "Self.`%s`, ", decl->name);
    WRITE(synthesis, "] }");
}

static const char *text_at(Checker *checker, Span span) {
    const SourceFile *file = source_file_at(checker->module->sources, span);
    return arena_string(checker->arena, file->text + (span.start - file->base), span.end - span.start);
}

const Type *enum_raw_type(Checker *checker, Nominal *nominal) {
    Decl *decl = nominal_header(checker->types, nominal)->declaration;
    TypeSyntax *syntax = decl->state->raw_type;
    return syntax ? resolve_type_with(checker, decl, syntax, RESOLVE_INHERITANCE) : NULL;
}

/* Each case's raw value as a literal; NULL for one that has none and can be given none. */
NameList enum_raw_literals(Checker *checker, Nominal *nominal) {
    const Type *raw_type = enum_raw_type(checker, nominal);
    bool is_string = type_is_known(checker->types, raw_type, KNOWN_STRING);
    bool counts = type_conforms(checker->types, NULL, raw_type,
                                library_nominal(checker, "ExpressibleByIntegerLiteral"));
    uint64_t next = 0;
    bool is_negative = false;
    NameList literals = {0};
    DeclList cases = nominal_stored_members(checker, nominal);
    FOR_EACH (decl, cases) {
        if (decl->value) {
            counts = decl->value->kind == EXPR_INTEGER;
            next = decl->value->magnitude;
            is_negative = decl->value->is_negative && next > 0;
        }
        const char *literal = NULL;
        if (counts)
            literal = arena_format(checker->arena, "%s%" PRIu64, is_negative ? "-" : "", next);
        else if (decl->value)
            literal = text_at(checker, decl->value->span);
        else if (is_string)
            literal = arena_format(checker->arena, "\"%s\"", decl->name);
        VECTOR_PUSH(checker->arena, &literals, literal ? checker_name(checker, literal) : NULL);
        next = is_negative ? next - 1 : next + 1;
        is_negative &= next > 0;
    }
    return literals;
}

static void write_raw_value(Synthesis *synthesis) {
    NameList literals = enum_raw_literals(synthesis->checker, synthesis->nominal);
    WRITE(synthesis, "var rawValue: RawValue { switch self {\n");
    FOR_EACH (decl, synthesis->members)
        WRITE(synthesis, "case .`%s`: return %s\n", decl->name,
              literals.items[decl_index] ? literals.items[decl_index] : "self.rawValue");
    WRITE(synthesis, "} }");
}

static void write_raw_initializer(Synthesis *synthesis) {
    NameList literals = enum_raw_literals(synthesis->checker, synthesis->nominal);
    WRITE(synthesis, "init?(rawValue: RawValue) {\n");
    FOR_EACH (decl, synthesis->members)
        if (literals.items[decl_index])
            WRITE(synthesis, "if rawValue == %s { self = .`%s`; return }\n", literals.items[decl_index],
                  decl->name);
    WRITE(synthesis, "return nil }");
}

static bool parts_conform(const Synthesis *synthesis, const Conformance *conformance) {
    Checker *checker = synthesis->checker;
    const Signature *signature = decl_signature(checker, conformance->declaration);
    FOR_EACH (member, synthesis->members) {
        const Type *type = decl_type(checker, member);
        if (member->kind == DECL_VARIABLE &&
            !type_conforms(checker->types, signature, type, conformance->protocol))
            return false;
        FOR_EACH (parameter, member->parameters)
            if (!type_conforms(checker->types, signature, parameter->type, conformance->protocol))
                return false;
    }
    return true;
}

static bool can_equate(const Synthesis *synthesis, const Conformance *conformance) {
    return synthesis->nominal->kind != NOMINAL_CLASS && !synthesis->nominal->builtin &&
           parts_conform(synthesis, conformance);
}

static bool can_hash(const Synthesis *synthesis, const Conformance *conformance) {
    return has_own_hash_value(synthesis->checker, synthesis->nominal) || can_equate(synthesis, conformance);
}

static bool can_order(const Synthesis *synthesis, const Conformance *conformance) {
    return synthesis->nominal->kind == NOMINAL_ENUM &&
           !enum_raw_type(synthesis->checker, synthesis->nominal) && parts_conform(synthesis, conformance);
}

static bool can_list(const Synthesis *synthesis, const Conformance *conformance) {
    (void)conformance;
    return synthesis->nominal->kind == NOMINAL_ENUM &&
           !enum_has_payloads(synthesis->checker, synthesis->nominal);
}

static bool has_raw_type(const Synthesis *synthesis, const Conformance *conformance) {
    return can_list(synthesis, conformance) && enum_raw_type(synthesis->checker, synthesis->nominal);
}

typedef struct Recipe {
    const char *name;
    const char *protocol;
    const char *requirement;
    bool (*is_possible)(const Synthesis *synthesis, const Conformance *conformance);
    void (*write)(Synthesis *synthesis);
} Recipe;

static const Recipe recipes[] = {
    {"==", "Equatable", "==(_:_:)", can_equate, write_equality},
    {"<", "Comparable", "<(_:_:)", can_order, write_ordering},
    {"hash", "Hashable", "hash(into:)", can_hash, write_hash},
    {"allCases", "CaseIterable", "allCases", can_list, write_all_cases},
    {"rawValue", "RawRepresentable", "rawValue", has_raw_type, write_raw_value},
    {"init", "RawRepresentable", "init(rawValue:)", has_raw_type, write_raw_initializer},
};

/* The library's defaults for raw values would give the same answers as an enum's tags, only more slowly. */
static bool is_written(Checker *checker, const Recipe *recipe, Conformance *conformance) {
    Decl *requirement = library_member(checker, conformance->protocol, recipe->requirement);
    if (requirement->kind == DECL_VARIABLE)
        return written_members(checker, conformance->nominal, requirement->name).count > 0;
    const Decl *witness = find_witness(checker, requirement, conformance).decl;
    if (!witness || conformance->nominal->kind != NOMINAL_ENUM ||
        enum_has_payloads(checker, conformance->nominal))
        return witness != NULL;
    return !decl_is_library(checker, witness) || decl_owner(checker, witness) == conformance->nominal;
}

static void follow_recipe(Checker *checker, Nominal *nominal, const Recipe *recipe) {
    Conformance *conformance =
        nominal_conformance(checker->types, nominal, library_nominal(checker, recipe->protocol));
    if (!conformance || conformance->nominal != nominal)
        return;
    Synthesis synthesis = {.checker = checker, .nominal = nominal};
    DeclList members = nominal_stored_members(checker, nominal);
    FOR_EACH (member, members)
        if (!(member->modifiers & MODIFIER_LAZY))
            VECTOR_PUSH(checker->arena, &synthesis.members, member);
    if (!recipe->is_possible(&synthesis, conformance) || is_written(checker, recipe, conformance))
        return;
    recipe->write(&synthesis);
    synthesize_member(checker, conformance->declaration, synthesis.text);
}

static void add_tag(Checker *checker, Nominal *nominal) {
    SourceText text = {0};
    source_text_add(checker, &text, "@_intrinsic(\"enum_tag\") var _tag: Swift.Int { get }");
    synthesize_member(checker, nominal->declaration, text);
}

void synthesize_members_named(Checker *checker, Nominal *nominal, Name name) {
    if (nominal->kind == NOMINAL_PROTOCOL ||
        !map_add(checker->arena, &decl_state(checker, nominal->declaration)->synthesis_tried, name))
        return;
    if (nominal->kind == NOMINAL_ENUM && strcmp(name, "_tag") == 0)
        add_tag(checker, nominal);
    if (strcmp(name, "init") == 0)
        synthesize_initializers(checker, nominal);
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++)
        if (strcmp(name, recipes[i].name) == 0)
            follow_recipe(checker, nominal, &recipes[i]);
}

void synthesize_all_members(Checker *checker, Nominal *nominal) {
    for (size_t i = 0; i < sizeof recipes / sizeof *recipes; i++)
        synthesize_members_named(checker, nominal, checker_name(checker, recipes[i].name));
}
