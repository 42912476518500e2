"""What `cmake --install` leaves, used away from the build."""
from pathlib import Path

from support import APUS, CommandTest

SCRIPT = "#!/usr/bin/env apus\nprint(CommandLine.arguments.dropFirst().compactMap { Int($0) }.reduce(0, +))\n"


class Installed(CommandTest):
    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "prefix"
        self.execute("cmake", "--install", Path(APUS).parent, "--prefix", self.prefix)
        self.environment["PATH"] = f"{self.prefix / 'bin'}:/usr/bin:/bin"

    def test_the_commands_work(self):
        (self.folder / self.write(SCRIPT)).chmod(0o755)
        self.assertEqual(self.execute("./script.swift", "1", "2").stdout, "3\n")
        self.assertIn("retains", self.execute("apus", "stats", "script.swift").stderr)
        self.assertIn("without=closures", self.execute("apus", "bench", "--runs=1", "script.swift").stdout)
        self.execute("apus", "build", "-o", "sum", "script.swift")
        (self.prefix / "bin/apus").unlink()
        self.environment["PATH"] = ""
        self.assertEqual(self.execute("./sum", "4", "5").stdout, "9\n")

    def test_the_manual_and_completion_are_there(self):
        for path in ("man/man1/apus.1", "bash-completion/completions/apus", "doc/apus/README.md",
                     "doc/apus/docs/measuring.md", "doc/apus/examples/hello.swift"):
            self.assertTrue((self.prefix / "share" / path).is_file(), path)
