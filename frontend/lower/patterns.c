/* patterns.c: matches values against rows of patterns.
 *
 * A run of rows that all test the same part of the subject for a case, a truth or an integer becomes one
 * switch. Whatever fails inside it goes on to the rows after the run, so no row is ever emitted twice. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"
#include "frontend/lower/places.h"

#include <string.h>

struct Subject {
    const Type *type;
    Value *value;   /* NULL for an unbuilt tuple, and for an element of a built one */
    Subject *tuple; /* that it is extracted from */
    uint32_t index; /* in that tuple */
    Subject **elements;
};

/* A pattern with the part of the subject that it looks at. */
typedef struct Test {
    Pattern *pattern;
    Subject *subject;
} Test;

typedef VECTOR(Test) TestList;

/* Where matched rows go. If there can be several, their values travel to the target as one tuple. */
typedef struct Arm {
    Target *target;
    DeclList variables;
    ValueList values;
} Arm;

typedef struct Row {
    TestList tests;
    TestList bindings;
    Expr *guard;
    Arm *arm;
} Row;

typedef VECTOR(Row *) RowList;

/* The rows of a run that test for the same constant. */
typedef struct Group {
    int64_t key;
    RowList rows;
} Group;

typedef VECTOR(Group *) GroupList;

typedef struct Fallthrough {
    const Arm *from;
    Arm *to;
} Fallthrough;

Subject *subject_of(Emitter *out, Value *value) {
    return arena_copy(out->arena, &(Subject){.type = value->type, .value = value}, sizeof(Subject));
}

Subject *lower_subject(Emitter *out, Expr *expr) {
    if (expr->kind != EXPR_TUPLE)
        return subject_of(out, lower_expr(out, expr));
    Subject *subject = ARENA_NEW(out->arena, Subject);
    subject->type = lower_type(out, expr->type);
    subject->elements = ARENA_ARRAY(out->arena, Subject *, expr->arguments.count);
    FOR_EACH (argument, expr->arguments)
        subject->elements[argument_index] = lower_subject(out, argument.value);
    return subject;
}

/* Emitted anew for each use, since one use need not dominate the next. */
static Value *subject_value(Emitter *out, const Subject *subject) {
    if (subject->value)
        return subject->value;
    if (subject->tuple)
        return emit_projection(out, OP_EXTRACT, subject_value(out, subject->tuple), subject->index);
    ValueList elements = {0};
    for (uint32_t i = 0; i < subject->type->elements.count; i++)
        VECTOR_PUSH(out->arena, &elements, subject_value(out, subject->elements[i]));
    return emit(out, OP_AGGREGATE, subject->type, elements);
}

static Subject *subject_element(Emitter *out, Subject *tuple, uint32_t index) {
    if (!tuple->elements)
        tuple->elements = ARENA_ARRAY(out->arena, Subject *, tuple->type->elements.count);
    if (!tuple->elements[index]) {
        Subject element = {.type = tuple->type->elements.items[index].type, .tuple = tuple, .index = index};
        tuple->elements[index] = arena_copy(out->arena, &element, sizeof element);
    }
    return tuple->elements[index];
}

/* Takes tuples apart, and sorts what is left into tests and bindings. */
static void add_pattern(Emitter *out, Row *row, Pattern *pattern, Subject *subject) {
    pattern = pattern_bare(pattern);
    if (pattern->kind == PATTERN_TUPLE)
        FOR_EACH (element, pattern->elements)
            add_pattern(out, row, element, subject_element(out, subject, element_index));
    else if (pattern->kind == PATTERN_VARIABLE)
        VECTOR_PUSH(out->arena, &row->bindings, (Test){pattern, subject});
    else if (pattern->kind != PATTERN_WILDCARD)
        VECTOR_PUSH(out->arena, &row->tests, (Test){pattern, subject});
}

/* Replaces a test that has passed by the tests of its inner pattern. */
static void pass_test(Emitter *out, Row *row, uint32_t position, Subject *inner) {
    TestList tests = row->tests;
    row->tests = (TestList){0};
    FOR_EACH (test, tests) {
        if (test_index != position)
            VECTOR_PUSH(out->arena, &row->tests, test);
        else if (inner && test.pattern->inner)
            add_pattern(out, row, test.pattern->inner, inner);
    }
}

/* Whether the pattern tests for one constant that a switch can select. */
static bool switch_key(Emitter *out, const Pattern *pattern, int64_t *key) {
    if (pattern->kind == PATTERN_BOOLEAN) {
        *key = pattern->truth;
        return true;
    }
    if (pattern->kind == PATTERN_CASE) {
        nominal_fields(out->types, decl_owner(out->lowering->checker, pattern->variable));
        *key = pattern->variable->index;
        return true;
    }
    Name callee = pattern->kind == PATTERN_EXPRESSION ? library_callee_name(out, pattern->expression) : NULL;
    if (!callee || strcmp(callee, "~=") != 0)
        return false;
    const Expr *constant = pattern->expression->arguments.items[0].value;
    if (!literal_is_constant(out, constant) || !type_is_builtin_integer(constant->type) ||
        constant->type != pattern->type)
        return false;
    *key = literal_integer(constant);
    return true;
}

