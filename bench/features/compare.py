#!/usr/bin/env python3
"""Runs the feature benchmarks under Apus and `swiftc -O`, at their own size and at a tenth of it.

    bench/features/compare.py build/apus [NAME...]

Times are processor seconds, the best of several runs, without compiling. `speed` is swiftc's time over Apus's,
`growth` is how many times longer Apus takes at ten times the size, and `memory` is Apus's peak over swiftc's.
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

FOLDER = Path(__file__).resolve().parent


def measure(command, source, target, runs):
    """The least processor time and the peak memory."""
    results = []
    for _ in range(runs):
        with open(source) as stdin, open(target, "w") as stdout:
            _, status, usage = os.wait4(subprocess.Popen(command, stdin=stdin, stdout=stdout).pid, 0)
        if status:
            sys.exit(f"{' '.join(map(str, command))} failed")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    return min(results)


def compare(program, apus, work, runs):
    text = program.read_text()
    size = int(re.search(r"! : ([\d_]+)", text)[1])
    source = os.devnull
    if feeder := re.search(r"// input: (\S+)", text):
        source = work / "input"
        measure([apus, FOLDER / feeder[1]], os.devnull, source, 1)
    theirs, ours = work / f"{program.stem}.swiftc", work / f"{program.stem}.apus"
    if not theirs.exists() or theirs.stat().st_mtime < program.stat().st_mtime:
        subprocess.run(["swiftc", "-O", "-wmo", "-module-name", "main", program, "-o", theirs], check=True)
    subprocess.run([apus, "build", "-o", ours, program], check=True)
    small_time, _ = measure([ours, str(size // 10)], source, work / "ours", runs)
    our_time, our_memory = measure([ours], source, work / "ours", runs)
    their_time, their_memory = measure([theirs], source, work / "theirs", runs)
    if not filecmp.cmp(work / "ours", work / "theirs", shallow=False):
        sys.exit(f"{program.name}: the outputs differ")
    print(f"{program.stem:22}{their_time:8.3f}{our_time:8.3f}{their_time / our_time:8.2f}"
          f"{our_time / small_time:8.1f}{our_memory / their_memory:8.2f}", flush=True)
    return their_time / our_time


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apus", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--keep", type=Path, help="a folder in which to keep swiftc's builds between runs")
    options = parser.parse_args()
    programs = [FOLDER / f"{name}.swift" for name in options.names] or sorted(FOLDER.glob("*.swift"))
    print(f"{'':22}" + "".join(f"{title:>8}" for title in ("swiftc", "apus", "speed", "growth", "memory")))
    with tempfile.TemporaryDirectory() as scratch:
        work = (options.keep or Path(scratch)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        speeds = [compare(program, options.apus.resolve(), work, options.runs) for program in programs]
    print(f"geometric mean {geometric_mean(speeds):.2f}, worst {min(speeds):.2f}")


if __name__ == "__main__":
    main()
