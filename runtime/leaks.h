/* leaks.h: the report of `--check-leaks`. */
#pragma once

#include <stdbool.h>

/* Describes the objects that are still alive, and one cycle among them. False if there are none. */
bool apus_report_leaks(void);
