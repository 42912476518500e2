"""What the test runners share: finding cases, running them in parallel, and reporting."""
import argparse
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TESTS = Path(__file__).resolve().parent
REJECTED, LEAKED, TRAPPED = 1, 23, 70
TIMEOUT_SECONDS = 120
JOBS = int(os.environ.get("APUS_JOBS", len(os.sched_getaffinity(0))))


class Failure(Exception):
    """A test case did not behave as its file says."""


def argument_parser(description, default_folder):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("apus", type=Path, help="the executable to test")
    parser.add_argument("paths", nargs="*", type=Path, default=[TESTS / default_folder], help="files or folders")
    return parser


def find_files(paths, suffixes):
    return [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
            if file.suffix in suffixes]


def run(command, stdin=b"", status=0):
    """Returns the finished process, which must have exited with `status`."""
    try:
        process = subprocess.run(command, input=stdin, capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise Failure(f"no answer in {TIMEOUT_SECONDS} s") from None
    process.stderr = process.stderr.decode(errors="replace")
    if process.returncode != status:
        said = process.stderr.strip().partition("\n")[0][:300]
        raise Failure(f"exit status {process.returncode}, expected {status}: {said}")
    return process


def run_cases(cases):
    """Calls each (name, function) and returns the exit status for the whole run."""
    def attempt(case):
        name, function = case
        try:
            function()
        except Failure as failure:
            print(f"FAIL {name}: {failure}", flush=True)
            return False
        return True

    with ThreadPoolExecutor(JOBS) as pool:
        passed = sum(pool.map(attempt, cases))
    print(f"{passed} passed, {len(cases) - passed} failed")
    return 0 if cases and passed == len(cases) else 1
