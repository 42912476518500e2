/* parser.c: the trees that the parser builds, and the mistakes that it reports. */
#include "frontend/syntax/parser.h"

#include "frontend/syntax/lexer.h"

#include <criterion/criterion.h>

static Arena arena;
static NameTable names = {.arena = &arena};
static SourceSet sources = {.arena = &arena};
static DiagnosticLog diagnostics = {.arena = &arena, .sources = &sources};
static const SyntaxContext CONTEXT = {&arena, &names, &diagnostics};

static Decl *parse(const char *text, bool is_library) {
    diagnostics.entries.count = 0;
    diagnostics.error_count = 0;
    return parse_file(&CONTEXT, source_add(&sources, "test.swift", text, (uint32_t)strlen(text), is_library));
}

static Decl *parse_valid(const char *text, bool is_library) {
    Decl *file = parse(text, is_library);
    cr_assert_eq(diagnostics.error_count, 0, "%s: %s", text,
                 diagnostics.error_count ? diagnostics.entries.items[0]->message : "");
    return file;
}

static const char *spelled(Span span) {
    const SourceFile *file = source_file_at(&sources, span);
    return arena_string(&arena, file->text + (span.start - file->base), span.end - span.start);
}

static const Expr *only_expression(const char *text) {
    StmtList statements = parse_valid(text, false)->body->statements;
    cr_assert_eq(statements.count, 1, "%s", text);
    return statements.items[0]->value;
}

/* The source of the expression's direct parts, separated by bars. */
static const char *parts(const char *text) {
    const Expr *expr = only_expression(text);
    const char *joined = expr->base ? spelled(expr->base->span) : "";
    FOR_EACH (operand, expr->operands)
        joined = arena_format(&arena, "%s%s%s", joined, operand_index ? "|" : "",
                              operand ? spelled(operand->span) : "");
    FOR_EACH (argument, expr->arguments)
        joined = arena_format(&arena, "%s|%s", joined, spelled(argument.value->span));
    return joined;
}

static void expect_error(const char *text, const char *message) {
    parse(text, false);
    cr_assert_eq(diagnostics.error_count, 1, "%.60s gives %u errors", text, diagnostics.error_count);
    const char *actual = diagnostics.entries.items[0]->message;
    cr_expect(strstr(actual, message), "%.60s: %s", text, actual);
}

Test(parser, spaces_decide_an_operators_fixity) {
    cr_expect_str_eq(parts("a - -b"), "a|-|-b");
    cr_expect_str_eq(parts("a! + b?.c"), "a!|+|b?.c");
    cr_expect_str_eq(parts("1...n"), "1|...|n");
    cr_expect_str_eq(parts("a[1..., ..<2]"), "a|1...|..<2");
    cr_expect_str_eq(parts("a\n  + b"), "a|+|b");
    cr_expect_str_eq(parts("a ∘ √b"), "a|∘|√b");
    cr_expect_eq(parse_valid("a\n-b", false)->body->statements.count, 2);
}

Test(parser, angle_brackets_hold_types_only_if_the_rest_fits) {
    cr_expect_str_eq(parts("Set<Array<Int?>>(a)"), "Set<Array<Int?>>|a");
    cr_expect_str_eq(parts("f(a<b, c>d)"), "f|a<b|c>d");
    cr_expect_str_eq(parts("a<b>>1"), "a|<|b|>>|1");
}

Test(parser, try_and_casts_in_sequences) {
    cr_expect_str_eq(parts("x = try? a + b"), "x|=|try? a + b");
    cr_expect_str_eq(parts("a as? Int ?? 0"), "a|as? Int||??|0");
    cr_expect_str_eq(parts("a ? b : c"), "a|? b :|c");
}

