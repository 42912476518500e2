/* collector.h: the Boehm collector, for `--memory=gc`. The build may leave it out. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

bool apus_has_collector(void);
void apus_collector_start(void *stack_top);
/* NULL if there is no memory. */
void *apus_collector_allocate(size_t size, bool holds_references);
size_t apus_collector_heap_size(void);
