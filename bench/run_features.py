#!/usr/bin/env python3
"""Runs the feature benchmarks under Apus and `swiftc -O`, at their own size and at a tenth of it.

    bench/run_features.py build/apus [NAME...]

It prints a Markdown table. Times are processor seconds, the best of several runs, without compiling.
`Speed` is swiftc's time over Apus's, `Growth` is how many times longer Apus takes at ten times the size,
and `Memory` is Apus's peak over swiftc's.
Linux starts a child's peak at its parent's, so two peaks that are both below Python's own give 1.00.
The exit status is 1 if a benchmark fails, or prints anything other than swiftc's build does.
A benchmark with the comment `// input: OTHER.swift` reads what that one prints.
"""
import argparse
import filecmp
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

FEATURES = Path(__file__).resolve().parent / "features"
TITLES = ("Feature", "swiftc, s", "Apus, s", "Speed", "Growth", "Memory")


class Failure(Exception):
    pass


class Usage(NamedTuple):
    seconds: float
    peak_memory: int


def measure(command, source, target, runs):
    usages = []
    for _ in range(runs):
        with open(source, "rb") as stdin, open(target, "wb") as stdout:
            streams = [(os.POSIX_SPAWN_DUP2, stdin.fileno(), 0), (os.POSIX_SPAWN_DUP2, stdout.fileno(), 1)]
            _, status, usage = os.wait4(os.posix_spawn(command[0], command, os.environ, file_actions=streams), 0)
        if status:
            raise Failure(f"{Path(command[0]).name} ended with status {os.waitstatus_to_exitcode(status)}")
        usages.append(Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    return min(usages)


def build_with_swiftc(program, folder):
    binary = folder / program.stem
    if not binary.exists() or binary.stat().st_mtime < program.stat().st_mtime:
        subprocess.run(["swiftc", "-O", "-wmo", "-module-name", "main", program, "-o", binary], check=True)
    return binary


def compare(program, options, scratch):
    """The figures of one row."""
    text = program.read_text()
    size = int(re.search(r"! : ([\d_]+)", text)[1])
    source = os.devnull
    if feeder := re.search(r"// input: (\S+)", text):
        source = scratch / "input"
        measure([options.apus, FEATURES / feeder[1]], os.devnull, source, 1)
    binary = scratch / "apus"
    subprocess.run([options.apus, "build", "-o", binary, program], check=True)
    small = measure([binary, str(size // 10)], source, scratch / "ours", options.runs)
    ours = measure([binary], source, scratch / "ours", options.runs)
    theirs = measure([build_with_swiftc(program, options.keep or scratch)], source, scratch / "theirs", options.runs)
    if not filecmp.cmp(scratch / "ours", scratch / "theirs", shallow=False):
        raise Failure("the outputs differ")
    return (theirs.seconds, ours.seconds, theirs.seconds / ours.seconds, ours.seconds / small.seconds,
            ours.peak_memory / theirs.peak_memory)


def print_row(name, *figures):
    print(f"| {name:22} |" + "".join(f" {figure:>9} |" for figure in figures), flush=True)


def parse_options():
    def absolute(text):
        return Path(text).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apus", type=absolute)
    parser.add_argument("names", nargs="*", help="the benchmarks whose names start so; all by default")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=absolute, help="a folder in which to keep swiftc's builds between runs")
    return parser.parse_intermixed_args()


def main():
    options = parse_options()
    programs = [path for path in sorted(FEATURES.glob("*.swift")) if path.stem.startswith(tuple(options.names) or "")]
    if not programs:
        sys.exit("no benchmark has such a name")
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    print_row(*TITLES)
    print_row("---", *["--:"] * len(TITLES[1:]))
    speeds = []
    for program in programs:
        try:
            with tempfile.TemporaryDirectory() as scratch:
                theirs, ours, speed, growth, memory = compare(program, options, Path(scratch))
        except (Failure, subprocess.CalledProcessError) as failure:
            print(f"{program.stem} failed: {failure}", file=sys.stderr)
            continue
        print_row(program.stem, f"{theirs:.3f}", f"{ours:.3f}", f"{speed:.2f}x", f"{growth:.1f}x", f"{memory:.2f}x")
        speeds.append(speed)
    if speeds:
        print(f"\nSpeed is {geometric_mean(speeds):.2f}x in geometric mean, and {min(speeds):.2f}x at worst.")
    return len(speeds) != len(programs)


if __name__ == "__main__":
    sys.exit(main())
