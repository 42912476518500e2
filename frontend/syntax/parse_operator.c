/* parse_operator.c: declarations of operators and precedence groups. */
#include "frontend/syntax/grammar.h"

void parse_operator(Parser *parser, Decl *decl) {
    decl->span = parser_span(parser);
    if (!parser_at(parser, TOKEN_OPERATOR))
        parser_fail_expecting(parser, "an operator");
    decl->name = parser_take_name(parser);
    if (parser_accept(parser, TOKEN_COLON))
        decl->group_name = parser_expect_name(parser, "the name of a precedence group");
    if (parser_continues_with(parser, TOKEN_OPEN_BRACE))
        parser_fail(parser, parser_span(parser),
                    "an operator has no body; name a precedence group after a ':'");
}

static void parse_group_names(Parser *parser, NameList *names) {
    do {
        VECTOR_PUSH(parser->arena, names, parser_expect_name(parser, "the name of a precedence group"));
    } while (parser_accept(parser, TOKEN_COMMA));
}

static Associativity parse_associativity(Parser *parser) {
    if (parser_accept_text(parser, "left"))
        return ASSOCIATES_LEFT;
    if (parser_accept_text(parser, "right"))
        return ASSOCIATES_RIGHT;
    if (!parser_accept_text(parser, "none"))
        parser_fail_expecting(parser, "'left', 'right' or 'none'");
    return ASSOCIATES_NONE;
}

static bool parse_truth(Parser *parser) {
    bool truth = parser_accept_text(parser, "true");
    if (!truth && !parser_accept_text(parser, "false"))
        parser_fail_expecting(parser, "'true' or 'false'");
    return truth;
}

static bool accept_key(Parser *parser, const char *key) {
    Name label = NULL;
    return parser_at_text(parser, key) && parser_accept_label(parser, &label);
}

void parse_precedence_group(Parser *parser, Decl *decl) {
    decl->span = parser_span(parser);
    decl->name = parser_expect_name(parser, "the name of the precedence group");
    parser_expect(parser, TOKEN_OPEN_BRACE, "'{'");
    while (!parser->failure && !parser_accept(parser, TOKEN_CLOSE_BRACE)) {
        if (accept_key(parser, "higherThan"))
            parse_group_names(parser, &decl->higher_than);
        else if (accept_key(parser, "lowerThan"))
            parse_group_names(parser, &decl->lower_than);
        else if (accept_key(parser, "associativity"))
            decl->associativity = parse_associativity(parser);
        else if (accept_key(parser, "assignment"))
            decl->is_assignment = parse_truth(parser);
        else
            parser_fail_expecting(parser,
                                  "'higherThan:', 'lowerThan:', 'associativity:', 'assignment:' or '}'");
    }
}
