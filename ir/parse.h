/* parse.h: reads the text form of the IR, which docs/ir.md describes. */
#pragma once

#include "ir/module.h"

/* Fills a new module from one of its source files. False after an error, which is in the module's log.
 * Only the syntax and the names are checked; `ir_verify` checks the rest. */
bool ir_parse_module(Module *module, const SourceFile *file);
