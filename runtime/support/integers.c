/* integers.c: rare integer operations, and random words. */
#include "runtime/support/integers.h"

#include "runtime/process.h"

#include <errno.h>
#include <sys/random.h>

__extension__ typedef unsigned __int128 Wide;

enum { WORD_BITS = 64 };

int64_t apus_shift_far(int64_t word, bool is_signed, int64_t amount, bool is_amount_negative, bool is_left) {
    uint64_t distance = is_amount_negative ? -(uint64_t)amount : (uint64_t)amount;
    if (is_left != is_amount_negative)
        return distance < WORD_BITS ? (int64_t)((uint64_t)word << distance) : 0;
    if (is_signed)
        return word >> (distance < WORD_BITS ? distance : WORD_BITS - 1);
    return distance < WORD_BITS ? (int64_t)((uint64_t)word >> distance) : 0;
}

int64_t apus_swap_bytes(int64_t word) {
    return (int64_t)__builtin_bswap64((uint64_t)word);
}

ApusDivision apus_divide_wide(int64_t high, uint64_t low, int64_t divisor, int64_t width, bool is_signed) {
    bool is_negative = is_signed && high < 0, is_divisor_negative = is_signed && divisor < 0;
    Wide dividend = (is_signed ? (Wide)high : (uint64_t)high) << width | low;
    Wide magnitude = is_negative ? -dividend : dividend;
    uint64_t step = is_divisor_negative ? -(uint64_t)divisor : (uint64_t)divisor;
    Wide quotient = magnitude / step, remainder = magnitude % step;
    bool is_quotient_negative = is_negative != is_divisor_negative;
    if (quotient >= ((Wide)1 << (width - is_signed)) + is_quotient_negative)
        apus_trap("Quotient is not representable");
    return (ApusDivision){(int64_t)(is_quotient_negative ? -quotient : quotient),
                          (int64_t)(is_negative ? -remainder : remainder)};
}

/* Scripts may make secrets from these, so they come from the kernel, a block at a time. */
uint64_t apus_random(void) {
    static uint64_t block[512];
    static size_t remaining;
    while (remaining == 0) {
        ssize_t size = getrandom(block, sizeof block, 0);
        if (size < 0 && errno != EINTR)
            apus_trap("No random numbers are available: %s", strerror(errno));
        remaining = size > 0 ? (size_t)size / sizeof block[0] : 0;
    }
    return block[--remaining];
}
