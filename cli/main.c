/* main.c: the table of commands, and the choice among them. */
#include "cli/commands.h"
#include "cli/terminal.h"
#include "jit/jit.h"

#include <string.h>
#include <unistd.h>

enum {
    OPTIMIZER_OPTIONS = OPTION_BIT(LEVEL) | OPTION_BIT(DISABLE) | OPTION_BIT(VERIFY) |
                        OPTION_BIT(TIME_PHASES) | OPTION_BIT(CODE) | OPTION_BIT(NO_CACHE),
    CODE_OPTIONS = OPTIMIZER_OPTIONS | OPTION_BIT(CHECK_LEAKS) | OPTION_BIT(MEMORY),
    BENCH_OPTIONS = OPTIMIZER_OPTIONS | OPTION_BIT(MEMORY) | OPTION_BIT(WITHOUT) | OPTION_BIT(ABLATE) |
                    OPTION_BIT(AGAINST) | OPTION_BIT(RUNS),
    /* For a command that passes the words after its script on to it. */
    ANY_NUMBER = -1,
};

typedef struct Command {
    const char *name;
    ExitStatus (*run)(const Options *options);
    OptionSet options;
    int most_operands;
    const char *operands;
    const char *summary;
} Command;

/* The first is the default. */
static const Command COMMANDS[] = {
    {"run", command_run, CODE_OPTIONS | OPTION_BIT(VERSION), ANY_NUMBER, "FILE [ARG...]",
     "Compile and run a script"},
    {"check", command_check, OPTIMIZER_OPTIONS | OPTION_BIT(LIBRARY), 1, "FILE",
     "Report a script's mistakes without running it"},
    {"stats", command_stats, CODE_OPTIONS | OPTION_BIT(JSON) | OPTION_BIT(BY), ANY_NUMBER, "FILE [ARG...]",
     "Run a script and count its retains, allocations and indirect calls"},
    {"bench", command_bench, BENCH_OPTIONS | OPTION_BIT(JSON), ANY_NUMBER, "FILE [ARG...]",
     "Time a script with and without some passes (by default, 'closures')"},
    {"explain", command_explain, OPTIMIZER_OPTIONS | OPTION_BIT(JSON), 1, "FILE",
     "Say what became of each closure and each retain, and why"},
    {"report", command_report, BENCH_OPTIONS | OPTION_BIT(OUTPUT), ANY_NUMBER, "-o PATH FILE [ARG...]",
     "Write one HTML page with the times, counts, remarks and IR"},
    {"ir", command_ir,
     OPTIMIZER_OPTIONS | OPTION_BIT(STAGE) | OPTION_BIT(AFTER) | OPTION_BIT(FUNCTION) |
         OPTION_BIT(STATISTICS),
     1, "FILE", "Print a script's IR"},
    {"opt", command_opt,
     OPTION_BIT(PASSES) | OPTION_BIT(VERIFY) | OPTION_BIT(TIME_PHASES) | OPTION_BIT(FUNCTION) |
         OPTION_BIT(STATISTICS),
     1, "FILE.air", "Read textual IR, run passes on it and print it"},
    {"passes", command_passes, 0, 0, "", "List the passes and their groups"},
    {"build", command_build, CODE_OPTIONS | OPTION_BIT(OUTPUT), 1, "-o PATH FILE",
     "Write a standalone executable"},
    {"cache", command_cache, 0, 1, "[clear]", "Show or empty the code cache"},
    {NULL, NULL, 0, 0, NULL, NULL},
};

static const Command *find_command(const char *name) {
    for (const Command *command = COMMANDS; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

static void print_overview(FILE *stream) {
    fputs("Apus compiles and runs scripts written in a subset of Swift.\n\n"
          "Usage: apus [COMMAND] [OPTION...] FILE [ARG...]\n\n"
          "FILE may be - for standard input. The words after it belong to the script.\n\n"
          "Commands:\n",
          stream);
    for (const Command *command = COMMANDS; command->name; command++)
        fprintf(stream, "  %-8s %s\n", command->name, command->summary);
    fputs("\nOptions of run, the default command:\n", stream);
    options_print_help(stream, COMMANDS[0].options | OPTION_BIT(HELP));
    fputs("\n'apus COMMAND --help' lists the options of the others.\n", stream);
}

static void print_help(const Command *command) {
    printf("%s.\n\nUsage: apus %s%s%s%s\n\nOptions:\n", command->summary, command->name,
           command->options ? " [OPTION...]" : "", *command->operands ? " " : "", command->operands);
    options_print_help(stdout, command->options | OPTION_BIT(HELP));
}

static bool is_unknown_word(const char *word) {
    return !strpbrk(word, "./-") && access(word, F_OK) != 0;
}

static ExitStatus dispatch(Arena *arena, int word_count, char **words) {
    const Command *named = find_command(words[1]);
    const Command *command = named ? named : &COMMANDS[0];
    int skipped = named != NULL;
    Options options =
        options_parse(arena, word_count - skipped, words + skipped, command->options | OPTION_BIT(HELP),
                      command->most_operands == ANY_NUMBER);
    int most_operands = command->most_operands - (options.code != NULL);
    if (options.wants_help && named)
        print_help(command);
    else if (options.wants_help)
        print_overview(stdout);
    else if (options.wants_version)
        puts("apus " APUS_VERSION);
    else if (command->most_operands != ANY_NUMBER && options.operand_count > most_operands)
        fail_usage("unexpected '%s'; see 'apus %s --help'", options.operands[most_operands], command->name);
    else if (!named && !options.code && options.operand_count && is_unknown_word(options.operands[0]))
        fail_usage("'%s' is neither a command nor a file; see 'apus --help'", options.operands[0]);
    else if ((command->options & OPTION_BIT(OUTPUT)) && !options.output_path)
        fail_usage("'%s' needs -o PATH", command->name);
    else
        return command->run(&options);
    return EXIT_OK;
}

int main(int word_count, char **words) {
    JitImage own_image;
    if (jit_find_own_image(&own_image))
        jit_run(own_image, &(ApusRunOptions){.argument_count = word_count, .arguments = words});
    if (word_count < 2) {
        print_overview(stderr);
        return EXIT_USAGE;
    }
    /* `apus help [COMMAND]` is another way to write `apus [COMMAND] --help`. */
    if (strcmp(words[1], "help") == 0 && word_count <= 3) {
        words[1] = words[word_count - 1];
        words[word_count - 1] = "--help";
    }
    Arena arena = {0};
    ExitStatus status = dispatch(&arena, word_count, words);
    output_close(stdout, "to standard output");
    arena_free(&arena);
    return (int)status;
}
