#!/usr/bin/env python3
"""Runs Swift programs in several modes, with the verifier and the leak check on.

NAME.out is the expected output, and NAME.in, if there is one, the input. Comments that end a line say the rest:
    // error[: TEXT]        the program is rejected for a mistake on this line
    // unsupported[: TEXT]  it is refused on this line as outside the subset
    // trap[: TEXT]         it prints NAME.out and then traps on this line
    // leak[: TEXT]         it prints NAME.out and leaks what this line allocates
    // exit: N              it exits with status N
"""
import os
import re
import shlex
import sys
from functools import partial
from itertools import zip_longest

from harness import LEAKED, REJECTED, TRAPPED, Failure, argument_parser, find_files, run, run_cases

MODES = ["-O0", "-O2", "--disable=generics"]
MARKER = re.compile(r"// (error|unsupported|trap|leak|exit)(?:: (.*?))?\s*$")


def read_markers(program):
    """A list of (line, kind, text)."""
    lines = program.read_bytes().decode(errors="replace").split("\n")
    matches = ((number, MARKER.search(line)) for number, line in enumerate(lines, 1))
    return [(number, match[1], match[2] or "") for number, match in matches if match]


def check_rejected(apus, program, markers):
    stderr = run([apus, "run", "--no-cache", program], status=REJECTED).stderr
    errors = [(int(line), message) for line, message
              in re.findall(rf"{re.escape(program.name)}:(\d+):\d+: error: (.*)", stderr)]
    expected = [(line, text) for line, _, text in markers if any(at == line for at, _ in errors)]
    if not expected or len(expected) < sum(bool(text) for _, _, text in markers):
        raise Failure(f"errors on lines {[at for at, _ in errors]}, expected {[line for line, _, _ in markers]}")
    for line, text in expected:
        if not any(at == line and text in message for at, message in errors):
            raise Failure(f"no error on line {line} says '{text}'")
    if ("not supported" in stderr) != any(kind == "unsupported" for _, kind, _ in markers):
        raise Failure(f"a mistake and an unsupported feature are confused: {errors[0][1]}")


def check_output(actual, expected):
    pairs = zip_longest(actual.splitlines(keepends=True), expected.splitlines(keepends=True))
    for number, (printed, wanted) in enumerate(pairs, 1):
        if printed != wanted:
            raise Failure(f"line {number} of the output is {printed}, expected {wanted}")


def check_run(apus, program, markers, mode):
    line, kind, text = markers[0] if markers else (None, "exit", "0")
    status = int(text) if kind == "exit" else {"trap": TRAPPED, "leak": LEAKED}[kind]
    stdin, stdout = program.with_suffix(".in"), program.with_suffix(".out")
    if not stdout.exists():
        raise Failure(f"{stdout.name} is missing")
    process = run([apus, "run", "--no-cache", "--verify", "--check-leaks", *shlex.split(mode), program],
                  stdin.read_bytes() if stdin.exists() else b"", status)
    check_output(process.stdout, stdout.read_bytes())
    if kind != "exit" and not (re.search(rf"{re.escape(program.name)}:{line}\b", process.stderr)
                               and text in process.stderr):
        raise Failure(f"expected line {line} and '{text}' in: {process.stderr.strip()[:300]}")


def cases_of(apus, program, modes):
    markers = read_markers(program)
    name = os.path.relpath(program)
    if any(kind in ("error", "unsupported") for _, kind, _ in markers):
        return [(name, partial(check_rejected, apus, program, markers))]
    return [(f"{name} {mode}", partial(check_run, apus, program, markers, mode)) for mode in modes]


def main():
    parser = argument_parser(__doc__, "programs")
    parser.add_argument("--mode", action="append", help=f"options for `apus run`; may be repeated (default {MODES})")
    arguments = parser.parse_args()
    return run_cases([case for program in find_files(arguments.paths, {".swift"})
                      for case in cases_of(arguments.apus, program, arguments.mode or MODES)])


if __name__ == "__main__":
    sys.exit(main())