/* The position of the row's switchable test of `subject`, or -1. No test with effects may be passed over. */
static int32_t find_switchable(Emitter *out, const Row *row, const Subject *subject, int64_t *key) {
    FOR_EACH (test, row->tests) {
        if (!switch_key(out, test.pattern, key))
            return -1;
        if (test.subject == subject)
            return (int32_t)test_index;
    }
    return -1;
}

static GroupList group_run(Emitter *out, RowList rows, const Subject *subject, uint32_t *length) {
    GroupList groups = {0};
    BytesMap by_key = {0};
    int64_t key;
    for (*length = 0;
         *length < rows.count && find_switchable(out, rows.items[*length], subject, &key) >= 0;) {
        Group *group = bytes_map_get(&by_key, &key, sizeof key);
        if (!group) {
            group = ARENA_NEW(out->arena, Group);
            group->key = key;
            bytes_map_put(out->arena, &by_key, &group->key, sizeof key, group);
            VECTOR_PUSH(out->arena, &groups, group);
        }
        VECTOR_PUSH(out->arena, &group->rows, rows.items[(*length)++]);
    }
    return groups;
}

/* Gives a block for each group, and one more for the rest if there can be any. */
static BlockList emit_dispatch(Emitter *out, Value *value, GroupList groups) {
    bool is_truth = type_builtin(value->type) == BUILTIN_BOOL;
    bool is_enum = type_builtin(value->type) == BUILTIN_NONE;
    bool is_complete =
        is_enum ? groups.count == type_field_count(out->types, value->type) : is_truth && groups.count == 2;
    BlockList blocks = {0};
    for (uint32_t i = 0; i < groups.count + !is_complete; i++)
        VECTOR_PUSH(out->arena, &blocks, ir_add_block(out->function));
    int64_t *keys = ARENA_ARRAY(out->arena, int64_t, groups.count);
    FOR_EACH (group, groups)
        keys[group_index] = group->key;
    if (is_truth)
        build_cond_br(&out->builder, value, blocks.items[!keys[0]], blocks.items[keys[0]]);
    else
        build_switch(&out->builder, is_enum ? OP_SWITCH_ENUM : OP_SWITCH_VALUE, value, keys, groups.count,
                     blocks);
    return blocks;
}

static void match_rows(Emitter *out, RowList rows, Target *on_failure);

static void match_group(Emitter *out, const Group *group, const Subject *subject, Value *value,
                        Target *on_failure) {
    Subject *payload = NULL;
    FOR_EACH (row, group->rows) {
        int64_t key;
        uint32_t position = (uint32_t)find_switchable(out, row, subject, &key);
        const Pattern *pattern = row->tests.items[position].pattern;
        if (!payload && pattern->kind == PATTERN_CASE && pattern->inner &&
            pattern->inner->kind != PATTERN_WILDCARD)
            payload = subject_of(out, emit_projection(out, OP_ENUM_PAYLOAD, value, (uint32_t)key));
        pass_test(out, row, position, payload);
    }
    match_rows(out, group->rows, on_failure);
}

/* Returns how many rows the switch covers, which is none if the first cannot start one. */
static uint32_t match_run(Emitter *out, RowList rows, Target *on_failure) {
    if (!rows.items[0]->tests.count)
        return 0;
    const Subject *subject = rows.items[0]->tests.items[0].subject;
    uint32_t length;
    GroupList groups = group_run(out, rows, subject, &length);
    if (!length)
        return 0;
    Value *value = subject_value(out, subject);
    BlockList blocks = emit_dispatch(out, value, groups);
    FOR_EACH (block, blocks) {
        emitter_enter(out, block);
        if (block_index < groups.count)
            match_group(out, groups.items[block_index], subject, value, on_failure);
        else
            target_jump(out, on_failure, NULL);
    }
    return length;
}

static Value *bound_value(Emitter *out, const Row *row, const Decl *variable) {
    FOR_EACH (binding, row->bindings)
        if (binding.pattern->variable == variable ||
            (row->arm->target->type && binding.pattern->variable->name == variable->name))
            return convert_value(out, subject_value(out, binding.subject), lower_type(out, variable->type));
    return NULL;
}

static void jump_to_arm(Emitter *out, Arm *arm, ValueList values) {
    const Type *type = arm->target->type;
    arm->values = values;
    target_jump(out, arm->target, type ? emit(out, OP_AGGREGATE, type, values) : NULL);
}

static void finish_row(Emitter *out, const Row *row, Target *on_failure) {
    if (row->guard) {
        Cleanup *scope = out->cleanups;
        FOR_EACH (binding, row->bindings)
            variable_declare(out, binding.pattern->variable,
                             bound_value(out, row, binding.pattern->variable));
        lower_jump_when(out, row->guard, false, on_failure);
        scope_leave(out, scope);
    }
    ValueList values = {0};
    FOR_EACH (variable, row->arm->variables)
        VECTOR_PUSH(out->arena, &values, bound_value(out, row, variable));
    jump_to_arm(out, row->arm, values);
}

