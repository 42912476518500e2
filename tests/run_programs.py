#!/usr/bin/env python3
"""Runs Swift programs against their expected output, with the verifier on.

Each program runs at -O0 and at -O2 with counters, which must balance and show no leak. It then runs on the
ordinary heap in one further mode: without one pass or group, or with the collector. Its name picks which.

NAME.out is the expected output, and NAME.in, if there is one, the input. Comments that end a line say the rest:
    // error[: TEXT]        the program is rejected for a mistake on this line
    // unsupported[: TEXT]  it is refused on this line as outside the subset
    // trap[: TEXT]         it prints NAME.out and then traps on this line
    // leak[: TEXT]         it prints NAME.out and leaks what this line allocates
    // exit: N              it exits with status N
"""
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import zlib
from functools import partial
from itertools import zip_longest

from harness import LEAKED, REJECTED, TRAPPED, Failure, argument_parser, find_files, run, run_cases

COLLECTED = "--memory=gc"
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


def check_run(apus, program, markers, words):
    line, kind, text = markers[0] if markers else (None, "exit", "0")
    if kind == "leak" and "--check-leaks" not in words:
        kind, text = "exit", "0"
    status = int(text) if kind == "exit" else {"trap": TRAPPED, "leak": LEAKED}[kind]
    stdin, stdout = program.with_suffix(".in"), program.with_suffix(".out")
    if not stdout.exists():
        raise Failure(f"{stdout.name} is missing")
    process = run([apus, *words, "--no-cache", "--verify", program],
                  stdin.read_bytes() if stdin.exists() else b"", status)
    check_output(process.stdout, stdout.read_bytes())
    if kind != "exit" and not (re.search(rf"{re.escape(program.name)}:{line}\b", process.stderr)
                               and text in process.stderr):
        raise Failure(f"expected line {line} and '{text}' in: {process.stderr.strip()[:300]}")


def check_counted(apus, program, markers, options):
    with tempfile.NamedTemporaryFile() as report:
        check_run(apus, program, markers, ["stats", f"--json={report.name}", *options.split()])
        counts = json.load(report)
    if markers or b"exit(" in program.read_bytes():
        return
    if counts["live_at_exit"] != 0 or counts["allocations"] + counts["retains"] != counts["releases"]:
        raise Failure(f"the counts do not balance: {counts}")


def check_uncounted(apus, program, markers, mode):
    try:
        check_run(apus, program, markers, ["run", mode])
    except Failure as failure:
        if f"with {COLLECTED}" not in str(failure):
            raise
        check_run(apus, program, markers, ["run"])


def further_modes(apus):
    """One for each optional pass, more for each group, and a good share for the default and the collector."""
    passes, groups = run([apus, "passes"]).stdout.decode().split("Groups:")
    names = re.findall(r"(?m)^  (\S+) (?!.*\(required\))", passes + 3 * groups)
    has_collector = subprocess.run([apus, COLLECTED, "--no-cache", "-e", ""], capture_output=True).returncode == 0
    return [f"--disable={name}" for name in names] + 10 * ["-O2"] + 10 * [COLLECTED] * has_collector


def cases_of(arguments, program, further):
    apus, markers, name = arguments.apus, read_markers(program), os.path.relpath(program)
    if any(kind in ("error", "unsupported") for _, kind, _ in markers):
        return [(name, partial(check_rejected, apus, program, markers))]
    if arguments.mode:
        return [(f"{name} {mode}", partial(check_uncounted, apus, program, markers, mode) if mode == COLLECTED
                 else partial(check_run, apus, program, markers, ["run", "--check-leaks", *shlex.split(mode)]))
                for mode in arguments.mode]
    mode = further[(zlib.crc32(program.name.encode()) + arguments.rotation) % len(further)]
    return [*((f"{name} stats {options}", partial(check_counted, apus, program, markers, options))
              for options in ("-O0 --check-leaks", "-O2 --check-leaks" if markers else "-O2")),
            (f"{name} {mode}", partial(check_uncounted, apus, program, markers, mode))]


def main():
    parser = argument_parser(__doc__, "programs")
    parser.add_argument("--mode", action="append",
                        help="only run with the leak check and these options of `apus run`; may be repeated")
    parser.add_argument("--rotation", type=int, default=0, help="another number gives each program another mode")
    parser.add_argument("--share", default="1/1", metavar="K/N", help="only every Nth program, from the Kth")
    arguments = parser.parse_intermixed_args()
    first, step = map(int, arguments.share.split("/"))
    further = [] if arguments.mode else further_modes(arguments.apus)
    return run_cases([case for program in find_files(arguments.paths, {".swift"})[first - 1::step]
                      for case in cases_of(arguments, program, further)])


if __name__ == "__main__":
    sys.exit(main())
