/* key.c: names a compiled script by everything that went into it. */
#include "jit/jit.h"

#include "jit/toolchain.h"

#include <inttypes.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>

#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

static void add_bytes(XXH3_state_t *hash, const void *bytes, size_t length) {
    XXH3_128bits_update(hash, &length, sizeof length);
    XXH3_128bits_update(hash, bytes, length);
}

/* The program's notes hold its build id. It is the first object, so the walk stops there. */
static int add_build_notes(struct dl_phdr_info *object, size_t size, void *hash) {
    (void)size;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum;
         segment++)
        if (segment->p_type == PT_NOTE)
            add_bytes(hash, (const void *)(object->dlpi_addr + segment->p_vaddr), segment->p_memsz);
    return 1;
}

/* An upgrade replaces the file. */
static void add_gcc_library(XXH3_state_t *hash) {
    struct stat status = {0};
    stat(APUS_GCC_LIBRARY, &status);
    int64_t identity[] = {status.st_size, status.st_mtime};
    add_bytes(hash, identity, sizeof identity);
}

JitKey jit_key(Text source, const char *path, uint64_t variant, JitOptions options) {
    XXH3_state_t hash;
    XXH3_128bits_reset(&hash);
    add_bytes(&hash, source.bytes, source.length);
    add_bytes(&hash, path, strlen(path));
    add_bytes(&hash, &variant, sizeof variant);
    add_bytes(&hash, &options, sizeof options);
    add_bytes(&hash, toolchain_processor_option(), strlen(toolchain_processor_option()));
    dl_iterate_phdr(add_build_notes, &hash);
    add_gcc_library(&hash);
    XXH128_hash_t digest = XXH3_128bits_digest(&hash);
    JitKey key;
    snprintf(key.digits, sizeof key.digits, "%016" PRIx64 "%016" PRIx64, digest.high64, digest.low64);
    return key;
}
