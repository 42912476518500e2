/* literal_arrays.c: the pass `literal-arrays`. Uses the elements of a short array literal without making it.
 *
 *     [a, b][1]   =>   b          x + [a]   =>   x with a appended          [a] + x   =>   one allocation
 *
 * Safe because the elements are SSA values, and those whose release shows are left alone.
 * Needs: value form. Keeps: the block graph. */
#include "opt/arc/lifetimes.h"
#include "opt/arc/semantics.h"
#include "opt/scalar/fold.h"

enum { MOST_ELEMENTS = 8 };

typedef struct Literal {
    Inst *finish; /* its `buffer_set_count` */
    Inst *stores[MOST_ELEMENTS];
    int64_t count;
} Literal;

static bool is_integer(const Value *value, int64_t wanted) {
    int64_t integer = 0;
    return fold_integer(value, &integer) && integer == wanted;
}

static bool note_store(Literal *literal, const Inst *address) {
    int64_t index = 0;
    if (address->opcode != OP_BUFFER_ELEMENT_ADDR || !fold_integer(ir_operand(address, 1), &index) ||
        index < 0 || index >= literal->count || literal->stores[index])
        return false;
    const Use *use = address->result->first_use;
    if (!use || use->next || use->user->opcode != OP_STORE || use->user->block != literal->finish->block)
        return false;
    literal->stores[index] = use->user;
    return true;
}

/* A new buffer that gets each of its elements once, and is not written afterwards. */
static bool recognize(Literal *literal) {
    const Value *empty = ir_operand(literal->finish, 0);
    if (!ir_defined_by(empty, OP_BUFFER_ALLOCATE) ||
        !fold_integer(ir_operand(literal->finish, 1), &literal->count) || literal->count > MOST_ELEMENTS ||
        !is_integer(ir_operand(empty->inst, 0), literal->count))
        return false;
    int64_t stored = 0;
    FOR_USES (use, empty) {
        if (use->user != literal->finish && !note_store(literal, use->user))
            return false;
        stored += use->user != literal->finish;
    }
    FOR_USES (use, literal->finish->result)
        if (use->user->opcode == OP_BUFFER_ELEMENT_ADDR)
            return false;
    return stored == literal->count;
}

/* `buffer` is unique, and has room for the elements after the `start` that it holds. */
static Value *build_filled(Builder *builder, const Literal *literal, Value *buffer, Value *start) {
    Value *position = start;
    for (int64_t i = 0; i < literal->count; i++) {
        const Inst *store = literal->stores[i];
        Value *address = build_value(builder, OP_BUFFER_ELEMENT_ADDR, ir_operand(store, 1)->type,
                                     VALUES(buffer, position));
        build_store(builder, ir_operand(store, 0), address, INST_INIT);
        position = build_value(builder, OP_UNCHECKED_ADD, start->type,
                               VALUES(start, build_integer(builder, start->type, i + 1)));
    }
    return build_value(builder, OP_BUFFER_SET_COUNT, buffer->type, VALUES(buffer, position));
}

static Value *build_appended(const Literal *literal, Inst *append) {
    Builder builder = builder_before(append);
    Value *target = ir_operand(append, APPEND_TARGET);
    Value *added = ir_operand(append, APPEND_END);
    Value *count = build_value(&builder, OP_BUFFER_COUNT, added->type, VALUES(target));
    Value *total = build_value(&builder, OP_UNCHECKED_ADD, added->type, VALUES(count, added));
    return build_filled(&builder, literal,
                        build_value(&builder, OP_BUFFER_RESERVE, target->type, VALUES(target, total)), count);
}

static Value *build_with_room(const Literal *literal, Inst *append) {
    Builder builder = builder_before(append);
    Value *start = ir_operand(append, APPEND_START);
    Value *added = build_value(&builder, OP_WRAPPING_SUBTRACT, start->type,
                               VALUES(ir_operand(append, APPEND_END), start));
    Value *total =
        build_value(&builder, OP_UNCHECKED_ADD, start->type, VALUES(added, ir_operand(literal->finish, 1)));
    Value *buffer = build_value(&builder, OP_BUFFER_ALLOCATE, append->result->type, VALUES(total));
    return build_filled(&builder, literal, buffer, build_integer(&builder, start->type, 0));
}

static Value *replacement_for(const Literal *literal, const Use *use) {
    Inst *user = use->user;
    int64_t index = 0;
    if (user->opcode == OP_BUFFER_ELEMENT && fold_integer(ir_operand(user, 1), &index) && index >= 0 &&
        index < literal->count)
        return ir_operand(literal->stores[index], 0);
    bool appends_whole = semantics_is_append(user) && ir_use_index(use) == APPEND_SOURCE &&
                         ir_operand(user, APPEND_TARGET) != use->value &&
                         is_integer(ir_operand(user, APPEND_START), 0) &&
                         is_integer(ir_operand(user, APPEND_END), literal->count);
    return appends_whole ? build_appended(literal, user) : NULL;
}

static bool take_apart(const Literal *literal) {
    Value *buffer = literal->finish->result;
    bool changed = false;
    FOR_USES (use, buffer) {
        Value *replacement = replacement_for(literal, use);
        if (replacement) {
            ir_replace_uses(use->user->result, replacement);
            ir_erase(use->user);
            changed = true;
        }
    }
    const Use *last = buffer->first_use;
    if (last && !last->next && semantics_is_append(last->user) && ir_use_index(last) == APPEND_TARGET)
        ir_set_operand(last->user, APPEND_TARGET, build_with_room(literal, last->user));
    if (buffer->first_use)
        return changed;
    for (int64_t i = 0; i < literal->count; i++)
        ir_erase(literal->stores[i]);
    ir_erase(literal->finish);
    return true;
}

bool take_apart_literal_arrays(Pass *pass, Function *function) {
    InstList finishes = ir_collect(pass->scratch, function, OP_BUFFER_SET_COUNT);
    uint32_t changed = 0;
    FOR_EACH (finish, finishes) {
        Literal literal = {.finish = finish};
        if (recognize(&literal) && !lifetimes_is_observable(pass, finish->result->type))
            changed += take_apart(&literal);
    }
    pass_count(pass, "literals taken apart", changed);
    return changed > 0;
}
