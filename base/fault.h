/* fault.h: exit statuses, and how Apus stops on a mistake of its own or a lack in its environment. */
#pragma once

typedef enum ExitStatus {
    EXIT_OK = 0,
    EXIT_REJECTED = 1,
    EXIT_USAGE = 2,
    EXIT_FAULT = 3,
    EXIT_LEAKED = 23,
    EXIT_TRAPPED = 70,
} ExitStatus;

/* Prints the message and exits with EXIT_FAULT. Name the phase and the function in it. */
_Noreturn void fault(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* The same for something that the machine lacks or refuses. Say what to do about it. */
_Noreturn void fault_of_environment(const char *format, ...) __attribute__((format(printf, 1, 2)));

#define REQUIRE(condition, ...) ((condition) ? (void)0 : fault(__VA_ARGS__))
