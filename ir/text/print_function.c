/* print_function.c: writes functions and their instructions. Values and blocks are numbered in order. */
#include "ir/builder.h"
#include "ir/print.h"
#include "ir/text/printer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Numbers are stored plus one, so that what is no longer in the function shows as such. */
static void number_function(Printer *printer, const Function *function) {
    printer->scope = function->signature;
    printer->value_numbers = ARENA_ARRAY(&printer->arena, uint32_t, function->value_count);
    printer->block_numbers = ARENA_ARRAY(&printer->arena, uint32_t, function->block_count);
    uint32_t value_count = 0;
    uint32_t block_count = 0;
    FOR_BLOCKS (block, function) {
        printer->block_numbers[block->id] = ++block_count;
        FOR_EACH (argument, block->arguments)
            printer->value_numbers[argument->id] = ++value_count;
        FOR_INSTS (inst, block)
            if (inst->result)
                printer->value_numbers[inst->result->id] = ++value_count;
    }
}

static void print_value(Printer *printer, const Function *function, const Value *value) {
    const Block *block = value ? ir_value_block(value) : NULL;
    if (block && block->function == function && printer->value_numbers[value->id])
        printer_write(printer, "%%%u", printer->value_numbers[value->id] - 1);
    else
        printer_write(printer, "%%undefined");
}

static void print_block_name(Printer *printer, const Block *block) {
    if (block->function)
        printer_write(printer, "bb%u", printer->block_numbers[block->id] - 1);
    else
        printer_write(printer, "erased");
}

static void print_owned_type(Printer *printer, const Value *value, bool shows_ownership) {
    if (shows_ownership && value->type->kind == TYPE_ADDRESS && value->ownership != OWNERSHIP_NONE) {
        printer_write(printer, "@%s ", spelled_indirect_ownerships[value->ownership]);
        printer_type(printer, value->type->base);
        return;
    }
    if (shows_ownership)
        printer_write(printer, "@%s ", spelled_ownerships[value->ownership]);
    printer_type(printer, value->type);
}

static void print_operands(Printer *printer, const Inst *inst, uint32_t first) {
    for (uint32_t i = first; i < inst->operand_count; i++) {
        printer_write(printer, "%s", i > first ? ", " : "");
        print_value(printer, inst->block->function, ir_operand(inst, i));
    }
}

void printer_function_name(Printer *printer, Function *function) {
    if (map_add(&printer->arena, &printer->mentioned, function))
        VECTOR_PUSH(&printer->arena, &printer->functions, function);
    printer_symbol(printer, function->name);
}

void printer_method_name(Printer *printer, Method *method) {
    if (map_add(&printer->arena, &printer->mentioned, method))
        VECTOR_PUSH(&printer->arena, &printer->methods, method);
    printer_symbol(printer, method->name);
}

static void print_call(Printer *printer, const Inst *inst) {
    CalleeKind kind = ir_is_call(inst) ? inst->callee : CALLEE_DIRECT;
    printer_write(printer, " ");
    if (kind != CALLEE_DIRECT && kind != CALLEE_CLOSURE)
        printer_write(printer, "%s ", spelled_callee_kinds[kind]);
    if (kind == CALLEE_OPEN)
        printer_write(printer, "%u ", inst->index);
    if (kind == CALLEE_CLOSURE)
        print_value(printer, inst->block->function, inst->operand_count ? ir_operand(inst, 0) : NULL);
    else if (kind == CALLEE_WITNESS || kind == CALLEE_CLASS)
        printer_method_name(printer, inst->method);
    else
        printer_function_name(printer, inst->function);
    printer_type_arguments(printer, inst->substitutions);
    printer_write(printer, "(");
    print_operands(printer, inst, kind == CALLEE_CLOSURE);
    printer_write(printer, ")");
}

static void print_real(Printer *printer, double real) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, real);
        if (strtod(text, NULL) == real)
            break;
    }
    printer_write(printer, "%s", text);
}

static void print_immediate(Printer *printer, const Inst *inst) {
    ImmediateKind kind = opcode_info(inst->opcode)->immediate;
    if (kind == IMMEDIATE_NONE || kind == IMMEDIATE_CASES)
        return;
    printer_write(printer, inst->operand_count ? ", " : " ");
    switch (kind) {
    case IMMEDIATE_INTEGER: printer_write(printer, "%" PRId64, inst->integer); break;
    case IMMEDIATE_REAL: print_real(printer, inst->real); break;
    case IMMEDIATE_TEXT: printer_text(printer, inst->text); break;
    case IMMEDIATE_INDEX: printer_write(printer, "%u", inst->index); break;
    case IMMEDIATE_TYPES: printer_type_arguments(printer, inst->substitutions); break;
    case IMMEDIATE_GLOBAL:
        if (map_add(&printer->arena, &printer->mentioned, inst->global))
            VECTOR_PUSH(&printer->arena, &printer->globals, inst->global);
        printer_symbol(printer, inst->global->name);
        break;
    default:
        printer_function_name(printer, inst->function);
        printer_type_arguments(printer, inst->substitutions);
        if (kind == IMMEDIATE_CAPTURE)
            printer_write(printer, ", %u", inst->index);
    }
}

