#!/usr/bin/env python3
"""Measures Apus beside swiftc, and prints the tables of docs/performance.md.

    bench/run.py build/apus --write                     every table, written into that page
    bench/run.py build/apus speed --only closure_sort   one row of one table

It needs Swift 6.3 and GNU time. It fails if a program does, or prints anything other than swiftc's build does.
"""
import argparse
import os
import re
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from harness import Failure, Harness
from tables import BENCH, TABLES

PAGE = BENCH.parent / "docs" / "performance.md"


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("apus", type=Path)
    parser.add_argument("tables", nargs="*", metavar="TABLE", help=f"of {', '.join(TABLES)}; all by default")
    parser.add_argument("--runs", type=int, default=3, help="each time is the best of so many (default 3)")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep swiftc's builds here between runs")
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--only", default="", metavar="PREFIX", help="only the programs whose names start so")
    scope.add_argument("--write", action="store_true", help="replace the tables in docs/performance.md")
    options = parser.parse_intermixed_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"there is no table '{unknown.pop()}'")
    return options


def write_table(name, lines):
    place = re.compile(rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)")
    page = place.sub(lambda match: match[1] + "\n".join(["", *lines, "", match[2]]), PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(page, encoding="utf-8")


def main():
    options = parse_options()

    def choose(folder):
        programs = [path for path in sorted((BENCH / folder).glob("*.swift")) if path.stem.startswith(options.only)]
        if not programs:
            raise Failure(f"no name in bench/{folder} starts with '{options.only}'")
        return programs

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["APUS_CACHE_DIR"] = f"{scratch}/cache"
        harness = Harness(options.apus.resolve(), (options.keep or Path(scratch)).resolve(), options.runs)
        harness.folder.mkdir(parents=True, exist_ok=True)
        for name in options.tables or TABLES:
            lines = []
            for line in TABLES[name](harness, choose):
                print(line, flush=True)
                lines.append(line)
            print()
            if options.write:
                write_table(name, lines)


if __name__ == "__main__":
    try:
        main()
    except (Failure, FileNotFoundError) as failure:
        sys.exit(f"run.py: {failure}")
