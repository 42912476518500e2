"""The tables of docs/performance.md. Each function yields its lines, given the harness and a way to choose programs."""
import csv
import os
import re
import subprocess
from pathlib import Path
from statistics import geometric_mean, median

from harness import UNCHECKED, UNOPTIMIZED

BENCH = Path(__file__).resolve().parent
HEADLINE = ("closure_", "arc_")
# A pass that changes a program's time by less is lost in the noise.
NOTABLE = 1.1


def row(*cells):
    return "| " + " | ".join(cells) + " |"


def heading(*titles):
    return row(*titles) + "\n|---|" + "--:|" * (len(titles) - 1)


def times(ratio):
    return f"{ratio:.2f}x"


def milliseconds(seconds):
    return f"{seconds * 1000:.{1 if seconds < 0.01 else 0}f}"


def compare_speeds(harness, programs, groups):
    yield heading("Program", "`swiftc -O`, ms", "Apus, ms", "Run", "Unchecked", "Cold", "swiftc, MB", "Apus, MB")
    ratios = {}
    for program in programs:
        safe, building = harness.swiftc(program)
        warm = harness.cached(program)
        theirs, unchecked, ours, cold = harness.race(
            safe, harness.swiftc(program, UNCHECKED)[0], warm, [harness.apus, "--no-cache", program])
        ratios[program.stem] = (theirs / ours, unchecked / ours, (building + theirs) / cold)
        yield row(program.stem, milliseconds(theirs), milliseconds(ours), *map(times, ratios[program.stem]),
                  *(f"{harness.peak_megabytes(command):.0f}" for command in (safe, warm)))
    for group in groups:
        if members := [figures for name, figures in ratios.items() if name.startswith(group)]:
            means = (f"**{times(geometric_mean(column))}**" for column in zip(*members))
            yield row(f"**Mean of {group + '*' if group else 'all'}**".replace("_*", "_\\*"), "", "", *means, "", "")


def speed(harness, choose):
    return compare_speeds(harness, choose("programs"), (*HEADLINE, ""))


def untuned(harness, choose):
    return compare_speeds(harness, choose("untuned"), ("",))


def counts(harness, choose):
    with open(BENCH / "swiftc-6.0.3-counts.tsv", encoding="utf-8") as file:
        recorded = {line["program"]: line for line in csv.DictReader(file, delimiter="\t")}
    yield heading("Program", "Retains, swiftc", "Retains, Apus", "Allocations, swiftc", "Allocations, Apus", "Indirect calls")
    shares, our_allocations, their_allocations = [], 0, 0
    for program in choose("programs"):
        ours = harness.counts(program)
        retains, allocations = (int(recorded[program.stem][name]) for name in ("retains", "allocations"))
        figures = (retains, ours["retains"], allocations, ours["allocations"], ours["indirect_calls"])
        yield row(program.stem, *(f"{figure:,}" for figure in figures))
        if program.stem.startswith(HEADLINE):
            shares.append(ours["retains"] / retains)
        if program.stem.startswith("closure_"):
            our_allocations += ours["allocations"]
            their_allocations += allocations
    if their_allocations:
        yield (f"\nThe median closure or arc program makes {median(shares):.5%} of swiftc's retains. Together the closure "
               f"programs make {our_allocations / their_allocations:.1%} of its allocations.")


def slowdown(harness, program, option):
    if harness.lowered_digest(program) == harness.lowered_digest(program, option):
        return 1
    default, without = harness.race(harness.cached(program), harness.cached(program, option))
    return without / default


def passes(harness, choose):
    listing = subprocess.run([harness.apus, "passes"], capture_output=True, text=True, check=True).stdout
    programs = [program for program in choose("programs") if program.stem.startswith(HEADLINE)]
    yield heading("Without", "Mean slowdown", "Largest", "On")
    minor = []
    for name in re.findall(r"(?m)^  (\S+) (?!.*\(required\)$)", listing):
        slowdowns = {program.stem: slowdown(harness, program, f"--disable={name}") for program in programs}
        worst = max(slowdowns, key=slowdowns.get)
        if slowdowns[worst] < NOTABLE:
            minor.append(f"`{name}`")
        else:
            yield row(f"`{name}`", times(geometric_mean(slowdowns.values())), times(slowdowns[worst]), worst)
    if minor:
        yield f"\nNone of these programs slows by {NOTABLE - 1:.0%} without any one of {', '.join(minor)}."


def unoptimized(harness, choose):
    ratios = {}
    for program in choose("programs"):
        if program.stem.startswith(HEADLINE):
            theirs, ours = harness.race(harness.swiftc(program, UNOPTIMIZED)[0], harness.cached(program, "-O0"))
            ratios[program.stem] = theirs / ours
    worst = min(ratios, key=ratios.get)
    yield (f"At `-O0` the closure and arc programs run {times(geometric_mean(ratios.values()))} as fast as under "
           f"`swiftc -Onone` in the mean, and {times(ratios[worst])} at worst ({worst}).")


def startup(harness, _):
    program = BENCH.parent / "tests" / "programs" / "reported" / "startup.swift"
    commands = {"swift": ["swift", program], "apus --no-cache": [harness.apus, "--no-cache", program],
                "apus": harness.cached(program)}
    seconds = harness.race(*commands.values())
    yield heading("Command", "ms", "Speed")
    for name, taken in zip(commands, seconds):
        yield row(f"`{name}`", milliseconds(taken), f"{seconds[0] / taken:.1f}x")


def feature_input(harness, text):
    """A program with the comment `// input: OTHER.swift` reads what that one prints."""
    feeder = re.search(r"// input: (\S+)", text)
    if not feeder:
        return os.devnull
    harness.run([harness.apus, BENCH / "features" / feeder[1]], target="input")
    return harness.folder / "input"


def features(harness, choose):
    yield heading("Feature", "`swiftc -O`, ms", "Apus, ms", "Run", "Growth", "Memory")
    ratios = []
    for program in choose("features"):
        text = program.read_text(encoding="utf-8")
        size, source = int(re.search(r"! : ([\d_]+)", text)[1]), feature_input(harness, text)
        safe, warm = harness.swiftc(program)[0], harness.cached(program)
        theirs, ours = harness.race(safe, warm, source=source)
        (small,) = harness.race([*warm, str(size // 10)], source=source)
        memory = harness.peak_megabytes(warm, source) / harness.peak_megabytes(safe, source)
        ratios.append(theirs / ours)
        yield row(program.stem, milliseconds(theirs), milliseconds(ours), times(ratios[-1]), f"{ours / small:.1f}x", times(memory))
    yield row("**Mean**", "", "", f"**{times(geometric_mean(ratios))}**", "", "")


TABLES = {table.__name__: table for table in (speed, untuned, counts, passes, unoptimized, startup, features)}
