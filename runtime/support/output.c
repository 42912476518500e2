/* output.c: buffered standard output, and unbuffered standard error. */
#include "runtime/support/output.h"

#include "base/fault.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { OUTPUT_CAPACITY = 1 << 16 };

typedef enum Destination { DESTINATION_UNKNOWN, DESTINATION_TERMINAL, DESTINATION_FILE } Destination;

static struct {
    Destination destination;
    size_t count;
    char bytes[OUTPUT_CAPACITY];
} output;

bool apus_write_all(int descriptor, const char *bytes, size_t count) {
    while (count > 0) {
        ssize_t written = write(descriptor, bytes, count);
        if (written < 0 && errno == EINTR)
            continue;
        if (written < 0)
            return false;
        bytes += written;
        count -= (size_t)written;
    }
    return true;
}

/* Output that is lost must not pass for success. */
static void write_output(const char *bytes, size_t count) {
    if (apus_write_all(STDOUT_FILENO, bytes, count))
        return;
    dprintf(STDERR_FILENO, "apus: cannot write to standard output: %s\n", strerror(errno));
    _exit(EXIT_FAULT);
}

void apus_output_flush(void) {
    size_t count = output.count;
    output.count = 0;
    write_output(output.bytes, count);
}

void apus_output_flush_terminal(void) {
    if (output.destination == DESTINATION_TERMINAL)
        apus_output_flush();
}

void apus_output_bytes(const char *bytes, size_t count) {
    if (output.destination == DESTINATION_UNKNOWN)
        output.destination = isatty(STDOUT_FILENO) ? DESTINATION_TERMINAL : DESTINATION_FILE;
    if (count > OUTPUT_CAPACITY - output.count)
        apus_output_flush();
    if (count > OUTPUT_CAPACITY) {
        write_output(bytes, count);
        return;
    }
    memcpy(output.bytes + output.count, bytes, count);
    output.count += count;
    if (output.destination == DESTINATION_TERMINAL && memchr(bytes, '\n', count))
        apus_output_flush();
}

void apus_output_byte(uint8_t byte) {
    apus_output_bytes((const char *)&byte, 1);
}

void apus_output_string(ApusString text) {
    bool has_room = output.count + sizeof text <= OUTPUT_CAPACITY;
    if (apus_string_is_small(text) && has_room && output.destination == DESTINATION_FILE) {
        memcpy(output.bytes + output.count, &text.first, sizeof text.first);
        memcpy(output.bytes + output.count + sizeof text.first, &text.second, sizeof text.second);
        output.count += apus_string_count(text);
    } else {
        apus_output_bytes(apus_string_bytes(&text), apus_string_count(text));
    }
}

void apus_output_error(ApusString text) {
    apus_output_flush();
    apus_write_all(STDERR_FILENO, apus_string_bytes(&text), apus_string_count(text));
}
