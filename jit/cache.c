/* cache.c: keeps compiled scripts in a folder of the user's own.
 *
 * An entry is a shared object followed by a checksum of it and of its key. It is written under another name
 * and then renamed, so it appears whole or not at all. The least recently used entries go first. */
#include "jit/cache.h"

#include "jit/image.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include <xxhash.h>

enum { BYTE_LIMIT = 256 << 20, ENTRY_LIMIT = 1000, SECONDS_BETWEEN_TOUCHES = 3600 };

static const char SUFFIX[] = ".so";

typedef struct Entry {
    const char *path;
    off_t size;
    struct timespec used;
} Entry;

typedef VECTOR(Entry) EntryList;

static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

static const char *cache_folder(Arena *arena) {
    if (variable("APUS_CACHE_DIR"))
        return variable("APUS_CACHE_DIR");
    if (variable("XDG_CACHE_HOME"))
        return arena_format(arena, "%s/apus", variable("XDG_CACHE_HOME"));
    return variable("HOME") ? arena_format(arena, "%s/.cache/apus", variable("HOME")) : NULL;
}

static bool is_private(const struct stat *status) {
    return status->st_uid == geteuid() && !(status->st_mode & (S_IWGRP | S_IWOTH));
}

/* NULL if the folder is missing, or if others could put code in it. */
static const char *entry_path(Arena *arena, const char *folder, JitKey key) {
    struct stat status;
    if (!folder || stat(folder, &status) != 0 || !is_private(&status))
        return NULL;
    return arena_format(arena, "%s/%s%s", folder, key.digits, SUFFIX);
}

static uint64_t checksum(JitKey key, const char *bytes, size_t length) {
    return XXH3_64bits_withSeed(bytes, length, XXH3_64bits(key.digits, strlen(key.digits)));
}

static bool is_sound(Arena *arena, JitKey key, int descriptor) {
    Text entry = image_read(arena, descriptor);
    uint64_t stored;
    if (entry.length <= sizeof stored)
        return false;
    memcpy(&stored, entry.bytes + entry.length - sizeof stored, sizeof stored);
    return stored == checksum(key, entry.bytes, entry.length - sizeof stored);
}

bool jit_cache_find(Arena *arena, JitKey key, JitImage *image) {
    const char *path = entry_path(arena, cache_folder(arena), key);
    int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK) : -1;
    if (descriptor < 0)
        return false;
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !is_private(&status) || !is_sound(arena, key, descriptor)) {
        close(descriptor);
        return false;
    }
    if (time(NULL) - status.st_mtime > SECONDS_BETWEEN_TOUCHES)
        futimens(descriptor, NULL);
    *image = (JitImage){descriptor, path};
    return true;
}

/* Whatever else the folder holds is left alone. */
static bool is_entry_name(const char *name) {
    size_t digit_count = strspn(name, "0123456789abcdef");
    return digit_count == sizeof(JitKey) - 1 && strncmp(name + digit_count, SUFFIX, strlen(SUFFIX)) == 0;
}

static EntryList list_entries(Arena *arena, const char *folder) {
    EntryList entries = {0};
    DIR *listing = folder ? opendir(folder) : NULL;
    if (!listing)
        return entries;
    for (struct dirent *item; (item = readdir(listing));) {
        struct stat status;
        if (is_entry_name(item->d_name) &&
            fstatat(dirfd(listing), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0)
            VECTOR_PUSH(
                arena, &entries,
                (Entry){arena_format(arena, "%s/%s", folder, item->d_name), status.st_size, status.st_mtim});
    }
    closedir(listing);
    return entries;
}

static int compare_newest_first(const void *left_item, const void *right_item) {
    struct timespec left = ((const Entry *)left_item)->used;
    struct timespec right = ((const Entry *)right_item)->used;
    if (left.tv_sec != right.tv_sec)
        return left.tv_sec > right.tv_sec ? -1 : 1;
    return (left.tv_nsec < right.tv_nsec) - (left.tv_nsec > right.tv_nsec);
}

static void evict(Arena *arena, const char *folder) {
    EntryList entries = list_entries(arena, folder);
    if (entries.count)
        qsort(entries.items, entries.count, sizeof(Entry), compare_newest_first);
    off_t total = 0;
    FOR_EACH (entry, entries) {
        total += entry.size;
        if (total > BYTE_LIMIT || entry_index >= ENTRY_LIMIT)
            unlink(entry.path);
    }
}

static void make_folders(Arena *arena, const char *folder) {
    char *path = arena_format(arena, "%s/", folder);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

const char *cache_store(Arena *arena, JitKey key, Text code) {
    const char *folder = cache_folder(arena);
    if (folder)
        make_folders(arena, folder);
    const char *path = entry_path(arena, folder, key);
    char *draft = path ? arena_format(arena, "%s.XXXXXX", path) : NULL;
    int descriptor = draft ? mkostemp(draft, O_CLOEXEC) : -1;
    if (descriptor < 0)
        return NULL;
    uint64_t sum = checksum(key, code.bytes, code.length);
    bool is_written =
        image_write(descriptor, code) && image_write(descriptor, (Text){(const char *)&sum, sizeof sum});
    if (close(descriptor) != 0 || !is_written || rename(draft, path) != 0) {
        unlink(draft);
        return NULL;
    }
    evict(arena, folder);
    return path;
}

JitCacheUsage jit_cache_usage(Arena *arena) {
    JitCacheUsage usage = {.folder = cache_folder(arena), .byte_limit = BYTE_LIMIT};
    EntryList entries = list_entries(arena, usage.folder);
    FOR_EACH (entry, entries) {
        usage.entry_count++;
        usage.byte_count += (uint64_t)entry.size;
    }
    return usage;
}

bool jit_cache_clear(Arena *arena) {
    EntryList entries = list_entries(arena, cache_folder(arena));
    FOR_EACH (entry, entries)
        if (unlink(entry.path) != 0 && errno != ENOENT)
            return false;
    return true;
}
