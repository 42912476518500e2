"""The programs in bench/programs print what they should, and every tool works on those that use closures."""
from support import LEAKED, ROOT, CommandTest

PROGRAMS = ROOT / "bench" / "programs"
SMALL_SIZE = "4"


class Benchmarks(CommandTest):
    def programs(self, pattern):
        found = sorted(PROGRAMS.glob(pattern))
        self.assertTrue(found)
        return found

    def test_each_prints_its_output(self):
        for program in self.programs("*.swift"):
            with self.subTest(program.name):
                self.assertEqual(self.apus(program).stdout, program.with_suffix(".out").read_text(encoding="utf-8"))

    def test_report_on_each_closure_benchmark(self):
        for program in self.programs("closure_*.swift"):
            with self.subTest(program.name):
                self.apus("report", "--runs=1", "-o", "report.html", program, SMALL_SIZE)
                self.assertIn('"closure is ', (self.folder / "report.html").read_text(encoding="utf-8"))

    def test_the_parser_leaks_its_rule(self):
        process = self.apus("--check-leaks", PROGRAMS / "closure_parser.swift", SMALL_SIZE, status=LEAKED)
        self.assertIn("Rule<Int>", process.stderr.partition("One cycle among them")[2])
