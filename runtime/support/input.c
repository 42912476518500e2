/* input.c: buffered standard input. */
#include "runtime/support/input.h"

#include "runtime/support/output.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16 };

/* The bytes from `start` to `end` are read and not yet given. */
static struct {
    char *bytes;
    size_t start;
    size_t end;
    size_t capacity;
} input;

static bool read_more(void) {
    if (input.start > 0) {
        memmove(input.bytes, input.bytes + input.start, input.end - input.start);
        input.end -= input.start;
        input.start = 0;
    }
    if (input.capacity - input.end < READ_SIZE) {
        input.capacity = input.capacity * 2 + READ_SIZE;
        input.bytes = apus_resize_memory(input.bytes, input.capacity);
    }
    apus_output_flush_terminal();
    ssize_t count;
    do
        count = read(STDIN_FILENO, input.bytes + input.end, READ_SIZE);
    while (count < 0 && errno == EINTR);
    input.end += count > 0 ? (size_t)count : 0;
    return count > 0;
}

/* With its newline, if it has one. */
static size_t next_line_length(void) {
    for (size_t searched = 0;;) {
        size_t waiting = input.end - input.start;
        if (searched < waiting) {
            const char *line = input.bytes + input.start;
            const char *newline = memchr(line + searched, '\n', waiting - searched);
            if (newline)
                return (size_t)(newline - line) + 1;
        }
        searched = waiting;
        if (!read_more())
            return waiting;
    }
}

bool apus_input_line(ApusString *line, bool strips_newline) {
    size_t length = next_line_length();
    if (length == 0)
        return false;
    const char *bytes = input.bytes + input.start;
    input.start += length;
    if (strips_newline && bytes[length - 1] == '\n')
        length -= length > 1 && bytes[length - 2] == '\r' ? 2 : 1;
    *line = apus_string_decode(bytes, length);
    return true;
}

int32_t apus_input_byte(void) {
    return input.start < input.end || read_more() ? (uint8_t)input.bytes[input.start++] : EOF;
}

size_t apus_input_bytes(char *bytes, size_t capacity) {
    if (input.start == input.end && !read_more())
        return 0;
    size_t count = input.end - input.start < capacity ? input.end - input.start : capacity;
    memcpy(bytes, input.bytes + input.start, count);
    input.start += count;
    return count;
}

void apus_input_redirect(int32_t file) {
    dup2(file, STDIN_FILENO);
    input.start = input.end;
}
