/* commands.h: the commands, one in each file of commands/. Each returns the exit status. */
#pragma once

#include "base/fault.h"
#include "cli/options.h"

ExitStatus command_run(const Options *options);
ExitStatus command_check(const Options *options);
ExitStatus command_stats(const Options *options);
ExitStatus command_bench(const Options *options);
ExitStatus command_explain(const Options *options);
ExitStatus command_report(const Options *options);
ExitStatus command_ir(const Options *options);
ExitStatus command_opt(const Options *options);
ExitStatus command_passes(const Options *options);
ExitStatus command_build(const Options *options);
ExitStatus command_cache(const Options *options);
