/* passes.c: `apus passes` lists the passes and their groups. */
#include "cli/commands.h"

static void print_group(const char *group) {
    const char *separator = "";
    printf("  %-24s ", group);
    for (uint32_t i = 0; i < optimizer_pass_count(); i++) {
        if (optimizer_passes_named(group) >> i & 1) {
            printf("%s%s", separator, optimizer_pass(i)->name);
            separator = ", ";
        }
    }
    putchar('\n');
}

ExitStatus command_passes(const Options *options) {
    puts("Passes:");
    for (uint32_t i = 0; i < optimizer_pass_count(); i++) {
        const PassInfo *pass = optimizer_pass(i);
        printf("  %-24s %s%s\n", pass->name, pass->summary, pass->is_required ? " (required)" : "");
    }
    puts("\nGroups:");
    WordList groups = options_pass_groups(options->arena);
    FOR_EACH (group, groups)
        print_group(group);
    return EXIT_OK;
}
