/* listing.h: IR as the `ir` and `opt` commands print it. */
#pragma once

#include "cli/compilation.h"

/* Whether `--function` chooses it. */
bool listing_includes(const Options *options, const Function *function);
/* The module, or those of `functions` that `--function` chooses. */
void listing_print(const Options *options, Compilation *compilation, FunctionList functions);
void listing_print_statistics(const Options *options, const Compilation *compilation);
