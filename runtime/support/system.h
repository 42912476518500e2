/* system.h: files, the environment and the clock. */
#pragma once

#include "runtime/support/string.h"

/* These give 0, or an error number. `*contents` must own nothing; text that is not UTF-8 gives EILSEQ. */
int64_t apus_file_read(ApusString path, ApusString *contents);
int64_t apus_file_write(ApusString path, ApusString contents);
int64_t apus_file_remove(ApusString path);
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
