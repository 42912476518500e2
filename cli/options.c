/* options.c: the table of options, and their parsing. */
#include "cli/options.h"

#include "cli/terminal.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 10, MOST_RUNS = 1000, FIRST_LONG_CODE = 256 };

typedef struct OptionInfo {
    const char *name; /* NULL if there is only a letter */
    char letter;
    const char *value; /* NULL if it takes none */
    const char *summary;
} OptionInfo;

static const OptionInfo OPTIONS[OPTION_COUNT] = {
    [OPTION_LEVEL] = {NULL, 'O', "0|2", "run only the required passes, or all of them (the default)"},
    [OPTION_DISABLE] = {"disable", 0, "PASS,...", "leave out these passes or groups"},
    [OPTION_VERIFY] = {"verify", 0, NULL, "run the IR verifier after every pass"},
    [OPTION_CHECK_LEAKS] = {"check-leaks", 0, NULL,
                            "list the objects left alive at exit, and fail if there are any"},
    [OPTION_MEMORY] = {"memory", 0, "rc|gc", "reference counts (the default) or the Boehm collector"},
    [OPTION_NO_CACHE] = {"no-cache", 0, NULL, "neither read nor write the code cache"},
    [OPTION_TIME_PHASES] = {"time-phases", 0, NULL, "show compile time by phase and pass"},
    [OPTION_CODE] = {NULL, 'e', "CODE", "take the script from this word instead of a file"},
    [OPTION_OUTPUT] = {"output", 'o', "PATH", "the file to write"},
    [OPTION_JSON] = {"json", 0, "PATH", "write the results as JSON too; - is standard output"},
    [OPTION_BY] = {"by", 0, "line|function|type", "break the counts down"},
    [OPTION_WITHOUT] = {"without", 0, "PASS,...",
                        "add a variant without these passes or groups; may be repeated"},
    [OPTION_ABLATE] = {"ablate", 0, NULL, "add a variant without each optional pass and group"},
    [OPTION_AGAINST] = {"against", 0, "swiftc", "add a variant built by swiftc -O"},
    [OPTION_RUNS] = {"runs", 0, "N", "timed runs of each variant (default 10)"},
    [OPTION_STAGE] = {"stage", 0, "raw|optimized|lowered", "how far to compile (default optimized)"},
    [OPTION_AFTER] = {"after", 0, "PASS", "print each function whenever this pass has changed it"},
    [OPTION_FUNCTION] = {"function", 0, "NAME", "print only the functions of this name"},
    [OPTION_PASSES] = {"passes", 0, "PASS,...", "the passes to run, in order"},
    [OPTION_STATISTICS] = {"statistics", 0, NULL, "end with what each pass counted"},
    [OPTION_LIBRARY] = {"library", 0, NULL, "also check and lower every body in the standard library"},
    [OPTION_HELP] = {"help", 'h', NULL, "show this help"},
    [OPTION_VERSION] = {"version", 0, NULL, "show the version"},
};

static const char *spelling(Arena *arena, const OptionInfo *info) {
    return info->name ? arena_format(arena, "--%s", info->name) : arena_format(arena, "-%c", info->letter);
}

void options_print_help(FILE *stream, OptionSet allowed) {
    Arena arena = {0};
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *info = &OPTIONS[id];
        if (!(allowed >> id & 1))
            continue;
        const char *letter = info->letter && info->name ? arena_format(&arena, "-%c, ", info->letter) : "";
        const char *joiner = !info->value || id == OPTION_LEVEL ? "" : info->name ? "=" : " ";
        const char *form = arena_format(&arena, "%s%s%s%s", letter, spelling(&arena, info), joiner,
                                        info->value ? info->value : "");
        fprintf(stream, "  %-30s %s\n", form, info->summary);
    }
    arena_free(&arena);
}

/* ---- Values ---- */

/* The position of `value` among the alternatives that the option's help lists. */
static int choose(Arena *arena, OptionId id, const char *value) {
    char *choices = arena_format(arena, "%s", OPTIONS[id].value);
    for (int index = 0; choices; index++)
        if (strcmp(strsep(&choices, "|"), value) == 0)
            return index;
    fail_usage("%s takes %s, not '%s'", spelling(arena, &OPTIONS[id]), OPTIONS[id].value, value);
}

/* -O alone and -Onone are how swiftc spells the two levels. */
static bool is_level_zero(Arena *arena, const char *value) {
    return value && (strcmp(value, "none") == 0 || choose(arena, OPTION_LEVEL, value) == 0);
}

static PassSet find_passes(const char *name) {
    PassSet passes = optimizer_passes_named(name);
    if (!passes)
        fail_usage("there is no pass or group named '%s'; 'apus passes' lists them", name);
    return passes;
}

PassSet options_optional_passes(Arena *arena, const char *list) {
    PassSet passes = 0;
    for (char *rest = arena_format(arena, "%s", list); rest;) {
        const char *name = strsep(&rest, ",");
        PassSet named = find_passes(name) & optimizer_optional_passes();
        if (!named)
            fail_usage("'%s' is a required pass and cannot be turned off", name);
        passes |= named;
    }
    return passes;
}

WordList options_pass_groups(Arena *arena) {
    WordList groups = {0};
    PassSet listed = 0;
    for (uint32_t i = 0; i < optimizer_pass_count(); i++) {
        const char *group = optimizer_pass(i)->group;
        if (group && !(listed >> i & 1)) {
            VECTOR_PUSH(arena, &groups, group);
            listed |= optimizer_passes_named(group);
        }
    }
    return groups;
}

