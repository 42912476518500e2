#!/usr/bin/env python3
"""Runs generated programs at -O0, at -O2 and without random passes, and reports those that disagree.

The verifier and the leak check are on. With --swiftc, its -Onone build must print the same as -O0, apart from
the order among deinits that directly follow one another."""
import argparse
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

from generate import generate
from shrink import shrink

REFERENCE, SWIFTC = "-O0", "swiftc"
TRAPPED = 70
TIMED_OUT = "timeout"
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Outcome:
    status: object
    output: str = ""
    errors: str = ""

    @property
    def complaint(self):
        """The first line of the errors, without what changes as a program shrinks."""
        line = self.errors.strip().partition("\n")[0].partition(", at:")[0]
        return re.sub(r"\S*\.swift\S*|'[^']*'|@\S+|\d+", "_", line)[:160]


def execute(command):
    try:
        process = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT_SECONDS,
                                 stdin=subprocess.DEVNULL)
    except subprocess.TimeoutExpired:
        return Outcome(TIMED_OUT)
    return Outcome(process.returncode, process.stdout, process.stderr)


def unordered(output):
    runs = groupby(output.splitlines(), lambda line: line.startswith("deinit"))
    return [sorted(re.sub(r"^deinit \d+", "", line) for line in run) if is_deinit else list(run) for is_deinit, run in runs]


class Tester:
    def __init__(self, apus, folder):
        self.apus = apus
        self.program = Path(folder) / "program.swift"
        self.last = None

    def reference(self, source):
        if not self.last or self.last[0] != source:
            self.last = source, self.run(source, REFERENCE)
        return self.last[1]

    def run(self, source, mode):
        self.program.write_text(source)
        if mode != SWIFTC:
            return execute([self.apus, "run", "--no-cache", "--verify", "--check-leaks", mode, self.program])
        built = self.program.with_suffix("")
        compiled = execute(["swiftc", "-Onone", "-swift-version", "5", "-module-name", "main", "-o", built, self.program])
        return execute([built]) if compiled.status == 0 else compiled

    def fault(self, source, mode):
        """What is wrong with the program in this mode, or None."""
        if mode == REFERENCE:
            outcome = self.reference(source)
            return None if outcome.status in (0, TRAPPED, TIMED_OUT) else f"status {outcome.status}: {outcome.complaint}"
        expected = self.reference(source)
        if expected.status not in ((0,) if mode == SWIFTC else (0, TRAPPED)):
            return None
        outcome = self.run(source, mode)
        if outcome.status != expected.status:
            return f"status {outcome.status}: {outcome.complaint}"
        is_same = unordered(outcome.output) == unordered(expected.output) if mode == SWIFTC else outcome.output == expected.output
        return None if is_same else "the output differs"


def optional_passes(apus):
    lines = subprocess.run([apus, "passes"], capture_output=True, text=True, check=True).stdout.partition("\n\n")[0].splitlines()
    return [line.split()[0] for line in lines[1:] if "required" not in line]


def modes_for(seed, passes, with_swiftc):
    random = Random(seed)
    disabled = random.sample(passes, random.randint(1, len(passes) // 2))
    return [REFERENCE, "-O2", f"--disable={','.join(disabled)}"] + [SWIFTC] * with_swiftc


def test(tester, name, source, modes, arguments):
    for mode in modes:
        fault = tester.fault(source, mode)
        if not fault:
            continue
        print(f"FAIL {name} {mode}: {fault}", flush=True)
        if arguments.shrink:
            small = shrink(source, lambda candidate: tester.fault(candidate, mode) == fault)
            arguments.shrink.mkdir(parents=True, exist_ok=True)
            (arguments.shrink / f"{name}.swift").write_text(f"// {mode}: {fault}\n{small}")
        return False
    return True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("apus", type=Path, help="the executable to test")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=20, help="how many programs to generate")
    parser.add_argument("--file", type=Path, help="test this program instead")
    parser.add_argument("--mode", action="append", help="an option of `apus run`, or swiftc, to compare with -O0; may be repeated")
    parser.add_argument("--swiftc", action="store_true", help="also compare with swiftc")
    parser.add_argument("--shrink", type=Path, metavar="FOLDER", help="write a small form of each failing program there")
    arguments = parser.parse_args()
    passes = optional_passes(arguments.apus)
    seeds = [arguments.first] if arguments.file else range(arguments.first, arguments.first + arguments.count)
    with tempfile.TemporaryDirectory() as folder:
        tester = Tester(arguments.apus, folder)
        passed = 0
        for seed in seeds:
            name, source = (arguments.file.stem, arguments.file.read_text()) if arguments.file else (f"seed_{seed}", generate(seed))
            modes = [REFERENCE, *arguments.mode] if arguments.mode else modes_for(seed, passes, arguments.swiftc)
            passed += test(tester, name, source, modes, arguments)
    print(f"{passed} passed, {len(seeds) - passed} failed")
    return 0 if passed == len(seeds) else 1


if __name__ == "__main__":
    sys.exit(main())
