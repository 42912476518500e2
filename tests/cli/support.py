"""The base of the command-line tests. The environment variable APUS names the executable."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
APUS = str(Path(os.environ.get("APUS", ROOT / "build" / "apus")).resolve())
EXAMPLES = ROOT / "examples"
REJECTED, USAGE, FAULT, LEAKED, TRAPPED = 1, 2, 3, 23, 70
TIMEOUT_SECONDS = 120

# Two closures, each called a thousand times.
SUM = """@inline(never) func sum(_ count: Int, _ term: (Int) -> Int) -> Int {
    var total = 0
    for index in 0..<count { total += term(index) }
    return total
}
let scale = Int(readLine() ?? "") ?? 1
print(sum(1000) { $0 * scale } + sum(1000) { $0 + scale })
"""


class CommandTest(unittest.TestCase):
    """Each test has a folder of its own, with its own code cache."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.cache = self.folder / "cache"
        self.temporary = self.folder / "temporary"
        self.temporary.mkdir()
        self.environment = {**os.environ, "APUS_CACHE_DIR": str(self.cache), "TMPDIR": str(self.temporary)}

    def write(self, contents, name="script.swift"):
        (self.folder / name).write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return name

    def read_json(self, name):
        return json.loads((self.folder / name).read_text(encoding="utf-8"))

    def start(self, *words, **streams):
        process = subprocess.Popen([APUS, *words], cwd=self.folder, env=self.environment, **streams)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def execute(self, *command, status=0, stdin="", stdout=subprocess.PIPE):
        process = subprocess.run(command, cwd=self.folder, env=self.environment, input=stdin, stdout=stdout,
                                 stderr=subprocess.PIPE, encoding="utf-8", errors="replace", timeout=TIMEOUT_SECONDS)
        self.assertEqual(process.returncode, status, process.stderr)
        return process

    def apus(self, *words, **options):
        return self.execute(APUS, *words, **options)

    def counts(self, *words, **options):
        self.apus("stats", "--json=counts.json", *words, **options)
        return self.read_json("counts.json")
