/* options.h: what the command line asks for. */
#pragma once

#include "opt/optimizer.h"

typedef enum OptionId {
    OPTION_LEVEL,
    OPTION_DISABLE,
    OPTION_VERIFY,
    OPTION_CHECK_LEAKS,
    OPTION_MEMORY,
    OPTION_NO_CACHE,
    OPTION_TIME_PHASES,
    OPTION_CODE,
    OPTION_OUTPUT,
    OPTION_JSON,
    OPTION_BY,
    OPTION_WITHOUT,
    OPTION_ABLATE,
    OPTION_AGAINST,
    OPTION_RUNS,
    OPTION_STAGE,
    OPTION_AFTER,
    OPTION_FUNCTION,
    OPTION_PASSES,
    OPTION_STATISTICS,
    OPTION_LIBRARY,
    OPTION_HELP,
    OPTION_VERSION,
    OPTION_COUNT,
} OptionId;

typedef uint32_t OptionSet;
#define OPTION_BIT(name) ((OptionSet)1 << OPTION_##name)

typedef VECTOR(const char *) WordList;

typedef enum Grouping { GROUP_BY_NOTHING, GROUP_BY_LINE, GROUP_BY_FUNCTION, GROUP_BY_TYPE } Grouping;

/* How a script is compiled. */
typedef struct Settings {
    PassSet disabled;
    bool is_unoptimized;
    bool verifies;
    bool counts;
    bool checks_leaks;
    bool collects_garbage;
    bool skips_cache;
    bool times_phases;
} Settings;

typedef struct Options {
    Arena *arena;
    Settings settings;
    const char *code;
    const char *output_path;
    const char *json_path;
    Grouping grouping;
    WordList without; /* each a list of passes, as typed */
    bool ablates;
    bool compares_swiftc;
    uint32_t runs;
    Stage stage;
    PassSet after;
    const char *function;
    VECTOR(uint32_t) passes;
    bool shows_statistics;
    bool checks_library;
    bool wants_help;
    bool wants_version;
    /* What is left. For a command that takes a script, its name comes first. */
    int operand_count;
    char **operands;
} Options;

/* `words[0]` is skipped. With `stops_at_operand`, the words after the first operand are left alone. */
Options options_parse(Arena *arena, int word_count, char **words, OptionSet allowed, bool stops_at_operand);
void options_print_help(FILE *stream, OptionSet allowed);
/* The passes in a list of passes and groups that may be turned off. */
PassSet options_optional_passes(Arena *arena, const char *list);
WordList options_pass_groups(Arena *arena);
