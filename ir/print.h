/* print.h: writes the text form of the IR, which docs/ir.md describes. */
#pragma once

#include "ir/module.h"

void ir_print_function(FILE *stream, const Function *function);
/* One instruction, with no line ending. */
void ir_print_inst(FILE *stream, const Inst *inst);
/* `functions` with every declaration they need, so that `ir_parse_module` can read it back. */
void ir_print_module(FILE *stream, const Module *module, FunctionList functions);
