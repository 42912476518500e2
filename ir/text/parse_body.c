/* parse_body.c: reads the blocks and instructions of one function. */
#include "ir/analysis/flow.h"
#include "ir/builder.h"
#include "ir/text/reader.h"

#include <stdlib.h>

typedef struct Body {
    Reader *reader;
    Function *function;
    Builder builder;
    Map values;
    Map blocks;
    VECTOR(const IrToken *) early_uses; /* of names that were not defined yet */
    Map follows_operand;                /* forwarding instructions with no ownership written */
} Body;

/* A value that is used before its definition has a stand-in, which belongs to no block. */
static bool is_stand_in(const Value *value) {
    return !value->inst && !value->block;
}

static Value *read_value(Body *body) {
    Reader *reader = body->reader;
    const IrToken *token = reader_take(reader, IR_TOKEN_VALUE, "a value");
    Value *value = map_get(&body->values, token->text);
    if (!value) {
        value = ir_new_value(body->function, type_void(reader->types), OWNERSHIP_NONE);
        map_put(reader->arena, &body->values, token->text, value);
        VECTOR_PUSH(reader->arena, &body->early_uses, token);
    }
    return value;
}

static void define_value(Body *body, const IrToken *name, Value *value) {
    Value *earlier = map_get(&body->values, name->text);
    if (earlier && !is_stand_in(earlier))
        reader_fail(body->reader, name, "'%%%s' is defined twice", name->text);
    if (earlier)
        ir_replace_uses(earlier, value);
    map_put(body->reader->arena, &body->values, name->text, value);
}

static Block *read_block_name(Body *body) {
    const IrToken *token = reader_take(body->reader, IR_TOKEN_WORD, "a block");
    Block *block = map_get(&body->blocks, token->text);
    if (!block)
        reader_fail(body->reader, token, "there is no block named '%s'", token->text);
    return block;
}

static void read_arguments(Body *body, ValueList *operands) {
    for (uint32_t count = 0; reader_list(body->reader, "(", ")", &count);)
        VECTOR_PUSH(body->reader->arena, operands, read_value(body));
}

static void read_call(Body *body, Inst *inst, ValueList *operands) {
    Reader *reader = body->reader;
    IrTokenKind first = reader_peek(reader, 0)->kind;
    if (ir_is_call(inst) && first == IR_TOKEN_WORD)
        inst->callee = (CalleeKind)reader_choice(reader, spelled_callee_kinds, "a kind of callee");
    else if (ir_is_call(inst) && first == IR_TOKEN_VALUE)
        inst->callee = CALLEE_CLOSURE;
    if (inst->callee == CALLEE_OPEN)
        inst->index = reader_index(reader);
    if (inst->callee == CALLEE_CLOSURE)
        VECTOR_PUSH(reader->arena, operands, read_value(body));
    else if (inst->callee == CALLEE_WITNESS || inst->callee == CALLEE_CLASS)
        inst->method = reader_symbol(reader, &reader->methods, "method");
    else
        inst->function = reader_symbol(reader, &reader->functions, "function");
    inst->substitutions = reader_type_arguments(reader);
    read_arguments(body, operands);
}

static void read_operands(Body *body, ValueList *operands) {
    Reader *reader = body->reader;
    if (reader_peek(reader, 0)->kind != IR_TOKEN_VALUE)
        return;
    do
        VECTOR_PUSH(reader->arena, operands, read_value(body));
    while (reader_peek(reader, 1)->kind == IR_TOKEN_VALUE && reader_accept(reader, ","));
}

static double read_real(Reader *reader) {
    bool is_word = reader_peek(reader, 0)->kind == IR_TOKEN_WORD;
    const IrToken *token = reader_take(reader, is_word ? IR_TOKEN_WORD : IR_TOKEN_NUMBER, "a number");
    char *end;
    double real = strtod(token->text, &end);
    if (*end)
        reader_fail(reader, token, "expected a number");
    return real;
}

static void read_immediate(Reader *reader, Inst *inst, bool follows_operands) {
    ImmediateKind kind = opcode_info(inst->opcode)->immediate;
    if (kind == IMMEDIATE_NONE || kind == IMMEDIATE_CASES)
        return;
    if (follows_operands)
        reader_expect(reader, ",");
    switch (kind) {
    case IMMEDIATE_INTEGER: inst->integer = reader_integer(reader); break;
    case IMMEDIATE_REAL: inst->real = read_real(reader); break;
    case IMMEDIATE_INDEX: inst->index = reader_index(reader); break;
    case IMMEDIATE_TYPES: inst->substitutions = reader_type_arguments(reader); break;
    case IMMEDIATE_GLOBAL: inst->global = reader_symbol(reader, &reader->globals, "global"); break;
    case IMMEDIATE_TEXT: {
        const IrToken *token = reader_take(reader, IR_TOKEN_STRING, "a text in quotes");
        inst->text = (Text){token->text, token->length};
        break;
    }
    default:
        inst->function = reader_symbol(reader, &reader->functions, "function");
        inst->substitutions = reader_type_arguments(reader);
        if (kind == IMMEDIATE_CAPTURE) {
            reader_expect(reader, ",");
            inst->index = reader_index(reader);
        }
    }
}