static void match_alone(Emitter *out, Row *row, Target *on_failure) {
    if (!row->tests.count) {
        finish_row(out, row, on_failure);
        return;
    }
    const Pattern *pattern = row->tests.items[0].pattern;
    Value *value = subject_value(out, row->tests.items[0].subject);
    Subject *inner = NULL;
    emitter_locate(out, pattern->span);
    if (pattern->kind == PATTERN_CAST) {
        Value *cast = lower_written_cast(out, value, lower_type(out, pattern->target), pattern->expression);
        inner = subject_of(out, emit_unwrap(out, cast, on_failure));
    } else {
        variable_bind(out, pattern->variable, HOLDS_VALUE, value);
        lower_jump_when(out, pattern->expression, false, on_failure);
    }
    pass_test(out, row, 0, inner);
    match_rows(out, (RowList){&row, 1, 0}, on_failure);
}

static void match_rows(Emitter *out, RowList rows, Target *on_failure) {
    while (rows.count && !emitter_is_dead(out)) {
        Target *next = rows.count == 1 ? on_failure : target_new(out, NULL);
        uint32_t length = match_run(out, rows, next);
        if (!length) {
            match_alone(out, rows.items[0], next);
            length = 1;
        }
        if (next == on_failure)
            return;
        target_resume(out, next);
        rows = (RowList){rows.items + length, rows.count - length, 0};
    }
    target_jump(out, on_failure, NULL);
}

static Arm *arm_new(Emitter *out, const Pattern *pattern, bool is_shared) {
    Arm *arm = ARENA_NEW(out->arena, Arm);
    pattern_collect_variables(out->arena, pattern, &arm->variables);
    TypeElementList elements = {0};
    if (is_shared)
        FOR_EACH (variable, arm->variables)
            VECTOR_PUSH(out->arena, &elements,
                        (TypeElement){variable->name, lower_type(out, variable->type), 0});
    arm->target = target_new(out, elements.count ? type_tuple(out->types, elements) : NULL);
    return arm;
}

static void enter_arm(Emitter *out, const Arm *arm) {
    bool is_reached = arm->target->block;
    Value *tuple = target_resume(out, arm->target);
    FOR_EACH (variable, arm->variables) {
        Value *value = !is_reached ? emit(out, OP_PLACEHOLDER, lower_type(out, variable->type), NO_VALUES)
                       : tuple     ? emit_projection(out, OP_EXTRACT, tuple, variable_index)
                                   : arm->values.items[variable_index];
        variable_declare(out, variable, value);
    }
}

void lower_match(Emitter *out, Pattern *pattern, Subject *subject, Target *on_failure) {
    Row *row = ARENA_NEW(out->arena, Row);
    add_pattern(out, row, pattern, subject);
    if (row->tests.count) {
        row->arm = arm_new(out, pattern, false);
        match_rows(out, (RowList){&row, 1, 0}, on_failure);
        enter_arm(out, row->arm);
        return;
    }
    FOR_EACH (binding, row->bindings) {
        Decl *variable = binding.pattern->variable;
        Value *value = subject_value(out, binding.subject);
        variable_declare(out, variable, convert_value(out, value, lower_type(out, variable->type)));
    }
}

void lower_clauses(Emitter *out, const Stmt *statement, Subject *subject, Target *unmatched, Target *done) {
    Arm **arms = ARENA_ARRAY(out->arena, Arm *, statement->clauses.count + 1);
    bool has_fallthrough = switch_has_fallthrough(out->lowering, statement);
    RowList rows = {0};
    FOR_EACH (clause, statement->clauses) {
        arms[clause_index] =
            arm_new(out, clause.labels.items[0].pattern, has_fallthrough || clause.labels.count > 1);
        FOR_EACH (label, clause.labels) {
            Row *row =
                arena_copy(out->arena, &(Row){.guard = label.guard, .arm = arms[clause_index]}, sizeof *row);
            add_pattern(out, row, label.pattern, subject);
            VECTOR_PUSH(out->arena, &rows, row);
        }
    }
    match_rows(out, rows, unmatched);

    Fallthrough *outer = out->fallthrough;
    FOR_EACH (clause, statement->clauses) {
        Fallthrough fallthrough = {arms[clause_index], arms[clause_index + 1]};
        if (statement->kind == STMT_SWITCH)
            out->fallthrough = &fallthrough;
        enter_arm(out, arms[clause_index]);
        lower_body(out, clause.body);
        target_jump(out, done, NULL);
        out->fallthrough = outer;
    }
}

void lower_fallthrough(Emitter *out) {
    const Fallthrough *fallthrough = out->fallthrough;
    ValueList values = {0};
    FOR_EACH (wanted, fallthrough->to->variables)
        FOR_EACH (variable, fallthrough->from->variables)
            if (variable->name == wanted->name)
                VECTOR_PUSH(out->arena, &values, place_read(out, place_of_memory(out, variable, NULL)));
    jump_to_arm(out, fallthrough->to, values);
}