Test(parser, closures_trail_calls_and_conditions) {
    cr_expect_str_eq(parts("f(1) { a } other: { b }"), "f|1|{ a }|{ b }");
    cr_expect_str_eq(parts("reduce(0, +)"), "reduce|0|+");
    const Stmt *loop = parse_valid("for x in a.filter { $0 } { print(x) }", false)->body->statements.items[0];
    cr_expect_str_eq(spelled(loop->value->span), "a.filter { $0 }");
}

Test(parser, a_closure_has_parameters_up_to_the_highest_used) {
    cr_expect_eq(only_expression("{ $2 + f { $5 } }")->decl->parameters.count, 3);
    cr_expect_eq(only_expression("{ for a in b {} }")->decl->parameters.count, 0);
    const Expr *closure = only_expression("{ [weak self, n = 1] (a, b: Int) throws -> [Int] in a }");
    cr_expect_eq(closure->captures.count, 2);
    cr_expect_eq(closure->decl->parameters.count, 2);
    cr_expect(closure->decl->modifiers & MODIFIER_THROWS);
}

Test(parser, numbers) {
    cr_expect_eq(only_expression("0xFF_ff")->magnitude, 65535);
    cr_expect_eq(only_expression("0o17")->magnitude, 15);
    cr_expect_eq(only_expression("017")->magnitude, 17);
    cr_expect(only_expression("-0b11")->is_negative);
    cr_expect(only_expression("18446744073709551616")->is_too_large);
    cr_expect_str_eq(only_expression("1_0.5e-3")->text.bytes, "10.5e-3");
    cr_expect_eq(only_expression("0x1.8p1")->kind, EXPR_REAL);
    cr_expect_str_eq(parts("pair.0.1"), "pair.0");
    cr_expect_str_eq(parts("0xa.description"), "0xa");
}

Test(parser, strings) {
    cr_expect_str_eq(only_expression("\"a\\t\\u{e9}\\\"\"")->text.bytes, "a\té\"");
    cr_expect_str_eq(only_expression("#\"a\\n\"\\#t\"#")->text.bytes, "a\\n\"\t");
    cr_expect_str_eq(only_expression("\"\"\"\r\n  a\\\r\n  b\r\n\r\n   c\r\n  \"\"\"")->text.bytes,
                     "ab\n\n c");
    cr_expect_eq(only_expression("\"\"\"\n\"\"\"")->text.length, 0);
    const Expr *interpolation = only_expression("\"a\\(f(\")\\(1)\"))b\"");
    cr_assert_eq(interpolation->operands.count, 3);
    cr_expect_str_eq(spelled(interpolation->operands.items[1]->span), "f(\")\\(1)\")");
}

Test(parser, conditional_compilation) {
    cr_expect_str_eq(
        only_expression("#if os(macOS)\na\n#elseif os(Linux) && !DEBUG\nb\n#else\nc\n#endif")->name, "b");
    cr_expect_str_eq(only_expression("#if swift(<5.9)\n#if true\na\n#endif\n#else\nb\n#endif")->name, "b");
    expect_error("#if true\na", "no '#endif'");
    expect_error("a\n#endif", "no '#if'");
}

Test(parser, a_type_annotation_reaches_back) {
    DeclList members = parse_valid("var a = 1, b, c: Double", false)->members;
    cr_assert_eq(members.count, 6);
    cr_expect_null(members.items[1]->type_syntax);
    cr_expect_str_eq(members.items[3]->type_syntax->name, "Double");
}

Test(parser, contextual_keywords_are_names_too) {
    Decl *file =
        parse_valid("open(path)\nprefix = lazy\nvar v: Int { any.count }\nfinal class `A` {}", false);
    cr_assert_eq(file->body->statements.count, 4);
    cr_expect_not_null(file->members.items[1]->accessors[ACCESSOR_GET]);
    cr_expect_str_eq(file->members.items[2]->name, "A");
}