static void read_successors(Body *body, Inst *inst, BlockList *successors) {
    Reader *reader = body->reader;
    bool has_cases = opcode_info(inst->opcode)->immediate == IMMEDIATE_CASES;
    VECTOR(int64_t) cases = {0};
    while (reader_accept(reader, ",")) {
        if (has_cases && cases.count == successors->count &&
            reader_peek(reader, 0)->kind == IR_TOKEN_NUMBER) {
            VECTOR_PUSH(reader->arena, &cases, reader_integer(reader));
            reader_expect(reader, ":");
        }
        VECTOR_PUSH(reader->arena, successors, read_block_name(body));
    }
    if (has_cases) {
        inst->cases = cases.items;
        inst->case_count = cases.count;
    }
}

static void read_result(Body *body, Inst *inst, const IrToken *name) {
    Reader *reader = body->reader;
    reader_expect(reader, ":");
    bool is_written = reader_peek(reader, 0)->kind == IR_TOKEN_SYMBOL;
    Ownership ownership = OWNERSHIP_NONE;
    const Type *type = reader_owned_type(reader, &ownership);
    inst->result =
        ir_new_value(body->function, type, is_written ? ownership : ir_result_ownership(inst, type));
    inst->result->inst = inst;
    if (!is_written && opcode_info(inst->opcode)->result == RESULT_FORWARDS)
        map_add(reader->arena, &body->follows_operand, inst);
    define_value(body, name, inst->result);
}

static void read_inst(Body *body) {
    Reader *reader = body->reader;
    const IrToken *name = NULL;
    if (reader_peek(reader, 0)->kind == IR_TOKEN_VALUE) {
        name = reader_take(reader, IR_TOKEN_VALUE, "a value");
        reader_expect(reader, "=");
    }
    const IrToken *word = reader_take(reader, IR_TOKEN_WORD, "an instruction");
    Opcode opcode = opcode_named(word->text);
    if (opcode == OPCODE_COUNT)
        reader_fail(reader, word, "there is no instruction named '%s'", word->text);
    body->builder.site = module_site(reader->module, word->span, body->function->source_name, NULL);
    Inst *inst = build(&body->builder, opcode, NULL, NO_VALUES);
    inst->flags = reader_flags(reader, spelled_inst_flags);
    ValueList operands = {0};
    BlockList successors = {0};
    if (opcode == OP_BR) {
        VECTOR_PUSH(reader->arena, &successors, read_block_name(body));
        read_arguments(body, &operands);
    } else if (ir_is_call(inst) || opcode == OP_PARTIAL_APPLY) {
        read_call(body, inst, &operands);
    } else {
        read_operands(body, &operands);
        read_immediate(reader, inst, operands.count > 0);
    }
    read_successors(body, inst, &successors);
    ir_set_operands(inst, operands);
    ir_set_successors(inst, successors);
    if (name)
        read_result(body, inst, name);
}

static void read_label(Body *body) {
    Reader *reader = body->reader;
    Block *block = read_block_name(body);
    body->builder = builder_at_end(block, NULL);
    for (uint32_t count = 0; block != body->function->entry && reader_list(reader, "(", ")", &count);) {
        const IrToken *name = reader_take(reader, IR_TOKEN_VALUE, "a value");
        reader_expect(reader, ":");
        Ownership ownership = OWNERSHIP_NONE;
        Value *argument = ir_add_argument(block, reader_owned_type(reader, &ownership));
        if (body->function->form != FORM_VALUE)
            argument->ownership = ownership;
        define_value(body, name, argument);
    }
    reader_expect(reader, ":");
}

static bool is_label(const Reader *reader, uint32_t ahead) {
    const IrToken *next = reader_peek(reader, ahead + 1);
    return reader_peek(reader, ahead)->kind == IR_TOKEN_WORD &&
           (reader_token_is(next, ":") || reader_token_is(next, "("));
}

static void add_blocks(Body *body) {
    Reader *reader = body->reader;
    for (uint32_t ahead = 0; reader_peek(reader, ahead)->kind != IR_TOKEN_END; ahead++) {
        if (reader_peek(reader, ahead)->kind != IR_TOKEN_NEWLINE)
            continue;
        const IrToken *first = reader_peek(reader, ahead + 1);
        if (reader_token_is(first, "}"))
            return;
        if (!is_label(reader, ahead + 1))
            continue;
        if (map_get(&body->blocks, first->text))
            reader_fail(reader, first, "'%s' is defined twice", first->text);
        map_put(reader->arena, &body->blocks, first->text, ir_add_block(body->function));
    }
}

static void finish_body(Body *body) {
    FOR_EACH (token, body->early_uses)
        if (is_stand_in(map_get(&body->values, token->text)))
            reader_fail(body->reader, token, "'%%%s' is not defined", token->text);
    BlockList order = flow_reverse_post_order(body->reader->arena, body->function);
    FOR_EACH (block, order)
        FOR_INSTS (inst, block)
            if (map_get(&body->follows_operand, inst))
                inst->result->ownership = ir_result_ownership(inst, inst->result->type);
}

void reader_body(Reader *reader, Function *function, const IrToken *const *parameter_names) {
    Body body = {.reader = reader, .function = function};
    reader->scope = function->signature;
    reader_expect(reader, "{");
    add_blocks(&body);
    FOR_EACH (parameter, function->parameters)
        define_value(&body, parameter_names[parameter_index], parameter);
    for (;;) {
        reader_take(reader, IR_TOKEN_NEWLINE, "the end of the line");
        if (reader_peek(reader, 0)->kind == IR_TOKEN_NEWLINE)
            continue;
        if (is_label(reader, 0))
            read_label(&body);
        else if (!body.builder.block)
            reader_fail(reader, reader_peek(reader, 0), "expected the label of the entry block");
        else if (reader_accept(reader, "}"))
            break;
        else
            read_inst(&body);
    }
    finish_body(&body);
}
