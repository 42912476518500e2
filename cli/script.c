/* script.c: reads the source that a command works on. */
#include "cli/script.h"

#include "cli/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_SOURCE_MEGABYTES = 16, MOST_SOURCE_BYTES = MOST_SOURCE_MEGABYTES << 20, READ_SIZE = 16 << 10 };

static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";

static Text read_source(Arena *arena, FILE *stream, const char *path) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *buffer = open_memstream(&bytes, &length);
    char chunk[READ_SIZE];
    size_t total = 0;
    for (size_t size = 0; total <= MOST_SOURCE_BYTES && (size = fread(chunk, 1, sizeof chunk, stream)) > 0;)
        total += fwrite(chunk, 1, size, buffer);
    if (ferror(stream))
        fail_usage("cannot read '%s': %s", path, strerror(errno));
    if (total > MOST_SOURCE_BYTES)
        fail_usage("cannot read '%s': it is over the limit of %d MiB", path, MOST_SOURCE_MEGABYTES);
    output_close(buffer, "the script to memory");
    size_t mark = strncmp(bytes, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0 ? strlen(BYTE_ORDER_MARK) : 0;
    Text text = {arena_string(arena, bytes + mark, length - mark), length - mark};
    free(bytes);
    return text;
}

static void refuse_to_overwrite(FILE *stream, const char *output_path) {
    struct stat source;
    struct stat output;
    if (output_path && fstat(fileno(stream), &source) == 0 && stat(output_path, &output) == 0 &&
        S_ISREG(source.st_mode) && source.st_dev == output.st_dev && source.st_ino == output.st_ino)
        fail_usage("writing '%s' would destroy the script", output_path);
}

static Text read_file(const Options *options, const char *path) {
    FILE *stream = fopen(path, "re");
    if (!stream)
        fail_usage("cannot read '%s': %s", path, strerror(errno));
    Text text = read_source(options->arena, stream, path);
    refuse_to_overwrite(stream, options->output_path);
    refuse_to_overwrite(stream, options->json_path);
    fclose(stream);
    return text;
}

Script script_load(const Options *options) {
    Script script = {0};
    int skipped = options->code ? 0 : 1;
    if (options->code) {
        script.path = "<code>";
        script.text = (Text){options->code, strlen(options->code)};
    } else if (options->operand_count == 0) {
        fail_usage("no script was given; see 'apus --help'");
    } else if (strcmp(options->operands[0], "-") == 0) {
        script.path = "<stdin>";
        script.text = read_source(options->arena, stdin, script.path);
    } else {
        script.path = options->operands[0];
        script.text = read_file(options, script.path);
        const char *extension = strrchr(script.path, '.');
        script.is_ir = extension && strcmp(extension, ".air") == 0;
    }
    script.argument_count = options->operand_count - skipped + 1;
    script.arguments = ARENA_ARRAY(options->arena, char *, script.argument_count + 1);
    script.arguments[0] = arena_format(options->arena, "%s", script.path);
    for (int i = 1; i < script.argument_count; i++)
        script.arguments[i] = options->operands[i - 1 + skipped];
    return script;
}