static void print_branch(Printer *printer, const Inst *inst) {
    printer_write(printer, " ");
    print_block_name(printer, inst->successors[0]);
    if (inst->operand_count) {
        printer_write(printer, "(");
        print_operands(printer, inst, 0);
        printer_write(printer, ")");
    }
}

static void print_successors(Printer *printer, const Inst *inst) {
    bool has_cases = opcode_info(inst->opcode)->immediate == IMMEDIATE_CASES;
    for (uint32_t i = 0; i < inst->successor_count; i++) {
        printer_write(printer, ", ");
        if (has_cases && i < inst->case_count)
            printer_write(printer, "%" PRId64 ": ", inst->cases[i]);
        print_block_name(printer, inst->successors[i]);
    }
}

static void print_inst(Printer *printer, const Inst *inst) {
    const Function *function = inst->block->function;
    if (inst->result) {
        print_value(printer, function, inst->result);
        printer_write(printer, " = ");
    }
    printer_write(printer, "%s", opcode_info(inst->opcode)->spelling);
    uint32_t count = 0;
    printer_flags(printer, &count, spelled_inst_flags, inst->flags);
    printer_end_attributes(printer, count);
    if (inst->opcode == OP_BR && inst->successor_count) {
        print_branch(printer, inst);
        return;
    }
    if (ir_is_call(inst) || inst->opcode == OP_PARTIAL_APPLY) {
        print_call(printer, inst);
    } else {
        printer_write(printer, "%s", inst->operand_count ? " " : "");
        print_operands(printer, inst, 0);
        print_immediate(printer, inst);
    }
    print_successors(printer, inst);
    if (inst->result) {
        bool has_ownership = function->form == FORM_OWNERSHIP || function->form == FORM_ADDRESS;
        printer_write(printer, " : ");
        print_owned_type(printer, inst->result,
                         has_ownership &&
                             inst->result->ownership != ir_result_ownership(inst, inst->result->type));
    }
}

static void print_arguments(Printer *printer, ValueList arguments, uint32_t first, bool shows_ownership) {
    printer_write(printer, "(");
    FOR_EACH (argument, arguments) {
        printer_write(printer, "%s%%%u: ", argument_index ? ", " : "", first + argument_index);
        print_owned_type(printer, argument, shows_ownership && argument->ownership != OWNERSHIP_NONE);
    }
    printer_write(printer, ")");
}

static void print_block(Printer *printer, const Block *block) {
    print_block_name(printer, block);
    if (block != block->function->entry && block->arguments.count)
        print_arguments(printer, block->arguments, printer->value_numbers[block->arguments.items[0]->id] - 1,
                        block->function->form != FORM_VALUE);
    printer_write(printer, ":\n");
    FOR_INSTS (inst, block) {
        printer_write(printer, "  ");
        print_inst(printer, inst);
        printer_write(printer, "\n");
    }
}

static void print_named_attribute(Printer *printer, uint32_t *count, const char *word, Name name) {
    if (!name)
        return;
    printer_attribute(printer, count, word);
    printer_write(printer, " ");
    printer_text(printer, (Text){name, strlen(name)});
}

void printer_function(Printer *printer, const Function *function, bool with_body) {
    printer_write(printer, "func ");
    printer_symbol(printer, function->name);
    printer_signature(printer, function->signature);
    print_arguments(printer, function->parameters, 0, true);
    printer_write(printer, " -> ");
    printer_type(printer, function->result);
    uint32_t count = 0;
    if (function->form != FORM_VALUE)
        printer_attribute(printer, &count, spelled_forms[function->form]);
    printer_flags(printer, &count, spelled_function_flags, function->flags);
    print_named_attribute(printer, &count, "runtime", function->runtime_name);
    print_named_attribute(printer, &count, "semantics", function->semantics);
    printer_end_attributes(printer, count);
    if (with_body && function->entry) {
        number_function(printer, function);
        printer_write(printer, " {\n");
        FOR_BLOCKS (block, function)
            print_block(printer, block);
        printer_write(printer, "}");
    }
    printer_write(printer, "\n");
}

void ir_print_function(FILE *stream, const Function *function) {
    Printer printer = {.stream = stream, .module = function->module};
    printer_function(&printer, function, true);
    arena_free(&printer.arena);
}

void ir_print_inst(FILE *stream, const Inst *inst) {
    Printer printer = {.stream = stream, .module = inst->block->function->module};
    number_function(&printer, inst->block->function);
    print_inst(&printer, inst);
    arena_free(&printer.arena);
}
