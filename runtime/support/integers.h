/* integers.h: integer operations that are too rare to compile into every script. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A shift by a negative amount, or by the width or more. The caller keeps the low bits. */
int64_t apus_shift_far(int64_t word, bool is_signed, int64_t amount, bool is_amount_negative, bool is_left);
int64_t apus_swap_bytes(int64_t word);

typedef struct ApusDivision {
    int64_t quotient;
    int64_t remainder;
} ApusDivision;

/* `high` and `low` have `width` bits each. Traps if the quotient does not fit that width. */
ApusDivision apus_divide_wide(int64_t high, uint64_t low, int64_t divisor, int64_t width, bool is_signed);

/* Differs from run to run. */
uint64_t apus_random(void);