static void add_passes(Options *options, const char *list) {
    for (char *rest = arena_format(options->arena, "%s", list); rest && *rest;) {
        PassSet named = find_passes(strsep(&rest, ","));
        for (uint32_t pass = 0; pass < optimizer_pass_count(); pass++)
            if (named >> pass & 1)
                VECTOR_PUSH(options->arena, &options->passes, pass);
    }
}

static uint32_t parse_runs(const char *value) {
    char *end = NULL;
    long runs = strtol(value, &end, 10);
    if (*end || runs < 1 || runs > MOST_RUNS)
        fail_usage("--runs takes a number from 1 to %d, not '%s'", MOST_RUNS, value);
    return (uint32_t)runs;
}

static void apply(Options *options, OptionId id, const char *value) {
    static const Stage STAGES[] = {STAGE_RAW, STAGE_OPTIMIZED, STAGE_LOWERED};
    Arena *arena = options->arena;
    Settings *settings = &options->settings;
    switch (id) {
    case OPTION_LEVEL: settings->is_unoptimized = is_level_zero(arena, value); break;
    case OPTION_DISABLE: settings->disabled |= options_optional_passes(arena, value); break;
    case OPTION_VERIFY: settings->verifies = true; break;
    case OPTION_CHECK_LEAKS: settings->checks_leaks = true; break;
    case OPTION_MEMORY: settings->collects_garbage = choose(arena, id, value) == 1; break;
    case OPTION_NO_CACHE: settings->skips_cache = true; break;
    case OPTION_TIME_PHASES: settings->times_phases = true; break;
    case OPTION_CODE:
        options->code = options->code ? arena_format(arena, "%s\n%s", options->code, value) : value;
        break;
    case OPTION_OUTPUT: options->output_path = value; break;
    case OPTION_JSON: options->json_path = value; break;
    case OPTION_BY: options->grouping = GROUP_BY_LINE + choose(arena, id, value); break;
    case OPTION_WITHOUT: VECTOR_PUSH(arena, &options->without, value); break;
    case OPTION_ABLATE: options->ablates = true; break;
    case OPTION_AGAINST: options->compares_swiftc = choose(arena, id, value) == 0; break;
    case OPTION_RUNS: options->runs = parse_runs(value); break;
    case OPTION_STAGE: options->stage = STAGES[choose(arena, id, value)]; break;
    case OPTION_AFTER: options->after |= find_passes(value); break;
    case OPTION_FUNCTION: options->function = value; break;
    case OPTION_PASSES: add_passes(options, value); break;
    case OPTION_STATISTICS: options->shows_statistics = true; break;
    case OPTION_LIBRARY: options->checks_library = true; break;
    case OPTION_HELP: options->wants_help = true; break;
    case OPTION_VERSION: options->wants_version = true; break;
    case OPTION_COUNT: break;
    }
}

/* ---- Parsing ---- */

typedef struct GetoptTables {
    char letters[2 * OPTION_COUNT + 3];
    struct option names[OPTION_COUNT + 1];
} GetoptTables;

static int code_of(OptionId id) {
    return OPTIONS[id].letter ? OPTIONS[id].letter : FIRST_LONG_CODE + (int)id;
}

static OptionId find_option(int code) {
    OptionId id = 0;
    while (id < OPTION_COUNT && code_of(id) != code)
        id++;
    return id;
}

static GetoptTables make_tables(bool stops_at_operand) {
    GetoptTables tables = {0};
    char *letter = stpcpy(tables.letters, stops_at_operand ? "+:" : ":");
    struct option *name = tables.names;
    for (OptionId id = 0; id < OPTION_COUNT; id++) {
        const OptionInfo *info = &OPTIONS[id];
        if (info->letter)
            *letter++ = info->letter;
        if (info->letter && info->value)
            letter = stpcpy(letter, id == OPTION_LEVEL ? "::" : ":");
        if (info->name)
            *name++ =
                (struct option){info->name, info->value ? required_argument : no_argument, NULL, code_of(id)};
    }
    return tables;
}

static _Noreturn void fail_option(Arena *arena, const char *word) {
    OptionId id = find_option(optopt);
    if (id == OPTION_COUNT)
        fail_usage("unknown option '%s'; see 'apus --help'",
                   optopt ? arena_format(arena, "-%c", optopt) : word);
    const OptionInfo *info = &OPTIONS[id];
    if (info->value)
        fail_usage("%s needs a value: %s", spelling(arena, info), info->value);
    fail_usage("%s takes no value", spelling(arena, info));
}

Options options_parse(Arena *arena, int word_count, char **words, OptionSet allowed, bool stops_at_operand) {
    Options options = {.arena = arena, .runs = DEFAULT_RUNS, .stage = STAGE_OPTIMIZED};
    GetoptTables tables = make_tables(stops_at_operand);
    for (int code = 0; (code = getopt_long(word_count, words, tables.letters, tables.names, NULL)) != -1;) {
        OptionId id = find_option(code);
        if (id == OPTION_COUNT)
            fail_option(arena, words[optind - 1]);
        if (!(allowed >> id & 1))
            fail_usage("%s does not apply to this command", spelling(arena, &OPTIONS[id]));
        apply(&options, id, optarg);
    }
    options.operand_count = word_count - optind;
    options.operands = words + optind;
    return options;
}
