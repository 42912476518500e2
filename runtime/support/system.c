/* system.c: files, the environment and the clock. */
#include "runtime/support/system.h"

#include "runtime/process.h"
#include "runtime/support/input.h"
#include "runtime/support/output.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <unistr.h>

enum { READ_SIZE = 1 << 16, NANOSECONDS = 1000000000, OPEN_DIRECTORY_LIMIT = 16 };

/* A path with a zero byte in it names no file. */
static char *path_to_c(ApusString path) {
    bool has_zero = memchr(apus_string_bytes(&path), '\0', apus_string_count(path));
    return apus_string_to_c(has_zero ? APUS_STRING_EMPTY : path);
}

static int open_path(ApusString path, int flags) {
    char *name = path_to_c(path);
    int file = open(name, flags | O_CLOEXEC, 0666);
    free(name);
    return file;
}

static int read_all(int file, ApusString *contents) {
    char chunk[READ_SIZE];
    for (ssize_t count; (count = read(file, chunk, sizeof chunk)) != 0;) {
        if (count > 0)
            apus_string_append_bytes(contents, chunk, (size_t)count);
        else if (errno != EINTR)
            return errno;
    }
    const uint8_t *bytes = (const uint8_t *)apus_string_bytes(contents);
    return !apus_string_is_plain(*contents) && u8_check(bytes, apus_string_count(*contents)) ? EILSEQ : 0;
}

int64_t apus_file_read(ApusString path, ApusString *contents) {
    *contents = APUS_STRING_EMPTY;
    int file = open_path(path, O_RDONLY);
    if (file < 0)
        return errno;
    int failure = read_all(file, contents);
    close(file);
    return failure;
}

int32_t apus_file_open(ApusString path, int64_t access) {
    static const int flags[] = {[APUS_FILE_READ] = O_RDONLY,
                                [APUS_FILE_REPLACE] = O_WRONLY | O_CREAT | O_TRUNC,
                                [APUS_FILE_UPDATE] = O_RDWR};
    int file = open_path(path, flags[access]);
    return file < 0 ? -errno : file;
}

int64_t apus_file_read_bytes(int32_t file, char *bytes, int64_t capacity) {
    if (file == STDIN_FILENO)
        return (int64_t)apus_input_bytes(bytes, (size_t)capacity);
    ssize_t count = TEMP_FAILURE_RETRY(read(file, bytes, (size_t)capacity));
    return count < 0 ? -errno : count;
}

int64_t apus_file_write_bytes(int32_t file, const ApusBuffer *bytes) {
    if (file == STDOUT_FILENO) {
        apus_output_bytes(bytes->elements, (size_t)bytes->count);
        return 0;
    }
    apus_output_flush();
    return apus_write_all(file, bytes->elements, (size_t)bytes->count) ? 0 : errno;
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(name);
}

int64_t apus_file_remove(ApusString path) {
    char *name = path_to_c(path);
    int failure = nftw(name, remove_entry, OPEN_DIRECTORY_LIMIT, FTW_DEPTH | FTW_PHYS) == 0 ? 0 : errno;
    free(name);
    return failure;
}

int64_t apus_directory_create(ApusString path) {
    char *name = path_to_c(path);
    int failure = mkdir(name, 0777) == 0 ? 0 : errno;
    free(name);
    return failure;
}

int64_t apus_file_rename(ApusString path, ApusString new_path) {
    char *name = path_to_c(path);
    char *new_name = path_to_c(new_path);
    int failure = rename(name, new_name) == 0 ? 0 : errno;
    free(name);
    free(new_name);
    return failure;
}

int64_t apus_directory_list(ApusString path, ApusString *names) {
    char *name = path_to_c(path);
    DIR *directory = opendir(name);
    int failure = errno;
    free(name);
    if (!directory)
        return failure;
    for (const struct dirent *entry; (entry = readdir(directory));) {
        if (strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0)
            continue;
        ApusString text = apus_string_from_c(entry->d_name);
        apus_string_append(names, text);
        apus_string_append_text(names, "/");
        apus_string_release(text);
    }
    closedir(directory);
    return 0;
}

bool apus_file_exists(ApusString path) {
    char *name = path_to_c(path);
    bool exists = access(name, F_OK) == 0;
    free(name);
    return exists;
}

ApusString apus_error_text(int64_t number) {
    return apus_string_from_c(strerror((int)number));
}

ApusString apus_current_directory(void) {
    char *name = getcwd(NULL, 0);
    ApusString path = apus_string_from_c(name ? name : "");
    free(name);
    return path;
}

ApusString apus_argument_string(int64_t index) {
    return apus_string_from_c(apus_argument(index));
}

ApusString apus_environment_entry(int64_t index) {
    return apus_string_from_c(environ[index] ? environ[index] : "");
}

int64_t apus_clock_nanoseconds(bool is_monotonic) {
    struct timespec now;
    clock_gettime(is_monotonic ? CLOCK_MONOTONIC : CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * NANOSECONDS + now.tv_nsec;
}

void apus_sleep(double seconds) {
    apus_output_flush_terminal();
    double whole, fraction = modf(fmin(fmax(seconds, 0), INT32_MAX), &whole);
    struct timespec left = {(time_t)whole, (long)(fraction * NANOSECONDS)};
    while (nanosleep(&left, &left) != 0 && errno == EINTR)
        continue;
}

ApusString apus_format_date(double seconds_since_1970) {
    time_t moment = llrint(floor(seconds_since_1970));
    struct tm parts;
    char text[64];
    if (!gmtime_r(&moment, &parts))
        return apus_string_from_c("<description unavailable>");
    return apus_string_make(text, strftime(text, sizeof text, "%4Y-%m-%d %H:%M:%S +0000", &parts));
}
