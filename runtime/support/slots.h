/* slots.h: changes to the index of a hash table, which are the same for every key type. The standard
 * library's hash_table.swift describes a slot, and does the looking up. The buffer must be unique. */
#pragma once

#include "runtime/object.h"

void apus_slots_clear(ApusBuffer **slots);
/* Gives the number of empty slots that it filled. */
int64_t apus_slots_add(ApusBuffer **slots, int64_t hash, int64_t entry);
/* Gives the number of slots that became empty. */
int64_t apus_slots_remove(ApusBuffer **slots, int64_t hash, int64_t entry);
void apus_slots_renumber(ApusBuffer **slots, int64_t hash, int64_t entry, int64_t new_entry);
