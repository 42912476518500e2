/* exhaustiveness.c: looks for a value that no case of a switch matches.
 *
 * The cases are rows of patterns. The first column is split by the ways to build its type, and each part goes
 * on with the rows that can match it, until a part has no rows or no columns. */
#include "frontend/check/body/code.h"

#include <string.h>

/* A list of columns; a NULL pattern matches anything. */
typedef struct Cell Cell;
struct Cell {
    const Pattern *pattern;
    const Type *type;
    const Cell *rest;
};

typedef VECTOR(const Cell *) Rows;

/* The text of a missed value for each column. */
typedef struct Missed Missed;
struct Missed {
    const char *text;
    const Missed *rest;
};

typedef struct Search {
    Code *code;
    Arena arena;
} Search;

static const Missed *find_missed(Search *search, const Cell *columns, Rows rows);

static const Cell *cell_new(Search *search, const Pattern *pattern, const Type *type, const Cell *rest) {
    return arena_copy(&search->arena, &(Cell){pattern, type, rest}, sizeof(Cell));
}

static const Missed *missed_new(Search *search, const char *text, const Missed *rest) {
    return arena_copy(&search->arena, &(Missed){text, rest}, sizeof(Missed));
}

static const Pattern *significant(const Pattern *pattern) {
    while (pattern && pattern->kind == PATTERN_CAST && pattern->target == pattern->type)
        pattern = pattern->inner;
    return pattern && pattern->kind != PATTERN_WILDCARD && pattern->kind != PATTERN_VARIABLE ? pattern : NULL;
}

static const Cell *prepend_elements(Search *search, const Pattern *tuple, const Type *type,
                                    const Cell *rest) {
    for (uint32_t i = type->elements.count; i-- > 0;)
        rest = cell_new(search, tuple ? significant(tuple->elements.items[i]) : NULL,
                        type->elements.items[i].type, rest);
    return rest;
}

static const Missed *split_tuple(Search *search, const Cell *columns, Rows rows) {
    Rows split = {0};
    FOR_EACH (row, rows)
        if (!row->pattern || row->pattern->kind == PATTERN_TUPLE)
            VECTOR_PUSH(&search->arena, &split,
                        prepend_elements(search, row->pattern, columns->type, row->rest));
    const Missed *missed =
        find_missed(search, prepend_elements(search, NULL, columns->type, columns->rest), split);
    if (!missed)
        return NULL;
    const char *text = "";
    FOR_EACH (element, columns->type->elements) {
        text = arena_format(&search->arena, "%s%s%s", text, element_index ? ", " : "", missed->text);
        missed = missed->rest;
    }
    return missed_new(search, arena_format(&search->arena, "(%s)", text), missed);
}

static const Missed *split_case(Search *search, const Cell *columns, Rows rows, Decl *enum_case) {
    const Type *payload = case_payload_type(search->code, enum_case, columns->type);
    if (payload && type_is_known(search->code->types, payload, KNOWN_NEVER))
        return NULL;
    Rows split = {0};
    FOR_EACH (row, rows) {
        const Pattern *pattern = row->pattern;
        if (!pattern || (pattern->kind == PATTERN_CASE && pattern->variable == enum_case))
            VECTOR_PUSH(
                &search->arena, &split,
                payload ? cell_new(search, pattern ? significant(pattern->inner) : NULL, payload, row->rest)
                        : row->rest);
    }
    const Missed *missed =
        find_missed(search, payload ? cell_new(search, NULL, payload, columns->rest) : columns->rest, split);
    if (!missed)
        return NULL;
    if (!payload)
        return missed_new(search, arena_format(&search->arena, ".%s", enum_case->name), missed);
    const char *format = missed->text[0] == '(' ? ".%s%s" : ".%s(%s)";
    return missed_new(search, arena_format(&search->arena, format, enum_case->name, missed->text),
                      missed->rest);
}

/* With a NULL `truth`, the values that only a wildcard matches. */
static const Missed *split_plain(Search *search, const Cell *columns, Rows rows, const bool *truth) {
    Rows split = {0};
    FOR_EACH (row, rows)
        if (!row->pattern ||
            (truth && row->pattern->kind == PATTERN_BOOLEAN && row->pattern->truth == *truth))
            VECTOR_PUSH(&search->arena, &split, row->rest);
    const Missed *missed = find_missed(search, columns->rest, split);
    return missed ? missed_new(search, !truth ? "_" : *truth ? "true" : "false", missed) : NULL;
}

static bool matches_all(const Cell *row) {
    while (row && !row->pattern)
        row = row->rest;
    return !row;
}

static const Missed *find_missed(Search *search, const Cell *columns, Rows rows) {
    bool is_tested = false;
    FOR_EACH (row, rows) {
        if (matches_all(row))
            return NULL;
        is_tested |= row->pattern != NULL;
    }
    if (!columns)
        return missed_new(search, "", NULL);
    const Type *type = columns->type;
    bool is_enum = type->kind == TYPE_NOMINAL && type->nominal->kind == NOMINAL_ENUM;
    DeclList cases = is_enum ? nominal_stored_members(search->code->checker, type->nominal) : (DeclList){0};
    if (is_enum && (is_tested || cases.count == 0)) {
        const Missed *missed = NULL;
        for (uint32_t i = 0; i < cases.count && !missed; i++)
            missed = split_case(search, columns, rows, cases.items[i]);
        return missed;
    }
    if (is_tested && type->kind == TYPE_TUPLE)
        return split_tuple(search, columns, rows);
    if (!is_tested || !type_is_known(search->code->types, type, KNOWN_BOOL))
        return split_plain(search, columns, rows, NULL);
    const Missed *missed = split_plain(search, columns, rows, &(bool){true});
    return missed ? missed : split_plain(search, columns, rows, &(bool){false});
}

void check_exhaustive(Code *code, const Stmt *stmt) {
    Search search = {.code = code};
    const Type *subject = stmt->value->type;
    Rows rows = {0};
    FOR_EACH (clause, stmt->clauses)
        FOR_EACH (label, clause.labels)
            if (!label.guard)
                VECTOR_PUSH(&search.arena, &rows,
                            cell_new(&search, significant(label.pattern), subject, NULL));
    const Missed *missed = find_missed(&search, cell_new(&search, NULL, subject, NULL), rows);
    if (missed) {
        Diagnostic *error = diag_error(code->log, stmt->span, "this switch is not exhaustive");
        if (strcmp(missed->text, "_") == 0)
            diag_note(error, stmt->value->span, "add a 'default' for the other values");
        else
            diag_note(error, stmt->value->span, "no case matches '%s'", missed->text);
    }
    arena_free(&search.arena);
}
