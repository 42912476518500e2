/* loops.c: lowers loops. A `for` over a range of integers or an array counts directly, which spares every run
 * the checking, lowering and inlining of the library's iterators. */
#include "frontend/lower/calls.h"
#include "frontend/lower/code.h"

#include <string.h>

/* A walk over the integers between two bounds, which may stand for the elements of a buffer. */
typedef struct Walk {
    Value *lower;
    Value *upper;
    Value *buffer;
    bool is_closed;
    bool is_reversed;
    bool is_enumerated;
} Walk;

static Target *continue_target(Emitter *out, const Stmt *loop) {
    Target *target = target_new(out, NULL);
    map_put(out->arena, &out->continues, loop, target);
    return target;
}

static void lower_while(Emitter *out, const Stmt *loop, Target *done) {
    Target *again = continue_target(out, loop);
    target_begin_loop(out, again, NULL);
    lower_conditions(out, loop, done);
    lower_body(out, loop->body);
    target_jump(out, again, NULL);
}

static void lower_repeat(Emitter *out, const Stmt *loop, Target *done) {
    Target *again = target_new(out, NULL);
    Target *test = continue_target(out, loop);
    target_begin_loop(out, again, NULL);
    lower_body(out, loop->body);
    target_join(out, test, NULL);
    lower_jump_when(out, loop->value, false, done);
    target_jump(out, again, NULL);
}

static void lower_iteration(Emitter *out, const Stmt *loop, Value *element) {
    Target *next = continue_target(out, loop);
    if (loop->pattern->kind != PATTERN_WILDCARD)
        element = convert_value(out, element, lower_type(out, loop->pattern->type));
    lower_match(out, loop->pattern, subject_of(out, element), next);
    if (loop->guard)
        lower_jump_when(out, loop->guard, false, next);
    lower_body(out, loop->body);
    target_join(out, next, NULL);
    emitter_locate(out, loop->span);
}

static void lower_iterator_loop(Emitter *out, const Stmt *loop, Target *done) {
    variable_declare(out, loop->decl, lower_expr(out, loop->value));
    Target *again = target_new(out, NULL);
    target_begin_loop(out, again, NULL);
    lower_iteration(out, loop, emit_unwrap(out, lower_expr(out, loop->next), done));
    target_jump(out, again, NULL);
}

static Value *walk_element(Emitter *out, const Walk *walk, Value *position) {
    if (!walk->buffer)
        return position;
    const Type *type = walk->buffer->type->arguments.items[0];
    Value *element = emit(out, OP_BUFFER_ELEMENT, type, VALUES(walk->buffer, position));
    if (!walk->is_enumerated)
        return element;
    NameTable *names = out->types->names;
    TypeElement parts[] = {{name_of(names, "offset"), position->type, 0},
                           {name_of(names, "element"), type, 0}};
    return emit(out, OP_AGGREGATE, type_tuple(out->types, (TypeElementList){parts, 2, 0}),
                VALUES(position, element));
}

static Value *walk_step(Emitter *out, const Walk *walk, Value *position) {
    return emit(out, walk->is_reversed ? OP_WRAPPING_SUBTRACT : OP_UNCHECKED_ADD, position->type,
                VALUES(position, build_integer(&out->builder, position->type, 1)));
}

static void lower_walk(Emitter *out, const Stmt *loop, const Walk *walk, Target *done) {
    Target *again = target_new(out, walk->lower->type);
    Value *last = walk->is_reversed ? walk->lower : walk->upper;
    Value *position = target_begin_loop(out, again, walk->is_reversed ? walk->upper : walk->lower);
    Opcode has_more = walk->is_reversed ? OP_GREATER : OP_LESS;
    bool steps_first = walk->is_reversed && !walk->is_closed;
    if (!walk->is_closed)
        target_jump_when(out, emit_compare(out, has_more, position, last), false, done);
    if (steps_first)
        position = walk_step(out, walk, position);
    lower_iteration(out, loop, walk_element(out, walk, position));
    if (walk->is_closed)
        target_jump_when(out, emit_compare(out, has_more, position, last), false, done);
    target_jump(out, again, steps_first ? position : walk_step(out, walk, position));
}

static bool calls_library(Emitter *out, const Expr *expr, const char *name) {
    Name callee = library_callee_name(out, expr);
    return callee && strcmp(callee, name) == 0;
}

static bool is_integer_range(const Type *type, const char *name) {
    return type_is_library_named(type, name) && type_is_builtin_integer(type->arguments.items[0]);
}

static void lower_bounds(Emitter *out, Expr *range, Walk *walk) {
    if (!calls_library(out, range, walk->is_closed ? "..." : "..<")) {
        Value *value = lower_expr(out, range);
        walk->lower = emit_projection(out, OP_EXTRACT, value, 0);
        walk->upper = emit_projection(out, OP_EXTRACT, value, 1);
        return;
    }
    walk->lower = lower_expr(out, range->arguments.items[0].value);
    walk->upper = lower_expr(out, range->arguments.items[1].value);
    emitter_locate(out, expr_position(range));
    emit_trap_if(out, emit_compare(out, OP_GREATER, walk->lower, walk->upper),
                 "Range requires lowerBound <= upperBound");
}

static void lower_array_bounds(Emitter *out, Expr *array, Walk *walk) {
    Value *value = lower_expr(out, array);
    value_keep_alive(out, value);
    walk->buffer = emit_projection(out, OP_EXTRACT, value, 0);
    walk->lower = emit_int(out, 0);
    walk->upper = emit(out, OP_BUFFER_COUNT, walk->lower->type, VALUES(walk->buffer));
}

/* Evaluates the sequence and returns true, if it is one that can be counted. */
static bool lower_countable(Emitter *out, const Stmt *loop, Walk *walk) {
    if (!calls_library(out, loop->value, "makeIterator"))
        return false;
    Expr *sequence = loop->value->base->base;
    if ((walk->is_reversed = calls_library(out, sequence, "reversed")))
        sequence = sequence->base->base;
    if ((walk->is_enumerated = calls_library(out, sequence, "enumerated")))
        sequence = sequence->base->base;
    const Type *type = lower_type(out, sequence->type);
    walk->is_closed = is_integer_range(type, "ClosedRange");
    if (type_is_known(out->types, type, KNOWN_ARRAY))
        lower_array_bounds(out, sequence, walk);
    else if (!walk->is_enumerated && (walk->is_closed || is_integer_range(type, "Range")))
        lower_bounds(out, sequence, walk);
    return walk->lower;
}

void lower_loop(Emitter *out, Stmt *loop) {
    Target *done = statement_exit(out, loop);
    Walk walk = {0};
    if (loop->kind == STMT_WHILE)
        lower_while(out, loop, done);
    else if (loop->kind == STMT_REPEAT)
        lower_repeat(out, loop, done);
    else if (lower_countable(out, loop, &walk))
        lower_walk(out, loop, &walk, done);
    else
        lower_iterator_loop(out, loop, done);
    target_resume(out, done);
}
