#!/usr/bin/env python3
"""Runs generated programs at -O0, at -O2 and without random passes, and reports those that disagree.

The verifier and the leak check are on. With --swiftc, its -Onone build must print the same as -O0, apart from
the order among deinits that directly follow one another."""
import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

from generate import generate
from shrink import shrink

REFERENCE, SWIFTC = "-O0", "swiftc"
TRAPPED, TIMED_OUT = 70, "timeout"
COMPILE_SECONDS, RUN_SECONDS = 300, 20


@dataclass(frozen=True)
class Outcome:
    status: object
    output: str = ""
    errors: str = ""

    @property
    def complaint(self):
        """The first line of the errors, without what changes as a program shrinks."""
        line = next((line for line in self.errors.splitlines() if re.search("error|ERROR", line)), self.errors.strip())
        line = line.partition("\n")[0].partition(", at:")[0]
        return f"status {self.status}: " + re.sub(r"\S*\.swift\S*|'[^']*'|@\S+|\b0x\w+|\d+|(?<=, in ).*(?=: )", "_", line)[:160]


@dataclass(frozen=True)
class Fault:
    mode: str
    description: str
    is_in_compiler: bool = False


def unordered(output):
    runs = groupby(output.splitlines(), lambda line: line.startswith("deinit"))
    return [sorted(re.sub(r"^deinit \d+", "", line) for line in run) if is_deinit else list(run) for is_deinit, run in runs]


def disagreement(mode, expected, outcome):
    if mode == REFERENCE:
        return None if outcome.status in (0, TRAPPED) else outcome.complaint
    if mode == SWIFTC and expected.status == TRAPPED:
        # Swift dies by a signal, and its output is lost.
        return "only Apus traps" if outcome.status == 0 else None
    if outcome.status != expected.status:
        return outcome.complaint
    is_same = unordered(outcome.output) == unordered(expected.output) if mode == SWIFTC else outcome.output == expected.output
    return None if is_same else "the output differs"


class Tester:
    def __init__(self, apus, folder):
        self.apus = apus
        self.script = Path(folder) / "script.swift"
        self.environment = dict(os.environ, APUS_CACHE_DIR=folder, SWIFT_BACKTRACE="enable=no")
        self.source, self.outcomes = None, {}

    def execute(self, *command, seconds=COMPILE_SECONDS):
        try:
            process = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=seconds,
                                     stdin=subprocess.DEVNULL, env=self.environment)
        except subprocess.TimeoutExpired:
            return Outcome(TIMED_OUT)
        return Outcome(process.returncode, process.stdout, process.stderr)

    def load(self, source):
        if source != self.source:
            self.source, self.outcomes = source, {}
            self.script.write_text(source)

    def compile(self, mode):
        """Apus stops short of GCC here, which makes a fault in the compiler quick to shrink."""
        if mode == SWIFTC:
            return self.execute("swiftc", "-Onone", "-swift-version", "5", "-module-name", "main", "-suppress-warnings",
                                "-o", self.script.with_suffix(""), self.script)
        return self.execute(self.apus, "ir", "--stage=lowered", "--function=main", "--verify", mode, self.script)

    def run(self, mode):
        """The outcome of each program. All but the first come from the code cache."""
        command = [self.script.with_suffix("")] if mode == SWIFTC else [self.apus, "run", "--check-leaks", mode, self.script]
        if mode not in self.outcomes:
            numbers = re.findall(r"^if chosen == (\d+)", self.source, re.MULTILINE) or [0]
            self.outcomes[mode] = [self.execute(*command, *["next"] * int(number), seconds=RUN_SECONDS if index else COMPILE_SECONDS)
                                   for index, number in enumerate(numbers)]
        return self.outcomes[mode]

    def fault(self, source, mode, stops_at_compiler=False):
        """What is wrong with the script in this mode, or None."""
        self.load(source)
        compiled = self.compile(mode)
        if compiled.status != 0:
            return Fault(mode, compiled.complaint, True)
        pairs = [] if stops_at_compiler else zip(self.run(REFERENCE), self.run(mode))
        return next((Fault(mode, found) for pair in pairs if (found := disagreement(mode, *pair))), None)

    def reduce(self, parts, fault):
        def still_fails(source):
            return self.fault(source, fault.mode, fault.is_in_compiler) == fault

        prelude, *programs = parts
        while len(programs) > 1:
            halves = programs[:len(programs) // 2], programs[len(programs) // 2:]
            half = next((half for half in halves if still_fails("".join([prelude, *half]))), None)
            if not half:
                break
            programs = half
        return shrink("".join([prelude, *programs]), still_fails)


def optional_passes(apus):
    lines = subprocess.run([apus, "passes"], capture_output=True, text=True, check=True).stdout.partition("\n\n")[0].splitlines()
    return [line.split()[0] for line in lines[1:] if "required" not in line]


def modes_for(seed, passes):
    random = Random(seed)
    return ["-O2", f"--disable={','.join(random.sample(passes, random.randint(1, len(passes) // 3)))}"]


def test(tester, name, parts, modes, arguments):
    """Counts the script's programs by what became of them."""
    faults = (tester.fault("".join(parts), mode, arguments.compile_only) for mode in [REFERENCE, *modes])
    fault = next(filter(None, faults), None)
    if fault:
        print(f"FAIL {name} {fault.mode}: {fault.description}", flush=True)
        if arguments.shrink:
            arguments.shrink.mkdir(parents=True, exist_ok=True)
            (arguments.shrink / f"{name}.swift").write_text(f"// {fault.mode}: {fault.description}\n{tester.reduce(parts, fault)}")
        return Counter({"scripts failed": 1})
    if arguments.compile_only:
        return Counter({"scripts compiled": 1})
    outcomes = tester.run(REFERENCE)
    if all(outcome.status == TRAPPED and not outcome.output for outcome in outcomes):
        return Counter({"scripts trapped at the start": 1})
    return Counter({"programs agree": len(outcomes), "of them by trapping": sum(outcome.status == TRAPPED for outcome in outcomes)})


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("apus", help="the executable to test")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=4, help="how many scripts to generate")
    parser.add_argument("--programs", type=int, default=10, help="how many programs each script holds")
    parser.add_argument("--small", action="store_true", help="make each program one compound statement")
    parser.add_argument("--file", type=Path, help="test this script instead")
    parser.add_argument("--mode", action="append", help="an option of `apus run` to compare with -O0; may be repeated")
    parser.add_argument("--swiftc", action="store_true", help="also compare with swiftc")
    parser.add_argument("--compile-only", action="store_true", help="run only the passes and the verifier, which is far quicker")
    parser.add_argument("--shrink", type=Path, metavar="FOLDER", help="write a small form of each failing script there")
    return parser.parse_args()


def main():
    arguments = parse_arguments()
    passes = optional_passes(arguments.apus)
    totals = Counter({"scripts failed": 0})
    with tempfile.TemporaryDirectory() as folder:
        tester = Tester(arguments.apus, folder)
        for seed in range(arguments.first, arguments.first + (1 if arguments.file else arguments.count)):
            name = arguments.file.stem if arguments.file else f"seed_{seed}"
            parts = [arguments.file.read_text()] if arguments.file else generate(seed, arguments.programs, arguments.small)
            modes = (arguments.mode or modes_for(seed, passes)) + [SWIFTC] * arguments.swiftc
            totals.update(test(tester, name, parts, modes, arguments))
    print(", ".join(f"{count} {what}" for what, count in totals.items()))
    return 1 if totals["scripts failed"] else 0


if __name__ == "__main__":
    sys.exit(main())