Test(parser, library_braces_wait_until_they_are_needed) {
    Decl *file =
        parse_valid("struct S { func f() { g(\"}\\(h { \"}\" })\") /* } */ // }\n } }\nfunc g() {}", true);
    cr_assert_eq(file->members.count, 2);
    Decl *type = file->members.items[0];
    cr_expect_eq(type->members.count, 0);
    parse_skipped(&CONTEXT, type);
    Decl *method = type->members.items[0];
    cr_expect_null(method->body);
    parse_skipped(&CONTEXT, method);
    cr_expect_eq(method->body->statements.count, 1);
}

Test(parser, synthesized_members_point_at_their_origin) {
    Decl *type = parse_valid("struct S {}", false)->members.items[0];
    Decl *member = parse_synthesized_members(&CONTEXT, "func f() { g() }", type, type->span).items[0];
    cr_expect(member->modifiers & MODIFIER_IMPLICIT);
    cr_expect_eq(member->parent, type);
    cr_expect_str_eq(spelled(member->body->statements.items[0]->span), "S");
}

Test(parser, one_mistake_gives_one_message) {
    expect_error("let a = f(1, 2\nlet b = 3", "expected ',' or ')'");
    expect_error("func f() {\n if a {\n}", "never closed");
    expect_error("print(\"a)\nprint(1)", "string is never closed");
    expect_error("/* /* */", "comment is never closed");
    expect_error("let c = 'a'", "double quotes");
    expect_error("let x = 12ab", "not a valid number");
    expect_error("a b", "a new line or ';'");
    expect_error("a +b", "space on both sides");
    expect_error("for var i = 0; i < 3; i += 1 {\n a\n}", "C-style");
    expect_error("switch a {\ncase 1:\ncase 2: b\n}", "at least one statement");
    expect_error("f { a in $0 }", "names its parameters");
    expect_error("func f() { import Glibc }", "top level");
    expect_error("protocol P { func f() {} }", "has no body");
    expect_error("}", "closes nothing");
    expect_error("let a = \"\xFF\"", "not UTF-8");
}

Test(parser, reading_goes_on_after_a_mistake) {
    Decl *file = parse("let = 1\nstruct S {\n func () {}\n var a = 1\n}\nfunc f() { g(,)\n h() }", false);
    cr_expect_eq(diagnostics.error_count, 3);
    cr_assert_eq(file->members.count, 2);
    cr_expect_eq(file->members.items[0]->members.count, 2);
    cr_expect_eq(file->members.items[1]->body->statements.count, 1);
}

Test(parser, features_outside_the_subset_are_named) {
    expect_error("func f() async {}", "concurrency ('async') is not supported");
    expect_error("let a = await f()", "concurrency ('await') is not supported");
    expect_error("actor A {}", "concurrency ('actor') is not supported");
    expect_error("@propertyWrapper struct W {}", "a property wrapper is not supported");
    expect_error("@resultBuilder struct B {}", "a result builder is not supported");
    expect_error("func f<each T>() {}", "a parameter pack is not supported");
    expect_error("struct S: ~Copyable {}", "a noncopyable type is not supported");
    expect_error("let r = #/a+/#", "a regular expression is not supported");
    expect_error("#expect(a)", "the macro '#expect' is not supported");
    expect_error("@_intrinsic(\"add\") func f() {}", "unknown attribute");
}

static const char *repeated(const char *piece, size_t count) {
    size_t length = strlen(piece);
    char *text = arena_alloc(&arena, length * count + 1);
    for (size_t i = 0; i < count; i++)
        memcpy(text + i * length, piece, length);
    return text;
}

Test(parser, nesting_is_limited) {
    size_t depth = (size_t)MOST_NESTING * 20;
    expect_error(repeated("(", depth), "nested too deeply");
    expect_error(repeated("if a {", depth), "nested too deeply");
    expect_error(repeated("struct S {", depth), "nested too deeply");
    expect_error(repeated("a ? ", depth), "nested too deeply");
    expect_error(arena_format(&arena, "var a: %s", repeated("[", depth)), "nested too deeply");
}
