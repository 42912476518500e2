/* system.h: files, the environment and the clock. */
#pragma once

#include "runtime/support/string.h"

/* These give 0, or an error number. `*contents` must own nothing; text that is not UTF-8 gives EILSEQ. */
int64_t apus_file_read(ApusString path, ApusString *contents);
int64_t apus_file_write_bytes(int32_t file, const ApusBuffer *bytes);
/* Removes a folder with all that is in it, and follows no links. */
int64_t apus_file_remove(ApusString path);

typedef enum ApusFileAccess { APUS_FILE_READ, APUS_FILE_REPLACE, APUS_FILE_UPDATE } ApusFileAccess;

/* These give a descriptor and a count, or an error number negated. The standard streams keep their buffers.
 */
int32_t apus_file_open(ApusString path, int64_t access);
int64_t apus_file_read_bytes(int32_t file, char *bytes, int64_t capacity);

int64_t apus_directory_create(ApusString path);
int64_t apus_file_rename(ApusString path, ApusString new_path);
/* Appends each name and a slash. */
int64_t apus_directory_list(ApusString path, ApusString *names);

bool apus_file_exists(ApusString path);
ApusString apus_error_text(int64_t number);
ApusString apus_current_directory(void);

ApusString apus_argument_string(int64_t index);
/* "NAME=value", or an empty string after the last. */
ApusString apus_environment_entry(int64_t index);

int64_t apus_clock_nanoseconds(bool is_monotonic);
void apus_sleep(double seconds);
/* As in "2001-01-01 00:00:00 +0000". */
ApusString apus_format_date(double seconds_since_1970);
