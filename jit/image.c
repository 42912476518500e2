/* image.c: loads compiled scripts, and makes executables of them.
 *
 * An executable is a copy of this program, which holds the runtime, followed by the image and a trailer. */
#include "jit/image.h"

#include "base/fault.h"
#include "jit/jit.h"
#include "runtime/program.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define TRAILER_MARK "\177ApusScript1"

typedef struct Trailer {
    uint64_t image_size;
    char mark[16];
} Trailer;

static const char OWN_EXECUTABLE[] = "/proc/self/exe";

static Text read_range(Arena *arena, int descriptor, off_t start, size_t length) {
    char *bytes = arena_alloc(arena, length);
    for (size_t done = 0; done < length;) {
        ssize_t count = pread(descriptor, bytes + done, length - done, start + (off_t)done);
        if (count <= 0)
            return (Text){0};
        done += (size_t)count;
    }
    return (Text){bytes, length};
}

Text image_read(Arena *arena, int descriptor) {
    struct stat status;
    return fstat(descriptor, &status) == 0 ? read_range(arena, descriptor, 0, (size_t)status.st_size)
                                           : (Text){0};
}

bool image_write(int descriptor, Text bytes) {
    for (size_t done = 0; done < bytes.length;) {
        ssize_t count = write(descriptor, bytes.bytes + done, bytes.length - done);
        if (count < 0)
            return false;
        done += (size_t)count;
    }
    return true;
}

int image_in_memory(Text code) {
    int descriptor = memfd_create("apus-script", MFD_CLOEXEC);
    REQUIRE(descriptor >= 0 && image_write(descriptor, code), "loading: no memory for the code: %s",
            strerror(errno));
    return descriptor;
}

void jit_run(JitImage image, const ApusRunOptions *options) {
    /* By its path, so that gdb and perf find it. But the cache may forbid execution, or have been cleared. */
    void *library = image.path ? dlopen(image.path, RTLD_NOW) : NULL;
    if (!library) {
        Arena arena = {0};
        int descriptor =
            image.path ? image_in_memory(image_read(&arena, image.descriptor)) : image.descriptor;
        library = dlopen(arena_format(&arena, "/proc/%d/fd/%d", getpid(), descriptor), RTLD_NOW);
        arena_free(&arena);
    }
    const ApusProgram *program = library ? dlsym(library, APUS_PROGRAM_SYMBOL) : NULL;
    REQUIRE(program, "loading: %s", dlerror());
    apus_run(program, options);
}

bool jit_write_executable(JitImage image, const char *path) {
    Arena arena = {0};
    int own = open(OWN_EXECUTABLE, O_RDONLY | O_CLOEXEC);
    Text runtime = image_read(&arena, own);
    Text code = image_read(&arena, image.descriptor);
    Trailer trailer = {code.length, TRAILER_MARK};
    close(own);
    mode_t everyone = S_IRWXU | S_IRWXG | S_IRWXO;
    int output = runtime.length ? open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, everyone) : -1;
    bool is_written = output >= 0 && image_write(output, runtime) && image_write(output, code) &&
                      image_write(output, (Text){(const char *)&trailer, sizeof trailer});
    arena_free(&arena);
    return output >= 0 && close(output) == 0 && is_written;
}

bool jit_find_own_image(JitImage *image) {
    int own = open(OWN_EXECUTABLE, O_RDONLY | O_CLOEXEC);
    Trailer trailer;
    off_t end = lseek(own, -(off_t)sizeof trailer, SEEK_END);
    bool is_found = end > 0 && read(own, &trailer, sizeof trailer) == sizeof trailer &&
                    memcmp(trailer.mark, TRAILER_MARK, sizeof TRAILER_MARK) == 0;
    if (is_found) {
        Arena arena = {0};
        *image = (JitImage){.descriptor = image_in_memory(read_range(
                                &arena, own, end - (off_t)trailer.image_size, trailer.image_size))};
        arena_free(&arena);
    }
    close(own);
    return is_found;
}
