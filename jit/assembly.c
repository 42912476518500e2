/* assembly.c: with AVX, GCC copies one floating-point register to another by a merge, which takes as long as
 * an addition. A copy of the whole register takes no time.
 *
 *     vmovsd %xmm1, %xmm1, %xmm0   =>   vmovaps %xmm1, %xmm0 */
#include "jit/assembly.h"

#include "base/fault.h"
#include "jit/image.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char COPY[] = "\tvmovaps";
enum { OPERANDS = sizeof "\tvmovsd\t" - 1 };

/* The length of the first operand with its comma, if the line is a merge of a register with itself; else 0.
 */
static size_t repeated_operand(const char *line) {
    if (strncmp(line, "\tvmovsd\t%", OPERANDS + 1) != 0 && strncmp(line, "\tvmovss\t%", OPERANDS + 1) != 0)
        return 0;
    size_t length = strcspn(line + OPERANDS, " \n") + 1;
    return strncmp(line + OPERANDS, line + OPERANDS + length, length) == 0 ? length : 0;
}

/* Each line keeps its length, so the text is changed in place. */
const char *assembly_read_mended(Arena *arena, const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    Text code = image_read(arena, descriptor);
    close(descriptor);
    REQUIRE(code.length, "compiling: could not read %s; check that TMPDIR has room", path);
    char *text = arena_string(arena, code.bytes, code.length);
    for (char *line = text; (line = strstr(line, "\tvmovs")); line++) {
        size_t length = repeated_operand(line);
        if (!length)
            continue;
        memset(line, ' ', OPERANDS + length);
        memcpy(line, COPY, sizeof COPY - 1);
    }
    return text;
}
