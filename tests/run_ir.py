#!/usr/bin/env python3
"""Checks printed IR against directives in the test's comments.

NAME.air goes through `apus opt`, and what that prints must parse again. NAME.swift goes through `apus ir`.
    // PASSES: a,b          the passes to run on a .air file
    // OPTIONS: --stage=raw more options for the command
    // CHECK: TEXT          a later line holds TEXT, in which {{...}} is a regular expression
    // CHECK-NEXT: TEXT     the very next line does
    // CHECK-NOT: TEXT      no line between the neighbouring matches does
    // CHECK-COUNT-3: TEXT  exactly three lines of the whole output do
    // INVALID: TEXT        the parser or verifier rejects the file with this message
    // PRINTS: LINE         the file, and the IR that the passes make of it, run and print these lines
    // STATUS: N            they exit with this status
"""
import os
import re
import shlex
import sys
import tempfile
from functools import partial

from harness import REJECTED, Failure, argument_parser, find_files, run, run_cases

DIRECTIVE = re.compile(r"// (PASSES|OPTIONS|INVALID|PRINTS|STATUS|CHECK[-A-Z0-9]*): ?(.*)")


def lines_matching(text, lines, start=0, end=None):
    parts = re.split(r"\{\{(.*?)\}\}(?!\})", text.strip())
    pattern = re.compile("".join(f"(?:{part})" if index % 2 else re.escape(part) for index, part in enumerate(parts)))
    return [index for index in range(len(lines))[start:end] if pattern.search(lines[index])]


def check_absent(texts, lines, start, end):
    for text in texts:
        for index in lines_matching(text, lines, start, end):
            raise Failure(f"CHECK-NOT '{text}' matches line {index + 1}: {lines[index].strip()}")


def check_lines(checks, lines):
    position, forbidden = 0, []
    for name, text in checks:
        if name == "CHECK-NOT":
            forbidden.append(text)
        elif name.startswith("CHECK-COUNT-"):
            count = len(lines_matching(text, lines))
            if count != int(name.rpartition("-")[2]):
                raise Failure(f"{name} '{text}' matches {count} lines")
        elif name in ("CHECK", "CHECK-NEXT"):
            found = lines_matching(text, lines, position, position + 1 if name == "CHECK-NEXT" else None)
            if not found:
                raise Failure(f"{name} '{text}' does not match after line {position} of the output")
            check_absent(forbidden, lines, position, found[0])
            position, forbidden = found[0] + 1, []
        else:
            raise Failure(f"unknown directive {name}")
    check_absent(forbidden, lines, position, None)


def values(directives, wanted):
    return [text for name, text in directives if name == wanted]


def check_runs(apus, path, directives):
    status = int((values(directives, "STATUS") or ["0"])[0])
    for level in ("-O0", "-O2"):
        printed = run([apus, "run", "--no-cache", "--verify", "--check-leaks", level, path], status=status).stdout
        if printed.decode().splitlines() != values(directives, "PRINTS"):
            raise Failure(f"at {level} it prints {printed}")


def check_invalid(command, messages):
    stderr = run(command, status=REJECTED).stderr
    # The source line that a diagnostic quotes may hold the directive itself.
    said = [line for line in stderr.splitlines() if "// INVALID" not in line]
    for message in messages:
        if not lines_matching(message, said):
            raise Failure(f"rejected without '{message}': {stderr.strip()[:300]}")


def check_file(apus, path):
    directives = DIRECTIVE.findall(path.read_text(encoding="utf-8"))
    checks = [(name, text) for name, text in directives if name.startswith("CHECK")]
    runs = values(directives, "PRINTS") or values(directives, "STATUS")
    is_ir = path.suffix == ".air"
    command = [apus, "opt" if is_ir else "ir", "--verify", "--statistics", path,
               *(f"--passes={passes.strip()}" for passes in values(directives, "PASSES")),
               *shlex.split(" ".join(values(directives, "OPTIONS")))]
    if values(directives, "INVALID"):
        check_invalid(command, values(directives, "INVALID"))
        return
    if not checks and not runs:
        raise Failure("the file checks nothing")
    output = run(command).stdout
    check_lines(checks, output.decode().splitlines())
    if is_ir and not values(directives, "OPTIONS"):
        with tempfile.NamedTemporaryFile(suffix=".air", buffering=0) as printed:
            printed.write(output)
            run([apus, "opt", printed.name])
            if runs and values(directives, "PASSES"):
                check_runs(apus, printed.name, directives)
    if runs:
        check_runs(apus, path, directives)


def main():
    arguments = argument_parser(__doc__, "ir").parse_args()
    return run_cases([(os.path.relpath(path), partial(check_file, arguments.apus, path))
                      for path in find_files(arguments.paths, {".air", ".swift"})])


if __name__ == "__main__":
    sys.exit(main())
