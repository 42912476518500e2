"""Builds and times programs for run.py."""
import hashlib
import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

OPTIMIZED = ("-O", "-wmo")
UNCHECKED = ("-Ounchecked", "-wmo", "-enforce-exclusivity=unchecked", "-Xfrontend", "-assume-single-threaded")
UNOPTIMIZED = ("-Onone",)
# Swift 6.3 gives up on a chain in closure_pipeline unless its type checker may search for longer.
PATIENT = ("-Xfrontend", "-solver-scope-threshold=100000000", "-Xfrontend", "-solver-trail-threshold=2000000000")


class Failure(Exception):
    pass


@dataclass
class Harness:
    apus: Path
    folder: Path  # for builds and outputs
    runs: int

    def run(self, command, source=os.devnull, target="output"):
        """The elapsed seconds."""
        with open(source, "rb") as stdin, open(self.folder / target, "wb") as stdout:
            start = time.perf_counter()
            process = subprocess.run(command, stdin=stdin, stdout=stdout, stderr=subprocess.PIPE, check=False)
            seconds = time.perf_counter() - start
        if process.returncode:
            raise Failure(f"status {process.returncode} from {Path(command[0]).name}\n{process.stderr.decode()}")
        return seconds

    def output_digest(self):
        return hashlib.sha256((self.folder / "output").read_bytes()).hexdigest()

    def race(self, *commands, source=os.devnull):
        """The best time of each command. They take turns, and must all print the same."""
        rounds, digests = [], set()
        for _ in range(self.runs):
            rounds.append([])
            for command in commands:
                rounds[-1].append(self.run(command, source))
                digests.add(self.output_digest())
        if len(digests) > 1:
            raise Failure("the outputs differ")
        return [min(times) for times in zip(*rounds)]

    def peak_megabytes(self, command, source=os.devnull):
        # Linux starts a child's peak at its parent's, so the parent must be smaller than Python.
        self.run(["time", "--format=%M", "--output", self.folder / "peak", *command], source)
        return int((self.folder / "peak").read_text()) / 1024

    def swiftc(self, program, flags=OPTIMIZED):
        """The command that runs swiftc's build, and the seconds that building took."""
        binary = self.folder / hashlib.sha256(program.read_bytes() + repr(flags).encode()).hexdigest()
        record = binary.with_suffix(".seconds")
        if not record.exists():
            record.write_text(str(self.run(["swiftc", *flags, *PATIENT, "-module-name", "main", program, "-o", binary])))
        return [binary], float(record.read_text())

    def cached(self, program, *options):
        """The command that runs the program, whose code is in the cache by now."""
        self.run([self.apus, "build", "-o", self.folder / "unused", *options, program])
        return [self.apus, *options, program]

    def counts(self, program):
        self.run([self.apus, "stats", f"--json={self.folder / 'counts'}", program])
        return json.loads((self.folder / "counts").read_text())

    def lowered_digest(self, program, *options):
        self.run([self.apus, "ir", "--stage=lowered", *options, program])
        return self.output_digest()
