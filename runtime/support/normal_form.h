/* normal_form.h: the composed normal form of text, by which strings are compared and hashed. */
#pragma once

#include "runtime/support/string.h"

typedef struct ApusNormalForm {
    const char *bytes; /* the original ones, if those were clearly normal */
    size_t count;
    char *allocated; /* for the caller to free */
} ApusNormalForm;

ApusNormalForm apus_normal_form(const char *bytes, size_t count);
/* True only if text made of such scalars is normal; it holds for the commonest scripts and symbols. */
bool apus_scalar_is_stable(uint32_t scalar);

/* Negative, zero or positive. */
int apus_bytes_compare(const char *a, size_t a_count, const char *b, size_t b_count);
int apus_bytes_compare_normal(const char *a, size_t a_count, const char *b, size_t b_count);
uint64_t apus_bytes_hash(const char *bytes, size_t count);

bool apus_string_equal(ApusString a, ApusString b);
bool apus_string_less(ApusString a, ApusString b);
int64_t apus_text_compare(ApusString a, int64_t a_start, int64_t a_end, ApusString b, int64_t b_start,
                          int64_t b_end);

/* Two words that are the same for equal texts. Those of a small, plain string are its own. */
typedef struct ApusDigest {
    uint64_t first;
    int64_t second;
} ApusDigest;

ApusDigest apus_text_digest(ApusString text, int64_t start, int64_t end);
